//! Improving a plan by random branching: leave it at some moment, do something else, and rejoin the field.

use glam::Vec2;

use super::forecast::Forecast;
use super::plan::{Guide, Motion, Plan};
use super::rollout::{Judge, Rollout};
use crate::world::nav::Navigator;
use crate::world::random::Stream;

/// Seconds by which another plan must be better to be taken up, which stops the player dithering.
const LOYALTY: f32 = 0.15;
/// Metres within which it looks for a place to step aside to, and for one to hide in.
const SIDESTEP_RANGE: f32 = 4.0;
const HIDING_RANGE: f32 = 6.0;
/// The way to such a place may be this many times the range.
const MOST_WINDING: f32 = 1.6;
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
    pub guide: Guide<'a>,
    pub judge: Judge<'a>,
    pub forecast: Forecast<'a>,
    pub plan: Plan,
    pub rollout: Rollout,
    /// How it moves when nothing threatens.
    pub usual_motion: Motion,
    trial: Plan,
    trial_rollout: Rollout,
    stream: Stream,
}

impl<'a> Planner<'a> {
    pub fn new(guide: Guide<'a>, judge: Judge<'a>, guards: usize, stream: Stream) -> Self {
        let is_running_cheaper = guide.pace(Motion::Run) * (1.0 + judge.haste) < guide.pace(Motion::Walk);
        let usual_motion = if is_running_cheaper { Motion::Run } else { Motion::Walk };
        Self {
            forecast: Forecast::new(guards),
            plan: Plan::new(usual_motion),
            rollout: Rollout::new(judge.intervals),
            usual_motion,
            trial: Plan::new(usual_motion),
            trial_rollout: Rollout::new(judge.intervals),
            guide,
            judge,
            stream,
        }
    }

    /// Continues the plan to the end of the look ahead, and plays it out against the forecast.
    pub fn weigh(&mut self, navigator: &mut Navigator) {
        let here = self.plan.waypoints[0];
        self.guide.extend(navigator, &mut self.plan, here.time + self.judge.horizon());
        self.rollout.begin(here.at, &self.forecast);
        let on_the_way = self.judge.play_out(&self.forecast, &self.plan, &mut self.rollout, f32::INFINITY);
        self.rollout.cost = on_the_way.unwrap_or(0.0) + self.judge.prospect(&self.plan).0;
    }

    /// Whether the plan does anything but go on as usual.
    pub fn is_slow(&self) -> bool {
        let (first, rest) = (&self.plan.waypoints[0], &self.plan.waypoints[1..]);
        let is_unusual = |motion| motion != self.usual_motion && !matches!(motion, Motion::Link(_));
        is_unusual(self.plan.motion) || rest.iter().any(|next| is_unusual(next.motion) || next.to_go > first.to_go)
    }

    /// Seconds until the plan has cost so many seconds in harm, if it ever does.
    pub fn time_until(&self, cost: f32) -> Option<f32> {
        self.interval_of(cost).map(|index| index as f32 * self.judge.interval)
    }

    fn interval_of(&self, cost: f32) -> Option<usize> {
        self.rollout.progress.iter().position(|progress| self.judge.caution * progress.harm > cost)
    }

    /// Tries so many branches, and keeps each that is better. The first simply goes on as usual.
    #[inline(never)]
    pub fn improve(&mut self, navigator: &mut Navigator, branches: u32) {
        for attempt in 0..branches {
            // It branches off now, or at some moment before the harm begins.
            let harm_begins = self.interval_of(0.15 + 0.1 * self.judge.caution * self.rollout.harm());
            let latest = harm_begins.unwrap_or(self.rollout.progress.len() - 1).max(1);
            let from = if attempt < 2 || self.stream.share() < 0.35 { 0 } else { self.stream.index(latest) };
            let (manoeuvre, onward) = match attempt {
                0 => (Manoeuvre::GoOn, self.usual_motion),
                _ => (MANOEUVRES[self.stream.index(MANOEUVRES.len())], self.draw_motion(0.08)),
            };
            if self.branch(navigator, from, manoeuvre, onward) {
                self.weigh_trial(from);
            }
        }
    }

