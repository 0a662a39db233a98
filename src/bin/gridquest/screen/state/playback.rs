//! How fast a game moves on by itself.

use std::time::{Duration, Instant};

/// The pace can be halved, or doubled, this many times.
const GEARS: std::ops::RangeInclusive<i32> = -2..=5;
/// Any faster, and turns would go by between two frames of the display.
const SHORTEST: Duration = Duration::from_millis(10);

/// The clock of a game that is watched.
#[derive(Clone, Copy)]
pub struct Playback {
    pub is_paused: bool,
    pace: Duration,
    gear: i32,
    last_step: Instant,
}

impl Playback {
    pub fn new(pace: Duration) -> Self {
        Self {
            is_paused: false,
            pace,
            gear: 0,
            last_step: Instant::now(),
        }
    }

    /// As a multiple of the pace that was asked for.
    pub fn speed(&self) -> f64 {
        2_f64.powi(self.gear)
    }

    pub fn shift(&mut self, gears: i32) {
        self.gear = (self.gear + gears).clamp(*GEARS.start(), *GEARS.end());
    }

    pub fn restart(&mut self) {
        self.last_step = Instant::now();
    }

    /// When a step that is worth this many turns has been seen for long enough.
    pub fn due(&self, turns: f64) -> Option<Instant> {
        let pause = self.pace.mul_f64(turns / self.speed()).max(SHORTEST);
        (!self.is_paused).then(|| self.last_step + pause)
    }
}
