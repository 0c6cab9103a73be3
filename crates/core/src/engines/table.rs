//! The one table of engines. The command, the element's menus, the race and the TypeScript types all come from it.

use super::auto::jumper;
use super::hashlife::BitLeaves;
use super::{Engine, Start, auto, classic, gosper, guest, hashlife, marked, naive, nibble, planes, plotted, quicklife};
use crate::{Code, Error, Result, Rule, Snapshot, excerpt};

/// In the order of [`TABLE`]: from the plainest method to the cleverest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    /// Counts every cell's neighbours, one at a time.
    Naive,
    /// Stores only the live cells, and looks only near changes.
    Sparse,
    /// Keeps each cell's count of neighbours in its byte.
    Abrash,
    /// Keeps three cells in a word, and a list of those that changed.
    Stafford,
    /// Adds up sixteen cells' neighbours at once, in four bits each.
    Nibble,
    /// Steps by table lookup, and lets still regions sleep.
    QuickLife,
    /// HashLife as the textbooks have it, down to 4×4 cells.
    Gosper,
    /// Steps tiles by vector logic. It is the fastest for chaos.
    Simd,
    /// Remembers the future of every square. It is the fastest for whatever repeats.
    HashLife,
    /// HashLife on two trees. It is the fastest where streams of gliders pass each other.
    StreamLife,
    /// Moves between `Simd`, `HashLife` and `StreamLife`, to whichever is ahead.
    #[default]
    Auto,
    /// An author's own, under the name that it was [invited](guest::invite) by. It is not one of `ALL`.
    Guest,
}

/// Which of the counters in [`Stats`](super::Stats) tell the work that an engine has done, and the work that it saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    /// Quads stepped, and quads skipped.
    Quads,
    /// Cells visited, and cells skipped.
    Cells,
    /// Cache misses, and cache hits.
    Cache,
}

/// All that the rest of the product knows about an engine.
pub struct Spec {
    /// The engine that this row is about.
    pub kind: EngineKind,
    /// As the command and the element spell it.
    pub name: &'static str,
    /// The overlays that show this engine's own state. One that no engine lists works on all of them.
    pub overlays: &'static [Overlay],
    /// Which counters tell its work.
    pub counts: Counts,
    /// Whether it is there to be studied rather than to be fast. These record their substeps, and `auto` uses none.
    pub is_for_teaching: bool,
    refusal: Refusal,
    start: Start,
}

/// Why an engine cannot run a rule, if it cannot.
type Refusal = fn(&Rule) -> Option<&'static str>;

/// How each engine starts a rule that has a family. One that is not here runs only History, with the marks beside it.
#[cfg(feature = "families")]
static FAMILY_STARTS: &[(EngineKind, Start)] = &[
    (EngineKind::Naive, |snapshot, memory| Ok(Box::new(planes::start_naive(snapshot, memory)?))),
    (EngineKind::Simd, |snapshot, memory| Ok(Box::new(planes::start(snapshot, memory)?))),
    (EngineKind::HashLife, |snapshot, memory| {
        Ok(Box::new(hashlife::start::<hashlife::StateLeaves>(snapshot, memory)?))
    }),
    (EngineKind::Auto, |snapshot, memory| {
        Ok(Box::new(auto::start::<planes::Planes, hashlife::StateLeaves, jumper::Ordinary>(snapshot, memory)?))
    }),
];

#[cfg(not(feature = "families"))]
static FAMILY_STARTS: &[(EngineKind, Start)] = &[
    (EngineKind::Simd, |snapshot, memory| Ok(Box::new(planes::start(snapshot, memory)?))),
    (EngineKind::Auto, |snapshot, memory| Ok(Box::new(planes::start(snapshot, memory)?))),
];

#[cfg(feature = "streamlife")]
const START_STREAMLIFE: Start = super::streamlife::start;
#[cfg(feature = "streamlife")]
type AutoJumper = jumper::TriesStreams;

#[cfg(not(feature = "streamlife"))]
const START_STREAMLIFE: Start = |_, _| Err(Error::new(Code::Rule, "this build has no streamlife engine"));
#[cfg(not(feature = "streamlife"))]
type AutoJumper = jumper::Ordinary;

