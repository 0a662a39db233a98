//! What the hand-written games share: a generator, a walled board, and a table of walks.

/// The length of a walk that cannot be made.
pub const FAR: u8 = u8::MAX;

/// A wyrand generator, with a stream for each game.
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64, run: u64) -> Self {
        let mut rng = Rng(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ run);
        Rng(rng.next())
    }
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xA076_1D64_78BD_642F);
        let wide = u128::from(self.0) * u128::from(self.0 ^ 0xE703_7ED1_A0B4_28DB);
        (wide >> 64) as u64 ^ wide as u64
    }
    pub fn below(&mut self, n: usize) -> usize {
        ((u128::from(self.next()) * n as u128) >> 64) as usize
    }
    pub fn dice(&mut self, count: u32, sides: usize) -> i32 {
        (0..count).map(|_| self.below(sides) as i32 + 1).sum()
    }
}

/// A map with walls all round it, whose squares are numbered in reading order.
pub struct Board {
    pub glyphs: Vec<u8>,
    pub width: usize,
    /// North, east, south and west, and then the diagonals if there are any.
    pub steps: Vec<isize>,
}

impl Board {
    pub fn new(rows: &[&str], diagonals: bool) -> Self {
        let w = rows[0].len() as isize;
        let steps = [-w, 1, w, -1, 1 - w, w + 1, w - 1, -w - 1];
        Board {
            glyphs: rows.concat().into_bytes(),
            width: w as usize,
            steps: steps[..if diagonals { 8 } else { 4 }].to_vec(),
        }
    }
    pub fn find(&self, glyph: u8) -> Vec<usize> {
        (0..self.glyphs.len())
            .filter(|&at| self.glyphs[at] == glyph)
            .collect()
    }
    pub fn around(&self, at: usize) -> impl Iterator<Item = usize> + '_ {
        self.steps
            .iter()
            .map(move |step| at.wrapping_add_signed(*step))
    }
    /// `table[goal][from]` is the length of the shortest walk that enters no glyph of `closed`.
    pub fn walks(&self, closed: &[u8]) -> Vec<Vec<u8>> {
        let open = |at: usize| {
            self.glyphs
                .get(at)
                .is_some_and(|glyph| !closed.contains(glyph))
        };
        let from = |goal: usize| {
            let (mut steps, mut queue) = (vec![FAR; self.glyphs.len()], vec![goal]);
            steps[goal] = 0;
            let mut next = 0;
            while let Some(&at) = queue.get(next) {
                for to in self.around(at) {
                    if open(to) && steps[to] == FAR {
                        steps[to] = steps[at] + 1;
                        queue.push(to);
                    }
                }
                next += 1;
            }
            steps
        };
        (0..self.glyphs.len()).map(from).collect()
    }
    /// `table[a][b]` is the number of steps, were nothing in the way.
    pub fn distances(&self) -> Vec<Vec<u8>> {
        let apart = |a: usize, b: usize| {
            let rows = (a / self.width).abs_diff(b / self.width);
            let cols = (a % self.width).abs_diff(b % self.width);
            (if self.steps.len() == 8 {
                rows.max(cols)
            } else {
                rows + cols
            }) as u8
        };
        let squares = 0..self.glyphs.len();
        squares
            .clone()
            .map(|a| squares.clone().map(|b| apart(a, b)).collect())
            .collect()
    }
}

/// The first of `options` with the least cost, if that is under `limit`.
pub fn cheapest(
    options: impl Iterator<Item = usize>,
    mut limit: u8,
    cost: impl Fn(usize) -> u8,
) -> Option<usize> {
    let mut best = None;
    for option in options {
        let cost = cost(option);
        if cost < limit {
            (best, limit) = (Some(option), cost);
        }
    }
    best
}

/// One of `options` at random.
pub fn any(options: impl Iterator<Item = usize>, rng: &mut Rng) -> Option<usize> {
    let (mut list, mut count) = ([0; 16], 0);
    for option in options {
        list[count] = option;
        count += 1;
    }
    (count > 0).then(|| list[rng.below(count)])
}
