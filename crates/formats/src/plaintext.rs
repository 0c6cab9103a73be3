//! Pictures: `.cells` files, and the many ways that people draw without one.

use quadlife_core::tree::RunBuilder;
use quadlife_core::{Code, Error, Rect, Result, Snapshot, Tree};

use crate::About;
use crate::detect::Kind;
use crate::output::{Output, Prefixes};
use crate::reader::Reader;
use crate::text::{self, Line, blame, lines, trim, trim_start};

/// Golly would break a longer line into two rows.
const WIDEST: i64 = 19_999;

fn is_ink(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '1' | '■' | '█' | '●' | '•' | '⬛')
}

fn is_paper(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '□' | '○' | '·' | '░' | '⬜')
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '\u{fe0f}')
}

/// The first character that no picture has. A zero may be ink or paper.
fn stray_mark(line: &str) -> Option<char> {
    line.chars().find(|&c| !(is_paper(c) || is_ink(c) || is_gap(c) || c == '0'))
}

/// Whether a trimmed line is a row, perhaps a damaged one, and not a title or its underline.
pub fn resembles_row(line: &str) -> bool {
    if line.starts_with('!') || text::only(line, b"-,; ") {
        return false;
    }
    if line.starts_with('#') {
        return line.chars().all(|c| c == '#' || is_paper(c) || is_gap(c));
    }
    let usual = || line.bytes().filter(|byte| b".O*".contains(byte)).count();
    stray_mark(line).is_none() || (usual() * 2 > line.len() && !text::is_prose(line))
}

/// How one picture is drawn, which no row can tell alone.
#[derive(Default)]
struct Style {
    has_paper: bool,
    has_zeros: bool,
    has_ones: bool,
    /// Ink other than `#`, which makes a line that starts with `#` a comment.
    has_other_ink: bool,
    /// Whether two symbols ever touch. If not, gaps only part the cells, as in `. O .`.
    is_dense: bool,
    least_indent: usize,
    most_indent: usize,
}

impl Style {
    fn of(text: &str, start: usize) -> Self {
        let mut style = Self { least_indent: usize::MAX, ..Self::default() };
        for Line { text: row, .. } in lines(text, start) {
            if !resembles_row(trim(row)) || stray_mark(row).is_some() {
                continue;
            }
            let indent = row.chars().take_while(|c| c.is_whitespace()).count();
            (style.least_indent, style.most_indent) = (style.least_indent.min(indent), style.most_indent.max(indent));
            let mut follows_mark = false;
            for c in row.chars() {
                style.has_paper |= is_paper(c);
                style.has_zeros |= c == '0';
                style.has_ones |= c == '1';
                style.has_other_ink |= c != '#' && is_ink(c);
                style.is_dense |= follows_mark && !is_gap(c);
                follows_mark = !is_gap(c);
            }
        }
        style
    }

    fn spaces_are_dead_cells(&self) -> bool {
        !(self.has_paper || (self.has_zeros && self.has_ones))
    }

