//! Sampled figures, each with its 95% interval.

/// The point of the standard normal curve with 2.5% beyond it.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// The share of runs in which something happened, with Wilson's 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The runs in which it happened.
    pub count: u64,
    /// Their share of all runs, from 0 to 1.
    pub share: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn new(count: u64, runs: u64) -> Self {
        let n = runs as f64;
        let share = if runs == 0 { 0.0 } else { count as f64 / n };
        let centre = (count as f64 + Z * Z / 2.0) / (n + Z * Z);
        let reach = Z * (n * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Self {
            count,
            share,
            low: if count == 0 { 0.0 } else { centre - reach },
            high: if count == runs { 1.0 } else { centre + reach },
        }
    }

    /// Half the width of the interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// About how many runs hold any margin to `margin`, if the share is as it now seems.
    pub(super) fn runs_for(&self, margin: f64) -> f64 {
        let variance = self.share * (1.0 - self.share);
        Z * Z * (variance / (margin * margin)).max(0.5 / margin)
    }
}

/// The mean of a figure over the runs, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// The mean.
    pub mean: f64,
    /// The low end of the interval. It is minus infinity with fewer than two runs.
    pub low: f64,
    /// The high end of the interval. It is infinity with fewer than two runs.
    pub high: f64,
    /// The least value in any run.
    pub min: i32,
    /// The greatest value in any run.
    pub max: i32,
}

/// The mean of any [objective](crate::Objective), with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The mean.
    pub mean: f64,
    /// The low end of the interval. It may be minus infinity, with fewer than two runs.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
    /// Whether it is true or false in each game, so that its mean is a share of the games.
    #[serde(skip)]
    pub is_share: bool,
}

impl From<Estimate> for Reading {
    fn from(estimate: Estimate) -> Self {
        Self {
            mean: estimate.share,
            low: estimate.low,
            high: estimate.high,
            is_share: true,
        }
    }
}

/// How much wider than usual so many intervals must be, for all of them to hold at once 95% of the
/// time. It is Bonferroni's rule, which holds however they depend on each other.
pub(crate) fn widening_for(intervals: usize) -> f64 {
    let tails = 0.05 / intervals.max(1) as f64;
    let (mut low, mut high) = (Z, 10.0);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        match libm::erfc(middle / std::f64::consts::SQRT_2) > tails {
            true => low = middle,
            false => high = middle,
        }
    }
    low / Z
}

/// Half the width of Student's interval for the mean of `runs` values. `squares` is the sum of their
/// squared distances from that mean.
pub(crate) fn student_reach(squares: f64, runs: u64) -> f64 {
    let n = runs as f64;
    match runs {
        0 | 1 => f64::INFINITY,
        _ => student_point(runs - 1) * (squares / (n - 1.0) / n).sqrt(),
    }
}

/// The point of Student's t with 2.5% beyond it, to three decimals or better.
fn student_point(degrees: u64) -> f64 {
    const FEW: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];
    // Fisher's expansion in powers of 1 / degrees.
    const TERMS: [f64; 4] = [Z, 2.372_271, 2.822_499, 2.555_850];
    let expansion = || {
        TERMS
            .iter()
            .rev()
            .fold(0.0, |sum, term| sum / degrees as f64 + term)
    };
    FEW.get(usize::try_from(degrees - 1).unwrap_or(usize::MAX))
        .copied()
        .unwrap_or_else(expansion)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_known_ones() {
        let rounded = |e: Estimate| [e.low, e.high].map(|end| (end * 1e6).round() / 1e6);
        assert_eq!(
            rounded(Estimate::new(384_262, 1_000_000)),
            [0.383309, 0.385216]
        );
        assert_eq!(rounded(Estimate::new(0, 10)), [0.0, 0.277533]);
        assert_eq!(rounded(Estimate::new(10, 10)), [0.722467, 1.0]);
        assert_eq!(rounded(Estimate::new(0, 0)), [0.0, 1.0]);
    }

    #[test]
    fn student_points_match_the_table() {
        for (degrees, point) in [(9, 2.262), (20, 2.086), (100, 1.984)] {
            assert!((student_point(degrees) - point).abs() < 0.001);
        }
    }

    #[test]
    fn many_intervals_reach_the_normal_points_of_the_table() {
        for (intervals, point) in [(1, 1.960), (5, 2.576), (50, 3.291)] {
            assert!((Z * widening_for(intervals) - point).abs() < 0.001);
        }
    }

    #[test]
    fn one_run_tells_nothing_of_the_spread() {
        assert_eq!(student_reach(0.0, 1), f64::INFINITY);
    }
}
