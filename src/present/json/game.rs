//! A game as it stands, and its events.

use serde::{Serialize, Serializer};

use super::parts::{ByName, SquareJson};
use crate::present::figures::verdict_word;
use crate::{Creature, Event, Fault, Identity, Side, Square, Stat, View, Visibility};

/// A game as it stands. It serialises as one line of `play --json`.
///
/// ```
/// use gridquest::present::Position;
/// use gridquest::{Event, Game, QuestFile, Scenario};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
/// let mut events = Vec::new();
/// game.advance(&mut |event: Event<'_>| events.extend(serde_json::to_value(event)))?;
///
/// let line = serde_json::to_value(Position::new(&game, events)?)?;
/// assert_eq!(line["creatures"][0]["id"], "hero");
/// assert_eq!(line["events"][0]["type"], "appeared");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Serialize)]
pub struct Position<'a, E> {
    turn: u32,
    creatures: Vec<CreatureJson<'a>>,
    counters: ByName<'a, i32>,
    board: Vec<String>,
    origin: SquareJson,
    events: Vec<E>,
    chooser: Option<Id<'a>>,
    actions: Vec<String>,
    outcome: Option<&'a str>,
    seed: u64,
    run: u64,
    #[serde(flatten)]
    extras: Extras<'a>,
    #[serde(flatten)]
    end: Option<End>,
}

/// Each of these is there only in a game that has a use for it.
#[derive(Debug, Serialize)]
struct Extras<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    reward: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Option<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Option<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions_taken: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walls: Option<Vec<WallJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sight: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remembered: Option<Vec<CreatureJson<'a>>>,
}

impl<'a> Extras<'a> {
    fn new(view: &View<'a>) -> Self {
        let (game, quest) = (view.game(), view.game().scenario().quest());
        let counts_reward = quest.has_rewards() || game.scenario().discount() != 1.0;
        let named = |side: Option<Side>| quest.has_opponent().then(|| side.map(Side::name));
        let walls = quest.walls().filter(|&(at, side)| view.has_wall(at, side));
        let walls = walls.map(|(at, side)| WallJson {
            square: at.into(),
            side: side.name(),
        });
        let remembered = || view.remembered().iter().map(CreatureJson::new).collect();
        Self {
            reward: counts_reward.then(|| game.reward()),
            side: named(game.side()),
            winner: game.ending().and(named(game.winner())),
            actions_taken: (quest.has_several_actions_a_turn()).then(|| game.actions_taken()),
            walls: quest.walls().next().map(|_| walls.collect()),
            sight: view.is_limited().then(|| sight(view)),
            remembered: view.is_limited().then(remembered),
        }
    }
}

/// A string for each row of the map, with a letter for how well each square is known.
fn sight(view: &View<'_>) -> Vec<String> {
    let layout = &view.game().scenario().rules().map.layout;
    let letter = |row, col| match view.visibility(Square::new(row, col)) {
        Visibility::InSight => 's',
        Visibility::Remembered => 'r',
        Visibility::Unknown => '-',
    };
    let row = |row| (0..layout.width).map(|col| letter(row, col)).collect();
    (0..layout.height).map(row).collect()
}

#[derive(Debug, Serialize)]
struct WallJson {
    #[serde(flatten)]
    square: SquareJson,
    side: &'static str,
}

#[derive(Debug, Serialize)]
struct End {
    result: &'static str,
    message: String,
}

impl<'a, E: Serialize> Position<'a, E> {
    /// With the `events` since the last position. An [`Event`] is only lent to an observer, so
    /// keep each in serialised form. It fails if a rule faults as the actions on offer are listed.
    ///
    /// It takes a [`Game`](crate::Game), or a side's [`View`] of one.
    pub fn new(view: impl Into<View<'a>>, events: Vec<E>) -> Result<Self, Fault> {
        let view = view.into();
        let game = view.game();
        Ok(Self {
            turn: game.turn(),
            creatures: view.creatures().iter().map(CreatureJson::new).collect(),
            counters: values(&view.counters()),
            board: view.board().rows().map(String::from_iter).collect(),
            origin: game.scenario().quest().origin().into(),
            events,
            chooser: view.chooser().map(Id),
            actions: view.actions()?.into_iter().map(|a| a.name).collect(),
            outcome: game.ending().map(|ending| ending.name),
            seed: game.seed(),
            run: game.run(),
            extras: Extras::new(&view),
            end: game.ending().map(|ending| End {
                result: verdict_word(ending.verdict),
                message: game.epilogue(),
            }),
        })
    }
}

