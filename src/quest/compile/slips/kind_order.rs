//! A kind that is named before another, but acts after it.
//!
//! TOML puts `[creatures.hero]` where that heading stands, even below `[creatures.hero.stats]`.

use crate::quest::compile::Compiler;
use crate::quest::diagnostic::Origin;
use crate::quest::document::Entry;
use crate::quest::model::KindId;

impl Compiler<'_> {
    pub(super) fn warn_of_kind_order(&self) {
        let acts = |&kind: &KindId| {
            self.rules.controls.kinds.has(kind) || !self.rules.kind(kind).turn.effects.is_empty()
        };
        let actors = self.rules.all_kinds().iter().filter(acts);
        let actors = actors.map(|kind| self.draft(kind).entry);
        let actors = Vec::from_iter(actors.map(|entry| (entry, first_mention(entry))));
        for (place, (late, mention)) in actors.iter().enumerate() {
            let mut ahead = actors[..place].iter();
            let Some((early, _)) = ahead.find(|(_, other)| offset(other) > offset(mention)) else {
                continue;
            };
            let (name, other, line) = (&late.key, &early.key, self.reporter.line(mention));
            let problem = late.origin.problem(format!(
                "`{name}` is named before `{other}`, but comes after it in the order of acting"
            ));
            let help = format!(
                "a kind takes its place from this heading: to put `{name}` first, move this table \
                above line {line}; to keep the order, move the table at line {line} below this one"
            );
            self.reporter.warn(problem.help(help));
        }
    }
}

/// The earliest key in the file, of `entry` and all that it holds.
fn first_mention(entry: &Entry) -> &Origin {
    let items = entry.node.items().iter();
    let inner = items.flat_map(|item| item.entries()).map(first_mention);
    inner.fold(&entry.origin, |a, b| {
        std::cmp::min_by_key(a, b, |o| offset(o))
    })
}

fn offset(origin: &Origin) -> usize {
    match origin {
        Origin::File(span) => span.start,
        _ => usize::MAX,
    }
}
