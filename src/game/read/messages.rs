//! Fills in a quest's messages.

use super::Reader;
use crate::game::chance::{Chance, NoChance};
use crate::game::context::{Context, Scratch};
use crate::game::event::Observer;
use crate::quest::model::{NOBODY, Phrase};
use crate::quest::tidy;

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// A value that cannot be worked out shows as `?`: watching a game must not change it.
    pub fn text(&self, message: &[Phrase]) -> String {
        let mut text = String::new();
        for phrase in message {
            let context = &mut Context::new(NoChance, (), Scratch::default());
            context.frame = self.context.frame;
            let (rules, program, world) = (self.rules, self.program, self.world);
            let at_start = text.trim_end().is_empty() || text.trim_end().ends_with(['.', '!', '?']);
            let words = Reader {
                rules,
                program,
                world,
                context,
            }
            .phrase(phrase, at_start);
            text += if context.halted { "?" } else { &words };
        }
        tidy(&text)
    }

    fn phrase(&mut self, phrase: &Phrase, starts_sentence: bool) -> String {
        let name = match phrase {
            Phrase::Words(words) => return words.clone(),
            Phrase::Number(number) => return self.number(number).to_string(),
            Phrase::Square(point) => match self.point(point) {
                spot if spot.is_somewhere() => self.rules.map.layout.square(spot).to_string(),
                _ => "nowhere".into(),
            },
            Phrase::Name(who) => match self.who(who) {
                NOBODY => "nobody".into(),
                slot => self.identity(slot).name(),
            },
        };
        if starts_sentence {
            capitalised(&name)
        } else {
            name
        }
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
