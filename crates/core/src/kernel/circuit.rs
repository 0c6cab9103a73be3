//! Any other rule: a short program of gates, each applied to a whole square at once.
//!
//! Gates read and write a scratch space. Most come in pairs, with the value between them kept in a register.

use std::slice::{from_raw_parts, from_raw_parts_mut};

use super::life::AddedRow;
use super::synthesis::{self, FIRST_COUNT, FIRST_GATE, Gate, Logic, Signal};
use super::{Kernel, Lanes, Rows, Window, unroll};
use crate::rule::Table;

/// What is done with a first gate's value and a third operand.
#[derive(Clone, Copy)]
enum Then {
    Nothing,
    And,
    Or,
    Xor,
    /// The value, without the operand.
    AndNot,
    /// The operand, without the value.
    NotAnd,
}

#[derive(Clone, Copy)]
struct Instruction {
    /// The first gate and what follows it, as one number, so that one jump finds the code for both.
    code: u8,
    /// Places in the scratch space, in bytes.
    operands: [u32; 3],
    target: u32,
}

const fn code(first: Logic, then: Then) -> u8 {
    4 * then as u8 + first as u8
}

/// Where things lie in the scratch space, counted in vectors. Each column has ten, so that the north, middle
/// and south neighbours are the same column read from three starts.
const WEST: usize = 0;
const CENTRE: usize = 10;
const EAST: usize = 20;
const COUNTS: usize = 30;
const SAVED: usize = COUNTS + 4 * 8;

fn bytes(vectors: usize) -> u32 {
    (vectors * size_of::<Rows>()) as u32
}

#[derive(Clone)]
pub struct Circuit {
    program: Vec<Instruction>,
    output: u32,
    /// Totalistic rules need only the counts and the centre.
    reads_sides: bool,
    scratch: Vec<Rows>,
    #[cfg(feature = "compiled")]
    pub(super) source: super::compiled::Source,
}

impl Circuit {
    pub fn new(table: Table) -> Self {
        let (gates, output) = synthesis::shortest(table);
        let readers = |signal: Signal| gates.iter().filter(|gate| gate.a == signal || gate.b == signal).count();
        let mut places: Vec<u32> =
            (0..FIRST_COUNT).map(|cell| bytes([WEST, CENTRE, EAST][cell % 3] + cell / 3)).collect();
        places.extend((0..4).map(|bit| bytes(COUNTS + 8 * bit)));
        // A gate with one reader is held back, in the hope of pairing with it.
        let mut held: Vec<Option<Gate>> = vec![None; FIRST_GATE];
        let mut program = Vec::new();
        let mut emit = |places: &[u32], first: Gate, then: Then, third: Signal| {
            let target = bytes(SAVED + 8 * program.len());
            let operands = [places[first.a], places[first.b], places[third]];
            program.push(Instruction { code: code(first.logic, then), operands, target });
            target
        };
        for (signal, &gate) in (FIRST_GATE..).zip(&gates) {
            let (mut first, mut other) = (held[gate.a].take(), gate.b);
            let mut then = [Then::And, Then::Or, Then::Xor, Then::AndNot][gate.logic as usize];
            match (first, held[gate.b].take()) {
                (Some(_), Some(second)) => places[gate.b] = emit(&places, second, Then::Nothing, second.a),
                (None, Some(second)) => {
                    (first, other) = (Some(second), gate.a);
                    then = if gate.logic == Logic::AndNot { Then::NotAnd } else { then };
                }
                _ => {}
            }
            let waits = first.is_none() && signal != output && readers(signal) == 1;
            let is_read_twice = gates.iter().any(|later| later.a == signal && later.b == signal);
            held.push((waits && !is_read_twice).then_some(gate));
            places.push(match first {
                Some(first) => emit(&places, first, then, other),
                None if held[signal].is_some() => 0,
                None => emit(&places, gate, Then::Nothing, gate.a),
            });
        }
        let is_side = |signal: Signal| signal < FIRST_COUNT && signal % 3 != 1;
        let reads_sides = is_side(output) || gates.iter().any(|gate| is_side(gate.a) || is_side(gate.b));
        let scratch = vec![Rows::default(); 2 * (SAVED + 8 * program.len())];
        Self {
            program,
            output: places[output],
            reads_sides,
            scratch,
            #[cfg(feature = "compiled")]
            source: super::compiled::Source { gates, output, is_upside_down: false },
        }
    }

