//! A history as a page.

use std::cmp::Reverse;
use std::path::Path;

use minijinja::{Value, context};

use super::chart::{CommitMarker, chart, legend};
use super::file::read;
use super::labels::{labels, names};
use super::line::{HistoryLine, HistoryPoint};
use super::shifts::{HistoryShift, shifts};
use super::trend::{Series, Trend, Trends};
use crate::input;
use crate::input::Diagnostic;
use crate::render::estimates::{EstimateText, band, verdict_word};
use crate::render::html;
use crate::render::picture::{self, svg};
use crate::store::file::write_file;
use crate::text::counted;
use crate::tuning::Estimate;
use crate::workflow::check::wording::figure;
use crate::workflow::error::WorkflowError;
use crate::workflow::overwrite::check_output;
use crate::workflow::report::WrittenReport;

const TITLE: &str = "Balance history · guardtune";

/// What each commit is called in text, and under a chart.
struct Commits<'a> {
    names: Vec<&'a str>,
    labels: Vec<String>,
}

/// Writes a page that plots a history of checks. Without `out`, it goes beside the history, as `.html`.
pub fn report_history(history: &Path, out: Option<&Path>) -> Result<WrittenReport, WorkflowError> {
    let path = out.map_or_else(|| history.with_extension("html"), Path::to_owned);
    input::check_not_input("--out", &path, [&history.to_owned()])?;
    let (page, warnings) = history_page(history)?;
    check_output("--out", &path, |start| start.contains(&format!("<title>{TITLE}</title>")))?;
    write_file(&path, page)?;
    Ok(WrittenReport { path, warnings })
}

/// The page for the history at `path`, and a warning for each line that it leaves out.
fn history_page(path: &Path) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
    let (lines, warnings) = read(path)?;
    let Trends { commits, subjects } = Trends::new(&lines);
    let (passed, names) = (has_passed(&lines, commits[commits.len() - 1]), names(&commits));
    let commits = Commits { labels: labels(&names), names };
    let Commits { names, labels } = &commits;
    let cut = labels.iter().zip(names).filter(|(label, name)| label != *name);
    let mut shifts: Vec<_> = subjects.iter().flat_map(|trend| shift_rows(trend, &commits)).collect();
    shifts.sort_by_key(|&(commit_index, _)| Reverse(commit_index));
    let content = context! {
        title => TITLE,
        commits => counted(names.len(), "commit"),
        shift_count => counted(shifts.len(), "shift"),
        first => names[0],
        latest => names[names.len() - 1],
        passed,
        left_out => (!warnings.is_empty()).then(|| counted(warnings.len(), "line")),
        shifts => shifts.into_iter().map(|(_, row)| row).collect::<Vec<_>>(),
        cut => cut.map(|(label, name)| context! { label, name }).collect::<Value>(),
        subjects => subjects.iter().map(|trend| section(trend, &commits)).collect::<Vec<_>>(),
    };
    Ok((html::render("history/history.html", content), warnings))
}

/// Whether the last check of every experiment at a commit passed. Jobs may have shared them out.
fn has_passed(lines: &[HistoryLine], commit: &str) -> bool {
    let lines = lines.iter().filter(|line| line.commit == commit);
    let last_of = |subject| lines.clone().rfind(|line| line.experiments.iter().any(|other| other.subject == subject));
    lines
        .clone()
        .flat_map(|line| &line.experiments)
        .filter_map(|one| last_of(one.subject.clone()))
        .all(|line| line.passed)
}

/// Each with its commit's index.
fn shift_rows(trend: &Trend, commits: &Commits) -> Vec<(usize, Value)> {
    let row = |HistoryShift { commit_index, point, from, since, is_revert }| {
        let changed = match since {
            Some(since) => Some(trend.changes(since, commit_index).iter().map(ToString::to_string).collect()),
            None => trend.entries[&commit_index].entry.changed.clone(),
        };
        let [before, after] = [from, point.value()].map(|value| figure(point.result.metric, value));
        let row = context! {
            commit => commits.names[commit_index],
            key => trend.subject.key(&point.result.name),
            before,
            after,
            since => since.map(|since| commits.names[since]),
            is_revert,
            changed,
        };
        (commit_index, row)
    };
    trend.series().iter().flat_map(|series| shifts(&series.points)).map(row).collect()
}

fn section(trend: &Trend, commits: &Commits) -> Value {
    let entries = || trend.entries.iter().map(|(&commit_index, versioned)| (commit_index, versioned.entry));
    let losses: Vec<_> = entries()
        .map(|(commit_index, entry)| CommitMarker { commit_index, value: Some(entry.loss), ..CommitMarker::default() })
        .collect();
    let any = |test: fn(&HistoryPoint) -> bool| entries().flat_map(|(_, entry)| &entry.targets).any(test);
    let legend_entries = legend(any(|point| point.baseline.is_some()), any(is_narrower));
    context! {
        name => trend.subject.to_string(),
        legend => picture::legend(&legend_entries),
        targets => trend.series().iter().map(|series| panel(series, commits)).collect::<Vec<_>>(),
        loss => losses.last().and_then(|mark| mark.value).map(|loss| format!("{loss:.2}")),
        loss_chart => svg(&chart(&commits.labels, &losses, "")),
    }
}

fn panel(series: &Series, commits: &Commits) -> Value {
    let (point, latest) = (series.latest(), &series.latest().result);
    let (scale, unit) = match latest.metric {
        metric if metric.is_share() => (100.0, "%"),
        metric if metric.is_duration() => (1.0, " s"),
        _ => (1.0, ""),
    };
    let shifted: Vec<usize> = shifts(&series.points).iter().map(|shift| shift.commit_index).collect();
    let mark = |&(commit_index, point): &(usize, &HistoryPoint)| {
        let Estimate { value, low, high, .. } = judged(point);
        let [value, low, high, baseline, min, max] =
            [value, low, high, point.baseline, point.result.min, point.result.max].map(|it| Some(it? * scale));
        CommitMarker {
            commit_index,
            value,
            interval: low.zip(high).map(Into::into),
            is_narrower: is_narrower(point),
            baseline,
            band: [min, max],
            is_shift: shifted.contains(&commit_index),
        }
    };
    let marks: Vec<_> = series.points.iter().map(mark).collect();
    let last_seen = marks[marks.len() - 1].commit_index;
    context! {
        name => latest.name,
        band => band(latest),
        estimate => EstimateText::new(latest.metric, &judged(point)),
        verdict => verdict_word(latest),
        shift => point.shift,
        baseline => point.baseline.map(|value| figure(latest.metric, Some(value))),
        last_seen => (last_seen + 1 < commits.names.len()).then(|| commits.names[last_seen]),
        chart => svg(&chart(&commits.labels, &marks, unit)),
    }
}

/// Its estimate with the interval that gave its verdict, if the line has that.
fn judged(HistoryPoint { result, corrected, .. }: &HistoryPoint) -> Estimate {
    let Estimate { value, samples, .. } = result.estimate;
    value.zip(*corrected).map_or(result.estimate, |(value, interval)| Estimate::new(value, interval, samples))
}

fn is_narrower(HistoryPoint { result, corrected, .. }: &HistoryPoint) -> bool {
    corrected.is_none() && result.estimate.low.is_some() && !result.metric.is_exact()
}
