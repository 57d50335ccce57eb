//! The player who sneaks, knowing only what it has seen.

use glam::Vec2;

use super::controls::{Bot, Controls, Pace};
use super::course::Course;
use super::detour::Detour;
use super::lookout::{Lookout, MEMORY, is_due};
use super::patience::Patience;
use super::planner::Planner;
use super::threat::Threat;
use crate::world::level::Terrain;
use crate::world::nav::{Ground, NEIGHBOURHOOD, Nearby, Spot};

/// Seconds between decisions while sneaking.
const DECISION: f32 = 0.4;
/// Seconds for which it keeps a safe refuge without looking for a better one.
const REVIEW: f32 = 1.6;
/// The metres of progress that it would give up to avoid one second in plain view.
const FEAR: f32 = 25.0;
/// Caution is whole until it has stalled for the first of these seconds, and gone by the second.
const FADE: (f32, f32) = (9.0, 15.0);
/// What keeping its last choice is worth, in metres. Without it, near ties make it dither.
const RESOLVE: f32 = 1.0;
/// Seconds between tries at finding a way round guards that are staying.
const DETOUR_PAUSE: f32 = 2.5;
/// A detour may cross this much danger, such as shadow at the far end of a cone.
const SLIGHT: f32 = 0.1;
/// Seconds for which it keeps running after a chase.
const PANIC: f32 = 1.5;
/// How many seconds ahead it judges its options while fleeing.
const FLIGHT_HORIZON: f32 = 1.2;

#[derive(Debug)]
pub(super) struct Cautious<'a> {
    pub course: Course<'a>,
    pub lookout: Lookout<'a>,
    pub patience: Patience,
    pub planner: Planner,
    threats: Vec<Threat>,
    detour: Detour,
    next_detour: f32,
    /// The spot that it is making for or waiting at, when it is not on its course.
    refuge: Option<u32>,
    next_decision: f32,
    next_review: f32,
    running_until: f32,
}

/// The terms on which one decision weighs its options.
#[derive(Clone, Copy)]
struct Outlook {
    speed: f32,
    horizon: f32,
    fear: f32,
}

impl Bot for Cautious<'_> {
    fn act(&mut self, controls: &mut Controls) {
        let glanced = self.observe(controls);
        self.steer(controls, glanced);
    }
}

impl<'a> Cautious<'a> {
    pub fn new(course: Course<'a>, lookout: Lookout<'a>) -> Self {
        let (patience, threats) = (Patience::default(), Vec::with_capacity(lookout.guards()));
        Self {
            course,
            lookout,
            patience,
            planner: Planner::new(),
            threats,
            detour: Detour::new(),
            next_detour: 0.0,
            refuge: None,
            next_decision: 0.0,
            next_review: 0.0,
            running_until: -1.0,
        }
    }

    /// Looks round and takes stock if it is time to, and says whether it did.
    pub fn observe(&mut self, controls: &Controls) -> bool {
        if !self.lookout.glance(controls) {
            return false;
        }
        if let Some(spot) = controls.navigator.spot(controls.position()) {
            self.patience.update(controls.now, controls.avatar.goal, self.course.field(controls).remaining(spot));
        }
        if self.lookout.is_hunted(controls.position()) {
            self.running_until = controls.now + PANIC;
        }
        true
    }

    pub fn is_fleeing(&self, now: f32) -> bool {
        now < self.running_until
    }

    pub fn steer(&mut self, controls: &mut Controls, glanced: bool) {
        let adrift = self.refuge.is_none() && controls.avatar.body.ahead().is_empty();
        if adrift || (glanced && (self.is_fleeing(controls.now) || is_due(controls.now, self.next_decision))) {
            self.next_decision = controls.now + DECISION;
            self.decide(controls);
        }
    }

    /// Whether any guard that passes `counts` threatens where it is, or the next few seconds of its course.
    pub fn feels_threatened(&mut self, controls: &mut Controls, counts: impl Fn(usize) -> bool) -> bool {
        self.list_threats(controls, counts);
        if self.threats.is_empty() {
            return false;
        }
        let (ground, here) = (&controls.navigator.map.ground, controls.position());
        let speed = controls.avatar.player.walk.speed as f32;
        let is_safe = |place, delay| self.danger(ground, place, ground.terrain(place), delay) == 0.0;
        !is_safe(here, 0.0)
            || !is_safe(here, MEMORY)
            || !self.course.all_ahead(controls, speed * MEMORY, |place, effort| is_safe(place, effort / speed))
    }

