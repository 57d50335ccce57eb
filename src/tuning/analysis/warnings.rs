//! Signs that the figures, though true, could mislead.

use super::context::AnalysisContext;
use super::findings::{Warning, WarningCode};
use super::words::{band, listed, percent, with_unit};
use crate::tuning::evaluate::{EvaluatorError, Job, Pairing, Purpose, Schedule, check_count};
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Band, Metric, Target, Verdict};
use crate::tuning::stats::Estimate;
use crate::world::{Intruder, Sneaking, Style};

/// The shares of episodes that are worth a warning, once an interval lies wholly above them.
const MANY_TIMEOUTS: f64 = 0.05;
const MUCH_DITHERING: f64 = 0.2;

/// The warnings about play. Each is based on confidence intervals, so that noise alone seldom raises one.
pub fn find(context: &AnalysisContext) -> Result<Vec<Warning>, EvaluatorError> {
    let experiment = context.experiment;
    let mut warnings: Vec<_> = experiment.intruders.iter().filter_map(|intruder| timeouts(context, intruder)).collect();
    warnings.extend(dithering(context)?);
    for target in 0..experiment.targets.len() {
        warnings.extend(hidden_miss(context, target));
    }
    for weaker in &experiment.intruders {
        let stronger = experiment.intruders.iter().filter(|other| is_weaker(weaker, other));
        warnings.extend(stronger.filter_map(|stronger| inversion(context, weaker, stronger)));
    }
    Ok(warnings)
}

impl Warning {
    pub(super) fn new(code: WarningCode, message: String, help: impl Into<String>) -> Self {
        Self { code, message, help: help.into(), targets: Vec::new(), levels: Vec::new(), intruders: Vec::new() }
    }
}

/// A warning that an intruder does something in over `most` of its episodes, with one share for each level.
fn too_often(
    experiment: &Experiment,
    code: WarningCode,
    most: f64,
    intruder: &Intruder,
    does: &str,
    shares: impl Iterator<Item = Estimate>,
    help: &str,
) -> Option<Warning> {
    let found = experiment.all_levels().zip(shares).filter(|(_, share)| share.low > Some(most));
    let (levels, phrases): (Vec<_>, Vec<_>) = found
        .filter_map(|(level, share)| {
            Some((level.name.clone(), format!("{} of its episodes on `{}`", percent(share.value?), level.name)))
        })
        .unzip();
    let message = format!("`{}` {does} in {}.", intruder.name, listed(phrases));
    let intruders = vec![intruder.name.clone()];
    (!levels.is_empty()).then(|| Warning { levels, intruders, ..Warning::new(code, message, help) })
}

fn timeouts(context: &AnalysisContext, intruder: &Intruder) -> Option<Warning> {
    let rates = context.experiment.all_levels().map(|level| rate(context, &level.name, intruder, Metric::TimeoutRate));
    let help = "A timeout is neither a catch nor an escape. Watch one with `replay`, then raise `sim.time_limit` or \
                open a way past the guards.";
    too_often(context.experiment, WarningCode::Timeouts, MANY_TIMEOUTS, intruder, "runs out of time", rates, help)
}

fn dithering(context: &AnalysisContext) -> Result<Vec<Warning>, EvaluatorError> {
    let (experiment, count) = (context.experiment, context.budget.for_watching());
    // Validation's schedule has every pairing, and these are the first of its episodes.
    let jobs: Vec<Job> =
        Schedule::new(experiment, Purpose::Validation).jobs(0, 0..count).map(|(.., job)| job).collect();
    let Some(seen) = context.evaluator.dithering(&context.profile(), &jobs)? else {
        return Ok(Vec::new());
    };
    let seen = check_count(seen, jobs.len())?;
    context.count(jobs.len() as u64);
    let warn = |(at, intruder): (usize, &Intruder)| {
        let share = |level: usize| {
            let dithered =
                jobs.iter().zip(&seen).filter(|&(job, &seen)| seen && (job.level, job.intruder) == (level, at));
            Estimate::share(dithered.count() as f64 / count as f64, count)
        };
        let help = "A player would not, so its figures may say more about the bot than about the guards. Watch it with \
                    `replay`; cover or a second route where it hesitates often helps.";
        let does = "goes to and fro on the spot";
        too_often(experiment, WarningCode::Dithering, MUCH_DITHERING, intruder, does, (0..).map(share), help)
    };
    Ok(experiment.intruders.iter().enumerate().filter_map(warn).collect())
}

