//! PNG pictures.

use png::{BitDepth, ColorType};

use super::folder::Folder;
use crate::input::{self, Diagnostic, Loaded};
use crate::world::Level;

pub fn colour(symbol: char) -> [u8; 3] {
    match symbol {
        '#' => [0, 0, 0],
        '.' => [255, 255, 255],
        ',' => [128, 128, 128],
        '~' => [128, 64, 0],
        '=' => [0, 0, 255],
        '"' => [0, 96, 0],
        'S' => [0, 255, 0],
        'G' => [255, 0, 0],
        'Y' => [255, 255, 0],
        _ => [255, 0, 255],
    }
}

pub fn encode(width: usize, height: usize, form: (ColorType, BitDepth), palette: &[u8], data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(form.0);
    encoder.set_depth(form.1);
    if form.0 == ColorType::Indexed {
        encoder.set_palette(palette);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

pub fn painted(width: usize, height: usize, colour: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    let data: Vec<u8> = (0..width * height).flat_map(|at| colour(at % width, at / width)).collect();
    encode(width, height, (ColorType::Rgb, BitDepth::Eight), &[], &data)
}

/// Each symbol as a square of `scale` pixels.
pub fn drawn(drawing: &str, scale: usize) -> Vec<u8> {
    let rows: Vec<&[u8]> = drawing.lines().map(str::as_bytes).collect();
    painted(rows[0].len() * scale, rows.len() * scale, |x, y| colour(rows[y / scale][x / scale].into()))
}

pub const OBJECTIVES: &str = "intruder: {starts: [[1, 1]], goals: [[1, 1]]}";

pub fn load(picture: &[u8], rest: &str) -> Result<Loaded<Level>, Diagnostic> {
    let folder = Folder::new();
    folder.write("plan.PNG", picture);
    input::load_level(&folder.write("level.yaml", format!("map: plan.PNG\n{rest}")))
}
