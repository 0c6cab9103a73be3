//! Counting objects.

use std::rc::Rc;

use quadlife_core::{Map, Rect, Result, Snapshot};
use quadlife_formats::apgcode;

use crate::ash::{Ash, Catalogue};
use crate::identify::{edges, identify, without_idle_marks};
use crate::shape;
use crate::{Effort, Identity, Kind, names};

/// What the lumps that are part of no object are called.
pub const UNSETTLED: &str = "unsettled";

/// The longest period in which a whole bounded grid is seen to come back.
const LONGEST_AGAR: u64 = 1000;

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// `None` for the lumps that are part of no object.
    pub apgcode: Option<Rc<str>>,
    pub name: Option<&'static str>,
    /// Each one's bounds. They reach past a joined edge if it lies across that.
    pub places: Vec<Rect>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The commonest first.
    pub tallies: Vec<Tally>,
    /// The box around all but the ships.
    pub without_ships: Option<Rect>,
}

impl Census {
    pub async fn take(board: &Snapshot, effort: &Effort) -> Result<Self> {
        let board = without_idle_marks(board)?;
        let census = Self::take_with(&board, &mut Catalogue::thorough(&board.rule)?, effort).await?;
        if !board.rule.grid().is_bounded() || census.tallies.iter().all(|tally| tally.apgcode.is_some()) {
            return Ok(census);
        }
        // An agar or a wick comes back only on its grid, and so has no parts that would do so on the plane.
        let Identity { kind, generations: period, dx, dy, .. } = identify(&board, LONGEST_AGAR, effort).await?;
        if matches!(kind, Kind::Dies | Kind::NotPeriodic) || !board.rule.is_same_after_slide(dx, dy) {
            return Ok(census);
        }
        let code = apgcode::oversized(&apgcode::prefix(period, kind == Kind::Spaceship, board.cells.population()));
        let whole = Tally { apgcode: Some(code.into()), name: None, places: Vec::from_iter(board.cells.bounds()) };
        Ok(Self { tallies: vec![whole], ..census })
    }

    pub(crate) async fn take_with(board: &Snapshot, catalogue: &mut Catalogue, effort: &Effort) -> Result<Self> {
        let grid = board.rule.grid();
        let ash = Ash::on_grid(board.cells.occupied(), grid, catalogue, effort).await?;
        let mut census = Self::of(&ash, catalogue, effort).await?;
        if grid.is_bounded() {
            for place in census.tallies.iter_mut().flat_map(|tally| &mut tally.places) {
                *place = edges::nearest_copy(*place, grid);
            }
            census.without_ships = board.cells.bounds();
        }
        Ok(census)
    }

    pub(crate) async fn of(ash: &Ash, catalogue: &Catalogue, effort: &Effort) -> Result<Self> {
        let mut places: Map<Option<Rc<str>>, Vec<Rect>> = Map::default();
        for object in &ash.objects {
            places.entry(Some(catalogue.apgcode(object, effort).await?)).or_default().push(object.bounds());
        }
        for lump in &ash.unsettled {
            places.entry(None).or_default().push(shape::bounds(lump));
        }
        let tally = |(apgcode, places): (Option<Rc<str>>, _)| Tally {
            name: apgcode.as_deref().map_or(Some(UNSETTLED), names::name_of),
            apgcode,
            places,
        };
        let mut tallies: Vec<Tally> = places.into_iter().map(tally).collect();
        tallies.sort_by(|a, b| b.places.len().cmp(&a.places.len()).then(a.apgcode.cmp(&b.apgcode)));
        Ok(Self { tallies, without_ships: ash.without_ships() })
    }

    /// How many more of each object there are than in `earlier`. `None` if there are fewer of any.
    pub(crate) fn gained_since(&self, earlier: &Self) -> Option<Vec<(Rc<str>, usize)>> {
        let (mut now, before) = (self.counts(), earlier.counts());
        for (code, count) in before {
            let (_, left) = now.iter_mut().find(|(other, _)| *other == code)?;
            *left = left.checked_sub(count)?;
        }
        now.retain(|&(_, count)| count > 0);
        now.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        Some(now)
    }

    /// Of the objects alone.
    pub fn counts(&self) -> Vec<(Rc<str>, usize)> {
        self.tallies.iter().filter_map(|tally| Some((tally.apgcode.clone()?, tally.places.len()))).collect()
    }
}
