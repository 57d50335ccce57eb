//! Checks on a level that do not need its map.

use std::ops::RangeInclusive;

use super::door::DoorSet;
use super::error::{LevelError, LevelPart, refuse};
use super::floor::Floor;
use super::layout::{Level, Patrol, Placement};
use super::link::Link;
use crate::brain::NameError;

/// Ways between each pair of a level's links, and of a wanderer's waypoints, are kept in tables.
const MAX_WANDERED_WAYPOINTS: usize = 64;
const MAX_WAYPOINTS: usize = 2000;
/// Each is played as a level of its own.
const MAX_CHECKPOINTS: usize = 63;
/// The order in which to fetch keys is searched for, and the way is baked again after each.
const MAX_KEYS: usize = 12;

impl Level {
    // Limits that the schema of a level also states.
    pub(crate) const CELL_SIZES: RangeInclusive<f32> = 0.01..=100.0;
    /// Of a wait, and of crossing a link.
    pub(crate) const TIMES: RangeInclusive<f32> = 0.0..=3600.0;
    pub(crate) const EDGE_WEIGHTS: RangeInclusive<f32> = 0.001..=1000.0;
    /// Each has a bit in a set.
    pub(crate) const MAX_DOORS: usize = DoorSet::BITS as usize;

    pub(super) fn check_shape(&self) -> Result<(), LevelError> {
        if !Self::CELL_SIZES.contains(&self.cell_size) {
            let help = "write the side of one cell in metres, from 0.01 to 100";
            return refuse(LevelPart::CellSize, format_args!("cannot be {}", self.cell_size), help);
        }
        if self.starts.is_empty() || self.goals.is_empty() {
            let help = "write `intruder: {starts: [[column, row]], goals: [[column, row]]}`";
            return refuse(LevelPart::Intruder, "needs a start and a goal", help);
        }
        for (index, guard) in self.guards.iter().enumerate() {
            check_placement(LevelPart::Guard(index), guard)?;
            self.check_squad(index)?;
        }
        if self.links.len() > Link::MOST {
            return refuse(LevelPart::Link(Link::MOST), "is one too many", format!("keep at most {}", Link::MOST));
        }
        if let Some(link) = self.links.iter().position(|link| !Level::TIMES.contains(&link.time)) {
            let problem = format_args!("cannot take {} s", self.links[link].time);
            return refuse(LevelPart::Link(link), problem, "write a time from 0 to 3600 seconds");
        }
        if self.checkpoints.len() > MAX_CHECKPOINTS {
            let help = format!("keep at most {MAX_CHECKPOINTS}");
            return refuse(LevelPart::Checkpoint(MAX_CHECKPOINTS), "is one too many", help);
        }
        self.check_doors()?;
        self.check_floors()?;
        self.check_network()
    }

    fn check_floors(&self) -> Result<(), LevelError> {
        for (index, floor) in self.floors.iter().enumerate() {
            let overlaps = |other: &Floor| {
                (0..2).all(|axis| other.from[axis] <= floor.to[axis] && floor.from[axis] <= other.to[axis])
            };
            if let Some(other) = self.floors[..index].iter().find(|other| overlaps(other)) {
                return refuse(
                    LevelPart::Floor(index),
                    format_args!("overlaps `{}`", other.name),
                    "draw the floors side by side",
                );
            }
            if let Some((column, row)) = floor.opening(&self.grid) {
                let problem = format_args!("is open to the rest of the map at [{column}, {row}]");
                return refuse(LevelPart::Floor(index), problem, "put a wall there, and join the floors with `links`");
            }
        }
        Ok(())
    }

    fn check_doors(&self) -> Result<(), LevelError> {
        if self.doors.len() > Self::MAX_DOORS {
            let help = format!("keep at most {}", Self::MAX_DOORS);
            return refuse(LevelPart::Door(Self::MAX_DOORS), "is one too many", help);
        }
        if let Some(door) = self.doors.iter().position(|door| door.at.is_empty()) {
            return refuse(LevelPart::Door(door), "fills no cell", "write its cells as `at: [[column, row]]`");
        }
        match self.keys().get(MAX_KEYS) {
            Some((_, doors)) => {
                let help = format!("keep at most {MAX_KEYS} keys; several doors can share one");
                refuse(LevelPart::Key(doors.trailing_zeros() as usize), "is one too many", help)
            }
            None => Ok(()),
        }
    }

