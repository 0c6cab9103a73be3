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
        (zip(&[("a.rle", RLE), ("b\x1b.mc", RLE)]), "“a.rle” and “b\u{fffd}.mc”"),
        (zip(&[("[Content_Types].xml", b""), ("xl/workbook.xml", b"")]), "save it as CSV"),
        (zip(&[("a.zip", &zip(&[("a.rle", RLE)]))]), "unpack it first"),
        (zip(&[("a.rle", b"x = 1, y = 1\n?")]), "line 2: “?” has no meaning in RLE (in “a.rle”)"),
    ] {
        assert!(refusal(&archive).to_string().contains(cause), "{}", refusal(&archive));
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
