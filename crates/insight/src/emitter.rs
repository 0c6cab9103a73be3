//! Guns, puffers and rakes: an engine that comes back, and leaves the same objects behind each time.
//!
//! This is observed and not proved, since what it has made may one day run into something.

use std::rc::Rc;

use quadlife_core::{Result, Snapshot};

use crate::Effort;
use crate::ash::{Ash, Catalogue};
use crate::census::Census;
use crate::shape::{self, Cell};

/// An engine's period is looked for among so many multiples of its population's.
const MOST_MULTIPLES: u64 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    pub period: u64,
    /// How far the engine moves in that time. `None` if there are several, going different ways.
    pub shift: Option<Cell>,
    /// What it makes in that time: apgcodes and counts.
    pub output: Vec<(Rc<str>, usize)>,
    /// The ways that the ships among those go, each as two signs.
    pub headings: Vec<Cell>,
    /// Its population kept in step as far as this generation.
    pub observed_to: u64,
}

/// The board at one moment.
struct Look {
    board: Snapshot,
    ash: Ash,
    census: Census,
}

impl Look {
    async fn at(board: Snapshot, catalogue: &mut Catalogue, effort: &Effort) -> Result<Self> {
        let ash = Ash::of(board.live(), catalogue, effort).await?;
        Ok(Self { census: Census::of(&ash, catalogue, effort).await?, board, ash })
    }

    fn engine(&self) -> Vec<Cell> {
        let mut cells = self.ash.unsettled.concat();
        cells.sort_unstable();
        cells
    }

    /// Each lump's shape and place, in order.
    fn lumps(&self) -> Vec<(Vec<Cell>, Cell)> {
        let at_origin = |lump: &Vec<Cell>| (shape::moved(lump, (-lump[0].0, -lump[0].1)).collect(), lump[0]);
        let mut lumps: Vec<_> = self.ash.unsettled.iter().map(at_origin).collect();
        lumps.sort_unstable();
        lumps
    }

    /// How far each lump has moved by `later`, if there are any and each has its shape again.
    fn moves_by(&self, later: &Self) -> Option<Vec<Cell>> {
        let (before, after) = (self.lumps(), later.lumps());
        let moves = before
            .iter()
            .zip(&after)
            .map(|((shape, from), (later_shape, to))| (shape == later_shape).then_some((to.0 - from.0, to.1 - from.1)));
        moves.collect::<Option<_>>().filter(|_| !before.is_empty() && before.len() == after.len())
    }

    /// In how many generations each of its ships' meetings to come begins, in order.
    async fn meetings(&self, effort: &Effort) -> Vec<i64> {
        let to_come = self.ash.encounters(effort).await.into_iter().filter(|&(from, _)| from > 0.0);
        let mut times: Vec<i64> = to_come.map(|(from, _)| from as i64).collect();
        times.sort_unstable();
        times
    }

    fn ships_going(&self, heading: Cell) -> usize {
        let signs = |(dx, dy): Cell| (dx.signum(), dy.signum());
        self.ash.objects.iter().filter(|object| signs(object.orbit.shift) == heading).count()
    }

    /// What it is, if it does the same in each of the next two periods.
    async fn emitter_of(&self, period: u64, catalogue: &mut Catalogue, effort: &Effort) -> Result<Option<Emitter>> {
        let second = Self::at(effort.after(&self.board, period).await?, catalogue, effort).await?;
        let Some((emitter, moves)) = self.emitter(&second)? else { return Ok(None) };
        let third = Self::at(effort.after(&second.board, period).await?, catalogue, effort).await?;
        // Two engines that are half a period apart have each other's shapes, and so seem to leap to and fro.
        let does_the_same = second.emitter(&third)? == Some((emitter.clone(), moves));
        // Meetings that are part of its working come round with it. A stream that is chasing something, as in a sawtooth,
        // has more to come each time, and will not go on so.
        Ok((does_the_same && second.meetings(effort).await == third.meetings(effort).await).then_some(emitter))
    }

