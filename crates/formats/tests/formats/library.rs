//! Each pattern does what its entry says.

use quadlife_core::{Cells, Code, Options, Rect, Snapshot, Universe};
use quadlife_formats::library::{Behaviour, entries, open};

use crate::support::{GLIDER, cells};

fn after(start: &Snapshot, generations: u16) -> Cells {
    let mut life = Universe::new(start, Options::default()).unwrap();
    life.step(generations.into()).unwrap();
    life.snapshot().unwrap().cells
}

/// The first generation at which the pattern has its first shape again, anywhere.
fn recurs_at(start: &Snapshot, within: u16) -> Option<u16> {
    let shape = start.cells.placed_at(0, 0).unwrap();
    (1..=within).find(|&generation| after(start, generation).placed_at(0, 0).unwrap() == shape)
}

fn holds(whole: &Cells, part: &Cells) -> bool {
    part.without(whole.occupied()).unwrap().is_empty()
}

/// How many times the population multiplies, to the nearest, when the time doubles.
fn growth(start: &Snapshot, from: u16) -> u128 {
    let [early, middle, late] = [1, 2, 4].map(|times| after(start, from * times).population());
    (2 * (late - middle) / (middle - early)).div_ceil(2)
}

/// Whether nothing happens from now on but oscillation and flight, so that each 60 generations change as many cells.
fn is_settled(start: &Snapshot) -> bool {
    let moments = [0, 60, 120, 1200, 1260].map(|generation| after(start, generation));
    let deaths = |from: usize| moments[from].without(moments[from + 1].occupied()).unwrap().population();
    moments.iter().all(|cells| cells.population() == moments[0].population())
        && [deaths(1), deaths(3)] == [deaths(0); 2]
}

fn behaves(start: &Snapshot, behaviour: Behaviour) -> bool {
    let moved = |cells: &Cells, dx: i8, dy: i8| cells.moved(dx.into(), dy.into()).unwrap();
    match behaviour {
        Behaviour::Still => after(start, 1) == start.cells,
        Behaviour::Oscillates { period } => {
            (1..=period).find(|&time| after(start, time) == start.cells) == Some(period)
        }
        Behaviour::Travels { period, dx, dy } => {
            recurs_at(start, period) == Some(period) && after(start, period) == moved(&start.cells, dx, dy)
        }
        Behaviour::Fires { period } => {
            let gains_a_glider = |shots: u16| {
                after(start, shots * period).population() == start.cells.population() + 5 * u128::from(shots)
            };
            (1..=period).find(|&time| holds(&after(start, time), &start.cells)) == Some(period)
                && (1..5).all(gains_a_glider)
        }
        Behaviour::Settles { generation, population } => {
            let before = Snapshot { cells: after(start, generation - 1), ..start.clone() };
            let then = Snapshot { cells: after(&before, 1), ..start.clone() };
            !is_settled(&before) && is_settled(&then) && then.cells.population() == population.into()
        }
        Behaviour::Reaches { generation, population } => after(start, generation).population() == population.into(),
        Behaviour::Vanishes { generation } => {
            !after(start, generation - 1).is_empty() && after(start, generation).is_empty()
        }
        Behaviour::Puffs { period, dx, dy } => {
            let (now, next) = (after(start, 50 * period), after(start, 51 * period));
            let front = start.cells.bounds().unwrap().grown(2).moved(50 * i64::from(dx), 50 * i64::from(dy));
            let engine = now.cropped(front).unwrap();
            !engine.is_empty() && holds(&next, &moved(&engine, dx, dy)) && growth(start, 2100) == 2
        }
        Behaviour::GrowsLinearly => growth(start, 4032) == 2,
        Behaviour::GrowsQuadratically => growth(start, 200) == 4,
        Behaviour::Replicates { generation, copies } => {
            let later = after(start, generation);
            let places = Rect::square(0, 0, 1).grown(generation.into()).cells();
            let found = places.filter(|&(x, y)| holds(&later, &start.cells.moved(x, y).unwrap())).count();
            found == copies.into() && later.population() == start.cells.population() * u128::from(copies)
        }
    }
}

#[test]
fn every_stated_figure_is_true() {
    let untrue =
        entries().filter(|entry| !behaves(&open(entry.id).unwrap().snapshot.without_history(), entry.behaviour));
    assert_eq!(untrue.map(|entry| entry.id).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_entry_opens_by_id_and_by_name_at_the_origin() {
    assert!(entries().count() >= 44);
    for entry in entries() {
        let pattern = open(entry.id).unwrap();
        let bounds = pattern.snapshot.cells.bounds().unwrap();
        assert_eq!((bounds.west, bounds.north, pattern.warnings.len()), (0, 0, 0), "{}", entry.id);
        assert_eq!(pattern.about.name.as_deref(), Some(entry.name));
        assert_eq!(pattern.snapshot.rule.to_string(), entry.rule);
        assert_eq!(open(entry.name), Ok(pattern));
    }
}

#[test]
fn figures_are_put_into_words() {
    let glider = open("glider").unwrap();
    assert_eq!(cells(&glider), GLIDER);
    assert_eq!(glider.about.comments[1], "It moves 1 cell diagonally every 4 generations.");
}

#[test]
fn an_apgcode_opens_and_a_near_miss_gets_a_suggestion() {
    assert_eq!(cells(&open("xp2_7").unwrap()), [(0, 0), (0, 1), (0, 2)]);
    for (typed, meant) in [("akorn", "“acorn”"), ("gosper", "“gosper-glider-gun”"), ("pulser", "“pulsar”")]
    {
        let error = open(typed).unwrap_err();
        assert!(error.code == Code::Argument && error.message.ends_with(meant), "{error}");
    }
}
