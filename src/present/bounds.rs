//! Bounds in digits, where they may be large or infinite.

use super::figures::rounded_outward;

/// The digits that a float holds for certain.
const DIGITS: usize = 15;

/// Each rounded outward to so many decimals, or to fewer if it is large. An infinite one has none.
pub fn outward(lower: f64, upper: f64, decimals: usize) -> [Option<String>; 2] {
    let digits = |bound: f64, end: usize| {
        let whole_digits = (bound.abs().floor() as u64)
            .checked_ilog10()
            .map_or(0, |power| power + 1);
        // A chance of 1 keeps all the decimals of its partner.
        let room = DIGITS.saturating_sub(if bound == 1.0 {
            0
        } else {
            whole_digits as usize
        });
        let both = bound
            .is_finite()
            .then(|| rounded_outward(bound, bound, decimals.min(room)));
        both.map(|both| both[end].clone())
    };
    [digits(lower, 0), digits(upper, 1)]
}

/// Two bounds, rounded outward to so many decimals, either of which may be infinite.
///
/// ```
/// use gridquest::present::bounds_in_words;
///
/// assert_eq!(bounds_in_words(-1.26, 0.31, 1), "-1.3 to 0.4");
/// assert_eq!(bounds_in_words(2.0, f64::INFINITY, 1), "at least 2.0");
/// ```
pub fn bounds_in_words(lower: f64, upper: f64, decimals: usize) -> String {
    match outward(lower, upper, decimals) {
        [Some(lower), Some(upper)] => format!("{lower} to {upper}"),
        [Some(lower), None] => format!("at least {lower}"),
        [None, Some(upper)] => format!("at most {upper}"),
        [None, None] if lower == upper => format!("{lower:+}inity"),
        [None, None] => "unknown".into(),
    }
}
