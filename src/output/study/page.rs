//! A study's report.

use minijinja::{Value, context};

use super::summary::{METHOD, Summary};
use crate::output::html::{self, templates};
use crate::output::picture::Picture;
use crate::world::SIM_VERSION;

/// One experiment.
pub struct Section {
    pub summary: Summary,
    /// Of the validated losses, and of convergence.
    pub charts: [Picture; 2],
}

pub fn page(name: &str, sections: &[Section]) -> String {
    let section = |Section { summary, charts }: &Section| {
        let [loss_chart, convergence_chart] = charts.each_ref().map(|chart| Value::from_safe_string(chart.element()));
        context! { loss_chart, convergence_chart, ..Value::from_serialize(summary) }
    };
    let sections: Vec<Value> = sections.iter().map(section).collect();
    let content = context! { name, sections, method => METHOD, sim_version => SIM_VERSION };
    html::render(&[templates!(".": "study.html", "study.css")], "study.html", content)
}
