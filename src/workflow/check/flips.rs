//! Replays of episodes that end differently than in the baseline.

use std::cmp::Reverse;

use super::result::Checked;
use crate::render::replay;
use crate::store::trace::Replay;
use crate::tuning::{Experiment, Flips, ShiftVerdict, eval_seed};
use crate::world::BakedLevel;

/// For one experiment or tier.
const MOST_REPLAYS: usize = 6;
/// In characters, for each of three names in a file's. At four bytes each, that still fits every file system.
const LONGEST_PART: usize = 19;

/// The name and the text of a page for each of a few flipped episodes. No name is among the `taken` ones.
pub fn flipped_replays(
    checked: &Checked,
    experiment: &Experiment,
    levels: &[BakedLevel],
    taken: &[String],
) -> Vec<(String, String)> {
    let mut pages: Vec<(String, String)> = Vec::new();
    for (flips, episode) in chosen(checked, experiment) {
        let level = levels.iter().find(|level| level.level().name == flips.level);
        let intruder = experiment.intruders.iter().find(|intruder| intruder.name == flips.intruder);
        let Some((level, intruder)) = level.zip(intruder) else { continue };
        let seed = eval_seed(checked.seed, &flips.level, &flips.intruder, episode);

        let note = format!(
            "In the baseline of {} its ending was {}; now it is {}.",
            checked.subject, flips.before, flips.after
        );
        let page = replay::page(Replay { seed, ..Replay::of_eval(experiment, level, intruder, episode) }, note);

        let stem = [&checked.subject.to_string(), &flips.level, &flips.intruder].map(|part| plain(part)).join("-");
        let is_free = |name: &String| !taken.contains(name) && pages.iter().all(|(other, _)| other != name);
        let mut names = (1..).map(|copy| match copy {
            1 => format!("{stem}-{episode}.html"),
            _ => format!("{stem}-{episode}.{copy}.html"),
        });
        pages.push((names.find(is_free).unwrap_or_default(), page));
    }
    pages
}

/// Two of each kind of flip, and then more. Those behind a shifted target come first, then the commonest.
fn chosen<'a>(checked: &'a Checked, experiment: &Experiment) -> Vec<(&'a Flips, u64)> {
    let is_behind_shift = |flips: &Flips| {
        checked.targets.iter().zip(&experiment.targets).any(|(found, target)| {
            let moves_it = target.metric.ending().is_none_or(|ending| [flips.before, flips.after].contains(&ending));
            found.judged.shift_is(ShiftVerdict::Shifted) && target.counts(&flips.level, &flips.intruder) && moves_it
        })
    };
    let mut all: Vec<_> =
        checked.flips.iter().flat_map(|flips| flips.episodes.iter().enumerate().map(move |at| (flips, at))).collect();
    all.sort_by_cached_key(|&(flips, (place, _))| (Reverse(is_behind_shift(flips)), place / 2));
    all.into_iter().take(MOST_REPLAYS).map(|(flips, (_, &episode))| (flips, episode)).collect()
}

/// Fit for a file's name on any system, some of which ignore case.
fn plain(name: &str) -> String {
    let keep = |letter: char| if letter.is_alphanumeric() || letter == '_' { letter } else { '-' };
    name.to_lowercase().chars().take(LONGEST_PART).map(keep).collect()
}
