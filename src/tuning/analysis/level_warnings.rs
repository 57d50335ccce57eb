//! Warnings of a level that its guards do not defend, that nobody could sneak through, or that defeats tuning.

use std::slice;

use super::findings::{Warning, WarningCode};
use super::obstacles::{overridden_genes, seen_at_start};
use crate::brain::Profile;
use crate::tuning::evaluate::{Evaluator, Purpose, Simulator, moment_jobs};
use crate::tuning::experiment::Experiment;
use crate::tuning::stats::Estimate;

/// Starting moments are solved in batches of this size, up to `MOST_MOMENTS` in all.
const BATCH: u64 = 4;
const MOST_MOMENTS: u64 = 20;
/// Unsolved moments cost the most time, so it stops after this many if none was solved.
const FEWEST_MOMENTS: u64 = 8;
/// A level is reported once the interval of its solvable rate lies wholly below this.
const LEAST_SOLVABLE: f64 = 0.5;

/// The warnings for every level, holdouts included. They come from the simulator, even if a game plays the episodes.
pub fn level_warnings(experiment: &Experiment, profile: &Profile, evaluator: &dyn Evaluator) -> Vec<Warning> {
    let Some(simulator) = evaluator.simulator() else { return Vec::new() };
    let warn = |(level, name): (usize, &String)| {
        let way = free_route(simulator, profile, level, name)
            .or_else(|| unsolvable(experiment, simulator, profile, level, name));
        let found = seen_at_start(experiment, simulator, profile, level, name).into_iter().chain(way);
        found.map(|found| Warning { levels: vec![name.clone()], ..found }).collect::<Vec<_>>()
    };
    let of_levels = experiment.all_levels().map(|level| &level.name).enumerate().flat_map(warn);
    overridden_genes(experiment).into_iter().chain(of_levels).collect()
}

fn free_route(simulator: &Simulator, profile: &Profile, level: usize, name: &str) -> Option<Warning> {
    let route = simulator.free_route(profile, level)?;
    let message = format!(
        "`{name}` has a free route: a way of {:.0} m through its goals that no patrol ever sees or hears.",
        route.length
    );
    let help = "A player who finds it needs no timing. Draw it with `guardtune solve EXPERIMENT --profile RUN/best.yaml \
                --level NAME --out way.png`, and unless it is meant, close it or send a patrol past it.";
    Some(Warning::new(WarningCode::FreeRoute, message, help))
}

fn unsolvable(
    experiment: &Experiment,
    simulator: &Simulator,
    profile: &Profile,
    level: usize,
    name: &str,
) -> Option<Warning> {
    let (mut solved, mut tried) = (0, 0);
    while tried < if solved == 0 { FEWEST_MOMENTS } else { MOST_MOMENTS } {
        let jobs: Vec<_> = moment_jobs(experiment, Purpose::Analysis, 0, level, tried..tried + BATCH).collect();
        let solutions = simulator.solve(slice::from_ref(profile), &jobs);
        solved += solutions.iter().filter(|solution| solution.is_solved()).count();
        tried += BATCH;
        // More moments can only add to those that are solved.
        if Estimate::share(solved as f64 / MOST_MOMENTS as f64, MOST_MOMENTS).high >= Some(LEAST_SOLVABLE) {
            return None;
        }
    }
    let (often, count) =
        if solved == 0 { ("cannot", "none".to_owned()) } else { ("can seldom", format!("only {solved}")) };
    let message = format!(
        "`{name}` {often} be ghosted: with full knowledge of the patrols, a way that no guard notices was found in \
         {count} of {tried} starting moments."
    );
    let help = "Unless being noticed is meant, add cover or a gap in the patrols, or a target on `solvable_rate`. \
                `guardtune solve` measures it.";
    Some(Warning::new(WarningCode::Unsolvable, message, help))
}
