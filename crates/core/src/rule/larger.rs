//! Larger than Life: births and survivals go by how many cells live within a wide neighbourhood.

use std::ops::RangeInclusive;

use super::parse::refuse;
use super::{Family, Rule, Table, cell};
use crate::{Grid, Result, excerpt};

const LONGEST_RANGE: u32 = 500;

type Counts = RangeInclusive<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Square,
    Diamond,
    Circle,
}

#[derive(Clone, Debug)]
pub struct Larger {
    pub range: i64,
    pub states: u16,
    shape: Shape,
    /// Both count the cell itself, whatever the notation did.
    pub birth: Vec<Counts>,
    pub survival: Vec<Counts>,
}

impl Larger {
    /// How far east and west the neighbourhood reaches, `dy` rows from its middle.
    pub fn reach(&self, dy: i64) -> i64 {
        match self.shape {
            Shape::Square => self.range,
            Shape::Diamond => self.range - dy.abs(),
            // Nearer than the range plus a half.
            Shape::Circle => (self.range * self.range + self.range - dy * dy).isqrt(),
        }
    }

    /// `count` includes the cell itself.
    pub fn lives(&self, is_alive: bool, count: u32) -> bool {
        if is_alive { &self.survival } else { &self.birth }.iter().any(|counts| counts.contains(&count))
    }

    fn cells(&self) -> u32 {
        (-self.range..=self.range).map(|dy| 2 * self.reach(dy) as u32 + 1).sum()
    }
}

pub(super) fn is_spelling(lower: &str) -> bool {
    lower.strip_prefix('r').unwrap_or(lower).starts_with(|c: char| c.is_ascii_digit()) && lower.contains(',')
}

/// A rule's parts, as they were written.
#[derive(Default)]
struct Parts<'a> {
    range: Option<u32>,
    states: u32,
    /// Only the older notation says whether the cell itself is counted.
    middle: Option<u32>,
    birth: Option<Vec<Counts>>,
    survival: Option<Vec<Counts>>,
    shape: &'a str,
}

impl<'a> Parts<'a> {
    fn read(lower: &'a str) -> Option<Self> {
        let numbers: Option<Vec<u32>> = lower.split(',').map(number).collect();
        // Kellie Evans's notation.
        if let Some(&[range, least_birth, most_birth, least, most]) = numbers.as_deref() {
            let (birth, survival) = (Some(vec![least_birth..=most_birth]), Some(vec![least..=most]));
            return Some(Self { range: Some(range), middle: Some(1), birth, survival, ..Self::default() });
        }
        let (mut parts, mut key, mut seen) = (Self::default(), "", Vec::new());
        for field in lower.split(',').filter(|field| !field.is_empty()) {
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
                "n" if is_keyed => parts.shape = value,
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

fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

pub(super) fn rule(name: &str, lower: &str, grid: Grid) -> Result<Rule> {
    let Some(Parts { range: Some(range), states, middle, birth: Some(birth), survival: Some(survival), shape }) =
        Parts::read(lower)
    else {
        return refuse(name, "should be written as R5,C2,S33-57,B34-45 or as R5,C0,M1,S34..58,B34..45,NM");
    };
    let (shape, letter) = match shape {
        "" | "m" => (Shape::Square, 'M'),
        "n" => (Shape::Diamond, 'N'),
        "c" => (Shape::Circle, 'C'),
        other => {
            let other = excerpt(&other.to_ascii_uppercase());
            return refuse(name, &format!("has the neighbourhood N{other}: only NM, NN and NC are supported"));
        }
    };
    if !(1..=LONGEST_RANGE).contains(&range) || states > 256 {
        return refuse(name, "needs a range from 1 to 500, and at most 256 states");
    }
    let states = states.max(2) as u16;
    let mut larger = Larger { range: range.into(), states, shape, birth, survival };
    let uncounted = u32::from(middle != Some(1));
    let most = larger.cells() - uncounted;
    if larger.birth.iter().chain(&larger.survival).any(|counts| counts.is_empty() || *counts.end() > most) {
        return refuse(name, &format!("needs its counts to go upward, from 0 to at most {most}"));
    }
    let canonical = match (middle, &larger.survival[..], &larger.birth[..]) {
        (Some(middle), [survival], [birth]) => {
            let ((s0, s1), (b0, b1)) = (survival.clone().into_inner(), birth.clone().into_inner());
            format!("R{range},C{},M{middle},S{s0}..{s1},B{b0}..{b1},N{letter}", if states == 2 { 0 } else { states })
        }
        (Some(_), ..) => return refuse(name, "has M, and so takes one range of counts after each of S and B"),
        (None, survival, birth) => {
            let suffix = if shape == Shape::Square { String::new() } else { format!(",N{letter}") };
            format!("R{range},C{states},S{},B{}{suffix}", written(survival), written(birth))
        }
    };
    // A pattern's file could not name it.
    if canonical.len() > 900 {
        return refuse(name, "has too many counts: it may be at most 900 characters long");
    }
    for counts in &mut larger.survival {
        *counts = counts.start() + uncounted..=counts.end() + uncounted;
    }
    let Some(grid) = grid.for_range(larger.range) else {
        return refuse(name, "is Larger than Life, which runs only on a plane, or on a torus with no shift");
    };
    if larger.lives(false, 0) && !grid.is_bounded() {
        return refuse(name, "has B0, so it needs a bounded grid, such as :T200,200");
    }
    let rule = Rule { grid, ..Rule::plain(String::new(), Table::default(), cell::MOORE) };
    Ok(rule.of_family(canonical, Family::Larger(larger)))
}

fn written(list: &[Counts]) -> String {
    let one = |counts: &Counts| match counts.clone().into_inner() {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    };
    list.iter().map(one).collect::<Vec<_>>().join(",")
}
