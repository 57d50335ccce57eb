//! When the sneaking player looks round and thinks, and how it carries its plan out.

use super::cost_field::Descent;
use super::forecast::{ForecastRequest, PatrolMemory};
use super::knowledge::LevelKnowledge;
use super::patience::{Deadline, Patience};
use super::plan::{Anchor, Motion, PlanBuilder, Waypoint};
use super::planner::Planner;
use super::rollout::CostModel;
use super::temperament::Temperament;
use crate::brain::Role;
use crate::world::intruder::controls::{Bot, Controls, Pace};
use crate::world::intruder::custom::BotContext;
use crate::world::intruder::settings::RouteChoice;
use crate::world::intruder::skill::Sneaking;
use crate::world::intruder::timer::{DECISION_PERIOD, Timer, periods};
use crate::world::intruder::tracker::GuardTracker;
use crate::world::random::Random;

/// It looks at the guards again after this many decision periods, plus a random number up to `GLANCE_SPREAD`.
const LEAST_GLANCE: u32 = 2;
const GLANCE_SPREAD: usize = 2;
/// The share of its caution that it keeps while a guard is after it, however worn its patience.
const FLIGHT_CAUTION: f32 = 0.2;
/// With less than this share of its slack left, it takes the quickest route.
const HURRY: f32 = 0.6;
/// A guard whose patrol it does not know calls for a review while its cone is within so many seconds' walk.
const CONCERN: f32 = 1.5;
/// A plan is safe if its harm costs fewer seconds than `SAFE`, and is in trouble once it has cost `TROUBLE`.
const SAFE: f32 = 1.0;
const TROUBLE: f32 = 4.0;
/// Between reviews it looks for a better plan only if the harm has grown by this factor.
const WORSE: f32 = 1.3;
/// It reviews its plan after this share of the time until trouble, or of its look ahead if it sees none.
const REVIEW: f32 = 0.25;
const CALM_REVIEW: f32 = 0.4;
/// The share of its options that it weighs when its plan is safe but slow.
const IDLE_EFFORT: f32 = 0.3;

#[derive(Debug)]
pub(in crate::world::intruder) struct Sneak<'a> {
    knowledge: &'a LevelKnowledge,
    temperament: Temperament,
    tracker: GuardTracker,
    /// In the level's order.
    patrols: Vec<PatrolMemory>,
    planner: Planner<'a>,
    patience: Patience,
    deadline: Deadline<'a>,
    stream: Random,
    decision: Timer,
    glance: Timer,
    review: Timer,
    /// It takes in what calm guards do no more often than it can react.
    rethink: Timer,
    /// The plan's harm when it was last reviewed.
    reviewed_harm: f32,
    /// The waypoints that the body has been given to walk, up to but not including this one.
    given: usize,
    /// The tick after the one in which it last acted. If that has passed, a takedown had control of the body meanwhile.
    next_tick: u32,
}

impl<'a> Sneak<'a> {
    /// `reaction` is in seconds, as drawn for this episode.
    pub fn new(
        BotContext { stage, map, objectives, player, seed }: BotContext<'a, '_>,
        sneaking: &Sneaking,
        knowledge: &'a LevelKnowledge,
        reaction: f32,
        mut stream: Random,
    ) -> Self {
        let is_varied = stage.intruder.route == RouteChoice::Varied;
        let field = knowledge.fields.field(map, objectives, sneaking.route_caution as f32, seed, is_varied);
        let descent = Descent { map, lattice: map.lattice(), field };
        let (temperament, patrols) = Temperament::draw(sneaking, knowledge, &mut stream);
        let costs = CostModel::new(map, knowledge, &temperament, stream.share());
        Self {
            knowledge,
            tracker: GuardTracker::new(patrols.len(), reaction, sneaking.memory as f32, sneaking.earshot as f32),
            planner: Planner::new(PlanBuilder::new(descent, player), costs, knowledge, stream.fork()),
            patrols,
            patience: Patience::new(temperament.patience),
            deadline: Deadline::new(objectives, stage.time_limit as f32),
            temperament,
            stream,
            decision: Timer::default(),
            glance: Timer::default(),
            review: Timer::default(),
            rethink: Timer::default(),
            reviewed_harm: 0.0,
            given: 0,
            next_tick: u32::MAX,
        }
    }

