//! Line mode: a game as plain text that only ever scrolls.

use std::io::{self, IsTerminal, Write};

use gridquest::present::{self, Narrator};
use gridquest::{Game, Player, Quest, Replay, Setup, Status};

use super::menu::Entry;
use super::phrases::{conclusion, conclusion_naming, details, pointer_to_plan};
use crate::input::read_line;

/// Writes one game, turn by turn.
pub struct LineView<'a, W> {
    out: &'a mut W,
    quest: &'a Quest,
    pub narrator: Narrator,
}

impl<'a, W: Write> LineView<'a, W> {
    pub fn new(out: &'a mut W, quest: &'a Quest, debug: bool) -> Self {
        let mut narrator = Narrator::default();
        narrator.debug = debug;
        Self {
            out,
            quest,
            narrator,
        }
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
        self.narrator.tells_choices = player.is_some();
        let note = player.map(|player| format!(", {player} player"));
        self.open(game, &note.unwrap_or_default())
    }

    pub fn introduce_replay(&mut self, replay: &Replay) -> io::Result<()> {
        self.narrator.tells_choices = true;
        self.open(replay.game(), ", replayed")
    }

    fn open(&mut self, game: &Game, note: &str) -> io::Result<()> {
        let run = Some(game.run()).filter(|&run| run > 0);
        let run = run.map(|run| format!(", run {run}")).unwrap_or_default();
        let (title, seed) = (self.quest.title(), game.seed());
        writeln!(self.out, "{title} (seed {seed}{run}{note})")?;
        self.passage(self.quest.story())?;
        self.passage(&present::legend(self.quest).join("\n"))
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
        self.narrator.has_begun = true;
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
        if let Some(chooser) = game.chooser().filter(|_| self.quest.has_many_choosers()) {
            heading += &format!(": {} to act", chooser.name());
        }
        self.passage(&heading)?;
        self.say_all(present::board(game))?;
        self.tell_events()?;
        self.say_all(present::status(game))?;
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
        let lines = std::mem::take(&mut self.narrator.lines);
        self.say_all(lines)
    }

    pub fn toggle_debug(&mut self, game: &Game) -> io::Result<()> {
        self.narrator.debug = !self.narrator.debug;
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
        self.passage(self.quest.farewell())?;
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
