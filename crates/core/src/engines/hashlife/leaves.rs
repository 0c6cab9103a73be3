//! All that HashLife needs to know of what its leaves hold. The recursion above them is the same for any rule.

use super::{HashLife, base};
use crate::engines::Inside;
use crate::engines::lookup::Lookup;
use crate::kernel::{AnyKernel, Kernel, unroll};
use crate::memory::Full;
use crate::pixels::patch::{Patch, Patches, each_with};
use crate::pixels::state_raster::Order;
use crate::tree::{Forest, LEAF_LEVEL, Leaf, Root, STATE_LEAF_LEVEL, StateView, View, states_of};
use crate::{Cells, Raster, Rect, Rule};

/// What four leaves hold: NW, NE, SW, SE.
pub type Four<'a> = [&'a [u32; 8]; 4];

/// One way to keep cells in a tree's leaves, and to step them.
pub trait Leaves: Clone {
    /// A leaf is `2^LEVEL` cells a side.
    const LEVEL: u32;

    /// Prepares to step `rule`.
    fn new(rule: &Rule) -> Self;
    /// The middle of four leaves, `generations` on. It adds any unusual cost to `work`.
    fn step(&mut self, leaves: Four<'_>, generations: u32, work: &mut u64) -> Leaf;
    /// The middle of four leaves, as it is.
    fn centre(leaves: Four<'_>) -> Leaf;

    /// Copies `cells` into the forest.
    fn import(forest: &mut Forest, cells: &Cells) -> crate::Result<Root>;
    /// Adds to the tree the `cells` of the square around `near`.
    fn gather(forest: &mut Forest, root: Root, near: &Patch, cells: Patches<'_>) -> Result<Root, Full>;
    /// The tree with a patch's cells flipped.
    fn toggle(forest: &mut Forest, root: Root, patch: &Patch) -> Result<Root, Full>;

    /// `level` is 4 or 5, and only a wish.
    fn patches(view: View<'_>, level: u32, area: Rect, each: &mut dyn FnMut(&Patch));
    /// Adds the live cells to `raster`.
    fn paint(&self, view: View<'_>, raster: &mut Raster);
    /// How many cells live.
    fn population(&self, forest: &mut Forest, root: Root) -> u128;
    /// The box around the cells that are not in state 0.
    fn bounds(view: View<'_>) -> Option<Rect>;
    /// A copy of the cells, apart from the forest.
    fn export(&self, view: View<'_>) -> crate::Result<Cells>;
    /// The engine, for an overlay to show.
    fn inside(engine: &HashLife<Self>) -> Inside<'_>;
}

/// Two states: 16×16 bits, stepped by vector logic.
#[derive(Clone)]
pub struct BitLeaves {
    kernel: AnyKernel,
    #[cfg(feature = "compiled")]
    compiled: Option<crate::kernel::compiled::Compiled>,
}

impl BitLeaves {
    pub(super) fn trail(&mut self, leaves: Four<'_>) -> [u32; 32] {
        match &mut self.kernel {
            AnyKernel::Life(life) => base::trail(life, leaves),
            AnyKernel::Circuit(circuit) => base::trail(circuit, leaves),
        }
    }
}

impl Leaves for BitLeaves {
    const LEVEL: u32 = LEAF_LEVEL;

    fn new(rule: &Rule) -> Self {
        let kernel = AnyKernel::new(rule.table_at(0));
        Self {
            #[cfg(feature = "compiled")]
            compiled: base::compile(&kernel),
            kernel,
        }
    }

    #[inline(always)]
    fn step(&mut self, leaves: Four<'_>, generations: u32, work: &mut u64) -> Leaf {
        match &mut self.kernel {
            AnyKernel::Life(life) => base::step(life, leaves, generations),
            AnyKernel::Circuit(circuit) => {
                *work += (circuit.cost() - 1) * u64::from(generations);
                #[cfg(feature = "compiled")]
                if let Some(leaf) =
                    self.compiled.as_ref().and_then(|code| base::step_compiled(code, leaves, generations))
                {
                    return leaf;
                }
                base::step(circuit, leaves, generations)
            }
        }
    }

    #[inline(always)]
    fn centre(leaves: Four<'_>) -> Leaf {
        base::centre(leaves)
    }

    fn import(forest: &mut Forest, cells: &Cells) -> crate::Result<Root> {
        forest.import(cells.occupied().view())
    }

    fn gather(forest: &mut Forest, root: Root, near: &Patch, cells: Patches<'_>) -> Result<Root, Full> {
        forest.gather(root, near, cells)
    }

    fn toggle(forest: &mut Forest, root: Root, patch: &Patch) -> Result<Root, Full> {
        forest.toggle(root, patch)
    }

    fn patches(view: View<'_>, level: u32, area: Rect, each: &mut dyn FnMut(&Patch)) {
        view.patches(level, area, each);
    }

    fn paint(&self, view: View<'_>, raster: &mut Raster) {
        view.paint(raster);
    }

    fn population(&self, forest: &mut Forest, root: Root) -> u128 {
        forest.population(root)
    }

    fn bounds(view: View<'_>) -> Option<Rect> {
        view.bounds()
    }

    fn export(&self, view: View<'_>) -> crate::Result<Cells> {
        let mut copy = Forest::new(usize::MAX);
        let root = copy.import(view)?;
        copy.freeze(root).map(Cells::from)
    }

    fn inside(engine: &HashLife<Self>) -> Inside<'_> {
        Inside::HashLife(engine)
    }
}

/// Any rule of range 1: 4×4 bytes, stepped a cell at a time.
#[derive(Clone)]
pub struct StateLeaves {
    rule: Rule,
    lookup: Lookup,
}

impl Leaves for StateLeaves {
    const LEVEL: u32 = STATE_LEAF_LEVEL;

    fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), lookup: Lookup::new(rule) }
    }

    fn step(&mut self, [nw, ne, sw, se]: Four<'_>, generations: u32, work: &mut u64) -> Leaf {
        let mut rows = [0; 8];
        unroll!(Y in [0, 1, 2, 3] {
            rows[Y] = u64::from(nw[Y]) | u64::from(ne[Y]) << 32;
            rows[Y + 4] = u64::from(sw[Y]) | u64::from(se[Y]) << 32;
        });
        // Each generation leaves a square that is a cell smaller all round, and keeps it at the start of `rows`.
        if generations == 2 {
            (0..6).for_each(|y| rows[y] = self.lookup.next_row::<6>(rows[y], rows[y + 1], rows[y + 2]));
        } else {
            (0..6).for_each(|y| rows[y] = rows[y + 1] >> 8);
        }
        let mut leaf = Leaf::default();
        (0..4).for_each(|y| leaf.0[y] = self.lookup.next_row::<4>(rows[y], rows[y + 1], rows[y + 2]) as u32);
        *work += std::mem::take(&mut self.lookup.work);
        leaf
    }

    fn centre([nw, ne, sw, se]: Four<'_>) -> Leaf {
        let row = |west: &[u32; 8], east: &[u32; 8], y: usize| west[y] >> 16 | east[y] << 16;
        Leaf([row(nw, ne, 2), row(nw, ne, 3), row(sw, se, 0), row(sw, se, 1), 0, 0, 0, 0])
    }

    fn import(forest: &mut Forest, cells: &Cells) -> crate::Result<Root> {
        forest.zip(cells, 0)
    }

    fn gather(forest: &mut Forest, root: Root, near: &Patch, cells: Patches<'_>) -> Result<Root, Full> {
        forest.gather_states(root, near, cells)
    }

    fn toggle(forest: &mut Forest, root: Root, patch: &Patch) -> Result<Root, Full> {
        forest.toggle_states(root, patch)
    }

    fn patches(view: View<'_>, _: u32, area: Rect, each: &mut dyn FnMut(&Patch)) {
        StateView(view).patches(area, each);
    }

    fn paint(&self, view: View<'_>, raster: &mut Raster) {
        let (area, shrink, live_bits) = (raster.area(), raster.shrink(), self.rule.live_bits());
        if shrink < STATE_LEAF_LEVEL {
            return each_with(&|area, each| StateView(view).patches(area, each), area, live_bits, &mut |live| {
                raster.add(live)
            });
        }
        StateView(view).foremost_states(area, shrink, Order::of(&self.rule, shrink), &mut |x, y, state| {
            raster.add_bits(x >> shrink, y >> shrink, (state & live_bits != 0).into());
        });
    }

    fn population(&self, forest: &mut Forest, root: Root) -> u128 {
        let live_bits = self.rule.live_bits();
        let count = |leaf| states_of(leaf).as_flattened().iter().filter(|&state| state & live_bits != 0).count() as u32;
        forest.population_of_leaves(root, STATE_LEAF_LEVEL, count)
    }

    fn bounds(view: View<'_>) -> Option<Rect> {
        StateView(view).bounds()
    }

    fn export(&self, view: View<'_>) -> crate::Result<Cells> {
        StateView(view).unzip(self.rule.planes(), Forest::freeze)
    }

    fn inside(engine: &HashLife<Self>) -> Inside<'_> {
        Inside::StateHashLife(engine)
    }
}
