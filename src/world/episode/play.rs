//! The order of play within a tick, and how an episode ends.

use super::frame::{Frame, GuardFrame, IntruderFrame, Observer};
use super::outcome::{Ending, Outcome};
use super::setup::Setup;
use super::sim::CaughtWhen;
use super::tally::Tally;
use crate::brain::Action;
use crate::world::guard::{Guard, Playback, Target};
use crate::world::intruder::{Avatar, Bot, Controls, Intruder, draw_bot};
use crate::world::nav::Navigator;
use crate::world::random::Stream;

/// A goal is reached within this many metres.
const GOAL_RADIUS: f32 = 0.5;

/// One attempt on a level.
pub struct Episode<'a> {
    setup: &'a Setup<'a>,
    navigator: Navigator<'a>,
    guards: Vec<Guard<'a>>,
    playbacks: Vec<Playback<'a>>,
    avatar: Avatar,
    bot: Box<dyn Bot + Send + 'a>,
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
    /// An episode with a built-in intruder. The seed decides all that varies.
    pub fn new(setup: &'a Setup, intruder: &Intruder, seed: u64) -> Self {
        let (map, errand) = (&setup.level.map, &setup.level.errand);
        let mut stream = Stream::new(seed, 0);
        let avatar = Avatar::draw(errand, &setup.player, intruder.speed_variation, &mut stream);
        let bot = draw_bot(intruder, (map, errand), setup.guards(), || setup.timetable(), &mut stream);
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
        let (guards, playbacks) = setup.draw_guards(&mut navigator, seed);
        let (tally, tick_limit, dt) = (Tally::new(guards.len()), setup.sim.tick_limit(), setup.sim.seconds(1) as f32);
        Self { setup, navigator, guards, playbacks, avatar, bot, tally, tick: 0, tick_limit, dt, outcome: None }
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

    fn advance<O: Observer>(&mut self, observer: &mut O) {
        if self.outcome.is_some() {
            return;
        }
        if O::WATCHES && self.tick == 0 {
            observer.observe(&self.frame());
        }
        let target = self.move_intruder();
        for (guard, playback) in self.guards.iter_mut().zip(&mut self.playbacks) {
            playback.tick(guard, &mut self.navigator, &target);
        }
        self.tick += 1;
        let ground = &self.setup.level.map.ground;
        self.tally.count(self.tick, ground, &self.guards, target.at);
        self.outcome = self.ending().map(|ending| self.tally.finish(ending, self.tick, ground, target.at));
        if O::WATCHES {
            observer.observe(&self.frame());
        }
    }

    fn move_intruder(&mut self) -> Target {
        let (ground, goals) = (&self.setup.level.map.ground, &self.setup.level.errand.goals);
        self.bot.act(&mut Controls {
            goal: goals[self.avatar.goal],
            avatar: &mut self.avatar,
            navigator: &mut self.navigator,
            guards: &self.guards,
            now: self.tick as f32 * self.dt,
            dt: self.dt,
        });
        let gait = self.avatar.gait();
        self.avatar.body.advance(ground, gait.speed as f32 * self.dt);
        let (was_at, at) = (self.avatar.body.was_at, self.avatar.body.at);
        let is_reached =
            |&&goal: &&_| at.distance_squared(goal) <= GOAL_RADIUS * GOAL_RADIUS && ground.is_open(at, goal);
        self.avatar.goal += goals[self.avatar.goal..].iter().take_while(is_reached).count();
        let stride = at.distance(was_at);
        Target {
            was_at,
            at,
            stride,
            speed: stride / self.dt,
            light: (ground.terrain(at).light() * gait.visibility as f32).min(1.0),
            noise: if at == was_at { 0.0 } else { gait.noise as f32 },
        }
    }

    /// A catch outranks reaching the last goal in the same tick, and both outrank the time limit.
    fn ending(&self) -> Option<Ending> {
        let chased = self.tally.has_seen_a_chase();
        let struck =
            self.guards.iter().any(|guard| guard.state.intent.action == Action::Attack && guard.percept.in_range);
        if struck || (chased && self.setup.sim.caught_when == CaughtWhen::Chased) {
            Some(Ending::Caught)
        } else if self.avatar.goal == self.setup.level.errand.goals.len() {
            Some(if chased { Ending::Getaway } else { Ending::Ghost })
        } else {
            (self.tick >= self.tick_limit).then_some(Ending::Timeout)
        }
    }

    fn frame(&self) -> Frame<'a> {
        let ground = &self.setup.level.map.ground;
        let guards = self.guards.iter().map(|guard| GuardFrame {
            at: ground.point(guard.body.at),
            facing: guard.state.facing.to_angle().to_degrees(),
            state: guard.model.brain.state_name(&guard.state.memory),
            role: guard.role(),
            awareness: guard.state.memory.awareness as f32,
            sees: guard.percept.seen.is_some(),
            fov: 2.0 * guard.model.half_fov.to_degrees(),
            radius: guard.eye().radius,
        });
        let at = ground.point(self.avatar.body.at);
        let speed = self.avatar.body.at.distance(self.avatar.body.was_at) / self.dt;
        let intruder = IntruderFrame { at, speed, goal: self.avatar.goal };
        Frame { tick: self.tick, intruder, guards: guards.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::Profile;
    use crate::world::episode::{BakedLevel, Sim};
    use crate::world::intruder::Player;
    use crate::world::level::{Grid, Level, Placement};

    #[test]
    fn playing_patrols_back_gives_the_same_frames_as_simulating_them() {
        let rows = ["........................", "..###..~~~~..###..\"\"..,,", "..###..~~~~..###..\"\"..,,"];
        let mut level = Level::new("test", Grid::from_drawing(&vec![rows.join("\n"); 6].join("\n")).unwrap());
        level.guards =
            vec![Placement::new(vec![[0.0, 17.0], [23.0, 6.0], [6.0, 3.0]]), Placement::new(vec![[12.0, 9.0]])];
        (level.starts, level.goals) = (vec![[0.0, 0.0]], vec![[23.0, 17.0], [23.0, 0.0]]);
        let level = BakedLevel::new(level);
        let setup = Setup::new(&level, &Profile::default(), &Player::default(), &Sim::default());
        let frames = |intruder: &Intruder, seed, simulate: bool| {
            let mut episode = Episode::new(&setup, intruder, seed);
            for (guard, playback) in episode.guards.iter_mut().zip(&mut episode.playbacks).filter(|_| simulate) {
                playback.stop(guard);
            }
            let mut frames = Vec::new();
            episode.run(&mut |frame: &Frame| frames.push(format!("{frame:?}")));
            frames
        };
        for intruder in Intruder::standard() {
            (0..20).for_each(|seed| assert_eq!(frames(&intruder, seed, false), frames(&intruder, seed, true)));
        }
    }
}
