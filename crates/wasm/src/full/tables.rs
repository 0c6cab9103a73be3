//! The tables that TypeScript needs before any wasm has loaded. The build writes them to `www/src/generated`.

use quadlife_core::engines::Counts;
use quadlife_core::rule::NAMED_FAMILY_RULES;
use quadlife_core::{EngineKind, Overlay};
use quadlife_insight::overlays::neighbours::{ALIVE, ALIVE_NEXT};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::board::MARKER;
use crate::scene::records::{LAYOUTS, WILL_STEP};
use crate::shapes::{shapes, to_js};

shapes! {
    pub struct Tables {
        engines: Vec<EngineRow>,
        overlays: Vec<&'static str>,
        layouts: Vec<(&'static str, Vec<&'static str>)>,
        /// The ids of the library's patterns that only the full build has.
        full_patterns: Vec<&'static str>,
        /// The names of the rules that only the full build has.
        full_rules: Vec<&'static str>,
        flags: Vec<(&'static str, u32)>,
    }

    pub struct EngineRow {
        name: &'static str,
        counts: &'static str,
        is_for_teaching: bool,
    }
}

#[wasm_bindgen]
pub fn tables() -> Ts<Tables> {
    let engines = EngineKind::ALL.map(EngineKind::spec).map(|spec| EngineRow {
        name: spec.name,
        counts: match spec.counts {
            Counts::Quads => "quads",
            Counts::Cells => "cells",
            Counts::Cache => "cache",
        },
        is_for_teaching: spec.is_for_teaching,
    });
    to_js(Tables {
        engines: engines.into(),
        overlays: Overlay::ALL.map(Overlay::name).into(),
        layouts: LAYOUTS.iter().map(|&(name, fields)| (name, fields.into())).collect(),
        full_patterns: quadlife_formats::library::extras().map(|entry| entry.id).collect(),
        full_rules: (NAMED_FAMILY_RULES.iter().flat_map(|(_, rules)| *rules))
            .filter_map(|&(name, rule)| (!rule.ends_with("History")).then_some(name))
            .collect(),
        flags: vec![
            ("ALIVE", ALIVE.into()),
            ("ALIVE_NEXT", ALIVE_NEXT.into()),
            ("WILL_STEP", WILL_STEP.into()),
            ("MARKER", MARKER.into()),
            ("FIRST_LOOK", quadlife_insight::analysis::WITHIN as u32),
        ],
    })
}
