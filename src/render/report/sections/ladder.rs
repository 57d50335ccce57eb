//! The tiers of a ladder, side by side.

use minijinja::{Value, context};

use super::commands::best_file;
use super::findings::concerns;
use super::next_steps::next_steps;
use crate::render::estimates::{EstimateText, band, verdict_sentence, verdict_word, worst_verdict};
use crate::store::run::FinishedRun;
use crate::text::{counted, trimmed};
use crate::tuning::{GeneResult, Verdict};

/// `tiers` is in the ladder's order, and not empty.
pub fn ladder(tiers: &[FinishedRun]) -> Value {
    let verdicts: Vec<Verdict> = tiers.iter().map(|tier| worst_verdict(&tier.result.after)).collect();
    let cards = tiers.iter().zip(&verdicts).map(|(tier, verdict)| {
        let sentence = verdict_sentence(&tier.result.after);
        let (file, next_steps) = (best_file(tier), next_steps(tier));
        context! { name => tier.tier, file, verdict, sentence, next_steps, concerns => concerns(tier) }
    });
    let (changed, kept): (Vec<_>, Vec<_>) = (tiers[0].result.tuning.genes.iter().enumerate())
        .partition(|&(index, gene)| values(tiers, index).any(|value| value != gene.before));
    context! {
        sentence => sentence(&verdicts),
        verdict => [Verdict::Missed, Verdict::Unclear].into_iter().find(|bad| verdicts.contains(bad)).unwrap_or(Verdict::Met),
        tiers => cards.collect::<Value>(),
        targets => targets(tiers),
        genes => changed.into_iter().map(|(index, gene)| gene_row(tiers, index, gene)).collect::<Value>(),
        kept => kept.into_iter().map(|(_, gene)| gene.key.as_str()).collect::<Value>(),
    }
}

fn sentence(verdicts: &[Verdict]) -> String {
    match verdicts.iter().filter(|&&verdict| verdict == Verdict::Met).count() {
        met if met == verdicts.len() => "Every tier meets its targets.".to_owned(),
        0 => "No tier clearly meets all its targets.".to_owned(),
        1 => format!("1 of {} clearly meets all its targets.", counted(verdicts.len(), "tier")),
        met => format!("{met} of {} clearly meet all their targets.", counted(verdicts.len(), "tier")),
    }
}

/// A row for each name that any tier has a target by.
fn targets(tiers: &[FinishedRun]) -> Value {
    let mut names: Vec<&str> = Vec::new();
    for target in tiers.iter().flat_map(|tier| &tier.result.after.targets) {
        if !names.contains(&&*target.name) {
            names.push(&target.name);
        }
    }
    let row = |name: &str| {
        let cell = |tier: &FinishedRun| {
            let target = tier.result.after.targets.iter().find(|target| target.name == name)?;
            let estimate = EstimateText::new(target.metric, &target.estimate);
            Some(context! { estimate, band => band(target), verdict => verdict_word(target) })
        };
        context! { name, cells => tiers.iter().map(cell).collect::<Value>() }
    };
    names.into_iter().map(row).collect()
}

fn gene_row(tiers: &[FinishedRun], index: usize, gene: &GeneResult) -> Value {
    let (unit, about) = tiers[0].best.describe(&gene.key).map_or(("", ""), |info| (info.unit, info.about));
    let cell = |value: f64| {
        let share = if gene.max > gene.min { (value - gene.min) / (gene.max - gene.min) } else { 1.0 };
        context! { value => trimmed(value, 4), share => trimmed(share, 3) }
    };
    let cells: Value = values(tiers, index).map(cell).collect();
    context! { key => gene.key, unit, about, before => trimmed(gene.before, 4), cells }
}

/// One gene's tuned value in each tier.
fn values(tiers: &[FinishedRun], index: usize) -> impl Iterator<Item = f64> {
    tiers.iter().filter_map(move |tier| Some(tier.result.tuning.genes.get(index)?.after))
}
