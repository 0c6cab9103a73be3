//! Files and links.

use quadlife_formats::{Format, ReadOptions, link};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, read};
use crate::shapes::{shapes, to_js};
use crate::{Board, Pattern};

/// How to read a pattern.
#[derive(serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// Replaces the pattern's own.
    #[tsify(type = "string | null")]
    rule: Option<String>,
    rule_files: Vec<String>,
    memory_limit: usize,
}

impl Reading {
    pub(crate) fn options(&self) -> ReadOptions<'_> {
        let Self { rule, rule_files, memory_limit } = self;
        ReadOptions { rule: rule.as_deref(), rule_files, memory_limit: *memory_limit }
    }
}

#[wasm_bindgen(js_name = ruleFileText)]
pub fn rule_file_text(bytes: &[u8]) -> Result<String> {
    Ok(quadlife_formats::rule_file_text(bytes)?)
}

#[wasm_bindgen]
impl Pattern {
    /// `chosen` is for an archive of several patterns: a place in `patternsIn`.
    pub fn read(bytes: &[u8], reading: Ts<Reading>, chosen: Option<usize>) -> Result<Pattern> {
        Ok(quadlife_formats::read_one_of(bytes, chosen, &read(&reading)?.options())?.into())
    }

    /// By its name in the library, or by its apgcode.
    pub fn named(name: &str, rule: Option<String>) -> Result<Pattern> {
        Self::under(quadlife_formats::library::open(name)?, rule)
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
    /// The present generation. A format of two states gets a History board's live cells.
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&mut self, format: &str) -> Result<String> {
        let (format, now) = (Format::parse(format)?, self.owner.present()?);
        let now = if format.holds_states() { now } else { now.without_history() };
        Ok(quadlife_formats::write(&now, &self.owner.board().caption().beside(&now), format)?)
    }

    /// The rule file that the board's rule comes from, unless it needs none.
    #[wasm_bindgen(js_name = ruleFile)]
    pub fn rule_file(&self) -> Option<String> {
        self.universe().rule().definition().map(String::from)
    }

    /// A link's fragment: `settings`, and the edit that the present follows from.
    #[wasm_bindgen(js_name = toFragment)]
    pub fn to_fragment(&mut self, settings: Ts<Pairs>) -> Result<String> {
        let Pairs(mut pairs) = read(&settings)?;
        let edit = self.owner.edit_shown()?;
        pairs.push(("p".into(), link::pack(&edit, &self.owner.board().caption().beside(&edit))?));
        Ok(link::write_fragment(&pairs))
    }

    /// The same edit as RLE, for embed code.
    #[wasm_bindgen(js_name = toEmbedText)]
    pub fn to_embed_text(&mut self) -> Result<String> {
        let edit = self.owner.edit_shown()?;
        Ok(quadlife_formats::write(&edit, &self.owner.board().caption().beside(&edit), Format::Rle)?)
    }
}

#[wasm_bindgen(js_name = parseFragment)]
pub fn parse_fragment(fragment: &str) -> Result<Ts<Pairs>> {
    Ok(to_js(Pairs(link::parse_fragment(fragment)?)))
}

/// Any CSS colour as a pixel of an `ImageData`, for where there is no canvas to ask.
#[wasm_bindgen(js_name = parseColour)]
pub fn parse_colour(text: &str) -> Option<u32> {
    quadlife_formats::script::css_colour(text).map(|[red, green, blue]| u32::from_le_bytes([red, green, blue, u8::MAX]))
}
