//! The values that every build hands to JavaScript, as plain objects. Their comments become TypeScript's.

use quadlife_core::{Raster, Stats};
use tsify::{Ts, Tsify};
use wasm_bindgen::UnwrapThrowExt;

use crate::convert::Result;

/// Declares values that cross: with names in camel case, `None` as `null`, and 64-bit integers as bigints.
macro_rules! shapes {
    ($($shape:item)*) => {$(
        #[derive(serde::Serialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        #[tsify(missing_as_null, large_number_types_as_bigints)]
        $shape
    )*};
}
pub(crate) use shapes;

/// Only reading a value can fail, since none of ours is without a JavaScript form.
pub fn to_js<T: Tsify + serde::Serialize>(shape: T) -> Ts<T> {
    shape.into_ts().ok().unwrap_throw()
}

shapes! {
    #[derive(serde::Deserialize)]
    pub struct Point {
        pub x: f64,
        pub y: f64,
    }

    /// Its corner is its north-west cell. x grows east, and y south.
    #[derive(serde::Deserialize)]
    pub struct Rect {
        pub x: f64,
        pub y: f64,
        pub width: f64,
        pub height: f64,
    }

    /// Packed quads that lie in wasm memory until the next call.
    pub struct Lent {
        x: f64,
        y: f64,
        columns: u32,
        rows: u32,
        address: u32,
    }

    /// An engine's own counters, since it started. A quad is 8×8 cells. Those that an engine lacks stay 0.
    pub struct Counters {
        bytes: f64,
        quads_stepped: f64,
        quads_skipped: f64,
        quads_awake: f64,
        quads_asleep: f64,
        /// The lengths of `quicklife`'s three lists. A Quad4 is 16×16 cells.
        active_quad4s: f64,
        stable_quad4s: f64,
        dead_quad4s: f64,
        cells_visited: f64,
        cells_skipped: f64,
        cache_hits: f64,
        cache_misses: f64,
        nodes: f64,
        collections: f64,
        /// How many shared the last few generations.
        threads: f64,
    }

    /// Where a board stands.
    pub struct Status {
        /// Given when it was opened. Undoing a load brings back the earlier board's.
        pub id: String,
        /// Changes whenever the cells, the rule, the caption or the marks do, other than by running.
        pub revision: u32,
        pub generation: u64,
        pub population: u128,
        /// The starting point's generation.
        pub start: u64,
        /// The first generation that the board knows.
        pub earliest: u64,
        pub rule: String,
        /// How many the rule has.
        pub states: u16,
        pub is_history: bool,
        /// The cells of a bounded grid. An infinite side is 2^62 long.
        pub grid: Option<Rect>,
        /// The one that was asked for. It may be an author's.
        pub engine: &'static str,
        /// The one at work now.
        pub working: &'static str,
        pub counters: Counters,
        /// Why the overlay cannot be shown, if it cannot.
        pub overlay_fault: Option<String>,
    }

    /// What turns one list of a document's texts into the next.
    pub struct Changes {
        /// Of the new list.
        pub length: u32,
        /// Each text that is new, with its place.
        pub texts: Vec<(u32, String)>,
    }
}

/// Rounded, if it lies past 2^53.
impl From<quadlife_core::Rect> for Rect {
    fn from(rect: quadlife_core::Rect) -> Self {
        Self { x: rect.west as f64, y: rect.north as f64, width: rect.width() as f64, height: rect.height() as f64 }
    }
}

impl Point {
    pub fn cell(self) -> Result<(i64, i64)> {
        Ok((crate::convert::coordinate(self.x)?, crate::convert::coordinate(self.y)?))
    }
}

impl Lent {
    /// Packs `raster` into `quads`, which must then stay as they are until JavaScript has read them.
    pub fn of(raster: &Raster, quads: &mut Vec<u8>) -> Result<Ts<Self>> {
        raster.pack_quads(quads)?;
        Ok(Self::covering(raster.area(), raster.shrink(), quads))
    }

    pub fn covering(area: quadlife_core::Rect, shrink: u32, bytes: &[u8]) -> Ts<Self> {
        let ([columns, rows], Rect { x, y, .. }) =
            ([area.width(), area.height()].map(|side| (side >> shrink >> 3) as u32), area.into());
        to_js(Self { x, y, columns, rows, address: bytes.as_ptr() as u32 })
    }
}

impl From<Stats> for Counters {
    fn from(stats: Stats) -> Self {
        Self {
            bytes: stats.bytes as f64,
            quads_stepped: stats.quads_stepped as f64,
            quads_skipped: stats.quads_skipped as f64,
            quads_awake: stats.quads_awake as f64,
            quads_asleep: stats.quads_asleep as f64,
            active_quad4s: stats.active_quad4s as f64,
            stable_quad4s: stats.stable_quad4s as f64,
            dead_quad4s: stats.dead_quad4s as f64,
            cells_visited: stats.cells_visited as f64,
            cells_skipped: stats.cells_skipped as f64,
            cache_hits: stats.cache_hits as f64,
            cache_misses: stats.cache_misses as f64,
            nodes: stats.nodes as f64,
            collections: stats.collections as f64,
            threads: (1 + stats.helpers) as f64,
        }
    }
}
