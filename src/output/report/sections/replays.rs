//! The episodes in the page's player.

use minijinja::{Value, context};

use crate::brain::Profile;
use crate::output::replay::{Clip, Reel, Replay};
use crate::output::report::highlights::{Highlight, highlights};
use crate::output::report::sample::Sample;
use crate::output::words::grouped;

/// Keys for all of a page's episodes, which keeps them under about 1.5 MB.
const ROOM: usize = 150_000;

/// The sample's highlights, each as every one of the labelled `profiles` plays it.
pub fn replays<'a>(sample: &Sample<'a>, profiles: &[(&'a str, &'a Profile)]) -> Value {
    let (found, missing) = highlights(sample);
    let clip = |Highlight { title, reason, episode, opens_at }| {
        let tuned = sample.replay(episode, &sample.run.best);
        Clip {
            title: title.to_owned(),
            note: format!("{}. {reason}", tuned.title()),
            command: Some(command(&tuned, sample.run.tier.as_deref())),
            opens_at,
            replays: profiles.iter().map(|&(label, profile)| (label, sample.replay(episode, profile))).collect(),
        }
    };
    let clips: Vec<Clip> = found.into_iter().map(clip).collect();
    let episodes = grouped(sample.tuned_for(&sample.sides[1]).count() as u64);
    context! { player => Reel::record(&clips, ROOM).content(), missing, episodes }
}

/// What plays the episode with the tuned profile, from inside the run's folder.
fn command(replay: &Replay, tier: Option<&str>) -> String {
    let profile = tier.map_or("best.yaml".to_owned(), |tier| format!("best.{tier}.yaml"));
    let (level, intruder) = (option("level", &replay.level.level().name), option("intruder", &replay.intruder.name));
    let episode = replay.episode;
    format!(
        "guardtune replay inputs/experiment.yaml --profile {profile} {level} {intruder} --episode {episode} --out replay.html"
    )
}

/// An option whose value a POSIX shell passes on unchanged, and which cannot be taken for another option.
fn option(name: &str, value: &str) -> String {
    if value.chars().all(|letter| letter.is_alphanumeric() || "_.-".contains(letter)) && !value.starts_with('-') {
        format!("--{name} {value}")
    } else {
        format!("--{name}='{}'", value.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_reaches_the_command_as_one_word() {
        let options = ["old-mill", "-1", "Bo's $HOME"].map(|name| option("level", name));
        assert_eq!(options, ["--level old-mill", "--level='-1'", r"--level='Bo'\''s $HOME'"]);
    }
}
