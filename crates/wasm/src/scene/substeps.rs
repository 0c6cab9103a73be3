//! Slow motion, on its way to JavaScript.

use quadlife_core::explain::{self, Diagram, Extent, Tone, Wanted};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Board;
use crate::convert::{Result, visible_area};
use crate::shapes::{Rect, shapes, to_js};

shapes! {
    /// One thing that an engine does on the way to a later generation.
    pub struct Substep {
        /// A word of that engine's own.
        kind: &'static str,
        /// What is done, and why.
        text: String,
        /// 0, or how deep it lies in a recursion.
        depth: u32,
        /// The cells that it looks at.
        reads: Vec<Rect>,
        /// The cells that it settles, if it settles any.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional, type = "Rect")]
        writes: Option<Rect>,
        /// The one that they belong to.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional, type = "bigint")]
        generation: Option<u64>,
        /// Those of them that live.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional, type = "[x: number, y: number][]")]
        cells: Option<Vec<(f64, f64)>>,
        source: SourceLine,
        /// Whether a reader would lose nothing by skipping it.
        dull: bool,
    }

    /// The code that does a substep.
    pub struct SourceLine {
        /// From the project's root.
        file: &'static str,
        line: u32,
    }

    /// A substep, with what a figure draws of it. The last diagram holds until another comes.
    pub struct DrawnSubstep {
        substep: Substep,
        /// The part of the board that it is about.
        place: Rect,
        tags: Vec<SubstepTag>,
        /// Each list's name and length.
        lists: Vec<(&'static str, u32)>,
        /// The rows of a sum: each one's label, its bits, and how far it has just been shifted to the left.
        words: Vec<(&'static str, u64, i8)>,
        /// The numbers of squares in a tree. Each lies on the one of `reads` that has its place, and the next on `writes`.
        nodes: Vec<u32>,
    }

    /// Something that an engine knows about a part of the board. One that `stays` replaces the last that did on its area.
    pub struct SubstepTag {
        area: Rect,
        text: String,
        #[tsify(type = r#""plain" | "listed" | "active" | "stable" | "dead""#)]
        tone: &'static str,
        stays: bool,
    }

    /// A square of `2^level` cells a side. Numbers 0 and 1 are the dead cell and the live one.
    pub struct TreeNode {
        number: u32,
        level: u32,
        /// NW, NE, SW, SE.
        quarters: Vec<u32>,
        is_empty: bool,
    }

    /// The substeps of one step.
    pub struct Recording {
        substeps: Vec<DrawnSubstep>,
        /// Whether that is all of them, all that touch the area that was asked for, or only the first of those.
        #[tsify(type = r#""whole" | "area" | "cut""#)]
        extent: &'static str,
        nodes: Vec<TreeNode>,
    }
}

impl From<explain::Substep> for Substep {
    fn from(explain::Substep { kind, text, depth, reads, settled, file, line, is_dull, .. }: explain::Substep) -> Self {
        let (writes, generation) = settled.as_ref().map(|settled| (settled.area.into(), settled.generation)).unzip();
        let cells = settled.map(|settled| settled.cells.iter().map(|&(x, y)| (x as f64, y as f64)).collect());
        let (reads, source) = (reads.into_iter().map(Rect::from).collect(), SourceLine { file, line });
        Self { kind, text, depth, reads, writes, generation, cells, source, dull: is_dull }
    }
}

impl From<explain::Tag> for SubstepTag {
    fn from(explain::Tag { area, text, tone, stays }: explain::Tag) -> Self {
        let tone = match tone {
            Tone::Plain => "plain",
            Tone::Listed => "listed",
            Tone::Active => "active",
            Tone::Stable => "stable",
            Tone::Dead => "dead",
        };
        Self { area: area.into(), text, tone, stays }
    }
}

impl From<explain::Substep> for DrawnSubstep {
    fn from(mut substep: explain::Substep) -> Self {
        let (place, tags) = (substep.place.into(), substep.tags.drain(..).map(SubstepTag::from).collect());
        let (mut lists, mut words, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        match std::mem::take(&mut substep.diagram) {
            Diagram::Unchanged => {}
            Diagram::Lists(all) => lists = all.iter().map(|&(name, length)| (name, length as u32)).collect(),
            Diagram::Words(all) => words = all.iter().map(|word| (word.label, word.bits, word.shift)).collect(),
            Diagram::Nodes(all) => nodes = all,
        }
        Self { substep: substep.into(), place, tags, lists, words, nodes }
    }
}

#[wasm_bindgen]
impl Board {
    /// If the step has more than `most` substeps, they are kept only from the rectangle.
    pub fn explain(
        &self,
        generations: u64,
        most: usize,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    ) -> Result<Ts<Recording>> {
        let wanted = Wanted { most, area: Some(visible_area(x, y, width, height)) };
        let explanation = self.universe().explain(generations, wanted)?;
        let node = |node: &explain::NodeReport| TreeNode {
            number: node.number,
            level: node.level,
            quarters: node.quarters.into(),
            is_empty: node.population == 0,
        };
        Ok(to_js(Recording {
            substeps: explanation.substeps.into_iter().map(DrawnSubstep::from).collect(),
            extent: match explanation.extent {
                Extent::Whole => "whole",
                Extent::InArea => "area",
                Extent::Cut => "cut",
            },
            nodes: explanation.nodes.iter().map(node).collect(),
        }))
    }
}
