//! Giving the tiles new ids, in reading order.
//!
//! A thread steps a range of ids, and a growing pattern hands ids out all over the board. Then most tiles have a
//! neighbour in another core's cache, and fetching those can cost more than a second thread saves.

use super::half::Half;
use super::{BYTES_PER_TILE, Simd};
use crate::engines::mesh::Mesh;
use crate::memory::{self, Full};

/// Renumbering cannot pause, and more tiles than this would not stay in the cores' caches anyway.
const MOST_TILES: usize = 1 << 15;

/// Renumbering a tile costs about twenty steps of it, so this keeps it to a few parts in a hundred.
const LEAST_STEPS_PER_TILE: u64 = 512;

/// What has happened since the tiles were last in order.
#[derive(Clone, Copy, Default)]
pub struct Disorder {
    pub tiles_made: usize,
    stepped_before: u64,
}

impl Simd {
    /// Renumbers the tiles if that is worth it. Only for use between generations.
    #[inline(always)]
    pub(super) fn keep_order(&mut self) {
        let (tiles, Disorder { tiles_made, stepped_before }) = (self.mesh.len(), self.disorder);
        if self.sweep.threads_at_work() > 1
            && tiles_made > tiles / 8
            && tiles <= MOST_TILES
            && self.stepped - stepped_before > LEAST_STEPS_PER_TILE * tiles as u64
        {
            self.disorder = Disorder { tiles_made: 0, stepped_before: self.stepped };
            // Without the memory for a copy, the old ids will do.
            let _ = self.renumber();
        }
    }

    fn renumber(&mut self) -> Result<(), Full> {
        let mut order = Vec::new();
        memory::reserve(&mut order, self.mesh.len())?;
        order.extend(self.mesh.ids().map(|id| (self.mesh.key(id), id)));
        order.sort_unstable_by_key(|&((x, y), _)| (y, x));
        let (mut mesh, mut halves) = (Mesh::new(BYTES_PER_TILE, self.mesh.memory_limit), [Half::new(), Half::new()]);
        for (key, old_id) in order {
            let id = mesh.insert(key, &mut |capacity| {
                halves.iter_mut().try_for_each(|half| half.reserve(capacity))?;
                self.sweep.reserve(capacity)
            })?;
            for (half, old) in halves.iter_mut().zip(&self.halves) {
                half.lengthen(mesh.end() as usize);
                *half.edit(id) = old.tiles[old_id as usize];
                if old.is_awake(old_id) {
                    half.wake(id);
                }
            }
        }
        self.sweep.lengthen(mesh.end() as usize);
        (self.mesh, self.halves) = (mesh, halves);
        Ok(())
    }
}
