//! When `auto` should try HashLife, and when it should give up on it. This is arithmetic alone: it sees no cells.
//!
//! Tiles cost about the same for every generation. HashLife may be a million times faster than that, or ten times
//! slower, and nothing tells which but trying. So the two alternate:
//!
//! 1. The tiles get a **turn**: a fixed amount of work. Dividing by the generations that they made gives the **price**
//!    of a generation.
//! 2. HashLife gets a **trial**, with some **credit** to spend. Each generation that it makes earns the price back. So
//!    the trial lasts for as long as HashLife is the cheaper engine.
//! 3. If the credit runs out, the tiles get a turn twice as long as their last.
//! 4. A price does not hold for ever. Now and then in a long trial, the tiles get a short turn to measure it again.
//!
//! **The bound.** A trial's credit is never less than an eighth of the work that the turn before it really did, nor more
//! than twice that work, unless it is a trifle beside the work to come. Guesses about the pattern only choose within
//! that range. So where the tiles are better, failed
//! trials are at most two thirds of the run. Where HashLife is better, it is given the credit that it needs to warm up by
//! the time that the tiles have done a fixed multiple of that work. Besides that, a pattern that starts on HashLife may
//! spend some thousand generations' worth before any price is known. `bound.rs` tests all this with made-up engines.
//!
//! Every amount is in the units of a [`Budget`](crate::Budget), not in seconds, so the same run makes the same choices.

use super::credit::Credit;
use crate::engines::hashlife::FIRST_JUMP;

/// The tiles' first turn: a millisecond or two.
const FIRST_TURN: u64 = 1 << 15;

/// The least credit for the first trial. It is generous, since a regular pattern is cheapest to move before it grows.
const FIRST_CREDIT: u64 = 1 << 17;

/// Later trials get at least the turn before them divided by this, in case the pattern has settled meanwhile.
const TURN_TO_LEAST_CREDIT: u64 = 8;

/// No trial gets more than so many times the turn before it, or the first credit if that is more.
const MOST_TURNS_OF_CREDIT: u64 = 2;

/// Moving is worth a try if the tiles would do this many times its work on the way to the goal.
const RUN_TO_SMALL_MOVE: u64 = 128;

/// HashLife does this many times the work of measuring the price before that is measured again.
const SPELL_TO_MEASURING: u64 = 16;

/// The work of moving one tile's cells to HashLife and back.
const ROUND_TRIP_PER_TILE: u64 = 96;
pub const MOVE_PER_TILE: u64 = ROUND_TRIP_PER_TILE / 2;

/// The work of starting an engine, however few its cells.
const START_COST: u64 = 1 << 13;

/// A soup has over five distinct nodes for each tile. A pattern with fewer than this many has parts that repeat.
const MOST_NODES_PER_REGULAR_TILE: u64 = 3;

/// A regular pattern starts on HashLife if it covers more tiles than this. It is a tree already, and making one of it again
/// would cost a trial much of its credit.
const MOST_TILES_TO_START_ON: u64 = 1 << 10;

/// It may spend what the tiles would on so many generations, before it has made any.
const LONGEST_WARM_UP: u64 = 1 << 11;

/// In short steps it goes to the tiles at once, unless that would take over about a tenth of a second.
const MOST_WORK_TO_LEAVE: u64 = 1 << 22;

/// What a rule table's tile costs in a generation, if about half of its cells have to be looked up.
const TABLE_PRICE_PER_TILE: u64 = 64;

/// The least credit for a rule table: about a twentieth of a second, in which a small machine shows all its parts.
const TABLE_CREDIT: u64 = 1 << 21;

/// Chaos misses the cache mostly among the leaves, where a miss leads to no more lookups, so it has few hits for each.
const HITS_PER_MISS_IF_REGULAR: u64 = 3;

/// The least work that is expected of a board that has begun to play: about a second.
const LEAST_PLAY: u64 = 1 << 25;

/// HashLife's leaves are made for this many generations at once. In shorter steps it seldom wins.
const SHORTEST_GOOD_JUMP: u64 = 8;

/// A price that is more than this share of the last is holding.
const STEADY: f64 = 0.95;

/// A trial's credit is the geometric mean of the work done and the work to come, divided by one of these: for a pattern that
/// has shown signs of repeating itself, and for one that has not.
const BOLD: u64 = 3;
const CAUTIOUS: u64 = 16;

/// The size of a pattern, as each engine would hold it.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub tiles: u64,
    pub nodes: u64,
}

impl Size {
    fn is_regular(self) -> bool {
        self.nodes / MOST_NODES_PER_REGULAR_TILE < self.tiles
    }

    pub fn suits_hashlife(self) -> bool {
        self.tiles > MOST_TILES_TO_START_ON && self.is_regular()
    }
}

