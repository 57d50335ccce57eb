//! Counts laid over a level's walls.

use super::fixtures::draw_doors;
use super::terrain::{TerrainPicture, runs_of};
use crate::render::picture::{Colour, LegendEntry, Picture, PixelPoint};
use crate::world::{Grid, Level, Point};

/// The most blocks along a side, which bounds the size of a map however large its level.
const MOST_BLOCKS: usize = 128;
/// In metres. A runner would step right over a smaller block.
const SMALLEST_BLOCK: f32 = 0.75;
/// Dots closer than this many pixels would hide each other, so they are merged.
const DOT_PITCH: f32 = 10.0;

/// The least share of episodes for each shade, from light to dark.
const TRAFFIC: [(f64, &str, Colour); 5] = [
    (0.0, "under 2%", Colour::hex(0xe3f1fa)),
    (0.02, "2–10%", Colour::hex(0xaed8f2)),
    (0.1, "10–25%", Colour::SKY),
    (0.25, "25–50%", Colour::BLUE),
    (0.5, "50% or more", Colour::hex(0x06365c)),
];
const UNSEEN: Colour = Colour::hex(0x4b3a78);

/// A level's cells, gathered into squares and numbered row by row.
#[derive(Debug, Clone, Copy)]
pub struct HeatGrid {
    /// In cells.
    side: usize,
    across: usize,
    down: usize,
}

impl HeatGrid {
    pub fn of(level: &Level) -> Self {
        let longest = level.grid.width().max(level.grid.height());
        Self::with_side(level, longest.div_ceil(MOST_BLOCKS).max((SMALLEST_BLOCK / level.cell_size).ceil() as usize))
    }

    fn with_side(level: &Level, side: usize) -> Self {
        Self { side, across: level.grid.width().div_ceil(side), down: level.grid.height().div_ceil(side) }
    }

    pub fn index(self, point: Point) -> usize {
        let (column, row) = Grid::cell_of(point);
        let block = |cell: i32, blocks: usize| (cell.max(0) as usize / self.side).min(blocks - 1);
        block(row, self.down) * self.across + block(column, self.across)
    }

    fn count(self) -> usize {
        self.across * self.down
    }
}

/// Pictures of one size that line up with each other, so that a page needs a level's walls only once.
pub struct Heat<'a> {
    level: &'a Level,
    room: f32,
}

impl<'a> Heat<'a> {
    /// The longer side of each picture's map is at most `room` pixels.
    pub fn new(level: &'a Level, room: f32) -> Self {
        Self { level, room }
    }

    /// The walls, doors, starts and goals, with the floor left clear.
    pub fn walls(&self) -> Picture {
        let mut map = TerrainPicture::blank(self.level, self.room);
        map.draw_outline();
        draw_doors(&mut map, self.level);
        map.draw_objectives();
        map.picture
    }

    /// A dot for each cluster of `places`. Its area is its share of the episodes, so two such pictures compare.
    pub fn dots(&self, places: impl Iterator<Item = Point>, episodes: usize, colour: Colour) -> Picture {
        let mut map = TerrainPicture::blank(self.level, self.room);
        let blocks = HeatGrid::with_side(self.level, (DOT_PITCH / map.cell).ceil() as usize);
        let mut clusters = vec![(PixelPoint::ZERO, 0.0); blocks.count()];
        for place in places {
            let (sum, count) = &mut clusters[blocks.index(place)];
            (*sum, *count) = (*sum + map.pixel_of(place), *count + 1.0);
        }
        for (sum, count) in clusters.into_iter().filter(|&(_, count)| count > 0.0) {
            map.picture.disc(sum / count, dot_radius(count / episodes as f32), colour.faded(0.6));
        }
        map.picture
    }

    pub fn dot_legend(colour: Colour) -> Vec<LegendEntry> {
        let key = |(share, label): (f32, &str)| {
            LegendEntry::new(label, |sample, at| sample.disc(at, dot_radius(share), colour.faded(0.6)))
        };
        [(0.002, "0.2%"), (0.01, "1%"), (0.03, "3% of episodes")].map(key).into()
    }

    /// Shades each block by the `paths` that enter it, as a share of `episodes`. A path names each of its [`HeatGrid`] once.
    pub fn traffic<'p>(&self, paths: impl Iterator<Item = &'p [usize]>, episodes: usize) -> Picture {
        let mut visits = vec![0.0; HeatGrid::of(self.level).count()];
        paths.flatten().for_each(|&block| visits[block] += 1.0);
        let shade =
            |&count: &f64| TRAFFIC.iter().rposition(|&(least, ..)| count > 0.0 && count / episodes as f64 >= least);
        self.shaded(&visits.iter().map(shade).collect::<Vec<_>>(), &TRAFFIC.map(|(.., colour)| colour))
    }

    pub fn traffic_legend() -> Vec<LegendEntry> {
        TRAFFIC.map(|(_, label, colour)| LegendEntry::area(label, colour)).into()
    }

    /// Shades each block in which most of the floor is not `watched`, which has an entry for each cell.
    pub fn unseen(&self, watched: &[bool]) -> Picture {
        let (grid, blocks) = (&self.level.grid, HeatGrid::of(self.level));
        let mut lead = vec![0; blocks.count()];
        for (cell, _) in grid.cells().iter().enumerate().filter(|(_, terrain)| terrain.is_walkable()) {
            let point = [cell % grid.width(), cell / grid.width()].map(|index| index as f32);
            lead[blocks.index(point)] += if watched[cell] { -1 } else { 1 };
        }
        self.shaded(&lead.iter().map(|&lead| (lead > 0).then_some(0)).collect::<Vec<_>>(), &[UNSEEN])
    }

    pub fn unseen_legend() -> Vec<LegendEntry> {
        vec![LegendEntry::area("never seen", UNSEEN)]
    }

    /// Paints each block with the one of `colours` that it names.
    fn shaded(&self, shades: &[Option<usize>], colours: &[Colour]) -> Picture {
        let (mut map, blocks) = (TerrainPicture::blank(self.level, self.room), HeatGrid::of(self.level));
        for (shade, &colour) in colours.iter().enumerate() {
            map.draw_squares(blocks.side, runs_of(shades, blocks.across, Some(shade)), colour);
        }
        map.picture
    }
}

/// In pixels. The smallest dots are drawn a little too large, so that they can be seen.
fn dot_radius(share: f32) -> f32 {
    ((550.0 * share.sqrt()).round() / 10.0).max(1.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_level_is_counted_in_squares_of_cells() {
        let level = Level::new("large", Grid::from_drawing(&vec![".".repeat(510); 10].join("\n")).unwrap());
        let blocks = HeatGrid::of(&level);
        assert_eq!((blocks.side, blocks.count()), (4, 128 * 3));
        assert_eq!([[3.4, 3.4], [3.6, 0.0], [509.0, 9.0]].map(|point| blocks.index(point)), [0, 1, 383]);
    }
}
