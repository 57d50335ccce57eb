//! What a level does that no search can undo: overriding a gene, or starting the intruder in plain view.

use super::findings::{Warning, WarningCode};
use super::words::percent;
use crate::brain::{Profile, split_level};
use crate::tuning::evaluate::{Purpose, Simulator, moment_jobs};
use crate::tuning::experiment::Experiment;
use crate::tuning::score::Metric;
use crate::tuning::stats::Estimate;
use crate::world::{Level, Placement};

/// The starting moments that are looked at.
const MOMENTS: u64 = 40;
/// A level is reported once the interval of the share of them in plain view lies wholly above this.
const OFTEN: f64 = 0.25;

/// A warning for each gene that no guard on the levels uses.
pub fn overridden_genes(experiment: &Experiment) -> Vec<Warning> {
    let warn = |key: &String| {
        let (cause, help) = overridden(experiment, key)?;
        let message = format!("The gene `{key}` can change nothing, because {cause}.");
        Some(Warning::new(WarningCode::OverriddenGene, message, format!("Remove the gene, or {help}.")))
    };
    experiment.genes.iter().map(|gene| &gene.key).filter_map(warn).collect()
}

/// Why a gene has no effect, and how to give it one.
fn overridden(experiment: &Experiment, key: &str) -> Option<(String, String)> {
    let ((of_kind, plain), of_level) = (experiment.profile.parts_of(key), split_level(key).map(|(level, _)| level));
    let is_gene = |key: String| experiment.genes.iter().any(|gene| gene.key == key);
    let sets_its_own = |name: &String| {
        let kind = experiment.profile.kinds.iter().find(|kind| kind.name == *name);
        is_gene(format!("kinds.{name}.{plain}"))
            || !is_gene(format!("kinds.{name}.{plain}.times")) && kind.is_some_and(|kind| kind.changes.replaces(plain))
    };
    let uses = |guard: &&Placement| match of_kind {
        Some(kind) => guard.kind.as_deref() == Some(kind),
        None => !guard.kind.as_ref().is_some_and(sets_its_own),
    };
    let applies = |Level { name, .. }: &&Level| match of_level {
        Some(level) => name == level,
        None => !is_gene(format!("levels.{name}.{key}")) && experiment.profile.level_value(name, key).is_none(),
    };
    let levels: Vec<&Level> = Level::wholes(&experiment.levels).filter(applies).collect();
    let all = || levels.iter().flat_map(|level| &level.guards);
    let of_its_kind: Vec<&Placement> = all().filter(uses).collect();
    let guards: Vec<&Placement> = of_its_kind.iter().copied().filter(|guard| !guard.set.replaces(plain)).collect();
    // `notice_time` is measured on the base profile, whoever stands on the levels.
    let is_timed = of_kind.is_none() && experiment.targets.iter().any(|target| target.metric == Metric::NoticeTime);
    let has_own_waits = |guard: &&Placement| {
        guard.follows.is_some() || (0..guard.route.len()).all(|stop| guard.wait_at(stop).is_some())
    };
    let is_fuzzy = |kind: Option<&String>| {
        let key = kind.map_or("awareness.model".to_owned(), |kind| format!("kinds.{kind}.awareness.model"));
        experiment.profile.choice(&key).is_none_or(|model| model == "fuzzy")
    };
    let kinds = || guards.iter().map(|guard| guard.kind.as_ref()).chain(is_timed.then_some(None));
    Some(match of_kind {
        _ if levels.is_empty() && of_level.is_none() => {
            ("every level has its own value".into(), "add `per_level: true`".into())
        }
        _ if all().next().is_none() => return None,
        Some(kind) if of_its_kind.is_empty() => (
            format!("no guard on {} is a `{kind}`", of_level.map_or("the levels", |_| "that level")),
            "give a guard that `kind`".into(),
        ),
        _ if guards.is_empty() && !of_its_kind.is_empty() && !is_timed => (
            "each guard that would use it has its own value under `set`".into(),
            "write those as `{times: FACTOR}`".into(),
        ),
        None if guards.is_empty() && !is_timed => {
            ("every guard is of a kind that sets its own value".into(), format!("tune `kinds.NAME.{key}` instead"))
        }
        _ if plain == "patrol.wait" && guards.iter().all(has_own_waits) => {
            ("the levels give every stop its own time under `waits`".into(), "remove `waits` from a guard".into())
        }
        _ if plain.starts_with("fuzzy.") && !kinds().any(is_fuzzy) => {
            ("no guard's `awareness.model` is `fuzzy`".into(), "set `awareness.model: fuzzy`".into())
        }
        _ => return None,
    })
}

/// A warning if a guard often sees the intruder as soon as an episode begins.
pub fn seen_at_start(
    experiment: &Experiment,
    simulator: &Simulator,
    profile: &Profile,
    level: usize,
    name: &str,
) -> Option<Warning> {
    let jobs: Vec<_> = moment_jobs(experiment, Purpose::Analysis, 0, level, 0..MOMENTS).collect();
    let seen = simulator.seen_at_start(profile, &jobs).into_iter().filter(|&is_seen| is_seen).count();
    let share = seen as f64 / MOMENTS as f64;
    (Estimate::share(share, MOMENTS).low > Some(OFTEN)).then(|| {
        let message = format!(
            "On `{name}`, the intruder starts in plain view: a guard sees it at once in {} of {MOMENTS} starting moments.",
            percent(share)
        );
        Warning::new(WarningCode::SeenAtStart, message, "Move the start behind cover, or move or turn the guard that sees it.")
    })
}
