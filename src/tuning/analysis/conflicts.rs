//! Why targets were missed: they cannot all be met, or the search stopped short.

use std::collections::BTreeSet;

use super::context::AnalysisContext;
use super::findings::{Cause, Conflict, End, GeneAtBound, GeneEffect, Nearest, Warning, WarningCode};
use super::probes;
use super::probes::TargetProbe;
use super::words::{band, listed, named, with_unit};
use crate::tuning::experiment::Experiment;
use crate::tuning::score::{Metric, Target};

/// A gene within this share of its range from a bound sits at it. The pull can hold it that far off.
const AT_BOUND: f64 = 0.02;

/// What is known of the missed targets.
pub struct MissedTargets<'a> {
    pub context: &'a AnalysisContext<'a>,
    pub effects: &'a [GeneEffect],
    /// One for each missed target, or none if the search was too small to learn from.
    pub probes: &'a [TargetProbe],
    /// Whether the targets together could do clearly better.
    pub could_improve: bool,
}

impl MissedTargets<'_> {
    /// The conflicts, and a warning about the missed targets that none of them accounts for.
    pub fn explain(&self) -> (Vec<Conflict>, Option<Warning>) {
        let contradictions = contradictions(self.context.experiment);
        let is_open = |target: &usize| !contradictions.iter().any(|pair| pair.contains(target));
        let opposed =
            self.probes.iter().filter(|probe| is_open(&probe.target) && probe.is_reached && !self.could_improve);
        let opposed = opposed.filter(|probe| !probe.harmed.is_empty());
        let opposed = merged(opposed.map(|probe| probe.harmed.iter().copied().chain([probe.target]).collect()));

        let mut conflicts: Vec<_> = contradictions.iter().map(|&pair| self.contradictory(pair)).collect();
        conflicts.extend(opposed.iter().map(|group| self.opposed(group)));
        let mut others = Vec::new();
        for target in probes::missed(self.context).into_iter().filter(is_open) {
            let (name, probe) = (&self.target(target).name, self.probes.iter().find(|probe| probe.target == target));
            let unreached = probe.filter(|probe| !probe.is_reached);
            let obstructed =
                self.obstructed(target, probe.is_some()).filter(|_| probe.is_none_or(|probe| !probe.is_reached));
            conflicts.extend(obstructed.or_else(|| unreached.map(|probe| self.out_of_reach(probe))));
            if !conflicts.iter().any(|found| found.targets.contains(name)) {
                others.push(name.clone());
            }
        }
        (conflicts, (!others.is_empty()).then(|| self.small_budget(others)))
    }

    /// The conflict of a target that a level or a game keeps from its band, as an earlier warning has shown.
    fn obstructed(&self, at: usize, was_searched_for: bool) -> Option<Conflict> {
        let (target, genes) = (self.target(at), self.context.experiment.genes.len());
        let coded = |code| self.context.warnings.iter().filter(move |warning| warning.code == code);
        let is_too_hard =
            probes::direction_to_band(self.context, at).is_some_and(|way| way * target.metric.hardness() < 0.0);
        let levels =
            || self.context.experiment.levels.iter().map(|level| &level.name).filter(|name| target.covers(name));
        let seen =
            coded(WarningCode::SeenAtStart).find(|seen| is_too_hard && levels().any(|name| seen.levels.contains(name)));
        let is_all_overridden =
            coded(WarningCode::OverriddenGene).count() == genes && target.metric != Metric::NoticeTime;
        let overridden = coded(WarningCode::OverriddenGene).find(|_| is_all_overridden);
        let overridden = overridden.filter(|_| self.context.experiment.evolving_patrols().is_none());
        let unheeded = coded(WarningCode::SameOutcomes).next();
        let causes = [(Cause::Overridden, overridden), (Cause::SeenAtStart, seen), (Cause::OutOfReach, unheeded)];
        let (cause, warning) = causes.into_iter().find_map(|(cause, warning)| Some((cause, warning?)))?;
        let mut message = format!("`{}` is not in its band ({}). {}", target.name, band(target), warning.message);
        if cause == Cause::SeenAtStart && !was_searched_for && genes > 0 {
            message += " The run was too small to tell whether the genes could make up for that.";
        }
        Some(self.conflict(cause, &[at], message, &warning.help))
    }

    fn contradictory(&self, pair: [usize; 2]) -> Conflict {
        let asked = listed(pair.map(|at| format!("`{}` ({})", self.target(at).name, band(self.target(at)))));
        let message = format!("{asked} cannot both hold, whatever the guards do.");
        self.conflict(Cause::Contradictory, &pair, message, "Change one of the two bands.")
    }

    fn opposed(&self, group: &[usize]) -> Conflict {
        let names = named(group.iter().map(|&at| &self.target(at).name));
        let reached = listed(group.iter().map(|&at| {
            let (target, value) = (self.target(at), self.context.validated(at).value);
            format!(
                "{} (wanted: {})",
                value.map_or("no value".to_owned(), |value| with_unit(target.metric, value)),
                band(target)
            )
        }));
        let message =
            format!("{names} pull against each other: helping one harms another. The best balance found is {reached}.");
        let help = "Widen a band, weight the target that matters most, or add a gene that acts on one of them alone.";
        self.conflict(Cause::Opposed, group, message, help)
    }

    fn out_of_reach(&self, probe: &TargetProbe) -> Conflict {
        let target = self.target(probe.target);
        let (name, band) = (&target.name, band(target));
        let message = match probe.nearest.value.filter(|_| target.has_enough(&probe.nearest)) {
            Some(nearest) => format!(
                "`{name}` seems out of the genes' reach: a search for it alone came no nearer to its band ({band}) \
                 than {}.",
                with_unit(target.metric, nearest)
            ),
            None => format!("`{name}` is out of the genes' reach: too few episodes had a chase to measure it."),
        };
        let help = "Widen the genes' bounds, add a gene that acts on it, or change the level or the band.";
        self.conflict(Cause::OutOfReach, &[probe.target], message, help)
    }

    fn small_budget(&self, targets: Vec<String>) -> Warning {
        let (names, budget) = (named(&targets), self.context.experiment.tuning.budget);
        let has_patrols = self.context.experiment.evolving_patrols().is_some();
        let why = if has_patrols {
            "other patrols may yet do better"
        } else if self.probes.is_empty() {
            "the run was too small to tell whether that can be helped"
        } else {
            "better profiles seem to lie near the result"
        };
        let message = format!("The search missed {names} with a budget of {budget} episodes, and {why}.");
        let is_sparse = |at: usize| !self.target(at).has_enough(&self.context.validated(at));
        let sparse =
            probes::missed(self.context).into_iter().filter(|&at| is_sparse(at)).map(|at| &self.target(at).name);
        let sparse: Vec<_> = sparse.filter(|name| targets.contains(name)).collect();
        let other = if has_patrols { "let more change under `patrols`" } else { "tune fewer genes" };
        let mut help = format!("Raise `tuning.budget`, or {other}.");
        if !sparse.is_empty() {
            help += &format!(" For {}, there were too few samples to judge: raise `tuning.validation`.", named(sparse));
        }
        Warning { targets, ..Warning::new(WarningCode::SmallBudget, message, &help) }
    }

    fn conflict(&self, cause: Cause, targets: &[usize], mut message: String, help: &str) -> Conflict {
        let nearest = |&at: &usize| {
            let estimate = self.context.validated(at);
            let probe = self.probes.iter().find(|probe| probe.target == at);
            let alone = probe.map(|probe| probe.nearest).unwrap_or_default();
            Nearest { name: self.target(at).name.clone(), estimate, alone }
        };
        let genes = (0..self.effects.len()).filter(|_| cause != Cause::Contradictory);
        let genes_at_bounds: Vec<_> = genes.filter_map(|gene| self.at_bound(gene, targets)).collect();
        if !genes_at_bounds.is_empty() {
            let place = |held: &GeneAtBound| {
                let limit =
                    if held.set_by_ladder { "another tier's value".to_owned() } else { format!("its {}", held.bound) };
                format!("`{}` is at {limit} ({})", held.gene, held.value)
            };
            message = format!("{message} {}.", listed(genes_at_bounds.iter().map(place)));
        }
        let help = match genes_at_bounds.iter().any(|held| held.set_by_ladder) {
            true => format!("No gene may be gentler on a harder tier, unless it has `harder: any`. {help}"),
            false => help.to_owned(),
        };
        let nearest: Vec<_> = targets.iter().map(nearest).collect();
        let targets = nearest.iter().map(|target| target.name.clone()).collect();
        Conflict { cause, targets, message, help, nearest, genes_at_bounds }
    }

    /// The gene, if it sits at a bound and measurably helps one of `targets` that way.
    fn at_bound(&self, gene: usize, targets: &[usize]) -> Option<GeneAtBound> {
        let AnalysisContext { experiment, space, genome, .. } = self.context;
        let ([least, most], value) = (space.ends(gene), space.values(genome)[gene]);
        let (bound, outwards) = match AT_BOUND * (most - least) {
            near if value <= least + near => (End::Min, -1.0),
            near if value >= most - near => (End::Max, 1.0),
            _ => return None,
        };
        let helps = |&at: &usize| {
            let sign = self.effects[gene].targets[at].change.sure_sign();
            sign.is_some_and(|sign| Some(sign * outwards) == probes::direction_to_band(self.context, at))
        };
        let [ours, written] =
            [space.ends(gene), experiment.genes[gene].bounds.ends()].map(|ends| ends[usize::from(bound == End::Max)]);
        targets.iter().any(helps).then(|| GeneAtBound {
            gene: experiment.genes[gene].key.clone(),
            bound,
            value,
            set_by_ladder: ours != written,
        })
    }

    fn target(&self, at: usize) -> &Target {
        &self.context.experiment.targets[at]
    }
}

