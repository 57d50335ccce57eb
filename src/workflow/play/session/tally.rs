//! A person's attempts, beside the simulated intruders' episodes under the same conditions.

use serde_json::{Value, json};

use super::episode::LiveEpisode;
use super::selection::PageSelection;
use crate::input::to_value;
use crate::store::trace::Trace;
use crate::workflow::play::counts::Counts;
use crate::workflow::play::project::conditions_digest;
use crate::world::Outcome;

/// With fewer finished attempts than this, no simulated intruder is named as the nearest.
const FEWEST_TO_COMPARE: u64 = 5;

#[derive(Default)]
pub struct AttemptTally(Vec<AttemptGroup>);

/// The attempts that ended under one profile on one level.
#[derive(Default)]
struct AttemptGroup {
    level: String,
    /// As a trace has it.
    profile: Value,
    finished: Counts,
    /// Those during which a slider moved, which are no sample of either profile.
    changed: u64,
    abandoned: u64,
    /// Of the abandoned. Giving these up flatters the rest.
    abandoned_in_chase: u64,
}

impl AttemptTally {
    pub fn add(&mut self, episode: &LiveEpisode) {
        let group = self.group(episode.selection().digest(), &to_value(episode.profile()));
        group.add(episode.outcome.as_ref(), episode.is_retuned(), episode.is_chased());
    }

    pub fn add_trace(&mut self, trace: &Trace) {
        let level = conditions_digest(["level", "player", "sim", "takedowns"].map(|key| &trace.header()[key]));
        self.group(&level, &trace.header()["profile"]).add(
            trace.outcome(),
            trace.is_retuned(),
            trace.ends_in_a_chase(),
        );
    }

    fn group(&mut self, level: &str, profile: &Value) -> &mut AttemptGroup {
        let index = self.find(level, profile).unwrap_or_else(|| {
            self.0.push(AttemptGroup { level: level.to_owned(), profile: profile.clone(), ..AttemptGroup::default() });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    /// The page's table. `simulated` has each intruder's episodes on the selected level, once there are any.
    pub fn table(&self, selection: &PageSelection, simulated: Option<&[Counts]>) -> Value {
        let (experiment, blank) = (selection.experiment(), AttemptGroup::default());
        let entry =
            self.find(selection.digest(), &to_value(selection.profile())).map_or(&blank, |index| &self.0[index]);
        let distances = simulated.unwrap_or_default().iter().map(|counts| entry.finished.distance(counts));
        let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
        let rows = experiment.intruders.iter().enumerate().map(|(index, intruder)| {
            simulated
                .map_or(&blank.finished, |simulated| &simulated[index])
                .row(&intruder.name, experiment.sim.tick_rate)
        });
        json!({
            "own": entry.finished.row("You", experiment.sim.tick_rate),
            "bots": rows.collect::<Vec<_>>(),
            "nearest": nearest.filter(|_| entry.finished.total() >= FEWEST_TO_COMPARE),
            "needed": FEWEST_TO_COMPARE,
            "abandoned": entry.abandoned,
            "abandoned_in_chase": entry.abandoned_in_chase,
            "changed": entry.changed,
            "elsewhere": self.0.iter().map(AttemptGroup::attempts).sum::<u64>() - entry.attempts(),
        })
    }

    fn find(&self, level: &str, profile: &Value) -> Option<usize> {
        self.0.iter().position(|entry| entry.level == level && entry.profile == *profile)
    }
}

impl AttemptGroup {
    fn add(&mut self, outcome: Option<&Outcome>, is_retuned: bool, is_chased: bool) {
        match outcome {
            _ if is_retuned => self.changed += 1,
            Some(outcome) => self.finished.add(outcome),
            None => {
                self.abandoned += 1;
                self.abandoned_in_chase += u64::from(is_chased);
            }
        }
    }

    fn attempts(&self) -> u64 {
        self.finished.total() + self.changed + self.abandoned
    }
}
