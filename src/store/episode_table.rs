//! The table of single episodes that `eval` can write.

use super::csv::{CsvCell, CsvTable};
use crate::tuning::{Experiment, Metric, PlayedEpisode};

const HEADINGS: &str = "level,intruder,episode,ending,episode_time,chases,total_chase_time,warning_time,\
    noticed_column,noticed_row,ended_column,ended_row";

/// A CSV file with a row for each episode.
pub struct EpisodeTable<'a> {
    experiment: &'a Experiment,
    custom: Vec<Metric>,
    table: CsvTable,
}

impl<'a> EpisodeTable<'a> {
    /// A table for episodes of `experiment`.
    pub fn new(experiment: &'a Experiment) -> Self {
        let custom = experiment.custom_metrics();
        let totals: Vec<String> = custom.iter().map(|metric| format!("total_{metric}")).collect();
        Self { experiment, custom, table: CsvTable::new(HEADINGS.split(',').chain(totals.iter().map(String::as_str))) }
    }

    /// Whether a file that starts so is such a table, with no column that someone else added.
    pub fn is_table(start: &str) -> bool {
        let custom = start.lines().next().unwrap_or_default().strip_prefix(HEADINGS);
        custom.is_some_and(|custom| custom.split(',').skip(1).all(|heading| heading.starts_with("total_")))
    }

    pub fn add(&mut self, played: &PlayedEpisode) {
        let PlayedEpisode { outcome, .. } = played;
        let seconds = |ticks: f64| self.experiment.sim.seconds(ticks);
        let level = self.experiment.all_levels().nth(played.level).map_or("", |level| &level.name);
        let facts = [
            level.into(),
            self.experiment.intruders[played.intruder].name.as_str().into(),
            CsvCell::Count(played.episode),
            outcome.ending.name().into(),
            seconds(outcome.length_ticks).into(),
            CsvCell::Count(outcome.chase_ticks.len() as u64),
            seconds(outcome.chase_ticks.iter().sum()).into(),
            outcome.warning_ticks.map(seconds).into(),
        ];
        let hundredths = |cells: f32| (f64::from(cells) * 100.0).round() / 100.0;
        let places = [outcome.noticed_at, outcome.ended_at];
        let places =
            places.into_iter().flat_map(|place| [0, 1].map(|axis| place.map(|at| hundredths(at[axis])).into()));
        let totals = self.custom.iter().map(|metric| metric.total(outcome, &self.experiment.sim).into());
        self.table.row(facts.into_iter().chain(places).chain(totals));
    }

    /// The bytes of the file.
    pub fn into_bytes(self) -> Vec<u8> {
        self.table.into_bytes()
    }
}
