//! What the page offers to choose from.

use quadlife_core::rule::{self, NAMED_FAMILY_RULES, NAMED_RULES, RuleText};
use quadlife_core::{Code, Error, Rule};
use quadlife_formats::library;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::Result;
use crate::shapes::{shapes, to_js};

shapes! {
    pub struct LibraryEntry {
        id: &'static str,
        name: &'static str,
        category: &'static str,
        discoverer: Option<&'static str>,
        year: Option<u16>,
        blurb: String,
        is_hexagonal: bool,
    }

    pub struct NamedRule {
        /// `null` for two states and eight neighbours.
        family: Option<&'static str>,
        name: &'static str,
        rule: &'static str,
    }

    /// A rule as Golly writes it, in its two parts.
    pub struct RuleParts {
        rule: String,
        /// With its colon, or empty.
        grid: String,
        /// What it is known as.
        name: Option<&'static str>,
        states: u16,
        /// The cells that count as neighbours, as an arrangement has them.
        neighbours: u16,
        /// There are none unless the rule is isotropic.
        arrangements: Vec<Arrangement>,
        /// The same rule with History, or without it if it has it. `null` if it cannot have it.
        other_history: Option<String>,
    }

    /// Some live neighbours, in any of their turns and mirror images.
    pub struct Arrangement {
        /// Such as `2a`.
        name: String,
        count: u8,
        /// Nine bits in reading order, from the top one down.
        cells: u16,
        gives_birth: bool,
        gives_survival: bool,
    }
}

#[wasm_bindgen(js_name = libraryEntries)]
pub fn library_entries() -> Vec<Ts<LibraryEntry>> {
    let entries = library::entries().map(
        |library::Entry { id, name, category, discoverer, year, blurb, behaviour, rule, .. }| {
            to_js(LibraryEntry {
                id,
                name,
                category,
                discoverer,
                year,
                blurb: format!("{blurb} {behaviour}"),
                is_hexagonal: rule.ends_with('H'),
            })
        },
    );
    entries.collect()
}

fn named() -> impl Iterator<Item = NamedRule> {
    let families = NAMED_FAMILY_RULES.iter().map(|&(family, rules)| (Some(family), rules));
    let all = [(None, NAMED_RULES)].into_iter().chain(families);
    all.flat_map(|(family, rules)| rules.iter().map(move |&(name, rule)| NamedRule { family, name, rule }))
}

#[wasm_bindgen(js_name = namedRules)]
pub fn named_rules() -> Vec<Ts<NamedRule>> {
    named().map(to_js).collect()
}

/// The text may name `rule_file`.
#[wasm_bindgen(js_name = parseRule)]
pub fn parse_rule(text: &str, rule_file: Option<String>) -> Result<Ts<RuleParts>> {
    let parsed = Rule::parse_among(text, rule_file.as_deref().map(RuleText::whole).as_slice())?;
    let (grid, parsed) = (parsed.grid().to_string(), parsed.unbounded());
    let rule = parsed.to_string();
    let arrangement = |rule::Arrangement { count, letter, cells, gives_birth, gives_survival }| {
        let name = count.to_string() + &letter.map(char::from).into_iter().collect::<String>();
        Arrangement { name, count: count as u8, cells: cells as u16, gives_birth, gives_survival }
    };
    let other_history = if parsed.is_history() { Some(parsed.without_history()) } else { parsed.with_history() };
    Ok(to_js(RuleParts {
        name: named().find(|known| known.rule == rule && known.name != rule).map(|known| known.name),
        rule,
        grid,
        states: parsed.states(),
        neighbours: parsed.neighbours() as u16,
        arrangements: parsed.arrangements().into_iter().map(arrangement).collect(),
        other_history: other_history.map(|rule| rule.to_string()),
    }))
}

/// The rule in which the arrangements at these `places` give birth, or else survival, if `gives`, and otherwise do not.
#[wasm_bindgen(js_name = rearrangeRule)]
pub fn rearrange_rule(text: &str, places: &[u32], is_birth: bool, gives: bool) -> Result<String> {
    let rule = Rule::parse(text)?;
    let mut arrangements = rule.arrangements();
    for (_, each) in (0..).zip(&mut arrangements).filter(|(place, _)| places.contains(place)) {
        *if is_birth { &mut each.gives_birth } else { &mut each.gives_survival } = gives;
    }
    let refusal = || Error::new(Code::Rule, "in this family, a cell with no live neighbour cannot be born");
    Ok(rule.with_arrangements(&arrangements).ok_or_else(refusal)?.to_string())
}

/// The names of the patterns in a ZIP archive. Any other file has none.
#[wasm_bindgen(js_name = patternsIn)]
pub fn patterns_in(bytes: &[u8]) -> Result<Vec<String>> {
    Ok(quadlife_formats::patterns_in(bytes)?)
}
