//! The way that a selected guard walks.

use std::collections::BTreeMap;

use glam::DVec2;

use super::labels::PropertyValue;
use super::model::{Scene, SceneItem, Shape};
use super::selector::{Selector, picks};
use crate::input::source::Diagnostic;

/// A guard walks a selected line only if it stands within this many tiles of it.
pub const NEAR: f64 = 2.0;
const MAX_STOPS: usize = 1000;
/// The property by which one waypoint may name the one after it.
const NEXT: &str = "next";

/// Where a guard that is not itself a line finds its route.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum RouteSource {
    /// Nowhere: it is a post.
    #[default]
    Own,
    /// In a property that holds points, or leads to a line or to waypoints.
    Property(String),
    /// Among these lines and waypoints: those named after it, or else the nearest line, or else the children of one node.
    Among(Vec<Selector>),
}

pub struct RouteStop<'a> {
    /// In tiles.
    pub at: DVec2,
    /// Whether it was drawn as a bare point, which some games take for the corner of a tile.
    pub is_point: bool,
    /// The waypoint that it is, if it is one.
    pub waypoint: Option<&'a SceneItem>,
}

impl<'a> RouteStop<'a> {
    fn waypoint(thing: &'a SceneItem) -> Self {
        Self { at: thing.centre, is_point: thing.shape == Shape::Point, waypoint: Some(thing) }
    }
}

pub struct GuardRoute<'a> {
    pub stops: Vec<RouteStop<'a>>,
    pub closed: bool,
    /// The line that it was drawn as.
    pub line: Option<&'a SceneItem>,
    /// The items of its list of points or links that were left empty, counted from 1.
    gaps: Vec<usize>,
}

impl GuardRoute<'_> {
    /// A value for each stop, from one for all or from a list, which may leave out the place where the guard stands.
    /// The value for a point that was left empty goes with it. A list of any other length comes back as it is.
    pub fn per_stop<T: Copy>(&self, mut written: Vec<T>, at_guard: T) -> Vec<T> {
        let begins_at_guard = self.line.is_none() && self.stops[0].waypoint.is_none();
        if written.len() == 1 {
            return written.repeat(self.stops.len());
        }
        for gaps in [&self.gaps[..], &[]] {
            let places = self.stops.len() + gaps.len();
            if begins_at_guard && written.len() + 1 == places {
                written.insert(0, at_guard);
            }
            if written.len() == places {
                return (0..).zip(written).filter(|(index, _)| !gaps.contains(index)).map(|(_, it)| it).collect();
            }
        }
        written
    }
}

pub struct Routes<'a> {
    scene: &'a Scene,
    source: &'a RouteSource,
    by_id: BTreeMap<&'a str, &'a SceneItem>,
    by_name: BTreeMap<String, Vec<&'a SceneItem>>,
    lines: Vec<&'a SceneItem>,
    /// The selected waypoints, if they are one route for every guard.
    shared: Vec<&'a SceneItem>,
}

impl<'a> Routes<'a> {
    pub fn new(scene: &'a Scene, source: &'a RouteSource) -> Self {
        let (by_id, by_name, lines, shared) = Default::default();
        let mut routes = Self { scene, source, by_id, by_name, lines, shared };
        for thing in &scene.things {
            match (source, &thing.id) {
                (RouteSource::Property(_), Some(id)) => {
                    routes.by_id.insert(id, thing);
                    routes.by_name.entry(thing.name().to_lowercase()).or_default().push(thing);
                }
                (RouteSource::Among(selectors), Some(_)) if picks(selectors, thing) => {
                    routes.lines.extend(thing.is_line().then_some(thing));
                    // `guard1_stop2` is named after `guard1`, and `guard12` is not.
                    let name = thing.name().to_lowercase();
                    for (end, _) in
                        name.match_indices(|c: char| !c.is_alphanumeric()).filter(|&(end, _)| end > 0).take(8)
                    {
                        routes.by_name.entry(name[..end].to_owned()).or_default().push(thing);
                    }
                }
                _ => {}
            }
        }
        for (guard, namesakes) in &mut routes.by_name {
            let number = |thing: &&SceneItem| last_number(thing.name().to_lowercase().get(guard.len()..)?);
            if namesakes.iter().all(|thing| number(thing).is_some()) {
                namesakes.sort_by_cached_key(number);
            }
        }
        if let RouteSource::Among(selectors) = source
            && scene.is_tree
            && routes.lines.is_empty()
        {
            let (picked, others): (Vec<_>, Vec<_>) =
                scene.things.iter().filter(|thing| thing.is_object()).partition(|thing| picks(selectors, thing));
            let is_one_route = picked.iter().all(|thing| thing.layer.path == picked[0].layer.path)
                && !others.iter().any(|thing| routes.by_name.contains_key(&thing.name().to_lowercase()));
            routes.shared = if is_one_route { picked } else { Vec::new() };
        }
        routes
    }

