//! Estimates and verdicts in words, alike on a page and in a terminal.

use serde::Serialize;

use crate::text::{counted, grouped, trimmed};
use crate::tuning::{
    Estimate, Evaluation, Front, FrontPoint, Metric, PointStatus, SearchSummary, Stop, Target, TargetResult, Verdict,
};

/// An estimate with its unit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct EstimateText {
    /// Such as `74.2%`, or a dash if nothing was measured.
    pub value: String,
    /// The 95% interval, such as `72.8–75.5`, or the count of samples where they are too few for a verdict.
    pub interval: String,
}

impl EstimateText {
    /// Shares read as percentages.
    pub fn new(metric: Metric, estimate: &Estimate) -> Self {
        let mut text = Self::without_verdict(metric, estimate);
        if has_too_few_samples(metric, estimate) {
            text.interval = counted(estimate.samples as usize, "sample");
        }
        text
    }

    /// For an estimate that is not judged, and so keeps its interval however few its samples are.
    pub fn without_verdict(metric: Metric, estimate: &Estimate) -> Self {
        let decimals = if metric == Metric::FreeRoutes { 0 } else { 2 - usize::from(metric.is_share()) };
        let number = |value: f64| format!("{:.decimals$}", scaled(metric, value));
        let value = estimate.value.map_or("–".to_owned(), |value| number(value) + &unit(metric));
        let ends = estimate.low.zip(estimate.high).filter(|_| !metric.is_exact());
        let between = |(low, high)| [number(low), number(high)].join(if low < 0.0 { " to " } else { "–" });
        Self { value, interval: ends.map(between).unwrap_or_default() }
    }
}

/// A change in a metric, with its sign and without its unit.
#[derive(Debug, Serialize)]
pub struct ChangeText {
    pub value: String,
    pub interval: String,
}

impl ChangeText {
    pub fn new(metric: Metric, change: &Estimate) -> Self {
        let number = |value: f64| match trimmed(scaled(metric, value), if metric.is_share() { 1 } else { 2 }) {
            text if text == "0" => text,
            text => text.strip_prefix('-').map_or(format!("+{text}"), |size| format!("−{size}")),
        };
        let ends = change.low.zip(change.high).filter(|(low, high)| low < high);
        let interval = ends.map(|(low, high)| format!("{} to {}", number(low), number(high)));
        Self { value: change.value.map_or("–".to_owned(), number), interval: interval.unwrap_or_default() }
    }

    pub fn unit(metric: Metric) -> &'static str {
        match metric {
            _ if metric.is_share() => "points",
            _ if metric.is_duration() => "seconds",
            _ => "",
        }
    }
}

/// Whether an estimate rests on too few samples for a verdict.
pub fn has_too_few_samples(metric: Metric, estimate: &Estimate) -> bool {
    !metric.is_exact() && estimate.samples < Target::MIN_SAMPLES
}

/// What a target asks for, such as `70–80%` or `at least 0.6 s`.
pub fn band(target: &TargetResult) -> String {
    let show = |value| round_figure(target.metric, value);
    match (target.min, target.max) {
        (Some(min), Some(max)) => format!("{}–{}", trimmed(scaled(target.metric, min), 4), show(max)),
        (Some(min), None) => format!("at least {}", show(min)),
        (None, Some(max)) => format!("at most {}", show(max)),
        (None, None) => target.goal.map(|goal| goal.to_string()).unwrap_or_default(),
    }
}

/// A target's verdict in a word. One that only maximises or minimises has no band to meet, and reads `goal`.
pub fn verdict_word(target: &TargetResult) -> &'static str {
    if target.goal.is_some() { "goal" } else { target.verdict.name() }
}

/// How the targets came out, in a sentence.
pub fn verdict_sentence(evaluation: &Evaluation) -> String {
    let count = |verdict| banded(evaluation).filter(|target| target.verdict == verdict).count();
    let (met, unclear, missed) = (count(Verdict::Met), count(Verdict::Unclear), count(Verdict::Missed));
    let are = |count: usize| format!("{count} {}", if count == 1 { "is" } else { "are" });
    let tally =
        format!("{met} of {} {} met", counted(met + unclear + missed, "target"), if met == 1 { "is" } else { "are" });
    match (met, unclear, missed) {
        (0, 0, 0) => "No target has a band to meet.".to_owned(),
        (1, 0, 0) => "The target is met.".to_owned(),
        (0, 1, 0) => "The target is too close to call.".to_owned(),
        (0, 0, 1) => "The target is missed.".to_owned(),
        (2, 0, 0) => "Both targets are met.".to_owned(),
        (_, 0, 0) => format!("All {met} targets are met."),
        (_, _, 0) => format!("{tally}, and {} too close to call.", are(unclear)),
        (_, 0, _) => format!("{tally}, and {} missed.", are(missed)),
        _ => format!("{tally}, {} too close to call, and {} missed.", are(unclear), are(missed)),
    }
}

