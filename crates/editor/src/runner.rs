//! Choosing the engine that runs a board.

use quadlife_core::{EngineKind, Error, Options, Overlay, Result, Snapshot, Universe};

/// A universe, on the engine that the document and the overlay call for. Under `auto`, an overlay selects the engine
/// whose state it shows. A named engine is never overruled.
pub struct Runner {
    pub universe: Universe,
    overlay: Option<Overlay>,
    /// Why the overlay's own engine did not start.
    refusal: Option<Error>,
}

/// Calls `start` with each engine that would do, best first, until one starts. Also returns why the last before it did not.
fn first_to_start<T>(
    named: EngineKind,
    overlay: Option<Overlay>,
    start: &mut dyn FnMut(EngineKind) -> Result<T>,
) -> Result<(T, Option<Error>)> {
    let mut refusal = None;
    for engine in overlay.filter(|_| named == EngineKind::Auto).into_iter().flat_map(Overlay::engines) {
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
        Ok(Self { universe: Universe::new(now, options)?, overlay: None, refusal: None })
    }

    pub fn fork(&self) -> Result<Self> {
        Ok(Self { universe: self.universe.fork()?, overlay: self.overlay, refusal: self.refusal.clone() })
    }

    /// Starts afresh from other cells.
    pub fn restart(&mut self, now: &Snapshot, named: EngineKind) -> Result<()> {
        let options = self.universe.options();
        (self.universe, self.refusal) =
            first_to_start(named, self.overlay, &mut |engine| Universe::new(now, Options { engine, ..options }))?;
        Ok(())
    }

    /// Keeps the cells. It keeps the running engine too, with all that it has learnt, if that is still the best.
    pub fn choose(&mut self, named: EngineKind, overlay: Option<Overlay>) -> Result<()> {
        ((), self.refusal) = first_to_start(named, overlay, &mut |engine| self.universe.set_engine(engine))?;
        self.overlay = overlay;
        Ok(())
    }

    pub fn overlay(&self) -> Option<Overlay> {
        self.overlay
    }

    /// Why the overlay cannot be shown, if it cannot.
    pub fn overlay_fault(&self) -> Option<String> {
        let (overlay, running) = (self.overlay?, self.universe.options().engine);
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
