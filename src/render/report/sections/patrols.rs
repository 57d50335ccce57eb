//! How the patrols changed, and those that led on the way.

use std::path::PathBuf;
use std::slice;

use minijinja::{Value, context};

use crate::render::map::changes_figure;
use crate::render::picture::{legend, svg};
use crate::render::report::sample::ReportSample;
use crate::store::run::{FinishedRun, level_paths};
use crate::tuning::PatrolLeader;
use crate::world::{BakedLevel, Patrols};

/// The most leaders that are drawn for one level.
const MOST_LEADERS: usize = 6;

/// None unless the patrols could evolve.
pub fn patrols(sample: &ReportSample) -> Value {
    let run = sample.run;
    let Some(result) = &run.result.patrols else { return Value::from(()) };
    let files = level_paths(&run.experiment, run.tier.as_deref());
    let of_level = |([drawn, placed], file): ([BakedLevel; 2], &PathBuf)| {
        let (name, figure) = (&drawn.level().name, changes_figure(&drawn, &placed, 660.0));
        let changes = result.changes.iter().filter(|change| change.level == *name);
        let panel = |PatrolLeader { generation, loss, guards, .. }: &PatrolLeader| {
            let map = svg(&changes_figure(&drawn, &with_patrols(&drawn, guards), 340.0).body);
            context! { generation, loss => format!("{loss:.2}"), map }
        };
        context! {
            name,
            file => file.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
            map => svg(&figure.body),
            narrow_map => svg(&changes_figure(&drawn, &placed, 296.0).body),
            legend => legend(&figure.legend),
            changes => changes.map(|change| change.description.as_str()).collect::<Value>(),
            leaders => shown_leaders(&result.leaders, name).into_iter().map(panel).collect::<Value>(),
        }
    };
    let levels = changed_levels(run, sample.sides[0].baked, sample.levels).zip(&files).map(of_level);
    context! { levels => levels.collect::<Value>(), count => result.changes.len() }
}

/// Each whole level whose patrols could evolve, as it was `drawn` and as it is `placed`.
pub fn changed_levels<'a>(
    run: &FinishedRun,
    drawn: &'a [BakedLevel],
    placed: &'a [BakedLevel],
) -> impl Iterator<Item = [BakedLevel; 2]> + use<'a> {
    let trained = if run.result.patrols.is_some() { run.experiment.levels.len() } else { 0 };
    let firsts = drawn.iter().zip(placed).take(trained).filter(|(drawn, _)| drawn.level().section_number() <= Some(1));
    firsts.map(|(drawn, placed)| [drawn, placed].map(|baked| baked.sibling(baked.level().whole().clone())))
}

fn with_patrols(drawn: &BakedLevel, patrols: &Patrols) -> BakedLevel {
    drawn.with_guards_of(patrols.placed(slice::from_ref(drawn.level())).swap_remove(0))
}

/// Those that changed a level, thinned evenly from the first to the last. One alone shows nothing that is new.
fn shown_leaders<'a>(leaders: &'a [PatrolLeader], level: &str) -> Vec<&'a PatrolLeader> {
    let mut all: Vec<&PatrolLeader> = leaders.iter().collect();
    all.dedup_by(|next, last| next.guards.on_level(level).eq(last.guards.on_level(level)));
    let shown = all.len().min(MOST_LEADERS);
    (0..shown).filter(|_| shown > 1).map(|place| all[place * (all.len() - 1) / (shown - 1)]).collect()
}
