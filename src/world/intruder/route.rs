//! Routes that vary between episodes, by the via-point method: the quickest way through a random place, pulled taut.

use glam::Vec2;

use crate::world::nav::{Ground, MOST_BENDS, Navigator, PathPoint, Traveller};
use crate::world::random::Stream;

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
    pub bends: Vec<PathPoint>,
    trial: Vec<PathPoint>,
}

impl VariedRoute {
    pub fn new() -> Self {
        Self { bends: Vec::with_capacity(2 * MOST_BENDS), trial: Vec::with_capacity(2 * MOST_BENDS) }
    }

    /// Finds the quickest route, and with a stream draws one that is nearly as quick.
    pub fn choose(&mut self, navigator: &mut Navigator, who: Traveller, ends: [Vec2; 2], stream: Option<&mut Stream>) {
        let ([from, to], ground) = (ends, &navigator.map.ground);
        self.bends.clear();
        self.bends.push(from.into());
        let Some((quickest, stream)) = navigator.route(who, from, to, &mut self.bends).ok().zip(stream) else { return };
        let limit = quickest * (1.0 + MOST_SLACK * stream.share());
        for _ in 0..TRIES {
            let beside = along(&self.bends, walked(&self.bends) * stream.share());
            let via = beside + stream.in_disc() * MOST_SPREAD.min(SPREAD * quickest);
            if !ground.fits(via) {
                continue;
            }
            self.trial.clear();
            self.trial.push(from.into());
            if [(from, via), (via, to)]
                .iter()
                .all(|&(from, to)| navigator.route(who, from, to, &mut self.trial).is_ok())
            {
                pull_taut(ground, &mut self.trial, via);
                if effort(ground, &self.trial, who.speed) <= limit {
                    return std::mem::swap(&mut self.bends, &mut self.trial);
                }
            }
        }
    }
}

/// The legs of a route that are not links.
fn walks(bends: &[PathPoint]) -> impl Iterator<Item = (Vec2, Vec2)> {
    bends.windows(2).filter(|leg| leg[1].link.is_none()).map(|leg| (leg[0].at, leg[1].at))
}

fn walked(bends: &[PathPoint]) -> f32 {
    walks(bends).map(|(from, to)| from.distance(to)).sum()
}

/// In metres of plain floor.
fn effort(ground: &Ground, bends: &[PathPoint], speed: f32) -> f32 {
    let on_links: f32 = bends.iter().filter_map(|bend| bend.link).map(|link| link.time * speed).sum();
    on_links + walks(bends).map(|(from, to)| ground.effort(from, to)).sum::<f32>()
}

/// The place that is so many metres' walk along a route, or its end.
fn along(bends: &[PathPoint], mut metres: f32) -> Vec2 {
    for (from, to) in walks(bends) {
        let length = from.distance(to);
        if metres < length {
            return from.lerp(to, metres / length);
        }
        metres -= length;
    }
    bends.last().map_or(Vec2::ZERO, |end| end.at)
}

/// Drops the bend at `via`, and those round it, for as long as a straight walk is no slower.
fn pull_taut(ground: &Ground, bends: &mut Vec<PathPoint>, via: Vec2) {
    let Some(mut index) = bends.iter().position(|bend| bend.at == via) else { return };
    let is_needless = |bends: &[PathPoint], index: usize| {
        let Some(&[before, bend, after]) = index.checked_sub(1).and_then(|first| bends.get(first..index + 2)) else {
            return false;
        };
        let round = || ground.effort(before.at, bend.at) + ground.effort(bend.at, after.at);
        bend.link.or(after.link).is_none()
            && ground.is_free(before.at, after.at)
            && ground.effort(before.at, after.at) <= round() + 0.001
    };
    while let Some(needless) = [index, index.saturating_sub(1)].into_iter().find(|&index| is_needless(bends, index)) {
        bends.remove(needless);
        index = needless;
    }
}
