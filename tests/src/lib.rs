//! What the tests share: seeded generators, and Golly.

pub mod families;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quadlife_core::rule::cell;
use quadlife_core::{Cells, EngineKind, Options, Rect, Rule, Snapshot, Universe};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x11fe),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

pub fn rle(text: &str) -> Snapshot {
    quadlife_formats::read(text.as_bytes(), &Default::default()).unwrap().snapshot
}

pub fn soup(area: Rect, seed: u64) -> Cells {
    quadlife_core::soup(area, 0.4, seed, 1 << 28).unwrap().into()
}

pub fn universe(snapshot: &Snapshot, engine: EngineKind) -> Universe {
    Universe::new(snapshot, Options { engine, ..Options::default() }).unwrap()
}

pub fn cells(cells: &Cells) -> Vec<(i64, i64)> {
    cells.occupied().cells().unwrap().collect()
}

pub(crate) fn digits(counts: u16, most: u16) -> String {
    (0..=most).filter(|count| counts >> count & 1 != 0).map(|count| count.to_string()).collect()
}

/// B/S rules without B0.
pub fn totalistic_rule() -> impl Strategy<Value = String> {
    (any::<u16>(), any::<u16>())
        .prop_map(|(birth, survival)| format!("B{}/S{}", digits(birth & !3, 8), digits(survival, 8)))
}

pub(crate) fn hensel_side() -> impl Strategy<Value = String> {
    const LETTERS: [&str; 5] = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];
    any::<[(u8, u16); 9]>().prop_map(|choices| {
        let mut side = String::new();
        for (count, (form, picks)) in choices.into_iter().enumerate().filter(|(_, (form, _))| form % 2 == 0) {
            let letters = LETTERS[count.min(8 - count)].chars().enumerate().filter(|(i, _)| picks >> i & 1 != 0);
            let letters: String = letters.map(|(_, letter)| letter).collect();
            write!(side, "{count}{}{letters}", if form % 4 == 0 && !letters.is_empty() { "-" } else { "" }).unwrap();
        }
        side
    })
}

/// Every kind of rule, B0 included.
pub fn any_rule() -> impl Strategy<Value = String> {
    let counted = |most, suffix| {
        (any::<u16>(), any::<u16>())
            .prop_map(move |(b, s)| format!("B{}/S{}{suffix}", digits(b, most), digits(s, most)))
    };
    prop_oneof![
        Just("B3/S23".to_string()),
        counted(8, ""),
        counted(6, "H"),
        counted(4, "V"),
        (hensel_side(), hensel_side()).prop_map(|(birth, survival)| format!("B{birth}/S{survival}")),
        "MAP([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})[AQgw]",
        (0..128).prop_map(|half| format!("W{}", 2 * half)),
    ]
}

/// Every kind of bounded grid.
pub fn any_grid() -> impl Strategy<Value = String> {
    grid_up_to(69)
}

pub fn grid_up_to(side: i32) -> impl Strategy<Value = String> {
    (0..12, 2..side + 1, 2..side + 1, -40..40).prop_map(|(kind, w, h, shift)| match kind {
        0 => format!(":P{w},{h}"),
        1 => format!(":T{w},{h}"),
        2 => format!(":T{w}{shift:+},{h}"),
        3 => format!(":T{w},{h}{shift:+}"),
        4 => format!(":{}0,{h}", if shift < 0 { "T" } else { "P" }),
        5 => format!(":{}{w},0", if shift < 0 { "T" } else { "P" }),
        6 => format!(":K{w}*,{h}"),
        7 => format!(":K{w},{h}*"),
        8 => format!(":K{w}*+1,{h}"),
        9 => format!(":K{w},{h}*+1"),
        10 => format!(":C{w},{h}"),
        _ => format!(":S{w}"),
    })
}

/// A soup that fills the rule's grid, up to a modest size.
pub fn soup_in(rule: &str, seed: u64, generation: u64) -> Snapshot {
    let rule = Rule::parse(rule).unwrap();
    Snapshot { cells: soup(rule.grid().area().intersection(Rect::new(-37, -35, 75, 71)), seed), rule, generation }
}

/// The definition itself, with no tiles or margins.
pub fn step_by_definition(now: &Snapshot) -> Vec<(i64, i64)> {
    let (live, grid): (BTreeSet<_>, _) = (cells(&now.cells).into_iter().collect(), now.rule.grid());
    let table = now.rule.table_at(now.generation);
    let area = Rect::square(-100, -100, 200).intersection(grid.area());
    let lives = |&(x, y): &(i64, i64)| {
        table.get(cell::gather(|dx, dy| grid.seen_at(x + dx, y + dy).is_some_and(|seen| live.contains(&seen))))
    };
    area.cells().filter(lives).collect()
}

/// The folder of Debian's Golly's rule files, unless `GOLLY_RULES` names another.
pub fn golly_rules() -> String {
    let folder = std::env::var("GOLLY_RULES").unwrap_or("/usr/share/golly/Rules/".into());
    assert!(std::path::Path::new(&folder).join("WireWorld.rule").exists(), "Golly's rule files are not in {folder}");
    folder
}

/// The RLE that Golly writes after running `input` to `generation`.
pub fn golly(input: &str, generation: u64) -> String {
    golly_with(&[], input, generation)
}

pub fn golly_with(options: &[&str], input: &str, generation: u64) -> String {
    run_golly("bgolly", options, input, generation)
}

pub fn run_golly(program: &str, options: &[&str], input: &str, generation: u64) -> String {
    let name = format!("quadlife-{}-{:?}", std::process::id(), std::thread::current().id());
    let [from, to] = ["in", "out"].map(|end| std::env::temp_dir().join(format!("{name}-{end}.rle")));
    std::fs::write(&from, input).unwrap();
    let run = Command::new(program)
        .args(options)
        .args(["-q", "-q", "-m", &generation.to_string(), "-o"])
        .args([&to, &from])
        .output()
        .unwrap_or_else(|error| panic!("{program} could not be run, so install Golly: {error}"));
    let written = std::fs::read_to_string(&to).unwrap_or_else(|_| panic!("{run:?}"));
    [from, to].iter().for_each(|file| std::fs::remove_file(file).unwrap());
    written
}
