//! The analysis, as a state that can be saved between any two steps.

use serde::{Deserialize, Serialize};

use super::budget::AnalysisBudget;
use super::conflicts::{MissedTargets, is_fair_trial};
use super::context::{AnalysisContext, TargetValue};
use super::findings::{Findings, Scenario};
use super::probes::TargetProbe;
use super::{effects, moves, probes, robustness, warnings};
use crate::tuning::evaluate::{EvaluatorError, Purpose, Schedule};
use crate::tuning::experiment::Experiment;

/// An analysis under way. Every step must be given the same subject.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// How many tasks are done.
    done: usize,
    findings: Findings,
    /// The result on the episodes of the moves, and later on those of the scenarios.
    baseline: Vec<TargetValue>,
    pursuits: Vec<TargetProbe>,
}

#[derive(Debug, Clone, Copy)]
enum AnalysisStep {
    Effect { gene: usize },
    MovesBaseline,
    Move { gene: usize },
    ScenariosBaseline,
    Vary(Scenario),
    Pursue { target: usize },
    Conclude,
}

impl Analysis {
    /// About how many episodes it plays when no target is missed.
    pub fn expected_episodes(experiment: &Experiment, allowance: AnalysisBudget) -> u64 {
        let pairings = |purpose| Schedule::new(experiment, purpose).pairings.len() as u64;
        let (genes, scenarios) = (experiment.genes.len(), robustness::scenarios(experiment).len());
        let effects = 2 * genes as u64 * allowance.for_effects(genes);
        let moves = if allowance.studies(genes) { (1 + genes as u64) * allowance.for_moves(1 + genes) } else { 0 };
        let scenarios = (1 + scenarios as u64) * allowance.for_scenarios(robustness::cost(experiment));
        (effects + moves + scenarios) * pairings(Purpose::Analysis)
            + allowance.for_watching() * pairings(Purpose::Validation)
    }

    /// Does the next task, and returns the findings after the last.
    pub fn advance(&mut self, subject: &AnalysisContext) -> Result<Option<Findings>, EvaluatorError> {
        let findings = &mut self.findings;
        match tasks(subject).nth(self.done).unwrap_or(AnalysisStep::Conclude) {
            AnalysisStep::Effect { gene } => findings.effects.push(effects::measure(subject, gene)?),
            AnalysisStep::MovesBaseline => self.baseline = moves::baseline(subject)?,
            AnalysisStep::Move { gene } => findings.moves.extend(moves::measure(subject, gene, &self.baseline)?),
            AnalysisStep::ScenariosBaseline => self.baseline = robustness::baseline(subject)?,
            AnalysisStep::Vary(scenario) => {
                findings.robustness.extend(robustness::vary(subject, scenario, &self.baseline)?)
            }
            AnalysisStep::Pursue { target } => self.pursuits.push(probes::alone(subject, &findings.effects, target)?),
            AnalysisStep::Conclude => return self.conclude(subject).map(Some),
        }
        self.done += 1;
        Ok(None)
    }

    fn conclude(&self, subject: &AnalysisContext) -> Result<Findings, EvaluatorError> {
        let (effects, pursuits) = (&self.findings.effects, &self.pursuits);
        let could_improve = !pursuits.is_empty() && probes::together(subject, effects)?;
        let (conflicts, small_budget) = MissedTargets { subject, effects, pursuits, could_improve }.explain();
        let mut findings = Findings { conflicts, ..self.findings.clone() };
        findings.robustness.extend(robustness::holdouts(subject)?);
        findings.warnings = small_budget.into_iter().chain(warnings::find(subject)?).collect();
        Ok(findings)
    }
}

/// All that comes before the conclusion.
fn tasks(subject: &AnalysisContext) -> impl Iterator<Item = AnalysisStep> {
    let (genes, allowance) = (subject.experiment.genes.len(), subject.allowance);
    let studies = allowance.studies(genes);
    let effects = (0..if studies { genes } else { 0 }).map(|gene| AnalysisStep::Effect { gene });
    let moved = if studies { moves::moved(subject) } else { Vec::new() };
    let moves = moved.first().map(|_| AnalysisStep::MovesBaseline).into_iter();
    let moves = moves.chain(moved.into_iter().map(|gene| AnalysisStep::Move { gene }));
    let scenarios = robustness::scenarios(subject.experiment).into_iter().map(AnalysisStep::Vary);
    let scenarios =
        [AnalysisStep::ScenariosBaseline].into_iter().chain(scenarios).filter(move |_| !allowance.is_in_game);
    let missed = if studies && is_fair_trial(subject) { probes::missed(subject) } else { Vec::new() };
    effects.chain(moves).chain(scenarios).chain(missed.into_iter().map(|target| AnalysisStep::Pursue { target }))
}
