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

    /// `undefined` unless it is one of this build's library. `named` takes the rest, and says what is wrong.
    #[wasm_bindgen(js_name = fromLibrary)]
    pub fn from_library(name: &str, rule: Option<String>) -> Result<Option<Pattern>> {
        library::open_by_name(name)?.map(|pattern| Self::under(pattern, rule)).transpose()
    }

    /// `undefined` unless it is RLE, `.cells` or macrocell that needs no mending.
    #[wasm_bindgen(js_name = readOrdinary)]
    pub fn read_ordinary(bytes: &[u8], rule: Option<String>, memory_limit: usize) -> Result<Option<Pattern>> {
        let options = ReadOptions { rule: rule.as_deref(), memory_limit, ..Default::default() };
        Ok(quadlife_formats::read_ordinary(bytes, &options)?.map(Self::from))
    }

    /// From the texts that `Board.changes` wrote.
    pub fn stored(texts: Vec<String>, memory_limit: usize) -> Result<Pattern> {
        let document = Document::from_texts(&texts, memory_limit)?;
        let mut read = quadlife_formats::Pattern::default();
        read.snapshot.rule = document.rule()?.clone();
        read.warnings.extend(document.caption().script().warning());
        Ok(Self { read, stored: Some(document) })
    }

    /// Names it, unless it has a name.
    #[wasm_bindgen(js_name = suggestName)]
    pub fn suggest_name(&mut self, name: String) {
        self.read.about.name.get_or_insert(name);
    }

    /// Why an engine cannot run its rule, if the engine is known and cannot.
    #[wasm_bindgen(js_name = refusalBy)]
    pub fn refusal_by(&self, engine: &str) -> Option<String> {
        quadlife_core::EngineKind::parse(engine).ok()?.refusal(&self.read.snapshot.rule)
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
