//! The guards' routes, stops and numbers on a map.

use super::symbols::{arrowheads, badge};
use super::terrain::{TerrainPicture, ray};
use crate::render::picture::{Colour, LegendEntry, Picture, PixelPoint};
use crate::world::{BakedLevel, Level, Patrol, Placement, Route};

const GUARD_COLOURS: [Colour; 5] = [Colour::BLUE, Colour::VERMILION, Colour::PURPLE, Colour::INK, Colour::ORANGE];
const OFF_LIMITS: Colour = Colour::CRIMSON.faded(0.12);
/// The opacity of a route that has been replaced, and its width in pixels.
const FAINT: f64 = 0.25;
const REPLACED: f32 = 7.0;

pub(super) fn lines(map: &TerrainPicture, route: &Route) -> Vec<Vec<PixelPoint>> {
    route.walks().map(|walk| walk.iter().map(|&point| map.pixel_of(point)).collect()).collect()
}

pub(super) fn draw_off_limits(map: &mut TerrainPicture, level: &Level) {
    let last = [level.grid.width(), level.grid.height()].map(|side| side as f32 - 1.0);
    for area in &level.off_limits {
        let corner =
            |cell: [f32; 2], out: f32| map.pixel_of([0, 1].map(|axis| cell[axis].clamp(0.0, last[axis]) + out));
        let (from, to) = (corner(area.from, -0.5), corner(area.to, 0.5));
        map.picture.block(from, to, OFF_LIMITS);
    }
    map.legend.extend(level.off_limits.first().map(|_| LegendEntry::area("off limits", OFF_LIMITS)));
}

/// Draws the routes that the guards of `drawn` had, where those of `placed` differ.
pub(super) fn draw_replaced(map: &mut TerrainPicture, drawn: &BakedLevel, placed: &Level) {
    let guards = drawn.level().guards.iter().zip(GUARD_COLOURS.into_iter().cycle()).enumerate();
    let replaced: Vec<_> = guards.filter(|(index, (guard, _))| **guard != placed.guards[*index]).collect();
    for &(index, (guard, colour)) in &replaced {
        for line in drawn.patrol_route(index).map(|route| lines(map, &route)).unwrap_or_default() {
            map.picture.line(line, REPLACED, colour.faded(FAINT * 0.7));
        }
        for (point, &stop) in guard.route.iter().enumerate() {
            let at = map.pixel_of(stop);
            map.picture.disc(at, REPLACED, colour.faded(FAINT));
            draw_facing(&mut map.picture, guard, point, at, colour.faded(FAINT * 0.7));
        }
    }
    let before = LegendEntry::line("as it was before", REPLACED, GUARD_COLOURS[0].faded(FAINT));
    map.legend.extend((!replaced.is_empty()).then_some(before));
}

/// A guard that `is_faint` is shown only for comparison.
pub(super) fn draw_patrols(map: &mut TerrainPicture, baked: &BakedLevel, is_faint: impl Fn(usize) -> bool) {
    let guards = || baked.level().guards.iter().zip(GUARD_COLOURS.into_iter().cycle()).enumerate();
    for (index, (guard, colour)) in guards() {
        let stops: Vec<PixelPoint> = guard.route.iter().map(|&point| map.pixel_of(point)).collect();
        let lines = baked.patrol_route(index).map(|route| lines(map, &route)).unwrap_or_default();
        let (picture, width) = (&mut map.picture, if is_faint(index) { 1.0 } else { 2.0 });
        let colour = if is_faint(index) { Colour::GREY } else { colour };
        match guard.patrol {
            Patrol::Wander => stops.iter().for_each(|&stop| picture.disc(stop, 20.0, colour.faded(0.2))),
            Patrol::PingPong => lines.into_iter().for_each(|line| picture.line(line, width, colour)),
            Patrol::Loop => {
                for line in lines {
                    arrowheads(picture, &line, 110.0, colour);
                    picture.line(line, width, colour);
                }
            }
        }
        for (point, stop) in stops.into_iter().enumerate() {
            picture.disc(stop, 3.5, colour);
            draw_facing(picture, guard, point, stop, colour.faded(0.4));
        }
    }
    // After every route, so that none runs over a number. Guards that start at one place stand in a row beside it.
    let level = baked.level();
    let home = |guard: usize| level.guards[level.leader_of(guard).unwrap_or(guard)].route.first();
    let homes: Vec<_> = (0..level.guards.len()).map(home).collect();
    for (index, (_, colour)) in guards() {
        let rank = homes[..index].iter().filter(|&&other| other == homes[index]).count();
        if let Some(at) = homes[index].map(|&point| map.pixel_of(point) + PixelPoint::X * 15.0 * rank as f32) {
            badge(&mut map.picture, at, &(index + 1).to_string(), if is_faint(index) { Colour::GREY } else { colour });
        }
    }

    let colour = GUARD_COLOURS[0];
    let any =
        |patrol| guards().any(|(_, (guard, _))| guard.patrol == patrol && !guard.is_post() && guard.follows.is_none());
    let entries = [
        (guards().next().is_some(), LegendEntry::new("guard", |sample, at| badge(sample, at, "1", colour))),
        (guards().any(|(index, _)| is_faint(index)), LegendEntry::line("unchanged", 1.0, Colour::GREY)),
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

fn draw_facing(picture: &mut Picture, guard: &Placement, point: usize, at: PixelPoint, colour: Colour) {
    if let Some(way) = guard.facing_at(point).or(guard.is_post().then_some(0.0)).map(ray) {
        let side = way.perp() * 7.0;
        picture.shape([at, at + way * 20.0 + side, at + way * 20.0 - side], colour);
    }
}
