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
        if let Some(name) = &error.missing_rule {
            let _ = Reflect::set(&thrown, &"missingRule".into(), &name.into());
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

/// A rectangle whose every cell a number can name.
pub fn exact_area(x: f64, y: f64, width: f64, height: f64) -> Result<Rect> {
    if width < 0.0 || height < 0.0 {
        return Err(Error::new(Code::Argument, "width and height cannot be negative").into());
    }
    Ok(Rect::new(coordinate(x)?, coordinate(y)?, coordinate(width)?, coordinate(height)?))
}

/// What a camera sees. It may look anywhere, and need not be exact.
pub fn visible_area(x: f64, y: f64, width: f64, height: f64) -> Rect {
    let area = Rect::new(x as i64, y as i64, width as i64, height as i64).intersection(quadlife_core::limits::WORLD);
    if area.is_empty() { Rect::square(0, 0, 0) } else { area }
}

/// A plain object from JavaScript, as the type that it was declared to be.
pub fn read<T>(value: &tsify::Ts<T>) -> Result<T>
where
    T: tsify::Tsify<JsType: Clone> + serde::de::DeserializeOwned,
{
    Ok(value.to_rust().map_err(|error| Error::new(Code::Argument, error.to_string()))?)
}
