//! The report's charts.

mod axes;
mod catch_curve;
mod front;
mod genes;
mod loss;
mod notice;
mod targets;
mod times;

pub use catch_curve::{catch_curve_legend, difficulty_chart, skill_chart};
pub use front::{front_figure, front_panels};
pub use genes::{GENES_CAPTION, GENES_TITLE, gene_legend, gene_panels, genes_figure};
pub use loss::loss_figure;
pub use notice::NoticeDiagram;
pub use targets::{target_legend, target_strip, targets_figure};
pub use times::{Bars, Durations, histogram, histogram_legend};
