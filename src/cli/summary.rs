//! What `tune` prints at the end.

use super::failure::Failure;
use super::{print, table};
use crate::input::Diagnostic;
use crate::render::estimates::{EstimateText, front_sentence, stop_sentence, verdict_sentence};
use crate::store::run::FinishedRun;
use crate::text::without_controls;
use crate::tuning::{Evaluation, PatrolChange, RunResult, Variation, Warning};
use crate::world::Level;

const UNEXPLAINED: &str = "The search ended outside a band. To learn why, tune with the analysis, which `--from` and `analyze: false` leave out.";

/// Prints each profile's front, targets and findings, and for a ladder its genes side by side.
pub fn print(runs: &[FinishedRun]) -> Result<(), Failure> {
    for FinishedRun { tier, result, experiment, .. } in runs {
        if let Some(front) = &result.front {
            print::out(format_args!("{}\n\n{}\n", table::front(front, &result.before), front_sentence(front)))?;
        }
        let mut lines = findings(result, Level::wholes(&experiment.levels).count() > 1);
        lines.extend((!experiment.tuning.analyze && !result.after.is_inside()).then(|| UNEXPLAINED.to_owned()));
        let lines = lines.join("\n");
        let summary = format!("{}\n\n{lines}", table::targets(Some(&result.before), &result.after));
        match tier {
            Some(tier) => print::out(format_args!("Tier {tier}\n{summary}\n"))?,
            None => print::out(summary)?,
        }
        let warnings = result.findings.warnings.iter().map(|warning| diagnostic(warning, tier.as_deref()));
        print::warnings(&warnings.collect::<Vec<_>>());
    }
    if runs[0].tier.is_some() && !runs[0].experiment.genes.is_empty() {
        print::out(format_args!("{}\n", table::ladder(runs)))?;
    }
    Ok(())
}

/// Which figures are a real game's, if any are.
pub fn source(evaluation: &Evaluation) -> Option<String> {
    let game = evaluation.game.as_ref()?;
    let exact = match &game.simulated_targets[..] {
        [] => String::new(),
        names => format!(", but for these, which are the simulator's: {}", names.join(", ")),
    };
    Some(without_controls(&format!("The figures are from the game `{}`{exact}.", game.name)))
}

/// The verdict, and a line for each conflict and each scenario that takes a target out of its band.
fn findings(result: &RunResult, has_levels: bool) -> Vec<String> {
    let RunResult { before, after, tuning, findings, alternatives, patrols, .. } = result;
    let mut lines =
        vec![format!("{} Loss {:.2} before, {:.2} after.", verdict_sentence(after), before.loss, after.loss)];
    lines.extend(stop_sentence(tuning));
    lines.extend(source(after));
    for PatrolChange { level, description, .. } in patrols.iter().flat_map(|patrols| &patrols.changes) {
        lines.push(without_controls(&if has_levels { format!("{level}: {description}") } else { description.clone() }));
    }
    if patrols.as_ref().is_some_and(|patrols| patrols.changes.is_empty()) && !after.is_inside() {
        lines.push(
            "No change to the patrols surely helped. Try a larger budget, or allow more in `patrols` and `off_limits`."
                .into(),
        );
    }
    lines.extend(findings.conflicts.iter().map(|conflict| format!("Conflict: {} {}", conflict.message, conflict.help)));
    let restored: Vec<&str> = tuning.genes.iter().filter(|gene| gene.restored).map(|gene| gene.key.as_str()).collect();
    if !restored.is_empty() {
        let keys = restored.join(", ");
        lines
            .push(format!("Left at their starting values, since changing them made no measurable difference: {keys}."));
    }
    if !findings.unpinned.is_empty() {
        let keys: Vec<&str> = findings.unpinned.iter().map(|gene| gene.gene.as_str()).collect();
        lines.push(format!("Not pinned down by the targets: {}.", keys.join(", ")));
    }
    lines.extend(alternatives.iter().map(|other| format!("Alternative {}: {}", other.alternative, other.description)));
    lines.extend(findings.robustness.iter().filter_map(|variation| out_of_band(result, variation)));
    lines
}

fn out_of_band(result: &RunResult, variation: &Variation) -> Option<String> {
    let left = variation.targets.iter().filter(|target| target.leaves_band).filter_map(|varied| {
        let metric = result.after.targets.iter().find(|target| target.name == varied.name)?.metric;
        Some(format!("{} ({})", varied.name, EstimateText::new(metric, &varied.estimate).value))
    });
    let left: Vec<String> = left.collect();
    (!left.is_empty()).then(|| format!("Out of band if {}: {}.", variation.description, left.join(", ")))
}

fn diagnostic(warning: &Warning, tier: Option<&str>) -> Diagnostic {
    let place = tier.map(|tier| format!(", tier {tier}")).unwrap_or_default();
    Diagnostic::new(format!("{} [{}{place}]", warning.message, warning.code)).help(&warning.help)
}