    fn list_threats(&mut self, controls: &Controls, counts: impl Fn(usize) -> bool) {
        let known = self.lookout.known().filter(|known| counts(known.index));
        self.threats.clear();
        self.threats.extend(known.map(|known| Threat::new(&controls.navigator.map.ground, known, controls.now)));
    }

    fn decide(&mut self, controls: &mut Controls) {
        self.list_threats(controls, |_| true);
        let fleeing = self.is_fleeing(controls.now);
        if !fleeing && let Some(place) = self.way_round(controls) {
            self.refuge = None;
            controls.head_for(place);
            return controls.set_pace(self.quiet_pace(controls));
        }
        let caution = ((FADE.1 - self.patience.stalled()) / (FADE.1 - FADE.0)).clamp(0.0, 1.0);
        let player = &controls.avatar.player;
        let outlook = match fleeing {
            true => Outlook { speed: player.run.speed as f32, horizon: FLIGHT_HORIZON, fear: FEAR * caution },
            false => Outlook { speed: player.walk.speed as f32, horizon: MEMORY, fear: FEAR * caution * caution },
        };

        self.course.follow(controls);
        let (exposure, progress) = self.judge_course(controls, outlook);
        let resolve = if self.refuge.is_none() { RESOLVE } else { 0.0 };
        let to_beat = outlook.fear * exposure - progress - resolve;
        let may_stay = !fleeing && caution == 1.0 && !is_due(controls.now, self.next_review);
        if exposure == 0.0 {
            self.refuge = None;
        } else if !(may_stay && to_beat > 0.0 && self.is_hidden(controls, outlook)) {
            self.refuge = self.best_refuge(controls, outlook, to_beat);
            self.next_review = controls.now + REVIEW;
        }
        match self.refuge {
            Some(spot) => controls.head_for(controls.navigator.map.spots.get(spot).at),
            None => self.course.follow_round(controls, self.lookout.in_sight()),
        }

        let dashing = caution < 0.5 && exposure > 0.0 && self.refuge.is_none();
        let pace = if fleeing || dashing { Pace::Run } else { self.quiet_pace(controls) };
        controls.set_pace(pace);
    }

    /// The next place on a detour, which it looks for when it is held up by a guard that is staying where it is.
    fn way_round(&mut self, controls: &Controls) -> Option<Vec2> {
        let (ground, threats) = (&controls.navigator.map.ground, &self.threats);
        let is_watched =
            |spot: Spot| threats.iter().any(|threat| threat.danger(ground, spot.at, spot.terrain, 1.0) > SLIGHT);
        let held_up = self.refuge.is_some() && self.lookout.known().any(|known| known.settled_gaze().is_some());
        if held_up && is_due(controls.now, self.next_detour) {
            self.next_detour = controls.now + DETOUR_PAUSE;
            self.detour.plan(&mut self.planner, controls, self.course.field(controls), is_watched);
        }
        self.detour.next_place(controls, is_watched)
    }

    /// Seconds of danger along the course within the horizon, and the metres of progress that it makes.
    fn judge_course(&self, controls: &Controls, outlook: Outlook) -> (f32, f32) {
        let ground = &controls.navigator.map.ground;
        let (mut exposure, mut done) = (0.0, 0.0);
        let reach = outlook.speed * outlook.horizon;
        if !self.threats.is_empty() {
            self.course.all_ahead(controls, reach, |place, effort| {
                let danger = self.danger(ground, place, ground.terrain(place), effort / outlook.speed);
                exposure += danger * (effort - std::mem::replace(&mut done, effort)) / outlook.speed;
                true
            });
        }
        (exposure, reach)
    }

