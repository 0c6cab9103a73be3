//! Errors and numbers, on their way in and out.

use js_sys::Reflect;
use quadlife_core::{Code, Error, Rect};
use wasm_bindgen::JsValue;

/// Thrown as an `Error` named `LifeError`.
#[derive(Debug)]
pub struct LifeError(pub Error);

pub type Result<T> = std::result::Result<T, LifeError>;

impl From<Error> for LifeError {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<LifeError> for JsValue {
    fn from(LifeError(error): LifeError) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name("LifeError");
        // Setting a property of a fresh object cannot fail.
        let _ = Reflect::set(&thrown, &"code".into(), &error.code.name().into());
        if let Some(line) = error.line {
            let _ = Reflect::set(&thrown, &"line".into(), &(line as u32).into());
        }
        thrown.into()
    }
}

/// The last integer that a JavaScript number holds along with all before it.
const LAST_EXACT: i64 = 1 << 53;

fn inexact() -> LifeError {
    Error::new(Code::Limit, "JavaScript numbers reach only coordinates within ±2^53").into()
}

pub fn coordinate(number: f64) -> Result<i64> {
    if !number.is_finite() || number.fract() != 0.0 {
        return Err(Error::new(Code::Argument, "coordinates and sizes must be whole numbers").into());
    }
    if number.abs() > LAST_EXACT as f64 { Err(inexact()) } else { Ok(number as i64) }
}

pub fn exact(coordinate: i64) -> Result<f64> {
    if coordinate.abs() > LAST_EXACT { Err(inexact()) } else { Ok(coordinate as f64) }
}

/// Reads `[x, y, width, height]`, strictly.
pub fn rect(numbers: &[f64]) -> Result<Rect> {
    let &[x, y, width, height] = numbers else {
        return Err(Error::new(Code::Argument, "a rectangle has four numbers").into());
    };
    if width < 0.0 || height < 0.0 {
        return Err(Error::new(Code::Argument, "width and height cannot be negative").into());
    }
    Ok(Rect::new(coordinate(x)?, coordinate(y)?, coordinate(width)?, coordinate(height)?))
}

/// Reads `[x, y, width, height]` from a camera, which may look anywhere and need not be exact.
pub fn visible(numbers: &[f64]) -> Rect {
    let world = quadlife_core::limits::WORLD;
    let [x, y, width, height] = [0, 1, 2, 3].map(|i| numbers.get(i).map_or(0, |&number| number as i64));
    Some(Rect::new(x, y, width, height).intersection(world))
        .filter(|area| !area.is_empty())
        .unwrap_or(Rect::square(0, 0, 0))
}

/// `[x, y, width, height]`, rounded if they are past 2^53.
pub fn numbers(rect: Rect) -> Vec<f64> {
    vec![rect.west as f64, rect.north as f64, rect.width() as f64, rect.height() as f64]
}
