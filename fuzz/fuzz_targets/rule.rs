#![no_main]

use quadlife_core::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in [text, &format!("B3/S23:{text}")] {
        if let Ok(rule) = Rule::parse(text) {
            assert_eq!(Rule::parse(&rule.in_full()), Ok(rule));
        }
    }
});
