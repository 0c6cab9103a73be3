//! Fits a frame's colours into a GIF's table.

use quadlife_core::Map;

/// Red in the low byte, then green, then blue.
pub(crate) type Rgb = u32;

/// A frame as indices into a table of at most 256 colours.
pub(crate) struct Indexed {
    pub table: Vec<Rgb>,
    pub indices: Vec<u8>,
}

/// Exact for 256 colours or fewer.
pub(crate) fn quantise(pixels: &[Rgb]) -> Indexed {
    // A board is mostly runs of one colour, so a run costs one look-up.
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts = Map::<Rgb, usize>::default();
    for run in runs() {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut colours: Vec<(Rgb, usize)> = counts.into_iter().collect();
    colours.sort_unstable_by_key(|&(colour, count)| (!count, colour));
    let table = choose(&colours);

    let exact: Map<Rgb, u8> = table.iter().copied().zip(0..=u8::MAX).collect();
    let mut nearest_in_bin = vec![None; 1 << 15];
    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs() {
        let index = match exact.get(&run[0]) {
            Some(&index) => index,
            None => *nearest_in_bin[bin(run[0], 5)].get_or_insert_with(|| nearest(&table, run[0])),
        };
        indices.resize(indices.len() + run.len(), index);
    }
    Indexed { table, indices }
}

/// Takes `colours` commonest first. After the top 192, each part of the colour cube gets its commonest,
/// so that a small red mark is not lost among many greys.
fn choose(colours: &[(Rgb, usize)]) -> Vec<Rgb> {
    let mut all = colours.iter().map(|&(colour, _)| colour);
    let mut table: Vec<Rgb> = all.by_ref().take(192).collect();
    for bits in [2, 4] {
        let mut is_served = vec![false; 1 << (3 * bits)];
        table.iter().for_each(|&colour| is_served[bin(colour, bits)] = true);
        let unserved = all.clone().filter(|&colour| !std::mem::replace(&mut is_served[bin(colour, bits)], true));
        table.extend(unserved.take(256 - table.len()));
    }
    let rest: Vec<Rgb> = all.filter(|colour| !table.contains(colour)).take(256 - table.len()).collect();
    table.extend(rest);
    table
}

/// The part of the colour cube that the top `bits` of each channel select.
fn bin(colour: Rgb, bits: u32) -> usize {
    channels(colour).into_iter().fold(0, |bin, channel| bin << bits | usize::from(channel >> (8 - bits)))
}

fn nearest(table: &[Rgb], colour: Rgb) -> u8 {
    let distance = |other: Rgb| -> u32 {
        channels(colour).into_iter().zip(channels(other)).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    table.iter().zip(0..=u8::MAX).min_by_key(|&(&other, _)| distance(other)).map_or(0, |(_, index)| index)
}

pub(crate) fn channels(colour: Rgb) -> [u8; 3] {
    [colour as u8, (colour >> 8) as u8, (colour >> 16) as u8]
}
