//! Stops that are dragged, added or removed on the page.

use serde_json::{Value, json};

use crate::input::to_value;
use crate::workflow::play::event::StopEdit;
use crate::world::{BakedLevel, PatrolStop, PlacedGuard, Placement};

const MOST_STOPS: usize = 200;

/// The guard at an index after an edit to one of its stops, or why that cannot be.
pub fn edited(baked: &BakedLevel, guard: usize, stop: usize, edit: StopEdit) -> Result<PlacedGuard, &'static str> {
    let level = baked.level().whole();
    level.guards.get(guard).filter(|guard| is_editable(guard)).ok_or("That guard has no stops of its own to move.")?;
    let mut new = PlacedGuard::of(level, guard);
    let stops = &mut new.stops;
    match edit {
        StopEdit::Add(_) if stops.len() >= MOST_STOPS => return Err("That guard has too many stops."),
        StopEdit::Add(at) if stop <= stops.len() => {
            let wait = stops[stop.saturating_sub(1)].wait;
            stops.insert(stop, PatrolStop { at, wait, facing: None });
        }
        _ if stop >= stops.len() => return Err("That guard has no such stop."),
        StopEdit::Move(at) | StopEdit::Add(at) => stops[stop].at = at,
        StopEdit::Remove if stops.len() == 1 => return Err("A guard needs at least one stop."),
        StopEdit::Remove => drop(stops.remove(stop)),
    }
    let is_on_map =
        |at: [f32; 2]| at[0].abs() <= level.grid.width() as f32 && at[1].abs() <= level.grid.height() as f32;
    let there_and_back: Vec<_> = stops.iter().chain(stops.iter().rev()).map(|stop| stop.at).collect();
    let is_walked = there_and_back.iter().all(|&at| is_on_map(at)) && baked.guard_route(&there_and_back).is_some();
    is_walked.then_some(new).ok_or("The guard cannot get there.")
}

/// Each guard whose stops can be edited, for the page to draw.
pub fn editable_patrols(baked: &BakedLevel) -> Value {
    let guards = baked.level().guards.iter().enumerate().filter(|(_, guard)| is_editable(guard));
    let patrol = |(index, guard): (usize, &Placement)| {
        let route = baked.patrol_route(index);
        let walks: Vec<_> = route.iter().flat_map(|route| route.walks()).collect();
        json!({"guard": index, "patrol": guard.patrol, "stops": to_value(&guard.route), "walks": to_value(&walks)})
    };
    guards.map(patrol).collect()
}

/// A follower has no stops, and a guard on the network stops only at its waypoints.
fn is_editable(guard: &Placement) -> bool {
    guard.follows.is_none() && guard.algorithm.is_none()
}
