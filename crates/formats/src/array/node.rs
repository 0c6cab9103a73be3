//! An array's values, each with its place in the text.

use std::borrow::Cow;
use std::fmt;

use quadlife_core::Result;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::literal::Literal;
use crate::{malformed, text};

pub struct Node {
    pub at: u32,
    pub value: Value,
}

pub type Fields = [(Box<str>, Node)];

pub enum Value {
    Integer(i64),
    /// Any other single value, as it would be written in a table. Null is blank.
    Text(Cow<'static, str>),
    List(Box<[Node]>),
    Object(Box<Fields>),
}

impl Node {
    pub fn parse(literal: &Literal, text: &str) -> Result<Self> {
        let mut root: Self = json5::from_str(&literal.json).map_err(|error| {
            let why = error.code().map_or("a value cannot be read".into(), |code| code.to_string());
            let line = text::line_number(text, literal.offsets[0] as usize) + error.position().map_or(0, |at| at.line);
            malformed(format!("the array is damaged: {why}")).at_line(line)
        })?;
        root.place(&mut literal.offsets.iter().copied());
        Ok(match root.value {
            Value::List(items) if items.len() == 1 => items.into_vec().remove(0),
            _ => root,
        })
    }

    fn place(&mut self, offsets: &mut impl Iterator<Item = u32>) {
        self.at = offsets.next().unwrap_or(0);
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.place(offsets)),
            Value::Object(fields) => fields.iter_mut().for_each(|(_, item)| item.place(offsets)),
            _ => {}
        }
    }

    /// `None` for a list or an object.
    pub fn single(&self) -> Option<Cow<'_, str>> {
        match &self.value {
            Value::Integer(0) => Some("0".into()),
            Value::Integer(1) => Some("1".into()),
            Value::Integer(number) => Some(number.to_string().into()),
            Value::Text(text) => Some(Cow::Borrowed(text)),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    pub fn fields(&self) -> Option<&Fields> {
        if let Value::Object(fields) = &self.value { Some(fields) } else { None }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Ok(Self { at: 0, value: deserializer.deserialize_any(AnyValue)? })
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
        Ok(Value::Text("".into()))
    }

    fn visit_i64<E>(self, number: i64) -> Visited<E> {
        Ok(Value::Integer(number))
    }

    fn visit_u64<E>(self, number: u64) -> Visited<E> {
        Ok(Value::Integer(number.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_f64<E>(self, number: f64) -> Visited<E> {
        let is_exact = number.fract() == 0.0 && number.abs() < 1e15;
        Ok(if is_exact { Value::Integer(number as i64) } else { Value::Text(format!("{number:?}").into()) })
    }

    fn visit_str<E>(self, text: &str) -> Visited<E> {
        // The commonest need no memory of their own.
        let common = ["true", "false", "True", "False"].into_iter().find(|&word| word == text);
        Ok(Value::Text(common.map_or_else(|| text.to_owned().into(), Cow::Borrowed)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Visited<A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<std::result::Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Visited<A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect::<std::result::Result<_, _>>().map(Value::Object)
    }
}