    /// `crouching` is the chance of that.
    fn draw_motion(&mut self, crouching: f32) -> Motion {
        match self.stream.share() {
            draw if draw < crouching => Motion::Crouch,
            draw if draw < 0.5 + crouching / 2.0 => Motion::Walk,
            _ => Motion::Run,
        }
    }

    /// Makes the trial, which leaves the plan after so many intervals, and says whether it could.
    fn branch(&mut self, navigator: &mut Navigator, from: usize, manoeuvre: Manoeuvre, onward: Motion) -> bool {
        let (waypoints, leg) = (&self.plan.waypoints, self.rollout.progress[from].leg);
        let (start, horizon) = (waypoints[0].time, self.judge.horizon());
        let time = start + from as f32 * self.judge.interval;
        if from > 0 && (matches!(waypoints[leg].motion, Motion::Link(_)) || waypoints[leg].time < time) {
            return false;
        }
        self.trial.waypoints.clear();
        self.trial.waypoints.extend_from_slice(&waypoints[..leg]);
        self.trial.waypoints.push(if from == 0 {
            waypoints[0]
        } else {
            waypoints[leg].on_leg(&waypoints[leg - 1], time)
        });
        self.trial.motion = onward;
        let has_moved = match manoeuvre {
            Manoeuvre::GoOn | Manoeuvre::Wait => self.trial.has_room(1),
            Manoeuvre::Sidestep => self.step_aside(navigator, SIDESTEP_RANGE, 1),
            Manoeuvre::Hide => self.step_aside(navigator, HIDING_RANGE, HIDING_PLACES),
        };
        if has_moved && matches!(manoeuvre, Manoeuvre::Wait | Manoeuvre::Hide) {
            let draw = self.stream.share() / 0.7;
            self.trial.wait(horizon * if draw > 1.0 { 1.0 } else { 0.8 * draw * draw });
        }
        if has_moved {
            self.guide.extend(navigator, &mut self.trial, start + horizon);
        }
        has_moved
    }

    /// Takes the trial on to the safest of so many random places within a range.
    fn step_aside(&mut self, navigator: &mut Navigator, range: f32, places: u32) -> bool {
        let (from, descent) = (self.trial.last().at, self.guide.descent);
        let mut best = (f32::INFINITY, Vec2::ZERO);
        let mut found = 0;
        for _ in 0..4 + 2 * places {
            let offset = self.stream.in_disc() * range;
            let node = descent.lattice.under(from + offset);
            if descent.map.ground.terrain(from + offset).is_walkable() && !descent.lattice.at(node).is_nan() {
                let danger = descent.danger[node as usize] + DANGER_PER_METRE * offset.length();
                best = if danger < best.0 { (danger, from + offset) } else { best };
                found += 1;
                if found == places {
                    break;
                }
            }
        }
        let motion = self.draw_motion(0.15);
        found > 0 && {
            let place = descent.map.ground.standing_room(best.1);
            self.guide.go_to(navigator, &mut self.trial, place, motion, range * MOST_WINDING)
        }
    }

    /// Plays the trial out from where it left the plan, and takes it up if it is better.
    fn weigh_trial(&mut self, from: usize) {
        let (shared, prospect) = (&self.rollout.progress[..=from], self.judge.prospect(&self.trial).0);
        let limit = self.rollout.cost - LOYALTY - prospect;
        if self.judge.caution * shared[from].harm + shared[from].haste >= limit {
            return;
        }
        self.trial_rollout.progress.clear();
        self.trial_rollout.progress.extend_from_slice(shared);
        if let Some(on_the_way) = self.judge.play_out(&self.forecast, &self.trial, &mut self.trial_rollout, limit) {
            self.trial_rollout.cost = on_the_way + prospect;
            std::mem::swap(&mut self.plan, &mut self.trial);
            std::mem::swap(&mut self.rollout, &mut self.trial_rollout);
        }
    }
}
