//! A whole run on one thread and on two, and the share of it that more threads cannot shorten.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::best_of;
use crate::brain::{Profile, Sighting};
use crate::input::{Overrides, load_experiment};
use crate::reference::Reference;
use crate::tuning::{Evaluator, EvaluatorError, Job, ProfileSearch, Simulator};
use crate::world::Outcome;

pub fn run(corpus: &Path) {
    let reference = Reference::new(corpus);
    let [one, two] = ["1", "2"].map(|threads| best_of(1, || reference.guardtune("tune", &["--threads", threads])).0);
    println!("  tune takes {one:.1} s on one thread and {two:.1} s on two, {:.2}x", one / two);

    let mut experiment =
        load_experiment(&reference.experiment(), &Overrides::default()).expect("it loads").value.experiment;
    (experiment.tuning.restore, experiment.tuning.analyze) = (false, false);
    let timed = Timed { simulator: Simulator::new(&experiment), playing: Mutex::new(Duration::ZERO) };
    let mut search = ProfileSearch::new(&experiment).expect("it can be tuned");
    let (seconds, ()) = best_of(1, || {
        while search.result().is_none() {
            search.step(&experiment, &timed).expect("the simulator cannot fail");
        }
    });
    let outside = seconds - timed.playing.lock().expect("nothing panicked").as_secs_f64();
    println!(
        "  search and validation alone take {seconds:.1} s on every thread, {outside:.2} s of it outside the simulator"
    );
}

/// The simulator, with a clock on its batches. Whatever else a search spends is serial at worst.
struct Timed {
    simulator: Simulator,
    playing: Mutex<Duration>,
}

impl Evaluator for Timed {
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        let started = Instant::now();
        let outcomes = self.simulator.play(profiles, jobs);
        *self.playing.lock().expect("nothing panicked") += started.elapsed();
        outcomes
    }

    fn coverage(&self, profiles: &[Profile], level: usize) -> Result<Vec<f64>, EvaluatorError> {
        self.simulator.coverage(profiles, level)
    }

    fn notice_time(&self, profiles: &[Profile], at: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        self.simulator.notice_time(profiles, at)
    }
}
