//! The three ways to write a Larger than Life rule.
//!
//! ```text
//!   R5,C0,M1,S34..58,B34..45,NM    MCell's: one range each, and M says whether a cell counts itself
//!   5,34,45,34,58                  Kellie Evans's, for the same rule
//!   R5,C2,S33-57,B34-45            HROT: any ranges, and a cell does not count itself
//! ```

use std::ops::RangeInclusive;

use super::shape::Tiling;
use super::{Counts, Larger, Shape, Transitions};
use crate::rule::refuse;
use crate::rule::{Family, LONGEST_RULE, Rule, Table, cell};
use crate::{Grid, Result, excerpt};

type Ranges = Vec<RangeInclusive<i32>>;

pub fn is_spelling(lower: &str) -> bool {
    lower.strip_prefix('r').unwrap_or(lower).starts_with(|c: char| c.is_ascii_digit()) && lower.contains(',')
}

/// A rule's parts, as they were written.
#[derive(Default)]
struct Parts<'a> {
    range: Option<i32>,
    states: i32,
    middle: Option<i32>,
    birth: Option<Ranges>,
    survival: Option<Ranges>,
    /// All that follows the `N`.
    shape: &'a str,
}

impl<'a> Parts<'a> {
    fn read(lower: &'a str) -> Option<Self> {
        let numbers: Option<Vec<i32>> = lower.split(',').map(number).collect();
        if let Some(&[range, least_birth, most_birth, least, most]) = numbers.as_deref() {
            let (birth, survival) = (Some(vec![least_birth..=most_birth]), Some(vec![least..=most]));
            return Some(Self { range: Some(range), middle: Some(1), birth, survival, ..Self::default() });
        }
        let (mut parts, mut key, mut seen) = (Self::default(), "", Vec::new());
        // Weights come last, and may have a comma of their own.
        let (fields, weights) = lower.find(",nw").map_or((lower, ""), |at| (&lower[..at], &lower[at + 2..]));
        parts.shape = weights;
        for field in fields.split(',').filter(|field| !field.is_empty()) {
            // A field with no letter goes on with the list before it.
            let is_keyed = field.starts_with(|c: char| c.is_ascii_alphabetic());
            let value = &field[usize::from(is_keyed)..];
            if is_keyed {
                key = Some(&field[..1]).filter(|key| !seen.contains(key))?;
                seen.push(key);
            }
            match key {
                "r" if is_keyed => parts.range = Some(number(value)?),
                "c" if is_keyed => parts.states = number(value)?,
                "m" if is_keyed => parts.middle = Some(number(value).filter(|&middle| middle < 2)?),
                "n" if is_keyed && weights.is_empty() => parts.shape = value,
                "b" | "s" => {
                    let list = if key == "b" { &mut parts.birth } else { &mut parts.survival }.get_or_insert_default();
                    if !value.is_empty() {
                        let (least, most) = value.split_once("..").or(value.split_once('-')).unwrap_or((value, value));
                        list.push(number(least)?..=number(most)?);
                    }
                }
                _ => return None,
            }
        }
        Some(parts)
    }
}

fn number(digits: &str) -> Option<i32> {
    digits.parse().ok().filter(|_| !digits.starts_with(['+', '-']))
}

fn hex_digits(text: &str) -> Option<Vec<u8>> {
    text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect()
}

/// Reads what follows the `N`: a letter, or `@` or `W` and their digits. Also gives any weights for the states.
fn read_shape(text: &str, range: i64, states: u16) -> std::result::Result<(Shape, Option<Vec<u8>>), String> {
    let (letter, rest) = (text.chars().next().unwrap_or('m'), text.get(1..).unwrap_or(""));
    let (rest, tiling) = match (rest.strip_suffix('h'), rest.strip_suffix('l')) {
        (Some(digits), _) => (digits, Tiling::Hexagons),
        (_, Some(digits)) => (digits, Tiling::Triangles),
        _ => (rest, Tiling::Squares),
    };
    let cells = (2 * range as usize + 1).pow(2);
    // The digits give the cells in reading order.
    let listed = |weights: Vec<i32>| {
        Shape::new(range, tiling, &|x, y| weights[((y + range) * (2 * range + 1) + x + range) as usize])
    };
    match letter {
        '@' => {
            let digits = hex_digits(rest).filter(|digits| digits.len() == cells / 4);
            let digits = digits.ok_or(format!("needs {} hexadecimal digits after N@", cells / 4))?;
            let mut bits: Vec<i32> =
                digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| i32::from(digit >> bit & 1))).collect();
            bits.insert(cells / 2, 1);
            Ok((listed(bits), None))
        }
        'w' => {
            let (places, of_states) = rest.split_once(',').map_or((rest, None), |(places, rest)| (places, Some(rest)));
            let digits = hex_digits(places).filter(|digits| [cells, 2 * cells].contains(&digits.len()));
            let digits =
                digits.ok_or(format!("needs {cells} weights after NW, each of one hexadecimal digit or two"))?;
            let weight = |digits: &[u8]| {
                // The top bit is the sign.
                let size = digits[1..].iter().fold(i32::from(digits[0] & 7), |high, &low| 16 * high + i32::from(low));
                if digits[0] < 8 { size } else { -size }
            };
            let of_states = of_states.map(|text| hex_digits(text).filter(|weights| weights.len() == states.into()));
            let of_states =
                of_states.map(|weights| weights.ok_or(format!("needs a weight for each of its {states} states")));
            Ok((listed(digits.chunks(digits.len() / cells).map(weight).collect()), of_states.transpose()?))
        }
        _ => {
            let shape = Shape::named(letter, range).filter(|_| text.len() <= 1);
            let unknown =
                format!("has the neighbourhood N{}, which Golly lacks too", excerpt(&text.to_ascii_uppercase()));
            Ok((shape.ok_or(unknown)?, None))
        }
    }
}

