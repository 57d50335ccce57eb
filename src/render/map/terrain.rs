//! The ground of a level, ready to be drawn on.

use std::ops::Range;

use super::crop::play_area;
use super::symbols;
use crate::render::picture::{Align, Colour, LegendEntry, Lettering, Picture, PixelPoint, Tiles};
use crate::world::{Level, Point, Terrain};

/// Room for the numbers of the rows and columns, in pixels.
const CORNER: PixelPoint = PixelPoint::new(30.0, 18.0);
const LARGEST_CELL: f32 = 32.0;

/// A picture of a level's terrain, with its columns and rows numbered.
pub struct TerrainPicture<'a> {
    pub picture: Picture,
    pub legend: Vec<LegendEntry>,
    level: &'a Level,
    /// The columns and the rows that are shown.
    window: [Range<usize>; 2],
    /// The side of a cell, in pixels.
    pub(super) cell: f32,
}

impl<'a> TerrainPicture<'a> {
    /// A picture whose longer side is at most `room` pixels.
    pub fn new(level: &'a Level, room: f32) -> Self {
        Self::blank(level, room).with_terrain()
    }

    /// The same for the whole map, and not just the part in which play happens.
    pub fn whole(level: &'a Level, room: f32) -> Self {
        Self::of_window(level, room, [0..level.grid.width(), 0..level.grid.height()]).with_terrain()
    }

    fn with_terrain(self) -> Self {
        let (level, mut map) = (self.level, self);
        map.draw_frame();
        // Graded light is drawn over the terrain, and includes its shadows.
        map.draw_terrain(|terrain| terrain != Terrain::Shadow || level.light.is_plain());
        map
    }

    /// The same picture with nothing drawn on it.
    pub(super) fn blank(level: &'a Level, room: f32) -> Self {
        Self::of_window(level, room, play_area(level))
    }

    fn of_window(level: &'a Level, room: f32, window: [Range<usize>; 2]) -> Self {
        let cells = PixelPoint::new(window[0].len() as f32, window[1].len() as f32);
        let exact = (room / cells.max_element()).min(LARGEST_CELL);
        // Whole pixels keep every cell the same size, where there are enough of them for that to show.
        let cell = if exact >= 4.0 { exact.floor() } else { exact };
        Self { picture: Picture::new(CORNER + cells * cell + 12.0), legend: Vec::new(), level, window, cell }
    }

    pub fn pixel_of(&self, point: Point) -> PixelPoint {
        let first = PixelPoint::new(self.window[0].start as f32, self.window[1].start as f32);
        CORNER + (PixelPoint::from(point) - first + 0.5) * self.cell
    }

    /// Marks the starts, checkpoints and goals, and names the floors.
    pub fn draw_objectives(&mut self) {
        let Level { checkpoints, goals, floors, .. } = self.level;
        for floor in floors {
            let at = self.pixel_of([floor.from[0].midpoint(floor.to[0]), floor.from[1] - 0.5]) + PixelPoint::Y * 8.0;
            let half = PixelPoint::new(4.0 + 3.8 * floor.name.chars().count() as f32, 8.0);
            self.picture.block(at - half, at + half, Colour::PAPER);
            self.picture.text(at, &floor.name, Lettering::BODY.aligned(Align::Middle));
        }
        for (&checkpoint, section) in checkpoints.iter().zip(2..) {
            let at = self.pixel_of(checkpoint);
            symbols::checkpoint(&mut self.picture, at, &section.to_string());
        }
        for (index, &goal) in goals.iter().enumerate() {
            let at = self.pixel_of(goal);
            symbols::goal(&mut self.picture, at, &(index + 1).to_string());
        }
        for &start in &self.level.starts {
            let at = self.pixel_of(start);
            symbols::start(&mut self.picture, at);
        }
        self.legend.extend(self.level.starts.first().map(|_| LegendEntry::new("start", symbols::start)));
        let checkpoint = |sample: &mut Picture, at| symbols::checkpoint(sample, at, "2");
        self.legend
            .extend(checkpoints.first().map(|_| LegendEntry::new("checkpoint, where that section begins", checkpoint)));
        let label = if goals.len() > 1 { "goals, in order" } else { "goal" };
        self.legend.extend(goals.first().map(|_| LegendEntry::new(label, |sample, at| symbols::goal(sample, at, "1"))));
    }

