//! `[player]` and `[opponent]`: whom each steers, and what each sees.

use super::Compiler;
use super::scope::Scope;
use super::value::and;
use crate::grid::Layout;
use crate::quest::diagnostic::Checked;
use crate::quest::document::Node;
use crate::quest::model::{KindSet, SELF, Side, Sight, Team, Test, Who};

const ALL_ROUND: i32 = 360;

impl Compiler<'_> {
    pub fn controls(&mut self) {
        self.check_tables_go_together();
        for side in Side::BOTH {
            if let Some(node) = self.file.get(side.name()) {
                let team = self.team(node);
                self.rules.controls.kinds |= team.kinds;
                self.rules.controls.teams[side as usize] = team;
            }
        }
        let variants = self.actions().ok().map(|()| self.variants_by_name());
        for side in Side::BOTH {
            let table = self.file.get(side.name());
            for node in table.map_or(&[][..], |table| table.list("script")) {
                let tactic = self.tactic(node, side, variants.as_ref());
                self.rules.controls.script.extend(tactic);
            }
        }
    }

    fn check_tables_go_together(&self) {
        let action = self.file.list("actions").first();
        let help = "add a [player] table with `who`";
        let problem = match (
            self.file.entry("player"),
            self.file.entry("opponent"),
            action,
        ) {
            (None, Some(opponent), _) => (opponent.origin)
                .problem("an opponent needs a player to oppose")
                .help(help),
            (None, None, Some(action)) => (action.origin)
                .problem("actions need someone to take them")
                .help(help),
            (Some(player), _, None) => {
                (player.origin).problem("a player needs at least one [[actions]] table")
            }
            _ => return,
        };
        self.reporter.report(problem);
    }

    fn team(&mut self, node: &Node) -> Team {
        let kinds = node.required("who").and_then(|who| {
            let kinds = self.kind_set(who)?;
            match (kinds & self.rules.controls.kinds).iter().next() {
                Some(kind) => {
                    let name = &self.rules.kind(kind).id;
                    self.fail(
                        &who.origin,
                        format!("`{name}` is on the player's side already"),
                    )
                }
                None => Ok(kinds),
            }
        });
        Team {
            kinds: kinds.unwrap_or_default(),
            sight: node.get("sight").and_then(|sight| self.sight(sight).ok()),
        }
    }

    fn sight(&mut self, node: &Node) -> Checked<Sight> {
        self.scope = Scope::only_params("`sight`");
        let range = match node.is_table() {
            true => node.get("range"),
            false => Some(node),
        };
        let range = range.map_or(Ok(Layout::FAR), |node| match self.constant_at(node)? {
            ..0 => self.refuse(node.origin.problem("the range of sight cannot be below 0")),
            range => Ok(range.min(Layout::FAR)),
        });
        let arc = (node.get("arc")).map_or(Ok(ALL_ROUND), |node| match self.constant_at(node)? {
            arc @ (90 | 180 | ALL_ROUND) => Ok(arc),
            _ => self.refuse(node.origin.problem("an `arc` is 90, 180 or 360")),
        });
        Ok(Sight {
            range: range?,
            arc: arc?,
        })
    }

    /// `test`, asked only if the creature that chooses is one of `kinds`.
    pub fn only_for(&self, kinds: KindSet, test: Test) -> Test {
        match kinds == self.rules.controls.kinds {
            true => test,
            false => and(Test::Is(Who::Local(SELF), kinds), test),
        }
    }
}