/// What validation left of a front, and which point is the run's result.
pub(crate) fn front_sentence(front: &Front) -> String {
    let tally = PointStatus::ALL.iter().filter_map(|&standing| {
        let count = front.points.iter().filter(|point| point.standing == standing).count();
        (count > 0).then(|| format!("{count} {}", status_words(standing)))
    });
    let advice = match &front.points[..] {
        points if points.iter().all(|point| point.standing == PointStatus::Outside) => {
            " No point keeps every band: widen the bands or the genes' bounds, or raise the budget."
        }
        [_] => " No trade was found: the goals may not be opposed, or a band may be too narrow for the budget.",
        _ => "",
    };
    let (points, tally) = (counted(front.points.len(), "point"), tally.collect::<Vec<_>>().join(", "));
    format!("Validated {points}: {tally}.{advice} The compromise, in best.yaml, is point {}.", front.compromise)
}

pub fn status_words(standing: PointStatus) -> &'static str {
    match standing {
        PointStatus::Front => "on the front",
        PointStatus::Unclear => "too close to a band's edge to call",
        PointStatus::Dominated => "dominated",
        PointStatus::Outside => "outside a band or short of samples",
    }
}

/// What follows a point's status to explain it, such as `by 3, 4`; nothing for one that is on the front.
pub(crate) fn status_reason(point: &FrontPoint) -> String {
    let name = |target: &TargetResult| target.name.clone();
    let rival = |&number: &usize| if number == 0 { "the start".to_owned() } else { number.to_string() };
    let (word, items): (_, Vec<String>) = match point.standing {
        PointStatus::Front => return String::new(),
        PointStatus::Unclear => {
            ("on", point.targets.iter().filter(|target| target.verdict == Verdict::Unclear).map(name).collect())
        }
        PointStatus::Dominated => ("by", point.dominated_by.iter().map(rival).collect()),
        PointStatus::Outside => ("on", point.faults().map(name).collect()),
    };
    format!("{word} {}", items.join(", "))
}

/// The worst verdict of any target with a band.
pub fn worst_verdict(evaluation: &Evaluation) -> Verdict {
    let any = |verdict: &Verdict| banded(evaluation).any(|target| target.verdict == *verdict);
    [Verdict::Missed, Verdict::Unclear].into_iter().find(any).unwrap_or(Verdict::Met)
}

/// A figure that someone chose, such as a bound or a tick, with no more decimals than it needs.
pub fn round_figure(metric: Metric, value: f64) -> String {
    trimmed(scaled(metric, value), 4) + &unit(metric)
}

fn banded(evaluation: &Evaluation) -> impl Iterator<Item = &TargetResult> {
    evaluation.targets.iter().filter(|target| target.goal.is_none())
}

fn scaled(metric: Metric, value: f64) -> f64 {
    if metric.is_share() { value * 100.0 } else { value }
}

fn unit(metric: Metric) -> String {
    if metric.is_share() { "%".to_owned() } else { format!(" {}", metric.unit()).trim_end().to_owned() }
}

/// Why a search stopped, unless it used up its budget.
pub fn stop_sentence(tuning: &SearchSummary) -> Option<String> {
    match tuning.stop {
        Stop::StartKept => Some("The starting profile already meets every target, so it was kept.".to_owned()),
        Stop::Confirmed => {
            let [spent, budget] = [tuning.episodes - tuning.alternative_episodes, tuning.budget].map(grouped);
            let more = match tuning.alternative_episodes {
                0 => String::new(),
                more => format!(" Another {} went to seeking alternatives.", grouped(more)),
            };
            Some(format!("Fresh episodes confirmed every band after {spent} of the {budget} allowed.{more}"))
        }
        Stop::Adjusted => {
            Some(format!("Retuning from the earlier run needed {} episodes of search.", grouped(tuning.episodes)))
        }
        Stop::Budget => None,
    }
}