    /// What it would be, if `later` is one period on; and if it has several engines, how each of their lumps moves.
    fn emitter(&self, later: &Self) -> Result<Option<(Emitter, Vec<Cell>)>> {
        let Some(output) = later.census.gained_since(&self.census).filter(|output| !output.is_empty()) else {
            return Ok(None);
        };
        // At some moments a gun is nothing but objects, so it is known by all that stays where it is.
        let stays = match self.ash.without_ships() {
            Some(body) if later.ash.without_ships() == Some(body) => {
                self.board.cells.cropped(body)? == later.board.cells.cropped(body)?
            }
            _ => false,
        };
        let shift = if stays { Some((0, 0)) } else { shape::shift(&self.engine(), &later.engine()) };
        // What stands still beside what moves is neither a gun nor a puffer.
        let several = || self.moves_by(later).filter(|moves| !moves.contains(&(0, 0)));
        let Some(moves) = shift.map_or_else(several, |_| Some(Vec::new())) else { return Ok(None) };
        let ways = quadlife_core::Rect::square(-1, -1, 3).cells().filter(|&way| way != (0, 0));
        let headings = ways.filter(|&way| later.ships_going(way) > self.ships_going(way)).collect();
        let (period, observed_to) = (later.board.generation - self.board.generation, 0);
        Ok(Some((Emitter { period, shift, output, headings, observed_to }, moves)))
    }
}

/// The least period of the population's growth, and its gain in that time. It is known to have a period of `lap`.
async fn growth(now: &Snapshot, lap: u64, effort: &Effort) -> Result<Option<(u64, i128)>> {
    let (mut life, mut populations) = (effort.start(now).await?, Vec::new());
    for elapsed in 0..3 * lap {
        effort.advance(&mut life, now.generation + elapsed).await?;
        populations.push(life.population() as i128);
        effort.spend(8 + now.cells.population() as usize / 64).await;
    }
    // The gain may differ from phase to phase, since a beacon that is left behind has six cells or eight.
    let gain_over = |period: u64| {
        let gain = |time: u64| populations[(time + period) as usize] - populations[time as usize];
        (0..lap).all(|time| gain(time) == gain(time + period)).then(|| (period, gain(0)))
    };
    Ok((1..=lap).filter(|&period| lap.is_multiple_of(period)).find_map(gain_over))
}

impl Emitter {
    /// For a board whose population seems to grow by equal steps every `lap`. It must go on so until `last`.
    pub(crate) async fn find(
        now: &Snapshot,
        lap: u64,
        last: u64,
        catalogue: &mut Catalogue,
        effort: &Effort,
    ) -> Result<Option<Self>> {
        let Some((beat, gain)) = growth(now, lap, effort).await? else { return Ok(None) };
        let beats = ((last - now.generation) / beat).max(2);
        let keeps_step = async |beats: u64| {
            let population = effort.after(now, beats * beat).await?.cells.population() as i128;
            Ok::<_, quadlife_core::Error>(population == now.cells.population() as i128 + gain * i128::from(beats))
        };
        // Most that fail do so soon.
        if gain <= 0 || !keeps_step(beats.min(4 * lap / beat)).await? {
            return Ok(None);
        }
        let first = Look::at(now.clone(), catalogue, effort).await?;
        for period in (1..=MOST_MULTIPLES).map(|multiple| multiple * beat) {
            let Some(mut emitter) = first.emitter_of(period, catalogue, effort).await? else { continue };
            // Oscillators among what it leaves can give the population a longer period than the engine has.
            let common = emitter.output.iter().fold(period, |all, &(_, count)| greatest_divisor(all, count as u64));
            for parts in (2..=common).rev().filter(|&parts| common.is_multiple_of(parts)) {
                if let Some(shorter) = first.emitter_of(period / parts, catalogue, effort).await? {
                    emitter = shorter;
                    break;
                }
            }
            let observed_to = now.generation + beats * beat;
            return Ok(keeps_step(beats).await?.then_some(Self { observed_to, ..emitter }));
        }
        Ok(None)
    }

    pub fn kind(&self) -> &'static str {
        match self.shift {
            Some((0, 0)) => "gun",
            _ if self.output.iter().all(|(code, _)| code.starts_with("xq")) => "rake",
            _ => "puffer",
        }
    }
}

pub(crate) fn greatest_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_divisor(b, a % b) }
}
