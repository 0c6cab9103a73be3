//! The hot loop's vector work for a rule that is not Life, written out as wasm. It does what `TileWindow` does.

use std::mem::offset_of;

use super::batch::{BATCH, Batch, links_of};
use super::tile::{Changes, Neighbours, Tile};
use crate::engines::mesh::{Links, TileId};
use crate::kernel::compiled::{Address, Compiled, Vector, Writer};
use crate::kernel::{AnyKernel, Circuit, Ops, Rows};

#[derive(Clone)]
pub struct CompiledTiles {
    phases: [Compiled; 2],
    changes: Box<[Changes; BATCH]>,
}

impl CompiledTiles {
    pub fn new(kernels: &[AnyKernel; 2]) -> Option<Self> {
        let [AnyKernel::Circuit(even), AnyKernel::Circuit(odd)] = kernels else { return None };
        let even = Compiled::new(&|writer| write::<false>(writer, even))?;
        let odd = Compiled::new(&|writer| write::<true>(writer, odd))?;
        Some(Self { phases: [even, odd], changes: Box::new([Changes::default(); BATCH]) })
    }

    /// Says whether the host could run it. If not, nothing has been done.
    #[allow(unsafe_code)]
    pub fn step(&mut self, phase: usize, batch: &mut Batch<'_>) -> bool {
        let Batch { ids, links, from, first, .. } = *batch;
        let changes = &mut self.changes[..ids.len()];
        let arguments = [
            ids.len(),
            ids.as_ptr().expose_provenance(),
            links.as_ptr().expose_provenance(),
            from.as_ptr().expose_provenance(),
            batch.to.as_mut_ptr().expose_provenance().wrapping_sub(first * size_of::<Tile>()),
            changes.as_mut_ptr().expose_provenance(),
        ];
        // SAFETY: the code reaches the tiles that `ids` and their links name, which are those that the interpreter
        // would reach with its bounds checked, and one of `changes` for each id.
        if !unsafe { self.phases[phase].run(arguments) } {
            return false;
        }
        batch.trim_to_one_length();
        for (&id, changes) in ids.iter().zip(&*changes) {
            let readers = links_of(links, id);
            if phase == 0 { batch.wake::<false>(readers, changes) } else { batch.wake::<true>(readers, changes) }
        }
        true
    }
}

struct Around<'a, const ODD: bool>([Address<'a>; 4]);

impl<'a, const ODD: bool> Neighbours<Vector<'a>, ODD> for Around<'a, ODD> {
    fn load(&self, tile: usize, k: usize) -> Vector<'a> {
        self.0[tile].load(k * size_of::<Rows>())
    }
}

fn write<const ODD: bool>(writer: &Writer, circuit: &Circuit) {
    let [count, ids, links, from, to, changes] = writer.arguments();
    writer.repeat(count, &|| {
        let (links, to) = (links.item::<Links>(ids, 0), to.item::<Tile>(ids, 0));
        let around = Around::<ODD>([0, 1, 2, 3].map(|link| from.item::<Tile>(links, link * size_of::<TileId>())));
        let mut changed = None;
        circuit.write_out(&|k| around.trio(k), &mut |k, next| {
            let place = size_of::<Rows>() * if ODD { k } else { 7 - k };
            let change = next.xor(to.load(place));
            let all = changed.map_or(change, |changed: Vector<'_>| changed.or(change));
            to.store(place, next);
            match k {
                1 => changes.store(offset_of!(Changes, in_shared_rows), all),
                // V8 puts off whatever is not stored, and would run out of registers for it.
                3 | 5 => changes.store(offset_of!(Changes, anywhere), all),
                7 => changes.store(offset_of!(Changes, anywhere), all.or(all.north(all))),
                _ => {}
            }
            changed = Some(all);
        });
        ids.advance::<TileId>();
        changes.advance::<Changes>();
    });
}
