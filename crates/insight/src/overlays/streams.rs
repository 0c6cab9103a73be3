//! StreamLife's two trees.

use quadlife_core::engines::Inside;
use quadlife_core::{Raster, Rect, Result, Universe};

use crate::Inspection;

/// A picture of the cells that are in the second tree.
pub fn backward(universe: &Universe, area: Rect, shrink: u32) -> Result<Raster> {
    let mut raster = Raster::covering(area, shrink)?;
    if let Inside::StreamLife(engine) = universe.inside() {
        engine.paint_backward(&mut raster);
    }
    Ok(raster)
}

pub fn inspect(universe: &Universe, x: i64, y: i64) -> Result<Inspection> {
    let found = Inspection::new(format!("Cell ({x}, {y})"));
    Ok(found.saying(if !universe.get(x, y) {
        "It is dead, so it is in neither tree."
    } else if backward(universe, Rect::square(x, y, 1), 0)?.get(x, y) {
        "It is in the second tree, since all near it was drifting north or due west."
    } else {
        "It is in the first tree, with all that has not been seen to drift north or due west."
    }))
}