/// A pooled target that is inside its band, with the levels and intruders that miss it and have no band of their own.
fn hidden_miss(context: &AnalysisContext, at: usize) -> Option<Warning> {
    let (experiment, target) = (context.experiment, &context.experiment.targets[at]);
    let is_pooled = !target.metric.is_exact() && target.against.is_none();
    let pooled = context.validated(at).value.filter(|&value| Band::of(target).holds(value) && is_pooled)?;
    let miss = |part: Target| {
        let is_counted =
            |pairing: &Pairing| experiment.levels.get(pairing.level).is_some_and(|level| part.covers(&level.name));
        let estimate = context.validation.estimate(experiment, &part, is_counted);
        let is_own = |other: &Target| {
            other.goal.is_none() && other.percentile == part.percentile && experiment.measure_alike(other, &part)
        };
        let is_hidden = part.has_enough(&estimate)
            && part.verdict(&estimate) == Verdict::Missed
            && !experiment.targets.iter().any(is_own);
        estimate.value.filter(|_| is_hidden).map(|value| with_unit(target.metric, value))
    };

    let each = if target.has_sections { "section" } else { "level" };
    let help = format!("Add `each: [intruder, {each}]` to the target if it should hold for every one.");
    let mut warning =
        Warning { targets: vec![target.name.clone()], ..Warning::new(WarningCode::HiddenMiss, String::new(), help) };
    let mut phrases = Vec::new();
    for name in experiment.levels.iter().map(|level| &level.name).filter(|name| target.covers(name)) {
        if let Some(value) = miss(Target { level: Some(name.clone()), ..target.clone() }) {
            phrases.push(format!("{value} on `{name}`"));
            warning.levels.push(name.clone());
        }
    }
    let pools_intruders = target.intruder.is_none() && target.metric.has_intruder();
    for name in experiment.intruders.iter().map(|intruder| &intruder.name).filter(|_| pools_intruders) {
        if let Some(value) = miss(Target { intruder: Some(name.clone()), ..target.clone() }) {
            phrases.push(format!("{value} for `{name}`"));
            warning.intruders.push(name.clone());
        }
    }
    let (name, pooled, band) = (&target.name, with_unit(target.metric, pooled), band(target));
    (!phrases.is_empty()).then(|| Warning {
        message: format!("`{name}` is {pooled} overall, inside its band ({band}), but {}.", listed(phrases)),
        ..warning
    })
}

/// Sneaking players rank by skill, above the rusher, unless the higher one was given a slower reaction. Of two that
/// play alike, the slower to react is weaker. A custom style has no rank, and nor has a skill with parameters changed,
/// or a population against another.
fn is_weaker(first: &Intruder, second: &Intruder) -> bool {
    if first.population != second.population {
        return false;
    }
    let is_rusher = |intruder: &Intruder| intruder.style == Style::Rusher;
    let skill =
        |intruder: &Intruder| intruder.sneaking.as_ref().filter(|&it| *it == Sneaking::at(it.skill)).map(|it| it.skill);
    let is_built_in = |intruder: &Intruder| is_rusher(intruder) || intruder.sneaking.is_some();
    if is_built_in(first) && is_built_in(second) && first.sneaking == second.sneaking {
        return first.route == second.route && first.reaction > second.reaction;
    }
    let Some(higher) = skill(second) else { return false };
    let is_lower = is_rusher(first) || skill(first).is_some_and(|lower| lower < higher);
    is_lower && second.reaction <= first.reaction.max(Intruder::of_skill("", higher).reaction)
}

fn inversion(context: &AnalysisContext, weaker: &Intruder, stronger: &Intruder) -> Option<Warning> {
    let compare = |level: &String| {
        let [weak, strong] = [weaker, stronger].map(|intruder| {
            let [ghost, getaway] =
                [Metric::GhostRate, Metric::GetawayRate].map(|metric| rate(context, level, intruder, metric));
            Some(Estimate::share((ghost.value? + getaway.value?).min(1.0), ghost.samples))
        });
        let (weak, strong) = weak.zip(strong).filter(|(weak, strong)| weak.low > strong.high)?;
        Some((level.clone(), format!("{} against {} on `{level}`", percent(weak.value?), percent(strong.value?))))
    };
    let (levels, phrases): (Vec<_>, Vec<_>) =
        context.experiment.all_levels().filter_map(|level| compare(&level.name)).unzip();
    let intruders = vec![weaker.name.clone(), stronger.name.clone()];
    let (weak, strong) = (&weaker.name, &stronger.name);
    let message = format!("`{weak}` gets through more often than the stronger `{strong}`: {}.", listed(phrases));
    let help = "Skill does not pay here. If it should, give each a target on `catch_rate`, and look for what rewards haste, \
                such as guards that are slower than the player.";
    let warning = Warning::new(WarningCode::SkillInversion, message, help);
    (!levels.is_empty()).then_some(Warning { levels, intruders, ..warning })
}

fn rate(context: &AnalysisContext, level: &str, intruder: &Intruder, metric: Metric) -> Estimate {
    context.validated.levels[level][&intruder.name][&metric]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intruders_rank_by_skill_whatever_their_style() {
        let rusher = Intruder::new("rusher", Style::Rusher);
        let (low, high) = (Intruder::new("low", Style::Expert).with_skill(0.1), Intruder::of_skill("high", 0.9));
        let ranked = [&rusher, &low, &high];
        for (first, second) in (0..3).flat_map(|first| (0..3).map(move |second| (first, second))) {
            assert_eq!(is_weaker(ranked[first], ranked[second]), first < second, "{first} and {second}");
        }
        assert!(!is_weaker(&low, &Intruder { reaction: 10.0, ..high.clone() }));

        let mut altered = high;
        *(Sneaking::KEYS[0].field)(altered.sneaking.as_mut().unwrap()) /= 2.0;
        assert!(!is_weaker(&low, &altered));
    }
}
