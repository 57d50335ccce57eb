//! The keys of a trace's lines that are needed to draw it or fit to it. Others are ignored, so later versions can add some.

use serde::Deserialize;

use super::steps::StoredStep;
use crate::brain::{Cone, Role};
use crate::world::{Door, Floor, Frame, Grid, GuardFrame, IntruderFrame, Level, Light, Link, Point};

/// What a line of any format and type may have.
#[derive(Deserialize)]
pub struct LineType {
    #[serde(rename = "type")]
    pub kind: String,
    pub format: Option<u64>,
}

#[derive(Deserialize)]
pub struct Header {
    pub sim_version: u32,
    pub episode: u64,
    /// `None` for a person.
    pub intruder: Option<StoredName>,
    pub player: Health,
    pub sim: Clock,
    pub level: StoredLevel,
}

#[derive(Deserialize)]
pub struct StoredName {
    pub name: String,
}

#[derive(Deserialize)]
pub struct Health {
    pub health: f64,
}

#[derive(Deserialize)]
pub struct Clock {
    pub tick_rate: u32,
}

#[derive(Deserialize)]
pub struct StoredLevel {
    name: String,
    grid: String,
    cell_size: f32,
    starts: Vec<Point>,
    goals: Vec<Point>,
    #[serde(default)]
    links: Vec<StoredLink>,
    #[serde(default)]
    checkpoints: Vec<Point>,
    #[serde(default)]
    doors: Vec<Door>,
    #[serde(default)]
    light: Light,
    #[serde(default)]
    floors: Vec<Floor>,
}

#[derive(Deserialize)]
struct StoredLink {
    from: Point,
    to: Point,
    time: f32,
    one_way: bool,
    who: String,
}

impl StoredLevel {
    /// The level without its guards, whose places the frames give.
    pub fn build(self) -> Result<Level, String> {
        let grid = Grid::from_drawing(&self.grid).ok_or("the level's `grid` is not a drawing of a level")?;
        if !(0.01..=100.0).contains(&self.cell_size) {
            return Err(format!("the level's `cell_size` cannot be {}", self.cell_size));
        }
        let mut level = Level::new(self.name, grid);
        (level.cell_size, level.starts, level.goals) = (self.cell_size, self.starts, self.goals);
        for StoredLink { from, to, time, one_way, who } in self.links {
            let who = who.parse().map_err(|error: crate::brain::NameError| error.message)?;
            level.links.push(Link { one_way, who, ..Link::new(from, to, time) });
        }
        (level.checkpoints, level.doors, level.light) = (self.checkpoints, self.doors, self.light);
        level.floors = self.floors;
        if level.doors.len() > Level::MAX_DOORS || level.doors.iter().any(|door| door.at.is_empty()) {
            return Err("the level has too many `doors`, or one that fills no cell".to_owned());
        }
        let ends = level.links.iter().flat_map(|link| [&link.from, &link.to]);
        let fixtures = level.doors.iter().flat_map(|door| door.at.iter().chain(&door.key));
        let fixtures = fixtures
            .chain(level.light.lamps.iter().map(|lamp| &lamp.at))
            .chain(level.floors.iter().flat_map(|floor| [&floor.from, &floor.to]));
        check_places(
            &level,
            level.starts.iter().chain(&level.goals).chain(&level.checkpoints).chain(ends).chain(fixtures).copied(),
        )?;
        Ok(level)
    }
}

#[derive(Debug, Deserialize)]
pub struct StoredFrame {
    pub tick: u32,
    pub intruder: IntruderFrame,
    pub guards: Vec<StoredGuard>,
    #[serde(default)]
    pub decisions: Vec<StoredStep>,
}

#[derive(Debug, Deserialize)]
pub struct StoredGuard {
    at: Point,
    facing: f32,
    destination: Option<Point>,
    state: String,
    pub role: Role,
    awareness: f32,
    sees: bool,
    fov: f32,
    radius: f32,
    #[serde(default)]
    cones: Vec<Cone>,
    #[serde(default)]
    on_link: bool,
    #[serde(default)]
    down: bool,
}

impl StoredFrame {
    pub fn check(&self, level: &Level) -> Result<(), String> {
        check_places(level, self.guards.iter().map(|guard| guard.at).chain([self.intruder.at]))?;
        let is_sound = |guard: &StoredGuard| {
            (0.0..=1.0).contains(&guard.awareness)
                && (0.0..=361.0).contains(&guard.fov)
                && guard.facing.abs() <= 360.0
                && (0.0..f32::INFINITY).contains(&guard.radius)
                && guard
                    .cones
                    .iter()
                    .all(|cone| (0.0..=360.0).contains(&cone.fov) && cone.radius >= 0.0 && cone.offset.abs() <= 360.0)
        };
        match self.guards.iter().position(|guard| !is_sound(guard)) {
            Some(index) => Err(format!("guard {} has an impossible cone or awareness", index + 1)),
            None => Ok(()),
        }
    }

    pub fn frame(&self) -> Frame<'_> {
        let guards = self.guards.iter().map(|guard| {
            let StoredGuard {
                at,
                facing,
                destination,
                ref state,
                role,
                awareness,
                sees,
                fov,
                radius,
                ref cones,
                on_link,
                down,
            } = *guard;
            GuardFrame { at, facing, destination, state, role, awareness, sees, fov, radius, cones, on_link, down }
        });
        Frame { tick: self.tick, intruder: self.intruder.clone(), guards: guards.collect() }
    }
}

pub fn check_places(level: &Level, places: impl IntoIterator<Item = Point>) -> Result<(), String> {
    let is_within = |at: f32, cells: usize| (-1.0..=cells as f32).contains(&at);
    let is_inside =
        |&[column, row]: &Point| is_within(column, level.grid.width()) && is_within(row, level.grid.height());
    match places.into_iter().find(|place| !is_inside(place)) {
        Some([column, row]) => Err(format!("[{column}, {row}] is outside the level")),
        None => Ok(()),
    }
}
