//! Helper threads, which share a job with the thread that owns an engine.
//!
//! A job is cut into a few parts for each thread. A thread does its own, whose cells its core has cached, and then takes
//! any that are left. So nobody waits for a helper that is asleep, slow, or not there at all.
//!
//! Helpers never allocate, and use no thread-locals. That is what lets wasm that was built for one thread have them.
//! Its allocator, which has no lock, traps if a helper calls it.
//!
//! A job borrows from its caller's stack, so that call neither returns nor unwinds until no helper holds a part. In wasm
//! a panic is a trap, which cannot wait. The crew then refuses every later job.

#[cfg(all(feature = "threads", not(target_arch = "wasm32")))]
mod native;
#[cfg(test)]
mod tests;
mod turnout;

use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(all(feature = "threads", not(target_arch = "wasm32")))]
pub use self::native::use_threads;
use self::turnout::Turnout;

/// The most threads in a crew.
pub const MOST_THREADS: usize = 64;

pub(crate) const PARTS_PER_THREAD: usize = 4;

/// In the units of a budget. Handing a thread less than this would take longer than doing it.
const LEAST_WORK_PER_THREAD: u64 = 128;

/// Sequentially consistent operations on a word. Stable Rust cannot emit them for wasm, so there JavaScript does them.
pub trait Atomics: Sync {
    /// Reads `word`.
    fn load(&self, word: &AtomicI32) -> i32;
    /// Sets `word` to `value`.
    fn store(&self, word: &AtomicI32, value: i32);
    /// Adds `amount` to `word`, and returns the old value.
    fn add(&self, word: &AtomicI32, amount: i32) -> i32;
    /// Sleeps until woken, unless the word has changed from `value`. It may return early, or at once.
    fn sleep_while(&self, word: &AtomicI32, value: i32);
    /// Wakes the thread that sleeps on the word.
    fn wake(&self, word: &AtomicI32);

    /// How often a thread with nothing to do looks again before it sleeps. This takes a fraction of a millisecond.
    fn looks_before_sleep(&self) -> u32 {
        1 << 15
    }
}

/// A number that one thread waits on, with cache lines to itself.
#[repr(align(128))]
struct Signal {
    value: AtomicI32,
    is_waiter_asleep: AtomicI32,
    /// The parts that the waiter has claimed and not yet reported. No other thread touches this.
    unreported: AtomicI32,
}

/// Called with a thread's number and a part's.
type Job<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// `Crew::progress` counts the parts that are left in its low bits, and above those the helpers that have done any.
const ONE_HELPER: i32 = 1 << 16;

/// Some threads that share jobs. Thread 0 is the one that hired the others.
pub struct Crew {
    atomics: &'static dyn Atomics,
    /// How many of each thread's parts nobody has claimed. Claims that come too late take it below zero.
    unclaimed: Vec<Signal>,
    progress: Signal,
    /// Not 0 if a helper has given up a part of the present job half done.
    has_failed: AtomicI32,
    /// Only thread 0 uses this. A trap leaves it set.
    is_in_a_job: Cell<bool>,
    job: UnsafeCell<Job<'static>>,
}

// SAFETY: only thread 0 touches `is_in_a_job`. Only it writes `job`, before it offers parts. Others read it only while they hold a part, and it is not
// written again until all those are done.
#[allow(unsafe_code)]
unsafe impl Sync for Crew {}