/// A trial of HashLife that is worth its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    /// What is left after moving the cells there.
    credit: u64,
}

/// A part of a trial, at whose end the price may be measured again.
#[derive(Clone, Copy, Debug, Default)]
struct Spell {
    /// The work that it lasts for. A trial's first has 0, and ends with the first jump, which is dear for its cold cache.
    length: u64,
    work: u64,
    generations: u64,
}

#[derive(Clone, Debug)]
pub struct Policy {
    /// The work that the tiles' turn lasts for.
    turn_length: u64,
    /// What they have spent of it, and the generations that they made.
    turn_work: u64,
    turn_generations: u64,
    /// The generations made so far, on either engine.
    age: u64,
    goal: Option<u64>,
    /// How far that was from the goal before it. 0 if there was none.
    stride: u64,
    /// HashLife's. Its price is what a generation costs on tiles, and is 0 until that has been measured or guessed.
    credit: Credit,
    spell: Spell,
    /// The most work that any spell has had. Each is at least twice as long, so measuring becomes ever rarer.
    longest_spell: u64,
    /// During a turn that is only to measure the price: what a generation had been costing HashLife, and the credit that
    /// it is to have back.
    measuring: Option<(u64, Trial)>,
    /// Whether the pattern has shown signs of repeating itself.
    is_regular: bool,
    /// While a rule table's price is only a guess: the tiles that it was guessed for.
    table_tiles: Option<u64>,
}

impl Policy {
    pub fn new(size: Size) -> Self {
        Self {
            turn_length: FIRST_TURN,
            turn_work: 0,
            turn_generations: 0,
            age: 0,
            goal: None,
            stride: 0,
            credit: Credit::default(),
            spell: Spell::default(),
            longest_spell: 0,
            measuring: None,
            is_regular: size.is_regular(),
            table_tiles: None,
        }
    }

    /// For a pattern that starts on HashLife. The price is a guess: that all its tiles would be awake, as a ship's are.
    pub fn start_on_hashlife(&mut self, size: Size) {
        self.credit.price = size.tiles;
        self.grant(size.tiles.saturating_mul(4 * ROUND_TRIP_PER_TILE));
    }

    /// For a rule table, which starts on HashLife whatever its size. Most are machines, and even the few generations on
    /// tiles that it takes to learn a price would cost much of the run.
    pub fn start_on_hashlife_for_a_table(&mut self, tiles: u64) {
        self.table_tiles = Some(tiles);
        self.credit.price = tiles.saturating_mul(TABLE_PRICE_PER_TILE);
        // Jumps double, so the next is as long as the run so far, and earns nothing until it is finished.
        self.grant(self.credit.price.saturating_mul(self.age.max(FIRST_JUMP)).max(TABLE_CREDIT));
    }

    pub fn is_regular(&self) -> bool {
        self.is_regular
    }

    pub fn aim_at(&mut self, now: u64, goal: u64) {
        match self.goal.replace(goal) {
            None if self.credit.left() > 0 && self.table_tiles.is_none() => self.fit_first_credit_to(goal - now),
            Some(last) if last != goal => self.stride = goal.abs_diff(last),
            _ => {}
        }
    }

    /// For a pattern that started on HashLife, once it is known how far it is to go.
    fn fit_first_credit_to(&mut self, generations: u64) {
        if generations < SHORTEST_GOOD_JUMP {
            self.credit.grant(0, self.credit.cap().min(MOST_WORK_TO_LEAVE));
        } else {
            self.grant(self.credit.left().max(self.credit.price.saturating_mul(generations.min(LONGEST_WARM_UP))));
        }
    }

    fn grant(&mut self, credit: u64) {
        self.credit.grant(credit, self.turn_length);
    }

    /// A turn that is used up goes on until so many of the generations to its goal are left. That is at least one more
    /// generation, so that there is a price, and what is left is a multiple of HashLife's first jump.
    pub fn left_after_turn(generations_left: u64) -> u64 {
        (generations_left - 1) / FIRST_JUMP * FIRST_JUMP
    }

    /// The work left in the tiles' turn.
    pub fn turn_left(&self) -> u64 {
        if self.measuring.is_some() { FIRST_TURN } else { self.turn_length }.saturating_sub(self.turn_work)
    }

    pub fn start_turn(&mut self) {
        (self.turn_work, self.turn_generations) = (0, 0);
    }

    pub fn record_tiles(&mut self, work: u64, generations: u64) {
        self.turn_work += work;
        self.turn_generations += generations;
        self.age += generations;
    }

