//! What the full build asks of `www/src/shared/engine/host.ts`: atomics, and running a rule's own module.
//!
//! Helper threads call these too, and have none of wasm-bindgen's glue. So only plain numbers cross.
#![allow(unsafe_code)]

mod allocator;

use std::sync::atomic::AtomicI32;

use quadlife_core::Runner;
use quadlife_core::crew::{Atomics, Crew};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn isMemoryShared() -> bool;
    safe fn load(word: &AtomicI32) -> i32;
    safe fn store(word: &AtomicI32, value: i32);
    safe fn add(word: &AtomicI32, amount: i32) -> i32;
    safe fn sleepWhile(word: &AtomicI32, value: i32);
    safe fn wake(word: &AtomicI32);
    fn run(
        number: u32,
        module: *const u8,
        length: usize,
        a: usize,
        b: usize,
        c: usize,
        d: usize,
        e: usize,
        f: usize,
    ) -> bool;
}

struct Host;

impl Atomics for Host {
    fn load(&self, word: &AtomicI32) -> i32 {
        load(word)
    }

    fn store(&self, word: &AtomicI32, value: i32) {
        store(word, value);
    }

    fn add(&self, word: &AtomicI32, amount: i32) -> i32 {
        add(word, amount)
    }

    fn sleep_while(&self, word: &AtomicI32, value: i32) {
        sleepWhile(word, value);
    }

    fn wake(&self, word: &AtomicI32) {
        wake(word);
    }
}

pub fn start() {
    // SAFETY: the engine that wrote the module answers for what it does with the arguments.
    let run = |number, module: &[u8], [a, b, c, d, e, f]: [usize; 6]| unsafe {
        run(number, module.as_ptr(), module.len(), a, b, c, d, e, f)
    };
    Runner { run, is_memory_shared: isMemoryShared() }.install();
}

/// Only for shared memory. Returns the crew's address, for `help`.
#[unsafe(no_mangle)]
pub extern "C" fn hire(threads: usize) -> &'static Crew {
    Crew::hire(threads, &Host)
}

/// The top of a new stack, for a helper.
#[unsafe(no_mangle)]
pub extern "C" fn new_stack() -> usize {
    /// Stepping tiles needs a few KiB, and never recurses.
    const BYTES: usize = 1 << 16;
    vec![0u128; BYTES / size_of::<u128>()].leak().as_mut_ptr_range().end.expose_provenance()
}

/// # Safety
/// As for [`Crew::help`], and the instance must have a stack of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn help(crew: &Crew, thread: usize) {
    // SAFETY: that is the caller's promise.
    unsafe { crew.help(thread) }
}

/// # Safety
/// As for [`Crew::give_up`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn give_up(crew: &Crew, thread: usize) {
    // SAFETY: that is the caller's promise.
    unsafe { crew.give_up(thread) }
}
