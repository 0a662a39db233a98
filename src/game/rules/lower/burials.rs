//! When a rule that a move sets off counts as having done something.
//!
//! If it has, those that the mover's script has killed so far are buried as it ends. If not, they
//! wait for the end of that script. Stored games depend on exactly what counts: any effect, and any
//! question but the plainest.

use crate::quest::model::{Group, Number, Place, Point, Rules, Test, Usage, Who};

/// Whether any script can both kill and move. In other quests none of this can be seen.
pub(super) fn may_move_among_dying(rules: &Rules) -> bool {
    rules.scripts().any(|script| {
        let writes = Usage::of_script(rules, script).writes;
        writes.may_kill(rules.health) && !writes.moved.is_empty()
    })
}

/// Whether asking this, and none of its parts, counts.
pub(super) fn counts_as_doing(test: &Test) -> bool {
    use {Point::Of, Who::Fixed, Who::Local};
    !matches!(
        test,
        Test::Const(_)
            | Test::Not(_)
            | Test::All(_)
            | Test::Any(_)
            | Test::Compare(_, Number::Stat(Fixed(_), _), Number::Const(_))
            | Test::Alive(Fixed(_))
            | Test::Exists(Group { filter: None, .. })
            | Test::At(Of(Fixed(_)), Place::Zone(_))
            | Test::Beside(
                Of(Fixed(_) | Local(_)),
                Place::Point(Of(Fixed(_) | Local(_))) | Place::Group(Group { filter: None, .. })
            )
    )
}
