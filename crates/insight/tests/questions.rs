//! Analysis, the census and the rest, held to published figures.

mod support;

use quadlife_core::{Cells, Rect, Rule, Snapshot, Soup, SoupSymmetry, Symmetry, Universe};
use quadlife_formats::library::{self, Behaviour};
use quadlife_insight::analysis::WITHIN;
use quadlife_insight::census::Census;
use quadlife_insight::collision::{Outcome, lanes};
use quadlife_insight::origin::Origin;
use quadlife_insight::search::{Haul, Search};
use quadlife_insight::{Analysis, identify, names, timing};
use support::*;

const SOUP: Soup = Soup { width: 16, height: 16, density: 0.5, symmetry: SoupSymmetry::None };

fn motion(found: &quadlife_insight::Analysis) -> Option<(u64, (i64, i64))> {
    found.period().zip(found.shift())
}

#[test]
fn the_library_is_analysed_as_it_is_described() {
    for entry in library::entries() {
        let analysis = || analyse(&library::open(entry.id).unwrap().snapshot);
        match entry.behaviour {
            Behaviour::Settles { generation, population } => {
                let Analysis::Settles { at, population: left, .. } = analysis() else { panic!("{}", entry.id) };
                assert_eq!((at, left), (generation.into(), population.into()), "{}", entry.id);
            }
            Behaviour::Vanishes { generation } => assert_eq!(analysis().summary(0), format!("dies at {generation}")),
            Behaviour::Oscillates { period } | Behaviour::Fires { period } => {
                assert_eq!(motion(&analysis()), Some((period.into(), (0, 0))), "{}", entry.id);
            }
            Behaviour::Travels { period, dx, dy } => {
                assert_eq!(motion(&analysis()), Some((period.into(), (dx.into(), dy.into()))), "{}", entry.id);
            }
            _ => {}
        }
    }
}

#[test]
fn answers_are_in_the_usual_words() {
    for (text, summary, is_proved) in [
        ("gosper-glider-gun", "period 30 gun, one glider south-east", false),
        ("blinker-puffer", "c/2 period 8 puffer", false),
        ("puffer-train", "c/2 period 140 puffer", false),
        ("space-rake", "c/2 period 20 rake, one glider north-east", false),
        ("ten-cell-growth", "c/12 period 288 puffer", false),
        ("noahs-ark", "c/12 period 1344 puffer", false),
        ("r-pentomino", "settles at 1103", true),
        ("diehard", "dies at 130", true),
        ("glider", "glider: c/4 diagonal period 4 spaceship", true),
        ("x = 0, y = 0\n!", "no live cells", true),
        ("persian-rug", "grows too large to follow by", false),
        ("x = 3, y = 3, rule = B0124568/S013\nb2o$3o$obo!", "settles at 4", true),
        ("x = 3, y = 3, rule = B3/S23:P20,20\nbo$2bo$3o!", "settles at 3", true),
        ("x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!", "glider", true),
        ("#CXRLE Gen=9223372036854775000\nb2o$2o$bo!", "not settled", false),
        ("x = 1, y = 1, rule = /2/200\nA!", "dies at 199", true),
        ("x = 3, y = 2, rule = B3/S23:T20,20\n3o$bo!", "settles at 9", true),
    ] {
        let analysis = analyse(&open(text));
        assert!(analysis.summary(0).starts_with(summary), "{text}: {}", analysis.summary(0));
        assert_eq!(analysis.is_proved(), is_proved, "{text}");
    }
    assert_eq!(analyse(&after(&open("r-pentomino"), 2000)).summary(2000), "has settled");
}

