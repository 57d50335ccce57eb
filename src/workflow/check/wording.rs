//! A check in words, alike in a terminal, in Markdown and in JUnit.

use super::result::{CheckResult, Checked, CheckedTarget};
use crate::render::estimates::{ChangeText, EstimateText, band, has_too_few_samples, verdict_word};
use crate::text::{counted, grouped, trimmed};
use crate::tuning::{Estimate, JudgedTarget, Metric, ShiftVerdict, TargetShift, Verdict};

/// What is said when the baseline has none of the keys.
pub const NOTHING_COMPARED: &str = "the baseline has none of these keys, so nothing was compared";

impl CheckResult {
    /// Whether it passed and why, in a sentence.
    pub fn sentence(&self) -> String {
        let count = |test: fn(&JudgedTarget) -> bool| self.targets().filter(|target| test(&target.judged)).count();
        let kinds = [
            (count(|target| target.result.verdict == Verdict::Missed), "missed"),
            (count(|target| target.shift_is(ShiftVerdict::Shifted)), "shifted"),
            (count(|target| target.is_unclear() && !target.fails()), "too close to call"),
        ];
        let tally: Vec<_> =
            kinds.iter().filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {kind}")).collect();
        let all = counted(self.targets().count(), "target");
        let is_compared = self.baseline_sim_version.is_some() && !self.compared_nothing();
        let mut why = match (tally.is_empty(), is_compared) {
            (true, true) => format!("{all} met, with no shift"),
            (true, false) => format!("{all} met"),
            (false, _) => format!("of {all}, {}", tally.join(", ")),
        };
        if self.compared_nothing() {
            why += &format!("; {NOTHING_COMPARED}");
        } else if !self.added.is_empty() {
            why += &format!("; {} not in the baseline", self.added.len());
        }
        format!("{}: {why}.", if self.passed { "Passed" } else { "Failed" })
    }
}

impl Checked {
    /// The headings of its table, and a row for each target.
    pub fn table(&self) -> (Vec<&'static str>, Vec<Vec<String>>) {
        let mut headings = vec!["target", "band", "value", "interval", "verdict"];
        if self.changed.is_some() {
            headings.extend(["baseline", "shift", "interval", "verdict"]);
        }
        let row = |target: &CheckedTarget| {
            let JudgedTarget { result, shift, .. } = &target.judged;
            let EstimateText { value, interval } = EstimateText::new(result.metric, &result.estimate);
            let verdict = if result.verdict == Verdict::Missed { result.verdict.name() } else { verdict_word(result) };
            let mut row = vec![result.name.clone(), band(result), value, interval, verdict.to_owned()];
            row.extend(match shift {
                Some(shift) => {
                    let ChangeText { value, interval } = ChangeText::new(result.metric, &shift.change);
                    [figure(result.metric, shift.before), value, interval, shift.verdict.to_string()]
                }
                None => ["", "", "", "added"].map(str::to_owned),
            });
            row.truncate(headings.len());
            row
        };
        let rows = self.targets.iter().map(row).collect();
        (headings, rows)
    }

    /// What was played, such as `9,000 episodes, seed 1, loss 0.41`.
    pub fn basis(&self) -> String {
        format!("{}, seed {}, loss {:.2}", counted(self.episodes as usize, "episode"), self.seed, self.loss)
    }

    /// Sentences on what differs from the baseline.
    pub fn differences(&self) -> Vec<String> {
        let Some(changed) = &self.changed else { return Vec::new() };
        let inputs = match (changed.is_empty(), self.flips.is_empty()) {
            (true, true) => "No input has changed since the baseline.".to_owned(),
            (true, false) => {
                "No input has changed, so the baseline came from a build that plays differently.".to_owned()
            }
            (false, _) => {
                let names: Vec<_> = changed.iter().map(ToString::to_string).collect();
                format!("Changed since the baseline: {}.", names.join(", "))
            }
        };
        let flips = self.flips.first().map(|most| {
            format!(
                "{} of {} episodes end differently; most often ({}), {} on {} goes from {} to {}.",
                grouped(self.flipped()),
                grouped(self.pairs),
                grouped(most.count),
                most.intruder,
                most.level,
                most.before,
                most.after
            )
        });
        let renewal = changed
            .iter()
            .any(|change| change.input == "sim_version")
            .then(|| "The baseline is from an older simulator. Renew it with `--save-baseline`.".to_owned());
        [inputs].into_iter().chain(flips).chain(renewal).collect()
    }
}

impl CheckedTarget {
    /// What is missed, shifted or unclear about it; `None` if nothing is.
    pub fn complaint(&self) -> Option<String> {
        let JudgedTarget { result, shift, .. } = &self.judged;
        let EstimateText { value, interval } = EstimateText::new(result.metric, &result.estimate);
        let found = with_interval(value, &interval);
        let of_band = match result.verdict {
            Verdict::Met => None,
            _ if has_too_few_samples(result.metric, &result.estimate) => {
                Some(format!("missed: {interval} are too few to judge"))
            }
            Verdict::Missed => Some(format!("missed: {found} is not {}", asked(band(result)))),
            Verdict::Unclear => Some(format!("unclear: {found} may not be {}", asked(band(result)))),
        };
        let of_shift = shift.as_ref().and_then(|shift| shift_complaint(result.metric, shift));
        let parts: Vec<_> = of_band.into_iter().chain(of_shift).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

/// A value with its unit.
pub fn figure(metric: Metric, value: Option<f64>) -> String {
    EstimateText::new(metric, &value.map(Estimate::exact).unwrap_or_default()).value
}

fn shift_complaint(metric: Metric, shift: &TargetShift) -> Option<String> {
    let with_unit = |number: String| format!("{number} {}", ChangeText::unit(metric)).trim_end().to_owned();
    let ChangeText { value, interval } = ChangeText::new(metric, &shift.change);
    let moved = format!("{} from {}", with_interval(with_unit(value), &interval), figure(metric, shift.before));
    let tolerance = with_unit(trimmed(shift.tolerance * if metric.is_share() { 100.0 } else { 1.0 }, 2));
    match shift.verdict {
        ShiftVerdict::Steady => None,
        _ if has_too_few_samples(metric, &shift.change) => {
            Some("unclear: there are too few samples to compare".to_owned())
        }
        ShiftVerdict::Shifted => Some(format!("shifted: {moved} is beyond {tolerance}")),
        ShiftVerdict::Unclear => Some(format!("unclear: {moved} may be beyond {tolerance}")),
    }
}

fn with_interval(value: String, interval: &str) -> String {
    if interval.is_empty() { value } else { format!("{value} ({interval})") }
}

fn asked(band: String) -> String {
    if band.starts_with("at ") { band } else { format!("within {band}") }
}
