//! Patterns before they run, and the text that they come from.

use quadlife_core::Rule;
use quadlife_formats::{ReadOptions, library, script};
use wasm_bindgen::prelude::*;

use crate::convert::Result;

#[wasm_bindgen]
pub struct Pattern(#[wasm_bindgen(skip)] pub quadlife_formats::Pattern);

pub(crate) fn parse_rule(rule: Option<String>) -> Result<Option<Rule>> {
    Ok(rule.as_deref().map(Rule::parse).transpose()?)
}

impl Pattern {
    pub(crate) fn under(mut pattern: quadlife_formats::Pattern, rule: Option<String>) -> Result<Self> {
        if let Some(rule) = parse_rule(rule)? {
            pattern.snapshot = pattern.snapshot.with_rule(rule)?;
        }
        Ok(Self(pattern))
    }
}

/// In each of these, `rule` replaces the pattern's own.
#[wasm_bindgen]
impl Pattern {
    pub fn empty(rule: Option<String>) -> Result<Pattern> {
        Self::under(Default::default(), rule)
    }

    pub fn read(bytes: &[u8], rule: Option<String>, memory_limit: usize) -> Result<Pattern> {
        let read = if cfg!(feature = "full") { quadlife_formats::read } else { quadlife_formats::read_unzipped };
        Ok(Self(read(bytes, &ReadOptions { rule: parse_rule(rule)?, memory_limit })?))
    }

    pub fn named(name: &str, rule: Option<String>) -> Result<Pattern> {
        Self::under(library::open(name)?, rule)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings.clone()
    }

    /// The viewer script in its comments, as records of five: a name, and up to four values.
    pub fn script(&self) -> Vec<String> {
        let (script, mut records) = (script::read(&self.0.about.comments), Vec::new());
        let mut add = |record: [&str; 5]| records.extend(record.map(String::from));
        script.attributes.iter().for_each(|(name, value)| add([name, value, "", "", ""]));
        script.labels.iter().for_each(|label| add(["label", &label.x, &label.y, &label.zoom, &label.text]));
        for (name, [red, green, blue]) in script.colours {
            add(["colour", name, &format!("rgb({red} {green} {blue})"), "", ""]);
        }
        records
    }
}

#[wasm_bindgen(js_name = parseGeneration)]
pub fn parse_generation(text: &str) -> Result<u64> {
    Ok(quadlife_core::parse_generation(text)?)
}
