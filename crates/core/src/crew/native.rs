//! A crew of the system's own threads.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicU32};
use std::thread;

use super::{Atomics, Crew};

/// Lets engines on this thread use up to `threads`, itself included. The helpers last as long as the process.
#[allow(unsafe_code)]
pub fn use_threads(threads: usize) {
    let crew = Crew::hire(threads, &Native);
    for helper in 1..crew.unclaimed.len() {
        // SAFETY: each has its own number, from 1.
        let help = move || unsafe { crew.help(helper) };
        // If the system refuses a thread, the others do its parts.
        let _ = thread::Builder::new().spawn(help);
    }
}

struct Native;

#[allow(unsafe_code)]
fn unsigned(word: &AtomicI32) -> &AtomicU32 {
    // SAFETY: the two have one layout, and both are only ever used atomically.
    unsafe { AtomicU32::from_ptr(word.as_ptr().cast()) }
}

impl Atomics for Native {
    fn load(&self, word: &AtomicI32) -> i32 {
        word.load(SeqCst)
    }

    fn store(&self, word: &AtomicI32, value: i32) {
        word.store(value, SeqCst);
    }

    fn add(&self, word: &AtomicI32, amount: i32) -> i32 {
        word.fetch_add(amount, SeqCst)
    }

    fn sleep_while(&self, word: &AtomicI32, value: i32) {
        atomic_wait::wait(unsigned(word), value as u32);
    }

    fn wake(&self, word: &AtomicI32) {
        atomic_wait::wake_one(unsigned(word));
    }
}
