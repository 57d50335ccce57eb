//! Guessing the guards, the start and the goals.

use super::label_index::LabelIndex;
use super::objects::is_small;
use super::settings::property_names;
use super::words::{
    BULKY, CREATURE, EVENT, EXIT, GUARD, MASSIVE, PICKUP, PLACE, PLAYER, PRIZE, SOLID, START, mentions,
};
use crate::input::import::scene::{RouteSource, Routes, Scene, SceneItem, Selector, Shape};

const ROUTE: &str = "patrol route";
/// A line so named is a route only if a guard stands by it.
const PATH: &str = "patrol route path way waypoint";
const WAYPOINT: &str = "waypoint patrolpoint pathpoint node wp";
/// Each list is tried only if those before it find nothing.
const STARTS: [&str; 2] = [PLAYER, START];
/// More prizes or exits than this are scattered about for choice, and are not all to be visited.
const MOST_GOALS: usize = 4;
/// A property such as `player` on more tiles than this says whom they block.
const MOST_MARKED_STARTS: usize = 8;
/// A tile with more copies than this is scenery, whatever it is called.
const MOST_COPIES: usize = 100;

pub struct GuardGuess {
    pub select: Vec<Selector>,
    pub route: RouteSource,
    /// The lines that look like routes, whether or not a guard walks them.
    pub lines: Vec<Selector>,
    pub waypoints: Vec<Selector>,
}

/// Where guards that are nodes may find their routes: in their properties, and among the lines and the waypoints.
pub(super) fn route_sources(scene: &Scene, guards: &[Selector]) -> (Vec<RouteSource>, [RouteSource; 2]) {
    let index = LabelIndex::new(scene);
    let named = ["*path*", "*route*", "*patrol*"].map(|name| Selector {
        name: vec![name.into()],
        shape: vec![Shape::Polyline],
        ..Selector::default()
    });
    let lines = index.useful(path_nodes().into_iter().chain(named), SceneItem::is_line);
    let waypoints = for_role(&index, WAYPOINT, "", |thing| !thing.is_line());
    (route_property(scene, guards), [lines, waypoints].map(RouteSource::Among))
}

pub(super) fn path_nodes() -> [Selector; 2] {
    ["Path2D", "Path3D"].map(|class| Selector { class: vec![class.into()], ..Selector::default() })
}

/// The first source in which some guard finds a route: a property, or else the things that some selectors pick.
fn walked(scene: &Scene, guards: &[Selector], among: [Vec<Selector>; 2]) -> Option<RouteSource> {
    let walks = |source: &RouteSource| {
        let routes = Routes::new(scene, source);
        let guards = scene.picked(guards);
        guards.iter().take(1000).any(|guard| routes.of(guard, guard.centre).is_ok_and(|route| route.stops.len() > 1))
    };
    route_property(scene, guards).into_iter().chain(among.map(RouteSource::Among)).find(walks)
}

/// The selectors for a role. A layer of tiles is never taken for one by its name alone.
fn for_role(index: &LabelIndex, wanted: &str, unwanted: &str, fit: impl Fn(&SceneItem) -> bool) -> Vec<Selector> {
    let found = [index.marked(wanted, unwanted), index.mentioning(wanted, unwanted)].concat();
    let found = index.useful(found, |thing| thing.copies.len() <= MOST_COPIES && fit(thing));
    let stands = |selector: &Selector, thing: &SceneItem| {
        thing.is_object() || (selector.layer.is_empty() && thing.copies.len() <= MOST_COPIES)
    };
    let all_stand = |selector: &Selector| selector.picked(index.scene).all(|thing| stands(selector, thing));
    index.without(found.into_iter().filter(all_stand).collect(), &[notes()])
}

/// Text on the map, which is for whoever edits it.
fn notes() -> Selector {
    Selector { shape: vec![Shape::Text], ..Selector::default() }
}

fn creatures(index: &LabelIndex) -> Vec<Selector> {
    let unwanted = format!("{PLACE} {WAYPOINT} {EVENT} {PICKUP} {SOLID} {BULKY} {MASSIVE} route path way web");
    index.unless_classed(for_role(index, CREATURE, &unwanted, |_| true), &unwanted)
}

/// What is called, or is of a class, that can be picked up.
pub(super) fn pickups(index: &LabelIndex) -> Vec<Selector> {
    let mut found = index.labelled(PICKUP, &format!("{SOLID} {BULKY} {MASSIVE} door gate"), |thing| {
        thing.is_object() && is_small(thing)
    });
    found.retain(|selector| selector.layer.is_empty());
    found
}

