//! A table's neighbourhoods, and the ways that a transition's neighbours may be rearranged in each.

use super::place::*;

/// The neighbours in the order that a transition lists them, which is clockwise.
pub fn ring(neighbourhood: &str) -> Option<&'static [usize]> {
    Some(match neighbourhood.to_ascii_lowercase().as_str() {
        "moore" => &[N, NE, E, SE, S, SW, W, NW],
        "vonneumann" => &[N, E, S, W],
        "hexagonal" => &[N, E, SE, S, W, NW],
        "onedimensional" => &[W, E],
        _ => return None,
    })
}

#[derive(Clone, Copy)]
pub enum Symmetries {
    /// So many equal turns make a whole one.
    Turns {
        turns: usize,
        is_mirrored: bool,
    },
    AnyOrder,
}

impl Symmetries {
    pub fn parse(name: &str, neighbours: usize) -> Option<Self> {
        let (turns, is_mirrored) = match (name.to_ascii_lowercase().as_str(), neighbours) {
            ("permute", _) => return Some(Self::AnyOrder),
            ("none", _) => (1, false),
            ("reflect_horizontal", 4 | 8) => (1, true),
            ("reflect", 2) | ("rotate2", 6) => (2, false),
            ("rotate3", 6) => (3, false),
            ("rotate4", 4 | 8) => (4, false),
            ("rotate4reflect", 4 | 8) => (4, true),
            ("rotate6", 6) => (6, false),
            ("rotate6reflect", 6) => (6, true),
            ("rotate8", 8) => (8, false),
            ("rotate8reflect", 8) => (8, true),
            _ => return None,
        };
        Some(Self::Turns { turns, is_mirrored })
    }

    /// Each distinct arrangement of `ring`, once.
    pub fn of<T: Copy + Ord>(self, ring: &[T]) -> Vec<Vec<T>> {
        let Self::Turns { turns, is_mirrored } = self else {
            let mut first = ring.to_vec();
            first.sort_unstable();
            return std::iter::successors(Some(first), |order| next_order(order)).collect();
        };
        let (count, mut all) = (ring.len(), Vec::new());
        for start in (0..count).step_by(count / turns) {
            all.push((0..count).map(|i| ring[(start + i) % count]).collect());
            all.extend(is_mirrored.then(|| (0..count).map(|i| ring[(start + count - i) % count]).collect()));
        }
        all.sort_unstable();
        all.dedup();
        all
    }
}

/// The next arrangement in dictionary order.
fn next_order<T: Copy + Ord>(order: &[T]) -> Option<Vec<T>> {
    let rise = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = order.to_vec();
    next.swap(rise, order.iter().rposition(|&item| item > order[rise])?);
    next[rise + 1..].reverse();
    Some(next)
}
