//! Making for the goal by this episode's choice of route.

use std::cell::Cell;

use glam::Vec2;

use super::controls::Controls;
use super::errand::{Errand, Field};
use crate::world::nav::{Bend, MOST_BENDS, Map, Place};

/// A varied route is walked taut to a point this many metres along it, which moves on when half of that is left.
const AIM_AHEAD: f32 = 18.0;
/// A guard is stepped round from this many metres away.
const DODGE_RANGE: f32 = 4.0;
/// The berths to try when stepping round a guard, in metres.
const BERTHS: [f32; 2] = [1.8, 1.2];

#[derive(Debug)]
pub(super) struct Course<'a> {
    map: &'a Map,
    errand: &'a Errand,
    opinion: usize,
    /// A goal, and the way there.
    known_field: Cell<Option<(usize, &'a Field)>>,
    /// The goal and the point that the body was last sent to.
    aim: Option<(usize, Vec2)>,
    /// Where it was sent from, and the route. An intruder that waits asks for the same one again and again.
    origin: Vec2,
    route: Vec<Bend>,
}

impl<'a> Course<'a> {
    pub fn new(map: &'a Map, errand: &'a Errand, opinion: usize) -> Self {
        Self {
            map,
            errand,
            opinion,
            known_field: Cell::new(None),
            aim: None,
            origin: Vec2::NAN,
            route: Vec::with_capacity(MOST_BENDS),
        }
    }

    /// The way to the current goal.
    #[inline]
    pub fn field(&self, controls: &Controls) -> &'a Field {
        match self.known_field.get() {
            Some((goal, field)) if goal == controls.avatar.goal => field,
            _ => self.find_field(controls.avatar.goal),
        }
    }

    #[cold]
    fn find_field(&self, goal: usize) -> &'a Field {
        let field = self.errand.field(self.map, goal, self.opinion);
        self.known_field.set(Some((goal, field)));
        field
    }

    /// Whether the body is on its way to the current goal, rather than waiting or off on a detour.
    pub fn is_followed(&self, controls: &Controls) -> bool {
        let heading_for = controls.avatar.body.ahead().last().map(|end| end.at);
        self.aim.is_some_and(|(goal, aim)| goal == controls.avatar.goal && heading_for == Some(aim))
    }

    /// Keeps the body on the course, or puts it back on it.
    #[inline]
    pub fn follow(&mut self, controls: &mut Controls) {
        let near = |aim: Vec2| aim != controls.goal && controls.avatar.body.has_arrived(AIM_AHEAD / 2.0);
        if self.is_followed(controls) && self.aim.is_some_and(|(_, aim)| !near(aim)) {
            return;
        }
        self.take_up(controls);
    }

    fn take_up(&mut self, controls: &mut Controls) {
        let body = &mut controls.avatar.body;
        let same_goal = self.aim.is_some_and(|(goal, _)| goal == controls.avatar.goal);
        if same_goal && body.at == self.origin && body.transit.is_none() {
            return body.follow(&self.route);
        }
        let field = self.field(controls);
        let here = controls.navigator.spot(controls.position()).filter(|_| self.opinion != 0);
        let further = here.and_then(|here| {
            field.onward(here).find(|&spot| {
                field.remaining(here) - field.remaining(spot) > AIM_AHEAD
                    && self.map.spots.get(spot).at.distance(controls.position()) > AIM_AHEAD / 2.0 + 2.0
            })
        });
        let aim = further.map_or(controls.goal, |spot| self.map.spots.get(spot).at);
        self.aim = Some((controls.avatar.goal, aim));
        controls.head_for(aim);
        let body = &controls.avatar.body;
        self.origin = if body.transit.is_none() { body.at } else { Vec2::NAN };
        self.route.clear();
        self.route.extend(body.ahead());
    }

    /// Whether `test` holds at places about a metre apart along the next `reach` metres of a followed course. It is
    /// given each place, and the effort to get there in metres of plain floor.
    #[inline]
    pub fn all_ahead(&self, controls: &Controls, reach: f32, mut test: impl FnMut(Place, f32) -> bool) -> bool {
        let (body, map) = (&controls.avatar.body, self.map);
        let (mut from, mut effort) = (body.transit.map_or(body.at, |transit| transit.exit), 0.0);
        let mut bends = body.ahead().iter();
        let mut beyond = None;
        loop {
            // Nothing lies between the ends of a link. Beyond the body's own route, only a long step shows one.
            let (to, jump) = match bends.next() {
                Some(bend) => (bend.at, bend.link.map(|link| link.time * controls.avatar.gait().speed as f32)),
                None => {
                    let end = || body.ahead().last().and_then(|end| map.spot(end.at));
                    beyond = beyond.or_else(end).and_then(|spot| self.field(controls).after(spot));
                    let Some(to) = beyond.map(|spot| map.spots.get(spot).at) else { return true };
                    (to, (from.distance(to) > 3.0 * map.spots.spacing()).then_some(0.0))
                }
            };
            if let Some(cost) = jump {
                (from, effort) = (to, effort + cost);
                continue;
            }
            let length = from.distance(to);
            let steps = (length + 0.6) as i32;
            let (step, stride) = ((to - from) / steps as f32, length / steps as f32);
            for _ in 0..steps {
                from += step;
                let Some(place) = map.place(from) else { continue };
                effort += stride * place.terrain.slowness();
                if effort > reach {
                    return true;
                }
                if !test(place, effort) {
                    return false;
                }
            }
        }
    }

    /// Follows the course, but passes the nearest guard that stands in the way at a distance, if there is room.
    pub fn follow_round(&mut self, controls: &mut Controls, guards: impl Iterator<Item = Vec2>) {
        self.follow(controls);
        let (here, mut towards) = (controls.position(), None);
        let mut near = guards
            .map(|guard| guard - here)
            .filter(|offset| offset.length_squared() < DODGE_RANGE * DODGE_RANGE)
            .peekable();
        let at_link = controls.avatar.body.ahead().iter().take(2).any(|bend| bend.link.is_some());
        if near.peek().is_none() || at_link {
            return;
        }
        self.all_ahead(controls, DODGE_RANGE, |place, _| {
            towards = Some(place.at - here);
            true
        });
        let Some((heading, reach)) = towards.map(Vec2::normalize_and_length) else { return };
        let in_the_way = near.filter(|&offset| {
            (0.0..reach + 1.0).contains(&heading.dot(offset)) && heading.perp_dot(offset).abs() < BERTHS[0]
        });
        let Some(guard) = in_the_way.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) else { return };
        let away = heading.perp() * if heading.perp_dot(guard) > 0.0 { -1.0 } else { 1.0 };
        let already = heading.perp_dot(guard).abs();
        let sides = BERTHS.iter().filter(|&&berth| berth > already).map(|&berth| away * berth);
        let far_sides = BERTHS.iter().filter(|_| already < 0.5).map(|&berth| -away * berth);
        let has_room = |place: &Vec2| {
            self.map.ground.is_free(here, *place) && self.map.ground.is_free(*place, *place + heading * 1.0)
        };
        if let Some(place) = sides.chain(far_sides).map(|side| here + guard + side).find(has_room) {
            controls.head_for(place + heading * 1.0);
        }
    }
}
