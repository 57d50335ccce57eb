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
pub(crate) use plot::{Plotted, Recorder, plot, ruled, span};

pub(crate) use self::png::is_own as is_own_png;

/// A file format for pictures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// Pixels.
    Png,
    /// Shapes and text.
    Svg,
}

impl PictureFormat {
    /// The format that a file's extension asks for, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            _ => None,
        }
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

    /// An `<svg>` element, safe to put in a page as it is.
    pub fn element(&self) -> String {
        svg::encode(self)
    }
}
