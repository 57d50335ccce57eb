//! The targets again, in games that differ a little from the experiment.

use std::slice;

use super::context::{AnalysisContext, AnalysisPart, TargetValue};
use super::findings::{Scenario, Variation, VariedTarget};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Band, Metric, Target};
use crate::tuning::stats::Estimate;
use crate::world::RouteChoice;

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
pub fn baseline(subject: &AnalysisContext) -> Result<Vec<TargetValue>, EvaluatorError> {
    Ok(subject.play(slice::from_ref(subject.genome), episodes(subject))?.remove(0))
}

/// The result in one scenario; `None` if the evaluator cannot play it.
pub fn vary(
    subject: &AnalysisContext,
    scenario: Scenario,
    baseline: &[TargetValue],
) -> Result<Option<Variation>, EvaluatorError> {
    let (experiment, description) = varied(subject.experiment, scenario);
    let Some(evaluator) = subject.evaluator.varied(&experiment) else { return Ok(None) };
    let played = subject.play_in(&experiment, &*evaluator, slice::from_ref(subject.genome), episodes(subject))?;
    let judge =
        |(at, figure): (usize, &TargetValue)| judged(subject, at, figure.estimate, figure.change_from(&baseline[at]));
    Ok(Some(Variation {
        scenario,
        level: None,
        description,
        targets: played[0].iter().enumerate().map(judge).collect(),
    }))
}

/// The result on each holdout level, which validation has already played.
pub fn holdouts(subject: &AnalysisContext) -> Result<Vec<Variation>, EvaluatorError> {
    let experiment = subject.experiment;
    let mut variations = Vec::new();
    for (level, holdout) in (experiment.levels.len()..).zip(&experiment.holdout_levels) {
        let mut targets = Vec::new();
        for (at, target) in experiment.targets.iter().enumerate().filter(|(_, t)| suits_any_level(experiment, t)) {
            let estimate = if target.metric == Metric::Coverage {
                let shares = subject.evaluator.coverage(&[subject.space.profile(subject.genome)], level)?;
                shares.into_iter().find(|share| share.is_finite()).map(Estimate::exact).unwrap_or_default()
            } else {
                subject.validation.estimate(experiment, target, |pairing| pairing.level == level)
            };
            let shift =
                if target.has_enough(&estimate) { estimate.minus(&subject.validated(at)) } else { Estimate::default() };
            targets.push(judged(subject, at, estimate, shift));
        }
        let description = format!("the level is `{}`, which was not tuned on", holdout.name);
        variations.push(Variation {
            scenario: Scenario::HoldoutLevel,
            level: Some(holdout.name.clone()),
            description,
            targets,
        });
    }
    Ok(variations)
}

fn episodes(subject: &AnalysisContext) -> std::ops::Range<u64> {
    AnalysisPart::Scenarios.episodes(0, subject.allowance.for_scenarios(cost(subject.experiment)))
}

/// The experiment in a scenario, and what differs.
fn varied(experiment: &Experiment, scenario: Scenario) -> (Experiment, String) {
    let mut varied = experiment.clone();
    let description = match scenario {
        Scenario::SlowerPlayer | Scenario::FasterPlayer => {
            let (change, word) =
                if scenario == Scenario::SlowerPlayer { (-SPEED, "slower") } else { (SPEED, "faster") };
            let player = &mut varied.player;
            for gait in [&mut player.crouch, &mut player.walk, &mut player.run] {
                gait.speed *= 1.0 + change;
            }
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

/// Whether a target depends on the level, and is asked of them all: pooled, or repeated for each.
fn suits_any_level(experiment: &Experiment, target: &Target) -> bool {
    let is_twin = |other: &&Target| {
        *target == Target { name: target.name.clone(), level: target.level.clone(), ..(*other).clone() }
    };
    let is_asked_of = |level: &String| experiment.targets.iter().filter(is_twin).any(|twin| twin.covers(level));
    target.metric != Metric::NoticeTime && experiment.levels.iter().all(|level| is_asked_of(&level.name))
}

fn judged(subject: &AnalysisContext, at: usize, estimate: Estimate, shift: Estimate) -> VariedTarget {
    let target = &subject.experiment.targets[at];
    let band = Band::of(target);
    let leaves_band = match (subject.validated(at).value, estimate.value, shift.value) {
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
