//! Seeded rules of each family, and boards for them.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::select;
use quadlife_core::{Cells, Random, Rect, Rule, Snapshot};

use crate::{any_grid, digits, hensel_side};

fn states() -> impl Strategy<Value = u16> {
    prop_oneof![3 => 3..10u16, 1 => 10..=256u16, 1 => select(&[4u16, 16, 17, 255, 256][..])]
}

/// Birth, survival, and the neighbourhood's letter. There is no B0.
fn conditions() -> impl Strategy<Value = (String, String, &'static str)> {
    let counted =
        |most, suffix| any::<(u16, u16)>().prop_map(move |(b, s)| (digits(b & !1, most), digits(s, most), suffix));
    let lettered = (hensel_side(), hensel_side()).prop_map(|(birth, survival)| (birth.replace('0', ""), survival, ""));
    prop_oneof![counted(8, ""), counted(6, "H"), counted(4, "V"), lettered]
}

const MAP: &str = "MAP[A-Za-f]([A-Za-z0-9+/]{84}|[A-Za-z0-9+/]{20}|[A-Za-z0-9+/]{4})[AQgw]";

pub fn generations_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => (conditions(), states()).prop_map(|((birth, survival, suffix), states)| format!("{survival}/{birth}/{states}{suffix}")),
        1 => (MAP, states()).prop_map(|(map, states)| format!("{map}/{states}")),
    ]
}

pub fn history_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        Just("LifeHistory".to_string()),
        conditions().prop_map(|(birth, survival, suffix)| format!("B{birth}/S{survival}{suffix}History")),
        MAP.prop_map(|map| map + "History"),
    ]
}

/// Super or Investigator; or any of the three with B0 and a background that stays alive.
pub fn rule_with_more_states() -> impl Strategy<Value = String> {
    let family = select(&["Super", "Investigator"][..]);
    prop_oneof![
        family.clone().prop_map(|family| format!("Life{family}")),
        (conditions(), family)
            .prop_map(|((birth, survival, suffix), family)| format!("B{birth}/S{survival}{suffix}{family}")),
        "B01?2?3?4?5?6?7?/S0?1?2?3?4?5?6?7?8(History|Super|Investigator)",
    ]
}

pub fn von_neumann_rule() -> impl Strategy<Value = String> {
    "JvN29|Nobili32|Hutton32"
}

/// Larger than Life as Golly 5 has it: every neighbourhood, lists of counts, and B0 on the plane.
pub fn newer_larger_rule() -> impl Strategy<Value = String> {
    let grid = "(:[TP][1-6][0-9],[1-6][0-9])?";
    (1..5usize, select(&b"MNC2BD+X*#HA3LG@W"[..]), prop_oneof![Just(2), 3..9usize], grid, any::<u64>()).prop_map(
        |(range, letter, states, grid, seed)| {
            let mut random = Random::new(seed);
            let below = &mut |count: usize| (random.draw() % count as u64) as usize;
            let (cells, mut shape) = ((2 * range + 1).pow(2), char::from(letter).to_string());
            let hex_digits = |count: usize, below: &mut dyn FnMut(usize) -> usize| -> String {
                (0..count).map(|_| format!("{:X}", if below(3) == 0 { below(16) } else { below(4) })).collect()
            };
            match letter {
                b'@' => shape += &hex_digits(cells / 4, below),
                b'W' => shape += &hex_digits(cells, below),
                _ => {}
            }
            if letter == b'W' && below(3) == 0 {
                shape += &format!(",0{}", hex_digits(states - 1, below));
            } else if b"@W".contains(&letter) {
                shape += ["", "", "H", "L"][below(4)];
            }
            let named = |survival: &str, birth: &str| format!("R{range},C{states},S{survival},B{birth},N{shape}{grid}");
            let is_count = |count: &usize| Rule::parse(&named(&count.to_string(), "")).is_ok();
            let most = (1..).take_while(is_count).last().unwrap_or(0);
            let counts = |least: usize, below: &mut dyn FnMut(usize) -> usize| {
                let ranges = (0..1 + below(3)).map(|_| {
                    let first = least + below(most / 2 + 1);
                    (first, (first + below(most / 4 + 1)).min(most))
                });
                let ranges =
                    ranges.filter(|(first, last)| first <= last).map(|(first, last)| format!("{first}-{last}"));
                ranges.collect::<Vec<_>>().join(",")
            };
            let (mut survival, mut birth) = (counts(0, below), counts(1, below));
            if states == 2 && below(4) == 0 {
                birth = format!("0,{birth}");
                survival += &format!(",{most}").repeat(below(2));
            }
            named(&survival, birth.trim_end_matches(','))
        },
    )
}

/// As Golly 3.3 has it, with its grid. The counts are such that a soup stays alive for a while.
pub fn larger_rule(ranges: impl Strategy<Value = u32>) -> impl Strategy<Value = String> {
    let grid = prop_oneof![Just(None), (select(&['T', 'P'][..]), 1..140u32, 1..140u32).prop_map(Some)];
    let shares = [0.0..0.4, 0.05..0.5, 0.0..0.4, 0.05..0.3];
    (ranges, prop_oneof![Just(0), states()], 0..2, select(&['M', 'N', 'C'][..]), shares, grid, 0..4).prop_map(
        |(range, states, middle, shape, [s, more_s, b, more_b], grid, chance)| {
            let count = |share: f64| (share * f64::from(2 * range * (range + 1))) as u32;
            let least = if grid.is_some() && states > 2 && chance == 0 { 0 } else { count(b).max(1) };
            let (survival, birth) = ((count(s), count(s + more_s)), (least, count(b + more_b).max(least)));
            let grid = grid.map_or(String::new(), |(letter, width, height)| format!(":{letter}{width},{height}"));
            format!(
                "R{range},C{states},M{middle},S{}..{},B{}..{},N{shape}{grid}",
                survival.0, survival.1, birth.0, birth.1
            )
        },
    )
}

