//! Each level: its map, its figures, and where things happen on it.

use minijinja::{Value, context};

use super::difficulty::difficulty;
use crate::render::estimates::EstimateText;
use crate::render::map::level_figure;
use crate::render::picture::{legend, svg};
use crate::render::report::heat_maps::heat_maps;
use crate::render::report::sample::ReportSample;
use crate::tuning::{Estimates, Evaluation, Metric};
use crate::world::{BakedLevel, Level};

/// The metrics in each intruder's table.
const PLAY: [(Metric, &str); 7] = [
    (Metric::CatchRate, "Caught"),
    (Metric::GhostRate, "Ghost runs"),
    (Metric::GetawayRate, "Got away"),
    (Metric::TimeoutRate, "Out of time"),
    (Metric::ChaseTime, "Mean chase"),
    (Metric::WarningTime, "Mean warning"),
    (Metric::EpisodeTime, "Mean episode"),
];

pub fn levels(sample: &ReportSample) -> Value {
    let run = sample.run;
    let section = |(first, lead): (usize, &BakedLevel)| {
        let whole = lead.level().section.is_some().then(|| lead.sibling(lead.level().whole().clone()));
        let baked = whole.as_ref().unwrap_or(lead);
        let (figure, level) = (level_figure(baked, 660.0), baked.level());
        let played = first..=first + level.checkpoints.len();
        let sections: Vec<&Level> = sample.levels[played.clone()].iter().map(BakedLevel::level).collect();
        let play = |intruder: &str| {
            let sides = [&run.result.before, &run.result.after].map(|side| estimates(side, &level.name, intruder));
            context! { name => intruder, rows => play_rows(sides) }
        };
        context! {
            name => level.name,
            caption => figure.caption,
            map => svg(&figure.body),
            // Shrinking the wide map to a phone's width would shrink its numbers too.
            narrow_map => svg(&level_figure(baked, 296.0).body),
            legend => legend(&figure.legend),
            is_holdout => run.result.after.holdout_levels.contains(&level.name),
            intruders => run.experiment.intruders.iter().map(|intruder| play(&intruder.name)).collect::<Value>(),
            heat => heat_maps(level, &sample.sides.each_ref().map(|side| &side.levels[played.clone()])),
            difficulty => whole.as_ref().map(|_| difficulty(run, &sections)),
        }
    };
    sample
        .levels
        .iter()
        .enumerate()
        .filter(|(_, baked)| baked.level().section_number().unwrap_or(1) == 1)
        .map(section)
        .collect()
}

fn estimates<'a>(evaluation: &'a Evaluation, level: &str, intruder: &str) -> Option<&'a Estimates> {
    evaluation.levels.get(level)?.get(intruder)
}

fn play_rows(sides: [Option<&Estimates>; 2]) -> Value {
    let row = |(metric, label): (Metric, &str)| {
        let [before, after] = sides.map(|side| Some(EstimateText::new(metric, side?.get(&metric)?)));
        Some(context! { label, before => before?, after => after? })
    };
    let custom = sides[1].into_iter().flat_map(Estimates::keys).filter(|metric| metric.is_custom());
    PLAY.into_iter().chain(custom.map(|metric| (*metric, metric.name()))).filter_map(row).collect()
}
