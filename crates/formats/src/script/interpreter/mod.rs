//! Going through a script's commands, one by one.

mod marking;

use quadlife_core::{Error, Result, excerpt};

use self::marking::Styles;
use super::colours::Theme;
use super::pastes::Paster;
use super::rewrite::Measure;
use super::tokens::{Tokens, unquoted, zoom};
use super::{Origin, Script, Waypoint};
use crate::malformed;

/// Of marks, and of waypoints.
const MOST_ITEMS: usize = 1000;

/// So that a warning stays short enough to read.
const MOST_NAMED: usize = 30;

/// These are about LifeViewer's own window, controls and bookkeeping. A reader misses nothing without them.
const QUIET: &str = "AGESTATES AUTOHIDEGUI CELLBORDERS DELETERANGE EXCLUSIVEPLAY EXTENDEDTIMING FASTLOOKUP HARDRESET \
    HEIGHT HISTORYFIT HISTORYSTATES IGNOREEXCLUSIVE MAXGRIDSIZE MAXIMIZE NOCOPY NOGRAPH NOPERFWARNING NOREPORT NOSOURCE \
    NOSTEPBACK NOTHROTTLE PLAYTIME POPUPHEIGHT POPUPWIDTH QUALITY RANDDENSITY RANDHEIGHT RANDSEED RANDWIDTH \
    SHOWGENSTATS SHOWINFOBAR SHOWTIMING STATE1FIT SUPPRESS \
    THUMBLAUNCH THUMBNAIL THUMBSIZE THUMBSTART THUMBZOOM TIME TITLE VIEWONLY WIDTH";

/// Commands that are passed over, and take a word that may be spelt like another command.
const TAKE_A_WORD: [&str; 4] = ["INITIAL", "LINEAR", "BEZIER", "SHADER"];

pub(super) struct Interpreter<'a> {
    pub script: Script,
    pub origin: &'a Origin,
    pub tokens: Tokens<'a>,
    pub styles: Styles,
    /// Where in the text the command that is being obeyed begins.
    command_start: usize,
    paster: Paster<'a>,
    theme: Option<Theme>,
    steps_a_second: Option<f64>,
    /// Whether the view that is being described is neither the start's nor a waypoint's, as after `POI`.
    is_aside: bool,
    /// Whether `XOFFSET` or `YOFFSET` moves the pattern away from its pastes.
    is_offset: bool,
}

/// Adds to `script` all that `text` says.
pub(super) fn run(script: Script, text: &str, origin: &Origin) -> Script {
    let mut interpreter = Interpreter {
        script,
        origin,
        tokens: Tokens::new(text),
        styles: Styles::default(),
        command_start: 0,
        paster: Paster::default(),
        theme: None,
        steps_a_second: None,
        is_aside: false,
        is_offset: false,
    };
    while let Some(token) = interpreter.tokens.next() {
        interpreter.command(token, text);
    }
    interpreter.finish()
}

