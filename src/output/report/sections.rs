//! What each section of the page says.

use minijinja::{Value, context};

use super::charts;
use crate::output::map::level_figure;
use crate::output::picture::{Key, Picture};
use crate::output::reading::{Reading, band, verdict_sentence, verdict_word, worst_verdict};
use crate::output::run::FinishedRun;
use crate::output::words::{counted, grouped, trimmed};
use crate::tuning::{Estimates, Evaluation, GeneResult, Metric, Target, TargetResult};
use crate::world::BakedLevel;

/// The metrics in each intruder's table.
const PLAY: [(Metric, &str); 7] = [
    (Metric::CatchRate, "Caught"),
    (Metric::GhostRate, "Never chased"),
    (Metric::GetawayRate, "Got away"),
    (Metric::TimeoutRate, "Out of time"),
    (Metric::ChaseTime, "Mean chase"),
    (Metric::WarningTime, "Mean warning"),
    (Metric::EpisodeTime, "Mean episode"),
];

pub fn summary(run: &FinishedRun) -> Value {
    let (before, after) = (&run.result.before, &run.result.after);
    let levels: Vec<&str> = run.experiment.levels.iter().map(|level| level.name.as_str()).collect();
    context! {
        levels => levels.join(", "),
        sentence => verdict_sentence(after),
        verdict => worst_verdict(after),
        episodes => grouped(after.episodes),
        loss_before => format!("{:.2}", before.loss),
        loss_after => format!("{:.2}", after.loss),
        seed => after.seed,
        sim_version => after.sim_version,
        version => env!("CARGO_PKG_VERSION"),
    }
}

pub fn targets(run: &FinishedRun) -> Value {
    let row = |(before, after): (&TargetResult, &TargetResult)| {
        context! {
            name => after.name,
            band => band(after),
            before => Reading::new(before.metric, &before.estimate),
            after => Reading::new(after.metric, &after.estimate),
            verdict => verdict_word(after),
            strip => svg(&charts::target_strip(before, after, 270.0)),
        }
    };
    let rows: Value = run.result.before.targets.iter().zip(&run.result.after.targets).map(row).collect();
    context! { rows, legend => legend(&charts::target_legend()), min_samples => Target::MIN_SAMPLES }
}

pub fn changes(run: &FinishedRun) -> Value {
    let (mut changed, kept): (Vec<_>, Vec<_>) =
        run.result.tuning.genes.iter().partition(|gene| gene.before != gene.after);
    let travel = |gene: &GeneResult| (gene.after - gene.before).abs() / (gene.max - gene.min);
    changed.sort_by(|first, second| travel(second).total_cmp(&travel(first)));
    let row = |gene: &GeneResult| {
        let info = run.best.describe(&gene.key).ok();
        context! {
            key => gene.key,
            about => info.as_ref().map_or("", |info| info.about),
            unit => info.as_ref().map_or("", |info| info.unit),
            before => trimmed(gene.before, 4),
            after => trimmed(gene.after, 4),
        }
    };
    let kept: Vec<&str> = kept.iter().map(|gene| gene.key.as_str()).collect();
    context! { rows => changed.into_iter().map(row).collect::<Value>(), kept }
}

pub fn search(run: &FinishedRun) -> Value {
    let tuning = &run.result.tuning;
    // Shrinking the wide chart to a phone's width would shrink its labels too.
    let [wide, narrow] = [[1140.0, 320.0], [350.0, 260.0]].map(|size| charts::loss_figure(&run.history, size));
    context! {
        title => wide.title,
        caption => wide.caption,
        wide => svg(&wide.body),
        narrow => svg(&narrow.body),
        legend => legend(&wide.legend),
        optimizer => tuning.optimizer,
        genomes => counted(run.genomes.len(), "genome"),
        episodes => grouped(tuning.episodes),
    }
}

pub fn genes(run: &FinishedRun) -> Value {
    let figure = charts::genes_figure(run);
    let panels: Value = charts::gene_panels(run).iter().map(svg).collect();
    context! { title => figure.title, caption => figure.caption, panels, legend => legend(&figure.legend) }
}

pub fn levels(run: &FinishedRun, levels: &[BakedLevel]) -> Value {
    let section = |level: &BakedLevel| {
        let (figure, name) = (level_figure(level, 660.0), &level.level().name);
        let play = |intruder: &str| {
            let sides = [&run.result.before, &run.result.after].map(|side| estimates(side, name, intruder));
            context! { name => intruder, rows => play_rows(sides) }
        };
        context! {
            name,
            caption => figure.caption,
            map => svg(&figure.body),
            legend => legend(&figure.legend),
            is_holdout => run.result.after.holdout_levels.contains(name),
            intruders => run.experiment.intruders.iter().map(|intruder| play(&intruder.name)).collect::<Value>(),
        }
    };
    levels.iter().map(section).collect()
}

fn estimates<'a>(evaluation: &'a Evaluation, level: &str, intruder: &str) -> Option<&'a Estimates> {
    evaluation.levels.get(level)?.get(intruder)
}

fn play_rows(sides: [Option<&Estimates>; 2]) -> Value {
    let row = |(metric, label): (Metric, &str)| {
        let [before, after] = sides.map(|side| Some(Reading::new(metric, side?.get(&metric)?)));
        Some(context! { label, before => before?, after => after? })
    };
    PLAY.into_iter().filter_map(row).collect()
}

fn legend(keys: &[Key]) -> Value {
    keys.iter().map(|key| context! { sample => svg(&key.sample), label => key.label }).collect()
}

fn svg(picture: &Picture) -> Value {
    Value::from_safe_string(picture.element())
}
