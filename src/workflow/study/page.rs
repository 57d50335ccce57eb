//! A study's report.

use minijinja::{Value, context};

use super::summary::{FindingsText, METHOD};
use crate::render::html;
use crate::render::picture::{Picture, svg};
use crate::world::SIM_VERSION;

/// One experiment.
pub struct Section {
    pub summary: FindingsText,
    /// Of the validated losses, and of convergence.
    pub charts: [Picture; 2],
    /// The same for a phone, where shrinking those would shrink their labels too.
    pub narrow_charts: [Picture; 2],
}

pub fn page(name: &str, sections: &[Section]) -> String {
    let section = |Section { summary, charts, narrow_charts }: &Section| {
        let [loss_chart, convergence_chart] =
            [0, 1].map(|at| context! { wide => svg(&charts[at]), narrow => svg(&narrow_charts[at]) });
        context! { loss_chart, convergence_chart, ..Value::from_serialize(summary) }
    };
    let sections: Vec<Value> = sections.iter().map(section).collect();
    let content = context! { name, sections, method => METHOD, sim_version => SIM_VERSION };
    html::render("study/study.html", content)
}
