#![no_main]

use quadlife_core::Cells;
use quadlife_formats::{apgcode, library};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for code in [text, &format!("xp2_{text}")] {
        if let Ok(cells) = apgcode::decode(code)
            && let Some(body) = apgcode::encode(&cells)
        {
            let again = apgcode::decode(&format!("xp2_{body}")).unwrap();
            assert!(Cells::from(again) == Cells::from(cells).placed_at(0, 0).unwrap());
        }
    }
    if let Ok(pattern) = library::open(text) {
        quadlife_fuzz::check(&pattern, text.len());
    }
});
