//! Which part of an array or object is the board, and what the rest says about it.

use quadlife_core::{Cells, Result, excerpt};

use super::board::Board;
use super::node::{Fields, Node};
use crate::reader::Reader;
use crate::text::{self, blame};

/// The keys that a board is usually under.
const BOARD_KEYS: &str = "cells alive live livecells alivecells living grid board rows pattern rle seed state world \
                          universe field matrix map data points coords coordinates";

pub struct Found<'a> {
    board: Board<'a>,
    at: usize,
    is_under_board_key: bool,
    /// The objects that it lies in, outermost first.
    owners: Vec<&'a Fields>,
    /// Where there is another board, which is not read.
    rival: Option<usize>,
}

struct Search<'a> {
    found: Vec<Found<'a>>,
    owners: Vec<&'a Fields>,
    /// How many more strings may be tried as patterns.
    tries: usize,
}

/// Whether a key is one of these words, in any case and with any punctuation.
fn is_among(key: &str, words: &str) -> bool {
    let letters = || key.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
    key.len() < 40 && words.split(' ').any(|word| word.bytes().eq(letters()))
}

fn field<'a>(fields: &'a Fields, keys: &str) -> Option<&'a Node> {
    fields.iter().find(|(key, _)| is_among(key, keys)).map(|(_, node)| node)
}

pub fn search(root: &Node) -> Option<Found<'_>> {
    let mut search = Search { found: Vec::new(), owners: Vec::new(), tries: 16 };
    search.visit(root, None, None);
    let best = search.found.iter().position(|found| found.is_under_board_key).unwrap_or(0);
    let found = (best < search.found.len()).then(|| search.found.remove(best))?;
    Some(Found { rival: search.found.first().map(|other| other.at), ..found })
}

impl<'a> Search<'a> {
    fn visit(&mut self, node: &'a Node, key: Option<&str>, width: Option<u32>) {
        if self.found.len() == 16 {
            return;
        }
        let is_under_board_key = key.is_some_and(|key| is_among(key, BOARD_KEYS));
        if let Some(board) = Board::of(node, is_under_board_key, width, &mut self.tries) {
            let (at, owners) = (node.at as usize, self.owners.clone());
            self.found.push(Found { board, at, is_under_board_key, owners, rival: None });
        } else if let Some(fields) = node.fields() {
            let width =
                field(fields, "width w cols columns numcols size").and_then(|width| width.single()?.parse().ok());
            self.owners.push(fields);
            fields.iter().for_each(|(key, item)| self.visit(item, Some(key), width));
            self.owners.pop();
        } else {
            node.items().unwrap_or_default().iter().for_each(|item| self.visit(item, None, None));
        }
    }
}

impl Found<'_> {
    pub fn read(self, reader: &mut Reader, text: &str) -> Result<Cells> {
        let nearest = |keys: &str| self.owners.iter().rev().find_map(|fields| field(fields, keys));
        let words = |keys: &str| nearest(keys).and_then(Node::single).unwrap_or_default();
        // As a file's lines would give them, so that they are the same once saved.
        let one_line = |keys: &str| text::head(&words(keys), 8000).replace(char::is_control, " ");
        reader.credit(false, &one_line("name title"));
        reader.credit(true, &one_line("author"));
        text::lines(&words("description comment"), 0).for_each(|line| reader.comment(line.text));
        let listed = self.owners.iter().rev().find_map(|fields| listed_rule(fields));
        const RULE_KEYS: &str = "rule rules rulestring ruleset";
        let in_settings = || field(nearest("settings config options meta metadata")?.fields()?, RULE_KEYS);
        match (nearest(RULE_KEYS).or_else(in_settings), listed) {
            (Some(node), _) => {
                let rule = node.single().map(String::from).or_else(|| listed_rule(node.fields()?));
                match rule.as_deref() {
                    Some("") => {}
                    Some(rule) => reader.set_rule(rule).map_err(|error| blame(error, text, node.at as usize))?,
                    None => reader.warn_at(text, node.at as usize, "this rule was not understood, and was not used"),
                }
            }
            (None, Some(rule)) => reader.set_rule(&rule).map_err(|error| blame(error, text, self.at))?,
            (None, None) => {}
        }
        let cells = self.board.read(reader, text).map_err(|error| blame(error, text, self.at))?;
        if let Some(at) = self.rival {
            let start = excerpt(&text[at..text::line_end(text, at)]);
            reader.warn_at(text, at, &format!("“{start}” may be a board too, but only one was read"));
        }
        Ok(cells)
    }
}

/// The rule in `{"birth": [3], "survival": [2, 3]}`.
fn listed_rule(fields: &Fields) -> Option<String> {
    let counts = |keys: &str| {
        let node = field(fields, keys)?;
        node.single().map(String::from).or_else(|| node.items()?.iter().take(20).map(Node::single).collect())
    };
    Some(format!("B{}/S{}", counts("birth births born b")?, counts("survival survive survives stay s")?))
}
