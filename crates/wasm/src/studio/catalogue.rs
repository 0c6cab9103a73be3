//! What the page offers to choose from.

use quadlife_core::Rule;
use quadlife_core::rule::NAMED_RULES;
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
    }

    pub struct NamedRule {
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
    }
}

#[wasm_bindgen(js_name = libraryEntries)]
pub fn library_entries() -> Vec<Ts<LibraryEntry>> {
    let entries =
        library::entries().map(|library::Entry { id, name, category, discoverer, year, blurb, behaviour, .. }| {
            to_js(LibraryEntry { id, name, category, discoverer, year, blurb: format!("{blurb} {behaviour}") })
        });
    entries.collect()
}

#[wasm_bindgen(js_name = namedRules)]
pub fn named_rules() -> Vec<Ts<NamedRule>> {
    NAMED_RULES.iter().map(|&(name, rule)| to_js(NamedRule { name, rule })).collect()
}

#[wasm_bindgen(js_name = parseRule)]
pub fn parse_rule(text: &str) -> Result<Ts<RuleParts>> {
    let parsed = Rule::parse(text)?;
    let rule = parsed.unbounded().to_string();
    let name = NAMED_RULES.iter().find(|&&(_, known)| known == rule).map(|&(name, _)| name);
    Ok(to_js(RuleParts { rule, grid: parsed.grid().to_string(), name }))
}
