//! Sight and walks on random maps with walls of both sorts.

use std::collections::VecDeque;

use fastrand::Rng;

use super::{Direction, Grid, Layout, Routes, Spot};

const SIDE: i32 = 11;

type Symmetry = fn((i32, i32)) -> (i32, i32);

const SAME: Symmetry = |square| square;
/// Between them they make every mirroring and turning of a square.
const MIRRORS: [Symmetry; 2] = [|(row, col)| (col, row), |(row, col)| (row, SIDE - 1 - col)];

/// The map of this seed as `moved` shows it, and which of its squares are solid.
fn random_map(seed: u64, moved: Symmetry) -> (Layout, Grid<bool>) {
    let mut rng = Rng::with_seed(seed);
    let mut layout = Layout::new(SIDE as usize, SIDE as usize, rng.bool());
    if rng.bool() {
        layout.close_corners();
    }
    let (mut is_solid, has_thin_walls) = (layout.grid(true), rng.bool());
    for (row, col) in squares() {
        let here = moved((row, col));
        let spot = layout.spot_at(here.0, here.1);
        is_solid[spot] = rng.u8(..5) == 0;
        for next in [(row + 1, col), (row, col + 1)].map(moved) {
            if has_thin_walls && rng.u8(..8) == 0 {
                let side = Direction::of_signs(next.0 - here.0, next.1 - here.1);
                layout.add_wall(spot, side.unwrap());
            }
        }
    }
    (layout, is_solid)
}

fn squares() -> impl Iterator<Item = (i32, i32)> {
    (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE))
}

fn pairs() -> impl Iterator<Item = [(i32, i32); 2]> {
    squares().flat_map(|a| squares().map(move |b| [a, b]))
}

/// Whether each pair see each other, and how many squares lie between them.
fn sightings(seed: u64, moved: Symmetry, swapped: bool) -> Vec<(bool, usize)> {
    let (layout, is_solid) = random_map(seed, moved);
    let look = |pair: [(i32, i32); 2]| {
        let [a, b] = pair.map(moved).map(|(row, col)| layout.spot_at(row, col));
        let (a, b) = if swapped { (b, a) } else { (a, b) };
        let mut between = Vec::new();
        layout.add_between(a, b, &mut between);
        between.sort_unstable();
        between.dedup();
        let solid = between.iter().filter(|&&spot| is_solid[spot]).count();
        (
            layout.sees(a, b, |spot| is_solid[spot]),
            between.len() * 100 + solid,
        )
    };
    pairs().map(look).collect()
}

#[test]
fn sight_is_the_same_from_both_ends_and_on_a_turned_map() {
    for seed in 0..16 {
        let usual = sightings(seed, SAME, false);
        let seen = usual.iter().filter(|&&(sees, _)| sees).count();
        assert!((usual.len() / 10..usual.len() * 9 / 10).contains(&seen));
        assert!(usual == sightings(seed, SAME, true), "{seed}");
        for mirror in MIRRORS {
            assert!(usual == sightings(seed, mirror, false), "{seed}");
        }
    }
}

#[test]
fn a_line_keeps_within_half_a_square_of_the_true_one() {
    let layout = Layout::new(SIDE as usize, SIDE as usize, true);
    for [a, b] in pairs() {
        let (from, to) = (layout.spot_at(a.0, a.1), layout.spot_at(b.0, b.1));
        let (rows, cols) = layout.offset(from, to);
        let length = layout.distance(from, to);
        let is_near = |&spot: &Spot| {
            let (row, col) = layout.offset(from, spot);
            let is_inside = layout.distance(from, spot).max(layout.distance(spot, to)) < length;
            is_inside && 2 * (row * cols - col * rows).abs() <= length
        };
        let mut between = Vec::new();
        layout.add_between(from, to, &mut between);
        between.sort_unstable();
        between.dedup();
        assert_eq!(between, Vec::from_iter(layout.spots().filter(is_near)));
    }
}

#[test]
fn a_search_finds_the_lengths_that_one_square_at_a_time_does() {
    for seed in 0..100 {
        let (layout, is_solid) = random_map(seed, SAME);
        let goal = layout.spot_at(5, 5);
        let (mut lengths, mut queue) = (layout.grid(None), VecDeque::from([(goal, 0)]));
        while let Some((spot, steps)) = queue.pop_front() {
            if lengths[spot].is_none() {
                lengths[spot] = Some(steps);
                let is_open =
                    |&to: &Spot| !is_solid[to] && layout.lets_step(to, spot, |s| is_solid[s]);
                queue.extend(
                    layout
                        .neighbours(spot)
                        .filter(is_open)
                        .map(|to| (to, steps + 1)),
                );
            }
        }
        let (mut routes, is_open) = (Routes::new(&layout), |spot: Spot| !is_solid[spot]);
        routes.start(&[goal], is_open);
        for spot in layout.spots() {
            routes.reach(spot, is_open);
            assert_eq!(routes.steps_from(spot), lengths[spot], "{seed}");
        }
    }
}
