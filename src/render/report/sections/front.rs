//! The trades between the goals.

use minijinja::{Value, context};

use super::next_steps;
use crate::render::estimates::{EstimateText, band, status_reason};
use crate::render::picture::{legend, svg};
use crate::render::report::charts;
use crate::store::run::FinishedRun;
use crate::text::trimmed;
use crate::tuning::{FrontPoint, GeneResult, PointStatus, TargetResult};

/// None for a run that has no front.
pub fn front(run: &FinishedRun) -> Value {
    let Some(front) = &run.result.front else { return Value::from(()) };
    let before = &run.result.before;
    let figure = charts::front_figure(front, before);
    let panels = |size| charts::front_panels(front, before, size).iter().map(svg).collect::<Value>();
    let wide = if front.goals.len() == 2 { [860.0, 420.0] } else { [360.0, 340.0] };

    let estimates = |targets: &[TargetResult]| -> Vec<EstimateText> {
        goals_first(targets).map(|target| EstimateText::new(target.metric, &target.estimate)).collect()
    };
    let row = |point: &FrontPoint| {
        let tone = match point.standing {
            PointStatus::Front => "met",
            PointStatus::Unclear => "unclear",
            PointStatus::Dominated => "goal",
            PointStatus::Outside => "missed",
        };
        let (standing, reason, estimates) = (point.standing, status_reason(point), estimates(&point.targets));
        let file = format!("front/point-{}.yaml", point.point);
        let next_steps =
            (standing == PointStatus::Unclear).then(|| next_steps::for_profile(run, &point.targets, &file));
        context! { number => point.point, standing, tone, reason, estimates, next_steps }
    };
    let gene = |gene: &GeneResult| {
        let values = front.points.iter().map(|point| point.genes.get(&gene.key).map(|&value| trimmed(value, 4)));
        let values: Vec<String> = values.map(Option::unwrap_or_default).collect();
        context! { key => gene.key, before => trimmed(gene.before, 4), values }
    };
    let heading = |target: &TargetResult| context! { name => target.name, band => band(target) };
    context! {
        title => figure.title,
        caption => figure.caption,
        compromise => front.compromise,
        wide => panels(wide),
        narrow => panels([340.0, 320.0]),
        legend => legend(&figure.legend),
        headings => goals_first(&before.targets).map(heading).collect::<Value>(),
        start => estimates(&before.targets),
        rows => front.points.iter().map(row).collect::<Value>(),
        genes => run.result.tuning.genes.iter().map(gene).collect::<Value>(),
    }
}

fn goals_first(targets: &[TargetResult]) -> impl Iterator<Item = &TargetResult> {
    let those = |are_goals| targets.iter().filter(move |target| target.goal.is_some() == are_goals);
    those(true).chain(those(false))
}
