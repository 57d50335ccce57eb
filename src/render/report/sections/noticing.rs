//! How a guard notices: how soon, and by which rules.

use minijinja::{Value, context};
use rayon::prelude::*;

use crate::brain::{AwarenessModel, Rule};
use crate::render::picture::{legend, svg};
use crate::render::report::charts::NoticeDiagram;
use crate::store::run::FinishedRun;
use crate::text::trimmed;
use crate::world::{Gait, Terrain};

pub fn noticing(run: &FinishedRun) -> Value {
    let (player, profiles) = (&run.experiment.player, [&run.experiment.profile, &run.best]);
    let diagram = NoticeDiagram::fitting(profiles);
    let case = |(title, gait, terrain): (&str, Gait, Terrain)| {
        let light = (f64::from(terrain.light()) * gait.visibility).min(1.0);
        let [before, after] =
            profiles.map(|profile| svg(&diagram.picture(profile, &run.experiment.sim, light, gait.speed)));
        context! { title, light => trimmed(light, 2), speed => trimmed(gait.speed, 2), before, after }
    };
    let cases = [
        ("Running in the light", player.run, Terrain::Floor),
        ("Walking in the light", player.walk, Terrain::Floor),
        ("Crouching in shadow", player.crouch, Terrain::Shadow),
    ];
    context! {
        cases => cases.into_par_iter().map(case).collect::<Vec<_>>(),
        legend => legend(&NoticeDiagram::legend()),
        has_kinds => !run.best.kinds.is_empty(),
        has_levels => !run.best.levels.is_empty(),
        fuzzy => (run.best.awareness.model == AwarenessModel::Fuzzy).then(|| rules(run)),
    }
}

fn rules(run: &FinishedRun) -> Value {
    let [before, after] = [&run.experiment.profile.fuzzy, &run.best.fuzzy];
    let row = |rule: &Rule| {
        let started = before.rules.iter().find(|started| started.name == rule.name);
        context! {
            name => rule.name,
            condition => rule.condition(),
            conclusion => rule.conclusion(),
            before => started.map_or("–".to_owned(), |rule| trimmed(rule.weight, 3)),
            after => trimmed(rule.weight, 3),
        }
    };
    let calm = context! { before => trimmed(before.calm, 3), after => trimmed(after.calm, 3) };
    context! { rules => after.rules.iter().map(row).collect::<Value>(), calm }
}
