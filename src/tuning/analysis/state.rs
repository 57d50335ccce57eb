//! The analysis, as a state that can be saved between any two steps.

use serde::{Deserialize, Serialize};

use super::budget::AnalysisBudget;
use super::conflicts::MissedTargets;
use super::context::{AnalysisContext, TargetValue};
use super::findings::{Findings, Scenario};
use super::probes::TargetProbe;
use super::{effects, moves, probes, robustness, unpinned, warnings};
use crate::tuning::evaluate::{EvaluatorError, Purpose, Schedule};
use crate::tuning::experiment::Experiment;

/// An analysis under way. Every step must be given the same context.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// How many steps are done.
    done: usize,
    findings: Findings,
    /// The result on the episodes of the moves, and later on those of the ends and the scenarios.
    baseline: Vec<TargetValue>,
    probes: Vec<TargetProbe>,
}

#[derive(Debug, Clone, Copy)]
enum AnalysisStep {
    Effect { gene: usize },
    MovesBaseline,
    Move { gene: usize },
    EndsBaseline,
    Ends { gene: usize },
    ScenariosBaseline,
    Vary(Scenario),
    Probe { target: usize },
    Conclude,
}

impl Analysis {
    /// About how many episodes it plays when no target is missed.
    pub fn expected_episodes(experiment: &Experiment, budget: AnalysisBudget) -> u64 {
        let pairings = |purpose| Schedule::new(experiment, purpose).pairings.len() as u64;
        let (genes, scenarios) = (budget.played_genes(experiment.genes.len()), robustness::scenarios(experiment).len());
        let effects = 2 * genes as u64 * budget.for_effects(genes);
        let (moves, ends) = (budget.for_moves(genes), budget.for_ends(genes));
        let moves = u64::from(budget.studies(genes)) * ((1 + genes as u64) * moves + (1 + 2 * genes as u64) * ends);
        let scenarios = (1 + scenarios as u64) * budget.for_scenarios(robustness::cost(experiment));
        (effects + moves + scenarios) * pairings(Purpose::Analysis)
            + budget.for_watching() * pairings(Purpose::Validation)
    }

    /// Takes the next step, and returns the findings after the last.
    pub fn advance(&mut self, context: &AnalysisContext) -> Result<Option<Findings>, EvaluatorError> {
        let findings = &mut self.findings;
        match tasks(context).nth(self.done).unwrap_or(AnalysisStep::Conclude) {
            AnalysisStep::Effect { gene } => findings.effects.push(effects::measure(context, gene)?),
            AnalysisStep::MovesBaseline => self.baseline = moves::baseline(context)?,
            AnalysisStep::Move { gene } => findings.moves.extend(moves::measure(context, gene, &self.baseline)?),
            AnalysisStep::EndsBaseline => self.baseline = unpinned::baseline(context)?,
            AnalysisStep::Ends { gene } => findings.unpinned.extend(unpinned::measure(context, gene, &self.baseline)?),
            AnalysisStep::ScenariosBaseline => self.baseline = robustness::baseline(context)?,
            AnalysisStep::Vary(scenario) => {
                findings.robustness.extend(robustness::vary(context, scenario, &self.baseline)?)
            }
            AnalysisStep::Probe { target } => {
                self.probes.push(probes::alone(context, &findings.effects, target, &context.alone[self.probes.len()])?)
            }
            AnalysisStep::Conclude => return self.conclude(context).map(Some),
        }
        self.done += 1;
        Ok(None)
    }

    fn conclude(&self, context: &AnalysisContext) -> Result<Findings, EvaluatorError> {
        let (effects, probes) = (&self.findings.effects, &self.probes);
        let could_improve = !probes.is_empty() && probes::together(context, effects)?;
        let (conflicts, small_budget) = MissedTargets { context, effects, probes, could_improve }.explain();
        let mut findings = Findings { conflicts, ..self.findings.clone() };
        findings.robustness.extend(robustness::holdouts(context));
        findings.warnings =
            context.warnings.iter().cloned().chain(small_budget).chain(warnings::find(context)?).collect();
        Ok(findings)
    }
}

/// Every step before the conclusion, in order.
fn tasks(context: &AnalysisContext) -> impl Iterator<Item = AnalysisStep> {
    let (genes, budget) = (context.experiment.genes.len(), context.budget);
    let studies = budget.studies(genes);
    let effects = (0..if studies { genes } else { 0 }).map(|gene| AnalysisStep::Effect { gene });
    let moved = if studies { moves::moved(context) } else { Vec::new() };
    let moves = moved.first().map(|_| AnalysisStep::MovesBaseline).into_iter();
    let moves = moves.chain(moved.into_iter().map(|gene| AnalysisStep::Move { gene }));
    let scenarios = robustness::scenarios(context.experiment).into_iter().map(AnalysisStep::Vary);
    let scenarios = [AnalysisStep::ScenariosBaseline].into_iter().chain(scenarios).filter(move |_| !budget.is_in_game);
    let has_ends = studies && unpinned::is_sought(context);
    let ends = [AnalysisStep::EndsBaseline].into_iter().chain((0..genes).map(|gene| AnalysisStep::Ends { gene }));
    let probes = context.probed_targets().into_iter().map(|target| AnalysisStep::Probe { target });
    effects.chain(moves).chain(ends.filter(move |_| has_ends)).chain(scenarios).chain(probes)
}
