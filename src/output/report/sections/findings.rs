//! What the analysis found: what could go wrong, what if the game differs, and what each gene does.

use minijinja::{Value, context};

use crate::output::reading::{Change, Reading, band, verdict_word};
use crate::output::run::FinishedRun;
use crate::output::words::{quantity, trimmed};
use crate::tuning::{Conflict, Estimate, GeneEffect, TargetEffect, TargetResult, Variation};

/// Conflicts, scenarios that take a target out of its band, and warnings.
pub fn concerns(run: &FinishedRun) -> Value {
    let findings = &run.result.findings;
    let conflicts: Vec<Value> = findings.conflicts.iter().map(|found| conflict(run, found)).collect();
    let departures: Vec<Value> = findings.robustness.iter().filter_map(|found| departure(run, found)).collect();
    let count = conflicts.len() + departures.len() + findings.warnings.len();
    // A run from before the analysis existed has found nothing because it has not looked.
    let was_analysed = count > 0 || !findings.robustness.is_empty();
    context! { conflicts, departures, warnings => findings.warnings, count, was_analysed }
}

fn conflict(run: &FinishedRun, conflict: &Conflict) -> Value {
    let nearest = conflict.nearest.iter().filter_map(|nearest| {
        let target = target(run, &nearest.name)?;
        let [reached, alone] = [&nearest.estimate, &nearest.alone].map(|found| Reading::new(target.metric, found));
        Some(context! { name => target.name, band => band(target), reached, alone })
    });
    let bounds = conflict.genes_at_bounds.iter().map(|found| {
        let value = quantity(found.value, run.best.describe(&found.gene).map_or("", |info| info.unit));
        context! { gene => found.gene, bound => found.bound, value, set_by_ladder => found.set_by_ladder }
    });
    let Conflict { cause, message, help, .. } = conflict;
    context! { cause, message, help, nearest => nearest.collect::<Value>(), bounds => bounds.collect::<Value>() }
}

fn departure(run: &FinishedRun, variation: &Variation) -> Option<Value> {
    let left = variation.targets.iter().filter(|varied| varied.leaves_band).filter_map(|varied| {
        let target = target(run, &varied.name)?;
        let value = Reading::new(target.metric, &varied.estimate).value;
        Some(context! { name => target.name, band => band(target), value })
    });
    let targets: Vec<Value> = left.collect();
    (!targets.is_empty()).then(|| context! { description => variation.description, targets })
}

pub fn what_if(run: &FinishedRun) -> Value {
    let targets = &run.result.after.targets;
    let column = |target: &TargetResult| {
        let tuned = Reading::new(target.metric, &target.estimate);
        context! { name => target.name, band => band(target), tuned, verdict => verdict_word(target) }
    };
    let row = |variation: &Variation| {
        let cell = |target: &TargetResult| {
            let varied = variation.targets.iter().find(|varied| varied.name == target.name)?;
            Some(
                context! { reading => Reading::new(target.metric, &varied.estimate), leaves => varied.leaves_band, shift => Change::new(target.metric, &varied.shift) },
            )
        };
        context! { description => variation.description, cells => targets.iter().map(cell).collect::<Value>() }
    };
    let rows: Value = run.result.findings.robustness.iter().map(row).collect();
    context! { columns => targets.iter().map(column).collect::<Value>(), rows }
}

pub fn effects(run: &FinishedRun) -> Value {
    let (effects, targets) = (&run.result.findings.effects, &run.result.after.targets);
    let largest = |column: usize| {
        effects.iter().filter_map(|effect| effect.targets.get(column)).map(size).fold(f64::MIN_POSITIVE, f64::max)
    };
    let largest: Vec<f64> = (0..targets.len()).map(largest).collect();
    // Each of a gene's effects as a share of the largest on that target, since the targets' units differ.
    let strengths = |gene: &GeneEffect| -> Vec<f64> {
        gene.targets.iter().zip(&largest).map(|(effect, largest)| size(effect) / largest).collect()
    };
    let weight = |gene: &GeneEffect| strengths(gene).iter().sum::<f64>();
    let (mut telling, idle): (Vec<_>, Vec<_>) = effects.iter().partition(|gene| weight(gene) > 0.0);
    telling.sort_by(|first, second| weight(second).total_cmp(&weight(first)));

    let row = |gene: &GeneEffect| {
        let cells = gene.targets.iter().zip(targets).zip(strengths(gene)).map(|((effect, target), strength)| {
            let way = effect.measurable.then(|| if effect.change.value < Some(0.0) { "lowers" } else { "raises" });
            context! { change => Change::new(target.metric, &effect.change), way, strength => trimmed(strength, 2) }
        });
        let (unit, about) = run.best.describe(&gene.gene).map_or(("", ""), |info| (info.unit, info.about));
        let span = format!("{} → {}", trimmed(gene.from, 4), quantity(gene.to, unit));
        context! { gene => gene.gene, about, span, cells => cells.collect::<Value>() }
    };
    let column = |target: &TargetResult| context! { name => target.name, unit => Change::unit(target.metric) };
    let [telling, idle] = [telling, idle].map(|genes| genes.into_iter().map(row).collect::<Value>());
    context! { columns => targets.iter().map(column).collect::<Value>(), telling, idle }
}

/// How large an effect is, or 0 if it cannot be told from noise.
fn size(&TargetEffect { change: Estimate { value, .. }, measurable, .. }: &TargetEffect) -> f64 {
    value.filter(|_| measurable).map_or(0.0, f64::abs)
}

fn target<'a>(run: &'a FinishedRun, name: &str) -> Option<&'a TargetResult> {
    run.result.after.targets.iter().find(|target| target.name == name)
}
