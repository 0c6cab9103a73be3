//! An overlay may have tens of thousands of shapes in a frame, too many to cross as objects. They cross as one array
//! of numbers, and `tables` tells TypeScript which field lies where.

macro_rules! records {
    ($($(#[$about:meta])* $name:ident { $($field:ident),* })*) => {
        $(
            $(#[$about])*
            pub struct $name { $(pub $field: f64),* }

            impl $name {
                pub fn numbers(self) -> impl IntoIterator<Item = f64> {
                    [$(self.$field),*]
                }
            }
        )*

        /// Each record's name, and its fields in order.
        pub const LAYOUTS: &[(&str, &[&str])] = &[$((stringify!($name), &[$(stringify!($field)),*])),*];
    };
}

records! {
    /// A Quad4, or one of `simd`'s tiles. `list` is an `Activity`. `quads` is 1 for a Quad4, and then each quarter is a
    /// Quad3's state byte, plus `WILL_STEP` if the next tick will compute it.
    Tile { x, y, side, list, quads, nw, ne, sw, se }
    /// A place where HashLife uses a node, cut to the part that is near the view. The finest have a `number` from 1,
    /// and some of those a `colour` from 1. Each is otherwise 0.
    Node { x, y, width, height, level, number, colour }
    /// What `sparse`, `abrash` or `stafford` has for one cell. `alive` and `visited` are 0 or 1. `place` is its
    /// number within its triplet.
    Stored { x, y, alive, visited, count, change, place }
    /// `dx` and `dy` are how far it moves in a period, and its path is clear for so many `periods`. `plotted` is 0 or 1.
    Ship { x, y, width, height, dx, dy, periods, plotted }
    /// Cells of one state in a row, from west to east.
    Run { x, y, length, state }
    /// A point of the page's chart. `after` counts generations from the earliest.
    Sample { after, population }
}

pub const WILL_STEP: u16 = 256;
