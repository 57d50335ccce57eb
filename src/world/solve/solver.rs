//! The answer for one moment: searching, and confirming by play.

use super::exposure::{Exposure, SafetyMargin};
use super::free_route::{self, FreeRoute};
use super::gaits::Gaits;
use super::graph::Graph;
use super::recording::Recording;
use super::search::{IntervalSearch, IntervalSearchResult};
use super::timed_route::start_of;
use crate::world::episode::{BakedLevel, Ending, Setup};
use crate::world::intruder::{Intruder, Player};
use crate::world::nav::Navigator;

/// A route that fails in play is searched for again with the next of these.
const MARGINS: [SafetyMargin; 4] = [
    SafetyMargin { distance: 0.02, gain: 1.02, samples: 1, opened: 0 },
    SafetyMargin { distance: 0.04, gain: 1.08, samples: 3, opened: 0 },
    SafetyMargin { distance: 0.1, gain: 1.25, samples: 6, opened: !0 },
    SafetyMargin { distance: 0.3, gain: 2.0, samples: 6, opened: !0 },
];
/// The most time steps that a search checks for sensed moves, with a long time limit and a short one. With a short one,
/// more routes need such moves, and fewer other moves are there to be tried.
const EFFORTS: [u32; 2] = [150_000, 600_000];
/// A time limit is short if it is less than this many times a sprint through the goals.
const HURRIED: f32 = 2.5;
/// A route is first looked for within such a time or this many seconds, and then within four times as long.
const FIRST_HORIZON: f32 = 40.0;
/// A recording holds no more poses than this, which is about 50 MB.
const MAX_POSES: usize = 1_000_000;

/// Looks for routes through one level that no guard notices. It serves any profile, on any number of threads.
#[derive(Debug)]
pub struct Solver {
    graph: Graph,
}

/// Whether one moment of a level can be ghosted.
#[derive(Debug, Clone, PartialEq)]
pub enum Solution {
    /// This intruder has played the episode of that seed as a ghost, and no guard left calm.
    Solved(Box<Intruder>),
    /// The search ran out of places and times to try.
    Unsolvable,
    /// The search reached a bound on its work, or no route that it found held in play.
    Undecided,
}

impl Solution {
    pub fn is_solved(&self) -> bool {
        matches!(self, Self::Solved(_))
    }
}

impl Solver {
    /// Prepares a level. Every [`Setup`] that it is then given must be of this level and this player.
    pub fn new(level: &BakedLevel, player: &Player) -> Self {
        let speed = player.run.speed.max(player.walk.speed).max(player.crouch.speed);
        Self { graph: Graph::new(level, speed as f32) }
    }

    /// Solves the episode of a seed, which gives the start and all that the guards do.
    ///
    /// The sneaking player at skill 1 has the first try, since that costs less than a search.
    pub fn solve(&self, setup: &Setup, seed: u64) -> Solution {
        let master = master();
        if is_unnoticed(setup, &master, seed) { Solution::Solved(master.into()) } else { self.search(setup, seed) }
    }

    /// The same with the search first, whose route is more direct than the player's and so better to look at.
    pub fn solve_directly(&self, setup: &Setup, seed: u64) -> Solution {
        match self.search(setup, seed) {
            solved @ Solution::Solved(_) => solved,
            _ if is_unnoticed(setup, &master(), seed) => Solution::Solved(master().into()),
            unsolved => unsolved,
        }
    }

    /// The quickest route within the time limit that no undisturbed guard ever sees, hears or touches, if there is one.
    pub fn free_route(&self, setup: &Setup) -> Option<FreeRoute> {
        free_route::find(&self.graph, setup)
    }

    pub(super) fn search(&self, setup: &Setup, seed: u64) -> Solution {
        let gaits = Gaits::new(&setup.player, &setup.sim);
        let limit = setup.sim.tick_limit() / gaits.ticks_per_step;
        let longest = limit.min((MAX_POSES / setup.level.level().guards.len().max(1)) as u32);
        let start = self.graph.starts[start_of(setup, seed)];
        let (ground, goals) = (&setup.level.map.ground, &self.graph.goals);
        let legs = [start].into_iter().chain(goals.iter().copied()).zip(0..goals.len());
        let sprint =
            legs.map(|(from, goal)| self.graph.distance(ground, from, goal)).sum::<f32>() / gaits.strides[0].length;
        let is_hurried = (limit as f32) < HURRIED * sprint;
        let attempt = Attempt { graph: &self.graph, setup, seed, gaits: &gaits, start, is_hurried };
        let mut duration = longest.min(gaits.steps(FIRST_HORIZON).max((HURRIED * sprint) as u32));
        loop {
            let recording = Recording::new(setup, seed, &gaits, duration);
            let is_whole = recording.duration < duration || duration == limit;
            let is_last = is_whole || duration == longest;
            let effort = EFFORTS[usize::from(is_hurried)];
            match attempt.within(&recording, if is_last { effort } else { effort / 8 }) {
                Solution::Unsolvable if is_last && !is_whole => return Solution::Undecided,
                Solution::Unsolvable | Solution::Undecided if !is_last => duration = longest.min(4 * duration),
                solution => return solution,
            }
        }
    }
}

/// The search for one starting moment.
struct Attempt<'a> {
    graph: &'a Graph,
    setup: &'a Setup<'a>,
    seed: u64,
    gaits: &'a Gaits,
    start: u32,
    is_hurried: bool,
}

impl Attempt<'_> {
    fn within(&self, recording: &Recording, effort: u32) -> Solution {
        let Self { graph, setup, seed, gaits, start, is_hurried } = *self;
        for (attempt, margin) in MARGINS.into_iter().enumerate() {
            // At a low tick rate a step is long.
            let margin =
                SafetyMargin { samples: margin.samples * (10.0 * gaits.seconds).round().max(1.0) as u32, ..margin };
            let exposure = Exposure::new(recording, Navigator::new(&setup.level.map), gaits.seconds, margin);
            match IntervalSearch::new(graph, gaits, exposure, is_hurried).run(start, effort) {
                IntervalSearchResult::Found(timed) => {
                    let intruder = timed.into_intruder();
                    if is_unnoticed(setup, &intruder, seed) {
                        return Solution::Solved(intruder.into());
                    }
                }
                IntervalSearchResult::Exhausted if attempt == 0 => return Solution::Unsolvable,
                IntervalSearchResult::Exhausted | IntervalSearchResult::GaveUp => break,
            }
        }
        Solution::Undecided
    }
}

fn master() -> Intruder {
    Intruder { speed_variation: 0.0, ..Intruder::of_skill("master", 1.0) }
}

fn is_unnoticed(setup: &Setup, intruder: &Intruder, seed: u64) -> bool {
    let outcome = setup.play(intruder, seed);
    outcome.ending == Ending::Ghost && outcome.noticed_at.is_none()
}
