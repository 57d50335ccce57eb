//! What a search tells its caller, along the way and at the end.

use serde::{Deserialize, Serialize};

use super::alternatives::Alternative;
use super::front::Front;
use super::placement::PatrolResult;
use crate::brain::named_enum;
use crate::tuning::analysis::Findings;
use crate::tuning::evaluate::{Evaluation, Holdouts};
use crate::tuning::optimize::Optimizer;
use crate::tuning::stats::quantile;

named_enum! {
    /// The parts of a search.
    #[derive(Deserialize)]
    pub enum Phase as "phase" {
        /// The optimiser's generations.
        Explore = "explore",
        /// The leader plays fresh episodes, to see whether the search can stop.
        Confirm = "confirm",
        /// The survivors of `nsga2` are scored again, on more episodes.
        Select = "select",
        /// A search on a local model, which only the histories of `sim_version` 2 have.
        Refine = "refine",
        /// Genes that moved to no purpose are put back.
        Restore = "restore",
        /// The result and the starting profile play episodes that the search never saw.
        Validate = "validate",
        /// The search for other profiles that meet the same bands.
        Alternative = "alternative",
        /// The genes' effects, and what could go wrong, are measured around the result.
        Analyze = "analyze",
        Done = "done",
    }
}

named_enum! {
    /// Why a search stopped.
    #[derive(Default, Deserialize)]
    pub enum Stop as "stop" {
        /// The starting profile met every target, so there was no search.
        StartKept = "start_kept",
        /// Fresh episodes showed that every band holds.
        Confirmed = "confirmed",
        /// An earlier run's models, corrected by fresh episodes, put every target well inside its band.
        Adjusted = "adjusted",
        /// It used up its budget, or had only exact targets and stopped improving.
        #[default]
        Budget = "budget",
    }
}

impl Phase {
    /// Whether it scores a whole generation on the way to the result, so that its losses show a trend.
    pub fn is_generation(self) -> bool {
        matches!(self, Self::Explore | Self::Select | Self::Refine)
    }
}

/// How far a search has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// What the next step will do.
    pub phase: Phase,
    pub generation: usize,
    pub episodes: u64,
    /// About what `episodes` will be at the end. It is never less than `episodes`.
    pub total: u64,
}

/// One genome, as it was scored in one generation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GenomeRow {
    /// Counted from 1. A selection and each batch of a confirmation count as generations.
    pub generation: usize,
    pub phase: Phase,
    pub episodes: u64,
    /// Its loss on those episodes, without the pull.
    pub loss: f64,
    /// Its value for each of the experiment's genes.
    pub genes: Vec<f64>,
    /// Its value for each of the experiment's targets; `None` where there were no samples.
    pub targets: Vec<Option<f64>>,
}

/// The losses of one generation. They come from few episodes each, so they show the trend and prove nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HistoryRow {
    /// Counted from 1.
    pub generation: usize,
    pub phase: Phase,
    /// Episodes that the search had played by its end.
    pub episodes: u64,
    pub best: f64,
    /// A quarter of the losses are below this.
    pub lower_quartile: f64,
    /// Half are below this.
    pub median: f64,
    /// Three quarters are below this.
    pub upper_quartile: f64,
    pub worst: f64,
    /// Each gene's value in the genome that led at its end.
    pub genes: Vec<f64>,
}

impl HistoryRow {
    /// Sums up the rows of one generation, of which there must be at least one.
    pub(super) fn new(rows: &[GenomeRow], episodes: u64, genes: Vec<f64>) -> Self {
        let mut losses: Vec<f64> = rows.iter().map(|row| row.loss).collect();
        losses.sort_by(f64::total_cmp);
        let [best, lower_quartile, median, upper_quartile, worst] =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(&losses, share));
        let GenomeRow { generation, phase, .. } = rows[0];
        Self { generation, phase, episodes, best, lower_quartile, median, upper_quartile, worst, genes }
    }
}

/// What a run came to, as `result.json` holds it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    /// The tuned profile, on the validation episodes.
    #[serde(flatten)]
    pub after: Evaluation,
    /// The starting profile, on the same episodes.
    pub before: Evaluation,
    /// How the tuned profile was found.
    pub tuning: SearchSummary,
    /// Every point that `nsga2` found, of which the tuned profile is one; `None` for other optimisers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub front: Option<Front>,
    /// Where the guards stand and walk in the result; `None` unless that was evolved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patrols: Option<PatrolResult>,
    /// The tuned profile on each holdout level. The results of `sim_version` 2 lack this and the next.
    #[serde(default)]
    pub holdouts: Holdouts,
    /// Other profiles that meet the same bands.
    #[serde(default)]
    pub alternatives: Vec<Alternative>,
    #[serde(flatten)]
    pub findings: Findings,
}

/// What a search spent, and what it changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SearchSummary {
    /// What explored the genes.
    pub optimizer: Optimizer,
    /// The most episodes that it was allowed.
    pub budget: u64,
    /// The episodes that it played, validation not counted.
    pub episodes: u64,
    /// Those of them that went to seeking alternatives. The results of `sim_version` 2 lack this and the next.
    #[serde(default)]
    pub alternative_episodes: u64,
    #[serde(default)]
    pub stop: Stop,
    /// The episodes played on top of those, to restore genes and to analyse the result.
    pub analysis_episodes: u64,
    /// Rows in its history.
    pub generations: usize,
    /// Genomes in its first generation, and the most that survive each.
    pub population: usize,
    /// Whether the result was refined by a hill climb on the models.
    pub refine: bool,
    /// Whether it preferred profiles near the starting one.
    pub pull: bool,
    /// In the experiment's order.
    pub genes: Vec<GeneResult>,
}

/// How one gene changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GeneResult {
    /// Its dotted key.
    pub key: String,
    pub min: f64,
    pub max: f64,
    pub before: f64,
    pub after: f64,
    /// Whether the search had moved it, and it was put back because that made no measurable difference.
    pub restored: bool,
}
