//! The player who has learnt the patrols.

use super::cautious::Cautious;
use super::controls::{Bot, Controls, Pace};
use super::lookout::{Interest, is_due};
use super::planner::{HORIZON, Step, slot_at, slots};
use super::timetable::{Avoid, SLOT, Timetable};
use crate::world::guard::Lap;

/// Seconds between checks that the way ahead is still safe.
const REPLAN: f32 = 1.0;
/// A plan that stays safe is kept for this many seconds, after which it no longer reaches far enough ahead.
const PLAN_LIFE: f32 = 3.5;
/// After stalling for the first of these seconds it risks distant views, and after the second it stops planning.
const PATIENCE: (f32, f32) = (8.0, 22.0);
/// It runs only with this many metres to spare beyond every guard's hearing.
const OUT_OF_EARSHOT: f32 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Mode {
    /// The course is clear, at a walk, until this time.
    Onward { until: f32 },
    /// Following `plan`, which was made at this time; the step is the one in progress.
    Planned { made: f32, step: usize, avoid: Avoid },
    /// Timetables are no help, so it plays as the cautious intruder does.
    Improvising,
}

#[derive(Debug)]
pub(super) struct Expert<'a> {
    cautious: Cautious<'a>,
    timetable: &'a Timetable,
    /// Each guard's lap, and the seconds by which this player misjudges its timing.
    laps: Vec<(Option<&'a Lap>, f32)>,
    /// The slot of its lap that each guard is believed to be in.
    phases: Vec<Option<u32>>,
    /// The moment of its lap that each was really at, and the time then.
    moments: (Vec<Option<usize>>, f32),
    plan: Vec<Step>,
    mode: Mode,
    next_plan: f32,
    goal: usize,
}

impl Bot for Expert<'_> {
    fn act(&mut self, controls: &mut Controls) {
        let (laps, improvising) = (&self.laps, self.mode == Mode::Improvising);
        let glanced = self.cautious.observe(controls, |guard| match moment_of(laps, controls, guard) {
            None => Interest::New,
            Some(_) if improvising => Interest::Expected,
            Some(_) => Interest::None,
        });
        if std::mem::replace(&mut self.goal, controls.avatar.goal) != controls.avatar.goal {
            self.mode = Mode::Improvising;
            self.next_plan = controls.now;
        }
        let adrift = matches!(self.mode, Mode::Onward { .. }) && controls.avatar.body.ahead().is_empty();
        if glanced && self.is_surprised(controls) {
            self.mode = Mode::Improvising;
            self.next_plan = controls.now + REPLAN;
        } else if adrift || is_due(controls.now, self.next_plan) {
            self.next_plan = controls.now + REPLAN;
            self.mode = self.choose_mode(controls);
        }
        match self.mode {
            Mode::Onward { .. } => {}
            Mode::Planned { made, step, avoid } => {
                self.mode = Mode::Planned { made, step: self.walk_plan(controls, made, step), avoid };
            }
            Mode::Improvising => self.cautious.steer(controls, glanced),
        }
    }
}

