//! Results as aligned columns.

use crate::render::estimates::{EstimateText, band, status_reason, verdict_word};
use crate::store::run::FinishedRun;
use crate::text::without_controls;
use crate::tuning::{Evaluation, Experiment, Front, FrontPoint, GeneResult, Metric, TargetResult};
use crate::world::Level;

const PLAY: [(Metric, &str); 7] = [
    (Metric::CatchRate, "caught"),
    (Metric::GhostRate, "ghost"),
    (Metric::GetawayRate, "getaway"),
    (Metric::TimeoutRate, "timeout"),
    (Metric::ChaseTime, "chase"),
    (Metric::WarningTime, "warning"),
    (Metric::EpisodeTime, "episode"),
];

/// Each target, with its value `before` too if there is one.
pub fn targets(before: Option<&Evaluation>, after: &Evaluation) -> String {
    let read = |target: &TargetResult| EstimateText::new(target.metric, &target.estimate);
    let values: &[&str] = if before.is_some() { &["before", "after"] } else { &["value"] };
    let headings = [&["target", "band"], values, &["95% interval", "verdict"]].concat();
    let row = |(index, target): (usize, &TargetResult)| {
        let earlier =
            before.map(|before| before.targets.get(index).map(|target| read(target).value).unwrap_or_default());
        let EstimateText { value, interval, .. } = read(target);
        [target.name.clone(), band(target)]
            .into_iter()
            .chain(earlier)
            .chain([value, interval, verdict_word(target).to_owned()])
            .collect()
    };
    align(&headings, after.targets.iter().enumerate().map(row).collect())
}

/// How each intruder fared on each level, in the experiment's order.
pub fn play(evaluation: &Evaluation, experiment: &Experiment) -> String {
    let measured = evaluation.intruders.values().take(1).flat_map(|estimates| estimates.keys());
    let custom = measured.filter(|metric| metric.is_custom()).map(|metric| (*metric, metric.name()));
    let names = || evaluation.levels.keys();
    let has_sections = names().any(|name| names().any(|whole| Level::names_a_section(name, whole)));
    let attempts = has_sections.then_some((Metric::Attempts, "attempts"));
    let columns: Vec<(Metric, &str)> = PLAY.into_iter().chain(attempts).chain(custom).collect();
    let headings: Vec<&str> =
        ["level", "intruder"].into_iter().chain(columns.iter().map(|&(_, heading)| heading)).collect();
    let mut rows = Vec::new();
    let mut levels: Vec<_> = evaluation.levels.iter().collect();
    levels.sort_by_key(|(name, _)| {
        experiment.all_levels().position(|level| [&level.whole().name, &level.name].contains(name))
    });
    for (level, played) in levels {
        let label =
            if evaluation.holdout_levels.contains(level) { format!("{level} (holdout)") } else { level.clone() };
        for (intruder, estimates) in experiment.intruders.iter().filter_map(|one| played.get_key_value(&one.name)) {
            let value = |metric| estimates.get(&metric).map(|estimate| EstimateText::new(metric, estimate).value);
            let values = columns.iter().map(|&(metric, _)| value(metric).unwrap_or_default());
            rows.push([label.clone(), intruder.clone()].into_iter().chain(values).collect());
        }
    }
    align(&headings, rows)
}

/// Each gene's value in the starting profile and in each tier.
pub fn ladder(runs: &[FinishedRun]) -> String {
    let tiers = runs.iter().filter_map(|run| run.tier.as_deref());
    let headings: Vec<&str> = ["gene", "start"].into_iter().chain(tiers).collect();
    let row = |(index, gene): (usize, &GeneResult)| {
        let values = runs
            .iter()
            .map(|run| run.result.tuning.genes.get(index).map(|gene| gene.after.to_string()).unwrap_or_default());
        [gene.key.clone(), gene.before.to_string()].into_iter().chain(values).collect()
    };
    align(&headings, runs[0].result.tuning.genes.iter().enumerate().map(row).collect())
}

/// Each point of a front with its goals, below the starting profile.
pub fn front(front: &Front, before: &Evaluation) -> String {
    let goals = |targets: &[TargetResult]| -> Vec<String> {
        let read = |target: &TargetResult| match EstimateText::new(target.metric, &target.estimate) {
            EstimateText { value, interval } if interval.is_empty() => value,
            EstimateText { value, interval } => format!("{value} ({interval})"),
        };
        targets.iter().filter(|target| target.goal.is_some()).map(read).collect()
    };
    let row = |point: &FrontPoint| {
        let standing = format!("{} {}", point.standing, status_reason(point)).trim_end().to_owned();
        [vec![point.point.to_string(), standing], goals(&point.targets)].concat()
    };
    let start = [vec!["start".to_owned(), String::new()], goals(&before.targets)].concat();
    let headings: Vec<&str> = ["point", "standing"].into_iter().chain(front.goals.iter().map(String::as_str)).collect();
    align(&headings, std::iter::once(start).chain(front.points.iter().map(row)).collect())
}

/// The first two columns go to the left and the rest to the right.
pub fn align(headings: &[&str], mut rows: Vec<Vec<String>>) -> String {
    rows.insert(0, headings.iter().map(|&heading| heading.to_owned()).collect());
    rows.iter_mut().flatten().for_each(|cell| *cell = without_controls(cell));
    let widest = |column: usize| rows.iter().map(|row| console::measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let side = |column| if column < 2 { console::Alignment::Left } else { console::Alignment::Right };
        let cells =
            row.iter().enumerate().map(|(column, cell)| console::pad_str(cell, widths[column], side(column), None));
        cells.collect::<Vec<_>>().join("  ")
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
