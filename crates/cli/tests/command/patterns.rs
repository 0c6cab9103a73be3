use quadlife_core::EngineKind;
use quadlife_core::limits::DEFAULT_MEMORY;
use quadlife_formats::link;
use serde_json::json;

use crate::folder::{Folder, text};

#[test]
fn every_engine_moves_a_glider() {
    let folder = Folder::new();
    let bounds = json!({ "x": 250, "y": 250, "width": 3, "height": 3 });
    let expected = json!({ "generation": "1000", "population": "5", "rule": "B3/S23", "bounds": bounds });
    for engine in EngineKind::ALL {
        assert_eq!(folder.json(&format!("run glider.rle --gens 1,000 --engine {}", engine.name())), expected);
    }
}

#[test]
fn vast_generations_are_exact_and_a_saved_run_carries_on() {
    let folder = Folder::new();
    assert_eq!(folder.json("run glider.rle --gens 2^60 -o glider.rle")["bounds"]["x"], 1i64 << 58);
    assert_eq!(folder.json("run glider.rle --gens 1")["generation"], ((1u64 << 60) + 1).to_string());
}

#[test]
fn a_rule_replaces_the_files_and_an_empty_board_has_no_bounds() {
    let expected = json!({ "generation": "1", "population": "0", "rule": "B8/S", "bounds": null });
    assert_eq!(Folder::new().json("run glider.rle --gens 1 --rule b8/s"), expected);
}

#[test]
fn the_name_or_the_option_decides_the_format() {
    let folder = Folder::new();
    for (out, mark) in [("a.rle", "x = 3"), ("a.CELLS", "OOO"), ("a.lif", "#Life 1.06"), ("a.mc", "[M2]")] {
        folder.ok(&format!("convert glider.rle {out}"));
        folder.ok(&format!("convert glider.rle {out}.gz"));
        assert!(text(folder.bytes(out)).contains(mark), "{out}");
        let packed = folder.bytes(&format!("{out}.gz"));
        let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&packed[..])).unwrap();
        assert_eq!(unpacked, text(folder.bytes(out)));
        assert_eq!(folder.pattern(out), folder.pattern("glider.rle"));
    }
    folder.ok("convert glider.rle b.rle --format mc");
    assert_eq!(folder.bytes("b.rle"), folder.bytes("a.mc"));
}

#[test]
fn history_is_kept_and_rule_tables_are_read_on_request() {
    let folder = Folder::new();
    folder.put("marked.rle", "x = 3, y = 1, rule = LifeHistory\nACA!\n");
    assert!(folder.ok("run marked.rle --gens 1 -o -").ends_with("rule = LifeHistory\n.A$BCB$.A!\n"));
    let walled = "x = 7, y = 1, rule = LifeHistory\nABCDE.F!\n";
    folder.put("walled.rle", walled);
    folder.ok("convert walled.rle walled.rle");
    assert_eq!(text(folder.bytes("walled.rle")), walled);
    assert!(folder.complaint("convert walled.rle walled.cells", 3).contains("give the rule B3/S23"));
    let dropped = folder.command("convert walled.rle - --rule Life").output().unwrap();
    assert!(text(dropped.stdout).ends_with("B3/S23\nobobo!\n") && text(dropped.stderr).contains("marks were dropped"));
    assert_eq!(folder.json("identify marked.rle")["apgcode"], "xp2_7");
    assert_eq!(folder.json("census marked.rle --settle")[0]["name"], "blinker");

    let table = "@RULE Flip\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001\n";
    folder.put("flip.rle", "x = 1, y = 1, rule = Flip\nA!\n");
    let missing = folder.command("run flip.rle --gens 1").output().unwrap();
    assert!(missing.status.code() == Some(3) && text(missing.stderr).contains("--rules"));
    folder.put("Flip.rule", table);
    for rules in ["Flip.rule", "."] {
        assert_eq!(
            folder.ok(&format!("run flip.rle --rules {rules} --gens 1 -o -")),
            format!("#CXRLE Pos=0,0 Gen=1\nx = 1, y = 1, rule = Flip\nB!\n{table}")
        );
    }
    // What is written brings its table along.
    folder.ok("convert flip.rle flip.mc --rules .");
    assert!(folder.ok("identify flip.mc --rule Flip:T9 --json").contains(r#""period":2"#));
    assert_eq!(folder.command("convert flip.mc flip.cells").output().unwrap().status.code(), Some(3));
}

#[test]
fn warnings_keep_out_of_the_result() {
    let folder = Folder::new();
    folder.put("history.rle", "x = 3, y = 1, rule = LifeHistory\n3A!\n");
    let output = folder.command("convert history.rle - --rule Life").output().unwrap();
    assert_eq!(text(output.stdout), "x = 3, y = 1, rule = B3/S23\n3o!\n");
    assert!(text(output.stderr).starts_with("warning: history.rle: "));
}

#[test]
fn identify_names_each_kind() {
    let folder = Folder::new();
    for (rle, kind, period) in
        [("2o$2o!", "still life", Some(1)), ("3o!", "oscillator", Some(2)), ("2o!", "dies", None)]
    {
        folder.put("it.rle", &format!("x = 3, y = 2\n{rle}"));
        let identity = folder.json("identify it.rle");
        assert_eq!((identity["kind"].as_str(), identity["period"].as_u64()), (Some(kind), period));
    }
}

#[test]
fn a_link_holds_the_pattern() {
    let folder = Folder::new();
    let pages = [("", "index.html"), (" --base /life", "/life/index.html"), (" --base ../embed.html", "../embed.html")];
    for (base, expected) in pages {
        let link = folder.ok(&format!("link glider.rle{base}"));
        let (page, fragment) = link.split_once('#').unwrap();
        let pairs = link::parse_fragment(fragment).unwrap();
        assert_eq!((page, pairs[0].0.as_str()), (expected, "p"));
        assert_eq!(link::unpack(&pairs[0].1, DEFAULT_MEMORY).unwrap(), folder.pattern("glider.rle"));
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let folder = Folder::new();
    let run = |threads: u32| folder.json(&format!("run glider.rle --rule B2/S --gens 900 --threads {threads}"));
    assert_eq!(run(9), run(1));
    assert!(folder.complaint("run glider.rle --gens 1 --threads 0", 2).contains("--threads"));
}

#[test]
fn a_search_does_not_depend_on_its_threads_and_its_links_replay_its_soups() {
    let folder = Folder::new();
    let haul = folder.json("search --soups 120 --seed 7 --symmetry C2 --threads 1");
    assert_eq!(haul, folder.json("search --soups 120 --seed 7 --symmetry C2 --threads 3"));
    let (longest, packed) =
        (&haul["longest"][0], haul["longest"][0]["link"].as_str().unwrap().split_once("&p=").unwrap().1);
    let soup = link::unpack(packed, DEFAULT_MEMORY).unwrap();
    assert_eq!(soup.about.soup().unwrap().1.to_string(), longest["seed"]);
    folder.put("soup.mc", &quadlife_formats::write_macrocell(&soup.snapshot, &soup.about).unwrap());
    assert_eq!(folder.json("analyse soup.mc")["settlesAt"], longest["lifespan"].to_string());
    assert!(folder.complaint("search --rule /2/3", 3).contains("two-state"));
    assert!(folder.complaint("census soup.mc --settle --within 12", 4).contains("not settled by 12"));
}