pub fn rule(name: &str, lower: &str, grid: Grid) -> Result<Rule> {
    let Some(Parts {
        range: Some(range),
        states,
        middle,
        birth: Some(birth),
        survival: Some(survival),
        shape: letters,
    }) = Parts::read(lower)
    else {
        return refuse(name, "should be written as R5,C2,S33-57,B34-45 or as R5,C0,M1,S34..58,B34..45,NM");
    };
    let longest = match letters {
        "g" => 50,
        "l" => 250,
        _ => 500,
    };
    if !(1..=longest).contains(&range) || states > 256 {
        return refuse(name, &format!("needs a range from 1 to {longest}, and at most 256 states"));
    }
    let states = states.max(2) as u16;
    let (shape, state_weights) = read_shape(letters, range.into(), states).or_else(|why| refuse(name, &why))?;

    // Weights say for themselves what the middle cell counts. Any other shape has one that `all` leaves out.
    let is_weighted = letters.starts_with('w');
    let heaviest_state = state_weights.iter().flatten().max().map_or(1, |&weight| i32::from(weight));
    let all = shape.greatest_count() * heaviest_state - i32::from(!is_weighted);
    let most = all + middle.unwrap_or(0);
    if birth.iter().chain(&survival).any(|counts| counts.is_empty() || *counts.end() > most) {
        return refuse(name, &format!("needs its counts to go upward, from 0 to at most {most}"));
    }
    let written = Transitions { birth: Counts::of(birth.clone()), survival: Counts::of(survival.clone()) };
    let head = format!("R{range},C{}", if states == 2 { 0 } else { states });
    let letters = if letters.is_empty() { "M".into() } else { letters.to_ascii_uppercase() };
    let canonical = match (middle, &survival[..], &birth[..]) {
        (Some(middle), [s], [b]) => {
            format!("{head},M{middle},S{}..{},B{}..{},N{letters}", s.start(), s.end(), b.start(), b.end())
        }
        (Some(_), ..) => return refuse(name, "has M, and so takes one range of counts after each of S and B"),
        (None, ..) if letters == "M" => format!("{head},S{},B{}", written.survival, written.birth),
        (None, ..) => format!("{head},S{},B{},N{letters}", written.survival, written.birth),
    };
    let Some(grid) = grid.for_range(shape.range) else {
        return refuse(name, "is Larger than Life, which runs only on a plane, or on a torus with no shift");
    };
    // A pattern's file could not name it.
    if canonical.len() + grid.to_string().len() >= LONGEST_RULE {
        return refuse(name, &format!("is too long: a rule must have fewer than {LONGEST_RULE} characters"));
    }

    let has_background = states == 2 && written.birth.contains(0);
    let alternates = has_background && !written.survival.contains(all);
    let phases = if has_background { written.against_background(all) } else { [written.clone(), written] };
    let phases = if middle == Some(1) || is_weighted { phases } else { phases.map(Transitions::counting_the_middle) };
    let neighbours = if shape.tiling == Tiling::Hexagons { cell::HEXAGONAL } else { cell::MOORE };
    let larger = Larger { states, shape, state_weights, phases, alternates };
    if larger.fills_empty_space() && !grid.is_bounded() {
        return refuse(name, "gives birth in empty space, so it needs a bounded grid, such as :T200,200");
    }
    let rule = Rule { grid, ..Rule::plain(String::new(), Table::default(), neighbours) };
    Ok(rule.of_family(canonical, Family::Larger(larger)))
}
