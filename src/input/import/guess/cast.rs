//! Guessing the guards, the start and the goals.

use std::collections::BTreeSet;

use super::clues::{Clues, mentions};
use crate::input::import::scene::{
    RouteSource, Routes, Scene, Selector, Shape, Thing, Value, parse_facing, parse_patrol, parse_waits, picks,
};

const GUARD: &str = "guard enemy enemies sentry sentries sentinel patroller soldier watchman security cop police mob \
                     monster turret cctv securitycamera";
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
/// More prizes or exits than this are scattered about for choice, not an errand.
const MOST_GOALS: usize = 4;
/// A tile with more copies than this is scenery, whatever it is called.
const MOST_COPIES: usize = 100;
/// A longer wait is in some other unit than seconds.
const LONGEST_WAIT: f32 = 120.0;

#[derive(Debug, Default)]
pub struct GuardGuess {
    pub select: Vec<Selector>,
    pub route: RouteSource,
    /// Keys of a guard, each with the property that gives it.
    pub properties: Vec<(&'static str, String)>,
    /// Whether a post is turned.
    pub is_turned: bool,
    /// Whether a route was drawn as a line with bends, at which nobody would expect a guard to stop.
    pub has_bends: bool,
    /// Whether every bare point of every route lies on the corner of a tile.
    pub is_on_corners: bool,
    /// Lines that look like routes but that no guard walks.
    pub unwalked: usize,
}

/// The selectors for a role. A layer of tiles is never taken for one by its name alone.
fn cast(clues: &Clues, wanted: &str, unwanted: &str, fit: impl Fn(&Thing) -> bool) -> Vec<Selector> {
    let found = clues.labelled(wanted, unwanted, |thing| thing.copies.len() <= MOST_COPIES && fit(thing));
    let stands = |selector: &Selector, thing: &Thing| {
        thing.is_object() || (selector.layer.is_empty() && thing.copies.len() <= MOST_COPIES)
    };
    let all_stand = |selector: &Selector| {
        clues.scene.picked(std::slice::from_ref(selector)).into_iter().all(|thing| stands(selector, thing))
    };
    found.into_iter().filter(all_stand).collect()
}

fn watchers(clues: &Clues) -> Vec<Selector> {
    let found = cast(clues, GUARD, &format!("{PLACE} {WAYPOINT} route path way"), |_| true);
    let found =
        if found.is_empty() { cast(clues, "npc", PLACE, |thing| thing.shape == Shape::Polyline) } else { found };
    // A layer of guards may hold the player too, whereas a guard may well be called a thief.
    let (layers, named): (Vec<_>, Vec<_>) = found.into_iter().partition(|selector| !selector.layer.is_empty());
    let found = [named, clues.without(layers, &cast(clues, STARTS[0], GUARD, |thing| !thing.is_line()))];
    clues.without(found.concat(), &cast(clues, WAYPOINT, "", |thing| !thing.is_line()))
}

fn starts(clues: &Clues) -> Vec<Selector> {
    let unwanted = format!("{GUARD} {PATH} {EXIT} npc item wall collision blocker bound above below");
    let others = [watchers(clues), cast(clues, &format!("{EXIT} npc item"), "", |_| true)].concat();
    let found =
        STARTS.iter().map(|words| clues.without(cast(clues, words, &unwanted, |thing| !thing.is_line()), &others));
    found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// Whoever moves, and so is no wall even with a collision shape.
pub(super) fn people(clues: &Clues) -> Vec<Selector> {
    let [starts, goals] = errand(clues.scene);
    [watchers(clues), starts, goals].concat()
}

/// The starts, and the goals: what there is to steal, and then the way out.
pub fn errand(scene: &Scene) -> [Vec<Selector>; 2] {
    let clues = Clues::new(scene);
    let few = |words| {
        let found = cast(&clues, words, &format!("{GUARD} {PATH} wall dead"), |thing| !thing.is_line());
        let count: usize = scene.picked(&found).iter().map(|thing| thing.copies.len()).sum();
        if count <= MOST_GOALS { found } else { Vec::new() }
    };
    [starts(&clues), clues.useful([few(PRIZE), few(EXIT)].concat(), |_| true)]
}

/// `None` if nothing looks like a guard or a route.
pub fn guards(scene: &Scene) -> Option<GuardGuess> {
    let clues = Clues::new(scene);
    let any_line = Selector { shape: vec![Shape::Polygon, Shape::Polyline], ..Selector::default() };
    let only_lines = |selectors: Vec<Selector>| {
        let narrowed = selectors.into_iter().map(|selector| {
            let is_mixed = scene.picked(std::slice::from_ref(&selector)).iter().any(|thing| !thing.is_line());
            Selector { shape: if is_mixed { any_line.shape.clone() } else { Vec::new() }, ..selector }
        });
        clues.useful(narrowed, Thing::is_line)
    };
    let named = watchers(&clues);
    let lines = |words| only_lines([named.clone(), clues.labelled(words, PLACE, Thing::is_line)].concat());
    let standing = clues.without(named.clone(), std::slice::from_ref(&any_line));

    let waypoints = cast(&clues, WAYPOINT, "", |thing| !thing.is_line());
    let sources = route_property(scene, &standing).into_iter().chain([lines(PATH), waypoints].map(RouteSource::Among));
    let walks = |source: &RouteSource| {
        let routes = Routes::new(scene, source);
        let guards = scene.picked(&standing);
        guards.iter().take(1000).any(|guard| routes.of(guard, guard.centre).is_ok_and(|route| route.stops.len() > 1))
    };
    let mut guess = match sources.into_iter().find(walks) {
        Some(route) => GuardGuess { select: standing, route, ..GuardGuess::default() },
        None => GuardGuess {
            select: clues.useful([named.clone(), lines(ROUTE)].concat(), |_| true),
            ..GuardGuess::default()
        },
    };
    // An open line called a path is all that some maps have of a guard. A closed one may be a road's outline.
    if guess.select.is_empty() && scene.picked(&lines(PATH)).iter().all(|line| line.shape == Shape::Polyline) {
        guess.select = lines(PATH);
    }
    describe(scene, &mut guess, &lines(PATH));
    (!guess.select.is_empty()).then_some(guess)
}

fn property_names<'a>(things: &[&'a Thing]) -> BTreeSet<&'a str> {
    let labels = things.iter().take(1000).flat_map(|thing| thing.own_labels(None));
    labels.flat_map(|labels| labels.properties().take(100)).map(|(name, _)| name).collect()
}

