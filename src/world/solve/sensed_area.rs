//! All that undisturbed guards ever see, hear or touch, whatever the moment.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::exposure::sight_reach;
use super::gaits::Gaits;
use crate::brain::Action;
use crate::world::episode::Setup;
use crate::world::guard::{GuardModel, TOUCH, ViewCone};
use crate::world::level::DoorSet;
use crate::world::nav::Navigator;

/// Episodes that are watched. A guard turns to the same side in all of them once in 2,000 times.
const SEEDS: u64 = 12;
/// A patrol is taken to be known once it has shown nothing new for this many seconds.
const SETTLED: f32 = 60.0;
/// Wanderers and followers never stop showing something new, which counts only for this many seconds.
const STRAYING: f32 = 60.0;
/// No episode is watched for more steps than this, summed over its guards.
const MAX_POSES: usize = 200_000;
/// A guard's places are kept one to a square of this side, in metres.
const SQUARE: f32 = 0.25;
/// Added to the guards' reach, in metres, for the places between those that are kept.
const MARGIN: f32 = 0.25;
/// Directions that are told apart.
const SECTORS: u32 = u128::BITS;

/// A place where a guard has been.
#[derive(Debug, Clone, Copy)]
struct GuardPlace<'a> {
    model: &'a GuardModel,
    at: Vec2,
    /// The length of one of its cones.
    radius: f32,
    /// A bit for each sector that this cone has reached into from here.
    sectors: u128,
}

/// By guard and cone, and then by square.
type GuardPlaces<'a> = BTreeMap<([usize; 2], i32, i32), GuardPlace<'a>>;

pub(super) struct SensedArea<'a> {
    /// By square of side `reach`, so that only nine squares can matter to a position.
    squares: BTreeMap<(i32, i32), Vec<GuardPlace<'a>>>,
    /// The furthest that any guard can sense, in metres.
    reach: f32,
    navigator: Navigator<'a>,
    /// The doors that are taken to be open.
    pub opened: DoorSet,
}

impl<'a> SensedArea<'a> {
    pub fn new(setup: &'a Setup, gaits: &Gaits) -> Self {
        let mut navigator = Navigator::new(&setup.level.map);
        let (mut places, placements) = (GuardPlaces::new(), &setup.level.level().guards);
        let (mut steps, mut wanderers) = (0, BTreeMap::new());
        for seed in 0..SEEDS {
            let mut team = setup.draw_team(&mut navigator, seed);
            let mut facings: Vec<Vec2> = team.guards.iter().map(|guard| guard.eye().facing).collect();
            let (mut step, mut until) = (0, steps.max(gaits.steps(SETTLED)));
            while step < until && step as usize * team.guards.len() < MAX_POSES {
                for (index, guard) in team.guards.iter().enumerate() {
                    if guard.route.wanders || guard.state.intent.action == Action::Wander {
                        wanderers.entry(index).or_insert((guard.model, guard.route));
                    }
                    let turned_from = std::mem::replace(&mut facings[index], guard.eye().facing);
                    let (turn, wanders) = ([turned_from, guard.eye().facing], wanderers.contains_key(&index));
                    let is_new = add(&mut places, index, guard.model, guard.body.at, (!wanders).then_some(turn));
                    let strays = wanderers.contains_key(&index) || placements[index].follows.is_some();
                    if is_new && (!strays || step < gaits.steps(STRAYING)) {
                        (steps, until) = (steps.max(step), until.max(step + gaits.steps(SETTLED)));
                    }
                }
                for _ in 0..gaits.ticks_per_step {
                    team.tick(&mut navigator, None);
                }
                step += 1;
            }
        }
        // A wanderer seldom gets to the edge of its range while it is watched.
        let lattice = setup.level.map.lattice();
        for (index, (model, route)) in wanderers.into_iter().filter(|(_, (_, route))| !route.is_on_network()) {
            for stop in &route.stops {
                for at in lattice.around(stop.at, model.senses.wander_radius).map(|node| lattice.at(node)) {
                    if !at.is_nan() && navigator.is_within(stop.at, at, model.senses.wander_radius + MARGIN) {
                        add(&mut places, index, model, at, None);
                    }
                }
            }
        }

        let loudest = gaits.strides.iter().fold(0.0, |loudest, stride| stride.noise.max(loudest));
        let reach_of = |place: &GuardPlace| sight_reach(place.model).max(place.model.senses.hearing_radius * loudest);
        let reach = places.values().map(reach_of).fold(0.0, f32::max) + MARGIN;
        let mut squares = BTreeMap::<_, Vec<_>>::new();
        places.into_values().for_each(|place| squares.entry(square(place.at, reach)).or_default().push(place));
        Self { squares, reach, navigator, opened: 0 }
    }

    /// A bit for each of the gaits in which nobody would ever sense an intruder at a position.
    pub fn free_gaits(&mut self, gaits: &Gaits, at: Vec2) -> u8 {
        let (ground, (column, row)) = (&self.navigator.map.ground, square(at, self.reach));
        let squares =
            (-1..=1).flat_map(|across| self.squares.range((column + across, row - 1)..=(column + across, row + 1)));
        let (is_hidden, mut free) = (ground.is_cover(at), (1 << gaits.strides.len()) - 1);
        for GuardPlace { model, at: eye, radius, sectors } in squares.flat_map(|(_, places)| places) {
            let distance = eye.distance(at) - MARGIN;
            let is_in_cone =
                || !is_hidden && (*sectors == u128::MAX || sectors >> sector((at - *eye).to_angle()) & 1 == 1);
            let is_in_view = distance <= model.vision.near_radius.max(TOUCH) || (distance <= *radius && is_in_cone());
            if is_in_view && ground.has_line_past(self.opened, *eye, at) {
                return 0;
            }
            for (gait, stride) in gaits.strides.iter().enumerate() {
                let earshot = model.senses.hearing_radius * stride.noise;
                let is_near = free >> gait & 1 == 1 && earshot > 0.0 && distance <= earshot;
                if is_near && self.navigator.is_within(*eye, at, earshot + MARGIN) {
                    free &= !(1 << gait);
                }
            }
        }
        free
    }
}

/// Adds a guard that made a `turn` from one facing to another, or that may look any way. Says whether it had not been
/// in that square before.
fn add<'a>(
    places: &mut GuardPlaces<'a>,
    guard: usize,
    model: &'a GuardModel,
    at: Vec2,
    turn: Option<[Vec2; 2]>,
) -> bool {
    let ((column, row), count) = (square(at, SQUARE), places.len());
    for (index, cone) in model.vision.cones().enumerate() {
        let place = GuardPlace { model, at, radius: cone.radius, sectors: 0 };
        places.entry(([guard, index], column, row)).or_insert(place).sectors |=
            turn.map_or(u128::MAX, |turn| swept(cone, turn));
    }
    places.len() > count
}

fn square(at: Vec2, side: f32) -> (i32, i32) {
    (at / side).as_ivec2().into()
}

fn sector(angle: f32) -> u32 {
    ((angle / TAU + 2.0) * SECTORS as f32) as u32 % SECTORS
}

/// The sectors that a cone has reached into as its guard turned from one facing to another.
fn swept(cone: &ViewCone, [from, to]: [Vec2; 2]) -> u128 {
    let (turn, from) = (from.angle_to(to), cone.turn.rotate(from));
    let half = cone.half_angle + turn.abs() / 2.0;
    let count = (half / PI * SECTORS as f32) as u32 + 2;
    if count >= SECTORS {
        u128::MAX
    } else {
        ((1_u128 << count) - 1).rotate_left(sector(from.to_angle() + turn / 2.0 - half))
    }
}
