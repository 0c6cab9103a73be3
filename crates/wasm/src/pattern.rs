//! Patterns before they run, and the text that they come from.

use quadlife_core::Rule;
use quadlife_formats::{ReadOptions, library};
use wasm_bindgen::prelude::*;

use crate::convert::Result;

#[wasm_bindgen]
pub struct Pattern(#[wasm_bindgen(skip)] pub quadlife_formats::Pattern);

pub(crate) fn parse_rule(rule: Option<String>) -> Result<Option<Rule>> {
    Ok(rule.as_deref().map(Rule::parse).transpose()?)
}

impl Pattern {
    pub(crate) fn under(pattern: quadlife_formats::Pattern, rule: Option<String>) -> Result<Self> {
        Ok(Self(match parse_rule(rule)? {
            Some(rule) => pattern.under(rule)?,
            None => pattern,
        }))
    }
}

/// In each of these, `rule` replaces the pattern's own.
#[wasm_bindgen]
impl Pattern {
    pub fn empty(rule: Option<String>) -> Result<Pattern> {
        Self::under(Default::default(), rule)
    }

    #[cfg(feature = "full")]
    pub fn read(bytes: &[u8], rule: Option<String>, memory_limit: usize) -> Result<Pattern> {
        Ok(Self(quadlife_formats::read(bytes, &ReadOptions { rule: parse_rule(rule)?, memory_limit })?))
    }

    #[cfg(feature = "full")]
    pub fn named(name: &str, rule: Option<String>) -> Result<Pattern> {
        Self::under(library::open(name)?, rule)
    }

    /// `undefined` if only the full build has the reader.
    #[cfg(not(feature = "full"))]
    pub fn read(bytes: &[u8], rule: Option<String>, memory_limit: usize) -> Result<Option<Pattern>> {
        Ok(quadlife_formats::read_common(bytes, &ReadOptions { rule: parse_rule(rule)?, memory_limit })?.map(Self))
    }

    /// `undefined` if only the full build has the reader.
    #[cfg(not(feature = "full"))]
    pub fn named(name: &str, rule: Option<String>) -> Result<Option<Pattern>> {
        library::open_by_name(name)?.map(|pattern| Self::under(pattern, rule)).transpose()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings.clone()
    }

    /// The rule that it would have had, if none had replaced it.
    #[wasm_bindgen(js_name = ownRule)]
    pub fn own_rule(&self) -> String {
        self.0.replaced_rule.clone().unwrap_or_else(|| self.0.snapshot.rule.to_string())
    }
}

#[wasm_bindgen(js_name = parseGeneration)]
pub fn parse_generation(text: &str) -> Result<u64> {
    Ok(quadlife_core::parse_generation(text)?)
}
