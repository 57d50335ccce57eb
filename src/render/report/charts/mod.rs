//! The report's charts.

mod axes;
mod front;
mod genes;
mod loss;
mod notice;
mod skill;
mod targets;
mod times;

pub use front::{front_figure, front_panels};
pub use genes::{GENES_CAPTION, GENES_TITLE, gene_legend, gene_panels, genes_figure};
pub use loss::loss_figure;
pub use notice::NoticeDiagram;
pub use skill::{skill_chart, skill_legend};
pub use targets::{target_legend, target_strip, targets_figure};
pub use times::{Bars, Durations, histogram, histogram_legend};
