//! Putting pages together. A section is a function in `sections` and a template of the same name.

use minijinja::context;

use super::sample::ReportSample;
use super::sections;
use crate::render::html;
use crate::store::run::FinishedRun;

/// The page for the sample's run, which is one of `runs`.
pub fn profile_page(sample: &ReportSample, runs: &[FinishedRun]) -> String {
    let run = sample.run;
    let content = context! {
        tiers => runs.iter().filter_map(|run| run.tier.as_deref()).collect::<Vec<_>>(),
        summary => sections::summary(run),
        front => sections::front(run),
        targets => sections::targets(run),
        changes => sections::changes(run),
        concerns => sections::concerns(run),
        alternatives => sections::alternatives(run),
        replays => sections::replays(sample, &sample.sides.each_ref().map(|side| (side.label, side.profile))),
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

/// The overview of a ladder. Its replays are the highlights of `sample`, as every tier plays them.
pub fn ladder_page(sample: &ReportSample, tiers: &[FinishedRun]) -> String {
    let profiles: Vec<_> = tiers.iter().map(|tier| (tier.tier.as_deref().unwrap_or_default(), &tier.best)).collect();
    let content = context! {
        tiers => profiles.iter().map(|&(name, _)| name).collect::<Vec<_>>(),
        summary => sections::summary(sample.run),
        ladder => sections::ladder(tiers),
        replays => sections::replays(sample, &profiles),
    };
    html::render("report/ladder.html", content)
}
