//! All of an episode's guards, and what passes between them.

use glam::Vec2;

use super::body::{Guard, Lead};
use super::flock::SquadMembers;
use super::model::GuardModel;
use super::occupancy::Occupancy;
use super::patrol::place_near;
use super::playback::Playback;
use super::senses::{SenseRange, SensedIntruder};
use super::separation::keep_apart;
use super::tick::{BrainStep, TickEvents, TickResult, play_tick};
use crate::brain::{Action, CallOutEffect, Role};
use crate::world::level::DoorSet;
use crate::world::nav::{Ground, Navigator, Walker};

#[derive(Debug)]
pub(in crate::world) struct Team<'a> {
    pub guards: Vec<Guard<'a>>,
    members: Vec<Member<'a>>,
    squads: Vec<SquadMembers>,
    /// A buffer that holds a copy of a guard, so that its tick can be undone and played again.
    spare: Option<Guard<'a>>,
    /// `None` unless some guard searches by an occupancy map.
    occupancy: Option<Occupancy>,
    /// Each guard that is down, with a guard that has yet to notice.
    unnoticed_bodies: Vec<(usize, usize)>,
    reach: SenseRange,
    /// Some member has calls to be delivered.
    has_calls: bool,
    /// While it keeps these, no guard is played back, since a recording does not hold them.
    pub brain_steps: Option<Vec<BrainStep<'a>>>,
}

/// What the team keeps for each guard.
#[derive(Debug)]
struct Member<'a> {
    playback: Playback<'a>,
    /// The squad that it follows in.
    squad: Option<usize>,
    /// The steps of this tick in which a call-out of its own got through.
    calls: u64,
}

impl<'a> Team<'a> {
    /// Takes each guard with its place in its recording, and the index of its leader. Followers start by their leaders.
    pub fn new(drawn: Vec<(Guard<'a>, Playback<'a>)>, leaders: &[Option<usize>], navigator: &mut Navigator) -> Self {
        let member = |(guard, playback): (Guard<'a>, Playback<'a>)| (guard, Member { playback, squad: None, calls: 0 });
        let (guards, members): (Vec<_>, _) = drawn.into_iter().map(member).unzip();
        let by_occupancy = guards.iter().any(|guard| guard.model.spread.is_some());
        let occupancy = by_occupancy.then(|| Occupancy::new(navigator.map.spots(), guards.len()));
        let unnoticed_bodies = Vec::with_capacity(guards.len() * guards.len().min(16));
        let reach = SenseRange::new(guards.iter().map(|guard| guard.model));
        let spare = guards.first().map(|guard| Guard { body: Walker::new(Vec2::ZERO), ..guard.clone() });
        let mut team = Self {
            guards,
            members,
            squads: Vec::new(),
            spare,
            has_calls: false,
            occupancy,
            unnoticed_bodies,
            reach,
            brain_steps: None,
        };
        for (index, leader) in leaders.iter().enumerate() {
            if let Some(leader) = *leader {
                team.enlist(index, leader, navigator);
            }
            if team.guards[index].model.separation > 0.0 {
                team.wake(index);
            }
        }
        team
    }

    fn enlist(&mut self, follower: usize, leader: usize, navigator: &mut Navigator) {
        let squad = self.squads.iter().position(|squad| squad.leader == leader).unwrap_or_else(|| {
            self.squads.push(SquadMembers::new(leader));
            self.squads.len() - 1
        });
        self.squads[squad].followers.push(follower);
        self.members[follower].squad = Some(squad);
        let (at, facing) = (self.guards[leader].body.at, self.guards[leader].state.facing);
        let guard = &mut self.guards[follower];
        guard.body = Walker::new(place_near(navigator, &mut guard.stream, at, guard.model.squad.spacing as f32));
        (guard.state.facing, guard.leader) = (facing, Some(leader));
    }

    /// Stops playing a guard's recording back and simulates it instead, because something has disturbed it.
    pub fn wake(&mut self, index: usize) {
        self.members[index].playback.stop(&mut self.guards[index]);
    }

    /// Where a guard is heading, if anywhere.
    pub fn destination(&self, index: usize) -> Option<Vec2> {
        self.members[index].playback.destination(&self.guards[index])
    }

    /// Gives each guard other numbers from now on. Their brains must have the same states as before.
    pub fn retune(&mut self, models: impl Iterator<Item = &'a GuardModel>) {
        for (index, model) in models.enumerate() {
            self.wake(index);
            self.guards[index].model = model;
        }
        self.reach = SenseRange::new(self.guards.iter().map(|guard| guard.model));
    }

    /// Plays one tick.
    #[inline(always)]
    pub fn tick(&mut self, navigator: &mut Navigator, target: Option<&SensedIntruder>) -> TickEvents {
        for squad in &mut self.squads {
            squad.mark_trail(&self.guards[squad.leader]);
        }
        let reach_squared = target.map_or(-1.0, |target| self.reach.of(target));
        let reach_squared = if self.brain_steps.is_some() { f32::INFINITY } else { reach_squared };
        let target_at = target.map_or(Vec2::ZERO, |target| target.at);
        let mut events = TickEvents::default();
        for index in 0..self.guards.len() {
            if !self.members[index].playback.replay_afar(&mut self.guards[index], target_at, reach_squared) {
                self.play_turn(index, navigator, target, reach_squared, &mut events);
            }
        }
        if std::mem::take(&mut self.has_calls) {
            (0..self.guards.len()).for_each(|caller| self.deliver_calls(caller, &navigator.map.ground, &mut events));
        }
        if self.occupancy.is_some() {
            self.update_occupancy(navigator, target.map_or(0, |target| target.opened));
        }
        events
    }

