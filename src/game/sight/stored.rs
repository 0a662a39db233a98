//! Memories to and from the form that a snapshot has. What comes from a file is not trusted.

use std::collections::BTreeMap;

use super::memory::{Memories, Memory, Sighting};
use crate::game::state::{StoredMemory, StoredSighting};
use crate::grid::{Spot, Square};
use crate::quest::limits;
use crate::quest::model::{KindId, Map, Rules, Side};

/// The error says why no side could remember this.
type Checked<T = ()> = Result<T, String>;

impl Memories {
    /// By the name of the side.
    pub fn stored(&self, rules: &Rules) -> BTreeMap<String, StoredMemory> {
        let stored = |side: Side| Some((side.name().into(), self.of(side)?.stored(rules)));
        Side::BOTH.into_iter().filter_map(stored).collect()
    }

    /// Fills memories that are empty, in a game that has come to `turn`.
    pub fn restore(
        &mut self,
        rules: &Rules,
        stored: &BTreeMap<String, StoredMemory>,
        turn: u32,
    ) -> Checked {
        if stored.len() > self.0.iter().flatten().count() {
            return Err("there is a memory for a side whose sight is not limited".into());
        }
        for side in Side::BOTH {
            let (name, Some(memory)) = (side.name(), self.of_mut(side)) else {
                continue;
            };
            let stored = stored
                .get(name)
                .ok_or(format!("the {name} has no memory"))?;
            let restored = (memory.restore_squares(&rules.map, stored))
                .and_then(|()| memory.restore_graves(rules, stored))
                .and_then(|()| memory.restore_creatures(rules, stored, turn));
            restored.map_err(|reason| format!("in the {name}'s memory, {reason}"))?;
        }
        Ok(())
    }
}

impl Memory {
    fn stored(&self, rules: &Rules) -> StoredMemory {
        let (map, mut stored) = (&rules.map, StoredMemory::default());
        for spot in map.layout.spots() {
            let Some(terrain) = self.terrain[spot] else {
                continue;
            };
            let Square { row, col } = map.layout.square(spot);
            match stored.known.last_mut() {
                Some((same, _, last)) if (*same, *last + 1) == (row, col) => *last = col,
                _ => stored.known.push((row, col, col)),
            }
            if terrain != map.terrain[spot] {
                (stored.terrain).push((row, col, map.terrains[usize::from(terrain)].id.clone()));
            }
        }
        for (&spot, &glyph) in &self.graves {
            let Square { row, col } = map.layout.square(spot);
            stored.graves.push((row, col, glyph));
        }
        for (&(kind, number), sighting) in &self.creatures {
            let Square { row, col } = map.layout.square(sighting.spot);
            stored.creatures.push(StoredSighting {
                kind: rules.kind(kind).id.clone(),
                number,
                row,
                col,
                stats: stat_names(rules, kind)
                    .map(String::from)
                    .zip(sighting.stats.clone())
                    .collect(),
                turn: sighting.turn,
                has_left: sighting.has_left,
            });
        }
        stored
    }

    fn restore_squares(&mut self, map: &Map, stored: &StoredMemory) -> Checked {
        let mut before = None;
        for &(row, first, last) in &stored.known {
            if first > last || before.replace((row, last)) >= Some((row, first)) {
                return Err("the known squares are not in reading order".into());
            }
            for col in first..=last {
                let spot = spot(map, row, col)?;
                self.terrain[spot] = Some(map.terrain[spot]);
            }
        }
        for (row, col, name) in &stored.terrain {
            let spot = self.known_spot(map, *row, *col)?;
            let mut terrains = (0..).zip(&map.terrains).skip(Map::FLOOR.into());
            let terrain = terrains.find(|(_, terrain)| terrain.id == *name);
            self.terrain[spot] = Some(terrain.ok_or(format!("there is no terrain `{name}`"))?.0);
        }
        Ok(())
    }

    fn restore_graves(&mut self, rules: &Rules, stored: &StoredMemory) -> Checked {
        for &(row, col, glyph) in &stored.graves {
            if !rules.kinds.iter().any(|kind| kind.grave == Some(glyph)) {
                return Err(format!("no creature leaves the grave `{glyph}`"));
            }
            self.graves
                .insert(self.known_spot(&rules.map, row, col)?, glyph);
        }
        Ok(())
    }

    fn restore_creatures(&mut self, rules: &Rules, stored: &StoredMemory, now: u32) -> Checked {
        if stored.creatures.len() > limits::CREATURES {
            let most = limits::CREATURES;
            return Err(format!("there are more creatures than the limit of {most}"));
        }
        for seen in &stored.creatures {
            let (name, number) = (&seen.kind, seen.number);
            let kind = rules.kinds.iter().position(|kind| kind.id == *name);
            let kind = kind.ok_or(format!("there is no creature `{name}`"))? as KindId;
            let stats = stat_names(rules, kind).map(|stat| seen.stats.get(stat).copied());
            let stats = Option::<Vec<_>>::from_iter(stats).filter(|s| s.len() == seen.stats.len());
            let sighting = Sighting {
                spot: spot(&rules.map, seen.row, seen.col)?,
                turn: seen.turn,
                stats: stats.ok_or(format!("{name}#{number} lacks a stat, or has one too many"))?,
                has_left: seen.has_left,
            };
            if seen.turn > now {
                return Err(format!("{name}#{number} is seen in the future"));
            }
            if self.creatures.insert((kind, number), sighting).is_some() {
                return Err(format!("{name}#{number} is there twice"));
            }
        }
        Ok(())
    }

    fn known_spot(&self, map: &Map, row: usize, col: usize) -> Checked<Spot> {
        let spot = Some(spot(map, row, col)?).filter(|&spot| self.terrain[spot].is_some());
        spot.ok_or_else(|| format!("{} has not been seen", Square::new(row, col)))
    }
}

fn spot(map: &Map, row: usize, col: usize) -> Checked<Spot> {
    let square = Square::new(row, col);
    let spot = Some(map.layout.spot(square)).filter(|spot| spot.is_somewhere());
    spot.ok_or_else(|| format!("{square} is off the map"))
}

fn stat_names(rules: &Rules, kind: KindId) -> impl Iterator<Item = &str> {
    let stats = rules.kind(kind).stats.iter();
    stats.map(|(stat, _)| rules.stat_names[usize::from(*stat)].as_str())
}
