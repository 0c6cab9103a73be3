//! An author's engine, which is JavaScript, and checking it. `www/src/shared/guest/program.ts` is the other side.

use std::any::Any;
use std::rc::Rc;

use js_sys::Reflect;
use quadlife_core::engines::Inside;
use quadlife_core::engines::guest::{self, GridKind, Program};
use quadlife_core::{Code, Difference, Error, Rule, Snapshot, Tree};
use quadlife_formats::Format;
use quadlife_insight::battery;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Board;
use crate::convert::{Result, coordinate, exact};
use crate::shapes::{Rect, shapes, to_js};

/// Each becomes a JavaScript array, and a few million of those are all that a tab can hold.
const MOST_CELLS: u32 = 1 << 22;

/// A report lists no more cells than this of each kind.
const MOST_LISTED: usize = 10_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = r#"import("../shared/guest/program").Author"#)]
    pub type Author;

    #[wasm_bindgen(method, js_name = hasGrid)]
    fn has_grid(this: &Author, kind: &str) -> bool;

    #[wasm_bindgen(method, catch)]
    fn build(
        this: &Author,
        cells: Vec<f64>,
        rule: Ts<EngineRule>,
        generation: u64,
    ) -> std::result::Result<Running, JsValue>;

    #[wasm_bindgen(typescript_type = r#"import("../shared/guest/program").Running"#)]
    #[derive(Clone)]
    pub type Running;

    #[wasm_bindgen(method, catch)]
    fn run(this: &Running, most: f64) -> std::result::Result<f64, JsValue>;

    #[wasm_bindgen(method, getter, js_name = canJump)]
    fn can_jump(this: &Running) -> bool;

    /// x and y in turn, all whole.
    #[wasm_bindgen(method, catch)]
    fn cells(this: &Running, most: u32) -> std::result::Result<Vec<f64>, JsValue>;

    #[wasm_bindgen(method)]
    fn free(this: &Running);
}

