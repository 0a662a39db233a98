//! Games of three rooms, and their values by trying every pair of strategies. None of the engine or
//! the solver has a part in that. Loops that pay nothing, or pay for ever, are common in them.

use fastrand::Rng;

const ROOMS: usize = 3;
/// After the rooms come a win and a loss.
const WON: usize = ROOMS;
const PLACES: usize = ROOMS + 2;

/// An action leads to one of two places, each with a reward.
#[derive(Clone, Copy, Debug)]
struct Action {
    quarters: u32,
    outcomes: [(usize, i32); 2],
    is_free: bool,
}

/// For each seat and room, two actions. Only the second may be free.
#[derive(Debug)]
pub struct Rooms(Vec<[[Action; 2]; ROOMS]>);

/// What counts.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub objective: &'static str,
    pub is_minimised: bool,
    pub discount: f64,
    pub within: Option<u32>,
}

/// From each room: the chance of being in each room afterward, the pay, and the sum of its sizes.
#[derive(Clone, Copy, Default)]
struct Stretch([([f64; ROOMS], f64, f64); ROOMS]);

impl Stretch {
    fn then(&self, next: &Self) -> Self {
        Self(self.0.map(|(chances, mut pay, mut size)| {
            let mut after = [0.0; ROOMS];
            for (chance, (onward, more, larger)) in chances.into_iter().zip(next.0) {
                (0..ROOMS).for_each(|room| after[room] += chance * onward[room]);
                (pay, size) = (pay + chance * more, size + chance * larger);
            }
            (after, pay, size)
        }))
    }

    /// Staying put with this chance, for this pay.
    fn staying(chance: f64, pay: f64) -> Self {
        let only = |room| std::array::from_fn(|other| if other == room { chance } else { 0.0 });
        Self(std::array::from_fn(|room| (only(room), pay, pay)))
    }

    /// The total from the first room, unless gains and losses cancel for ever.
    fn for_ever(self) -> Option<f64> {
        let long = (0..20).fold(self, |so_far, _| so_far.then(&so_far));
        let [(_, pay, size), (_, more, larger)] = [long, long.then(&long)].map(|all| all.0[0]);
        match (more - pay, larger - size) {
            (_, ..1e-9) => Some(more),
            (drift, growth) if drift.abs() > 0.999_999 * growth => Some(drift * f64::INFINITY),
            (drift, _) if drift.abs() > 100.0 => Some(drift * f64::INFINITY),
            _ => None,
        }
    }
}

impl Rooms {
    pub fn new(rng: &mut Rng) -> Self {
        let amounts =
            [&[0, 0, 1, 2][..], &[0, 0, -1, -3], &[0, 0, 0, 0, 2, -1, -3]][rng.usize(..3)];
        let (seats, has_free_actions) = (rng.usize(1..=2), rng.u8(..3) == 0);
        let mut action = |may_be_free: bool| {
            let is_free = may_be_free && has_free_actions && rng.bool();
            let outcomes = [(); 2].map(|()| {
                let to = if rng.u8(..4) == 0 {
                    rng.usize(WON..PLACES)
                } else {
                    rng.usize(..ROOMS)
                };
                (
                    to,
                    if is_free {
                        0
                    } else {
                        amounts[rng.usize(..amounts.len())]
                    },
                )
            });
            Action {
                quarters: rng.u32(0..=4),
                outcomes,
                is_free,
            }
        };
        Self(Vec::from_iter((0..seats).map(|_| {
            [(); ROOMS].map(|()| [false, true].map(&mut action))
        })))
    }

    pub fn has_two_sides(&self) -> bool {
        self.0.len() == 2
    }

    pub fn has_free_actions(&self) -> bool {
        (self.0.iter().flatten().flatten()).any(|action| action.is_free)
    }

    pub fn has_both_signs(&self) -> bool {
        let amounts = || {
            self.0
                .iter()
                .flatten()
                .flatten()
                .flat_map(|a| a.outcomes.map(|o| o.1))
        };
        amounts().any(|amount| amount < 0) && amounts().any(|amount| amount > 0)
    }

