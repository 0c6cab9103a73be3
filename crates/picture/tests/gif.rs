use quadlife_core::Code;
use quadlife_picture::GifWriter;

const WIDTH: usize = 64;
const HEIGHT: usize = 48;

fn frame(colour_at: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    (0..WIDTH * HEIGHT).map(|at| colour_at(at % WIDTH, at / WIDTH)).flat_map(|[r, g, b]| [r, g, b, 255]).collect()
}

fn record(frames: &[Vec<u8>]) -> Vec<u8> {
    let mut writer = GifWriter::new(WIDTH as u16, HEIGHT as u16).unwrap();
    frames.iter().for_each(|frame| writer.add_frame(frame, 7).unwrap());
    writer.finish().unwrap()
}

/// The whole screen after each frame.
fn play(file: &[u8]) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let (mut screen, mut screens) = (vec![0; 4 * WIDTH * HEIGHT], Vec::new());
    while let Some(part) = decoder.read_next_frame().unwrap() {
        assert_eq!((part.delay, part.dispose), (7, gif::DisposalMethod::Keep));
        for (row, y) in part.buffer.chunks(4 * usize::from(part.width)).zip(usize::from(part.top)..) {
            let places = screen[4 * (y * WIDTH + usize::from(part.left))..].chunks_mut(4);
            places.zip(row.chunks(4)).filter(|(_, new)| new[3] != 0).for_each(|(old, new)| old.copy_from_slice(new));
        }
        screens.push(screen.clone());
    }
    screens
}

#[test]
fn up_to_256_colours_are_exact() {
    let with_colours = |count: usize| frame(|x, y| [((x + y * WIDTH) % count) as u8, 9, 200]);
    let frames = [1, 2, 3, 193, 255, 256, 256, 2].map(with_colours);
    assert!(play(&record(&frames)) == frames);
}

#[test]
fn changes_anywhere_are_shown_and_cost_little() {
    let dots = [(0, 0), (63, 47), (63, 47), (5, 40), (60, 2), (60, 3), (0, 47)];
    let with_dot = |dot| frame(|x, y| if (x, y) == dot { [255, 0, 0] } else { [(x * y % 5) as u8; 3] });
    let frames = dots.map(with_dot);
    assert!(play(&record(&frames)) == frames);
    let (one, two) = (record(&frames[..1]), record(&frames[..2]));
    assert!(two.len() - one.len() < one.len() / 3);
}

#[test]
fn of_many_colours_the_commonest_are_exact_and_the_rest_near() {
    let busy = frame(|x, y| match (x, y) {
        (0, 0) => [255, 0, 0],
        (_, 24..) => [0xfb, 0xfa, 0xf7],
        _ => [x as u8, 4 * y as u8, 100],
    });
    // The same again, but for a gap that leaves few enough colours to be exact.
    let mut calm = busy.clone();
    calm[4 * 200..].fill(255);
    let shown = play(&record(&[busy.clone(), calm.clone()]));
    let half = busy.len() / 2;
    assert!(shown[0][half..] == busy[half..]);
    assert_eq!(shown[0][..3], [255, 0, 0]);
    assert!(shown[0].iter().zip(&busy).all(|(a, b)| a.abs_diff(*b) < 24));
    assert!(shown[1] == calm);
}

#[test]
fn misuse_is_an_error() {
    assert_eq!(GifWriter::new(0, 1).err().unwrap().code, Code::Argument);
    assert_eq!(GifWriter::new(u16::MAX, u16::MAX).err().unwrap().code, Code::Limit);
    let mut writer = GifWriter::new(2, 2).unwrap();
    assert_eq!(writer.add_frame(&[0; 15], 1).unwrap_err().code, Code::Argument);
    assert_eq!(writer.finish().unwrap_err().code, Code::Argument);
}
