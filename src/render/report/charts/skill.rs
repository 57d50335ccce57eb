//! Catch rate against skill, before and after.

use plotters::prelude::*;

use super::axes::{curve, spread};
use super::targets::BEFORE;
use crate::render::picture::{Colour, LegendEntry, Lettering, Picture, plot, ruled};
use crate::render::report::sample::{SkillCurves, SkillPoint};
use crate::text::trimmed;

/// Before and after.
const COLOURS: [Colour; 2] = [BEFORE, Colour::BLUE];
const INTERVAL_OPACITY: f64 = 0.18;

pub fn skill_chart(curves: &SkillCurves, size: [f32; 2]) -> Picture {
    let percent = |share: Option<f64>| 100.0 * share.unwrap_or(f64::NAN);
    let highest = curves.points.iter().flat_map(|point| point.caught).map(|caught| percent(caught.high));
    let top = (highest.fold(1.0, f64::max) / 20.0).ceil() * 20.0;
    plot(size, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(24)
            .margin_right(14)
            .x_label_area_size(36)
            .y_label_area_size(40)
            .build_cartesian_2d(0.0..1.0, 0.0..top)?;
        ruled(&mut chart)
            .axis_desc_style(Lettering::NOTE.for_chart())
            .x_desc("skill")
            .x_labels(6)
            .y_labels(6)
            .x_label_formatter(&|skill| trimmed(*skill, 2))
            .y_label_formatter(&|share| format!("{}%", trimmed(*share, 1)))
            .draw()?;
        for (skill, name) in curves.points.iter().filter_map(|point| Some((point.skill, point.name?))) {
            curve(&mut chart, [(skill, 0.0), (skill, top)], 1, Colour::INK.faded(0.3))?;
            let (x, y) = chart.backend_coord(&(skill, top));
            area.draw_text(name, &Lettering::BODY.for_chart(), (x, y - 14))?;
        }
        for (side, colour) in COLOURS.into_iter().enumerate() {
            let interval =
                |point: &SkillPoint| (point.skill, [point.caught[side].low, point.caught[side].high].map(percent));
            spread(
                &mut chart,
                &curves.points.iter().map(interval).collect::<Vec<_>>(),
                colour.faded(INTERVAL_OPACITY),
            )?;
            let values = curves.points.iter().map(|point| (point.skill, percent(point.caught[side].value)));
            curve(&mut chart, values.clone(), 2, colour)?;
            chart.draw_series(values.map(|point| Circle::new(point, 3, colour.rgba().filled())))?;
        }
        Ok(())
    })
}

pub fn skill_legend() -> Vec<LegendEntry> {
    let [before, after] = COLOURS;
    let interval = LegendEntry::area("95% interval", after.faded(INTERVAL_OPACITY));
    vec![LegendEntry::line("before", 2.0, before), LegendEntry::line("after", 2.0, after), interval]
}
