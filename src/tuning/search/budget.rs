//! How a budget is shared out. It is decided at the outset, so a search knows its length and cannot overspend.

use serde::{Deserialize, Serialize};

use crate::tuning::error::ExperimentError;
use crate::tuning::evaluate::{Purpose, Schedule};
use crate::tuning::experiment::Experiment;
use crate::tuning::optimize::{FINALISTS, Optimizer};

/// The optimiser's finalists, their average, and the starting profile.
const CANDIDATES: u64 = FINALISTS as u64 + 2;
/// About the most episodes in one step, so that a search can be stopped soon.
const LONGEST_STEP: u64 = 20_000;
/// With fewer episodes for each pairing, a local model would be all noise.
const LEAST_REFINEMENT: u64 = 100;
/// The episodes for each pairing that a final selection should have, for all its candidates together.
const FINAL_EPISODES: u64 = 300;
/// The rounds of probes that are played in a game's stand-in, to get first estimates of the slopes.
pub const STAND_IN_ROUNDS: u64 = 3;

/// Counts of episodes are for each pairing of a level and an intruder that some target counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BudgetPlan {
    pub pairings: u64,
    pub generations: u64,
    /// For each genome of a generation.
    pub genome_episodes: u64,
    /// For all the candidates of the selection together.
    pub selection_episodes: u64,
    /// How many rounds refinement has, and the episodes of each.
    pub rounds: u64,
    pub round_episodes: u64,
}

/// One round of refinement.
#[derive(Debug, Clone, Copy)]
pub struct RefinementRound {
    /// How far through refinement it is, from 0 for the first to 1 for the last.
    pub progress: f64,
    /// The episodes for the genome that is proposed.
    pub proposal_episodes: u64,
    /// Pairs of probes, which measure slopes.
    pub pairs: u64,
    /// For each probe.
    pub probe_episodes: u64,
}

impl BudgetPlan {
    pub fn new(experiment: &Experiment) -> Result<Self, ExperimentError> {
        let tuning = &experiment.tuning;
        let pairings = Schedule::new(experiment, Purpose::Tuning).charged(experiment);
        if tuning.optimizer == Optimizer::None {
            return Self::refinement_alone(experiment, pairings);
        }
        if pairings == 0 {
            let rounds = if tuning.refines() { 20 } else { 0 };
            return Ok(Self { generations: 40, rounds, ..Self::default() });
        }
        let (budget, population) = (tuning.budget / pairings, tuning.population as u64);
        let Some(spare) = budget.checked_sub(population + CANDIDATES) else {
            let message = format!("a budget of {} episodes is too small for one generation", tuning.budget);
            let least = (population + CANDIDATES) * pairings;
            let help = format!("raise it to at least {least}, or lower `tuning.population`; 150000 is the default");
            return Err(ExperimentError::new(&["tuning", "budget"], message, help));
        };

        let for_refinement = Some(spare * 75 / 100).filter(|&share| tuning.refines() && share >= LEAST_REFINEMENT);
        let for_selection = CANDIDATES + spare * if for_refinement.is_some() { 3 } else { 15 } / 100;
        let for_generations = budget - for_selection - for_refinement.unwrap_or(0);

        // A larger budget buys both more generations and better scores in each.
        let for_each_genome = for_generations / population;
        let most_episodes = (LONGEST_STEP / (population * pairings)).max(1);
        let genome_episodes = for_each_genome.isqrt().min(most_episodes);
        let generations = for_each_genome / genome_episodes;

        let left = budget - generations * population * genome_episodes;
        let selection_episodes = if for_refinement.is_some() { for_selection } else { left };
        let selection_episodes = selection_episodes.min(CANDIDATES * LONGEST_STEP / pairings).max(CANDIDATES);
        let left = left - selection_episodes;
        let rounds = for_refinement.map_or(0, |_| rounds_for(left, pairings));
        let round_episodes = left.checked_div(rounds).unwrap_or(0);
        Ok(Self { pairings, generations, genome_episodes, selection_episodes, rounds, round_episodes })
    }

    fn refinement_alone(experiment: &Experiment, pairings: u64) -> Result<Self, ExperimentError> {
        let tuning = &experiment.tuning;
        if !tuning.refine {
            let message = "with no optimizer and no refinement, nothing would be tuned";
            let help = "set it to `true`, or use the optimizer `ga`";
            return Err(ExperimentError::new(&["tuning", "refine"], message, help));
        }
        if tuning.budget < LEAST_REFINEMENT * pairings {
            let message = format!("a budget of {} episodes is too small for refinement", tuning.budget);
            let help = format!("raise it to at least {}", LEAST_REFINEMENT * pairings);
            return Err(ExperimentError::new(&["tuning", "budget"], message, help));
        }
        let each = tuning.budget.checked_div(pairings);
        let rounds = each.map_or(20, |each| rounds_for(each, pairings));
        let round_episodes = each.unwrap_or(0) / rounds;
        Ok(Self { pairings, rounds, round_episodes, ..Self::default() })
    }

    /// The most episodes that the plan plays, over all pairings.
    pub fn episodes(&self, population: usize) -> u64 {
        let exploring = self.generations * population as u64 * self.genome_episodes;
        (exploring + self.selection_episodes + self.rounds * self.round_episodes) * self.pairings
    }

    /// How many of the last rounds a final selection replaces, if one is held.
    pub fn final_rounds(&self) -> u64 {
        if self.round_episodes == 0 {
            1
        } else {
            FINAL_EPISODES.div_ceil(self.round_episodes).min(self.rounds / 3).max(1)
        }
    }

    /// The last third of the rounds have no probes: they spend everything on knowing where the result stands.
    pub fn round(&self, index: u64, genes: usize) -> RefinementRound {
        let is_probing = index < self.rounds - self.rounds / 3;
        // A start that is nearly right has a short way to go, so knowing where it stands matters more than slopes.
        let tenths = if self.generations == 0 { 5 } else { 6 };
        let for_probes = if is_probing { self.round_episodes * tenths / 10 } else { 0 };
        let enough = genes as u64 + 8;
        // Compiling a profile costs several episodes, so a probe gets at least eight.
        let pairs = if self.pairings == 0 { enough } else { enough.min(for_probes / 16) };
        let probe_episodes = for_probes.checked_div(2 * pairs).unwrap_or(0);
        RefinementRound {
            progress: index as f64 / (self.rounds - 1).max(1) as f64,
            proposal_episodes: self.round_episodes - 2 * pairs * probe_episodes,
            pairs,
            probe_episodes,
        }
    }

    /// One of the [`STAND_IN_ROUNDS`], which together play about ten times the budget.
    pub fn stand_in_round(&self, genes: usize) -> RefinementRound {
        let pairs = genes as u64 + 8;
        let probe_episodes = (10 * self.rounds * self.round_episodes / (STAND_IN_ROUNDS * 2 * pairs)).clamp(8, 200);
        RefinementRound { progress: 0.0, proposal_episodes: 2 * probe_episodes, pairs, probe_episodes }
    }
}

/// How many rounds of refinement to cut `episodes` for each pairing into.
fn rounds_for(episodes: u64, pairings: u64) -> u64 {
    (episodes.isqrt().isqrt() + 5).max(episodes * pairings / LONGEST_STEP).min(episodes)
}
