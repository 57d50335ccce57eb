//! A check from its inputs to its files.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use super::flips::flipped_replays;
use super::junit::write_junit_error;
use super::load::CheckInputs;
use super::markdown::write_markdown_error;
use super::options::CheckOptions;
use super::outputs::Outputs;
use super::result::{CheckResult, Checked};
use crate::input::Diagnostic;
use crate::store::file::write_file;
use crate::tuning::{Gate, Simulator};
use crate::workflow::error::WorkflowError;

/// A check whose inputs are read and whose outputs are open.
pub struct Check {
    inputs: CheckInputs,
    outputs: Outputs,
    options: CheckOptions,
}

impl Check {
    /// Reads every tier of every experiment. If that fails, the JUnit report says so too.
    pub fn prepare(experiments: &[PathBuf], mut options: CheckOptions) -> Result<Self, WorkflowError> {
        let inputs = CheckInputs::read(experiments, &options).inspect_err(|problem| {
            // The problem with the input is the one to tell, even if the report cannot be written either.
            let _ = options.junit.as_deref().map(|path| write_junit_error(path, problem));
            let _ = options.markdown.as_deref().map(|path| write_markdown_error(path, problem));
        })?;
        // All targets decide one exit code, so the intervals are corrected for their total number.
        let targets = inputs.subjects.iter().flat_map(|(_, experiment)| &experiment.targets);
        options.rules.targets = targets.filter(|target| !target.metric.is_exact()).count();
        options.rules.plays_all |= options.save_baseline.is_some();
        Ok(Self { outputs: Outputs::open(&options, &inputs.files)?, inputs, options })
    }

    /// What the user should hear before it starts.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.inputs.warnings
    }

    /// A sentence for each experiment or tier that names the profile that was read.
    pub fn profiles(&self) -> &[String] {
        &self.inputs.profiles
    }

    /// Plays and judges each experiment, and writes every file, but a check that fails keeps its own baseline.
    ///
    /// `watch` is told the episodes played and the most that there can be after each batch, and can stop the work.
    pub fn run(self, mut watch: impl FnMut(u64, u64) -> ControlFlow<()>) -> Result<CheckResult, WorkflowError> {
        let Self { inputs, outputs, options } = self;
        let gates = inputs.subjects.iter().map(|(subject, one)| Gate::new(one, &options.rules, inputs.record(subject)));
        let gates: Vec<_> = gates.collect();
        let (mut played, mut most) = (0, gates.iter().map(Gate::most).sum::<u64>());
        let (mut all, mut replays) = (Vec::new(), Vec::new());
        for (mut gate, (subject, experiment)) in gates.into_iter().zip(&inputs.subjects) {
            let (started, simulator) = (Instant::now(), Simulator::new(experiment));
            let judgement = loop {
                let found = gate.step(&simulator)?;
                if found.is_some() {
                    most -= gate.most() - gate.played();
                }
                if watch(played + gate.played(), most).is_break() {
                    return Err(WorkflowError::Interrupted);
                }
                if let Some(judgement) = found {
                    break judgement;
                }
            };
            played += gate.played();
            let seconds = started.elapsed().as_secs_f64();
            let mut checked = Checked::new(subject.clone(), experiment, judgement, inputs.baseline.as_ref());
            checked.seconds = seconds;
            if let Some(folder) = &options.replays {
                for (name, page) in flipped_replays(&checked, experiment, simulator.levels(), &replays) {
                    write_file(&folder.join(&name), page)?;
                    checked.replays.push(name);
                }
                replays.extend(checked.replays.iter().cloned());
            }
            all.push(checked);
        }
        let result = CheckResult::new(all, inputs.baseline.as_ref(), options.strict);
        outputs.finish(&result, &options)?;
        Ok(result)
    }
}
