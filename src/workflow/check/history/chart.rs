//! One number over the commits.

use plotters::prelude::*;

use crate::render::picture::{Colour, LegendEntry, Lettering, Picture, PixelPoint, plot, ruled, span};
use crate::text::trimmed;

const SIZE: [f32; 2] = [350.0, 170.0];
/// With more commits than this, dots would run together.
const MOST_DOTS: usize = 60;

const BAND: Colour = Colour::GREEN.faded(0.14);
const INTERVAL: Colour = Colour::BLUE.faded(0.22);
const NARROWER: Colour = Colour::GREY.faded(0.3);
const BASELINE: Colour = Colour::INK;
const SHIFT: Colour = Colour::VERMILION;

/// What is drawn for one commit.
#[derive(Default)]
pub struct CommitMarker {
    pub commit_index: usize,
    pub value: Option<f64>,
    pub interval: Option<[f64; 2]>,
    /// Whether that is only the 95% interval, because the line lacks the verdict's.
    pub is_narrower: bool,
    pub baseline: Option<f64>,
    /// Its lower and upper edge. With neither, there is no band.
    pub band: [Option<f64>; 2],
    pub is_shift: bool,
}

pub fn legend(has_baseline: bool, has_narrower: bool) -> Vec<LegendEntry> {
    let shift = LegendEntry::new("shift", |sample, at| {
        sample.line([at - PixelPoint::Y * 8.0, at + PixelPoint::Y * 8.0], 1.0, SHIFT);
        sample.disc(at, 4.0, SHIFT);
    });
    let mut legend_entries =
        vec![LegendEntry::line("value", 2.0, Colour::BLUE), LegendEntry::area("interval of the verdict", INTERVAL)];
    legend_entries.extend(
        has_narrower
            .then(|| LegendEntry::area("95% interval, where the verdict's wider one was not recorded", NARROWER)),
    );
    legend_entries.extend(has_baseline.then(|| LegendEntry::line("baseline", 1.0, BASELINE)));
    legend_entries.extend([LegendEntry::area("band", BAND), shift]);
    legend_entries
}

/// `commits` has the label of each.
pub fn chart(commits: &[String], marks: &[CommitMarker], unit: &str) -> Picture {
    let shown = |mark: &CommitMarker| {
        mark.value
            .into_iter()
            .chain(mark.baseline)
            .chain(mark.interval.into_iter().flatten())
            .chain(mark.band.into_iter().flatten())
    };
    let up = span(marks.iter().flat_map(shown), 0.12);
    let (bottom, top) = (if up.end > 0.0 { up.start.max(0.0) } else { up.start }, up.end);
    let name_at = |x: &f64| match commits.get(x.round() as usize) {
        Some(commit) if (x - x.round()).abs() < 1e-6 => commit.clone(),
        _ => String::new(),
    };
    let widest = commits.iter().map(|label| Lettering::SMALL.width(label)).fold(40.0, f32::max);
    let (left, right) = (46.0, widest / 2.0 + 2.0);
    let most_labels = ((SIZE[0] - left - right) / (widest + 8.0)) as usize;
    plot(SIZE, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(8)
            .margin_right(right)
            .x_label_area_size(22)
            .y_label_area_size(left)
            .build_cartesian_2d(-0.5..commits.len() as f64 - 0.5, bottom..top)?;
        let bands = marks.chunk_by(|a, b| a.band == b.band).filter(|run| run[0].band != [None, None]).map(|run| {
            let ([min, max], [from, to]) = (run[0].band, reach(run));
            Rectangle::new([(from, min.unwrap_or(bottom)), (to, max.unwrap_or(top))], BAND.rgba().filled())
        });
        chart.draw_series(bands)?;
        ruled(&mut chart)
            .x_labels(commits.len().min(most_labels).max(2))
            .y_labels(6)
            .x_label_formatter(&name_at)
            .y_label_formatter(&|value| trimmed(*value, 3) + unit)
            .draw()?;
        let intervals =
            marks.chunk_by(|a, b| (a.interval, a.is_narrower) == (b.interval, b.is_narrower)).filter_map(|run| {
                let ([low, high], [from, to]) = (run[0].interval?, reach(run));
                let colour = if run[0].is_narrower { NARROWER } else { INTERVAL };
                Some(Rectangle::new([(from, low), (to, high)], colour.rgba().filled()))
            });
        chart.draw_series(intervals)?;
        let baselines = marks.chunk_by(|a, b| a.baseline == b.baseline).filter_map(|run| {
            let height = run[0].baseline?;
            Some(PathElement::new(reach(run).map(|x| (x, height)), BASELINE.rgba()))
        });
        chart.draw_series(baselines)?;

        let spot = |mark: &CommitMarker| Some((mark.commit_index as f64, mark.value?));
        for run in marks.split(|mark| mark.value.is_none()) {
            chart.draw_series(LineSeries::new(run.iter().filter_map(spot), Colour::BLUE.rgba().stroke_width(2)))?;
            let dots = run.iter().filter_map(spot).filter(|_| commits.len() <= MOST_DOTS || run.len() == 1);
            chart.draw_series(dots.map(|at| Circle::new(at, 2, Colour::BLUE.rgba().filled())))?;
        }
        for (x, y) in marks.iter().filter(|mark| mark.is_shift).filter_map(spot) {
            chart.draw_series(LineSeries::new([(x, bottom), (x, top)], SHIFT.rgba()))?;
            chart.draw_series([Circle::new((x, y), 4, SHIFT.rgba().filled())])?;
        }
        Ok(())
    })
}

/// From half a commit before the first of some marks to half a commit after the last.
fn reach(run: &[CommitMarker]) -> [f64; 2] {
    [run[0].commit_index as f64 - 0.5, run[run.len() - 1].commit_index as f64 + 0.5]
}
