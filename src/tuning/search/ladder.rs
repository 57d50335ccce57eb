//! One search for each tier, so that no gene is gentler on a harder tier.

use serde::{Deserialize, Serialize};

use super::front::check_goals;
use super::record::{GenomeRow, Progress};
use super::state::ProfileSearch;
use super::surrogate::LearnedModels;
use super::tier_bounds::TierBounds;
use crate::tuning::error::ExperimentError;
use crate::tuning::evaluate::{Evaluator, EvaluatorError};
use crate::tuning::experiment::Experiment;

/// The searches of a whole run: one for each tier, or just one if the experiment has no tiers.
///
/// The tier of middle difficulty is tuned first, from the starting profile, then the hardest, the easiest and any others. Each starts from
/// its nearest tuned neighbour, with its genes confined to the values that keep the ladder in order. Like a
/// [`ProfileSearch`], it can be serialised between steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ladder {
    /// In the order of the tiers. One that tuned tiers confine is created again when its turn comes.
    searches: Vec<ProfileSearch>,
    /// Their indices, from the easiest tier to the hardest.
    by_difficulty: Vec<usize>,
}

impl Ladder {
    /// Fails where [`ProfileSearch::new`] would for any tier.
    pub fn new(experiment: &Experiment) -> Result<Self, ExperimentError> {
        experiment.validate()?;
        check_goals(experiment)?;
        let search = |index| {
            ProfileSearch::new(&experiment.for_profile(index)).map_err(|error| blame_tier(experiment, index, error))
        };
        let searches = (0..experiment.profile_tiers().len()).map(search).collect::<Result<_, _>>()?;
        Ok(Self { searches, by_difficulty: experiment.tiers_by_difficulty() })
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.searches.iter().any(ProfileSearch::has_begun)
    }

    /// As [`ProfileSearch::warm_start`], for an experiment that has no tiers.
    pub(crate) fn warm_start(&mut self, experiment: &Experiment, earlier: LearnedModels) -> Result<(), &'static str> {
        self.searches[0].warm_start(experiment, earlier)
    }

    /// In the order of the tiers. Each goes with the experiment of [`Experiment::for_profile`].
    pub fn searches(&self) -> &[ProfileSearch] {
        &self.searches
    }

    /// The index of the search that the next step belongs to; `None` once all have a result.
    pub fn current(&self) -> Option<usize> {
        let last = self.searches.len() - 1;
        let mut order = [last / 2, last].into_iter().chain(0..last).map(|rank| self.by_difficulty[rank]);
        order.find(|&index| self.searches[index].result().is_none())
    }

    /// Takes a [step](ProfileSearch::step) of the current search.
    pub fn step(
        &mut self,
        experiment: &Experiment,
        evaluator: &dyn Evaluator,
    ) -> Result<Vec<GenomeRow>, EvaluatorError> {
        let Some(index) = self.current() else { return Ok(Vec::new()) };
        let alone = experiment.for_profile(index);
        if !self.searches[index].has_begun() {
            let values = |&tier: &usize| {
                Some(self.searches[tier].result()?.tuning.genes.iter().map(|gene| gene.after).collect())
            };
            let tuned: Vec<_> = self.by_difficulty.iter().map(values).collect();
            let rank = self.by_difficulty.iter().take_while(|&&tier| tier != index).count();
            if let Some(bounds) = TierBounds::new(experiment, &tuned, rank) {
                self.searches[index] =
                    ProfileSearch::on(&alone, Some(bounds)).map_err(|error| EvaluatorError::new(error.message))?;
            }
        }
        self.searches[index].step(&alone, evaluator)
    }

    /// The current search's phase and generation, with the episodes of all together.
    pub fn progress(&self) -> Progress {
        let all = || self.searches.iter().map(ProfileSearch::progress);
        Progress {
            episodes: all().map(|progress| progress.episodes).sum(),
            total: all().map(|progress| progress.total).sum(),
            ..self.searches[self.current().unwrap_or(0)].progress()
        }
    }
}

/// Restates what is wrong with one tier's search in terms of the whole experiment.
fn blame_tier(experiment: &Experiment, index: usize, mut error: ExperimentError) -> ExperimentError {
    let Some(tier) = experiment.tiers.get(index) else { return error };
    if error.path == ["targets"] {
        error.message = format!("the tier `{}` has no targets to tune for", tier.name);
        return error.in_tier(&tier.name);
    }
    if error.path == ["tuning", "budget"] {
        error.message = format!("each tier gets an equal share of the budget, and {}", error.message);
        error.help = format!("for each tier, {}", error.help);
    }
    error
}
