//! Improving a plan by stochastic local search: leave it at a random moment, try a manoeuvre, and rejoin the field.

use super::forecast::Forecast;
use super::knowledge::LevelKnowledge;
use super::plan::{Motion, Plan, PlanBuilder};
use super::rollout::{CostModel, EXERTION, Rollout};
use crate::world::nav::Navigator;
use crate::world::random::Random;

/// Seconds by which another plan must be better to be taken up, which stops the player dithering.
const HYSTERESIS: f32 = 0.4;
/// Metres along each axis within which it looks for a place to step aside to, and at most for one to hide in.
const SIDESTEP_RANGE: f32 = 3.5;
const HIDING_RANGE: f32 = 8.0;
/// The way to such a place may be this many times the range.
const MOST_WINDING: f32 = 1.9;
/// Random places of which it hides in the safest, and the danger that a metre further off is worth.
const HIDING_PLACES: u32 = 8;
const DANGER_PER_METRE: f32 = 0.004;

/// What a branch does before it rejoins the field.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Manoeuvre {
    /// Nothing but perhaps a change of gait.
    GoOn,
    Wait,
    Sidestep,
    /// Goes to a place that is seldom watched, and waits there.
    Hide,
}

/// Each manoeuvre, as often as it is tried.
const MANOEUVRES: [Manoeuvre; 10] = {
    use Manoeuvre::{GoOn, Hide, Sidestep, Wait};
    [GoOn, Wait, Wait, Sidestep, Sidestep, Sidestep, Hide, Hide, Hide, Hide]
};

#[derive(Debug)]
pub(super) struct Planner<'a> {
    pub builder: PlanBuilder<'a>,
    pub costs: CostModel<'a>,
    pub forecast: Forecast<'a>,
    pub plan: Plan,
    pub rollout: Rollout,
    /// The danger at each node, from the danger map.
    danger: &'a [f32],
    trial: Plan,
    trial_rollout: Rollout,
    stream: Random,
}

impl<'a> Planner<'a> {
    pub fn new(builder: PlanBuilder<'a>, costs: CostModel<'a>, knowledge: &'a LevelKnowledge, stream: Random) -> Self {
        let (stretches, usual_motion) = (costs.discounts.len(), usual_motion(&builder, &costs));
        Self {
            forecast: Forecast::new(knowledge.guards.iter().map(|guard| guard.cones.len()).sum(), stretches),
            plan: Plan::new(usual_motion),
            rollout: Rollout::new(stretches),
            danger: &knowledge.map.danger,
            trial: Plan::new(usual_motion),
            trial_rollout: Rollout::new(stretches),
            builder,
            costs,
            stream,
        }
    }

    /// Continues the plan to the end of the look ahead, and plays it out against the forecast.
    pub fn weigh(&mut self, navigator: &mut Navigator) {
        let here = self.plan.waypoints[0];
        self.builder.extend(navigator, &mut self.plan, here.time + self.costs.horizon());
        self.rollout.begin(here.at, &self.forecast);
        let on_the_way = self.costs.play_out(&mut self.forecast, &self.plan, &mut self.rollout, f32::INFINITY);
        self.rollout.cost = on_the_way.unwrap_or(0.0) + self.costs.terminal_cost(&self.plan);
    }

    /// Whether the plan does anything but go on as usual.
    pub fn is_slow(&self) -> bool {
        let (first, rest) = (&self.plan.waypoints[0], &self.plan.waypoints[1..]);
        let usual = usual_motion(&self.builder, &self.costs);
        let is_unusual = |motion| motion != usual && !matches!(motion, Motion::Link(_));
        is_unusual(self.plan.motion) || rest.iter().any(|next| is_unusual(next.motion) || next.to_go > first.to_go)
    }

    /// Seconds until the plan has cost so many seconds in harm, if it ever does.
    pub fn time_until(&self, cost: f32) -> Option<f32> {
        let stretch = self.rollout.states.iter().position(|state| self.costs.caution * state.harm > cost)?;
        Some((stretch as f32 - 0.5) * self.costs.stretch())
    }

    /// Tries so many branches, and keeps each that is better. The first simply goes on as usual.
    #[inline(never)]
    pub fn improve(&mut self, navigator: &mut Navigator, branches: u32) {
        for attempt in 0..branches {
            // It branches off now, or at some moment before the harm begins.
            let harm_begins = self.time_until(0.15 + 0.1 * self.costs.caution * self.rollout.harm());
            let share = if attempt < 2 { 0.0 } else { (self.stream.share() * 1.3 - 0.3).max(0.0) };
            let from = share * share.sqrt() * harm_begins.unwrap_or(self.costs.horizon());
            let (manoeuvre, onward) = match attempt {
                0 => (Manoeuvre::GoOn, usual_motion(&self.builder, &self.costs)),
                _ => (MANOEUVRES[self.stream.index(MANOEUVRES.len())], self.draw_motion(0.08)),
            };
            if self.branch(navigator, from, manoeuvre, onward) {
                self.weigh_trial(from);
            }
        }
    }

