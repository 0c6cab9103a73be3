//! The options that say how a picture looks.

use quadlife_core::{Rect, Result};
use quadlife_picture::{Colour, Figure, Style, Theme};

use crate::terminal;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ThemeName {
    Light,
    Dark,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
pub struct Look {
    /// Pixels a cell, if --size has room [default: 8]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell: Option<u32>,

    /// The most pixels across or down; a larger pattern is shrunk to fit
    #[arg(long, value_name = "PIXELS", default_value_t = Style::default().longest_side)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Figure::LONGEST_SIDE)))]
    size: u32,

    /// Empty cells around the pattern
    #[arg(long, value_name = "CELLS", default_value_t = Style::default().margin)]
    margin: u32,

    /// Draws lines between cells
    #[arg(long)]
    grid: bool,

    /// The colours to start from
    #[arg(long, value_enum, default_value = "light")]
    theme: ThemeName,

    /// The colour of live cells, as in 1d2433
    #[arg(long, alias = "color", value_name = "HEX", value_parser = Colour::parse)]
    colour: Option<Colour>,

    /// The colour of dead cells
    #[arg(long, value_name = "HEX", value_parser = Colour::parse)]
    background: Option<Colour>,
}

impl Look {
    pub fn style(&self) -> Style {
        let Theme { background, cells } = match self.theme {
            ThemeName::Light => Theme::LIGHT,
            ThemeName::Dark => Theme::DARK,
        };
        Style {
            theme: Theme { background: self.background.unwrap_or(background), cells: self.colour.unwrap_or(cells) },
            cell_size: self.cell.unwrap_or(Style::default().cell_size),
            longest_side: self.size,
            margin: self.margin,
            grid: self.grid,
        }
    }

    /// Warns where the figure is not what was asked for.
    pub fn fit(&self, bounds: Option<Rect>) -> Result<Figure> {
        let (figure, size) = (Figure::fit(bounds, &self.style())?, self.size);
        let warn = |message: String| terminal::tell("warning", &message);
        if figure.shrink() > 0 {
            let side = 1u64 << figure.shrink();
            warn(format!("to fit --size {size}, each dot stands for {side}x{side} cells"));
        } else if self.cell.is_some_and(|cell| cell > figure.scale()) {
            warn(format!("to fit --size {size}, --cell is lowered to {}", figure.scale()));
        }
        if self.grid && !figure.has_grid() {
            warn(format!("the grid is left out: it needs {} pixels a cell", Figure::LEAST_SCALE_FOR_GRID));
        }
        Ok(figure)
    }
}
