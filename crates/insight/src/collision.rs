//! What would come of adding a pattern to a board.

use quadlife_core::{Cells, Code, Error, Result, Set, Snapshot};

use crate::ash::{Ash, Catalogue, Object};
use crate::census::Census;
use crate::fate::{Fate, Patience};
use crate::identify::without_idle_marks;
use crate::shape::{self, Cell};
use crate::{Effort, words};

const PATIENCE: Patience = Patience { generations: 6000, growth: 1 << 14 };

/// A board that never settles is shown this far ahead.
const GLIMPSE: u64 = 300;

/// The grid of a ship's outcomes has at most so many of each. The lanes are those nearest to it.
const MOST_LANES: usize = 48;
const MOST_PHASES: u64 = 60;

const MISS: &str = "miss";

pub struct Outcome {
    /// The board once it has settled, or else a little later.
    pub cells: Cells,
    /// Such as `pond, clean, at generation 23`.
    pub summary: String,
    /// A word or two.
    pub brief: String,
    /// Whether there is a reaction, and it leaves at most one new object.
    pub is_clean: bool,
}

/// Which objects are there without any reaction.
struct Bystanders {
    objects: Vec<Object>,
    generation: u64,
}

impl Bystanders {
    /// The objects of `ash`, which is at `generation`, that are none of these.
    fn products(&self, ash: &Ash, generation: u64) -> Ash {
        let elapsed = (generation - self.generation) as i64;
        let unchanged: Set<Vec<Cell>> =
            self.objects.iter().map(|object| object.cells_after(elapsed).collect()).collect();
        let is_new = |object: &&Object| !unchanged.contains(&object.cells().collect::<Vec<_>>());
        Ash { objects: ash.objects.iter().filter(is_new).cloned().collect(), unsettled: Vec::new() }
    }
}

impl Outcome {
    pub fn is_miss(&self) -> bool {
        self.brief == MISS
    }

    /// `board` has the pattern on it already.
    pub async fn of(board: &Snapshot, effort: &Effort) -> Result<Self> {
        let board = without_idle_marks(board)?;
        Self::with(&board, Catalogue::new(&board.rule).ok().as_mut(), effort).await
    }

    async fn with(board: &Snapshot, mut catalogue: Option<&mut Catalogue>, effort: &Effort) -> Result<Self> {
        let fate = Fate::of(board, PATIENCE, catalogue.as_deref_mut(), effort).await?;
        let plain = |cells, summary: String, brief: &str| Self { cells, summary, brief: brief.into(), is_clean: false };
        let Some(Snapshot { cells, generation: at, .. }) = fate.first_settled(board, effort).await? else {
            let Snapshot { cells, generation, .. } = effort.after(board, GLIMPSE).await?;
            return Ok(plain(cells, format!("does not settle soon: shown at generation {generation}"), "active"));
        };
        if at == board.generation {
            return Ok(plain(cells, "no reaction".into(), MISS));
        }
        if cells.is_empty() {
            let summary = format!("nothing left, clean, at generation {at}");
            return Ok(Self { is_clean: true, ..plain(cells, summary, "nothing left") });
        }
        let unnamed = |cells| plain(cells, format!("settles at generation {at}"), "settles");
        let Some(catalogue) = catalogue.filter(|_| !board.rule.grid().is_bounded()) else { return Ok(unnamed(cells)) };
        let before = Bystanders {
            objects: Ash::of(board.live(), catalogue, effort).await?.objects,
            generation: board.generation,
        };
        let ash = Ash::of(cells.occupied(), catalogue, effort).await?;
        if !ash.unsettled.is_empty() {
            return Ok(unnamed(cells));
        }
        let products = Census::of(&before.products(&ash, at), catalogue, effort).await?.counts();
        let count: usize = products.iter().map(|(_, count)| count).sum();
        let named = if count == 0 { "nothing new".into() } else { words::objects(&products, "") };
        Ok(Self {
            cells,
            summary: format!("{named}{}, at generation {at}", if count <= 1 { ", clean" } else { "" }),
            brief: if products.len() > 2 { format!("{count} objects") } else { named },
            is_clean: count <= 1,
        })
    }
}

