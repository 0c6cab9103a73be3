//! A board as the separate objects on it.
//!
//! It is first cut into lumps, and each is run alone. Those that do not come back are tried together with their
//! neighbours, from nearer to further, since an oscillator's parts may be far apart. Then any that travel together and
//! could touch are run together. Last, each group that comes back is cut into the parts that never affect one another.

mod catalogue;
mod nearby;
mod object;

use quadlife_core::{Code, Error, Grid, Rect, Result, Set, Tree, Universe};

pub use self::catalogue::Catalogue;
use self::nearby::Nearby;
pub use self::object::Object;
use crate::Effort;
use crate::identify::edges;
use crate::shape::{self, Cell, Sets};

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
    let (mut sets, nearby) = (Sets::new(groups.len()), Nearby::new(groups.iter().map(|group| group.area)));
    for (i, group) in groups.iter().enumerate() {
        let mut looked_at = 0;
        for j in nearby.candidates(group.area, gap).inspect(|_| looked_at += 1) {
            if group.area.grown(gap).overlaps(groups[j].area) && belong(group, &groups[j]) {
                sets.join(i, j);
            }
        }
        effort.spend(4 + looked_at / 8).await;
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

/// The last tries, for an object whose parts are strewn far apart. A Cordership is all the lumps that are left, with
/// everything among them. A gun whose stream is eaten a long way off may need the whole board.
async fn complete_all(mut groups: Vec<Group>, catalogue: &mut Catalogue, effort: &Effort) -> Vec<Group> {
    let lumps = groups.iter().filter(|group| group.object.is_none()).map(|group| group.area);
    let Some(lumps_area) = lumps.reduce(Rect::union) else { return groups };
    for area in [lumps_area.grown(GAPS[GAPS.len() - 1]), Rect::EVERYWHERE] {
        let (among, mut rest): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.area.overlaps(area));
        catalogue.allow_one_more_long_look();
        let joined = Group::joining(&among, catalogue, effort).await;
        if joined.object.is_some() {
            rest.push(joined);
            return rest;
        }
        groups = rest.into_iter().chain(among).collect();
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
        // Companions that come back apart may not do so together, and are then a lump that needs completing in its turn.
        loop {
            groups = complete(groups, catalogue, effort).await;
            let in_lumps = |groups: &[Group]| groups.iter().filter(|group| group.object.is_none()).count();
            let before = in_lumps(&groups);
            groups = join_companions(groups, catalogue, effort).await;
            if in_lumps(&groups) == before {
                break;
            }
        }
        if catalogue.is_thorough() {
            groups = complete_all(groups, catalogue, effort).await;
            groups = join_companions(groups, catalogue, effort).await;
        }
        let mut ash = Self { objects: Vec::new(), unsettled: Vec::new() };
        for Group { cells, object, .. } in groups {
            match object {
                Some(object) => ash.objects.extend(catalogue.parts(object, effort).await),
                None => ash.unsettled.push(cells),
            }
        }
        Ok(ash)
    }

    /// For cells on any grid. An object that lies across a joined edge is whole, and so reaches past that edge.
    pub async fn on_grid(cells: &Tree, grid: &Grid, catalogue: &mut Catalogue, effort: &Effort) -> Result<Self> {
        /// Twice the widest of the gaps, so that what the margin cuts in two is not taken for a part of anything whole.
        const MARGIN: i64 = 66;
        if grid.laps().area() == 1 {
            return Self::of(cells, catalogue, effort).await;
        }
        if cells.population() <= edges::MOST_CELLS_TO_SEARCH as u128 {
            return Self::of(edges::unrolled(&cells.clone().into(), grid)?.occupied(), catalogue, effort).await;
        }
        let mut ash = Self::of(&edges::with_margin(cells, grid, MARGIN)?, catalogue, effort).await?;
        // What crosses an edge is now there twice, once for each side.
        let mut counted = Set::default();
        let mut is_new = |cells: &[Cell]| {
            let first = cells.iter().filter_map(|&(x, y)| grid.seen_at(x, y)).min();
            cells.iter().any(|&(x, y)| grid.area().contains(x, y)) && counted.insert(first)
        };
        ash.objects.retain(|object| is_new(&object.cells().collect::<Vec<_>>()));
        ash.unsettled.retain(|lump| is_new(lump));
        Ok(ash)
    }

    /// When each ship is near each object that has another velocity, if all go on as they do now and always have. The
    /// spans are in generations from now.
    pub async fn encounters(&self, effort: &Effort) -> Vec<(f64, f64)> {
        let mut spans = Vec::new();
        for ship in self.objects.iter().filter(|object| object.is_ship()) {
            effort.spend(self.objects.len()).await;
            let others = self.objects.iter().filter(|other| !ship.keeps_pace_with(other));
            spans.extend(others.filter_map(|other| ship.time_near(other)));
        }
        spans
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

    /// Whether `life` has just the cells that `after` gives.
    pub fn is_on(&self, life: &mut Universe, generations: i64) -> bool {
        let mut cells: Vec<Cell> = self.objects.iter().flat_map(|object| object.cells_after(generations)).collect();
        // Going back, objects may pass through each other.
        cells.sort_unstable();
        cells.dedup();
        life.population() == cells.len() as u128 && cells.iter().all(|&(x, y)| life.get(x, y))
    }

    /// The box around all but the ships.
    pub fn without_ships(&self) -> Option<Rect> {
        let staying = self.objects.iter().filter(|object| !object.is_ship()).map(Object::bounds);
        staying.chain(self.unsettled.iter().map(|lump| shape::bounds(lump))).reduce(Rect::union)
    }
}
