//! Lists of squares, from which one can be picked by its place.

use std::ops::Deref;

use super::Spot;

const STRETCH: usize = 32;

/// Some spots, each once and in reading order.
///
/// A long list outgrows the cache. But most stretches of it are squares side by side, and of those
/// the first tells the others.
#[derive(Debug, Default)]
pub(crate) struct SpotList {
    all: Vec<Spot>,
    /// The first of each whole stretch, or nowhere if that has a gap.
    starts: Vec<Spot>,
}

impl SpotList {
    /// Adds a spot that comes after all the others.
    pub fn push(&mut self, spot: Spot) {
        self.all.push(spot);
        if self.all.len().is_multiple_of(STRETCH) {
            let first = self.all[self.all.len() - STRETCH];
            let has_gap = (spot.0 - first.0) as usize >= STRETCH;
            self.starts
                .push(if has_gap { Spot::NOWHERE } else { first });
        }
    }

    #[inline(always)]
    pub fn spots(&self) -> Spots<'_> {
        Spots {
            all: &self.all,
            starts: &self.starts,
        }
    }
}

impl FromIterator<Spot> for SpotList {
    fn from_iter<T: IntoIterator<Item = Spot>>(spots: T) -> Self {
        let mut list = Self::default();
        spots.into_iter().for_each(|spot| list.push(spot));
        list
    }
}

impl Deref for SpotList {
    type Target = [Spot];

    #[inline(always)]
    fn deref(&self) -> &[Spot] {
        &self.all
    }
}

/// A borrowed [`SpotList`], or any slice of spots.
#[derive(Clone, Copy)]
pub(crate) struct Spots<'a> {
    pub all: &'a [Spot],
    starts: &'a [Spot],
}

impl Spots<'_> {
    /// The same as `all[index]`, mostly without a look at it.
    #[inline(always)]
    pub fn nth(self, index: usize) -> Spot {
        match self.starts.get(index / STRETCH) {
            Some(first) if first.is_somewhere() => Spot(first.0 + (index % STRETCH) as u32),
            _ => self.all[index],
        }
    }
}

impl<'a> From<&'a [Spot]> for Spots<'a> {
    #[inline(always)]
    fn from(all: &'a [Spot]) -> Self {
        Self { all, starts: &[] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_tell_the_same_spots_as_the_list() {
        let is_listed = |spot: &u32| ![33, 64, 200, 201, 390].contains(spot);
        let list: SpotList = (1..400).filter(is_listed).map(Spot).collect();
        let unbroken = list.starts.iter().filter(|first| first.is_somewhere());
        assert_eq!((unbroken.count(), list.starts.len()), (10, 12));
        for (index, &spot) in list.iter().enumerate() {
            assert_eq!(list.spots().nth(index), spot);
        }
    }
}
