use quadlife_core::rule::history::{BOUNDARY, MARKED_OFF, MARKED_ON, ON, START};
use quadlife_core::{Code, Error, Full, Result, Rule, Universe};

use crate::log::Dot;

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

    /// Inks all of `path`, or with `puts_on` false takes the ink off it; or else fails and changes nothing. Returns the
    /// cells that changed.
    pub(crate) fn draw(self, universe: &mut Universe, path: &[(i64, i64)], puts_on: bool) -> Result<Vec<Dot>> {
        const LONGEST_LINE: i64 = 1 << 20;
        let lines = || path.first().into_iter().chain(path).zip(path);
        if lines().any(|(&from, &to)| steps_between(from, to) > LONGEST_LINE) {
            return Err(Error::new(Code::Limit, "that line is too long to draw: zoom in"));
        }
        if self == Self::Marker && !universe.rule().is_history() {
            return Err(Error::new(Code::Argument, "only a History rule has marks"));
        }
        let (generation, mut dots, mut states_before) = (universe.generation(), Vec::<Dot>::new(), Vec::new());
        for (x, y) in lines().flat_map(|(&from, &to)| line(from, to)) {
            let before = universe.state(x, y);
            let state = self.drawn_over(before, puts_on, universe.rule());
            if universe.rule().grid().area().contains(x, y) && before != state {
                let room =
                    dots.try_reserve(1).and(states_before.try_reserve(1)).map_err(|full| Full::from(full).into());
                if let Err(error) = room.and_then(|()| universe.set_state(x, y, state)) {
                    dots.iter().zip(states_before).try_for_each(|(dot, old)| universe.set_state(dot.x, dot.y, old))?;
                    return Err(error);
                }
                dots.push(Dot { generation, x, y, state });
                states_before.push(before);
            }
        }
        Ok(dots)
    }

    fn drawn_over(self, state: u8, puts_on: bool, rule: &Rule) -> u8 {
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

fn steps_between(from: (i64, i64), to: (i64, i64)) -> i64 {
    (to.0 - from.0).abs().max((to.1 - from.1).abs())
}

/// The cells nearest to a line, with both ends, each touching the next.
fn line(from: (i64, i64), to: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    let steps = steps_between(from, to);
    let nearest = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid((2 * steps).max(1));
    (0..=steps).map(move |step| (from.0 + nearest(to.0 - from.0, step), from.1 + nearest(to.1 - from.1, step)))
}