impl<'a> Expert<'a> {
    pub fn new(cautious: Cautious<'a>, timetable: &'a Timetable, laps: Vec<(Option<&'a Lap>, f32)>) -> Self {
        let (phases, plan) = (vec![None; laps.len()], Vec::with_capacity(64));
        let moments = (vec![None; laps.len()], 0.0);
        Self {
            cautious,
            timetable,
            laps,
            phases,
            moments,
            plan,
            mode: Mode::Onward { until: 0.0 },
            next_plan: 0.0,
            goal: 0,
        }
    }

    /// Whether it is chased, or threatened by a guard that is not where the timetable says.
    fn is_surprised(&mut self, controls: &Controls) -> bool {
        let off_timetable = |guard| moment_of(&self.laps, controls, guard).is_none();
        self.cautious.is_fleeing(controls.now) || self.cautious.feels_threatened(controls, off_timetable)
    }

    fn choose_mode(&mut self, controls: &mut Controls) -> Mode {
        let stalled = self.cautious.patience.stalled();
        let Some(here) = controls.navigator.spot(controls.position()) else { return Mode::Improvising };
        if stalled > PATIENCE.1 || self.cautious.is_fleeing(controls.now) {
            return Mode::Improvising;
        }
        let as_expected = self.read_phases(controls);
        if self.is_plan_sound(controls, as_expected) {
            return self.mode;
        }
        let (run, walk) = (controls.avatar.player.run, controls.avatar.player.walk);
        let unheard = controls.guards.iter().filter(|guard| !guard.down).all(|guard| {
            guard.body.at.distance(controls.position()) > guard.model.hearing_radius * run.noise as f32 + OUT_OF_EARSHOT
        });
        self.cautious.course.follow(controls);
        if unheard && self.is_course_clear(controls, run.speed as f32, HORIZON / 3.0, Avoid::AnyView) {
            controls.set_pace(Pace::Run);
            return Mode::Onward { until: controls.now };
        }
        controls.set_pace(Pace::Walk);
        if as_expected && matches!(self.mode, Mode::Onward { until } if controls.now < until) {
            return self.mode;
        }
        for &avoid in &[Avoid::AnyView, Avoid::CloseView][usize::from(stalled > PATIENCE.0)..] {
            if self.is_course_clear(controls, walk.speed as f32, HORIZON, avoid) {
                return Mode::Onward { until: controls.now + PLAN_LIFE };
            }
            let graph = (&controls.navigator.map.spots, self.cautious.course.field(controls));
            let watched = |spot| self.timetable.forecast(spot, &self.phases, avoid);
            self.cautious.planner.plan(graph, here, walk.speed as f32, watched, &mut self.plan);
            if !self.plan.is_empty() {
                controls.stop();
                return Mode::Planned { made: controls.now, step: 0, avoid };
            }
        }
        Mode::Improvising
    }

    /// Says whether every guard has kept to what was expected of it when they were last read.
    fn read_phases(&mut self, controls: &Controls) -> bool {
        let elapsed =
            ((controls.now - std::mem::replace(&mut self.moments.1, controls.now)) / controls.dt + 0.5) as usize;
        let mut as_expected = true;
        for (guard, &(lap, error)) in self.laps.iter().enumerate() {
            let (Some(lap), moment) = (lap, moment_of(&self.laps, controls, guard)) else { continue };
            let before = std::mem::replace(&mut self.moments.0[guard], moment);
            self.phases[guard] = moment.map(|moment| {
                // Laps differ by a tick or so.
                as_expected &=
                    before.is_some_and(|before| (before + elapsed + 1 + lap.length - moment) % lap.length <= 2);
                let (believed, length) = (moment as f32 * controls.dt + error, lap.length as f32 * controls.dt);
                let wrapped = if (0.0..length).contains(&believed) { believed } else { believed.rem_euclid(length) };
                (wrapped / SLOT + 0.5) as u32
            });
        }
        as_expected
    }

    fn is_plan_sound(&self, controls: &Controls, as_expected: bool) -> bool {
        let Mode::Planned { made, step, avoid } = self.mode else { return false };
        let age = controls.now - made;
        let is_safe = |step: &Step| {
            // Forecasts made at different times round differently, so allow a slot either way.
            let slot = ((step.arrive - age) / SLOT) as u32;
            let around = slots(slot.saturating_sub(1), slot + 2);
            self.timetable.forecast(step.spot, &self.phases, avoid) & around != around
        };
        age < PLAN_LIFE && (as_expected || self.plan[step..].iter().all(is_safe))
    }

    fn is_course_clear(&self, controls: &Controls, speed: f32, seconds: f32, avoid: Avoid) -> bool {
        self.cautious.course.all_ahead(controls, speed * seconds, |place, effort| {
            self.timetable.forecast(place.spot, &self.phases, avoid) >> slot_at(effort / speed) & 1 == 0
        })
    }

    /// Sends the body on when its time comes, and returns the step that is then in progress.
    fn walk_plan(&mut self, controls: &mut Controls, made: f32, mut step: usize) -> usize {
        let (map, elapsed) = (controls.navigator.map, controls.now - made);
        let stride = controls.avatar.player.walk.speed as f32 * controls.dt;
        if !controls.avatar.body.has_arrived(stride) {
            return step;
        }
        match self.plan.get(step + 1) {
            Some(next) if is_due(elapsed, next.leave) => {
                step += 1;
                // Two steps with no wait between them are walked as one, which takes the zigzag out.
                step += usize::from(self.plan.get(step + 1).is_some_and(|after| after.leave <= next.arrive + 0.01));
                controls.set_pace(Pace::Walk);
                controls.head_for(map.spots.get(self.plan[step].spot).at);
            }
            None if self.cautious.course.field(controls).remaining(self.plan[step].spot) == 0.0 => {
                controls.head_for(controls.goal);
            }
            _ => {
                let place = map.spots.get(self.plan[step].spot).at;
                if controls.position() == place { controls.set_pace(Pace::Crouch) } else { controls.head_for(place) }
            }
        }
        step
    }
}

/// The moment of its lap that a guard is at, if it keeps a timetable.
#[inline]
fn moment_of(laps: &[(Option<&Lap>, f32)], controls: &Controls, guard: usize) -> Option<usize> {
    laps[guard].0?.moment_of(&controls.guards[guard])
}