#[derive(Debug, Serialize)]
struct CreatureJson<'a> {
    id: Id<'a>,
    kind: &'a str,
    #[serde(flatten)]
    square: SquareJson,
    stats: ByName<'a, i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_seen: Option<u32>,
}

impl<'a> CreatureJson<'a> {
    fn new(creature: &Creature<'a>) -> Self {
        Self {
            id: Id(creature.identity),
            kind: creature.identity.kind(),
            square: creature.square.into(),
            stats: values(&creature.stats),
            facing: creature.facing.map(|way| way.name()),
            last_seen: creature.last_seen,
        }
    }
}

fn values<'a>(stats: &[Stat<'a>]) -> ByName<'a, i32> {
    stats.iter().map(|stat| (stat.name, stat.value)).collect()
}

/// A creature by its id, such as `goblin#2`.
#[derive(Debug)]
struct Id<'a>(Identity<'a>);

impl Serialize for Id<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[rustfmt::skip]
enum EventJson<'a> {
    Turn { turn: u32 },
    Appeared { who: Id<'a>, at: SquareJson },
    Chose { who: Id<'a>, action: &'a str },
    Moved { who: Id<'a>, from: SquareJson, to: SquareJson },
    Struck { who: Id<'a>, by: Option<Id<'a>>, damage: u32, health: i32 },
    Changed { who: Option<Id<'a>>, name: &'a str, from: i32, to: i32 },
    Died { who: Id<'a>, by: Option<Id<'a>>, at: SquareJson },
    Left { who: Id<'a>, at: SquareJson },
    Sighted { who: Id<'a>, at: SquareJson },
    Vanished { who: Id<'a>, at: SquareJson },
    Terrain { at: SquareJson, into: &'a str },
    Paid { amount: f64 },
    Said { text: &'a str },
    Rolled { who: Option<Id<'a>>, text: String },
    Ended { outcome: &'a str },
}

impl<'a> From<Event<'a>> for EventJson<'a> {
    #[rustfmt::skip]
    fn from(event: Event<'a>) -> Self {
        match event {
            Event::TurnBegan { turn, .. } => Self::Turn { turn },
            Event::Appeared { who, at, .. } => Self::Appeared { who: Id(who), at: at.into() },
            Event::Chose { who, action, .. } => Self::Chose { who: Id(who), action },
            Event::Moved { who, from, to, .. } => {
                Self::Moved { who: Id(who), from: from.into(), to: to.into() }
            }
            Event::Struck { who, by, damage, health, .. } => {
                Self::Struck { who: Id(who), by: by.map(Id), damage, health }
            }
            Event::Changed { who, name, from, to, .. } => {
                Self::Changed { who: who.map(Id), name, from, to }
            }
            Event::Died { who, by, at, .. } => {
                Self::Died { who: Id(who), by: by.map(Id), at: at.into() }
            }
            Event::Left { who, at, .. } => Self::Left { who: Id(who), at: at.into() },
            Event::Sighted { who, at, .. } => Self::Sighted { who: Id(who), at: at.into() },
            Event::Vanished { who, at, .. } => Self::Vanished { who: Id(who), at: at.into() },
            Event::TerrainChanged { at, into, .. } => Self::Terrain { at: at.into(), into },
            Event::Paid { amount, .. } => Self::Paid { amount },
            Event::Said { text, .. } => Self::Said { text },
            Event::Rolled { who, roll, .. } => {
                Self::Rolled { who: who.map(Id), text: roll.to_string() }
            }
            Event::Ended { ending, .. } => Self::Ended { outcome: ending.name },
        }
    }
}

/// As one of the `events` of `play --json`.
impl Serialize for Event<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        EventJson::from(*self).serialize(serializer)
    }
}
