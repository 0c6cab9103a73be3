//! The library's patterns that the embed build leaves out: parts for machines, and the families' patterns.

use super::Behaviour::*;
use super::Entry;
use super::classics::entry;

const PART: &str = "Parts";
const HISTORY: &str = "History";
const GENERATIONS: &str = "Generations";
const LARGER: &str = "Larger than Life";
const WIREWORLD: &str = "WireWorld";
const OTHER_RULE: &str = "Other rules";

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

#[rustfmt::skip]
pub static EXTRAS: &[Entry] = &[
    entry("herschel", "Herschel", PART, Settles { generation: 128, population: 24 },
        "The signal that most conduits carry. It lets go of a glider at generation 21.",
        "o$3o$obo$2bo!"),
    entry("snark", "Snark", PART, Still,
        "The smallest stable reflector. It turns a glider that comes from the south-west through a right angle.",
        "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$\
         12b2o$12bo$13b3o$15bo!").by("Mike Playle").found(2013),
    entry("buckaroo", "Buckaroo", PART, Oscillates { period: 30 },
        "A queen bee between a block and an eater. Its spark turns a glider through a right angle.",
        "9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo9b2o$9bo9bobo$21bo$21b2o!").by("David Buckingham"),
    entry("eater-2", "Eater 2", PART, Still,
        "Its block swallows a glider on any of four lanes.",
        "3bob2o$b3ob2o$o$b3ob2o$3bobo$3bobo$4bo!").by("David Buckingham"),
    entry("eater-5", "Eater 5", PART, Still,
        "A block, and a tub with a tail. It swallows gliders from two directions.",
        "7b2o$3bo3b2o$2bobo$bobo$bo$2o!"),

    entry("gun-envelope", "Gosper gun's envelope", HISTORY, Fires { period: 30 },
        "The trail shows every cell that the gun needs. Its two blocks are marked.",
        "24.A$22.A.A$12.2A6.2A12.2C$11.A3.A4.2A12.2C$2C8.A5.A3.2A$2C8.A3.A.2A4.A.A$10.A5.A7.A$11.A3.A$12.2A!")
        .under("LifeHistory"),
    entry("eaten-glider", "Glider and eater", HISTORY, Settles { generation: 22, population: 7 },
        "The marks show where the glider set out, after it has gone.",
        ".C$2.C$3C6$8.2A$8.A.A$10.A$10.2A!").under("LifeHistory"),
    entry("r-pentomino-envelope", "R-pentomino's envelope", HISTORY, Settles { generation: 1103, population: 116 },
        "All the ground that five cells cover, and the tracks of six gliders.",
        ".2E$2E$.E!").under("LifeHistory"),

    entry("brians-brain", "Brian's Brain", GENERATIONS, Reaches { generation: 200, population: 6612 },
        "Every cell fires once and then rests, and yet four of them fill the plane with ships.",
        ".A$A$2.A$2.A!").by("Brian Silverman").under("/2/3"),
    entry("brain-oscillator", "Brain oscillator", GENERATIONS, Oscillates { period: 3 },
        "One of the few things in Brian's Brain that stay where they are.",
        ".A$.2BA$A2B$2.A!").under("/2/3"),
    entry("brain-butterfly", "Brain butterfly", GENERATIONS, Travels { period: 4, dx: -1, dy: 1 },
        "A slow ship, in a rule where nearly all fly at the speed of light.",
        "BA$2.B$.ABA!").under("/2/3"),
    entry("star-wars", "Star Wars", GENERATIONS, Reaches { generation: 200, population: 9254 },
        "In Mirek Wojtowicz's rule, six cells send out fleets and build fortresses.",
        "2A$4A!").under("345/2/4"),

    entry("bosco", "Bosco", LARGER, Oscillates { period: 166 },
        "A bug that flies out, bursts, and comes back the way it went.",
        "6bo$4b5o$2b5ob2o$b5o3b2o$b4o5bo$4o5b3o$b4o3b3o$b5ob4o$2b8o$3b7o$4b5o!").by("Kellie Evans").under(BOSCO),
    entry("bug", "Bug", LARGER, Travels { period: 6, dx: 0, dy: -5 },
        "A spaceship of Bosco's rule, in which a cell counts the 121 around it. Most have such a stomach.",
        "2b6o$2b6o$b8o$b8o$10o$3o4b3o$3o4b3o$3o4b3o$b2o4b2o$2b2o2b2o$3b4o!").under(BOSCO),
    entry("jitterbug", "Jitterbug", LARGER, Travels { period: 40, dx: 4, dy: 0 },
        "It dances north and south, and drifts east.",
        "b4o$o4bo$o4b2o$2o2b3o$7o$b4o$b4o$b4o!").by("Dean Hickerson").found(2001).under("R4,C0,M1,S24..38,B22..31,NM"),

    entry("wireworld-clock", "WireWorld clock", WIREWORLD, Oscillates { period: 10 },
        "An electron runs round a loop, and sends another down the wire on each lap.",
        ".BA2C$C4.6CBA8CB$.4C!").under("WireWorld"),
    entry("wireworld-diodes", "WireWorld diodes", WIREWORLD, Oscillates { period: 10 },
        "The upper diode lets electrons through. The lower one faces the other way, and stops them.",
        ".BA2C7.AC$C4.6CBA.7CBAC$.4C7.AC3$.BA2C8.2C$C4.6CBA.10C$.4C8.2C!").under("WireWorld"),

    entry("langtons-ant", "Langton's ant", OTHER_RULE, Reaches { generation: 11_000, population: 834 },
        "After ten thousand steps of muddle, it builds a highway for ever.",
        "B!").by("Chris Langton").found(1986).under("Langtons-Ant"),
    entry("snowflake", "Packard's snowflake", OTHER_RULE, Reaches { generation: 26, population: 1189 },
        "A hexagon freezes when exactly one of its neighbours has.",
        "o!").by("Norman Packard").under("B1/S0123456H"),
];
