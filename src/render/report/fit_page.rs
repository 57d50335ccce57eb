//! A page of recorded players beside the model that was fitted to them.

use glam::Vec2;
use minijinja::{Value, context};

use super::charts::{Bars, Durations, histogram, histogram_legend};
use super::fit_words::FitWords;
use crate::render::estimates::EstimateText;
use crate::render::html;
use crate::render::map::{Heat, HeatGrid};
use crate::render::picture::{Colour, legend, svg};
use crate::text::grouped;
use crate::tuning::{Attempt, Estimate, Experiment, Metric, PlayerFit, Recordings};
use crate::world::{Ending, Level, Sim};

const TITLE: &str = "Players · guardtune fit";
/// In pixels.
const ROOM: f32 = 530.0;
/// The conditions with the most attempts get a section each.
const MOST_SECTIONS: usize = 12;
/// No player moves further than this many metres in a second, but by a link.
const LEAP: f32 = 15.0;

/// The people's attempts, and the model's.
type Sides<'a> = [Vec<&'a Attempt>; 2];

pub fn fit_page(experiment: &Experiment, recordings: &Recordings, fit: &PlayerFit, words: &FitWords) -> String {
    let mut conditions: Vec<usize> = (0..recordings.conditions.len()).collect();
    conditions.sort_by_key(|&condition| std::cmp::Reverse(recordings.under(condition).count()));
    let section = |&index: &usize| {
        let condition = &recordings.conditions[index];
        let sides: Sides = [recordings.under(index).collect(), fit.simulated[index].iter().collect()];
        let endings = Ending::ALL.iter().filter(|&&ending| recordings.tells_getaways || ending != Ending::Getaway).map(
            |&ending| {
                let share = |side: &Vec<&Attempt>| {
                    side.iter().filter(|it| it.ending == ending).count() as f64 / side.len() as f64
                };
                ending_row(
                    recordings,
                    ending,
                    Estimate::share(share(&sides[0]), sides[0].len() as u64),
                    share(&sides[1]),
                )
            },
        );
        context! {
            name => condition.name,
            counts => sides.each_ref().map(|side| grouped(side.len() as u64)),
            endings => endings.collect::<Value>(),
            times => times(&sides, &experiment.sim),
            maps => maps(condition.level.level(), &sides),
        }
    };
    let unseen = fit.unseen.as_ref().map(|unseen| {
        let rows = unseen.endings.iter().map(|row| ending_row(recordings, row.ending, row.recorded, row.predicted));
        context! { attempts => grouped(unseen.attempts as u64), endings => rows.collect::<Value>() }
    });
    let discrepancies = fit.discrepancies.iter().map(|it| {
        let [distance, limit] = [it.distance, it.limit].map(|share| format!("{share:.2}"));
        context! { aspect => it.aspect.words(), level => it.level, distance, limit, is_too_large => it.is_too_large() }
    });
    let content = context! {
        title => TITLE, words, unseen,
        discrepancies => discrepancies.collect::<Value>(),
        sections => conditions.iter().take(MOST_SECTIONS).map(section).collect::<Value>(),
        left_out => conditions.len().saturating_sub(MOST_SECTIONS),
        time_legend => legend(&histogram_legend(["model", "people"])),
    };
    html::render("fit/players.html", content)
}

/// Whether a file that starts so was written by [`fit_page`].
pub fn is_fit_page(start: &str) -> bool {
    start.contains(&format!("<title>{TITLE}</title>"))
}

fn ending_row(recordings: &Recordings, ending: Ending, people: Estimate, model: f64) -> Value {
    let name = if ending == Ending::Ghost && !recordings.tells_getaways { "finished" } else { ending.name() };
    let texts = [people, Estimate::exact(model)].map(|share| EstimateText::without_verdict(Metric::CatchRate, &share));
    context! { name, people => texts[0], model => texts[1].value, shares => [people.value.unwrap_or_default(), model] }
}

fn times(sides: &Sides, sim: &Sim) -> Value {
    let chart = |title: &'static str, is_its: fn(&Attempt) -> bool| {
        let [people, model] = sides.each_ref().map(|side| {
            let seconds = side.iter().filter(|attempt| is_its(attempt)).filter_map(|attempt| attempt.time);
            Durations::new(seconds.map(|seconds| (seconds * f64::from(sim.step_rate())).round() as u32))
        });
        let (count, both) = (people.count(), [model, people]);
        (count > 0).then(|| context! { title, count, chart => svg(&histogram(&both, Bars::fitting(both.iter()), sim)) })
    };
    let charts =
        [chart("Time to finish", Attempt::is_finished), chart("Time until a catch", |it| it.ending == Ending::Caught)];
    charts.into_iter().flatten().collect()
}

fn maps(level: &Level, sides: &Sides) -> Value {
    let heat = Heat::new(level, ROOM);
    let catches = |side: &Vec<&Attempt>| {
        side.iter()
            .filter(|attempt| attempt.ending == Ending::Caught)
            .filter_map(|attempt| attempt.ended_at)
            .collect::<Vec<_>>()
    };
    let paths = |side: &Vec<&Attempt>| {
        side.iter().filter(|attempt| !attempt.path.is_empty()).map(|attempt| blocks(level, attempt)).collect::<Vec<_>>()
    };
    let caught = (!catches(&sides[0]).is_empty()).then(|| {
        let layers = sides.each_ref().map(|side| svg(&heat.dots(catches(side).into_iter(), side.len(), Colour::CRIMSON)));
        context! { title => "Where they were caught", is_dots => true, layers, legend => legend(&Heat::dot_legend(Colour::CRIMSON)) }
    });
    let walked = sides[0].iter().any(|attempt| !attempt.path.is_empty()).then(|| {
        let layers =
            sides.each_ref().map(paths).map(|paths| svg(&heat.traffic(paths.iter().map(Vec::as_slice), paths.len())));
        context! { title => "Where they walked", is_dots => false, layers, legend => legend(&Heat::traffic_legend()) }
    });
    let (walls, maps) = (heat.walls(), walked.into_iter().chain(caught).collect::<Value>());
    context! { size => walls.size.to_array(), walls => svg(&walls), maps }
}

/// Each block of a heat map that a path enters, once.
fn blocks(level: &Level, attempt: &Attempt) -> Vec<usize> {
    let (grid, mut blocks) = (HeatGrid::of(level), Vec::new());
    for pair in attempt.path.windows(2) {
        let (from, to, seconds) = (Vec2::from(pair[0].1), Vec2::from(pair[1].1), (pair[1].0 - pair[0].0) as f32);
        let is_walked = from.distance(to) * level.cell_size <= LEAP * seconds;
        let steps = if is_walked { (2.0 * from.distance(to)).ceil().max(1.0) } else { 1.0 };
        blocks.extend((0..=steps as u32).map(|step| grid.index(from.lerp(to, step as f32 / steps).into())));
    }
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}
