//! The LifeViewer commands in a pattern's comments, such as `[[ ZOOM 8 AUTOSTART ]]`, in our own terms: places on the
//! board, pixels a cell, generations a second.

mod marks;
mod origin;
mod pastes;
mod tokens;

use quadlife_core::{Paste, excerpt};

use self::marks::Styles;
pub use self::marks::{Mark, Shape, Style};
pub use self::origin::Origin;
use self::pastes::Paster;
pub use self::tokens::css_colour;
use self::tokens::{Tokens, unquoted};

/// Of each of marks, waypoints and pastes.
const MOST: usize = 1000;

/// Each setting means what the element's attribute of that name does. `None` leaves it to the element.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub speed: Option<f64>,
    pub stop: Option<u64>,
    pub loop_at: Option<u64>,
    pub autoplay: Option<bool>,
    pub grid: Option<bool>,
    pub follow: Option<bool>,
    pub theme: Option<&'static str>,
    /// How far the camera moves in a generation.
    pub drift: Option<(f64, f64)>,
    pub background: Option<[u8; 3]>,
    pub cell_colour: Option<[u8; 3]>,
    pub grid_colour: Option<[u8; 3]>,
    pub marks: Vec<Mark>,
    /// The starting view.
    pub start: Waypoint,
    /// In order of time.
    pub waypoints: Vec<Waypoint>,
    /// In order of generation.
    pub pastes: Vec<Paste>,
    /// The commands that were not obeyed, each once.
    pub passed_over: Vec<String>,
}

/// A view that the camera eases to. What it leaves out stays as it was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub generation: u64,
    /// The seconds that the board waits for the camera, at the generation of the waypoint before.
    pub pause: f64,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub zoom: Option<f64>,
    pub caption: Option<String>,
}

/// LifeViewer's themes, by number and by name, that have a near relation here.
const THEMES: [(&[&str], &str); 6] = [
    (&["0", "mono"], "dark"),
    (&["1", "blues"], "ocean"),
    (&["2", "fire"], "ember"),
    (&["3", "poison"], "phosphor"),
    (&["6", "inverse"], "light"),
    (&["book"], "paper"),
];

/// Commands that are passed over, and take a word that may be spelt like another.
const TAKE_A_WORD: [&str; 5] = ["RECIPE", "INITIAL", "LINEAR", "BEZIER", "ICONS"];

impl Script {
    pub fn read(comments: &[String], origin: &Origin) -> Self {
        let start = Waypoint { generation: origin.generation, ..Waypoint::default() };
        let script = Self { start, ..Self::default() };
        if !cfg!(feature = "scripts") {
            return script;
        }
        let joined = comments.join(" ");
        let (styles, paster, tokens) = (Styles::default(), Paster::new(), Tokens::new(&joined));
        Interpreter { script, origin, tokens, styles, paster, steps_a_second: None, step: None, is_in_a_poi: false }
            .run()
    }

    /// Whether any of it would mean something else from another box.
    pub fn has_places(&self) -> bool {
        let is_placed = |waypoint: &Waypoint| waypoint.x.is_some() || waypoint.y.is_some();
        !self.marks.is_empty() || !self.pastes.is_empty() || !self.waypoints.is_empty() || is_placed(&self.start)
    }

    /// Whether any of it would mean something else from another generation.
    pub fn has_times(&self) -> bool {
        let is_timed = |mark: &Mark| mark.style.generations.is_some() || mark.style.drift.or(self.drift).is_some();
        self.stop.or(self.loop_at).is_some()
            || !self.pastes.is_empty()
            || !self.waypoints.is_empty()
            || self.marks.iter().any(is_timed)
    }
}

struct Interpreter<'a> {
    script: Script,
    origin: &'a Origin,
    tokens: Tokens<'a>,
    styles: Styles,
    paster: Paster<'a>,
    steps_a_second: Option<f64>,
    step: Option<u64>,
    /// A point of interest's view is not the start's, nor any waypoint's.
    is_in_a_poi: bool,
}

