//! A history as a page.

use std::cmp::Reverse;
use std::path::Path;

use minijinja::{Value, context};

use super::chart::{Mark, chart, legend, short};
use super::file::read;
use super::line::Line;
use super::line::Point;
use super::trend::{Series, Trend, Trends};
use crate::input::Diagnostic;
use crate::output::ci::wording::figure;
use crate::output::html::{self, templates};
use crate::output::picture::Picture;
use crate::output::reading::{band, verdict_word};
use crate::output::words::counted;

/// The page for the history at `path`, and a warning for each line that it leaves out.
pub fn history_page(path: &Path) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
    let (lines, warnings) = read(path)?;
    let Trends { commits, subjects } = Trends::new(&lines);
    let latest = commits[commits.len() - 1];
    let mut shifts: Vec<_> = subjects.iter().flat_map(|trend| shift_rows(trend, &commits)).collect();
    shifts.sort_by_key(|&(place, _)| Reverse(place));
    let keys = legend().into_iter().map(|key| context! { sample => svg(&key.sample), label => key.label });
    let content = context! {
        commits => counted(commits.len(), "commit"),
        shift_count => counted(shifts.len(), "shift"),
        first => short(commits[0]),
        latest => short(latest),
        passed => has_passed(&lines, latest),
        left_out => (!warnings.is_empty()).then(|| counted(warnings.len(), "line")),
        shifts => shifts.into_iter().map(|(_, row)| row).collect::<Vec<_>>(),
        legend => keys.collect::<Vec<_>>(),
        subjects => subjects.iter().map(|trend| section(trend, &commits)).collect::<Vec<_>>(),
    };
    Ok((html::render(&[templates!(".": "history.html", "history.css")], "history.html", content), warnings))
}

/// Whether the last check of every experiment at a commit passed. Jobs may have shared them out.
fn has_passed(lines: &[Line], commit: &str) -> bool {
    let lines = lines.iter().filter(|line| line.commit == commit);
    let last_of = |subject| lines.clone().rfind(|line| line.experiments.iter().any(|other| other.subject == subject));
    lines
        .clone()
        .flat_map(|line| &line.experiments)
        .filter_map(|one| last_of(one.subject.clone()))
        .all(|line| line.passed)
}

/// Each with its commit's place.
fn shift_rows(trend: &Trend, commits: &[&str]) -> Vec<(usize, Value)> {
    let row = |[(from, old), (to, new)]: [(usize, &Point); 2]| {
        let changed: Vec<_> = trend.changes(from, to).iter().map(ToString::to_string).collect();
        let [before, after] = [old, new].map(|point| figure(point.result.metric, point.result.estimate.value));
        let (key, commit) = (trend.subject.key(&new.result.name), commits[to]);
        (to, context! { commit, short => short(commit), key, before, after, changed => changed.join(", ") })
    };
    trend.series().iter().flat_map(|series| series.shifts().map(row)).collect()
}

fn section(trend: &Trend, commits: &[&str]) -> Value {
    let losses = trend.standings.iter().map(|(&place, (standing, _))| Mark {
        place,
        value: Some(standing.loss),
        interval: None,
        band: [None, None],
        is_shift: false,
    });
    let losses: Vec<_> = losses.collect();
    context! {
        name => trend.subject.to_string(),
        targets => trend.series().iter().map(|series| panel(series, commits)).collect::<Vec<_>>(),
        loss => losses.last().and_then(|mark| mark.value).map(|loss| format!("{loss:.2}")),
        loss_chart => svg(&chart(commits, &losses, "")),
    }
}

fn panel(series: &Series, commits: &[&str]) -> Value {
    let latest = &series.latest().result;
    let (scale, unit) = match latest.metric {
        metric if metric.is_share() => (100.0, "%"),
        metric if metric.is_duration() => (1.0, " s"),
        _ => (1.0, ""),
    };
    let shifts: Vec<usize> = series.shifts().map(|[_, (place, _)]| place).collect();
    let mark = |&(place, Point { result, .. }): &(usize, &Point)| {
        let [value, low, high, min, max] =
            [result.estimate.value, result.estimate.low, result.estimate.high, result.min, result.max]
                .map(|it| Some(it? * scale));
        Mark {
            place,
            value,
            interval: low.zip(high).map(Into::into),
            band: [min, max],
            is_shift: shifts.contains(&place),
        }
    };
    let marks: Vec<_> = series.points.iter().map(mark).collect();
    let last_seen = marks[marks.len() - 1].place;
    context! {
        name => latest.name,
        band => band(latest),
        value => figure(latest.metric, latest.estimate.value),
        verdict => verdict_word(latest),
        last_seen => (last_seen + 1 < commits.len()).then(|| short(commits[last_seen])),
        chart => svg(&chart(commits, &marks, unit)),
    }
}

fn svg(picture: &Picture) -> Value {
    Value::from_safe_string(picture.element())
}
