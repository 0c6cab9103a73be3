//! `@TABLE`: transitions with variables and symmetries, expanded until each only lists the states allowed at each cell.

use std::collections::BTreeMap;

use super::matcher::Matcher;
use super::symmetry::{self, Symmetries};
use super::{Line, fault, place};
use crate::{Code, Error, Map, Result, excerpt};

/// The most expanded transitions, and the most that they may come to when multiplied by the number of states.
const MOST_TRANSITIONS: usize = 1 << 19;
const MOST_TRANSITIONS_BY_STATES: usize = 1 << 24;

const MOST_VARIABLES: usize = 1 << 14;

/// The most states that all the `var` lines may list between them, with variables spelt out.
const MOST_LISTED: usize = 1 << 22;

/// Names a set of states. The first sets are the single states, under their own numbers.
type SetId = u16;

#[derive(Default)]
struct Header<'a> {
    states: Option<usize>,
    ring: Option<&'static [usize]>,
    symmetries: Option<Line<'a>>,
}

struct Variable {
    /// In the order that they were written, which decides what a transition tries first.
    states: Vec<u8>,
    set: SetId,
}

struct Builder<'a> {
    states: usize,
    ring: &'static [usize],
    symmetries: Symmetries,
    variables: Map<&'a str, Variable>,
    /// Equal sets share an id, so that exchanging them is seen to give nothing new.
    sets: Vec<Vec<u8>>,
    ids: Map<Vec<u8>, SetId>,
    listed: usize,
    matcher: Matcher,
}

/// Also gives the number of states, and the cells that the rule reads.
pub fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<(Matcher, u16, Vec<usize>)> {
    // As in Golly, the last line that gives the symmetries holds for the whole table, wherever it stands.
    let symmetries = |(number, line)| Some((number, setting(line).filter(|(key, _)| key == "symmetries")?.1));
    let mut header = Header { symmetries: lines.clone().filter_map(symmetries).last(), ..Header::default() };
    let mut lines = lines.filter(|&line| symmetries(line).is_none()).peekable();
    while let Some((number, (key, value))) = lines.peek().and_then(|&(number, line)| Some((number, setting(line)?))) {
        header.set(&key, value).map_err(|error| error.at_line(number))?;
        lines.next();
    }
    let mut builder = Builder::new(header)?;
    for (number, line) in lines {
        match (line.strip_prefix("var").filter(|rest| rest.starts_with([' ', '\t'])), setting(line)) {
            (Some(definition), _) => builder.variable(definition),
            (_, Some(_)) => Err(fault("n_states and neighborhood must come before the variables and transitions")),
            _ => builder.transition(line),
        }
        .map_err(|error| error.at_line(number))?;
    }
    Ok((builder.matcher, builder.states as u16, builder.ring.into()))
}

/// The key, in lower case, and the value of a line such as `n_states:3`.
fn setting(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once(':').filter(|(key, _)| !key.trim().contains([' ', '\t', ',']))?;
    Some((key.trim().to_ascii_lowercase(), value.trim()))
}

impl Header<'_> {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "n_states" => {
                let states = value.parse().ok().filter(|states| (2..=256).contains(states));
                self.states = Some(states.ok_or_else(|| fault("n_states should be from 2 to 256"))?);
            }
            "neighborhood" | "neighbourhood" => {
                let known = "Moore, vonNeumann, hexagonal and oneDimensional";
                let unknown = || fault(format!("the neighborhood {} is not supported, only {known}", excerpt(value)));
                self.ring = Some(symmetry::ring(value).ok_or_else(unknown)?);
            }
            _ => return Err(fault(format!("“{}” is not n_states, neighborhood or symmetries", excerpt(key)))),
        }
        Ok(())
    }
}

fn symmetries(name: &str, ring: &[usize]) -> Result<Symmetries> {
    Symmetries::parse(name, ring.len())
        .ok_or_else(|| fault(format!("this neighborhood has no symmetries called {}", excerpt(name))))
}

fn too_many(what: String) -> Error {
    Error::new(Code::Limit, format!("the table passes the limit of {what}"))
}

fn words<'a>(text: &'a str, marks: &'static str) -> impl Iterator<Item = &'a str> {
    text.split(|c: char| c.is_whitespace() || marks.contains(c)).filter(|word| !word.is_empty())
}

