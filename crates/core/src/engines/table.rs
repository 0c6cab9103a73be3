//! The one table of engines. The command, the element's menus, the race and the TypeScript types all come from it.

use super::hashlife::{BitLeaves, StateLeaves};
use super::{Engine, auto, classic, guest, hashlife, marked, naive, nibble, planes, quicklife, simd};
use crate::{Code, Error, HAS_STATES, HAS_TEACHING, IS_GENERAL, Result, Rule, Snapshot, excerpt};

/// In the order of [`TABLE`]: from the plainest method to the cleverest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    Naive,
    Sparse,
    Abrash,
    Stafford,
    Nibble,
    QuickLife,
    Simd,
    HashLife,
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
    pub kind: EngineKind,
    pub name: &'static str,
    /// The overlays that show this engine's own state. One that no engine lists works on all of them.
    pub overlays: &'static [Overlay],
    pub counts: Counts,
    /// Whether it is there to be studied rather than to be fast. `auto` uses none of these, so a build without the
    /// `teaching` feature can leave them out.
    pub is_for_teaching: bool,
    refusal: Refusal,
    start: Option<Start>,
    /// For a rule that has a family. An engine with none runs only History, with the marks kept beside it.
    start_family: Option<Start>,
}

/// Why an engine cannot run a rule, if it cannot.
type Refusal = fn(&Rule) -> Option<&'static str>;

pub(super) type Start = fn(&Snapshot, usize) -> Result<Box<dyn Engine>>;

/// With no pointer to an engine's code, the linker drops that code.
const fn if_teaching(start: Start) -> Option<Start> {
    if HAS_TEACHING { Some(start) } else { None }
}

const fn if_teaching_refusal(refusal: Refusal) -> Refusal {
    if HAS_TEACHING { refusal } else { |_| None }
}

const fn if_general(start: Start) -> Option<Start> {
    if IS_GENERAL { Some(start) } else { None }
}

const fn if_states(start: Start) -> Option<Start> {
    if HAS_STATES { Some(start) } else { None }
}

static TABLE: [Spec; 10] = [
    Spec {
        kind: EngineKind::Naive,
        name: "naive",
        overlays: &[],
        counts: Counts::Quads,
        is_for_teaching: true,
        refusal: |_| None,
        start: if_teaching(|snapshot, memory| Ok(Box::new(naive::start(snapshot, memory)?))),
        start_family: if_states(|snapshot, memory| Ok(Box::new(planes::start_naive(snapshot, memory)?))),
    },
    Spec {
        kind: EngineKind::Sparse,
        name: "sparse",
        overlays: &[Overlay::Candidates],
        counts: Counts::Cells,
        is_for_teaching: true,
        refusal: if_teaching_refusal(classic::refusal),
        start: if_teaching(classic::sparse::START),
        start_family: None,
    },
    Spec {
        kind: EngineKind::Abrash,
        name: "abrash",
        overlays: &[Overlay::Bytes],
        counts: Counts::Cells,
        is_for_teaching: true,
        refusal: if_teaching_refusal(classic::refusal),
        start: if_teaching(classic::abrash::START),
        start_family: None,
    },
    Spec {
        kind: EngineKind::Stafford,
        name: "stafford",
        overlays: &[Overlay::Triplets],
        counts: Counts::Cells,
        is_for_teaching: true,
        refusal: if_teaching_refusal(classic::refusal),
        start: if_teaching(classic::stafford::START),
        start_family: None,
    },
    Spec {
        kind: EngineKind::Nibble,
        name: "nibble",
        overlays: &[Overlay::Nibbles],
        counts: Counts::Quads,
        is_for_teaching: true,
        refusal: if_teaching_refusal(nibble::refusal),
        start: if_teaching(|snapshot, memory| Ok(Box::new(nibble::start(snapshot, memory)?))),
        start_family: None,
    },
    Spec {
        kind: EngineKind::QuickLife,
        name: "quicklife",
        overlays: &[Overlay::Regions],
        counts: Counts::Quads,
        is_for_teaching: true,
        refusal: |_| None,
        start: if_teaching(|snapshot, memory| Ok(Box::new(quicklife::start(snapshot, memory)?))),
        start_family: None,
    },
    Spec {
        kind: EngineKind::Simd,
        name: "simd",
        overlays: &[Overlay::Regions],
        counts: Counts::Quads,
        is_for_teaching: false,
        refusal: |_| None,
        start: Some(|snapshot, memory| Ok(Box::new(simd::start(snapshot, memory)?))),
        start_family: if_states(|snapshot, memory| Ok(Box::new(planes::start(snapshot, memory)?))),
    },
    Spec {
        kind: EngineKind::HashLife,
        name: "hashlife",
        overlays: &[Overlay::Tree],
        counts: Counts::Cache,
        is_for_teaching: false,
        refusal: hashlife::refusal,
        start: if_general(|snapshot, memory| Ok(Box::new(hashlife::start::<BitLeaves>(snapshot, memory)?))),
        start_family: if_states(|snapshot, memory| Ok(Box::new(hashlife::start::<StateLeaves>(snapshot, memory)?))),
    },
    Spec {
        kind: EngineKind::Auto,
        name: "auto",
        overlays: &[],
        counts: Counts::Quads,
        is_for_teaching: false,
        refusal: |_| None,
        start: Some(|snapshot, memory| match IS_GENERAL {
            true => Ok(Box::new(auto::start::<simd::Simd, BitLeaves>(snapshot, memory)?)),
            // What does not fit on tiles may fit in a tree.
            false => Ok(Box::new(simd::start(snapshot, memory).map_err(|_| Error::lacking())?)),
        }),
        start_family: if_states(|snapshot, memory| {
            Ok(Box::new(auto::start::<planes::Planes, StateLeaves>(snapshot, memory)?))
        }),
    },
    Spec {
        kind: EngineKind::Guest,
        name: "author's",
        overlays: &[Overlay::Own],
        counts: Counts::Cells,
        is_for_teaching: true,
        refusal: if_teaching_refusal(guest::refusal),
        start: if_teaching(guest::start),
        start_family: None,
    },
];

