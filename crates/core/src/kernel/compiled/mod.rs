//! A rule's circuit as a wasm module of its own, which takes about half the time of interpreting it.
//!
//! The module has one function, and shares our memory. The host runs it, and where that is not allowed, the
//! interpreter does the same work.

mod writer;

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

pub use self::writer::{ARGUMENTS, Address, Vector, Writer};
use super::life::AddedRow;
use super::synthesis::{Gate, Logic, Signal};
use super::{Circuit, Ops, Trio};

/// The host's side.
pub struct Runner {
    /// Calls the export `step` of a module, whose import `host.memory` is our memory, and says whether it could. The
    /// number tells one module from another, so that each need be compiled only once. Any thread may call it.
    pub run: fn(u32, &[u8], [usize; ARGUMENTS]) -> bool,
    /// Whether threads share the memory, which each module must then declare.
    pub is_memory_shared: bool,
}

static RUNNER: OnceLock<Runner> = OnceLock::new();

impl Runner {
    /// Engines that start from now on compile their rules.
    pub fn install(self) {
        RUNNER.get_or_init(|| self);
    }
}

pub(super) fn has_runner() -> bool {
    RUNNER.get().is_some()
}

#[derive(Clone)]
pub struct Compiled {
    number: u32,
    module: Arc<[u8]>,
}

impl Compiled {
    /// `None` if there is no host to run it.
    pub fn new(write: &dyn Fn(&Writer)) -> Option<Self> {
        thread_local! {
            /// Undo and the timeline start engines often, which should not each have to warm up again.
            static RECENT: RefCell<Vec<Compiled>> = const { RefCell::new(Vec::new()) };
        }
        let (runner, writer) = (RUNNER.get()?, Writer::default());
        write(&writer);
        let module = writer.finish(runner.is_memory_shared);
        RECENT.with_borrow_mut(|recent| {
            if !recent.iter().any(|known| *known.module == module) {
                let number = recent.first().map_or(0, |newest| newest.number + 1);
                recent.truncate(15);
                recent.insert(0, Self { number, module: module.as_slice().into() });
            }
            recent.iter().find(|known| *known.module == module).cloned()
        })
    }

    /// Says whether the host could.
    ///
    /// # Safety
    /// All that the code reads and writes through the `arguments` must be the caller's to read and write.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub unsafe fn run(&self, arguments: [usize; ARGUMENTS]) -> bool {
        RUNNER.get().is_some_and(|runner| (runner.run)(self.number, &self.module, arguments))
    }
}

/// A circuit's gates, as they were found.
#[derive(Clone)]
pub struct Source {
    pub gates: Vec<Gate>,
    pub output: Signal,
    pub is_upside_down: bool,
}

impl Circuit {
    /// Does what `step` does, for a window whose vectors are code that is being written.
    pub fn write_out<'a>(&self, read: &dyn Fn(usize) -> Trio<Vector<'a>>, write: &mut dyn FnMut(usize, Vector<'a>)) {
        let Source { gates, output, is_upside_down } = &self.source;
        let add = |trio: Trio<Vector<'a>>| (trio, AddedRow::new(trio));
        let (mut before, mut middle) = (add(read(0)), add(read(1)));
        for k in 0..8 {
            let after = add(read(k + 2));
            let (north, south) = if *is_upside_down { (after, before) } else { (before, after) };
            let cells = [north.0, middle.0, south.0].map(|Trio { west, centre, east }| [west, centre, east]);
            let mut signals = cells.concat();
            signals.extend(middle.1.count_bits(before.1, after.1));
            for &Gate { logic, a, b } in gates {
                let (a, b) = (signals[a], signals[b]);
                signals.push(match logic {
                    Logic::And => a.and(b),
                    Logic::Or => a.or(b),
                    Logic::Xor => a.xor(b),
                    Logic::AndNot => a.and_not(b),
                });
            }
            write(k, signals[*output]);
            (before, middle) = (middle, after);
        }
    }
}