impl<'a> Builder<'a> {
    fn new(header: Header<'_>) -> Result<Self> {
        let Header { states: Some(states), ring: Some(ring), symmetries: Some((line, name)) } = header else {
            return Err(fault("a table must start with n_states, neighborhood and symmetries"));
        };
        let sets: Vec<Vec<u8>> = (0..states).map(|state| vec![state as u8]).collect();
        Ok(Self {
            states,
            ring,
            symmetries: symmetries(name, ring).map_err(|error| error.at_line(line))?,
            variables: Map::default(),
            ids: sets.iter().cloned().zip(0..).collect(),
            sets,
            listed: 0,
            matcher: Matcher::new([&[place::CENTRE], ring].concat(), states),
        })
    }

    /// A variable's states and their set, or a single state's.
    fn meaning(&self, word: &str) -> Result<(&[u8], SetId)> {
        match (self.variables.get(word), word.parse::<usize>()) {
            (Some(variable), _) => Ok((&variable.states, variable.set)),
            (None, Ok(state)) if state < self.states => Ok((&self.sets[state], state as SetId)),
            (None, Ok(state)) => Err(fault(format!("there is no state {state}, since n_states is {}", self.states))),
            (None, Err(_)) => Err(fault(format!("“{}” is neither a state nor a variable from above", excerpt(word)))),
        }
    }

    fn variable(&mut self, definition: &'a str) -> Result<()> {
        let mut words = words(definition, "={,}");
        let (name, mut states, mut is_listed) = (words.next(), Vec::new(), [false; 256]);
        for word in words {
            let more = self.meaning(word)?.0;
            states.extend(more.iter().filter(|&&state| !std::mem::replace(&mut is_listed[usize::from(state)], true)));
            self.listed += more.len();
            if self.listed > MOST_LISTED {
                return Err(too_many(format!("{MOST_LISTED} states listed in variables")));
            }
        }
        let Some(name) = name.filter(|_| !states.is_empty()) else {
            return Err(fault("a variable is written as: var a = {0, 1}"));
        };
        if self.variables.len().max(self.sets.len() - self.states) >= MOST_VARIABLES {
            return Err(too_many(format!("{MOST_VARIABLES} variables")));
        }
        let mut sorted = states.clone();
        sorted.sort_unstable();
        let set = *self.ids.entry(sorted).or_insert_with_key(|sorted| {
            self.sets.push(sorted.clone());
            (self.sets.len() - 1) as SetId
        });
        self.variables.insert(name, Variable { states, set });
        Ok(())
    }

    fn transition(&mut self, line: &str) -> Result<()> {
        let count = self.ring.len() + 2;
        // Any words after the next state are a remark.
        let first = line.split_whitespace().next().unwrap_or(line);
        let is_compact = self.states <= 10 && first.len() == count && first.bytes().all(|byte| byte.is_ascii_digit());
        let words: Vec<&str> = match is_compact {
            true => (0..count).map(|at| &line[at..=at]).collect(),
            false => words(line, ",").take(count).collect(),
        };
        if words.len() != count {
            let neighbours = self.ring.len();
            return Err(fault(format!("a transition is a cell, its {neighbours} neighbours, and its next state")));
        }
        let mut sets = words.iter().map(|word| Ok(self.meaning(word)?.1)).collect::<Result<Vec<SetId>>>()?;
        // A variable that is used twice stands for the same state both times. Where several choices fit, Golly takes
        // the first in this order: the variable whose name sorts first changes fastest.
        let mut bound = BTreeMap::new();
        for word in words.iter().filter(|&word| words.iter().filter(|&other| other == word).count() > 1) {
            bound.insert(*word, (self.meaning(word)?.0.to_vec(), 0));
        }
        if usize::from(sets[count - 1]) >= self.states && !bound.contains_key(words[count - 1]) {
            return Err(fault("a variable can be the next state only if it is also among the cells"));
        }
        loop {
            for (set, word) in sets.iter_mut().zip(&words) {
                *set = bound.get(word).map_or(*set, |(states, choice)| states[*choice].into());
            }
            self.add(sets[0], &sets[1..count - 1], sets[count - 1] as u8)?;
            let has_next = bound.values_mut().any(|(states, choice)| {
                *choice = (*choice + 1) % states.len();
                *choice != 0
            });
            if !has_next {
                return Ok(());
            }
        }
    }

    fn add(&mut self, centre: SetId, ring: &[SetId], result: u8) -> Result<()> {
        let most = MOST_TRANSITIONS.min(MOST_TRANSITIONS_BY_STATES / self.states);
        for ring in self.symmetries.of(ring) {
            if self.matcher.len() == most {
                return Err(too_many(format!("{most} transitions, once its variables and symmetries are expanded")));
            }
            self.matcher.push([centre].iter().chain(&ring).map(|&set| &self.sets[usize::from(set)][..]), result)?;
        }
        Ok(())
    }
}
