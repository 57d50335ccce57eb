//! When the sneaking player looks round and thinks, and how it carries its plan out.

use super::field::Descent;
use super::forecast::{MOST_STRETCHES, Outlook, PatrolMemory};
use super::knowledge::{GuardKnowledge, LevelKnowledge};
use super::patience::Patience;
use super::plan::{Anchor, Guide, Motion, Waypoint};
use super::planner::Planner;
use super::rollout::Judge;
use super::threat::LANES;
use crate::brain::Role;
use crate::world::intruder::beat::{BEAT, Timer, beats};
use crate::world::intruder::controls::{Bot, Controls, Pace};
use crate::world::intruder::custom::Stage;
use crate::world::intruder::errand::Errand;
use crate::world::intruder::lookout::Lookout;
use crate::world::intruder::settings::{Player, RouteChoice};
use crate::world::intruder::skill::Sneaking;
use crate::world::nav::Map;
use crate::world::random::Stream;

/// A guard whose patrol it does not know calls for a review while its cone is within so many seconds' walk.
const CONCERN: f32 = 1.5;
/// A plan whose harm is worth fewer seconds than this is safe, and one is in trouble once it has met this many.
const SAFE: f32 = 1.0;
const TROUBLE: f32 = 4.0;
/// Between reviews it looks for a better plan only if the harm has grown by this factor.
const WORSE: f32 = 1.3;
/// It reviews its plan after this share of its look ahead, or of the time until trouble.
const REVIEW: f32 = 0.25;
/// The share of its options that it weighs when its plan is safe but slow.
const IDLE_EFFORT: f32 = 0.3;

#[derive(Debug)]
pub(in crate::world::intruder) struct Sneak<'a> {
    knowledge: &'a LevelKnowledge,
    errand: &'a Errand,
    lookout: Lookout,
    /// In the level's order.
    patrols: Vec<PatrolMemory>,
    planner: Planner<'a>,
    patience: Patience,
    /// Seconds that a unit of harm is worth before its patience wears.
    caution: f32,
    options: f32,
    timing_error: f32,
    time_limit: f32,
    stream: Stream,
    beat: Timer,
    glance: Timer,
    review: Timer,
    /// The plan's harm when it was last reviewed.
    reviewed_harm: f32,
    /// The waypoints that the body has been given to walk, up to but not including this one.
    given: usize,
    /// When it last acted. Something else has had the body if that is not lately.
    acted: f32,
    /// Seconds that it needs to finish from where it last worked that out, and when it was.
    needed: (f32, f32),
}

