//! JSON, and programs' arrays that are spelt like it.

use quadlife_core::Code;
use quadlife_formats::{ReadOptions, read};

use crate::support::*;

#[test]
fn json_is_read_in_each_shape() {
    assert_read_as(
        &GLIDER,
        &[
            "[[0,1,0],[0,0,1],[1,1,1]]",
            "[[1,0],[2,1],[0,2],[1,2],[2,2]]",
            "[[false,true,false],[false,false,true],[true,true,true]]",
            r#"[[null,"X",""],[" "," ","X"],["X","X","X"]]"#,
            r#"[".O.","..O","OOO"]"#,
            r#"["1,0","2,1","0,2","1,2","2,2"]"#,
            "[\n  \" # \",\n  \"  #\",\n  \"###\"\n]",
            r#"[{"x":1,"y":0},{"y":1,"x":2},{"x":0,"y":2},{"x":1,"y":2},{"x":2,"y":2}]"#,
            r#"{"size":[9,9],"tags":["small","ship"],"board":{"cells":[[1.0,0],[2,1],[0,2],[1,2],[2,2]]}}"#,
            r#"{"width":3,"height":3,"cells":[0,1,0,0,0,1,1,1,1]}"#,
            r#"{"rle":"bo$2bo$3o!"}"#,
            r#"{"grid":".O.\n..O\nOOO"}"#,
            "export const glider = [\n  [0, 1, 0], // top\n  [0, 0, 1], /* [1] */\n  [1, 1, 1],\n];\n",
            "cells = [{row: 0, col: 1, alive: true}, {row: 0, col: 2, alive: false}, {row: 1, col: 2, alive: true},\n\
             {row: 2, col: 0, alive: true}, {row: 2, col: 1, alive: true}, {row: 2, col: 2, alive: true}]",
            "import numpy as np\n\nglider = np.array([[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]], dtype=np.uint8)",
            "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
            "let glider: [[u8; 3]; 3] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];",
        ],
    );
}

#[test]
fn brackets_in_notes_are_not_a_board() {
    assert_read_as(
        &GLIDER,
        &[
            "[[ ZOOM 8 ]]\n.O.\n..O\nOOO",
            "[[ \"Hello\" ZOOM 8 ]]\nbo$2bo$3o!",
            "[1] A glider (see [the wiki](wiki), or f(x)\n.x.\n..x\nxxx",
            "Glider: (\"the ant\", 1970; see p. 3/4\n010\n001\n111",
            &format!("# {}, g = [[7, 7], [8, 8]]\n010\n001\n111", "word ".repeat(99)),
            "[3, 3]\n.x.\n..x\nxxx",
        ],
    );
}

#[test]
fn an_object_gives_its_words_and_its_rule() {
    for rule in
        [r#""rule": "23/36""#, r#""rules": {"birth": [3, 6], "survive": [2, 3]}"#, r#"born: "36", survival: 23"#]
    {
        let pattern = open(format!(r#"{{"name": "A <b>", "author": "Me", "cells": [[5, -7]], {rule}}}"#));
        assert_eq!((cells(&pattern), pattern.snapshot.rule.to_string()), (vec![(5, -7)], "B36/S23".into()));
        assert_eq!((pattern.about.name.unwrap(), pattern.about.author.unwrap()), ("A <b>".into(), "Me".into()));
    }
    assert!(open("cells = [[5, 5]]\nrule = \"B36/S23\"").warnings[0].contains("mentions B36/S23"));
    assert_read_as(&[(0, 0), (1, 0)], &["[[1, 1, 0], []]"]);
    assert_read_as(&[], &[r#"{"cells": []}"#]);
}

#[test]
fn an_array_that_is_damaged_or_in_doubt_is_refused_with_the_cause() {
    for (text, cause) in [
        ("[\n[1, 0],\n[2, 1],\n[0,", "cut short"),
        ("[\n[1, 0],\n[2, 1],\n[0, 2, 2]\n]", "row 3 of the array: there are more values"),
        ("[\n[1, 0],\n[2, 1],\n[0, 2.5]\n]", "“2.5”"),
        ("[\n[1, 0],\n[2, 1],,\n[0, 2]\n]", "line 3: the array is damaged"),
        ("[[0, 1, 0],\n[0, 2, 1]]", "“2”"),
        ("[[0,1,0],\n[0,0,1],\n[1,1,1,0]]", "has 4 values"),
        ("[\n'.O.',\n'.?O',\n'OOO'\n]", "“?”"),
        ("[{x: 1, y: 0},\n{x: 2, y: 0, dead: true}]", "the same keys"),
        ("{\"cells\": [[5, 5]],\n\"rule\": \"Wires\"}", "unknown rule"),
        ("{\"name\": \"nothing\"}", "no board"),
        ("{grid: [[1]], cells: [[5, 5]]}", "both “grid” and “cells”"),
        ("a = [[0,1,0],[0,0,1]]\nb = [[1,1,1]]", "not JSON"),
        ("[[0 1 0]\n [0 0 1]]", "not JSON"),
        ("GLIDER = {(1, 0), (2, 1)}", "not JSON"),
        ("int glider[3][3] = {\n{0,1,0},\n{0,0,1},\n{1,1,1}};", "not JSON"),
    ] {
        assert!(refusal(text).to_string().contains(cause), "{text}: {}", refusal(text));
    }
    assert!(open("[[0,1],[1,0]]").warnings[0].contains("two cells wide"));
}

#[test]
fn depth_and_memory_are_bounded() {
    assert_eq!(refusal("[".repeat(1 << 20)).code, Code::Limit);
    assert_eq!(refusal("{a:".repeat(1 << 18)).code, Code::Limit);
    let wide = format!("[{}]", "[0,1,0],".repeat(10_000));
    assert_eq!(
        read(wide.as_bytes(), &ReadOptions { memory_limit: 1 << 20, ..ReadOptions::default() }).unwrap_err().code,
        Code::Memory
    );
}

#[test]
fn other_keys_are_neither_the_board_nor_its_rule() {
    for text in [
        r#"{"glider": [[0,1,0],[0,0,1],[1,1,1]]}"#,
        r#"{"matrix": [[0,1,0],[0,0,1],[1,1,1]], "state": "paused", "colour": {"b": 2}, "s": 3}"#,
    ] {
        assert_eq!(open(text).snapshot, open("bo$2bo$3o!").snapshot, "{text}");
    }
    assert_read_as(&[(1, 0), (0, 1), (1, 1)], &[r#"{"width": 2, "cells": [0, 1, 1, 1]}"#]);
}