static TABLE: [Spec; 12] = [
    Spec {
        kind: EngineKind::Naive,
        name: "naive",
        overlays: &[],
        counts: Counts::Quads,
        is_for_teaching: true,
        refusal: |_| None,
        start: |snapshot, memory| Ok(Box::new(naive::start(snapshot, memory)?)),
    },
    Spec {
        kind: EngineKind::Sparse,
        name: "sparse",
        overlays: &[Overlay::Candidates],
        counts: Counts::Cells,
        is_for_teaching: true,
        refusal: classic::refusal,
        start: classic::sparse::START,
    },
    Spec {
        kind: EngineKind::Abrash,
        name: "abrash",
        overlays: &[Overlay::Bytes],
        counts: Counts::Cells,
        is_for_teaching: true,
        refusal: classic::refusal,
        start: classic::abrash::START,
    },
    Spec {
        kind: EngineKind::Stafford,
        name: "stafford",
        overlays: &[Overlay::Triplets],
        counts: Counts::Cells,
        is_for_teaching: true,
        refusal: classic::refusal,
        start: classic::stafford::START,
    },
    Spec {
        kind: EngineKind::Nibble,
        name: "nibble",
        overlays: &[Overlay::Nibbles],
        counts: Counts::Quads,
        is_for_teaching: true,
        refusal: nibble::refusal,
        start: |snapshot, memory| Ok(Box::new(nibble::start(snapshot, memory)?)),
    },
    Spec {
        kind: EngineKind::QuickLife,
        name: "quicklife",
        overlays: &[Overlay::Regions],
        counts: Counts::Quads,
        is_for_teaching: true,
        refusal: |_| None,
        start: |snapshot, memory| Ok(Box::new(quicklife::start(snapshot, memory)?)),
    },
    Spec {
        kind: EngineKind::Gosper,
        name: "gosper",
        overlays: &[],
        counts: Counts::Cache,
        is_for_teaching: true,
        refusal: hashlife::refusal,
        start: |snapshot, memory| Ok(Box::new(gosper::start(snapshot, memory)?)),
    },
    Spec {
        kind: EngineKind::Simd,
        name: "simd",
        overlays: &[Overlay::Regions],
        counts: Counts::Quads,
        is_for_teaching: false,
        refusal: |_| None,
        start: |snapshot, memory| Ok(Box::new(plotted::start(snapshot, memory)?)),
    },
    Spec {
        kind: EngineKind::HashLife,
        name: "hashlife",
        overlays: &[Overlay::Tree],
        counts: Counts::Cache,
        is_for_teaching: false,
        refusal: hashlife::refusal,
        start: |snapshot, memory| Ok(Box::new(hashlife::start::<BitLeaves>(snapshot, memory)?)),
    },
    Spec {
        kind: EngineKind::StreamLife,
        name: "streamlife",
        overlays: &[Overlay::Streams],
        counts: Counts::Cache,
        is_for_teaching: false,
        refusal: hashlife::refusal,
        start: START_STREAMLIFE,
    },
    Spec {
        kind: EngineKind::Auto,
        name: "auto",
        overlays: &[],
        counts: Counts::Quads,
        is_for_teaching: false,
        refusal: |_| None,
        start: |snapshot, memory| {
            Ok(Box::new(auto::start::<plotted::Plotted, BitLeaves, AutoJumper>(snapshot, memory)?))
        },
    },
    Spec {
        kind: EngineKind::Guest,
        name: "author's",
        overlays: &[Overlay::Own],
        counts: Counts::Cells,
        is_for_teaching: true,
        refusal: guest::refusal,
        start: guest::start,
    },
];

impl EngineKind {
    /// Every built-in engine.
    pub const ALL: [Self; Self::Guest as usize] = {
        let (mut all, mut i) = ([Self::Auto; Self::Guest as usize], 0);
        while i < all.len() {
            assert!(TABLE[i].kind as usize == i, "the table must follow the enum's order");
            all[i] = TABLE[i].kind;
            i += 1;
        }
        all
    };

