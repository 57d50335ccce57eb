//! Checks, before any figure rests on a game, that its outcomes follow their seeds and that it is the game whose
//! outcomes the journal holds.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::slice;

use super::dispatcher::{Dispatcher, GameEpisode};
use super::options::{GameEvent, Randomness};
use super::pool::refusal;
use super::protocol;
use super::slot::RequestSetup;
use crate::input::Diagnostic;
use crate::tuning::{Evaluator, Experiment, Job, Simulator, eval_seed};
use crate::workflow::error::WorkflowError;
use crate::world::{Outcome, Sim};

/// The most pairs of a level and an intruder that are sampled.
const MOST_PAIRS: usize = 12;
/// The episodes in the sample. It grows from the first to the second for as long as no seed has made a difference, so
/// that a game with constant times and a catch rate of 2% is refused under 2% of the time.
const SAMPLE: Range<usize> = 40..200;
/// The least and the most episodes that are played again, and between those, one in how many.
const REPEATS: Range<usize> = 12..100;
const ONE_IN: usize = 10;
/// Seconds by which an episode's times may differ when it is played again, which allows for rounding in physics.
const JITTER: f64 = 0.25;
/// Cells by which its places may differ for the same reason.
const DRIFT: f32 = 1.0;

/// The experiment's own profile on one level against one intruder.
pub struct Pair {
    pub setup: Rc<RequestSetup>,
    /// Its seed plays no part.
    pub job: Job,
}

pub struct Audit<'a> {
    pub experiment: &'a Experiment,
    pub simulator: &'a Simulator,
    pub pairs: Vec<Pair>,
    pub randomness: Randomness,
    /// Whether the journal is a run's, whose checkpoint rests on it, so that it cannot be dropped.
    pub is_run: bool,
}

impl Audit<'_> {
    /// `batch` is the number of episodes that are about to be asked for.
    pub fn run(&self, dispatcher: &mut Dispatcher, batch: usize) -> Result<(), WorkflowError> {
        let repeated = self.check_journal(dispatcher)?;
        let was_empty = dispatcher.log.journal.count() == 0;
        let Some(problem) = self.check_seeds(dispatcher, batch, repeated)? else { return Ok(()) };
        // The mended game must not be held to these outcomes.
        if was_empty {
            dispatcher.log.journal.clear()?;
        }
        Err(problem.into())
    }

    /// Plays some of an earlier attempt's episodes again, and returns how many of them went the same way.
    fn check_journal(&self, dispatcher: &mut Dispatcher) -> Result<usize, WorkflowError> {
        let journal = &dispatcher.log.journal;
        let kept: Vec<GameEpisode> = (self.pairs.iter())
            .flat_map(|Pair { setup, .. }| {
                journal.seeds(setup.digest).map(|seed| GameEpisode { setup: setup.clone(), seed })
            })
            .collect();
        let outcomes = dispatcher.play(&kept)?;
        let (episodes, before) = self.to_repeat(&kept, &outcomes);
        let now = dispatcher.play_again(&episodes)?;
        let Some(change) = self.difference(&episodes, &before, &now) else {
            if let Some(path) = dispatcher.log.journal.path().filter(|_| !self.is_run && !kept.is_empty()) {
                let path = &path.to_owned();
                dispatcher.notify(GameEvent::Resumed { episodes: kept.len(), repeated: episodes.len(), path });
            }
            return Ok(episodes.len());
        };
        if let Some(problem) = self.check_repeats(dispatcher, &episodes, &now)? {
            return Err(problem.into());
        }
        if self.is_run {
            let help = "go on with the build that began it, or start a new run without `--resume`";
            return Err(refusal(format!("the game has changed since this run began: {change}")).help(help).into());
        }
        dispatcher.log.journal.clear()?;
        dispatcher.notify(GameEvent::Changed { episodes: kept.len(), change: &change });
        Ok(0)
    }

    /// Plays the first episodes of `eval`, and says what is wrong with them.
    fn check_seeds(
        &self,
        dispatcher: &mut Dispatcher,
        batch: usize,
        repeated: usize,
    ) -> Result<Option<Diagnostic>, WorkflowError> {
        let (sim, pairs) = (&self.experiment.sim, self.pairs.len().clamp(1, MOST_PAIRS));
        let mut each = (batch.min(SAMPLE.start) / pairs).max(2);
        let (episodes, outcomes) = loop {
            let (jobs, episodes) = self.sample(each);
            let outcomes = dispatcher.play(&episodes)?;
            if self.randomness == Randomness::None || varies(sim, &outcomes, each, true) {
                break (episodes, outcomes);
            }
            if episodes.len() >= SAMPLE.end {
                // Where the simulator finds no chance either, there may be none to draw.
                let simulated = self.simulator.play(slice::from_ref(&self.experiment.profile), &jobs)?;
                if varies(sim, &simulated, each, false) {
                    return Ok(Some(self.ignored_seeds(&episodes[0], &outcomes[0], each)));
                }
                break (episodes, outcomes);
            }
            each = (2 * each).min(SAMPLE.end.div_ceil(pairs));
        };
        match repeated >= REPEATS.start {
            true => Ok(None),
            false => self.check_repeats(dispatcher, &episodes, &outcomes),
        }
    }

    /// So many episodes of each sampled pair, as the simulator and as a game is asked for them.
    fn sample(&self, each: usize) -> (Vec<Job>, Vec<GameEpisode>) {
        let episode = |pair: &Pair, number: usize| {
            let (level, intruder) = pair.setup.names();
            let job = Job { seed: eval_seed(self.experiment.tuning.seed, level, intruder, number as u64), ..pair.job };
            (job, GameEpisode { setup: Rc::clone(&pair.setup), seed: protocol::seed(&job) })
        };
        spread(&self.pairs, MOST_PAIRS).flat_map(|pair| (0..each).map(move |number| episode(pair, number))).unzip()
    }

    fn check_repeats(
        &self,
        dispatcher: &mut Dispatcher,
        episodes: &[GameEpisode],
        outcomes: &[Outcome],
    ) -> Result<Option<Diagnostic>, WorkflowError> {
        let (episodes, before) = self.to_repeat(episodes, outcomes);
        let difference = self.difference(&episodes, &before, &dispatcher.play_again(&episodes)?);
        let help = "draw all of an episode's chance from its seed, and let nothing carry over from one episode to the \
                    next. If the game cannot repeat itself, as with some physics, add `--randomness unrepeatable`";
        Ok(difference.map(|how| refusal(format!("the game gives two outcomes for one seed: {how}")).help(help)))
    }

    /// The episodes to play again, with their outcomes. Each ending gets an equal share, since a rare one is the least
    /// likely to come again by luck. Their order is reversed, to show up a game that goes by its place in a request.
    fn to_repeat(&self, episodes: &[GameEpisode], outcomes: &[Outcome]) -> (Vec<GameEpisode>, Vec<Outcome>) {
        if self.randomness == Randomness::Unrepeatable {
            return Default::default();
        }
        let mut by_ending = BTreeMap::<_, Vec<usize>>::new();
        (0..outcomes.len()).for_each(|at| by_ending.entry(outcomes[at].ending.name()).or_default().push(at));
        let mut groups: Vec<_> = by_ending.into_values().collect();
        groups.sort_by_key(Vec::len);
        let (wanted, mut chosen) = ((episodes.len() / ONE_IN).clamp(REPEATS.start, REPEATS.end), Vec::new());
        for (done, group) in groups.iter().enumerate() {
            chosen.extend(spread(group, (wanted - chosen.len()) / (groups.len() - done)));
        }
        chosen.iter().rev().map(|&at: &usize| (episodes[at].clone(), outcomes[at].clone())).unzip()
    }

    /// The first episode that went another way, as words.
    fn difference(&self, episodes: &[GameEpisode], before: &[Outcome], now: &[Outcome]) -> Option<String> {
        let sim = &self.experiment.sim;
        let at = (0..episodes.len()).find(|&at| !are_alike(sim, &before[at], &now[at]))?;
        let (GameEpisode { setup, seed }, [before, now]) =
            (&episodes[at], [before, now].map(|all| describe(sim, &all[at])));
        Some(format!("seed {seed} ({}) gave {before}, and then {now}", setup.description()))
    }

    fn ignored_seeds(&self, episode: &GameEpisode, outcome: &Outcome, each: usize) -> Diagnostic {
        let (description, outcome) = (episode.setup.description(), describe(&self.experiment.sim, outcome));
        let message = format!("the game ignores its seeds: {each} of them ({description}) all gave {outcome}");
        refusal(message).help(
            "seed the game's random numbers with each episode's seed, since one episode played over and over measures \
             no rate. If nothing in the game is left to chance, add `--randomness none`",
        )
    }
}