impl Interpreter<'_> {
    fn command(&mut self, token: &str, text: &str) {
        self.command_start = self.tokens.last.start;
        let command = token.to_ascii_uppercase();
        match self.change_cells(&command) {
            Some(Ok(())) => return,
            Some(Err(error)) => {
                self.skip_arguments(&command);
                let words = excerpt(&text[self.command_start..self.tokens.last.end]);
                self.refuse(&words, error);
                self.measure_command(Measure::Refused);
            }
            None if self.obey(&command, token).is_some() => return,
            None => self.skip_arguments(&command),
        }
        if !QUIET.split_ascii_whitespace().any(|quiet| quiet == command) {
            self.pass_over(if token.starts_with('"') { "a caption".into() } else { excerpt(&command) });
        }
    }

    fn finish(mut self) -> Script {
        if self.is_offset && !self.paster.commands.is_empty() {
            self.refuse("XOFFSET or YOFFSET", malformed("cannot be used together with PASTE"));
        }
        let Self { mut script, steps_a_second, paster, theme, .. } = self;
        // With a longer step, LifeViewer takes one for each frame.
        let stride = script.stride.filter(|&stride| stride > 1);
        script.speed = stride.map(|stride| 60.0 * stride as f64).or(steps_a_second).or(script.stride.map(|_| 60.0));
        script.pastes = paster.commands;
        script.colours.complete(theme);
        script
    }

    fn skip_arguments(&mut self, command: &str) {
        if TAKE_A_WORD.contains(&command) {
            self.tokens.next();
        }
        while self.tokens.number().is_some() || self.tokens.has("OFF") || self.tokens.string().is_some() {}
    }

    fn pass_over(&mut self, what: String) {
        if self.script.passed_over.len() < MOST_NAMED && !self.script.passed_over.contains(&what) {
            self.script.passed_over.push(what);
        }
    }

    fn refuse(&mut self, words: &str, error: Error) {
        let (code, message) = (error.code, &error.message);
        let message = format!("“{words}” in its viewer script {message}, so the cells would be wrong");
        self.script.refusal.get_or_insert(Error::new(code, message));
    }

    /// Whether one more may join `count` of some `things`.
    pub fn has_room(&mut self, count: usize, things: &str) -> bool {
        if count == MOST_ITEMS {
            self.pass_over(format!("{things} past the limit of 1,000"));
        }
        count < MOST_ITEMS
    }

    /// `None` for a command that has nothing to do with which cells live.
    fn change_cells(&mut self, command: &str) -> Option<Result<()>> {
        let measure = match command {
            "RLE" if !self.tokens.is_at_an_end() => {
                self.paster.name(&mut self.tokens).map(|name| Measure::Naming(name.into()))
            }
            "PASTE" | "PASTET" | "PASTEMODE" | "PASTEDELTA" | "RECIPE" => {
                self.paster.obey(command, &mut self.tokens, self.origin).map(|()| Measure::Pasting)
            }
            "KILLGLIDERS" => Err(malformed("removes gliders by LifeViewer's own guess")),
            "RANDOMIZE" => Err(malformed("asks for LifeViewer's own random cells")),
            _ => {
                self.is_offset |=
                    ["XOFFSET", "YOFFSET"].contains(&command) && self.tokens.clone().number() != Some(0.0);
                return None;
            }
        };
        Some(measure.map(|measure| self.measure_command(measure)))
    }

    /// `None` for a command that is unknown, or has the wrong arguments.
    fn obey(&mut self, command: &str, token: &str) -> Option<()> {
        let Self { script, tokens, .. } = self;
        let is_at_the_start = script.waypoints.is_empty() && !self.is_aside;
        match command {
            "AUTOSTART" => script.autoplay = Some(!tokens.has("OFF")),
            // With these values they change nothing.
            "ANGLE" | "TILT" | "XOFFSET" | "YOFFSET" => _ = tokens.number().filter(|&number| number == 0.0)?,
            "LAYERS" => _ = tokens.natural().filter(|&layers| layers == 1)?,
            "NOGUI" => script.controls = Some("none"),
            "HEXCELLS" | "SQUARECELLS" => script.hex = Some(command == "HEXCELLS"),
            "GRIDMAJOR" => script.major_lines = Some(tokens.natural()?.min(1 << 16) as u32),
            "STOP" => self.script.stop = if tokens.has("OFF") { None } else { Some(self.ending("")?) },
            "LOOP" => self.script.loop_at = if tokens.has("OFF") { None } else { Some(self.ending("")?) },
            "COLOR" | "COLOUR" => self.colour()?,
            "T" | "PAUSE" | "POI" => self.add_waypoint(command)?,
            "X" | "Y" => self.aim(usize::from(command == "Y"))?,
            "ZOOM" | "Z" => {
                let zoom = zoom(tokens.number()?)?;
                self.waypoint().into_iter().for_each(|waypoint| waypoint.zoom = Some(zoom));
            }
            _ if token.starts_with('"') => self.waypoint().into_iter().for_each(|it| it.caption = unquoted(token)),
            // These cannot change along the way.
            "GRID" if is_at_the_start => script.grid = Some(!tokens.has("OFF")),
            "AUTOFIT" if is_at_the_start => script.follow = Some(!tokens.has("OFF")),
            "GPS" if is_at_the_start => self.steps_a_second = Some(tokens.positive()?),
            "STEP" if is_at_the_start => script.stride = Some(tokens.natural().filter(|&stride| stride > 0)?),
            "TRACK" if is_at_the_start => script.drift = Some(tokens.pair()?),
            "TRACKLOOP" if is_at_the_start => {
                (self.script.loop_at, self.script.drift) = (Some(self.ending("TRACK")?), Some(self.tokens.pair()?));
            }
            "THEME" => match tokens.next().filter(|_| is_at_the_start)? {
                name if name.eq_ignore_ascii_case("custom") => {}
                name => self.theme = Some(Theme::find(name)?),
            },
            _ => self.obey_mark(command)?,
        }
        Some(())
    }

    /// Says what the words of this command, so far, depend on.
    fn measure_command(&mut self, measure: Measure) {
        self.script.measures.push((self.command_start..self.tokens.last.end, measure));
    }

    /// Takes a time, and gives its generation.
    pub fn time(&mut self) -> Option<u64> {
        let time = self.tokens.natural()?;
        self.script.measures.push((self.tokens.last.clone(), Measure::Time(time)));
        Some(self.origin.after(time))
    }

    /// On a board that is saved at `generation` or later, `then` is to stand for the words of this command so far.
    pub fn expires_at(&mut self, generation: u64, then: &'static str) {
        self.measure_command(Measure::Expires { after: generation - self.origin.generation, then });
    }

    /// Takes the time at which playing stops or starts again.
    fn ending(&mut self, then: &'static str) -> Option<u64> {
        let generation = self.time().filter(|&generation| generation > self.origin.generation)?;
        self.expires_at(generation, then);
        Some(generation)
    }

    /// The one that commands apply to now.
    fn waypoint(&mut self) -> Option<&mut Waypoint> {
        let Script { start, waypoints, .. } = &mut self.script;
        (!self.is_aside).then(|| waypoints.last_mut().unwrap_or(start))
    }

    fn aim(&mut self, axis: usize) -> Option<()> {
        let (value, drifts) = (self.tokens.number()?, self.script.waypoints.is_empty() && !self.is_aside);
        self.script.measures.push((self.tokens.last.clone(), Measure::FromMiddle { axis, value, drifts }));
        let place = Some(self.origin.middle()[axis] + value);
        if let Some(Waypoint { x, y, .. }) = self.waypoint() {
            *[x, y][axis] = place;
        }
        Some(())
    }

    fn add_waypoint(&mut self, command: &str) -> Option<()> {
        let latest = self.script.waypoints.last().unwrap_or(&self.script.start).generation;
        // Unless this turns out to be a waypoint, the view that follows belongs to none.
        self.is_aside = true;
        let (generation, pause) = match command {
            "T" => (self.time().filter(|&generation| generation >= latest)?, 0.0),
            "PAUSE" => (latest, self.tokens.number().filter(|&seconds| seconds >= 0.0)?),
            _ => return None,
        };
        // A past waypoint's view becomes the starting one. `SUPPRESS` tells LifeViewer that this is no mistake.
        self.expires_at(generation + u64::from(command == "PAUSE"), "SUPPRESS");
        self.is_aside = !self.has_room(self.script.waypoints.len(), "waypoints");
        if !self.is_aside && (generation > latest || command == "PAUSE") {
            self.script.waypoints.push(Waypoint { generation, pause, ..Waypoint::default() });
        }
        Some(())
    }

    fn colour(&mut self) -> Option<()> {
        let (element, colour) = (self.tokens.next()?.to_ascii_uppercase(), self.tokens.colour()?);
        match self.styles.of(&element) {
            Some((style, "")) => style.colour = Some(colour),
            _ => self.script.colours.set(&element, colour)?,
        }
        Some(())
    }
}
