//! Rules with more states, and the rule files that come with them.

use std::io::Write;

use proptest::prelude::*;
use quadlife_core::{Code, Error, Rule};
use quadlife_formats::{Format, Pattern, ReadOptions, read, write};

use crate::support::{open, refusal, seeded};

/// A cell in state 1 moves east, and leaves state 2 behind it.
const CRAWL: &str = "@RULE Crawl\nBy <b>nobody</b>.\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                     var a={0,1,2}\nvar b={a}\n0,1,a,1 # east\n1,a,b,2\n@COLORS\n1 255 255 255\n@NAMES\n2 Slime\n@ICONS\nXPM\n";
const CRAWLER: &str = "x = 2, y = 1, rule = Crawl\nBA!\n";

fn states(pattern: &Pattern) -> Vec<((i64, i64), u8)> {
    pattern.snapshot.cells.states().unwrap().collect()
}

fn open_under(text: &str, rule: Option<&str>) -> Pattern {
    read(text.as_bytes(), &ReadOptions { rule, ..Default::default() }).unwrap()
}

#[test]
fn every_spelling_is_written_back_in_one_form() {
    for (typed, written, count) in [
        ("B2/S345/C4", "345/2/4", 4),
        ("B2/S345/4", "345/2/4", 4),
        ("g4b2s345", "345/2/4", 4),
        ("Star Wars", "345/2/4", 4),
        ("b2o/s2m34H/5", "2m34/2o/5H", 5),
        ("B13/S2/C256V:T9", "2/13/256V:T9,9", 256),
        ("23/3/2", "B3/S23", 2),
        ("B3/S23History", "LifeHistory", 7),
        ("highlifehistory", "B36/S23History", 7),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM", 2),
        ("r5, c2, s33-57, b34-45, nm", "R5,C0,S33-57,B34-45", 2),
        ("R2,C2,S9,3-5,4-6,B2,N#", "R2,C0,S3-6,9,B2,N#", 2),
        ("b3s23super", "LifeSuper", 26),
        ("B36/S23Investigator:T9", "B36/S23Investigator:T9,9", 21),
        ("B0123478/S01234678History", "B0123478/S01234678History", 7),
        ("jvn29", "JvN29", 29),
        ("22da", "B2/S2-mH", 2),
        ("DLife", "B3-n/S23", 2),
        ("R2,C3,S4-7,9,11-12,B,NN", "R2,C3,S4-7,9,11-12,B,NN", 3),
        ("R5,C2,S1,B0-3:P4,0", "R5,C0,S1,B0-3:P10,10", 2),
        ("wireworld:T40", "WireWorld:T40,40", 4),
    ] {
        let rule = Rule::parse(typed).unwrap();
        assert_eq!((rule.to_string().as_str(), rule.states()), (written, count), "{typed}");
        assert_eq!(Rule::parse(written), Ok(rule));
    }
}

#[test]
fn the_two_notations_of_larger_than_life_mean_the_same() {
    let [newer, older] = ["R5,C2,S33-57,B34-45", "Bosco's Rule"].map(|rule| {
        let start = quadlife_formats::library::open("bosco").unwrap().under(Rule::parse(rule).unwrap()).unwrap();
        let mut life = quadlife_core::Universe::new(&start.snapshot, Default::default()).unwrap();
        life.step(50).unwrap();
        life.snapshot().unwrap().cells
    });
    assert!(newer == older && !newer.is_empty());
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    for (rule, words) in [
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15", "PCA"),
        ("B3/S23|B36/S23", "alternating"),
        ("B45/S34LV", "triangular"),
        ("B0/S2History", "alternat"),
        ("Langtons-Loops", "supply Langtons-Loops.rule"),
        ("R2,C2,S1,B2,NQ", "neighbourhood NQ"),
        ("R501,C2,S1,B2", "1 to 500"),
        ("R1,C2,S9,B2", "at most 8"),
        ("R1,C2,S3-2,B2", "upward"),
        ("R1,C3,S3,B0", "bounded grid"),
        ("R1,C2,S3,B2:K9", "torus"),
        ("R1,C2,S3", "should be written"),
        ("23/03/4", "B0"),
    ] {
        let error = refusal(format!("x = 1, y = 1, rule = {rule}\no!"));
        assert!(
            error.code.name() == "rule" && error.line == Some(1) && error.message.contains(words),
            "{rule}: {error}"
        );
    }
}

