//! Each level: its map, its figures, and where things happen on it.

use minijinja::{Value, context};

use super::difficulty::difficulty;
use crate::render::estimates::EstimateText;
use crate::render::map::{Heat, level_figure};
use crate::render::picture::{Colour, LegendEntry, Picture, legend, svg};
use crate::render::report::sample::{LevelSample, ReportSample};
use crate::text::grouped;
use crate::tuning::{Estimates, Evaluation, Metric};
use crate::world::{BakedLevel, Ending, Level, Outcome, Point};

/// The metrics in each intruder's table.
const PLAY: [(Metric, &str); 7] = [
    (Metric::CatchRate, "Caught"),
    (Metric::GhostRate, "Ghost runs"),
    (Metric::GetawayRate, "Got away"),
    (Metric::TimeoutRate, "Out of time"),
    (Metric::ChaseTime, "Mean chase"),
    (Metric::WarningTime, "Mean warning"),
    (Metric::EpisodeTime, "Mean episode"),
];

pub fn levels(sample: &ReportSample) -> Value {
    let run = sample.run;
    let section = |(first, lead): (usize, &BakedLevel)| {
        let whole = lead.level().section.is_some().then(|| lead.sibling(lead.level().whole().clone()));
        let baked = whole.as_ref().unwrap_or(lead);
        let (figure, level) = (level_figure(baked, 660.0), baked.level());
        let played = first..=first + level.checkpoints.len();
        let sections: Vec<&Level> = sample.levels[played.clone()].iter().map(BakedLevel::level).collect();
        let play = |intruder: &str| {
            let sides = [&run.result.before, &run.result.after].map(|side| estimates(side, &level.name, intruder));
            context! { name => intruder, rows => play_rows(sides) }
        };
        context! {
            name => level.name,
            caption => figure.caption,
            map => svg(&figure.body),
            // Shrinking the wide map to a phone's width would shrink its numbers too.
            narrow_map => svg(&level_figure(baked, 296.0).body),
            legend => legend(&figure.legend),
            is_holdout => run.result.after.holdout_levels.contains(&level.name),
            intruders => run.experiment.intruders.iter().map(|intruder| play(&intruder.name)).collect::<Value>(),
            heat => heat_maps(level, sample.sides.each_ref().map(|side| &side.levels[played.clone()])),
            difficulty => whole.as_ref().map(|_| difficulty(run, &sections)),
        }
    };
    sample
        .levels
        .iter()
        .enumerate()
        .filter(|(_, baked)| baked.level().section_number().unwrap_or(1) == 1)
        .map(section)
        .collect()
}

fn estimates<'a>(evaluation: &'a Evaluation, level: &str, intruder: &str) -> Option<&'a Estimates> {
    evaluation.levels.get(level)?.get(intruder)
}

fn play_rows(sides: [Option<&Estimates>; 2]) -> Value {
    let row = |(metric, label): (Metric, &str)| {
        let [before, after] = sides.map(|side| Some(EstimateText::new(metric, side?.get(&metric)?)));
        Some(context! { label, before => before?, after => after? })
    };
    let custom = sides[1].into_iter().flat_map(Estimates::keys).filter(|metric| metric.is_custom());
    PLAY.into_iter().chain(custom.map(|metric| (*metric, metric.name()))).filter_map(row).collect()
}

/// Four maps, each before and after, from the samples of a level's sections. Shares are of the episodes of one section.
fn heat_maps(level: &Level, sides: [&[LevelSample]; 2]) -> Value {
    let heat = Heat::new(level, 530.0);
    let episodes = sides[0][0].episodes.len();
    let percent = |count: usize, whole: usize| format!("{:.0}%", 100.0 * count as f64 / whole as f64);
    let map = |title: &str, note: &str, keys: Vec<LegendEntry>, draw: &dyn Fn(&[LevelSample]) -> (Picture, String)| {
        let sides = sides.map(draw).map(|(picture, caption)| context! { layer => svg(&picture), caption });
        context! { title, note, legend => legend(&keys), sides }
    };
    let dots = |title: &str, note: &str, colour: Colour, place: fn(&Outcome) -> Option<Point>| {
        let draw = |side: &[LevelSample]| {
            let places =
                side.iter().flat_map(|section| &section.episodes).filter_map(|episode| place(&episode.outcome));
            let share = percent(places.clone().count(), episodes * side.len());
            (heat.dots(places, episodes, colour), format!("{} in {share} of episodes", title.to_lowercase()))
        };
        map(title, note, Heat::dot_legend(colour), &draw)
    };

    let dots = [
        dots(
            "Noticed",
            "Where the intruder was when a guard first stopped being calm.",
            Colour::VERMILION,
            |outcome| outcome.noticed_at,
        ),
        dots("Caught", "Where the intruder was caught.", Colour::CRIMSON, |outcome| {
            outcome.ended_at.filter(|_| outcome.ending == Ending::Caught)
        }),
    ];
    let shadings = [
        map(
            "Walked",
            "The share of episodes in which the intruder passed each place.",
            Heat::traffic_legend(),
            &|side| {
                (
                    heat.traffic(
                        side.iter().flat_map(|section| &section.episodes).map(|episode| &episode.path[..]),
                        episodes,
                    ),
                    String::new(),
                )
            },
        ),
        map("Never seen", "The floor that undisturbed patrols never see.", Heat::unseen_legend(), &|side| {
            let (floor, seen) = (level.grid.walkable(), side[0].watched.iter().filter(|&&seen| seen).count());
            (heat.unseen(&side[0].watched), format!("{} of the floor is never seen", percent(floor - seen, floor)))
        }),
    ];
    let walls = heat.walls();
    context! { size => walls.size.to_array(), walls => svg(&walls), dots, shadings, episodes => grouped(episodes as u64) }
}
