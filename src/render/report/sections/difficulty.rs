//! The curve of difficulty, along the sections of a level or the levels of a campaign.

use minijinja::{Value, context};

use crate::render::estimates::EstimateText;
use crate::render::picture::{legend, svg};
use crate::render::report::charts::{catch_curve_legend, difficulty_chart};
use crate::store::run::FinishedRun;
use crate::tuning::{Estimate, Metric};
use crate::world::{Intruder, Level};

/// The curve along the levels that were tuned for, if the experiment treats them as a campaign.
pub fn campaign(run: &FinishedRun) -> Option<Value> {
    let levels: Vec<&Level> = Level::wholes(&run.experiment.levels).collect();
    let is_campaign =
        !run.best.levels.is_empty() || run.experiment.targets.iter().any(|target| target.against.is_some());
    (is_campaign && levels.len() > 1).then(|| difficulty(run, &levels))
}

/// A chart and a table for each intruder, along some levels or some sections.
pub fn difficulty(run: &FinishedRun, levels: &[&Level]) -> Value {
    let unit = if levels[0].section.is_some() { "section" } else { "level" };
    let panel = |Intruder { name, .. }: &Intruder| {
        let estimates = |level: &Level, metric: Metric| -> [Estimate; 2] {
            let sides = [&run.result.before, &run.result.after];
            sides.map(|side| {
                side.levels
                    .get(&level.name)
                    .and_then(|played| played.get(name)?.get(&metric).copied())
                    .unwrap_or_default()
            })
        };
        let row = |(level, number): (&&Level, usize)| {
            let [before, after] =
                estimates(level, Metric::CatchRate).map(|it| EstimateText::new(Metric::CatchRate, &it));
            let attempts = EstimateText::new(Metric::Attempts, &estimates(level, Metric::Attempts)[1]);
            context! { number, name => level.section.is_none().then_some(&level.name), before, after, attempts }
        };
        let caught: Vec<_> = levels.iter().map(|level| estimates(level, Metric::CatchRate)).collect();
        let chart = svg(&difficulty_chart(&caught, unit, [340.0, 220.0]));
        context! { name, chart, rows => levels.iter().zip(1..).map(row).collect::<Value>() }
    };
    let panels: Value = run.experiment.intruders.iter().map(panel).collect();
    context! { unit, panels, legend => legend(&catch_curve_legend()) }
}
