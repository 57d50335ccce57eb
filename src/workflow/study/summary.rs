//! One experiment's findings in words and rounded figures, for the report and for Markdown alike.

use serde::Serialize;

use super::findings::{ALPHA, StudyFindings, VariantComparison, VariantSummary};
use super::tables::distinct;
use crate::input::{RunMeasure, StudyFile, Variant};
use crate::render::estimates::{EstimateText, band};
use crate::render::markdown;
use crate::text::{counted, grouped, trimmed};
use crate::tuning::{Estimate, Optimizer, TargetResult, bootstrap_median, quartiles};
use crate::world::Level;

pub const METHOD: &str = "The loss is measured on validation episodes that the search never saw, and lower is better. \
    Intervals are 95% percentile bootstrap intervals over seeds, from 10,000 resamples. A difference is the first \
    variant's figure less the second's on the same seed. Tests are two-sided Wilcoxon signed-rank tests, with Holm's \
    correction within each experiment and metric. The effect sizes are the matched-pairs rank-biserial correlation r and Cohen's \
    dz, which are negative where the first variant is lower.";

#[derive(Serialize)]
pub struct TextTable {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct FindingsText {
    pub name: String,
    /// What was run.
    pub design: String,
    pub verdict: String,
    /// What a reader must know before quoting a figure.
    pub cautions: Vec<String>,
    pub losses: TextTable,
    pub tests: TextTable,
    pub other_tests: TextTable,
    pub targets: TextTable,
    pub holdouts: TextTable,
    pub genes: TextTable,
}

impl FindingsText {
    pub fn new(study: &StudyFile, findings: &StudyFindings) -> Self {
        let (variants, seeds) = (counted(findings.groups.len(), "variant"), counted(study.seeds.len(), "seed"));
        let budget = if findings.differ_in(|variant| variant.experiment.tuning.budget) {
            "unequal budgets".to_owned()
        } else {
            format!("a budget of {} episodes a run", grouped(findings.groups[0].tuning().budget))
        };
        let losses = ["variant", "runs", "median loss [95% CI]", "mean loss [95% CI]", "runs inside all bands"];
        let tests =
            ["first", "second", "wins-losses", "mean difference [95% CI]", "r", "dz", "p", "p (Holm)", "better"];
        let other_tests = [&["metric"], &tests[..2], &["lower-higher"], &tests[3..8], &["lower"]].concat();
        let other_row = |test: &VariantComparison| [vec![test.measure.name()], test_row(findings, test)].concat();
        Self {
            name: findings.name.to_owned(),
            design: format!("{variants} on {seeds}, with {budget}."),
            verdict: verdict(findings),
            cautions: cautions(study, findings),
            losses: TextTable::new(&losses, findings.groups.iter().map(loss_row)),
            tests: TextTable::new(&tests, findings.tests(true).map(|comparison| test_row(findings, comparison))),
            other_tests: TextTable::new(&other_tests, findings.tests(false).map(other_row)),
            targets: targets(findings),
            holdouts: holdouts(findings),
            genes: genes(findings),
        }
    }

