//! Improving one genome on a local model of each target.
//!
//! An optimiser learns one number from a genome's episodes, and soon cannot tell good from lucky. A model keeps each
//! target apart and pools every episode. A round proposes the genome that the models favour, measures it, moves there
//! unless it turns out worse, and then probes around it for slopes.

use std::cmp::Ordering;

use genevo::random::Rng;
use serde::{Deserialize, Serialize};

use super::contest::contest;
use super::forecast::Forecast;
use super::gauge::{Aim, Gauge, Measured};
use super::generation::Generation;
use super::plan::{Plan, REHEARSALS, Round};
use crate::tuning::evaluate::EvaluatorError;
use crate::tuning::genes::Genome;
use crate::tuning::stats::{Difference, LinearModel};

/// A model for each gauge, or `None` for one that has had no samples yet.
type Models = Vec<Option<LinearModel>>;

/// The pull in the first round. It fades, so that the last rounds serve the targets.
const PULL: f64 = 6.0;
/// How much worse a move may seem in the first round and still be made. It fades to nothing.
const LENIENCE: f64 = 2.0;
/// The most that a gene moves in one round, as a share of its range.
const MOST_REACH: f64 = 0.25;
/// How far probes may lie from the centre along each gene, as a share of its range.
const RADII: [f64; 2] = [0.02, 0.18];
/// The change between two probes, on a gauge's scale, that stands out from noise and is still nearly straight.
const WANTED_CHANGE: f64 = 1.2;

/// Refinement between two rounds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Refinement {
    /// The best genome so far. After the first round it has always been measured itself.
    pub centre: Genome,
    /// The first centre.
    selected: Genome,
    /// Rounds done.
    pub rounds: u64,
    /// Around the centre.
    models: Models,
    /// The most that a gene may move in the next round.
    reach: f64,
    /// How far the next probes lie from the centre.
    radius: f64,
}

impl Refinement {
    pub fn new(centre: Genome, gauges: &[Gauge]) -> Self {
        Self {
            selected: centre.clone(),
            centre,
            rounds: 0,
            models: vec![None; gauges.len()],
            reach: MOST_REACH,
            radius: 0.1,
        }
    }

    pub fn advance(&mut self, plan: &Plan, generation: &mut Generation) -> Result<(), EvaluatorError> {
        let (gauges, left) = (Gauge::all(generation.experiment), plan.rounds - self.rounds);
        let has_bands = generation.experiment.targets.iter().any(|target| target.goal.is_none());
        if left == plan.contest_rounds() && !(has_bands && self.holds_every_band(&gauges)) {
            self.centre = contest(&self.centre, &self.selected, left * plan.round_episodes, generation)?;
            self.rounds = plan.rounds;
            return Ok(());
        }
        let round = plan.round(self.rounds, self.centre.len());
        self.try_moving(round, &gauges, generation)?;
        if self.rounds == 0
            && let Some(mut stand_in) = generation.in_stand_in()
        {
            self.rehearse(plan.rehearsal(self.centre.len()), &gauges, &mut stand_in)?;
        }
        if round.pairs > 0 {
            self.probe(round, &gauges, generation)?;
        }
        self.rounds += 1;
        Ok(())
    }

    /// Takes the first slopes from the simulator, which is often wrong about a rate and seldom about what raises it.
    fn rehearse(&mut self, round: Round, gauges: &[Gauge], stand_in: &mut Generation) -> Result<(), EvaluatorError> {
        let mut rehearsed = Self::new(self.centre.clone(), gauges);
        rehearsed.try_moving(round, gauges, stand_in)?;
        (0..REHEARSALS).try_for_each(|_| rehearsed.probe(round, gauges, stand_in))?;
        for (model, like) in self.models.iter_mut().zip(&rehearsed.models) {
            if let (Some(model), Some(like)) = (model, like) {
                model.borrow_slopes(like);
            }
        }
        Ok(())
    }

    /// Whether the models put the centre inside every band.
    fn holds_every_band(&self, gauges: &[Gauge]) -> bool {
        let here = vec![0.0; self.centre.len()];
        gauges.iter().zip(&self.models).all(|(gauge, model)| match gauge.aim {
            Aim::Inside(band) => model.as_ref().is_some_and(|model| band.holds(gauge.value(model.predict(&here).0))),
            Aim::Towards(_) => true,
        })
    }

