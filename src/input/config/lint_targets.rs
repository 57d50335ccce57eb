//! Spotting targets that no profile can meet or that every profile meets, before any work is spent on them.

use super::lint_scale::{diagonal, oversized};
use super::lint_units::odd_direction;
use super::targets::written_target;
use super::yaml::Field;
use crate::input::source::Diagnostic;
use crate::tuning::{Experiment, Metric, Target};
use crate::world::{BakedLevel, CaughtWhen, Grid, GridSearch, Level, LevelPart, Light, Player, Point, Terrain};

/// Slow ground makes no way take longer than this many times its length.
const MOST_SLOWING: f64 = 2.0;
/// An intruder has reached a goal this near, in metres.
const GOAL_RADIUS: f64 = 0.5;

/// Warnings for the time limit, the shared targets, and those of `tier` or else of every tier.
pub fn futile_targets(experiment: &Experiment, root: &Field, tier: Option<&str>) -> Vec<Diagnostic> {
    let tiers = root.get("tiers").and_then(|tiers| tiers.entries().ok()).unwrap_or_default();
    let tiers = tiers.iter().filter(|(name, _)| tier.is_none_or(|chosen| chosen == *name)).map(|(_, field)| field);
    let fields = [root].into_iter().chain(tiers).filter_map(|owner| owner.get("targets")?.items().ok()).flatten();

    let mut warnings: Vec<_> =
        experiment.all_levels().filter_map(|level| too_little_time(experiment, level, root)).collect();
    for field in fields {
        let Ok(target) = written_target(&field, experiment) else { continue };
        let found = [
            cut_short(experiment, &target, &field),
            past_the_limit(experiment, &target, &field),
            out_of_sight(experiment, &target, &field),
            under_one_attempt(&target, &field),
            bearing_in_radians(&target, &field),
            share_for_percentile(&target, &field),
        ];
        warnings.extend(found.into_iter().flatten());
    }
    warnings
}

/// A warning if the first goal is reached as an episode begins. A later goal may be at the start, as the way out.
pub fn goal_at_start(level: &Level) -> Option<(LevelPart, Diagnostic)> {
    // In a level that is in the wrong unit everything is near, and that has a warning of its own.
    let reach = GOAL_RADIUS.min(diagonal(level) / 10.0) / f64::from(level.cell_size);
    let [column, row] = *level.goals.first()?;
    let is_there = |start: &Point| libm::hypot((start[0] - column).into(), (start[1] - row).into()) <= reach;
    let (goal, start) = (LevelPart::Goal(0), LevelPart::Start(level.starts.iter().position(is_there)?));
    let (outcome, help) = match level.goals.len() {
        1 => ("an intruder who starts there wins at once", "move one of them"),
        _ => ("it is reached at once", "goals are visited in order; for a way out at the start, list that goal last"),
    };
    Some((goal, Diagnostic::new(format!("{goal} is at {start}, so {outcome}")).help(help)))
}

/// A warning if a level has lamps, and nothing dark for them to light.
pub fn idle_lamps(level: &Level) -> Option<(LevelPart, Diagnostic)> {
    let Light { ambient, zones, lamps } = &level.light;
    let is_dark =
        *ambient < 1.0 || zones.iter().any(|zone| zone.level < 1.0) || level.grid.cells().contains(&Terrain::Shadow);
    let warning = Diagnostic::new("the lamps change nothing, because the whole level is fully lit without them");
    (!lamps.is_empty() && !is_dark).then(|| (LevelPart::Lamp(0), warning.help("add `ambient: 0.2` under `light`")))
}

/// A warning for a guard that has nobody to keep in step with.
pub fn lone_sync(level: &Level) -> Option<(LevelPart, Diagnostic)> {
    let groups = || level.guards.iter().enumerate().filter_map(|(at, guard)| Some((at, guard.sync.as_ref()?)));
    let (at, name) = groups().find(|(_, name)| groups().filter(|(_, other)| other == name).count() == 1)?;
    let warning = Diagnostic::new(format!("no other guard has `sync: {name}`"));
    Some((LevelPart::Guard(at), warning.help("check its spelling, or remove it")))
}

/// A warning for a guard that never stands still long enough to look where its list of facings says.
pub fn idle_facings(level: &Level) -> Option<(LevelPart, Diagnostic)> {
    let walks_on = |waits: &Vec<f32>| waits.iter().all(|&wait| wait == 0.0);
    let at = level
        .guards
        .iter()
        .position(|guard| !guard.facings.is_empty() && guard.waits.as_ref().is_some_and(walks_on))?;
    let warning = Diagnostic::new(format!("`facing` changes nothing, because {} never waits", LevelPart::Guard(at)));
    Some((LevelPart::Guard(at), warning.help("give it `waits` above 0, or remove `facing`")))
}

