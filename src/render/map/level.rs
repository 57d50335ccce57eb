//! A level with its patrols and the intruder's errand.

use super::links::{draw_links, draw_network};
use super::symbols::{arrowheads, badge};
use super::terrain::{TerrainPicture, ray};
use crate::render::picture::{Colour, Figure, LegendEntry, Picture, PixelPoint};
use crate::text::{counted, trimmed};
use crate::world::{BakedLevel, Patrol, Route};

const GUARD_COLOURS: [Colour; 5] = [Colour::BLUE, Colour::VERMILION, Colour::PURPLE, Colour::INK, Colour::ORANGE];
const ERRAND: Colour = Colour::hex(0x5cbfa0);

/// A level's terrain, patrols, starts and goals, with a caption and a legend.
pub fn level_picture(level: &BakedLevel) -> Picture {
    level_figure(level, 860.0).sheet()
}

/// The figure, with the longer side of its map at most `room` pixels.
pub fn level_figure(baked: &BakedLevel, room: f32) -> Figure {
    let level = baked.level();
    let mut plan = TerrainPicture::new(level, room);
    // A bare map may have nothing on it to draw or to explain.
    if !(level.starts.is_empty() && level.goals.is_empty() && level.guards.is_empty()) {
        draw_network(&mut plan, level);
        draw_links(&mut plan, level);
        draw_quickest_way(&mut plan, baked);
        draw_patrols(&mut plan, baked);
        plan.draw_errand();
    }
    let (width, height, guards) = (level.grid.width(), level.grid.height(), counted(level.guards.len(), "guard"));
    let caption = format!("{width} × {height} cells of {} m, with {guards}.", trimmed(level.cell_size.into(), 3));
    Figure { title: level.name.clone(), caption, body: plan.picture, legend: plan.legend }
}

fn draw_quickest_way(plan: &mut TerrainPicture, baked: &BakedLevel) {
    let level = baked.level();
    let first_legs = level.starts.iter().flat_map(|start| Some([*start, *level.goals.first()?]));
    for [from, to] in first_legs.chain(level.goals.windows(2).map(|pair| [pair[0], pair[1]])) {
        if let Ok(route) = baked.route(from, to) {
            lines(plan, &route).into_iter().for_each(|line| plan.picture.line(line, 1.5, ERRAND));
        }
    }
    if !level.starts.is_empty() && !level.goals.is_empty() {
        plan.legend.push(LegendEntry::line("quickest way", 1.5, ERRAND));
    }
}

fn lines(plan: &TerrainPicture, route: &Route) -> Vec<Vec<PixelPoint>> {
    route.walks().map(|walk| walk.iter().map(|&point| plan.spot(point)).collect()).collect()
}

fn draw_patrols(plan: &mut TerrainPicture, baked: &BakedLevel) {
    let guards = || baked.level().guards.iter().zip(GUARD_COLOURS.into_iter().cycle()).enumerate();
    for (index, (guard, colour)) in guards() {
        let stops: Vec<PixelPoint> = guard.route.iter().map(|&point| plan.spot(point)).collect();
        let lines = baked.patrol_route(index).map(|route| lines(plan, &route)).unwrap_or_default();
        let picture = &mut plan.picture;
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
        for stop in stops {
            picture.disc(stop, 3.5, colour);
            if let Some(way) = guard.facing.or(guard.is_post().then_some(0.0)).map(ray) {
                let side = way.perp() * 7.0;
                picture.shape([stop, stop + way * 20.0 + side, stop + way * 20.0 - side], colour.faded(0.4));
            }
        }
    }
    // After every route, so that none runs over a number.
    for (index, (guard, colour)) in guards() {
        // Followers stand in a row beside their leader.
        let level = baked.level();
        let (head, rank) = level.leader_of(index).map_or((guard, 0), |leader| {
            (&level.guards[leader], (0..=index).filter(|&other| level.leader_of(other) == Some(leader)).count())
        });
        if let Some(at) = head.route.first().map(|&point| plan.spot(point) + PixelPoint::X * 15.0 * rank as f32) {
            badge(&mut plan.picture, at, &(index + 1).to_string(), colour);
        }
    }

    let colour = GUARD_COLOURS[0];
    let any =
        |patrol| guards().any(|(_, (guard, _))| guard.patrol == patrol && !guard.is_post() && guard.follows.is_none());
    let keys = [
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
    plan.legend.extend(keys.into_iter().filter_map(|(needed, key)| needed.then_some(key)));
}
