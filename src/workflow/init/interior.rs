//! Telling a building from the empty ground or the void that is drawn around it.

use super::floor::Cell;
use crate::world::{Grid, Terrain};

/// The widest gaps in a wall that are taken for doorways, in metres or else in cells. The second counts only if
/// it encloses far more than the first, since it also takes in the corners between a building's wings.
const DOORWAYS: [f64; 2] = [3.0, 8.0];
/// Fewer cells than this are the hollow of a pillar.
const LEAST_ROOM: usize = 9;
const SIDES: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// What the cells of one connected floor have beside them.
#[derive(Clone, Copy, Default)]
struct Adjacency {
    area: usize,
    /// Sides of cells that meet the map's edge, something that blocks, and other floor.
    edge: usize,
    walls: usize,
    openings: usize,
}

/// The grid with the floor outside its walls made wall. `None` unless most of its walls enclose something, and floor
/// lies around them. `has_false_rim` says that its outermost cells are where the ground ends, and not walls.
pub fn interior(grid: &Grid, cell_size: f64, has_false_rim: bool) -> Option<Grid> {
    let rimless = has_false_rim.then(|| without_rim(grid));
    let whole = rimless.as_ref().unwrap_or(grid);
    let [narrow, wide] = DOORWAYS.map(|width| (width / cell_size.min(1.0)) as usize);
    let (inside, _) = match enclosed(whole, narrow) {
        Some(sealed @ (_, Adjacency { openings: 0, .. })) => sealed,
        Some(first) => enclosed(whole, wide).filter(|(_, main)| 2 * main.area > 3 * first.1.area).unwrap_or(first),
        None => enclosed(whole, wide)?,
    };
    Some(keeping(grid, |at| inside.cells()[at].is_walkable()))
}

/// The floor within the walls, and the connected part of it that is the level.
fn enclosed(grid: &Grid, doorway: usize) -> Option<(Grid, Adjacency)> {
    let narrow = narrow_places(grid, doorway);
    let (regions, spaces) = borders(&keeping(grid, |at| !narrow[at]), grid);
    // A room with a wide way off the map still has far more wall than edge.
    let is_outside = |space: &Adjacency| 5 * space.edge > space.walls + space.openings;
    let outside = || spaces.iter().filter(|space| is_outside(space));
    let outer_walls: usize = outside().map(|space| space.walls).sum();
    // What lies around a building takes up at least an eighth of the map's edge.
    if 4 * outside().map(|space| space.edge).sum::<usize>() < grid.width() + grid.height() {
        return None;
    }
    let inside = keeping(grid, |at| !is_outside(&spaces[regions[at] as usize]));
    let (regions, rooms) = borders(&inside, grid);
    // The void within a ring of corridors can be larger than they are, but it has far less wall.
    let most_walls = rooms.iter().map(|room| room.walls).max()?;
    let main = rooms.iter().filter(|room| 3 * room.walls >= 2 * most_walls).max_by_key(|room| room.area)?;
    // Walls have about as much face inside as outside. A town's huts, or a closet in a wall, have too little of it.
    let is_building = main.area >= LEAST_ROOM
        && 2 * rooms.iter().map(|room| room.walls).sum::<usize>() >= outer_walls
        && 4 * main.walls >= outer_walls
        && 4 * (main.openings + main.edge) <= main.walls;
    is_building.then(|| (keeping(&inside, |at| rooms[regions[at] as usize].area <= main.area), *main))
}

/// For each cell, whether it is in a stretch of at most `width` cells of a row or a column between things that block.
fn narrow_places(grid: &Grid, width: usize) -> Vec<bool> {
    let mut narrow = vec![false; grid.cells().len()];
    for (lines, line_step, length, step) in
        [(grid.height(), grid.width(), grid.width(), 1), (grid.width(), 1, grid.height(), grid.width())]
    {
        for line in 0..lines {
            let at = |along: usize| line * line_step + along * step;
            let blocked: Vec<usize> = (0..length).filter(|&along| !grid.cells()[at(along)].is_walkable()).collect();
            let gaps = blocked.windows(2).map(|ends| ends[0] + 1..ends[1]).filter(|gap| gap.len() <= width);
            gaps.flatten().for_each(|along| narrow[at(along)] = true);
        }
    }
    narrow
}

/// The regions of `part`, which has some of the floor of `whole`, and the border of each.
fn borders(part: &Grid, whole: &Grid) -> (Vec<u32>, Vec<Adjacency>) {
    let (regions, width, height) = (part.regions(), part.width() as i32, part.height() as i32);
    let mut borders = vec![Adjacency::default(); regions.iter().max().map_or(0, |&last| last as usize) + 1];
    for (at, &region) in (0..).zip(&regions).filter(|&(_, &region)| region != 0) {
        let border = &mut borders[region as usize];
        border.area += 1;
        for (column, row) in SIDES.map(|(across, down)| (at % width + across, at / width + down)) {
            match () {
                () if !(0..width).contains(&column) || !(0..height).contains(&row) => border.edge += 1,
                () if !whole.at(column, row).is_walkable() => border.walls += 1,
                () => border.openings += usize::from(!part.at(column, row).is_walkable()),
            }
        }
    }
    (regions, borders)
}

/// The outermost cells, and the barriers that are joined to them, made floor.
fn without_rim(grid: &Grid) -> Grid {
    let (width, height) = (grid.width(), grid.height());
    let is_rim = |at: usize| [0, width - 1].contains(&(at % width)) || [0, height - 1].contains(&(at / width));
    let is_drop = |at| is_rim(at) || grid.cells()[at] == Terrain::Barrier;
    let drops = redrawn(grid, |at| if is_drop(at) { Terrain::Floor } else { Terrain::Wall }).regions();
    redrawn(grid, |at| if drops[at] == drops[0] { Terrain::Floor } else { grid.cells()[at] })
}

fn keeping(grid: &Grid, keeps: impl Fn(usize) -> bool) -> Grid {
    redrawn(grid, |at| if keeps(at) { grid.cells()[at] } else { Terrain::Wall })
}

fn redrawn(grid: &Grid, cell: impl Fn(usize) -> Terrain) -> Grid {
    Grid::new(grid.width(), grid.height(), (0..grid.cells().len()).map(cell).collect())
        .expect("it is the size of a grid")
}
