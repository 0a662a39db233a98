//! Line mode's menus: turns what a person types into actions and cheats.

use std::io::Write;

use gridquest::{Action, ActionError, Advisor, Direction, MenuItem, Quest, Status};

use crate::saves::OpenGame;
use crate::view::line::LineView;
use crate::view::menu::{self, HINT_TIME_LIMIT, WAIT};

const NOTHING_CHOSEN: &str = "Nothing was chosen.";

/// How a prompt was answered.
#[derive(PartialEq)]
pub enum Answer {
    /// The game has moved on.
    Played,
    /// Nothing has changed, so the question stands.
    Again,
    Quit,
}

/// Asks until the awaited choice is made, or the person quits.
pub fn ask(
    open_game: &mut OpenGame,
    advisor: &mut Option<Advisor>,
    view: &mut LineView<'_, impl Write>,
) -> anyhow::Result<Answer> {
    let quest = &open_game.game().scenario().quest().clone();
    let mut dialogue = Dialogue {
        quest,
        open_game,
        advisor,
        view,
    };
    loop {
        match dialogue.main_menu()? {
            Answer::Again => {}
            answer => return Ok(answer),
        }
    }
}

/// The questions about one choice.
struct Dialogue<'d, 'v, W> {
    quest: &'d Quest,
    open_game: &'d mut OpenGame,
    /// There from the first hint on, with all that it has explored.
    advisor: &'d mut Option<Advisor>,
    view: &'d mut LineView<'v, W>,
}

impl<W: Write> Dialogue<'_, '_, W> {
    fn main_menu(&mut self) -> anyhow::Result<Answer> {
        let (items, offers) = (
            self.open_game.game().menu(),
            self.view.of(self.open_game.game()).actions()?,
        );
        let entries = menu::game_options(&items, &offers);
        self.view.show_menu("Game options:", &entries)?;
        if menu::can_wait(&offers) {
            self.view.say(menu::HOW_TO_WAIT)?;
        }
        let Some(typed) = self.view.prompt(">")? else {
            return Ok(Answer::Quit);
        };
        let is_typed = |name: &str| name.to_lowercase() == typed.to_lowercase();
        let key = key_in(&typed);
        let is_item = |item: &&MenuItem<'_>| {
            (key.is_some() && item.key == key) || is_typed(item.name) || is_typed(item.label)
        };
        let lowered = typed.to_lowercase();
        let aimed = items
            .iter()
            .find_map(|item| with_aim(item, &offers, &typed));
        // A quest may have an action of its own that is called `move`.
        let direction = ["move ", "m "]
            .iter()
            .find_map(|verb| lowered.strip_prefix(verb))
            .filter(|_| aimed.is_none());
        if typed.is_empty() {
            self.choose(WAIT)
        } else if key == Some('Q') {
            Ok(Answer::Quit)
        } else if key == Some('I') {
            self.hint()
        } else if key.is_some() && key == self.quest.cheat_key() {
            self.cheat_menu()
        } else if let Some(offer) = offers.iter().find(|offer| is_typed(&offer.name)) {
            self.choose(&offer.name.clone())
        } else if let Some(item) = items.iter().find(is_item) {
            self.aim(&String::from(item.name))
        } else if is_typed("quit") {
            Ok(Answer::Quit)
        } else if is_typed("hint") {
            self.hint()
        } else if is_typed("help") || is_typed("?") {
            self.refuse(menu::HELP)
        } else if let Some(name) = move_name("", direction.unwrap_or(&typed)) {
            self.choose(&name)
        } else if let Some(name) = aimed {
            // If it is not on offer, the game can say why.
            self.choose(&name)
        } else {
            self.refuse_key(&typed, &entries)
        }
    }

    fn hint(&mut self) -> anyhow::Result<Answer> {
        let game = self.open_game.game();
        let advisor = self
            .advisor
            .get_or_insert_with(|| self.open_game.advisor().time_limit(HINT_TIME_LIMIT));
        let text = match advisor.advise(game) {
            Ok(hint) => hint.to_string(),
            Err(error) => format!("There is no hint: {error}."),
        };
        self.view.say(text.trim_end())?;
        Ok(Answer::Again)
    }

    /// Takes the action `base`, asking for its direction or target if it needs one.
    fn aim(&mut self, base: &str) -> anyhow::Result<Answer> {
        let mut offers = self.view.of(self.open_game.game()).actions()?;
        offers.retain(|offer| offer.base == base);
        if offers.iter().any(|offer| offer.square.is_some()) {
            let question = menu::square_prompt(&self.view.of(self.open_game.game()), &offers);
            return match self.view.prompt(&question)? {
                None => Ok(Answer::Quit),
                Some(typed) if typed.is_empty() => self.refuse(NOTHING_CHOSEN),
                Some(typed) => self.choose(&format!("{base} {typed}")),
            };
        }
        let has_directions = base.is_empty() || offers.iter().any(|o| o.direction.is_some());
        let (question, choices) = match &offers[..] {
            _ if has_directions => (
                menu::direction_prompt(&offers, self.has_waiting()),
                menu::open_directions(&offers),
            ),
            [] => return self.choose(base),
            [only] => return self.choose(&only.name.clone()),
            _ => (
                menu::target_prompt(&offers),
                "Type a number or a name from the list.".into(),
            ),
        };
        let Some(typed) = self.view.prompt(&question)? else {
            return Ok(Answer::Quit);
        };
        let (name, what) = match has_directions {
            true => (move_name(base, &typed), "a direction"),
            false => (target_in(&offers, &typed), "a target"),
        };
        match name {
            Some(name) => self.choose(&name),
            None if typed.is_empty() => self.refuse(NOTHING_CHOSEN),
            None => self.refuse(&format!("`{typed}` is not {what}.\n{choices}")),
        }
    }

    fn has_waiting(&self) -> bool {
        self.open_game
            .game()
            .menu()
            .iter()
            .any(|item| item.name == WAIT)
    }

    fn choose(&mut self, name: &str) -> anyhow::Result<Answer> {
        if name == WAIT && !self.has_waiting() {
            let choices = menu::choices_like(name, &self.view.of(self.open_game.game()).actions()?);
            return self.refuse(&format!("Nobody can wait in this quest.\n{choices}"));
        }
        match self
            .open_game
            .choose(name, self.view.narrator.shows_all, &mut self.view.narrator)
        {
            Ok(_) => Ok(Answer::Played),
            Err(ActionError::Refused(reason)) => {
                let choices =
                    menu::choices_like(name, &self.view.of(self.open_game.game()).actions()?);
                self.refuse(&format!("{reason}\n{choices}"))
            }
            Err(fault) => Err(fault.into()),
        }
    }

    fn cheat_menu(&mut self) -> anyhow::Result<Answer> {
        let cheats = self.quest.cheats();
        let entries = menu::cheat_options(&cheats);
        while self.open_game.game().status() == Status::Choosing {
            self.view.show_menu("Cheat menu:", &entries)?;
            let Some(typed) = self.view.prompt(">")? else {
                return Ok(Answer::Quit);
            };
            let key = key_in(&typed);
            let Some(cheat) = cheats.iter().find(|cheat| Some(cheat.key) == key) else {
                if key == Some('Q') {
                    return Ok(Answer::Again);
                }
                self.refuse_key(&typed, &entries)?;
                continue;
            };
            let before = self.open_game.game().state();
            let status = self.open_game.cheat(cheat.name, &mut self.view.narrator)?;
            self.open_game.tell_notices();
            if cheat.toggles_debug {
                self.view.toggle_debug(self.open_game.game())?;
            }
            if status == Status::Choosing && self.open_game.game().state() != before {
                self.view.show_turn(self.open_game.game())?;
            } else if status == Status::Choosing {
                self.view.tell_events()?;
            }
        }
        Ok(Answer::Played)
    }

    fn refuse_key(&mut self, typed: &str, entries: &[menu::Entry]) -> anyhow::Result<Answer> {
        let keys: Vec<&str> = entries.iter().map(|entry| entry.typed.as_str()).collect();
        let mistake = match typed {
            "" => NOTHING_CHOSEN.into(),
            _ => format!("`{typed}` is not on the menu."),
        };
        self.refuse(&format!("{mistake} Type one of: {}.", keys.join(", ")))
    }

    /// Answers without changing the game, so that the question stands.
    fn refuse(&mut self, reason: &str) -> anyhow::Result<Answer> {
        self.view.say(reason)?;
        Ok(Answer::Again)
    }
}