    /// Its row of the table.
    pub fn spec(self) -> &'static Spec {
        &TABLE[self as usize]
    }

    /// As [`Self::parse`] takes it.
    pub fn name(self) -> &'static str {
        (self == Self::Guest).then(guest::name).flatten().unwrap_or(self.spec().name)
    }

    /// By name, in any case.
    pub fn parse(name: &str) -> Result<Self> {
        let guest = guest::name().map(|_| Self::Guest);
        Self::ALL.into_iter().chain(guest).find(|kind| kind.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::new(Code::Argument, format!("unknown engine {}: the engines are {names}", excerpt(name)))
        })
    }

    fn family_start(self) -> Option<Start> {
        FAMILY_STARTS.iter().find(|&&(kind, _)| kind == self).map(|&(_, start)| start)
    }

    /// A sentence that says why this engine cannot run `rule`, if it cannot.
    pub fn refusal(self, rule: &Rule) -> Option<String> {
        let is_foreign = !rule.is_life_like() && self.family_start().is_none();
        let foreign = is_foreign.then_some("because it knows only two states and eight neighbours");
        let why = foreign.or_else(|| (self.spec().refusal)(rule))?;
        Some(format!("the {} engine cannot run {rule}, {why}", self.name()))
    }

    /// Fails if this engine cannot run `rule`, and names some that can.
    pub fn check(self, rule: &Rule) -> Result<()> {
        let Some(refusal) = self.refusal(rule) else { return Ok(()) };
        let able = if rule.is_life_like() { "simd, quicklife or auto" } else { "simd or auto" };
        Err(Error::new(Code::Rule, format!("{refusal}: use {able}")))
    }

    /// A sentence that says why this engine cannot be watched in slow motion, if it cannot.
    pub fn why_no_substeps(self) -> Option<String> {
        (!self.spec().is_for_teaching).then(|| {
            let able: Vec<_> =
                Self::ALL.into_iter().filter(|kind| kind.spec().is_for_teaching).map(Self::name).collect();
            format!("the {} engine records no substeps: use one of {}", self.name(), able.join(", "))
        })
    }

    pub(crate) fn keeps_marks_apart(self, rule: &Rule) -> bool {
        rule.is_history() && self.family_start().is_none()
    }

    /// An engine of this kind that holds the snapshot's cells, on the unbounded plane. `memory_limit` is in bytes.
    pub fn start(self, snapshot: &Snapshot, memory_limit: usize) -> Result<Box<dyn Engine>> {
        self.check(&snapshot.rule)?;
        match (snapshot.rule.family(), self.family_start()) {
            (None, _) => (self.spec().start)(snapshot, memory_limit),
            (Some(_), Some(start)) => start(snapshot, memory_limit),
            (Some(_), None) => Ok(Box::new(marked::start(self.spec().start, snapshot, memory_limit)?)),
        }
    }
}

/// A way to see an algorithm, or the rule itself, at work on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    /// The cells that `sparse` looks at.
    Candidates,
    /// `abrash`'s bytes.
    Bytes,
    /// `stafford`'s words.
    Triplets,
    /// What is awake and asleep in `quicklife` or `simd`.
    Regions,
    /// `nibble`'s sums.
    Nibbles,
    /// HashLife's nodes.
    Tree,
    /// StreamLife's two trees.
    Streams,
    /// Each cell's count of neighbours.
    Neighbours,
    /// The cells that are about to be born, or to die.
    Changes,
    /// Where spaceships are going.
    Tracks,
    /// What an author's engine paints and says of itself.
    Own,
}

impl Overlay {
    /// Every overlay.
    pub const ALL: [Self; 11] = [
        Self::Candidates,
        Self::Bytes,
        Self::Triplets,
        Self::Regions,
        Self::Nibbles,
        Self::Tree,
        Self::Streams,
        Self::Neighbours,
        Self::Changes,
        Self::Tracks,
        Self::Own,
    ];

    /// As [`Self::parse`] takes it.
    pub fn name(self) -> &'static str {
        [
            "candidates",
            "bytes",
            "triplets",
            "regions",
            "nibbles",
            "tree",
            "streams",
            "neighbours",
            "changes",
            "tracks",
            "own",
        ][self as usize]
    }

    /// By name.
    pub fn parse(name: &str) -> Result<Self> {
        let unknown = || Error::new(Code::Argument, format!("unknown overlay {}", excerpt(name)));
        Self::ALL.into_iter().find(|overlay| overlay.name() == name).ok_or_else(unknown)
    }

    /// Why it has nothing to show under `rule` on any engine, if that is so.
    pub fn refusal(self, rule: &Rule) -> Option<&'static str> {
        (self.engines().next().is_none() && !rule.is_life_like())
            .then_some("it knows only two states and eight neighbours")
    }

    /// The engines whose state it shows. There are none if it needs no engine in particular.
    pub fn engines(self) -> impl Iterator<Item = EngineKind> {
        TABLE.iter().filter(move |spec| spec.overlays.contains(&self)).map(|spec| spec.kind)
    }
}
