//! The places in a level file, and the links and network that join them.

use super::yaml::Field;
use crate::brain::NameError;
use crate::input::source::Diagnostic;
use crate::world::{Link, Network, NetworkEdge, Point};

pub fn point(field: &Field) -> Result<Point, Diagnostic> {
    match field.items().as_deref() {
        Ok([column, row]) => Ok([single(column)?, single(row)?]),
        Ok(_) => Err(field.expected("a point").help("write `[column, row]`, with a point for decimals: `[3.5, 9]`")),
        Err(_) if field.number().is_err() => Err(field.expected("a point").help("write `[column, row]`")),
        Err(_) => {
            Err(field.expected("a point").help("write a list of `[column, row]` points, even for one: `[[3, 9]]`"))
        }
    }
}

/// A number that stays finite in single precision.
pub fn single(field: &Field) -> Result<f32, Diagnostic> {
    field.number_in(-1e9..=1e9).map(|number| number as f32)
}

/// A point of a route, which may be the name of a waypoint.
pub fn stop(field: &Field, network: &Network) -> Result<Point, Diagnostic> {
    let Some(name) = field.as_text().map(str::trim) else { return point(field) };
    match network.named(name) {
        Some(waypoint) => Ok(network.waypoints[waypoint].1),
        // A number here is half of a point whose own brackets were left out.
        None if field.number().is_ok() => point(field),
        None => {
            let names = network.waypoints.iter().map(|(name, _)| name.as_str());
            Err(field.misnamed(NameError::unknown("waypoint", name, names)))
        }
    }
}

pub fn link(field: &Field) -> Result<Link, Diagnostic> {
    let record = field.record(&["from", "to", "time", "one_way", "who"])?;
    let end = |key| point(record.require(key, "[column, row]")?);
    let mut link = Link::new(end("from")?, end("to")?, single(record.require("time", "1.5")?)?);
    record.update("one_way", &mut link.one_way, Field::switch)?;
    record.update("who", &mut link.who, Field::choice)?;
    Ok(link)
}

pub fn network(field: &Field) -> Result<Network, Diagnostic> {
    let record = field.record(&["waypoints", "edges"])?;
    let mut network = Network::default();
    for (name, field) in record.require("waypoints", "{gate: [column, row]}")?.entries()? {
        network.waypoints.push((name.to_owned(), point(&field)?));
    }
    network.edges = record.list("edges", edge)?;
    Ok(network)
}

fn edge(field: &Field) -> Result<NetworkEdge, Diagnostic> {
    if !field.is_map() {
        return match field.items().as_deref() {
            Ok([from, to]) => Ok(NetworkEdge::new(from.name()?, to.name()?)),
            _ => Err(field.expected("an edge").help("write `[gate, yard]`, or `{from: gate, to: yard, weight: 2}`")),
        };
    }
    let record = field.record(&["from", "to", "weight", "one_way"])?;
    let end = |key| record.require(key, "WAYPOINT")?.name();
    let mut edge = NetworkEdge::new(end("from")?, end("to")?);
    record.update("weight", &mut edge.weight, single)?;
    record.update("one_way", &mut edge.one_way, Field::switch)?;
    Ok(edge)
}
