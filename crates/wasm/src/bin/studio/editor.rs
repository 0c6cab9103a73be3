use quadlife_core::{Progress, Symmetry};
use quadlife_formats::{About, Format};
use quadlife_wasm::convert::{self, Result, coordinate};
use quadlife_wasm::{Board, Pattern};
use wasm_bindgen::prelude::*;

/// For undo, and as much again for the timeline.
const MEMORY: usize = 128 << 20;

#[wasm_bindgen]
pub struct Editor(quadlife_editor::Editor);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &mut Board) -> Editor {
        Self(quadlife_editor::Editor::new(&mut board.inner, MEMORY))
    }

    pub fn begin(&mut self, board: &mut Board) -> Result<()> {
        Ok(self.0.begin(&mut board.inner)?)
    }

    #[wasm_bindgen(js_name = noteEdit)]
    pub fn note_edit(&mut self, board: &Board) {
        self.0.note_edit(&board.inner);
    }

    #[wasm_bindgen(js_name = noteLoad)]
    pub fn note_load(&mut self) {
        self.0.note_load();
    }

    /// As the board's own `seek`, charting the way.
    pub fn seek(&mut self, board: &mut Board, goal: u64, millis: f64) -> Result<()> {
        quadlife_wasm::work_for(millis, &mut |budget| {
            Ok(self.0.seek(&mut board.inner, goal, budget)? == Progress::Arrived)
        })?;
        Ok(())
    }

    #[wasm_bindgen(js_name = noteProgress)]
    pub fn note_progress(&mut self, board: &mut Board) -> Result<()> {
        Ok(self.0.note_progress(&mut board.inner)?)
    }

    #[wasm_bindgen(js_name = canUndo)]
    pub fn can_undo(&self) -> bool {
        self.0.can_undo()
    }

    #[wasm_bindgen(js_name = canRedo)]
    pub fn can_redo(&self) -> bool {
        self.0.can_redo()
    }

    /// Undoes or redoes, and says whether that brought another pattern.
    pub fn travel(&mut self, board: &mut Board, back: bool) -> Result<bool> {
        let before = self.0.load();
        if back { self.0.undo(&mut board.inner) } else { self.0.redo(&mut board.inner) }?;
        Ok(self.0.load() != before)
    }

    /// Generations and populations in turn.
    pub fn chart(&self) -> Vec<f64> {
        self.0
            .chart()
            .samples()
            .iter()
            .flat_map(|&(generation, population)| [generation as f64, population as f64])
            .collect()
    }

    pub fn selection(&self) -> Option<Vec<f64>> {
        self.0.selection.map(convert::numbers)
    }

    pub fn select(&mut self, area: Option<Vec<f64>>) -> Result<()> {
        self.0.selection = area.as_deref().map(convert::rect).transpose()?.filter(|area| !area.is_empty());
        Ok(())
    }

    /// The selection as RLE, or as macrocell if it is too vast for that.
    pub fn copy(&self, board: &Board) -> Result<String> {
        let copied = self.0.copy(&board.inner)?;
        let write = |format| quadlife_formats::write(&copied, &About::default(), format);
        Ok(write(Format::Rle).or_else(|_| write(Format::Macrocell))?)
    }

    pub fn clear(&mut self, board: &mut Board) -> Result<()> {
        Ok(self.0.clear(&mut board.inner)?)
    }

    pub fn fill(&mut self, board: &mut Board, density: f64, seed: u64) -> Result<()> {
        Ok(self.0.fill(&mut board.inner, density, seed)?)
    }

    pub fn nudge(&mut self, board: &mut Board, dx: f64, dy: f64) -> Result<()> {
        Ok(self.0.nudge(&mut board.inner, coordinate(dx)?, coordinate(dy)?)?)
    }

    pub fn turn(&mut self, board: &mut Board, swap_axes: bool, mirror_x: bool, mirror_y: bool) -> Result<()> {
        Ok(self.0.turn(&mut board.inner, Symmetry { swap_axes, mirror_x, mirror_y })?)
    }

    /// Returns what its user should know before placing it.
    pub fn hold(&mut self, board: &Board, pattern: Option<Pattern>) -> Result<Vec<String>> {
        self.0.hold(pattern.as_ref().map(|pattern| &pattern.0.snapshot.cells))?;
        let Some(Pattern(mut pattern)) = pattern else { return Ok(Vec::new()) };
        let (its, ours) = (pattern.snapshot.rule.unbounded(), board.inner.universe().rule().unbounded());
        if its != ours {
            pattern
                .warnings
                .push(format!("this pattern is for {its}, and the board runs {ours}: “Open alone” keeps its rule"));
        }
        Ok(pattern.warnings)
    }

    pub fn lift(&mut self, board: &Board) -> Result<()> {
        Ok(self.0.lift(&board.inner)?)
    }

    #[wasm_bindgen(js_name = heldBounds)]
    pub fn held_bounds(&self) -> Option<Vec<f64>> {
        self.0.held()?.bounds().map(convert::numbers)
    }

    /// As `readCells`, for the pattern in hand. `board` lends the buffer.
    #[wasm_bindgen(js_name = readHeld)]
    pub fn read_held(&self, board: &mut Board, area: &[f64], shrink: u32) -> Result<Vec<f64>> {
        board.lend(&self.0.held().cloned().unwrap_or_default().read(convert::visible(area), shrink)?)
    }

    pub fn place(&mut self, board: &mut Board, x: f64, y: f64) -> Result<()> {
        Ok(self.0.place(&mut board.inner, coordinate(x)?, coordinate(y)?)?)
    }
}
