//! Guards that are selected from the map, with settings that may come from its properties.

use serde_json::{Value, json};

use super::map::{EditorMap, check_on_floor};
use super::own_values::OwnValues;
use super::setting::{Setting, known_property, setting_schema};
use crate::input::import::scene::{
    GuardRoute, PatrolSettings, RouteSource, RouteStop, Routes, SceneItem, parse_facing, parse_patrol,
    parse_share_of_one, parse_waits,
};
use crate::input::source::Diagnostic;
use crate::input::yaml::values::{either, list};
use crate::input::yaml::{Field, KeyTable, keys};
use crate::world::{Patrol, Placement};

pub static SELECTED_GUARD: KeyTable = keys! {
    "select": one_or_more(defined("selector")), "makes a guard of each thing that this picks",
        required("{class: guard}");
    "route": ROUTE.schema(), "where its route is, if the thing is not a line itself";
    "kind": setting_schema(text()), "one of the profile's kinds";
    "patrol": setting_schema(either(word(Patrol::ALL), text())), "the order of the stops";
    "waits": setting_schema(per_stop_schema(text())), "time at every stop, or at each (s)";
    "facing": setting_schema(per_stop_schema(text())),
        "degrees, a word such as `left`, or `rotation` for the thing's own; one for every stop, or one for each";
    "set": defined("own_values"), "its own values, written as a kind's are, or read from its properties";
    "sync": setting_schema(text()), "guards that share this name keep in step";
    "phase": setting_schema(share()), "the share of its lap at which it starts";
};

static ROUTE: KeyTable = keys! {
    "property": text(), "the property that holds the route";
    "select": one_or_more(defined("selector")), "lines, of which each guard takes the nearest";
};

/// In a list, `null` leaves a stop as it would be.
pub fn per_stop_schema(value: Value) -> Value {
    either(value.clone(), list(either(value, json!({"type": "null"}))))
}

#[derive(Clone, Copy)]
enum Facing {
    Degrees(f32),
    /// The object's own.
    Rotation,
}

/// At most `most` guards, each with the index of its thing.
pub fn selected_guards(map: &EditorMap, field: &Field, most: usize) -> Result<Vec<(Placement, usize)>, Diagnostic> {
    let record = SELECTED_GUARD.check(field)?;
    let select = &record.required("select");
    let things = map.picked(select, &map.selectors(select)?)?;
    let source = record.read("route", |field| route_source(map, field))?.unwrap_or_default();
    let routes = Routes::new(&map.scene, &source);
    let kind = Setting::read(Some(map), record.get("kind"), |text| Ok(text.to_owned()))?;
    let patrol = Setting::read(Some(map), record.get("patrol"), parse_patrol)?;
    let waits = Setting::read(Some(map), record.get("waits"), parse_waits)?;
    let facing = Setting::read(Some(map), record.get("facing"), parse_facings)?;
    let sync = Setting::read(Some(map), record.get("sync"), |text| Ok(text.trim().to_owned()))?;
    let phase = Setting::read(Some(map), record.get("phase"), parse_share_of_one)?;
    let own = OwnValues::read(Some(map), &record)?;

    let place = |(thing, at)| {
        let route = routes.of(thing, at)?;
        check_on_floor(select, route.line.unwrap_or(thing))?;
        let holders = || [thing].into_iter().chain(route.line);
        let is_post = route.stops.len() == 1;
        let mut guard = Placement::new(route.stops.iter().map(|stop| map.point(stop.at, stop.is_point)).collect());
        let drawn = if route.closed || is_post { Patrol::Loop } else { Patrol::PingPong };
        let stated = thing.patrol.as_deref();
        guard.patrol = stated.and_then(|stated| stated.patrol).or(patrol.of(map, holders())?).unwrap_or(drawn);
        guard.kind = kind.of(map, holders())?;
        guard.set = own.of(map, &holders().collect::<Vec<_>>())?;
        // An export names such a guard, and a number would change whenever another is added to the map.
        guard.name = Some(thing.name().to_owned()).filter(|name| !name.is_empty() && !guard.set.is_empty());
        if guard.patrol != Patrol::Wander {
            (guard.sync, guard.phase) = (sync.of(map, holders())?, phase.of(map, holders())?);
        }
        let (waits, facings) = match stated {
            Some(stated) => stated_stops(stated, thing, &route),
            None if guard.is_post() => (None, stop_facings(map, &facing, thing, &route)?),
            None => (stop_waits(map, &waits, thing, &route)?, stop_facings(map, &facing, thing, &route)?),
        };
        guard.waits = waits.filter(|_| !guard.is_post());
        let is_alike = facings.len() == route.stops.len() && facings.iter().all(|facing| *facing == facings[0]);
        (guard.facing, guard.facings) = if is_alike { (facings[0], Vec::new()) } else { (None, facings) };
        Ok((guard, thing.index))
    };
    things.into_iter().flat_map(|thing| thing.places().map(move |at| (thing, at))).take(most).map(place).collect()
}