impl EngineKind {
    pub const ALL: [Self; Self::Guest as usize] = {
        let (mut all, mut i) = ([Self::Auto; Self::Guest as usize], 0);
        while i < all.len() {
            assert!(TABLE[i].kind as usize == i, "the table must follow the enum's order");
            all[i] = TABLE[i].kind;
            i += 1;
        }
        all
    };

    pub fn spec(self) -> &'static Spec {
        &TABLE[self as usize]
    }

    pub fn name(self) -> &'static str {
        (HAS_TEACHING && self == Self::Guest).then(guest::name).flatten().unwrap_or(self.spec().name)
    }

    pub fn parse(name: &str) -> Result<Self> {
        let guest = HAS_TEACHING.then(guest::name).flatten().map(|_| Self::Guest);
        Self::ALL.into_iter().chain(guest).find(|kind| kind.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::new(Code::Argument, format!("unknown engine {}: the engines are {names}", excerpt(name)))
        })
    }

    /// Fails, and says why, if this engine cannot run `rule`.
    pub fn check(self, rule: &Rule) -> Result<()> {
        let is_foreign = !rule.is_life_like() && self.spec().start_family.is_none();
        let foreign = is_foreign.then_some("because it knows only two states and eight neighbours");
        let Some(why) = foreign.or_else(|| (self.spec().refusal)(rule)) else { return Ok(()) };
        let able = if rule.is_life_like() { "simd, quicklife or auto" } else { "simd or auto" };
        Err(Error::new(Code::Rule, format!("the {} engine cannot run {rule}, {why}: use {able}", self.name())))
    }

    pub(crate) fn keeps_marks_apart(self, rule: &Rule) -> bool {
        rule.is_history() && self.spec().start_family.is_none()
    }

    pub(crate) fn start(self, snapshot: &Snapshot, memory_limit: usize) -> Result<Box<dyn Engine>> {
        self.check(&snapshot.rule)?;
        let missing = || Error::new(Code::Argument, format!("this build lacks the {} engine", self.name()));
        let start = self.spec().start.ok_or_else(missing)?;
        match (snapshot.rule.family(), self.spec().start_family) {
            (None, _) => start(snapshot, memory_limit),
            (Some(_), Some(start)) => start(snapshot, memory_limit),
            (Some(_), None) => Ok(Box::new(marked::start(start, snapshot, memory_limit)?)),
        }
    }
}

/// A way to see an algorithm, or the rule itself, at work on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Candidates,
    Bytes,
    Triplets,
    Regions,
    Nibbles,
    Tree,
    Neighbours,
    Changes,
    Tracks,
    /// What an author's engine paints and says of itself.
    Own,
}

impl Overlay {
    pub const ALL: [Self; 10] = [
        Self::Candidates,
        Self::Bytes,
        Self::Triplets,
        Self::Regions,
        Self::Nibbles,
        Self::Tree,
        Self::Neighbours,
        Self::Changes,
        Self::Tracks,
        Self::Own,
    ];

    pub fn name(self) -> &'static str {
        ["candidates", "bytes", "triplets", "regions", "nibbles", "tree", "neighbours", "changes", "tracks", "own"]
            [self as usize]
    }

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
