//! The bundled `maze-chase` with its script, written plainly by hand. Lives stop at 0.

use super::common::{Board, FAR, Rng, any, cheapest};
use super::{Tally, tally};

const MAP: [&str; 7] = [
    "###############",
    "#o.....#.....o#",
    "#.##.#...#.##.#",
    "#....#GGG#....#",
    "#.##.#####.##.#",
    "#o.....C.....o#",
    "###############",
];

struct Maze {
    board: Board,
    walks: Vec<Vec<u8>>,
    apart: Vec<Vec<u8>>,
    den: Vec<usize>,
    start: usize,
    pellets: Vec<usize>,
    pills: Vec<usize>,
}

struct Game<'a> {
    maze: &'a Maze,
    chomper: usize,
    ghosts: [usize; 3],
    pellets: Vec<usize>,
    pills: Vec<usize>,
    fright: u32,
    lives: u32,
}

fn take(squares: &mut Vec<usize>, at: usize) -> bool {
    squares
        .iter()
        .position(|&it| it == at)
        .map(|index| squares.swap_remove(index))
        .is_some()
}

impl Game<'_> {
    fn open(&self, at: usize) -> impl Iterator<Item = usize> {
        self.maze
            .board
            .around(at)
            .filter(|&to| self.maze.board.glyphs[to] != b'#')
    }
    fn move_chomper(&mut self, to: usize, rng: &mut Rng) {
        self.chomper = to;
        for ghost in 0..3 {
            if self.ghosts[ghost] == to && self.chomper == to {
                self.meet(ghost, rng);
            }
        }
        if self.chomper == to && !take(&mut self.pellets, to) && take(&mut self.pills, to) {
            self.fright = 8;
        }
    }
    fn meet(&mut self, ghost: usize, rng: &mut Rng) {
        if self.fright > 0 {
            let den = self.maze.den[rng.below(3)];
            return self.move_ghost(ghost, den, rng);
        }
        self.lives = self.lives.saturating_sub(1);
        if self.chomper != self.maze.start {
            self.move_chomper(self.maze.start, rng);
        }
        self.ghosts = self.ghosts.map(|_| self.maze.den[rng.below(3)]);
    }
    fn move_ghost(&mut self, ghost: usize, to: usize, rng: &mut Rng) {
        if std::mem::replace(&mut self.ghosts[ghost], to) != to && to == self.chomper {
            self.meet(ghost, rng);
        }
    }
    fn choose(&self, rng: &mut Rng) -> Option<usize> {
        let (maze, here) = (self.maze, self.chomper);
        let walk = |goals: &[usize], at: usize| {
            goals
                .iter()
                .map(|&goal| maze.walks[at][goal])
                .min()
                .unwrap()
        };
        let scared = self.fright < 2
            && self
                .ghosts
                .iter()
                .any(|&ghost| maze.apart[here][ghost] <= 2);
        let safety = |at| FAR - walk(&self.ghosts, at);
        let away = scared
            .then(|| cheapest(self.open(here), safety(here), safety))
            .flatten();
        away.or_else(|| {
            cheapest(self.open(here), walk(&self.pellets, here), |at| {
                walk(&self.pellets, at)
            })
        })
        .or_else(|| any(self.open(here).chain([here]), rng))
    }
    fn play(&mut self, rng: &mut Rng) -> (bool, u32) {
        for turn in 1..=1000 {
            if let Some(to) = self.choose(rng).filter(|&to| to != self.chomper) {
                self.move_chomper(to, rng);
            }
            for ghost in 0..3 {
                if self.pellets.is_empty() || self.lives == 0 {
                    return (self.pellets.is_empty(), turn);
                }
                let (here, walk) = (self.ghosts[ghost], &self.maze.walks[self.chomper]);
                let to = if self.fright > 0 {
                    let safety = |at: usize| FAR - walk[at];
                    (rng.below(2) == 0)
                        .then(|| cheapest(self.open(here), safety(here), safety))
                        .flatten()
                } else if rng.below(5) < 3 {
                    cheapest(self.open(here), walk[here], |at| walk[at])
                } else {
                    any(self.open(here), rng)
                };
                self.move_ghost(ghost, to.unwrap_or(here), rng);
            }
            if self.lives == 0 {
                return (false, turn);
            }
            self.fright = self.fright.saturating_sub(1);
        }
        (false, 1000)
    }
}

pub fn play(runs: u64, seed: u64) -> Tally {
    let board = Board::new(&MAP, false);
    let (walks, apart) = (board.walks(b"#"), board.distances());
    let (den, start, pellets, pills) = (
        board.find(b'G'),
        board.find(b'C')[0],
        board.find(b'.'),
        board.find(b'o'),
    );
    let maze = &Maze {
        board,
        walks,
        apart,
        den,
        start,
        pellets,
        pills,
    };
    tally(runs, seed, |rng| {
        let (pellets, pills) = (maze.pellets.clone(), maze.pills.clone());
        let ghosts = [maze.den[0], maze.den[1], maze.den[2]];
        Game {
            maze,
            chomper: maze.start,
            ghosts,
            pellets,
            pills,
            fright: 0,
            lives: 3,
        }
        .play(rng)
    })
}
