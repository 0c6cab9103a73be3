//! Letting one engine work for only as long as it is cheaper than another.

/// The work that an engine on trial may still do. Each generation that it makes earns what its rival would have spent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Credit {
    /// What a generation costs the rival.
    pub price: u64,
    left: u64,
    /// Credit cannot pile up past this, or a long easy past would pay for a hard future.
    cap: u64,
}

impl Credit {
    pub fn grant(&mut self, credit: u64, least_cap: u64) {
        (self.left, self.cap) = (credit, credit.max(least_cap));
    }

    pub fn left(self) -> u64 {
        self.left
    }

    pub fn cap(self) -> u64 {
        self.cap
    }

    pub fn record(&mut self, work: u64, generations: u64) {
        let earned = self.price.saturating_mul(generations);
        // Work that paid for itself raises the cap, since the longer jumps that follow take longer to pay back.
        self.cap = self.cap.saturating_add(work.min(earned));
        self.left = self.left.saturating_add(earned).saturating_sub(work).min(self.cap);
    }
}
