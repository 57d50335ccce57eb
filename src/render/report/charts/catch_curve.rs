//! Catch rate, before and after, against skill or along the sections or levels of a game.

use std::ops::Range;

use plotters::prelude::*;

use super::axes::{curve, spread, whole};
use super::targets::BEFORE;
use crate::render::picture::{Colour, LegendEntry, Lettering, Picture, plot, ruled};
use crate::render::report::sample::SkillCurves;
use crate::text::trimmed;
use crate::tuning::Estimate;

/// Before and after.
const COLOURS: [Colour; 2] = [BEFORE, Colour::BLUE];
const INTERVAL_OPACITY: f64 = 0.18;

/// What a curve runs along.
struct Axis<'a> {
    title: &'a str,
    range: Range<f64>,
    ticks: usize,
    label: fn(&f64) -> String,
    /// Places that get a rule with a name above it.
    named: Vec<(f64, &'a str)>,
}

pub fn skill_chart(curves: &SkillCurves, size: [f32; 2]) -> Picture {
    let named = curves.points.iter().filter_map(|point| Some((point.skill, point.name?))).collect();
    let axis = Axis { title: "skill", range: 0.0..1.0, ticks: 6, label: |skill| trimmed(*skill, 2), named };
    chart(&curves.points.iter().map(|point| (point.skill, point.caught)).collect::<Vec<_>>(), &axis, size)
}

/// `caught` is for each of some sections or levels, which are numbered from 1.
pub fn difficulty_chart(caught: &[[Estimate; 2]], title: &str, size: [f32; 2]) -> Picture {
    let (range, ticks) = (0.8..caught.len() as f64 + 0.2, caught.len().min(12) + 1);
    let points: Vec<_> = (1..).map(f64::from).zip(caught.iter().copied()).collect();
    chart(&points, &Axis { title, range, ticks, label: whole, named: Vec::new() }, size)
}

fn chart(points: &[(f64, [Estimate; 2])], axis: &Axis, size: [f32; 2]) -> Picture {
    let percent = |share: Option<f64>| 100.0 * share.unwrap_or(f64::NAN);
    let highest = points.iter().flat_map(|&(_, caught)| caught).map(|caught| percent(caught.high));
    let top = (highest.fold(1.0, f64::max) / 20.0).ceil() * 20.0;
    plot(size, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(24)
            .margin_right(14)
            .x_label_area_size(36)
            .y_label_area_size(40)
            .build_cartesian_2d(axis.range.clone(), 0.0..top)?;
        ruled(&mut chart)
            .axis_desc_style(Lettering::NOTE.for_chart())
            .x_desc(axis.title)
            .x_labels(axis.ticks)
            .y_labels(6)
            .x_label_formatter(&axis.label)
            .y_label_formatter(&|share| format!("{}%", trimmed(*share, 1)))
            .draw()?;
        for &(along, name) in &axis.named {
            curve(&mut chart, [(along, 0.0), (along, top)], 1, Colour::INK.faded(0.3))?;
            let (x, y) = chart.backend_coord(&(along, top));
            area.draw_text(name, &Lettering::BODY.for_chart(), (x, y - 14))?;
        }
        for (side, colour) in COLOURS.into_iter().enumerate() {
            let interval =
                |&(along, caught): &(f64, [Estimate; 2])| (along, [caught[side].low, caught[side].high].map(percent));
            spread(&mut chart, &points.iter().map(interval).collect::<Vec<_>>(), colour.faded(INTERVAL_OPACITY))?;
            let values = points.iter().map(|&(along, caught)| (along, percent(caught[side].value)));
            curve(&mut chart, values.clone(), 2, colour)?;
            chart.draw_series(values.map(|point| Circle::new(point, 3, colour.rgba().filled())))?;
        }
        Ok(())
    })
}

pub fn catch_curve_legend() -> Vec<LegendEntry> {
    let [before, after] = COLOURS;
    let interval = LegendEntry::area("95% interval", after.faded(INTERVAL_OPACITY));
    vec![LegendEntry::line("before", 2.0, before), LegendEntry::line("after", 2.0, after), interval]
}
