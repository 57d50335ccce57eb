//! How often a 95% interval holds the truth.

use rayon::prelude::*;

use crate::game::{Game, experiment, target};
use crate::tuning::{GateRules, JudgedTarget, Metric, Target};
use crate::{REPEATS, Row};

/// The truth of a mean or a percentile is taken from this many other episodes.
const FOR_TRUTH: u64 = 2_000_000;

pub fn rows() -> impl Iterator<Item = Row> {
    let game = Game { timeout_rates: [0.2, 0.35, 0.0], ..Game::new([0.05, 0.5, 0.95]) };
    let rates = [
        (Metric::CatchRate, Some(0), 0.05),
        (Metric::TimeoutRate, Some(0), 0.2),
        (Metric::CatchRate, Some(1), 0.5),
        (Metric::GhostRate, Some(0), 0.75),
        (Metric::CatchRate, Some(2), 0.95),
        (Metric::CatchRate, None, 0.5),
    ];
    let means = [Metric::ChaseTime, Metric::WarningTime, Metric::EpisodeTime, Metric::Chases].map(|mean| (mean, None));
    let percentiles = [(Metric::WarningTime, 10.0), (Metric::ChaseTime, 50.0), (Metric::EpisodeTime, 90.0)];
    let times = means.into_iter().chain(percentiles.map(|(metric, percent)| (metric, Some(percent))));
    let times = times.map(|(metric, percentile)| target(metric, Some(0), percentile));
    let times: Vec<_> = times.chain([target(Metric::EpisodeTime, None, None)]).collect();

    let of_times = measure(game, &times, u64::MAX, FOR_TRUTH).into_iter().map(|one| one.result.estimate.value.unwrap());
    let truths: Vec<f64> = rates.iter().map(|&(.., truth)| truth).chain(of_times).collect();
    let targets: Vec<_> = rates.iter().map(|&(rate, at, _)| target(rate, at, None)).chain(times).collect();
    [400, 4000].into_iter().flat_map(move |episodes| {
        let repeats: Vec<_> = REPEATS.into_par_iter().map(|seed| measure(game, &targets, seed, episodes)).collect();
        let row = |(at, (target, &truth)): (usize, (&Target, &f64))| {
            let holds = |repeat: &&Vec<JudgedTarget>| {
                repeat[at].interval_95.is_some_and(|[low, high]| low <= truth && truth <= high)
            };
            let (what, most) = match target.percentile {
                Some(percent) => (format!("percentile {percent} of {}", target.metric), 1.0),
                None if target.metric.is_rate() => (format!("a rate of {:.0}%", truth * 100.0), 0.97),
                None => (format!("the mean of {}", target.metric), 0.97),
            };
            let pooled = if target.intruder.is_none() { " over three intruders" } else { "" };
            let found = repeats.iter().filter(holds).count() as f64 / repeats.len() as f64;
            Row { name: format!("Covered: {what}{pooled}, {episodes} episodes"), found, wanted: 0.93..=most }
        };
        targets.iter().zip(&truths).enumerate().map(row).collect::<Vec<_>>()
    })
}

fn measure(game: Game, targets: &[Target], seed: u64, episodes: u64) -> Vec<JudgedTarget> {
    let mut rules = GateRules::default();
    (rules.max_episodes, rules.plays_all) = (episodes, true);
    game.judge(&experiment(seed, targets.to_vec()), &rules, None).targets
}
