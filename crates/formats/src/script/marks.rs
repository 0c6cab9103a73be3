//! Labels, arrows and polygons.

/// The kinds of mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Words, at one point.
    Label,
    /// From its first point to its second.
    Arrow,
    /// Lines through all its points.
    Line,
    /// The polygon that they enclose.
    Fill,
}

/// Something that a script draws over the cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// What kind it is.
    pub shape: Shape,
    /// A whole number is a cell's middle.
    pub points: Vec<(f64, f64)>,
    /// A label's words.
    pub text: String,
    /// The zoom at which it has its own size.
    pub zoom: f64,
    /// It shows from the first of these zooms to the second.
    pub zooms: (f64, f64),
    /// How and when it is drawn.
    pub style: Style,
}

/// What a script has said about the marks of one kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// Red, green and blue.
    pub colour: Option<[u8; 3]>,
    /// In pixels: a label's height, or a line's width.
    pub size: Option<f64>,
    /// From 0, which is unseen, to 1.
    pub alpha: Option<f64>,
    /// The first and last generation that it shows in, and how many at each end it fades over.
    pub generations: Option<(u64, u64, u64)>,
    /// It shows only while the camera is within so many cells.
    pub reach: Option<f64>,
    /// Cells a generation. Without it, a mark travels with a tracking camera.
    pub drift: Option<(f64, f64)>,
}