pub fn maybe_grid() -> impl Strategy<Value = String> {
    prop_oneof![Just(String::new()), any_grid()]
}

const NEIGHBOURHOODS: [(&str, usize, &[&str]); 4] = [
    ("vonNeumann", 4, &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"]),
    ("Moore", 8, &["none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"]),
    ("hexagonal", 6, &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"]),
    ("oneDimensional", 2, &["none", "reflect", "permute"]),
];

/// A rule file called `Random`, with a table or a tree.
pub fn rule_file(seed: u64) -> String {
    let mut random = Random::new(seed);
    let below = &mut |count: usize| (random.draw() % count as u64) as usize;
    let states = [2, 3, 3, 4, 5, 9, 40][below(7)];
    format!("@RULE Random\n{}", if below(5) == 0 { tree(states, below) } else { table(states, below) })
}

fn table(states: usize, below: &mut dyn FnMut(usize) -> usize) -> String {
    let (neighbourhood, neighbours, symmetries) = NEIGHBOURHOODS[below(4)];
    let symmetry = symmetries[below(symmetries.len())];
    let mut text = format!("@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
    let all: Vec<String> = (0..states).map(|state| state.to_string()).collect();
    (0..=neighbours).for_each(|i| writeln!(text, "var any{i}={{{}}}", all.join(",")).unwrap());
    // Not in the order of their names, and with their states in no order, since both orders decide ties.
    let names = ["q", "b", "Z", "ab"];
    for name in names {
        let mut members = all.clone();
        (1..states).for_each(|i| members.swap(i, below(i + 1)));
        writeln!(text, "var {name}={{{}}}", members[..2 + below(states.min(5) - 1)].join(",")).unwrap();
    }
    writeln!(text, "{}", vec!["0"; neighbours + 2].join(",")).unwrap();
    for _ in 0..2 + below(12) {
        let mut words: Vec<String> = (0..=neighbours).map(|i| format!("any{i}")).collect();
        for _ in 0..1 + below(4) {
            words[below(neighbours + 1)] =
                if below(2) == 0 { names[below(4)].into() } else { all[below(states.min(4))].clone() };
        }
        let copied = words.iter().find(|word| names.contains(&word.as_str())).filter(|_| below(2) == 0);
        writeln!(text, "{},{}", words.join(","), copied.unwrap_or(&all[below(states)])).unwrap();
    }
    text
}

fn tree(states: usize, below: &mut dyn FnMut(usize) -> usize) -> String {
    const WIDTH: usize = 3;
    let neighbours = [4, 8][below(2)];
    let nodes = WIDTH * neighbours + 1;
    let mut text = format!("@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={nodes}\n");
    for (level, place) in (0..nodes).map(|node| (node / WIDTH + 1, node % WIDTH)) {
        // The first branch of each level's first node is the way that empty space goes.
        let branches = (0..states).map(|state| match (level, place + state) {
            (1, 0) => 0,
            (1, _) => below(states),
            (_, 0) => WIDTH * (level - 2),
            _ => WIDTH * (level - 2) + below(WIDTH),
        });
        writeln!(text, "{level} {}", branches.map(|branch| branch.to_string()).collect::<Vec<_>>().join(" ")).unwrap();
    }
    text
}

pub fn table_rule(seed: u64, grid: &str) -> String {
    format!("Random{grid}\n{}", rule_file(seed))
}

/// Of any family, with or without a grid.
pub fn family_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        (generations_rule(), maybe_grid()).prop_map(|(rule, grid)| rule + &grid),
        (history_rule(), maybe_grid()).prop_map(|(rule, grid)| rule + &grid),
        larger_rule(1..12u32),
        newer_larger_rule(),
        (rule_with_more_states(), maybe_grid()).prop_map(|(rule, grid)| rule + &grid),
        (von_neumann_rule(), maybe_grid()).prop_map(|(rule, grid)| rule + &grid),
        (any::<u64>(), maybe_grid()).prop_map(|(seed, grid)| table_rule(seed, &grid)),
    ]
}

/// All of the rule's states at random, with more of 0 and 1, and few of History's boundary cells.
pub fn state_soup(rule: &str, side: i64, seed: u64) -> Snapshot {
    let (rule, mut random) = (Rule::parse(rule).unwrap(), Random::new(seed));
    let area = rule.grid().area().intersection(Rect::new(-side / 2 - 3, -side / 2, side + 4, side));
    let mut state = || match random.draw() % 10 {
        0..5 => 0,
        5..8 => 1,
        _ if rule.is_history() && random.draw() % 8 != 0 => random.draw() % 6,
        _ => random.draw() % u64::from(rule.states()),
    };
    let cells: Vec<_> = area.cells().map(|cell| (cell, state() as u8)).collect();
    Snapshot { cells: Cells::from_states(&cells).unwrap(), rule, generation: seed % 2 }
}
