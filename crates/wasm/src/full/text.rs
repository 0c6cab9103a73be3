//! Files and links.

use quadlife_formats::{Format, ReadOptions, link};
use wasm_bindgen::prelude::*;

use crate::convert::Result;
use crate::{Board, Pattern};

#[wasm_bindgen]
impl Pattern {
    /// Names it, unless it has a name.
    #[wasm_bindgen(js_name = suggestName)]
    pub fn suggest_name(&mut self, name: String) {
        self.0.about.name.get_or_insert(name);
    }

    pub fn linked(packed: &str, rule: Option<String>, memory_limit: usize) -> Result<Pattern> {
        Self::under(link::unpack(packed, memory_limit)?, rule)
    }
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self, format: &str) -> Result<String> {
        let format = Format::parse(format)?;
        let snapshot = self.inner.universe().snapshot()?;
        Ok(quadlife_formats::write(&snapshot, &self.inner.about, format)?)
    }

    /// A link's fragment: the starting point, with `settings` as keys and values in turn.
    #[wasm_bindgen(js_name = toFragment)]
    pub fn to_fragment(&mut self, settings: Vec<String>) -> Result<String> {
        let mut pairs: Vec<_> = settings.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect();
        pairs.push(("p".into(), link::pack(&self.inner.origin()?, &self.inner.about)?));
        Ok(link::write_fragment(&pairs))
    }

    /// Takes over the present generation of a board that had the same starting point.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, macrocell: &str) -> Result<()> {
        let options = ReadOptions { rule: None, memory_limit: self.inner.universe().options().memory_limit };
        Ok(self.inner.universe_mut().restore(&quadlife_formats::read(macrocell.as_bytes(), &options)?.snapshot)?)
    }
}

/// Keys and values in turn.
#[wasm_bindgen(js_name = parseFragment)]
pub fn parse_fragment(fragment: &str) -> Result<Vec<String>> {
    Ok(link::parse_fragment(fragment)?.into_iter().flat_map(|(key, value)| [key, value]).collect())
}
