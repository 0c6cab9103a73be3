//! Files and links.

use quadlife_formats::{Format, link};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, read};
use crate::shapes::{shapes, to_js};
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

shapes! {
    /// Keys and values, as a link has them.
    #[derive(serde::Deserialize)]
    pub struct Pairs(Vec<(String, String)>);
}

#[wasm_bindgen]
impl Board {
    /// The present generation.
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&mut self, format: &str) -> Result<String> {
        let (format, now) = (Format::parse(format)?, self.owner.present()?);
        Ok(quadlife_formats::write(&now, &self.owner.board().caption().beside(&now.cells), format)?)
    }

    /// A link's fragment: `settings`, and the edit that the present follows from.
    #[wasm_bindgen(js_name = toFragment)]
    pub fn to_fragment(&mut self, settings: Ts<Pairs>) -> Result<String> {
        let Pairs(mut pairs) = read(&settings)?;
        pairs.push(("p".into(), self.owner.document()?.as_shown().pack()?));
        Ok(link::write_fragment(&pairs))
    }

    /// The same edit as RLE, for embed code.
    #[wasm_bindgen(js_name = toEmbedText)]
    pub fn to_embed_text(&mut self) -> Result<String> {
        let shown = self.owner.document()?.as_shown();
        Ok(quadlife_formats::write(shown.start(), &shown.about_start(), Format::Rle)?)
    }
}

#[wasm_bindgen(js_name = parseFragment)]
pub fn parse_fragment(fragment: &str) -> Result<Ts<Pairs>> {
    Ok(to_js(Pairs(link::parse_fragment(fragment)?)))
}