    fn check_squad(&self, index: usize) -> Result<(), LevelError> {
        let (part, guard) = (LevelPart::Guard(index), &self.guards[index]);
        if guard.name.is_some() && self.guards[..index].iter().any(|earlier| earlier.name == guard.name) {
            return refuse(part, "has the same name as an earlier one", "rename one of them");
        }
        let Some(name) = &guard.follows else { return Ok(()) };
        let Placement { name: own_name, kind, set, .. } = guard.clone();
        if *guard != (Placement { name: own_name, kind, set, ..Placement::following(name) }) {
            return refuse(
                part,
                "both follows and patrols",
                "a follower takes only `follows`, `kind`, `set` and `name`",
            );
        }
        match self.leader_of(index) {
            Some(leader) if self.guards[leader].follows.is_none() => Ok(()),
            Some(_) => refuse(part, format_args!("follows `{name}`, itself a follower"), "follow a guard with a route"),
            None => {
                let names = || self.guards.iter().filter_map(|guard| guard.name.as_deref());
                let help = match names().next() {
                    Some(_) => NameError::unknown("guard", name, names()).help,
                    None => format!("add `name: {name}` to its leader"),
                };
                refuse(part, format_args!("follows `{name}`, but no guard has that name"), help)
            }
        }
    }

    fn check_network(&self) -> Result<(), LevelError> {
        let network = &self.network;
        if network.waypoints.len() > MAX_WAYPOINTS {
            let help = format!("keep at most {MAX_WAYPOINTS}");
            return refuse(LevelPart::Waypoint(MAX_WAYPOINTS), "is one too many", help);
        }
        if let Some((index, _)) =
            network.waypoints.iter().enumerate().find(|&(at, &(_, point))| network.at(point) < Some(at))
        {
            let help = "move or remove one of them";
            return refuse(LevelPart::Waypoint(index), "is on the same point as an earlier one", help);
        }
        for (index, edge) in network.edges.iter().enumerate() {
            if let Some(name) = [&edge.from, &edge.to].into_iter().find(|name| network.named(name).is_none()) {
                let error = NameError::unknown("waypoint", name, network.waypoints.iter().map(|(name, _)| &**name));
                return refuse(LevelPart::Edge(index), format_args!("names an {}", error.message), error.help);
            }
            if !Self::EDGE_WEIGHTS.contains(&edge.weight) {
                let help = "write a factor on its walking time, from 0.001 to 1000";
                return refuse(LevelPart::Edge(index), format_args!("cannot weigh {}", edge.weight), help);
            }
        }
        Ok(())
    }
}

fn check_placement(part: LevelPart, guard: &Placement) -> Result<(), LevelError> {
    if guard.route.is_empty() && guard.follows.is_none() {
        return refuse(part, "has an empty route", "give it at least one `[column, row]` point");
    }
    if guard.facing.is_some_and(|facing| !facing.is_finite()) {
        return refuse(part, "faces no direction", "write `facing` in degrees: 0 is right and 90 is down");
    }
    if !guard.facings.is_empty() && guard.facings.len() != guard.route.len() {
        let problem = format_args!("has {} points, and a facing for {}", guard.route.len(), guard.facings.len());
        return refuse(
            part,
            problem,
            "write one for each point of the route, with `null` where it looks the way it came",
        );
    }
    if guard.patrol == Patrol::Wander && (guard.sync.is_some() || guard.phase.is_some()) {
        return refuse(
            part,
            "wanders, and so has no lap to keep in step",
            "remove `sync` and `phase`, or give it a route",
        );
    }
    if guard.algorithm.is_some() && guard.patrol == Patrol::Wander && guard.route.len() > MAX_WANDERED_WAYPOINTS {
        return refuse(part, "wanders between too many waypoints", format!("name at most {MAX_WANDERED_WAYPOINTS}"));
    }
    let Some(waits) = &guard.waits else { return Ok(()) };
    if waits.len() != guard.route.len() {
        let problem = format_args!("has {} waits for {} points", waits.len(), guard.route.len());
        return refuse(part, problem, "write one wait for each point of the route");
    }
    match (0..waits.len()).filter_map(|point| guard.wait_at(point)).find(|wait| !Level::TIMES.contains(wait)) {
        Some(wait) => refuse(part, format_args!("cannot wait {wait} s"), "write waits from 0 to 3600 seconds"),
        None => Ok(()),
    }
}
