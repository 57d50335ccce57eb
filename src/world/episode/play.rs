//! The order of play within a tick, and how an episode ends.

use super::frame::{Frame, GuardFrame, IntruderFrame, Observer};
use super::outcome::{Ending, Outcome};
use super::setup::Setup;
use super::sim::CaughtWhen;
use super::tally::Tally;
use crate::world::guard::{Target, Team};
use crate::world::intruder::{Avatar, Bot, Controls, Intruder, draw_bot};
use crate::world::nav::Navigator;
use crate::world::random::Stream;

/// A goal is reached within this many metres.
const GOAL_RADIUS: f32 = 0.5;

/// One attempt on a level.
pub struct Episode<'a> {
    setup: &'a Setup<'a>,
    navigator: Navigator<'a>,
    team: Team<'a>,
    avatar: Avatar,
    bot: Box<dyn Bot + Send + 'a>,
    /// Ticks for which a takedown still holds the intruder.
    busy: u32,
    tally: Tally,
    tick: u32,
    tick_limit: u32,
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
        let (map, errand) = (&setup.level.map, &setup.level.errand);
        let mut stream = Stream::new(seed, 0);
        let avatar = Avatar::draw(errand, &setup.player, intruder.speed_variation, &mut stream);
        let bot = draw_bot(
            &setup.stage(intruder),
            (map, errand),
            setup.guards().map(|(_, lap)| lap),
            || setup.timetable(),
            &mut stream,
        );
        Self::assemble(setup, avatar, bot, seed)
    }

    /// An episode played by your own bot, at exactly the player's speeds. It meets the same guards, from the same
    /// start, as a built-in intruder does with this seed.
    pub fn with_bot(setup: &'a Setup, bot: impl Bot + Send + 'a, seed: u64) -> Self {
        let avatar = Avatar::draw(&setup.level.errand, &setup.player, 0.0, &mut Stream::new(seed, 0));
        Self::assemble(setup, avatar, Box::new(bot), seed)
    }

    fn assemble(setup: &'a Setup, avatar: Avatar, bot: Box<dyn Bot + Send + 'a>, seed: u64) -> Self {
        let mut navigator = Navigator::new(&setup.level.map);
        let team = setup.draw_team(&mut navigator, Some(seed));
        let (tally, tick_limit, dt) =
            (Tally::new(team.guards.len()), setup.sim.tick_limit(), setup.sim.seconds(1) as f32);
        Self { setup, navigator, team, avatar, bot, busy: 0, tally, tick: 0, tick_limit, dt, outcome: None }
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
    #[cfg(feature = "play")]
    pub(crate) fn retune(&mut self, models: &'a super::setup::Models) {
        self.team.retune(self.setup.cast(models));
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
        self.avatar.player.health -= self.team.tick(&mut self.navigator, Some(&target));
        self.tick += 1;
        let ground = &self.setup.level.map.ground;
        self.tally.count(self.tick, ground, &self.team.guards, target.at);
        if let Some(ending) = self.ending() {
            self.outcome = Some(self.tally.finish(ending, self.tick, ground, target.at));
        }
        if O::WATCHES {
            observer.observe(&self.frame());
        }
    }

    #[inline(always)]
    fn move_intruder(&mut self) -> Target {
        let (ground, goals) = (&self.setup.level.map.ground, &self.setup.level.errand.goals);
        self.avatar.body.rest();
        if self.busy == 0 {
            self.bot.act(&mut Controls {
                goal: goals[self.avatar.goal],
                avatar: &mut self.avatar,
                navigator: &mut self.navigator,
                guards: &self.team.guards,
                now: self.tick as f32 * self.dt,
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
        self.avatar.body.advance(ground, stride, self.dt);
        let (was_at, at) = (self.avatar.body.was_at, self.avatar.body.at);
        let is_reached = |&goal: &_| at.distance_squared(goal) <= GOAL_RADIUS * GOAL_RADIUS && ground.is_open(at, goal);
        while goals.get(self.avatar.goal).is_some_and(is_reached) {
            self.avatar.goal += 1;
        }
        Target {
            was_at,
            at,
            lead: self.avatar.body.transit.filter(|link| link.passage.open_to_guards).map_or(at, |link| link.exit),
            stride,
            visibility: gait.visibility as f32,
            noise: if at == was_at { 0.0 } else { gait.noise as f32 },
        }
    }

    /// A catch outranks reaching the last goal in the same tick, and both outrank the time limit.
    fn ending(&self) -> Option<Ending> {
        let chased = self.tally.has_seen_a_chase();
        // Ten blows of 0.1 must take a health of 1, whatever the rounding.
        let dead = self.avatar.player.health <= self.setup.player.health * 1e-9;
        if dead || (chased && self.setup.sim.caught_when == CaughtWhen::Chased) {
            Some(Ending::Caught)
        } else if self.avatar.goal == self.setup.level.errand.goals.len() {
            Some(if chased { Ending::Getaway } else { Ending::Ghost })
        } else {
            (self.tick >= self.tick_limit).then_some(Ending::Timeout)
        }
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
            fov: 2.0 * guard.model.half_fov.to_degrees(),
            radius: if guard.down { 0.0 } else { guard.eye().radius },
            on_link: guard.body.transit.is_some(),
            down: guard.down,
        });
        let at = ground.point(self.avatar.body.at);
        let speed = self.avatar.body.at.distance(self.avatar.body.was_at) / self.dt;
        let intruder = IntruderFrame {
            at,
            speed,
            goal: self.avatar.goal,
            health: self.avatar.player.health.max(0.0) as f32,
            on_link: self.avatar.body.transit.is_some(),
        };
        Frame { tick: self.tick, intruder, guards: guards.collect() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::brain::Profile;
    use crate::world::episode::{BakedLevel, Sim};
    use crate::world::intruder::Player;
    use crate::world::level::{Grid, Level, Link, Placement};

    fn level() -> BakedLevel {
        let rows = ["........................", "..###..~~~~..#=#..\"\"..,,", "..###..~~~~..###..\"\"..,,"];
        let mut level = Level::new("test", Grid::from_drawing(&vec![rows.join("\n"); 6].join("\n")).unwrap());
        level.guards =
            vec![Placement::new(vec![[0.0, 17.0], [23.0, 6.0], [6.0, 3.0]]), Placement::new(vec![[12.0, 9.0]])];
        (level.starts, level.goals) = (vec![[0.0, 0.0]], vec![[23.0, 17.0], [23.0, 0.0]]);
        level.links.push(Link::new([2.0, 15.0], [20.0, 6.0], 1.5));
        BakedLevel::new(level)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn playing_patrols_back_gives_the_same_frames_as_simulating_them(
            numbers in (20.0..360.0, 0.0..3.0, 7.0..16.0, 0.0..25.0, 0.0..3.0, 0.5..4.0),
            tick_rate in 3..25_u32,
            seed: u64,
        ) {
            let mut profile = Profile::default();
            let Profile { sight, hearing, patrol, movement, .. } = &mut profile;
            (sight.fov, sight.near_radius, sight.detection_radius, hearing.radius, patrol.wait, movement.patrol_speed) = numbers;
            let level = level();
            let setup = Setup::new(&level, &profile, &Player::default(), &Sim { tick_rate, ..Sim::default() });
            let frames = |intruder: &Intruder, simulate: bool| {
                let mut episode = Episode::new(&setup, intruder, seed);
                (0..episode.team.guards.len()).filter(|_| simulate).for_each(|guard| episode.team.wake(guard));
                let mut frames = Vec::new();
                episode.run(&mut |frame: &Frame| frames.push(format!("{frame:?}")));
                frames
            };
            for intruder in Intruder::standard() {
                prop_assert_eq!(frames(&intruder, false), frames(&intruder, true));
            }
        }
    }
}