thread_local! {
    static HIRED: Cell<Option<(&'static Crew, Turnout)>> = const { Cell::new(None) };
}

/// Without the feature this is known to be `None`, and all that depends on it is left out of the build.
fn hired() -> Option<(&'static Crew, Turnout)> {
    if cfg!(feature = "threads") { HIRED.get() } else { None }
}

/// Calls a function when it is dropped, which a panic does too.
struct OnExit<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Crew {
    fn new(threads: usize, atomics: &'static dyn Atomics) -> Self {
        // A helper counts as asleep until it arrives, so the first call to wake it can be what starts it.
        let signal =
            |is_asleep: i32| Signal { value: 0.into(), is_waiter_asleep: is_asleep.into(), unreported: 0.into() };
        let unclaimed = (0..threads.clamp(1, MOST_THREADS)).map(|_| signal(1)).collect();
        Self {
            atomics,
            unclaimed,
            progress: signal(0),
            has_failed: 0.into(),
            is_in_a_job: false.into(),
            job: UnsafeCell::new(&|_, _| {}),
        }
    }

    /// Engines on this thread use the crew from now on. Each of its other threads should call [`Self::help`].
    pub fn hire(threads: usize, atomics: &'static dyn Atomics) -> &'static Self {
        let crew = &*Box::leak(Box::new(Self::new(threads, atomics)));
        HIRED.set(Some((crew, Turnout::new(crew.unclaimed.len()))));
        crew
    }

    /// The whole life of a helper. If a job panics on this helper, the helper stops and the job's caller panics too.
    ///
    /// # Safety
    /// No two may have the same `thread`, and none may have 0. Jobs use that number to tell whose scratch space is whose.
    #[allow(unsafe_code)]
    pub unsafe fn help(&self, thread: usize) {
        self.help_until(thread, || false);
    }

    /// For a helper whose [`Self::help`] has ended in a trap, which unlike a panic runs no destructors. Without this, the
    /// job's caller would wait for ever.
    ///
    /// # Safety
    /// It must be called by that helper, with its own `thread`.
    #[allow(unsafe_code)]
    pub unsafe fn give_up(&self, thread: usize) {
        self.report_failure(thread);
    }

    fn help_until(&self, thread: usize, is_dismissed: impl Fn() -> bool) {
        let _on_a_panic = OnExit(|| self.report_failure(thread));
        self.atomics.store(&self.unclaimed[thread].is_waiter_asleep, 0);
        while self.wait(&self.unclaimed[thread], |unclaimed| unclaimed > 0 || is_dismissed()) > 0 {
            self.do_parts(thread);
            self.report(thread);
        }
    }

    fn report_failure(&self, thread: usize) {
        if self.unclaimed[thread].unreported.load(Relaxed) > 0 {
            self.atomics.store(&self.has_failed, 1);
            self.report(thread);
        }
    }

    /// Counts the parts that a thread has claimed as over. The helper that ends the last one wakes thread 0.
    fn report(&self, thread: usize) {
        let unreported = &self.unclaimed[thread].unreported;
        let parts = unreported.load(Relaxed);
        unreported.store(0, Relaxed);
        let helpers = if thread == 0 { 0 } else { ONE_HELPER };
        if parts > 0 && self.atomics.add(&self.progress.value, helpers - parts) % ONE_HELPER == parts && thread != 0 {
            self.wake(&self.progress);
        }
    }

    /// Reports thread 0's parts, and waits for the helpers'. Says how many helpers had any.
    fn wait_for_helpers(&self) -> usize {
        self.report(0);
        (self.wait(&self.progress, |progress| progress % ONE_HELPER == 0) / ONE_HELPER) as usize
    }

    /// Says how many threads took part.
    #[allow(unsafe_code)]
    fn run(&self, threads: usize, job: Job<'_>) -> usize {
        assert!(!self.is_in_a_job.replace(true), "the threads cannot be used after one has failed");
        // SAFETY: no part is on offer or in hand, so nobody reads the job. This call does not end, by returning or by
        // unwinding, until that is so again. So the job lives for as long as it is used.
        unsafe { *self.job.get() = std::mem::transmute::<Job<'_>, Job<'static>>(job) };
        let on_a_panic = OnExit(|| {
            self.claim_parts(0, |_| {});
            self.wait_for_helpers();
            self.atomics.store(&self.has_failed, 0);
            self.is_in_a_job.set(false);
        });
        self.atomics.store(&self.progress.value, (threads * PARTS_PER_THREAD) as i32);
        for signal in self.unclaimed[..threads].iter().rev() {
            self.atomics.store(&signal.value, PARTS_PER_THREAD as i32);
        }
        self.unclaimed[1..threads].iter().for_each(|signal| self.wake(signal));
        self.do_parts(0);
        let helpers = self.wait_for_helpers();
        assert!(self.atomics.load(&self.has_failed) == 0, "a helper thread has failed");
        std::mem::forget(on_a_panic);
        self.is_in_a_job.set(false);
        1 + helpers
    }

    #[allow(unsafe_code)]
    fn do_parts(&self, thread: usize) {
        // SAFETY: a part is in hand whenever the job is read.
        self.claim_parts(thread, |part| (unsafe { *self.job.get() })(thread, part));
    }

    /// Claims all the parts that it can, the thread's own first, and calls `each` with the number of each in turn.
    fn claim_parts(&self, thread: usize, each: impl Fn(usize)) {
        let unreported = &self.unclaimed[thread].unreported;
        for owner in (thread..self.unclaimed.len()).chain(0..thread) {
            let unclaimed = &self.unclaimed[owner].value;
            while self.atomics.load(unclaimed) > 0
                && let left @ 1.. = self.atomics.add(unclaimed, -1)
            {
                unreported.store(unreported.load(Relaxed) + 1, Relaxed);
                each((owner + 1) * PARTS_PER_THREAD - left as usize);
            }
        }
    }

    /// Returns the signal's value, once that `is_over`.
    fn wait(&self, signal: &Signal, is_over: impl Fn(i32) -> bool) -> i32 {
        let mut looks = 0;
        loop {
            let value = self.atomics.load(&signal.value);
            if is_over(value) {
                return value;
            }
            looks += 1;
            std::hint::spin_loop();
            if looks == self.atomics.looks_before_sleep() {
                self.atomics.store(&signal.is_waiter_asleep, 1);
                self.atomics.sleep_while(&signal.value, value);
                self.atomics.store(&signal.is_waiter_asleep, 0);
                looks = 0;
            }
        }
    }

    fn wake(&self, signal: &Signal) {
        if self.atomics.load(&signal.is_waiter_asleep) != 0 {
            self.atomics.wake(&signal.value);
        }
    }
}

/// Does `work` as if no crew had been hired.
pub fn alone<T>(work: impl FnOnce() -> T) -> T {
    let hired = HIRED.take();
    let outcome = work();
    HIRED.set(hired);
    outcome
}

/// How many threads may take a part of any job.
pub(crate) fn size() -> usize {
    hired().map_or(1, |(crew, _)| crew.unclaimed.len())
}

/// How many threads it is worth giving this much work to.
pub(crate) fn threads_for(work: u64) -> usize {
    let wanted = (work / LEAST_WORK_PER_THREAD).min(MOST_THREADS as u64) as usize;
    let Some((crew, mut turnout)) = hired().filter(|_| wanted > 1) else { return 1 };
    let threads = turnout.expect(work).min(wanted);
    HIRED.set(Some((crew, turnout)));
    threads
}

/// Does `job` once for each of `PARTS_PER_THREAD` parts of each thread. No two calls at once have the same thread's
/// number, and that is below [`size`], which `threads` must not pass. Says how many took part.
pub(crate) fn share(threads: usize, job: Job<'_>) -> usize {
    let (crew, mut turnout) = hired().expect("only a crew has several threads");
    let came = crew.run(threads, job);
    turnout.record(threads, came);
    HIRED.set(Some((crew, turnout)));
    came
}
