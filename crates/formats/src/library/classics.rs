//! The library's patterns.

use super::Behaviour::{self, *};
use super::Entry;

const STILL_LIFE: &str = "Still lifes";
const OSCILLATOR: &str = "Oscillators";
const SPACESHIP: &str = "Spaceships";
const GUN: &str = "Guns";
const METHUSELAH: &str = "Methuselahs";
const PUFFER: &str = "Puffers";
const GROWTH: &str = "Infinite growth";
const OTHER_RULE: &str = "Other rules";

type Text = &'static str;

pub(super) const fn entry(id: Text, name: Text, category: Text, behaviour: Behaviour, blurb: Text, rle: Text) -> Entry {
    Entry { id, name, category, discoverer: None, year: None, blurb, behaviour, rule: "B3/S23", rle }
}

impl Entry {
    pub(super) const fn by(self, discoverer: Text) -> Self {
        Self { discoverer: Some(discoverer), ..self }
    }

    pub(super) const fn found(self, year: u16) -> Self {
        Self { year: Some(year), ..self }
    }

    pub(super) const fn under(self, rule: Text) -> Self {
        Self { rule, ..self }
    }
}

#[rustfmt::skip]
pub static CLASSICS: &[Entry] = &[
    entry("block", "Block", STILL_LIFE, Still,
        "The commonest still life: each cell has exactly three neighbours.",
        "2o$2o!"),
    entry("beehive", "Beehive", STILL_LIFE, Still,
        "A ring of six cells, often left behind in groups of four.",
        "b2o$o2bo$b2o!"),
    entry("loaf", "Loaf", STILL_LIFE, Still,
        "A lopsided ring that turns up in most soups.",
        "b2o$o2bo$bobo$2bo!"),
    entry("boat", "Boat", STILL_LIFE, Still,
        "The only still life of five cells.",
        "2o$obo$bo!"),
    entry("tub", "Tub", STILL_LIFE, Still,
        "Four cells around an empty one.",
        "bo$obo$bo!"),
    entry("pond", "Pond", STILL_LIFE, Still,
        "A ring that two gliders can make.",
        "b2o$o2bo$o2bo$b2o!"),
    entry("eater", "Eater 1", STILL_LIFE, Still,
        "It swallows a glider and mends itself.",
        "2o$obo$2bo$2b2o!"),

    entry("blinker", "Blinker", OSCILLATOR, Oscillates { period: 2 },
        "The smallest oscillator: a row, then a column.",
        "3o!").by("John Conway"),
    entry("toad", "Toad", OSCILLATOR, Oscillates { period: 2 },
        "Two offset rows that puff out and back.",
        "b3o$3o!").by("Simon Norton").found(1970),
    entry("beacon", "Beacon", OSCILLATOR, Oscillates { period: 2 },
        "Two blocks whose touching corners flash.",
        "2o$o$3bo$2b2o!").by("John Conway").found(1970),
    entry("clock", "Clock", OSCILLATOR, Oscillates { period: 2 },
        "Six cells that seem to tick back and forth.",
        "2bo$obo$bobo$bo!").by("Simon Norton").found(1970),
    entry("pulsar", "Pulsar", OSCILLATOR, Oscillates { period: 3 },
        "Large and symmetric, yet common in soups.",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b\
         3o!").by("John Conway").found(1970),
    entry("octagon-2", "Octagon 2", OSCILLATOR, Oscillates { period: 5 },
        "A ring that folds inward and opens again.",
        "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!").found(1971),
    entry("figure-eight", "Figure eight", OSCILLATOR, Oscillates { period: 8 },
        "Two squares that melt into each other and part.",
        "3o$3o$3o$3b3o$3b3o$3b3o!").by("Simon Norton").found(1970),
    entry("koks-galaxy", "Kok's galaxy", OSCILLATOR, Oscillates { period: 8 },
        "Four arms that curl and uncurl.",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!").by("Jan Kok").found(1971),
    entry("tumbler", "Tumbler", OSCILLATOR, Oscillates { period: 14 },
        "Two halves that turn each other upside down.",
        "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!").by("George Collins").found(1970),
    entry("pentadecathlon", "Pentadecathlon", OSCILLATOR, Oscillates { period: 15 },
        "What a row of ten cells turns into.",
        "2bo4bo$2ob4ob2o$2bo4bo!").by("John Conway").found(1970),
    entry("queen-bee-shuttle", "Queen bee shuttle", OSCILLATOR, Oscillates { period: 30 },
        "The bee lays a beehive at each turn, and a block clears it away.",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!").by("Bill Gosper").found(1970),
    entry("twin-bees-shuttle", "Twin bees shuttle", OSCILLATOR, Oscillates { period: 46 },
        "A mirrored pair that sweeps to and fro between blocks.",
        "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!").by("Bill Gosper").found(1971),

    entry("glider", "Glider", SPACESHIP, Travels { period: 4, dx: 1, dy: 1 },
        "The smallest spaceship, and the signal in most Life machines.",
        "bo$2bo$3o!").by("Richard Guy"),
    entry("lwss", "Lightweight spaceship", SPACESHIP, Travels { period: 4, dx: -2, dy: 0 },
        "The smallest ship that flies along a row.",
        "bo2bo$o$o3bo$4o!").by("John Conway").found(1970),
    entry("mwss", "Middleweight spaceship", SPACESHIP, Travels { period: 4, dx: -2, dy: 0 },
        "One cell longer than the lightweight, with a spark on its back.",
        "3bo$bo3bo$o$o4bo$5o!").by("John Conway").found(1970),
    entry("hwss", "Heavyweight spaceship", SPACESHIP, Travels { period: 4, dx: -2, dy: 0 },
        "The longest of its family that flies without an escort.",
        "3b2o$bo4bo$o$o5bo$6o!").by("John Conway").found(1970),
    entry("schick-engine", "Schick engine", SPACESHIP, Travels { period: 12, dx: -6, dy: 0 },
        "Two lightweight ships tow a plume that burns away.",
        "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!").by("Paul Schick").found(1972),
    entry("weekender", "Weekender", SPACESHIP, Travels { period: 7, dx: 0, dy: -2 },
        "A broad ship found by computer search.",
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!")
        .by("David Eppstein").found(2000),
    entry("loafer", "Loafer", SPACESHIP, Travels { period: 7, dx: -1, dy: 0 },
        "A small, slow ship that pushes a loaf along.",
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!").by("Josh Ball").found(2013),
    entry("copperhead", "Copperhead", SPACESHIP, Travels { period: 10, dx: 0, dy: -1 },
        "Small and slow, and overlooked for decades.",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!").by("zdr").found(2016),

    entry("gosper-glider-gun", "Gosper glider gun", GUN, Fires { period: 30 },
        "The first pattern shown to grow for ever: two queen bees collide to make gliders.",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b\
         2o!").by("Bill Gosper").found(1970),
    entry("simkin-glider-gun", "Simkin glider gun", GUN, Fires { period: 120 },
        "Blocks pass a burst of activity round a loop.",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!")
        .by("Michael Simkin").found(2015),

    entry("r-pentomino", "R-pentomino", METHUSELAH, Settles { generation: 1103, population: 116 },
        "Five cells whose long career gave the first sight of a glider.",
        "b2o$2o$bo!").by("John Conway"),
    entry("b-heptomino", "B-heptomino", METHUSELAH, Settles { generation: 148, population: 28 },
        "It lunges forward, and drives many puffers.",
        "ob2o$3o$bo!"),
    entry("pi-heptomino", "Pi-heptomino", METHUSELAH, Settles { generation: 173, population: 55 },
        "A common burst that keeps its mirror symmetry.",
        "3o$obo$obo!"),
    entry("thunderbird", "Thunderbird", METHUSELAH, Settles { generation: 243, population: 46 },
        "Two rows of three that spread like wings.",
        "3o2$bo$bo$bo!"),
    entry("diehard", "Diehard", METHUSELAH, Vanishes { generation: 130 },
        "Seven cells that struggle on and leave nothing.",
        "6bo$2o$bo3b3o!"),
    entry("acorn", "Acorn", METHUSELAH, Settles { generation: 5206, population: 633 },
        "Seven cells that grow into a forest.",
        "bo$3bo$2o2b3o!").by("Charles Corderman"),
    entry("rabbits", "Rabbits", METHUSELAH, Settles { generation: 17331, population: 1744 },
        "Nine cells that breed far beyond the acorn.",
        "o3b3o$3o2bo$bo!").by("Andrew Trevorrow").found(1986),
    entry("blom", "Blom", METHUSELAH, Settles { generation: 23314, population: 2740 },
        "Thirteen cells that take a long time to cool.",
        "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!").by("Dean Hickerson").found(2002),

    entry("puffer-train", "Puffer train", PUFFER, Puffs { period: 20, dx: 10, dy: 0 },
        "Two lightweight ships escort an engine that trails a wide cloud of smoke.",
        "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!").by("Bill Gosper"),
    entry("blinker-puffer", "Blinker puffer 1", PUFFER, Puffs { period: 8, dx: -4, dy: 0 },
        "It leaves a tidy line of blinkers.",
        "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!").by("Robert Wainwright").found(1984),
    entry("space-rake", "Space rake", PUFFER, Puffs { period: 20, dx: 10, dy: 0 },
        "A puffer whose only exhaust is gliders.",
        "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4\
         b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"),

    entry("noahs-ark", "Noah's ark", GROWTH, GrowsLinearly,
        "Two switch engines that keep each other going.",
        "10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!").by("Charles Corderman").found(1971),
    entry("ten-cell-growth", "Ten-cell growth", GROWTH, GrowsLinearly,
        "No fewer cells can grow for ever. It becomes an engine that lays blocks.",
        "6bo$4bob2o$4bobo$4bo$2bo$obo!").by("Paul Callahan").found(1997),
    entry("five-by-five-growth", "Five-by-five growth", GROWTH, GrowsLinearly,
        "Endless growth from a small square.",
        "3obo$o$3b2o$b2obo$obobo!").by("Paul Callahan"),
    entry("one-row-growth", "One-row growth", GROWTH, GrowsLinearly,
        "A single row that launches two engines.",
        "8ob5o3b3o6b7ob5o!").by("Paul Callahan").found(1998),
    entry("max", "Max", GROWTH, GrowsQuadratically,
        "Four corners race apart and fill the plane with stripes.",
        "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob\
         3o$o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$o5b\
         2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$b2o9b\
         2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$6b2o4b\
         3o$7b3o$8bo!").by("Tim Coe").found(1995),

    entry("replicator", "HighLife replicator", OTHER_RULE, Replicates { generation: 12, copies: 2 },
        "It copies itself along a diagonal.",
        "2b3o$bo2bo$o3bo$o2bo$3o!").by("Nathan Thompson").found(1994).under("B36/S23"),
    entry("bomber", "HighLife bomber", OTHER_RULE, Travels { period: 48, dx: -8, dy: -8 },
        "A blinker tames a replicator into a spaceship.",
        "b3o$o5b2o$o4bo$o8bo$9bo$2bo6bo$bo$bo4$5bobo$5b3o$5b2o!").under("B36/S23"),
    entry("fredkin-loaf", "Fredkin loaf", OTHER_RULE, Replicates { generation: 8, copies: 9 },
        "Under this rule, every pattern copies itself.",
        "b2o$o2bo$bobo$2bo!").under("B1357/S02468"),
    entry("moon", "Seeds moon", OTHER_RULE, Travels { period: 1, dx: -1, dy: 0 },
        "No cell survives in Seeds, yet this ship flies at the speed of light.",
        "bo$o$o$bo!").under("B2/S"),
    entry("persian-rug", "Persian rug", OTHER_RULE, GrowsQuadratically,
        "A block weaves an ever larger carpet.",
        "2o$2o!").under("B234/S"),
    entry("maze", "Maze", OTHER_RULE, GrowsQuadratically,
        "A small seed grows winding corridors.",
        "b2o$2o$bo2$3b3o!").under("B3/S12345"),
];
