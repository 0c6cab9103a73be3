use super::Rule;
use super::cell::{self, CENTRE, E, HEXAGONAL, N, NW, S, SE, W};

fn rule(text: &str) -> Rule {
    Rule::parse(text).unwrap()
}

#[test]
fn punctuation_counts_only_where_it_carries_meaning() {
    for (typed, meant) in [
        ("conway ++", "B3/S234c"),
        ("Conway--", "B3/S2-ei3"),
        ("Conway’s life", "B3/S23"),
        ("“Life”", "B3/S23"),
        ("game_of_life", "B3/S23"),
        ("3-4 Life", "B34/S34"),
        ("day-and-night", "B3678/S34678"),
        ("DayNight", "B3678/S34678"),
        ("Day+Night", "B3678/S34678"),
        ("leaplifeHistory:T9", "B2n3/S23-qHistory:T9,9"),
    ] {
        assert_eq!(rule(typed).to_string(), meant, "{typed}");
    }
    for typed in ["Conway+", "Conway+-", "Life++", "Life*", "-Life", "Life²", "HighLife+", "Life/"] {
        assert!(Rule::parse(typed).is_err(), "{typed}");
    }
}

#[test]
fn hexagonal_letters_are_written_back_in_one_form() {
    for (typed, written) in [
        ("b2os2m34h", "B2o/S2m34H"),
        ("2m34/2oH", "B2o/S2m34H"),
        ("B2-mp/S2-op3omp4H", "B2o/S2m34H"),
        ("B2/S2poH", "B2/S2-mH"),
        ("B2omp/S34H", "B2/S34H"),
        ("B2-omp3/SH", "B3/SH"),
    ] {
        assert_eq!(rule(typed).to_string(), written);
        assert_eq!(rule(typed), rule(written));
    }
    for typed in ["B1o/SH", "B5p/SH", "B2a/SH", "B2o/S", "B2o/SV", "B7/SH"] {
        assert!(Rule::parse(typed).is_err(), "{typed}");
    }
}

/// The arrangements of neighbours that give birth.
fn births(conditions: &str) -> Vec<usize> {
    let table = rule(&format!("B{conditions}/SH")).table;
    (0..=cell::ALL).filter(|&cells| cells & !HEXAGONAL == 0 && table.get(cells)).collect()
}

#[test]
fn each_hexagonal_letter_is_one_arrangement_in_all_its_turns_and_mirror_images() {
    // On the sheared grid, these are a sixth of a turn and a reflection.
    let symmetries: [fn(i64, i64) -> _; 2] = [|x, y| (x - y, x), |x, y| (y, x)];
    for (letter, example, count) in [
        ("2o", W | NW, 6),
        ("2m", W | N, 6),
        ("2p", W | E, 3),
        ("3o", W | NW | N, 6),
        ("3m", W | NW | E, 12),
        ("3p", NW | E | S, 2),
        ("4o", W | NW | N | E, 6),
        ("4m", W | NW | N | SE, 6),
        ("4p", NW | N | SE | S, 3),
    ] {
        let births = births(letter);
        assert!(births.len() == count && births.contains(&example), "{letter}");
        for (symmetry, &cells) in
            symmetries.iter().flat_map(|symmetry| births.iter().map(move |cells| (symmetry, cells)))
        {
            let turned = cell::gather(|x, y| {
                let (from_x, from_y) = symmetry(x, y);
                cell::at(x, y) & HEXAGONAL != 0 && cells & cell::at(from_x, from_y) != 0
            });
            assert!(births.contains(&turned), "{letter}");
        }
    }
}

/// MCell gives this rule as sums of weights, one power of two for each neighbour.
#[test]
fn callahans_rule_is_the_one_that_mcell_runs() {
    let table = rule("B2o/S2m34H").table;
    for cells in 0..=cell::ALL {
        let sum: u32 = (0..).zip([NW, N, E, SE, S, W]).filter(|(_, at)| cells & at != 0).map(|(i, _)| 1 << i).sum();
        let is_born = [3, 6, 12, 24, 33, 48].contains(&sum);
        let survives = [5, 10, 17, 20, 34, 40].contains(&sum) || matches!(sum.count_ones(), 3 | 4);
        assert_eq!(table.get(cells), if cells & CENTRE == 0 { is_born } else { survives });
    }
}
