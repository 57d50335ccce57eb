//! Putting pages together. A section is a function in `sections` and a template of the same name.

use minijinja::context;

use super::sample::ReportSample;
use super::sections;
use crate::render::html;
use crate::store::run::FinishedRun;
use crate::world::BakedLevel;

/// The page for the sample's run, which is one of `runs`.
pub fn profile_page(sample: &ReportSample, runs: &[FinishedRun]) -> String {
    let run = sample.run;
    let content = context! {
        tiers => runs.iter().filter_map(|run| run.tier.as_deref()).collect::<Vec<_>>(),
        summary => sections::summary(run),
        front => sections::front(run),
        targets => sections::targets(run),
        changes => sections::changes(run),
        patrols => sections::patrols(sample),
        concerns => sections::concerns(run),
        alternatives => sections::alternatives(run),
        replays => sections::replays(sample, &sample.sides.each_ref().map(|side| (side.label, side.profile, side.baked))),
        campaign => sections::campaign(run),
        skill => sections::skill(sample),
        what_if => sections::what_if(run),
        effects => sections::effects(run),
        levels => sections::levels(sample),
        times => sections::times(sample),
        noticing => sections::noticing(run),
        search => sections::search(run),
        genes => sections::genes(run),
    };
    html::render("report/page.html", content)
}

/// The overview of a ladder. Its replays are the highlights of `sample`, as every tier plays them on its own
/// `placed` levels.
pub fn ladder_page(sample: &ReportSample, tiers: &[FinishedRun], placed: &[Vec<BakedLevel>]) -> String {
    let profiles =
        tiers.iter().zip(placed).map(|(run, levels)| (run.tier.as_deref().unwrap_or_default(), &run.best, &levels[..]));
    let profiles: Vec<_> = profiles.collect();
    let content = context! {
        tiers => profiles.iter().map(|&(name, ..)| name).collect::<Vec<_>>(),
        summary => sections::summary(sample.run),
        ladder => sections::ladder(tiers),
        replays => sections::replays(sample, &profiles),
    };
    html::render("report/ladder.html", content)
}
