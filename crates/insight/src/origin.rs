//! When an object came to be.

use quadlife_core::{Code, Error, Pastes, Rect, Result, Snapshot, Universe};

use crate::ash::{Ash, Catalogue, Object};
use crate::fate::{Fate, Patience};
use crate::identify::{edges, without_idle_marks};
use crate::shape::{self, Cell};
use crate::{Effort, names, words};

/// An object is looked for this far around the chosen area, since only a part of it may have been chosen.
const AROUND: i64 = 64;

/// On a board that has not settled, so many generations are watched at most.
const FURTHEST_BACK: u64 = 1 << 17;

pub struct Origin {
    /// Its name, or its apgcode.
    pub name: String,
    /// From this generation on it has been there, and at this one nothing touched it.
    pub generation: u64,
    /// Where it was then.
    pub place: Rect,
}

enum Presence {
    Absent,
    /// Its cells are alive, but so is another among or beside them.
    Touched,
    Alone,
}

fn presence(life: &Universe, cells: &[Cell]) -> Result<Presence> {
    let raster = life.read_across_edges(shape::bounds(cells).grown(1))?;
    if !cells.iter().all(|&(x, y)| raster.get(x, y)) {
        return Ok(Presence::Absent);
    }
    let mut beside = cells.iter().flat_map(|&(x, y)| Rect::square(x - 1, y - 1, 3).cells());
    let is_touched = beside.any(|(x, y)| raster.get(x, y) && cells.binary_search(&(x, y)).is_err());
    Ok(if is_touched { Presence::Touched } else { Presence::Alone })
}

impl Origin {
    /// Of the object in `area` of `now` that is nearest its middle. `start` is the edit that `now` follows from.
    pub async fn of(start: &Snapshot, pastes: Pastes, now: &Snapshot, area: Rect, effort: &Effort) -> Result<Self> {
        let (start, now) = (without_idle_marks(start)?, without_idle_marks(now)?);
        let mut past = effort.start(&start).await?;
        past.schedule(pastes);
        let (catalogue, grid) = (&mut Catalogue::thorough(&now.rule)?, now.rule.grid());
        let around = area.grown(AROUND);
        let cells = if grid.area().covers(around) { now.live().cropped(around)? } else { now.live().clone() };
        let ash = Ash::on_grid(&cells, grid, catalogue, effort).await?;
        let place_of = |object: &Object| edges::nearest_copy(object.bounds(), grid);
        let is_in_area = |object: &&Object| {
            let mut seen = object.cells().filter_map(|(x, y)| grid.seen_at(x, y));
            place_of(object).overlaps(area) || seen.any(|(x, y)| area.contains(x, y))
        };
        let from_middle = |object: &&Object| {
            let it = place_of(object);
            (it.west + it.east).abs_diff(area.west + area.east)
                + (it.north + it.south).abs_diff(area.north + area.south)
        };
        let object = ash.objects.iter().filter(is_in_area).min_by_key(from_middle);
        let object =
            object.ok_or_else(|| Error::new(Code::Argument, "select a still life, an oscillator or a ship"))?;
        if object.is_ship() && now.rule.grid().is_bounded() {
            return Err(Error::new(Code::Argument, "a ship cannot be followed back on a bounded grid"));
        }
        let code = catalogue.apgcode(object, effort).await?;
        let cells_at =
            |generation: u64| object.cells_after(generation as i64 - now.generation as i64).collect::<Vec<_>>();

        // Nothing forms on a board that has settled, however long ago that was.
        let mut last = now.generation;
        if past.next_paste().is_none() {
            let patience = Patience { generations: (last - start.generation).min(1 << 17), growth: 1 << 16 };
            last = Fate::of(&start, patience, Some(&mut Catalogue::new(&now.rule)?), effort)
                .await?
                .settled_by()
                .unwrap_or(last);
        }
        // It may have come and gone before, so watch every generation, over a longer and longer time.
        let mut span = 256;
        let generation = loop {
            let first = last.saturating_sub(span).max(start.generation);
            let (mut life, mut formed, mut was_absent) = (past.fork()?, None, false);
            for generation in first..=last {
                effort.advance(&mut life, generation).await?;
                effort.spend(64).await;
                effort.report(generation - first);
                match presence(&life, &cells_at(generation))? {
                    Presence::Absent => (formed, was_absent) = (None, true),
                    Presence::Alone => formed = formed.or(Some(generation)),
                    Presence::Touched => {}
                }
            }
            if was_absent || first == start.generation {
                break formed.unwrap_or(last);
            }
            if span >= FURTHEST_BACK {
                let since = words::grouped(first);
                let message =
                    format!("it has been there since generation {since} at least: go there to look further back");
                return Err(Error::new(Code::Limit, message));
            }
            span *= 8;
        };
        Ok(Self {
            name: names::name_of(&code).unwrap_or(&code).into(),
            generation,
            place: edges::nearest_copy(shape::bounds(&cells_at(generation)), grid),
        })
    }
}
