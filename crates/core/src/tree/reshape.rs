//! Moving, turning, cropping and combining trees. Each distinct square is worked on once.

use super::{EMPTY, Entry, Forest, Id, LEAF_LEVEL, Leaf, Root};
use crate::memory::Full;
use crate::pixels::patch::Patch;
use crate::{Map, Rect, Result, Symmetry};

/// How two sets of cells make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// Alive in either.
    Union,
    /// Alive in the first and not the second.
    Without,
    /// Alive in both.
    Both,
}

type Made = std::result::Result<Id, Full>;

/// Answers so far. Every operation's key fits in four words.
type Memo = Map<[u32; 4], Id>;

/// Sixteen squares as a 4×4 grid, from the children of four.
#[inline(always)]
pub(crate) fn grid_of([nw, ne, sw, se]: [[Id; 4]; 4]) -> [[Id; 4]; 4] {
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

impl Forest {
    /// The same cells under a root one level higher.
    pub(crate) fn pad(&mut self, root: Root) -> std::result::Result<Root, Full> {
        let mut padded = [EMPTY; 4];
        for (quarter, child) in self.children(root.id).into_iter().enumerate() {
            let mut inner = [EMPTY; 4];
            inner[3 - quarter] = child;
            padded[quarter] = self.join(inner)?;
        }
        Ok(Root { id: self.join(padded)?, level: root.level + 1 })
    }

    /// The same cells under a root of `level` at least.
    pub(crate) fn pad_to(&mut self, mut root: Root, level: u32) -> std::result::Result<Root, Full> {
        while root.level < level {
            root = self.pad(root)?;
        }
        Ok(root)
    }

    /// The same cells under the lowest root that holds them.
    pub fn trim(&mut self, mut root: Root) -> std::result::Result<Root, Full> {
        if root.id == EMPTY {
            return Ok(Root::EMPTY);
        }
        while root.level > Root::EMPTY.level {
            let quarters = self.children(root.id).map(|child| self.children(child));
            if (0..16).any(|i| i % 4 != 3 - i / 4 && quarters[i / 4][i % 4] != EMPTY) {
                break;
            }
            root = Root { id: self.join(std::array::from_fn(|i| quarters[i][3 - i]))?, level: root.level - 1 };
        }
        Ok(root)
    }

    fn remember(&self, memo: &mut Memo, key: [u32; 4], id: Id) -> Made {
        if memo.len() >= self.memory_limit() / size_of::<Entry>() {
            return Err(Full::Limit);
        }
        memo.try_reserve(1)?;
        memo.insert(key, id);
        Ok(id)
    }

    pub(super) fn join_each(&mut self, quarter: &mut dyn FnMut(&mut Self, usize) -> Made) -> Made {
        let children = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.join(children)
    }

    /// Moves the cells by up to 2^62 each way.
    pub fn translate(&mut self, root: Root, dx: i64, dy: i64) -> Result<Root> {
        let root = self.trim(root)?;
        let distance = dx.unsigned_abs().max(dy.unsigned_abs());
        let level = root.level.max(u64::BITS - distance.leading_zeros() + 1) + 1;
        if level > 64 {
            return Err(crate::limits::past_coordinates());
        }
        let around = self.pad_to(root, level + 1)?;
        let offset = |by: i64| (1u64 << (level - 1)).wrapping_sub(by as u64);
        let id = self.window(self.children(around.id), level, (offset(dx), offset(dy)), &mut Memo::default())?;
        Ok(self.trim(Root { id, level })?)
    }

    /// The square of `level` whose corner is (`x`, `y`) into the 2×2 `block` of such squares.
    fn window(&mut self, mut block: [Id; 4], level: u32, (x, y): (u64, u64), memo: &mut Memo) -> Made {
        // What the window does not reach must not make keys differ.
        for (quarter, id) in block.iter_mut().enumerate() {
            if (x == 0 && quarter & 1 != 0) || (y == 0 && quarter & 2 != 0) {
                *id = EMPTY;
            }
        }
        if block == [EMPTY; 4] || (x, y) == (0, 0) {
            return Ok(block[0]);
        }
        if level == LEAF_LEVEL {
            let leaves = block.map(|id| self.leaf(id));
            return self.find_leaf(Leaf::from_rows(|row| (Leaf::long_row(&leaves, row + y as usize) >> x) as u16));
        }
        if let Some(&id) = memo.get(&block) {
            return Ok(id);
        }
        let (grid, half) = (grid_of(block.map(|id| self.children(id))), 1 << (level - 1));
        let id = self.join_each(&mut |forest, quarter| {
            let (i, j) = (quarter % 2 + (x / half) as usize, quarter / 2 + (y / half) as usize);
            forest.window(
                [grid[j][i], grid[j][i + 1], grid[j + 1][i], grid[j + 1][i + 1]],
                level - 1,
                (x % half, y % half),
                memo,
            )
        })?;
        self.remember(memo, block, id)
    }

    pub(super) fn turn(&mut self, root: Root, symmetry: Symmetry) -> Result<Root> {
        Ok(Root { id: self.turn_square(root.id, root.level, symmetry, &mut Memo::default())?, ..root })
    }

    fn turn_square(&mut self, id: Id, level: u32, symmetry: Symmetry, memo: &mut Memo) -> Made {
        let key = [id, 0, 0, 0];
        if let Some(&turned) = memo.get(&key).or((id == EMPTY).then_some(&EMPTY)) {
            return Ok(turned);
        }
        let turned = if level == LEAF_LEVEL {
            let (leaf, mut rows) = (self.leaf(id), [0; 16]);
            for (x, y) in Rect::square(0, 0, 16).cells().filter(|&(x, y)| leaf.row(y as usize) >> x & 1 != 0) {
                let (x, y) = symmetry.apply(x, y, 15);
                rows[y as usize] |= 1 << x;
            }
            self.find_leaf(Leaf::from_rows(|y| rows[y]))?
        } else {
            let mut children = [EMPTY; 4];
            for (quarter, child) in (0..).zip(self.children(id)) {
                let (x, y) = symmetry.apply(quarter % 2, quarter / 2, 1);
                children[(2 * y + x) as usize] = self.turn_square(child, level - 1, symmetry, memo)?;
            }
            self.join(children)?
        };
        self.remember(memo, key, turned)
    }

    pub(super) fn crop(&mut self, root: Root, area: Rect) -> Result<Root> {
        let area = area.intersection(Rect::EVERYWHERE).moved(-root.corner(), -root.corner());
        Ok(Root { id: self.crop_square(root.id, root.level, area, &mut Memo::default())?, ..root })
    }

    /// `area` is measured from the square's own corner.
    fn crop_square(&mut self, id: Id, level: u32, area: Rect, memo: &mut Memo) -> Made {
        let square = Rect::square(0, 0, 1 << level);
        let kept = square.intersection(area);
        if id == EMPTY || kept.is_empty() || kept == square {
            return Ok(if kept == square { id } else { EMPTY });
        }
        if level == LEAF_LEVEL {
            let (leaf, columns) = (self.leaf(id), ((1u32 << kept.east) - (1 << kept.west)) as u16);
            let row = |y: usize| if (kept.north..kept.south).contains(&(y as i64)) { leaf.row(y) & columns } else { 0 };
            return self.find_leaf(Leaf::from_rows(row));
        }
        // Each side of the area cuts all the squares of one level at the same place.
        let cuts = [kept.west > 0, kept.north > 0, kept.east < square.east, kept.south < square.south];
        let key = [id, u32::from_le_bytes(cuts.map(u8::from)), 0, 0];
        if let Some(&id) = memo.get(&key) {
            return Ok(id);
        }
        let (children, half) = (self.children(id), square.east / 2);
        let id = self.join_each(&mut |forest, quarter| {
            let area = kept.moved(-(quarter as i64 % 2) * half, -(quarter as i64 / 2) * half);
            forest.crop_square(children[quarter], level - 1, area, memo)
        })?;
        self.remember(memo, key, id)
    }

    pub(super) fn blend(&mut self, a: Root, b: Root, blend: Blend) -> Result<Root> {
        let (a, b) = (self.pad_to(a, b.level)?, self.pad_to(b, a.level)?);
        Ok(Root { id: self.blend_squares(a.id, b.id, a.level, blend, &mut Memo::default())?, ..a })
    }

    fn blend_squares(&mut self, a: Id, b: Id, level: u32, blend: Blend, memo: &mut Memo) -> Made {
        if a == EMPTY || b == EMPTY || a == b {
            return Ok(match blend {
                Blend::Union => a.max(b),
                Blend::Without if b == EMPTY => a,
                Blend::Both if a == b => a,
                Blend::Without | Blend::Both => EMPTY,
            });
        }
        let (first, second) = (self.entry(a).0, self.entry(b).0);
        if level == LEAF_LEVEL {
            let word = |k: usize| match blend {
                Blend::Union => first[k] | second[k],
                Blend::Without => first[k] & !second[k],
                Blend::Both => first[k] & second[k],
            };
            return self.find_leaf(Leaf(std::array::from_fn(word)));
        }
        if let Some(&id) = memo.get(&[a, b, 0, 0]) {
            return Ok(id);
        }
        let id = self.join_each(&mut |forest, i| forest.blend_squares(first[i], second[i], level - 1, blend, memo))?;
        self.remember(memo, [a, b, 0, 0], id)
    }

    /// Flips the cells that are set in `patch`.
    pub(crate) fn toggle(&mut self, mut root: Root, patch: &Patch) -> std::result::Result<Root, Full> {
        for (place, rows) in patch.cut(LEAF_LEVEL, 0) {
            root = self.replace(root, LEAF_LEVEL, place, &|forest, id| {
                let leaf = forest.leaf(id);
                forest.find_leaf(Leaf::from_rows(|y| leaf.row(y) ^ rows[y] as u16))
            })?;
        }
        self.trim(root)
    }

    /// Puts what `change` makes of a square in its place. `column` and `row` are counted in squares of its `level`.
    pub(super) fn replace(
        &mut self,
        mut root: Root,
        level: u32,
        (column, row): (i64, i64),
        change: &dyn Fn(&mut Self, Id) -> Made,
    ) -> std::result::Result<Root, Full> {
        while root.level <= level || !root.square().contains(column << level, row << level) {
            root = self.pad(root)?;
        }
        let place = (column - (root.corner() >> level), row - (root.corner() >> level));
        Ok(Root { id: self.replace_below(root.id, root.level - level, place, change)?, ..root })
    }

    fn replace_below(
        &mut self,
        id: Id,
        depth: u32,
        (x, y): (i64, i64),
        change: &dyn Fn(&mut Self, Id) -> Made,
    ) -> Made {
        let Some(depth) = depth.checked_sub(1) else { return change(self, id) };
        let (mut children, quarter) = (self.children(id), (2 * (y >> depth & 1) + (x >> depth & 1)) as usize);
        let changed = self.replace_below(children[quarter], depth, (x, y), change)?;
        if std::mem::replace(&mut children[quarter], changed) == changed { Ok(id) } else { self.join(children) }
    }
}
