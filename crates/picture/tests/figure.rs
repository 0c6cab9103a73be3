use quadlife_core::limits::MAX_COORDINATE;
use quadlife_core::{Cells, Code, Rule, Snapshot, Tree};
use quadlife_picture::{Colour, Figure, Style, Theme};

fn tree(cells: &[(i64, i64)]) -> Tree {
    Tree::from_cells(cells.iter().copied()).unwrap()
}

fn png_as_rgba(file: &[u8]) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

/// Paints an SVG whose paths are all rectangles.
fn svg_as_rgba(text: &str) -> Vec<u8> {
    let numbers =
        |text: &str| -> Vec<usize> { text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect() };
    let document = roxmltree::Document::parse(text).unwrap();
    let size = numbers(document.root_element().attribute("viewBox").unwrap());
    let mut pixels = vec![[0; 4]; size[2] * size[3]];
    for shape in document.descendants().filter(|node| node.has_attribute("fill")) {
        let Colour([r, g, b]) = Colour::parse(shape.attribute("fill").unwrap()).unwrap();
        let scale = shape.attribute("transform").map_or(1, |transform| numbers(transform)[0]);
        let outlines = shape.attribute("d").map_or(size.clone(), numbers);
        for outline in outlines.chunks(5) {
            let [x, y, width, height] = std::array::from_fn(|at| scale * outline[at]);
            (y..y + height).for_each(|y| pixels[y * size[2] + x..][..width].fill([r, g, b, 255]));
        }
    }
    pixels.concat()
}

#[test]
fn every_format_shows_the_same_pixels() {
    let speckles: Vec<_> = (0..40_000).filter(|n| n * n % 7 < 2).map(|n| (n % 201 - 90, n / 201 - 13)).collect();
    let cells = tree(&speckles);
    for (cell_size, grid, longest_side) in [(1, false, 1280), (5, true, 1280), (8, true, 700), (8, false, 60)] {
        let style = Style { cell_size, grid, longest_side, theme: Theme::DARK, margin: 2 };
        let figure = Figure::fit(cells.bounds(), &style).unwrap();
        let pixels = figure.rgba(&Snapshot::of(cells.clone())).unwrap();
        assert!(png_as_rgba(&figure.png(&Snapshot::of(cells.clone())).unwrap()) == pixels, "{style:?}");
        assert!(svg_as_rgba(&figure.svg(&Snapshot::of(cells.clone()), None).unwrap()) == pixels, "{style:?}");
    }
}

#[test]
fn lone_cells_stay_visible_however_far_apart() {
    for far in [700, 5000, 1 << 31, MAX_COORDINATE] {
        let cells = tree(&[(-far, -far), (3, far / 2), (far, far)]);
        let figure = Figure::fit(cells.bounds(), &Style::default()).unwrap();
        assert!((300..=1280).contains(&figure.width()) && figure.height() <= 1280, "{figure:?}");
        let inked = figure
            .rgba(&Snapshot::of(cells.clone()))
            .unwrap()
            .chunks(4)
            .filter(|pixel| pixel[..3] == Theme::LIGHT.cells.0)
            .count();
        assert_eq!(inked as u32, 3 * figure.scale().pow(2));
    }
}

#[test]
fn an_empty_board_is_all_background() {
    let figure = Figure::fit(None, &Style::default()).unwrap();
    assert_eq!(png_as_rgba(&figure.png(&Snapshot::default()).unwrap()), [0xfb, 0xfa, 0xf7, 255].repeat(24 * 24));
}

#[test]
fn a_title_stays_text() {
    let figure = Figure::fit(None, &Style::default()).unwrap();
    let svg = figure.svg(&Snapshot::default(), Some("</title><b>&amp; ]]>\0\u{1b}\u{ffff}\né")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("</title><b>&amp; ]]> é"));
}

#[test]
fn impossible_styles_are_refused() {
    let usual = Style::default();
    for style in
        [Style { margin: u32::MAX, ..usual }, Style { cell_size: 0, ..usual }, Style { longest_side: 8193, ..usual }]
    {
        assert_eq!(Figure::fit(None, &style).unwrap_err().code, Code::Argument);
    }
}

#[test]
fn colours_are_hexadecimal() {
    assert_eq!(Colour::parse("F80").unwrap().to_string(), "#ff8800");
    assert_eq!(Colour::parse("#1d2433"), Ok(Theme::LIGHT.cells));
    for text in ["", "red", "#12345", "+12", "ééé"] {
        assert!(Colour::parse(text).is_err(), "{text}");
    }
}

#[test]
fn each_state_has_its_own_colour_in_every_format() {
    for rule in ["/2/3", "LifeHistory", "/2/256"].map(|rule| Rule::parse(rule).unwrap()) {
        let states: Vec<_> = (1..rule.states()).map(|state| ((i64::from(state), 0), state as u8)).collect();
        let board = Snapshot { cells: Cells::from_states(&states).unwrap(), rule, generation: 0 };
        let figure = Figure::fit(board.cells.bounds(), &Style { cell_size: 1, margin: 0, ..Style::default() }).unwrap();
        let colours = board.rule.colours(Theme::LIGHT.background.0, Theme::LIGHT.cells.0);
        let expected: Vec<u8> = colours[1..].iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        assert!(figure.rgba(&board).unwrap() == expected && png_as_rgba(&figure.png(&board).unwrap()) == expected);
        assert!(svg_as_rgba(&figure.svg(&board, None).unwrap()) == expected);
    }
}
