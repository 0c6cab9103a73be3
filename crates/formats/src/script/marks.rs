//! Labels, arrows and polygons, and the commands that style those that follow them.

use super::Origin;
use super::tokens::{Tokens, zoom};

const MOST_POINTS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Label,
    Arrow,
    Line,
    Fill,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub shape: Shape,
    /// A whole number is a cell's middle.
    pub points: Vec<(f64, f64)>,
    pub text: String,
    /// The zoom at which it has its own size.
    pub zoom: f64,
    /// It shows from the first of these zooms to the second.
    pub zooms: (f64, f64),
    pub style: Style,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub colour: Option<[u8; 3]>,
    /// In pixels: a label's height, or a line's width.
    pub size: Option<f64>,
    pub alpha: Option<f64>,
    /// The first and last generation that it shows in, and how many at each end it fades over.
    pub generations: Option<(u64, u64, u64)>,
    /// It shows only while the camera is within so many cells.
    pub reach: Option<f64>,
    /// Cells a generation. Without it, a mark travels with a tracking camera.
    pub drift: Option<(f64, f64)>,
}

/// The style that the next mark of each kind will have.
#[derive(Default)]
pub struct Styles([Style; KINDS.len()]);

const KINDS: [&str; 3] = ["LABEL", "ARROW", "POLY"];

impl Styles {
    /// The style that a command such as `ARROWSIZE` is about, and the rest of its name.
    pub fn of<'a>(&mut self, command: &'a str) -> Option<(&mut Style, &'a str)> {
        KINDS.iter().zip(&mut self.0).find_map(|(kind, style)| Some((style, command.strip_prefix(kind)?)))
    }

    /// `None` for a command that is not one of these, or has the wrong arguments.
    pub fn obey(&mut self, command: &str, tokens: &mut Tokens, origin: &Origin, marks: &mut Vec<Mark>) -> Option<()> {
        let (style, property) = self.of(command)?;
        match (command, property) {
            ("LABEL", _) => marks.push(mark(Shape::Label, *style, tokens, origin)?),
            ("ARROW", _) => marks.push(mark(Shape::Arrow, *style, tokens, origin)?),
            ("POLYLINE", _) => marks.push(mark(Shape::Line, *style, tokens, origin)?),
            ("POLYFILL", _) => marks.push(mark(Shape::Fill, *style, tokens, origin)?),
            (_, "SIZE") => style.size = Some(tokens.positive()?.min(128.0)),
            (_, "ALPHA") => style.alpha = Some(tokens.number()?.clamp(0.0, 1.0)),
            (_, "VIEWDIST") => style.reach = if tokens.has("OFF") { None } else { Some(tokens.positive()?) },
            (_, "TRACK") => style.drift = Some(if tokens.has("FIXED") { (0.0, 0.0) } else { tokens.pair()? }),
            (_, "T") if tokens.has("ALL") => style.generations = None,
            (_, "T") => {
                let (first, last) = (origin.after(tokens.natural()?), origin.after(tokens.natural()?));
                style.generations = Some((first, last, tokens.natural().unwrap_or(0)));
            }
            _ => return None,
        }
        Some(())
    }
}

fn mark(shape: Shape, mut style: Style, tokens: &mut Tokens, origin: &Origin) -> Option<Mark> {
    let numbers: Vec<f64> = std::iter::from_fn(|| tokens.number()).take(2 * MOST_POINTS + 2).collect();
    let coordinates = match shape {
        Shape::Label => 2,
        Shape::Arrow => 4,
        Shape::Line | Shape::Fill => numbers.len().max(5) - 1,
    };
    let (coordinates, zooms) = numbers.split_at_checked(coordinates).filter(|_| coordinates % 2 == 0)?;
    let (own, zooms) = match *zooms {
        [own] => zoom(own).map(|own| (own, (own / 4.0, own * 4.0)))?,
        [own, least, most] => (zoom(own)?, (zoom(least)?, zoom(most)?)),
        _ => return None,
    };
    // It may come before a label's text, or after it.
    let is_fixed = tokens.has("FIXED");
    let text = if shape == Shape::Label { tokens.string()? } else { String::new() };
    if is_fixed || tokens.has("FIXED") {
        style.drift = Some((0.0, 0.0));
    }
    let points = coordinates.chunks(2).map(|point| origin.place((point[0], point[1]))).collect();
    Some(Mark { shape, points, text, zoom: own, zooms, style })
}
