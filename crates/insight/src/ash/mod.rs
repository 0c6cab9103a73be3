//! A board as the separate objects on it.
//!
//! It is first cut into lumps, and each is run alone. Those that do not come back are tried together with their
//! neighbours, from nearer to further, since an oscillator's parts may be far apart. Then any that travel together and
//! could touch are run together. Last, each group that comes back is cut into the parts that never affect one another.

mod catalogue;
mod object;
pub(crate) mod shape;

use quadlife_core::{Code, Error, Rect, Result, Tree};

pub use self::catalogue::Catalogue;
pub use self::object::Object;
use self::shape::{Cell, Sets};
use crate::Effort;

/// The widest gaps that are tried between the parts of one object.
const GAPS: [i64; 5] = [3, 5, 9, 17, 33];

/// Cells that are being considered together.
struct Group {
    cells: Vec<Cell>,
    /// `None` if they do not come back.
    object: Option<Object>,
    /// All that they cover in a period, or else their bounds.
    area: Rect,
}

impl Group {
    async fn of(mut cells: Vec<Cell>, catalogue: &mut Catalogue, effort: &Effort) -> Self {
        cells.sort_unstable();
        let object = catalogue.object(&cells, effort).await;
        Self { area: object.as_ref().map_or_else(|| shape::bounds(&cells), Object::envelope), cells, object }
    }

    async fn joining(groups: &[Self], catalogue: &mut Catalogue, effort: &Effort) -> Self {
        Self::of(groups.iter().flat_map(|group| &group.cells).copied().collect(), catalogue, effort).await
    }
}

/// Gathers the groups that have fewer than `gap` cells between their areas, and of which `belong` holds.
async fn gather(
    mut groups: Vec<Group>,
    gap: i64,
    belong: impl Fn(&Group, &Group) -> bool,
    effort: &Effort,
) -> Vec<Vec<Group>> {
    groups.sort_by_key(|group| group.area.west);
    let mut sets = Sets::new(groups.len());
    for (i, group) in groups.iter().enumerate() {
        let reach = group.area.grown(gap);
        let level = groups[i + 1..].partition_point(|other| other.area.west < reach.east);
        effort.spend(1 + level / 8).await;
        for (j, other) in (i + 1..).zip(&groups[i + 1..][..level]) {
            if reach.overlaps(other.area) && belong(group, other) {
                sets.join(i, j);
            }
        }
    }
    sets.gather(groups)
}

/// What is tried together with a lump that does not come back. Each includes those before it.
#[derive(Clone, Copy)]
enum Takes {
    Lumps,
    /// Objects that stay where they are.
    Fixtures,
    Ships,
}

/// Joins groups that do not come back alone to those near them, wherever they do come back together.
async fn complete(mut groups: Vec<Group>, catalogue: &mut Catalogue, effort: &Effort) -> Vec<Group> {
    let without_far_ships = GAPS.into_iter().flat_map(|gap| [(gap, Takes::Lumps), (gap, Takes::Fixtures)]);
    // Last, since a ship is seldom a part. But a gun's stream is, when something eats it.
    for (gap, takes) in without_far_ships.chain(GAPS[1..].iter().map(|&gap| (gap, Takes::Ships))) {
        if groups.iter().all(|group| group.object.is_some()) {
            break;
        }
        let belong = |a: &Group, b: &Group| match (&a.object, &b.object) {
            (None, None) => true,
            (None, Some(object)) | (Some(object), None) => match takes {
                Takes::Lumps => false,
                Takes::Fixtures => gap == GAPS[0] || !object.is_ship(),
                Takes::Ships => true,
            },
            _ => false,
        };
        for near in gather(std::mem::take(&mut groups), gap, belong, effort).await {
            let joined = if near.len() > 1 { Some(Group::joining(&near, catalogue, effort).await) } else { None };
            groups.extend(joined.filter(|joined| joined.object.is_some()).map_or(near, |joined| vec![joined]));
        }
    }
    groups
}

/// Joins objects that travel together and may touch in some phase. Still lifes cannot, or they would be one lump.
async fn join_companions(mut groups: Vec<Group>, catalogue: &mut Catalogue, effort: &Effort) -> Vec<Group> {
    let belong = |a: &Group, b: &Group| {
        let objects = a.object.as_ref().zip(b.object.as_ref());
        objects.is_some_and(|(a, b)| a.keeps_pace_with(b) && (a.period() > 1 || b.period() > 1))
    };
    loop {
        let before = groups.len();
        for near in gather(std::mem::take(&mut groups), 2, belong, effort).await {
            groups.extend(if near.len() > 1 { vec![Group::joining(&near, catalogue, effort).await] } else { near });
        }
        if groups.len() == before {
            return groups;
        }
    }
}

pub struct Ash {
    pub objects: Vec<Object>,
    /// The lumps that are part of no object.
    pub unsettled: Vec<Vec<Cell>>,
}

impl Ash {
    /// More would take too much memory, and too long between pauses.
    pub const MOST_CELLS: u128 = 1 << 21;

    /// The cells are taken to lie on the plane.
    pub async fn of(cells: &Tree, catalogue: &mut Catalogue, effort: &Effort) -> Result<Self> {
        if cells.population() > Self::MOST_CELLS {
            return Err(Error::new(Code::Limit, "objects can be told apart in at most 2,097,152 cells: select a part"));
        }
        effort.spend(8 * cells.population() as usize).await;
        let (mut cells, mut groups): (Vec<Cell>, _) = (cells.cells()?.collect(), Vec::new());
        cells.sort_unstable();
        for lump in shape::lumps(&cells) {
            groups.push(Group::of(lump, catalogue, effort).await);
        }
        let mut ash = Self { objects: Vec::new(), unsettled: Vec::new() };
        for Group { cells, object, .. } in
            join_companions(complete(groups, catalogue, effort).await, catalogue, effort).await
        {
            match object {
                Some(object) => ash.objects.extend(catalogue.parts(object, effort).await),
                None => ash.unsettled.push(cells),
            }
        }
        Ok(ash)
    }

    /// Whether it is proved that every object goes on by itself for ever.
    pub async fn is_settled(&self, effort: &Effort) -> bool {
        // Those that keep pace have been run together.
        let is_clear =
            |ship: &Object| self.objects.iter().all(|other| ship.keeps_pace_with(other) || !ship.may_meet(other));
        for ship in self.objects.iter().filter(|object| object.is_ship() && self.unsettled.is_empty()) {
            effort.spend(self.objects.len()).await;
            if !is_clear(ship) {
                return false;
            }
        }
        self.unsettled.is_empty()
    }

    /// The objects' cells, if none changes another. `generations` may be negative.
    pub fn after(&self, generations: i64) -> Result<Tree> {
        Tree::from_cells(self.objects.iter().flat_map(|object| object.cells_after(generations)))
    }

    /// The box around all but the ships.
    pub fn without_ships(&self) -> Option<Rect> {
        let staying = self.objects.iter().filter(|object| !object.is_ship()).map(Object::bounds);
        staying.chain(self.unsettled.iter().map(|lump| shape::bounds(lump))).reduce(Rect::union)
    }
}