    /// The route of the copy of `guard` that stands at `place`.
    pub fn of(&self, guard: &'a SceneItem, place: DVec2) -> Result<GuardRoute<'a>, Diagnostic> {
        let home = RouteStop { at: place, is_point: guard.shape == Shape::Point, waypoint: None };
        let mut route = GuardRoute { stops: vec![home], closed: false, line: None, gaps: Vec::new() };
        let namesakes = self.by_name.get(&guard.name().to_lowercase()).map_or(&[][..], Vec::as_slice);
        let related = self.lines.iter().copied().find(|line| guard.is_nested_with(line));
        match self.source {
            _ if guard.is_line() => route = along(guard),
            RouteSource::Own => {}
            RouteSource::Property(name) => self.follow(guard, name, &mut route)?,
            RouteSource::Among(_) if related.is_some() => route = related.map_or(route, along),
            RouteSource::Among(_) if !namesakes.is_empty() => match namesakes.iter().find(|thing| thing.is_line()) {
                Some(line) => route = along(line),
                None => route.stops.extend(namesakes.iter().take(MAX_STOPS).copied().map(RouteStop::waypoint)),
            },
            RouteSource::Among(_) if !self.shared.is_empty() => {
                route.stops.extend(self.shared.iter().take(MAX_STOPS).copied().map(RouteStop::waypoint));
            }
            RouteSource::Among(_) => {
                let near = self.lines.iter().map(|&line| (distance(line, place), line)).filter(|(gap, _)| *gap <= NEAR);
                route =
                    near.min_by(|first, second| first.0.total_cmp(&second.0)).map_or(route, |(_, line)| along(line));
            }
        }
        // In an engine's scene, a guard is often put on its first waypoint.
        if self.scene.is_tree && route.stops.get(1).is_some_and(|first| first.waypoint.is_some() && first.at == place) {
            route.stops.remove(0);
        }
        if route.stops.len() > MAX_STOPS {
            let message = format!("this route has more than the limit of {MAX_STOPS} stops");
            return Err(Diagnostic::new(message).at(self.scene.origin(guard.at)).help("draw it with fewer points"));
        }
        if route.stops.len() > 2 && route.stops[0].at == route.stops[route.stops.len() - 1].at {
            route.stops.pop();
            route.closed = true;
        }
        Ok(route)
    }

    /// The first place that a thing's property gives or leads to.
    pub fn first_place(&self, thing: &'a SceneItem, name: &str) -> Result<Option<RouteStop<'a>>, Diagnostic> {
        match thing.property(name) {
            Some(PropertyValue::Places(places)) => {
                Ok(places.iter().flatten().next().map(|&at| RouteStop { at, is_point: false, waypoint: None }))
            }
            _ => Ok(self.targets(thing, name)?.first().copied().map(RouteStop::waypoint)),
        }
    }

    fn follow(&self, guard: &'a SceneItem, name: &str, route: &mut GuardRoute<'a>) -> Result<(), Diagnostic> {
        match guard.property(name) {
            Some(PropertyValue::Places(places)) => {
                route.gaps = gaps(places);
                route.stops.extend(places.iter().flatten().map(|&at| RouteStop {
                    at,
                    is_point: false,
                    waypoint: None,
                }));
                return Ok(());
            }
            Some(PropertyValue::Links(links)) => route.gaps = gaps(links),
            _ => {}
        }
        let mut targets = self.targets(guard, name)?;
        if let [line] = targets[..]
            && line.is_line()
        {
            *route = along(line);
            return Ok(());
        }
        while let Some(&last) = targets.last().filter(|_| route.stops.len() <= MAX_STOPS) {
            for target in targets {
                let is_target = |stop: &RouteStop| std::ptr::eq(stop.waypoint.unwrap_or(guard), target);
                if let Some(first) = route.stops.iter().position(is_target) {
                    // The chain has come round, and what led up to the ring is walked only once, so is left out.
                    route.stops.drain(..first);
                    route.closed = true;
                    return Ok(());
                }
                route.stops.push(RouteStop::waypoint(target));
            }
            targets = self.targets(last, if last.property(name).is_some() { name } else { NEXT })?;
        }
        Ok(())
    }

    /// The objects that a property leads to, by link or by name.
    fn targets(&self, from: &SceneItem, name: &str) -> Result<Vec<&'a SceneItem>, Diagnostic> {
        let missing = |what: String| {
            Diagnostic::new(format!("the property `{name}` leads to {what}, which is not on this map"))
                .at(self.scene.origin(from.at))
                .help("point it at a line or a waypoint, or clear it")
        };
        from.property(name).map_or(Ok(()), |value| self.scene.check_named(from, name, value))?;
        match from.property(name).filter(|value| value.is_set() || matches!(value, PropertyValue::Enum { .. })) {
            Some(PropertyValue::Links(ids)) => {
                let find = |id: &String| self.by_id.get(&**id).copied().ok_or_else(|| missing(format!("object {id}")));
                ids.iter().flatten().take(MAX_STOPS + 1).map(find).collect()
            }
            Some(PropertyValue::Text(text) | PropertyValue::Enum { names: Ok(text), .. }) if !text.is_empty() => {
                let named = self.by_name.get(&text.to_lowercase()).map(|named| named.iter().copied());
                let others = named.map(|named| named.filter(|&other| !std::ptr::eq(other, from)).take(MAX_STOPS + 1));
                let found = others.map(Vec::from_iter).or_else(|| Some(vec![*self.by_id.get(&**text)?]));
                found.ok_or_else(|| missing(format!("an object named `{text}`")))
            }
            _ => Ok(Vec::new()),
        }
    }
}

fn gaps<T>(items: &[Option<T>]) -> Vec<usize> {
    (1..).zip(items).filter(|(_, item)| item.is_none()).map(|(index, _)| index).take(MAX_STOPS).collect()
}

fn last_number(text: &str) -> Option<u64> {
    text.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

fn along(line: &SceneItem) -> GuardRoute<'_> {
    let corners = line.outline.corners.iter().take(MAX_STOPS + 1);
    let stops = corners.map(|&at| RouteStop { at, is_point: true, waypoint: None }).collect();
    GuardRoute { stops, closed: line.outline.closed, line: Some(line), gaps: Vec::new() }
}

fn distance(line: &SceneItem, place: DVec2) -> f64 {
    let to_edge = |(from, to): (DVec2, DVec2)| {
        let share = (place - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        place.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    line.outline.edges().map(to_edge).fold(f64::INFINITY, f64::min)
}
