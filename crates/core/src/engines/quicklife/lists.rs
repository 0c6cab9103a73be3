use super::state::Activity;
use crate::engines::mesh::TileId;
use crate::memory::{self, Full};

/// The active, stable and dead lists. Every Quad4 is on one, and a tick walks only the first. That is why settled
/// ash costs no time at all, rather than a little for each quad.
#[derive(Clone)]
pub struct Lists {
    members: [Vec<TileId>; 3],
    /// For each Quad4: its list, and its place there, so that it can leave without a search.
    places: Vec<(Activity, u32)>,
}

impl Lists {
    /// Each list has room for every Quad4, so that moving one cannot fail.
    pub const BYTES_PER_QUAD: usize = size_of::<([TileId; 3], (Activity, u32))>();

    pub fn new() -> Self {
        Self { members: Default::default(), places: Vec::new() }
    }

    pub fn reserve(&mut self, quads: usize) -> Result<(), Full> {
        self.members.iter_mut().try_for_each(|list| memory::reserve_lasting(list, quads))?;
        memory::reserve_lasting(&mut self.places, quads)
    }

    pub fn members(&self, list: Activity) -> &[TileId] {
        &self.members[list as usize]
    }

    pub fn of(&self, id: TileId) -> Activity {
        self.places[id as usize].0
    }

    /// Adds a Quad4 that is on no list to the end of one.
    pub fn add(&mut self, id: TileId, list: Activity) {
        self.places.resize(self.places.len().max(id as usize + 1), Default::default());
        self.places[id as usize] = (list, self.members(list).len() as u32);
        self.members[list as usize].push(id);
    }

    pub fn pop(&mut self, list: Activity) -> Option<TileId> {
        self.members[list as usize].pop()
    }

    /// The last of its old list fills the gap.
    pub fn move_to(&mut self, id: TileId, list: Activity) {
        let (old, place) = self.places[id as usize];
        self.members[old as usize].swap_remove(place as usize);
        if let Some(&filler) = self.members(old).get(place as usize) {
            self.places[filler as usize].1 = place;
        }
        self.add(id, list);
    }
}