#[test]
fn a_collision_to_come_is_never_called_settled() {
    let far = with(&open("glider"), "block", 20_000, 20_000);
    assert_eq!(analyse(&far), Analysis::Open { until: WITHIN, why: quadlife_insight::analysis::WhyOpen::OutOfTime });
    let further = ask(async |effort| Analysis::of(&far, 100_000, effort).await).unwrap();
    assert!(
        matches!(further, Analysis::Dies { at: 79_000.., .. } | Analysis::Settles { at: 79_000.., .. }),
        "{further:?}"
    );
    assert_eq!(analyse(&with(&open("glider"), "block", 20_020, 20_000)).summary(0), "has settled");
    // Its stream reaches an eater, and then it is no gun.
    assert_eq!(analyse(&with(&open("gosper-glider-gun"), "eater", 537, 523)).kind(), "settles");
}

#[test]
fn periodic_objects_have_their_published_facts() {
    let rows = |name: &str| analyse(&open(name)).rows().into_iter().map(|(_, value)| value).collect::<Vec<_>>();
    assert_eq!(
        rows("glider")[2..7],
        ["5", "3 × 3", "4", "B3/S23 to B3678/S0235678", "B3aijn/S2ae3jnr to B2ikn34-r5-n678/S0234-k5678"]
    );
    assert_eq!(rows("x = 20, y = 2, rule = B3/S23:T20,20\no18bo$o18bo!")[2], "2 × 2");
    assert_eq!(rows("pulsar")[1..4], ["48 to 72", "15 × 15", "42.67"]);
    assert_eq!(rows("pentadecathlon")[1..4], ["12 to 40", "16 × 9", "22.4"]);
}

#[test]
fn every_name_is_for_a_canonical_code_of_one_object_in_every_phase() {
    let mut wrong = Vec::new();
    for &(code, name) in names::NAMES {
        let start = open(code);
        let identity = ask(async |effort| identify(&start, 100, effort).await).unwrap();
        let is_whole = (0..identity.generations).all(|phase| listed(&after(&start, phase)) == format!("1 {name}"));
        wrong.extend((identity.apgcode.as_deref() != Some(code) || !is_whole).then_some((name, identity.apgcode)));
    }
    assert_eq!(wrong, []);
}

