//! Rasterising the selected things into a grid, with a bit for each property of a cell.

use glam::{DVec2, IVec2};

use super::model::{Scene, SceneItem};
use super::outline::Outline;
use super::selector::Selector;
use crate::input::source::Diagnostic;
use crate::input::yaml::{KeyTable, keys};
use crate::world::{Grid, Terrain};

const SOLID: u8 = 1;
const OPAQUE: u8 = 2;
const SHADOW: u8 = 4;
const SLOW: u8 = 8;
const FLOOR: u8 = 16;
const PASSAGE: u8 = 32;

/// Cells that may be painted in all, counting each as often as it is painted.
const MAX_WORK: f64 = (1 << 27) as f64;
/// The cost of one crossing of an edge and a row or column, in painted cells.
const CROSSING_COST: f64 = 32.0;

/// What makes each kind of cell.
#[derive(Debug, Clone, Default)]
pub struct TerrainSelectors {
    pub wall: Vec<Selector>,
    pub barrier: Vec<Selector>,
    pub cover: Vec<Selector>,
    pub shadow: Vec<Selector>,
    pub slow: Vec<Selector>,
    /// With any, all that they do not pick is wall.
    pub floor: Vec<Selector>,
    /// Clears the walls and barriers that it overlaps.
    pub passage: Vec<Selector>,
}

pub static TERRAIN: KeyTable = keys! {
    "wall": one_or_more(defined("selector")), "blocks walking and sight";
    "barrier": one_or_more(defined("selector")), "blocks walking only";
    "cover": one_or_more(defined("selector")), "blocks sight only";
    "shadow": one_or_more(defined("selector")), "open and dark";
    "slow": one_or_more(defined("selector")), "crossed at half speed";
    "floor": one_or_more(defined("selector")), "open and fully lit";
    "passage": one_or_more(defined("selector")),
        "clears the walls and barriers that it overlaps, as a bridge or a door does";
};

impl TerrainSelectors {
    /// In the order of [`TERRAIN`].
    pub fn each(&mut self) -> [&mut Vec<Selector>; 7] {
        [
            &mut self.wall,
            &mut self.barrier,
            &mut self.cover,
            &mut self.shadow,
            &mut self.slow,
            &mut self.floor,
            &mut self.passage,
        ]
    }

    /// What a thing paints. Bodies bump into a tile's collision shapes, while the rest apply to all of it.
    fn fills<'a>(&self, thing: &'a SceneItem) -> Vec<(&'a Outline, u8)> {
        let any = |selectors: &[Selector], part| selectors.iter().any(|selector| selector.matches(thing, part));
        let parts = || thing.collisions.iter().map(|(labels, outline)| (Some(labels), outline));
        let mut fills = Vec::new();
        for (selectors, bits) in [
            (&self.cover, OPAQUE),
            (&self.shadow, SHADOW),
            (&self.slow, SLOW),
            (&self.floor, FLOOR),
            (&self.passage, PASSAGE),
        ] {
            if any(selectors, None) {
                fills.push((&thing.outline, bits));
            } else {
                fills.extend(parts().filter(|&(part, _)| any(selectors, part)).map(|(_, outline)| (outline, bits)));
            }
        }
        for (part, outline) in parts().chain(thing.collisions.is_empty().then_some((None, &thing.outline))) {
            if any(&self.barrier, part) {
                fills.push((outline, SOLID));
            } else if any(&self.wall, part) && !any(&self.cover, part) {
                fills.push((outline, SOLID | OPAQUE));
            }
        }
        fills
    }
}

struct Canvas {
    size: IVec2,
    bits: Vec<u8>,
    work: f64,
}

