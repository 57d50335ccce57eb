//! The optimiser's generations, and the choice among its finalists.

use super::generation::Generation;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;
use crate::tuning::optimize::{OptimizerState, UnitPoint};

/// The share by which a loss grows when every gene crosses its whole range.
const PULL: f64 = 0.5;
/// The pull is scaled by at least this loss, so that it still acts when the loss is 0.
const LEAST_LOSS: f64 = 0.05;

/// Scores one generation and tells the optimiser. Returns the genome that did best.
pub fn explore(
    optimizer: &mut OptimizerState,
    episodes: u64,
    generation: &mut Generation,
) -> Result<Genome, EvaluatorError> {
    let strategy = optimizer.strategy();
    let genomes: Vec<Genome> = strategy.ask().iter().map(|point| generation.space.genome(point)).collect();
    let scores = scores(&genomes, episodes, generation)?;
    strategy.tell(&scores, &mut generation.rng);
    Ok(lowest(genomes, &scores))
}

/// Shares `episodes` among the finalists, and returns the winner. Their earlier scores do not count: the best of
/// many noisy scores is mostly luck.
pub fn select(
    optimizer: &mut OptimizerState,
    episodes: u64,
    generation: &mut Generation,
) -> Result<Genome, EvaluatorError> {
    let finalists = optimizer.strategy().finalists();
    // The start comes first, so that it wins a tie. Averaging cancels much of the luck in the finalists.
    let mut candidates = vec![generation.space.start().clone()];
    for genome in finalists.iter().chain([&average(&finalists)]).map(|point| generation.space.genome(point)) {
        if !candidates.contains(&genome) {
            candidates.push(genome);
        }
    }
    let scores = scores(&candidates, episodes / candidates.len() as u64, generation)?;
    Ok(lowest(candidates, &scores))
}

/// Each genome's loss, with the pull.
fn scores(genomes: &[Genome], episodes: u64, generation: &mut Generation) -> Result<Vec<f64>, EvaluatorError> {
    let experiment = generation.experiment;
    // Progress on a goal changes the loss so little that the usual pull would outweigh it.
    let has_goal = experiment.targets.iter().any(|target| target.goal.is_some());
    let pull = f64::from(experiment.tuning.pull) * if has_goal { PULL / 50.0 } else { PULL };
    let scored = generation.score(genomes, episodes)?;
    let pulled = |genome, loss: f64| loss + pull * loss.max(LEAST_LOSS) * generation.space.distance_from_start(genome);
    Ok(genomes.iter().zip(scored).map(|(genome, scored)| pulled(genome, scored.loss)).collect())
}

/// The first of those with the lowest score.
pub fn lowest(mut genomes: Vec<Genome>, scores: &[f64]) -> Genome {
    let best = (0..scores.len()).min_by(|&left, &right| scores[left].total_cmp(&scores[right]));
    genomes.swap_remove(best.unwrap_or(0))
}

fn average(points: &[UnitPoint]) -> UnitPoint {
    let mean = |gene: usize| points.iter().map(|point| point[gene]).sum::<f64>() / points.len() as f64;
    (0..points[0].len()).map(mean).collect()
}
