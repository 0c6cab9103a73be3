//! Every spelling of a two-state rule.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};

use super::cell::{self, CENTRE, E, N, NE, NW, S, SE, SW, W};
use super::letters::Conditions;
use super::{Family, Rule, Table, file, names, refuse};
use crate::{Code, Error, Grid, Result};

/// The cells of a hexagonal MAP's index, from the top bit down. Golly has one order for two states, and another for
/// more.
pub(super) const HEXAGONAL_MAP: &[usize] = &[S, SE, W, CENTRE, E, NW, N];
pub(super) const HEXAGONAL_MAP_WITH_STATES: &[usize] = &[NW, N, W, CENTRE, E, S, SE];

/// The rules of a build without the families. Rule files are of no use to it.
#[cfg(not(feature = "families"))]
pub(super) fn two_states_or_history(text: &str, _: &[super::RuleText<'_>]) -> Result<Rule> {
    let (name, grid) = split_grid(text)?;
    Ok(Rule { grid, ..with_suffix(&name, [Family::History]).unwrap_or_else(|| transitions(&name))? })
}

/// The name before any colon, without its spaces, and the grid after it.
pub(super) fn split_grid(text: &str) -> Result<(String, Grid)> {
    let text: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let (name, grid) = text.split_once(':').unwrap_or((&text, ""));
    Ok((name.into(), Grid::parse(grid)?))
}

/// A two-state rule with the suffix of one of `families`, such as `LifeHistory`. `None` for any other name.
pub(super) fn with_suffix(name: &str, families: impl IntoIterator<Item = Family>) -> Option<Result<Rule>> {
    let (base, family) =
        families.into_iter().find_map(|family| Some((without_suffix(name, family.suffix()?)?, family)))?;
    // A MAP's base64 may happen to end in such a word.
    let base = if is_map(base) { map(base, HEXAGONAL_MAP_WITH_STATES) } else { transitions(base) };
    let why = "has B0 and a background that alternates, which History, Super and Investigator cannot have";
    Some(
        base.ok()
            .filter(|_| transitions(name).is_err())?
            .with_more_states(family)
            .map_or_else(|| refuse(name, why), Ok),
    )
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// A two-state rule on the 3×3 neighbourhood.
pub(super) fn transitions(name: &str) -> Result<Rule> {
    let lower = name.to_ascii_lowercase();
    if name.is_empty() {
        Err(Error::new(Code::Rule, "the rule is empty: Conway's Life is B3/S23"))
    } else if let Some(known) = names::find(name) {
        birth_and_survival(known, &known.to_ascii_lowercase())
    } else if is_map(name) {
        map(name, HEXAGONAL_MAP)
    } else if let Some(number) = lower.strip_prefix('w').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        wolfram(name, number)
    } else {
        birth_and_survival(name, &lower)
    }
}

impl Rule {
    /// The Generations form of a two-state rule with no B0.
    pub(super) fn decaying(self, states: u16) -> Self {
        let sides = self.name.trim_end_matches(['H', 'V']);
        let name = match sides.strip_prefix('B').and_then(|sides| sides.split_once("/S")) {
            Some((birth, survival)) => format!("{survival}/{birth}/{states}{}", &self.name[sides.len()..]),
            None => format!("{}/{states}", self.name),
        };
        self.of_family(name, Family::Generations { states })
    }
}

fn wolfram(name: &str, number: &str) -> Result<Rule> {
    let Some(number) = number.parse::<u8>().ok().filter(|number| number % 2 == 0) else {
        return refuse(name, "is not a Wolfram rule that can run: W takes an even number from 0 to 254");
    };
    // Each row is born from the one above, and then stays.
    let table = Table::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 != 0);
    Ok(Rule::plain(format!("W{number}"), table, NW | N | NE))
}

pub(super) fn is_map(name: &str) -> bool {
    name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("map"))
}