    /// Looks round, and says whether it has seen anything that its plan may not allow for.
    fn look_round(&mut self, controls: &Controls) -> bool {
        let (mut has_news, since) = (false, controls.time() - self.tracker.looked);
        for (index, patrol) in self.patrols.iter_mut().enumerate() {
            let is_watched = self.tracker.in_sight_of(index).is_some_and(|guard| guard.role == Role::Calm);
            patrol.to_watch -= if is_watched { since } else { 0.0 };
            let kept = controls.timetable(index).map(|timetable| timetable.lap_time());
            let known = kept.filter(|_| patrol.to_watch <= 0.0);
            has_news |= known.is_some() != patrol.timetable.is_some();
            (patrol.is_kept, patrol.timetable) = (kept.is_some(), known);
        }
        let is_expected = |index: usize| self.patrols[index].timetable.is_some();
        self.tracker.look_round(controls, is_expected);
        let is_a_concern = |index: usize| {
            self.tracker.known(index).filter(|_| !is_expected(index)).is_some_and(|tracked| {
                let (guard, speed) = (&tracked.guard, self.knowledge.guards[index].main().alarm.senses.patrol_speed);
                let range = guard.sight_radius + CONCERN * speed.max(1.0);
                let is_near = guard.at.distance_squared(controls.position()) < range * range;
                let is_seen = tracked.last_seen == controls.time();
                guard.role == Role::Chasing
                    || is_seen && (guard.role == Role::Wary || is_near && self.rethink.is_due(controls.time()))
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
        let (now, at, goal) = (controls.time(), controls.position(), controls.objective() as u32);
        let next = Some(self.next_waypoint(controls)).filter(|&next| {
            // A goal counts as reached a little before the plan gets to it.
            let leads_on = |to: &Waypoint| to.goal + u32::from(to.anchor == Anchor::Goal && to.goal < goal) == goal;
            keeps_plan && self.planner.plan.waypoints.get(next).is_some_and(leads_on)
        });
        let here = Waypoint { time: now, at, to_go: 0.0, motion: Motion::Wait, goal, anchor: Anchor::Loose };
        let Planner { costs, forecast, plan, builder, .. } = &mut self.planner;
        (builder.doors, costs.opened) = (controls.avatar.doors, controls.avatar.doors.opened);
        // Short of time, it first gives up walking, and then its caution and its route.
        let [to_walk, to_run] = self.deadline.slack(controls, [builder.pace(Motion::Walk), builder.quickest_pace()]);
        builder.is_hurried |= to_run < HURRY;
        let was_off_field = builder.is_off_field;
        builder.restart(controls.navigator, plan, here, next);
        if builder.is_off_field != was_off_field {
            self.patience.reset(plan.waypoints[0].to_go);
        }
        let Temperament { caution, margin, restraint, timing_error, .. } = self.temperament;
        let speed = 1.0 / builder.quickest_pace();
        let request = ForecastRequest { now, here: at, horizon: costs.horizon(), speed, margin, timing_error };
        forecast.renew(controls.ground(), self.knowledge, &self.tracker, &self.patrols, &request);

        let left = self.patience.left(now, plan.waypoints[0].to_go);
        let left = if forecast.pursuers.is_empty() { left } else { left.max(FLIGHT_CAUTION) };
        costs.caution = caution * left * to_run * to_run * to_run;
        costs.restraint = if forecast.pursuers.is_empty() { restraint * to_walk } else { 0.0 };
        self.planner.weigh(controls.navigator);
        self.review(controls, next.is_none());
        self.rethink.set(now, periods(self.tracker.reaction));
        controls.stop();
        self.given = 1;
    }

    /// Looks for a better plan if a review is due, or if the plan is new or has got worse.
    fn review(&mut self, controls: &mut Controls, is_new: bool) {
        let (planner, now) = (&mut self.planner, controls.time());
        let (caution, harm) = (planner.costs.caution, planner.rollout.harm());
        if !(is_new || self.review.is_due(now) || caution * (harm - WORSE * self.reviewed_harm) > SAFE) {
            return;
        }
        let effort = if caution * harm > SAFE { 1.0 } else { IDLE_EFFORT * f32::from(planner.is_slow()) };
        planner.improve(controls.navigator, (self.temperament.options * effort + self.stream.share()) as u32);
        let delay = planner.time_until(TROUBLE).map_or(planner.costs.horizon() * CALM_REVIEW, |time| time * REVIEW);
        self.review.set(now, periods(delay * (0.5 + self.stream.share())));
        self.reviewed_harm = planner.rollout.harm();
    }

    /// Gives the body the next stretch of the plan once it has walked the last, and says whether any plan is left.
    fn carry_on(&mut self, controls: &mut Controls) -> bool {
        let waypoints = &self.planner.plan.waypoints;
        if controls.body().ahead().is_empty() {
            let is_waited =
                |wait: &&Waypoint| wait.motion == Motion::Wait && wait.time < controls.time() + DECISION_PERIOD / 2.0;
            self.given += waypoints[self.given..].iter().take_while(is_waited).count();
            let stretch = waypoints[self.given..].iter().take_while(|next| next.motion != Motion::Wait);
            controls.stop();
            controls.avatar.body.go_on_by(stretch.map(Waypoint::path_point));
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
        let was_in_control = std::mem::replace(&mut self.next_tick, controls.tick + 1) == controls.tick;
        if was_in_control && (!self.decision.fires(now, 1) || controls.is_on_link()) {
            return;
        }
        let has_plan = was_in_control && self.carry_on(controls);
        if self.glance.is_due(now) || !has_plan {
            self.glance.set(now, LEAST_GLANCE + self.stream.index(GLANCE_SPREAD + 1) as u32);
            if self.look_round(controls) || self.review.is_due(now) || !has_plan {
                self.think(controls, has_plan);
                self.carry_on(controls);
            }
        }
    }
}