impl Scene {
    /// The map as a grid. An error with no origin is the fault of `cells_per_tile`.
    pub fn paint(&self, selectors: &TerrainSelectors, cells_per_tile: u32) -> Result<Grid, Diagnostic> {
        let size = self.size * cells_per_tile as i32;
        let too_large = || {
            Diagnostic::new(format!("the map would be {} by {} cells", size.x, size.y))
                .help(format!("lower `cells_per_tile`; each side can have at most {} cells", Grid::MAX_SIDE))
        };
        if size.max_element() as usize > Grid::MAX_SIDE {
            return Err(too_large());
        }
        let blank = if selectors.floor.is_empty() { FLOOR } else { 0 };
        let mut canvas = Canvas { size, bits: vec![blank; size.element_product() as usize], work: 0.0 };
        let scale = f64::from(cells_per_tile);
        for thing in &self.things {
            for (outline, bits) in selectors.fills(thing) {
                // Moved to its first copy, so that the others are near it even on a map that lies far from zero.
                let first = thing.copies[0];
                let shift = first.as_dvec2() * thing.step - self.corner.as_dvec2();
                let outline = outline.map(|corner| (corner + shift) * scale);
                let offsets = thing.copies.iter().map(|&copy| (copy - first).as_dvec2() * thing.step * scale);
                canvas.paint(&outline, offsets, bits).ok_or_else(|| {
                    Diagnostic::new("the selected shapes are too many or too large to draw")
                        .at(self.origin(thing.at))
                        .help("select fewer of them, or lower `cells_per_tile`")
                })?;
            }
        }
        let cells = canvas.bits.into_iter().map(terrain).collect();
        Grid::new(size.x as usize, size.y as usize, cells).ok_or_else(too_large)
    }

    /// The cells of the grid that the copy of a thing at `place` covers, some of them perhaps twice.
    pub fn cells_under(
        &self,
        thing: &SceneItem,
        place: DVec2,
        cells_per_tile: u32,
    ) -> impl Iterator<Item = (i32, i32)> {
        let shift = place - thing.centre - self.corner.as_dvec2();
        let outline = thing.outline.map(|corner| (corner + shift) * f64::from(cells_per_tile));
        let runs = outline.runs([IVec2::ZERO, self.size * cells_per_tile as i32]);
        runs.into_iter().flat_map(|run| run.columns.map(move |column| (column, run.row)))
    }
}

impl Canvas {
    /// `None` once the work passes its limit.
    fn paint(&mut self, outline: &Outline, offsets: impl ExactSizeIterator<Item = DVec2>, bits: u8) -> Option<()> {
        let whole = [IVec2::ZERO, self.size];
        let window = if offsets.len() == 1 { whole } else { [-2 * self.size, 2 * self.size] };
        self.spend(outline.crossings(window) * CROSSING_COST + offsets.len() as f64)?;
        let pattern = outline.runs(window);
        for offset in offsets {
            let own;
            let (runs, offset) = if offset == offset.round() {
                (&pattern, offset.clamp(DVec2::splat(-1e6), DVec2::splat(1e6)).as_ivec2())
            } else {
                self.spend(outline.crossings(whole) * CROSSING_COST)?;
                own = outline.map(|corner| corner + offset).runs(whole);
                (&own, IVec2::ZERO)
            };
            for run in runs {
                self.spend(run.columns.len() as f64)?;
                let row = run.row + offset.y;
                let [from, to] = [run.columns.start, run.columns.end].map(|x| (x + offset.x).clamp(0, self.size.x));
                if (0..self.size.y).contains(&row) {
                    let cells = &mut self.bits[(row * self.size.x) as usize..][from as usize..to as usize];
                    cells.iter_mut().for_each(|cell| *cell |= bits);
                }
            }
        }
        Some(())
    }

    fn spend(&mut self, work: f64) -> Option<()> {
        self.work += work;
        (self.work <= MAX_WORK).then_some(())
    }
}

fn terrain(bits: u8) -> Terrain {
    let has = |wanted| bits & wanted == wanted;
    match () {
        () if has(PASSAGE | SOLID) => terrain(bits & !(SOLID | OPAQUE)),
        () if has(SOLID | OPAQUE) => Terrain::Wall,
        () if has(SOLID) => Terrain::Barrier,
        () if !has(FLOOR) && !has(PASSAGE) => Terrain::Wall,
        () if has(OPAQUE) => Terrain::Cover,
        () if has(SHADOW) => Terrain::Shadow,
        () if has(SLOW) => Terrain::Slow,
        () => Terrain::Floor,
    }
}
