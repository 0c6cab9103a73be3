//! `PASTE`, and the commands that say what, when and how to paste.
//!
//! ```text
//!   RLE g bo$2bo$3o!          names some cells
//!   RECIPE gaps 16 18         names some gaps between generations
//!   PASTET 2 gaps 40          later pastes are made at 2, 18, 36 and 76
//!   PASTET EVERY 20 4 100     or at 4, 24 and so on, up to 100
//!   PASTEDELTA 1 0            and then each time a cell further east
//!   PASTEMODE XOR             and combine with the board so
//!   PASTE g[2] 8 6 RCW        pastes g at (8, 6), turned clockwise and run for 2 generations
//!   PASTE g 0 0 XT 3 10       pastes g, and again 3 cells east and 10 generations later
//! ```

use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use quadlife_core::paste::{Gate, Paste, Repeat, Stamp};
use quadlife_core::{Code, Error, Map, Pastes, Result, Symmetry};

use super::Origin;
use super::tokens::{Tokens, decimal};
use crate::codecs::reader::Reader;
use crate::codecs::rle;
use crate::{ReadOptions, malformed, text};

/// Each generation in a list counts as one.
const MOST_PASTES: usize = 1 << 16;

/// Every one of these is looked at in each generation that has a paste.
const MOST_REPEATED: usize = 1000;

/// In the order of [`Symmetry::all`].
const TURNS: [&str; 8] = ["IDENTITY", "FLIPY", "FLIPX", "FLIP", "SWAPXY", "RCCW", "RCW", "SWAPXYFLIP"];

/// In the order of [`Gate::ALL`].
const GATES: [&str; 8] = ["ZERO", "AND", "0010", "COPY", "0100", "Y", "XOR", "OR"];

/// One `PASTE`.
#[derive(Clone, Debug, PartialEq)]
pub struct PasteCommand {
    /// The first time that it is made.
    pub first: Paste,
    /// Any later generations that `PASTET` listed, in order.
    later: Vec<u64>,
    /// Its cells as the script gave them: a name, or RLE.
    pub(super) source: Rc<str>,
}

impl PasteCommand {
    /// One for each generation that it lists.
    pub fn pastes(&self) -> impl Iterator<Item = Paste> {
        let later = self.later.iter().map(|&generation| Paste { generation, ..self.first.clone() });
        [self.first.clone()].into_iter().chain(later)
    }

    /// What is left of it to do at `generation` and later.
    pub(super) fn left_at(&self, generation: u64) -> Option<Self> {
        let first = self.pastes().find_map(|paste| paste.left_at(generation))?;
        let later = self.later.iter().copied().filter(|&later| later > first.generation).collect();
        Some(Self { first, later, source: self.source.clone() })
    }
}

/// What earlier commands have said about the pastes that follow them.
#[derive(Default)]
pub struct Paster<'a> {
    /// By name, and those that have none by their RLE.
    stamps: Map<Rc<str>, Arc<Stamp>>,
    recipes: Map<&'a str, Vec<i64>>,
    /// In generations from the origin's.
    time: u64,
    gaps: Vec<i64>,
    /// The period, and any last generation.
    every: Option<(u64, Option<u64>)>,
    shift: (i64, i64),
    gate: Option<Gate>,
    pub commands: Vec<PasteCommand>,
    totals: Totals,
}

/// What counts towards the limits.
#[derive(Default)]
struct Totals {
    pastes: usize,
    /// In the lists of all `PASTET` commands.
    gaps: usize,
    repeated: usize,
    cells_pasted: u128,
    cells_read: u128,
}

fn unreadable() -> Error {
    malformed("cannot be read")
}

fn past_limit(what: &str) -> Error {
    Error::new(Code::Limit, format!("passes the limit of {what}"))
}

