//! "Did you mean", and lists of choices.

use unicode_normalization::UnicodeNormalization;

use super::Problem;

impl Problem {
    /// Adds "did you mean" if one of `known` is close to `found`, or else lists them.
    pub(super) fn suggest(self, found: &str, known: &[&str]) -> Self {
        match closest(found, known) {
            Some(_) => self.did_you_mean(found, known),
            None => self.choices(known),
        }
    }

    pub fn did_you_mean(self, found: &str, known: &[&str]) -> Self {
        match closest(found, known) {
            Some(name) if name.to_lowercase() == found.to_lowercase() => {
                self.help(format!("upper and lower case differ: write `{name}`"))
            }
            Some(name) if name.split_whitespace().eq(found.split_whitespace()) => {
                self.help(format!(
                    "this and `{name}` differ only in their spaces: one may hold a no-break space"
                ))
            }
            Some(name) if found.nfkc().eq(name.chars()) => self.help(format!(
                "these are full-width or styled letters: write `{name}`"
            )),
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub fn choices(self, known: &[&str]) -> Self {
        const LISTED: usize = 60;
        if known.is_empty() {
            return self;
        }
        let more = if known.len() > LISTED { ", ..." } else { "" };
        let listed = known[..known.len().min(LISTED)].join(", ");
        self.help(format!("the choices are: {listed}{more}"))
    }
}

/// The name that `found` is likeliest to be a slip for.
pub(in crate::quest) fn closest<'a>(found: &str, known: &[&'a str]) -> Option<&'a str> {
    const LONGEST_WORTH_COMPARING: usize = 40;
    let length = found.chars().count();
    if length > LONGEST_WORTH_COMPARING {
        return None;
    }
    let plain = |text: &str| String::from_iter(text.nfkc()).to_lowercase();
    let (found, most_edits) = (plain(found), (length + 1) / 3);
    known
        .iter()
        .filter(|name| name.chars().count().abs_diff(length) <= most_edits)
        .map(|&name| (strsim::osa_distance(&found, &plain(name)), name))
        .filter(|&(edits, _)| edits <= most_edits)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, name)| name)
}
