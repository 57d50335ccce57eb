//! All that undisturbed guards ever see, hear or touch, whatever the moment.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::exposure::sight_reach;
use super::gaits::Gaits;
use crate::brain::Action;
use crate::world::episode::Setup;
use crate::world::guard::{Guard, GuardModel, TOUCH};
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
    /// A bit for each sector that its cone has reached into from here.
    sectors: u128,
}

/// By guard, and then by square.
type GuardPlaces<'a> = BTreeMap<(usize, i32, i32), GuardPlace<'a>>;

pub(super) struct SensedArea<'a> {
    /// By square of side `reach`, so that only nine squares can matter to a position.
    squares: BTreeMap<(i32, i32), Vec<GuardPlace<'a>>>,
    /// The furthest that any guard can sense, in metres.
    reach: f32,
    navigator: Navigator<'a>,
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
                    let sectors = if wanderers.contains_key(&index) { u128::MAX } else { swept(guard, turned_from) };
                    let is_new = add(&mut places, index, GuardPlace { model: guard.model, at: guard.body.at, sectors });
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
                        add(&mut places, index, GuardPlace { model, at, sectors: u128::MAX });
                    }
                }
            }
        }

        let loudest = gaits.strides.iter().fold(0.0, |loudest, stride| stride.noise.max(loudest));
        let reach_of = |place: &GuardPlace| sight_reach(place.model).max(place.model.senses.hearing_radius * loudest);
        let reach = places.values().map(reach_of).fold(0.0, f32::max) + MARGIN;
        let mut squares = BTreeMap::<_, Vec<_>>::new();
        places.into_values().for_each(|place| squares.entry(square(place.at, reach)).or_default().push(place));
        Self { squares, reach, navigator }
    }

    /// A bit for each of the gaits in which nobody would ever sense an intruder at a position.
    pub fn free_gaits(&mut self, gaits: &Gaits, at: Vec2) -> u8 {
        let (ground, (column, row)) = (&self.navigator.map.ground, square(at, self.reach));
        let squares =
            (-1..=1).flat_map(|across| self.squares.range((column + across, row - 1)..=(column + across, row + 1)));
        let (is_hidden, mut free) = (ground.is_cover(at), (1 << gaits.strides.len()) - 1);
        for GuardPlace { model, at: eye, sectors } in squares.flat_map(|(_, places)| places) {
            let distance = eye.distance(at) - MARGIN;
            let is_in_cone =
                || !is_hidden && (*sectors == u128::MAX || sectors >> sector((at - *eye).to_angle()) & 1 == 1);
            let is_in_view = distance <= model.senses.near_radius.max(TOUCH)
                || (distance <= model.senses.sight_radius && is_in_cone());
            if is_in_view && ground.has_line(*eye, at) {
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

/// Says whether the guard had not been in that square before.
fn add<'a>(places: &mut GuardPlaces<'a>, guard: usize, place: GuardPlace<'a>) -> bool {
    let ((column, row), count) = (square(place.at, SQUARE), places.len());
    places.entry((guard, column, row)).or_insert(place).sectors |= place.sectors;
    places.len() > count
}

fn square(at: Vec2, side: f32) -> (i32, i32) {
    (at / side).as_ivec2().into()
}

fn sector(angle: f32) -> u32 {
    ((angle / TAU + 2.0) * SECTORS as f32) as u32 % SECTORS
}

/// The sectors that a guard's cone has reached into as it turned from a facing to its present one.
fn swept(guard: &Guard, from: Vec2) -> u128 {
    let turn = from.angle_to(guard.eye().facing);
    let half = guard.model.half_fov + turn.abs() / 2.0;
    let count = (half / PI * SECTORS as f32) as u32 + 2;
    if count >= SECTORS {
        u128::MAX
    } else {
        ((1_u128 << count) - 1).rotate_left(sector(from.to_angle() + turn / 2.0 - half))
    }
}
