//! The places in a level file, its floors, and the links and network that join them.

use super::yaml::{Field, KeyTable, keys};
use crate::brain::NameError;
use crate::input::import::LevelMap;
use crate::input::import::coordinates::{Coordinates, point_schema, single};
use crate::input::source::Diagnostic;
use crate::world::{Floor, Level, Link, Network, NetworkEdge, Point, Who};

pub static LINK: KeyTable<Link> = keys! {
    "from": point_schema(), "one end", required("[column, row]");
    "to": point_schema(), "the other end", required("[column, row]");
    time: ValueSpec::new(number(), single).limits(Level::TIMES), "how long a crossing takes (s)", required("1.5");
    one_way: switch(), "it cannot be crossed from `to`";
    who: choice(Who::ALL), "who can use it";
};

pub static FLOOR: KeyTable = keys! {
    "name": text(), "what pictures call it; `floor N` by default";
    "from": point_schema(), "one corner", required("[column, row]");
    "to": point_schema(), "the opposite corner", required("[column, row]");
};

pub static NETWORK: KeyTable = keys! {
    "waypoints": named(point_schema()), "points by name", required("{gate: [column, row]}");
    "edges": list(either(tuple(text(), 2..=2), EDGE.schema())), "what joins them";
};

static EDGE: KeyTable<NetworkEdge> = keys! {
    from: exact_name(), "a waypoint", required("WAYPOINT");
    to: exact_name(), "another waypoint", required("WAYPOINT");
    weight: ValueSpec::new(number(), single).limits(Level::EDGE_WEIGHTS), "factor on its walking time";
    one_way: switch(), "it cannot be walked from `to`";
};

/// A point of a route, which may be the name of a waypoint.
pub fn stop(field: &Field, network: &Network, frame: &dyn Coordinates) -> Result<Point, Diagnostic> {
    let is_single = field.is_empty() || field.as_text().is_some();
    let Some(Ok(name)) = is_single.then(|| field.exact_name()) else { return frame.read(field) };
    match network.named(name) {
        Some(waypoint) => Ok(network.waypoints[waypoint].1),
        // A number here is half of a point whose own brackets were left out.
        None if field.number().is_ok() => frame.read(field),
        None => {
            let names = network.waypoints.iter().map(|(name, _)| name.as_str());
            Err(field.misnamed(NameError::unknown("waypoint", name, names)))
        }
    }
}

pub fn link(field: &Field, frame: &dyn Coordinates) -> Result<Link, Diagnostic> {
    let record = LINK.check(field)?;
    LINK.read(field, Link::new(frame.read(&record.required("from"))?, frame.read(&record.required("to"))?, 0.0))
}

/// Those that are typed in, or else the map's own.
pub fn floors(root: &Field, ground: &LevelMap) -> Result<Vec<Floor>, Diagnostic> {
    let Some(list) = root.get("floors") else { return Ok(ground.floors.clone()) };
    if ground.frame.is_world() {
        return Err(list.error("a mesh has its own floors").help("remove `floors`"));
    }
    let last = [ground.grid.width(), ground.grid.height()].map(|side| side as f32 - 1.0);
    let floor = |(number, field): (usize, Field)| {
        let record = FLOOR.check(&field)?;
        let [one, other] = [ground.frame.read(&record.required("from"))?, ground.frame.read(&record.required("to"))?];
        // A corner that is typed as a tile stands for all the cells in it.
        let half = (ground.cells_per_tile() - 1.0) / 2.0;
        let corner = |pick: fn(f32, f32) -> f32, shift: f32| {
            [0, 1].map(|axis| (pick(one[axis], other[axis]) + shift).round().clamp(0.0, last[axis]))
        };
        let name = record.read("name", Field::name)?.map_or(format!("floor {number}"), str::to_owned);
        Ok(Floor { name, from: corner(f32::min, -half), to: corner(f32::max, half) })
    };
    (1..).zip(list.at_most(Floor::MOST)?.items()?).map(floor).collect()
}

pub fn network(field: &Field, frame: &dyn Coordinates) -> Result<Network, Diagnostic> {
    let record = NETWORK.check(field)?;
    let mut network = Network::default();
    for (name, field) in record.required("waypoints").entries()? {
        network.waypoints.push((name.to_owned(), frame.read(&field)?));
    }
    network.edges = record.list("edges", edge)?;
    Ok(network)
}

fn edge(field: &Field) -> Result<NetworkEdge, Diagnostic> {
    if field.is_map() {
        return EDGE.read(field, NetworkEdge::new("", ""));
    }
    match field.items().as_deref() {
        Ok([from, to]) => Ok(NetworkEdge::new(from.exact_name()?, to.exact_name()?)),
        _ => Err(field.expected("an edge").help("write `[gate, yard]`, or `{from: gate, to: yard, weight: 2}`")),
    }
}
