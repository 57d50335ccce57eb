//! What each gene does around the result, by one-at-a-time sensitivity analysis with central differences.

use super::context::{AnalysisContext, AnalysisPart};
use super::findings::{GeneEffect, TargetEffect};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::stats::Estimate;

/// How far a gene is moved each way, as a share of its range.
pub const SPAN: f64 = 0.15;

/// Plays the result with one gene lowered and with it raised, on the same episodes.
pub fn measure(context: &AnalysisContext, gene: usize) -> Result<GeneEffect, EvaluatorError> {
    let AnalysisContext { experiment, space, .. } = context;
    let sides = [-SPAN, SPAN].map(|share| space.nudged(context.genome, gene, share));
    let skipped = sides[0] != sides[1] && context.skips(gene, |shortlist| &shortlist.effects);
    let changes = if skipped || sides[0] == sides[1] {
        vec![Estimate::default(); experiment.targets.len()]
    } else {
        let count = context.budget.for_effects(experiment.genes.len());
        let values = context.play(&sides, AnalysisPart::Effects.episodes(gene, count))?;
        values[1].iter().zip(&values[0]).map(|(raised, lowered)| raised.change_from(lowered)).collect()
    };
    let targets = experiment.targets.iter().zip(changes).map(|(target, change)| TargetEffect::new(target, change));
    let [from, to] = sides.map(|side| space.values(&side)[gene]);
    Ok(GeneEffect { gene: experiment.genes[gene].key.clone(), from, to, skipped, targets: targets.collect() })
}
