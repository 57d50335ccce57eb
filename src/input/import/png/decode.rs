//! PNG bytes of any colour type and depth, to colours of eight bits a channel.

use std::io::Cursor;

use png::{Decoder, DecodingError, Transformations};

use super::colour::Rgba;
use crate::input::import::samples::Extent;
use crate::input::source::{Diagnostic, MAX_UNPACKED_MIB};

/// At four bytes each.
const MAX_PIXELS: u64 = (MAX_UNPACKED_MIB << 20) / 4;

pub struct Bitmap {
    pub(super) extent: Extent,
    /// Grey, grey and alpha, colour, or colour and alpha: 1 to 4.
    channels: usize,
    bytes: Vec<u8>,
}

impl Bitmap {
    pub(super) fn at(&self, pixel: usize) -> Rgba {
        Rgba::new(match self.bytes[pixel * self.channels..][..self.channels] {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            ref all => [all[0], all[1], all[2], all[3]],
        })
    }
}

/// Colour profiles and gamma are left alone, so a colour is the number that the painter chose. The error has no origin.
pub fn decode(bytes: &[u8]) -> Result<Bitmap, Diagnostic> {
    if !bytes.starts_with(b"\x89PNG") {
        let message =
            if bytes.starts_with(b"\xff\xd8") { "the file is a JPEG, not a PNG" } else { "the file is not a PNG" };
        return Err(Diagnostic::new(message).help("open it in a painting program, and save it as PNG"));
    }
    let damaged = |error: DecodingError| {
        Diagnostic::new(format!("the picture is damaged: {error}"))
            .help("save it again, or check that the file is whole")
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let message = format!("the picture is {width} by {height}, past the limit of {MAX_PIXELS} pixels");
        return Err(Diagnostic::new(message).help("scale it down, without smoothing"));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    let extent = Extent { width: frame.width as usize, height: frame.height as usize };
    Ok(Bitmap { extent, channels: frame.color_type.samples(), bytes })
}
