//! The order of play within a tick, and how an episode ends.

use super::chase_timer::ChaseTimer;
use super::frame::{Frame, GuardFrame, IntruderFrame, Observer};
use super::outcome::{Ending, Outcome};
use super::progress::TickMove;
use super::setup::{GuardModels, Setup};
use super::sim::CaughtWhen;
use crate::world::guard::{BrainStep, SensedIntruder, Team, TickEvents};
use crate::world::intruder::{Avatar, Bot, BotContext, Controls, Intruder, draw_bot};
use crate::world::level::members;
use crate::world::nav::Navigator;
use crate::world::random::Random;

/// One attempt on a level.
pub struct Episode<'a> {
    setup: &'a Setup<'a>,
    navigator: Navigator<'a>,
    team: Team<'a>,
    avatar: Avatar,
    bot: Box<dyn Bot + Send + 'a>,
    /// Ticks for which a takedown still holds the intruder.
    busy: u32,
    chase_timer: ChaseTimer,
    tick: u32,
    tick_limit: u32,
    steps_per_tick: u32,
    /// Seconds a tick.
    dt: f32,
    outcome: Option<Outcome>,
}

impl Setup<'_> {
    /// Plays one episode with nobody watching.
    pub fn play(&self, intruder: &Intruder, seed: u64) -> Outcome {
        Episode::new(self, intruder, seed).run(&mut ())
    }
}

impl<'a> Episode<'a> {
    /// An episode with one of an experiment's intruders. The seed decides all that varies.
    pub fn new(setup: &'a Setup, intruder: &Intruder, seed: u64) -> Self {
        let (map, objectives) = (&*setup.level.map, &setup.level.objectives);
        let (intruder, mut stream) = (&*intruder.player_of(seed), Random::new(seed, 0));
        let avatar = Avatar::draw(objectives, &setup.player, intruder.speed_variation, &mut stream);
        let context = BotContext { stage: setup.stage(intruder), map, objectives, player: &avatar.player, seed };
        let bot = draw_bot(context, || setup.knowledge(), stream);
        Self::assemble(setup, avatar, bot, seed)
    }

    /// An episode played by your own bot, at exactly the player's speeds. It meets the same guards, from the same
    /// start, as a built-in intruder does with this seed.
    pub fn with_bot(setup: &'a Setup, bot: impl Bot + Send + 'a, seed: u64) -> Self {
        let avatar = Avatar::draw(&setup.level.objectives, &setup.player, 0.0, &mut Random::new(seed, 0));
        Self::assemble(setup, avatar, Box::new(bot), seed)
    }

    fn assemble(setup: &'a Setup, avatar: Avatar, bot: Box<dyn Bot + Send + 'a>, seed: u64) -> Self {
        let mut navigator = Navigator::new(&setup.level.map);
        let team = setup.draw_team(&mut navigator, seed);
        navigator.bar(avatar.doors.locked);
        let steps_per_tick = setup.sim.steps_per_tick();
        Self {
            setup,
            navigator,
            team,
            avatar,
            bot,
            busy: 0,
            chase_timer: ChaseTimer::new(steps_per_tick),
            tick: 0,
            tick_limit: setup.sim.tick_limit(),
            steps_per_tick,
            dt: setup.sim.seconds(1) as f32,
            outcome: None,
        }
    }

    /// Plays to the end.
    pub fn run(mut self, observer: &mut impl Observer) -> Outcome {
        loop {
            self.advance(observer);
            if let Some(outcome) = self.outcome {
                return outcome;
            }
        }
    }

    /// Plays one tick, and returns the outcome once there is one. After that it plays no more.
    pub fn step(&mut self, observer: &mut impl Observer) -> Option<Outcome> {
        self.advance(observer);
        self.outcome.clone()
    }

    /// Goes on with the guards where they are and as alarmed as they are, under a profile that differs only in numbers.
    pub(crate) fn retune(&mut self, models: &'a GuardModels) {
        self.team.retune(models.of_each_guard());
    }

    /// From now on, keeps every step of every guard's brain. The episode plays the same, but more slowly.
    pub(crate) fn log_brains(&mut self) {
        self.team.brain_steps = Some(Vec::new());
    }

    /// The steps that have been kept since it was last asked.
    pub(crate) fn take_brain_steps(&mut self) -> Vec<BrainStep<'a>> {
        self.team.brain_steps.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Whether the intruder has a line of sight to the guard at an index, or is within some metres of it.
    pub(crate) fn shows_guard(&self, guard: usize, earshot: f32) -> bool {
        let (from, to) = (self.avatar.body.at, self.team.guards[guard].body.at);
        let ground = &self.setup.level.map.ground;
        ground.has_line_past(self.avatar.doors.opened, from, to)
            || from.distance(to) <= earshot && ground.is_same_floor(from, to)
    }

