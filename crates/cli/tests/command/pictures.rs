use quadlife_core::{Options, Rect, Universe};

use crate::folder::{Folder, text};

const LIGHT: [[u8; 3]; 2] = [[0xfb, 0xfa, 0xf7], [0x1d, 0x24, 0x33]];
const DARK: [[u8; 3]; 2] = [[0x0f, 0x12, 0x18], [0xe8, 0xec, 0xf4]];

#[derive(Clone, PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    /// What `area` of the glider's board should look like.
    fn of_glider(folder: &Folder, generation: u64, area: Rect, scale: i64, colours: [[u8; 3]; 2]) -> Self {
        let mut life = Universe::new(&folder.pattern("glider.rle").snapshot, Options::default()).unwrap();
        life.step(generation).unwrap();
        let screen = Rect::new(0, 0, area.width() * scale, area.height() * scale);
        let colour = |(x, y)| colours[usize::from(life.get(area.west + x / scale, area.north + y / scale))];
        Self { width: screen.width() as usize, pixels: screen.cells().map(colour).collect() }
    }

    fn of_png(file: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// The screen after each frame, and that frame's delay.
    fn of_gif(file: &[u8]) -> Vec<(Self, u16)> {
        let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
        let width = usize::from(decoder.width());
        let mut screen = Self { width, pixels: vec![[0; 3]; width * usize::from(decoder.height())] };
        let mut frames = Vec::new();
        while let Some(part) = decoder.read_next_frame().unwrap() {
            let places = Rect::new(part.left.into(), part.top.into(), part.width.into(), part.height.into()).cells();
            let palette = part.palette.as_ref().unwrap().as_chunks().0;
            for ((x, y), &index) in
                places.zip(part.buffer.iter()).filter(|(_, index)| part.transparent != Some(**index))
            {
                screen.pixels[y as usize * width + x as usize] = palette[usize::from(index)];
            }
            frames.push((screen.clone(), part.delay));
        }
        frames
    }
}

#[test]
fn a_png_shows_the_cells() {
    let folder = Folder::new();
    for (options, generation, area, scale, colours) in [
        ("", 0, Rect::square(-1, -1, 5), 8, LIGHT),
        (" --gens 41 --cell 3 --margin 0 --theme dark", 41, Rect::square(10, 11, 3), 3, DARK),
        (" --size 12 --colour f00 --background #000102", 0, Rect::square(-1, -1, 5), 2, [[0, 1, 2], [255, 0, 0]]),
    ] {
        folder.ok(&format!("render glider.rle -o a.png{options}"));
        let expected = Image::of_glider(&folder, generation, area, scale, colours);
        assert!(Image::of_png(&folder.bytes("a.png")) == expected, "{options}");
    }
}

#[test]
fn a_grid_adds_lines_and_moves_no_cell() {
    let folder = Folder::new();
    folder.ok("render glider.rle -o a.png --grid");
    let shown = Image::of_png(&folder.bytes("a.png"));
    let plain = Image::of_glider(&folder, 0, Rect::square(-1, -1, 5), 8, LIGHT);
    assert_eq!((shown.width, shown.pixels.len()), (41, 41 * 41));
    for (at, pixel) in shown.pixels.iter().enumerate() {
        let (x, y) = (at % 41, at / 41);
        assert!(if x % 8 == 0 || y % 8 == 0 { !LIGHT.contains(pixel) } else { *pixel == plain.pixels[y * 40 + x] });
    }
}

#[test]
fn a_gif_covers_the_pattern_in_every_frame() {
    let folder = Folder::new();
    folder.ok("render glider.rle -o a.gif --gens 4 --frames 9 --step 3 --fps 25 --cell 2");
    let frame = |index: u64| (Image::of_glider(&folder, 4 + 3 * index, Rect::square(0, 0, 11), 2, LIGHT), 4);
    assert!(Image::of_gif(&folder.bytes("a.gif")) == (0..9).map(frame).collect::<Vec<_>>());
}

#[test]
fn an_oscillator_loops_once_round() {
    let folder = Folder::new();
    folder.put("pentadecathlon", "xp15_4r4z4r4");
    for (arguments, frames) in [("pentadecathlon", 15), ("pentadecathlon --step 6", 5), ("glider.rle", 60)] {
        folder.ok(&format!("render {arguments} -o a.gif"));
        assert_eq!(Image::of_gif(&folder.bytes("a.gif")).len(), frames, "{arguments}");
    }
}

#[test]
fn a_vast_pattern_shrinks_and_its_gliders_show() {
    let folder = Folder::new();
    folder.put("acorn.rle", "bo$3bo$2o2b3o!");
    assert!(folder.complaint("render acorn.rle -o a.png --gens 2^50 --size 500", 0).contains("each dot"));
    let Image { width, pixels } = Image::of_png(&folder.bytes("a.png"));
    assert!(width <= 500 && pixels.len() / width <= 500);
    assert!(pixels[..10 * width].contains(&LIGHT[1]) && pixels[pixels.len() - 10 * width..].contains(&LIGHT[1]));
}

#[test]
fn an_svg_is_titled_with_the_name_as_text() {
    let folder = Folder::new();
    folder.put("named.rle", "#N <b>R&D\nx = 3, y = 1\n3o!");
    folder.ok("render named.rle -o a.svg");
    assert!(text(folder.bytes("a.svg")).contains("<title>&lt;b&gt;R&amp;D</title>"));
}