pub(super) fn map(name: &str, hexagonal_order: &[usize]) -> Result<Rule> {
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));
    let digits = name[3..].trim_end_matches('=');
    let order: &[usize] = match digits.len() {
        86 => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
        22 => hexagonal_order,
        6 => &[N, W, CENTRE, E, S],
        _ => return refuse(name, "needs 86, 22 or 6 base64 characters after MAP"),
    };
    let Ok(bytes) = LENIENT.decode(digits) else {
        return refuse(name, "has a character after MAP that is not base64");
    };
    let table = Table::from_fn(|cells| {
        let index = order.iter().fold(0, |index, &cell| index << 1 | usize::from(cells & cell != 0));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    Ok(Rule::plain(format!("MAP{digits}"), table, order.iter().sum::<usize>() ^ CENTRE))
}

/// A two-state `name` of `rule`, as it is spelt with more states or without. Only a hexagonal MAP's differs.
pub(super) fn respelt(name: &str, rule: &Rule, has_more_states: bool) -> String {
    if !is_map(name) || rule.neighbours != cell::HEXAGONAL {
        return name.into();
    }
    let order = if has_more_states { HEXAGONAL_MAP_WITH_STATES } else { HEXAGONAL_MAP };
    let mut bytes = [0u8; 16];
    for index in 0..128 {
        let cells = order.iter().rev().enumerate().map(|(bit, cell)| cell * (index >> bit & 1)).sum();
        bytes[index / 8] |= u8::from(rule.table.get(cells)) << (7 - index % 8);
    }
    format!("MAP{}", general_purpose::STANDARD_NO_PAD.encode(bytes))
}

fn birth_and_survival(name: &str, lower: &str) -> Result<Rule> {
    let (text, neighbours) = match lower.as_bytes().last() {
        Some(b'h') => (&lower[..lower.len() - 1], cell::HEXAGONAL),
        Some(b'v') => (&lower[..lower.len() - 1], cell::VON_NEUMANN),
        _ => (lower, cell::MOORE),
    };
    let Some((birth, survival)) = sides(text) else {
        return Err(file::missing(name));
    };
    Ok(from_conditions(&conditions(name, birth, neighbours)?, &conditions(name, survival, neighbours)?, neighbours))
}

pub(super) fn from_conditions(birth: &Conditions, survival: &Conditions, neighbours: usize) -> Rule {
    let mut canonical = String::from("B");
    birth.write(&mut canonical);
    canonical.push_str("/S");
    survival.write(&mut canonical);
    canonical.push_str(match neighbours {
        cell::HEXAGONAL => "H",
        cell::VON_NEUMANN => "V",
        _ => "",
    });
    let table = Table::from_fn(|cells| if cells & CENTRE == 0 { birth } else { survival }.holds(cells));
    Rule::plain(canonical, table, neighbours)
}

/// The birth and survival lists. With no letter to say which is which, survival comes first.
fn sides(text: &str) -> Option<(&str, &str)> {
    let second_letter = || text.get(1..)?.find(['b', 's']).map(|at| text.split_at(at + 1));
    let (first, second) = match text.split_once(['/', '_']).or_else(second_letter) {
        Some(halves) => halves,
        None if text.starts_with(['b', 's']) => (text, ""),
        None => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let (birth, survival) = (birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival));
    let is_list = |list: &str| list.bytes().next().is_none_or(|byte| byte.is_ascii_digit());
    (is_list(birth) && is_list(survival)).then_some((birth, survival))
}

fn conditions(name: &str, list: &str, neighbours: usize) -> Result<Conditions> {
    let mut conditions = Conditions::none(neighbours);
    let mut rest = list.as_bytes();
    while let [digit, after @ ..] = rest {
        let (letters, next) = after.split_at(after.iter().position(u8::is_ascii_digit).unwrap_or(after.len()));
        let (count, most) = (usize::from(digit - b'0'), neighbours.count_ones() as usize);
        if count > most {
            return refuse(name, &format!("counts {count} neighbours, but a cell has only {most}"));
        }
        if neighbours == cell::VON_NEUMANN && !letters.is_empty() {
            return refuse(name, "uses letters, which the von Neumann neighbourhood does not have");
        }
        let picked = letters.strip_prefix(b"-");
        if let Err(letter) = conditions.add(count, picked.unwrap_or(letters), picked.is_some()) {
            let letter = if letter.is_ascii_graphic() { char::from(letter) } else { '\u{fffd}' };
            return refuse(
                name,
                &format!("has “{letter}” after {count}, which names no arrangement of {count} neighbours"),
            );
        }
        rest = next;
    }
    Ok(conditions)
}
