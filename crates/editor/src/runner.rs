//! Choosing the engine that runs a board.

use quadlife_core::{EngineKind, Error, Options, Overlay, Result, Snapshot, Universe};

/// What of the engine's work is being shown. It is no part of the document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watch {
    pub overlay: Option<Overlay>,
    /// Whether its substeps are.
    pub is_slow: bool,
}

impl Watch {
    /// The engines that can show it, best first. There are none if any engine can.
    fn engines(self) -> impl Iterator<Item = EngineKind> {
        let has_own = self.overlay.is_some_and(|overlay| overlay.engines().next().is_some());
        let plainest = (self.is_slow && !has_own).then_some(EngineKind::Naive);
        self.overlay.into_iter().flat_map(Overlay::engines).chain(plainest)
    }
}

/// A universe, on the engine that the document and the watch call for. Under `auto`, an overlay selects the engine
/// whose state it shows, and slow motion by itself selects `naive`. A named engine is never overruled.
pub struct Runner {
    pub universe: Universe,
    watch: Watch,
    /// Why the overlay's own engine did not start.
    refusal: Option<Error>,
}

/// Calls `start` with each engine that would do, best first, until one starts. Also returns why the last before it did not.
fn first_to_start<T>(
    named: EngineKind,
    watch: Watch,
    start: &mut dyn FnMut(EngineKind) -> Result<T>,
) -> Result<(T, Option<Error>)> {
    let mut refusal = None;
    for engine in watch.engines().filter(|_| named == EngineKind::Auto) {
        match start(engine) {
            Ok(started) => return Ok((started, None)),
            Err(error) => refusal = Some(error),
        }
    }
    Ok((start(named)?, refusal))
}

/// Each of these changes nothing if it fails.
impl Runner {
    pub fn new(now: &Snapshot, options: Options) -> Result<Self> {
        Ok(Self { universe: Universe::new(now, options)?, watch: Watch::default(), refusal: None })
    }

    pub fn fork(&self) -> Result<Self> {
        Ok(Self { universe: self.universe.fork()?, watch: self.watch, refusal: self.refusal.clone() })
    }

    /// Starts afresh from other cells.
    pub fn restart(&mut self, now: &Snapshot, named: EngineKind) -> Result<()> {
        let options = self.universe.options();
        (self.universe, self.refusal) =
            first_to_start(named, self.watch, &mut |engine| Universe::new(now, Options { engine, ..options }))?;
        Ok(())
    }

    /// Keeps the cells. It keeps the running engine too, with all that it has learnt, if that is still the best.
    pub fn choose(&mut self, named: EngineKind, watch: Watch) -> Result<()> {
        ((), self.refusal) = first_to_start(named, watch, &mut |engine| self.universe.set_engine(engine))?;
        self.watch = watch;
        Ok(())
    }

    pub fn watch(&self) -> Watch {
        self.watch
    }

    /// Why the overlay cannot be shown, if it cannot.
    pub fn overlay_fault(&self) -> Option<String> {
        let (overlay, running) = (self.watch.overlay?, self.universe.options().engine);
        if let Some(why) = overlay.refusal(self.universe.rule()) {
            return Some(format!("the {} overlay cannot be shown, because {why}", overlay.name()));
        }
        let able: Vec<&str> = overlay.engines().map(EngineKind::name).collect();
        if able.is_empty() || able.contains(&running.name()) {
            return None;
        }
        let (overlay, able, running) = (overlay.name(), able.join(" or "), running.name());
        Some(match &self.refusal {
            Some(refusal) => format!("the {overlay} overlay cannot be shown: {refusal}"),
            None => format!("the {overlay} overlay needs the {able} engine, or auto, and this board uses {running}"),
        })
    }
}
