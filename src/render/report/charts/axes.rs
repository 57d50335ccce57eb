//! What the charts over generations share.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::render::picture::{Colour, Lettering, Plotted, Recorder, ruled};
use crate::text::trimmed;
use crate::tuning::{HistoryRow, Phase};

pub type Chart<'a, 'b, Y> = ChartContext<'a, Recorder<'b>, Cartesian2d<RangedCoordf64, Y>>;

pub const SPREAD: Colour = Colour::hex(0xbfe1f6);
pub const REFINING: Colour = Colour::hex(0xf4f0e6);

/// The rows of whole generations, numbered without gaps. Confirming the result, and seeking alternatives, show nothing of
/// its evolution.
pub fn evolution(history: &[HistoryRow]) -> Vec<HistoryRow> {
    let rows = history.iter().filter(|row| row.phase.is_generation());
    rows.zip(1..).map(|(row, generation)| HistoryRow { generation, ..row.clone() }).collect()
}

/// From the first generation to the last, and at least one long.
pub fn generations(history: &[HistoryRow]) -> Range<f64> {
    let [first, last] = [history.first(), history.last()].map(|row| row.map_or(0.0, |row| row.generation as f64));
    first..last.max(first + 1.0)
}

/// The label of a tick on an axis that counts things, such as generations, and so has none between two of them.
pub fn whole(number: &f64) -> String {
    if (number - number.round()).abs() < 1e-6 { trimmed(*number, 0) } else { String::new() }
}

/// Tints the generations of refinement, which the runs of `sim_version` 2 have, behind all else.
pub fn tint_refinement<Y: Ranged<ValueType = f64>>(chart: &mut Chart<Y>, history: &[HistoryRow]) -> Plotted {
    let (across, up) = (chart.x_range(), chart.y_range());
    let first = history.iter().find(|row| row.phase == Phase::Refine);
    let corners = first.map(|row| [(row.generation as f64 - 0.5, up.start), (across.end, up.end)]);
    chart.draw_series(corners.map(|corners| Rectangle::new(corners, REFINING.rgba().filled()))).map(drop)
}

/// Fills between a low and a high value at each generation.
pub fn spread<Y: Ranged<ValueType = f64>>(chart: &mut Chart<Y>, rows: &[(f64, [f64; 2])], colour: Colour) -> Plotted {
    let rows = rows.iter().filter(|(_, ends)| ends.iter().all(|end| end.is_finite()));
    let outline = rows.clone().map(|&(x, [low, _])| (x, low)).chain(rows.rev().map(|&(x, [_, high])| (x, high)));
    chart.draw_series([Polygon::new(outline.collect::<Vec<_>>(), colour.rgba().filled())]).map(drop)
}

/// A line through the finite points, or a dot if there is only one.
pub fn curve<Y: Ranged<ValueType = f64>>(
    chart: &mut Chart<Y>,
    points: impl IntoIterator<Item = (f64, f64)>,
    width: u32,
    colour: Colour,
) -> Plotted {
    let points: Vec<_> = points.into_iter().filter(|(_, y)| y.is_finite()).collect();
    if let [point] = points[..] {
        return chart.draw_series([Circle::new(point, 3, colour.rgba().filled())]).map(drop);
    }
    chart.draw_series(LineSeries::new(points, colour.rgba().stroke_width(width))).map(drop)
}

/// Rules across the chart and labels on both axes, with about `ticks` of them along and up.
pub fn mesh<Y>(chart: &mut Chart<Y>, ticks: [usize; 2], title: &str) -> Plotted
where
    Y: Ranged<ValueType = f64> + plotters::coord::ranged1d::ValueFormatter<f64>,
{
    ruled(chart)
        .axis_desc_style(Lettering::NOTE.for_chart())
        .x_desc(title)
        .x_labels(ticks[0])
        .y_labels(ticks[1])
        .x_label_formatter(&whole)
        .y_label_formatter(&|value| trimmed(*value, 4))
        .draw()
}
