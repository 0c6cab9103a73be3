//! What a pattern's viewer script asks for.

use quadlife_formats::script::{self, Shape};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Board;
use crate::shapes::{Point, Rect, shapes, to_js};

shapes! {
    /// Most of these are named after the attribute that would say the same.
    pub struct Script {
        x: Option<f64>,
        y: Option<f64>,
        zoom: Option<f64>,
        speed: Option<f64>,
        stride: Option<u64>,
        stop: Option<u64>,
        #[serde(rename = "loop")]
        loop_at: Option<u64>,
        autoplay: Option<bool>,
        grid: Option<bool>,
        follow: Option<bool>,
        hex: Option<bool>,
        controls: Option<&'static str>,
        /// The cells from one bold grid line to the next. With 0 there are none.
        major_lines: Option<u32>,
        theme: Option<&'static str>,
        /// How far the camera moves in a generation.
        drift: Option<Point>,
        /// CSS colours.
        background: Option<String>,
        cell_colour: Option<String>,
        grid_colour: Option<String>,
        major_colour: Option<String>,
        /// One for each of the rule's states.
        state_colours: Vec<Option<String>>,
        /// The pattern's box and generation, as it was first read.
        frame: Rect,
        began: u64,
        annotations: Vec<Annotation>,
        /// From the starting view on. There are none unless there is a waypoint or a caption.
        tour: Vec<Waypoint>,
    }

    /// A label, an arrow or a polygon. `quadlife_formats::script::Mark` explains the fields.
    pub struct Annotation {
        #[tsify(type = r#""label" | "arrow" | "line" | "fill""#)]
        shape: &'static str,
        points: Vec<Point>,
        label: String,
        zoom: f64,
        zooms: (f64, f64),
        colour: Option<String>,
        size: Option<f64>,
        alpha: Option<f64>,
        generations: Option<(u64, u64, u64)>,
        reach: Option<f64>,
        drift: Option<Point>,
    }

    pub struct Waypoint {
        generation: u64,
        /// The seconds that the board waits for the camera, at the generation of the waypoint before.
        pause: f64,
        /// What is `null` stays as it was.
        x: Option<f64>,
        y: Option<f64>,
        zoom: Option<f64>,
        caption: Option<String>,
    }
}

fn css(colour: Option<[u8; 3]>) -> Option<String> {
    colour.map(|[red, green, blue]| format!("rgb({red},{green},{blue})"))
}

fn point((x, y): (f64, f64)) -> Point {
    Point { x, y }
}

#[wasm_bindgen]
impl Board {
    pub fn script(&self) -> Ts<Script> {
        let caption = self.owner.board().caption();
        let (origin, script) = (caption.origin(), caption.script());
        let annotation = |script::Mark { shape, points, text, zoom, zooms, style }| {
            let script::Style { colour, size, alpha, generations, reach, drift } = style;
            let shape = match shape {
                Shape::Label => "label",
                Shape::Arrow => "arrow",
                Shape::Line => "line",
                Shape::Fill => "fill",
            };
            let (points, colour, drift) =
                (points.into_iter().map(point).collect(), css(colour), drift.or(script.drift).map(point));
            Annotation { shape, points, label: text, zoom, zooms, colour, size, alpha, generations, reach, drift }
        };
        let waypoint = |script::Waypoint { generation, pause, x, y, zoom, caption }| Waypoint {
            generation,
            pause,
            x,
            y,
            zoom,
            caption,
        };
        let colours = &script.colours;
        let has_tour = !script.waypoints.is_empty() || script.start.caption.is_some();
        to_js(Script {
            x: script.start.x,
            y: script.start.y,
            zoom: script.start.zoom,
            speed: script.speed,
            stride: script.stride,
            stop: script.stop,
            loop_at: script.loop_at,
            autoplay: script.autoplay,
            grid: script.grid,
            follow: script.follow,
            hex: script.hex,
            controls: script.controls,
            major_lines: script.major_lines,
            theme: colours.theme,
            drift: script.drift.map(point),
            background: css(colours.background),
            cell_colour: css(colours.cell),
            grid_colour: css(colours.grid),
            major_colour: css(colours.major_lines),
            state_colours: colours.of_states(self.universe().rule()).into_iter().map(css).collect(),
            frame: origin.frame.into(),
            began: origin.generation,
            annotations: script.marks.into_iter().map(annotation).collect(),
            tour: [script.start].into_iter().chain(script.waypoints).filter(|_| has_tour).map(waypoint).collect(),
        })
    }
}
