/// How much work a call may do before it pauses. The engines own no clock, so runs repeat exactly.
///
/// One unit is about the cost of stepping one `simd` tile: some tens of nanoseconds.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    allowed: u64,
    spent: u64,
}

impl Budget {
    /// One that is spent after so many units of work.
    pub fn new(allowed: u64) -> Self {
        Self { allowed, spent: 0 }
    }

    /// One that is never spent.
    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Counts work that has been done. It may go past what was allowed.
    pub fn spend(&mut self, work: u64) {
        self.spent = self.spent.saturating_add(work);
    }

    /// The work that has been counted.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The work that is still allowed.
    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    /// Whether it is time to pause.
    pub fn is_spent(&self) -> bool {
        self.spent >= self.allowed
    }
}

/// How a call with a budget ended. Either way the cells are those of a real generation.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The goal was reached.
    Arrived,
    /// The budget ran out first. Calling again goes on from there.
    Paused,
}

/// Does `work` in a function that no optimiser can inline.
///
/// V8 runs wasm unoptimised at first, and swaps in optimised code only between calls. So the body of a long loop
/// must be a function of its own, and wasm-opt does not heed `#[inline(never)]`.
#[inline(always)]
pub(crate) fn never_inlined<T>(mut work: impl FnMut() -> T) -> T {
    std::hint::black_box::<&mut dyn FnMut() -> T>(&mut work)()
}
