//! Letting the search's models choose which genes the analysis spends its episodes on.

use super::generation::StepContext;
use super::surrogate::{Forecast, LearnedModels, Models};
use crate::tuning::analysis::{AnalysisBudget, SPAN, Shortlist};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;
use crate::tuning::stats::ascending;

/// Around a `genome`: the effects and the moves that should be largest, and the ends that should matter least.
pub fn shortlist(context: StepContext, learned: &LearnedModels, genome: &Genome) -> Result<Shortlist, EvaluatorError> {
    let (models, space) = (learned.surrogate.clone().fit(context), context.space);
    let genes: Vec<usize> = (0..genome.len()).collect();
    let moved = context.experiment.moved_genes(&space.values(genome));
    let sides = |share: f64| move |gene| [-share, share].map(|share| space.nudged(genome, gene, share));
    let lowest = |genes: Vec<usize>| genes.into_iter().take(AnalysisBudget::SHORTLISTED).collect();
    let highest = |genes: Vec<usize>| genes.into_iter().rev().take(AnalysisBudget::SHORTLISTED).collect();
    Ok(Shortlist {
        effects: highest(by_loss(&models, &genes, sides(SPAN))?),
        moves: highest(by_loss(&models, &moved, |gene| [space.with_start(genome, &[gene])])?),
        ends: lowest(by_loss(&models, &genes, sides(1.0))?),
    })
}

/// Some genes, by the greatest loss that the models expect of each one's `trials`, the lowest first.
fn by_loss<const COUNT: usize>(
    models: &Models,
    genes: &[usize],
    trials: impl Fn(usize) -> [Genome; COUNT],
) -> Result<Vec<usize>, EvaluatorError> {
    let forecasts = models.forecast(&genes.iter().copied().flat_map(trials).collect::<Vec<_>>())?;
    let worst = |trials: &[Forecast]| trials.iter().map(|trial| trial.loss(0.0, 0.0)).fold(0.0, f64::max);
    let losses: Vec<f64> = forecasts.chunks(COUNT).map(worst).collect();
    Ok(ascending(genes.len(), |at| losses[at]).into_iter().map(|at| genes[at]).collect())
}
