//! The patterns that an author's engine is tried on. Each is aimed at one common mistake.

use quadlife_core::rule::cell;
use quadlife_core::tree::Blend;
use quadlife_core::{Rect, Result, Symmetry, Tree};

pub struct Case {
    pub name: &'static str,
    pub cells: Tree,
    pub generations: u64,
    /// Its cells are read after every so many generations.
    pub stride: u64,
}

/// It flies south-east.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn mirrors() -> impl Iterator<Item = Symmetry> {
    Symmetry::all().filter(|symmetry| !symmetry.swap_axes)
}

fn soup(area: Rect, density: f64, seed: u64) -> Result<Tree> {
    quadlife_core::soup(area, density, seed, usize::MAX)
}

/// Cases that are read after every generation, each cut to one area.
struct Cases(Vec<Case>, Rect);

impl Cases {
    /// The simplest come first, so that the first to fail says the most.
    fn simplest(area: Rect) -> Result<Self> {
        let mut cases = Self(Vec::new(), area);
        // Away from the origin, unless a small grid has no room there.
        let middle = if area.covers(Rect::square(0, 0, 12)) { 5 } else { 0 };
        let mut add = |name, generations, cells: Tree| cases.add(name, generations, cells.moved(middle, middle)?);
        add("an empty board", 2, Tree::default())?;
        add("a lone cell", 2, Tree::from_cells([(-1, -1)])?)?;
        add("a blinker", 6, Tree::from_cells(Rect::new(-2, -1, 3, 1).cells())?)?;
        add("a glider", 12, Tree::from_cells(GLIDER)?.moved(-2, -2)?)?;
        for around in 0..=cell::ALL {
            let cells = Rect::square(-1, -1, 3).cells().filter(|&(dx, dy)| around & cell::at(dx, dy) != 0);
            add("every neighbourhood", 1, Tree::from_cells(cells)?)?;
        }
        Ok(cases)
    }

    fn add(&mut self, name: &'static str, generations: u64, cells: Tree) -> Result<()> {
        self.0.push(Case { name, cells: cells.cropped(self.1)?, generations, stride: 1 });
        Ok(())
    }
}

/// For a torus or a plane that has these cells.
pub fn on_a_grid(grid: Rect) -> Result<Vec<Case>> {
    let (mut cases, Rect { west, north, east, south }) = (Cases::simplest(grid)?, grid);
    let near = |(x, y): (i64, i64), seed| soup(Rect::square(x - 6, y - 6, 12), 0.45, seed);
    for seed in 0..3 {
        let both = |one, other| near(one, seed)?.blended(&near(other, seed + 8)?, Blend::Union);
        cases.add("the west and east edges", 8, both((west, 0), (east, 0))?)?;
        cases.add("the north and south edges", 8, both((0, north), (0, south))?)?;
        cases.add("the corners", 8, both((west, north), (east, south))?)?;
        cases.add("the corners", 8, both((east, north), (west, south))?)?;
    }
    for mirror in mirrors() {
        let glider = Tree::from_cells(GLIDER)?.moved(east - 6, south - 6)?.turned(mirror)?;
        cases.add("a glider that flies into a corner", 48, glider)?;
    }
    cases.add("a soup", 100, soup(Rect::square(-32, -32, 64), 0.35, 0)?)?;
    Ok(cases.0)
}

/// Cases that are read only now and then, as a board that is not being checked reads them.
pub fn jumps(area: Rect, can_jump: bool) -> Result<Vec<Case>> {
    let (cells, glider) =
        (soup(Rect::square(-6, -6, 12), 0.4, 3)?.cropped(area)?, Tree::from_cells(GLIDER)?.cropped(area)?);
    if !can_jump {
        return Ok(vec![Case {
            name: "several steps between two calls of cells()",
            cells,
            generations: 21,
            stride: 3,
        }]);
    }
    let jump = |stride, cells: &Tree| Case {
        name: "a jump by advance()",
        cells: cells.clone(),
        generations: 3 * stride,
        stride,
    };
    let short = [2, 3, 4, 5, 7, 8, 16, 33, 100].map(|stride| jump(stride, &cells));
    Ok(short.into_iter().chain([256, 1000, 4100].map(|stride| jump(stride, &glider))).collect())
}

/// None reaches further than `reach` to begin with.
pub fn on_the_plane(reach: i64) -> Result<Vec<Case>> {
    let mut cases = Cases::simplest(Rect::square(0, 0, 1).grown(reach - 1))?;
    let mut add = |name, generations, cells| cases.add(name, generations, cells);
    let glider = Tree::from_cells(GLIDER)?;
    for mirror in mirrors() {
        add("negative coordinates", 40, glider.moved(-6, -6)?.turned(mirror)?)?;
        add("negative coordinates", 10, soup(Rect::square(3, 3, 12), 0.4, 1)?.turned(mirror)?)?;
    }
    for density in [1.0, 0.9, 0.7] {
        add("crowded cells", 6, soup(Rect::new(-35, -4, 70, 9), density, 2)?)?;
    }
    for border in (3..62).map(|power| 1 << power).take_while(|&border| border + 16 < reach) {
        let name = if border <= 256 { "word and tile borders" } else { "large coordinates" };
        for mirror in mirrors() {
            add(name, 24, glider.moved(border - 5, border - 5)?.turned(mirror)?)?;
            add(name, 8, soup(Rect::square(border - 6, border - 6, 12), 0.4, border as u64)?.turned(mirror)?)?;
        }
    }
    for seed in 0..3 {
        add("a soup", 100, soup(Rect::square(-20, -20, 40), 0.35, seed)?)?;
    }
    for mirror in mirrors() {
        add("a far-flying glider", 4400, glider.turned(mirror)?)?;
    }
    Ok(cases.0)
}
