//! The soup search. Each worker has a `Search`, and one of them adds up all their hauls.

use quadlife_core::Rule;
use quadlife_insight::search;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Board;
use crate::convert::{Result, read};
use crate::full::soups::{Recipe, soup_from};
use crate::shapes::{shapes, to_js};

/// A soup that needs more has long been given up for its growth.
const MEMORY_LIMIT: usize = 1 << 27;

shapes! {
    /// What one worker's soups have come to.
    #[derive(Deserialize)]
    pub struct Haul {
        soups: u64,
        /// Each is an apgcode, a name, a count and a seed.
        finds: Vec<(Option<String>, Option<String>, u64, u64)>,
        /// Lifespans and seeds.
        longest: Vec<(u64, u64)>,
    }

    /// One soup, and the fragment of a link that plays it.
    pub struct Replay {
        seed: u64,
        fragment: String,
    }

    pub struct Find {
        /// `null` for soups that did not settle, which have a name for what they did instead.
        apgcode: Option<String>,
        name: Option<String>,
        count: u64,
        soup: Replay,
    }

    pub struct Findings {
        soups: u64,
        /// The commonest first.
        finds: Vec<Find>,
        /// The rarest first.
        rare: Vec<Find>,
        /// Each with its lifespan, the longest first.
        longest: Vec<(u64, Replay)>,
    }

    pub struct SeededSoup {
        recipe: Recipe,
        seed: u64,
    }
}

#[wasm_bindgen]
pub struct Search(search::Search);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(recipe: Ts<Recipe>, rule: &str) -> Result<Search> {
        Ok(Self(search::Search::new(soup_from(&recipe)?, &Rule::parse(rule)?, MEMORY_LIMIT)?))
    }

    /// Runs `count` more soups, and returns the haul of all that it has run.
    pub fn run(&mut self, first_seed: u64, count: u64) -> Result<Ts<Haul>> {
        (0..count).try_for_each(|later| self.0.run(first_seed.wrapping_add(later)))?;
        let search::Haul { soups, finds, longest } = self.0.haul()?;
        let finds = finds.into_iter().map(|find| (find.apgcode, find.name, find.count, find.seed)).collect();
        Ok(to_js(Haul { soups, finds, longest }))
    }
}

#[wasm_bindgen(js_name = addHauls)]
pub fn add_hauls(recipe: Ts<Recipe>, rule: &str, hauls: Vec<Ts<Haul>>) -> Result<Ts<Findings>> {
    let (soup, rule, mut sum) = (soup_from(&recipe)?, Rule::parse(rule)?, search::Haul::default());
    for haul in &hauls {
        let Haul { soups, finds, longest } = read(haul)?;
        let finds = finds.into_iter().map(|(apgcode, name, count, seed)| search::Find { apgcode, name, count, seed });
        sum.add(search::Haul { soups, finds: finds.collect(), longest });
    }
    let replay = |seed: u64| -> Result<Replay> {
        Ok(Replay { seed, fragment: quadlife_formats::soup_fragment(&soup, seed, &rule, MEMORY_LIMIT)? })
    };
    let linked = |find: &search::Find| {
        Ok(Find { apgcode: find.apgcode.clone(), name: find.name.clone(), count: find.count, soup: replay(find.seed)? })
    };
    Ok(to_js(Findings {
        soups: sum.soups,
        finds: sum.finds.iter().map(linked).collect::<Result<_>>()?,
        rare: sum.rare().map(linked).collect::<Result<_>>()?,
        longest: sum.longest.iter().map(|&(lifespan, seed)| Ok((lifespan, replay(seed)?))).collect::<Result<_>>()?,
    }))
}

#[wasm_bindgen]
impl Board {
    /// The soup that it began as, if its words say that it did.
    pub fn soup(&self) -> Option<Ts<SeededSoup>> {
        let (soup, seed) = self.owner.board().caption().about().soup()?;
        let (width, height, symmetry) = (soup.width as f64, soup.height as f64, Some(soup.symmetry.name().into()));
        Some(to_js(SeededSoup { recipe: Recipe { width, height, density: soup.density, symmetry }, seed }))
    }
}
