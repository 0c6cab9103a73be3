use std::io::Write;

use quadlife_core::Code;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::support::*;

const RLE: &[u8] = b"x = 3, y = 3\nbo$2bo$3o!";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let (mut entry, config) =
            archive.new_file(*name).compression_method(CompressionMethod::DEFLATE).start().unwrap();
        let mut measured = config.wrap(std::io::sink());
        measured.write_all(bytes).unwrap();
        entry.write_all(&miniz_oxide::deflate::compress_to_vec(bytes, 1)).unwrap();
        entry.finish(measured.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn the_one_pattern_in_an_archive_is_opened() {
    for archive in [
        zip(&[("glider.rle", RLE)]),
        zip(&[("README.txt", b"3o!"), ("__MACOSX/a/._g.rle", b"\0"), ("a/g.RLE", RLE), ("Wires.rule", b"@RULE")]),
        zip(&[("board.csv", b"0,1,0\n0,0,1\n1,1,1")]),
        zip(&[("glider.rle.gz", &gzip(RLE))]),
        gzip(&zip(&[("glider", RLE)])),
    ] {
        let pattern = open(archive);
        assert_eq!((cells(&pattern), pattern.warnings), (GLIDER.into(), vec![]));
    }
    assert!(open(zip(&[("g.rle", RLE), ("init.lua", b"")])).warnings[0].contains("“init.lua” was not run"));
    assert!(open(zip(&[("g.rle", RLE), ("other.txt", b"3o!")])).warnings[0].contains("“other.txt” was not"));
}

#[test]
fn any_other_archive_is_refused_with_the_cause() {
    for (archive, cause) in [
        (zip(&[]), "no pattern"),
        (zip(&[("a.rle", RLE), ("b\x1b.mc", RLE)]), "2 patterns, so unpack one of them: “a.rle”, “b\u{fffd}.mc”"),
        (zip(&[("[Content_Types].xml", b""), ("xl/workbook.xml", b"")]), "save it as CSV"),
        (zip(&[("a.zip", &zip(&[("a.rle", RLE)]))]), "unpack it first"),
        (zip(&[("a.rle", b"x = 1, y = 1\n?")]), "line 2: “?” has no meaning in RLE (in “a.rle”)"),
    ] {
        assert!(refusal(&archive).to_string().contains(cause), "{}", refusal(&archive));
    }
}

#[test]
fn one_of_several_patterns_can_be_chosen() {
    let archive = zip(&[("a.rle", b"3o!"), ("notes.txt", b"Hello"), ("ships/b.rle", RLE)]);
    assert_eq!(quadlife_formats::patterns_in(&archive).unwrap(), ["a.rle", "ships/b.rle"]);
    let pattern = quadlife_formats::read_one_of(&archive, Some(1), &Default::default()).unwrap();
    assert_eq!((cells(&pattern), pattern.warnings), (GLIDER.into(), vec![]));
}

#[test]
fn a_limit_is_refused_by_its_own_name() {
    let names: Vec<String> = (0..257).map(|i| format!("R{i}.rule")).collect();
    let files: Vec<(&str, &[u8])> =
        names.iter().map(|name| (&name[..], &b"@RULE R"[..])).chain([("a.rle", RLE)]).collect();
    let prose = "Some words about it.\n".repeat(60_000);
    for (file, cause) in [
        (zip(&files), "256 rule files"),
        (format!("3o!\n{}", "@RULE R\n@TABLE\n".repeat(257)).into(), "256 rule files"),
        (format!("{prose}x = 3, y = 1\n3o!").into(), "1 MiB"),
        (format!("{}#C [[ PASTE o! ]]\n3o!", "#C a\n".repeat(300_000)).into(), "262,144 lines"),
    ] {
        assert!(refusal(&file).code == Code::Limit && refusal(&file).message.contains(cause), "{}", refusal(&file));
    }
}

#[test]
fn a_cut_or_damaged_archive_never_gives_other_cells() {
    let whole = zip(&[("glider.rle", RLE)]);
    for length in 4..whole.len() {
        assert!(refusal(&whole[..length]).message.contains("ZIP"), "{length}");
    }
    for at in 4..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 1;
        let read = quadlife_formats::read(&damaged, &Default::default());
        assert!(read.iter().all(|pattern| cells(pattern) == GLIDER), "{at}");
    }
}

#[test]
fn an_archive_that_swells_past_the_limit_is_refused_whatever_size_it_states() {
    let mut bomb = zip(&[("a.rle", &vec![b'b'; 257 << 20])]);
    assert_eq!(refusal(&bomb).code, Code::Limit);
    let directory = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&9u32.to_le_bytes());
    assert_eq!(refusal(&bomb).code, Code::Limit);
}
