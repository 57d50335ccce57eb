//! The first screen: the verdict, the targets and what changed.

use minijinja::{Value, context};

use super::commands::best_file;
use super::next_steps::next_steps;
use crate::render::estimates::{EstimateText, band, verdict_sentence, verdict_word, worst_verdict};
use crate::render::picture::{legend, svg};
use crate::render::report::charts;
use crate::store::run::FinishedRun;
use crate::text::{grouped, trimmed};
use crate::tuning::{GeneResult, Target, TargetResult};
use crate::world::{Level, SIM_VERSION};

pub fn summary(run: &FinishedRun) -> Value {
    let (before, after) = (&run.result.before, &run.result.after);
    let levels: Vec<&str> = Level::wholes(&run.experiment.levels).map(|level| level.name.as_str()).collect();
    context! {
        tier => run.tier,
        file => best_file(run),
        levels => levels.join(", "),
        sentence => verdict_sentence(after),
        verdict => worst_verdict(after),
        episodes => grouped(after.episodes),
        episodes_before => (before.episodes != after.episodes).then(|| grouped(before.episodes)),
        loss_before => format!("{:.2}", before.loss),
        loss_after => format!("{:.2}", after.loss),
        game => after.game,
        seed => after.seed,
        sim_version => after.sim_version,
        own_sim_version => SIM_VERSION,
    }
}

pub fn targets(run: &FinishedRun) -> Value {
    let row = |(before, after): (&TargetResult, &TargetResult)| {
        context! {
            name => after.name,
            band => band(after),
            is_simulated => run.result.after.game.as_ref().is_some_and(|game| game.simulated_targets.contains(&after.name)),
            before => EstimateText::new(before.metric, &before.estimate),
            after => EstimateText::new(after.metric, &after.estimate),
            verdict => verdict_word(after),
            strip => svg(&charts::target_strip(before, after, 270.0)),
        }
    };
    let rows: Value = run.result.before.targets.iter().zip(&run.result.after.targets).map(row).collect();
    context! { rows, next_steps => next_steps(run), legend => legend(&charts::target_legend()), min_samples => Target::MIN_SAMPLES }
}

pub fn changes(run: &FinishedRun) -> Value {
    let (mut changed, kept): (Vec<_>, Vec<_>) =
        run.result.tuning.genes.iter().partition(|gene| gene.before != gene.after);
    let travel = |gene: &GeneResult| (gene.after - gene.before).abs() / (gene.max - gene.min);
    let moves = &run.result.findings.moves;
    let is_idle = |gene: &GeneResult| moves.iter().any(|one| one.gene == gene.key && one.idle);
    changed
        .sort_by(|first, second| is_idle(first).cmp(&is_idle(second)).then(travel(second).total_cmp(&travel(first))));
    let any_idle = changed.iter().any(|gene| is_idle(gene));
    let row = |gene: &GeneResult| {
        let info = run.best.describe(&gene.key).ok();
        context! {
            key => gene.key,
            idle => is_idle(gene),
            about => info.as_ref().map_or("", |info| info.about),
            unit => info.as_ref().map_or("", |info| info.unit),
            before => trimmed(gene.before, 4),
            after => trimmed(gene.after, 4),
        }
    };
    let [restored, kept] = [true, false].map(|restored| -> Vec<&str> {
        kept.iter().filter(|gene| gene.restored == restored).map(|gene| gene.key.as_str()).collect()
    });
    context! { rows => changed.into_iter().map(row).collect::<Value>(), any_idle, restored, kept, has_genes => !run.experiment.genes.is_empty() }
}
