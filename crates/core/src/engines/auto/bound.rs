//! The policy's bound, tested with made-up engines: whatever they cost, `auto` is within a fixed factor of the better.

use super::jumper::Surveys;
use super::policy::{MOVE_PER_TILE, Policy, Size};
use crate::Random;
use crate::engines::hashlife::FIRST_JUMP;

/// What a pattern costs, in the units of a budget. Each pair is for before generation `change`, and for after it.
#[derive(Clone, Copy, Debug)]
struct Costs {
    size: Size,
    change: u64,
    /// Of one generation.
    tiles: [u64; 2],
    hashlife: [u64; 2],
    /// What HashLife spends before its first generation. Its cache is kept between trials, so it spends this only once.
    warm_up: u64,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    costs: Costs,
    generations: u64,
    stride: u64,
}

impl Run {
    fn cost(&self, [early, late]: [u64; 2], from: u64, to: u64) -> u64 {
        let change = self.costs.change.clamp(from, to);
        early * (change - from) + late * (to - change)
    }

    fn one_move(&self) -> u64 {
        MOVE_PER_TILE * self.costs.size.tiles
    }

    fn on_tiles(&self) -> u64 {
        self.one_move() + self.cost(self.costs.tiles, 0, self.generations)
    }

    fn on_hashlife(&self) -> u64 {
        self.one_move() + self.costs.warm_up + self.cost(self.costs.hashlife, 0, self.generations)
    }

    /// Drives the policy as `Auto` does, and gives the work in all.
    fn on_auto(&self) -> u64 {
        let Costs { size, tiles, hashlife, warm_up, .. } = self.costs;
        let (mut policy, mut work, mut now) = (Policy::new(size), self.one_move(), 0);
        // While HashLife is at work, the generations that it has made in this trial.
        let mut trial = size.suits_hashlife().then_some(0);
        trial.inspect(|_| policy.start_on_hashlife(size));
        let (mut spent_on_jump, mut cold) = (0, warm_up);
        while now < self.generations {
            let goal = (now / self.stride + 1) * self.stride;
            policy.aim_at(now, goal);
            let Some(age) = trial else {
                let is_over = policy.turn_left() == 0;
                let affordable = policy.turn_left().div_ceil(self.cost(tiles, now, now + 1));
                let end = if is_over { goal - Policy::left_after_turn(goal - now) } else { goal.min(now + affordable) };
                let cost = self.cost(tiles, now, end);
                policy.record_tiles(cost, end - now);
                (work, now) = (work + cost, end);
                if let Some(granted) = is_over.then(|| policy.end_turn(size.tiles, goal - now)).flatten() {
                    policy.start_trial(Some(granted));
                    (work, trial, spent_on_jump) = (work + self.one_move(), Some(0), 0);
                }
                continue;
            };
            let jump = 1 << (goal - now).trailing_zeros().min(FIRST_JUMP.max(age).ilog2());
            let needed = cold + self.cost(hashlife, now, now + jump) - spent_on_jump;
            let spent = needed.min(policy.credit().max(1));
            let made = if spent == needed { jump } else { 0 };
            policy.record_hashlife(spent, made);
            let warming = spent.min(cold);
            (work, now, spent_on_jump, cold) =
                (work + spent, now + made, spent_on_jump + spent - warming, cold - warming);
            if made > 0 {
                (trial, spent_on_jump) = (Some(age + jump), 0);
            }
            let is_leaving = match policy.credit() {
                0 if now < goal => policy.end_trial(size.tiles, 1, u64::from(!policy.is_regular())),
                _ => made > 0 && policy.is_spell_over() && policy.end_spell(size.tiles),
            };
            if is_leaving {
                policy.start_turn();
                (work, trial) = (work + self.one_move(), None);
            }
        }
        work
    }
}

/// Every figure is spread evenly over its powers of two. In half of the runs, the costs change part way.
fn made_up_runs() -> impl Iterator<Item = Run> {
    (0..8000).map(|seed| {
        let random = &mut Random::new(seed);
        let mut up_to = |bits: u64| (8 + random.draw() % 8) << (random.draw() % bits) >> 3;
        let (tiles, stride) = (up_to(18), up_to(28));
        let generations = stride * up_to(13);
        let size = Size { tiles, nodes: tiles * up_to(5) / 4 };
        let (on_tiles, hashlife) =
            ([up_to(u64::from(tiles.ilog2()) + 1), up_to(u64::from(tiles.ilog2()) + 1)], [up_to(22), up_to(22)]);
        let change = if seed % 2 == 1 { generations / up_to(10) } else { generations };
        Run { costs: Costs { size, change, tiles: on_tiles, hashlife, warm_up: up_to(28) }, generations, stride }
    })
}

/// Auto's work over the `rival`'s, for each run. A tenth of a second is not counted, and nor are some thousand generations
/// of every tile: a pattern that starts on HashLife may spend those before any price is known.
fn ratios(rival: fn(&Run) -> u64) -> Vec<(f64, Run)> {
    let counted = |run: &Run| run.on_auto().saturating_sub((1 << 22) + 16_000 * run.costs.size.tiles);
    let mut ratios: Vec<_> = made_up_runs().map(|run| (counted(&run) as f64 / rival(&run) as f64, run)).collect();
    ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
    ratios
}

#[test]
fn auto_is_never_far_behind_the_tiles() {
    let (worst, run) = ratios(Run::on_tiles)[0];
    assert!(worst < 3.0, "{worst} in {run:?}");
}

#[test]
fn auto_is_never_far_behind_hashlife() {
    let ratios = ratios(Run::on_hashlife);
    for (place, most) in [(0, 12.0), (ratios.len() / 100, 1.5)] {
        assert!(ratios[place].0 < most, "{:?}", ratios[place]);
    }
}

#[test]
fn trials_of_streamlife_that_all_fail_cost_a_fixed_share() {
    for (jump, cost) in [(1, 5000), (64, 1 << 22), (4096, 1 << 14)] {
        let (mut surveys, mut wasted) = (Surveys::default(), 0);
        for jumps in 1..100_000 {
            wasted += surveys.record(cost, jump).map_or(0, |credit| credit.left());
            assert!(wasted < 3 * cost * jumps);
        }
        assert!(wasted > cost * 100_000 / 2);
    }
}