    pub fn markdown(&self) -> String {
        let mut parts = vec![format!("## {}\n", markdown::text(&self.name)), format!("{}\n", self.design)];
        parts.extend(self.cautions.iter().map(|caution| format!("> {caution}\n")));
        parts.push(self.losses.markdown(1));
        let tables = [(&self.tests, 2), (&self.other_tests, 3), (&self.holdouts, 2)];
        parts.extend(
            tables.iter().filter(|(table, _)| !table.rows.is_empty()).map(|(table, names)| table.markdown(*names)),
        );
        parts.join("\n")
    }
}

impl TextTable {
    fn new(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Self {
        Self { headings: headings.iter().map(|&heading| heading.to_owned()).collect(), rows: rows.collect() }
    }

    /// The first `names` columns go to the left. It is padded, so that it reads well in a terminal too.
    fn markdown(&self, names: usize) -> String {
        let is_name = |at: usize| at < names || ["better", "lower"].contains(&&*self.headings[at]);
        let escape = |(at, cell): (usize, &String)| if is_name(at) { markdown::text(cell) } else { cell.clone() };
        let rows = [&self.headings].into_iter().chain(&self.rows);
        let rows: Vec<Vec<String>> = rows.map(|row| row.iter().enumerate().map(escape).collect()).collect();
        let widest = |at: usize| rows.iter().map(|row| row[at].chars().count()).fold(3, usize::max);
        let widths: Vec<usize> = (0..self.headings.len()).map(widest).collect();
        let line = |cell: &dyn Fn(usize, usize) -> String| {
            let cells: Vec<String> = widths.iter().enumerate().map(|(at, &width)| cell(at, width)).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let padded = |row: &Vec<String>| {
            line(&|at, width| if is_name(at) { format!("{:<width$}", row[at]) } else { format!("{:>width$}", row[at]) })
        };
        let mut lines: Vec<String> = rows.iter().map(padded).collect();
        lines.insert(1, line(&|at, width| format!("{:->width$}", if is_name(at) { "-" } else { ":" })));
        lines.concat()
    }
}

fn verdict(findings: &StudyFindings) -> String {
    let tests: Vec<_> = findings.tests(true).collect();
    let beats_all = |name: &&str| {
        tests.iter().filter(|test| findings.lower(test) == Some(name)).count() == findings.groups.len() - 1
    };
    let found = tests.iter().filter_map(|test| findings.lower(test)).count();
    match findings.groups.iter().map(VariantSummary::name).find(beats_all) {
        _ if tests.is_empty() => "No variants were tested against each other.".to_owned(),
        Some(best) => format!("{best} has a lower loss than every other variant, at the 5% level."),
        None if found == 0 => {
            "No test finds a difference at the 5% level, which does not show that there is none.".to_owned()
        }
        None => format!("A difference is found in {found} of {}, at the 5% level.", counted(tests.len(), "test")),
    }
}

fn cautions(study: &StudyFile, findings: &StudyFindings) -> Vec<String> {
    let (groups, tests) = (&findings.groups, findings.tests(true).count());
    let planned = groups.len() * study.seeds.len();
    let missing = planned - groups.iter().map(|group| group.runs.len()).sum::<usize>();
    let incomplete = format!(
        "Incomplete: {missing} of {planned} runs are missing. A test uses the seeds that both of its variants have."
    );
    // The lowest p that n pairs can give is 2 in 2 to the power of n.
    let least_seeds = (1..63).find(|&seeds| 2.0 * tests as f64 / (1_u64 << seeds) as f64 <= ALPHA).unwrap_or(63);
    let too_few = format!(
        "Too few seeds: with under {least_seeds}, no test here can reach the 5% level, however large the difference."
    );
    let is_untested = |measure: &&RunMeasure| findings.comparisons.iter().all(|test| test.measure != **measure);
    let untested: Vec<String> = study.measures[1..].iter().filter(is_untested).map(RunMeasure::name).collect();
    let no_figures =
        format!("No two variants have these on the same seed, so they are not tested: {}.", untested.join(", "));
    let notes = [
        (!untested.is_empty(), &*no_figures),
        (missing > 0, &*incomplete),
        (tests > 0 && study.seeds.len() < least_seeds, &too_few),
        (
            findings.differ_in(|variant| variant.experiment.tuning.budget),
            "The budget is swept, so a difference between two variants may be due to their budgets alone.",
        ),
        (
            findings.differ_in(|variant| variant.experiment.tuning.validation),
            "The validation episodes are swept. Noise raises a loss, so fewer episodes give a higher one.",
        ),
        (
            findings.differ_in(|variant| &variant.experiment.targets),
            "The variants differ in their targets, so their losses measure different things. Only those with the same targets are tested against each other.",
        ),
        (
            findings.differ_in(|Variant { experiment, .. }| {
                (&experiment.levels, &experiment.intruders, &experiment.player, &experiment.sim)
            }),
            "The variants differ in their levels, intruders, player or sim, so a lower loss may only mean an easier problem.",
        ),
        (
            groups.iter().any(|group| group.tuning().optimizer == Optimizer::Nsga2),
            "A run of nsga2 counts as the compromise point of its front. The rest of the front is in the run's folder.",
        ),
    ];
    notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note.to_owned()).collect()
}

fn loss_row(group: &VariantSummary) -> Vec<String> {
    let runs = group.runs.len().to_string();
    vec![
        group.name().to_owned(),
        runs,
        interval(group.median),
        interval(group.mean),
        share(group.successes(), group.runs.len()),
    ]
}

fn test_row(findings: &StudyFindings, comparison: &VariantComparison) -> Vec<String> {
    let (test, [wins, losses]) = (comparison.test, comparison.wins);
    let p = |p: f64| if p < 0.0001 { format!("{p:.1e}") } else { format!("{p:.4}") };
    let figures = [
        format!("{wins}-{losses}"),
        interval(comparison.mean_difference),
        format!("{:.2}", test.rank_biserial),
        test.cohens_dz.map_or("n/a".to_owned(), |dz| format!("{dz:.2}")),
        p(test.p),
        p(comparison.p_holm),
        findings.lower(comparison).unwrap_or("undecided").to_owned(),
    ];
    findings.names(comparison).map(str::to_owned).into_iter().chain(figures).collect()
}

/// A row for each target and band, with each variant's median value.
fn targets(findings: &StudyFindings) -> TextTable {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for (column, group) in (2..).zip(&findings.groups) {
        for (at, target) in group.runs.iter().take(1).flat_map(|run| run.result.after.targets.iter().enumerate()) {
            let lead = [target.name.clone(), band(target)];
            let row = rows.iter().position(|row| row[..2] == lead).unwrap_or_else(|| {
                rows.push(lead.into_iter().chain(findings.groups.iter().map(|_| String::new())).collect());
                rows.len() - 1
            });
            let values: Vec<f64> =
                group.runs.iter().filter_map(|run| run.result.after.targets.get(at)?.estimate.value).collect();
            let value = (!values.is_empty()).then(|| quartiles(&values)[1]);
            rows[row][column] = EstimateText::new(target.metric, &Estimate { value, ..Estimate::default() }).value;
        }
    }
    let headings: Vec<&str> =
        ["target", "band"].into_iter().chain(findings.groups.iter().map(VariantSummary::name)).collect();
    TextTable::new(&headings, rows.into_iter())
}

/// A row for each holdout level and each variant that has it.
fn holdouts(findings: &StudyFindings) -> TextTable {
    let levels = distinct(
        findings
            .groups
            .iter()
            .flat_map(|group| Level::wholes(&group.variant.experiment.holdout_levels))
            .map(|it| &it.name),
    );
    let row = |level: &String, group: &VariantSummary| {
        let losses: Vec<f64> =
            group.runs.iter().filter_map(|run| run.holdout_loss(&group.variant.experiment, level)).collect();
        let targets = group.runs.iter().filter_map(|run| run.result.holdouts.get(level));
        let inside = targets.filter(|targets| !targets.iter().any(TargetResult::is_outside)).count();
        let row = vec![
            level.clone(),
            group.name().to_owned(),
            interval(bootstrap_median(&losses)),
            share(inside, losses.len()),
        ];
        (!losses.is_empty()).then_some(row)
    };
    let rows = levels.into_iter().flat_map(|level| findings.groups.iter().filter_map(move |group| row(level, group)));
    TextTable::new(&["holdout level", "variant", "median loss [95% CI]", "runs inside all bands"], rows)
}

/// A row for each gene, with each variant's median and range.
fn genes(findings: &StudyFindings) -> TextTable {
    let keys = distinct(findings.groups.iter().flat_map(|group| &group.variant.experiment.genes).map(|gene| &gene.key));
    let cell = |key: &String, group: &VariantSummary| {
        let genes = group.runs.iter().flat_map(|run| &run.result.tuning.genes);
        let mut values: Vec<f64> = genes.filter(|gene| gene.key == *key).map(|gene| gene.after).collect();
        values.sort_by(f64::total_cmp);
        let [least, most, median] = [*values.first()?, *values.last()?, quartiles(&values)[1]].map(|it| trimmed(it, 3));
        Some(format!("{median} ({least} to {most})"))
    };
    let row = |key: &String| {
        [key.clone()]
            .into_iter()
            .chain(findings.groups.iter().map(|group| cell(key, group).unwrap_or_default()))
            .collect()
    };
    let headings: Vec<&str> = ["gene"].into_iter().chain(findings.groups.iter().map(VariantSummary::name)).collect();
    TextTable::new(&headings, keys.into_iter().map(row))
}

fn share(count: usize, of: usize) -> String {
    if of == 0 { "0".to_owned() } else { format!("{count} ({:.0}%)", 100.0 * count as f64 / of as f64) }
}

fn interval(estimate: Estimate) -> String {
    match (estimate.value, estimate.low.zip(estimate.high)) {
        (None, _) => "n/a".to_owned(),
        (Some(value), None) => format!("{value:.3}"),
        (Some(value), Some((low, high))) => format!("{value:.3} [{low:.3}, {high:.3}]"),
    }
}
