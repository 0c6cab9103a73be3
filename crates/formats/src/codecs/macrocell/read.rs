use quadlife_core::tree::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, Root};
use quadlife_core::{Cells, Error, Result};

use super::{QUAD_LEVEL, ROOT_OFFSET, states};
use crate::codecs::reader::{Kind, Reader};
use crate::text::{self, Line, blame, lines};
use crate::{malformed, push_within};

#[derive(Clone, Copy)]
struct Node {
    /// Up to a quad, the cells themselves. Above that, an id.
    value: u64,
    level: u32,
    has_parent: bool,
}

struct Nodes {
    forest: Forest,
    /// In the file's order, which numbers them from 1.
    list: Vec<Node>,
    /// Whether the forest has leaves of states. The rule at the first node decides.
    has_states: bool,
}

pub fn read(reader: &mut Reader, text: &str, start: usize) -> Result<Cells> {
    reader.preamble(Kind::Macrocell, text, start)?;
    reader.is_anchored = true;
    let mut nodes = Nodes { forest: Forest::new(reader.memory_limit()), list: Vec::new(), has_states: false };
    for line in lines(text, start).skip(1) {
        nodes.read_line(reader, text, line).map_err(|error| blame(error, text, line.start))?;
    }
    let Some(last) = nodes.list.pop() else { return Ok(Cells::default()) };
    // Any start of a macrocell file is one too, so this is the only sign of a cut.
    if nodes.list.iter().any(|node| !node.has_parent) {
        reader.warn("the last macrocell node leaves out some of the others: the file was probably cut short");
    }
    let Nodes { mut forest, has_states, list } = nodes;
    drop(list);
    if has_states {
        return states::finish(forest, last.value, last.level, reader.rule().planes());
    }
    let (root, shift) = match last.level {
        level if level > LEAF_LEVEL => (Root { id: last.value as Id, level }, 0),
        // Too small to be a root, so it starts as the south-east quarter of one.
        level => {
            let leaf =
                if level == LEAF_LEVEL { last.value as Id } else { forest.add_leaf(leaf_of([last.value, 0, 0, 0]))? };
            (Root { id: forest.add_node([EMPTY, EMPTY, EMPTY, leaf])?, level: LEAF_LEVEL + 1 }, -(1 << (level - 1)))
        }
    };
    let root = forest.translate(root, shift, shift + ROOT_OFFSET)?;
    forest.into_tree(root).map(Cells::from)
}

impl Nodes {
    fn read_line(&mut self, reader: &mut Reader, text: &str, line: Line) -> Result<()> {
        let bytes = line.text.as_bytes().trim_ascii();
        if self.list.is_empty() {
            self.has_states = reader.rule().states() > 2;
        }
        let states = reader.rule().states();
        let (value, level) = if let Some([level, quarters @ ..]) = five_numbers(bytes) {
            (self.join(reader, level, quarters)?, level)
        } else if let Some(quad) = quad(bytes) {
            (if self.has_states { states::of_quad(&mut self.forest, quad?)? } else { quad? }, QUAD_LEVEL)
        } else {
            return match line.text.trim() {
                "" => Ok(()),
                note if note.starts_with('#') => {
                    reader.note(Kind::Macrocell, note)?;
                    let loses_states = !self.list.is_empty() && reader.rule().states() < states;
                    if loses_states { Err(late_rule()) } else { Ok(()) }
                }
                other if other.starts_with(|c: char| c.is_ascii_digit()) && !text::is_prose(other) => {
                    Err(malformed("a macrocell node needs five whole numbers: its level and its four quarters"))
                }
                other => reader.not_cells(text, line, text::unexpected(other, "macrocell")),
            };
        };
        reader.more_cells(text)?;
        push_within(&mut self.list, Node { value, level, has_parent: false }, reader.memory_limit())
    }

    fn join(&mut self, reader: &mut Reader, level: u32, quarters: [u32; 4]) -> Result<u64> {
        let number = self.list.len() + 1;
        if level == 0 {
            return Err(malformed(format!("macrocell node {number} is level 0, but levels start at 1")));
        }
        let mut values = [0; 4];
        for (value, quarter) in values.iter_mut().zip(quarters) {
            *value = match quarter {
                0 => 0,
                // Files for multi-state rules go down to single cells.
                state if level == 1 => reader.state(state.into(), &state.to_string())?.into(),
                _ => self.child(quarter, number, level)?,
            };
        }
        Ok(match level {
            _ if self.has_states => states::join(&mut self.forest, level, values)?,
            1 if values.iter().any(|&state| state > 1) => return Err(late_rule()),
            ..=QUAD_LEVEL => {
                let (half, [nw, ne, sw, se]) = (1 << (level - 1), values);
                nw | ne << half | (sw | se << half) << (8 * half)
            }
            LEAF_LEVEL => self.forest.add_leaf(leaf_of(values))?.into(),
            _ => self.forest.add_node(values.map(|id| id as Id))?.into(),
        })
    }

    fn child(&mut self, child: u32, parent: usize, level: u32) -> Result<u64> {
        let why = match self.list.get_mut(child as usize - 1) {
            Some(node) if node.level == level - 1 => {
                node.has_parent = true;
                return Ok(node.value);
            }
            Some(node) => format!("is level {level}, but its child, node {child}, is level {}", node.level),
            None if child as usize == parent => "refers to itself".into(),
            None => format!("refers to node {child}, which is not defined yet"),
        };
        Err(malformed(format!("macrocell node {parent} {why}")))
    }
}

fn late_rule() -> Error {
    malformed("the rule must come before the first node")
}

fn five_numbers(line: &[u8]) -> Option<[u32; 5]> {
    let (mut numbers, mut count, mut in_number) = ([0u32; 5], 0, false);
    for &byte in line {
        if byte.is_ascii_digit() {
            count += usize::from(!in_number);
            let number = numbers.get_mut(count - 1)?;
            *number = u32::try_from(u64::from(*number) * 10 + u64::from(byte - b'0')).ok()?;
        } else if byte != b' ' && byte != b'\t' {
            return None;
        }
        in_number = byte.is_ascii_digit();
    }
    (count == 5).then_some(numbers)
}

/// `None` for a line that is not a leaf.
fn quad(line: &[u8]) -> Option<Result<u64>> {
    let (mut quad, mut x, mut y, mut overflows) = (0, 0u32, 0u32, false);
    for &byte in line {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' => {
                overflows |= byte == b'*' && (x | y) >= 8;
                quad |= u64::from(byte == b'*') << (y % 8 * 8 + x % 8);
                x += 1;
            }
            _ => return None,
        }
    }
    match overflows {
        _ if line.is_empty() => None,
        true => Some(Err(malformed("a macrocell leaf has a live cell outside its 8×8 square"))),
        false => Some(Ok(quad)),
    }
}

fn leaf_of(quads: [u64; 4]) -> Leaf {
    let row = |quad: usize, y: usize| u16::from((quads[quad] >> (y % 8 * 8)) as u8);
    Leaf::from_rows(|y| row(y / 8 * 2, y) | row(y / 8 * 2 + 1, y) << 8)
}
