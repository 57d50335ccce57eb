//! The targets again, in games that differ a little from the experiment.

use std::slice;

use super::context::{AnalysisContext, AnalysisPart, TargetValue};
use super::findings::{Scenario, Variation, VariedTarget};
use crate::tuning::evaluate::{EvaluatorError, TargetResult};
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Band, Target};
use crate::tuning::stats::Estimate;
use crate::world::{Level, RouteChoice};

/// The share by which the player's speeds change.
const SPEED: f64 = 0.1;
/// Seconds added to every reaction.
const DELAY: f64 = 0.3;
const TICK_RATE: u32 = 60;

/// The scenarios that need episodes of their own.
pub fn scenarios(experiment: &Experiment) -> Vec<Scenario> {
    use Scenario::{FasterPlayer, OtherRoutes, SixtyTicks, SlowerPlayer, SlowerReactions};
    let ticks = (experiment.sim.tick_rate != TICK_RATE).then_some(SixtyTicks);
    [SlowerPlayer, FasterPlayer, SlowerReactions, OtherRoutes].into_iter().chain(ticks).collect()
}

/// What the scenarios and their baseline cost, in runs of the same episodes. Half of an episode's work is planning,
/// which does not grow with the tick rate.
pub fn cost(experiment: &Experiment) -> usize {
    let of = |&scenario: &Scenario| match scenario {
        Scenario::SixtyTicks => TICK_RATE.div_ceil(2 * experiment.sim.tick_rate) as usize,
        _ => 1,
    };
    1 + scenarios(experiment).iter().map(of).sum::<usize>()
}

/// The result in the experiment as it is, on the episodes that every scenario plays.
pub fn baseline(context: &AnalysisContext) -> Result<Vec<TargetValue>, EvaluatorError> {
    Ok(context.play(slice::from_ref(context.genome), episodes(context))?.remove(0))
}

/// The result in one scenario; `None` if the evaluator cannot play it.
pub fn vary(
    context: &AnalysisContext,
    scenario: Scenario,
    baseline: &[TargetValue],
) -> Result<Option<Variation>, EvaluatorError> {
    let (experiment, description) = varied(context.experiment, scenario);
    let Some(evaluator) = context.evaluator.varied(&experiment) else { return Ok(None) };
    let played = context.play_profiles(&experiment, &*evaluator, &[context.profile()], episodes(context))?;
    let judge =
        |(at, value): (usize, &TargetValue)| judged(context, at, value.estimate, value.change_from(&baseline[at]));
    let targets = played[0].iter().enumerate().map(judge).collect();
    Ok(Some(Variation { scenario, level: None, description, targets }))
}

/// The result on each holdout level, which validation has already played.
pub fn holdouts(context: &AnalysisContext) -> Vec<Variation> {
    let experiment = context.experiment;
    let variation = |holdout: &Level| {
        let asked = experiment.targets.iter().enumerate().filter(|(_, target)| experiment.asks_of_any_level(target));
        let judge = |((at, target), TargetResult { estimate, .. }): ((usize, &Target), &TargetResult)| {
            let shift = target.has_enough(estimate).then(|| estimate.minus(&context.validated(at)));
            judged(context, at, *estimate, shift.unwrap_or_default())
        };
        let targets = asked.zip(&context.holdouts[&holdout.name]).map(judge).collect();
        let description = format!("the level is `{}`, which was not tuned on", holdout.name);
        let level = Some(holdout.name.clone());
        Variation { scenario: Scenario::HoldoutLevel, level, description, targets }
    };
    Level::wholes(&experiment.holdout_levels).map(variation).collect()
}

fn episodes(context: &AnalysisContext) -> std::ops::Range<u64> {
    AnalysisPart::Scenarios.episodes(0, context.budget.for_scenarios(cost(context.experiment)))
}

/// The experiment in a scenario, and what differs.
fn varied(experiment: &Experiment, scenario: Scenario) -> (Experiment, String) {
    let mut varied = experiment.clone();
    let description = match scenario {
        Scenario::SlowerPlayer | Scenario::FasterPlayer => {
            let (change, word) =
                if scenario == Scenario::SlowerPlayer { (-SPEED, "slower") } else { (SPEED, "faster") };
            varied.player.scale_speeds(1.0 + change);
            format!("the player is {}% {word}", 100.0 * SPEED)
        }
        Scenario::SlowerReactions => {
            varied.intruders.iter_mut().for_each(|intruder| intruder.reaction += DELAY);
            format!("intruders react {DELAY} s later")
        }
        Scenario::OtherRoutes => {
            let count = |route| experiment.intruders.iter().filter(|intruder| intruder.route == route).count();
            for intruder in &mut varied.intruders {
                let was_varied = intruder.route == RouteChoice::Varied;
                intruder.route = if was_varied { RouteChoice::Quickest } else { RouteChoice::Varied };
            }
            match (count(RouteChoice::Varied), count(RouteChoice::Quickest)) {
                (_, 0) => "intruders always take the quickest route",
                (0, _) => "intruders vary their routes",
                _ => "each intruder chooses its routes the other way",
            }
            .to_owned()
        }
        Scenario::SixtyTicks => {
            varied.sim.tick_rate = TICK_RATE;
            format!("the game runs at {TICK_RATE} ticks a second")
        }
        Scenario::HoldoutLevel => unreachable!("a holdout level is played in validation"),
    };
    (varied, description)
}

fn judged(context: &AnalysisContext, at: usize, estimate: Estimate, shift: Estimate) -> VariedTarget {
    let target = &context.experiment.targets[at];
    let band = Band::of(target);
    let leaves_band = match (context.validated(at).value, estimate.value, shift.value) {
        (Some(validated), Some(here), Some(by)) => {
            let way_out = band.side(here);
            // The scenario's own episodes may be unlucky, so the shift must take the validated value out as well.
            band.holds(validated)
                && way_out.is_some()
                && shift.sure_sign() == way_out
                && band.side(validated + by) == way_out
        }
        _ => false,
    };
    VariedTarget { name: target.name.clone(), estimate, verdict: target.verdict(&estimate), shift, leaves_band }
}