    pub fn text(&self) -> String {
        let mut text = String::from(
            "format = 1\ntitle = 'Rooms'\nmap.rows = 'AB'\ncounters.at = 0\nplayer.who = 'ann'\n\
             creatures = { ann.glyph = 'A', bob.glyph = 'B' }\n\
             endings = [{ name = 'won', result = 'win' }, { name = 'lost', result = 'loss' }]\n",
        );
        if self.has_two_sides() {
            text += "opponent.who = 'bob'\n";
        }
        for (who, rooms) in ["ann", "bob"].into_iter().zip(&self.0) {
            for (index, action) in rooms.iter().flatten().enumerate() {
                let [lucky, unlucky] = action.outcomes.map(|(to, amount)| match to {
                    ..ROOMS => format!("[{{ reward = {amount} }}, 'at = {to}']"),
                    WON => format!("[{{ reward = {amount} }}, {{ end = 'won' }}]"),
                    _ => format!("[{{ reward = {amount} }}, {{ end = 'lost' }}]"),
                });
                text += &format!(
                    "[[actions]]\nname = '{who} {index}'\nwho = '{who}'\nif = 'at == {}'\n\
                     ends_turn = {}\ndo = {{ chance = '{}/4', do = {lucky}, else = {unlucky} }}\n",
                    index / 2,
                    !action.is_free,
                    action.quarters,
                );
            }
        }
        text
    }

    /// One seat's part of a turn, for each of its strategies that always ends that.
    fn strategies(&self, seat: usize, objective: &str) -> Vec<Stretch> {
        let Some(rooms) = self.0.get(seat) else {
            return vec![Stretch::staying(1.0, 0.0)];
        };
        let part = |bits: usize| {
            let from = |start: usize| {
                let (mut choosing, mut after, mut pay, mut size) =
                    ([0.0; ROOMS], [0.0; ROOMS], 0.0, 0.0);
                choosing[start] = 1.0;
                for _ in 0..3000 {
                    for (room, here) in std::mem::take(&mut choosing).into_iter().enumerate() {
                        let Action {
                            quarters,
                            outcomes,
                            is_free,
                        } = rooms[room][bits >> room & 1];
                        for (count, (to, amount)) in
                            [quarters, 4 - quarters].into_iter().zip(outcomes)
                        {
                            let chance = here * f64::from(count) / 4.0;
                            let amount = match objective {
                                "reward" => amount.into(),
                                "win" => f64::from(to == WON),
                                "outcomes.lost" => f64::from(to > WON),
                                _ => 0.0,
                            };
                            (pay, size) = (pay + chance * amount, size + chance * amount.abs());
                            let next = if is_free { &mut choosing } else { &mut after };
                            next.get_mut(to)
                                .into_iter()
                                .for_each(|mass| *mass += chance);
                        }
                    }
                    if choosing.iter().sum::<f64>() < 1e-18 {
                        return Some((after, pay, size));
                    }
                }
                None
            };
            Some(Stretch([from(0)?, from(1)?, from(2)?]))
        };
        (0..1 << ROOMS).filter_map(part).collect()
    }

    /// There is none where some way of playing has no total.
    pub fn value(&self, question: Question) -> Option<f64> {
        let sign = if question.is_minimised { -1.0 } else { 1.0 };
        let [first, second] = [0, 1].map(|seat| self.strategies(seat, question.objective));
        let start = Stretch::staying(1.0, f64::from(question.objective == "turns"));
        let end = Stretch::staying(question.discount, 0.0);
        let best = |sign: f64, a: f64, b: f64| if sign * a >= sign * b { a } else { b };
        let Some(turns) = question.within else {
            let mut value = -sign * f64::INFINITY;
            for own in &first {
                let mut reply = sign * f64::INFINITY;
                for theirs in &second {
                    reply = best(
                        -sign,
                        reply,
                        start.then(own).then(theirs).then(&end).for_ever()?,
                    );
                }
                value = best(sign, value, reply);
            }
            return Some(value);
        };
        let mut values = [0.0; ROOMS];
        let parts = [
            (&[end][..], sign),
            (&second, -sign),
            (&first, sign),
            (&[start], sign),
        ];
        for (options, sign) in parts.iter().cycle().take(4 * turns as usize) {
            values = std::array::from_fn(|room| {
                let totals = options.iter().map(|option| {
                    let (chances, pay, _) = option.0[room];
                    pay + (0..ROOMS).map(|to| chances[to] * values[to]).sum::<f64>()
                });
                totals.reduce(|a, b| best(*sign, a, b)).unwrap()
            });
        }
        Some(values[0])
    }
}
