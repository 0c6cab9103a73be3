//! The result of a pair of nodes that lie in the same place.
//!
//! | The pair | Its result |
//! |---|---|
//! | One node is empty, and the other drifts | That one's ordinary result, filed by its heading |
//! | They drift opposite ways, on different tracks | Each one's ordinary result |
//! | Neither, and they are 32×32 | The ordinary result of the two merged, filed by its heading |
//! | Neither, and they are larger | HashLife's nine squares and four blocks, on pairs |

use super::memo::Memo;
use crate::engines::hashlife::{HashLife, Stop, blocks_of};
use crate::memory::Full;
use crate::tree::{EMPTY, Found, Id, LEAF_LEVEL, Leaf};

/// A square of the first tree, and the same square of the second.
pub type Pair = [Id; 2];

/// The level of HashLife's base case: 32×32 cells.
pub const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// The units of a budget that working out one pair costs.
const PAIR_COST: u64 = 20;

/// A jump's hold on the two stores.
pub struct Stepper<'a> {
    pub hashlife: &'a mut HashLife,
    pub memo: &'a mut Memo,
    pub most_bytes: usize,
}

/// The algorithm.
impl Stepper<'_> {
    /// As HashLife's result is for one node.
    pub fn result(&mut self, pair: Pair, level: u32) -> Result<Pair, Stop> {
        match pair {
            [EMPTY, EMPTY] => Ok(pair),
            [alone, EMPTY] | [EMPTY, alone] => {
                let headings = self.headings(alone, level)?;
                if level == BASE_LEVEL || headings.any() {
                    let result = self.ordinary_result(alone, level)?;
                    Ok(if headings.are_backward() { [EMPTY, result] } else { [result, EMPTY] })
                } else {
                    self.remembered_result([alone, EMPTY], level)
                }
            }
            [first, second] if self.pass_each_other(pair, level)? => {
                Ok([self.ordinary_result(first, level)?, self.ordinary_result(second, level)?])
            }
            _ => self.remembered_result(pair, level),
        }
    }

    fn work_out(&mut self, pair: Pair, level: u32) -> Result<Pair, Stop> {
        if level == BASE_LEVEL {
            let merged = self.union(pair, level)?;
            return self.result([merged, EMPTY], level);
        }
        let (firsts, seconds) = (self.nine_squares(pair[0])?, self.nine_squares(pair[1])?);
        let mut results = [[EMPTY; 9]; 2];
        for i in 0..9 {
            [results[0][i], results[1][i]] = self.result([firsts[i], seconds[i]], level - 1)?;
        }

        let (firsts, seconds) = (blocks_of(results[0]), blocks_of(results[1]));
        let mut quarters = [[EMPTY; 4]; 2];
        for i in 0..4 {
            [quarters[0][i], quarters[1][i]] = if self.hashlife.steps_twice(level) {
                let block = self.join([firsts[i], seconds[i]])?;
                self.result(block, level - 1)?
            } else {
                [self.hashlife.centre(firsts[i], level - 2)?, self.hashlife.centre(seconds[i], level - 2)?]
            };
        }
        Ok(self.join(quarters)?)
    }

    /// One node with the cells of both.
    pub fn union(&mut self, pair @ [first, second]: Pair, level: u32) -> Result<Id, Stop> {
        if first == EMPTY || second == EMPTY {
            return Ok(first.max(second));
        }
        let (ours, theirs) = (self.hashlife.forest.entry(first).0, self.hashlife.forest.entry(second).0);
        if level == LEAF_LEVEL {
            return Ok(self.hashlife.forest.find_leaf(Leaf(std::array::from_fn(|k| ours[k] | theirs[k])))?);
        }
        if let Some(union) = self.memo.unions.get(first, &pair) {
            return Ok(union);
        }
        self.check_budget()?;
        let mut children = [EMPTY; 4];
        for i in 0..4 {
            children[i] = self.union([ours[i], theirs[i]], level - 1)?;
        }
        let union = self.hashlife.forest.join(children)?;
        self.hashlife.spend(PAIR_COST / 2);
        Ok(self.memo.unions.insert(first, pair, union)?)
    }
}

/// The bookkeeping around it.
impl Stepper<'_> {
    fn remembered_result(&mut self, pair: Pair, level: u32) -> Result<Pair, Stop> {
        let key = (pair, self.hashlife.jump_at(level));
        if let Some(result) = self.memo.results.get(pair[0], &key) {
            return Ok(result);
        }
        self.check_budget()?;
        let result = self.work_out(pair, level)?;
        self.hashlife.spend(PAIR_COST);
        Ok(self.memo.results.insert(pair[0], key, result)?)
    }

    /// All that is finished is in the memo, so the next call gets back to here quickly.
    pub fn check_budget(&self) -> Result<(), Stop> {
        if self.memo.bytes() > self.most_bytes { Err(Full::Limit.into()) } else { self.hashlife.check_budget() }
    }

    #[inline(always)]
    fn ordinary_result(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        self.hashlife.result(Found::at(id, self.hashlife.forest.entry(id)), level)
    }

    #[inline(never)]
    pub fn nine_squares(&mut self, id: Id) -> Result<[Id; 9], Full> {
        if id == EMPTY {
            return Ok([EMPTY; 9]);
        }
        let [nw, n, ne, w, c, e, sw, s, se] = self.hashlife.nine_squares(self.hashlife.forest.children(id))?;
        Ok([nw.id, n.id, ne.id, w.id, c.id, e.id, sw.id, s.id, se.id])
    }

    fn join(&mut self, [first, second]: [[Id; 4]; 2]) -> Result<Pair, Full> {
        Ok([self.hashlife.forest.join(first)?, self.hashlife.forest.join(second)?])
    }
}
