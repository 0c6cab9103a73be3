//! Reading the lines that are not cells: names, comments and directives.

use quadlife_core::rule::LONGEST_RULE;
use quadlife_core::{Result, Rule};

use super::Reader;
use crate::text::{self, after, blame, lines, split_while, words};

/// Whose directives a `#` line may hold: the same letter means different things in different formats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rle,
    Plaintext,
    Life,
    Macrocell,
    Apgcode,
}

const FIELDS: [&str; 5] = ["Name:", "Author:", "Rule:", "Position:", "Generation:"];

/// Whether a comment would be read as a field, such as `Name: Glider`.
pub fn is_field(comment: &str) -> bool {
    FIELDS.iter().any(|field| after(comment, field).is_some())
}

impl Reader<'_> {
    /// Takes all that comes before the pattern's `start`.
    pub fn preamble(&mut self, kind: Kind, text: &str, start: usize) -> Result<()> {
        for line in lines(&text[..start], 0) {
            // What shares a line with the pattern was once several lines.
            let is_joined = line.start + line.text.len() == start;
            let mut rest = line.text.trim_start();
            if let Some(rule) = ship_rule(line.text).filter(|_| is_joined) {
                self.set_rule(rule).map_err(|error| blame(error, text, line.start))?;
                self.comment(line.text.trim().trim_end_matches(','));
                continue;
            }
            self.pass_over(text, line);
            while !rest.is_empty() {
                let note;
                (note, rest) = rest.split_at(rest.find(" #").filter(|_| is_joined).map_or(rest.len(), |at| at + 1));
                self.note(kind, note).map_err(|error| blame(error, text, line.start))?;
            }
        }
        Ok(())
    }

    /// Takes a line that starts with `#` or `!`, or else a title.
    pub fn note(&mut self, kind: Kind, line: &str) -> Result<()> {
        if let Some(comment) = line.strip_prefix('!') {
            if !self.field(comment)? {
                self.comment(without_a_space(comment));
            }
        } else if line.starts_with('#') {
            self.directive(kind, line)?;
        } else {
            self.title(line)?;
        }
        Ok(())
    }

    /// Words above the pattern may be all that is left of its header, and its rule must not be lost in silence.
    fn title(&mut self, line: &str) -> Result<()> {
        let stated = |word| {
            after(word, "rule")?;
            let rule = line[text::offset_in(line, word) + 4..].trim_start().strip_prefix([':', '='])?;
            Some(rule.trim().trim_end_matches([',', ';', '.']).trim_matches(['"', '\'']))
        };
        for word in text::fields(line).take(100) {
            if let Some(rule) = stated(word).filter(|rule| word.as_ptr() == line.as_ptr() || self.is_rule(rule)) {
                return self.set_rule(rule);
            }
        }
        self.look_for_rule(line);
        self.prose(line);
        Ok(())
    }

    /// Notes a rule that some words speak of, to warn of it if the pattern names none.
    pub fn look_for_rule(&mut self, line: &str) {
        for word in text::fields(line).take(100).filter(|word| word.len() < 100 && word.contains('/')) {
            // `23/36` could be anything, unless it has a line to itself.
            if word.starts_with(['B', 'b']) || word == line.trim() {
                // Three numbers between slashes are likelier a date than a Generations rule.
                let rule = Rule::parse(word.trim_end_matches('.')).ok().map(|rule| rule.without_history());
                let rule = rule.filter(|rule| rule.family().is_none() || word.starts_with(['B', 'b']));
                self.mentioned = rule.or(self.mentioned.take());
            }
        }
    }

    fn directive(&mut self, kind: Kind, line: &str) -> Result<()> {
        let (tag, rest) = split_while(&line[1..], |c| c.is_ascii_alphabetic());
        let value = rest.trim();
        match tag {
            _ if tag.eq_ignore_ascii_case("CXRLE") => self.extended_rle(value)?,
            "N" | "n" if value.is_empty() && kind == Kind::Life => self.set_rule("B3/S23")?,
            // RLE's old ways to give a corner, which Golly passes over.
            "P" | "R" if text::pair(value).is_some() => {}
            "R" | "r" if value.is_empty() => {}
            // An RLE header may yet name the rule, and this may be just a remark.
            "R" | "r" if kind == Kind::Rle && !value.contains('/') && !self.is_rule(value) => self.comment(value),
            "R" | "r" => self.set_rule(value)?,
            "G" | "g" if kind == Kind::Macrocell => self.set_generation(value)?,
            "FRAMES" | "FRAME" if kind == Kind::Macrocell => self.warn("only the last frame of the timeline was read"),
            "D" | "d" if kind == Kind::Life && self.field(without_a_space(rest))? => {}
            _ if tag.eq_ignore_ascii_case("rule") && self.is_rule(value.trim_start_matches([':', '='])) => {
                self.set_rule(value.trim_start_matches([':', '=']))?;
            }
            _ => self.remark(line),
        }
        Ok(())
    }

    /// Takes a `#` line that cannot change the pattern.
    pub fn remark(&mut self, line: &str) {
        let (tag, rest) = split_while(&line[1..], |c| c.is_ascii_alphabetic());
        match tag {
            "N" | "n" => self.credit(false, rest),
            "O" | "o" => self.credit(true, rest),
            "" | "C" | "c" | "D" | "d" => self.comment(without_a_space(rest)),
            _ => self.comment(&line[1..]),
        }
    }

    /// The first name or author is the pattern's. Any more are comments.
    pub fn credit(&mut self, is_author: bool, text: &str) {
        let text = text.trim();
        if !text.is_empty() && self.has_room_for(text) {
            match if is_author { &mut self.about.author } else { &mut self.about.name } {
                Some(_) => self.about.comments.push(text.into()),
                unset => *unset = Some(text.into()),
            }
        }
    }

    /// Whether the comment was a field.
    fn field(&mut self, comment: &str) -> Result<bool> {
        let Some((field, value)) = FIELDS.iter().find_map(|&field| Some((field, after(comment, field)?.trim()))) else {
            return Ok(false);
        };
        match field {
            "Name:" | "Author:" => self.credit(field == "Author:", value),
            "Rule:" if !value.is_empty() => self.set_rule(value)?,
            "Position:" if text::pair(value).is_some() => self.set_position(value)?,
            "Generation:" if text::is_digits(value) => self.set_generation(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn extended_rle(&mut self, settings: &str) -> Result<()> {
        for word in words(settings) {
            let value = |key: &str| {
                after(word, key)?;
                let rest = settings[text::offset_in(settings, word) + key.len()..].trim_start().strip_prefix('=')?;
                Some(split_while(rest, |c| !c.is_ascii_alphabetic()).0.trim())
            };
            if let Some(position) = value("Pos") {
                self.set_position(position)?;
            } else if let Some(generation) = value("Gen") {
                self.set_generation(generation)?;
            }
        }
        Ok(())
    }

    fn is_rule(&self, text: &str) -> bool {
        text.len() < LONGEST_RULE && (self.has_file_for(text) || Rule::parse(text).is_ok())
    }
}

/// The rule in what a ship database puts before a ship's cells: `population, rule, dx, dy, period,`.
fn ship_rule(line: &str) -> Option<&str> {
    let (population, rest) = line.trim().strip_suffix(',')?.split_once(',')?;
    // The rule may have commas of its own.
    let mut fields = rest.rsplitn(4, ',').map(str::trim);
    let are_numbers = fields.by_ref().take(3).chain([population]).all(|field| text::integer(field.trim()).is_some());
    fields.next().filter(|rule| are_numbers && rule.contains(|c: char| c.is_ascii_alphabetic() || c == '/'))
}

/// The space after a comment's mark is not part of the comment.
fn without_a_space(text: &str) -> &str {
    text.strip_prefix([' ', '\t', '\u{a0}']).unwrap_or(text)
}
