//! `COLOR` and `THEME`.

use quadlife_core::Rule;
use quadlife_core::rule::history::TRAIL;

use super::tokens::Tokens;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// `None` leaves a colour to the theme.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Colours {
    /// One of ours.
    pub theme: Option<&'static str>,
    /// Of the dead cells.
    pub background: Option<Colour>,
    /// Of the live ones.
    pub cell: Option<Colour>,
    /// Of the lines between cells.
    pub grid: Option<Colour>,
    /// Of the bold ones among those.
    pub major_lines: Option<Colour>,
    /// Of dead cells that have lived. Only History's show.
    pub trail: Option<Colour>,
    /// For states from 2 up. A later one replaces an earlier.
    pub states: Vec<(u8, Colour)>,
}

/// LifeViewer's themes, in the order of their numbers.
const THEMES: [(&str, Theme); 20] = [
    ("mono", Theme::Ours("dark")),
    ("blues", Theme::Ours("ocean")),
    ("fire", Theme::Ours("ember")),
    ("poison", Theme::Ours("phosphor")),
    ("yellow", Theme::Colours { background: [0, 32, 128], cell: [255, 255, 0] }),
    ("gray", Theme::Ours("dark")),
    ("inverse", Theme::Ours("light")),
    ("day", Theme::Ours("light")),
    ("occupied", Theme::Ours("dark")),
    ("red", Theme::Ours("dark")),
    ("lifehistory", Theme::Colours { background: [0, 0, 0], cell: [0, 240, 0] }),
    ("generations", Theme::Ours("ember")),
    ("golly", Theme::Colours { background: [48, 48, 48], cell: [255, 255, 255] }),
    ("mcell", Theme::Colours { background: [0, 0, 0], cell: [255, 255, 0] }),
    ("catagolue", Theme::Colours { background: [192, 255, 238], cell: [0, 0, 0] }),
    ("caterer", Theme::Colours { background: [54, 57, 62], cell: [255, 255, 255] }),
    ("life32", Theme::Colours { background: [255, 255, 255], cell: [0, 0, 128] }),
    ("margolus", Theme::Colours { background: [0, 0, 0], cell: [255, 255, 0] }),
    ("pca", Theme::Ours("dark")),
    ("book", Theme::Ours("paper")),
];

#[derive(Clone, Copy)]
pub enum Theme {
    /// It has a near relation here.
    Ours(&'static str),
    Colours {
        background: Colour,
        cell: Colour,
    },
}

impl Theme {
    /// By its name or its number.
    pub fn find(word: &str) -> Option<Self> {
        let by_name = THEMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        by_name.or_else(|| THEMES.get(word.parse::<usize>().ok()?)).map(|&(_, theme)| theme)
    }
}

/// History's states from 3 up, by LifeViewer's names.
const MARKS: [&str; 4] = ["MARK1", "MARKOFF", "MARK2", "KILL"];

/// The starts of the names of things that only LifeViewer draws: its fades, shadows, graph and controls.
const ITS_OWN: [&str; 19] = [
    "ALIVERAMP",
    "DEADRAMP",
    "DYINGRAMP",
    "LABELSHADOW",
    "ARROWSHADOW",
    "POLYSHADOW",
    "BOUND",
    "STARS",
    "TEXT",
    "ERROR",
    "HELP",
    "GRAPH",
    "UI",
    "TITLE",
    "FULLSCREEN",
    "CLOSE",
    "SELECT",
    "PASTE",
    "ADVANCE",
];

impl Colours {
    /// One for each of the rule's states. Those for 0 and 1 are left to `background` and `cell`.
    pub fn of_states(&self, rule: &Rule) -> Vec<Option<Colour>> {
        let mut colours = vec![None; 256];
        colours[usize::from(TRAIL)] = self.trail.filter(|_| rule.is_history());
        self.states.iter().for_each(|&(state, colour)| colours[usize::from(state)] = Some(colour));
        colours.truncate(rule.states().into());
        colours
    }

    /// `COLOR element colour`. `None` if there is no such element.
    pub(super) fn set(&mut self, element: &str, colour: Colour) -> Option<()> {
        match element {
            "BACKGROUND" | "OFF" | "0" => self.background = Some(colour),
            "ALIVE" | "ON" | "1" => self.cell = Some(colour),
            "GRID" => self.grid = Some(colour),
            "GRIDMAJOR" => self.major_lines = Some(colour),
            "DEAD" | "HISTORY" => self.trail = Some(colour),
            "DYING" => self.states.push((2, colour)),
            _ if ITS_OWN.iter().any(|start| element.starts_with(start)) => {}
            _ => {
                let mark = (3..).zip(MARKS).find(|(_, name)| *name == element).map(|(state, _)| state);
                self.states.push((mark.or_else(|| element.parse().ok())?, colour));
            }
        }
        Some(())
    }

    /// Takes from the script's theme what `COLOR` has left open.
    pub(super) fn complete(&mut self, theme: Option<Theme>) {
        let is_coloured = *self != Self::default();
        match theme {
            Some(Theme::Ours(name)) => self.theme = Some(name),
            Some(Theme::Colours { background, cell }) => {
                (self.background, self.cell) = (self.background.or(Some(background)), self.cell.or(Some(cell)));
            }
            None => {}
        }
        // A script's colours are chosen to lie over black, unless it says otherwise.
        if is_coloured || theme.is_some() {
            let is_light = self.background.is_some_and(|colour| colour.map(u32::from).iter().sum::<u32>() > 450);
            self.theme.get_or_insert(if is_light { "light" } else { "dark" });
        }
    }
}

impl Tokens<'_> {
    /// `255 128 0`, `#ff8000` or `Orange`.
    pub fn colour(&mut self) -> Option<Colour> {
        self.take(hex_or_named).or_else(|| {
            let mut channel = || u8::try_from(self.natural()?).ok();
            Some([channel()?, channel()?, channel()?])
        })
    }
}

/// The two of CSS's spellings that a script may use.
fn hex_or_named(word: &str) -> Option<Colour> {
    let Some(digits) = word.strip_prefix('#') else {
        return csscolorparser::NAMED_COLORS.get(word.into()).copied();
    };
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue]),
        3 => Some([green & 15, blue >> 4, blue & 15].map(|digit| 17 * digit)),
        _ => None,
    }
}

/// Any colour that CSS can spell.
pub fn css_colour(text: &str) -> Option<Colour> {
    let [red, green, blue, _] = csscolorparser::parse(text).ok()?.to_rgba8();
    Some([red, green, blue])
}
