//! One Gaussian process for each response, fitted to all that a search has played.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Entry, distance};
use super::expected_loss::{Forecast, Prediction};
use super::response::{Response, Statistic, Wanted};
use crate::tuning::evaluate::{EvaluatorError, ProfileSamples, exact};
use crate::tuning::experiment::{Experiment, Tuning};
use crate::tuning::genes::{GeneSpace, Genome};
use crate::tuning::score::Metric;
use crate::tuning::search::generation::StepContext;
use crate::tuning::stats::{GaussianProcess, Hyperparameters, Observation, Scale};

/// The steps of the first fit, and of each later one, which goes on from the last.
const FIRST_STEPS: usize = 7;
const LATER_STEPS: usize = 2;
/// A share that should be low needs no model while it is below this, and no entry has three cases of it.
const NEGLIGIBLE: f64 = 0.003;
/// Nor does the share of episodes that give a value, while it is above this overall and a third of it in every entry
/// that has episodes enough to tell.
const PLENTIFUL: f64 = 0.15;

/// What is kept of the models between steps.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Surrogate {
    archive: Archive,
    /// For each response that has had a model.
    learned: Vec<Option<Hyperparameters>>,
}

/// The fitted models.
pub struct Models<'a> {
    context: StepContext<'a>,
    responses: Vec<Response>,
    models: Vec<Model>,
    /// How much each gene counts towards a distance.
    weights: Vec<f64>,
    slopes: Vec<f64>,
}

enum Model {
    /// It has had no samples.
    Unknown,
    /// A scaled value that is safely where it is wanted.
    Constant(f64),
    /// The evaluator works it out sooner than a model could predict it.
    Computed,
    /// With the samples that a full validation would have.
    Fitted { process: GaussianProcess, scale: Scale, validation: f64, acting: Vec<bool> },
}

impl Surrogate {
    /// Adds what some genomes gave, each in about so many `episodes` for each pairing.
    pub fn add(
        &mut self,
        context: StepContext,
        genomes: &[Genome],
        samples: &[ProfileSamples],
        episodes: f64,
        is_stand_in: bool,
    ) {
        let responses = Response::all(context.experiment);
        let entry = |(genome, samples): (&Genome, _)| Entry {
            point: inputs(context.space, genome),
            episodes: episodes.max(1.0),
            measured: responses.iter().map(|response| response.read(samples)).collect(),
            is_stand_in,
        };
        self.archive.add(genomes.iter().zip(samples).map(entry), &self.weights(context.experiment.genes.len()));
    }

    /// All that it has measured, as if by a stand-in. If it had one itself, it keeps whichever of the two played more.
    pub(super) fn into_stand_in(mut self) -> Self {
        let entries = &mut self.archive.0;
        let lead: f64 =
            entries.iter().map(|entry| if entry.is_stand_in { entry.episodes } else { -entry.episodes }).sum();
        entries.retain(|entry| entry.is_stand_in == (lead > 0.0));
        entries.iter_mut().for_each(|entry| entry.is_stand_in = true);
        self
    }

    pub fn fit<'a>(&mut self, context: StepContext<'a>) -> Models<'a> {
        let (responses, genes) = (Response::all(context.experiment), context.experiment.genes.len());
        self.learned.resize(responses.len(), None);
        let (archive, typical, targets) = (&self.archive, self.typical(genes), &context.experiment.targets);
        let model = |(at, (response, learned)): (usize, (&Response, &mut Option<Hyperparameters>))| match targets
            [response.target]
            .metric
        {
            Metric::NoticeTime => Model::Computed,
            _ => Model::fit(archive, at, response, context.experiment, learned, &typical),
        };
        let models = responses.par_iter().zip(&mut self.learned).enumerate().map(model).collect();
        let steepest = |gene: usize| self.learned.iter().flatten().map(|it| it.log_relevances()[gene]).reduce(f64::max);
        // Without a model there are no slopes to learn, so none is worth a move.
        let slopes = (0..genes).map(|gene| steepest(gene).map_or(f64::INFINITY, |log| libm::exp(log / 2.0))).collect();
        Models { slopes, context, responses, models, weights: self.weights(genes) }
    }

    /// Each gene's mean log relevance. A gene that does nothing to most responses probably does nothing to the rest.
    fn typical(&self, genes: usize) -> Vec<f64> {
        let prior = Hyperparameters::new(genes);
        let all: Vec<_> = self.learned.iter().flatten().chain([&prior]).map(Hyperparameters::log_relevances).collect();
        (0..genes).map(|gene| all.iter().map(|logs| logs[gene]).sum::<f64>() / all.len() as f64).collect()
    }

    fn weights(&self, genes: usize) -> Vec<f64> {
        let mut shares = vec![1e-9; genes];
        for learned in self.learned.iter().flatten() {
            let relevances: Vec<f64> = learned.log_relevances().iter().map(|&log| libm::exp(log)).collect();
            let total: f64 = relevances.iter().sum();
            shares.iter_mut().zip(relevances).for_each(|(share, relevance)| *share += relevance / total);
        }
        let total: f64 = shares.iter().map(|share| share.sqrt()).sum();
        shares.iter().map(|share| share.sqrt() / total).collect()
    }
}