    /// Whether it has a refuge that it is at, or all but, and that will stay safe.
    fn is_hidden(&self, controls: &Controls, outlook: Outlook) -> bool {
        let map = controls.navigator.map;
        self.refuge.map(|spot| map.spots.get(spot)).is_some_and(|Spot { at, terrain }| {
            at.distance(controls.position()) <= map.spots.spacing()
                && [0.0, outlook.horizon].iter().all(|&delay| self.danger(&map.ground, at, terrain, delay) == 0.0)
        })
    }

    /// The nearby spot that is best to go to and stay at, if it costs less than `to_beat`.
    fn best_refuge(&self, controls: &Controls, outlook: Outlook, to_beat: f32) -> Option<u32> {
        let (map, field) = (controls.navigator.map, self.course.field(controls));
        let here = controls.navigator.spot(controls.position())?;
        let nearby = map.spots.neighbourhood(here);
        let mut approach = Approach { nearby, known: [None; NEIGHBOURHOOD] };
        let danger = |spot: u32, delay: f32| {
            let Spot { at, terrain } = map.spots.get(spot);
            self.danger(&map.ground, at, terrain, delay)
        };
        let on_arrival = |option: &Nearby| danger(option.spot, option.effort / outlook.speed);
        let (mut lowest, mut best) = (to_beat, None);
        for (index, option) in nearby.iter().enumerate() {
            // Danger is the costly part and can only add, so each part of it waits until the option is still in the race.
            let resolve = if self.refuge == Some(option.spot) { RESOLVE } else { 0.0 };
            let lost = field.remaining(option.spot) - field.remaining(here) + 0.3 * option.effort - resolve;
            let allowance = (lowest - lost) / outlook.fear * outlook.speed;
            let Some((on_the_way, there)) = approach.within(index, allowance, &on_arrival) else { continue };
            let arrival = option.effort / outlook.speed;
            let stay = (outlook.horizon - arrival).max(outlook.horizon / 3.0);
            let mut cost = lost + outlook.fear * (on_the_way / outlook.speed + there * stay / 2.0);
            if cost < lowest {
                cost += outlook.fear * danger(option.spot, arrival + stay) * stay / 2.0;
            }
            if cost < lowest {
                (lowest, best) = (cost, Some(option.spot));
            }
        }
        best
    }

    /// Crouches where walking would be heard or shadow makes it worth it, but not when it must get out of view.
    fn quiet_pace(&self, controls: &Controls) -> Pace {
        let (ground, here) = (&controls.navigator.map.ground, controls.position());
        let noise = controls.avatar.player.walk.noise as f32;
        let audible = self.lookout.known().any(|known| {
            let earshot = known.model.hearing_radius * noise;
            earshot > 0.0 && known.at.distance(here) < earshot + 1.0
        });
        let in_a_cone = self.danger(ground, here, Terrain::Floor, 0.0) > 0.0;
        let crouch = if in_a_cone { ground.terrain(here).light() < 1.0 } else { audible };
        if crouch { Pace::Crouch } else { Pace::Walk }
    }

    fn danger(&self, ground: &Ground, place: Vec2, terrain: Terrain, delay: f32) -> f32 {
        self.threats.iter().map(|threat| threat.danger(ground, place, terrain, delay)).sum()
    }
}

/// The danger on the way to each spot of a neighbourhood, worked out as it is asked for.
struct Approach<'a> {
    nearby: &'a [Nearby],
    /// Danger times effort along the way, and the danger at the spot itself.
    known: [Option<(f32, f32)>; NEIGHBOURHOOD],
}

impl Approach<'_> {
    /// The entry for a spot, unless the first part of it reaches `allowance`.
    fn within(&mut self, index: usize, allowance: f32, on_arrival: &impl Fn(&Nearby) -> f32) -> Option<(f32, f32)> {
        if allowance > 0.0 && self.known[index].is_none() {
            let (option, parent) = (&self.nearby[index], self.nearby[index].parent as usize);
            let before = if index == 0 { 0.0 } else { self.within(parent, allowance, on_arrival)?.0 };
            let there = on_arrival(option);
            self.known[index] = Some((before + there * (option.effort - self.nearby[parent].effort), there));
        }
        self.known[index].filter(|&(on_the_way, _)| on_the_way < allowance)
    }
}
