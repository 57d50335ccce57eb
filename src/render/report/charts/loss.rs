//! Loss by generation.

use plotters::prelude::*;

use super::axes::{REFINING, SPREAD, curve, evolution, generations, mesh, spread, tint_refinement};
use crate::render::picture::{Colour, Figure, LegendEntry, LossAxis, plot, span};
use crate::tuning::{HistoryRow, Phase};

const OUTER: Colour = Colour::SKY.faded(0.14);

pub fn loss_figure(history: &[HistoryRow], size: [f32; 2]) -> Figure {
    let history = &evolution(history)[..];
    let lifted = |loss: f64| if loss < LossAxis::FLOOR { LossAxis::FLOOR } else { loss };
    let series =
        |loss: fn(&HistoryRow) -> f64| history.iter().map(move |row| (row.generation as f64, lifted(loss(row))));
    let between =
        |low, high| series(low).zip(series(high)).map(|((x, low), (_, high))| (x, [low, high])).collect::<Vec<_>>();
    let losses =
        span(series(|row| row.best).chain(series(|row| row.worst)).map(|(_, loss)| loss).chain([0.6, 2.0]), 0.0);

    let body = plot(size, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin_top(8)
            .margin_right(12)
            .margin_bottom(4)
            .x_label_area_size(36)
            .y_label_area_size(36)
            .build_cartesian_2d(generations(history), LossAxis(losses.start / 1.2..losses.end * 1.2))?;
        tint_refinement(&mut chart, history)?;
        spread(&mut chart, &between(|row| row.best, |row| row.worst), OUTER)?;
        spread(&mut chart, &between(|row| row.lower_quartile, |row| row.upper_quartile), SPREAD)?;
        mesh(&mut chart, [size[0] as usize / 55, 12], "generation")?;
        let across = chart.x_range();
        curve(&mut chart, [(across.start, 1.0), (across.end, 1.0)], 1, Colour::VERMILION)?;
        curve(&mut chart, series(|row| row.median), 2, Colour::BLUE)?;
        curve(&mut chart, series(|row| row.best), 2, Colour::INK)
    });

    let mut legend = vec![
        LegendEntry::line("best", 2.0, Colour::INK),
        LegendEntry::line("median", 2.0, Colour::BLUE),
        LegendEntry::area("middle half", SPREAD),
        LegendEntry::area("all genomes", OUTER),
        LegendEntry::line("edge of the bands", 1.0, Colour::VERMILION),
    ];
    legend.extend(
        history.iter().any(|row| row.phase == Phase::Refine).then(|| LegendEntry::area("refinement", REFINING)),
    );
    let caption = match history {
        [] => "This run needed no breeding, so it has no generations to draw.",
        _ => {
            "Fitness is the loss: the distance from the targets, so lower is better. Each generation meets fresh \
              episodes, so its best score is partly luck. Noise raises a loss too, and later generations have less of \
              it, since they play more episodes."
        }
    };
    Figure { title: "Fitness by generation".to_owned(), caption: caption.to_owned(), body, legend }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_history_or_a_broken_one_still_makes_a_chart() {
        let row = |loss| HistoryRow {
            generation: 1,
            phase: Phase::Explore,
            episodes: 1,
            best: loss,
            lower_quartile: loss,
            median: loss,
            upper_quartile: loss,
            worst: loss,
            genes: Vec::new(),
        };
        for history in [vec![], vec![row(0.0)], vec![row(f64::NAN), row(f64::INFINITY)], vec![row(1e300), row(3.0)]] {
            let svg = crate::render::picture::svg(&loss_figure(&history, [400.0, 200.0]).body).to_string();
            assert!(svg.contains(">generation<") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        }
        assert!(loss_figure(&[], [400.0, 200.0]).caption.contains("no generations"));
    }
}
