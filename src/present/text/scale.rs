//! Sorts numbers into a few bands with round limits, for the legend of a heat map.

use crate::present::figures::{brief_decimals_for, short};

/// The number of shades that a heat map has.
pub const SHADES: usize = 8;

/// Bands of numbers, from the lowest. Each holds its lower limit.
pub struct Scale {
    /// The limits between bands, in rising order.
    cuts: Vec<f64>,
    /// Where the first band starts and the last ends, if the bands are of one width.
    ends: Option<[f64; 2]>,
}

impl Scale {
    /// Bands of one width, which cover `values`.
    pub fn even(values: &[f64]) -> Self {
        Self::no_finer_than(0.0, values)
    }

    /// The same, and at least so wide, since narrower bands would only show noise.
    pub fn no_finer_than(width: f64, values: &[f64]) -> Self {
        let (least, most) = extent(values.iter().copied());
        let step = round_step(((most - least) / (SHADES - 1) as f64).max(width));
        let mut cuts = multiples(step, least, most);
        cuts.retain(|&cut| least < cut && cut < most);
        let ends = [tidy(least / step).floor(), tidy(most / step).ceil()];
        let ends = (least < most).then(|| ends.map(|count| tidy(count * step) + 0.0));
        Self { cuts, ends }
    }

    /// For rates above 0. Where most are far below the peak, the limits go 1, 2, 5, 10, so that
    /// one hot square does not hide the rest.
    pub fn for_rates(mut rates: Vec<f64>) -> Self {
        rates.sort_by(f64::total_cmp);
        let (least, most) = extent(rates.iter().copied());
        if least == most {
            return Self::even(&rates);
        } else if rates[rates.len() / 2] * 5.0 >= most {
            // From 0, so that small differences between large rates look small.
            return Self::even(&[0.0, most]);
        }
        let decades = (-20..=most.log10() as i32).rev();
        let round = decades.flat_map(|d| [5.0, 2.0, 1.0].map(|m| tidy(m * 10_f64.powi(d))));
        let within = round.filter(|&cut| least < cut && cut < most);
        let mut cuts = Vec::from_iter(within.take(SHADES - 1));
        cuts.reverse();
        Self { cuts, ends: None }
    }

    pub fn band(&self, value: f64) -> usize {
        self.cuts.partition_point(|&cut| cut <= value)
    }

    /// A band's shade, from 0. A few bands spread over all the shades.
    pub fn shade(&self, band: usize) -> usize {
        match self.cuts.len() {
            0 => SHADES / 2,
            last => band * (SHADES - 1) / last,
        }
    }

    /// Each band in words. If all the values were the same, that is `only`.
    pub fn labels(&self, only: f64) -> Vec<String> {
        let (Some(first), Some(last)) = (self.cuts.first(), self.cuts.last()) else {
            return vec![(self.ends).map_or(short(only), |[low, high]| format!("{low} to {high}"))];
        };
        let mut labels = vec![format!("under {first}")];
        labels.extend((self.cuts.windows(2)).map(|ends| format!("{} to {}", ends[0], ends[1])));
        labels.push(match self.ends {
            Some([_, end]) => format!("{last} to {end}"),
            None => format!("{last} or more"),
        });
        labels
    }
}

/// The least and the greatest, or zeros if there are none.
pub fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let ends = values.map(|value| (value, value));
    (ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))).unwrap_or_default()
}

/// The least of ..., 0.5, 1, 2, 5, 10, ... that is at least `step`.
pub fn round_step(step: f64) -> f64 {
    if step <= 0.0 {
        return 1.0;
    }
    let decade = 10_f64.powf(step.log10().floor());
    let mut round = [1.0, 2.0, 5.0].into_iter().map(|times| times * decade);
    tidy(round.find(|&round| round >= step).unwrap_or(10.0 * decade))
}

/// The multiples of `step` from `least` to `most`.
pub fn multiples(step: f64, least: f64, most: f64) -> Vec<f64> {
    let counts = tidy(least / step).ceil() as i64..=tidy(most / step).floor() as i64;
    counts.map(|count| tidy(count as f64 * step)).collect()
}

/// So many times in `runs`, as a rate in 100 games. It has the digits that the count allows, up to three.
pub fn rate(count: u64, runs: u64) -> String {
    let [rate, margin] =
        [count as f64, 2.0 * (count as f64).sqrt()].map(|n| 100.0 * n / runs as f64);
    let decimals = brief_decimals_for(margin).min((2.0 - rate.log10().floor()).max(0.0) as usize);
    format!("{rate:.decimals$}")
}

/// Without the noise of binary fractions, so that three times 0.1 displays as 0.3.
fn tidy(value: f64) -> f64 {
    format!("{value:.12e}").parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_bands_have_round_limits() {
        let scale = Scale::even(&[0.11, 0.42]);
        assert_eq!(scale.cuts, [0.15, 0.2, 0.25, 0.3, 0.35, 0.4]);
        assert_eq!([0.11, 0.3, 0.42].map(|x| scale.band(x)), [0, 4, 6]);
    }

    #[test]
    fn a_hot_square_does_not_hide_the_rest() {
        let scale = Scale::for_rates(vec![0.01, 0.3, 0.7, 1.5, 60.0]);
        assert_eq!(scale.cuts, [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0]);
    }

    #[test]
    fn no_band_lies_past_the_greatest_value() {
        let scale = Scale::even(&[3.0, 100.0]);
        assert_eq!(scale.labels(3.0)[scale.band(100.0)], "80 to 100");
        assert_eq!(
            Scale::no_finer_than(4.0, &[51.0, 53.0]).labels(51.0),
            ["50 to 55"]
        );
    }

    #[test]
    fn a_rate_has_the_digits_that_its_count_allows() {
        let rates = [
            (1, 100_000),
            (37, 1_000),
            (1_872, 20_000),
            (371, 1_000),
            (6, 1),
        ];
        let shown = ["0.001", "3.7", "9.4", "37.1", "600"];
        assert_eq!(rates.map(|(count, runs)| rate(count, runs)), shown);
    }

    #[test]
    fn equal_values_make_one_band() {
        assert_eq!(Scale::for_rates(vec![100.0; 3]).labels(100.0), ["100"]);
    }
}
