//! A soup's words, which say how to make it again.

use quadlife_core::{Result, Rule, Soup, SoupSymmetry};

use crate::{About, link};

impl About {
    /// A name and a comment from which the soup can be made again.
    pub fn of_soup(Soup { width, height, density, symmetry }: &Soup, seed: u64) -> Self {
        let recipe = format!("A random soup: {width} by {height}, density {density}, symmetry {}.", symmetry.name());
        Self { name: Some(format!("Soup {seed}")), author: None, comments: vec![recipe] }
    }

    /// The reverse of `of_soup`.
    pub fn soup(&self) -> Option<(Soup, u64)> {
        let seed = self.name.as_ref()?.strip_prefix("Soup ")?.parse().ok()?;
        let (width, rest) = self.comments.first()?.strip_prefix("A random soup: ")?.split_once(" by ")?;
        let (height, rest) = rest.split_once(", density ")?;
        let (density, symmetry) = rest.strip_suffix('.')?.split_once(", symmetry ")?;
        let (width, height, density) = (width.parse().ok()?, height.parse().ok()?, density.parse().ok()?);
        Some((Soup { width, height, density, symmetry: SoupSymmetry::parse(symmetry).ok()? }, seed))
    }
}

/// The fragment of a link that plays a soup.
pub fn soup_fragment(soup: &Soup, seed: u64, rule: &Rule, memory_limit: usize) -> Result<String> {
    let packed = link::pack(&soup.board(seed, rule, memory_limit)?, &About::of_soup(soup, seed))?;
    let pairs = [("speed", "240"), ("follow", ""), ("autoplay", ""), ("p", &packed)];
    Ok(link::write_fragment(&pairs.map(|(key, value)| (key.into(), value.into()))))
}
