//! `.cells` files. Any other picture is left to `quadlife-guess`.

use quadlife_core::tree::RunBuilder;
use quadlife_core::{Cells, Code, Error, Rect, Result, Snapshot};

use crate::About;
use crate::codecs::output::{Output, Prefixes};
use crate::codecs::reader::{Kind, Reader};
use crate::text::{self, Line, blame, lines};

/// Golly would break a longer line into two rows.
const WIDEST: i64 = 19_999;

/// Whether the lines from `start` are comments, and rows of `.`, `O` and `*` that leave nothing to guess.
pub fn is_ordinary(text: &str, start: usize) -> bool {
    let (mut indent, mut rows, mut gaps, mut follows_gap) = (None, 0, 0, false);
    for line in lines(text, start) {
        let row = line.text.trim();
        if row.is_empty() || row.starts_with('!') {
            follows_gap |= row.is_empty();
            continue;
        }
        let own_indent = text::offset_in(line.text, row);
        if !row.bytes().all(|byte| matches!(byte, b'.' | b'O' | b'*'))
            || *indent.get_or_insert(own_indent) != own_indent
        {
            return false;
        }
        (rows, gaps, follows_gap) = (rows + 1, gaps + usize::from(follows_gap), false);
    }
    // An empty line is a dead row in a `.cells` file. Elsewhere it may part two boards, and anywhere it may be double spacing.
    let has_plain_gaps = gaps == 0 || (text[..start].contains('!') && (rows <= 2 || gaps + 1 < rows));
    // Without dots, one of two symbols may stand for the dead cells.
    let has = |symbol: char| text[start..].contains(symbol);
    has_plain_gaps && (has('.') || !(has('O') && has('*')))
}

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Cells> {
    reader.preamble(Kind::Plaintext, text, start)?;
    let (west, mut y) = corner(reader, &text[..start]);
    let mut builder = RunBuilder::new(reader.memory_limit());
    for line in lines(text, start) {
        let row = line.text.trim();
        let outcome = if row.starts_with('!') {
            reader.note(Kind::Plaintext, row)
        } else {
            y += 1;
            add_row(&mut builder, (west, y - 1), row.as_bytes())
        };
        outcome.map_err(|error| blame(error, text, line.start))?;
    }
    reader.centred(builder.finish()?)
}

/// Adds a row that has a byte for each cell.
fn add_row(builder: &mut RunBuilder, (mut x, y): (i64, i64), row: &[u8]) -> Result<()> {
    for cells in row.chunks(32) {
        builder.bits(x, y, cells.iter().rfold(0, |bits, &cell| bits << 1 | u32::from(cell != b'.')))?;
        x += 32;
    }
    Ok(())
}

/// Where a picture's first row starts, once its preamble has been read.
pub fn corner(reader: &Reader, preamble: &str) -> (i64, i64) {
    let (west, north) = reader.position.unwrap_or((0, 0));
    (west, north + blank_rows_above(preamble))
}

/// Empty lines straight after a `.cells` file's comments are rows, as they are in Golly.
fn blank_rows_above(preamble: &str) -> i64 {
    let count = |rows: Option<i64>, line: Line| match line.text.trim() {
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
    let comment = |text: &str| {
        if crate::codecs::reader::is_field(text) || text.starts_with(char::is_whitespace) { "! " } else { "!" }
    };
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
    let mut runs = cells.occupied().runs()?.peekable();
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
