//! A level with its patrols and the intruder's starts and goals.

use super::fixtures::{draw_doors, draw_light};
use super::links::{draw_links, draw_network};
use super::symbols::{arrowheads, badge};
use super::terrain::{TerrainPicture, ray};
use crate::render::picture::{Colour, Figure, LegendEntry, Picture, PixelPoint};
use crate::text::{counted, trimmed};
use crate::world::{BakedLevel, Patrol, Route};

const GUARD_COLOURS: [Colour; 5] = [Colour::BLUE, Colour::VERMILION, Colour::PURPLE, Colour::INK, Colour::ORANGE];
const QUICKEST_WAY: Colour = Colour::hex(0x5cbfa0);

/// A level's terrain, patrols, starts and goals, with a caption and a legend.
pub fn level_picture(level: &BakedLevel) -> Picture {
    level_figure(level, 860.0).to_picture()
}

/// The figure, with the longer side of its map at most `room` pixels.
pub fn level_figure(baked: &BakedLevel, room: f32) -> Figure {
    let level = baked.level();
    let mut map = TerrainPicture::new(level, room);
    draw_light(&mut map, level);
    // A bare map may have nothing on it to draw or to explain.
    if !(level.starts.is_empty() && level.goals.is_empty() && level.guards.is_empty()) {
        draw_network(&mut map, level);
        draw_links(&mut map, level);
        draw_quickest_way(&mut map, baked);
    }
    draw_doors(&mut map, level);
    draw_patrols(&mut map, baked);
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

fn lines(map: &TerrainPicture, route: &Route) -> Vec<Vec<PixelPoint>> {
    route.walks().map(|walk| walk.iter().map(|&point| map.pixel_of(point)).collect()).collect()
}

fn draw_patrols(map: &mut TerrainPicture, baked: &BakedLevel) {
    let guards = || baked.level().guards.iter().zip(GUARD_COLOURS.into_iter().cycle()).enumerate();
    for (index, (guard, colour)) in guards() {
        let stops: Vec<PixelPoint> = guard.route.iter().map(|&point| map.pixel_of(point)).collect();
        let lines = baked.patrol_route(index).map(|route| lines(map, &route)).unwrap_or_default();
        let picture = &mut map.picture;
        match guard.patrol {
            Patrol::Wander => stops.iter().for_each(|&stop| picture.disc(stop, 20.0, colour.faded(0.2))),
            Patrol::PingPong => lines.into_iter().for_each(|line| picture.line(line, 2.0, colour)),
            Patrol::Loop => {
                for line in lines {
                    arrowheads(picture, &line, 110.0, colour);
                    picture.line(line, 2.0, colour);
                }
            }
        }
        for (point, stop) in stops.into_iter().enumerate() {
            picture.disc(stop, 3.5, colour);
            if let Some(way) = guard.facing_at(point).or(guard.is_post().then_some(0.0)).map(ray) {
                let side = way.perp() * 7.0;
                picture.shape([stop, stop + way * 20.0 + side, stop + way * 20.0 - side], colour.faded(0.4));
            }
        }
    }
    // After every route, so that none runs over a number. Guards that start at one place stand in a row beside it.
    let level = baked.level();
    let home = |guard: usize| level.guards[level.leader_of(guard).unwrap_or(guard)].route.first();
    let homes: Vec<_> = (0..level.guards.len()).map(home).collect();
    for (index, (_, colour)) in guards() {
        let rank = homes[..index].iter().filter(|&&other| other == homes[index]).count();
        if let Some(at) = homes[index].map(|&point| map.pixel_of(point) + PixelPoint::X * 15.0 * rank as f32) {
            badge(&mut map.picture, at, &(index + 1).to_string(), colour);
        }
    }

    let colour = GUARD_COLOURS[0];
    let any =
        |patrol| guards().any(|(_, (guard, _))| guard.patrol == patrol && !guard.is_post() && guard.follows.is_none());
    let entries = [
        (guards().next().is_some(), LegendEntry::new("guard", |sample, at| badge(sample, at, "1", colour))),
        (any(Patrol::PingPong), LegendEntry::line("there and back", 2.0, colour)),
        (any(Patrol::Wander), LegendEntry::new("wanders near", |sample, at| sample.disc(at, 8.0, colour.faded(0.2)))),
        (
            any(Patrol::Loop),
            LegendEntry::new("loop", |sample, at| {
                let line = [at - PixelPoint::X * 10.0, at + PixelPoint::X * 10.0];
                arrowheads(sample, &line, 20.0, colour);
                sample.line(line, 2.0, colour);
            }),
        ),
    ];
    map.legend.extend(entries.into_iter().filter_map(|(needed, entry)| needed.then_some(entry)));
}