/// One line along which a ship could travel.
pub struct Lane {
    /// How far the ship is moved, to be in it.
    pub offset: Cell,
    /// By how many generations the ship is advanced. They have no cells, and end where it would leave a bounded grid.
    pub phases: Vec<Outcome>,
}

/// For each lane in which `ship` could reach something on `board`, the outcome in each phase.
pub async fn lanes(board: &Snapshot, ship: &Cells, effort: &Effort) -> Result<Vec<Lane>> {
    let refusal = |message: &str| Error::new(Code::Argument, message);
    let for_nothing = || refusal("this ship is heading for nothing: turn it, or move it nearer");
    let (board, ship) = (without_idle_marks(board)?, ship.live(&board.rule));
    let catalogue = &mut Catalogue::new(&board.rule)?;
    let mut cells: Vec<Cell> = ship.cells()?.take(1 << 16).collect();
    cells.sort_unstable();
    let ship = catalogue.object(&cells, effort).await.filter(Object::is_ship);
    let ship = ship.ok_or_else(|| refusal("only a spaceship has lanes"))?;
    let targets = Ash::of(board.live(), catalogue, effort).await?;

    let shifted = |(dx, dy): Cell| Object { at: (ship.at.0 + dx, ship.at.1 + dy), ..ship.clone() };
    let aims_at = |ship: &Object| {
        let met = targets.objects.iter().filter(|target| ship.may_meet(target));
        // Against what moves or is still changing, every delay is another collision.
        let periods = met.map(|target| if target.is_ship() { 8 * target.period() } else { target.period() });
        let unsettled = targets.unsettled.iter().any(|lump| ship.may_reach(shape::bounds(lump)));
        periods.chain(unsettled.then_some(MOST_PHASES)).collect::<Vec<u64>>()
    };
    let is_on_grid = |ship: &Object, phase: u64| {
        ship.cells_after(phase as i64).all(|(x, y)| board.rule.grid().area().contains(x, y))
    };
    let across: Cell = if ship.orbit.shift.1 == 0 { (0, 1) } else { (1, 0) };
    let (mut offsets, mut phases) = (Vec::new(), ship.period());
    for lane in (0..=256).flat_map(|far: i64| [far, -far - 1]) {
        effort.spend(targets.objects.len() + targets.unsettled.len()).await;
        let offset = (across.0 * lane, across.1 * lane);
        let periods = aims_at(&shifted(offset));
        if is_on_grid(&shifted(offset), 0) && !periods.is_empty() && offsets.len() < MOST_LANES {
            offsets.push(offset);
            phases = periods
                .iter()
                .fold(phases, |all, &one| (all / crate::emitter::greatest_divisor(all, one) * one).min(MOST_PHASES));
        }
    }
    offsets.sort_unstable();

    let mut grid = Vec::new();
    for offset in offsets {
        let mut lane = Vec::new();
        for phase in (0..phases).take_while(|&phase| is_on_grid(&shifted(offset), phase)) {
            let aimed = quadlife_core::Tree::from_cells(shifted(offset).cells_after(phase as i64))?;
            let cells = board.cells.under(&aimed.into())?;
            let outcome = Outcome::with(&Snapshot { cells, ..board.clone() }, Some(catalogue), effort).await?;
            lane.push(Outcome { cells: Cells::default(), ..outcome });
        }
        grid.push(Lane { offset, phases: lane });
    }
    // Lanes were chosen generously, so the outer ones may never touch.
    let hits = |lane: &Lane| lane.phases.iter().any(|outcome| !outcome.is_miss());
    grid.truncate(grid.iter().rposition(hits).map_or(0, |last| last + 1));
    grid.drain(..grid.iter().position(hits).ok_or_else(for_nothing)?);
    Ok(grid)
}
