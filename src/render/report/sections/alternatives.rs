//! Other guards that meet the same bands, and the genes that the targets do not pin down.

use minijinja::{Value, context};

use crate::render::estimates::{EstimateText, band};
use crate::store::run::FinishedRun;
use crate::text::{quantity, trimmed};
use crate::tuning::{Alternative, GeneResult, Holdouts, RunResult, TargetResult, UnpinnedGene};

/// None for a run that has neither.
pub fn alternatives(run: &FinishedRun) -> Value {
    let RunResult { after, holdouts, alternatives, findings, tuning, .. } = &run.result;
    if alternatives.is_empty() && findings.unpinned.is_empty() {
        return Value::from(());
    }
    let own = [&after.targets].into_iter().chain(alternatives.iter().map(|other| &other.targets));
    let mut tables = vec![table(None, own.collect())];
    for level in holdouts.keys() {
        let all: Vec<&Holdouts> = [holdouts].into_iter().chain(alternatives.iter().map(|it| &it.holdouts)).collect();
        tables.push(table(Some(level), all.into_iter().filter_map(|holdouts| holdouts.get(level)).collect()));
    }
    let gene = |gene: &GeneResult| {
        let others = alternatives.iter().filter_map(|other| other.genes.get(&gene.key).copied());
        let values: Vec<String> = [gene.after].into_iter().chain(others).map(|value| trimmed(value, 4)).collect();
        values.iter().any(|value| *value != values[0]).then(|| context! { key => gene.key, values })
    };
    let unpinned = |UnpinnedGene { gene, from, to }: &UnpinnedGene| {
        let unit = run.best.describe(gene).map_or("", |info| info.unit);
        context! { key => gene, range => format!("{} to {}", trimmed(*from, 4), quantity(*to, unit)) }
    };
    let described = |other: &Alternative| context! { number => other.alternative, description => other.description };
    context! {
        others => alternatives.iter().map(described).collect::<Value>(),
        tables,
        genes => tuning.genes.iter().filter_map(gene).collect::<Value>(),
        unpinned => findings.unpinned.iter().map(unpinned).collect::<Value>(),
    }
}

/// A row for each target, on a holdout `level` or on those that were tuned on, and a column for each profile.
fn table(level: Option<&String>, profiles: Vec<&Vec<TargetResult>>) -> Value {
    let cell = |target: &TargetResult| {
        context! { estimate => EstimateText::new(target.metric, &target.estimate), is_outside => target.is_outside() }
    };
    let row = |(at, target): (usize, &TargetResult)| {
        let cells: Value = profiles.iter().filter_map(|targets| targets.get(at)).map(cell).collect();
        context! { name => target.name, band => band(target), cells }
    };
    context! { level, rows => profiles[0].iter().enumerate().map(row).collect::<Value>() }
}