    #[inline(always)]
    fn advance<O: Observer>(&mut self, observer: &mut O) {
        if self.outcome.is_some() {
            return;
        }
        if O::WATCHES && self.tick == 0 {
            observer.observe(&self.frame());
        }
        let target = self.move_intruder();
        let finished = self.make_progress();
        let events = self.team.tick(&mut self.navigator, Some(&target));
        self.tick += 1;
        let caught = self.caught(&events).filter(|&caught| finished.is_none_or(|finished| caught <= finished));
        if caught.or(finished).is_some() || self.tick >= self.tick_limit {
            self.end(caught, finished, &events);
        } else {
            self.avatar.player.health -= events.damage;
            self.chase_timer.count(self.steps_per_tick, &events, &self.team.guards, target.at);
        }
        if O::WATCHES {
            observer.observe(&self.frame());
        }
    }

    #[inline(always)]
    fn move_intruder(&mut self) -> SensedIntruder {
        let (ground, objectives) = (&self.setup.level.map.ground, &self.setup.level.objectives);
        self.avatar.body.rest();
        if self.busy == 0 {
            self.bot.act(&mut Controls {
                objectives,
                avatar: &mut self.avatar,
                navigator: &mut self.navigator,
                guards: &self.team.guards,
                now: self.tick as f32 * self.dt,
                tick: self.tick,
                dt: self.dt,
            });
        }
        if let Some(victim) = self.avatar.victim.take() {
            self.team.take_down(victim);
            self.busy = self.team.guards[victim].model.takedown_time;
        }
        self.busy = self.busy.saturating_sub(1);
        let gait = self.avatar.gait();
        let stride = gait.speed as f32 * self.dt;
        self.avatar.advance(ground, self.dt, self.steps_per_tick);
        let (was_at, at) = (self.avatar.body.was_at, self.avatar.body.at);
        SensedIntruder {
            was_at,
            at,
            lead: self.avatar.body.link.filter(|link| link.cost.open_to_guards).map_or(at, |link| link.exit),
            stride,
            speed: at.distance(was_at) / self.dt,
            visibility: gait.visibility as f32,
            noise: if at == was_at { 0.0 } else { gait.noise as f32 },
            opened: self.avatar.doors.opened,
        }
    }

    /// Gives the step of this tick at which the intruder reached its last goal, if it did.
    #[inline(always)]
    fn make_progress(&mut self) -> Option<u32> {
        let (ground, objectives) = (&self.setup.level.map.ground, &self.setup.level.objectives);
        let mut moved =
            TickMove { ground, objectives, avatar: &mut self.avatar, dt: self.dt, steps: self.steps_per_tick };
        if moved.avatar.doors.locked != 0 && moved.take_keys() {
            self.navigator.bar(moved.avatar.doors.locked);
        }
        moved.reach_objectives()
    }

    /// The step of this tick at which the intruder was caught, if it was.
    #[inline(always)]
    fn caught(&self, events: &TickEvents) -> Option<u32> {
        let deaths = if self.is_fatal(events.damage) { self.fatal_blow() | events.fatal_calls } else { 0 };
        let is_spotted = self.setup.sim.caught_when == CaughtWhen::Chased;
        let steps = deaths | if is_spotted { events.chasing } else { 0 };
        (steps != 0).then(|| steps.trailing_zeros() + 1)
    }

    #[inline(always)]
    fn is_fatal(&self, damage: f64) -> bool {
        // Ten blows of 0.1 must take a health of 1, whatever the rounding.
        self.avatar.player.health - damage <= self.setup.player.health * 1e-9
    }

    /// The step of this tick in which blows took the last of the intruder's health, as a mask.
    #[cold]
    fn fatal_blow(&self) -> u64 {
        let mut damage = 0.0;
        let kills = |&step: &u64| {
            let strikers = self.team.guards.iter().filter(|guard| guard.striking_steps & step != 0);
            damage += strikers.map(|guard| guard.model.damage).sum::<f64>();
            self.is_fatal(damage)
        };
        (0..self.steps_per_tick).map(|step| 1 << step).find(kills).unwrap_or(0)
    }

    /// A catch outranks reaching the last goal in the same step, and both outrank the time limit.
    #[cold]
    fn end(&mut self, caught: Option<u32>, finished: Option<u32>, events: &TickEvents) {
        let (ground, guards, at) = (&self.setup.level.map.ground, &self.team.guards, self.avatar.body.at);
        self.chase_timer.count(caught.or(finished).unwrap_or(self.steps_per_tick), events, guards, at);
        let ending = match (caught, finished) {
            (Some(_), _) => Ending::Caught,
            (None, Some(_)) if self.chase_timer.has_seen_a_chase() => Ending::Getaway,
            (None, Some(_)) => Ending::Ghost,
            (None, None) => Ending::Timeout,
        };
        if caught.is_some() || finished.is_none() {
            self.avatar.player.health -= events.damage;
        }
        self.outcome = Some(self.chase_timer.finish(ending, self.tick, guards, ground, at));
    }

