//! The walking guards that `export` writes, whose nodes say exactly how they patrol.

use super::node::Node;
use super::project::Project;
use super::variant::Variant;
use crate::input::import::scene::{PatrolSettings, StopSettings};
use crate::input::source::Diagnostic;
use crate::world::Patrol;

/// The properties that [`patrol_settings`] reads, which mean nothing as plain values.
pub const PROPERTIES: [&str; 2] = ["patrol", "stops"];
const SCRIPTS: [&str; 2] = ["guardtune_guard_body_2d", "guardtune_guard_body_3d"];
/// In the order of the script's enum, which begins with `AUTO`.
const PATROLS: [Option<Patrol>; 4] = [None, Some(Patrol::Loop), Some(Patrol::PingPong), Some(Patrol::Wander)];
const MOST_STOPS: usize = 1000;

/// `None` for any other node.
pub fn patrol_settings(project: &mut Project, node: &Node) -> Result<Option<PatrolSettings>, Diagnostic> {
    if !node.script.as_ref().is_some_and(|script| {
        script.names.iter().chain(&script.base_names).any(|name| SCRIPTS.contains(&name.as_str()))
    }) {
        return Ok(None);
    }
    let patrol = PATROLS.get(node.number("patrol").unwrap_or_default() as usize).copied().flatten();
    let mut settings = PatrolSettings { patrol, ..PatrolSettings::default() };
    let Some((holder, listed)) = node.written("stops") else { return Ok(Some(settings)) };
    for item in listed.items().iter().take(MOST_STOPS) {
        let Some(stop) = project.resource(holder, item)? else { continue };
        let number = |property| stop.get(property).and_then(|value| value.as_num()).filter(|it| it.is_finite());
        let has_facing = stop.get("has_facing").and_then(Variant::switch) == Some(true);
        let wait = number("wait").filter(|&wait| wait >= 0.0).map(|wait| wait as f32);
        let facing = has_facing.then(|| number("facing").unwrap_or_default() as f32);
        if let point @ 0.0.. = number("point").unwrap_or_default() {
            settings.stops.insert(point as usize, StopSettings { wait, facing });
        }
    }
    Ok(Some(settings))
}