impl Model {
    fn fit(
        archive: &Archive,
        at: usize,
        response: &Response,
        experiment: &Experiment,
        learned: &mut Option<Hyperparameters>,
        typical: &[f64],
    ) -> Self {
        let target = &experiment.targets[response.target];
        let (is_exact, acting) = (target.metric.is_exact(), experiment.genes_acting_on(target));
        let points: Vec<Vec<f64>> = archive.0.iter().map(|entry| only(&acting, &entry.point)).collect();
        let observations: Vec<Observation> = (archive.0.iter().zip(&points))
            .filter_map(|(Entry { measured, is_stand_in, .. }, point)| {
                measured[at].map(|it| Observation {
                    point,
                    value: it.value,
                    samples: it.samples,
                    is_stand_in: *is_stand_in,
                })
            })
            .collect();
        if observations.is_empty() {
            return Self::Unknown;
        }
        let scale = response.scale_of(archive.0.iter().filter_map(|entry| entry.measured[at]));
        let samples: f64 = observations.iter().map(|seen| seen.samples).sum();
        let mean =
            scale.smoothed(observations.iter().map(|seen| seen.value * seen.samples).sum::<f64>() / samples, samples);
        let is_constant = match (response.statistic, response.wanted, scale) {
            (Statistic::Presence, ..) => {
                mean > PLENTIFUL && observations.iter().all(|seen| seen.samples < 60.0 || seen.value > PLENTIFUL / 3.0)
            }
            (_, Wanted::Inside(band), Scale::Logit) if band.z(NEGLIGIBLE) == 0.0 => {
                mean < NEGLIGIBLE && observations.iter().all(|seen| seen.value * seen.samples < 2.5)
            }
            _ => false,
        };
        if is_constant {
            *learned = None;
            return Self::Constant(scale.scaled(mean));
        }
        let steps = if learned.is_some() { LATER_STEPS } else { FIRST_STEPS };
        let learned = learned.get_or_insert_with(|| Hyperparameters::new(typical.len()));
        let for_each_episode = samples / archive.0.iter().map(|entry| entry.episodes).sum::<f64>();
        let validation = if is_exact { f64::INFINITY } else { for_each_episode * Tuning::FULL_VALIDATION as f64 };
        Self::Fitted {
            process: GaussianProcess::fit(&observations, scale, learned, typical, steps),
            scale,
            validation,
            acting,
        }
    }

    fn predict(&self, point: &[f64]) -> Option<Prediction> {
        match *self {
            Self::Unknown | Self::Computed => None,
            Self::Constant(mean) => Some(Prediction::certain(mean)),
            Self::Fitted { ref process, scale, validation, ref acting } => {
                let (mean, variance) = process.predict(&only(acting, point));
                Some(Prediction { mean, variance, noise: scale.variance(mean, validation) })
            }
        }
    }
}

impl Models<'_> {
    /// What is expected of each genome.
    pub fn forecast(&self, genomes: &[Genome]) -> Result<Vec<Forecast<'_>>, EvaluatorError> {
        let StepContext { experiment, space, evaluator } = self.context;
        let (responses, models) = (&self.responses[..], &self.models);
        let forecast = |genome: &Genome| {
            let point = inputs(space, genome);
            let predictions = models.iter().map(|model| model.predict(&point)).collect();
            Forecast { targets: &experiment.targets, responses, predictions }
        };
        let mut forecasts: Vec<Forecast> = genomes.par_iter().map(forecast).collect();
        let mut profiles = None;
        for (at, response) in responses.iter().enumerate().filter(|&(at, _)| matches!(models[at], Model::Computed)) {
            let profiles =
                profiles.get_or_insert_with(|| genomes.iter().map(|it| space.profile(it)).collect::<Vec<_>>());
            let values = exact(experiment, &experiment.targets[response.target], profiles, evaluator)?;
            for (forecast, value) in forecasts.iter_mut().zip(values) {
                forecast.predictions[at] = value.map(|value| Prediction::certain(response.scale.scaled(value)));
            }
        }
        Ok(forecasts)
    }

    /// For each gene, about how much its whole range changes the scaled response that it affects most.
    pub fn slopes(&self) -> &[f64] {
        &self.slopes
    }

    /// How far apart two genomes are, as a share of the genes' ranges. Genes count by their relevance.
    pub fn distance(&self, from: &Genome, to: &Genome) -> f64 {
        distance(&self.context.space.point(from), &self.context.space.point(to), &self.weights)
    }
}

/// A point with 0 for each gene that is not `acting`, so that a model need not learn that it does nothing.
fn only(acting: &[bool], point: &[f64]) -> Vec<f64> {
    point.iter().zip(acting).map(|(&along, &acts)| if acts { along } else { 0.0 }).collect()
}

/// A genome as the models see it. A gene whose range spans a large ratio, such as a gain, acts through its logarithm.
fn inputs(space: &GeneSpace, genome: &Genome) -> Vec<f64> {
    let along = |(gene, along): (usize, f64)| match space.ends(gene) {
        [least, most] if least > 0.0 && most >= 8.0 * least => libm::log(1.0 + 10.0 * along) / libm::log(11.0) - 0.5,
        _ => along - 0.5,
    };
    space.point(genome).into_iter().enumerate().map(along).collect()
}
