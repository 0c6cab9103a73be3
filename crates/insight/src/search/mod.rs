//! Running many soups, and keeping what they leave.
//!
//! Each soup goes through [`field`] first. The few that do not fall asleep there go on to [`Fate`], which proves what any
//! board does. The haul is the same as if they all had.

mod field;
mod tallies;

use quadlife_core::{Result, Rule, Soup};

use self::field::{Ending, Field};
use self::tallies::Tallies;
use crate::ash::Catalogue;
use crate::census::{Census, UNSETTLED};
use crate::fate::{Fate, Patience};
use crate::{Effort, Job};

const PATIENCE: Patience = Patience { generations: 50_000, growth: 1 << 16 };

/// How many of the longest lived are kept.
const LONGEST: usize = 5;

/// Finding a soup's exact lifespan costs far more than the soup did. So up to this many wait until the haul is asked for,
/// when most can be seen to have no chance.
const MOST_UNTIMED: usize = 1 << 12;

/// All the objects of one kind, or all the soups that did not settle in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    pub apgcode: Option<String>,
    pub name: Option<String>,
    pub count: u64,
    /// The least seed that gave one.
    pub seed: u64,
}

impl Find {
    fn all_in(census: &Census, seed: u64) -> Vec<Self> {
        let find = |tally: &crate::census::Tally| Self {
            apgcode: tally.apgcode.as_deref().map(String::from),
            name: tally.name.map(String::from),
            count: tally.places.len() as u64,
            seed,
        };
        census.tallies.iter().map(find).collect()
    }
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
        self.add_finds(other.finds);
        self.longest.extend(other.longest);
        self.longest.sort_by_key(|&(lifespan, seed)| (std::cmp::Reverse(lifespan), seed));
        self.longest.truncate(LONGEST);
    }

    fn add_finds(&mut self, finds: Vec<Find>) {
        for find in finds {
            match self.finds.iter_mut().find(|known| (&known.apgcode, &known.name) == (&find.apgcode, &find.name)) {
                Some(known) => (known.count, known.seed) = (known.count + find.count, known.seed.min(find.seed)),
                None => self.finds.push(find),
            }
        }
        self.finds.sort_by(|a, b| (b.count, &a.apgcode, &a.name).cmp(&(a.count, &b.apgcode, &b.name)));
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
    /// There is none for a bounded grid.
    field: Option<Field>,
    /// The objects of the soups that fell asleep. The haul has those of the rest.
    tallies: Tallies,
    /// Soups that have settled, each as a generation by which it had, and its seed.
    untimed: Vec<(u64, u64)>,
    haul: Haul,
}

impl Search {
    pub fn new(soup: Soup, rule: &Rule, memory_limit: usize) -> Result<Self> {
        let rule = rule.without_history();
        // A soup that cannot be made is refused now.
        quadlife_core::Universe::new(&soup.board(0, &rule, memory_limit)?, Default::default())?;
        Ok(Self {
            catalogue: Catalogue::new(&rule)?,
            field: (!rule.grid().is_bounded()).then(|| Field::new(&rule, memory_limit)),
            soup,
            rule,
            memory_limit,
            tallies: Tallies::default(),
            untimed: Vec::new(),
            haul: Haul::default(),
        })
    }

    /// One that proves every soup from its start. It is about three times as slow, and is what the quick way is tested against.
    #[must_use]
    pub fn proving_all(self) -> Self {
        Self { field: None, ..self }
    }

    /// Adds one soup to the haul.
    pub fn run(&mut self, seed: u64) -> Result<()> {
        let settled_by = match self.run_quickly(seed)? {
            Some(generation) => Some(generation),
            None => Job::new(self.memory_limit, async |effort| self.prove(seed, effort).await).finish()?,
        };
        self.haul.soups += 1;
        self.untimed.extend(settled_by.map(|generation| (generation, seed)));
        if self.tallies.is_full() {
            let finds = std::mem::take(&mut self.tallies).finds();
            self.haul.add_finds(finds);
        }
        if self.untimed.len() >= MOST_UNTIMED { self.time_the_longest() } else { Ok(()) }
    }

    /// What all its soups have come to.
    pub fn haul(&mut self) -> Result<Haul> {
        self.time_the_longest()?;
        let mut haul = self.haul.clone();
        haul.add_finds(self.tallies.finds());
        Ok(haul)
    }

    /// Counts a soup's objects, and gives a generation by which it had settled. With `None`, it has counted nothing.
    fn run_quickly(&mut self, seed: u64) -> Result<Option<u64>> {
        let Self { field: Some(field), catalogue, memory_limit, .. } = self else { return Ok(None) };
        let ending = field.run(&self.soup, seed)?;
        let generation = field.generation();
        match ending {
            Ending::Asleep => {
                field.each_part(|shape| self.tallies.count(shape, seed, catalogue, *memory_limit))?;
                Ok(Some(generation))
            }
            Ending::Steady => {
                let (board, patience) =
                    (field.snapshot()?, Patience { generations: PATIENCE.generations / 2, ..PATIENCE });
                let job = Job::new(*memory_limit, async |effort| {
                    let Fate::Ash { ash, generation } = Fate::of(&board, patience, Some(catalogue), effort).await?
                    else {
                        return Ok(None);
                    };
                    self.haul.add_finds(Find::all_in(&Census::of(&ash, catalogue, effort).await?, seed));
                    Ok(Some(generation))
                });
                job.finish()
            }
            Ending::Unknown => Ok(None),
        }
    }

    /// As `run_quickly`, but it always counts something. `None` means that the soup did not settle.
    async fn prove(&mut self, seed: u64, effort: &Effort) -> Result<Option<u64>> {
        let start = self.soup.board(seed, &self.rule, self.memory_limit)?;
        let fate = Fate::of(&start, PATIENCE, Some(&mut self.catalogue), effort).await?;
        let only = |name: &str| vec![Find { apgcode: None, name: Some(name.into()), count: 1, seed }];
        let finds = match &fate {
            Fate::Ash { ash, .. } => Find::all_in(&Census::of(ash, &self.catalogue, effort).await?, seed),
            Fate::Cycle { generation, .. } => {
                let board = effort.after(&start, *generation).await?;
                Find::all_in(&Census::take_with(&board, &mut self.catalogue, effort).await?, seed)
            }
            Fate::Emits(emitter) => only(emitter.kind()),
            Fate::Open { .. } => only(UNSETTLED),
        };
        self.haul.add_finds(finds);
        Ok(fate.settled_by())
    }

    /// Finds the lifespans of the untimed soups, from the likeliest down, until the rest are too short to be kept.
    fn time_the_longest(&mut self) -> Result<()> {
        self.untimed.sort_unstable();
        while let Some((settled_by, seed)) = self.untimed.pop() {
            if self.haul.longest.get(LONGEST - 1).is_some_and(|&(to_beat, _)| settled_by < to_beat) {
                break;
            }
            let job = Job::new(self.memory_limit, async |effort| {
                let start = self.soup.board(seed, &self.rule, self.memory_limit)?;
                Fate::of(&start, PATIENCE, Some(&mut self.catalogue), effort).await?.first_settled(&start, effort).await
            });
            let longest = job.finish()?.map(|board| (board.generation, seed)).into_iter().collect();
            self.haul.add(Haul { longest, ..Haul::default() });
        }
        self.untimed.clear();
        Ok(())
    }
}
