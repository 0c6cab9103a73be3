//! The hot loop: step some tiles, and wake those that will see the changes. It is [`FromPhase::run`], and the rest of
//! this file only chooses a copy of it for the rule, the phase and the processor.
//!
//! A vector of 256 bits has two *ways*, and steps two tiles side by side. One of 128 bits has one.

use super::batch::{Batch, links_of};
#[cfg(feature = "compiled")]
use super::compiled::CompiledTiles;
use super::tile::{Changes, Tile, TileWindow};
use crate::Rule;
use crate::budget::never_inlined;
use crate::engines::mesh::Links;
use crate::kernel::{AnyKernel, Kernel, Lanes, VectorWork, on_widest, unroll};

/// What one thread steps tiles with.
#[derive(Clone)]
#[repr(align(64))]
pub struct Stepper {
    /// The rule, as each phase sees it.
    kernels: [AnyKernel; 2],
    #[cfg(feature = "compiled")]
    compiled: Option<CompiledTiles>,
    /// Where the tiles that were just stepped have changed. There is one for each way.
    changes: [Changes; 2],
}

impl Stepper {
    pub fn new(rule: &Rule) -> Self {
        let (even, odd) = (rule.table_at(0), rule.table_at(1));
        let kernel = AnyKernel::new(odd);
        let upside_down = if even == odd { kernel.clone() } else { AnyKernel::new(even) }.upside_down();
        let kernels = [upside_down, kernel];
        Self {
            #[cfg(feature = "compiled")]
            compiled: CompiledTiles::new(&kernels),
            kernels,
            changes: Default::default(),
        }
    }

    /// What stepping one tile costs, in the units of a budget.
    #[inline(always)]
    pub fn cost(&self, phase: usize) -> u64 {
        match &self.kernels[phase] {
            AnyKernel::Life(life) => life.cost(),
            AnyKernel::Circuit(circuit) => circuit.cost(),
        }
    }

    #[cfg_attr(not(feature = "compiled"), expect(unused_mut))]
    pub fn step(&mut self, phase: usize, mut batch: Batch<'_>) {
        #[cfg(feature = "compiled")]
        if self.compiled.as_mut().is_some_and(|compiled| compiled.step(phase, &mut batch)) {
            return;
        }
        let changes = &mut self.changes;
        match (&mut self.kernels[phase], phase) {
            (AnyKernel::Life(life), 0) => step_with::<_, false>(life, batch, changes),
            (AnyKernel::Life(life), _) => step_with::<_, true>(life, batch, changes),
            (AnyKernel::Circuit(circuit), 0) => step_with::<_, false>(circuit, batch, changes),
            (AnyKernel::Circuit(circuit), _) => step_with::<_, true>(circuit, batch, changes),
        }
    }
}

fn step_with<K: Kernel, const ODD: bool>(kernel: &mut K, batch: Batch<'_>, changes: &mut [Changes; 2]) {
    let mut work = Some(FromPhase::<K, ODD> { kernel, batch, changes });
    never_inlined(|| work.take().map(on_widest));
}

struct FromPhase<'a, 'b, K, const ODD: bool> {
    kernel: &'a mut K,
    batch: Batch<'b>,
    changes: &'a mut [Changes; 2],
}

impl<K: Kernel, const ODD: bool> VectorWork for FromPhase<'_, '_, K, ODD> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { kernel, mut batch, changes } = self;
        batch.trim_to_one_length();
        let mut rest = batch.ids;
        while let [first, others @ ..] = rest {
            // A tile left over fills both ways, and is written twice with the same cells.
            let ids;
            (ids, rest) = match others {
                [second, others @ ..] if V::WAYS == 2 => ([*first, *second], others),
                _ => ([*first; 2], others),
            };
            let links = [links_of(batch.links, ids[0]), links_of(batch.links, ids[1])];
            let reads = [around(batch.from, links[0]), around(batch.from, links[1])];
            let places = [ids[0] as usize - batch.first, ids[1] as usize - batch.first];
            kernel.step(&mut TileWindow::<V, ODD>::new(reads, batch.to, places, changes));
            unroll!(WAY in [0, 1] {
                if WAY < V::WAYS {
                    batch.wake::<ODD>(links[WAY], &changes[WAY]);
                }
            });
        }
    }
}

#[inline(always)]
fn around(tiles: &[Tile], [id, across, down, diagonal]: Links) -> [&Tile; 4] {
    [&tiles[id as usize], &tiles[across as usize], &tiles[down as usize], &tiles[diagonal as usize]]
}