fn guard_selectors(index: &LabelIndex) -> Vec<Selector> {
    let found = for_role(index, GUARD, &format!("{PLACE} {WAYPOINT} {EVENT} route path way"), |_| true);
    let mut found = index.unless_classed(found, EVENT);
    if found.is_empty() {
        found = for_role(index, "npc", PLACE, |thing| thing.shape == Shape::Polyline);
    }
    if found.is_empty() {
        let players = for_role(index, STARTS[0], "", |_| true);
        found = index.without(creatures(index), &players);
    }
    // A layer of guards may hold the player and the exit too, whereas a guard may well be called a thief.
    let (layers, named): (Vec<_>, Vec<_>) = found.into_iter().partition(|selector| !selector.layer.is_empty());
    let mut others = for_role(index, STARTS[0], GUARD, |thing| !thing.is_line());
    let goals = for_role(index, &format!("{EXIT} {PRIZE}"), GUARD, |thing| !thing.is_line());
    others.extend(goals.into_iter().filter(|selector| selector.layer.is_empty()));
    let found = [named, index.without(layers, &others)];
    index.without(found.concat(), &for_role(index, WAYPOINT, "", |thing| !thing.is_line()))
}

fn starts(index: &LabelIndex) -> Vec<Selector> {
    let unwanted = format!("{GUARD} {PATH} {EXIT} {PICKUP} npc wall collision blocker bound above below");
    let others = [guard_selectors(index), for_role(index, &format!("{EXIT} {PICKUP} npc"), "", |_| true)].concat();
    let is_few = |selector: &Selector| {
        selector.property.is_empty()
            || selector.picked(index.scene).map(|thing| thing.copies.len()).sum::<usize>() <= MOST_MARKED_STARTS
    };
    let found = STARTS.iter().map(|words| {
        let found = for_role(index, words, &unwanted, |thing| !thing.is_line());
        index.without(found.into_iter().filter(is_few).collect(), &others)
    });
    found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// Whoever moves, and so is no wall even with a collision shape, and notes.
pub(super) fn people(index: &LabelIndex) -> Vec<Selector> {
    let [starts, goals] = starts_and_goals(index.scene);
    [guard_selectors(index), creatures(index), starts, goals, vec![notes()]].concat()
}

/// The starts, and the goals: what there is to steal, and then the way out.
pub fn starts_and_goals(scene: &Scene) -> [Vec<Selector>; 2] {
    let index = LabelIndex::new(scene);
    let few = |words| {
        let found = for_role(&index, words, &format!("{GUARD} {PATH} wall dead"), |thing| !thing.is_line());
        let count: usize = scene.picked(&found).iter().map(|thing| thing.copies.len()).sum();
        if count <= MOST_GOALS { found } else { Vec::new() }
    };
    [starts(&index), index.useful([few(PRIZE), few(EXIT)].concat(), |_| true)]
}

/// `None` if nothing looks like a guard or a route.
pub fn guards(scene: &Scene) -> Option<GuardGuess> {
    let index = LabelIndex::new(scene);
    let any_line = Selector { shape: vec![Shape::Polygon, Shape::Polyline], ..Selector::default() };
    let only_lines = |selectors: Vec<Selector>| {
        let narrowed = selectors.into_iter().map(|selector| {
            let is_mixed = selector.picked(scene).any(|thing| !thing.is_line());
            Selector { shape: if is_mixed { any_line.shape.clone() } else { Vec::new() }, ..selector }
        });
        index.useful(narrowed, SceneItem::is_line)
    };
    let named = guard_selectors(&index);
    let lines = |words| only_lines([named.clone(), index.labelled(words, PLACE, SceneItem::is_line)].concat());
    let standing = index.without(named.clone(), std::slice::from_ref(&any_line));

    let waypoints = for_role(&index, WAYPOINT, "", |thing| !thing.is_line());
    let route = walked(scene, &standing, [lines(PATH), waypoints.clone()]);
    let mut select =
        if route.is_some() { standing } else { index.useful([named.clone(), lines(ROUTE)].concat(), |_| true) };
    // An open line called a path is all that some maps have of a guard. A closed one may be a road's outline.
    if select.is_empty() && scene.picked(&lines(PATH)).iter().all(|line| line.shape == Shape::Polyline) {
        select = lines(PATH);
    }
    (!select.is_empty()).then(|| GuardGuess { select, route: route.unwrap_or_default(), lines: lines(PATH), waypoints })
}

fn route_property(scene: &Scene, guards: &[Selector]) -> Vec<RouteSource> {
    let names = property_names(&scene.picked(guards)).into_iter();
    let names = names.filter(|name| mentions(name, &format!("{PATH} point next"))).take(8);
    names.map(|name| RouteSource::Property(name.to_owned())).collect()
}
