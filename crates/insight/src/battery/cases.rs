//! The patterns that an author's engine is tried on. Each is aimed at one common mistake.

use quadlife_core::rule::cell;
use quadlife_core::{Rect, Result, Symmetry, Tree, soup};

pub struct Case {
    pub name: &'static str,
    pub cells: Tree,
    pub generations: u64,
    /// Its cells are read after every so many generations.
    pub stride: u64,
}

/// It flies south-east.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The simplest come first, so that the first to fail says the most. None reaches further than `reach` to begin with.
pub fn all(reach: i64) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let mut add = |name, generations, cells: Tree| -> Result<()> {
        cases.push(Case {
            name,
            cells: cells.cropped(Rect::square(0, 0, 1).grown(reach - 1))?,
            generations,
            stride: 1,
        });
        Ok(())
    };
    let soup = |area, density, seed| soup(area, density, seed, usize::MAX);
    let glider = Tree::from_cells(GLIDER)?;
    let mirrors = || Symmetry::all().filter(|symmetry| !symmetry.swap_axes);

    add("an empty board", 2, Tree::default())?;
    add("a lone cell", 2, Tree::from_cells([(4, 4)])?)?;
    add("a blinker", 6, Tree::from_cells(Rect::new(3, 4, 3, 1).cells())?)?;
    add("a glider", 12, glider.moved(3, 3)?)?;
    for around in 0..=cell::ALL {
        let cells = Rect::square(-1, -1, 3).cells().filter(|&(dx, dy)| around & cell::at(dx, dy) != 0);
        add("every neighbourhood", 1, Tree::from_cells(cells)?.moved(5, 5)?)?;
    }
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
    // A board that is not being checked reads the cells only now and then.
    let cells = soup(Rect::square(-6, -6, 12), 0.4, 3)?;
    cases.push(Case { name: "several steps between two calls of cells()", cells, generations: 21, stride: 3 });
    Ok(cases)
}
