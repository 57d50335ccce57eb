//! All of an episode's guards, and what passes between them.

use glam::Vec2;

use super::body::{Guard, Lead};
use super::flock::Squad;
use super::occupancy::Occupancy;
use super::patrol::place_near;
use super::playback::Playback;
use super::senses::{Reach, Target};
use super::separation::keep_apart;
use super::weapons::{Arm, Voice};
use crate::brain::{Action, CallOutEffect, Role};
use crate::world::nav::{Navigator, Walker};

#[derive(Debug)]
pub(in crate::world) struct Team<'a> {
    pub guards: Vec<Guard<'a>>,
    members: Vec<Member<'a>>,
    squads: Vec<Squad>,
    /// The guards whose call-outs do anything.
    voices: Vec<(usize, Voice)>,
    /// Only if some guard searches by one.
    occupancy: Option<Occupancy>,
    /// Each guard that is down, with a guard that has yet to notice.
    unnoticed_bodies: Vec<(usize, usize)>,
    reach: Reach,
}

/// What the team keeps for each guard.
#[derive(Debug)]
struct Member<'a> {
    playback: Playback<'a>,
    /// The squad that it follows in.
    squad: Option<usize>,
    arm: Arm,
    held_up: f32,
}

impl<'a> Team<'a> {
    /// Takes each guard with its place in its recording, and the index of its leader. Followers start by their leaders.
    pub fn new(drawn: Vec<(Guard<'a>, Playback<'a>)>, leaders: &[Option<usize>], navigator: &mut Navigator) -> Self {
        let member = |(guard, playback): (Guard<'a>, Playback<'a>)| {
            (guard, Member { playback, squad: None, arm: Arm::default(), held_up: 0.0 })
        };
        let (guards, members): (Vec<_>, _) = drawn.into_iter().map(member).unzip();
        let by_occupancy = guards.iter().any(|guard| guard.model.spread.is_some());
        let occupancy = by_occupancy.then(|| Occupancy::new(&navigator.map.spots, guards.len()));
        let unnoticed_bodies = Vec::with_capacity(guards.len() * guards.len().min(16));
        let reach = Reach::new(guards.iter().map(|guard| guard.model));
        let mut team =
            Self { guards, members, squads: Vec::new(), voices: Vec::new(), occupancy, unnoticed_bodies, reach };
        for (index, leader) in leaders.iter().enumerate() {
            if let Some(leader) = *leader {
                team.enlist(index, leader, navigator);
            }
            team.voices.extend(Voice::is_used_by(&team.guards[index]).then(|| (index, Voice::default())));
            if team.guards[index].model.separation > 0.0 {
                team.wake(index);
            }
        }
        team
    }

    fn enlist(&mut self, follower: usize, leader: usize, navigator: &mut Navigator) {
        let squad = self.squads.iter().position(|squad| squad.leader == leader).unwrap_or_else(|| {
            self.squads.push(Squad::new(leader));
            self.squads.len() - 1
        });
        self.squads[squad].followers.push(follower);
        self.members[follower].squad = Some(squad);
        let (at, facing) = (self.guards[leader].body.at, self.guards[leader].state.facing);
        let guard = &mut self.guards[follower];
        guard.body = Walker::new(place_near(navigator, &mut guard.stream, at, guard.model.squad.spacing as f32));
        guard.state.facing = facing;
    }

    /// Has a guard simulated from now on, because something that its recording knows nothing of affects it.
    pub fn wake(&mut self, index: usize) {
        self.members[index].playback.stop(&mut self.guards[index]);
    }

    /// Where a guard is heading, if anywhere.
    pub fn destination(&self, index: usize) -> Option<Vec2> {
        self.members[index].playback.destination(&self.guards[index])
    }

    /// Gives each guard other numbers from now on. Their brains must have the same states as before.
    #[cfg(feature = "play")]
    pub fn retune(&mut self, models: impl Iterator<Item = &'a super::model::Model>) {
        for (index, model) in models.enumerate() {
            self.wake(index);
            self.guards[index].model = model;
        }
        let voice = |index| self.voices.iter().find(|(caller, _)| *caller == index).map(|&(_, voice)| voice);
        let callers = self.guards.iter().enumerate().filter(|(_, guard)| !guard.down && Voice::is_used_by(guard));
        self.voices = callers.map(|(index, _)| (index, voice(index).unwrap_or_default())).collect();
        self.reach = Reach::new(self.guards.iter().map(|guard| guard.model));
    }