/// The errors' messages go on from the name of the command.
impl<'a> Paster<'a> {
    /// `RLE`. Returns the name that it gives.
    pub fn name(&mut self, tokens: &mut Tokens<'a>) -> Result<&'a str> {
        let name = tokens.next().ok_or_else(unreadable)?;
        let (runs, _) = take_runs(tokens)?;
        let (at, turn) = take_place(tokens);
        let stamp = self.read_stamp(&runs)?.placed(turn, at);
        // The first of two that have one name holds.
        self.stamps.entry(name.into()).or_insert(Arc::new(stamp));
        Ok(name)
    }

    /// Any of the others.
    pub fn obey(&mut self, command: &str, tokens: &mut Tokens<'a>, origin: &Origin) -> Result<()> {
        match command {
            "RECIPE" => {
                let name = tokens.next().ok_or_else(unreadable)?;
                let gaps = std::iter::from_fn(|| tokens.integer()).collect();
                self.recipes.entry(name).or_insert(gaps);
            }
            "PASTET" => self.set_times(tokens)?,
            "PASTEDELTA" => self.shift = tokens.integer().zip(tokens.integer()).ok_or_else(unreadable)?,
            "PASTEMODE" => self.gate = Some(take_gate(tokens)?),
            _ => self.paste(tokens, origin)?,
        }
        Ok(())
    }

    fn set_times(&mut self, tokens: &mut Tokens<'a>) -> Result<()> {
        self.gaps.clear();
        if tokens.has("EVERY") {
            let period = tokens.natural().filter(|&period| period > 0).ok_or_else(unreadable)?;
            self.time = tokens.natural().unwrap_or(0);
            let until = tokens.natural();
            self.every = Some((period, until));
            return if until.is_some_and(|until| until < self.time) { Err(unreadable()) } else { Ok(()) };
        }
        (self.time, self.every) = (tokens.natural().ok_or_else(unreadable)?, None);
        while self.totals.gaps + self.gaps.len() <= MOST_PASTES {
            match (tokens.take(|name| self.recipes.get(name)), tokens.clone().integer()) {
                (Some(recipe), _) => self.gaps.extend(recipe),
                (None, Some(_)) => self.gaps.extend(tokens.integer()),
                (None, None) => {
                    self.totals.gaps += self.gaps.len();
                    return Ok(());
                }
            }
        }
        Err(past_limit("65,536 pastes"))
    }

    fn paste(&mut self, tokens: &mut Tokens<'a>, origin: &Origin) -> Result<()> {
        let known = |word| split_evolution(word).filter(|(name, _)| self.stamps.contains_key(*name));
        let (source, evolution): (Rc<str>, u64) = match tokens.take(known) {
            Some((name, evolution)) => (name.into(), evolution),
            None => take_runs(tokens).map(|(runs, evolution)| (runs.into(), evolution))?,
        };
        if !self.stamps.contains_key(&source) {
            let stamp = self.read_stamp(&source)?;
            self.stamps.insert(source.clone(), Arc::new(stamp));
        }
        let ((x, y), turn) = take_place(tokens);
        let mut paste = Paste {
            generation: origin.after(self.time),
            repeat: self.every.map(|(period, until)| Repeat {
                period,
                until: until.map_or(u64::MAX, |until| origin.after(until.max(self.time))),
                shift: self.shift,
            }),
            stamp: self.stamps[&source].clone(),
            turn,
            at: (origin.paste_corner.0.saturating_add(x), origin.paste_corner.1.saturating_add(y)),
            evolution,
            gate: self.gate.unwrap_or(Gate::Or),
        };
        self.add(paste.clone(), self.listed_times(origin), &source)?;

        let is_across = tokens.has("XT");
        if is_across || tokens.has("YT") {
            while let Some(cells) = tokens.integer() {
                self.time = self.time.saturating_add(tokens.natural().ok_or_else(unreadable)?);
                let along = if is_across { &mut paste.at.0 } else { &mut paste.at.1 };
                *along = along.saturating_add(cells);
                self.add(Paste { repeat: None, ..paste.clone() }, vec![origin.after(self.time)], &source)?;
            }
        }
        Ok(())
    }

    /// In order, and never empty.
    fn listed_times(&self, origin: &Origin) -> Vec<u64> {
        let (mut time, mut times) = (i128::from(self.time), vec![origin.after(self.time)]);
        for &gap in &self.gaps {
            time += i128::from(gap);
            times.extend(u64::try_from(time).map(|time| origin.after(time)));
        }
        times.sort_unstable();
        times.dedup();
        times
    }

    fn add(&mut self, paste: Paste, mut times: Vec<u64>, source: &Rc<str>) -> Result<()> {
        let Stamp { cells, area } = &*paste.stamp;
        let size = if paste.gate.uses_blanks() { area.area() } else { cells.len() as u128 };
        let totals = &mut self.totals;
        totals.pastes += self.gaps.len().max(times.len());
        totals.repeated += usize::from(paste.repeat.is_some());
        totals.cells_pasted += size.min(1 << 64) * times.len() as u128;
        if totals.pastes > MOST_PASTES {
            return Err(past_limit("65,536 pastes"));
        } else if totals.repeated > MOST_REPEATED {
            return Err(past_limit("1,000 pastes that repeat"));
        } else if totals.cells_pasted > Pastes::MOST_CELLS {
            return Err(past_limit("4,194,304 pasted cells"));
        }
        let first = Paste { generation: times.remove(0), ..paste };
        self.commands.push(PasteCommand { first, later: times, source: source.clone() });
        Ok(())
    }

    fn read_stamp(&mut self, runs: &str) -> Result<Stamp> {
        let runs = runs.replace(' ', "");
        let options = ReadOptions { memory_limit: 1 << 24, ..ReadOptions::default() };
        let mut reader = Reader::new(&options, &[])?;
        reader.allows_any_state = true;
        let cells = rle::read_runs(&mut reader, &runs, (0, 0)).map_err(|_| unreadable())?;
        self.totals.cells_read += cells.population();
        if self.totals.cells_read > Pastes::MOST_CELLS {
            return Err(past_limit("4,194,304 pasted cells"));
        }
        let (width, height) = rle::extent(&runs);
        Ok(Stamp { cells: cells.states()?.collect(), area: quadlife_core::Rect::new(0, 0, width.max(1), height) })
    }
}

/// `glider[2]` is `glider`, after 2 generations.
fn split_evolution(word: &str) -> Option<(&str, u64)> {
    match word.strip_suffix(']').and_then(|word| word.split_once('[')) {
        Some((name, digits)) => Some((name, text::natural(digits)?)),
        None => Some((word, 0)),
    }
}

/// RLE in one word or several, which stay parted by spaces; and for how many generations it is to run.
fn take_runs(tokens: &mut Tokens) -> Result<(String, u64)> {
    if tokens.has("RANDCELLS") {
        return Err(malformed("asks for LifeViewer's own random cells"));
    }
    let is_item = |byte: u8| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o'..=b'y' | b'.' | b'$' | b'!');
    let as_runs = |word| split_evolution(word).filter(|(runs, _)| runs.bytes().all(is_item) && decimal(runs).is_none());
    let Some((first, mut evolution)) = tokens.take(as_runs) else {
        // A name that is unknown may be spelt like a command.
        tokens.next();
        return Err(malformed("names no cells that the script has"));
    };
    // A command, such as `GRID`, may have only letters that are states too.
    let is_command = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !text::only(word, b"bo");
    let mut runs = first.to_string();
    while !runs.ends_with('!')
        && let Some((more, generations)) = tokens.take(|word| as_runs(word).filter(|_| !is_command(word)))
    {
        runs.extend([" ", more]);
        evolution = generations;
    }
    Ok((runs, evolution))
}

/// An x and a y, and a turn. Each may be left out.
fn take_place(tokens: &mut Tokens) -> ((i64, i64), Symmetry) {
    let at = (tokens.integer().unwrap_or(0), tokens.integer().unwrap_or(0));
    let turn = Symmetry::all().zip(TURNS).find(|(_, name)| tokens.has(name));
    (at, turn.map_or(Symmetry::default(), |(turn, _)| turn))
}

/// By its name, its truth table or its number.
fn take_gate(tokens: &mut Tokens) -> Result<Gate> {
    let word = tokens.next().ok_or_else(unreadable)?.to_ascii_uppercase();
    let word = if word == "X" { "COPY" } else { &word };
    let number = usize::from_str_radix(word, if word.len() == 4 { 2 } else { 10 }).ok();
    let gate = GATES.iter().position(|name| *name == word).or(number).and_then(|number| Gate::ALL.get(number));
    gate.copied().ok_or_else(|| malformed("is not one of the modes 0 to 7, which are all that Quadlife has"))
}

/// The comments that ask for these pastes. Any names that they use must have been given already.
pub(super) fn write(commands: &[PasteCommand], origin: &Origin) -> Vec<String> {
    let (mut lines, mut gate_set, mut shift_set, mut times_set) = (Vec::new(), Gate::Or, (0, 0), String::new());
    for command in commands {
        let Paste { repeat, turn, at, evolution, gate, .. } = command.first;
        let (mut words, times) = (String::from("[["), write_times(command, origin));
        // Writing to a string cannot fail.
        if times != times_set {
            _ = write!(words, " PASTET {times}");
            times_set = times;
        }
        if let Some(Repeat { shift, .. }) = repeat.filter(|repeat| repeat.shift != shift_set) {
            _ = write!(words, " PASTEDELTA {} {}", shift.0, shift.1);
            shift_set = shift;
        }
        if gate != gate_set {
            _ = write!(words, " PASTEMODE {}", GATES[gate as usize]);
            gate_set = gate;
        }
        _ = write!(words, " PASTE {}", command.source);
        if evolution > 0 {
            _ = write!(words, "[{evolution}]");
        }
        let (x, y) = (at.0.saturating_sub(origin.paste_corner.0), at.1.saturating_sub(origin.paste_corner.1));
        _ = write!(words, " {x} {y}");
        if let Some((_, name)) = Symmetry::all().zip(TURNS).skip(1).find(|(other, _)| *other == turn) {
            _ = write!(words, " {name}");
        }
        lines.extend(wrapped(&(words + " ]]")));
    }
    lines
}

/// What follows `PASTET`.
fn write_times(PasteCommand { first, later, .. }: &PasteCommand, origin: &Origin) -> String {
    let time = first.generation - origin.generation;
    match first.repeat {
        Some(Repeat { period, until: u64::MAX, .. }) => format!("EVERY {period} {time}"),
        // LifeViewer refuses a repeat that has only one time.
        Some(Repeat { period, until, .. }) if until - first.generation >= period => {
            format!("EVERY {period} {time} {}", until - origin.generation)
        }
        _ => {
            let gaps = later.iter().zip([&first.generation].into_iter().chain(later)).map(|(next, last)| next - last);
            [time].into_iter().chain(gaps).map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
        }
    }
}

/// Breaks a long line between its words, before a file's writer would have to break it within one.
pub(super) fn wrapped(line: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in line.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < 120) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}
