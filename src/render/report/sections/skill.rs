//! How much skill pays.

use minijinja::{Value, context};

use crate::render::estimates::EstimateText;
use crate::render::picture::{legend, svg};
use crate::render::report::charts::{catch_curve_legend, skill_chart};
use crate::render::report::sample::{ReportSample, SkillPoint};
use crate::text::{grouped, trimmed};
use crate::tuning::Metric;

pub fn skill(sample: &ReportSample) -> Value {
    let curves = &sample.skills;
    // Shrinking the wide chart to a phone's width would shrink its labels too.
    let [wide, narrow] = [[680.0, 340.0], [350.0, 260.0]].map(|size| svg(&skill_chart(curves, size)));
    let row = |point: &SkillPoint| {
        let [before, after] = point.caught.map(|caught| EstimateText::new(Metric::CatchRate, &caught));
        context! { skill => trimmed(point.skill, 2), name => point.name, before, after }
    };
    let rows: Value = curves.points.iter().map(row).collect();
    context! { wide, narrow, rows, legend => legend(&catch_curve_legend()), each => grouped(curves.each) }
}