    /// Everyone as they are now.
    pub(crate) fn frame(&self) -> Frame<'a> {
        let ground = &self.setup.level.map.ground;
        let guards = self.team.guards.iter().enumerate().map(|(index, guard)| GuardFrame {
            at: ground.point(guard.body.at),
            facing: guard.state.facing.to_angle().to_degrees(),
            destination: self.team.destination(index).map(|end| ground.point(end)),
            state: if guard.down { "down" } else { guard.model.brain.state_name(&guard.state.memory) },
            role: guard.role(),
            awareness: guard.state.memory.awareness as f32,
            sees: guard.percept.seen.is_some(),
            fov: 2.0 * guard.model.vision.main.half_angle.to_degrees(),
            radius: if guard.down { 0.0 } else { guard.eye().radius },
            cones: if guard.down { &[] } else { &guard.model.senses.cones },
            on_link: guard.state.on_link,
            down: guard.down,
        });
        let at = ground.point(self.avatar.body.at);
        let speed = self.avatar.body.at.distance(self.avatar.body.was_at) / self.dt;
        let (objectives, doors) = (&self.setup.level.objectives, self.avatar.doors);
        let intruder = IntruderFrame {
            at,
            speed,
            goal: objectives.goals_before(self.avatar.furthest_objective()),
            health: self.avatar.player.health.max(0.0) as f32,
            on_link: self.avatar.on_link,
            opened: members(doors.opened).collect(),
            unlocked: members(objectives.itinerary[0].locked & !doors.locked).collect(),
        };
        Frame { tick: self.tick, intruder, guards: guards.collect() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::brain::{Cone, Profile};
    use crate::world::episode::{BakedLevel, Sim};
    use crate::world::intruder::{Pace, Player};
    use crate::world::level::{Door, Grid, Level, Link, Placement};

    fn level() -> BakedLevel {
        let rows = ["........................", "..###..~~~~..#=#..\"\"..,,", "..###..~~~~..###..\"\"..,,"];
        let mut level = Level::new("test", Grid::from_drawing(&vec![rows.join("\n"); 6].join("\n")).unwrap());
        level.guards =
            vec![Placement::new(vec![[0.0, 17.0], [23.0, 6.0], [6.0, 3.0]]), Placement::new(vec![[12.0, 9.0]])];
        (level.starts, level.goals) = (vec![[0.0, 0.0]], vec![[23.0, 17.0], [23.0, 0.0]]);
        level.doors.push(Door { at: vec![[5.0, 4.0], [6.0, 4.0]], key: None, time: 0.5 });
        level.links.push(Link::new([2.0, 15.0], [20.0, 6.0], 1.5));
        BakedLevel::new(level)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn playing_patrols_back_gives_the_same_frames_as_simulating_them(
            numbers in (20.0..360.0, 0.0..3.0, 7.0..16.0, 0.0..25.0, 0.0..3.0, 0.5..4.0),
            cone in prop::option::of((5.0..300.0, 1.0..20.0, -180.0..180.0)),
            tick_rate in 3..25_u32,
            seed: u64,
        ) {
            let mut profile = Profile::default();
            let Profile { sight, hearing, patrol, movement, .. } = &mut profile;
            (sight.fov, sight.near_radius, sight.detection_radius, hearing.radius, patrol.wait, movement.patrol_speed) = numbers;
            sight.cones.extend(cone.map(|(fov, radius, offset)| Cone { fov, radius, offset, ..Cone::new("other") }));
            let level = level();
            let setup = Setup::new(&level, &profile, &Player::default(), &Sim { tick_rate, ..Sim::default() });
            let frames = |pace: Pace, simulate: bool| {
                // A player who read the timetables would be told the same times, but with other rounding.
                let bot = move |controls: &mut Controls| {
                    controls.set_pace(pace);
                    controls.go_to(controls.goal()).unwrap();
                };
                let mut episode = Episode::with_bot(&setup, bot, seed);
                (0..episode.team.guards.len()).filter(|_| simulate).for_each(|guard| episode.team.wake(guard));
                let mut frames = Vec::new();
                episode.run(&mut |frame: &Frame| frames.push(format!("{frame:?}")));
                frames
            };
            for pace in [Pace::Crouch, Pace::Walk, Pace::Run] {
                prop_assert_eq!(frames(pace, false), frames(pace, true));
            }
        }
    }
}
