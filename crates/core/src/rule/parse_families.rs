//! The spellings of rules that have more states or a longer range, and the choice between a built-in rule and a file's.

use super::parse::{HEXAGONAL_MAP, HEXAGONAL_MAP_WITH_STATES, is_map, map, split_grid, transitions, with_suffix};
use super::{Family, Rule, RuleText, Table, VonNeumann, cell, file, larger, names, refuse, unsupported};
use crate::{Grid, Random, Result};

pub(super) fn any_rule(text: &str, files: &[RuleText<'_>]) -> Result<Rule> {
    let (text, attached) = file::split_off(text);
    let (name, grid) = split_grid(text)?;
    let name = name.as_str();
    let files = || attached.iter().chain(files);
    let table = file::find(name, files().filter(|file| file.has_table()));
    match (table, built_in(name, grid)) {
        // Forum posts often bring Golly's table of History along. Ours is the same rule, and faster.
        (Ok(Some(theirs)), Ok(ours)) if ours.is_history() && seem_equal(&ours, &theirs) => Ok(ours),
        (Err(_), Ok(ours)) if ours.is_history() => Ok(ours),
        (Ok(Some(rule)), _) => Ok(Rule { grid, ..rule }),
        (Err(error), _) => Err(error),
        // A file of that name with no table explains more than that the name is unknown.
        (Ok(None), ours) => ours.or_else(|error| match unsupported::family_of(name) {
            Some(family) => refuse(name, &format!("is {family}, which LifeViewer runs and Quadlife does not")),
            None => Err(file::find(name, files()).err().unwrap_or(error)),
        }),
    }
}

/// Whether two rules agree on many neighbourhoods, from nearly empty ones to full ones.
fn seem_equal(ours: &Rule, theirs: &Rule) -> bool {
    let mut random = Random::new(0);
    let agree = |fullness: u64| {
        let around = [(); 9]
            .map(|()| random.draw())
            .map(|draw| if draw % 9 > fullness % 9 { 0 } else { (draw >> 32) % u64::from(ours.states()) } as u8);
        ours.next_state(around) == theirs.next_state(around)
    };
    ours.states() == theirs.states() && (0..50_000).all(agree)
}

fn built_in(name: &str, grid: Grid) -> Result<Rule> {
    let spelling = names::find_in_families(name).unwrap_or(name);
    let lower = spelling.to_ascii_lowercase();
    if larger::is_spelling(&lower) && names::find(name).is_none() {
        return larger::rule(spelling, &lower, grid);
    }
    let rule = if let Some(rule) = with_suffix(spelling, [Family::History, Family::Super, Family::Investigator]) {
        rule?
    } else if let Some(&(_, kind)) = VonNeumann::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        let rule = Rule::plain(String::new(), Table::default(), cell::VON_NEUMANN);
        rule.of_family(VonNeumann::NAMES[kind as usize].0.into(), Family::VonNeumann(kind))
    } else if let Some((base, states)) = generations(spelling) {
        with_decay(spelling, &base, states)?
    } else {
        file::built_in(spelling).unwrap_or_else(|| transitions(name))?
    };
    Ok(Rule { grid, ..rule })
}

/// Splits a Generations rule (`345/2/4`, `B2/S345/C4`, `g4b2s345`, `MAP…/4`) into its two-state rule and its states.
fn generations(name: &str) -> Option<(String, &str)> {
    let (base, rest) = match name.strip_prefix(['g', 'G']) {
        Some(after) => after.find(['b', 'B']).map(|at| (&after[at..], after[..at].trim_end_matches('/')))?,
        // Base64 has slashes of its own.
        None if is_map(name) => name.rsplit_once('/').filter(|(base, _)| map(base, HEXAGONAL_MAP).is_ok())?,
        None => name.rsplit_once('/').filter(|(base, _)| base.contains('/'))?,
    };
    let rest = rest.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(rest);
    let states = rest.strip_suffix(['h', 'H', 'v', 'V']).unwrap_or(rest);
    let is_number = !states.is_empty() && states.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| ([base, &rest[states.len()..]].concat(), states))
}

fn with_decay(name: &str, base: &str, states: &str) -> Result<Rule> {
    let rule = if is_map(base) { map(base, HEXAGONAL_MAP_WITH_STATES) } else { transitions(base) }?;
    match states.parse() {
        Ok(2) if !is_map(base) => Ok(rule),
        Ok(2..=256) if rule.table.get(0) => refuse(name, "has B0, which a Generations rule cannot have"),
        Ok(states @ 2..=256) => Ok(rule.decaying(states)),
        _ => refuse(name, "should have from 2 to 256 states"),
    }
}
