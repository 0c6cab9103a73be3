//! Moving a pattern through time by itself, in either direction.

use quadlife_core::{Cells, Code, Error, Result, Snapshot, Tree};

use crate::ash::{Ash, Catalogue};
use crate::emitter::Emitter;
use crate::identify::without_idle_marks;
use crate::{Analysis, Effort};

/// How long a pattern is watched to find its period.
const WITHIN: u64 = 4000;

/// Its cells after `generations`, or before if that is negative; and anything that whoever asked should be told.
pub async fn shifted(pattern: &Snapshot, generations: i64, effort: &Effort) -> Result<(Cells, Option<&'static str>)> {
    if pattern.rule.alternates() && generations % 2 != 0 {
        return Err(Error::new(
            Code::Argument,
            "this rule's background alternates, so use an even number of generations",
        ));
    }
    if generations >= 0 || pattern.cells.is_empty() {
        return Ok((effort.after(pattern, generations.unsigned_abs()).await?.cells, None));
    }
    let (now, back) = (without_idle_marks(pattern)?, generations.unsigned_abs());
    let leads_to_now = async |cells: &Cells| {
        let earlier = Snapshot { cells: cells.clone(), ..now.clone() };
        Ok::<_, Error>(effort.after(&earlier, back).await?.cells == now.cells)
    };
    let mut catalogue = Catalogue::new(&now.rule).ok().filter(|_| !now.rule.grid().is_bounded());
    // Separate objects go back each by itself, even if they are about to collide.
    if let Some(catalogue) = &mut catalogue {
        let earlier = Ash::of(now.live(), catalogue, effort).await?.after(generations)?.into();
        if leads_to_now(&earlier).await? {
            return Ok((earlier, None));
        }
    }
    match (Analysis::of(&now, WITHIN, effort).await?, &mut catalogue) {
        // On a bounded grid a ship's past may lie across an edge.
        (Analysis::Periodic { identity, .. }, _)
            if !now.rule.grid().is_bounded() || (identity.dx, identity.dy) == (0, 0) =>
        {
            let laps = back.div_ceil(identity.generations);
            let later = effort.after(pattern, laps * identity.generations - back).await?.cells;
            let along = |speed: i64| speed.saturating_mul(-(laps as i64));
            Ok((later.moved(along(identity.dx), along(identity.dy))?, None))
        }
        (Analysis::Emits(Emitter { period, shift: Some((0, 0)), .. }), Some(catalogue)) => {
            // The gun is in the right phase a little later, but has fired too much by then.
            let later = effort.after(&now, back.next_multiple_of(period) - back).await?;
            let kept = without_surplus(&later, &now, back, catalogue, effort).await?.into();
            if leads_to_now(&kept).await? {
                return Ok((kept, None));
            }
            let again = effort.after(&Snapshot { cells: kept.clone(), ..now.clone() }, back.min(WITHIN)).await?;
            if back > WITHIN || !now.cells.without(again.live())?.is_empty() {
                return Err(not_periodic());
            }
            Ok((kept, Some("the gun is that much later, and will fire one shot that it had not before")))
        }
        _ => Err(not_periodic()),
    }
}

/// `later`, without the ships that would be at no live cells of `now` after `generations`.
async fn without_surplus(
    later: &Snapshot,
    now: &Snapshot,
    generations: u64,
    catalogue: &mut Catalogue,
    effort: &Effort,
) -> Result<Tree> {
    let (ash, life) = (Ash::of(later.live(), catalogue, effort).await?, effort.start(now).await?);
    let body = ash.without_ships().map(|body| body.grown(2));
    let surplus = ash.objects.iter().filter(|ship| {
        let is_leaving = ship.is_ship()
            && !ship
                .cells_after(generations.min(1 << 62) as i64 + 64)
                .any(|(x, y)| body.is_some_and(|body| body.contains(x, y)));
        is_leaving && !ship.cells_after(generations.min(1 << 62) as i64).all(|(x, y)| life.get(x, y))
    });
    Ok(later.cells.without(&Tree::from_cells(surplus.flat_map(|ship| ship.cells()))?)?.occupied().clone())
}

fn not_periodic() -> Error {
    let message = "only still lifes, oscillators, ships and guns can be rewound, and only as far as they were apart";
    Error::new(Code::Argument, message)
}
