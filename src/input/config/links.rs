//! The places in a level file, and the links and network that join them.

use super::yaml::Field;
use crate::brain::NameError;
use crate::input::import::coordinates::{Coordinates, single};
use crate::input::source::Diagnostic;
use crate::world::{Link, Network, NetworkEdge, Point};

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
    let record = field.record(&["from", "to", "time", "one_way", "who"])?;
    let end = |key| frame.read(record.require(key, "[column, row]")?);
    let mut link = Link::new(end("from")?, end("to")?, single(record.require("time", "1.5")?)?);
    record.update("one_way", &mut link.one_way, Field::switch)?;
    record.update("who", &mut link.who, Field::choice)?;
    Ok(link)
}

pub fn network(field: &Field, frame: &dyn Coordinates) -> Result<Network, Diagnostic> {
    let record = field.record(&["waypoints", "edges"])?;
    let mut network = Network::default();
    for (name, field) in record.require("waypoints", "{gate: [column, row]}")?.entries()? {
        network.waypoints.push((name.to_owned(), frame.read(&field)?));
    }
    network.edges = record.list("edges", edge)?;
    Ok(network)
}

fn edge(field: &Field) -> Result<NetworkEdge, Diagnostic> {
    if !field.is_map() {
        return match field.items().as_deref() {
            Ok([from, to]) => Ok(NetworkEdge::new(from.exact_name()?, to.exact_name()?)),
            _ => Err(field.expected("an edge").help("write `[gate, yard]`, or `{from: gate, to: yard, weight: 2}`")),
        };
    }
    let record = field.record(&["from", "to", "weight", "one_way"])?;
    let end = |key| record.require(key, "WAYPOINT")?.exact_name();
    let mut edge = NetworkEdge::new(end("from")?, end("to")?);
    record.update("weight", &mut edge.weight, single)?;
    record.update("one_way", &mut edge.one_way, Field::switch)?;
    Ok(edge)
}
