//! Numbers in words, with as many digits as they deserve.

use crate::{Difference, Estimate, Reading, Verdict};

/// A count with its noun, whose plural must end in `s`.
///
/// ```
/// use gridquest::present::counted;
///
/// assert_eq!([counted(1, "run"), counted(2000, "run")], ["1 run", "2,000 runs"]);
/// ```
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", with_commas(count))
}

pub fn with_commas(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}

/// The decimals that show a margin to about two digits.
pub fn decimals_for(margin: f64) -> usize {
    if margin == 0.0 {
        return 0;
    }
    (0.9 - margin.log10()).ceil().clamp(0.0, 10.0) as usize
}

/// The same, but those that would be a second decimal or a later one show it to one digit.
pub fn brief_decimals_for(margin: f64) -> usize {
    decimals_for(margin).min(decimals_for(10.0 * margin).max(1))
}

/// A value that has no interval: whole, or else to about four digits.
pub fn short(value: f64) -> String {
    let decimals = (3.0 - value.abs().log10().floor()).clamp(2.0, 9.0) as usize;
    let text = format!("{:.decimals$}", value + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// Such as `a, b and c`.
pub fn listed(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// A share, and its interval.
pub fn percentages(shares: [f64; 3], decimals: usize) -> [String; 2] {
    let steps = 100.0 * 10_f64.powi(decimals as i32);
    let [share, mut low, mut high] = shares.map(|share| share * steps);
    // A sample never gives certainty, so ends that would read alike are rounded outward.
    if low.round() == high.round() {
        (low, high) = (low.floor(), high.ceil());
    }
    let shown = |step: f64| format!("{:.decimals$}%", 100.0 * step.round() / steps);
    [shown(share), format!("{} to {}", shown(low), shown(high))]
}

pub fn share_and_interval(estimate: &Estimate, decimals: usize) -> [String; 2] {
    percentages([estimate.share, estimate.low, estimate.high], decimals)
}

/// The same, with more decimals if it takes more to tell the share from never or always.
pub fn rare_share(estimate: &Estimate, decimals: usize) -> [String; 2] {
    let rarity = estimate.share.min(1.0 - estimate.share);
    share_and_interval(estimate, decimals.max(decimals_for(1000.0 * rarity)))
}

/// Any objective's mean, and its interval.
///
/// ```
/// use gridquest::{QuestFile, Scenario, Simulation, present};
///
/// let scenario = Scenario::new(&QuestFile::bundled("starter")?.load()?);
/// let odds = Simulation::new(&scenario, 1).runs(1000).run()?;
/// let [share, interval] = present::reading_figures(&odds.win.into());
/// assert!(share.ends_with('%') && interval.contains(" to "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reading_figures(reading: &Reading) -> [String; 2] {
    let Reading {
        mean, low, high, ..
    } = *reading;
    if reading.is_share {
        let rarity = mean.min(1.0 - mean);
        let decimals = brief_decimals_for(50.0 * (high - low)).max(decimals_for(1000.0 * rarity));
        return percentages([mean, low, high], decimals);
    }
    let (margin, places) = (high - mean, decimals_for(high - mean));
    let [mean, low, high] = [mean, low, high].map(|x| match margin.is_normal() {
        true => format!("{x:.places$}"),
        false => short(x),
    });
    let interval = margin.is_finite().then(|| format!("{low} to {high}"));
    [mean, interval.unwrap_or("unknown".into())]
}

/// A difference with its sign, and its interval. One between shares is in percentage points.
pub fn change_figures(change: &Difference, is_share: bool) -> [String; 2] {
    let factor = if is_share { 100.0 } else { 1.0 };
    let [mean, low, high] = [change.share, change.low, change.high].map(|x| factor * x);
    let steps = |places: usize| 10_f64.powi(places as i32);
    let mut places = brief_decimals_for((high - low) / 2.0);
    // An end that decides between a tie and a difference must not read as 0.
    if [low, high]
        .iter()
        .any(|&end| end != 0.0 && (end * steps(places)).round() == 0.0)
    {
        places += 1;
    }
    let signed = |x: f64| match x {
        0.0 => format!("{:.places$}", 0.0),
        _ => format!("{x:+.places$}"),
    };
    match low.is_finite() {
        true => [signed(mean), format!("{} to {}", signed(low), signed(high))],
        false => [short(mean), "unknown".into()],
    }
}

/// `win`, `loss` or `draw`.
pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Loss => "loss",
        Verdict::Draw => "draw",
    }
}

/// Two bounds, with the lower rounded down and the upper up, so that they stay true. They may have
/// up to 15 digits in all.
///
/// ```
/// assert_eq!(gridquest::present::rounded_outward(0.8239, 0.8241, 3), ["0.823", "0.825"]);
/// ```
pub fn rounded_outward(lower: f64, upper: f64, decimals: usize) -> [String; 2] {
    let scale = 10_f64.powi(decimals as i32);
    // A fused multiply-add has the sign of the exact result, which a rounded product may not.
    let floor = |bound: f64| {
        let whole = (bound * scale).floor();
        whole - f64::from(bound.mul_add(scale, -whole) < 0.0)
    };
    [floor(lower), 0.0 - floor(-upper)].map(|whole| format!("{:.decimals$}", whole / scale))
}

#[cfg(test)]
mod tests {
    use super::rounded_outward;

    #[test]
    fn bounds_are_never_rounded_inward() {
        assert_eq!(
            rounded_outward(0.123_456_9, 0.123_456_1, 6),
            ["0.123456", "0.123457"]
        );
        assert_eq!(rounded_outward(0.0, 1.0, 3), ["0.000", "1.000"]);
        assert_eq!(rounded_outward(1.0, 0.0, 3), ["1.000", "0.000"]);
        // The float nearest 0.3 is just below it, and that nearest 0.1 just above.
        assert_eq!(rounded_outward(0.3, 0.1, 1), ["0.2", "0.2"]);
    }
}
