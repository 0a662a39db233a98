//! Whether a quest keeps something from its player.

use super::{Effect, Map, Number, Rules, Script, Side, Target, Usage, Variable};

impl Rules {
    /// Whether sight is limited, a creature looks like the floor, or a number that is not shown is
    /// settled by chance.
    pub fn has_secrets(&self) -> bool {
        let floor = self.map.terrains[usize::from(Map::FLOOR)].shown;
        let is_rolled = |variable: &Variable| Usage::of_number(self, &variable.start).draws;
        let mut hidden_counters = self.counters.iter().filter(|c| c.shown.is_none());
        let mut hidden_stats = (self.kinds.iter()).flat_map(|kind| {
            // The order of acting is plain to see.
            let is_seen = |stat| kind.shown.contains(stat) || Some(*stat) == self.order_by;
            kind.stats.iter().filter(move |(stat, _)| !is_seen(stat))
        });
        Side::BOTH
            .iter()
            .any(|&side| self.controls.side(side).sight.is_some())
            || self.kinds.iter().any(|kind| kind.glyph == floor)
            || hidden_counters.any(|counter| is_rolled(&counter.variable))
            || hidden_stats.any(|(_, variable)| is_rolled(variable))
            || self.scripts().any(|script| self.may_roll_a_secret(script))
    }

    fn may_roll_a_secret(&self, script: &Script) -> bool {
        let is_hidden = |target: &Target| match target {
            Target::Local(_) => false,
            Target::Counter(counter) => self.counters[usize::from(*counter)].shown.is_none(),
            Target::Stat(_, stat) => {
                Some(*stat) != self.order_by && self.kinds.iter().all(|k| !k.shown.contains(stat))
            }
        };
        let sets_one = |effect: &Effect| match effect {
            Effect::Assign(target, None, value) if is_hidden(target) => {
                matches!(value, Number::Local(_)) || Usage::of_number(self, value).draws
            }
            _ => false,
        };
        Effect::any(&script.effects, &sets_one) && Usage::of_script(self, script).draws
    }
}
