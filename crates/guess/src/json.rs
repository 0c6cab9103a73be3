//! A board in JSON, or in JavaScript's looser spelling of it. It is rewritten as the lines that it stands for.
//!
//! ```text
//!   [[0, 1, 0], [0, 0, 1]]             0,1,0 / 0,0,1
//!   [{"x": 1, "y": 0}]                 x,y / 1,0
//!   [".O.", "..O"]                     .O. / ..O
//!   {"width": 2, "cells": [0,1,1,1]}   0,1 / 1,1
//!   {"rle": "bo$2bo$3o!"}              bo$2bo$3o!
//! ```

use std::fmt;

use quadlife_core::{Code, Error, Result, excerpt};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::malformed;

/// The keys that a board may be under.
const BOARD_KEYS: &str = "cells alive live livecells alivecells living grid board rows pattern rle state world \
                          universe field matrix map data points coords coordinates";

/// The most bytes in an array. Each value takes many times its own length in memory.
const LONGEST: usize = 8 << 20;

/// Boards are three or four brackets deep, and the parser recurses.
const DEEPEST: i32 = 32;

/// What an array holds.
#[derive(Debug, Default)]
pub struct Json {
    /// The board, as lines for the other readers. It is empty if no cell lives.
    pub board: String,
    pub name: Option<String>,
    pub author: Option<String>,
    pub description: Option<String>,
    pub rule: Option<String>,
}

enum Value {
    /// As it would be written in a table. Null is blank.
    Single(String),
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

/// `None` unless an array starts in one of the text's first lines. Words may come before it, as in `glider = [`.
pub fn from_json(text: &str, memory_limit: usize) -> Option<Result<Json>> {
    let start = text.lines().take(1000).filter(|line| !line.trim_start().starts_with(['#', '!'])).find_map(|line| {
        let mut brackets = line.match_indices(['[', '{']).take(8).map(|(at, _)| crate::offset(text, line) + at);
        brackets.find(|&at| starts_array(&text[at..]))
    })?;
    let end = text.rfind([']', '}']).filter(|&end| end > start).map_or(text.len(), |last| last + 1);
    let lines_above = text[..start].matches('\n').count();
    let json = parse(&text[start..end], memory_limit).and_then(|root| root.to_json());
    Some(json.map_err(|error| Error::new(error.code, &error.message).at_line(lines_above + error.line.unwrap_or(1))))
}

/// A viewer script and a wiki's link start with `[[` too, but go on with a word.
fn starts_array(text: &str) -> bool {
    let Some(inside) = text.strip_prefix(['[', '{']).map(str::trim_start) else { return false };
    let word = inside.trim_start_matches(['[', ' ']).split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
    match text.starts_with('{') {
        true => {
            inside.starts_with(['"', '\'', '{', '(']) || (!word.is_empty() && inside[word.len()..].starts_with(':'))
        }
        false => {
            let is_value = ["", "true", "false", "null"].contains(&&*word.to_ascii_lowercase());
            inside.starts_with(['[', '{', '(', '"', '\'']) && is_value
        }
    }
}

fn parse(json: &str, memory_limit: usize) -> Result<Value> {
    let mut depths = json.bytes().scan(0, |depth, byte| {
        *depth += i32::from(b"[{".contains(&byte)) - i32::from(b"]}".contains(&byte));
        Some(*depth)
    });
    if json.len() > LONGEST || depths.any(|depth| depth > DEEPEST) {
        return Err(Error::new(Code::Limit, "an array may be at most 8 MiB long, and 32 brackets deep"));
    }
    if json.matches(',').count() > memory_limit / (4 * size_of::<Value>()) {
        return Err(Error::new(Code::Memory, "the pattern does not fit within the memory limit"));
    }
    if json.matches(['[', '{']).count() > json.matches([']', '}']).count() && !json.contains(['"', '\'']) {
        return Err(malformed("the array has no end: it was cut short").at_line(json.lines().count()));
    }
    json5::from_str(json).map_err(|error| {
        let why = error.code().map_or("a value cannot be read".into(), |code| code.to_string());
        let line = error.position().map_or_else(|| json.lines().count(), |at| at.line + 1);
        malformed(format!("the array is damaged, or is not JSON: {why}")).at_line(line)
    })
}

/// Whether a key is one of these words, in any case and with any punctuation.
fn is_among(key: &str, words: &str) -> bool {
    let letters = || key.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
    key.len() < 40 && words.split(' ').any(|word| word.bytes().eq(letters()))
}

fn no_board() -> Error {
    malformed("the array holds no board: that is rows of two values, or pairs of x and y")
}

impl Value {
    fn single(&self) -> Option<&str> {
        if let Self::Single(text) | Self::Text(text) = self { Some(text) } else { None }
    }

    fn fields(&self) -> &[(String, Self)] {
        if let Self::Object(fields) = self { fields } else { &[] }
    }

