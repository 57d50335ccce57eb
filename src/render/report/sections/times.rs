//! The spread of chase and warning times.

use minijinja::{Value, context};

use crate::render::picture::{legend, svg};
use crate::render::report::charts::{Bars, Durations, histogram, histogram_legend};
use crate::render::report::sample::ReportSample;
use crate::text::{grouped, trimmed};
use crate::world::Outcome;

const PERCENTILES: [usize; 3] = [10, 50, 90];

pub fn times(sample: &ReportSample) -> Value {
    context! {
        warnings => panels(sample, |outcome| outcome.warning_ticks.as_slice()),
        chases => panels(sample, |outcome| &outcome.chase_ticks),
        legend => legend(&histogram_legend(["before", "after"])),
        each => grouped(sample.each),
    }
}

/// A chart and a small table for each intruder, all on one axis.
fn panels(sample: &ReportSample, ticks: fn(&Outcome) -> &[f64]) -> Value {
    let (intruders, sim) = (&sample.run.experiment.intruders, &sample.run.experiment.sim);
    let of_intruder = |intruder| {
        sample.sides.each_ref().map(|side| {
            let episodes = sample.tuned_for(side).filter(|episode| episode.intruder == intruder);
            Durations::new(episodes.flat_map(|episode| ticks(&episode.outcome)).map(|&ticks| sim.steps(ticks)))
        })
    };
    let sets: Vec<[Durations; 2]> = (0..intruders.len()).map(of_intruder).collect();
    let bars = Bars::fitting(sets.iter().flatten());
    let row = |durations: &Durations| {
        let seconds = |steps| format!("{} s", trimmed(sim.seconds(sim.ticks(steps)), 2));
        let figures = PERCENTILES.map(|percent| durations.percentile(percent).map_or("–".to_owned(), seconds));
        context! { figures, count => grouped(durations.count() as u64) }
    };
    let panels = intruders.iter().zip(&sets).map(|(intruder, sides)| {
        let chart = sides.iter().any(|side| side.count() > 0).then(|| svg(&histogram(sides, bars, sim)));
        context! { intruder => intruder.name, chart, before => row(&sides[0]), after => row(&sides[1]) }
    });
    panels.collect()
}
