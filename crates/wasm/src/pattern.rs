//! Patterns before they run, and the text that they come from.

use quadlife_editor::Document;
use quadlife_formats::{ReadOptions, library};
use wasm_bindgen::prelude::*;

use crate::convert::Result;

#[wasm_bindgen]
pub struct Pattern {
    pub(crate) read: quadlife_formats::Pattern,
    /// If it is a stored board, all of that. `read` then has only its warnings and its rule.
    pub(crate) stored: Option<Document>,
}

impl From<quadlife_formats::Pattern> for Pattern {
    fn from(read: quadlife_formats::Pattern) -> Self {
        Self { read, stored: None }
    }
}

/// A small build's reader. It is `lacking` for all but the common formats.
fn read_common(bytes: &[u8], options: &ReadOptions) -> quadlife_core::Result<quadlife_formats::Pattern> {
    quadlife_formats::read_common(bytes, options)?.ok_or_else(quadlife_core::Error::lacking)
}

impl Pattern {
    pub(crate) fn under(pattern: quadlife_formats::Pattern, rule: Option<String>) -> Result<Self> {
        Ok(Self::from(match rule {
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
        let options = ReadOptions { rule: rule.as_deref(), memory_limit, ..Default::default() };
        Ok(read_common(bytes, &options)?.into())
    }

    /// From the texts that `Board.changes` wrote.
    pub fn stored(texts: Vec<String>, memory_limit: usize) -> Result<Pattern> {
        let document = Document::from_texts(&texts, &|text| match cfg!(feature = "full") {
            true => quadlife_formats::read_stored(text, memory_limit),
            false => read_common(text.as_bytes(), &ReadOptions { memory_limit, ..Default::default() }),
        })?;
        let mut read = quadlife_formats::Pattern::default();
        read.snapshot.rule = document.rule()?.clone();
        #[cfg(feature = "full")]
        read.warnings.extend(document.caption().script().warning());
        Ok(Self { read, stored: Some(document) })
    }

    pub fn warnings(&self) -> Vec<String> {
        self.read.warnings.clone()
    }

    /// The rule that it would have had, if none had replaced it.
    #[wasm_bindgen(js_name = ownRule)]
    pub fn own_rule(&self) -> String {
        self.read.replaced_rule.clone().unwrap_or_else(|| self.read.snapshot.rule.in_full())
    }
}

#[wasm_bindgen(js_name = parseGeneration)]
pub fn parse_generation(text: &str) -> Result<u64> {
    Ok(quadlife_core::parse_generation(text)?)
}