    pub fn swap_north_and_south(&mut self) {
        #[cfg(feature = "compiled")]
        {
            self.source.is_upside_down ^= true;
        }
        let operands = self.program.iter_mut().flat_map(|instruction| &mut instruction.operands);
        for place in operands.chain([&mut self.output]).filter(|place| **place < bytes(COUNTS)) {
            *place = *place / bytes(10) * bytes(10) + bytes(2) - *place % bytes(10);
        }
    }
}

/// Wasm has one kind of vector, so every window can share one copy of this.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
#[allow(unsafe_code)]
fn execute<V: Lanes>(circuit: &mut Circuit) {
    let (mut program, start) = (circuit.program.as_slice(), circuit.scratch.as_mut_ptr());
    while let [Instruction { code: this, operands: [a, b, c], target }, rest @ ..] = program {
        program = rest;
        // SAFETY: `Circuit::new` makes the scratch space long enough for two ways of every place in the program.
        // Each instruction writes past all that it reads, so `target` overlaps none of the others.
        let (a, b, c, target) = unsafe {
            let at = |place: &u32| start.byte_add(*place as usize * V::WAYS);
            let read = |place: &u32| from_raw_parts(at(place), 8 * V::WAYS);
            (read(a), read(b), read(c), from_raw_parts_mut(at(target), 8 * V::WAYS))
        };
        macro_rules! arms {
            ($($then:ident => |$value:ident, $third:ident| $second:expr,)*) => {
                $(arms!(@ $then, $value, $third, $second, And and, Or or, Xor xor, AndNot and_not);)*
            };
            (@ $then:ident, $value:ident, $third:ident, $second:expr, $($logic:ident $first:ident),*) => {$(
                if *this == const { code(Logic::$logic, Then::$then) } {
                    unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
                        let ($value, $third) = (get::<V>(a, K).$first(get(b, K)), get::<V>(c, K));
                        put(target, K, $second);
                    });
                    continue;
                }
            )*};
        }
        arms! {
            Nothing => |value, _third| value,
            And => |value, third| value.and(third),
            Or => |value, third| value.or(third),
            Xor => |value, third| value.xor(third),
            AndNot => |value, third| value.and_not(third),
            NotAnd => |value, third| third.and_not(value),
        }
    }
}

#[inline(always)]
fn get<V: Lanes>(scratch: &[Rows], place: usize) -> V {
    V::load(&scratch[place * V::WAYS], &scratch[place * V::WAYS + V::WAYS - 1])
}

#[inline(always)]
fn put<V: Lanes>(scratch: &mut [Rows], place: usize, vector: V) {
    scratch[place * V::WAYS] = vector.way(0);
    if V::WAYS == 2 {
        scratch[place * 2 + 1] = vector.way(1);
    }
}

#[inline(always)]
fn read_row<V: Lanes, const K: usize>(window: &impl Window<V>, inputs: &mut [Rows], sides: bool) -> AddedRow<V> {
    let trio = window.read::<K>();
    put(inputs, CENTRE + K, trio.centre);
    if sides {
        put(inputs, WEST + K, trio.west);
        put(inputs, EAST + K, trio.east);
    }
    AddedRow::new(trio)
}

impl Kernel for Circuit {
    #[inline(always)]
    fn step<V: Lanes>(&mut self, window: &mut impl Window<V>) {
        let (inputs, sides) = (&mut self.scratch[..SAVED * V::WAYS], self.reads_sides);
        let mut rows = [read_row::<V, 0>(window, inputs, sides), read_row::<V, 1>(window, inputs, sides)];
        unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] {
            let ([north, middle], south) = (rows, read_row::<V, { K + 2 }>(window, inputs, sides));
            let bits = middle.count_bits(north, south);
            unroll!(BIT in [0, 1, 2, 3] { put(inputs, COUNTS + 8 * BIT + K, bits[BIT]) });
            rows = [middle, south];
        });

        let _ = rows;
        execute::<V>(self);
        let output = &self.scratch[self.output as usize / size_of::<Rows>() * V::WAYS..][..8 * V::WAYS];
        unroll!(K in [0, 1, 2, 3, 4, 5, 6, 7] { window.write::<K>(get(output, K)) });
    }

    fn cost(&self) -> u64 {
        #[cfg(feature = "compiled")]
        if super::compiled::has_runner() {
            return 1 + (self.source.gates.len() as u64 + 8) / 24;
        }
        2 + self.program.len() as u64 / 6
    }
}
