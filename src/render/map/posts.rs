//! A map of what one more post would do at each place.

use super::fixtures::draw_doors;
use super::patrols::{draw_off_limits, draw_patrols};
use super::symbols::tag;
use super::terrain::{TerrainPicture, ray, runs_of};
use crate::render::estimates::{ChangeText, round_figure};
use crate::render::picture::{Colour, Figure, LegendEntry};
use crate::tuning::{Metric, PostTrial, Suggestion};
use crate::world::BakedLevel;

/// From the greatest fall to the greatest rise. The middle one is for too small a change to tell from noise.
const SHADES: [Colour; 7] = [
    Colour::hex(0x2166ac),
    Colour::hex(0x67a9cf),
    Colour::hex(0xc7e0ee),
    Colour::hex(0xeceae3),
    Colour::hex(0xfdd9c0),
    Colour::hex(0xef8a62),
    Colour::hex(0xb2182b),
];
/// Where each deeper shade begins, in steps.
const DEPTHS: [f64; 3] = [1.0, 2.0, 4.0];
/// The share of a rate that the first round's episodes can tell from no change.
const LEAST_STEP_OF_RATE: f64 = 0.1;

/// Each of the `trials` shades its square, which is `side` cells wide, and the `best` are lettered.
pub fn posts_figure(
    baked: &BakedLevel,
    (metric, title): (Metric, String),
    side: usize,
    trials: &[PostTrial],
    best: &[Suggestion],
) -> Figure {
    let level = baked.level();
    let greatest = trials.iter().filter_map(|trial| trial.change).fold(0.0, |most: f64, change| most.max(change.abs()));
    let step = round_step(greatest / 10.0).max(if metric.is_rate() { LEAST_STEP_OF_RATE } else { 0.0 });
    let across = level.grid.width().div_ceil(side);
    let mut shades = vec![None; across * level.grid.height().div_ceil(side)];
    for PostTrial { at, change, .. } in trials {
        let depth = |change: f64| DEPTHS.iter().filter(|&&steps| change.abs() >= steps * step).count();
        let shade = change.map(|change| if change < 0.0 { 3 - depth(change) } else { 3 + depth(change) });
        shades[at[1] as usize / side * across + at[0] as usize / side] = shade;
    }

    // By cells, since the last squares may reach beyond the map.
    let width = level.grid.width();
    let shades: Vec<_> =
        (0..level.grid.cells().len()).map(|cell| shades[cell / width / side * across + cell % width / side]).collect();

    let mut map = TerrainPicture::blank(level, 860.0);
    for (shade, &colour) in SHADES.iter().enumerate().filter(|&(shade, _)| shades.contains(&Some(shade))) {
        map.draw_squares(1, runs_of(&shades, width, Some(shade)), colour);
        map.legend.push(LegendEntry::area(label(metric, step, shade), colour));
    }
    map.draw_outline();
    draw_off_limits(&mut map, level);
    draw_doors(&mut map, level);
    let entries = map.legend.len();
    draw_patrols(&mut map, baked, |_| true);
    map.legend.truncate(entries);
    map.legend.push(LegendEntry::line("patrol", 1.0, Colour::GREY));
    map.draw_objectives();
    for (Suggestion { at, facing, .. }, letter) in best.iter().zip('A'..) {
        let (at, way) = (map.pixel_of(*at), ray(*facing));
        map.picture.shape(
            [at, at + way * 30.0 + way.perp() * 11.0, at + way * 30.0 - way.perp() * 11.0],
            Colour::INK.faded(0.45),
        );
        tag(&mut map.picture, at, &letter.to_string(), Colour::INK);
    }
    map.legend.push(LegendEntry::new("best places", |sample, at| tag(sample, at, "A", Colour::INK)));
    let unit = Some(ChangeText::unit(metric)).filter(|unit| !unit.is_empty()).map(|unit| format!(", in {unit}"));
    let caption = format!(
        "The change that a post in each square would make{}. A square rests on few episodes, so read the pattern and not \
         one square. White floor is too near a start or a goal, or has no room.",
        unit.unwrap_or_default()
    );
    Figure { title, caption, body: map.picture, legend: map.legend }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `size`.
fn round_step(size: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(size.max(0.001)).floor());
    [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= size).unwrap_or(10.0 * power)
}

fn label(metric: Metric, step: f64, shade: usize) -> String {
    let size = |depth: usize| round_figure(metric, DEPTHS[depth] * step).trim_end_matches(['%', 's', ' ']).to_owned();
    match (shade.abs_diff(3), if shade < 3 { '−' } else { '+' }) {
        (0, _) => format!("within ±{}", size(0)),
        (3, sign) => format!("beyond {sign}{}", size(2)),
        (depth, sign) => format!("{sign}{} to {sign}{}", size(depth - 1), size(depth)),
    }
}
