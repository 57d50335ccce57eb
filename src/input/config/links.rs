//! The places in a level file, and the links and network that join them.

use super::yaml::{Field, KeyTable, keys};
use crate::brain::NameError;
use crate::input::import::coordinates::{Coordinates, point_schema, single};
use crate::input::source::Diagnostic;
use crate::world::{Level, Link, Network, NetworkEdge, Point, Who};

pub static LINK: KeyTable<Link> = keys! {
    "from": point_schema(), "one end", required("[column, row]");
    "to": point_schema(), "the other end", required("[column, row]");
    time: ValueSpec::new(number(), single).limits(Level::TIMES), "how long a crossing takes (s)", required("1.5");
    one_way: switch(), "it cannot be crossed from `to`";
    who: choice(Who::ALL), "who can use it";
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
