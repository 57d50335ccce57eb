//! A study's CSV files.

use std::collections::{BTreeMap, BTreeSet};

use super::files::StoredRun;
use super::findings::{StudyFindings, VariantSummary};
use crate::input::RunMeasure;
use crate::store::csv::{CsvCell, CsvTable};
use crate::tuning::Estimate;

const RUNS: &str = "experiment,variant,seed,loss,start_loss,targets_outside,optimizer,budget,episodes,\
    extra_episodes,folder";
const SUMMARY: &str = "experiment,variant,budget,runs,runs_inside,median,median_low,median_high,mean,mean_low,\
    mean_high,share_inside";
const CONVERGENCE: &str = "experiment,variant,episodes,runs,median,median_low,median_high,lower_quartile,\
    upper_quartile";
const COMPARISONS: &str = "experiment,first,second,equal_budgets,pairs,first_wins,second_wins,mean_difference,\
    mean_difference_low,mean_difference_high,statistic,p,p_holm,rank_biserial,cohens_dz,better,metric,lower";

pub fn runs_csv(all: &[StudyFindings]) -> Vec<u8> {
    let swept: Vec<&str> =
        groups(all).take(1).flat_map(|(_, group)| &group.variant.swept).map(|(key, _)| &**key).collect();
    let targets = distinct(groups(all).flat_map(|(_, group)| &group.variant.experiment.targets).map(|it| &*it.name));
    let of_runs = groups(all).flat_map(|(_, group)| group.runs.iter().map(move |run| details(group, run)));
    let columns = distinct(of_runs.flatten().map(|(column, _)| column));
    let mut headings: Vec<String> = RUNS.split(',').map(str::to_owned).collect();
    headings.extend(swept.iter().map(|key| format!("sweep:{key}")));
    for target in &targets {
        // A target may have any name, even that of another column.
        let mut heading = (*target).to_owned();
        while headings.contains(&heading)
            || columns.contains(&heading)
            || heading != *target && targets.contains(&&*heading)
        {
            heading.insert_str(0, "target:");
        }
        headings.push(heading);
    }

    let mut table = CsvTable::new(headings.into_iter().chain(columns.iter().cloned()));
    for (experiment, group) in groups(all) {
        for run in &group.runs {
            let (after, tuning) = (&run.result.after, &run.result.tuning);
            let facts = [
                experiment.into(),
                group.name().into(),
                CsvCell::Count(run.seed),
                after.loss.into(),
                run.result.before.loss.into(),
                count(run.targets_outside()),
                tuning.optimizer.name().into(),
                CsvCell::Count(tuning.budget),
                CsvCell::Count(tuning.episodes),
                CsvCell::Count(tuning.analysis_episodes),
                CsvCell::Text(group.folder.run_path(run.seed)),
            ];
            let settings = group.variant.swept.iter().map(|(_, value)| setting(value));
            let value = |name: &&str| after.targets.iter().find(|target| target.name == *name)?.estimate.value;
            let mut details: BTreeMap<_, _> = details(group, run).into_iter().collect();
            let details = columns.iter().map(|column| details.remove(column).unwrap_or(CsvCell::Empty));
            table.row(
                facts.into_iter().chain(settings).chain(targets.iter().map(value).map(CsvCell::from)).chain(details),
            );
        }
    }
    table.into_bytes()
}

/// The last columns of a run's row, each with its heading.
fn details(group: &VariantSummary, run: &StoredRun) -> Vec<(String, CsvCell)> {
    let tuning = &run.result.tuning;
    let mut cells = vec![("stop".to_owned(), tuning.stop.name().into())];
    cells.extend(tuning.genes.iter().map(|gene| (format!("gene:{}", gene.key), gene.after.into())));
    for (level, targets) in &run.result.holdouts {
        cells.push((format!("holdout:{level}"), run.holdout_loss(&group.variant.experiment, level).into()));
        cells.extend(
            targets.iter().map(|target| (format!("holdout:{level}:{}", target.name), target.estimate.value.into())),
        );
    }
    cells
}

/// Each item once, in the order of its first appearance.
pub fn distinct<T: Ord + Clone>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}

pub fn summary_csv(all: &[StudyFindings]) -> Vec<u8> {
    let mut table = CsvTable::new(SUMMARY.split(','));
    for (experiment, group) in groups(all) {
        let budget = CsvCell::Count(group.tuning().budget);
        let facts = [experiment.into(), group.name().into(), budget, count(group.runs.len()), count(group.successes())];
        table.row(
            facts
                .into_iter()
                .chain(interval(group.median))
                .chain(interval(group.mean))
                .chain([group.success_share().into()]),
        );
    }
    table.into_bytes()
}

pub fn convergence_csv(all: &[StudyFindings]) -> Vec<u8> {
    let mut table = CsvTable::new(CONVERGENCE.split(','));
    for (experiment, group) in groups(all) {
        for band in &group.convergence {
            let facts =
                [experiment.into(), group.name().into(), CsvCell::Count(band.episodes), count(group.runs.len())];
            table.row(facts.into_iter().chain(interval(band.median)).chain(band.quartiles.map(CsvCell::from)));
        }
    }
    table.into_bytes()
}

pub fn comparisons_csv(all: &[StudyFindings]) -> Vec<u8> {
    let mut table = CsvTable::new(COMPARISONS.split(','));
    for findings in all {
        for comparison in &findings.comparisons {
            let [first, second] = comparison.pair.map(|at| &findings.groups[at]);
            let is_fair = CsvCell::Count((first.tuning().budget == second.tuning().budget).into());
            let (pairs, test) = (CsvCell::Count(comparison.mean_difference.samples), comparison.test);
            let facts = [findings.name.into(), first.name().into(), second.name().into(), is_fair, pairs];
            let tested = [test.statistic, test.p, comparison.p_holm, test.rank_biserial].map(CsvCell::from);
            let lower = findings.lower(comparison);
            let [better, lower] = [lower.filter(|_| comparison.measure == RunMeasure::Loss), lower]
                .map(|name| name.map_or(CsvCell::Empty, CsvCell::from));
            let last = [test.cohens_dz.into(), better, CsvCell::Text(comparison.measure.name()), lower];
            let counted = facts.into_iter().chain(comparison.wins.map(count));
            table.row(counted.chain(interval(comparison.mean_difference)).chain(tested).chain(last));
        }
    }
    table.into_bytes()
}

/// Each variant, with the name of its experiment.
fn groups<'a>(all: &'a [StudyFindings]) -> impl Iterator<Item = (&'a str, &'a VariantSummary<'a>)> {
    all.iter().flat_map(|findings| findings.groups.iter().map(|group| (findings.name, group)))
}

fn interval(estimate: Estimate) -> [CsvCell; 3] {
    [estimate.value, estimate.low, estimate.high].map(CsvCell::from)
}

fn count(count: usize) -> CsvCell {
    CsvCell::Count(count as u64)
}

fn setting(value: &str) -> CsvCell {
    value.parse().ok().filter(|number: &f64| number.is_finite()).map_or(value.into(), CsvCell::Number)
}
