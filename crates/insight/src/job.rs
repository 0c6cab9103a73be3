//! Long work that is written straight through, and still runs a slice at a time.
//!
//! The work is an `async` function. It pays for what it does through an [`Effort`], and pauses there once the slice's
//! budget is spent. There is no runtime: [`Job::work`] polls it, and dropping the job cancels it.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use quadlife_core::{Budget, EngineKind, Options, Progress, Result, Snapshot, Universe};

/// A job's hold on time and memory.
#[derive(Clone)]
pub struct Effort {
    budget: Rc<Cell<Budget>>,
    progress: Rc<Cell<u64>>,
    options: Options,
}

impl Effort {
    /// Calls `slice` with each budget in turn, until it gives an answer.
    pub(crate) async fn slices<T>(&self, mut slice: impl FnMut(&mut Budget) -> Result<Option<T>>) -> Result<T> {
        std::future::poll_fn(|_| {
            let mut budget = self.budget.get();
            let outcome = slice(&mut budget).transpose();
            self.budget.set(budget);
            outcome.map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }

    /// Pays for work that is about to be done.
    pub(crate) async fn spend(&self, work: usize) {
        std::future::poll_fn(|_| if self.budget.get().is_spent() { Poll::Pending } else { Poll::Ready(()) }).await;
        let mut budget = self.budget.get();
        budget.spend(work as u64);
        self.budget.set(budget);
    }

    pub(crate) async fn advance(&self, life: &mut Universe, goal: u64) -> Result<()> {
        self.slices(|budget| Ok((life.advance_to(goal, budget)? == Progress::Arrived).then_some(()))).await
    }

    /// A universe of the job's own.
    pub(crate) async fn start(&self, snapshot: &Snapshot) -> Result<Universe> {
        self.spend(500 + 16 * snapshot.cells.nodes()).await;
        Universe::new(snapshot, self.options)
    }

    pub(crate) async fn snapshot(&self, life: &Universe) -> Result<Snapshot> {
        let snapshot = life.snapshot()?;
        self.spend(500 + 16 * snapshot.cells.nodes()).await;
        Ok(snapshot)
    }

    pub(crate) async fn after(&self, start: &Snapshot, generations: u64) -> Result<Snapshot> {
        let mut life = self.start(start).await?;
        let goal = life.goal_after(generations)?;
        self.advance(&mut life, goal).await?;
        self.snapshot(&life).await
    }

    /// How far it has got, in whatever it counts.
    pub(crate) fn report(&self, progress: u64) {
        self.progress.set(progress);
    }
}

pub struct Job<'a, T> {
    effort: Effort,
    rest: Pin<Box<dyn Future<Output = Result<T>> + 'a>>,
}

impl<'a, T> Job<'a, T> {
    /// `memory_limit` is for each universe that it runs.
    pub fn new(memory_limit: usize, work: impl AsyncFnOnce(&Effort) -> Result<T> + 'a) -> Self {
        let options = Options { engine: EngineKind::Auto, memory_limit };
        let effort = Effort { budget: Rc::new(Cell::new(Budget::new(0))), progress: Rc::default(), options };
        let its_own = effort.clone();
        Self { effort, rest: Box::pin(async move { work(&its_own).await }) }
    }

    /// The answer, or `None` if the budget was spent first. After an answer or an error, it must not be called again.
    pub fn work(&mut self, budget: &mut Budget) -> Result<Option<T>> {
        self.effort.budget.set(*budget);
        let outcome = self.rest.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        *budget = self.effort.budget.get();
        match outcome {
            Poll::Ready(answer) => answer.map(Some),
            Poll::Pending => Ok(None),
        }
    }

    pub fn finish(mut self) -> Result<T> {
        loop {
            if let Some(answer) = self.work(&mut Budget::unlimited())? {
                return Ok(answer);
            }
        }
    }

    pub fn progress(&self) -> u64 {
        self.effort.progress.get()
    }
}