    /// Draws a gait. `crouching` is the chance of a crouch, and walking and running share the rest.
    fn draw_motion(&mut self, crouching: f32) -> Motion {
        match self.stream.share() {
            draw if draw < crouching => Motion::Crouch,
            draw if draw < 0.5 + crouching / 2.0 => Motion::Walk,
            _ => Motion::Run,
        }
    }

    /// Makes the trial, which leaves the plan after so many seconds, and says whether it could.
    fn branch(&mut self, navigator: &mut Navigator, from: f32, manoeuvre: Manoeuvre, onward: Motion) -> bool {
        let (start, horizon) = (self.plan.waypoints[0].time, self.costs.horizon());
        let Some((leg, fork)) = self.plan.at_time(start + from).filter(|(_, fork)| fork.path_point().link.is_none())
        else {
            return false;
        };
        self.trial.waypoints.clear();
        self.trial.waypoints.extend_from_slice(&self.plan.waypoints[..leg]);
        self.trial.waypoints.push(fork);
        self.trial.motion = onward;
        let has_moved = match manoeuvre {
            Manoeuvre::GoOn | Manoeuvre::Wait => self.trial.has_room(1),
            Manoeuvre::Sidestep => self.step_aside(navigator, SIDESTEP_RANGE, 1),
            Manoeuvre::Hide => {
                let range = SIDESTEP_RANGE + (HIDING_RANGE - SIDESTEP_RANGE) * self.stream.share();
                self.step_aside(navigator, range, HIDING_PLACES)
            }
        };
        if has_moved && matches!(manoeuvre, Manoeuvre::Wait | Manoeuvre::Hide) {
            let draw = self.stream.share() / 0.7;
            self.trial.wait(horizon * if draw > 1.0 { 1.0 } else { 0.8 * draw * draw });
        }
        if has_moved {
            self.builder.extend(navigator, &mut self.trial, start + horizon);
        }
        has_moved
    }

    /// Takes the trial on to the safest of so many random places within a range.
    fn step_aside(&mut self, navigator: &mut Navigator, range: f32, places: u32) -> bool {
        let (from, descent) = (self.trial.last().at, self.builder.descent);
        let (mut least_danger, mut best_node, mut place, mut left) = (f32::INFINITY, 0, from, places);
        for _ in 0..4 + 2 * places {
            let offset = self.stream.in_square() * range;
            let node = descent.lattice.under(from + offset);
            let danger = self.danger[node as usize] + DANGER_PER_METRE * offset.abs().max_element();
            if danger < least_danger {
                (least_danger, best_node, place) = (danger, node, from + offset);
            }
            left -= u32::from(danger.is_finite());
            if left == 0 {
                break;
            }
        }
        let motion = self.draw_motion(0.15);
        let place = if descent.map.ground.fits(place) { place } else { descent.lattice.at(best_node) };
        least_danger.is_finite() && self.builder.go_to(navigator, &mut self.trial, place, motion, range * MOST_WINDING)
    }

    /// Plays the trial out from where it left the plan, and takes it up if it is better.
    fn weigh_trial(&mut self, from: f32) {
        let stretch = (((from - 0.001) / self.costs.stretch()) as usize).min(self.rollout.states.len() - 1);
        let (shared, terminal_cost) = (&self.rollout.states[..=stretch], self.costs.terminal_cost(&self.trial));
        let limit = self.rollout.cost - HYSTERESIS - terminal_cost;
        if self.costs.cost(&shared[stretch]) >= limit {
            return;
        }
        self.trial_rollout.states.clear();
        self.trial_rollout.states.extend_from_slice(shared);
        if let Some(on_the_way) = self.costs.play_out(&mut self.forecast, &self.trial, &mut self.trial_rollout, limit) {
            self.trial_rollout.cost = on_the_way + terminal_cost;
            std::mem::swap(&mut self.plan, &mut self.trial);
            std::mem::swap(&mut self.rollout, &mut self.trial_rollout);
        }
    }
}

/// How a player moves when nothing threatens.
fn usual_motion(builder: &PlanBuilder, costs: &CostModel) -> Motion {
    let cost = |motion, restraint: f32| builder.pace(motion) * (1.0 + EXERTION + restraint);
    if cost(Motion::Run, costs.restraint) < cost(Motion::Walk, 0.0) { Motion::Run } else { Motion::Walk }
}
