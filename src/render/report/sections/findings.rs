//! What the analysis found: what could go wrong, and what if the game differs.

use minijinja::{Value, context};

use crate::render::estimates::{ChangeText, EstimateText, band, verdict_word};
use crate::store::run::FinishedRun;
use crate::text::quantity;
use crate::tuning::{Conflict, TargetResult, Variation};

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
        let [reached, alone] = [&nearest.estimate, &nearest.alone].map(|found| EstimateText::new(target.metric, found));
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
        let value = EstimateText::new(target.metric, &varied.estimate).value;
        Some(context! { name => target.name, band => band(target), value })
    });
    let targets: Vec<Value> = left.collect();
    (!targets.is_empty()).then(|| context! { description => variation.description, targets })
}

pub fn what_if(run: &FinishedRun) -> Value {
    let targets = &run.result.after.targets;
    let column = |target: &TargetResult| {
        let tuned = EstimateText::new(target.metric, &target.estimate);
        context! { name => target.name, band => band(target), tuned, verdict => verdict_word(target) }
    };
    let row = |variation: &Variation| {
        let cell = |target: &TargetResult| {
            let varied = variation.targets.iter().find(|varied| varied.name == target.name)?;
            Some(
                context! { estimate => EstimateText::new(target.metric, &varied.estimate), leaves => varied.leaves_band, shift => ChangeText::new(target.metric, &varied.shift) },
            )
        };
        context! { description => variation.description, cells => targets.iter().map(cell).collect::<Value>() }
    };
    let rows: Value = run.result.findings.robustness.iter().map(row).collect();
    context! { columns => targets.iter().map(column).collect::<Value>(), rows }
}

fn target<'a>(run: &'a FinishedRun, name: &str) -> Option<&'a TargetResult> {
    run.result.after.targets.iter().find(|target| target.name == name)
}