    /// Draws the frame and whatever cannot be walked on.
    pub(super) fn draw_outline(&mut self) {
        self.draw_frame();
        self.draw_terrain(|terrain| !terrain.is_walkable());
    }

    /// Fills runs of squares that are `side` cells wide.
    pub(super) fn draw_squares(&mut self, side: usize, runs: Vec<(usize, Range<usize>)>, colour: Colour) {
        let [columns, rows] = self.window.clone().map(|cells| cells.start.div_ceil(side)..cells.end.div_ceil(side));
        let shown = |(row, run): (usize, Range<usize>)| {
            let run = run.start.saturating_sub(columns.start)..run.end.min(columns.end).saturating_sub(columns.start);
            (rows.contains(&row) && !run.is_empty()).then(|| (row - rows.start, run))
        };
        let corner = self.pixel_of([columns.start, rows.start].map(|square| (square * side) as f32 - 0.5));
        let runs = runs.into_iter().filter_map(shown).collect();
        self.picture.tiles(corner, Tiles { side: side as f32 * self.cell, runs, colour });
    }

    fn draw_frame(&mut self) {
        let cells = PixelPoint::new(self.window[0].len() as f32, self.window[1].len() as f32);
        let (from, to) = (CORNER, CORNER + cells * self.cell);
        self.picture.line([from, from.with_x(to.x), to, from.with_y(to.y), from], 2.0, Colour::GREY);
        self.number_the_sides();
    }

    fn draw_terrain(&mut self, is_drawn: impl Fn(Terrain) -> bool) {
        for &terrain in Terrain::ALL.iter().filter(|&&terrain| is_drawn(terrain)) {
            let Some((label, colour)) = terrain_style(terrain) else { continue };
            let runs = runs_of(self.level.grid.cells(), self.level.grid.width(), terrain);
            if !runs.is_empty() {
                self.draw_squares(1, runs, colour);
                self.legend.push(LegendEntry::area(label, colour));
            }
        }
    }

    fn number_the_sides(&mut self) {
        let steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
        let step = steps.into_iter().find(|&step| step as f32 * self.cell >= 45.0).unwrap_or(1000);
        for column in self.window[0].clone().filter(|column| column % step == 0) {
            let at = self.pixel_of([column as f32, 0.0]).with_y(CORNER.y - 10.0);
            self.picture.text(at, &column.to_string(), Lettering::SMALL.aligned(Align::Middle));
        }
        for row in self.window[1].clone().filter(|row| row % step == 0) {
            let at = self.pixel_of([0.0, row as f32]).with_x(CORNER.x - 5.0);
            self.picture.text(at, &row.to_string(), Lettering::SMALL.aligned(Align::End));
        }
    }
}

/// The unit step at an angle in degrees, where 0 is right and 90 is down.
pub fn ray(degrees: f32) -> PixelPoint {
    PixelPoint::from_angle(degrees.to_radians())
}

/// A terrain's name and colour. Plain floor is left as paper.
pub fn terrain_style(terrain: Terrain) -> Option<(&'static str, Colour)> {
    match terrain {
        Terrain::Floor => None,
        Terrain::Wall => Some(("wall", Colour::hex(0x9aa3b0))),
        Terrain::Shadow => Some(("shadow", Colour::hex(0xdcdaea))),
        Terrain::Slow => Some(("slow ground", Colour::hex(0xf6ebbd))),
        Terrain::Barrier => Some(("see-through barrier", Colour::hex(0x80694f))),
        Terrain::Cover => Some(("cover", Colour::hex(0x9fd8c0))),
    }
}

/// Each stretch of `wanted` in rows of `width` cells, as a row and its columns.
pub fn runs_of<T: PartialEq>(cells: &[T], width: usize, wanted: T) -> Vec<(usize, Range<usize>)> {
    let mut runs = Vec::new();
    for (row, cells) in cells.chunks(width).enumerate() {
        let mut column = 0;
        for run in cells.chunk_by(PartialEq::eq) {
            if run[0] == wanted {
                runs.push((row, column..column + run.len()));
            }
            column += run.len();
        }
    }
    runs
}