    /// Plays one tick, and returns the damage done to the target. A call-out that ends the episode does infinite harm.
    #[inline(always)]
    pub fn tick(&mut self, navigator: &mut Navigator, target: Option<&Target>) -> f64 {
        for squad in &mut self.squads {
            squad.mark_trail(&self.guards[squad.leader]);
        }
        let reach_squared = target.map_or(f32::INFINITY, |target| self.reach.of(target));
        let target_at = target.map_or(Vec2::ZERO, |target| target.at);
        let mut damage = 0.0;
        for index in 0..self.guards.len() {
            if !self.members[index].playback.replay_afar(&mut self.guards[index], target_at, reach_squared) {
                damage += self.play_turn(index, navigator, target);
            }
        }
        for caller in 0..self.voices.len() {
            let (index, ref mut voice) = self.voices[caller];
            if voice.call(&self.guards[index]) {
                damage += self.deliver_call(index);
            }
        }
        if self.occupancy.is_some() {
            self.update_occupancy(navigator);
        }
        damage
    }

    #[inline(never)]
    fn play_turn(&mut self, index: usize, navigator: &mut Navigator, target: Option<&Target>) -> f64 {
        let (guard, playback) = (&mut self.guards[index], &mut self.members[index].playback);
        if target.is_some_and(|target| playback.replay(guard, navigator, target)) {
            return 0.0;
        }
        playback.stop(guard);
        if guard.down { 0.0 } else { self.simulate(index, navigator, target) }
    }

    #[inline(never)]
    fn simulate(&mut self, index: usize, navigator: &mut Navigator, target: Option<&Target>) -> f64 {
        let ground = &navigator.map.ground;
        let member = &mut self.members[index];
        if self.guards[index].begin_tick(navigator) {
            if let Some(target) = target {
                self.guards[index].track(ground, target);
            }
            if !member.squad.is_some_and(|squad| self.squads[squad].steer(&mut self.guards, index, navigator)) {
                self.guards[index].act(navigator, self.occupancy.as_mut().map(|occupancy| (occupancy, index)));
            }
            if self.guards[index].model.separation > 0.0 && self.guards[index].body.transit.is_none() {
                keep_apart(&mut self.guards, index, ground, &mut member.held_up);
            }
        }
        let guard = &self.guards[index];
        let notices = |&(body, finder): &(usize, usize)| {
            finder == index
                && guard.role() != Role::Chasing
                && guard.eye().sees(guard.model, ground, self.guards[body].body.at)
        };
        if let Some(found) = self.unnoticed_bodies.iter().position(notices) {
            let place = self.guards[self.unnoticed_bodies.remove(found).0].body.at;
            self.guards[index].tip_off(Lead::Body, place);
        }
        self.guards[index].perceive(navigator, target);
        member.arm.swing(&self.guards[index])
    }

    #[cold]
    fn deliver_call(&mut self, caller: usize) -> f64 {
        let Guard { model, body, state, .. } = &self.guards[caller];
        if model.call_out.effect == CallOutEffect::Catch {
            return f64::INFINITY;
        }
        let (from, radius, place) = (body.at, model.call_out.radius as f32, state.last_known.unwrap_or(body.at));
        for index in (0..self.guards.len()).filter(|&index| index != caller) {
            if !self.guards[index].down && self.guards[index].body.at.distance(from) <= radius {
                self.wake(index);
                self.guards[index].tip_off(Lead::Call, place);
            }
        }
        0.0
    }

    /// Guards that search by occupancy share one map, which lasts for as long as any of them is not calm.
    #[inline(never)]
    fn update_occupancy(&mut self, navigator: &Navigator) {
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
        let in_view =
            |place: Vec2| hunters.clone().any(|guard| guard.eye().sees(guard.model, &navigator.map.ground, place));
        occupancy.spread(&navigator.map.spots, speed * self.guards[0].model.dt as f32, in_view);
    }

    /// Puts a guard out of the episode, and cuts off any call that it was making.
    pub fn take_down(&mut self, victim: usize) {
        for index in 0..self.guards.len() {
            self.wake(index);
            self.unnoticed_bodies.extend((index != victim).then_some((victim, index)));
        }
        self.guards[victim].fall();
        self.voices.retain(|&(guard, _)| guard != victim);
    }
}
