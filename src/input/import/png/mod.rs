//! A PNG picture of a level from above, whose colours a legend explains.

mod colour;
mod decode;
mod guess;
mod legend;
mod paint;
mod suggest;

pub use colour::Rgba;
pub use decode::{Bitmap, decode};
pub use guess::{guess_legend, guess_pixels_per_cell, is_inside_out};
pub use legend::{Legend, Meaning};
pub use paint::{PaintedLevel, paint};
