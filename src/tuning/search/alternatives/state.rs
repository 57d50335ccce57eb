//! Searching for alternatives with what is left of the budget, and validating each.

use serde::{Deserialize, Serialize};

use super::record::Alternative;
use super::words::describe;
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;
use crate::tuning::search::evolution::{Aim, Apart, Budget, Evolution};
use crate::tuning::search::generation::StepContext;
use crate::tuning::search::record::{Phase, Stop};
use crate::tuning::search::sequential::SequentialTest;
use crate::tuning::search::stage::{Stage, Step};

/// The most that the search for one alternative plays for each pairing. It begins with models that know the level.
const MOST_EPISODES: u64 = 7000;
/// A gene matters if the models expect that moving it alone, by this share of its range, raises the loss to
/// `OUTSIDE`, which is well beyond a band's edge.
const FAR_MOVE: f64 = 0.6;
const OUTSIDE: f64 = 1.4;

/// The stage between two steps. It ends at the first search that finds nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AlternativeSearch {
    /// The run's own search, turned to each alternative in turn. It has stopped if none is being searched for.
    evolution: Evolution,
    /// The expected loss that an alternative may have.
    enough: f64,
    /// The result and the alternatives tried so far; empty before the first step.
    apart: Apart,
    /// That of the genome that the search has just found.
    validation: Option<SequentialTest>,
    /// What the result's validation played for each pairing.
    validated: u64,
}

impl AlternativeSearch {
    pub fn new(evolution: Evolution, validated: u64) -> Self {
        // It need not be as good as the result, but must not sit on a bound.
        let enough = (evolution.expected_loss() + 0.1).max(0.5);
        Self { evolution, enough, apart: Apart::default(), validation: None, validated }
    }

    /// Begins the search for another alternative. It is `false` if there can be none.
    fn redirect(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        let (tuning, best) = (&step.context.experiment.tuning, step.log.validated_best().0.clone());
        if self.apart.answers.is_empty() {
            self.apart = Apart { genes: self.genes_that_matter(step.context, &best)?, answers: vec![best.clone()] };
        }
        if self.apart.genes.is_empty() || self.apart.answers.len() > tuning.alternatives {
            return Ok(false);
        }
        let total = (tuning.budget - step.log.spent()).min(MOST_EPISODES * self.evolution.budget.pairings);
        // The pull towards the result keeps the two alike in all that need not differ.
        let aim = Aim {
            home: Some(best),
            apart: self.apart.clone(),
            enough: Some(self.enough),
            is_brief: !tuning.thorough,
            ..Aim::default()
        };
        self.evolution.redirect(
            aim,
            Budget::new(step.context.experiment, total),
            &mut step.generation(Phase::Alternative),
        )?;
        Ok(self.evolution.stop.is_none())
    }

    fn genes_that_matter(&mut self, context: StepContext, best: &Genome) -> Result<Vec<usize>, EvaluatorError> {
        let sides = |gene| [-FAR_MOVE, FAR_MOVE].map(|share| context.space.nudged(best, gene, share));
        let models = self.evolution.models(context);
        let forecasts = models.forecast(&(0..best.len()).flat_map(sides).collect::<Vec<_>>())?;
        let matters = |&gene: &usize| forecasts[2 * gene..][..2].iter().any(|side| side.loss(0.0, 0.0) > OUTSIDE);
        Ok((0..best.len()).filter(matters).collect())
    }

    /// Takes a step of validating what was found, and at the end keeps it if it is inside every band and
    /// plays differently.
    fn validate(&mut self, mut test: SequentialTest, step: &mut Step) -> Result<(), EvaluatorError> {
        let (StepContext { experiment, space, evaluator }, found) = (step.context, &self.evolution.leader);
        let profile = space.profile(found);
        if !test.advance(&profile, step)? {
            self.validation = Some(test);
            return Ok(());
        }
        let report = test.episodes.finish(experiment, &profile, evaluator)?;
        self.apart.answers.push(found.clone());
        let (best, result) = step.log.validated_best();
        // The models can take a gene to matter that changes no episode at all.
        if report.is_inside()
            && (&report.signature, &report.targets) != (&result.after.signature, &result.after.targets)
        {
            result.alternatives.push(Alternative {
                alternative: result.alternatives.len() + 1,
                description: describe(step.context, best, found, &self.apart.genes),
                loss: report.loss,
                genes: experiment.gene_keys().into_iter().zip(space.values(found)).collect(),
                targets: report.targets,
                holdouts: test.episodes.holdouts(experiment, &profile, evaluator)?,
            });
        }
        Ok(())
    }
}

impl Stage for AlternativeSearch {
    fn phase(&self) -> Phase {
        if self.validation.is_some() { Phase::Validate } else { Phase::Alternative }
    }

    fn advance(&mut self, step: &mut Step) -> Result<bool, EvaluatorError> {
        if let Some(test) = self.validation.take() {
            return self.validate(test, step).map(|()| false);
        }
        if self.evolution.stop.is_some() {
            return Ok(!self.redirect(step)?);
        }
        let mut generation = step.generation(Phase::Alternative);
        self.evolution.play(&mut generation)?;
        step.log.validated_best().1.tuning.alternative_episodes += generation.played();
        step.record(generation, &self.evolution.leader);
        if self.evolution.stop == Some(Stop::Confirmed) {
            self.validation = Some(SequentialTest::fixed(step.context.experiment, self.validated));
        }
        Ok(self.evolution.stop == Some(Stop::Budget) || self.evolution.is_hopeless())
    }
}
