use quadlife_core::{Cells, Code, Error, Symmetry};
use quadlife_editor::{Change, Command};
use quadlife_formats::{Format, ForumView};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Answers;
use super::owner::Studio;
use crate::convert::{Result, coordinate, exact_area, read, visible_area};
use crate::owner::Plain;
use crate::scene::records::Sample;
use crate::shapes::{Lent, Point, Rect, shapes, to_js};
use crate::{Board, Pattern};

/// What the page can ask of its editor, besides opening, drawing and configuring.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(large_number_types_as_bigints)]
pub enum Edit {
    Describe(About),
    /// As a link's `marks` has them, or empty.
    Marks(String),
    Select(Rect),
    /// As `Select`, for a place that may reach across a joined edge.
    SelectObject(Rect),
    SelectAll,
    Deselect,
    Clear,
    Fill {
        density: f64,
        seed: u64,
    },
    Nudge(Point),
    Turn(Turn),
    Lift,
    Release,
    /// Puts the pattern in hand down, with its middle here.
    Place(Point),
    PlaceAtHome,
    PasteBy(PasteMode),
    /// As the question `retime` last answered.
    Retime,
    /// Chooses from what the question `lanes` answered.
    Aim {
        at: Option<Point>,
        offset: Point,
        phase: u8,
    },
    Undo,
    Redo,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

shapes! {
    #[derive(Clone, Copy, Deserialize)]
    pub enum PasteMode {
        Or,
        Copy,
        Xor,
        And,
    }

    /// How a forum's viewer is to show the board.
    #[derive(Deserialize)]
    pub struct PostView {
        /// The middle of the view, and pixels a cell. Without them, it fits the pattern.
        camera: Option<(f64, f64, f64)>,
        speed: f64,
        stride: f64,
        has_grid: bool,
    }

    #[derive(Deserialize)]
    pub struct About {
        name: Option<String>,
        author: Option<String>,
        comments: Vec<String>,
    }

    /// Where the page's tools stand.
    pub struct Tools {
        selection: Option<Rect>,
        /// Whether the selection has been moved or placed, and not yet dropped.
        is_floating: bool,
        held: Option<Held>,
        paste_mode: PasteMode,
        can_undo: bool,
        can_redo: bool,
        /// Counts the undo steps that have been made and not undone.
        undo_depth: u32,
        /// The last generation that the timeline reaches.
        latest: u64,
    }

    /// Cells in hand.
    pub struct Held {
        /// Measured from the middle of a pattern, or the corner of a selection.
        bounds: Rect,
        /// Whether they are a copy of the selection, on its way somewhere, rather than a pattern to place.
        is_lifted: bool,
    }
}

/// Both are declared in this order.
const PASTE_MODES: [(PasteMode, quadlife_editor::PasteMode); 4] = [
    (PasteMode::Or, quadlife_editor::PasteMode::Or),
    (PasteMode::Copy, quadlife_editor::PasteMode::Copy),
    (PasteMode::Xor, quadlife_editor::PasteMode::Xor),
    (PasteMode::And, quadlife_editor::PasteMode::And),
];

impl Edit {
    fn command(self, answers: &Answers) -> Result<Command> {
        Ok(match self {
            Self::Describe(About { name, author, comments }) => {
                Command::Describe(quadlife_formats::About { name, author, comments })
            }
            Self::Marks(marks) => Command::Change(Change::Marks(marks)),
            Self::Select(Rect { x, y, width, height }) => Command::Select(Some(exact_area(x, y, width, height)?)),
            Self::SelectObject(Rect { x, y, width, height }) => Command::SelectObject(exact_area(x, y, width, height)?),
            Self::SelectAll => Command::SelectAll,
            Self::Deselect => Command::Select(None),
            Self::Clear => Command::Clear,
            Self::Fill { density, seed } => Command::Fill { density, seed },
            Self::Nudge(Point { x, y }) => Command::Nudge { dx: coordinate(x)?, dy: coordinate(y)? },
            Self::Turn(Turn::Clockwise) => Command::Turn(Symmetry::CLOCKWISE),
            Self::Turn(Turn::Anticlockwise) => Command::Turn(Symmetry::ANTICLOCKWISE),
            Self::Turn(Turn::LeftRight) => Command::Turn(Symmetry::LEFT_RIGHT),
            Self::Turn(Turn::TopBottom) => Command::Turn(Symmetry::TOP_BOTTOM),
            Self::Lift => Command::Lift,
            Self::Release => Command::Release,
            Self::Place(Point { x, y }) => Command::Place { x: coordinate(x)?, y: coordinate(y)? },
            Self::PlaceAtHome => Command::PlaceAtHome,
            Self::PasteBy(mode) => Command::PasteBy(PASTE_MODES[mode as usize].1),
            Self::Retime => answers.retiming.take().ok_or_else(|| Error::new(Code::Argument, "nothing was retimed"))?,
            Self::Aim { at, offset, phase } => {
                Command::Aim { at: at.map(Point::cell).transpose()?, offset: offset.cell()?, phase }
            }
            Self::Undo => Command::Undo,
            Self::Redo => Command::Redo,
        })
    }
}

#[wasm_bindgen]
impl Board {
    /// Returns a notice, if there is one.
    pub fn edit(&mut self, gesture: u32, edit: Ts<Edit>) -> Result<Option<String>> {
        let Studio { editor, answers } = self.studio()?;
        Ok(editor.apply(gesture, read(&edit)?.command(answers)?)?)
    }