    /// The value under one of `keys`, in this object or else in one within it.
    fn find(&self, keys: &str) -> Option<&Self> {
        let own = self.fields().iter().find(|(key, _)| is_among(key, keys)).map(|(_, value)| value);
        own.or_else(|| self.fields().iter().find_map(|(_, value)| value.find(keys)))
    }

    fn to_json(&self) -> Result<Json> {
        let words = |keys: &str| self.find(keys)?.single().filter(|text| !text.is_empty()).map(String::from);
        let rule = words("rule rules rulestring ruleset").or_else(|| self.listed_rule());
        if rule.is_none() && self.find("rule rules rulestring ruleset").is_some_and(|rule| rule.single().is_none()) {
            return Err(malformed("its rule cannot be read: write it as “B3/S23”"));
        }
        let width = words("width w cols columns numcols size").and_then(|width| width.parse().ok());
        let board = self.board()?.lines(width.filter(|&width| width > 0))?;
        Ok(Json {
            board,
            name: words("name title"),
            author: words("author"),
            description: words("description comment"),
            rule,
        })
    }

    /// The rule in `{"birth": [3], "survival": [2, 3]}`, in this object or else in one within it.
    fn listed_rule(&self) -> Option<String> {
        let counts = |keys: &str| match &self.fields().iter().find(|(key, _)| is_among(key, keys))?.1 {
            Self::List(counts) => counts.iter().take(20).map(Self::single).collect(),
            other => other.single().map(String::from),
        };
        let own = counts("birth births born b").zip(counts("survival survive survives stay s"));
        let within = || self.fields().iter().find_map(|(_, value)| value.listed_rule());
        own.map(|(birth, survival)| format!("B{birth}/S{survival}")).or_else(within)
    }

    /// In an object, it is the first of these that there is: an array or an object under one of the usual keys, a string
    /// under one, or any array of arrays.
    fn board(&self) -> Result<&Self> {
        let Self::Object(fields) = self else { return Ok(self) };
        let rank = |(key, value): &&(String, Self)| match (value, is_among(key, BOARD_KEYS)) {
            (Self::List(_) | Self::Object(_), true) => 3,
            (Self::Text(_), true) => 2,
            (Self::List(items), false) => u8::from(matches!(items.first(), Some(Self::List(_) | Self::Object(_)))),
            _ => 0,
        };
        let best = fields.iter().map(|field| rank(&field)).max().filter(|&best| best > 0).ok_or_else(no_board)?;
        match fields.iter().filter(|field| rank(field) == best).take(2).collect::<Vec<_>>()[..] {
            [(one, _), (other, _)] => {
                Err(malformed(format!("both “{}” and “{}” may be the board: keep one", excerpt(one), excerpt(other))))
            }
            [(_, board)] => board.board(),
            _ => Err(no_board()),
        }
    }

    fn lines(&self, width: Option<usize>) -> Result<String> {
        fn row<'a>(values: impl Iterator<Item = Option<&'a Value>>) -> Result<String> {
            let values: Option<Vec<&str>> = values.map(|value| value?.single()).collect();
            Ok(values.ok_or_else(no_board)?.join(","))
        }
        let Self::List(items) = self else { return self.single().map(String::from).ok_or_else(no_board) };
        let lines: Result<Vec<String>> = match (items.first(), width) {
            // A blank first column keeps rows of two values from being read as x and y.
            (Some(Self::Single(_)), Some(width)) => {
                items.chunks(width).map(|cells| Ok(format!(",{}", row(cells.iter().map(Some))?))).collect()
            }
            (Some(Self::Single(_)), None) => Err(malformed("a flat array needs a “width” beside it")),
            (Some(Self::Object(first)), _) => {
                let keys: Vec<&str> = first.iter().take(64).map(|(key, _)| key.as_str()).collect();
                let cells = items.iter().map(|cell| {
                    let value = |key: &&str| cell.fields().iter().find(|(own, _)| own == key).map(|(_, value)| value);
                    let alike = row(keys.iter().map(value)).ok().filter(|_| cell.fields().len() == keys.len());
                    alike.ok_or_else(|| malformed("every cell in the array needs the same keys, with a value for each"))
                });
                [Ok(keys.join(","))].into_iter().chain(cells).collect()
            }
            _ => (items.iter())
                .map(|item| match item {
                    Self::List(values) => row(values.iter().map(Some)),
                    other => row([Some(other)].into_iter()),
                })
                .collect(),
        };
        Ok(lines?.join("\n"))
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

type Visited<E> = std::result::Result<Value, E>;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Visited<E> {
        Ok(Value::Single(String::new()))
    }

    fn visit_bool<E>(self, value: bool) -> Visited<E> {
        Ok(Value::Single(value.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Visited<E> {
        Ok(Value::Single(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Visited<E> {
        Ok(Value::Single(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Visited<E> {
        Ok(Value::Single(format!("{number:?}")))
    }

    fn visit_str<E>(self, text: &str) -> Visited<E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Visited<A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<std::result::Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Visited<A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect::<std::result::Result<_, _>>().map(Value::Object)
    }
}
