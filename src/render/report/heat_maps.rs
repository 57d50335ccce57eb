//! Where things happen on a level, for a report or on their own.

use minijinja::{Value, context};

use super::sample::LevelSample;
use crate::render::html;
use crate::render::map::Heat;
use crate::render::picture::{Colour, Figure, LegendEntry, Picture, PixelPoint, legend, svg};
use crate::text::grouped;
use crate::world::{Ending, Level, Outcome, Point};

const TITLE_SUFFIX: &str = " · guardtune maps";
/// In pixels.
const ROOM: f32 = 530.0;

struct HeatMap {
    title: &'static str,
    note: &'static str,
    legend: Vec<LegendEntry>,
    /// Dots lie over the walls. Shading lies under them, since one of its blocks may span a wall.
    is_dots: bool,
    /// A layer and its caption for each side.
    sides: Vec<(Picture, String)>,
}

/// Four maps for a template, each for every side. A side has a sample for each section of the level.
pub fn heat_maps(level: &Level, sides: &[&[LevelSample]]) -> Value {
    let heat = Heat::new(level, ROOM);
    let map = |HeatMap { title, note, legend: keys, is_dots, sides }: HeatMap| {
        let sides: Value = sides.iter().map(|(layer, caption)| context! { layer => svg(layer), caption }).collect();
        context! { title, note, legend => legend(&keys), is_dots, sides }
    };
    let (walls, maps) = (heat.walls(), draw(level, &heat, sides).map(map));
    context! { size => walls.size.to_array(), walls => svg(&walls), maps, episodes => episodes(sides[0]) }
}

/// A page of the maps of some whole levels. `source` says which guards played.
pub fn heat_page(levels: &[(&Level, &[LevelSample])], source: &str) -> String {
    let names: Vec<&str> = levels.iter().map(|(level, _)| level.name.as_str()).collect();
    let of_level = |&(level, samples): &(&Level, &[LevelSample])| {
        context! { name => level.name, has_sections => samples.len() > 1, heat => heat_maps(level, &[samples]) }
    };
    let levels: Value = levels.iter().map(of_level).collect();
    html::render(
        "report/maps.html",
        context! { title => names.join(", "), title_suffix => TITLE_SUFFIX, source, levels },
    )
}

/// Whether a file that starts so was written by [`heat_page`].
pub fn is_heat_page(start: &str) -> bool {
    start.contains(&format!("{TITLE_SUFFIX}</title>"))
}

/// The same maps as one picture, two to a row.
pub fn heat_picture(levels: &[(&Level, &[LevelSample])]) -> Picture {
    let figures = |&(level, samples): &(&Level, &[LevelSample])| {
        let heat = Heat::new(level, ROOM);
        draw(level, &heat, &[samples]).map(|HeatMap { title, note, legend, is_dots, mut sides }| {
            let ((layer, share), walls) = (sides.swap_remove(0), heat.walls());
            let mut body = Picture::new(walls.size);
            let layers = if is_dots { [&walls, &layer] } else { [&layer, &walls] };
            layers.into_iter().for_each(|layer| body.place(PixelPoint::ZERO, layer));
            let share = if share.is_empty() { share } else { format!("; {share}") };
            let caption = format!("{note} From {} episodes{share}.", episodes(samples));
            Figure { title: format!("{}: {}", level.name, title.to_lowercase()), caption, body, legend }.to_picture()
        })
    };
    let pictures: Vec<Picture> = levels.iter().flat_map(figures).collect();
    let cell = pictures.iter().fold(PixelPoint::ZERO, |cell, picture| cell.max(picture.size));
    let mut whole = Picture::new(cell * PixelPoint::new(2.0, pictures.len() as f32 / 2.0));
    whole.block(PixelPoint::ZERO, whole.size, Colour::PAPER);
    for (index, picture) in pictures.iter().enumerate() {
        whole.place(cell * PixelPoint::new((index % 2) as f32, (index / 2) as f32), picture);
    }
    whole
}

fn episodes(side: &[LevelSample]) -> String {
    grouped(side[0].episodes.len() as u64)
}

/// Shares are of the episodes of one section.
fn draw(level: &Level, heat: &Heat, sides: &[&[LevelSample]]) -> [HeatMap; 4] {
    let episodes = sides[0][0].episodes.len();
    let percent = |count: usize, whole: usize| format!("{:.0}%", 100.0 * count as f64 / whole as f64);
    let dots = |title: &'static str, note, colour: Colour, place: fn(&Outcome) -> Option<Point>| {
        let draw = |side: &&[LevelSample]| {
            let places =
                side.iter().flat_map(|section| &section.episodes).filter_map(|episode| place(&episode.outcome));
            let share = percent(places.clone().count(), episodes * side.len());
            (heat.dots(places, episodes, colour), format!("{} in {share} of episodes", title.to_lowercase()))
        };
        HeatMap {
            title,
            note,
            legend: Heat::dot_legend(colour),
            is_dots: true,
            sides: sides.iter().map(draw).collect(),
        }
    };
    let shading = |title, note, legend, draw: &dyn Fn(&&[LevelSample]) -> (Picture, String)| HeatMap {
        title,
        note,
        legend,
        is_dots: false,
        sides: sides.iter().map(draw).collect(),
    };
    let walked = |side: &&[LevelSample]| {
        let paths = side.iter().flat_map(|section| &section.episodes).map(|episode| &episode.path[..]);
        (heat.traffic(paths, episodes), String::new())
    };
    let unseen = |side: &&[LevelSample]| {
        let (floor, seen) = (level.grid.walkable(), side[0].watched.iter().filter(|&&seen| seen).count());
        (heat.unseen(&side[0].watched), format!("{} of the floor is never seen", percent(floor - seen, floor)))
    };
    let noticed = "Where the intruder was when a guard first stopped being calm.";
    [
        dots("Noticed", noticed, Colour::VERMILION, |outcome| outcome.noticed_at),
        dots("Caught", "Where the intruder was caught.", Colour::CRIMSON, |outcome| {
            outcome.ended_at.filter(|_| outcome.ending == Ending::Caught)
        }),
        shading(
            "Walked",
            "The share of episodes in which the intruder passed each place.",
            Heat::traffic_legend(),
            &walked,
        ),
        shading("Never seen", "The floor that undisturbed patrols never see.", Heat::unseen_legend(), &unseen),
    ]
}
