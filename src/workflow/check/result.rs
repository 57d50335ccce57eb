//! All that a check found. Its serialised form is what `check --json` prints.

use serde::Serialize;

use super::baseline::{Baseline, BaselineEntry};
use super::hashes::{InputChange, InputHashes};
use super::subject::CheckSubject;
use crate::tuning::{Experiment, Flips, GateRecord, JudgedTarget, Judgement, RecordedTarget};
use crate::world::SIM_VERSION;

/// The outcome of a check.
#[derive(Debug, Clone, Serialize)]
pub struct CheckResult {
    /// The version of this layout.
    pub format: u32,
    /// The simulator's [`SIM_VERSION`].
    pub sim_version: u32,
    /// That of the baseline, if there was one.
    pub baseline_sim_version: Option<u32>,
    /// Whether what stays unclear fails.
    pub strict: bool,
    pub passed: bool,
    /// Each experiment or tier, in the order given.
    pub experiments: Vec<Checked>,
    /// The keys that the baseline lacks.
    pub added: Vec<String>,
    /// The keys that only the baseline has.
    pub removed: Vec<String>,
}

/// How one experiment or tier fared. Where a field is a [`Judgement`]'s, that explains it.
#[derive(Debug, Clone, Serialize)]
pub struct Checked {
    #[serde(flatten)]
    pub subject: CheckSubject,
    pub seed: u64,
    pub episodes: u64,
    /// Of each corrected interval.
    pub confidence: f64,
    /// Of the targets' values.
    pub loss: f64,
    /// In the experiment's order.
    pub targets: Vec<CheckedTarget>,
    pub(super) inputs: InputHashes,
    /// The inputs that differ from the baseline's; `None` if there is no baseline for it.
    pub changed: Option<Vec<InputChange>>,
    /// Episodes that the baseline has too.
    pub pairs: u64,
    /// Those of them that end differently.
    pub flips: Vec<Flips>,
    /// The names of the files that replay some of those.
    pub replays: Vec<String>,
    /// The time that it took to play. Only the benchmark files hold it, so all else repeats byte for byte.
    #[serde(skip)]
    pub(crate) seconds: f64,
    #[serde(skip)]
    record: GateRecord,
}

/// A target with its key.
#[derive(Debug, Clone, Serialize)]
pub struct CheckedTarget {
    /// Unique in the check.
    pub key: String,
    #[serde(flatten)]
    pub judged: JudgedTarget,
}

impl Checked {
    pub(crate) fn new(
        subject: CheckSubject,
        experiment: &Experiment,
        found: Judgement,
        baseline: Option<&Baseline>,
    ) -> Self {
        let Judgement { seed, episodes, confidence, loss, targets, pairs, flips, record } = found;
        let inputs = InputHashes::of(experiment);
        let changed = baseline.and_then(|baseline| {
            Some(inputs.changes_since(&baseline.entry(&subject)?.inputs, [baseline.sim_version, SIM_VERSION]))
        });
        let keyed = |judged: JudgedTarget| CheckedTarget { key: subject.key(&judged.result.name), judged };
        let targets = targets.into_iter().map(keyed).collect();
        let (replays, seconds) = (Vec::new(), 0.0);
        Self {
            subject,
            seed,
            episodes,
            confidence,
            loss,
            targets,
            inputs,
            changed,
            pairs,
            flips,
            replays,
            seconds,
            record,
        }
    }

    /// How many episodes end differently than in the baseline.
    pub fn flipped(&self) -> u64 {
        self.flips.iter().map(|flips| flips.count).sum()
    }

    fn has(&self, old: &RecordedTarget) -> bool {
        self.record.targets.iter().any(|new| (&new.name, &new.measures) == (&old.name, &old.measures))
    }
}

impl CheckResult {
    /// The `format` that this version writes.
    pub const FORMAT: u32 = 1;

    pub(crate) fn new(experiments: Vec<Checked>, baseline: Option<&Baseline>, strict: bool) -> Self {
        let mut result = Self {
            format: Self::FORMAT,
            sim_version: SIM_VERSION,
            baseline_sim_version: baseline.map(|baseline| baseline.sim_version),
            strict,
            passed: false,
            experiments,
            added: Vec::new(),
            removed: Vec::new(),
        };
        if let Some(baseline) = baseline {
            let added = result.targets().filter(|target| target.judged.shift.is_none());
            result.added = added.map(|target| target.key.clone()).collect();
            result.removed = baseline.entries.iter().flat_map(|entry| result.removed_from(entry)).collect();
        }
        result.passed = !(result.targets().any(|target| result.fails(target)) || strict && result.compared_nothing());
        result
    }

    /// Every target of every experiment.
    pub fn targets(&self) -> impl Iterator<Item = &CheckedTarget> {
        self.experiments.iter().flat_map(|checked| &checked.targets)
    }

    /// Whether a target makes the check fail.
    pub fn fails(&self, target: &CheckedTarget) -> bool {
        target.judged.fails() || self.strict && target.judged.is_unclear()
    }

    /// Whether there was a baseline, and it has none of the keys.
    pub fn compared_nothing(&self) -> bool {
        self.baseline_sim_version.is_some() && self.targets().all(|target| target.judged.shift.is_none())
    }

    /// A baseline of what was played.
    pub(crate) fn baseline(&self) -> String {
        Baseline::text(self.experiments.iter().map(|checked| (&checked.subject, &checked.inputs, &checked.record)))
    }

    fn removed_from(&self, entry: &BaselineEntry) -> Vec<String> {
        let today = self.experiments.iter().find(|checked| checked.subject == entry.subject);
        let gone = entry.record.targets.iter().filter(|old| !today.is_some_and(|checked| checked.has(old)));
        gone.map(|old| entry.subject.key(&old.name)).collect()
    }
}
