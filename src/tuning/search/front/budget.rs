//! How the search for a front shares out its budget. It is decided at the outset, since NSGA-II must know its length.

use serde::{Deserialize, Serialize};

use crate::tuning::experiment::Experiment;
use crate::tuning::search::evolution::{Budget, EXACT_GENERATIONS, LEAST_SPARE, LONGEST_STEP};

/// The selection's share of the budget, in percent.
const SELECTION: u64 = 15;

/// Counts of episodes are for each pairing of a level and an intruder that some target counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BudgetPlan {
    pub pairings: u64,
    pub generations: u64,
    /// For each genome of a generation.
    pub genome_episodes: u64,
    /// For all the candidates of the selection together.
    pub selection_episodes: u64,
}

impl BudgetPlan {
    /// The experiment must have passed [`Budget::check`].
    pub fn new(experiment: &Experiment) -> Self {
        let Budget { total, pairings, .. } = Budget::new(experiment, experiment.tuning.budget);
        let Some(budget) = total.checked_div(pairings) else {
            return Self { generations: EXACT_GENERATIONS.into(), ..Self::default() };
        };
        let population = experiment.tuning.population as u64;
        let for_selection = LEAST_SPARE + (budget - population - LEAST_SPARE) * SELECTION / 100;

        // A larger budget buys both more generations and better scores in each.
        let for_each_genome = (budget - for_selection) / population;
        let genome_episodes = for_each_genome.isqrt().min((LONGEST_STEP / (population * pairings)).max(1));
        let generations = for_each_genome / genome_episodes;
        let left = budget - generations * population * genome_episodes;
        let selection_episodes = left.min(LEAST_SPARE * LONGEST_STEP / pairings).max(LEAST_SPARE);
        Self { pairings, generations, genome_episodes, selection_episodes }
    }
}
