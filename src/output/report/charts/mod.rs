//! The report's charts.

mod axes;
mod genes;
mod loss;
mod targets;

pub use genes::{gene_panels, genes_figure};
pub use loss::loss_figure;
pub use targets::{target_legend, target_strip, targets_figure};