impl<'a> Sneak<'a> {
    pub fn new(
        stage: &Stage,
        sneaking: &Sneaking,
        (map, errand, knowledge): (&'a Map, &'a Errand, &'a LevelKnowledge),
        player: &Player,
        reaction: f32,
        (seed, mut stream): (u64, Stream),
    ) -> Self {
        let mut varied = |value: f64| value as f32 * libm::expf(sneaking.variation as f32 * stream.signed());
        let [caution, patience, margin, restraint, look_ahead] =
            [sneaking.caution, sneaking.patience, sneaking.margin, sneaking.restraint, sneaking.look_ahead]
                .map(&mut varied);
        let is_varied = stage.intruder.route == RouteChoice::Varied;
        let field = knowledge.field(map, errand, sneaking.route_caution as f32, seed, is_varied);
        let learn = |guard: &GuardKnowledge| {
            let timing_error = sneaking.timing_error as f32 * (stream.signed() + stream.signed());
            let (is_known, laps) = (stream.share() < sneaking.patrol_knowledge as f32, 0.5 + stream.share());
            let laps = if is_known { 0.0 } else { laps * sneaking.laps_to_learn as f32 };
            let to_watch = guard.sweeps.as_ref().map_or(f32::INFINITY, |[sweeps, _]| laps * sweeps.duration());
            PatrolMemory { to_watch, timing_error, timetable: None }
        };
        let patrols: Vec<_> = knowledge.guards.iter().map(learn).collect();
        let unknown =
            patrols.iter().filter(|patrol| patrol.to_watch > 0.0).count() as f32 / patrols.len().max(1) as f32;
        let senses = || knowledge.guards.iter().map(|guard| &guard.alarm.senses);
        let look_ahead = (look_ahead * sneaking.look_ahead as f32).sqrt();
        let interval = knowledge.interval;
        let stretches = ((look_ahead / (interval * LANES as f32) + stream.share()) as usize).clamp(1, MOST_STRETCHES);
        let judge = Judge {
            ground: &map.ground,
            lattice: map.lattice(),
            sensed_by: &knowledge.map.sensed_by,
            interval,
            caution,
            margin,
            restraint: restraint * unknown.sqrt(),
            suspicious: senses().map(|senses| senses.suspicious).fold(1.0, f32::min).max(0.02),
            decay: senses().map(|senses| senses.decay).fold(1.0, f32::min),
            discounts: Judge::discounts(interval, stretches),
        };
        let descent = Descent { map, lattice: map.lattice(), danger: &knowledge.map.danger, field };
        Self {
            knowledge,
            errand,
            lookout: Lookout::new(patrols.len(), reaction, sneaking.memory as f32, sneaking.earshot as f32),
            planner: Planner::new(Guide::new(descent, player), judge, patrols.len(), stream.fork()),
            patrols,
            patience: Patience::new(patience),
            caution,
            options: sneaking.options as f32,
            timing_error: sneaking.timing_error as f32,
            time_limit: stage.time_limit as f32,
            stream,
            beat: Timer::default(),
            glance: Timer::default(),
            review: Timer::default(),
            reviewed_harm: 0.0,
            given: 0,
            acted: f32::NEG_INFINITY,
            needed: (0.0, 0.0),
        }
    }

    /// Looks round, and says whether it has seen anything that its plan may not allow for.
    fn look_round(&mut self, controls: &Controls) -> bool {
        let (mut has_news, since) = (false, controls.time() - self.lookout.looked());
        for (index, patrol) in self.patrols.iter_mut().enumerate() {
            let is_watched = self.lookout.in_sight_of(index).is_some_and(|guard| guard.role == Role::Calm);
            patrol.to_watch -= if is_watched { since } else { 0.0 };
            if patrol.to_watch <= 0.0 {
                let timetable = controls.timetable(index).map(|timetable| timetable.lap_time());
                has_news |= timetable.is_some() != patrol.timetable.is_some();
                patrol.timetable = timetable;
            }
        }
        let is_expected = |index: usize| self.patrols[index].timetable.is_some();
        self.lookout.look_round(controls, is_expected);
        let is_a_concern = |index: usize| {
            self.lookout.known(index).filter(|_| !is_expected(index)).is_some_and(|sighted| {
                let (guard, speed) = (&sighted.guard, self.knowledge.guards[index].alarm.senses.patrol_speed);
                let range = guard.sight_radius + CONCERN * speed.max(1.0);
                let is_near = guard.at.distance_squared(controls.position()) < range * range;
                guard.role != Role::Calm || is_near && sighted.last_seen == controls.time()
            })
        };
        has_news || (0..self.patrols.len()).any(is_a_concern)
    }

    /// The index of the waypoint that it is making for, or waiting until.
    fn next_waypoint(&self, controls: &Controls) -> usize {
        self.given - controls.body().ahead().len().min(self.given)
    }

    #[inline(never)]
    fn think(&mut self, controls: &mut Controls, keeps_plan: bool) {
        let (now, at, goal) = (controls.time(), controls.position(), controls.goal_index() as u32);
        let next = Some(self.next_waypoint(controls)).filter(|&next| {
            // A goal counts as reached a little before the plan gets to it.
            let leads_on = |to: &Waypoint| to.goal + u32::from(to.anchor == Anchor::Goal && to.goal < goal) == goal;
            keeps_plan && self.planner.plan.waypoints.get(next).is_some_and(leads_on)
        });
        let to_spare = self.time_to_spare(controls);
        let planner = &mut self.planner;
        let here = Waypoint { time: now, at, to_go: 0.0, motion: Motion::Wait, goal, anchor: Anchor::Loose };
        planner.guide.restart(controls.navigator, &mut planner.plan, here, next);
        let Planner { judge, forecast, plan, guide, .. } = planner;
        let outlook = Outlook {
            now,
            here: at,
            horizon: judge.horizon(),
            speed: 1.0 / guide.pace(Motion::Run),
            margin: judge.margin,
            timing_error: self.timing_error,
        };
        forecast.renew((controls.ground(), self.knowledge), &self.lookout, &self.patrols, &outlook);
        let left = self.patience.caution(now, plan.waypoints[0].to_go, to_spare);
        judge.caution = self.caution * if forecast.pursuers.is_empty() { left } else { left.max(0.2) };
        planner.weigh(controls.navigator);

        let (caution, is_due) = (planner.judge.caution, self.review.is_due(now) || next.is_none());
        let is_worse = caution * (planner.rollout.harm() - WORSE * self.reviewed_harm) > SAFE;
        if is_due || is_worse {
            let is_safe = caution * planner.rollout.harm() <= SAFE;
            let effort = if !is_safe {
                1.0
            } else if planner.is_slow() {
                IDLE_EFFORT
            } else {
                0.0
            };
            planner.improve(controls.navigator, (self.options * effort + self.stream.share()) as u32);
            let until_trouble = planner.time_until(TROUBLE).unwrap_or(planner.judge.horizon());
            self.review.set(now, beats(until_trouble * REVIEW * (0.5 + self.stream.share())));
            self.reviewed_harm = planner.rollout.harm();
        }
        controls.stop();
        self.given = 1;
    }

    /// Seconds that would be left at the time limit if it ran from here by the quickest route.
    fn time_to_spare(&mut self, controls: &mut Controls) -> f32 {
        let (now, (needed, when)) = (controls.time(), self.needed);
        if when == 0.0 && needed == 0.0
            || now - when > 3.0 && now + 2.0 * needed + (now - when) + 15.0 > self.time_limit
        {
            let (mut from, mut metres) = (controls.position(), 0.0);
            for &goal in &self.errand.goals[controls.goal_index()..] {
                metres += controls.effort(std::mem::replace(&mut from, goal), goal);
            }
            self.needed = (metres * self.planner.guide.pace(self.planner.usual_motion), now);
        }
        self.time_limit - now - self.needed.0
    }

    /// Gives the body the next stretch of the plan once it has walked the last, and says whether any plan is left.
    fn carry_on(&mut self, controls: &mut Controls) -> bool {
        let waypoints = &self.planner.plan.waypoints;
        if controls.body().ahead().is_empty() {
            let is_waited = |wait: &&Waypoint| wait.motion == Motion::Wait && wait.time < controls.time() + BEAT / 2.0;
            self.given += waypoints[self.given..].iter().take_while(is_waited).count();
            let stretch = waypoints[self.given..].iter().take_while(|next| next.motion != Motion::Wait);
            controls.stop();
            controls.avatar.body.go_on_by(stretch.map(Waypoint::bend));
            self.given += controls.body().ahead().len();
        }
        let next = waypoints.get(self.next_waypoint(controls));
        controls.set_pace(next.map_or(Pace::Crouch, |next| next.motion.pace()));
        next.is_some()
    }
}

impl Bot for Sneak<'_> {
    #[inline]
    fn act(&mut self, controls: &mut Controls) {
        let now = controls.time();
        let was_in_control = now - std::mem::replace(&mut self.acted, now) < 1.5 * controls.dt;
        if was_in_control && (!self.beat.rings(now, 1) || controls.body().is_crossing()) {
            return;
        }
        let has_plan = was_in_control && self.carry_on(controls);
        let is_glancing = self.glance.is_due(now) || !has_plan;
        if is_glancing {
            self.glance.set(now, 2 + self.stream.index(3) as u32);
            if self.look_round(controls) || self.review.is_due(now) || !has_plan {
                self.think(controls, has_plan);
                self.carry_on(controls);
            }
        }
    }
}
