//! What the page offers to choose from.

use quadlife_core::Rule;
use quadlife_core::rule::NAMED_RULES;
use quadlife_formats::library;
use quadlife_wasm::convert::Result;
use wasm_bindgen::prelude::*;

/// Records of six: id, name, category, discoverer, year and blurb.
#[wasm_bindgen(js_name = libraryEntries)]
pub fn library_entries() -> Vec<String> {
    let records = library::entries().map(|entry| {
        let year = entry.year.map(|year| year.to_string()).unwrap_or_default();
        let blurb = format!("{} {}", entry.blurb, entry.behaviour);
        [entry.id, entry.name, entry.category, entry.discoverer.unwrap_or(""), &year, &blurb].map(String::from)
    });
    records.flatten().collect()
}

/// Names and rules in turn.
#[wasm_bindgen(js_name = namedRules)]
pub fn named_rules() -> Vec<String> {
    NAMED_RULES.iter().flat_map(|&(name, rule)| [name.into(), rule.into()]).collect()
}

#[wasm_bindgen(js_name = canonicalRule)]
pub fn canonical_rule(text: &str) -> Result<String> {
    Ok(Rule::parse(text)?.to_string())
}
