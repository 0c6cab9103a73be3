//! What a viewer script asks for, in our own terms: places on the board, pixels a cell, generations a second.

use quadlife_core::Rect;

use crate::script::Script;
use crate::text;

/// Each setting means what the element's attribute of that name does. `None` leaves it to the element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub zoom: Option<f64>,
    pub speed: Option<f64>,
    pub stop: Option<u64>,
    pub loop_at: Option<u64>,
    pub autoplay: Option<bool>,
    pub grid: Option<bool>,
    pub follow: Option<bool>,
    pub theme: Option<&'static str>,
    /// How far the camera moves in a generation.
    pub drift: Option<(f64, f64)>,
    pub background: Option<[u8; 3]>,
    pub cell_colour: Option<[u8; 3]>,
    pub grid_colour: Option<[u8; 3]>,
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub x: f64,
    pub y: f64,
    /// The zoom at which it has its full size.
    pub zoom: f64,
    pub text: String,
}

/// LifeViewer's themes, by number and by name, that have a near relation here.
const THEMES: [(&[&str], &str); 6] = [
    (&["0", "mono"], "dark"),
    (&["1", "blues"], "ocean"),
    (&["2", "fire"], "ember"),
    (&["3", "poison"], "phosphor"),
    (&["6", "inverse"], "light"),
    (&["book"], "paper"),
];

impl Presentation {
    /// Labels are measured from the corner of `origin`, and the camera from its middle.
    pub fn new(script: Script, origin: Rect) -> Self {
        let number = |name| script.get(name).map(decimal);
        let switch = |name| script.get(name).map(|value| value == "on");
        let colour = |name| script.colours.iter().find(|(known, _)| *known == name).map(|&(_, colour)| colour);
        let (west, north) = (origin.west as f64, origin.north as f64);
        let (steps_a_second, step) = (number("gps"), number("step"));
        let labels = script.labels.iter().map(|label| Label {
            x: west + decimal(&label.x),
            y: north + decimal(&label.y),
            zoom: zoom(decimal(&label.zoom)),
            text: label.text.clone(),
        });
        Self {
            x: number("x").map(|x| west + (origin.width() - 1) as f64 / 2.0 + x),
            y: number("y").map(|y| north + (origin.height() - 1) as f64 / 2.0 + y),
            zoom: number("zoom").map(zoom),
            speed: steps_a_second.or(step).map(|_| steps_a_second.unwrap_or(60.0) * step.unwrap_or(1.0)),
            stop: script.get("stop").and_then(text::natural),
            loop_at: script.get("loop").and_then(text::natural),
            autoplay: switch("autoplay"),
            grid: switch("grid"),
            follow: switch("follow"),
            theme: script.get("theme").and_then(|name| Some(THEMES.iter().find(|(names, _)| names.contains(&name))?.1)),
            drift: script
                .get("track")
                .and_then(|both| both.split_once(' '))
                .map(|(dx, dy)| (fraction(dx), fraction(dy))),
            background: colour("background"),
            cell_colour: colour("alive"),
            grid_colour: colour("grid"),
            labels: labels.collect(),
        }
    }
}

/// LifeViewer writes one nth as -n.
fn zoom(written: f64) -> f64 {
    if written < 0.0 { -1.0 / written } else { written }
}

fn fraction(word: &str) -> f64 {
    word.split_once('/').map_or_else(|| decimal(word), |(above, below)| decimal(above) / decimal(below))
}

/// The value of a word that the script's reader has checked. `str::parse` would add tables to every embed's download,
/// to round digits that no camera can show.
fn decimal(word: &str) -> f64 {
    let digits =
        word.bytes().filter(u8::is_ascii_digit).fold(0.0, |value, digit| 10.0 * value + f64::from(digit - b'0'));
    let scale = word.bytes().skip_while(|&byte| byte != b'.').skip(1).fold(1.0, |scale, _| 10.0 * scale);
    if word.starts_with('-') { -digits / scale } else { digits / scale }
}
