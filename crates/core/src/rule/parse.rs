//! Every spelling of a rule.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};

use super::cell::{self, CENTRE, E, N, NE, NW, S, SE, SW, W};
use super::letters::Conditions;
use super::{Rule, States, Table, names};
use crate::{Code, Error, Grid, Result, excerpt};

pub(super) fn rule(text: &str) -> Result<(Rule, States)> {
    let text: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let (name, grid) = text.split_once(':').unwrap_or((&text, ""));
    let suffixes = [("history", States::History), ("super", States::Super)];
    let reduced = suffixes.iter().find_map(|&(suffix, states)| Some((without_suffix(name, suffix)?, states)));
    // A MAP's base64 may happen to end in such a word.
    let (rule, states) = match (transitions(name), reduced) {
        (Err(_), Some((base, states))) => (transitions(base)?, states),
        (whole, _) => (whole?, States::Two),
    };
    Ok((Rule { grid: Grid::parse(grid)?, ..rule }, states))
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

fn refuse<T>(name: &str, why: &str) -> Result<T> {
    Err(Error::new(Code::Rule, format!("rule {} {why}", excerpt(name))))
}

fn plain(name: String, table: Table, neighbours: usize) -> Rule {
    Rule { name, table, neighbours, grid: Grid::default() }
}

fn transitions(name: &str) -> Result<Rule> {
    let lower = name.to_ascii_lowercase();
    let number_after =
        |letter: char| lower.strip_prefix(letter).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if name.is_empty() {
        Err(Error::new(Code::Rule, "the rule is empty: Conway's Life is B3/S23"))
    } else if let Some(known) = names::find(name) {
        birth_and_survival(known, &known.to_ascii_lowercase())
    } else if lower.starts_with("map") {
        map(name)
    } else if let Some(number) = number_after('w') {
        wolfram(name, number)
    } else if number_after('r').is_some() && lower.contains(',') {
        refuse(name, "is a Larger than Life rule; only the 3×3 neighbourhood is supported")
    } else if let Some((rest, states)) = generations(&lower) {
        match states {
            "2" => birth_and_survival(name, rest),
            _ => refuse(name, &format!("has {} states; only two-state rules are supported", excerpt(states))),
        }
    } else {
        birth_and_survival(name, &lower)
    }
}

/// Splits a Generations rule (`345/2/4`, `b2/s345/c4`, `g4b2s345`) into the rest and its number of states.
fn generations(lower: &str) -> Option<(&str, &str)> {
    let (rest, states) = match lower.strip_prefix('g') {
        Some(after) => after.find('b').map(|at| (&after[at..], &after[..at]))?,
        None => lower.rsplit_once('/').filter(|(rest, _)| rest.contains('/'))?,
    };
    let states = states.trim_start_matches(['c', 'g']);
    let digits = states.trim_end_matches(['h', 'v']);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some((rest, if digits == "2" { states } else { digits }))
}

fn wolfram(name: &str, number: &str) -> Result<Rule> {
    let Some(number) = number.parse::<u8>().ok().filter(|number| number % 2 == 0) else {
        return refuse(name, "is not a Wolfram rule that can run: W takes an even number from 0 to 254");
    };
    // Each row is born from the one above, and then stays.
    let table = Table::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 != 0);
    Ok(plain(format!("W{number}"), table, NW | N | NE))
}

fn map(name: &str) -> Result<Rule> {
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));
    let digits = name[3..].trim_end_matches('=');
    let order: &[usize] = match digits.len() {
        86 => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
        22 => &[S, SE, W, CENTRE, E, NW, N],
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
    Ok(plain(format!("MAP{digits}"), table, order.iter().sum::<usize>() ^ CENTRE))
}

fn birth_and_survival(name: &str, lower: &str) -> Result<Rule> {
    let (text, neighbours, suffix) = match lower.as_bytes().last() {
        Some(b'h') => (&lower[..lower.len() - 1], cell::HEXAGONAL, "H"),
        Some(b'v') => (&lower[..lower.len() - 1], cell::VON_NEUMANN, "V"),
        _ => (lower, cell::MOORE, ""),
    };
    let Some((birth, survival)) = sides(text) else {
        let advice = "only two-state rules such as B3/S23 are supported, not multi-state rules or rule tables";
        return Err(Error::new(Code::Rule, format!("unknown rule {}: {advice}", excerpt(name))));
    };
    let (birth, survival) = (conditions(name, birth, neighbours)?, conditions(name, survival, neighbours)?);
    let mut canonical = String::from("B");
    birth.write(&mut canonical);
    canonical.push_str("/S");
    survival.write(&mut canonical);
    canonical.push_str(suffix);
    let table = Table::from_fn(|cells| if cells & CENTRE == 0 { &birth } else { &survival }.holds(cells));
    Ok(plain(canonical, table, neighbours))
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