#[test]
fn what_forums_post_opens_in_its_own_rule() {
    let table = |name: &str, lines: &str| {
        format!("x = 1, y = 1, rule = {name}\nA!\n@RULE {name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n{lines}")
    };
    let grows = "symmetries:none\n0,1,0,0,0,2 a birth\nsymmetries:rotate4\n";
    for name in ["Day&Night2", "C#Life", "One,Two"] {
        let start = open(table(name, grows)).snapshot;
        let mut life = quadlife_core::Universe::new(&start, Default::default()).unwrap();
        life.step(1).unwrap();
        assert_eq!((start.rule.to_string().as_str(), life.population()), (name, 5));
    }
    let remarked = open(table("Grow", grows).replace("@RULE Grow", "@RULE Grow # by me")).snapshot;
    let written = quadlife_formats::write(&remarked, &Default::default(), quadlife_formats::Format::Rle).unwrap();
    assert!(written.contains("\n@RULE Grow\n"), "{written}");
    assert_eq!(open("3, B2-a3/S1c23, 1, 0, 4, bo$obo!").snapshot.rule.to_string(), "B2-a3/S1c23");
    let historical =
        "#MCell 4.20\n#GAME Rules table\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2\n#L AB";
    assert_eq!(open(historical).snapshot.rule.to_string(), "LifeHistory");
    let walled = open("x = 3, y = 1, rule = LifeSuper\nMFpA!");
    assert_eq!((states(&walled), walled.warnings), (vec![((0, 0), 13), ((1, 0), 6), ((2, 0), 25)], vec![]));
}

#[test]
fn history_is_kept_unless_its_rule_is_replaced() {
    let text = "x = 3, y = 1, rule = LifeHistory\nBCF!";
    let kept = open_under(text, None);
    assert_eq!((states(&kept), kept.warnings.len()), (vec![((0, 0), 2), ((1, 0), 3), ((2, 0), 6)], 0));
    let reduced = open_under(text, Some("B3/S23"));
    assert_eq!((states(&reduced), reduced.snapshot.rule.to_string()), (vec![((1, 0), 1)], "B3/S23".into()));
    assert!(["marks were dropped", "state 6"].iter().all(|words| reduced.warnings.concat().contains(words)));
    assert_eq!(states(&open_under(text, Some("B36/S23History"))), states(&kept));
}

#[test]
fn mcell_has_states_past_the_alphabet() {
    let pattern = open("#MCell 4.20\n#GAME Generations\n#RULE /2/255\n#L AX2aAjN");
    assert_eq!(states(&pattern).into_iter().map(|(_, state)| state).collect::<Vec<_>>(), [1, 24, 25, 25, 254]);
}

