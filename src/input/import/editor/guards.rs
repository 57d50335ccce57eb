//! Guards that are selected from the map, with settings that may come from its properties.

use serde_json::{Value, json};

use super::map::EditorMap;
use crate::input::import::scene::{
    GuardRoute, PropertyValue, RouteSource, RouteStop, Routes, SceneItem, parse_facing, parse_patrol, parse_waits,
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
    "waits": setting_schema(waits_schema(text())), "time at every stop, or at each (s)";
    "facing": setting_schema(text()), "degrees, a word such as `left`, or `rotation` for the thing's own";
};

static ROUTE: KeyTable = keys! {
    "property": text(), "the property that holds the route";
    "select": one_or_more(defined("selector")), "lines, of which each guard takes the nearest";
};

static FROM_PROPERTY: KeyTable = keys! {
    "property": text(), "the property that holds it", required("NAME");
    "default": text(), "for things without it";
};

fn setting_schema(typed: Value) -> Value {
    either(typed.clone(), FROM_PROPERTY.schema_with(&["default"], &typed))
}

/// In a list, `null` stands for the profile's wait.
pub fn waits_schema(wait: Value) -> Value {
    either(wait.clone(), list(either(wait, json!({"type": "null"}))))
}

type Parse<T> = fn(&str) -> Result<T, &'static str>;

/// A value that is typed in, or read from a property with the typed one to fall back on.
struct Setting<'a, T> {
    property: Option<&'a str>,
    typed: Option<T>,
    parse: Parse<T>,
}

#[derive(Clone, Copy)]
enum Facing {
    Degrees(f32),
    /// The object's own.
    Rotation,
}

/// At most `most` guards, each with the byte of the map's file that it is written at.
pub fn selected_guards(map: &EditorMap, field: &Field, most: usize) -> Result<Vec<(Placement, usize)>, Diagnostic> {
    let record = SELECTED_GUARD.check(field)?;
    let select = &record.required("select");
    let things = map.picked(select, &map.selectors(select)?)?;
    let source = record.read("route", |field| route_source(map, field))?.unwrap_or_default();
    let routes = Routes::new(&map.scene, &source);
    let kind = Setting::read(map, &record, "kind", |text| Ok(text.to_owned()))?;
    let patrol = Setting::read(map, &record, "patrol", parse_patrol)?;
    let waits = Setting::read(map, &record, "waits", parse_waits)?;
    let facing = Setting::read(map, &record, "facing", |text| match text.eq_ignore_ascii_case("rotation") {
        true => Ok(Facing::Rotation),
        false => parse_facing(text).map(Facing::Degrees),
    })?;

    let place = |(thing, at)| {
        let route = routes.of(thing, at)?;
        let holders = || [thing].into_iter().chain(route.line);
        let is_post = route.stops.len() == 1;
        let mut guard = Placement::new(route.stops.iter().map(|stop| map.point(stop.at, stop.is_point)).collect());
        let drawn = if route.closed || is_post { Patrol::Loop } else { Patrol::PingPong };
        guard.patrol = patrol.of(map, holders())?.unwrap_or(drawn);
        guard.kind = kind.of(map, holders())?;
        guard.facing = facing.of(map, holders())?.and_then(|facing| match facing {
            Facing::Degrees(degrees) => Some(degrees),
            Facing::Rotation => is_post.then_some(thing.rotation as f32),
        });
        if !guard.is_post() {
            guard.waits = stop_waits(map, &waits, thing, &route)?;
        }
        Ok((guard, thing.at))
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

fn known_property<'a>(map: &EditorMap, field: &Field<'a>) -> Result<&'a str, Diagnostic> {
    let name = field.name()?;
    if map.scene.things.iter().any(|thing| thing.property(name).is_some()) {
        return Ok(name);
    }
    let refusal = field.error(format!("nothing on the map has the property `{name}`"));
    Err(refusal.details(map.scene.contents()).help("name one of those properties, or remove the key"))
}

/// A waypoint's own wait counts before the guard's. What is left empty takes the default, or else the profile's wait.
fn stop_waits(
    map: &EditorMap,
    setting: &Setting<Vec<f32>>,
    guard: &SceneItem,
    route: &GuardRoute,
) -> Result<Option<Vec<f32>>, Diagnostic> {
    let shared = setting.of(map, [guard].into_iter().chain(route.line))?;
    let mut waits = shared.map(|waits| route.waits(waits));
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
    let defaults = setting.typed.clone().map(|waits| route.waits(waits)).unwrap_or_default();
    for (wait, default) in
        waits.iter_mut().flatten().zip(defaults).filter(|(wait, _)| **wait == Placement::PROFILE_WAIT)
    {
        *wait = default;
    }
    Ok(waits)
}

impl<'a, T: Clone> Setting<'a, T> {
    fn read(map: &EditorMap, record: &Field<'a>, key: &str, parse: Parse<T>) -> Result<Self, Diagnostic> {
        let typed = |field: &Field| {
            let items = field.one_or_more()?;
            let text =
                items.iter().map(|item| if item.is_empty() && items.len() > 1 { Ok("null") } else { item.name() });
            let text = text.collect::<Result<Vec<_>, _>>()?.join(", ");
            parse(&text).map_err(|help| field.error(format!("`{}` cannot be `{text}`", field.path())).help(help))
        };
        let Some(field) = record.get(key).filter(|field| field.is_map()) else {
            return Ok(Self { property: None, typed: record.read(key, typed)?, parse });
        };
        let record = FROM_PROPERTY.check(&field)?;
        let (name, typed) = (&record.required("property"), record.read("default", typed)?);
        let property = if typed.is_some() { name.name()? } else { known_property(map, name)? };
        Ok(Self { property: Some(property), typed, parse })
    }

    fn of<'t>(&self, map: &EditorMap, holders: impl Iterator<Item = &'t SceneItem>) -> Result<Option<T>, Diagnostic> {
        Ok(self.written(map, holders)?.or_else(|| self.typed.clone()))
    }

    /// From the first of the holders that has the property filled in.
    fn written<'t>(
        &self,
        map: &EditorMap,
        holders: impl IntoIterator<Item = &'t SceneItem>,
    ) -> Result<Option<T>, Diagnostic> {
        let Some(name) = self.property else { return Ok(None) };
        let filled = |value: &&PropertyValue| value.is_set() || value.text().is_some() || value.unnamed().is_some();
        let found = holders.into_iter().find_map(|thing| Some((thing, thing.property(name).filter(filled)?)));
        let Some((thing, value)) = found else { return Ok(None) };
        map.scene.check_named(thing, name, value)?;
        let refuse = |shown: String, help| {
            Diagnostic::new(format!("the property `{name}` cannot be {shown}"))
                .at(map.scene.origin(thing.at))
                .help(help)
        };
        let text = value.text().filter(|text| text.len() <= 10_000);
        let text = text.ok_or_else(|| refuse("a link, a point or a long text".into(), "name another property"))?;
        (self.parse)(text).map(Some).map_err(|help| refuse(format!("`{text}`"), help))
    }
}
