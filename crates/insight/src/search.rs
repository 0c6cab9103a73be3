//! Running many soups, and keeping what they leave.

use quadlife_core::{Result, Rule, Soup};

use crate::ash::Catalogue;
use crate::census::{Census, UNSETTLED};
use crate::fate::{Fate, Patience};
use crate::{Effort, Job};

const PATIENCE: Patience = Patience { generations: 50_000, growth: 1 << 16 };

/// How many of the longest lived are kept.
const LONGEST: usize = 5;

/// All the objects of one kind, or all the soups that did not settle in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    pub apgcode: Option<String>,
    pub name: Option<String>,
    pub count: u64,
    /// The least that gave one.
    pub seed: u64,
}

/// What some soups came to. It does not depend on their order, nor on how they were shared out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Haul {
    pub soups: u64,
    /// The commonest first.
    pub finds: Vec<Find>,
    /// Lifespans and seeds, the longest first.
    pub longest: Vec<(u64, u64)>,
}

impl Haul {
    pub fn add(&mut self, other: Self) {
        self.soups += other.soups;
        for find in other.finds {
            match self.finds.iter_mut().find(|known| (&known.apgcode, &known.name) == (&find.apgcode, &find.name)) {
                Some(known) => (known.count, known.seed) = (known.count + find.count, known.seed.min(find.seed)),
                None => self.finds.push(find),
            }
        }
        self.finds.sort_by(|a, b| (b.count, &a.apgcode, &a.name).cmp(&(a.count, &b.apgcode, &b.name)));
        self.longest.extend(other.longest);
        self.longest.sort_by_key(|&(lifespan, seed)| (std::cmp::Reverse(lifespan), seed));
        self.longest.truncate(LONGEST);
    }

    /// The least common, the rarest first: up to ten that came in fewer than one soup in fifty.
    pub fn rare(&self) -> impl Iterator<Item = &Find> {
        self.finds.iter().rev().take_while(|find| 50 * find.count < self.soups).take(10)
    }
}

/// One thread's part in a search.
pub struct Search {
    soup: Soup,
    rule: Rule,
    memory_limit: usize,
    catalogue: Catalogue,
    pub haul: Haul,
}

impl Search {
    pub fn new(soup: Soup, rule: &Rule, memory_limit: usize) -> Result<Self> {
        let rule = rule.without_history();
        // A soup that cannot be made is refused now.
        quadlife_core::Universe::new(&soup.board(0, &rule, memory_limit)?, Default::default())?;
        Ok(Self { catalogue: Catalogue::new(&rule)?, soup, rule, memory_limit, haul: Haul::default() })
    }

    /// Adds one soup to the haul.
    pub fn run(&mut self, seed: u64) -> Result<()> {
        let haul = Job::new(self.memory_limit, async |effort| self.haul_of(seed, effort).await).finish()?;
        self.haul.add(haul);
        Ok(())
    }

    async fn haul_of(&mut self, seed: u64, effort: &Effort) -> Result<Haul> {
        let start = self.soup.board(seed, &self.rule, self.memory_limit)?;
        let fate = Fate::of(&start, PATIENCE, Some(&mut self.catalogue), effort).await?;
        let only = |name: &str| Haul {
            soups: 1,
            finds: vec![Find { apgcode: None, name: Some(name.into()), count: 1, seed }],
            longest: Vec::new(),
        };
        let census = match &fate {
            Fate::Ash { ash, .. } => Census::of(ash, &self.catalogue, effort).await?,
            Fate::Cycle { generation, .. } => {
                Census::take_with(&effort.after(&start, *generation).await?, &mut self.catalogue, effort).await?
            }
            Fate::Emits(emitter) => return Ok(only(emitter.kind())),
            Fate::Open { .. } => return Ok(only(UNSETTLED)),
        };
        // Finding the very generation costs as much as the soup did.
        let to_beat = self.haul.longest.get(LONGEST - 1).map(|&(lifespan, _)| lifespan);
        let settled = if fate.settled_by() >= to_beat { fate.first_settled(&start, effort).await? } else { None };
        let finds = census.tallies.iter().map(|tally| Find {
            apgcode: tally.apgcode.as_deref().map(String::from),
            name: tally.name.map(String::from),
            count: tally.places.len() as u64,
            seed,
        });
        Ok(Haul {
            soups: 1,
            finds: finds.collect(),
            longest: settled.map(|board| (board.generation, seed)).into_iter().collect(),
        })
    }
}
