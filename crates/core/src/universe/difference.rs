use std::fmt;

use crate::tree::Blend;
use crate::{Result, Tree};

/// How the cells that an engine gave differ from the right ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The cells that should live, and do not.
    pub missing: Tree,
    /// Those that live, and should not.
    pub extra: Tree,
}

impl Difference {
    /// How `given` differs from `right`.
    pub fn between(right: &Tree, given: &Tree) -> Result<Self> {
        Ok(Self { missing: right.blended(given, Blend::Without)?, extra: given.blended(right, Blend::Without)? })
    }
}

/// Such as “2 cells missing and 1 extra”.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |count: u128| format!("{count} cell{}", if count == 1 { "" } else { "s" });
        match (self.missing.population(), self.extra.population()) {
            (0, extra) => write!(f, "{} extra", cells(extra)),
            (missing, 0) => write!(f, "{} missing", cells(missing)),
            (missing, extra) => write!(f, "{} missing and {extra} extra", cells(missing)),
        }
    }
}
