//! The five episodes of a sample that are most worth watching.

use std::cmp::Reverse;

use super::sample::{ReportSample, STALL_RADIUS, SampledEpisode};
use crate::text::{grouped, trimmed};
use crate::world::{Ending, Sim};

/// Seconds before a chase at which its replay opens.
const LEAD_IN: u32 = 1;

pub struct Highlight<'s> {
    pub title: &'static str,
    /// Why it was chosen, as the end of a sentence.
    pub reason: String,
    pub episode: &'s SampledEpisode,
    /// A tick shortly before what it was chosen for.
    pub opens_at: u32,
}

/// The tuned profile's highlights, and the name of each kind of episode that it never played.
pub fn highlights<'s>(sample: &'s ReportSample) -> (Vec<Highlight<'s>>, Vec<&'static str>) {
    let episodes: Vec<&SampledEpisode> = sample.tuned_for(&sample.sides[1]).collect();
    let sim = &sample.run.experiment.sim;
    let sought = [
        ("catch", typical(&episodes, sim, Ending::Caught, "Typical catch", "catches")),
        ("getaway", typical(&episodes, sim, Ending::Getaway, "Typical getaway", "getaways")),
        ("ghost run", typical(&episodes, sim, Ending::Ghost, "Ghost run", "ghost runs")),
        ("chase", least_fair(&episodes, sim)),
        ("stall", worst_stall(&episodes, sim)),
    ];
    let missing = sought.iter().filter(|(_, found)| found.is_none()).map(|&(kind, _)| kind).collect();
    (sought.into_iter().filter_map(|(_, found)| found).collect(), missing)
}

fn typical<'s>(
    episodes: &[&'s SampledEpisode],
    sim: &Sim,
    ending: Ending,
    title: &'static str,
    plural: &str,
) -> Option<Highlight<'s>> {
    let mut alike: Vec<&SampledEpisode> = episodes.iter().copied().filter(|one| one.outcome.ending == ending).collect();
    alike.sort_by_key(|one| sim.steps(one.outcome.length_ticks));
    let episode = *alike.get(alike.len() / 2)?;
    let reason = match alike.len() {
        1 => "no other episode of the sample ended this way.".to_owned(),
        count => format!("this is the middle one by length of {} {plural} in the sample.", grouped(count as u64)),
    };
    let opens_at = episode.chases_began.map_or(0, |[_, last]| last.saturating_sub(LEAD_IN * sim.tick_rate));
    Some(Highlight { title, reason, episode, opens_at })
}

/// Of those with the least warning, one that ended in a catch, and of those the one that left least time to run.
fn least_fair<'s>(episodes: &[&'s SampledEpisode], sim: &Sim) -> Option<Highlight<'s>> {
    let warned = episodes.iter().filter_map(|&one| Some((one.outcome.warning_ticks?, one)));
    let (warning, episode) = warned.min_by_key(|&(warning, SampledEpisode { outcome, .. })| {
        (sim.steps(warning), outcome.ending != Ending::Caught, sim.steps(outcome.chase_ticks.iter().sum()))
    })?;
    // A camera catches with no chase.
    let (title, kind, began) = match episode.chases_began {
        _ if episode.outcome.chase_ticks.is_empty() => {
            ("Least fair catch", "catch or chase", episode.outcome.ticks.saturating_sub(warning.ceil() as u32))
        }
        began => ("Least fair chase", "chase", began.map_or(episode.outcome.ticks, |[first, _]| first)),
    };
    let reason = format!(
        "no {kind} in the sample came with less warning than this one's {}. A wary guard gives warning only while it has \
         a clear line to the intruder.",
        seconds(sim, warning)
    );
    Some(Highlight { title, reason, episode, opens_at: began.saturating_sub(LEAD_IN * sim.tick_rate) })
}

fn worst_stall<'s>(episodes: &[&'s SampledEpisode], sim: &Sim) -> Option<Highlight<'s>> {
    let episode = *episodes.iter().min_by_key(|one| Reverse(one.stall.len()))?;
    let reason = format!(
        "the intruder stays within {STALL_RADIUS} m of one place for {}, the longest in the sample.",
        seconds(sim, episode.stall.len() as f64)
    );
    Some(Highlight { title: "Worst stall", reason, episode, opens_at: episode.stall.start })
}

fn seconds(sim: &Sim, ticks: f64) -> String {
    format!("{} s", trimmed(sim.seconds(ticks), 2))
}