/// The pairs of targets that no game could meet together.
fn contradictions(experiment: &Experiment) -> Vec<[usize; 2]> {
    // A lower percentile is never above a higher one.
    let exceeds = |lower: &Target, upper: &Target| {
        let is_ordered =
            lower.percentile.is_some() == upper.percentile.is_some() && lower.percentile <= upper.percentile;
        is_ordered && lower.min.zip(upper.max).is_some_and(|(min, max)| min > max)
    };
    let clash = |first: &Target, second: &Target| {
        if experiment.measure_alike(first, second) {
            return exceeds(first, second) || exceeds(second, first);
        }
        // The four rates sum to 1.
        let is_same_episodes = experiment.measure_alike(first, &Target { metric: first.metric, ..second.clone() });
        let least = first.min.unwrap_or(0.0) + second.min.unwrap_or(0.0);
        first.metric.ending().and(second.metric.ending()).is_some() && is_same_episodes && least > 1.0 + 1e-9
    };
    let targets = &experiment.targets;
    let pairs = (0..targets.len()).flat_map(|first| (first + 1..targets.len()).map(move |second| [first, second]));
    pairs.filter(|&[first, second]| clash(&targets[first], &targets[second])).collect()
}

/// Merges every two groups that share a member.
fn merged(groups: impl Iterator<Item = BTreeSet<usize>>) -> Vec<Vec<usize>> {
    let mut apart: Vec<BTreeSet<usize>> = Vec::new();
    for mut group in groups {
        let (others, joined): (Vec<_>, Vec<_>) = apart.into_iter().partition(|other| other.is_disjoint(&group));
        group.extend(joined.into_iter().flatten());
        apart = others;
        apart.push(group);
    }
    apart.into_iter().map(Vec::from_iter).collect()
}
