//! The figures for the profile on the sliders, and never for an earlier one.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use serde_json::{Value, json};

use super::selection::PageSelection;
use crate::render::estimates::{EstimateText, band, has_too_few_samples, verdict_word};
use crate::tuning::{TargetResult, Verdict};
use crate::workflow::play::counts::Counts;
use crate::workflow::play::estimator::EstimateRequest;
use crate::workflow::play::event::Figures;

pub struct LiveEstimates {
    requests: Sender<EstimateRequest>,
    revision: u64,
    asked_for: Option<PageSelection>,
    answer: Option<Result<Box<Figures>, String>>,
}

impl LiveEstimates {
    pub fn new(requests: Sender<EstimateRequest>) -> Self {
        Self { requests, revision: 0, asked_for: None, answer: None }
    }

    /// Asks for new figures, unless those asked for still apply.
    pub fn follow(&mut self, selection: &PageSelection) {
        let applies = |asked: &PageSelection| {
            Arc::ptr_eq(asked.played(), selection.played()) && asked.profile() == selection.profile()
        };
        if !self.asked_for.as_ref().is_some_and(applies) {
            (self.revision, self.asked_for, self.answer) = (self.revision + 1, Some(selection.clone()), None);
            let (played, profile) = (Arc::clone(selection.played()), selection.profile().clone());
            if self.requests.send(EstimateRequest { revision: self.revision, played, profile }).is_err() {
                self.answer = Some(Err("the estimates have stopped; the terminal says why".to_owned()));
            }
        }
    }

    pub fn receive(&mut self, revision: u64, figures: Result<Box<Figures>, String>) {
        if revision == self.revision {
            self.answer = Some(figures);
        }
    }

    /// Each intruder's episodes on a level.
    pub fn counts(&self, level: usize) -> Option<&[Counts]> {
        Some(&self.answer.as_ref()?.as_ref().ok()?.counts[level])
    }

    /// The page's table of targets.
    pub fn table(&self) -> Value {
        match &self.answer {
            None => json!({"state": "waiting"}),
            Some(Err(error)) => json!({"state": "failed", "error": error}),
            Some(Ok(figures)) => {
                let targets = figures.evaluation.targets.iter().map(|target| {
                    let EstimateText { value, interval } = EstimateText::new(target.metric, &target.estimate);
                    let (name, band, verdict) = (&target.name, band(target), verdict(target, figures.is_final));
                    json!({"name": name, "band": band, "value": value, "interval": interval, "verdict": verdict})
                });
                json!({
                    "state": if figures.is_final { "done" } else { "narrowing" },
                    "episodes": figures.evaluation.episodes,
                    "targets": targets.collect::<Vec<_>>(),
                })
            }
        }
    }
}

/// Too few samples make a miss, but not while more are on their way.
fn verdict(target: &TargetResult, is_final: bool) -> &'static str {
    let is_thin = has_too_few_samples(target.metric, &target.estimate);
    if is_thin && !is_final && target.goal.is_none() { Verdict::Unclear.name() } else { verdict_word(target) }
}
