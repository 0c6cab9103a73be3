//! Ctrl-C, for the commands that have something to keep when they are stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::failure::{Failure, Outcome, Status};

/// The default one is never pressed, so Ctrl-C ends the process as usual.
#[derive(Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// From now on, a first Ctrl-C is only noted. A second ends the process at once.
    pub fn listen() -> Outcome<Self> {
        let is_pressed = Arc::new(AtomicBool::new(false));
        // Handlers run in this order, so the first sees only an earlier press.
        flag::register_conditional_default(SIGINT, is_pressed.clone())
            .and_then(|_| flag::register(SIGINT, is_pressed.clone()))
            .map_err(|error| Failure::io("listen for", "Ctrl-C", &error))?;
        Ok(Self(is_pressed))
    }

    pub fn is_pressed(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn failure() -> Failure {
        Failure { status: Status::Interrupted, message: "stopped by Ctrl-C".into() }
    }
}