    fn try_moving(
        &mut self,
        round: Round,
        gauges: &[Gauge],
        generation: &mut Generation,
    ) -> Result<(), EvaluatorError> {
        let (space, left) = (generation.space, 1.0 - round.progress);
        let pull = f64::from(generation.experiment.tuning.pull) * PULL * (0.05 + left * left);
        // Early mistakes are cheap, because later rounds mend them.
        let caution = 1.0 - 0.7 * left;
        let here = Forecast { space, gauges, models: &self.models, centre: &self.centre, pull, caution };
        let proposal =
            if self.rounds == 0 { self.centre.clone() } else { here.best_within(self.reach, &mut generation.rng) };
        let scored = generation.score(std::slice::from_ref(&proposal), round.proposal_episodes)?;

        let offset = space.offset(&self.centre, &proposal);
        let measured: Vec<_> = gauges.iter().map(|gauge| gauge.read(&scored[0].card)).collect();
        let (stayed, moved) = self.learn(&offset, &measured);
        let cost_of_staying = Forecast { models: &stayed, ..here }.cost(&self.centre);
        let cost_of_moving = Forecast { models: &moved, centre: &proposal, ..here }.cost(&proposal);
        // No cost can be put on a target with no samples, so giving samples to more of them comes first.
        let is_better = match measured.iter().flatten().count().cmp(&self.models.iter().flatten().count()) {
            Ordering::Equal => cost_of_moving <= cost_of_staying + LENIENCE * left * left,
            unequal => unequal.is_gt(),
        };
        if is_better || proposal == self.centre {
            (self.centre, self.models) = (proposal, moved);
            self.reach = (self.reach * 1.5).min(MOST_REACH);
        } else {
            self.models = stayed;
            self.reach = offset.iter().fold(0.0, |longest, along| along.abs().max(longest)) / 2.0;
        }
        Ok(())
    }

    /// The models after a measurement at an offset: first with the centre left where it is, then with it moved there.
    fn learn(&self, offset: &[f64], measured: &[Option<Measured>]) -> (Models, Models) {
        let learn = |(model, measured): (&Option<LinearModel>, &Option<Measured>)| {
            let Some(model) = model else {
                return (None, measured.map(|first| LinearModel::new(offset.len(), first.level, first.variance)));
            };
            let (mut stayed, mut moved) = (model.clone(), model.clone());
            moved.shift(offset);
            if let Some(measured) = measured {
                stayed.observe_value(offset, measured.level, measured.variance);
                moved.observe_value(&vec![0.0; offset.len()], measured.level, measured.variance);
            }
            (Some(stayed), Some(moved))
        };
        self.models.iter().zip(measured).map(learn).unzip()
    }

    /// The two probes of a pair lie on opposite sides of the centre and play the same episodes, so that curvature and
    /// most luck cancel in their difference.
    fn probe(&mut self, round: Round, gauges: &[Gauge], generation: &mut Generation) -> Result<(), EvaluatorError> {
        let probes: Vec<Genome> = (0..round.pairs).flat_map(|_| self.opposite_probes(generation)).collect();
        let scored = generation.score_in_groups(&probes, 2, round.probe_episodes)?;
        let cards: Vec<_> = scored.chunks(2).map(|pair| [&pair[0].card, &pair[1].card]).collect();
        let spans: Vec<_> = probes.chunks(2).map(|pair| generation.space.offset(&pair[0], &pair[1])).collect();

        let mut strongest: f64 = 0.0;
        for (gauge, model) in gauges.iter().zip(&mut self.models) {
            let Some(model) = model else { continue };
            let differences = gauge.differences(&cards);
            let signal = signal(differences.iter().flatten());
            strongest = strongest.max(signal);
            // Even with no noise, a straight line explains only most of a change.
            let with_misfit = |seen: Difference| Difference { variance: seen.variance + 0.1 * signal * signal, ..seen };
            let changes =
                spans.iter().zip(differences).filter_map(|(span, seen)| Some((&span[..], with_misfit(seen?))));
            model.observe_changes(&changes.collect::<Vec<_>>());
        }
        self.radius = (self.radius * (WANTED_CHANGE / strongest).clamp(0.6, 1.3)).clamp(RADII[0], RADII[1]);
        Ok(())
    }

    fn opposite_probes(&self, generation: &mut Generation) -> [Genome; 2] {
        let (space, rng) = (generation.space, &mut generation.rng);
        let centre = space.point(&self.centre);
        let along = |gene| {
            // Up to half a step more or less, or a gene with coarse steps would always round back to the centre.
            let size = self.radius * rng.gen_range(0.6..1.4) + space.step(gene) * rng.gen_range(-0.5..0.5);
            if rng.gen_bool(0.5) { size } else { -size }
        };
        let offset: Vec<f64> = (0..centre.len()).map(along).collect();
        [-1.0, 1.0].map(|side| {
            space.genome(&centre.iter().zip(&offset).map(|(centre, along)| centre + side * along).collect::<Vec<_>>())
        })
    }
}

/// The typical size of the changes, less what noise could account for.
fn signal<'a>(differences: impl Iterator<Item = &'a Difference>) -> f64 {
    let excess: Vec<f64> = differences.map(|pair| pair.change * pair.change - 1.5 * pair.variance).collect();
    (excess.iter().sum::<f64>() / excess.len().max(1) as f64).max(1e-12).sqrt()
}
