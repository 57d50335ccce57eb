//! Attempts from tables and traces, as a fit needs them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::conditions::ConditionFinder;
use super::files::traces_and_tables;
use crate::input::{self, AttemptRow, Diagnostic, Origin, Place, RecordedEnding, Renaming};
use crate::store::trace::Trace;
use crate::text::{abridged, counted, trimmed};
use crate::tuning::{Attempt, Experiment, Recordings};
use crate::world::{Ending, Grid, Level, Point};

/// In seconds: the least and the most that the places of a path may be apart.
const PERIODS: [f64; 2] = [1.0, 5.0];
/// Of the places in the tables, at least this share must be within a metre of the floor.
const ON_FLOOR: f64 = 0.9;

/// Why an attempt is not used as it was recorded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Caveat {
    OtherLevel,
    OtherRules,
    Abandoned,
    Retuned,
    Overran,
    Sparse,
    Nameless,
}

impl Caveat {
    /// What happened to some attempts, and what to do about it. `levels` lists the experiment's, and then the others.
    fn words(self, attempts: &str, [ours, others]: &[String; 2]) -> (String, &'static str) {
        match self {
            Self::OtherLevel => (
                format!("left out {attempts} on levels that the experiment lacks ({others}); it has {ours}"),
                "add those to its `levels`, or give a level the same `name`",
            ),
            Self::OtherRules => (
                format!("left out {attempts} on another layout, or with other controls"),
                "use the experiment as it was when they were played",
            ),
            Self::Abandoned => (
                format!("left out {attempts} with no ending"),
                "people give up when it goes badly, so the rest may look too skilled",
            ),
            Self::Retuned => {
                (format!("left out {attempts} in which a slider moved"), "record players with `play --playtest`")
            }
            Self::Overran => (
                format!("counted {attempts} that outlasted `sim.time_limit` as out of time"),
                "raise the limit if your game has none",
            ),
            Self::Nameless => (
                format!("took {attempts} with no `player` to be by as many different people"),
                "write the player's name in every row",
            ),
            Self::Sparse => (
                format!("left out the positions of {attempts}, which are too few or too far apart"),
                "record one every second, with the time in seconds",
            ),
        }
    }
}

pub struct RecordingsReader<'a> {
    experiment: &'a Experiment,
    finder: ConditionFinder<'a>,
    attempts: Vec<(Origin, Attempt)>,
    players: BTreeMap<String, usize>,
    tells_getaways: bool,
    /// How many attempts each concerns, and the first of them.
    caveats: BTreeMap<Caveat, (usize, Origin)>,
    other_levels: BTreeSet<String>,
}

impl<'a> RecordingsReader<'a> {
    /// The recordings in some files, and the warnings about them.
    pub fn read(
        experiment: &'a Experiment,
        finder: ConditionFinder<'a>,
        paths: &[PathBuf],
        renamings: &[Renaming],
    ) -> Result<(Recordings, Vec<Diagnostic>), Diagnostic> {
        let (attempts, players, caveats, other_levels) = Default::default();
        let mut reader = Self { experiment, finder, attempts, players, tells_getaways: true, caveats, other_levels };
        let (traces, tables) = traces_and_tables(paths)?;
        let rows = input::read_attempts(&tables, renamings)?;
        rows.value.iter().try_for_each(|row| reader.add_row(row))?;
        reader.check_places()?;
        if !reader.players.is_empty() {
            let nameless =
                reader.attempts.iter().filter(|(_, attempt)| attempt.player.is_none()).map(|it| it.0.clone());
            nameless.collect::<Vec<_>>().iter().for_each(|origin| reader.note(Caveat::Nameless, origin));
        }
        traces.iter().try_for_each(|path| reader.add_trace(path))?;
        let period = reader.thin_paths();
        reader.cut_at_time_limit()?;

        let ours = Level::wholes(experiment.all_levels()).map(|level| level.name.clone()).collect();
        let levels = [ours, reader.other_levels]
            .map(|names| abridged(names.iter().map(|name| format!("`{name:.60}`")).collect()).join(", "));
        let caveats = reader.caveats.into_iter().map(|(caveat, (count, origin))| {
            let (message, help) = caveat.words(&counted(count, "attempt"), &levels);
            Diagnostic::new(message).at(origin).help(help)
        });
        let mut warnings: Vec<Diagnostic> = caveats.chain(rows.warnings).collect();
        let (mut attempts, tells_getaways): (Vec<Attempt>, _) =
            (reader.attempts.into_iter().map(|it| it.1).collect(), reader.tells_getaways);
        if attempts.is_empty() {
            warnings.push(Diagnostic::new("it has no rows").in_file(&paths[0]).help("give it a row for each attempt"));
            let cause = warnings.swap_remove(0);
            return Err(Diagnostic { message: format!("there is no attempt to fit: {}", cause.message), ..cause });
        }
        attempts.iter_mut().filter(|it| it.is_finished() && !tells_getaways).for_each(|it| it.ending = Ending::Ghost);
        Ok((Recordings { conditions: reader.finder.conditions, attempts, tells_getaways, period }, warnings))
    }

