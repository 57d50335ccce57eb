//! A person's attempts, beside the simulated intruders' episodes under the same conditions.

use serde_json::{Value, json};

use super::episode::LiveEpisode;
use super::selection::PageSelection;
use crate::brain::Profile;
use crate::workflow::play::counts::Counts;

/// With fewer finished attempts than this, no simulated intruder is named as the nearest.
const FEWEST_TO_COMPARE: u64 = 5;

#[derive(Default)]
pub struct AttemptTally(Vec<AttemptGroup>);

/// The attempts that ended under one profile on one level.
#[derive(Default)]
struct AttemptGroup {
    level: String,
    profile: Profile,
    finished: Counts,
    /// Those during which a slider moved, which are no sample of either profile.
    changed: u64,
    abandoned: u64,
    /// Of the abandoned. Giving these up flatters the rest.
    abandoned_in_chase: u64,
}

impl AttemptTally {
    pub fn add(&mut self, episode: &LiveEpisode) {
        let (level, profile) = (episode.selection().digest(), episode.profile());
        let index = self.find(level, profile).unwrap_or_else(|| {
            self.0.push(AttemptGroup { level: level.to_owned(), profile: profile.clone(), ..AttemptGroup::default() });
            self.0.len() - 1
        });
        let entry = &mut self.0[index];
        match &episode.outcome {
            _ if episode.is_retuned() => entry.changed += 1,
            Some(outcome) => entry.finished.add(outcome),
            None => {
                entry.abandoned += 1;
                entry.abandoned_in_chase += u64::from(episode.is_chased());
            }
        }
    }

    /// The page's table. `simulated` has each intruder's episodes on the selected level, once there are any.
    pub fn table(&self, selection: &PageSelection, simulated: Option<&[Counts]>) -> Value {
        let (experiment, blank) = (selection.experiment(), AttemptGroup::default());
        let entry = self.find(selection.digest(), selection.profile()).map_or(&blank, |index| &self.0[index]);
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

    fn find(&self, level: &str, profile: &Profile) -> Option<usize> {
        self.0.iter().position(|entry| entry.level == level && entry.profile == *profile)
    }
}

impl AttemptGroup {
    fn attempts(&self) -> u64 {
        self.finished.total() + self.changed + self.abandoned
    }
}
