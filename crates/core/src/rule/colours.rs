//! A colour for each state, to suit any background.

use super::{Family, Rule, RuleFile};

/// Red, green and blue.
type Colour = [u8; 3];

const BLACK: Colour = [0; 3];
const WHITE: Colour = [255; 3];

/// A dying cell cools through these, and fades as it does.
const EMBERS: [Colour; 4] = [[245, 140, 20], [220, 60, 70], [150, 70, 190], [70, 110, 210]];

/// The least difference in lightness, out of 255, at which a single cell can still be seen.
const LEAST_CONTRAST: f32 = 56.0;

impl Rule {
    /// `cell` is the colour of a live cell in two states. State 0 is always the background.
    pub fn colours(&self, background: Colour, cell: Colour) -> Vec<Colour> {
        let clear = |colour| readable(colour, background);
        let colour = |state: u8| match (self.family(), state) {
            (_, 0) => background,
            (Some(Family::File(file)), _) if file.colour(state).is_some() => clear(from_file(file, state, background)),
            (Some(Family::VonNeumann(_)), _) => clear(von_neumann(state)),
            (_, 1) => cell,
            (Some(Family::File(_) | Family::Investigator), _) => clear(hue(state)),
            (Some(Family::History | Family::Super), _) => match state {
                2 => mix(background, [60, 130, 230], 0.3),
                3 => clear([20, 180, 110]),
                4 => mix(background, [235, 60, 60], 0.65),
                5 => clear([240, 170, 0]),
                6 => mix(background, cell, 0.42),
                _ if state % 2 == 1 => clear(hue(state / 2)),
                // What a live state leaves behind is a faint copy of it.
                8 | 10 | 12 => mix(background, hue(state / 2 - 1), 0.3),
                // This label is to go unseen until a live cell touches it.
                24 => mix(background, cell, 0.06),
                _ => mix(background, hue(state), 0.55),
            },
            _ => {
                let age = f32::from(state - 2) / f32::from((self.states() - 3).max(2));
                let (step, part) = (((3.0 * age) as usize).min(2), 3.0 * age);
                mix(mix(EMBERS[step], EMBERS[step + 1], part - step as f32), background, 0.55 * age)
            }
        };
        (0..self.states()).map(|state| colour(state as u8)).collect()
    }
}

/// A file's colours were chosen for its own background, which is dark unless it says otherwise. On the opposite one,
/// greys change places: its white cells would vanish on a white page.
fn from_file(file: &RuleFile, state: u8, background: Colour) -> Colour {
    let colour = file.colour(state).unwrap_or(BLACK);
    let is_grey = colour.iter().max().zip(colour.iter().min()).is_some_and(|(most, least)| most - least < 32);
    let is_opposite = is_light(file.colour(0).unwrap_or(BLACK)) != is_light(background);
    if is_grey && is_opposite { colour.map(|channel| 255 - channel) } else { colour }
}

/// A colour for each kind of cell, so that signals stand out from their wires. An arrow's shade tells its heading.
fn von_neumann(state: u8) -> Colour {
    let (colour, first) = match state {
        ..9 => ([225, 70, 50], 1),
        9..13 => ([95, 125, 200], 9),
        13..17 => ([20, 200, 90], 13),
        17..21 => ([160, 95, 190], 17),
        21..25 => ([250, 70, 170], 21),
        25 => ([175, 150, 80], 25),
        _ => ([255, 170, 0], 26),
    };
    mix(colour, BLACK, 0.07 * f32::from(state - first))
}

fn lightness([red, green, blue]: Colour) -> f32 {
    0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
}

fn is_light(colour: Colour) -> bool {
    lightness(colour) > 127.0
}

fn mix(from: Colour, to: Colour, part: f32) -> Colour {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - part) + f32::from(to[i]) * part).round() as u8)
}

/// Darkens or lightens a colour, as little as will make it stand out.
fn readable(colour: Colour, background: Colour) -> Colour {
    let far = if is_light(background) { BLACK } else { WHITE };
    let shades = (0..=20).map(|step| mix(colour, far, step as f32 / 20.0));
    shades.into_iter().find(|&shade| (lightness(shade) - lightness(background)).abs() >= LEAST_CONTRAST).unwrap_or(far)
}

/// Each is the golden angle round the colour wheel from the last, so that no two early ones are alike.
fn hue(state: u8) -> Colour {
    let sixths = (f32::from(state - 2) * 0.381_966 + 0.05).fract() * 6.0;
    [0.0, 4.0, 2.0]
        .map(|offset: f32| (50.0 + 180.0 * ((((sixths + offset) % 6.0) - 3.0).abs() - 1.0).clamp(0.0, 1.0)) as u8)
}
