//! Painting a picture as PNG.

use plotters::prelude::{BitMapBackend, DrawingBackend};
use plotters::style::Color;
use plotters_backend::DrawingErrorKind;

use super::canvas::{Mark, Picture, PixelPoint};
use super::font::Lettering;

/// plotters smooths few edges, so a picture is painted this many times too large and then halved.
const SCALE: f32 = 3.0;
/// A larger picture is painted smaller. Painting takes 15 bytes for each.
const MOST_PIXELS: f32 = 8e6;

type PaintResult<'a> = Result<(), DrawingErrorKind<<BitMapBackend<'a> as DrawingBackend>::ErrorType>>;

/// `zoom` multiplies the pixels along each side.
pub fn encode(picture: &Picture, zoom: f32) -> Vec<u8> {
    let scale = (SCALE * zoom).min(2.0 * (MOST_PIXELS / picture.size.element_product()).sqrt());
    let [width, height] = (picture.size * scale / 2.0).to_array().map(|side| side.max(1.0) as u32);
    let mut large = vec![u8::MAX; 12 * width as usize * height as usize];
    let mut bitmap = BitMapBackend::with_buffer(&mut large, (2 * width, 2 * height));
    for (offset, mark) in &picture.marks {
        paint(&mut bitmap, *offset, mark, scale).expect("painting in memory cannot fail");
    }
    drop(bitmap);
    compress(&halve(&large, 2 * width as usize), width, height).expect("the pixels fill the picture")
}

fn paint<'a>(bitmap: &mut BitMapBackend<'a>, offset: PixelPoint, mark: &Mark, scale: f32) -> PaintResult<'a> {
    let pixel =
        |point: PixelPoint| <(i32, i32)>::from(((point + offset) * scale).round().to_array().map(|at| at as i32));
    match mark {
        // Piece by piece, because plotters grows long spikes on the sharp corners of a wide line.
        Mark::Line { points, width, colour } => points.windows(2).try_for_each(|ends| {
            let (from, to) = (ends[0], ends[1]);
            // A filled shape includes its outline, which adds a pixel.
            let reach = (width - 1.0 / scale) / 2.0;
            let side = (to - from).normalize_or_zero().perp() * reach;
            bitmap.fill_polygon([from + side, to + side, to - side, from - side].map(pixel), &colour.rgba())?;
            bitmap.draw_circle(pixel(to), (reach * scale) as u32, &colour.rgba(), true)
        }),
        Mark::Shape { corners, colour } => bitmap.fill_polygon(corners.iter().copied().map(pixel), &colour.rgba()),
        Mark::Disc { centre, radius, colour } => {
            bitmap.draw_circle(pixel(*centre), (radius * scale).round() as u32, &colour.rgba(), true)
        }
        Mark::Text { at, text, lettering } => {
            let (x, y) = pixel(*at);
            let enlarged = Lettering { size: lettering.size * scale, ..*lettering };
            enlarged.pixels(text).into_iter().try_for_each(|([across, down], cover)| {
                let ink = lettering.colour.rgba().mix(cover.min(1.0).into());
                bitmap.draw_pixel((x + across, y + down), ink.to_backend_color())
            })
        }
        Mark::Tiles(tiles) => tiles.runs.iter().try_for_each(|(row, columns)| {
            let corner = |column: usize, row: usize| pixel(PixelPoint::new(column as f32, row as f32) * tiles.side);
            let (from, to) = (corner(columns.start, *row), corner(columns.end, row + 1));
            bitmap.draw_rect(from, to, &tiles.colour.rgba().filled(), true)
        }),
    }
}

/// The mean of each square of four RGB pixels.
fn halve(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut small = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(6 * width) {
        let (upper, lower) = rows.split_at(3 * width);
        for (upper, lower) in upper.chunks_exact(6).zip(lower.chunks_exact(6)) {
            for channel in 0..3 {
                let pair = |row: &[u8]| u16::from(row[channel]) + u16::from(row[channel + 3]);
                small.push(((pair(upper) + pair(lower)) / 4) as u8);
            }
        }
    }
    small
}

fn compress(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}

/// Whether a file is just what [`encode`] would have made of its pixels, which a drawing program's never is.
pub fn is_own(file: &[u8]) -> bool {
    let again = || {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().ok()?;
        let size = reader.output_buffer_size().filter(|&size| size as f32 <= 4.0 * MOST_PIXELS)?;
        let mut pixels = vec![0; size];
        let frame = reader.next_frame(&mut pixels).ok()?;
        compress(&pixels, frame.width, frame.height).ok()
    };
    again().is_some_and(|again| again == file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_picture_keeps_its_shape_in_eight_million_pixels() {
        let file = encode(&Picture::new([8000.0, 16_000.0]), 2.0);
        assert_eq!(png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap().info().size(), (2000, 4000));
    }
}
