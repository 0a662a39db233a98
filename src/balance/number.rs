//! Exact numbers, read and written as a designer writes them.

use num_rational::Ratio;

/// An exact number. What [`read`] allows leaves room to step through any range without overflow.
pub(super) type Exact = Ratio<i128>;

const LARGEST_NUMERATOR: i128 = 1_000_000_000_000;
const LARGEST_DENOMINATOR: i128 = 1_000_000_000;
/// As many as a quest file can hold.
const MOST_DIGITS: u32 = 18;

/// Reads `20`, `-0.6`, `60%` or `3/5`.
pub(super) fn read(text: &str) -> Option<Exact> {
    let number = match (text.trim().strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => read_decimal(percent)? / 100,
        (_, Some((top, bottom))) => {
            read_decimal(top)? / read_decimal(bottom).filter(|&bottom| bottom != Exact::ZERO)?
        }
        _ => read_decimal(text)?,
    };
    let fits = number.numer().abs() <= LARGEST_NUMERATOR && *number.denom() <= LARGEST_DENOMINATOR;
    fits.then_some(number)
}

fn read_decimal(text: &str) -> Option<Exact> {
    let text = text.trim();
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let is_plain = decimals.bytes().all(|byte| byte.is_ascii_digit()) && !text.ends_with('.');
    if !is_plain || decimals.len() > MOST_DIGITS as usize {
        return None;
    }
    let digits: i64 = format!("{whole}{decimals}").parse().ok()?;
    let scale = 10_i128.pow(decimals.len() as u32);
    Some(Exact::new(digits.into(), scale))
}

/// The nearest float, for drawing.
pub(super) fn approximate(number: Exact) -> f64 {
    *number.numer() as f64 / *number.denom() as f64
}

/// The least of `digits`, times any power of ten, that is `least` or more. That must be above 0.
pub(super) fn round_up(least: Exact, digits: &[i128]) -> Exact {
    let mut power = Exact::ONE;
    while power > least {
        power /= 10;
    }
    loop {
        let mut round = digits.iter().map(|digit| power * digit);
        match round.find(|&round| round >= least) {
            Some(round) => return round,
            None => power *= 10,
        }
    }
}

/// A way to write numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Decimal,
    Percent,
    Fraction,
}

impl Notation {
    /// The one that `text` uses.
    pub fn of(text: &str) -> Self {
        match (text.contains('%'), text.contains('/')) {
            (true, _) => Self::Percent,
            (_, true) => Self::Fraction,
            _ => Self::Decimal,
        }
    }

    /// Writes `number` exactly: as a fraction, if its decimals would never end.
    pub fn write(self, number: Exact) -> String {
        let written = match self {
            Self::Decimal => write_decimal(number),
            Self::Percent => write_decimal(number * 100).map(|percent| percent + "%"),
            Self::Fraction => None,
        };
        written.unwrap_or_else(|| number.to_string())
    }
}

fn write_decimal(number: Exact) -> Option<String> {
    let places = (0..=MOST_DIGITS).find(|&places| 10_i128.pow(places) % number.denom() == 0)?;
    if places == 0 {
        return Some(number.to_string());
    }
    let scale = 10_i128.pow(places);
    let digits = (number * scale).to_integer().abs();
    let sign = if number < Exact::ZERO { "-" } else { "" };
    let (whole, decimals, places) = (digits / scale, digits % scale, places as usize);
    Some(format!("{sign}{whole}.{decimals:0places$}"))
}
