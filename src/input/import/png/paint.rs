//! From pixels to cells, and from marks to points.

use super::decode::Bitmap;
use super::legend::{ColourMeaning, Legend, Meaning};
use crate::input::import::level_map::{MapMark, MarkKind};
use crate::input::import::samples::{Extent, Samples};
use crate::input::source::Diagnostic;
use crate::world::{Grid, Terrain};

/// Of starts, goals and guards together.
const MAX_MARKS: usize = 1000;

pub struct PaintedLevel {
    pub grid: Grid,
    /// One for each patch of a mark's colour: in the legend's order, and then in the order of reading.
    pub marks: Vec<MapMark>,
    /// Whether each entry of the legend has a pixel.
    pub is_used: Vec<bool>,
}

/// The error has no origin, since the fix lies in the level file.
pub fn paint(picture: &Bitmap, legend: &Legend, pixels_per_cell: usize) -> Result<PaintedLevel, Diagnostic> {
    let samples = Samples { extent: picture.extent, per_cell: pixels_per_cell };
    let Extent { width, height } = samples.cells();
    if width.max(height) > Grid::MAX_SIDE {
        let message = format!("the picture is {width} by {height} cells, past the limit of {} a side", Grid::MAX_SIDE);
        return Err(Diagnostic::new(message).help("raise `pixels_per_cell` under `png`"));
    }
    let entries = legend.read(picture)?;
    let mut is_used = vec![false; legend.entries.len()];
    entries.iter().for_each(|&entry| is_used[usize::from(entry)] = true);

    let terrain = |pixel: usize| legend.entries[usize::from(entries[pixel])].meaning.terrain();
    let mut open: Vec<bool> = (0..entries.len()).map(|pixel| terrain(pixel).is_none_or(Terrain::is_walkable)).collect();
    let walkable = if pixels_per_cell == 1 { open } else { samples.walkable(&mut open, |_, _| true) };
    let cell = |(cell, &is_walkable): (usize, &bool)| {
        let mut counts = [0; Terrain::ALL.len()];
        samples.within(cell).filter_map(terrain).for_each(|terrain| counts[terrain as usize] += 1);
        // Of equals the first wins, which is wall or floor.
        let kinds = Terrain::ALL.iter().rev().filter(|terrain| terrain.is_walkable() == is_walkable);
        kinds.copied().max_by_key(|&terrain| counts[terrain as usize]).unwrap_or(Terrain::Wall)
    };
    let grid = Grid::new(width, height, walkable.iter().enumerate().map(cell).collect());
    Ok(PaintedLevel { grid: grid.expect("its sides were checked"), marks: marks(samples, legend, &entries)?, is_used })
}

fn marks(samples: Samples, legend: &Legend, entries: &[u8]) -> Result<Vec<MapMark>, Diagnostic> {
    let (extent, mut seen, mut marks) = (samples.extent, vec![false; entries.len()], Vec::new());
    for (first, &entry) in entries.iter().enumerate() {
        let ColourMeaning { colour, meaning } = legend.entries[usize::from(entry)];
        if !meaning.is_mark() || std::mem::replace(&mut seen[first], true) {
            continue;
        }
        if marks.len() == MAX_MARKS {
            return Err(Diagnostic::new(format!("the picture has more than {MAX_MARKS} marks"))
                .help(format!("check that {colour} is the colour of a {meaning}, and of nothing else")));
        }
        let (mut patch, mut next) = (vec![first as u32], 0);
        while let Some(place) = patch.get(next).map(|&pixel| extent.place(pixel as usize)) {
            let around =
                (-1..=1).flat_map(|down| (-1..=1).filter_map(move |across| extent.beside(place, (across, down))));
            let new = around.filter(|&other| entries[other] == entry && !std::mem::replace(&mut seen[other], true));
            patch.extend(new.map(|pixel| pixel as u32));
            next += 1;
        }
        let (column, row) = samples.cells().place(samples.cell_of(middle(extent, &patch)));
        let kind = match meaning {
            Meaning::Start => MarkKind::Start,
            Meaning::Goal => MarkKind::Goal,
            _ => MarkKind::Guard,
        };
        marks.push((entry, MapMark { kind, point: [column as f32, row as f32], key: format!("png.legend.{meaning}") }));
    }
    marks.sort_by_key(|&(entry, _)| entry);
    Ok(marks.into_iter().map(|(_, mark)| mark).collect())
}

/// The pixel of a patch that is nearest its centre, which for a bent one lies outside it.
fn middle(extent: Extent, patch: &[u32]) -> usize {
    let places = || patch.iter().map(|&pixel| extent.place(pixel as usize));
    let (sum_x, sum_y) = places().fold((0, 0), |sum, (x, y)| (sum.0 + x as u64, sum.1 + y as u64));
    let centre = [sum_x, sum_y].map(|sum| (sum / patch.len() as u64) as usize);
    let gap = |&(x, y): &(usize, usize)| (x.abs_diff(centre[0]) as u64).pow(2) + (y.abs_diff(centre[1]) as u64).pow(2);
    places().min_by_key(gap).map_or(0, |(x, y)| y * extent.width + x)
}