#[test]
fn objects_are_split_as_catagolue_does() {
    let ash = after(&open("r-pentomino"), 1103);
    assert_eq!(listed(&ash), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
    let acorn = "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango";
    assert_eq!(listed(&after(&open("acorn"), 5206)), acorn);
    for (text, generation, objects) in [
        ("3o$bo!", 9, "4 blinker"),
        ("3o$bo!", 10, "4 blinker"),
        ("2ob2o$2ob2o!", 0, "2 block"),
        ("7o!", 14, "4 beehive"),
        ("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!", 16, "1 glider"),
        ("r-pentomino", 0, "1 unsettled"),
    ] {
        assert_eq!(listed(&after(&open(text), generation)), objects, "{text}");
    }
    for text in ["brians-brain", "x = 2, y = 2, rule = B01245678/S014567\n2o$2o!"] {
        assert!(ask(async |effort| Census::take(&open(text), effort).await).is_err());
    }
    let eaten = after(&with(&open("gosper-glider-gun"), "2o$obo$2bo$2b2o!", 38, 24), 300);
    assert!((0..30).step_by(7).all(|phase| listed(&after(&eaten, phase)) == "1 ?"));
}

#[test]
fn a_soups_objects_add_up_and_each_recurs_by_itself() {
    for seed in 0..160 {
        let rule = Rule::parse(["B3/S23", "B36/S23", "B3/S2-i34q"][seed as usize % 3]).unwrap();
        let soup =
            Soup { symmetry: SoupSymmetry::ALL[seed as usize % 8].1, ..SOUP }.board(seed, &rule, 1 << 20).unwrap();
        let Analysis::Settles { at, population, .. } =
            ask(async |effort| Analysis::of(&soup, 5000, effort).await).unwrap()
        else {
            continue;
        };
        let (ash, mut cells) = (after(&soup, at), 0);
        // In all the time that follows, nothing happens.
        assert_eq!(census(&after(&ash, 60_000)).counts(), census(&ash).counts(), "seed {seed}");
        for (code, count) in census(&ash).counts() {
            let object = Snapshot { rule: rule.clone(), ..open(&code) };
            let identity = ask(async |effort| identify(&object, 1000, effort).await).unwrap();
            assert_eq!(identity.apgcode.as_deref(), Some(&*code), "seed {seed}");
            // Over 3360 generations, which every period here divides, each goes through all its phases.
            let phases: u128 = (0..identity.generations).map(|phase| after(&object, phase).cells.population()).sum();
            assert_eq!(3360 % identity.generations, 0, "{code}");
            cells += count as u128 * phases * u128::from(3360 / identity.generations);
        }
        let mut life = Universe::new(&ash, Default::default()).unwrap();
        assert_eq!(life.population(), population);
        assert_eq!(
            (0..3360).map(|_| life.step(1).map(|()| life.population()).unwrap()).sum::<u128>(),
            cells,
            "seed {seed}"
        );
    }
}

#[test]
fn soups_have_just_their_symmetries() {
    for ((_, symmetry), ways) in SoupSymmetry::ALL.into_iter().zip([1, 2, 4, 2, 2, 4, 4, 8]) {
        for side in [15, 16] {
            let cells =
                Soup { width: side, height: side, symmetry, ..SOUP }.board(1, &Rule::default(), 1 << 20).unwrap().cells;
            let is_same = |&turn: &Symmetry| {
                cells.turned(turn).unwrap().placed_at(0, 0).unwrap() == cells.placed_at(0, 0).unwrap()
            };
            assert_eq!(Symmetry::all().filter(is_same).count(), ways, "{symmetry:?}");
        }
    }
}

#[test]
fn a_haul_does_not_depend_on_how_its_soups_are_shared_out() {
    let haul = |seeds: &mut dyn Iterator<Item = u64>| {
        let mut search = Search::new(SOUP, &Rule::default(), 1 << 28).unwrap();
        seeds.for_each(|seed| search.run(seed).unwrap());
        search.haul().unwrap()
    };
    let (whole, mut parts) = (haul(&mut (0..200)), Haul::default());
    (0..3).for_each(|thread| parts.add(haul(&mut (thread..200).step_by(3))));
    assert_eq!(whole, parts);
    assert_eq!((whole.soups, whole.finds[0].name.as_deref()), (200, Some("block")));
    let soup = |seed| SOUP.board(seed, &Rule::default(), 1 << 20).unwrap();
    assert_eq!(analyse(&soup(whole.longest[0].1)).summary(0), format!("settles at {}", whole.longest[0].0));
    let rare = whole.rare().find(|find| find.apgcode.is_some()).unwrap();
    assert!(
        census(&after(&soup(rare.seed), WITHIN))
            .counts()
            .iter()
            .any(|(code, _)| Some(&**code) == rare.apgcode.as_deref())
    );
}

#[test]
fn what_is_rewound_runs_on_to_what_it_was() {
    let rewound = |now: &Snapshot, by: i64| ask(async |effort| timing::shifted(now, -by, effort).await);
    let (gun, salvo) = (after(&open("gosper-glider-gun"), 100), with(&open("glider"), "block", 9, 9));
    for now in [&open("lwss"), &open("pulsar"), &open("brain-butterfly"), &salvo, &gun] {
        for by in [1, 3, 30, 47] {
            let (cells, note) = rewound(now, by).unwrap();
            assert_eq!((after(&Snapshot { cells, ..now.clone() }, by as u64).cells, note), (now.cells.clone(), None));
        }
    }
    let fresh = open("gosper-glider-gun");
    let delayed = Snapshot::of(rewound(&fresh, 3).unwrap().0);
    let body = Rect::new(0, 0, 36, 9);
    assert_eq!(after(&delayed, 63).cells.cropped(body).unwrap(), after(&fresh, 60).cells.cropped(body).unwrap());
    assert!(rewound(&open("r-pentomino"), 1).is_err());
}

#[test]
fn a_glider_and_a_block_have_their_six_outcomes() {
    let (block, glider) = (with(&Snapshot::default(), "block", 12, 12), open("glider"));
    let grid = ask(async |effort| lanes(&block, &glider.cells, effort).await).unwrap();
    let briefs: Vec<&str> = grid.iter().map(|lane| &*lane.phases[0].brief).collect();
    assert!(!briefs.contains(&"settles") && !briefs.contains(&"miss"), "{briefs:?}");
    assert_eq!((briefs.len(), grid[0].phases.len()), (12, 4));
    assert!(["4 beehives", "block", "nothing left"].iter().all(|brief| briefs.contains(brief)), "{briefs:?}");
    for (lane, phase) in grid.iter().flat_map(|lane| (0..4).map(move |phase| (lane, phase))) {
        let aimed = after(&glider, phase).cells.moved(lane.offset.0, lane.offset.1).unwrap();
        let board = Snapshot::of(block.cells.under(&aimed).unwrap());
        let outcome = ask(async |effort| Outcome::of(&board, effort).await).unwrap();
        assert_eq!(outcome.summary, lane.phases[phase as usize].summary);
        assert_eq!(outcome.cells == Cells::default(), outcome.summary.starts_with("nothing left, clean, at"));
    }
}

#[test]
fn an_object_is_traced_to_the_generation_at_which_it_formed() {
    let start = open("r-pentomino");
    let now = after(&start, 1_000_000_000);
    let formed = |place: &Rect| {
        ask(async |effort| Origin::of(&start, Default::default(), &now, *place, effort).await).unwrap().generation
    };
    let tallies = census(&now).tallies;
    assert_eq!(tallies.iter().flat_map(|tally| &tally.places).map(formed).max(), Some(1103));
    let mut gliders: Vec<u64> = tallies[1].places.iter().map(formed).collect();
    gliders.sort_unstable();
    assert_eq!(gliders[0], 69);
}

#[test]
fn the_snark_turns_a_glider() {
    let snark = open("snark");
    let later = after(&with(&snark, "b2o$obo$2bo!", 2, 20), 200);
    let glider = Snapshot::of(later.cells.without(snark.live()).unwrap());
    assert_eq!(later.cells.population(), snark.cells.population() + 5);
    assert!(matches!(motion(&analyse(&glider)), Some((4, (1, 1) | (-1, -1)))));
}

#[test]
fn every_lane_on_a_torus_has_the_whole_ship() {
    let (board, glider) =
        (open("x = 2, y = 2, rule = B3/S23:T30,30\n2o$2o!"), open("glider").cells.moved(-13, -13).unwrap());
    for lane in ask(async |effort| lanes(&board, &glider, effort).await).unwrap() {
        let aimed = after(&Snapshot::of(glider.moved(lane.offset.0, 0).unwrap()), lane.phases.len() as u64 - 1).cells;
        assert_eq!(aimed.cropped(board.rule.grid().area()).unwrap(), aimed);
    }
}

#[test]
fn the_quick_way_through_soups_gives_the_provers_haul() {
    let symmetric = Soup { symmetry: SoupSymmetry::FourMirrors, width: 31, height: 31, ..SOUP };
    for (soup, rule, soups) in [(SOUP, "B3/S23", 1200), (symmetric, "B3/S23", 100), (SOUP, "B36/S125", 150)] {
        let search = || Search::new(soup, &Rule::parse(rule).unwrap(), 1 << 28).unwrap();
        let [quick, proved] = [search(), search().proving_all()].map(|mut search| {
            (0..soups).for_each(|seed| search.run(seed).unwrap());
            search.haul().unwrap()
        });
        assert_eq!(quick, proved, "{rule}");
    }
}
