use quadlife_core::rule::history::{BOUNDARY, MARKED_OFF, MARKED_ON, ON, START};
use quadlife_core::{Code, Error, Result, Rule};

/// What a stroke puts on cells, or takes off them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pen {
    /// Brings cells to life, in state 1, and leaves alone those that live already.
    #[default]
    Plain,
    /// In a History rule, state 1 changes a cell's life and leaves its mark.
    State(u8),
    /// History's marks. It changes no cell's life.
    Marker,
}

impl Pen {
    /// Whether a cell has this pen's ink on it. A stroke that starts on such a cell takes the ink off.
    pub fn has_inked(self, state: u8, rule: &Rule) -> bool {
        match self {
            Self::Plain => state & rule.live_bits() != 0,
            Self::State(ON) if rule.is_history() => state % 2 == 1,
            Self::State(own) => state == own,
            Self::Marker => (MARKED_ON..=START).contains(&state),
        }
    }

    pub(crate) fn check(self, rule: &Rule) -> Result<()> {
        match self == Self::Marker && !rule.is_history() {
            true => Err(Error::new(Code::Argument, "only a History rule has marks")),
            false => Ok(()),
        }
    }

    pub(crate) fn drawn_over(self, state: u8, puts_on: bool, rule: &Rule) -> u8 {
        match (self, puts_on) {
            _ if puts_on && self.has_inked(state, rule) => state,
            (Self::Plain | Self::State(ON), true) if rule.is_history() && state == MARKED_OFF => MARKED_ON,
            (Self::State(ON), false) if rule.is_history() && Self::Marker.has_inked(state, rule) => MARKED_OFF,
            (Self::Marker, _) if state == BOUNDARY => state,
            (Self::Plain, true) => ON,
            (Self::State(own), true) => own,
            (Self::Marker, true) => [MARKED_OFF, MARKED_ON][usize::from(state % 2)],
            (Self::Marker, false) if self.has_inked(state, rule) => state % 2,
            (Self::Marker, false) => state,
            (_, false) => 0,
        }
    }
}