    fn note(&mut self, caveat: Caveat, origin: &Origin) {
        self.caveats.entry(caveat).or_insert((0, origin.clone())).0 += 1;
    }

    fn add_row(&mut self, row: &AttemptRow) -> Result<(), Diagnostic> {
        let ending = match row.ending {
            RecordedEnding::Abandoned => None,
            RecordedEnding::Finished => Some(if row.chases > Some(0) { Ending::Getaway } else { Ending::Ghost }),
            RecordedEnding::Known(ending) => Some(ending),
        };
        let Some((ending, condition)) = ending.zip(ending.map_or(Ok(None), |_| self.finder.of_row(row))?) else {
            self.note(if ending.is_some() { Caveat::OtherLevel } else { Caveat::Abandoned }, &row.origin);
            self.other_levels.extend(ending.and(row.level.clone()));
            return Ok(());
        };
        self.tells_getaways &= row.ending != RecordedEnding::Finished || row.chases.is_some();
        let level = self.finder.conditions[condition].level.level();
        let point = |place: Place| match place {
            Place::Cell(point) => point,
            Place::World(place, height) => level.point_in_world(place, height),
        };
        let next = self.players.len();
        let player = row.player.as_ref().map(|name| *self.players.entry(name.to_lowercase()).or_insert(next));
        let (ended_at, path) =
            (row.ended_at.map(point), row.path.iter().map(|&(time, at)| (time, point(at))).collect());
        let attempt = Attempt { condition, player, ending, time: row.time, chases: row.chases, ended_at, path };
        self.attempts.push((row.origin.clone(), attempt));
        Ok(())
    }

    fn add_trace(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let (trace, origin) = (Trace::read(path)?, Origin::File(path.to_owned()));
        let outcome = trace.outcome().filter(|_| !trace.is_retuned());
        let Some((outcome, condition)) = outcome.zip(outcome.map_or(Ok(None), |_| self.finder.of_trace(path, &trace))?)
        else {
            let cut_short = if trace.is_retuned() { Caveat::Retuned } else { Caveat::Abandoned };
            self.note(if outcome.is_some() { Caveat::OtherRules } else { cut_short }, &origin);
            return Ok(());
        };
        let attempt = Attempt {
            condition,
            player: None,
            ending: outcome.ending,
            time: Some(trace.seconds(outcome.length_ticks)),
            chases: Some(outcome.chase_ticks.len() as u32),
            ended_at: outcome.ended_at,
            path: trace.path().collect(),
        };
        self.attempts.push((origin, attempt));
        Ok(())
    }