#[test]
fn a_small_macrocell_file_has_its_states_where_golly_puts_them() {
    assert_eq!(states(&open("[M2]\n#R /2/3\n1 1 0 0 2")), [((-1, 0), 1), ((0, 1), 2)]);
    assert_eq!(states(&open("[M2]\n#R /2/3\n.*$\n4 0 0 0 1")), [((1, 1), 1)]);
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let (mut entry, config) = archive.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(text.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn a_rule_file_may_come_in_any_way() {
    let given = read(CRAWLER.as_bytes(), &ReadOptions { rule_files: &[CRAWL.into()], ..Default::default() }).unwrap();
    assert_eq!(states(&given), [((0, 0), 2), ((1, 0), 1)]);
    let quoted: String = format!("{CRAWLER}{CRAWL}").lines().map(|line| format!("> {line}\r\n")).collect();
    for bytes in [
        format!("{CRAWLER}\n{CRAWL}").into_bytes(),
        format!("{CRAWL}\n{CRAWLER}").into_bytes(),
        format!("[code]\n{CRAWL}[/code]\n[code]\n{CRAWLER}[/code]").into_bytes(),
        format!("{CRAWLER}@RULE Other\n@TABLE\nnonsense\n{CRAWL}").replace('\n', "\r").into_bytes(),
        zipped(&[("rules/Crawl.rule", CRAWL), ("crawler.rle", CRAWLER)]),
    ] {
        assert_eq!(open(&bytes), given, "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(states(&open(quoted)), states(&given));

    let rule = given.snapshot.rule;
    assert_eq!([1, 2].map(|state| rule.state_name(state)), ["State 1", "Slime"]);
    assert!(rule.definition().is_some_and(|text| text.contains("<b>nobody</b>") && !text.contains("XPM")));
    assert_eq!(rule.parse_after("Crawl:T9").unwrap().unbounded(), rule);
    assert_eq!(open_under(&format!("{CRAWLER}{CRAWL}"), Some("Crawl:P9")).snapshot.rule.to_string(), "Crawl:P9,9");
}

#[test]
fn a_rule_file_that_is_not_named_stays_as_comments() {
    let pattern = open("x = 1, y = 1\no!\n@RULE Crawl\nwords");
    assert_eq!(pattern.about.comments, ["@RULE Crawl", "words"]);
    assert!(refusal(CRAWL).message.contains("not a pattern"));
}

#[test]
fn a_format_that_cannot_hold_states_says_so() {
    let Pattern { snapshot, about, .. } = open("x = 2, y = 1, rule = /2/3\nAB!");
    for format in [Format::Cells, Format::Life106] {
        assert!(write(&snapshot, &about, format).unwrap_err().message.contains("more than two states"));
    }
}

fn table_fault(table: &str) -> Error {
    refusal(format!("x = 1, y = 1, rule = Bad\nA!\n@RULE Bad\n{table}"))
}

#[test]
fn a_faulty_rule_file_is_refused_at_its_line() {
    let table = |rest| format!("@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n{rest}");
    let tree = |rest| format!("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n{rest}");
    for (text, line, words) in [
        (table("1,0,0,0,0,3"), 8, "no state 3"),
        (table("1,0,0,0,0"), 8, "4 neighbours"),
        (table("1,0,0,0,x,1"), 8, "“x”"),
        (table("var a={1,2}\n1,0,0,0,0,a"), 9, "among the cells"),
        (table("000001"), 4, "fill the whole plane"),
        (table("").replace("rotate4", "rotate8"), 7, "rotate8"),
        (table("").replace("vonNeumann", "Margolus"), 6, "Margolus"),
        (table("").replace(":3", ":257"), 5, "256"),
        (tree("1 0 2"), 8, "no state 2"),
        (tree("1 0 1\n3 0 0"), 9, "level 2"),
        (tree("1 0 1\n2 0 0"), 4, "cut short"),
    ] {
        let error = table_fault(&text);
        assert!(error.code == Code::Rule && error.line == Some(line) && error.message.contains(words), "{error}");
    }
}

#[test]
fn a_table_that_expands_too_far_is_refused_at_its_line() {
    let all = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables: String = "abcd".chars().map(|name| format!("var {name}={{{all}}}\n")).collect();
    for (symmetries, rest, line) in [
        ("none", "1,a,a,b,b,c,c,d,d,1".to_string(), 12),
        ("permute", "0,1,2,3,4,5,6,7,8,1\n".repeat(9), 13),
        ("none", format!("var e={{{}}}", "a,".repeat(20_000)), 12),
    ] {
        let error = table_fault(&format!(
            "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:{symmetries}\n{variables}{rest}"
        ));
        assert_eq!((error.code, error.line), (Code::Limit, Some(line)), "{error}");
    }
    assert_eq!(table_fault(&("words\n".repeat(3 << 20) + "@TABLE")).code, Code::Limit);
}

#[test]
fn every_state_can_be_seen_on_light_and_on_dark() {
    let crawl = Rule::parse(CRAWL).unwrap();
    for (background, cell) in [([251, 250, 247], [29, 36, 51]), ([15, 18, 24], [232, 236, 244])] {
        for rule in ["LifeHistory", "/2/3", "/2/256", "WireWorld", "Langtons-Ant"]
            .map(|rule| Rule::parse(rule).unwrap())
            .iter()
            .chain([&crawl])
        {
            for (state, colour) in rule.colours(background, cell).into_iter().enumerate().skip(1) {
                let distance: u32 =
                    colour.iter().zip(background).map(|(&own, behind)| u32::from(own.abs_diff(behind))).sum();
                assert!(distance > 90, "state {state} of {rule} is {colour:?}");
            }
        }
    }
}

#[test]
fn an_isotropic_rule_is_its_arrangements() {
    for (typed, count) in [("B2-a/S12", 51), ("2m34/2o/4H", 13), ("B13/S2VHistory", 5), ("W110", 0), ("WireWorld", 0)] {
        let rule = Rule::parse(typed).unwrap();
        assert_eq!(rule.arrangements().len(), count, "{typed}");
        assert!(count == 0 || rule.with_arrangements(&rule.arrangements()) == Some(rule));
    }
    let mut arrangements = Rule::default().arrangements();
    arrangements
        .iter_mut()
        .filter(|each| (each.count, each.letter) == (6, Some(b'i')))
        .for_each(|each| each.gives_birth = true);
    assert_eq!(Rule::default().with_arrangements(&arrangements).unwrap().to_string(), "B36i/S23");
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// The fuzz targets go further. This keeps their check in every run.
    #[test]
    fn a_damaged_rule_file_is_refused_or_comes_back_whole(
        is_tree: bool,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[0-9a-c,{}=:@# \n\r\u{1b}é]{0,3}"), 1..4),
    ) {
        let tree = "@RULE Crawl\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";
        let mut text: Vec<char> = if is_tree { tree } else { CRAWL }.chars().collect();
        for (place, cut, added) in edits {
            let at = place.index(text.len());
            text.splice(at..(at + cut).min(text.len()), added.chars());
        }
        let rule_files = &[text.into_iter().collect()];
        match read(b"x = 1, y = 1, rule = Crawl\nA!", &ReadOptions { rule_files, ..Default::default() }) {
            Err(error) => prop_assert!(!error.message.contains(char::is_control)),
            Ok(pattern) => for format in [Format::Rle, Format::Macrocell] {
                prop_assert_eq!(&open(write(&pattern.snapshot, &pattern.about, format).unwrap()), &pattern);
            },
        }
    }
}

#[test]
fn a_rule_file_ends_where_the_patterns_own_text_starts() {
    let table = CRAWL.split("@ICONS").next().unwrap();
    let expected = open(format!("{CRAWLER}{table}")).snapshot;
    let remarked = table.replace("1,a,b,2", "#N E S W\n1,a,b,2");
    for text in [
        format!("{remarked}#N Crawler\n#C [[ ZOOM 4 ]]\n{CRAWLER}"),
        format!("#N Crawler\n{CRAWLER}{remarked}#C [[ ZOOM 4 ]]\n"),
        format!("#N Crawler\n#C [[ ZOOM 4 ]]\n{CRAWLER}{}[/code]\n", remarked.trim_end()),
    ] {
        let Pattern { snapshot, about, .. } = open(&text);
        assert_eq!(
            snapshot.rule.definition().map(|text| text.replace("#N E S W\n", "")).as_deref(),
            expected.rule.definition()
        );
        assert_eq!(
            (about.name.as_deref(), &about.comments[..]),
            (Some("Crawler"), &["[[ ZOOM 4 ]]".into()][..]),
            "{text}"
        );
    }
}

#[test]
fn no_remark_in_a_rule_file_keeps_it_from_being_read_back() {
    for remark in ["```", "[/code]", "#T @RULE x", "\u{1a}", "#C last"] {
        let file =
            CRAWL.replace("By ", &format!("{remark}\nBy ")).replace("2 Slime\n", &format!("2 Slime\n{remark}\n"));
        let options = ReadOptions { rule_files: &[file], ..Default::default() };
        let Pattern { snapshot, about, .. } = read(CRAWLER.as_bytes(), &options).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(open(write(&snapshot, &about, format).unwrap()).snapshot, snapshot, "{remark}");
        }
    }
}

#[test]
fn a_file_with_no_table_changes_nothing_and_one_with_a_table_is_never_passed_over() {
    let glider = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    let colours = "@RULE B3_S23\n@COLORS\n1 255 0 0\n";
    let options = ReadOptions { rule_files: &[colours.into()], ..Default::default() };
    assert_eq!(read(glider.as_bytes(), &options).unwrap().snapshot, open(glider).snapshot);
    for text in [format!("{glider}{colours}"), format!("{colours}\n{glider}")] {
        assert_eq!(open(text).snapshot, open(glider).snapshot);
    }
    for (text, name) in
        [("x = 1, y = 1, rule = MazeHistory\nB!", "MazeHistory"), ("#r Crawl\nx = 1, y = 1\nB!", "Crawl")]
    {
        let options = ReadOptions { rule_files: &[CRAWL.replace("Crawl", name)], ..Default::default() };
        let rule = read(text.as_bytes(), &options).unwrap().snapshot.rule;
        assert_eq!((rule.to_string().as_str(), rule.states()), (name, 3));
    }
}

#[test]
fn a_rule_that_is_named_too_often_or_too_late_is_refused() {
    let often = format!("{}{CRAWLER}{CRAWL}", "#r Crawl\n".repeat(9));
    assert_eq!(refusal(often).code, Code::Limit);
    assert_eq!(refusal("[M2]\n#R /2/8\n1 1 2 5 6\n#R /2/3\n").line, Some(4));
}

#[test]
fn a_state_of_two_letters_may_be_broken_across_lines() {
    assert_eq!(states(&open("x = 2, y = 1, rule = /2/100\nAp\nA!")), [((0, 0), 1), ((1, 0), 25)]);
    let mcell = open("#MCell 4.20\n#GAME Generations\n#RULE /2/100\n#L Ab\n#L A\n");
    assert_eq!(states(&mcell), [((0, 0), 1), ((1, 0), 49)]);
}