    #[inline(never)]
    fn play_turn(
        &mut self,
        index: usize,
        navigator: &mut Navigator,
        target: Option<&SensedIntruder>,
        reach_squared: f32,
        events: &mut TickEvents,
    ) {
        let (guard, playback) = (&mut self.guards[index], &mut self.members[index].playback);
        let to_replay = target.filter(|_| self.brain_steps.is_none());
        if guard.down || to_replay.is_some_and(|target| playback.replay(guard, navigator, target, reach_squared)) {
            return;
        }
        let undisturbed = playback.stop(guard);
        let played = self.simulate(index, navigator, target);
        events.merge(played.events);
        self.has_calls |= played.calls != 0;
        self.members[index].calls = played.calls;
        if let Some(playback) = undisturbed.filter(|_| !played.sensed) {
            (self.members[index].playback, self.guards[index].is_played_back) = (playback, true);
        }
    }

    #[inline(never)]
    fn simulate(&mut self, index: usize, navigator: &mut Navigator, target: Option<&SensedIntruder>) -> TickResult {
        let ground = &navigator.map.ground;
        let guard = &self.guards[index];
        let notices = |&(body, finder): &(usize, usize)| {
            finder == index
                && guard.role() != Role::Chasing
                && guard.sees(ground, target.map_or(0, |target| target.opened), self.guards[body].body.at)
        };
        if let Some(found) = self.unnoticed_bodies.iter().position(notices) {
            let (body, _) = self.unnoticed_bodies.remove(found);
            let place = self.guards[body].body.at;
            self.guards[index].tip_off(Lead::Body, place);
        }
        let (squad, occupancy) = (self.members[index].squad.map(|squad| &self.squads[squad]), &mut self.occupancy);
        let act = |guards: &mut [Guard], navigator: &mut Navigator| {
            if !squad.is_some_and(|squad| squad.steer(guards, index, navigator)) {
                guards[index].act(navigator, occupancy.as_mut().map(|occupancy| (occupancy, index)));
            }
            if guards[index].model.separation > 0.0 && guards[index].body.link.is_none() {
                keep_apart(guards, index, ground);
            }
        };
        let spare = self.spare.as_mut().expect("a team with a guard has a spare");
        play_tick(&mut self.guards, index, spare, navigator, target, self.brain_steps.as_mut(), act)
    }

    #[cold]
    fn deliver_calls(&mut self, caller: usize, ground: &Ground, events: &mut TickEvents) {
        let calls = std::mem::take(&mut self.members[caller].calls);
        let Guard { model, body, state, .. } = &self.guards[caller];
        if calls == 0 {
            return;
        }
        if model.call_out.effect == CallOutEffect::Catch {
            return events.merge(TickEvents { damage: f64::INFINITY, fatal_calls: calls, ..TickEvents::default() });
        }
        let (from, radius, place) = (body.at, model.call_out.radius as f32, state.last_known.unwrap_or(body.at));
        for index in (0..self.guards.len()).filter(|&index| index != caller) {
            let at = self.guards[index].body.at;
            if !self.guards[index].down && at.distance(from) <= radius && ground.is_same_floor(at, from) {
                self.wake(index);
                self.guards[index].tip_off(Lead::Call, place);
            }
        }
    }

    /// Guards that search by occupancy share one map, which lasts for as long as any of them is not calm.
    #[inline(never)]
    fn update_occupancy(&mut self, navigator: &Navigator, opened: DoorSet) {
        let Some(occupancy) = &mut self.occupancy else { return };
        for (index, _) in
            self.guards.iter().enumerate().filter(|(_, guard)| guard.state.intent.action != Action::Search)
        {
            occupancy.release(index);
        }
        let hunters = self.guards.iter().filter(|guard| guard.model.spread.is_some() && guard.role() != Role::Calm);
        let Some(speed) = hunters.clone().filter_map(|guard| guard.model.spread).reduce(f32::max) else {
            return occupancy.reset(None);
        };
        if let Some(place) = hunters.clone().filter(|guard| guard.has_news).find_map(|guard| guard.state.last_known) {
            return occupancy.reset(navigator.spot(place));
        }
        let in_view = |place: Vec2| hunters.clone().any(|guard| guard.sees(&navigator.map.ground, opened, place));
        occupancy.spread(navigator.map.spots(), self.guards[0].model.tick.stride(speed), in_view);
    }

    /// Puts a guard out of the episode, and cuts off any call that it was making.
    pub fn take_down(&mut self, victim: usize) {
        for index in 0..self.guards.len() {
            self.wake(index);
            self.unnoticed_bodies.extend((index != victim).then_some((victim, index)));
        }
        self.guards[victim].fall();
    }
}
