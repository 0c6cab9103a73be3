//! The hot loop: step some tiles, and wake those that will see the changes.

#[cfg(feature = "compiled")]
use super::compiled::CompiledTiles;
use super::tile::{Changes, Stagger, Tile};
use crate::Rule;
use crate::budget::never_inlined;
use crate::engines::mesh::{Links, NOWHERE, TileId};
use crate::kernel::{AnyKernel, Kernel, Lanes, VectorWork, on_widest, unroll};

/// V8 swaps in optimised code only between calls, so the hot loop returns after this many tiles.
pub const BATCH: usize = 128;

/// Some tiles, and all that stepping them touches.
pub struct Batch<'a> {
    pub ids: &'a [TileId],
    pub links: &'a [Links],
    pub from: &'a [Tile],
    /// The tiles from id `first` on.
    pub to: &'a mut [Tile],
    pub first: usize,
    /// A flag for every tile.
    pub woken: &'a mut [u8],
    /// Told of a tile whose change is seen by a neighbour that is missing, with a bit for each link that sees it.
    pub lacks: &'a mut dyn FnMut(TileId, u8),
}

impl Batch<'_> {
    /// With one length for all, an id needs only one check.
    #[inline(always)]
    pub fn even_out(&mut self) {
        self.from = &self.from[..self.links.len()];
        self.woken = &mut std::mem::take(&mut self.woken)[..self.links.len()];
    }

    /// `readers` are the tile's links. No branch here depends on the cells, so this hides behind the next tile's vector work.
    #[inline(always)]
    pub fn wake<const ODD: bool>(&mut self, readers: Links, changes: &Changes) {
        let seen = changes.seen_by::<ODD>();
        unroll!(LINK in [0, 1, 2, 3] { self.woken[readers[LINK] as usize] |= u8::from(seen[LINK]) });
        if self.woken[NOWHERE as usize] != 0 {
            self.woken[NOWHERE as usize] = 0;
            (self.lacks)(readers[0], u8::from(seen[1]) << 1 | u8::from(seen[2]) << 2 | u8::from(seen[3]) << 3);
        }
    }
}

/// What one thread steps tiles with.
#[derive(Clone)]
#[repr(align(64))]
pub struct Stepper {
    /// The rule, as each phase sees it.
    kernels: [AnyKernel; 2],
    #[cfg(feature = "compiled")]
    compiled: Option<CompiledTiles>,
    /// Of the tiles in hand, one for each way.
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

    /// In the units of a budget, for a tile.
    #[inline(always)]
    pub fn cost(&self, phase: usize) -> u64 {
        match &self.kernels[phase] {
            AnyKernel::Life(life) => life.cost(),
            AnyKernel::Circuit(circuit) => circuit.cost(),
        }
    }

    #[allow(unused_mut)]
    pub fn step(&mut self, phase: usize, mut batch: Batch<'_>) {
        #[cfg(feature = "compiled")]
        if self.compiled.as_mut().is_some_and(|compiled| compiled.step(phase, &mut batch)) {
            return;
        }
        let changes = &mut self.changes;
        match (&mut self.kernels[phase], phase) {
            (AnyKernel::Life(life), 0) => step_with::<_, false>(life, batch, changes),
            (AnyKernel::Life(life), _) => step_with::<_, true>(life, batch, changes),
            _ if !crate::IS_GENERAL => {}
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
        batch.even_out();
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
            kernel.step(&mut Stagger::<V, ODD>::new(reads, batch.to, places, changes));
            unroll!(WAY in [0, 1] {
                if WAY < V::WAYS {
                    batch.wake::<ODD>(links[WAY], &changes[WAY]);
                }
            });
        }
    }
}

#[inline(always)]
pub fn links_of(links: &[Links], id: TileId) -> Links {
    let [_, across, down, diagonal] = links[id as usize];
    [id, across, down, diagonal]
}

#[inline(always)]
fn around(tiles: &[Tile], [id, across, down, diagonal]: Links) -> [&Tile; 4] {
    [&tiles[id as usize], &tiles[across as usize], &tiles[down as usize], &tiles[diagonal as usize]]
}
