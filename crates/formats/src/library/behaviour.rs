use std::fmt;

/// What a pattern does. These figures are both what readers see and what tests check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It never changes.
    Still,
    /// It comes back, in the same place.
    Oscillates {
        /// In generations.
        period: u16,
    },
    /// `dx` cells east and `dy` south in each period.
    Travels {
        /// In generations.
        period: u16,
        /// How far east it moves in a period.
        dx: i8,
        /// How far south.
        dy: i8,
    },
    /// A glider in each period.
    Fires {
        /// In generations.
        period: u16,
    },
    /// From this generation on there is nothing but still lifes, oscillators and escaping spaceships.
    Settles {
        /// The first from which it only repeats.
        generation: u16,
        /// The live cells then.
        population: u16,
    },
    /// Every cell dies.
    Vanishes {
        /// The first with no live cell.
        generation: u16,
    },
    /// Its front travels, and leaves more behind in each period.
    Puffs {
        /// In generations.
        period: u16,
        /// How far east it moves in a period.
        dx: i8,
        /// How far south.
        dy: i8,
    },
    /// For one whose story has no simpler figure.
    Reaches {
        /// When it is measured.
        generation: u16,
        /// The live cells then.
        population: u16,
    },
    /// Its population grows in step with time.
    GrowsLinearly,
    /// Its population grows as the square of time.
    GrowsQuadratically,
    /// There are `copies` of it, and nothing else, at this generation.
    Replicates {
        /// When the copies are there.
        generation: u16,
        /// How many there are.
        copies: u8,
    },
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Still => f.write_str("It never changes."),
            Self::Oscillates { period } => write!(f, "It repeats every {period} generations."),
            Self::Travels { period, dx, dy } | Self::Puffs { period, dx, dy } => {
                let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
                let distance = across.max(down);
                write!(f, "It moves {distance} cell{}", if distance == 1 { "" } else { "s" })?;
                f.write_str(if across == down { " diagonally" } else { "" })?;
                write!(f, " every {period} generation{}.", if period == 1 { "" } else { "s" })
            }
            Self::Fires { period } => write!(f, "It fires a glider every {period} generations."),
            Self::Settles { generation, population } => {
                write!(f, "It settles at generation {generation}, with {population} cells.")
            }
            Self::Reaches { generation, population } => {
                write!(f, "At generation {generation} it has {population} cells.")
            }
            Self::Vanishes { generation } => write!(f, "It vanishes at generation {generation}."),
            Self::GrowsLinearly => f.write_str("Its population grows in step with time."),
            Self::GrowsQuadratically => f.write_str("Its population grows with the square of time."),
            Self::Replicates { generation, copies } => {
                write!(f, "At generation {generation} there are {copies} of it.")
            }
        }
    }
}
