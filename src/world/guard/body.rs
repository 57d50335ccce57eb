//! A guard in play: what it senses, and what it remembers between ticks.

use glam::Vec2;

use super::lap::Lap;
use super::model::{GuardModel, Span};
use super::patrol::{PatrolRoute, place_near};
use super::senses::{SensedIntruder, sense};
use super::timers::{AttackTimer, CallOutTimer};
use super::vision::Eye;
use crate::brain::{Action, Intent, Memory, MoveStatus, Percept, Role};
use crate::world::level::DoorSet;
use crate::world::nav::{Ground, Navigator, Walker};
use crate::world::random::Random;

#[derive(Debug, Clone)]
pub(in crate::world) struct Guard<'a> {
    pub model: &'a GuardModel,
    pub route: &'a PatrolRoute,
    /// The recording of its undisturbed patrol, if it has one.
    pub lap: Option<&'a Lap>,
    /// It has not left that recording.
    pub(super) is_played_back: bool,
    /// The index of the guard that it follows.
    pub leader: Option<usize>,
    pub body: Walker,
    pub state: GuardState,
    /// 1 if it turns to its right when either way would do, and -1 if to its left.
    pub side: f32,
    /// The time that it is playing, or last played, in one go.
    pub(super) span: &'a Span,
    /// What it sensed at the end of the last tick.
    pub percept: Percept,
    /// It has been taken down, and will never move or think again.
    pub down: bool,
    /// The steps of the last tick at whose end it was chasing, as a mask.
    pub chasing_steps: u64,
    /// The steps of the last tick in which it landed a blow, as a mask.
    pub striking_steps: u64,
    /// The value of `warned` when it first chased.
    pub warning: Option<u32>,
    /// The value of `warned` when it first landed a blow, or got a call through that ends the episode.
    pub warning_of_harm: Option<u32>,
    /// The steps for which it has been wary, with a clear line to the target, since it was last calm.
    pub(super) warned: u32,
    pub(super) attack: AttackTimer,
    pub(super) call_out: CallOutTimer,
    /// How long other guards have blocked it, as a share of the time after which it squeezes past.
    pub(super) held_up: f32,
    /// It cannot reach its destination, and its route ends as near to it as it can get.
    pub(super) falls_short: bool,
    /// Its last known position was set at some step of the last tick.
    pub(super) has_news: bool,
    /// Its occupancy search has no place left that it can get to, so it searches at random.
    pub(super) searches_at_random: bool,
    /// Where the target that it is tracking stands at the end of this span.
    pub(super) in_view: Option<Vec2>,
    pub(super) stream: Random,
    /// What sent it to its last known position, if not the target.
    pub(super) lead: Option<Lead>,
    /// Its brain has yet to be told of that lead.
    pub(super) has_new_lead: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lead {
    Call,
    Body,
}

/// What an undisturbed guard needs, beside its body, to carry on from a moment of its patrol.
#[derive(Debug, Clone, Copy)]
pub(in crate::world) struct GuardState {
    pub facing: Vec2,
    pub memory: Memory,
    pub intent: Intent,
    /// The stop that it is making for, or is at.
    pub(super) stop: usize,
    /// The last stop that it reached, and the steps since.
    pub(super) last_stop: usize,
    pub(super) since_stop: u32,
    /// How often it has reached its first stop.
    pub(super) laps: u32,
    /// It spent some of the last tick on a link.
    pub on_link: bool,
    /// Where it is going; `None` until the action has picked a place.
    pub(super) destination: Option<Vec2>,
    pub(super) status: MoveStatus,
    /// It has been to that stop, so its patrol goes on to the next.
    pub(super) stop_done: bool,
    /// It is there now, so the stop's wait and facing apply.
    pub(super) at_stop: bool,
    pub(super) last_known: Option<Vec2>,
    /// The middle of its sweep.
    pub(super) gaze: Vec2,
    /// Steps spent on the present part of the action.
    pub(super) timer: u32,
}

impl<'a> Guard<'a> {
    /// A calm guard that has just reached one of its stops. It draws its side.
    pub fn at_stop(model: &'a GuardModel, route: &'a PatrolRoute, stop: usize, mut stream: Random) -> Self {
        let at = route.stops[stop].at;
        let onward = route.stops[(stop + 1) % route.stops.len()].at - at;
        let facing = route.stops[stop].facing.unwrap_or(onward.normalize_or(Vec2::X));
        let memory = Memory::default();
        let state = GuardState {
            facing,
            memory,
            intent: model.brain.intent(&memory),
            stop,
            last_stop: stop,
            since_stop: 0,
            laps: 0,
            on_link: false,
            destination: None,
            status: MoveStatus::UnderWay,
            stop_done: false,
            at_stop: route.is_post(),
            last_known: None,
            gaze: facing,
            timer: 0,
        };
        let (body, percept) = (Walker::new(at), Percept::default());
        Self {
            model,
            route,
            lap: None,
            is_played_back: false,
            leader: None,
            body,
            state,
            side: stream.side(),
            span: &model.tick,
            percept,
            down: false,
            chasing_steps: 0,
            striking_steps: 0,
            warning: None,
            warning_of_harm: None,
            warned: 0,
            attack: AttackTimer::default(),
            call_out: CallOutTimer::default(),
            held_up: 0.0,
            falls_short: false,
            has_news: false,
            searches_at_random: false,
            in_view: None,
            stream,
            lead: None,
            has_new_lead: false,
        }
    }

