//! Answers as people say them.

use std::rc::Rc;

use crate::analysis::{Peak, WhyOpen};
use crate::emitter::{Emitter, greatest_divisor};
use crate::facts::Facts;
use crate::{Analysis, Identity, Kind, names};

/// With its thousands marked.
pub fn grouped(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// As Life's catalogues write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6`.
fn speed((dx, dy): (i64, i64), period: u64) -> (String, &'static str) {
    let (far, near) = (dx.unsigned_abs().max(dy.unsigned_abs()), dx.unsigned_abs().min(dy.unsigned_abs()));
    if near != 0 && near != far {
        return (format!("({far},{near})c/{period}"), "");
    }
    let divisor = greatest_divisor(far, period);
    let unless_one = |lead: &str, number: u64| if number > 1 { format!("{lead}{number}") } else { String::new() };
    (
        format!("{}c{}", unless_one("", far / divisor), unless_one("/", period / divisor)),
        if near == 0 { " orthogonal" } else { " diagonal" },
    )
}

fn heading((dx, dy): (i64, i64)) -> String {
    let (down, across) =
        (["north", "", "south"][(dy.signum() + 1) as usize], ["west", "", "east"][(dx.signum() + 1) as usize]);
    format!("{down}{}{across}", if dx != 0 && dy != 0 { "-" } else { "" })
}

/// `a, b and c`.
fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `2 blocks and pond`. A single one has `one` before it.
pub(crate) fn objects(counts: &[(Rc<str>, usize)], one: &str) -> String {
    const MOST_NAMED: usize = 4;
    let some = |(code, count): &(Rc<str>, usize)| match (names::name_of(code), count) {
        (name, 1) => format!("{one}{}", name.unwrap_or(code)),
        (Some(name), _) => format!("{count} {}", names::plural(name)),
        (None, _) => format!("{count} of {code}"),
    };
    if counts.len() <= MOST_NAMED {
        return listed(counts.iter().map(some).collect());
    }
    let others: usize = counts[MOST_NAMED - 1..].iter().map(|(_, count)| count).sum();
    listed(counts[..MOST_NAMED - 1].iter().map(some).chain([format!("{others} others")]).collect())
}

impl Identity {
    /// For a pattern that was at `generation` when it was asked about.
    pub fn in_words(&self, generation: u64) -> String {
        let (period, (pace, way)) = (self.generations, speed((self.dx, self.dy), self.generations.max(1)));
        let code = self.apgcode.as_ref().map(|code| format!(" Its apgcode is {code}")).unwrap_or_default();
        match self.kind {
            Kind::Dies if period == 0 => "The board is empty.".into(),
            Kind::Dies => format!("Dies at generation {}.", grouped(generation + period)),
            Kind::NotPeriodic => format!("Not periodic within {} generations.", grouped(period)),
            Kind::StillLife => format!("A still life.{code}"),
            Kind::Oscillator => format!("An oscillator of period {period}.{code}"),
            Kind::Spaceship => format!("A spaceship of period {period}, moving at {pace}{way}.{code}"),
        }
    }
}

impl Emitter {
    fn in_words(&self) -> String {
        let (period, kind) = (self.period, self.kind());
        let ways = listed(self.headings.iter().map(|&way| heading(way)).collect());
        let output = objects(&self.output, "one ");
        let pace =
            self.shift.filter(|&shift| shift != (0, 0)).map(|shift| speed(shift, period).0 + " ").unwrap_or_default();
        match kind {
            "puffer" => format!("{pace}period {period} puffer"),
            _ => format!("{pace}period {period} {kind}, {output} {ways}").trim_end().into(),
        }
    }
}

impl Facts {
    fn rows(&self) -> Vec<(&'static str, String)> {
        let (least, most) = (grouped(self.population.0), grouped(self.population.1));
        let mut rows = vec![
            ("population", if least == most { least } else { format!("{least} to {most}") }),
            ("box", format!("{} × {}", self.width, self.height)),
            ("heat", format!("{}", (self.heat * 100.0).round() / 100.0)),
        ];
        for (label, rules) in [("rules", &self.totalistic_rules), ("isotropic", &self.isotropic_rules)] {
            rows.extend(rules.as_ref().map(|(least, most)| (label, format!("{least} to {most}"))));
        }
        rows
    }
}

impl Peak {
    pub fn row(self) -> (&'static str, String) {
        ("peak", format!("{}, at generation {}", grouped(self.population), grouped(self.generation)))
    }
}

impl Analysis {
    pub fn apgcode(&self) -> Option<&str> {
        if let Self::Periodic { identity, .. } = self { identity.apgcode.as_deref() } else { None }
    }

    pub fn name(&self) -> Option<&'static str> {
        self.apgcode().and_then(names::name_of)
    }

    /// Such as `period 30 gun, one glider south-east`. The pattern was at `generation` when it was asked about.
    pub fn summary(&self, generation: u64) -> String {
        match *self {
            Self::Periodic { identity: Identity { kind, generations: period, dx, dy, .. }, .. } => {
                let (name, (pace, way)) =
                    (self.name().map(|name| format!("{name}: ")).unwrap_or_default(), speed((dx, dy), period));
                match kind {
                    Kind::Spaceship => format!("{name}{pace}{way} period {period} spaceship"),
                    Kind::Oscillator => format!("{name}period {period} oscillator"),
                    _ => format!("{name}still life"),
                }
            }
            Self::Dies { at, .. } if at == generation => "no live cells".into(),
            Self::Dies { at, .. } => format!("dies at {at}"),
            Self::Settles { at, .. } if at == generation => "has settled".into(),
            Self::Settles { at, .. } => format!("settles at {at}"),
            Self::Emits(ref emitter) => emitter.in_words(),
            Self::Open { until, why: WhyOpen::TooLarge } => format!("grows too large to follow by {until}"),
            Self::Open { until, why: WhyOpen::Pastes } => format!("its script pastes cells after {until}"),
            Self::Open { until, why: WhyOpen::OutOfTime } => format!("not settled by {until}"),
        }
    }

    /// The rest that is known, as labels and values.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let mut rows: Vec<_> = self.apgcode().map(|code| ("apgcode", code.into())).into_iter().collect();
        if let Some((dx, dy)) = self.shift().filter(|&shift| shift != (0, 0)) {
            rows.push(("moves", format!("({dx}, {dy}), {}", heading((dx, dy)))));
        }
        match self {
            Self::Periodic { facts, .. } => rows.extend(facts.iter().flat_map(|facts| facts.rows())),
            Self::Settles { population, .. } => rows.push(("population", grouped(*population))),
            Self::Emits(emitter) => rows.push(("each period", objects(&emitter.output, "one "))),
            _ => {}
        }
        rows.extend(self.peak().filter(|peak| peak.population > 0).map(Peak::row));
        let standing = match self {
            Self::Open { why: WhyOpen::Pastes, .. } => "none while cells are being pasted".into(),
            Self::Emits(Emitter { observed_to: until, .. }) | Self::Open { until, .. } => {
                format!("only observed, to generation {}", grouped(*until))
            }
            _ => "proved".into(),
        };
        rows.push(("answer", standing));
        rows
    }
}
