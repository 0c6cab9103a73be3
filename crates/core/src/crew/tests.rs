//! The crew under loom, which tries the orders in which threads can interleave; and on real threads, with panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};

use loom::sync::{Condvar, Mutex};

use super::{Atomics, Crew, PARTS_PER_THREAD};

/// Each operation takes one lock, which makes them all sequentially consistent and lets loom switch threads between them.
/// A sleeper is woken only by a `wake` for its own word, so a lost one is a deadlock.
#[derive(Default)]
struct Model {
    woken: Mutex<Vec<usize>>,
    changed: Condvar,
    is_dismissed: AtomicBool,
}

impl Model {
    fn locked<T>(&self, operation: impl FnOnce() -> T) -> T {
        let _lock = self.woken.lock().unwrap();
        operation()
    }
}

impl Atomics for Model {
    fn load(&self, word: &AtomicI32) -> i32 {
        self.locked(|| word.load(SeqCst))
    }

    fn store(&self, word: &AtomicI32, value: i32) {
        self.locked(|| word.store(value, SeqCst));
    }

    fn add(&self, word: &AtomicI32, amount: i32) -> i32 {
        self.locked(|| word.fetch_add(amount, SeqCst))
    }

    fn sleep_while(&self, word: &AtomicI32, value: i32) {
        let (mut woken, address) = (self.woken.lock().unwrap(), word.as_ptr().addr());
        woken.retain(|&other| other != address);
        if word.load(SeqCst) == value {
            while !woken.contains(&address) && !self.is_dismissed.load(SeqCst) {
                woken = self.changed.wait(woken).unwrap();
            }
        }
    }

    fn wake(&self, word: &AtomicI32) {
        self.woken.lock().unwrap().push(word.as_ptr().addr());
        self.changed.notify_all();
    }

    fn looks_before_sleep(&self) -> u32 {
        1
    }
}

#[test]
fn in_any_order_each_part_is_done_once_before_its_job_ends() {
    static MOST_THREADS_SEEN: AtomicI32 = AtomicI32::new(0);
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(2);
    model.check(|| {
        let atomics = &*Box::leak(Box::<Model>::default());
        let crew = &*Box::leak(Box::new(Crew::new(2, atomics)));
        let helper = loom::thread::spawn(|| crew.help_until(1, || atomics.is_dismissed.load(SeqCst)));
        // Two jobs, since a helper may come late for the first.
        for _ in 0..2 {
            let done = [const { AtomicI32::new(0) }; 2 * PARTS_PER_THREAD];
            let threads = crew.run(2, &|_, part| _ = atomics.add(&done[part], 1));
            assert_eq!(done.map(AtomicI32::into_inner), [1; 2 * PARTS_PER_THREAD]);
            MOST_THREADS_SEEN.fetch_max(threads as i32, SeqCst);
        }
        atomics.locked(|| atomics.is_dismissed.store(true, SeqCst));
        atomics.changed.notify_all();
        helper.join().unwrap();
    });
    assert_eq!(MOST_THREADS_SEEN.load(SeqCst), 2);
}

/// Real atomics, whose sleep is only a pause.
struct Yielding;

impl Atomics for Yielding {
    fn load(&self, word: &AtomicI32) -> i32 {
        word.load(SeqCst)
    }

    fn store(&self, word: &AtomicI32, value: i32) {
        word.store(value, SeqCst);
    }

    fn add(&self, word: &AtomicI32, amount: i32) -> i32 {
        word.fetch_add(amount, SeqCst)
    }

    fn sleep_while(&self, _: &AtomicI32, _: i32) {
        std::thread::yield_now();
    }

    fn wake(&self, _: &AtomicI32) {}
}

#[test]
fn a_panic_on_either_thread_ends_the_job_only_once_nobody_is_in_it() {
    for panicking in [0, 1] {
        let (crew, is_dismissed) = (Crew::new(2, &Yielding), AtomicBool::new(false));
        let (arrived, has_other_finished) = ([const { AtomicBool::new(false) }; 2], AtomicBool::new(false));
        let job = |thread: usize, _| {
            if !arrived[thread].swap(true, SeqCst) {
                while !arrived[1 - thread].load(SeqCst) {
                    std::thread::yield_now();
                }
                assert!(thread != panicking, "on purpose");
                std::thread::sleep(std::time::Duration::from_millis(50));
                has_other_finished.store(true, SeqCst);
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| catch_unwind(AssertUnwindSafe(|| crew.help_until(1, || is_dismissed.load(SeqCst)))));
            let outcome = catch_unwind(AssertUnwindSafe(|| crew.run(2, &job)));
            let had_other_finished = has_other_finished.load(SeqCst);
            let parts = AtomicI32::new(0);
            crew.run(2, &|_, _| _ = parts.fetch_add(1, SeqCst));
            is_dismissed.store(true, SeqCst);
            assert!(outcome.is_err() && had_other_finished);
            assert_eq!(parts.into_inner(), 2 * PARTS_PER_THREAD as i32);
        });
    }
}
