//! The shapes that a board has in an array, and how each is read.

use std::borrow::Cow;

use quadlife_core::{Cells, Result, excerpt};

use super::node::{Fields, Node, Value};
use crate::list::{self, CellList, Column, Columns};
use crate::reader::Reader;
use crate::table::Table;
use crate::text::{self, blame, line_number};
use crate::value::{self, Meaning, meaning, spelling};
use crate::{detect, malformed};

pub enum Board<'a> {
    /// `[[0, 1, 0], …]`, or pairs: `[[1, 0], …]`.
    Rows(&'a [Node]),
    /// `[{"x": 1, "y": 0}, …]`.
    Cells(&'a [Node]),
    /// `[0, 1, 0, 0, …]` or `"0100…"`, with the width beside it.
    Flat(&'a Node, u32),
    /// `[".O.", …]` or `"bo$2bo$3o!"`: the strings, their text as lines, and what that was found to be.
    Lines(&'a [Node], String, Box<detect::Found>),
}

fn columns(fields: &Fields) -> Vec<Column> {
    fields.iter().take(64).map(|(key, _)| Column::named(key)).collect()
}

/// A cell's value. An object such as `{"alive": true}` stands for its state.
fn cell_value(node: &Node) -> Option<Cow<'_, str>> {
    let state = || {
        let fields = node.fields()?;
        fields[columns(fields).iter().position(|&column| column == Column::State)?].1.single()
    };
    node.single().or_else(state)
}

fn is_row(node: &Node) -> bool {
    node.items().and_then(<[Node]>::first).is_some_and(|first| cell_value(first).is_some())
}

fn is_cell(node: &Node) -> bool {
    node.fields().is_some_and(|fields| {
        Columns::of(&columns(fields)).is_some() && fields.iter().all(|(_, value)| value.items().is_none())
    })
}

fn pair(node: &Node) -> Option<(i64, i64)> {
    let [x, y] = node.items()? else { return None };
    value::coordinate(&x.single()?).zip(value::coordinate(&y.single()?))
}

/// Whether a value is text of several characters that is not one cell's, as `true` is.
fn is_string(node: &Node) -> bool {
    matches!(&node.value, Value::Text(text) if text.chars().nth(1).is_some() && meaning(spelling(text)) == Meaning::Unknown)
}

/// Whether most of the first items are so. One that is not is then a fault, and no reason to look elsewhere.
fn are_mostly(items: &[Node], holds: fn(&Node) -> bool) -> bool {
    let first = items.iter().filter(|item| !item.items().is_some_and(<[Node]>::is_empty)).take(64);
    first.clone().filter(|item| holds(item)).count() * 2 > first.count()
}

impl<'a> Board<'a> {
    /// Shapes that other data has as well count only if the key `is_expected` to hold a board.
    pub fn of(node: &'a Node, is_expected: bool, width: Option<u32>, tries: &mut usize) -> Option<Self> {
        let is_flat = |length: usize| is_expected && width.is_some_and(|width| width > 0 && length > width as usize);
        let strings = match &node.value {
            Value::List(items) if items.is_empty() => return is_expected.then_some(Self::Cells(items)),
            Value::List(items) if are_mostly(items, is_cell) => return Some(Self::Cells(items)),
            Value::List(items) if are_mostly(items, is_row) => return Some(Self::Rows(items)),
            Value::List(items) if are_mostly(items, is_string) => items,
            Value::List(items) if is_flat(items.len()) && items[0].single().is_some() => {
                return Some(Self::Flat(node, width?));
            }
            Value::List(items)
                if items.iter().any(is_string) && items.iter().all(|item| matches!(item.value, Value::Text(_))) =>
            {
                items
            }
            Value::Text(text) if is_flat(text.chars().count()) && text::only(text, b"01.O*oX#_-") => {
                return Some(Self::Flat(node, width?));
            }
            Value::Text(text) if is_expected || (text.contains('$') && text.contains('!')) => {
                std::slice::from_ref(node)
            }
            _ => return None,
        };
        *tries = tries.checked_sub(1)?;
        let lines: Vec<Cow<str>> = strings.iter().map(Node::single).collect::<Option<_>>()?;
        let text = lines.join("\n");
        let found = detect::find(&text)?;
        Some(Self::Lines(strings, text, Box::new(found)))
    }

    pub fn read(self, reader: &mut Reader, text: &str) -> Result<Cells> {
        match self {
            Self::Cells(cells) => read_cells(reader, text, cells),
            Self::Rows(rows) => read_rows(reader, text, rows),
            Self::Flat(node, width) => {
                let mut table = Table::new(text, false, reader.memory_limit());
                match node.single() {
                    Some(symbols) => table.add_row(node.at as usize, 0, symbols.split_inclusive(|_| true))?,
                    None => add_row(&mut table, node)?,
                }
                table.wrap(width)?;
                finish(reader, &table)
            }
            Self::Lines(strings, lines, found) => {
                let file_line = |line: usize| line_number(text, strings[(line - 1).min(strings.len() - 1)].at as usize);
                reader.quoted(|reader| found.read(reader, &lines), file_line)
            }
        }
    }
}

fn finish(reader: &mut Reader, table: &Table) -> Result<Cells> {
    let cells = table.finish(reader, reader.position.unwrap_or((0, 0)))?;
    reader.centred(cells)
}

fn spelled(value: Cow<'_, str>) -> Cow<'_, str> {
    match value {
        Cow::Borrowed(value) => spelling(text::trim(value)).into(),
        // Only a number other than 0 and 1 is owned.
        number => number,
    }
}

fn add_row(table: &mut Table, row: &Node) -> Result<()> {
    let items = row.items().filter(|items| items.iter().all(|item| cell_value(item).is_some()));
    let items = items.ok_or_else(|| malformed("this is not a row of single values, as the others are"))?;

    table.add_row(row.at as usize, 0, items.iter().filter_map(cell_value).map(spelled))
}

fn read_rows(reader: &mut Reader, text: &str, rows: &[Node]) -> Result<Cells> {
    let first_pairs: Vec<(i64, i64)> = rows.iter().take(64).filter_map(pair).collect();
    let is_bits = list::could_be_table(&first_pairs);
    let is_list = if is_bits { first_pairs.len() == rows.len() } else { are_mostly(rows, |row| pair(row).is_some()) };
    if !is_list || list::must_be_table(&first_pairs) {
        let mut table = Table::new(text, false, reader.memory_limit());
        rows.iter()
            .try_for_each(|row| add_row(&mut table, row).map_err(|error| blame(error, text, row.at as usize)))?;
        return finish(reader, &table);
    }
    if is_bits {
        reader.warn_at(text, rows[0].at as usize, list::MAY_BE_TABLE);
    }
    read_list(reader, text, rows, |row| match row.items() {
        Some(items @ [_, _]) => Columns { x: 0, y: 1, state: None }.live_cell(&singles(items.iter())),
        _ => Err(malformed("this is not a pair of x and y, as the others are")),
    })
}

fn read_cells(reader: &mut Reader, text: &str, cells: &[Node]) -> Result<Cells> {
    let first = cells.first().and_then(Node::fields);
    let usual = first.and_then(|fields| Some((fields, Columns::of(&columns(fields))?)));
    let are_alike = |a: &Fields, b: &Fields| a.iter().map(|(key, _)| key).eq(b.iter().map(|(key, _)| key));
    let mut before: &Fields = &[];
    let unused = cells.iter().find_map(|cell| {
        let fields = cell.fields().filter(|&fields| !are_alike(std::mem::replace(&mut before, fields), fields))?;
        Some((cell.at, &fields[columns(fields).iter().position(|&column| column == Column::Other)?].0))
    });
    if let Some((at, key)) = unused {
        reader.warn_at(text, at as usize, &format!("the key “{}” was not used", excerpt(key)));
    }
    read_list(reader, text, cells, |cell| {
        let fields = cell.fields().unwrap_or_default();
        let known = usual.filter(|(first, _)| are_alike(first, fields)).map(|(_, columns)| columns);
        let columns =
            known.or_else(|| Columns::of(&columns(fields))).ok_or_else(|| malformed("this cell needs an x and a y"))?;
        columns.live_cell(&singles(fields.iter().map(|(_, value)| value)))
    })
}

fn singles<'a>(nodes: impl Iterator<Item = &'a Node>) -> Vec<Cow<'a, str>> {
    nodes.map(|node| node.single().unwrap_or("[…]".into())).collect()
}

fn read_list(
    reader: &mut Reader,
    text: &str,
    items: &[Node],
    live_cell: impl Fn(&Node) -> Result<Option<(i64, i64)>>,
) -> Result<Cells> {
    reader.is_anchored = true;
    let mut cells = CellList::new(reader.memory_limit());
    for item in items {
        let added = live_cell(item).and_then(|cell| cell.map_or(Ok(()), |(x, y)| cells.add(x, y)));
        added.map_err(|error| blame(error, text, item.at as usize))?;
    }
    cells.finish()
}