    /// Ends a turn in which the tiles made at least one generation, and says whether HashLife should have a trial.
    pub fn end_turn(&mut self, tiles: u64, generations_left: u64) -> Option<Trial> {
        let last_price = std::mem::replace(&mut self.credit.price, self.turn_work.div_ceil(self.turn_generations));
        if let Some((hashlifes_price, trial)) = self.measuring.take() {
            self.start_turn();
            // If the tiles have become the cheaper by far, HashLife's credit would only be wasted.
            return (hashlifes_price <= 2 * self.credit.price).then_some(trial);
        }
        // A turn runs on to a round generation, which on a large board may be most of its work.
        self.turn_length = self.turn_length.max(self.turn_work);
        // A board that plays asks for a few generations at a time. The best guess is that it will go on for as long again.
        let work_to_come =
            self.credit.price.saturating_mul(generations_left.max(if self.stride > 0 { self.age } else { 0 }));

        // The more there is to gain, the more a trial may waste. If the price is rising, the pattern is growing, and
        // there is more to come than today's price suggests.
        let growth = (self.credit.price as f64 / last_price as f64).clamp(0.5, 2.0);
        let stake = |divisor: u64, work_to_come: u64| {
            let wanted = ((work_to_come as f64 * self.turn_length as f64).sqrt() * growth) as u64 / divisor;
            wanted.min(self.turn_length.saturating_mul(MOST_TURNS_OF_CREDIT).max(FIRST_CREDIT))
        };
        let is_stride_short = (1..SHORTEST_GOOD_JUMP).contains(&self.stride);
        let mut wanted = stake(if self.is_regular && !is_stride_short { BOLD } else { CAUTIOUS }, work_to_come);
        // A soup burns out, so its price falls. One that holds is likely to be a machine's, whose parts only come to
        // repeat as it runs.
        if self.stride >= SHORTEST_GOOD_JUMP && (self.is_regular || (last_price > 0 && growth > STEADY)) {
            wanted = wanted.max(stake(BOLD, LEAST_PLAY));
        }
        let least = match last_price {
            0 => FIRST_CREDIT.min(work_to_come / 2),
            _ => 0,
        };
        // A gun's gliders pile up as fast as the tiles work, so a share of that work might never pay for moving them.
        let is_move_small = round_trip(tiles)
            <= self
                .turn_length
                .saturating_mul(TURN_TO_LEAST_CREDIT)
                .min(self.credit.price.saturating_mul(generations_left) / RUN_TO_SMALL_MOVE);
        let least = least.max(if is_move_small { 3 * round_trip(tiles) } else { 0 });
        let credit = wanted.max(least).max(self.turn_length / TURN_TO_LEAST_CREDIT);

        self.turn_length = self.turn_length.saturating_mul(2);
        self.start_turn();
        // A trial that spends half of its credit on moving would learn too little.
        (credit > 2 * round_trip(tiles)).then(|| Trial { credit: credit - round_trip(tiles) / 2 })
    }

    /// A move that a lack of memory forced has no `trial`, and HashLife gets as long as the tiles would have had.
    pub fn start_trial(&mut self, trial: Option<Trial>) {
        self.grant(trial.map_or(self.turn_length, |trial| trial.credit));
        self.spell = Spell::default();
    }

    /// The work that HashLife may do before it has to earn more.
    pub fn credit(&self) -> u64 {
        self.credit.left()
    }

    pub fn record_hashlife(&mut self, work: u64, generations: u64) {
        self.age += generations;
        self.spell.work = self.spell.work.saturating_add(work);
        self.spell.generations += generations;
        self.credit.record(work, generations);
    }

    pub fn is_spell_over(&self) -> bool {
        self.spell.work >= self.spell.length
    }

    /// Only just after a jump. Says whether to go to the tiles for a short turn.
    pub fn end_spell(&mut self, tiles: u64) -> bool {
        let Spell { length, work, generations } = self.spell;
        let turn = self.credit.price.saturating_mul(FIRST_JUMP).saturating_add(FIRST_TURN);
        let least_work = round_trip(tiles).saturating_add(turn).saturating_mul(SPELL_TO_MEASURING);
        self.longest_spell = self.longest_spell.max(if length > 0 { work } else { 0 });
        self.spell = Spell { length: least_work.max(self.longest_spell.saturating_mul(2)), ..Spell::default() };
        // Tiles cost at least a unit a generation, so a HashLife that costs less than that has nothing to fear.
        let is_due = length > 0 && work >= least_work.max(generations);
        self.measuring = is_due.then(|| (work / generations, Trial { credit: self.credit.cap() }));
        is_due
    }

