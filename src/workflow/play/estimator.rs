//! Estimates of the profile on the sliders, which narrow as episodes are played.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::counts::Counts;
use super::event::{Event, Figures};
use super::project::PlayedLevels;
use crate::brain::Profile;
use crate::tuning::{EvaluationState, EvaluatorError};

const FEWEST_IN_A_STEP: u64 = 48;
/// A newer request waits for the step under way, so steps are sized to take about this long.
const STEP_TIME: Duration = Duration::from_millis(60);
const FIRST_REPORT: Duration = Duration::from_millis(100);
const BETWEEN_REPORTS: Duration = Duration::from_millis(500);

pub struct EstimateRequest {
    pub revision: u64,
    pub played: Arc<PlayedLevels>,
    pub profile: Profile,
}

/// Answers requests until no more can come, dropping each for a newer one. The episodes are the first of `eval`'s, so
/// the clock decides only how far along a report is made, and the last is what `eval` prints.
pub fn answer_all(episodes: u64, requests: Receiver<EstimateRequest>, events: Sender<Event>) {
    let mut next = requests.recv().ok();
    while let Some(oldest) = next {
        let request = requests.try_iter().last().unwrap_or(oldest);
        let report = |figures| drop(events.send(Event::Estimated { revision: request.revision, figures }));
        let mut newer = Err(TryRecvError::Empty);
        let is_wanted = || {
            newer = requests.try_recv();
            matches!(newer, Err(TryRecvError::Empty))
        };
        if let Err(error) = measure(&request, episodes, is_wanted, |figures| report(Ok(Box::new(figures)))) {
            report(Err(error.to_string()));
        }
        next = newer.ok().or_else(|| requests.recv().ok());
    }
}

fn measure(
    EstimateRequest { played, profile, .. }: &EstimateRequest,
    episodes: u64,
    mut is_wanted: impl FnMut() -> bool,
    report: impl Fn(Figures),
) -> Result<(), EvaluatorError> {
    let PlayedLevels { experiment, simulator: evaluator, digests } = &**played;
    let mut measurement = EvaluationState::new(experiment, episodes);
    let mut counts = vec![vec![Counts::default(); experiment.intruders.len()]; digests.len()];
    let (mut step, mut report_at) = (FEWEST_IN_A_STEP, Instant::now() + FIRST_REPORT);
    while !measurement.is_done() {
        let began = Instant::now();
        for played in measurement.step_by(step, experiment, profile, evaluator)? {
            counts[played.level][played.intruder].add(&played.outcome);
        }
        let growth = STEP_TIME.div_duration_f64(began.elapsed()).min(8.0);
        step = ((step as f64 * growth) as u64).max(FEWEST_IN_A_STEP);
        if !is_wanted() {
            break;
        }
        if measurement.is_done() || Instant::now() >= report_at {
            let evaluation = measurement.finish(experiment, profile, evaluator)?;
            report(Figures { evaluation, counts: counts.clone(), is_final: measurement.is_done() });
            report_at = Instant::now() + BETWEEN_REPORTS;
        }
    }
    Ok(())
}