/// Whether any pair's outcomes, which come `each` together, differ by more than one episode may when it is played again.
fn varies(sim: &Sim, outcomes: &[Outcome], each: usize, with_places: bool) -> bool {
    let places = |outcome: &Outcome| [outcome.noticed_at, outcome.ended_at].into_iter().flatten().flatten();
    let differ = |first: &Outcome, other: &Outcome| {
        !are_alike(sim, first, other)
            || with_places && places(first).zip(places(other)).any(|(a, b)| (a - b).abs() > DRIFT)
    };
    outcomes.chunks(each).any(|pair| pair.iter().any(|outcome| differ(&pair[0], outcome)))
}

/// Up to `most` of the items, evenly spaced.
fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = most.min(items.len());
    (0..count).map(move |at| &items[at * items.len() / count])
}

/// In ticks.
fn durations(outcome: &Outcome) -> impl Iterator<Item = f64> {
    [outcome.length_ticks].into_iter().chain(outcome.warning_ticks).chain(outcome.chase_ticks.iter().copied())
}

fn are_alike(sim: &Sim, first: &Outcome, second: &Outcome) -> bool {
    (first.ending, first.chase_ticks.len()) == (second.ending, second.chase_ticks.len())
        && durations(first).zip(durations(second)).all(|(a, b)| (sim.seconds(a) - sim.seconds(b)).abs() <= JITTER)
}

fn describe(sim: &Sim, outcome: &Outcome) -> String {
    let seconds = |ticks: &f64| format!("{:.1} s", sim.seconds(*ticks));
    let whole = format!("`{}` after {}", outcome.ending.name(), seconds(&outcome.length_ticks));
    let chases: Vec<String> = outcome.chase_ticks.iter().map(seconds).collect();
    match outcome.warning_ticks.as_ref().filter(|_| !chases.is_empty()) {
        Some(warning) => format!("{whole} (warned for {}, chased for {})", seconds(warning), chases.join(" and ")),
        None => whole,
    }
}