fn under_one_attempt(target: &Target, field: &Field) -> Option<Diagnostic> {
    (target.metric == Metric::Attempts && target.max.is_some_and(|max| max < 1.0)).then(|| {
        let warning = field.towards("max").error("`attempts` is never below 1, so this target cannot be met");
        warning.help("count the attempt that gets through too, or use `catch_rate`")
    })
}

fn cut_short(experiment: &Experiment, target: &Target, field: &Field) -> Option<Diagnostic> {
    let metric = target.metric;
    (experiment.sim.caught_when == CaughtWhen::Chased && matches!(metric, Metric::ChaseTime | Metric::GetawayRate))
        .then(|| {
            let message =
                format!("no profile can change `{metric}`, since an episode is lost as soon as a chase starts");
            field.towards("metric").error(message).help("remove the target, or set `sim.caught_when` to `touched`")
        })
}

fn past_the_limit(experiment: &Experiment, target: &Target, field: &Field) -> Option<Diagnostic> {
    let (metric, limit) = (target.metric, experiment.sim.time_limit);
    let (key, bound, outcome) = match (target.min, target.max) {
        // A custom time may be a sum over guards, which the limit does not bound.
        _ if !metric.is_duration() || metric.is_custom() => return None,
        (Some(min), _) if min > limit => ("min", min, "cannot be met"),
        (None, Some(max)) if max > limit => ("max", max, "is always met"),
        _ => return None,
    };
    let message = format!("the `{key}` of `{metric}` ({bound} s) is above the time limit ({limit} s), so it {outcome}");
    Some(field.towards(key).error(message).help("durations are in seconds; lower it, or raise `sim.time_limit`"))
}

fn out_of_sight(experiment: &Experiment, target: &Target, field: &Field) -> Option<Diagnostic> {
    let warning = oversized(experiment, "the `distance` of `notice_time`", target.at?.distance, "m")?;
    Some(warning.at(field.along("at.distance").origin()))
}

fn bearing_in_radians(target: &Target, field: &Field) -> Option<Diagnostic> {
    let warning = odd_direction("the `bearing` of `notice_time`", target.at?.bearing)?;
    Some(warning.at(field.along("at.bearing").origin()))
}

fn share_for_percentile(target: &Target, field: &Field) -> Option<Diagnostic> {
    let written = field.towards("percentile");
    let percent =
        target.percentile.filter(|&percent| percent < 1.0 && !written.text().is_ok_and(|text| text.contains('%')))?;
    let meant = (percent * 1e8).round() / 1e6;
    let help = format!("percentiles run from 0 to 100: write `{meant}` for {meant}%, or `{percent}%` if that is meant");
    let message = format!("`percentile: {percent}` means {percent}%, which is close to the least value");
    Some(written.error(message).help(help))
}

fn too_little_time(experiment: &Experiment, level: &Level, root: &Field) -> Option<Diagnostic> {
    let (Player { crouch, walk, run, .. }, limit) = (&experiment.player, experiment.sim.time_limit);
    let variation = experiment.intruders.iter().map(|intruder| intruder.speed_variation).fold(0.0, f64::max);
    let speed = crouch.speed.max(walk.speed).max(run.speed) * (1.0 + variation);

    // Baking a large level takes a while, so a search of the grid first clears those with time to spare.
    let mut search = GridSearch::new(&level.grid);
    let cells = cheapest_tour(level, |from, to| search.length(Grid::cell_of(from), Grid::cell_of(to)));
    if cells.is_some_and(|cells| MOST_SLOWING * cells * f64::from(level.cell_size) / speed <= limit) {
        return None;
    }
    let baked = BakedLevel::new(level.clone());
    let seconds = cheapest_tour(level, |from, to| Some(f64::from(baked.route(from, to).ok()?.time)))? / speed;
    (seconds > limit).then(|| {
        let message = format!(
            "no intruder can finish `{}` within the time limit ({limit} s): its quickest route takes {seconds:.1} s or more",
            level.name
        );
        let help = "raise `sim.time_limit`, or check the level's `cell_size` and the player's speeds";
        root.along("sim.time_limit").error(message).help(help)
    })
}

/// The cost of visiting every goal from the best of the starts.
fn cheapest_tour(level: &Level, mut cost: impl FnMut(Point, Point) -> Option<f64>) -> Option<f64> {
    let first = level.starts.iter().filter_map(|&start| cost(start, level.goals[0])).reduce(f64::min)?;
    level.goals.windows(2).try_fold(first, |sum, leg| Some(sum + cost(leg[0], leg[1])?))
}
