//! Line mode: a game as plain text that only ever scrolls.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};

use gridquest::present::{self, Narrator};
use gridquest::{Game, Perspectives, Player, Quest, Record, Replay, Setup, Status, View};

use super::menu::Entry;
use super::phrases::{conclusion, conclusion_naming, details, pointer_to_plan};
use crate::input::read_line;

/// Writes one game, turn by turn.
pub struct LineView<'a, W> {
    out: &'a mut W,
    quest: Quest,
    setup: Setup,
    pub narrator: Perspectives<Narrator>,
    /// The glyphs that the legend has explained so far.
    explained: HashSet<char>,
}

impl<'a, W: Write> LineView<'a, W> {
    pub fn new(out: &'a mut W, record: &Record, debug: bool) -> Self {
        let quest = record.scenario().quest().clone();
        let mut view = Self {
            out,
            narrator: Perspectives::new(&quest, Narrator::default),
            quest,
            setup: record.setup().clone(),
            explained: HashSet::new(),
        };
        view.set_debug(debug);
        view
    }

    /// The game as it is shown.
    pub fn of<'g>(&self, game: &'g Game) -> View<'g> {
        game.view(self.narrator.viewpoint())
    }

    fn set_debug(&mut self, debug: bool) {
        self.narrator.shows_all = debug;
        self.narrator.all().for_each(|one| one.debug = debug);
    }

    pub fn set_has_begun(&mut self, has_begun: bool) {
        self.narrator
            .all()
            .for_each(|one| one.has_begun = has_begun);
    }

    pub fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.out, "{line}")
    }

    fn say_all(&mut self, lines: Vec<String>) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.say(line))
    }

    /// A passage set off by a blank line, unless it is empty.
    pub fn passage(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        writeln!(self.out, "\n{text}")
    }

    pub fn introduce(&mut self, game: &Game, player: Option<&Player>) -> io::Result<()> {
        let tells_choices = player.is_some() || self.quest.has_opponent();
        (self.narrator.all()).for_each(|one| one.tells_choices = tells_choices);
        let note = match (&self.setup.opponent, player) {
            (Some(opponent), _) => format!(", {} against {opponent}", self.setup.player),
            (None, Some(player)) => format!(", {player} player"),
            (None, None) => String::new(),
        };
        self.open(game, &note)
    }

    pub fn introduce_replay(&mut self, replay: &Replay) -> io::Result<()> {
        self.narrator.all().for_each(|one| one.tells_choices = true);
        self.narrator.shows_all |= replay.record().reveals_all();
        self.open(replay.game(), ", replayed")
    }

    fn open(&mut self, game: &Game, note: &str) -> io::Result<()> {
        let run = Some(game.run()).filter(|&run| run > 0);
        let run = run.map(|run| format!(", run {run}")).unwrap_or_default();
        let (title, seed) = (self.quest.title(), game.seed());
        writeln!(self.out, "{title} (seed {seed}{run}{note})")?;
        self.passage(game.scenario().quest().story())?;
        self.narrator.side = self.setup.side_to_show(game, self.narrator.side);
        let legend = self.explain(&self.of(game));
        self.passage(&legend.join("\n"))
    }

    /// The legend of the glyphs that are new. Where sight is limited, they come one by one.
    fn explain(&mut self, view: &View<'_>) -> Vec<String> {
        let mut entries = view.legend();
        entries.retain(|entry| !self.explained.contains(&entry.glyph));
        (self.explained).extend(entries.iter().map(|entry| entry.glyph));
        present::legend(&self.quest, &entries)
    }

    /// Tells how to send reinforcements, if the quest has some and none is sent.
    pub fn offer_help(&mut self, setup: &Setup) -> io::Result<()> {
        if self.quest.reinforcements().is_empty() || !setup.orders.is_empty() {
            return Ok(());
        }
        self.passage("To send help, play again with --send TURN,ROW,COL.")?;
        self.say(&pointer_to_plan(setup))
    }

    pub fn welcome_back(&mut self, game: &Game) -> io::Result<()> {
        self.set_has_begun(true);
        self.passage(&match (game.status(), game.turn()) {
            (Status::Over, _) => "This game is over. `gridquest replay` shows it again.".into(),
            (Status::Choosing, turn) => format!("The saved game goes on in turn {turn}."),
            (_, turn) => format!("The saved game goes on with turn {}.", turn + 1),
        })
    }

    /// The board, what has happened since it was last shown, and how everyone stands.
    pub fn show_turn(&mut self, game: &Game) -> io::Result<()> {
        let mut heading = match game.turn() {
            0 => "The opening board".into(),
            turn => format!("Turn {turn}"),
        };
        self.narrator.side = self.setup.side_to_show(game, self.narrator.side);
        let view = self.of(game);
        heading.extend(present::choice_in_words(&view).map(|words| format!(": {words}")));
        self.passage(&heading)?;
        self.say_all(present::board(&view))?;
        let legend = self.explain(&view);
        self.say_all(legend)?;
        self.tell_events()?;
        self.say_all(present::status(&view))?;
        self.show_details(game)?;
        self.out.flush()
    }

    fn show_details(&mut self, game: &Game) -> io::Result<()> {
        if !self.narrator.debug {
            return Ok(());
        }
        details(game)
            .iter()
            .try_for_each(|line| writeln!(self.out, "{} {line}", Narrator::DEBUG))
    }

    pub fn tell_events(&mut self) -> io::Result<()> {
        let take = |narrator: &mut Narrator| std::mem::take(&mut narrator.lines);
        let lines = self.narrator.take(self.setup.has_two_seats(), take);
        self.say_all(lines)
    }

    pub fn toggle_debug(&mut self, game: &Game) -> io::Result<()> {
        self.set_debug(!self.narrator.debug);
        let state = if self.narrator.debug { "on" } else { "off" };
        writeln!(self.out, "Debug mode is {state}.")?;
        self.show_details(game)
    }

    pub fn conclude(&mut self, game: &Game) -> io::Result<()> {
        self.show_turn(game)?;
        self.passage(&game.epilogue())?;
        // A script that reads this line looks for the name that `simulate` lists.
        let result = match io::stdout().is_terminal() {
            true => conclusion(game),
            false => game
                .ending()
                .and_then(|ending| conclusion_naming(game, ending.name)),
        };
        self.passage(&result.unwrap_or_default())
    }

    pub fn bid_farewell(&mut self) -> io::Result<()> {
        self.passage(self.quest.clone().farewell())?;
        self.passage("You quit the game.")
    }

    pub fn show_menu(&mut self, heading: &str, entries: &[Entry]) -> io::Result<()> {
        self.passage(heading)?;
        entries.iter().try_for_each(|entry| self.say(&entry.shown))
    }

    /// The answer to `question`, or `None` at the end of input.
    pub fn prompt(&mut self, question: &str) -> io::Result<Option<String>> {
        write!(self.out, "{question} ")?;
        self.out.flush()?;
        let answer = read_line()?;
        // A terminal echoes the answer and its line break by itself.
        if answer.is_none() || !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            self.say(answer.as_deref().unwrap_or_default())?;
        }
        Ok(answer)
    }
}
