//! Catagolue's names for objects, such as `xq4_153`: a prefix, then the cells in extended Wechsler format.
//!
//! ```
//! use quadlife_formats::apgcode;
//!
//! let block = apgcode::decode("xs4_33")?;
//! assert_eq!(apgcode::encode(&block).as_deref(), Some("33"));
//! # Ok::<(), quadlife_core::Error>(())
//! ```

use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_core::rule::third_turn;
use quadlife_core::tree::Run;
use quadlife_core::{Cells, Rect, Result, Rule, Symmetry, Tree, excerpt};

use crate::codecs::reader::{Kind, Reader};
use crate::text::{self, after, blame, lines, split_while};
use crate::{malformed, push_within};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The most cells along each side of a pattern that is given a code.
const LONGEST_SIDE: i64 = 1024;

/// The cells, with the corner of the code's first strip at (0, 0).
pub fn decode(code: &str) -> Result<Tree> {
    decode_within(code.trim(), DEFAULT_MEMORY)
}

fn decode_within(code: &str, memory_limit: usize) -> Result<Tree> {
    let refuse = |why: &str| Err(malformed(format!("apgcode {} {why}", excerpt(code))));
    let Some((prefix, figure, body)) = parts(code) else { return refuse("should look like xs4_33, xp2_7 or xq4_153") };
    if !prefix.starts_with(['x', 'X']) {
        return refuse("names a kind of object, and does not hold its cells");
    }
    let (mut runs, mut x, mut y) = (Vec::new(), 0, 0);
    let mut digits = body.chars().map(|c| c.to_digit(36).map(i64::from));
    while let Some(digit) = digits.next() {
        match digit {
            Some(column @ 0..32) => {
                for row in (0..5).filter(|row| column >> row & 1 != 0) {
                    push_within(&mut runs, Run { y: y + row, x, length: 1 }, memory_limit)?;
                }
                x += 1;
            }
            Some(32) => x += 2,
            Some(33) => x += 3,
            Some(34) => match digits.next().flatten() {
                Some(more) => x += 4 + more,
                None => return refuse("needs a letter or digit after its y"),
            },
            Some(_) => (x, y) = (0, y + 5),
            None => return refuse("may have only letters and digits after its _"),
        }
    }
    match text::natural(figure) {
        _ if body.is_empty() => refuse("has no cells after its _"),
        Some(stated) if prefix.eq_ignore_ascii_case("xs") && stated != runs.len() as u64 => {
            refuse(&format!("should have {stated} cells but has {}: it is cut or mistyped", runs.len()))
        }
        _ => Tree::from_runs(runs, memory_limit),
    }
}

/// The prefix's letters, its number, and what follows the underscore.
fn parts(code: &str) -> Option<(&str, &str, &str)> {
    let rest = ["xs", "xp", "xq", "yl", "ov", "zz"].iter().find_map(|prefix| after(code, prefix))?;
    let (figure, rest) = split_while(rest, |c| c.is_ascii_digit());
    let is_whole = !figure.is_empty() || !code.starts_with(['x', 'X']);
    Some((&code[..2], figure, rest.strip_prefix('_').filter(|_| is_whole)?))
}

/// What follows the underscore, for the cells as they are turned now. `None` past 1,024 cells a side.
pub fn encode(cells: &Tree) -> Option<String> {
    let Some(bounds) = cells.bounds() else { return Some("0".into()) };
    if bounds.width().max(bounds.height()) > LONGEST_SIDE {
        return None;
    }
    let width = bounds.width() as usize;
    let mut strips = vec![0u8; width * (bounds.height() as usize).div_ceil(5)];
    for run in cells.runs().ok()? {
        let (x, y) = ((run.x - bounds.west) as usize, (run.y - bounds.north) as usize);
        strips[y / 5 * width + x..][..run.length as usize].iter_mut().for_each(|column| *column |= 1 << (y % 5));
    }
    let mut code = String::new();
    for strip in strips.chunks(width) {
        let mut gap = 0;
        for &column in strip {
            while column != 0 && gap != 0 {
                let skipped = gap.min(39);
                code.push(char::from(b"0wxy"[skipped.min(4) - 1]));
                if skipped >= 4 {
                    code.push(char::from(DIGITS[skipped - 4]));
                }
                gap -= skipped;
            }
            if column == 0 { gap += 1 } else { code.push(char::from(DIGITS[usize::from(column)])) }
        }
        code.push('z');
    }
    code.pop();
    Some(code)
}

/// The ways that a pattern can be turned and still be the same object in its rule: up to 8, or 12 among hexagons.
pub struct Orientations {
    symmetries: Vec<Symmetry>,
    has_third_turn: bool,
}

impl Orientations {
    /// Those in which a pattern evolves alike under `rule`.
    pub fn of(rule: &Rule) -> Self {
        let symmetries = Symmetry::all().filter(|&symmetry| rule.has_symmetry(symmetry)).collect();
        Self { symmetries, has_third_turn: rule.has_third_turn() }
    }

    /// Call with each phase of an object. `best` is then what follows the underscore in the canonical code: the
    /// shortest, and of those the first in ASCII order.
    pub fn improve(&self, best: &mut Option<String>, phase: &Tree) -> Result<()> {
        let bounds = phase.bounds().unwrap_or(Rect::square(0, 0, 0));
        let mut phase = phase.moved(-bounds.west, -bounds.north)?;
        let is_turnable = self.has_third_turn && bounds.width().max(bounds.height()) <= 2 * LONGEST_SIDE;
        for thirds in 0..if is_turnable { 3 } else { 1 } {
            if thirds > 0 {
                phase = Tree::from_cells(phase.cells()?.map(third_turn))?;
            }
            for &symmetry in &self.symmetries {
                let codes = best.take().into_iter().chain(encode(&phase.turned(symmetry)?));
                *best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            }
        }
        Ok(())
    }
}

/// What comes before the underscore.
pub fn prefix(period: u64, moves: bool, population: u128) -> String {
    match period {
        _ if moves => format!("xq{period}"),
        1 => format!("xs{population}"),
        _ => format!("xp{period}"),
    }
}

/// As Catagolue names an object whose cells are too many for a code, from the `prefix` that it would have had.
pub fn oversized(prefix: &str) -> String {
    prefix.replacen('x', "ov_", 1)
}

/// The code and the rule (or "") in a line that is `xq4_153`, `xq4_153/b3s23`, or the object's Catagolue address.
pub(crate) fn find(line: &str) -> Option<(&str, &str)> {
    let line = line.find("/object/").map_or(line, |at| &line[at + "/object/".len()..]);
    let (code, rule) = split_while(line, |c| c != '/');
    (parts(code).is_some() && !line.contains(' ')).then(|| (code, rule.trim_matches('/')))
}

pub(crate) fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Cells> {
    reader.preamble(Kind::Apgcode, text, start)?;
    let end = text::line_end(text, start);
    let (code, rule) = find(text[start..end].trim()).unwrap_or_default();
    let ruled = if rule.is_empty() { Ok(()) } else { reader.set_rule(rule) };
    let cells =
        ruled.and_then(|()| decode_within(code, reader.memory_limit())).map_err(|error| blame(error, text, start))?;
    for line in lines(text, end) {
        reader.pass_over(text, line);
        let line = line.text.trim();
        if find(line).is_some() {
            reader.warn("there are several apgcodes: only the first was read");
        } else if !line.is_empty() && line.bytes().all(|byte| DIGITS.contains(&byte)) {
            reader.warn("the line below the apgcode was not read: if the code was wrapped, join its lines");
        }
        reader.prose(line);
    }
    reader.centred(cells)
}
