//! Telling whether a map's empty cells are floor, or the void around the level.

use super::actors::starts_and_goals;
use crate::input::import::samples::Extent;
use crate::input::import::scene::{Scene, SceneItem, Selector, TerrainSelectors};
use crate::world::{Grid, Terrain};

/// Fewer cells than this are a patch and not a level's floor.
const LEAST_FLOOR: usize = 9;

/// Whether `floor` fills the space within the walls, so that what it leaves empty is shut off from it.
pub(super) fn fills_the_walls(scene: &Scene, terrain: &TerrainSelectors, floor: &[Selector]) -> bool {
    let paint = |floor: &[Selector]| scene.paint(&TerrainSelectors { floor: floor.to_vec(), ..terrain.clone() }, 1);
    let (Ok(whole), Ok(floored)) = (paint(&[]), paint(floor)) else { return false };
    let (width, height) = (whole.width() as i32, whole.height() as i32);
    // 0 for what blocks, 1 for the floor and 2 for an empty cell.
    let kind = |x, y| usize::from(whole.at(x, y).is_walkable()) * (2 - usize::from(floored.at(x, y).is_walkable()));
    let mut touching = [[0_usize; 3]; 3];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        for (next_x, next_y) in [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x < width && y < height) {
            let (own, other) = (kind(x, y), kind(next_x, next_y));
            touching[own.min(other)][own.max(other)] += 1;
        }
    }
    let (walled, open, beyond) = (touching[0][1], touching[1][2], touching[0][2]);
    (LEAST_FLOOR..whole.walkable()).contains(&floored.walkable())
        && walled > 4 * open
        && 2 * walled > beyond
        && 10 * bare_rooms(&whole, &floored) <= floored.walkable()
}

/// The empty cells that can be walked to from the floor, and from which the map's edge cannot.
fn bare_rooms(whole: &Grid, floored: &Grid) -> usize {
    let (width, height) = (whole.width(), whole.height());
    let is_empty = |at: usize| whole.cells()[at].is_walkable() && !floored.cells()[at].is_walkable();
    let cells = (0..width * height).map(|at| if is_empty(at) { Terrain::Floor } else { Terrain::Wall });
    let patches = Grid::new(width, height, cells.collect()).map(|grid| grid.regions()).unwrap_or_default();
    let (extent, count) = (Extent { width, height }, patches.iter().max().map_or(0, |&most| most as usize + 1));
    let (mut meets_floor, mut meets_edge) = (vec![false; count], vec![false; count]);
    for (at, &patch) in patches.iter().enumerate().filter(|&(_, &patch)| patch != 0) {
        meets_edge[patch as usize] |= extent.sides(at).count() < 4;
        meets_floor[patch as usize] |= extent.sides(at).any(|next| floored.cells()[next].is_walkable());
    }
    patches.iter().filter(|&&patch| meets_floor[patch as usize] && !meets_edge[patch as usize]).count()
}

/// Whether the map has starts, and `floor` lies under none of them.
pub(super) fn misses_the_starts(scene: &Scene, floor: &[Selector]) -> bool {
    let [starts, _] = starts_and_goals(scene);
    let Ok(grid) = scene.paint(&TerrainSelectors { floor: floor.to_vec(), ..TerrainSelectors::default() }, 1) else {
        return false;
    };
    let mut places = scene.picked(&starts).into_iter().flat_map(SceneItem::places).peekable();
    places.peek().is_some() && places.all(|at| !scene.terrain_at(&grid, at).is_some_and(Terrain::is_walkable))
}
