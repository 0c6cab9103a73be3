//! The LifeViewer commands in a pattern's comments, such as `[[ ZOOM 8 AUTOSTART ]]`, in our own terms: places on the
//! board, pixels a cell, generations a second.

mod colours;
mod interpreter;
mod marks;
mod pastes;
mod rewrite;
mod tokens;

use quadlife_core::{Error, Pastes};

pub use self::colours::{Colours, css_colour};
pub use self::marks::{Mark, Shape, Style};
pub use self::pastes::PasteCommand;
use self::rewrite::{Measure, Measures};
pub use crate::origin::Origin;

/// Each setting means what the element's attribute of that name does. `None` leaves it to the element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Generations a second.
    pub speed: Option<f64>,
    /// Generations in one step.
    pub stride: Option<u64>,
    /// The generation at which playing stops.
    pub stop: Option<u64>,
    /// The generation at which it starts again.
    pub loop_at: Option<u64>,
    /// Whether it plays at once.
    pub autoplay: Option<bool>,
    /// Whether lines are drawn between the cells.
    pub grid: Option<bool>,
    /// Whether the camera keeps the pattern in view.
    pub follow: Option<bool>,
    /// Whether cells are drawn as hexagons.
    pub hex: Option<bool>,
    /// Which controls are shown.
    pub controls: Option<&'static str>,
    /// The cells from one bold grid line to the next. With 0 there are none.
    pub major_lines: Option<u32>,
    /// How far the camera moves in a generation.
    pub drift: Option<(f64, f64)>,
    /// Its theme, and any colours of its own.
    pub colours: Colours,
    /// Labels, arrows and polygons.
    pub marks: Vec<Mark>,
    /// The starting view.
    pub start: Waypoint,
    /// In order of time.
    pub waypoints: Vec<Waypoint>,
    /// In the script's order.
    pub pastes: Vec<PasteCommand>,
    /// What a reader would have seen and will not, each once: the names of commands, and items past a limit.
    pub passed_over: Vec<String>,
    /// About the first command that would change cells, and cannot be carried out.
    pub refusal: Option<Error>,
    measures: Measures,
}

/// A view that the camera eases to. What it leaves out stays as it was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    /// When the camera arrives.
    pub generation: u64,
    /// The seconds that the board waits for the camera, at the generation of the waypoint before.
    pub pause: f64,
    /// The middle of the view, from west to east.
    pub x: Option<f64>,
    /// The same, from north to south.
    pub y: Option<f64>,
    /// Pixels a cell.
    pub zoom: Option<f64>,
    /// Words to show on the way.
    pub caption: Option<String>,
}

impl Script {
    /// It never fails: see `passed_over` and `refusal`.
    pub fn read(comments: &[String], origin: &Origin) -> Self {
        let start = Waypoint { generation: origin.generation, ..Waypoint::default() };
        let script = Self { start, ..Self::default() };
        interpreter::run(script, &comments.join(" "), origin)
    }

    /// For [`Universe::schedule`](quadlife_core::Universe::schedule).
    pub fn schedule(&self) -> Pastes {
        Pastes::new(self.pastes.iter().flat_map(PasteCommand::pastes))
    }

    /// Whether any of it would mean something else from another origin.
    pub fn depends_on_origin(&self) -> bool {
        self.measures.iter().any(|(_, measure)| *measure != Measure::Refused)
    }

    /// A sentence about `passed_over`, if that has anything.
    pub fn warning(&self) -> Option<String> {
        let names = self.passed_over.join(", ");
        (!names.is_empty()).then(|| format!("these parts of its viewer script were passed over: {names}"))
    }
}
