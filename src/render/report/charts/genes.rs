//! Each gene over the generations.

use plotters::prelude::*;

use super::axes::{REFINING, SPREAD, curve, evolution, generations, mesh, spread, tint_refinement};
use crate::render::picture::{Colour, Figure, LegendEntry, Lettering, Picture, PixelPoint, plot, span};
use crate::store::run::FinishedRun;
use crate::text::grouped;
use crate::tuning::{GeneResult, GenomeRow, Phase};

const PANEL: [f32; 2] = [270.0, 140.0];
const MOST_IN_FIGURE: usize = 64;

pub const GENES_TITLE: &str = "Genes by generation";
pub const GENES_CAPTION: &str = "Each chart spans its gene's bounds, from the first generation to the last.";

/// A small chart for each gene.
pub fn gene_panels(run: &FinishedRun) -> Vec<Picture> {
    run.result.tuning.genes.iter().enumerate().map(|(index, gene)| panel(run, index, gene)).collect()
}

pub fn gene_legend(run: &FinishedRun) -> Vec<LegendEntry> {
    let mut legend = vec![
        LegendEntry::line("leading genome", 2.0, Colour::BLUE),
        LegendEntry::area("middle 80% of genomes", SPREAD),
        LegendEntry::line("starting value", 1.0, Colour::MUTED),
        LegendEntry::dot("tuned value", Colour::VERMILION),
    ];
    legend.extend(
        run.history.iter().any(|row| row.phase == Phase::Refine).then(|| LegendEntry::area("refinement", REFINING)),
    );
    legend
}

/// The panels in one figure. If there are too many, it has those of the genes that moved most.
pub fn genes_figure(run: &FinishedRun) -> Figure {
    let mut genes: Vec<_> = run.result.tuning.genes.iter().enumerate().collect();
    let mut caption = GENES_CAPTION.to_owned();
    if genes.len() > MOST_IN_FIGURE {
        let travel = |gene: &GeneResult| (gene.after - gene.before).abs() / (gene.max - gene.min).max(1e-12);
        genes.sort_by(|(_, first), (_, second)| travel(second).total_cmp(&travel(first)));
        let all = grouped(genes.len() as u64);
        caption += &format!(" Here are the {MOST_IN_FIGURE} of {all} that moved most. The report has them all.");
        genes.truncate(MOST_IN_FIGURE);
    }
    let panels: Vec<Picture> = genes.into_iter().map(|(index, gene)| panel(run, index, gene)).collect();
    let columns = panels.len().isqrt().max(2);
    let pitch = PixelPoint::from(PANEL) + 14.0;
    let mut body = Picture::new(pitch * PixelPoint::new(columns as f32, panels.len().div_ceil(columns) as f32));
    for (index, panel) in panels.iter().enumerate() {
        body.place(pitch * PixelPoint::new((index % columns) as f32, (index / columns) as f32), panel);
    }
    Figure { title: GENES_TITLE.to_owned(), caption, body, legend: gene_legend(run) }
}

fn panel(run: &FinishedRun, index: usize, gene: &GeneResult) -> Picture {
    let history = evolution(&run.history);
    let across = generations(&history);
    let value = |genes: &[f64]| genes.get(index).copied().unwrap_or(f64::NAN);
    let mut panel = plot(PANEL, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(22)
            .margin_right(10)
            .x_label_area_size(20)
            .y_label_area_size(36)
            .build_cartesian_2d(across.clone(), span([gene.min, gene.max, gene.before], 0.04))?;
        tint_refinement(&mut chart, &history)?;
        spread(&mut chart, &middle(&run.genomes, value), SPREAD)?;
        mesh(&mut chart, [6, 5], "")?;
        curve(&mut chart, [(across.start, gene.before), (across.end, gene.before)], 1, Colour::MUTED)?;
        curve(&mut chart, history.iter().map(|row| (row.generation as f64, value(&row.genes))), 2, Colour::BLUE)?;
        chart.draw_series([Circle::new((across.end, gene.after), 4, Colour::VERMILION.rgba().filled())]).map(drop)
    });
    let title = match run.best.describe(&gene.key).map_or("", |info| info.unit) {
        "" => gene.key.clone(),
        unit => format!("{} ({unit})", gene.key),
    };
    panel.text(PixelPoint::new(2.0, 9.0), &Lettering::BODY.fit(&title, PANEL[0] - 2.0), Lettering::BODY);
    panel
}

/// The 10th and 90th percentile of a gene in each generation.
fn middle(genomes: &[GenomeRow], value: impl Fn(&[f64]) -> f64) -> Vec<(f64, [f64; 2])> {
    let ends = |(generation, number): (&[GenomeRow], u32)| {
        let mut values: Vec<f64> = generation.iter().map(|genome| value(&genome.genes)).collect();
        values.sort_by(f64::total_cmp);
        let tenth = values.len() / 10;
        (f64::from(number), [values[tenth], values[values.len() - 1 - tenth]])
    };
    let generations = genomes.chunk_by(|first, second| first.generation == second.generation);
    generations.filter(|rows| rows[0].phase.is_generation()).zip(1..).map(ends).collect()
}
