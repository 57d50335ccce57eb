//! The episodes in the page's player.

use minijinja::{Value, context};

use super::commands::{best_file, option};
use crate::brain::Profile;
use crate::render::html;
use crate::render::replay::{ReplayEntry, ReplaySet};
use crate::render::report::highlights::{Highlight, highlights};
use crate::render::report::sample::ReportSample;
use crate::store::trace::{FrameSource, Replay};
use crate::text::grouped;
use crate::world::BakedLevel;

/// For all of a page's episodes together, which keeps them under about 1.5 MB.
const MAX_KEY_FRAMES: usize = 150_000;

/// The sample's highlights, each as every one of the labelled `profiles` plays it with its own patrols.
pub fn replays<'a>(sample: &ReportSample<'a>, profiles: &[(&'a str, &'a Profile, &'a [BakedLevel])]) -> Value {
    let (found, missing) = highlights(sample);
    // The other profiles may play the episode quite differently.
    let whose = sample.run.tier.as_ref().map_or("With the tuned guards".to_owned(), |tier| format!("On {tier}"));
    let entry = |Highlight { title, reason, episode, opens_at }| {
        let tuned = sample.replay(episode, &sample.run.best, sample.levels);
        ReplayEntry {
            title: title.to_owned(),
            note: format!("{}. {whose}, {reason}", tuned.info().title),
            command: Some(command(&tuned, &best_file(sample.run))),
            opens_at,
            replays: profiles
                .iter()
                .map(|&(label, profile, levels)| (label, sample.replay(episode, profile, levels)))
                .collect(),
        }
    };
    let entries: Vec<ReplayEntry> = found.into_iter().map(entry).collect();
    let episodes = grouped(sample.tuned_for(&sample.sides[1]).count() as u64);
    context! { set => html::json(&ReplaySet::record(&entries, MAX_KEY_FRAMES)), missing, episodes }
}

/// What plays the episode with the tuned profile, from inside the run's folder.
fn command(replay: &Replay, profile: &str) -> String {
    let (level, intruder) = (option("level", &replay.level.level().name), option("intruder", &replay.intruder.name));
    let episode = replay.episode;
    format!(
        "guardtune replay inputs/experiment.yaml --profile {profile} {level} {intruder} --episode {episode} --out replay.html"
    )
}