fn route_property(scene: &Scene, guards: &[Selector]) -> Vec<RouteSource> {
    let names = property_names(&scene.picked(guards)).into_iter();
    let names = names.filter(|name| mentions(name, &format!("{PATH} point next"))).take(8);
    names.map(|name| RouteSource::Property(name.to_owned())).collect()
}

fn describe(scene: &Scene, guess: &mut GuardGuess, lines: &[Selector]) {
    let (finder, guards) = (Routes::new(scene, &guess.route), scene.picked(&guess.select));
    let routes: Vec<_> = guards.iter().take(1000).filter_map(|guard| finder.of(guard, guard.centre).ok()).collect();
    let walked: Vec<&Thing> = routes.iter().filter_map(|route| route.line).collect();
    let stops = || routes.iter().flat_map(|route| &route.stops);
    let holders: Vec<&Thing> =
        guards.iter().chain(&walked).copied().chain(stops().filter_map(|stop| stop.waypoint)).collect();

    type Fits = fn(&str) -> bool;
    let settings: [(_, _, Fits); 4] = [
        ("kind", "kind type variant archetype profile", |text| {
            !text.contains(['.', '*', ',']) && !text.contains(char::is_control)
        }),
        ("patrol", "patrol loop looping mode movement", |text| parse_patrol(text).is_ok()),
        ("waits", "wait pause delay dwell", |text| {
            parse_waits(text).is_ok_and(|waits| waits.iter().all(|&wait| wait <= LONGEST_WAIT))
        }),
        ("facing", "facing face direction dir heading angle look", |text| parse_facing(text).is_ok()),
    ];
    let names = property_names(&holders);
    let walks = routes.iter().any(|route| route.stops.len() > 1);
    for (key, words, fits) in settings.into_iter().filter(|(key, ..)| walks || *key != "waits") {
        let unwanted = "view vision sight cone fov body damage attack weapon shoot fire spawn speed sound range radius";
        let usable = |name: &&&str| {
            let mut texts = holders.iter().filter_map(|thing| thing.property(name).and_then(Value::text)).peekable();
            // `patrol: true` says that a guard walks, not how.
            let is_vague = |text: &str| text.parse::<bool>().is_ok() && !mentions(name, "loop looping");
            texts.peek().is_some() && texts.all(|text| text.len() <= 200 && fits(text) && !is_vague(text))
        };
        let found = names.iter().filter(|name| mentions(name, words) && !mentions(name, unwanted)).take(8).find(usable);
        guess.properties.extend(found.map(|name| (key, (*name).to_owned())));
    }
    guess.is_turned = guards.iter().any(|guard| !guard.is_line() && guard.rotation != 0.0);
    guess.has_bends = walked.iter().any(|line| line.outline.corners.len() > 2);
    let mut points = stops().filter(|stop| stop.is_point).peekable();
    guess.is_on_corners = points.peek().is_some() && points.all(|stop| stop.at.abs_diff_eq(stop.at.round(), 1e-3));
    let walked: BTreeSet<_> = walked.iter().map(|line| line.at).collect();
    guess.unwalked = scene.things.iter().filter(|line| picks(lines, line) && !walked.contains(&line.at)).count();
}