    /// A wanderer somewhere in its range, about to set off.
    pub fn wandering(
        model: &'a GuardModel,
        route: &'a PatrolRoute,
        navigator: &mut Navigator,
        mut stream: Random,
    ) -> Self {
        let mut guard = Self::at_stop(model, route, stream.index(route.stops.len()), stream);
        let range = if route.is_on_network() || route.is_post() { 0.0 } else { model.senses.wander_radius };
        guard.body = Walker::new(place_near(navigator, &mut guard.stream, guard.body.at, range));
        guard.state.facing =
            if route.is_post() { guard.state.facing } else { guard.stream.in_disc().normalize_or(Vec2::X) };
        (guard.state.stop_done, guard.state.at_stop) = (true, range == 0.0);
        guard
    }

    /// Becomes a copy of another, without allocating.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.body.copy_from(&other.body);
        *self = Self { body: std::mem::take(&mut self.body), stream: other.stream.clone(), ..*other };
    }

    pub fn role(&self) -> Role {
        self.state.intent.role
    }

    pub fn eye(&self) -> Eye {
        self.model.vision.eye(self.body.at, self.state.facing, self.role() == Role::Chasing)
    }

    /// Whether a position is in its view, past the doors that are `opened`.
    #[inline]
    pub fn sees(&self, ground: &Ground, opened: DoorSet, position: Vec2) -> bool {
        self.model.vision.sees(self.eye(), ground, opened, position)
    }

    /// Whether a position is in the arc behind it from which it can be taken down.
    pub fn has_its_back_to(&self, position: Vec2) -> bool {
        let offset = position - self.body.at;
        let unwary = !self.down && self.role() != Role::Chasing && self.body.link.is_none();
        unwary && -self.state.facing.dot(offset) > self.model.cos_half_arc * offset.length()
    }

    pub fn can_be_taken_down_from(&self, ground: &Ground, opened: DoorSet, position: Vec2) -> bool {
        position.distance(self.body.at) <= self.model.senses.takedown_range
            && self.has_its_back_to(position)
            && ground.is_open(position, self.body.at)
            && !ground.doors.hide(opened, position, self.body.at)
    }

    pub(super) fn fall(&mut self) {
        (self.down, self.has_news, self.percept) = (true, false, Percept::default());
        (self.state.memory.awareness, self.state.on_link, self.chasing_steps, self.striking_steps) = (0.0, false, 0, 0);
        (self.state.intent.action, self.state.intent.role) = (Action::Stand, Role::Calm);
        self.body.rest();
    }

    /// Gives it a place to look into, unless it is busy with the target itself.
    pub(super) fn tip_off(&mut self, lead: Lead, place: Vec2) {
        if self.percept.seen.is_none() && !self.percept.heard {
            (self.lead, self.has_new_lead, self.state.last_known) = (Some(lead), true, Some(place));
        }
    }

    /// Keeps its eyes on a target that it sees, so that it steers at where the target is in the middle of the span.
    /// Steering at where it was at the start would make guards poorer chasers the lower the tick rate. It looks at
    /// where the target ends the span, since that is what its cone is then tested against.
    pub(super) fn track(&mut self, ground: &Ground, target: &SensedIntruder) {
        if self.percept.seen.is_some() && self.state.last_known == Some(target.was_at) {
            self.in_view = Some(target.at);
            let halfway = target.was_at.lerp(target.at, 0.5);
            if ground.fits(halfway) {
                self.state.last_known = Some(halfway);
            }
        }
    }

    /// Ends a span: senses the target if there is one, and thinks.
    pub(super) fn perceive(&mut self, navigator: &mut Navigator, target: Option<&SensedIntruder>) {
        let on_its_way = matches!(self.state.intent.action, Action::Investigate | Action::Chase)
            && self.state.status == MoveStatus::UnderWay;
        let is_fresh = std::mem::take(&mut self.has_new_lead);
        self.has_news |= is_fresh;
        self.lead = self.lead.filter(|_| is_fresh || on_its_way);

        // A guard that is bumped takes a step to start its chase, in which a runner could otherwise leave its reach.
        let has_hold = self.percept.bumped && self.percept.in_range && self.state.intent.entered;
        let has_hold = has_hold && self.state.intent.action == Action::Chase;
        (self.percept, self.in_view) = (Percept::default(), None);
        if let Some(target) = target {
            self.percept = sense(self.model, navigator, self.body.was_at, self.eye(), target);
            self.percept.in_range |= has_hold;
            if self.percept.seen.is_some() || self.percept.heard {
                (self.state.last_known, self.lead, self.has_news) = (Some(target.lead), None, true);
            }
        }
        self.percept.called = self.lead == Some(Lead::Call);
        self.percept.found_body = self.lead == Some(Lead::Body);
        self.percept.movement = self.state.status;
        self.percept.wait = self.route.stops[self.state.stop].wait.filter(|_| self.state.at_stop);

        self.state.intent = self.model.brain.think(&mut self.state.memory, &self.percept, self.span.seconds);
        if self.state.intent.entered {
            (self.searches_at_random, self.falls_short) = (false, false);
            let state = &mut self.state;
            let sweeps_at_stop = state.intent.action == Action::Sweep && state.at_stop;
            state.gaze = self.route.stops[state.stop].facing.filter(|_| sweeps_at_stop).unwrap_or(state.facing);
            (state.destination, state.status, state.timer) = (None, MoveStatus::UnderWay, 0);
        }
    }
}
