//! Routes that vary between episodes, by the via-point method: the quickest way through a random place, pulled taut.

use glam::Vec2;

use crate::world::level::DoorSet;
use crate::world::nav::{DoorState, Ground, MOST_POINTS, Navigator, PathPoint, Traveller, walks};
use crate::world::random::Random;

/// A varied route takes up to this share longer than the quickest.
const MOST_SLACK: f32 = 0.15;
/// Random places that are tried before it settles for the quickest route.
const TRIES: u32 = 6;
/// They lie within this share of the route's length of it, and within this many metres.
const SPREAD: f32 = 0.3;
const MOST_SPREAD: f32 = 25.0;

/// A route, which begins with the place that it starts from.
#[derive(Debug)]
pub(super) struct VariedRoute {
    pub points: Vec<PathPoint>,
    trial: Vec<PathPoint>,
}

impl VariedRoute {
    pub fn new() -> Self {
        Self { points: Vec::with_capacity(2 * MOST_POINTS), trial: Vec::with_capacity(2 * MOST_POINTS) }
    }

    /// Finds the quickest route, and with a stream draws one that is nearly as quick.
    pub fn choose(
        &mut self,
        navigator: &mut Navigator,
        who: Traveller,
        doors: &DoorState,
        [from, to]: [Vec2; 2],
        stream: Option<&mut Random>,
    ) {
        let ground = &navigator.map.ground;
        let at_doors = |points: &[PathPoint]| match ground.doors.is_empty() {
            true => 0.0,
            false => walks(points).map(|(from, to)| doors.delay(&ground.doors, from, to)).sum::<f32>() * who.speed,
        };
        self.points.clear();
        self.points.push(from.into());
        let Ok(walk) = navigator.route(who, from, to, &mut self.points) else { return };
        let mut quickest = walk + at_doors(&self.points);
        if quickest > walk {
            // Routes take no account of the time to open doors, so one round them all may be quicker.
            self.trial.clear();
            self.trial.push(from.into());
            let shut = ground.doors.every();
            let round = navigator.barring(shut, |navigator| navigator.route(who, from, to, &mut self.trial));
            if let Some(round) = round.ok().filter(|&round| round < quickest) {
                quickest = round;
                std::mem::swap(&mut self.points, &mut self.trial);
            }
        }
        let Some(stream) = stream else { return };
        let limit = quickest * (1.0 + MOST_SLACK * stream.share());
        for _ in 0..TRIES {
            let beside = along(&self.points, walked(&self.points) * stream.share());
            let via = beside + stream.in_disc() * MOST_SPREAD.min(SPREAD * quickest);
            if !ground.fits(via) {
                continue;
            }
            self.trial.clear();
            self.trial.push(from.into());
            let is_routed = |&(from, to): &_| navigator.route(who, from, to, &mut self.trial).is_ok();
            if [(from, via), (via, to)].iter().all(is_routed) {
                pull_taut(ground, doors.locked, &mut self.trial, via);
                if walk_cost(ground, &self.trial, who.speed) + at_doors(&self.trial) <= limit {
                    return std::mem::swap(&mut self.points, &mut self.trial);
                }
            }
        }
    }
}

fn walked(points: &[PathPoint]) -> f32 {
    walks(points).map(|(from, to)| from.distance(to)).sum()
}

/// The metres of plain floor that take as long as a route does at a speed.
fn walk_cost(ground: &Ground, points: &[PathPoint], speed: f32) -> f32 {
    let on_links: f32 = points.iter().filter_map(|point| point.link).map(|link| link.time * speed).sum();
    on_links + walks(points).map(|(from, to)| ground.walk_cost(from, to)).sum::<f32>()
}

/// The place that is so many metres' walk along a route, or its end.
fn along(points: &[PathPoint], mut metres: f32) -> Vec2 {
    for (from, to) in walks(points) {
        let length = from.distance(to);
        if metres < length {
            return from.lerp(to, metres / length);
        }
        metres -= length;
    }
    points.last().map_or(Vec2::ZERO, |end| end.at)
}

/// Drops the point at `via`, and those round it, for as long as a straight walk is no slower.
fn pull_taut(ground: &Ground, locked: DoorSet, points: &mut Vec<PathPoint>, via: Vec2) {
    let Some(mut index) = points.iter().position(|point| point.at == via) else { return };
    let is_needless = |points: &[PathPoint], index: usize| {
        let Some(&[before, point, after]) = index.checked_sub(1).and_then(|first| points.get(first..index + 2)) else {
            return false;
        };
        let round = || ground.walk_cost(before.at, point.at) + ground.walk_cost(point.at, after.at);
        point.link.or(after.link).is_none()
            && ground.is_free_of(locked, before.at, after.at)
            && ground.walk_cost(before.at, after.at) <= round() + 0.001
    };
    while let Some(needless) = [index, index.saturating_sub(1)].into_iter().find(|&index| is_needless(points, index)) {
        points.remove(needless);
        index = needless;
    }
}
