//! From text to a checked [`Quest`]. Knows nothing of how a game is run.

mod bundled;
mod compile;
mod diagnostic;
mod document;
mod fingerprint;
pub(crate) mod limits;
pub(crate) mod model;
mod objective;
mod redrawing;
mod reinforcement;
mod setting;
mod source;
mod syntax;
pub mod vocabulary;

use std::path::Path;
use std::sync::Arc;

use crate::grid::{Direction, Square};
use compile::Warnings;
use diagnostic::{Origin, Reporter};
use model::{Map, Rules};

pub use diagnostic::{Diagnostic, LoadError, Severity};
pub use document::schema;
pub use model::{Colour, OUT_OF_TURNS, Side, Tile, Verdict};
pub use objective::{Objective, ObjectiveError};
pub use reinforcement::Reinforcement;
pub use setting::Setting;
pub use source::printable;

pub(crate) use fingerprint::{Fingerprint, digest};
pub(crate) use objective::Quantity;
pub(crate) use source::tidy;

/// The text of a quest, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuestFile {
    name: String,
    text: Arc<str>,
}

impl QuestFile {
    /// A quest's text, and the `name` that diagnostics give as its path.
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: printable(name),
            text: source::normalise(text).into(),
        }
    }

    /// Decodes a quest that was saved as UTF-8 or UTF-16.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let text = source::decode(bytes).map_err(|cause| unreadable(name, cause))?;
        Ok(Self::new(name, &text))
    }

    /// Reads the file at `path`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let name = path.as_ref().to_string_lossy();
        let bytes = source::read(path.as_ref()).map_err(|cause| unreadable(&name, cause))?;
        Self::from_bytes(&name, &bytes)
    }

    /// The quest of this name that comes with gridquest.
    pub fn bundled(name: &str) -> Result<Self, LoadError> {
        match bundled::QUESTS.iter().find(|(known, _)| *known == name) {
            Some((_, text)) => Ok(Self::new(name, text)),
            None => {
                let names: Vec<&str> = Self::bundled_names().collect();
                let problem = Origin::Whole.problem(format!("there is no quest `{name}`"));
                let problem = problem.did_you_mean(name, &names);
                let bundled = format!("the bundled quests are: {}", names.join(", "));
                Err(LoadError::of_whole(problem.help(bundled)))
            }
        }
    }

    /// The names of the quests that come with gridquest.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        bundled::QUESTS.iter().map(|(name, _)| *name)
    }

    /// The path or the bundled name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, with plain line ends and no byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Checks and compiles the quest as written.
    pub fn load(&self) -> Result<Quest, LoadError> {
        self.load_with(&[])
    }

    /// Checks and compiles the quest, with `settings` in place of the values that they name.
    ///
    /// ```
    /// use gridquest::{QuestFile, Setting};
    ///
    /// let file = QuestFile::bundled("dragons-hollow")?;
    /// assert!(file.load_with(&[Setting::new("spawn_chance", "50%")]).is_ok());
    ///
    /// let error = file.load_with(&[Setting::new("spawn_chanse", "50%")]).unwrap_err();
    /// assert!(error.to_string().contains("did you mean `spawn_chance`?"));
    /// # Ok::<(), gridquest::LoadError>(())
    /// ```
    pub fn load_with(&self, settings: &[Setting]) -> Result<Quest, LoadError> {
        self.compile(settings, Warnings::Find)
    }

    /// For those who load a quest many times: the search for slips can take most of a load.
    pub(crate) fn load_without_warnings(&self, settings: &[Setting]) -> Result<Quest, LoadError> {
        self.compile(settings, Warnings::Skip)
    }

    fn compile(&self, settings: &[Setting], warnings: Warnings) -> Result<Quest, LoadError> {
        source::check_size(self.text.len()).map_err(|cause| unreadable(&self.name, cause))?;
        let reporter = Reporter::new(&self.name, &self.text);
        let compiled = document::read(&self.text, &reporter)
            .map(|file| compile::compile(&file, settings, warnings, &reporter));
        match compiled {
            Ok((rules, in_force)) if !reporter.has_errors() => Ok(Quest {
                rules: Arc::new(Rules {
                    fingerprint: Fingerprint::new(&self.text, &in_force),
                    ..rules
                }),
                file: self.clone(),
                given: settings.into(),
                settings: in_force.into(),
                warnings: reporter.into_warnings().into(),
            }),
            _ => Err(reporter.into_error()),
        }
    }
}

fn unreadable(name: &str, cause: impl std::fmt::Display) -> LoadError {
    LoadError::of_whole(Origin::Whole.problem(format!("cannot read {name}: {cause}")))
}

/// A checked and compiled quest. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Quest {
    pub(crate) rules: Arc<Rules>,
    pub(crate) file: QuestFile,
    /// The settings that it was loaded with.
    pub(crate) given: Arc<[Setting]>,
    settings: Arc<[Setting]>,
    warnings: Arc<[Diagnostic]>,
}

/// What one glyph of the board stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegendEntry {
    /// The character that is drawn.
    pub glyph: char,
    /// What the quest calls it.
    pub name: String,
    /// How it looks in colour.
    pub tile: Tile,
}

impl Quest {
    /// The name of the game.
    pub fn title(&self) -> &str {
        &self.rules.title
    }

    /// One line that says what the game is. It may be empty, as may the story and the farewell.
    pub fn about(&self) -> &str {
        &self.rules.about
    }

    /// What is told as the game opens.
    pub fn story(&self) -> &str {
        &self.rules.story
    }

