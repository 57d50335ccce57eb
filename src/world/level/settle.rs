//! Making a level playable: every point on the floor, and every goal reachable.

use super::distances::Distances;
use super::error::{LevelError, LevelPart, refuse, refuse_at};
use super::grid::{Grid, Point, Terrain};
use super::layout::Level;

/// A point that was off the floor, and where it is now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Moved {
    /// Which point.
    pub part: LevelPart,
    pub from: Point,
    /// The centre of the nearest floor cell.
    pub to: Point,
}

impl Level {
    /// Moves points that are off the floor to the nearest floor, and checks that the level can be played.
    pub(crate) fn settle(&mut self) -> Result<Vec<Moved>, LevelError> {
        self.check_shape()?;
        self.clear_doorways()?;
        let stops = self.guards.iter_mut().enumerate().flat_map(|(guard, placement)| {
            placement.route.iter_mut().enumerate().map(move |(stop, point)| (LevelPart::Stop(guard, stop), point))
        });
        let starts = self.starts.iter_mut().enumerate().map(|(start, point)| (LevelPart::Start(start), point));
        let goals = self.goals.iter_mut().enumerate().map(|(goal, point)| (LevelPart::Goal(goal), point));
        let links = self.links.iter_mut().zip((0..).map(LevelPart::Link));
        let links = links.flat_map(|(link, part)| [(part, &mut link.from), (part, &mut link.to)]);
        let waypoints =
            self.network.waypoints.iter_mut().enumerate().map(|(at, (_, point))| (LevelPart::Waypoint(at), point));
        let checkpoints = (0..).map(LevelPart::Checkpoint).zip(&mut self.checkpoints);
        let keys =
            self.doors.iter_mut().zip(0..).filter_map(|(door, at)| Some((LevelPart::Key(at), door.key.as_mut()?)));
        let mut moved = Vec::new();
        for (part, point) in
            waypoints.chain(stops).chain(starts).chain(goals).chain(links).chain(checkpoints).chain(keys)
        {
            let to = nearest_floor(&self.grid, part, *point)?;
            if to != *point {
                moved.push(Moved { part, from: std::mem::replace(point, to), to });
            }
        }
        // A lamp may well hang on a wall, so moving it is not worth a word.
        for (lamp, index) in self.light.lamps.iter_mut().zip(0..) {
            lamp.at = nearest_floor(&self.grid, LevelPart::Lamp(index), lamp.at)?;
        }
        self.check_routes()?;
        Ok(moved)
    }

    /// For a level that need not be settled, the metres from its starts to each checkpoint if no door were locked.
    pub(crate) fn walks_to_checkpoints(&self) -> Vec<f32> {
        let mut open = Self { checkpoints: Vec::new(), ..self.clone() };
        open.doors.iter_mut().for_each(|door| door.key = None);
        let from_starts =
            open.settle().map(|_| Distances::new(&open, open.starts.iter().map(|&at| Grid::cell_of(at)), 0));
        let walk =
            |&at: &Point| Some(from_starts.as_ref().ok()?.to(&[nearest_floor(&open.grid, LevelPart::Grid, at).ok()?]));
        self.checkpoints.iter().map(|at| walk(at).unwrap_or(f32::INFINITY)).collect()
    }

    /// Makes floor of the walls that doors are set in.
    fn clear_doorways(&mut self) -> Result<(), LevelError> {
        let (width, height) = (self.grid.width() as i32, self.grid.height() as i32);
        for (door, index) in self.doors.iter().zip(0..) {
            for (&point, (column, row)) in door.at.iter().zip(door.cells()) {
                if !((0..width).contains(&column) && (0..height).contains(&row)) {
                    return outside(&self.grid, LevelPart::Door(index), point);
                }
                if !self.grid.at(column, row).is_walkable() {
                    self.grid.set((column, row), Terrain::Floor);
                }
            }
        }
        Ok(())
    }
}

fn outside<T>(grid: &Grid, part: LevelPart, point: Point) -> Result<T, LevelError> {
    let help = format!("points are [column, row], from [0, 0] to [{}, {}]", grid.width() - 1, grid.height() - 1);
    refuse_at(part, point, "is outside the map", &help)
}

/// The point itself if it is on the floor. Of equally near cells, the topmost and then the leftmost wins.
fn nearest_floor(grid: &Grid, part: LevelPart, point: Point) -> Result<Point, LevelError> {
    // Just outside is a slip of a cell or two; further out, the point is in some other unit.
    let near_map = |value: f32, side: usize| (-3.0..=side as f32 + 2.0).contains(&value);
    if !near_map(point[0], grid.width()) || !near_map(point[1], grid.height()) {
        return outside(grid, part, point);
    }
    let (column, row) = Grid::cell_of(point);
    if grid.at(column, row).is_walkable() {
        return Ok(point);
    }
    let gap = |centre: &Point| glam::Vec2::from(*centre).distance_squared(point.into());
    // A cell outside a square is further away than the square's reach, so most of the map is never looked at.
    let nearest_within = |reach: i32| {
        let span = |middle: i32, side: usize| (middle - reach).max(0)..(middle + reach + 1).min(side as i32);
        let square = span(row, grid.height()).flat_map(|y| span(column, grid.width()).map(move |x| (x, y)));
        let centres = square.filter(|&(x, y)| grid.at(x, y).is_walkable()).map(|(x, y)| [x as f32, y as f32]);
        let nearest = centres.min_by(|first, second| gap(first).total_cmp(&gap(second)));
        nearest.filter(|centre| gap(centre) <= (reach * reach) as f32)
    };
    match [2, 8, 32, 128, 512, 2 * Grid::MAX_SIDE as i32].into_iter().find_map(nearest_within) {
        Some(centre) => Ok(centre),
        None => refuse(LevelPart::Grid, "has no floor", "draw the cells that can be walked on with `.`"),
    }
}