impl Interpreter<'_> {
    fn run(mut self) -> Script {
        while let Some(token) = self.tokens.next() {
            let command = token.to_ascii_uppercase();
            if self.obey(&command, token).is_none() {
                self.pass_over(command, token);
            }
        }
        let Self { mut script, steps_a_second, step, .. } = self;
        script.speed =
            step.filter(|&step| step > 1).map(|step| 60.0 * step as f64).or(steps_a_second).or(step.map(|_| 60.0));
        script.pastes.sort_by_key(|paste| paste.generation);
        // A script's colours are chosen to lie over black.
        if script.background.or(script.cell_colour).or(script.grid_colour).is_some() {
            let is_light = script.background.is_some_and(|colour| colour.map(u32::from).iter().sum::<u32>() > 450);
            script.theme.get_or_insert(if is_light { "light" } else { "dark" });
        }
        script
    }

    fn pass_over(&mut self, command: String, token: &str) {
        let is_meant = self.tokens.is_surely_script || (token == command && token.starts_with(char::is_alphabetic));
        let name = if token.starts_with('"') { "a caption".into() } else { excerpt(&command) };
        if is_meant && !self.script.passed_over.contains(&name) && self.script.passed_over.len() < MOST {
            self.script.passed_over.push(name);
        }
        if TAKE_A_WORD.contains(&command.as_str()) {
            self.tokens.next();
        }
        while self.tokens.number().is_some() || self.tokens.has("OFF") || self.tokens.string().is_some() {}
    }

    /// `None` for a command that is unknown, or has the wrong arguments.
    fn obey(&mut self, command: &str, token: &str) -> Option<()> {
        let Self { script, origin, tokens, .. } = self;
        let count = |tokens: &mut Tokens| tokens.natural().filter(|&count| count > 0);
        let is_at_the_start = script.waypoints.is_empty() && !self.is_in_a_poi;
        match command {
            _ if [script.marks.len(), script.waypoints.len(), script.pastes.len()].contains(&MOST) => return None,
            "AUTOSTART" => script.autoplay = Some(!tokens.has("OFF")),
            "STOP" => script.stop = if tokens.has("OFF") { None } else { Some(origin.after(count(tokens)?)) },
            "LOOP" => script.loop_at = if tokens.has("OFF") { None } else { Some(origin.after(count(tokens)?)) },
            "COLOR" | "COLOUR" => self.colour()?,
            "T" | "PAUSE" | "POI" | "ZOOM" | "Z" | "X" | "Y" => self.steer(command)?,
            _ if token.starts_with('"') => self.waypoint()?.caption = unquoted(token),
            // These cannot change along the way.
            "GRID" if is_at_the_start => script.grid = Some(!tokens.has("OFF")),
            "AUTOFIT" if is_at_the_start => script.follow = Some(!tokens.has("OFF")),
            "GPS" if is_at_the_start => self.steps_a_second = Some(tokens.positive()?),
            "STEP" if is_at_the_start => self.step = Some(count(tokens)?),
            "TRACK" if is_at_the_start => script.drift = Some(tokens.pair()?),
            "TRACKLOOP" if is_at_the_start => {
                (script.loop_at, script.drift) = (Some(origin.after(count(tokens)?)), Some(tokens.pair()?));
            }
            "THEME" => {
                let name = tokens.next().filter(|_| is_at_the_start)?.to_ascii_lowercase();
                script.theme = Some(THEMES.iter().find(|(names, _)| names.contains(&name.as_str()))?.1);
            }
            "RLE" | "PASTE" | "PASTET" | "PASTEMODE" => {
                self.paster.obey(command, tokens, origin, &mut script.pastes)?
            }
            _ => self.styles.obey(command, tokens, origin, &mut script.marks)?,
        }
        Some(())
    }

    /// The one that commands apply to now.
    fn waypoint(&mut self) -> Option<&mut Waypoint> {
        let Script { start, waypoints, .. } = &mut self.script;
        (!self.is_in_a_poi).then(|| waypoints.last_mut().unwrap_or(start))
    }

    fn steer(&mut self, command: &str) -> Option<()> {
        let (middle, latest) =
            (self.origin.middle(), self.script.waypoints.last().unwrap_or(&self.script.start).generation);
        match command {
            "X" => self.waypoint()?.x = Some(middle.0 + self.tokens.number()?),
            "Y" => self.waypoint()?.y = Some(middle.1 + self.tokens.number()?),
            "ZOOM" | "Z" => self.waypoint()?.zoom = Some(self.tokens.zoom()?),
            _ => {
                // Unless it turns out to be a waypoint, the view that follows belongs to none.
                self.is_in_a_poi = true;
                let (generation, pause) = match command {
                    "T" => (Some(self.origin.after(self.tokens.natural()?)).filter(|&at| at >= latest)?, 0.0),
                    "PAUSE" => (latest, self.tokens.number().filter(|&seconds| seconds >= 0.0)?),
                    _ => return None,
                };
                self.is_in_a_poi = false;
                if generation > latest || command == "PAUSE" {
                    self.script.waypoints.push(Waypoint { generation, pause, ..Waypoint::default() });
                }
            }
        }
        Some(())
    }

    fn colour(&mut self) -> Option<()> {
        let (element, colour) = (self.tokens.next()?.to_ascii_uppercase(), self.tokens.colour()?);
        let coloured = match element.as_str() {
            "BACKGROUND" | "0" => &mut self.script.background,
            "ALIVE" | "1" => &mut self.script.cell_colour,
            "GRID" => &mut self.script.grid_colour,
            kind => &mut self.styles.of(kind).filter(|(_, rest)| rest.is_empty())?.0.colour,
        };
        *coloured = Some(colour);
        Some(())
    }
}