    /// Takes a pattern in hand. Returns what its user should know before placing it, a line each.
    pub fn hold(&mut self, gesture: u32, pattern: Pattern) -> Result<Option<String>> {
        Ok(self.editor()?.apply(gesture, Command::Hold(Box::new(pattern.read)))?)
    }

    /// A second board that goes on as this one would, overlay and all.
    pub fn fork(&self) -> Result<Board> {
        Ok(Self::of(Plain { board: self.owner.board().fork()?, id: String::new() }))
    }

    /// `undefined` unless it is the page's board.
    pub fn tools(&mut self) -> Option<Ts<Tools>> {
        let editor = self.editor().ok()?;
        let charted = editor.chart().samples().last().map_or(0, |&(generation, _)| generation);
        Some(to_js(Tools {
            selection: editor.selection().map(Rect::from),
            is_floating: editor.is_floating(),
            held: editor.held().and_then(|held| {
                Some(Held { bounds: held.area(editor.paste_mode())?.into(), is_lifted: held.is_lifted })
            }),
            paste_mode: PASTE_MODES[editor.paste_mode() as usize].0,
            can_undo: editor.can_undo(),
            can_redo: editor.can_redo(),
            undo_depth: editor.undo_depth() as u32,
            latest: charted.max(editor.board().generation()).max(editor.board().start()),
        }))
    }

    /// `Sample` records.
    pub fn chart(&mut self) -> Result<Vec<f64>> {
        let editor = self.editor()?;
        let record = |&(generation, population): &(u64, u128)| {
            let after = (generation.saturating_sub(editor.board().earliest())) as f64;
            Sample { after, population: population as f64 }.numbers()
        };
        Ok(editor.chart().samples().iter().flat_map(record).collect())
    }

    #[wasm_bindgen(js_name = stateNames)]
    pub fn state_names(&self) -> Vec<String> {
        let rule = self.universe().rule();
        (0..rule.states()).map(|state| rule.state_name(state as u8)).collect()
    }

    pub fn marks(&self) -> String {
        self.owner.board().document().marks().into()
    }

    pub fn about(&self) -> Ts<About> {
        let quadlife_formats::About { name, author, comments } = self.owner.board().caption().about().clone();
        to_js(About { name, author, comments })
    }

    /// The selection as RLE, or as macrocell if it is too vast for that.
    pub fn copy(&mut self) -> Result<String> {
        let copied = self.editor()?.copy()?;
        let write = |format| quadlife_formats::write(&copied, &Default::default(), format);
        Ok(write(Format::Rle).or_else(|_| write(Format::Macrocell))?)
    }

    #[wasm_bindgen(js_name = selectionWithPhases)]
    pub fn selection_with_phases(&mut self) -> Result<Ts<Rect>> {
        Ok(to_js(self.editor()?.selection_with_phases()?.into()))
    }

    /// The present generation, in a `[code]` block.
    #[wasm_bindgen(js_name = toPost)]
    pub fn to_post(&mut self, view: Ts<PostView>) -> Result<String> {
        let (PostView { camera, speed, stride, has_grid }, now) = (read(&view)?, self.owner.present()?);
        let view = ForumView { camera, speed, stride: stride as u64, has_grid };
        let memory_limit = self.universe().options().memory_limit;
        Ok(quadlife_formats::forum_post(&now, self.owner.board().caption(), &view, memory_limit)?)
    }

    /// As `readCells`, for the cells in hand: those in an odd state if `is_odd`, or else all.
    #[wasm_bindgen(js_name = readHeld)]
    pub fn read_held(&mut self, area: Ts<Rect>, shrink: u32, is_odd: bool) -> Result<Ts<Lent>> {
        let Rect { x, y, width, height } = read(&area)?;
        let held = self.editor()?.held().map_or_else(Cells::default, |held| held.cells.clone());
        let cells = if is_odd { &held.planes()[0] } else { held.occupied() };
        Lent::of(&cells.read(visible_area(x, y, width, height), shrink)?, &mut self.quads)
    }
}
