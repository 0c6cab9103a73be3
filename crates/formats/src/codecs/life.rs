//! Life 1.05 (blocks of picture) and Life 1.06 (a cell a line). As in Golly, one reader takes both.

use quadlife_core::tree::CellList;
use quadlife_core::{Cells, Result, Snapshot};

use crate::codecs::output::{Output, Prefixes};
use crate::codecs::reader::{Kind, Reader};
use crate::text::{self, Line, after, blame, lines};
use crate::{About, malformed};

struct Lines {
    list: CellList,
    /// Where the next row of a block starts.
    row: (i64, i64),
}

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Cells> {
    reader.preamble(Kind::Life, text, start)?;
    reader.is_anchored = true;
    if let Some(line) = lines(text, 0).find(|line| includes_a_file(line.text)) {
        let error = malformed("#I includes another pattern, which is not supported: its cells would be missing");
        return Err(blame(error, text, line.start));
    }
    let mut cells = Lines { list: CellList::new(reader.memory_limit()), row: (0, 0) };
    for line in lines(text, start) {
        cells.read_line(reader, text, line).map_err(|error| blame(error, text, line.start))?;
    }
    cells.list.finish().map(Cells::from)
}

/// Whether a line gives away a file that lacks its `#Life` line.
pub fn starts_block(line: &str) -> bool {
    text::split_word(line).0 == "#P" || includes_a_file(line)
}

/// Whether a line is Xlife's `#I name x y …`.
fn includes_a_file(line: &str) -> bool {
    let mut words = text::words(line);
    words.next() == Some("#I") && words.next().is_some() && words.all(|word| text::integer(word).is_some())
}

/// What follows `#P`.
fn block_corner(line: &str) -> Option<&str> {
    let corner = after(line, "#P").filter(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()));
    corner.or(after(line, "#R").filter(|rest| text::pair(rest).is_some())).map(str::trim)
}

impl Lines {
    fn read_line(&mut self, reader: &mut Reader, text: &str, line: Line) -> Result<()> {
        let trimmed = line.text.trim();
        if trimmed.is_empty() || after(trimmed, "#Life").is_some() {
            Ok(())
        } else if let Some(corner) = block_corner(trimmed) {
            let corner = if corner.is_empty() { Some((0, 0)) } else { text::pair(corner) };
            self.row = corner.ok_or_else(|| malformed("#P needs two whole numbers: its block's x and y"))?;
            Ok(())
        } else if trimmed.starts_with(['#', '!']) {
            reader.note(Kind::Life, trimmed)
        } else if let Some((x, y)) = text::pair(trimmed) {
            reader.more_cells(text)?;
            self.list.add(x, y)
        } else if text::only(trimmed, b".*OoXx") {
            reader.more_cells(text)?;
            let (x, y) = self.row;
            self.row.1 = y.saturating_add(1);
            let mut live = (0..).zip(trimmed.bytes()).filter(|&(_, symbol)| symbol != b'.');
            live.try_for_each(|(column, _)| self.list.add(x.saturating_add(column), y))
        } else {
            not_a_pair(reader, text, line)
        }
    }
}

/// Takes a line among the cells that is neither a pair nor a row. It may be prose below them.
fn not_a_pair(reader: &mut Reader, text: &str, line: Line) -> Result<()> {
    let numbers = text::fields(line.text).take_while(|field| text::integer(field).is_some()).count();
    let fault = match numbers {
        _ if numbers < text::fields(line.text).count() => text::unexpected(line.text.trim(), "Life 1.05 or 1.06"),
        1 => malformed("there is one coordinate, where a cell needs two"),
        _ => malformed(format!("there are {numbers} numbers, where a cell needs two")),
    };
    if numbers >= 2 { Err(fault) } else { reader.not_cells(text, line, fault) }
}

/// Writes Life 1.06, with 1.05's `#D` and `#R` lines where there is something to say.
pub fn write(out: &mut Output, snapshot: &Snapshot, about: &About) -> Result<()> {
    let Snapshot { cells, rule, generation } = snapshot;
    // Few cells are near enough to the origin for a line shorter than this.
    out.expect(cells.population() * 8)?;
    out.push("#Life 1.06\n")?;
    // Not `#N`, which here resets the rule.
    let comment = |text: &str| if crate::codecs::reader::is_field(text) { "#C " } else { "#D " };
    out.about(about, &Prefixes { name: "#D Name: ", author: "#D Author: ", comment })?;
    if *generation != 0 {
        out.push(&format!("#D Generation: {generation}\n"))?;
    }
    if *rule != Default::default() {
        out.push(&format!("#R {rule}\n"))?;
    }
    for run in cells.occupied().runs()? {
        for x in run.x..run.x + run.length {
            out.number(x, b' ')?;
            out.number(run.y, b'\n')?;
        }
    }
    Ok(())
}
