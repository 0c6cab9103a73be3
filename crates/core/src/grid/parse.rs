use super::{Grid, Shape, Side};
use crate::{Code, Error, Result, excerpt};

/// Golly cuts longer sides to this.
const LONGEST_SIDE: i64 = 2_000_000_000;

impl Grid {
    /// Reads what follows the colon in a rule.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        read(text).map_err(|why| Error::new(Code::Rule, format!("grid :{}: {why}", excerpt(text))))
    }
}

fn read(text: &str) -> std::result::Result<Grid, &'static str> {
    let shape = match text.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(Grid::default()),
        Some(b'P') => Shape::Plane,
        Some(b'T') => Shape::Torus,
        Some(b'K') => Shape::KleinBottle,
        Some(b'C') => Shape::CrossSurface,
        Some(b'S') => Shape::Sphere,
        Some(_) => {
            return Err("a grid starts with T (torus), P (plane), K (Klein bottle), C (cross-surface) or S (sphere)");
        }
    };
    let (mut across, mut down) = match text[1..].split_once(',') {
        Some(_) if shape == Shape::Sphere => return Err("a sphere takes one size, as in :S30"),
        Some((across, down)) => (side(across)?, side(down)?),
        None => side(&text[1..]).map(|across| (across, Side { length: across.length, ..Side::default() }))?,
    };
    let infinite = across.length == 0 || down.length == 0;
    let shifted = across.shift != 0 || down.shift != 0;
    match shape {
        _ if shape != Shape::KleinBottle && (across.twisted || down.twisted) => Err("only a Klein bottle takes a *"),
        Shape::Plane | Shape::CrossSurface | Shape::Sphere if shifted => {
            Err("only a torus or a Klein bottle can be shifted")
        }
        Shape::KleinBottle | Shape::CrossSurface | Shape::Sphere if infinite => {
            Err("only a torus or a plane can be infinite")
        }
        Shape::Torus if infinite && shifted => Err("a torus with an infinite side cannot be shifted"),
        Shape::Torus if across.shift != 0 && down.shift != 0 => Err("a torus can shift only one pair of edges"),
        Shape::KleinBottle if across.twisted && down.twisted => Err("a Klein bottle twists only one pair of edges"),
        _ => Ok(()),
    }?;
    across.twisted |= shape == Shape::CrossSurface;
    down.twisted = shape == Shape::CrossSurface || (shape == Shape::KleinBottle && !across.twisted);
    for side in [&mut across, &mut down] {
        if shape == Shape::KleinBottle && side.shift != 0 {
            if !side.twisted {
                return Err("a Klein bottle can shift only its twisted edges, the ones with the *");
            }
            // A shift only moves the line that the twist mirrors about, so all that matters is odd or even.
            side.shift = 1 - side.length % 2;
        }
    }
    Ok(if across.length == 0 && down.length == 0 { Grid::default() } else { Grid { shape, across, down } })
}

/// Reads `30`, `30*`, `30+5` or `30*+1`.
fn side(text: &str) -> std::result::Result<Side, &'static str> {
    let number = |digits: &str| {
        let add =
            |sum: i64, byte: u8| byte.is_ascii_digit().then(|| (sum * 10 + i64::from(byte - b'0')).min(LONGEST_SIDE));
        digits.bytes().try_fold(0, add).ok_or("its sizes should be whole numbers, as in :T40,30")
    };
    let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let (length, twisted) = length.strip_suffix('*').map_or((length, false), |length| (length, true));
    let (length, distance) = (number(length)?, number(shift.get(1..).unwrap_or(""))?);
    let distance = if length == 0 { distance } else { distance % length };
    Ok(Side { length, shift: if shift.starts_with('-') { -distance } else { distance }, twisted })
}
