//! Every format, under every kind of wear.

use crate::support::*;

const FILES: [&str; 7] = [
    "#N Glider\n#C A ship.\nx = 3, y = 3, rule = B36/S23\nbo$2b\no$3o!\n",
    "x = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$\n3o!\n",
    "!Name: Glider\n!Rule: B36/S23\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (test)\n#R B36/S23\n#G 12\n.*$..*$***$\n4 0 0 0 1\n5 2 0 0 0\n",
];

fn each_line(text: &str, before: &str, after: &str) -> String {
    text.lines().map(|line| format!("{before}{line}{after}\n")).collect()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn worn(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', " "),
        text.replace('\n', "<br>"),
        text.replace('\n', "<br />\n"),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', "\t"),
        text.replace('$', "\\$").replace('*', "\\*"),
        text.replace('$', "$\u{200b}").replace('-', "\u{2212}"),
        text.trim_end().to_string(),
        format!("\u{feff}{text}"),
        format!("ï»¿{text}\u{1a}"),
        format!("\n\n{text}\n\n\0\0"),
        format!("{text:?}"),
        each_line(text, "    ", "  "),
        each_line(text, "\t", ""),
        each_line(text, "\u{a0}\u{a0}", ""),
        each_line(text, "> ", ""),
        each_line(text, ">> > ", ""),
        each_line(text, "&gt; ", ""),
        each_line(text, "// ", ""),
        each_line(text, "| ", ""),
        each_line(text, "<div>", "</div>"),
        each_line(text, "\"", "\""),
        format!("```\n{text}```\n"),
        format!("Look:\n\n```text\n{text}```\n\nNeat, no?"),
        format!("~~~rle\n{text}~~~"),
        format!("`{}`", text.trim_end()),
        format!("[code]{}[/code]", text.trim_end()),
        format!("[quote=\"someone\"]Try this: [CODE]{text}[/CODE] It flies.[/quote]"),
        format!("Code: Select all\n{text}"),
        format!("<pre><code class=\"x\">{}</code></pre>", text.replace('$', "&#36;").replace(' ', "&nbsp;")),
        format!(
            "<!DOCTYPE html>\n<html><head><title>A ship</title></head>\n<body><p>0</p><pre>\n{text}</pre><p>Bye</p></body>"
        ),
        format!("My ship (no. 2), at x = 5, y = 7 on the map\n-------\n\n{text}"),
        format!("# A heading\n\nGood job!\n{text}\nIt cost $5 and 20 tries.\n-- \nsent from a phone\n"),
    ];
    let marked = format!("\u{feff}{text}");
    let (front, back) = text.split_at(9);
    let encodings = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        gzip(text.as_bytes()),
        gzip(&gzip(&utf16(&marked, u16::to_le_bytes))),
        [gzip(front.as_bytes()), gzip(back.as_bytes())].concat(),
    ];
    texts.map(String::into_bytes).into_iter().chain(encodings).collect()
}

#[test]
fn wear_changes_nothing() {
    for file in FILES {
        let clean = open(file);
        assert_eq!(clean.snapshot.cells.placed_at(0, 0).unwrap(), tree(&GLIDER).into());
        for bytes in worn(file) {
            let (pattern, shown) = (open(&bytes), String::from_utf8_lossy(&bytes));
            assert!(pattern.snapshot == clean.snapshot, "{shown:?} read as {:?}", cells(&pattern));
            assert_eq!((&pattern.about.name, &pattern.warnings), (&clean.about.name, &clean.warnings), "{shown:?}");
        }
    }
}

