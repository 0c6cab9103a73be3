//! The page's build: all that an embed has, and the editor, the library's index and the GIF encoder.

mod catalogue;
mod editor;
mod gif;

fn main() {
    console_error_panic_hook::set_once();
}