    /// What is told when the player quits.
    pub fn farewell(&self) -> &str {
        &self.rules.farewell
    }

    /// Whether anyone chooses actions.
    pub fn has_player(&self) -> bool {
        !self.rules.controls.kinds.is_empty()
    }

    /// Whether there is a second side.
    pub fn has_opponent(&self) -> bool {
        !self.rules.controls.side(Side::Opponent).kinds.is_empty()
    }

    /// Whether the quest has a script that can play its first side.
    pub fn has_script(&self) -> bool {
        self.has_script_for(Side::Player)
    }

    /// Whether the quest has a script that can play this side.
    pub fn has_script_for(&self, side: Side) -> bool {
        let mut lines = self.rules.controls.script.iter();
        lines.any(|line| line.side == side)
    }

    /// Whether any effect pays a reward. If none does, a win pays 1.
    pub fn has_rewards(&self) -> bool {
        self.rules.writes.pays
    }

    /// Whether it keeps something from the player: sight is limited, a creature looks like the
    /// floor, or chance settles a number that is not shown.
    pub fn has_secrets(&self) -> bool {
        self.rules.has_secrets()
    }

    /// Every name that a [`Setting`] can have, with its value in this quest.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The name of each kind of creature, as rules write it.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.rules.kinds.iter().map(|kind| kind.id.as_str())
    }

    /// Every objective that it has: `win`, `reward`, `turns`, its endings and its measures.
    pub fn objectives(&self) -> Vec<Objective> {
        Objective::all(&self.rules)
    }

    /// Fails, with the valid choices, if `objective` names an ending or a measure that it lacks.
    pub fn check_objective(&self, objective: &Objective) -> Result<(), ObjectiveError> {
        objective.quantity(&self.rules).map(drop)
    }

    /// The likely slips that loading found.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Where square (0, 0) lies on a drawn board, which may have scenery above and to its left.
    pub fn origin(&self) -> Square {
        self.rules.map.origin
    }

    /// The rows and the columns of a drawn board, scenery included.
    pub fn board_size(&self) -> (usize, usize) {
        let backdrop = &self.rules.map.backdrop;
        (backdrop.height(), backdrop.width())
    }

    /// The directions in which squares are beside each other: four, or eight with diagonals.
    pub fn directions(&self) -> &[Direction] {
        self.rules.map.layout.directions()
    }

    /// The thin walls, in reading order. Each is given once, as a square and its east or south side.
    ///
    /// ```
    /// use gridquest::{Direction, QuestFile, Square};
    ///
    /// let text = "format = 1\ntitle = 'Fence'\n\
    ///     map = { rows = '...', walls = [{ cols = 2, side = 'west' }] }";
    /// let quest = QuestFile::new("fence.toml", text).load()?;
    /// assert_eq!(Vec::from_iter(quest.walls()), [(Square::new(0, 1), Direction::East)]);
    /// assert!(quest.has_wall(Square::new(0, 2), Direction::West));
    /// # Ok::<(), gridquest::LoadError>(())
    /// ```
    pub fn walls(&self) -> impl Iterator<Item = (Square, Direction)> {
        let layout = &self.rules.map.layout;
        let spots = layout.spots().take_while(|_| layout.has_barriers());
        let sides = spots.flat_map(|spot| [(spot, Direction::East), (spot, Direction::South)]);
        let walled = sides.filter(|&(spot, side)| layout.has_wall(spot, side));
        walled.map(|(spot, side)| (layout.square(spot), side))
    }

    /// Whether a thin wall stands on this side of a square.
    pub fn has_wall(&self, square: Square, side: Direction) -> bool {
        let layout = &self.rules.map.layout;
        layout.has_wall(layout.spot(square), side)
    }

    /// Whether the board is meant to be shown with row and column numbers.
    pub fn is_numbered(&self) -> bool {
        self.rules.map.numbered
    }

    /// Every glyph that a board can hold, but for blanks and what looks like the floor.
    pub fn legend(&self) -> Vec<LegendEntry> {
        let Rules {
            kinds,
            map,
            palette,
            ..
        } = &*self.rules;
        let creatures = (0..).zip(kinds).flat_map(|(id, kind)| {
            let tile = palette.kinds[usize::from(id)];
            let turned = move |&way| (palette.turned(id, tile, way), &*kind.name);
            map.layout.compass().iter().map(turned)
        });
        let looks = palette.looks.iter().flatten();
        let graves = kinds.iter().filter_map(|kind| kind.grave);
        let terrains = map.terrains.iter().zip(&palette.terrains);
        let terrains = terrains.skip(usize::from(Map::FLOOR) + 1);
        let marks = (map.regions.iter().zip(&palette.regions))
            .filter_map(|(region, &tint)| Some((Tile::mark(region.mark?, tint), &*region.name)));
        let floor = map.terrains[usize::from(Map::FLOOR)].shown;
        let mut legend: Vec<LegendEntry> = Vec::new();
        for (tile, name) in creatures
            .chain(looks.map(|look| (look.tile, &*look.name)))
            .chain(graves.map(|glyph| (Tile::grave(glyph), "grave")))
            .chain(terrains.map(|(terrain, &tile)| (tile, &*terrain.name)))
            .chain(marks)
        {
            let (glyph, name) = (tile.glyph, String::from(name));
            let is_listed = legend.iter().any(|e| e.glyph == glyph && e.name == name);
            if glyph != ' ' && glyph != floor && !is_listed {
                legend.push(LegendEntry { glyph, name, tile });
            }
        }
        legend
    }
}
