//! Guessing the guards, the start and the goals.

use std::collections::BTreeSet;

use super::label_index::LabelIndex;
use super::objects::is_small;
use super::settings::{SettingProperties, property_names, read_settings};
use super::words::{BULKY, CREATURE, EVENT, GUARD, MASSIVE, PICKUP, SOLID, mentions};
use crate::input::import::scene::{RouteSource, Routes, Scene, SceneItem, Selector, Shape, picks};

const ROUTE: &str = "patrol route";
/// A line so named is a route only if a guard stands by it.
const PATH: &str = "patrol route path way waypoint";
const WAYPOINT: &str = "waypoint patrolpoint pathpoint node wp";
/// Things that are named after someone without being them.
const PLACE: &str =
    "area zone region room door key trigger wall collision blocker bound vision view cone rail house tower";
/// Each list is tried only if those before it find nothing.
const STARTS: [&str; 2] =
    ["player playerstart playerspawn hero intruder thief", "start spawn spawner spawnpoint entry entrance"];
const PRIZE: &str = "objective loot treasure prize target diamond artifact artefact intel";
const EXIT: &str = "goal exit finish end escape extraction";
/// More prizes or exits than this are scattered about for choice, and are not all to be visited.
const MOST_GOALS: usize = 4;
/// A property such as `player` on more tiles than this says whom they block.
const MOST_MARKED_STARTS: usize = 8;
/// A tile with more copies than this is scenery, whatever it is called.
const MOST_COPIES: usize = 100;

#[derive(Debug, Default)]
pub struct GuardGuess {
    pub select: Vec<Selector>,
    pub route: RouteSource,
    pub settings: SettingProperties,
    /// Whether a post is turned.
    pub is_turned: bool,
    /// Whether a route was drawn as a line with bends, at which nobody would expect a guard to stop.
    pub has_bends: bool,
    /// Whether every bare point of every route lies on the corner of a tile.
    pub is_on_corners: bool,
    /// Lines that look like routes but that no guard walks.
    pub unwalked: usize,
    /// Waypoints at which no guard stops.
    pub unvisited: usize,
}

/// The selectors for a role. A layer of tiles is never taken for one by its name alone.
fn for_role(index: &LabelIndex, wanted: &str, unwanted: &str, fit: impl Fn(&SceneItem) -> bool) -> Vec<Selector> {
    let found = [index.marked(wanted, unwanted), index.mentioning(wanted, unwanted)].concat();
    let found = index.useful(found, |thing| thing.copies.len() <= MOST_COPIES && fit(thing));
    let stands = |selector: &Selector, thing: &SceneItem| {
        thing.is_object() || (selector.layer.is_empty() && thing.copies.len() <= MOST_COPIES)
    };
    let all_stand = |selector: &Selector| {
        index.scene.picked(std::slice::from_ref(selector)).into_iter().all(|thing| stands(selector, thing))
    };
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
        let things = index.scene.picked(std::slice::from_ref(selector));
        selector.property.is_empty()
            || things.iter().map(|thing| thing.copies.len()).sum::<usize>() <= MOST_MARKED_STARTS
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
            let is_mixed = scene.picked(std::slice::from_ref(&selector)).iter().any(|thing| !thing.is_line());
            Selector { shape: if is_mixed { any_line.shape.clone() } else { Vec::new() }, ..selector }
        });
        index.useful(narrowed, SceneItem::is_line)
    };
    let named = guard_selectors(&index);
    let lines = |words| only_lines([named.clone(), index.labelled(words, PLACE, SceneItem::is_line)].concat());
    let standing = index.without(named.clone(), std::slice::from_ref(&any_line));

    let waypoints = for_role(&index, WAYPOINT, "", |thing| !thing.is_line());
    let sources =
        route_property(scene, &standing).into_iter().chain([lines(PATH), waypoints.clone()].map(RouteSource::Among));
    let walks = |source: &RouteSource| {
        let routes = Routes::new(scene, source);
        let guards = scene.picked(&standing);
        guards.iter().take(1000).any(|guard| routes.of(guard, guard.centre).is_ok_and(|route| route.stops.len() > 1))
    };
    let mut guess = match sources.into_iter().find(walks) {
        Some(route) => GuardGuess { select: standing, route, ..GuardGuess::default() },
        None => GuardGuess {
            select: index.useful([named.clone(), lines(ROUTE)].concat(), |_| true),
            ..GuardGuess::default()
        },
    };
    // An open line called a path is all that some maps have of a guard. A closed one may be a road's outline.
    if guess.select.is_empty() && scene.picked(&lines(PATH)).iter().all(|line| line.shape == Shape::Polyline) {
        guess.select = lines(PATH);
    }
    describe(scene, &mut guess, &lines(PATH), &waypoints);
    (!guess.select.is_empty()).then_some(guess)
}

fn route_property(scene: &Scene, guards: &[Selector]) -> Vec<RouteSource> {
    let names = property_names(&scene.picked(guards)).into_iter();
    let names = names.filter(|name| mentions(name, &format!("{PATH} point next"))).take(8);
    names.map(|name| RouteSource::Property(name.to_owned())).collect()
}

fn describe(scene: &Scene, guess: &mut GuardGuess, lines: &[Selector], waypoints: &[Selector]) {
    let (finder, guards) = (Routes::new(scene, &guess.route), scene.picked(&guess.select));
    let patrols: Vec<_> =
        guards.iter().take(1000).filter_map(|&guard| Some((guard, finder.of(guard, guard.centre).ok()?))).collect();
    let routes: Vec<_> = patrols.iter().map(|(_, route)| route).collect();
    let walked: Vec<&SceneItem> = routes.iter().filter_map(|route| route.line).collect();
    let stops = || routes.iter().flat_map(|route| &route.stops);
    let holders: Vec<&SceneItem> =
        guards.iter().chain(&walked).copied().chain(stops().filter_map(|stop| stop.waypoint)).collect();

    guess.settings = read_settings(&holders, &patrols, &guess.route);
    guess.is_turned = guards.iter().any(|guard| !guard.is_line() && guard.rotation != 0.0);
    guess.has_bends = walked.iter().any(|line| line.outline.corners.len() > 2);
    let mut points = stops().filter(|stop| stop.is_point).peekable();
    guess.is_on_corners = points.peek().is_some() && points.all(|stop| stop.at.abs_diff_eq(stop.at.round(), 1e-3));
    let walked: BTreeSet<_> = walked.iter().map(|line| line.at).collect();
    guess.unwalked = scene.things.iter().filter(|line| picks(lines, line) && !walked.contains(&line.at)).count();
    let visited: BTreeSet<_> = holders.iter().map(|thing| thing.at).collect();
    let is_unvisited = |thing: &&SceneItem| thing.is_object() && !thing.is_line() && !visited.contains(&thing.at);
    guess.unvisited = scene.picked(waypoints).into_iter().filter(is_unvisited).count();
}
