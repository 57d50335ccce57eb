//! How the search went.

use minijinja::{Value, context};

use crate::render::estimates::stop_sentence;
use crate::render::picture::{legend, svg};
use crate::render::report::charts;
use crate::store::run::FinishedRun;
use crate::text::{counted, grouped};

pub fn search(run: &FinishedRun) -> Value {
    let tuning = &run.result.tuning;
    // Shrinking the wide chart to a phone's width would shrink its labels too.
    let [wide, narrow] = [[1140.0, 320.0], [350.0, 260.0]].map(|size| charts::loss_figure(&run.history, size));
    context! {
        title => wide.title,
        caption => wide.caption,
        wide => svg(&wide.body),
        narrow => svg(&narrow.body),
        legend => legend(&wide.legend),
        has_generations => run.history.iter().any(|row| row.phase.is_generation()),
        has_episodes => tuning.episodes > 0,
        stop => stop_sentence(tuning),
        optimizer => tuning.optimizer,
        genomes => counted(run.genomes.len(), "genome"),
        episodes => grouped(tuning.episodes),
    }
}

pub fn genes(run: &FinishedRun) -> Value {
    let panels: Value = charts::gene_panels(run).iter().map(svg).collect();
    context! { title => charts::GENES_TITLE, caption => charts::GENES_CAPTION, panels, legend => legend(&charts::gene_legend(run)) }
}
