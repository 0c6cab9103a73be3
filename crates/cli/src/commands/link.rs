use quadlife_formats::link::{pack, write_fragment};

use crate::failure::Outcome;
use crate::input::Input;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  quadlife link acorn.rle
  quadlife link acorn.rle --base /life/ --autoplay";

/// Prints a link that opens a pattern in the Quadlife page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Link {
    #[command(flatten)]
    input: Input,

    /// Where you host the page: its folder, or the page itself
    #[arg(long, value_name = "URL", value_parser = page_at, default_value = "index.html")]
    base: String,

    /// Opens playing
    #[arg(long)]
    autoplay: bool,
}

impl Link {
    pub fn execute(&self) -> Outcome {
        let pattern = self.input.read()?;
        let mut pairs = vec![("p".into(), pack(&pattern.snapshot, &pattern.about)?)];
        pairs.extend(self.autoplay.then(|| ("autoplay".into(), String::new())));
        terminal::print(&format!("{}#{}\n", self.base, write_fragment(&pairs)))
    }
}

pub fn page_at(base: &str) -> Result<String, &'static str> {
    if base.is_empty() || base.contains(|c: char| c == '#' || c.is_whitespace() || c.is_control()) {
        return Err("give an address with no # and no spaces");
    }
    let is_page = base.ends_with(".html") || base.contains('?');
    Ok(if is_page { base.into() } else { format!("{}/index.html", base.trim_end_matches('/')) })
}