    fn add_row(&self, builder: &mut RunBuilder, row: &str, (mut x, y): (i64, i64)) -> Result<()> {
        let (row, indent) = if self.spaces_are_dead_cells() { (row, self.least_indent) } else { (trim_start(row), 0) };
        let gaps_are_cells = self.is_dense || self.spaces_are_dead_cells();
        let (mut bits, mut filled) = (0, 0);
        for c in row.chars().skip(indent).filter(|&c| c != '\u{fe0f}' && (gaps_are_cells || !is_gap(c))) {
            bits |= u32::from(is_ink(c) || (c == '0' && self.has_paper && !self.has_ones)) << filled;
            filled += 1;
            if filled == 32 {
                builder.bits(x, y, bits)?;
                (x, bits, filled) = (x + 32, 0, 0);
            }
        }
        builder.bits(x, y, bits)
    }
}

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Tree> {
    reader.preamble(Kind::Plaintext, text, start)?;
    let style = Style::of(text, start);
    if !style.spaces_are_dead_cells() && style.least_indent < style.most_indent {
        reader.warn("the rows are indented unevenly: the spaces before them were not counted as cells");
    }
    let (x, north) = reader.position.unwrap_or((0, 0));
    let mut builder = RunBuilder::new(reader.memory_limit());
    let (mut y, mut rows, mut last_row, mut is_double_spaced) = (north + blank_rows_above(&text[..start]), 0, 0, true);
    for line in lines(text, start) {
        let trimmed = trim(line.text);
        let is_comment = trimmed.starts_with('#') && (style.has_other_ink || !resembles_row(trimmed));
        let outcome = match stray_mark(trimmed) {
            _ if trimmed.starts_with('!') || is_comment => reader.note(Kind::Plaintext, trimmed),
            Some(symbol) => {
                reader.not_cells(text, line, text::unexpected(symbol.encode_utf8(&mut [0; 4]), "a plaintext row"))
            }
            None if !trimmed.chars().any(|c| is_ink(c) || c == '.' || c == '0') => {
                y += 1;
                Ok(())
            }
            None => {
                is_double_spaced &= rows == 0 || y == last_row + 2;
                (rows, last_row, y) = (rows + 1, y, y + 1);
                reader.more_cells(text).and_then(|()| style.add_row(&mut builder, line.text, (x, last_row)))
            }
        };
        outcome.map_err(|error| blame(error, text, line.start))?;
    }
    if is_double_spaced && rows > 2 {
        reader.warn("every other line is empty, and was read as a row of dead cells: check that this was meant");
    }
    reader.centred(builder.finish()?)
}

/// Empty lines straight after a `.cells` file's comments are rows, as they are in Golly.
fn blank_rows_above(preamble: &str) -> i64 {
    let count = |rows: Option<i64>, line: Line| match trim(line.text) {
        "" => rows.map(|rows| rows + 1),
        other => other.starts_with('!').then_some(0),
    };
    lines(preamble, 0).fold(None, count).unwrap_or(0)
}

pub fn write(out: &mut Output, snapshot: &Snapshot, about: &About) -> Result<()> {
    let Snapshot { cells, rule, generation } = snapshot;
    let bounds = cells.bounds().unwrap_or(Rect::square(0, 0, 1));
    if bounds.width() > WIDEST {
        return Err(Error::new(
            Code::Limit,
            "plaintext holds rows of at most 19,999 cells: save it as RLE or macrocell",
        ));
    }
    out.expect(bounds.area() + bounds.height() as u128)?;
    // A field's name comes straight after the `!`, so a space keeps a comment a comment.
    let comment =
        |text: &str| if crate::preamble::is_field(text) || text.starts_with(char::is_whitespace) { "! " } else { "!" };
    out.about(about, &Prefixes { name: "!Name: ", author: "!Author: ", comment })?;
    if *rule != Default::default() {
        out.push(&format!("!Rule: {rule}\n"))?;
    }
    if (bounds.west, bounds.north) != (0, 0) || rule.grid().is_bounded() {
        out.push(&format!("!Position: {} {}\n", bounds.west, bounds.north))?;
    }
    if *generation != 0 {
        out.push(&format!("!Generation: {generation}\n"))?;
    }
    let [dead, alive] = [".", "O"].map(|symbol| symbol.repeat(bounds.width() as usize));
    let mut runs = cells.runs()?.peekable();
    for y in bounds.north..bounds.south {
        let mut x = bounds.west;
        while let Some(run) = runs.next_if(|run| run.y == y) {
            out.push(&dead[..(run.x - x) as usize])?;
            out.push(&alive[..run.length as usize])?;
            x = run.x + run.length;
        }
        out.push(&dead[..(bounds.east - x) as usize])?;
        out.push("\n")?;
    }
    Ok(())
}
