#![no_main]

use quadlife_core::Tree;
use quadlife_formats::{About, Caption, script};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let comments: Vec<String> = format!("[[ {text}").lines().map(String::from).collect();
    for (name, value) in script::read(&comments).attributes {
        if !matches!(name, "autoplay" | "grid" | "follow" | "theme") {
            assert!(value.split([' ', '/']).all(|number| number.parse::<f64>().is_ok_and(f64::is_finite)), "{value}");
        }
    }
    let shown = Caption::new(About { comments, ..About::default() }, &Tree::default()).presentation();
    assert!([shown.x, shown.y, shown.zoom, shown.speed].into_iter().flatten().all(f64::is_finite));
});
