//! What catalogues list of a periodic object.

use quadlife_core::rule::{Arrangement, cell};
use quadlife_core::{Cells, Result, Rule, Set, Snapshot, Symmetry};

use crate::Effort;
use crate::shape::{self, WORK_PER_CELL};

/// The most phases times cells for which they are worked out.
const MOST_CELLS: u128 = 1 << 22;

#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    /// The least and the greatest.
    pub population: (u128, u128),
    /// The box that an oscillator stays in, or the greatest width and height of a ship.
    pub width: i64,
    pub height: i64,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The least and the greatest isotropic rule in which it does just the same. Only for such a rule of two states.
    pub isotropic_rules: Option<(Rule, Rule)>,
    /// The same among rules that only count neighbours, if it is in one.
    pub totalistic_rules: Option<(Rule, Rule)>,
}

fn changes(before: &Cells, after: &Cells) -> Result<usize> {
    let [before, after] = [before, after].map(|cells| Ok::<Set<_>, quadlife_core::Error>(cells.states()?.collect()));
    let changed: Set<_> = before?.symmetric_difference(&after?).map(|&(place, _)| place).collect();
    Ok(changed.len())
}

/// The least and the greatest rule that agree with `rule` on the neighbourhoods that were `seen`, and on all that are
/// `alike`. `None` if `rule` itself tells alike ones apart.
fn rule_range(rule: &Rule, seen: &Set<usize>, alike: impl Fn(usize, usize) -> bool) -> Option<(Rule, Rule)> {
    let all = rule.arrangements();
    let gives = |each: &Arrangement| (each.gives_birth, each.gives_survival);
    let is_of_its_kind = all.iter().all(|a| all.iter().all(|b| !alike(a.cells, b.cells) || gives(a) == gives(b)));
    let with_unseen = |given: bool| {
        let is_seen = |cells: usize, centre| {
            seen.iter().any(|&one| one & cell::CENTRE == centre && alike(one & cell::MOORE, cells))
        };
        let filled = all.iter().map(|&each| Arrangement {
            gives_birth: if is_seen(each.cells, 0) { each.gives_birth } else { given },
            gives_survival: if is_seen(each.cells, cell::CENTRE) { each.gives_survival } else { given },
            ..each
        });
        rule.with_arrangements(&filled.collect::<Vec<_>>())
    };
    with_unseen(false).zip(with_unseen(true)).filter(|_| is_of_its_kind && !all.is_empty())
}

impl Facts {
    /// `None` if it is too large.
    pub(crate) async fn of(start: &Snapshot, period: u64, moves: bool, effort: &Effort) -> Result<Option<Self>> {
        let Some(mut area) = start.cells.bounds() else { return Ok(None) };
        if (start.cells.population() + 64) * u128::from(period) > MOST_CELLS {
            return Ok(None);
        }
        let (mut life, mut phase) = (effort.start(start).await?, start.without_history().cells);
        let (mut population, mut width, mut height, mut changed) = ((u128::MAX, 0), 0, 0, 0);
        // Empty space has to stay empty.
        let mut seen: Set<usize> = [0].into_iter().collect();
        for elapsed in 1..=period {
            effort.spend(3 * WORK_PER_CELL * phase.population() as usize).await;
            let bounds = phase.bounds().unwrap_or(area);
            area = if moves { bounds } else { area.union(bounds) };
            (width, height) = (area.width().max(width), area.height().max(height));
            population = (phase.population().min(population.0), phase.population().max(population.1));
            let mut cells: Vec<_> = phase.occupied().cells()?.collect();
            cells.sort_unstable();
            shape::each_neighbourhood(&cells, |_, around| seen.extend([shape::neighbourhood(around)]));
            effort.advance(&mut life, start.generation + elapsed).await?;
            let next = effort.snapshot(&life).await?.without_history().cells;
            changed += changes(&std::mem::replace(&mut phase, next), &phase)?;
        }
        let rule = &start.rule;
        let has_range = rule.family().is_none()
            && !rule.arrangements().iter().any(|each| each.cells == 0 && each.gives_birth)
            && !rule.grid().is_bounded()
            && rule.neighbours() == cell::MOORE;
        let is_turned = |a, b| Symmetry::all().any(|symmetry| cell::turned(a, symmetry) == b);
        let is_as_many = |a: usize, b: usize| a.count_ones() == b.count_ones();
        Ok(Some(Self {
            population,
            width,
            height,
            heat: changed as f64 / period as f64,
            isotropic_rules: has_range
                .then(|| rule_range(rule, &seen, |a, b| is_as_many(a, b) && is_turned(a, b)))
                .flatten(),
            totalistic_rules: has_range.then(|| rule_range(rule, &seen, is_as_many)).flatten(),
        }))
    }
}
