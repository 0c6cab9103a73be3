//! Patterns before they run, and the text that they come from.

use quadlife_formats::library;
use wasm_bindgen::prelude::*;

use crate::convert::Result;

#[wasm_bindgen]
pub struct Pattern(#[wasm_bindgen(skip)] pub quadlife_formats::Pattern);

impl Pattern {
    pub(crate) fn under(pattern: quadlife_formats::Pattern, rule: Option<String>) -> Result<Self> {
        Ok(Self(match rule {
            Some(rule) => {
                let rule = pattern.snapshot.rule.parse_after(&rule)?;
                pattern.under(rule)?
            }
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

    pub fn named(name: &str, rule: Option<String>) -> Result<Pattern> {
        #[cfg(feature = "full")]
        let pattern = library::open(name)?;
        #[cfg(not(feature = "full"))]
        let pattern = library::open_by_name(name)?.ok_or_else(quadlife_core::Error::lacking)?;
        Self::under(pattern, rule)
    }

    #[cfg(not(feature = "full"))]
    #[wasm_bindgen(js_name = readCommon)]
    pub fn read_common(bytes: &[u8], rule: Option<String>, memory_limit: usize) -> Result<Pattern> {
        let options = quadlife_formats::ReadOptions { rule: rule.as_deref(), memory_limit, ..Default::default() };
        Ok(Self(quadlife_formats::read_common(bytes, &options)?.ok_or_else(quadlife_core::Error::lacking)?))
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings.clone()
    }

    /// The rule that it would have had, if none had replaced it.
    #[wasm_bindgen(js_name = ownRule)]
    pub fn own_rule(&self) -> String {
        self.0.replaced_rule.clone().unwrap_or_else(|| self.0.snapshot.rule.in_full())
    }
}

#[wasm_bindgen(js_name = parseGeneration)]
pub fn parse_generation(text: &str) -> Result<u64> {
    Ok(quadlife_core::parse_generation(text)?)
}
