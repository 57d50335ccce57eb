//! Each target before and after, against its band.

use std::ops::Range;

use plotters::prelude::*;

use crate::render::estimates::{EstimateText, band, round_figure, verdict_sentence, verdict_word};
use crate::render::picture::{Align, Colour, Figure, LegendEntry, Lettering, Picture, PixelPoint, plot, span};
use crate::text::grouped;
use crate::tuning::{RunResult, TargetResult, Verdict};

const BAND: Colour = Colour::hex(0xcdeee1);
pub const BEFORE: Colour = Colour::hex(0x7c8796);
const AFTER: Colour = Colour::BLUE;
const HEIGHT: f32 = 46.0;
const MOST_IN_FIGURE: usize = 40;

/// One target on an axis of its own.
pub fn target_strip(before: &TargetResult, after: &TargetResult, width: f32) -> Picture {
    let axis = axis(before, after);
    plot([width, HEIGHT], |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_left(16)
            .margin_right(18)
            .margin_top(2)
            .x_label_area_size(18)
            .build_cartesian_2d(axis.clone(), 0.0..1.0)?;
        if after.min.or(after.max).is_some() {
            let edge = |bound: Option<f64>, end| bound.unwrap_or(end).clamp(axis.start, axis.end);
            let corners = [(edge(after.min, axis.start), 0.0), (edge(after.max, axis.end), 1.0)];
            chart.draw_series([Rectangle::new(corners, BAND.rgba().filled())])?;
        }
        chart
            .configure_mesh()
            .disable_mesh()
            .axis_style(Colour::GREY.rgba())
            .set_all_tick_mark_size(2)
            .label_style(Lettering { size: 10.0, ..Lettering::SMALL }.for_chart())
            .x_labels(width as usize / 45)
            .x_label_formatter(&|value| round_figure(after.metric, *value))
            .draw()?;
        for (target, height, dot) in
            [(before, 0.72, BEFORE.rgba().stroke_width(2)), (after, 0.3, AFTER.rgba().filled())]
        {
            let estimate = &target.estimate;
            let interval = estimate.low.zip(estimate.high).map(|(low, high)| [(low, height), (high, height)]);
            chart.draw_series(interval.map(|ends| PathElement::new(ends, dot.stroke_width(2))))?;
            chart.draw_series(estimate.value.map(|value| Circle::new((value, height), 4, dot)))?;
        }
        Ok(())
    })
}

pub fn target_legend() -> Vec<LegendEntry> {
    let before = LegendEntry::new("before", |sample, at| {
        sample.disc(at, 4.0, BEFORE);
        sample.disc(at, 2.0, Colour::PAPER);
    });
    vec![
        before,
        LegendEntry::dot("after", AFTER),
        LegendEntry::line("95% interval", 2.0, AFTER),
        LegendEntry::area("band", BAND),
    ]
}

/// The targets in one figure, with their values. If there are too many, it has those that fare worst.
pub fn targets_figure(result: &RunResult) -> Figure {
    let [names, strip, figures] = [260.0, 440.0, 150.0];
    let pitch = HEIGHT + 12.0;
    let mut rows: Vec<_> = result.before.targets.iter().zip(&result.after.targets).collect();
    let mut caption = verdict_sentence(&result.after);
    if rows.len() > MOST_IN_FIGURE {
        rows.sort_by_key(|(_, after)| (after.verdict != Verdict::Missed, after.verdict != Verdict::Unclear));
        let all = grouped(rows.len() as u64);
        caption +=
            &format!(" Here are {MOST_IN_FIGURE} of {all}, the missed and unclear first. The report has them all.");
        rows.truncate(MOST_IN_FIGURE);
    }
    let mut body = Picture::new([names + strip + figures, pitch * rows.len() as f32]);
    for (row, (before, after)) in rows.into_iter().enumerate() {
        let corner = PixelPoint::new(0.0, pitch * row as f32);
        let [from, to] = [before, after].map(|target| EstimateText::new(target.metric, &target.estimate).value);
        let right = PixelPoint::new(body.size.x, 0.0);
        body.text(corner + PixelPoint::Y * 11.0, &Lettering::BODY.fit(&after.name, names), Lettering::BODY);
        body.text(corner + PixelPoint::Y * 28.0, &band(after), Lettering::SMALL);
        body.place(corner + PixelPoint::X * names, &target_strip(before, after, strip));
        body.text(
            corner + right + PixelPoint::Y * 11.0,
            &format!("{from} → {to}"),
            Lettering::BODY.aligned(Align::End),
        );
        body.text(corner + right + PixelPoint::Y * 28.0, verdict_word(after), Lettering::SMALL.aligned(Align::End));
    }
    Figure { title: "Targets before and after".to_owned(), caption, body, legend: target_legend() }
}

/// An axis that shows the band and both estimates, and no value that the metric cannot take.
fn axis(before: &TargetResult, after: &TargetResult) -> Range<f64> {
    let estimates = [&before.estimate, &after.estimate].map(|estimate| [estimate.value, estimate.low, estimate.high]);
    let values = estimates.into_iter().flatten().chain([after.min, after.max]).flatten();
    // Only a difference between levels can be below 0.
    let (axis, least) =
        (span(values.clone(), 0.2), if values.into_iter().any(|value| value < 0.0) { f64::MIN } else { 0.0 });
    let end = if after.metric.is_share() { axis.end.min(1.0) } else { axis.end };
    span([axis.start.max(least), end], 0.0)
}
