//! Pictures, drawn once as a list of marks and then written as SVG or PNG.
//!
//! Charts are laid out by plotters, and PNG files are painted by it. Its SVG back end is left out because it rounds to
//! whole pixels, which makes paths on a map stagger, and spends about 90 bytes on each run of wall.

mod canvas;
mod colour;
mod figure;
mod font;
mod loss_axis;
mod plot;
mod png;
mod svg;

use std::path::Path;

pub use canvas::Picture;
pub(crate) use canvas::{PixelPoint, Tiles};
pub(crate) use colour::Colour;
pub(crate) use figure::{Figure, LegendEntry};
pub(crate) use font::{Align, Lettering};
pub(crate) use loss_axis::LossAxis;
use minijinja::{Value, context};
pub(crate) use plot::{Plotted, Recorder, pixel_centre, plot, ruled, span};

pub(crate) use self::png::is_own as is_own_png;
pub(crate) use self::svg::is_own as is_own_svg;

/// A file format for pictures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Svg,
}

impl PictureFormat {
    /// Each format with its extension.
    pub const ALL: [(&str, Self); 2] = [("svg", Self::Svg), ("png", Self::Png)];

    /// The format that a file's extension asks for, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|(known, _)| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(known)))
            .map(|&(_, format)| format)
    }
}

impl Picture {
    /// The bytes of a file that shows the picture.
    pub fn encode(&self, format: PictureFormat) -> Vec<u8> {
        match format {
            PictureFormat::Png => png::encode(self, 1.0),
            PictureFormat::Svg => svg::encode(self).into_bytes(),
        }
    }

    /// As [`encode`](Self::encode), with pixels enough for print unless the picture is too long for any page.
    pub fn encode_for_print(&self, format: PictureFormat) -> Vec<u8> {
        const LONGEST_PAGE: f32 = 1500.0;
        match format {
            PictureFormat::Png if self.size.y <= LONGEST_PAGE => png::encode(self, 2.0),
            _ => self.encode(format),
        }
    }
}

/// A picture as an `<svg>` element, for a page's template.
pub(crate) fn svg(picture: &Picture) -> Value {
    Value::from_safe_string(svg::encode(picture))
}

/// A legend's samples and labels, for a page's template.
pub(crate) fn legend(entries: &[LegendEntry]) -> Value {
    entries.iter().map(|entry| context! { sample => svg(&entry.sample), label => entry.label }).collect()
}