    /// The credit has run out. Says whether to move back to tiles. If not, there is new credit.
    pub fn end_trial(&mut self, tiles: u64, cache_hits: u64, cache_misses: u64) -> bool {
        // A table's price was only a guess, and the pattern may have outgrown it.
        if self.table_tiles.take().is_some_and(|before| tiles / 2 >= before.max(1)) {
            self.start_on_hashlife_for_a_table(tiles);
            return false;
        }
        self.is_regular = cache_hits > HITS_PER_MISS_IF_REGULAR * cache_misses;
        let is_cheap_to_move = tiles.saturating_mul(ROUND_TRIP_PER_TILE) <= self.credit.cap();
        if is_cheap_to_move {
            // The tiles' turn is in proportion to all that this trial may have wasted.
            self.turn_length = self.turn_length.max(self.credit.cap() / MOST_TURNS_OF_CREDIT);
        } else {
            self.extend_trial(tiles);
        }
        is_cheap_to_move
    }

    /// HashLife carries on though its credit ran out. The price was measured on a smaller pattern, so it is raised
    /// to what it would be with one tile in sixteen awake.
    pub fn extend_trial(&mut self, tiles: u64) {
        self.credit.price = self.credit.price.max(tiles / 16);
        self.measuring = None;
        self.grant(self.credit.cap().saturating_mul(2));
    }
}

fn round_trip(tiles: u64) -> u64 {
    tiles.saturating_mul(ROUND_TRIP_PER_TILE).saturating_add(START_COST)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOUP: Size = Size { tiles: 100, nodes: 540 };
    const MACHINE: Size = Size { tiles: 100, nodes: 150 };

    /// Runs the tiles for one turn, at `price` a generation.
    fn turn(policy: &mut Policy, price: u64, tiles: u64, generations_left: u64) -> Option<Trial> {
        let generations = policy.turn_left().div_ceil(price);
        policy.record_tiles(generations * price, generations);
        policy.end_turn(tiles, generations_left)
    }

    fn on_trial() -> Policy {
        let mut policy = Policy::new(MACHINE);
        let trial = turn(&mut policy, 100, 100, 1 << 30).unwrap();
        policy.start_trial(Some(trial));
        policy
    }

    #[test]
    fn a_first_trial_needs_a_long_run_and_a_cheap_move() {
        for (why, tiles, generations_left, is_tried) in [
            ("a long run", 100, 1_000_000, true),
            ("the tiles have nearly finished", 100, 100, false),
            ("moving would use up the credit", 10_000, 1_000_000, false),
        ] {
            assert_eq!(turn(&mut Policy::new(SOUP), 100, tiles, generations_left).is_some(), is_tried, "{why}");
        }
    }

    #[test]
    fn a_regular_pattern_gets_more_credit_than_a_soup() {
        let [soup, machine] = [SOUP, MACHINE].map(|size| {
            let mut policy = Policy::new(size);
            (0..6).map(|_| turn(&mut policy, 100, 100, 100_000)).last().flatten().unwrap().credit
        });
        assert!(machine > 4 * soup, "{machine} against {soup}");
    }

    #[test]
    fn a_machine_that_plays_gets_a_trial_and_a_dying_soup_does_not() {
        for (why, stride, prices, is_tried) in [
            ("its price holds", 64, [900, 900, 900, 900], true),
            ("its price falls", 64, [900, 800, 700, 600], false),
            ("its steps are too short for HashLife", 1, [900, 900, 900, 900], false),
        ] {
            let mut policy = Policy::new(SOUP);
            [stride, 2 * stride].into_iter().for_each(|goal| policy.aim_at(goal - stride, goal));
            assert_eq!(prices.map(|price| turn(&mut policy, price, 1500, 0))[3].is_some(), is_tried, "{why}");
        }
    }

    #[test]
    fn a_trial_lasts_while_hashlife_is_the_cheaper() {
        for (cost_of_a_generation, lasts) in [(1, true), (99, true), (110, false), (1000, false)] {
            let mut policy = on_trial();
            (0..1000).for_each(|_| policy.record_hashlife(64 * cost_of_a_generation, 64));
            assert_eq!(policy.credit() > 0, lasts, "at {cost_of_a_generation} against a price of 100");
        }
    }

    #[test]
    fn an_easy_past_does_not_pay_for_a_hard_future() {
        let mut policy = on_trial();
        let first = policy.credit();
        policy.record_hashlife(1000, 1 << 40);
        assert!(policy.credit() <= first + 1000);
    }

    #[test]
    fn a_pattern_that_has_grown_vast_stays_on_hashlife() {
        assert_eq!([100, 1 << 30].map(|tiles| on_trial().end_trial(tiles, 0, 0)), [true, false]);
    }

    #[test]
    fn only_a_large_repetitive_pattern_starts_on_hashlife() {
        let sizes = [(100, 10), (1 << 20, 5 << 20), (1 << 12, 1000)];
        assert_eq!(sizes.map(|(tiles, nodes)| Size { tiles, nodes }.suits_hashlife()), [false, false, true]);
    }
}
