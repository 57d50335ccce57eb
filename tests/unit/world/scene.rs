//! Staging small scenes with a scripted intruder.

use std::path::Path;

use crate::brain::{Profile, Role};
use crate::world::{
    BakedLevel, Bot, Controls, Episode, Frame, Grid, Level, Outcome, Pace, Placement, Player, Point, Setup, Sim, Solver,
};

pub struct Scene {
    pub level: Level,
    pub profile: Profile,
    pub sim: Sim,
    pub seed: u64,
}

/// One guard at the end of one tick.
#[derive(Debug, Clone)]
pub struct Pose {
    pub at: Point,
    pub facing: f32,
    pub state: String,
    pub role: Role,
    pub awareness: f32,
    pub sees: bool,
    pub on_link: bool,
}

pub struct Take {
    pub outcome: Outcome,
    /// By guard, then by tick.
    pub guards: Vec<Vec<Pose>>,
    pub intruder: Vec<Point>,
    pub intruder_on_link: Vec<bool>,
    pub health: Vec<f32>,
}

impl Scene {
    /// Guards neither sweep nor hear, and every sighting fills their meter by 0.025 a step. A tick is six steps.
    pub fn new(drawing: &str, start: Point, goal: Point) -> Self {
        let mut level = Level::new("scene", Grid::from_drawing(drawing).unwrap());
        (level.starts, level.goals) = (vec![start], vec![goal]);
        let mut scene = Self { level, profile: Profile::default(), sim: Sim::default(), seed: 0 };
        scene.sim.time_limit = 30.0;
        scene.profile.set_choice("awareness.model", "constant").unwrap();
        scene.set("patrol.sweep", 0.0).set("hearing.radius", 0.0)
    }

    /// An empty room whose goal is its bottom right cell.
    pub fn open(width: usize, height: usize, start: Point) -> Self {
        Self::new(&format!("{}\n", ".".repeat(width)).repeat(height), start, [width as f32 - 1.0, height as f32 - 1.0])
    }

    pub fn set(mut self, key: &str, value: f64) -> Self {
        self.profile.set(key, value).unwrap();
        self
    }

    pub fn at_rate(mut self, tick_rate: u32) -> Self {
        self.sim.tick_rate = tick_rate;
        self
    }

    pub fn guard(mut self, placement: Placement) -> Self {
        self.level.guards.push(placement);
        self
    }

    pub fn post(self, at: Point, facing: f32) -> Self {
        let mut placement = Placement::new(vec![at]);
        placement.facing = Some(facing);
        self.guard(placement)
    }

    /// Makes the guards unable to sense anything but a bump.
    pub fn blind(self) -> Self {
        self.set("sight.near_radius", 0.0).set("sight.chase_radius", 0.0).set("sight.detection_radius", 0.0)
    }

    pub fn with_setup<T>(&self, use_it: impl FnOnce(&Setup) -> T) -> T {
        let mut level = self.level.clone();
        level.settle().unwrap();
        self.profile.validate().unwrap();
        use_it(&Setup::new(&BakedLevel::new(level), &self.profile, &Player::default(), &self.sim))
    }

    /// Whether the level has a free route, and whether one moment is solved.
    pub fn solved(&self) -> (bool, bool) {
        let mut level = self.level.clone();
        level.settle().unwrap();
        let (baked, player) = (BakedLevel::new(level), Player::default());
        let (solver, setup) = (Solver::new(&baked, &player), Setup::new(&baked, &self.profile, &player, &self.sim));
        (solver.free_route(&setup).is_some(), solver.solve(&setup, self.seed).is_solved())
    }

    pub fn play(&self, bot: impl Bot + Send) -> Take {
        self.with_setup(|setup| Take::of(Episode::with_bot(setup, bot, self.seed)))
    }
}

impl Take {
    pub fn of(episode: Episode) -> Self {
        let (mut guards, mut intruder, mut intruder_on_link, mut health) = (vec![], vec![], vec![], vec![]);
        let outcome = episode.run(&mut |frame: &Frame| {
            intruder.push(frame.intruder.at);
            intruder_on_link.push(frame.intruder.on_link);
            health.push(frame.intruder.health);
            guards.resize(frame.guards.len(), Vec::new());
            for (poses, guard) in guards.iter_mut().zip(&frame.guards) {
                let (at, facing, role, awareness, sees) =
                    (guard.at, guard.facing, guard.role, guard.awareness, guard.sees);
                poses.push(Pose {
                    at,
                    facing,
                    state: guard.state.to_owned(),
                    role,
                    awareness,
                    sees,
                    on_link: guard.on_link,
                });
            }
        });
        Self { outcome, guards, intruder, intruder_on_link, health }
    }

    /// Each tick at which a guard changed state, and the state that it entered.
    pub fn changes(&self, guard: usize) -> Vec<(usize, &str)> {
        let pairs = (1..).zip(self.guards[guard].windows(2));
        pairs.filter(|(_, pair)| pair[0].state != pair[1].state).map(|(tick, pair)| (tick, &*pair[1].state)).collect()
    }
}

pub fn stand_still(_: &mut Controls) {}

/// Sets off for a point at the given second, and stays there.
pub fn go(point: Point, pace: Pace, at_second: f32) -> impl FnMut(&mut Controls) + Send {
    let mut gone = false;
    move |controls| {
        if !gone && controls.time() >= at_second - 0.001 {
            gone = true;
            controls.set_pace(pace);
            controls.go_to(point).unwrap();
        }
    }
}

pub fn distance(from: Point, to: Point) -> f32 {
    (from[0] - to[0]).hypot(from[1] - to[1])
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() < 1e-3, "{actual} is not {expected}");
}

/// A shipped level, with the shipped starting profile.
pub fn shipped(level: &str) -> Scene {
    let configs = Path::new(env!("CARGO_MANIFEST_DIR")).join("configs");
    let level = crate::input::load_level(&configs.join(format!("levels/{level}.yaml"))).unwrap().value;
    let profile = crate::input::load_profile(&configs.join("guards/sentry.yaml")).unwrap().value;
    Scene { level, profile, sim: Sim::default(), seed: 0 }
}