    /// Places in another unit, or along other axes, would mostly be in walls or off the map.
    fn check_places(&self) -> Result<(), Diagnostic> {
        let places = self.attempts.iter().flat_map(|(origin, attempt)| {
            let level = self.finder.conditions[attempt.condition].level.level();
            attempt
                .ended_at
                .into_iter()
                .chain(attempt.path.iter().map(|&(_, at)| at))
                .map(move |at| (origin, is_near_floor(level, at)))
        });
        let (count, mut strays) = (places.clone().count(), places.filter(|(_, is_near)| !is_near));
        let Some((first, _)) = strays.next() else { return Ok(()) };
        let stray_count = 1 + strays.count();
        if stray_count as f64 <= (1.0 - ON_FLOOR) * count as f64 {
            return Ok(());
        }
        let help = "give `x` and `y` in metres to the right and down the map, or `x` and `z` with `y` as the height, or \
                    `column` and `row` as in the picture that `inspect level` draws";
        Err(Diagnostic::new(format!("{stray_count} of the {count} places are off the level's floor"))
            .at(first.clone())
            .help(help))
    }

    /// Leaves the places of every path about as far apart as those of the typical one, and gives those seconds.
    fn thin_paths(&mut self) -> f64 {
        let thinned = |path: &[(f64, Point)], period: f64| {
            let mut kept = path.to_vec();
            kept.dedup_by(|next, last| next.0 - last.0 < 0.95 * period);
            kept
        };
        let gap = |path: &[(f64, Point)]| {
            (path.len() > 1).then(|| (path[path.len() - 1].0 - path[0].0) / (path.len() - 1) as f64)
        };
        let mut gaps: Vec<f64> =
            self.attempts.iter().filter_map(|(_, it)| gap(&thinned(&it.path, PERIODS[0]))).collect();
        gaps.sort_by(f64::total_cmp);
        let period = gaps.get(gaps.len() / 2).map_or(PERIODS[0], |gap| gap.clamp(PERIODS[0], PERIODS[1]));
        let mut sparse = Vec::new();
        for (origin, attempt) in &mut self.attempts {
            let is_long = !attempt.path.is_empty() && attempt.time.is_none_or(|time| time > 3.0 * period);
            attempt.path = thinned(&attempt.path, period);
            let covered = gap(&attempt.path).map_or(0.0, |gap| gap * attempt.path.len() as f64);
            let is_partial = is_long && covered <= attempt.time.unwrap_or(0.0) / 2.0;
            if is_partial || gap(&attempt.path) > Some(1.5 * period) {
                attempt.path.clear();
                sparse.push(origin.clone());
            }
        }
        sparse.iter().for_each(|origin| self.note(Caveat::Sparse, origin));
        period
    }

    /// The model's attempts stop at the limit, so a longer one is known only to have got that far.
    fn cut_at_time_limit(&mut self) -> Result<(), Diagnostic> {
        let (limit, mut overran) = (self.experiment.sim.time_limit, Vec::new());
        let timed = self.attempts.iter().filter(|(_, attempt)| attempt.time.is_some()).count();
        for (origin, attempt) in self.attempts.iter_mut().filter(|(_, attempt)| attempt.time > Some(limit)) {
            if attempt.ending != Ending::Timeout || attempt.time > Some(1.1 * limit) {
                overran.push(origin.clone());
                (attempt.ended_at, attempt.chases) = (None, None);
            }
            let start = attempt.path.first().map_or(0.0, |&(time, _)| time);
            attempt.path.retain(|&(time, _)| time - start <= limit);
            (attempt.ending, attempt.time) = (Ending::Timeout, Some(limit));
        }
        if 2 * overran.len() > timed {
            let message = format!(
                "{} of {timed} attempts outlast `sim.time_limit`, which is {} s",
                overran.len(),
                trimmed(limit, 2)
            );
            let help = "raise the limit; if the times are in milliseconds, end their heading in `_ms`";
            return Err(Diagnostic::new(message).at(overran.swap_remove(0)).help(help));
        }
        overran.iter().for_each(|origin| self.note(Caveat::Overran, origin));
        Ok(())
    }
}

fn is_near_floor(level: &Level, [column, row]: Point) -> bool {
    let steps = [0.0, -0.5, 0.5, -1.0, 1.0].map(|metres| metres / level.cell_size);
    steps
        .iter()
        .flat_map(|across| steps.map(|down| Grid::cell_of([column + across, row + down])))
        .any(|(column, row)| level.grid.at(column, row).is_walkable())
}
