//! Splits an expression into tokens.

use std::ops::Range;

use num_traits::{CheckedDiv, CheckedMul};
use unicode_ident::{is_xid_continue, is_xid_start};

use super::dice::{self, Dice};
use super::{Fraction, SyntaxError};

/// The words that no author can use as a name. The list will not grow.
pub(in crate::quest) const KEYWORDS: [&str; 7] =
    ["and", "or", "not", "where", "let", "true", "false"];

/// Longer symbols come first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 21] = [
    "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "<", ">", "=", "+", "-", "*", "/", "(", ")",
    ",", ".", "[", "]",
];

/// The smallest meaningful piece of an expression.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Literal(Fraction),
    Dice(Dice),
    Name(&'a str),
    /// A symbol or a keyword.
    Mark(&'static str),
    End,
}

/// Whether an expression would read `text` as one name.
pub(in crate::quest) fn is_name(text: &str) -> bool {
    matches!(token(text), Ok((Token::Name(name), _)) if name == text)
}

/// The tokens of `text` with their spans. The last is [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, SyntaxError> {
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start();
        let start = text.len() - rest.len();
        let (token, length) = token(rest)
            .map_err(|(message, length)| SyntaxError::new(start..start + length, message))?;
        tokens.push((token, start..start + length));
        if token == Token::End {
            return Ok(tokens);
        }
        rest = &rest[length..];
    }
}

/// A token or a complaint, with the bytes that it covers.
type Lexed<'a> = Result<(Token<'a>, usize), (String, usize)>;

fn token(text: &str) -> Lexed<'_> {
    let Some(first) = text.chars().next() else {
        return Ok((Token::End, 0));
    };
    let starts_decimal = first == '.' && text[1..].starts_with(|c: char| c.is_ascii_digit());
    if first.is_ascii_digit() || starts_decimal {
        return number(text);
    }
    if first == '_' || is_xid_start(first) {
        let word = word(text);
        // A word such as `dF` or `d6kh1` may be an author's name. If it is none, it is dice.
        let is_no_name = |&(dice, length): &(Dice, usize)| {
            length > word.len() || (length == word.len() && dice.pool.is_plain())
        };
        if let Some((dice, length)) = Dice::word(text).filter(is_no_name) {
            return Ok((Token::Dice(dice), length));
        }
        let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == word);
        return Ok((keyword.map_or(Token::Name(word), Token::Mark), word.len()));
    }
    if text.starts_with("..") {
        let message = "a number from a range is written random(6, 8), and a test 6 <= x and x <= 8";
        return Err((message.into(), 2));
    }
    match SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)) {
        Some(symbol) => Ok((Token::Mark(symbol), symbol.len())),
        None => Err((stray(first), first.len_utf8())),
    }
}

fn word(text: &str) -> &str {
    &text[..text.find(|c| !is_xid_continue(c)).unwrap_or(text.len())]
}

fn stray(character: char) -> String {
    let advice = match character {
        '&' => ": write `and`",
        '|' => ": write `or`",
        '!' => ": write `not`; dice explode as 3d6! or (n)d6!",
        '%' => ": a remainder is written mod(a, b), and a percentage 60%",
        '−' | '–' | '—' => ": write the minus sign as -",
        '×' => ": write *",
        '≤' => ": write <=",
        '≥' => ": write >=",
        '≠' => ": write !=",
        '“' | '”' | '‘' | '’' | '"' | '\'' => ": names need no quotes, curly or straight",
        ';' => ": put each effect in a string of its own",
        _ => "",
    };
    let code = u32::from(character);
    format!("`{character}` (U+{code:04X}) has no meaning in an expression{advice}")
}

fn number(text: &str) -> Lexed<'_> {
    if let Some((dice, length)) = Dice::word(text) {
        return Ok((Token::Dice(dice), length));
    }
    let digits_from = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let whole = &text[..digits_from(0)];
    let mut end = whole.len();
    let mut decimals = "";
    if text[end..].starts_with('.') && digits_from(end + 1) > 0 {
        decimals = &text[end + 1..][..digits_from(end + 1)];
        end += 1 + decimals.len();
    }
    let mut exponent = Some(0);
    if text[end..].starts_with(['e', 'E']) {
        let digits_at = end + 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        if digits_from(digits_at) > 0 {
            let exponent_end = digits_at + digits_from(digits_at);
            exponent = text[end + 1..exponent_end].parse::<i32>().ok();
            end = exponent_end;
        }
    }
    let tail = word(&text[end..]);
    if !tail.is_empty() {
        let written = &text[..end + tail.len()];
        let advice = match tail {
            "d" | "D" => Some("for dice whose sides are worked out, write roll(2, sides)".into()),
            _ => dice::advice(written),
        };
        let advice = advice
            .map(|advice| format!(": {advice}"))
            .unwrap_or_default();
        let message = format!("`{written}` is neither a number nor dice such as 2d6{advice}");
        return Err((message, written.len()));
    }
    let mut value = exponent.and_then(|exponent| decimal(whole, decimals, exponent));
    if let Some(after) = text[end..].trim_start().strip_prefix('%')
        && !after.trim_start().starts_with(is_xid_continue)
    {
        value = value.and_then(|value| value.checked_div(&100.into()));
        end = text.len() - after.len();
    }
    match value {
        Some(value) => Ok((Token::Literal(value), end)),
        None => Err(("this number has more than 18 digits".into(), end)),
    }
}

fn decimal(whole: &str, decimals: &str, exponent: i32) -> Option<Fraction> {
    let decimals = decimals.trim_end_matches('0');
    let digits = Fraction::from(format!("0{whole}{decimals}").parse::<i64>().ok()?);
    let exponent = exponent.checked_sub(i32::try_from(decimals.len()).ok()?)?;
    let scale = 10_i64.checked_pow(exponent.unsigned_abs())?.into();
    if exponent < 0 {
        digits.checked_div(&scale)
    } else {
        digits.checked_mul(&scale)
    }
}
