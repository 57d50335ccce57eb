//! Refinement: a trust-region method on response surfaces, with one local model for each target.
//!
//! An optimiser learns only one noisy loss from a genome's episodes. The models keep each target apart and pool all the
//! episodes, including the optimiser's. A round proposes the genome that the models favour, measures it, moves there
//! unless it turns out worse, and then probes around it to update the slopes.

use genevo::random::Rng;
use serde::{Deserialize, Serialize};

use super::acquisition::Acquisition;
use super::budget::{BudgetPlan, RefinementRound, STAND_IN_ROUNDS};
use super::final_selection::final_selection;
use super::generation::Generation;
use super::sample_history::LocalModels;
use super::smooth_target::{SmoothGoal, SmoothTarget};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;

/// The pull in the first round. It fades, so that the last rounds serve the targets.
const PULL: f64 = 6.0;
/// How much worse a move may seem in the first round and still be made. It fades to nothing.
const LENIENCE: f64 = 2.0;
/// The most that a gene moves in one round, as a share of its range.
const MOST_REACH: f64 = 0.3;
/// How far probes may lie from the centre along each gene, as a share of its range.
const LEAST_RADIUS: f64 = 0.02;
const MOST_RADIUS: f64 = 0.25;
/// The change that each gene should make in a probe, on a smooth target's scale. It is large enough to stand out from
/// noise, and small enough to be nearly linear.
const WANTED_CHANGE: f64 = 0.25;
/// How far probes lie from the centre while there is no model.
const FIRST_RADIUS: f64 = 0.1;

/// Refinement between two rounds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Refinement {
    /// The best genome so far. After the first round it has always been measured itself.
    pub centre: Genome,
    /// The first centre.
    selected: Genome,
    /// Rounds done.
    pub rounds: u64,
    /// The radius of the trust region: the most that a gene may move in the next round.
    reach: f64,
}

impl Refinement {
    pub fn new(centre: Genome) -> Self {
        Self { selected: centre.clone(), centre, rounds: 0, reach: MOST_REACH }
    }

    pub fn advance(&mut self, plan: &BudgetPlan, generation: &mut Generation) -> Result<(), EvaluatorError> {
        let (targets, left) = (SmoothTarget::all(generation.experiment), plan.rounds - self.rounds);
        let models = generation.sample_history.models_around(&self.centre, generation.space, &targets);
        let has_bands = generation.experiment.targets.iter().any(|target| target.goal.is_none());
        if left == plan.final_rounds() && !(has_bands && holds_every_band(&targets, &models)) {
            self.centre = final_selection(&self.centre, &self.selected, left * plan.round_episodes, generation)?;
            self.rounds = plan.rounds;
            return Ok(());
        }
        let round = plan.round(self.rounds, self.centre.len());
        let models = self.try_moving(round, &targets, &models, generation)?;
        if self.rounds == 0
            && let Some(mut stand_in) = generation.in_stand_in()
        {
            let simulated = self.probe_stand_in(plan.stand_in_round(self.centre.len()), &targets, &mut stand_in)?;
            generation.sample_history.borrow_slopes(&simulated);
        }
        if round.pairs > 0 {
            self.probe(round, &models, generation)?;
        }
        self.rounds += 1;
        Ok(())
    }

    /// Fits models in the simulator, which may misjudge a game's rates but is seldom wrong about what raises them.
    fn probe_stand_in(
        &self,
        round: RefinementRound,
        targets: &[SmoothTarget],
        stand_in: &mut Generation,
    ) -> Result<LocalModels, EvaluatorError> {
        stand_in.score(std::slice::from_ref(&self.centre), round.proposal_episodes)?;
        let mut models = LocalModels::new();
        for _ in 0..STAND_IN_ROUNDS {
            self.probe(round, &models, stand_in)?;
            models = stand_in.sample_history.models_around(&self.centre, stand_in.space, targets);
        }
        Ok(models)
    }

    /// Returns the models around the centre, wherever that then is.
    fn try_moving(
        &mut self,
        round: RefinementRound,
        targets: &[SmoothTarget],
        models: &LocalModels,
        generation: &mut Generation,
    ) -> Result<LocalModels, EvaluatorError> {
        let (space, left) = (generation.space, 1.0 - round.progress);
        let pull = f64::from(generation.experiment.tuning.pull) * PULL * (0.05 + left * left);
        // Early mistakes are cheap, because later rounds mend them.
        let caution = 1.0 - 0.9 * left;
        let here = Acquisition { space, targets, models, centre: &self.centre, pull, caution };
        let proposal = here.best_within(self.reach, &mut generation.rng);
        generation.score(std::slice::from_ref(&proposal), round.proposal_episodes)?;

        let [stayed, moved] =
            [&self.centre, &proposal].map(|centre| generation.sample_history.models_around(centre, space, targets));
        let cost_of_staying = Acquisition { models: &stayed, ..here }.cost(&self.centre);
        let cost_of_moving = Acquisition { models: &moved, centre: &proposal, ..here }.cost(&proposal);
        if cost_of_moving <= cost_of_staying + LENIENCE * left * left {
            (self.centre, self.reach) = (proposal, (self.reach * 1.5).min(MOST_REACH));
            return Ok(moved);
        }
        self.reach =
            space.offset(&self.centre, &proposal).iter().fold(0.0, |longest, along| along.abs().max(longest)) / 2.0;
        Ok(stayed)
    }

    /// The two probes of a pair lie on opposite sides of the centre and play the same episodes, so that curvature and
    /// most of the noise cancel in their difference.
    fn probe(
        &self,
        round: RefinementRound,
        models: &LocalModels,
        generation: &mut Generation,
    ) -> Result<(), EvaluatorError> {
        // A gene with a faint effect is probed further out, where that effect shows.
        let radius = |gene: usize| {
            let steepest = models.iter().flatten().map(|model| model.typical_slope(gene)).reduce(f64::max);
            steepest.map_or(FIRST_RADIUS, |slope| (WANTED_CHANGE / slope).clamp(LEAST_RADIUS, MOST_RADIUS))
        };
        let radii: Vec<f64> = (0..self.centre.len()).map(radius).collect();
        let probes: Vec<Genome> = (0..round.pairs).flat_map(|_| self.opposite_probes(&radii, generation)).collect();
        generation.score_in_groups(&probes, 2, round.probe_episodes).map(drop)
    }

    fn opposite_probes(&self, radii: &[f64], generation: &mut Generation) -> [Genome; 2] {
        let (space, rng) = (generation.space, &mut generation.rng);
        let centre = space.point(&self.centre);
        let along = |gene: usize| {
            // Up to half a step more or less, or a gene with coarse steps would always round back to the centre.
            let size = radii[gene] * rng.gen_range(0.6..1.4) + space.step(gene) * rng.gen_range(-0.5..0.5);
            if rng.gen_bool(0.5) { size } else { -size }
        };
        let offset: Vec<f64> = (0..centre.len()).map(along).collect();
        [-1.0, 1.0].map(|side| {
            space.genome(&centre.iter().zip(&offset).map(|(centre, along)| centre + side * along).collect::<Vec<_>>())
        })
    }
}

/// Whether the models put their centre inside every band.
fn holds_every_band(targets: &[SmoothTarget], models: &LocalModels) -> bool {
    targets.iter().zip(models).all(|(target, model)| match target.objective {
        SmoothGoal::Inside(band) => model.as_ref().is_some_and(|model| band.holds(target.value(model.intercept()))),
        SmoothGoal::Towards(_) => true,
    })
}
