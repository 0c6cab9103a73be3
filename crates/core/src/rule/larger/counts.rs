//! Which counts give birth and survival, and how B0 changes them.

use std::fmt;
use std::ops::RangeInclusive;

/// A set of counts, as ranges that are in order and do not touch. It prints as `2-3,5`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts(Vec<RangeInclusive<i32>>);

impl Counts {
    /// All the counts in any of `ranges`.
    pub fn of(ranges: impl IntoIterator<Item = RangeInclusive<i32>>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(ranges)
    }

    /// In order, with none touching another.
    pub fn ranges(&self) -> &[RangeInclusive<i32>] {
        &self.0
    }

    /// Whether `count` is one of them.
    pub fn contains(&self, count: i32) -> bool {
        self.0.iter().any(|range| range.contains(&count))
    }

    fn within(&self, least: i32, most: i32) -> impl Iterator<Item = RangeInclusive<i32>> {
        self.0.iter().map(move |range| least.max(*range.start())..=most.min(*range.end()))
    }

    /// The same neighbourhoods, counted by their dead cells out of `all`.
    fn of_dead_cells(&self, all: i32) -> Self {
        Self::of(self.within(0, all).map(|range| all - range.end()..=all - range.start()))
    }

    /// The counts up to `all` that this set lacks.
    fn others(&self, all: i32) -> Self {
        let starts = [0].into_iter().chain(self.0.iter().map(|range| range.end() + 1));
        let ends = self.0.iter().map(|range| range.start() - 1).chain([all]);
        Self::of(starts.zip(ends).map(|(start, end)| start..=end.min(all)))
    }

    /// With those of `other`'s counts that lie above `all`.
    fn keeping_above(&self, all: i32, other: &Self) -> Self {
        Self::of(self.0.iter().cloned().chain(other.within(all + 1, i32::MAX)))
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one = |range: &RangeInclusive<i32>| match (range.start(), range.end()) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        };
        f.write_str(&self.0.iter().map(one).collect::<Vec<_>>().join(","))
    }
}

/// Which counts of neighbours give life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transitions {
    /// Those at which a dead cell is born.
    pub birth: Counts,
    /// Those at which a live one survives.
    pub survival: Counts,
}

impl Transitions {
    /// Whether such a cell lives in the next generation.
    pub fn lives(&self, is_alive: bool, count: i32) -> bool {
        if is_alive { &self.survival } else { &self.birth }.contains(count)
    }

    /// For a rule with B0, which would fill the plane: what even and odd generations do to the cells that differ from the
    /// background. `all` is the count of a full neighbourhood without its middle.
    ///
    /// On a live background a stored cell is a dead one, so births and survivals change places, and counts are of the
    /// other cells. Where the next background is alive, every outcome is the opposite.
    ///
    /// A rule with `M1` can also count `all + 1`. Golly leaves that count as it is, and so do we.
    pub(super) fn against_background(&self, all: i32) -> [Self; 2] {
        let Self { birth, survival } = self;
        let from_live = Self { birth: survival.of_dead_cells(all), survival: birth.of_dead_cells(all) };
        let to_live = |from: &Self| Self {
            birth: from.birth.others(all).keeping_above(all, birth),
            survival: from.survival.others(all).keeping_above(all, survival),
        };
        if survival.contains(all) { [to_live(&from_live), to_live(&from_live)] } else { [to_live(self), from_live] }
    }

    /// For counts that leave out the cell itself, where the engines count it: a live cell then has one more.
    pub(super) fn counting_the_middle(self) -> Self {
        let survival = Counts::of(self.survival.0.iter().map(|range| range.start() + 1..=range.end() + 1));
        Self { survival, ..self }
    }
}