fn route_source(map: &EditorMap, field: &Field) -> Result<RouteSource, Diagnostic> {
    let refusal = || field.expected("where to find the route").help("write `{property: NAME}` or `{select: SELECTOR}`");
    let record = if field.is_map() { ROUTE.check(field)? } else { return Err(refusal()) };
    match &(record.get("property"), record.get("select")) {
        (Some(name), None) => Ok(RouteSource::Property(known_property(map, name)?.to_owned())),
        (None, Some(select)) => {
            let lines = map.selectors(select)?;
            if !map.picked(select, &lines)?.iter().any(|thing| thing.is_line() || !thing.name().is_empty()) {
                let help = "draw the routes as lines, or name each waypoint after its guard, as in `guard1_stop2`";
                return Err(select.error("this picks no line and no waypoint with a name").help(help));
            }
            Ok(RouteSource::Among(lines))
        }
        _ => Err(refusal()),
    }
}

/// The waits, if any differs from the profile's, and the facings. A post looks the way that it is turned.
fn stated_stops(
    stated: &PatrolSettings,
    guard: &SceneItem,
    route: &GuardRoute,
) -> (Option<Vec<f32>>, Vec<Option<f32>>) {
    let stops = || (0..route.stops.len()).map(|index| stated.stops.get(&index));
    let waits = || stops().map(|stop| stop?.wait);
    let turned = (route.stops.len() == 1).then_some(guard.rotation as f32);
    let has_waits = waits().any(|wait| wait.is_some());
    (
        has_waits.then(|| waits().map(|wait| wait.unwrap_or(Placement::PROFILE_WAIT)).collect()),
        stops().map(|stop| stop.and_then(|stop| stop.facing).or(turned)).collect(),
    )
}

/// A waypoint's own wait counts before the guard's. What is left empty takes the default, or else the profile's wait.
fn stop_waits(
    map: &EditorMap,
    setting: &Setting<Vec<f32>>,
    guard: &SceneItem,
    route: &GuardRoute,
) -> Result<Option<Vec<f32>>, Diagnostic> {
    let shared = setting.of(map, [guard].into_iter().chain(route.line))?;
    let mut waits = shared.map(|waits| route.per_stop(waits, 0.0));
    let is_named =
        |stop: &RouteStop| stop.waypoint.zip(setting.property).is_some_and(|(at, name)| at.property(name).is_some());
    let unstated =
        || route.stops.iter().map(|stop| if is_named(stop) { Placement::PROFILE_WAIT } else { 0.0 }).collect();
    for (index, stop) in route.stops.iter().enumerate() {
        if let Some(own) = setting.written(map, stop.waypoint)?
            && let Some(wait) = waits.get_or_insert_with(unstated).get_mut(index)
        {
            *wait = own[0];
        }
    }
    let defaults = setting.typed.clone().map(|waits| route.per_stop(waits, 0.0)).unwrap_or_default();
    for (wait, default) in
        waits.iter_mut().flatten().zip(defaults).filter(|(wait, _)| **wait == Placement::PROFILE_WAIT)
    {
        *wait = default;
    }
    Ok(waits)
}

fn parse_facings(text: &str) -> Result<Vec<Option<Facing>>, &'static str> {
    let facing = |item: &str| match item.trim().to_lowercase().as_str() {
        "" | "null" => Ok(None),
        "rotation" => Ok(Some(Facing::Rotation)),
        item => parse_facing(item).map(|degrees| Some(Facing::Degrees(degrees))),
    };
    text.trim().trim_matches(['[', ']']).split([',', ';']).map(facing).collect()
}

/// A waypoint's own facing counts before the guard's.
fn stop_facings(
    map: &EditorMap,
    setting: &Setting<Vec<Option<Facing>>>,
    guard: &SceneItem,
    route: &GuardRoute,
) -> Result<Vec<Option<f32>>, Diagnostic> {
    let degrees = |facing: Option<Facing>, turned: Option<&SceneItem>| match facing? {
        Facing::Degrees(degrees) => Some(degrees),
        Facing::Rotation => turned.map(|thing| thing.rotation as f32),
    };
    let written = setting.of(map, [guard].into_iter().chain(route.line))?.unwrap_or(vec![None]);
    let post = (route.stops.len() == 1).then_some(guard);
    let mut facings = route.per_stop(written.into_iter().map(|facing| degrees(facing, post)).collect(), None);
    for (stop, facing) in route.stops.iter().zip(&mut facings) {
        *facing = setting.written(map, stop.waypoint)?.and_then(|own| degrees(own[0], stop.waypoint)).or(*facing);
    }
    Ok(facings)
}
