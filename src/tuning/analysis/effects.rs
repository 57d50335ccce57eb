//! What each gene does around the result.

use super::context::{AnalysisContext, AnalysisPart};
use super::findings::{GeneEffect, TargetEffect};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::stats::Estimate;

/// How far a gene is moved each way, as a share of its range.
pub const SPAN: f64 = 0.15;

/// Plays the result with one gene lowered and with it raised, on the same episodes.
pub fn measure(subject: &AnalysisContext, gene: usize) -> Result<GeneEffect, EvaluatorError> {
    let AnalysisContext { experiment, space, .. } = subject;
    let sides = [-SPAN, SPAN].map(|share| space.nudged(subject.genome, gene, share));
    let changes = if sides[0] == sides[1] {
        vec![Estimate::default(); experiment.targets.len()]
    } else {
        let count = subject.allowance.for_effects(experiment.genes.len());
        let figures = subject.play(&sides, AnalysisPart::Effects.episodes(gene, count))?;
        figures[1].iter().zip(&figures[0]).map(|(raised, lowered)| raised.change_from(lowered)).collect()
    };
    let targets = experiment.targets.iter().zip(changes).map(|(target, change)| TargetEffect {
        name: target.name.clone(),
        measurable: change.sure_sign().is_some(),
        change,
    });
    let [from, to] = sides.map(|side| space.values(&side)[gene]);
    Ok(GeneEffect { gene: experiment.genes[gene].key.clone(), from, to, targets: targets.collect() })
}
