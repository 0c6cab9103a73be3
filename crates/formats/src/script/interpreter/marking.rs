//! The commands that make marks, and those that style the marks that follow them.

use super::Interpreter;
use crate::script::rewrite::Measure;
use crate::script::tokens::zoom;
use crate::script::{Mark, Shape, Style};

const MOST_POINTS: usize = 1000;

/// The style that the next mark of each kind will have.
#[derive(Default)]
pub struct Styles([Style; KINDS.len()]);

const KINDS: [&str; 3] = ["LABEL", "ARROW", "POLY"];

impl Styles {
    /// The style that a command such as `ARROWSIZE` is about, and the rest of its name.
    pub fn of<'a>(&mut self, command: &'a str) -> Option<(&mut Style, &'a str)> {
        KINDS.iter().zip(&mut self.0).find_map(|(kind, style)| Some((style, command.strip_prefix(kind)?)))
    }
}

impl Interpreter<'_> {
    /// `None` for a command that is not one of these, or has the wrong arguments.
    pub(super) fn obey_mark(&mut self, command: &str) -> Option<()> {
        let (style, property) = self.styles.of(command).map(|(style, property)| (*style, property))?;
        match command {
            "LABEL" => self.mark(Shape::Label, style),
            "ARROW" => self.mark(Shape::Arrow, style),
            "POLYLINE" => self.mark(Shape::Line, style),
            "POLYFILL" => self.mark(Shape::Fill, style),
            _ => {
                *self.styles.of(command)?.0 = self.restyled(style, property)?;
                Some(())
            }
        }
    }

    fn restyled(&mut self, mut style: Style, property: &str) -> Option<Style> {
        let tokens = &mut self.tokens;
        match property {
            "SIZE" => style.size = Some(tokens.positive()?.min(128.0)),
            "ALPHA" => style.alpha = Some(tokens.number()?.clamp(0.0, 1.0)),
            "VIEWDIST" => style.reach = if tokens.has("OFF") { None } else { Some(tokens.positive()?) },
            "TRACK" => style.drift = Some(if tokens.has("FIXED") { (0.0, 0.0) } else { tokens.pair()? }),
            "SHADOW" => _ = tokens.has("OFF"),
            "T" if tokens.has("ALL") => style.generations = None,
            "T" => {
                let (first, last) = (self.time()?, self.time()?);
                style.generations = Some((first, last, self.tokens.natural().unwrap_or(0)));
                self.expires_at(last + 1, "");
            }
            _ => return None,
        }
        Some(style)
    }

    fn mark(&mut self, shape: Shape, mut style: Style) -> Option<()> {
        let tokens = &mut self.tokens;
        let numbers = std::iter::from_fn(|| Some((tokens.number()?, tokens.last.clone())));
        let (numbers, places): (Vec<f64>, Vec<_>) = numbers.take(2 * MOST_POINTS + 2).unzip();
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

        for (i, (&value, place)) in coordinates.iter().zip(places).enumerate() {
            self.script.measures.push((place, Measure::FromCorner { axis: i % 2, value, drift: style.drift }));
        }
        if let Some((_, last, _)) = style.generations {
            self.expires_at(last + 1, "");
        }
        let [west, north] = self.origin.corner();
        let points = coordinates.chunks(2).map(|point| (west + point[0], north + point[1])).collect();
        if self.has_room(self.script.marks.len(), "labels, arrows and polygons") {
            self.script.marks.push(Mark { shape, points, text, zoom: own, zooms, style });
        }
        Some(())
    }
}
