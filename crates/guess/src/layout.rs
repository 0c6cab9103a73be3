//! How a row divides into values.

/// A comma comes last, since beside any of the others it is a decimal mark.
pub const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// `.O.`: each character is a value, and a space or a comma is a blank one.
    Picture,
    /// `0 1 0`: any amount of space parts two values, so none is blank.
    Words,
    /// `0,1,0`: CSV, with this delimiter.
    Fields(char),
}

pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c)
}

/// A row without the brackets or bars around it, as in `(3, 4),` or `| X | O |`.
pub fn unframed(row: &str) -> &str {
    let inside = |(open, close)| row.trim().trim_end_matches(',').strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']'), ('|', '|')].into_iter().find_map(inside).unwrap_or(row)
}

/// The values of a row that are not blank, whatever its layout.
pub fn fields(row: &str) -> impl Iterator<Item = &str> + Clone {
    unframed(row).split(is_gap).map(unquoted).filter(|field| !field.is_empty())
}

fn unquoted(value: &str) -> &str {
    value.trim().trim_matches(['"', '\'', '“', '”']).trim()
}

impl Layout {
    /// For a row that is known to be no picture.
    pub fn of_fields(row: &str) -> Self {
        // Tabs that only start a row are its indent, and a mark that only ends it parts nothing.
        let inside = unframed(row).trim_start_matches('\t').trim_end_matches([';', ' ']);
        let is_tabbed = row.starts_with('\t') && row.ends_with('\t');
        let is_used = |&delimiter: &char| inside.contains(delimiter) || (delimiter == '\t' && is_tabbed);
        DELIMITERS.into_iter().find(is_used).map_or(Self::Words, Self::Fields)
    }

    /// A blank value is empty.
    pub fn values(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        let row = unframed(row);
        match self {
            Self::Picture => Box::new(row.trim_end().split_inclusive(|_| true).map(|it| it.trim_matches(is_gap))),
            Self::Words => Box::new(row.trim_end_matches(is_gap).split_whitespace().map(unquoted)),
            Self::Fields(delimiter) => Box::new(row.trim_end_matches([';', ' ']).split(delimiter).map(unquoted)),
        }
    }
}
