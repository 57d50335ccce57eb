//! What each gene does around the result, and what its move from the start did.

use minijinja::{Value, context};

use crate::render::estimates::ChangeText;
use crate::store::run::FinishedRun;
use crate::text::{quantity, trimmed};
use crate::tuning::{Estimate, GeneEffect, GeneMove, TargetEffect, TargetResult};

/// How the targets change as one gene goes from one value to another.
struct EffectRow<'a> {
    gene: &'a str,
    span: [f64; 2],
    with: &'a [String],
    targets: &'a [TargetEffect],
}

pub fn effects(run: &FinishedRun) -> Value {
    let findings = &run.result.findings;
    let (skipped, effects): (Vec<_>, Vec<_>) = findings.effects.iter().partition(|effect| effect.skipped);
    let (skipped_moves, moves): (Vec<_>, Vec<_>) = findings.moves.iter().partition(|one| one.skipped);
    let skipped: Vec<&str> = skipped.iter().map(|effect| effect.gene.as_str()).collect();
    let skipped_moves: Vec<&str> = skipped_moves.iter().map(|one| one.gene.as_str()).collect();
    let effects = effects.into_iter().map(|GeneEffect { gene, from, to, targets, .. }| EffectRow {
        gene,
        span: [*from, *to],
        with: &[],
        targets,
    });
    let moves = moves.into_iter().map(|GeneMove { gene, from, to, with, targets, .. }| EffectRow {
        gene,
        span: [*from, *to],
        with,
        targets,
    });
    let [measurable, unmeasurable] = ranked(run, effects.collect());
    let [measurable_moves, other_moves] = ranked(run, moves.collect());
    let column = |target: &TargetResult| context! { name => target.name, unit => ChangeText::unit(target.metric) };
    let columns: Value = run.result.after.targets.iter().map(column).collect();
    let has_moves = !findings.moves.is_empty();
    context! { columns, measurable, unmeasurable, skipped, measurable_moves, other_moves, skipped_moves, has_moves }
}

/// The rows with a measurable change, the strongest first, and then the others.
fn ranked(run: &FinishedRun, rows: Vec<EffectRow>) -> [Vec<Value>; 2] {
    let targets = &run.result.after.targets;
    let largest = |column: usize| {
        rows.iter().filter_map(|row| row.targets.get(column)).map(size).fold(f64::MIN_POSITIVE, f64::max)
    };
    let largest: Vec<f64> = (0..targets.len()).map(largest).collect();
    // Each of a gene's effects as a share of the largest on that target, since the targets' units differ.
    let strengths = |row: &EffectRow| -> Vec<f64> {
        row.targets.iter().zip(&largest).map(|(effect, largest)| size(effect) / largest).collect()
    };
    let weight = |row: &EffectRow| strengths(row).iter().sum::<f64>();
    let (mut measurable, unmeasurable): (Vec<_>, Vec<_>) = rows.iter().partition(|row| weight(row) > 0.0);
    measurable.sort_by(|first, second| weight(second).total_cmp(&weight(first)));

    let shown = |row: &EffectRow| {
        let cells = row.targets.iter().zip(targets).zip(strengths(row)).map(|((effect, target), strength)| {
            let way = effect.measurable.then(|| if effect.change.value < Some(0.0) { "lowers" } else { "raises" });
            context! { change => ChangeText::new(target.metric, &effect.change), way, strength => trimmed(strength, 2) }
        });
        let (unit, about) = run.best.describe(row.gene).map_or(("", ""), |info| (info.unit, info.about));
        let span = format!("{} → {}", trimmed(row.span[0], 4), quantity(row.span[1], unit));
        context! { gene => row.gene, about, span, others => row.with, cells => cells.collect::<Value>() }
    };
    [measurable, unmeasurable].map(|rows| rows.into_iter().map(shown).collect())
}

/// How large an effect is, or 0 if it cannot be told from noise.
fn size(&TargetEffect { change: Estimate { value, .. }, measurable, .. }: &TargetEffect) -> f64 {
    value.filter(|_| measurable).map_or(0.0, f64::abs)
}
