//! The things that a comparison is asked to compare.

use super::error::RequestError;
use super::games::Request;
use super::named_player::PlayerName;
use crate::quest::{Quest, QuestFile, Setting, Side};

impl Request {
    /// This request, then the same for each of the `others`, and then itself under each list of
    /// changes in `versus`. A change to `player` or `opponent` says who plays, unless the quest has
    /// a setting of that name.
    ///
    /// ```
    /// use gridquest::{PlayerName, QuestFile, Request};
    ///
    /// let request = Request::new(QuestFile::bundled("starter")?);
    /// let variants = request.variants(&[], &[vec!["player=random".parse()?]])?;
    /// assert_eq!(variants[1].player, Some(PlayerName::Random));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variants(
        &self,
        others: &[QuestFile],
        versus: &[Vec<Setting>],
    ) -> Result<Vec<Self>, RequestError> {
        let quest = self.quest.load_with(&self.settings)?;
        let mut variants = vec![self.clone()];
        variants.extend(others.iter().map(|other| Self {
            quest: other.clone(),
            ..self.clone()
        }));
        for changes in versus {
            let mut variant = self.clone();
            (changes.iter()).try_for_each(|change| variant.apply(change, &quest))?;
            variants.push(variant);
        }
        // An effort is in order so long as some variant has a use for it.
        let is_wanted = |name| variants.iter().any(|variant| variant.wants(name));
        let (has_best, has_search) = (is_wanted(PlayerName::Best), is_wanted(PlayerName::Search));
        for variant in &mut variants {
            if has_best && !variant.wants(PlayerName::Best) {
                (variant.effort.within, variant.effort.states) = (None, None);
            }
            if has_search && !variant.wants(PlayerName::Search) {
                variant.effort.search = None;
            }
        }
        Ok(variants)
    }

    fn apply(&mut self, change: &Setting, quest: &Quest) -> Result<(), RequestError> {
        let is_own = (quest.settings().iter()).any(|own| own.name() == change.name());
        let named = |side| PlayerName::for_side(change.value(), side);
        match change.name() {
            "player" if !is_own => self.player = Some(named(Side::Player)?),
            "opponent" if !is_own => self.opponent = Some(named(Side::Opponent)?),
            _ => self.settings.push(change.clone()),
        }
        Ok(())
    }
}
