/// Rules that people know by name.
pub const NAMED_RULES: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("34 Life", "B34/S34"),
    ("2x2", "B36/S125"),
    ("Morley", "B368/S245"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("Diamoeba", "B35678/S5678"),
    ("Anneal", "B4678/S35678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("Amoeba", "B357/S1358"),
    ("Coagulations", "B378/S235678"),
    ("Gnarl", "B1/S1"),
    ("Serviettes", "B234/S"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("HoneyLife", "B38/S238"),
    ("Flock", "B3/S12"),
    ("AntiLife", "B0123478/S01234678"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
];

/// Second names, and rules that are too little known for a menu.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("Flakes", "B3/S012345678"),
    ("Persian Rug", "B234/S"),
    ("Pulsar Life", "B3/S238"),
    ("Vote 4/5", "B4678/S35678"),
    ("Assimilation", "B345/S4567"),
    ("Bacteria", "B34/S456"),
    ("DotLife", "B3/S023"),
    ("Geology", "B3578/S24678"),
    ("Grounded Life", "B35/S23"),
    ("H-Trees", "B1/S012345678"),
    ("Holstein", "B35678/S4678"),
    ("Iceballs", "B25678/S5678"),
    ("IronLife", "B36/S238"),
    ("LowDeath", "B368/S238"),
    ("LowLife", "B3/S13"),
    ("Maze with Mice", "B37/S12345"),
    ("Mazectric with Mice", "B37/S1234"),
    ("Pseudo Life", "B357/S238"),
    ("SnowLife", "B3/S1237"),
    ("Stains", "B3678/S235678"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
    ("Conway++", "B3/S234c"),
    ("Conway--", "B3/S2-ei3"),
    ("LeapLife", "B2n3/S23-q"),
    ("Salad", "B2i34c/S2-i3"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("tDryLife", "B37/S2-i34q"),
    ("tHighLife", "B36/S2-i34q"),
    ("Hexagonal Life", "B2/S34H"),
    ("22da", "B2/S2-mH"),
    ("Billiard", "B36-e/S12345"),
    ("Block and Glider", "B3/S234cw7c"),
    ("Butterfly", "B2i34e6i7c/S2-i36n"),
    ("CommonRepl", "B3/S23-ac4eiy6"),
    ("DLife", "B3-n/S23"),
    ("HeptaFish", "B3-e4i5i/S234e"),
    ("Life without Gliders", "B35n/S23"),
    ("Lots of Dots", "B2ikn34e/S023-a4ce"),
    ("MoveIt", "B368/S23cy45-j6n"),
    ("notlife", "B3-q7c/S2-i3-q4q"),
    ("replife", "B34jy6n/S2-i3"),
    ("sansdomino", "B2-a/S014"),
    ("tosc", "B3/S234wz"),
];

/// The same for rules that have a family, under the family's name.
pub const NAMED_FAMILY_RULES: &[(&str, &[(&str, &str)])] = &[
    (
        "History",
        &[
            ("LifeHistory", "LifeHistory"),
            ("HighLifeHistory", "B36/S23History"),
            ("LifeSuper", "LifeSuper"),
            ("LifeInvestigator", "LifeInvestigator"),
        ],
    ),
    (
        "Generations",
        &[
            ("Brian's Brain", "/2/3"),
            ("Star Wars", "345/2/4"),
            ("Frogs", "12/34/3"),
            ("Fireworks", "2/13/21"),
            ("Lava", "12345/45678/8"),
            ("Spirals", "2/234/5"),
        ],
    ),
    (
        "Larger than Life",
        &[
            ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
            ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
            ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
            ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
        ],
    ),
    ("Rule tables", &[("WireWorld", "WireWorld"), ("Langton's Ant", "Langtons-Ant")]),
    ("Von Neumann's", &[("JvN29", "JvN29"), ("Nobili32", "Nobili32"), ("Hutton32", "Hutton32")]),
];

/// The names of the rule tables that these began as.
const OLD_FAMILY_NAMES: &[(&str, &str)] =
    &[("StateInvestigator", "LifeInvestigator"), ("HistoricalLife", "LifeHistory")];

pub(super) fn find(name: &str) -> Option<&'static str> {
    find_among(name, NAMED_RULES.iter().chain(OTHER_NAMES))
}

pub(super) fn find_in_families(name: &str) -> Option<&'static str> {
    find_among(name, NAMED_FAMILY_RULES.iter().flat_map(|(_, rules)| *rules).chain(OLD_FAMILY_NAMES))
}

fn find_among(
    name: &str,
    mut rules: impl Iterator<Item = &'static (&'static str, &'static str)>,
) -> Option<&'static str> {
    let wanted = spelling(name);
    rules.find(|(known, _)| spelling(known) == wanted).map(|&(_, rule)| rule)
}

/// What tells one name from another. Case and a sentence's punctuation do not, and nor does one mark that joins two
/// words, as in `3-4 Life`. Any other mark does: `Conway++` is not `Conway`.
fn spelling(name: &str) -> Vec<char> {
    let marks: Vec<char> = name.chars().filter(|&c| !" _.,;!'\"`()[]‘’“”".contains(c)).collect();
    let is_letter = |at: usize| marks.get(at).is_some_and(char::is_ascii_alphanumeric);
    let joins_words = |at: usize| "-–&+/".contains(marks[at]) && at > 0 && is_letter(at - 1) && is_letter(at + 1);
    (0..marks.len()).filter(|&at| !joins_words(at)).map(|at| marks[at].to_ascii_lowercase()).collect()
}

#[test]
fn every_name_is_distinct_and_gives_its_rule_as_it_is_written_back() {
    for &(name, rule) in
        NAMED_RULES.iter().chain(OTHER_NAMES).chain(NAMED_FAMILY_RULES.iter().flat_map(|(_, rules)| *rules))
    {
        assert_eq!(super::Rule::parse(name).unwrap().to_string(), rule, "{name}");
    }
}
