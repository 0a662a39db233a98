//! Reads dice as tabletop tools write them: `2d6`, `d%`, `4dF`, `3d6!` and `4d6kh3`.

use unicode_ident::is_xid_continue;

use crate::quest::model::{Keep, Pool};

/// Dice as they are written. Absurd sizes saturate, to be refused with the limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::quest) struct Dice {
    /// There is none in `d6`.
    pub count: Option<i32>,
    pub pool: Pool,
}

impl Dice {
    /// The dice that all of `text` stands for.
    pub fn parse(text: &str) -> Option<Self> {
        let (dice, rest) = Self::read(text)?;
        rest.is_empty().then_some(dice)
    }

    /// The dice that `text` starts with, as a whole word, and their bytes.
    pub(super) fn word(text: &str) -> Option<(Self, usize)> {
        let (dice, rest) = Self::read(text)?;
        (!rest.starts_with(is_xid_continue)).then_some((dice, text.len() - rest.len()))
    }

    /// The dice that `text` starts with, and what follows them.
    fn read(text: &str) -> Option<(Self, &str)> {
        let (count, rest) = digits(text);
        let rest = rest.strip_prefix(['d', 'D'])?;
        let (sides, is_fudge, rest) = match (digits(rest), rest.chars().next()?) {
            ((Some(sides), rest), _) => (sides, false, rest),
            (_, '%') => (100, false, &rest[1..]),
            (_, 'F') => (3, true, &rest[1..]),
            (_, 'f') if count.is_some() => (3, true, &rest[1..]),
            _ => return None,
        };
        let is_unequal = rest.starts_with("!=") && !rest.starts_with("!==");
        let exploding = rest.strip_prefix('!').filter(|_| !is_unequal && !is_fudge);
        let (keep, rest) = keep(exploding.unwrap_or(rest));
        let pool = Pool {
            sides: sides as u32,
            is_fudge,
            explodes: exploding.is_some(),
            keep,
        };
        Some((Self { count, pool }, rest))
    }
}

/// How to write what `word` was meant to be, if it starts as dice.
pub(in crate::quest) fn advice(word: &str) -> Option<String> {
    let (_, rest) = Dice::read(word).filter(|(dice, _)| !dice.pool.is_fudge)?;
    let dice = &word[..word.len() - rest.len()];
    Some(match rest.strip_prefix(['x', 'X']).map(digits) {
        Some((Some(factor), "")) => format!("to multiply, write {dice} * {factor}"),
        _ => "dice are written 2d6, d%, 4dF, 3d6! to explode, and 4d6kh3, kl, dh or dl to keep or \
            drop the highest or lowest; count(5d6 >= 5) counts successes"
            .into(),
    })
}

fn digits(text: &str) -> (Option<i32>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = (!digits.is_empty()).then(|| digits.parse().unwrap_or(i32::MAX));
    (number, rest)
}

fn keep(text: &str) -> (Keep, &str) {
    type Way = (&'static str, fn(u32) -> Keep);
    const WAYS: [Way; 5] = [
        ("kh", Keep::Highest),
        ("kl", Keep::Lowest),
        ("dh", Keep::AllButHighest),
        ("dl", Keep::AllButLowest),
        ("k", Keep::Highest),
    ];
    let found = WAYS.iter().find_map(|(letters, keep)| {
        let (start, rest) = text.split_at_checked(letters.len())?;
        let (number, rest) = digits(rest);
        let keep = keep(number.unwrap_or(1) as u32);
        start.eq_ignore_ascii_case(letters).then_some((keep, rest))
    });
    found.unwrap_or((Keep::All, text))
}
