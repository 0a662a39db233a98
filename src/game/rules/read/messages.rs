//! Fills in a quest's messages.

use super::reader::Reader;
use crate::game::chance::{Chance, Keyed};
use crate::game::event::Observer;
use crate::game::rules::code::Phrase;
use crate::game::rules::context::{Context, Scratch, Step};
use crate::grid::Spot;
use crate::quest::model::{NOBODY, Slot};
use crate::quest::tidy;

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// A value that cannot be worked out shows as `?`: watching a game must not change it.
    pub(in crate::game) fn text(&self, message: &[Phrase]) -> String {
        let (program, board, mut text) = (self.program, self.board, String::new());
        // No message rolls dice, so any luck will do.
        let context = &mut Context::new(&program.code, Keyed::new(0, 0), (), Scratch::default());
        context.registers.clone_from(&self.context.registers);
        context.aim = self.context.aim;
        let mut reader = Reader {
            program,
            board,
            context,
        };
        for phrase in message {
            let at_start = text.trim_end().is_empty() || text.trim_end().ends_with(['.', '!', '?']);
            text += reader.phrase(phrase, at_start).as_deref().unwrap_or("?");
            reader.context.reset();
        }
        tidy(&text)
    }

    fn phrase(&mut self, phrase: &Phrase, starts_sentence: bool) -> Step<String> {
        let name = match *phrase {
            Phrase::Words(ref words) => return Ok(words.clone()),
            Phrase::Number(number) => return Ok(self.evaluate(number)?.to_string()),
            Phrase::Word(number, ref words) => {
                let place = self.evaluate(number)?;
                words
                    .get(place as usize)
                    .cloned()
                    .unwrap_or_else(|| place.to_string())
            }
            Phrase::Square(square) => match Spot(self.evaluate(square)? as u32) {
                Spot::NOWHERE => "nowhere".into(),
                spot => self.program.layout.square(spot).to_string(),
            },
            Phrase::Name(who) => match self.evaluate(who)? as Slot {
                NOBODY => "nobody".into(),
                slot => self.identity(slot).name(),
            },
        };
        Ok(if starts_sentence {
            capitalised(&name)
        } else {
            name
        })
    }
}

/// `text` with its first letter in upper case, to start a sentence with a name.
///
/// ```
/// assert_eq!(gridquest::capitalised("the Troll"), "The Troll");
/// ```
pub fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    let first = rest.next().into_iter().flat_map(char::to_uppercase);
    first.chain(rest).collect()
}
