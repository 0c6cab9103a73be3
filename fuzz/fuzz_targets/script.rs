#![no_main]

use quadlife_formats::{Caption, Format, ReadOptions, read, write};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let comments: String = format!("[[ {text}").lines().map(|line| format!("#C {line}\n")).collect();
    let options = ReadOptions { memory_limit: 1 << 24, ..ReadOptions::default() };
    let Ok(pattern) = read(format!("{comments}x = 3, y = 1\n3o!").as_bytes(), &options) else { return };
    let caption = Caption::new(pattern.about, &pattern.snapshot);
    let script = caption.script();
    let places = script.marks.iter().flat_map(|mark| &mark.points).flat_map(|&(x, y)| [x, y]);
    assert!(
        [script.start.x, script.start.y, script.start.zoom, script.speed]
            .into_iter()
            .flatten()
            .chain(places)
            .all(f64::is_finite)
    );
    if let Ok(saved) = write(&pattern.snapshot, &caption.beside(&pattern.snapshot), Format::Macrocell) {
        assert_eq!(read(saved.as_bytes(), &ReadOptions::default()).unwrap().snapshot, pattern.snapshot);
    }
});
