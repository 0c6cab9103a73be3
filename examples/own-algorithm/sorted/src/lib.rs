//! Life by sorting. Each live cell votes for the nine cells that it touches, and sorting brings the votes together.
//!
//! The exports' names must not be those of any other symbol, which is all that `no_mangle` asks.

use std::cell::RefCell;

thread_local! {
    /// x and y.
    static LIVE: RefCell<Vec<[i32; 2]>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
pub extern "C" fn add(x: i32, y: i32) {
    LIVE.with_borrow_mut(|live| live.push([x, y]));
}

/// Bit `n` of each mask says what `n` neighbours do.
#[unsafe(no_mangle)]
pub extern "C" fn step(birth: u32, survival: u32) {
    LIVE.with_borrow_mut(|live| {
        let votes_of = |&[x, y]: &[i32; 2]| (0..9).map(move |i| ([x + i % 3 - 1, y + i / 3 - 1], i == 4));
        let mut votes: Vec<_> = live.iter().flat_map(votes_of).collect();
        votes.sort_unstable();
        live.clear();
        for votes in votes.chunk_by(|a, b| a.0 == b.0) {
            // A cell's vote for itself sorts last.
            let (cell, is_alive) = votes[votes.len() - 1];
            let neighbours = votes.len() - usize::from(is_alive);
            if (if is_alive { survival } else { birth }) >> neighbours & 1 != 0 {
                live.push(cell);
            }
        }
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn population() -> usize {
    LIVE.with_borrow(Vec::len)
}

/// It holds until the next call of `add` or `step`.
#[unsafe(no_mangle)]
pub extern "C" fn cells() -> *const [i32; 2] {
    LIVE.with_borrow(|live| live.as_ptr())
}