#[test]
fn rle_is_read_however_it_was_typed() {
    for text in [
        "X=3,Y=3,Rule=b36/s23\nBO$2BO$3O!",
        "x = 3, y = 3, rule = HighLife\nBo$2bo$3o!",
        "x = 3, y = 3, rule = B36 / S23,\nb o $ 2 b o $ 3 o !",
        "x = 3, y = 3, rule = High Life bo$2bo$3o! and so on",
        "x = 3, y = 3, rule = B36/S23 (HighLife)\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = \"23/36\"\nbo$2bo$3o!",
        "x = 3; y = 3; rule: B36/S23;\n\nbo$\n\n2bo$\n#C the last row\n3o$!",
        "x = 1, y = 900, h = -1, v = -1, rule = B36/S23,fps=9\n.A$2.A$3A!",
        "y = 3 x = 3 rule = B36/S23\nbx$2by$3z!",
        "rule = B36/S23, x = 3, y = 3\nbo$2bo$3o!",
        "w = 3, h = 3, rule = B36/S23\nbo$2bo$3o!",
        "rule = B36/S23\nbo$2bo$3o!",
        "x = ?, y = ?, rule = B36/S23\nbo$bbo$ooo!",
        "#Life 1.05\n#rule is below\nx = 3, y = 3, rule = B36/S23\nbo$2bo$03o!",
        "#R B36/S23\nx = 3, y = 3\nbo$2bo$3o!",
        "#r 23/3\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "#C joined x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "Here it is: x = 3, y = 3, rule = B36/S23 bo$2bo$3o! Enjoy.",
        "Rule: HighLife\nTry bo$2bo$3o! today",
        "#r B36/S23\nb\no$2bo$3o!",
    ] {
        let pattern = open(text);
        assert_eq!((cells(&pattern), pattern.snapshot.rule.to_string()), (GLIDER.into(), "B36/S23".into()), "{text}");
        assert_eq!(pattern.warnings, [""; 0], "{text}");
    }
}

#[test]
fn pictures_are_read_however_they_were_drawn() {
    for text in [
        ".*\n..*\n***",
        "!Name: stars\n.*.\n..*\n***",
        ".o.\n..o\nooo\n! a late comment",
        ".x.\n..x\nxxx",
        ".#.\n..#\n###",
        "# comment\n####\n.O.\n..O\nOOO",
        "-X-\n--X\nXXX",
        "   O\n    O\n  OOO",
        ". O .\n. . O\nO O O",
        "010\n001\n111",
        "0,1,0\n0,0,1\n1,1,1",
        ".0.\n..0\n000",
        "□■□\n□□■\n■■■",
        ".O…\n..O\nOOO",
        ".O. ..O OOO",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(+2, 2)",
        "#P 0 0\n.*\n\n..*\n***",
    ] {
        assert_eq!(cells(&open(text)), GLIDER, "{text}");
    }
}

#[test]
fn guesses_come_with_a_warning() {
    for (text, warning) in [
        ("x = 3, y = 3\nbo$2bo$3o", "no closing"),
        ("x = 3, y = 3\nbo$2bo$3o\n\nso that was it, 2 tries", "no closing"),
        ("x = 3, y = 8\nbo$2bo$3o$", "probably cut short"),
        ("x = 3, y = 3, rule = B3/S23bo$2bo$3o!", "ran into"),
        ("x = 3, y = 3\nbo$2bo$3o\nsorry", "no closing"),
        ("A ship (B36/S23)\nbo$2bo$3o!", "mentions B36/S23"),
        ("0bbo$2bo0o$3o!", "count of 0"),
        ("bo$2bo$3o!\n\nx = 2, y = 1\n2o!", "only the first"),
    ] {
        let pattern = open(text);
        assert_eq!(cells(&pattern), GLIDER, "{text}");
        assert!(pattern.warnings.iter().any(|said| said.contains(warning)), "{text}: {:?}", pattern.warnings);
    }
    assert!(open(".O.\n\n..O\n\nOOO").warnings[0].contains("a row of dead cells"));
    assert!(open("[M2]\n*$\n.*$\n4 1 0 0 0").warnings[0].contains("cut short"));
}

#[test]
fn comments_keep_their_words() {
    let pattern = open(b"#O Soci\xe9t\xe9\n#C  <b>a &amp; b</b>\no!\nOld style.\n#C [[ GRID ]]");
    assert!(pattern.about.author.unwrap().starts_with("Soci") && pattern.warnings[0].contains("not UTF-8"));
    assert_eq!(pattern.about.comments, [" <b>a &amp; b</b>", "Old style.", "[[ GRID ]]"]);
    assert_eq!(open(utf16("\u{feff}#N 🚀\no!", u16::to_be_bytes)).about.name.unwrap(), "🚀");
}
