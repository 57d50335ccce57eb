//! A level with its patrols and the intruder's starts and goals.

use super::fixtures::{draw_doors, draw_light};
use super::links::{draw_links, draw_network};
use super::patrols::{draw_off_limits, draw_patrols, draw_replaced, lines};
use super::terrain::TerrainPicture;
use crate::render::picture::{Colour, Figure, LegendEntry, Picture};
use crate::text::{counted, trimmed};
use crate::world::BakedLevel;

const QUICKEST_WAY: Colour = Colour::hex(0x5cbfa0);

/// A level's terrain, patrols, starts and goals, with a caption and a legend.
pub fn level_picture(level: &BakedLevel) -> Picture {
    level_figure(level, 860.0).to_picture()
}

/// The figure, with the longer side of its map at most `room` pixels.
pub fn level_figure(baked: &BakedLevel, room: f32) -> Figure {
    figure(baked, None, room)
}

/// The same for a level whose patrols are no longer those that were `drawn`, with the changes brought out.
pub fn changes_figure(drawn: &BakedLevel, placed: &BakedLevel, room: f32) -> Figure {
    figure(placed, Some(drawn), room)
}

fn figure(baked: &BakedLevel, drawn: Option<&BakedLevel>, room: f32) -> Figure {
    let level = baked.level();
    let mut map = TerrainPicture::new(level, room);
    draw_light(&mut map, level);
    draw_off_limits(&mut map, level);
    // A bare map may have nothing on it to draw or to explain.
    if !(level.starts.is_empty() && level.goals.is_empty() && level.guards.is_empty()) {
        draw_network(&mut map, level);
        draw_links(&mut map, level);
        draw_quickest_way(&mut map, baked);
    }
    draw_doors(&mut map, level);
    drawn.inspect(|drawn| draw_replaced(&mut map, drawn, level));
    let is_unchanged = |guard| drawn.is_some_and(|drawn| drawn.level().guards.get(guard) == level.guards.get(guard));
    draw_patrols(&mut map, baked, is_unchanged);
    map.draw_objectives();
    let (width, height, guards) = (level.grid.width(), level.grid.height(), counted(level.guards.len(), "guard"));
    let caption = format!("{width} × {height} cells of {} m, with {guards}.", trimmed(level.cell_size.into(), 3));
    Figure { title: level.name.clone(), caption, body: map.picture, legend: map.legend }
}

fn draw_quickest_way(map: &mut TerrainPicture, baked: &BakedLevel) {
    let level = baked.level();
    for route in baked.quickest_way() {
        lines(map, &route).into_iter().for_each(|line| map.picture.line(line, 1.5, QUICKEST_WAY));
    }
    if !level.starts.is_empty() && !level.goals.is_empty() {
        map.legend.push(LegendEntry::line("quickest way", 1.5, QUICKEST_WAY));
    }
}