shapes! {
    /// A rule, as an author's engine is given it.
    pub struct EngineRule {
        name: String,
        /// The counts of live neighbours that bring a dead cell to life.
        birth: Vec<u8>,
        survival: Vec<u8>,
        /// `null` on the infinite plane.
        grid: Option<EngineGrid>,
    }

    /// A bounded grid. `x` and `y` are its north-west cell, which is negative, since its middle is at the origin.
    pub struct EngineGrid {
        #[tsify(type = r#""torus" | "plane""#)]
        kind: &'static str,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    }

    /// Where a check has stopped a board.
    pub struct Mismatch {
        generation: u64,
        missing: Vec<(f64, f64)>,
        extra: Vec<(f64, f64)>,
        message: String,
    }

    /// What `checkEngine` found.
    pub struct EngineReport {
        ok: bool,
        /// All of it in words, for an assertion.
        message: String,
        /// How many were tried.
        patterns: f64,
        failure: Option<EngineFailure>,
    }

    /// The smallest pattern that was found to go wrong.
    pub struct EngineFailure {
        /// What was being tested, such as “negative coordinates”.
        case: &'static str,
        cells: Vec<(f64, f64)>,
        /// The same cells, to paste into a board.
        rle: String,
        /// The first that is wrong.
        generation: f64,
        missing: Vec<(f64, f64)>,
        extra: Vec<(f64, f64)>,
        /// If the engine threw, rather than gave wrong cells.
        error: Option<String>,
    }
}

/// The other side throws only `LifeError`s.
fn thrown(error: JsValue) -> Error {
    let field = |name: &str| Reflect::get(&error, &name.into()).unwrap_or_default();
    let line = field("line").as_f64().map(|line| line as usize);
    let message = field("message").as_string().unwrap_or_default();
    // Ours get their line as they are printed.
    let bare = line.and_then(|line| message.strip_prefix(&format!("line {line}: "))).unwrap_or(&message);
    line.into_iter().fold(Error::new(Code::Engine, bare), Error::at_line)
}

struct Script(Running);

impl Program for Script {
    fn run(&self, most: u64) -> quadlife_core::Result<u64> {
        Ok(self.0.run(most as f64).map_err(thrown)? as u64)
    }

    fn can_jump(&self) -> bool {
        self.0.can_jump()
    }

    fn cells(&self) -> quadlife_core::Result<Vec<(i64, i64)>> {
        Ok(self
            .0
            .cells(MOST_CELLS)
            .map_err(thrown)?
            .chunks_exact(2)
            .map(|cell| (cell[0] as i64, cell[1] as i64))
            .collect())
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        self.0.free();
    }
}

fn build(author: &Author, Snapshot { cells, rule, generation }: &Snapshot) -> quadlife_core::Result<Rc<dyn Program>> {
    if cells.population() > MOST_CELLS.into() {
        return Err(Error::new(Code::Limit, "an author's engine is given at most 4,194,304 cells"));
    }
    let numbers = cells.occupied().cells()?.flat_map(|(x, y)| [exact(x), exact(y)]).collect::<Result<_>>();
    let counts =
        |is_alive| (0..=8).filter(|&count| rule.totals().is_some_and(|totals| totals.lives(is_alive, count))).collect();
    let Rect { x, y, width, height } = rule.grid().area().into();
    let kind = GridKind::of(rule.grid()).filter(|&kind| kind != GridKind::Unbounded);
    let grid = kind.map(|kind| EngineGrid { kind: kind.name(), x, y, width, height });
    let rule = to_js(EngineRule { name: rule.to_string(), birth: counts(false), survival: counts(true), grid });
    Ok(Rc::new(Script(author.build(numbers.map_err(|error| error.0)?, rule, *generation).map_err(thrown)?)))
}

fn grids_of(author: &Author) -> Vec<GridKind> {
    GridKind::ALL.into_iter().filter(|kind| author.has_grid(kind.name())).collect()
}

fn listed(cells: &Tree) -> Result<Vec<(f64, f64)>> {
    Ok(cells.cells()?.take(MOST_LISTED).map(|(x, y)| (x as f64, y as f64)).collect())
}

/// From now on, `name` is an engine in this instance.
#[wasm_bindgen]
pub fn invite(name: String, author: Author) {
    guest::invite(name, grids_of(&author), Rc::new(move |snapshot| build(&author, snapshot)));
}

#[wasm_bindgen]
impl Board {
    /// The author's engine at this generation, if that is what runs the board.
    pub fn guest(&self) -> Result<Option<Running>> {
        let Inside::Guest(guest) = self.universe().inside() else { return Ok(None) };
        let program: Rc<dyn Any> = guest.program()?;
        Ok(program.downcast_ref::<Script>().map(|script| script.0.clone()))
    }

    pub fn mismatch(&self) -> Result<Option<Ts<Mismatch>>> {
        let (board, generation) = (self.owner.board(), self.generation());
        let Some(difference @ Difference { missing, extra }) = board.difference() else { return Ok(None) };
        let name = board.universe().stats().working.name();
        let message = format!("“{name}” differs from the reference at generation {generation}, with {difference}");
        let message = if extra.is_empty() { message } else { format!("{message} (crossed out)") };
        Ok(Some(to_js(Mismatch { generation, missing: listed(missing)?, extra: listed(extra)?, message })))
    }
}

#[wasm_bindgen(js_name = checkEngine)]
pub fn check_engine(author: Author, rule: &str, reach: f64) -> Result<Ts<EngineReport>> {
    let (grids, rule) = (grids_of(&author), Rule::parse(rule)?);
    let report = battery::check(&move |snapshot| build(&author, snapshot), &grids, &rule, coordinate(reach)?)?;
    let patterns = report.patterns as f64;
    let Some(battery::Failure { case, start, generation, stride, fault }) = report.failure else {
        let message = format!("the engine agrees with the reference on all {patterns} patterns");
        return Ok(to_js(EngineReport { ok: true, message, patterns, failure: None }));
    };
    let cells = listed(start.live())?;
    let list = |cells: &[(f64, f64)]| cells.iter().map(|(x, y)| format!("[{x}, {y}]")).collect::<Vec<_>>().join(", ");
    let (missing, extra, what) = match &fault {
        Ok(difference) => {
            let (missing, extra) = (listed(&difference.missing)?, listed(&difference.extra)?);
            let what = format!("generation {generation} has {difference}: {}", list(&[&missing[..], &extra].concat()));
            (missing, extra, what)
        }
        Err(error) => (Vec::new(), Vec::new(), error.to_string()),
    };
    let grid = if rule.grid().is_bounded() { format!(", under {rule}") } else { String::new() };
    let pace = if stride > 1 { format!(", {stride} generations at a time") } else { String::new() };
    let message = format!("the engine fails on {case}{grid}{pace}. From the cells [{}], {what}", list(&cells));
    let (rle, error) =
        (quadlife_formats::write(&start, &Default::default(), Format::Rle)?, fault.is_err().then_some(what));
    let failure = Some(EngineFailure { case, cells, rle, generation: generation as f64, missing, extra, error });
    Ok(to_js(EngineReport { ok: false, message, patterns, failure }))
}