/// The letter that was typed, in upper case, if one letter is all there was.
fn key_in(typed: &str) -> Option<char> {
    let mut letters = typed.chars().flat_map(char::to_uppercase);
    letters.next().filter(|_| letters.next().is_none())
}

/// The name of an action whose name or key was typed with an aim after it.
fn with_aim(item: &MenuItem<'_>, offers: &[Action<'_>], typed: &str) -> Option<String> {
    let (verb, aim) = typed.split_at(typed.find([' ', '(', '['])?);
    let is_key = item.key.is_some() && key_in(verb) == item.key;
    let is_item = is_key || verb.to_lowercase() == item.name.to_lowercase();
    if !is_item || item.name.is_empty() {
        return None;
    }
    let aim = aim.trim().to_lowercase();
    let mut offers = offers.to_vec();
    offers.retain(|offer| offer.base == item.name);
    let known = match offers.iter().any(|offer| offer.direction.is_some()) {
        true => move_name(item.name, &aim),
        false if offers.iter().any(|offer| offer.target.is_some()) => target_in(&offers, &aim),
        false => None,
    };
    Some(known.unwrap_or_else(|| format!("{} {aim}", item.name)))
}

/// The name of action `base` in the direction that was typed, by keypad digit or by name.
fn move_name(base: &str, typed: &str) -> Option<String> {
    let typed = typed.to_lowercase().replace([' ', '_', '-'], "");
    if typed == "5" {
        return Some(WAIT.into());
    }
    let direction = Direction::from_name(&typed).or_else(|| {
        let is_typed = |&way: &Direction| {
            typed == menu::keypad_digit(way).to_string() || typed == way.name().replace('-', "")
        };
        Direction::ALL.into_iter().find(is_typed)
    })?;
    Some(format!("{base} {direction}").trim().into())
}

/// The offer whose target was typed: by its number in the list, or by enough of its name.
fn target_in(offers: &[Action<'_>], typed: &str) -> Option<String> {
    if let Ok(number) = typed.parse::<usize>() {
        return Some(offers.get(number.checked_sub(1)?)?.name.clone());
    }
    let typed = typed.to_lowercase();
    let only_match = |fits: fn(&str, &str) -> bool| {
        let mut matches = offers.iter().filter(|offer| {
            let mut names = offer
                .target
                .iter()
                .flat_map(|who| [who.to_string(), who.name()]);
            names.any(|name| fits(&name.to_lowercase(), &typed))
        });
        matches.next().filter(|_| matches.next().is_none())
    };
    let offer = only_match(|name, typed| name == typed)
        .or_else(|| only_match(|name, typed| name.starts_with(typed)))?;
    Some(offer.name.clone())
}
