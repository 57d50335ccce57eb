use std::io::Cursor;

use crate::render::map::level_picture;
use crate::render::picture::PictureFormat;
use crate::world::{BakedLevel, Grid, Level, Terrain};

fn picture(grid: Grid, format: PictureFormat) -> Vec<u8> {
    let mut level = Level::new("level", grid);
    (level.starts, level.goals) = (vec![[0.0, 0.0]], vec![[1.0, 0.0]]);
    level_picture(&BakedLevel::new(level)).encode(format)
}

fn pixels_of(colour: [u8; 3], file: &[u8]) -> f64 {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.chunks(3).filter(|pixel| *pixel == colour).count() as f64
}

#[test]
fn each_wall_cell_is_painted_once() {
    const WALL: [u8; 3] = [0x9a, 0xa3, 0xb0];
    let walls = |drawing| pixels_of(WALL, &picture(Grid::from_drawing(drawing).unwrap(), PictureFormat::Png));
    let (one, five) = (walls("...... ...... .#.... ......"), walls("...... ...... .####. ....#."));
    // A cell of so small a level is 48 pixels square.
    assert!(((five - one) / (48.0 * 48.0) - 4.0).abs() < 0.1, "{one} and {five}");
}

#[test]
fn a_large_map_makes_a_small_svg() {
    let is_wall = |column: usize, row: usize| column % 64 == 63 && row % 64 != 9 || row % 64 == 63 && column % 64 != 9;
    let cells = (0..512 * 512).map(|at| if is_wall(at % 512, at / 512) { Terrain::Wall } else { Terrain::Floor });
    let svg = picture(Grid::new(512, 512, cells.collect()).unwrap(), PictureFormat::Svg);
    assert!(svg.len() < 50_000, "{} bytes", svg.len());
}
