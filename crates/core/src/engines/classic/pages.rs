//! An array with no edges, for the engines that were invented on a screen of fixed size.

use crate::Rect;
use crate::engines::mesh::{Mesh, NOWHERE, TileId, beside};
use crate::memory::{self, Full};

const SIDE: i64 = 16;
pub const PAGE: usize = (SIDE * SIDE) as usize;

/// Stands for a pointer into the array: a page's id, then a row, then a column.
#[derive(Clone, Copy)]
pub struct Place(u32);

impl Place {
    fn new(page: TileId, x: i64, y: i64) -> Self {
        Self(page * PAGE as u32 + (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as u32)
    }

    fn page(self) -> TileId {
        self.0 / PAGE as u32
    }

    /// Within its page.
    fn column_and_row(self) -> (i64, i64) {
        (i64::from(self.0) % SIDE, i64::from(self.0) / SIDE % SIDE)
    }
}

/// Pages of 16×16 items. All that lies outside them is zero.
#[derive(Clone)]
pub struct Pages<T> {
    mesh: Mesh,
    items: Vec<T>,
    /// How many pages there were after the empty ones were last dropped.
    kept: usize,
}

impl<T: Copy + Default + PartialEq> Pages<T> {
    /// `lists` is how many times over the engine's own lists may name each item, which counts towards the limit.
    pub fn new(lists: usize, memory_limit: usize) -> Self {
        let page_bytes = PAGE * (size_of::<T>() + lists * size_of::<Place>());
        // Beyond this a place would not fit its 32 bits.
        let memory_limit = memory_limit.min(page_bytes.saturating_mul(u32::MAX as usize / PAGE));
        Self { mesh: Mesh::new(page_bytes, memory_limit), items: vec![T::default(); PAGE], kept: 0 }
    }

    pub fn len(&self) -> usize {
        self.mesh.len() * PAGE
    }

    pub fn bytes(&self) -> usize {
        self.mesh.bytes()
    }

    pub fn get(&self, x: i64, y: i64) -> T {
        self[Place::new(self.mesh.find((x.div_euclid(SIDE), y.div_euclid(SIDE))), x, y)]
    }

    /// Adds its page, if that is missing.
    pub fn obtain(&mut self, x: i64, y: i64) -> Result<Place, Full> {
        let key = (x.div_euclid(SIDE), y.div_euclid(SIDE));
        let mut page = self.mesh.find(key);
        if page == NOWHERE {
            page = self.mesh.insert(key, &mut |pages| memory::reserve_lasting(&mut self.items, pages * PAGE))?;
            self.items.resize(self.mesh.end() as usize * PAGE, T::default());
        }
        Ok(Place::new(page, x, y))
    }

    /// The place that is at most one step east or west, and one north or south. It must have been obtained.
    #[inline]
    pub fn beside(&self, place: Place, (dx, dy): (i64, i64)) -> Place {
        let (x, y) = beside(place.column_and_row(), (dx, dy));
        let page = match (x.div_euclid(SIDE), y.div_euclid(SIDE)) {
            (0, 0) => place.page(),
            (east, south) => self.mesh.around(place.page())[(4 + 3 * south + east) as usize],
        };
        Place::new(page, x, y)
    }

    #[inline]
    pub fn obtain_beside(&mut self, place: Place, step: (i64, i64)) -> Result<(), Full> {
        if self.beside(place, step).page() == NOWHERE {
            let (x, y) = beside(self.position(place), step);
            self.obtain(x, y)?;
        }
        Ok(())
    }

    /// Its column and row in the whole array.
    pub fn position(&self, place: Place) -> (i64, i64) {
        let (column, row) = self.mesh.key(place.page());
        beside((column * SIDE, row * SIDE), place.column_and_row())
    }

    /// Every place in the page with this number, counting from 0, or `None` past the last.
    pub fn page(&self, number: usize) -> Option<impl Iterator<Item = Place> + use<T>> {
        let page = number as TileId + 1;
        (page < self.mesh.end()).then(|| places(page).take(if self.mesh.exists(page) { PAGE } else { 0 }))
    }

    /// Shows `each` the items that are not zero, in the pages that touch `area`.
    pub fn each(&self, area: Rect, each: &mut dyn FnMut((i64, i64), T)) {
        self.mesh.within(area.in_blocks(SIDE.ilog2()), &mut |page| {
            places(page)
                .filter(|&place| self[place] != T::default())
                .for_each(|place| each(self.position(place), self[place]));
        });
    }

    pub fn drop_empty(&mut self) {
        for page in 1..self.mesh.end() {
            if self.mesh.exists(page) && places(page).all(|place| self[place] == T::default()) {
                self.mesh.remove(page);
            }
        }
        self.kept = self.mesh.len();
    }

    /// Looking for empty pages goes over all of them, so it waits until there are a quarter more.
    pub fn drop_empty_now_and_then(&mut self) {
        if self.mesh.len() > self.kept + self.kept / 4 + 4 {
            self.drop_empty();
        }
    }
}

fn places(page: TileId) -> impl Iterator<Item = Place> {
    (page * PAGE as u32..(page + 1) * PAGE as u32).map(Place)
}

impl<T> std::ops::Index<Place> for Pages<T> {
    type Output = T;

    fn index(&self, place: Place) -> &T {
        &self.items[place.0 as usize]
    }
}

impl<T> std::ops::IndexMut<Place> for Pages<T> {
    fn index_mut(&mut self, place: Place) -> &mut T {
        debug_assert_ne!(place.page(), NOWHERE);
        &mut self.items[place.0 as usize]
    }
}
