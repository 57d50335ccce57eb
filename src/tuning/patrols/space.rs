//! The patrols that an experiment allows, and drawing places and routes from them.

use glam::Vec2;
use rand::Rng;
use rand::seq::SliceRandom;

use super::edits;
use super::rules::{Faults, RouteRules};
use super::words::{PatrolChange, describe};
use crate::tuning::experiment::{Experiment, PatrolPart, PatrolSettings};
use crate::world::{BakedLevel, Patrol, PatrolStop, Patrols, PlacedGuard, Point};

/// Random places, or whole routes, that are tried before giving up.
const TRIES: usize = 200;
/// The most stops of a new route, and the most that any route may grow to, unless it was drawn with nearly as many.
const NEW_STOPS: usize = 4;
const MOST_STOPS: usize = 6;
/// In metres: the longest leg of a new route, and how near a wall counts as beside it.
const LONGEST_LEG: f32 = 16.0;
const BESIDE_WALL: f32 = 0.8;
/// The least metres between a post and the stops of another guard.
const ELBOW_ROOM: f32 = 2.0;
/// Facings are multiples of this, in degrees.
const TURN: f32 = 15.0;

pub struct PatrolSpace<'a> {
    experiment: &'a Experiment,
    settings: &'a PatrolSettings,
    /// For each whole level that is trained on.
    rules: Vec<RouteRules<'a>>,
    /// The designer's guards that may change.
    pub(super) drawn: Vec<DrawnGuard>,
    /// A guard with no stops yet for each level and kind, with the most that may be added.
    pub(super) addable: Vec<(PlacedGuard, usize)>,
}

pub(super) struct DrawnGuard {
    pub guard: PlacedGuard,
    parts: Vec<PatrolPart>,
    faults: Faults,
}

impl<'a> PatrolSpace<'a> {
    /// `levels` are the experiment's, with the designer's own guards.
    pub fn new(experiment: &'a Experiment, settings: &'a PatrolSettings, levels: &'a [BakedLevel]) -> Self {
        let firsts = levels[..experiment.levels.len()].iter().filter(|it| it.level().section_number() <= Some(1));
        let rules: Vec<RouteRules> = firsts.map(RouteRules::new).collect();
        let (mut drawn, mut addable) = (Vec::new(), Vec::new());
        for rules @ RouteRules { level, .. } in &rules {
            for (index, parts) in (0..level.guards.len()).map(|index| (index, settings.parts(level, index))) {
                let guard = PlacedGuard::of(level, index);
                let faults = (!parts.is_empty()).then(|| rules.faults(&guard)).flatten();
                drawn.extend(faults.map(|faults| DrawnGuard { guard, parts, faults }));
            }
            for (name, &most) in settings.add.iter().filter(|&(_, &most)| most > 0) {
                let (level, kind) = (level.name.clone(), experiment.added_kind(name).unwrap_or_default());
                addable.push((PlacedGuard { level, guard: None, kind, patrol: Patrol::Loop, stops: Vec::new() }, most));
            }
        }
        Self { experiment, settings, rules, drawn, addable }
    }

    /// How much some patrols differ from the designer's. One moved stop is about 1, and an added guard about 5.
    pub fn size(&self, patrols: &Patrols) -> f64 {
        edits::size(&self.experiment.levels, patrols)
    }

    pub fn changes(&self, patrols: &Patrols) -> Vec<PatrolChange> {
        describe(&self.experiment.levels, patrols)
    }

    /// Patrols that owe nothing to any others.
    pub fn random(&self, rng: &mut impl Rng) -> Patrols {
        let mut guards = Vec::new();
        for DrawnGuard { guard, .. } in &self.drawn {
            guards.extend((0..TRIES).find_map(|_| self.allowed(self.random_guard(guard, rng)?)));
        }
        for (blank, most) in &self.addable {
            for _ in 0..rng.gen_range(0..=*most) {
                guards.extend((0..TRIES).find_map(|_| self.allowed(self.random_guard(blank, rng)?)));
            }
        }
        self.tidied(guards)
    }

    /// In one order, so that equal patrols compare equal. It drops guards that are as drawn, and added posts that are in
    /// another guard's way.
    pub(super) fn tidied(&self, mut guards: Vec<PlacedGuard>) -> Patrols {
        guards.retain(|guard| self.drawn_as(guard).is_none_or(|drawn| drawn.guard != *guard));
        guards.sort_by_key(|it| (it.level.clone(), it.guard.unwrap_or(usize::MAX), it.stops[0].at.map(f32::to_bits)));
        let mut kept: Vec<PlacedGuard> = Vec::new();
        for guard in guards {
            let rules = self.rules(&guard);
            let same_level = || kept.iter().filter(|other| other.level == guard.level);
            let unchanged =
                (1..).zip(&rules.level.guards).filter(|&(it, _)| same_level().all(|other| other.guard != Some(it)));
            let others = same_level().flat_map(|other| other.stops.iter().map(|stop| stop.at));
            let mut others = others.chain(unchanged.flat_map(|(_, drawn)| drawn.route.iter().copied()));
            let is_new_post = guard.guard.is_none() && guard.stops.len() == 1;
            if !(is_new_post && others.any(|at| rules.metres(at, guard.stops[0].at) < ELBOW_ROOM)) {
                kept.push(guard);
            }
        }
        Patrols(kept)
    }

    pub(super) fn rules(&self, guard: &PlacedGuard) -> &RouteRules<'a> {
        self.rules.iter().find(|rules| rules.level.name == guard.level).expect("a guard is on one of the levels")
    }

    /// `None` for a guard that is added.
    pub(super) fn drawn_as(&self, guard: &PlacedGuard) -> Option<&DrawnGuard> {
        self.drawn.iter().find(|drawn| (drawn.guard.guard, &drawn.guard.level) == (guard.guard, &guard.level))
    }

    pub(super) fn may_change(&self, guard: &PlacedGuard, part: PatrolPart) -> bool {
        self.drawn_as(guard).is_none_or(|drawn| drawn.parts.contains(&part))
    }

    /// Whether its numbers let it move at all, as a camera's do not.
    fn walks(&self, guard: &PlacedGuard) -> bool {
        let own = guard.guard.map(|number| self.rules(guard).level.guards[number - 1].set.clone()).unwrap_or_default();
        let profile = self.experiment.profile.on_level(&guard.level).of_guard(guard.kind.as_deref(), &own);
        profile.get("move.patrol_speed") != Ok(0.0)
    }

    /// The guard, if it keeps every rule, or else if it does once its stops are visited in the other order.
    pub(super) fn allowed(&self, mut guard: PlacedGuard) -> Option<PlacedGuard> {
        let (rules, drawn) = (self.rules(&guard), self.drawn_as(&guard));
        let drawn_stops = drawn.map_or(&[][..], |drawn| &drawn.guard.stops);
        let is_near_drawn = |stop: &PatrolStop| {
            let is_near = |within| drawn_stops.iter().any(|it| f64::from(rules.metres(it.at, stop.at)) <= within);
            drawn.is_none() || self.settings.within.is_none_or(is_near)
        };
        let most = if self.walks(&guard) { MOST_STOPS.max(drawn_stops.len() + 2) } else { drawn_stops.len().max(1) };
        let is_sound = (drawn_stops.len().clamp(1, 2)..=most).contains(&guard.stops.len())
            && guard.stops.iter().all(is_near_drawn)
            && match drawn_stops.first() {
                Some(first) => rules.can_walk(first.at, guard.stops[0].at),
                None => rules.is_in_play(guard.stops[0].at),
            };
        if guard.stops.len() < 3 {
            guard.patrol = drawn
                .map_or(if guard.stops.len() == 1 { Patrol::Loop } else { Patrol::PingPong }, |it| it.guard.patrol);
        }
        if let [post] = &mut guard.stops[..] {
            post.wait = drawn_stops.first().and_then(|drawn| drawn.wait);
        }
        let limits = drawn.map(|drawn| drawn.faults).unwrap_or_default();
        let keeps_rules = |guard: &PlacedGuard| is_sound && rules.faults(guard).is_some_and(|it| it.is_within(&limits));
        if keeps_rules(&guard) {
            return Some(guard);
        }
        let patrol = if guard.patrol == Patrol::Loop { Patrol::PingPong } else { Patrol::Loop };
        let may_turn =
            guard.stops.len() > 2 && guard.patrol != Patrol::Wander && self.may_change(&guard, PatrolPart::Routes);
        Some(PlacedGuard { patrol, ..guard }).filter(|guard| may_turn && keeps_rules(guard))
    }

    /// A place for a stop of a guard, within some metres of a point or else anywhere. A guard that cannot walk is put
    /// beside a wall, and any other mostly away from one.
    pub(super) fn place(&self, guard: &PlacedGuard, near: Option<(Point, f32)>, rng: &mut impl Rng) -> Option<Point> {
        let (rules, walks) = (self.rules(guard), self.walks(guard));
        let size = Vec2::new(rules.level.grid.width() as f32, rules.level.grid.height() as f32);
        (0..TRIES).find_map(|attempt| {
            let share = Vec2::new(rng.gen_range(0.0..1.0), rng.gen_range(0.0..1.0));
            let point: Point = match near {
                Some((centre, metres)) => {
                    let cells = (metres / rules.level.cell_size).max(1.5);
                    Vec2::from(centre) + Vec2::from_angle(share.x * std::f32::consts::TAU) * cells * share.y.sqrt()
                }
                None => share * size - 0.5,
            }
            .round()
            .to_array()
            .map(|along| along + 0.0);
            let is_choosy = attempt < if walks { 4 } else { TRIES / 2 };
            let is_new = guard.stops.iter().all(|stop| stop.at != point);
            (is_new && rules.is_place(point) && !(is_choosy && rules.is_by_wall(point, BESIDE_WALL) == walks))
                .then_some(point)
        })
    }

    /// A way to look from a place that is not into a wall, within some degrees of another if one is given.
    pub(super) fn facing(
        &self,
        guard: &PlacedGuard,
        at: Point,
        near: Option<(f32, f32)>,
        rng: &mut impl Rng,
    ) -> Option<f32> {
        let is_near = |way: f32| {
            near.is_none_or(|(old, most)| (0.1..=most).contains(&((way - old + 180.0).rem_euclid(360.0) - 180.0).abs()))
        };
        let ways = (0..(360.0 / TURN) as u32).map(|step| step as f32 * TURN);
        let ways: Vec<f32> = ways.filter(|&way| is_near(way) && self.rules(guard).has_view(at, way)).collect();
        ways.choose(rng).copied()
    }

    /// The guard with all that may change in it drawn afresh. It need not keep the rules.
    pub(super) fn random_guard(&self, guard: &PlacedGuard, rng: &mut impl Rng) -> Option<PlacedGuard> {
        let (mut new, may) = (guard.clone(), |part| self.may_change(guard, part));
        match self.settings.within.filter(|_| guard.guard.is_some()) {
            _ if !may(PatrolPart::Routes) => {}
            Some(within) => {
                for stop in &mut new.stops {
                    stop.at = self.place(guard, Some((stop.at, within as f32)), rng).unwrap_or(stop.at);
                }
            }
            None => {
                let count = if self.walks(guard) { rng.gen_range(1..=NEW_STOPS.max(guard.stops.len())) } else { 1 };
                let like = guard.stops.first().copied().unwrap_or(PatrolStop::at([0.0; 2]));
                new.stops.clear();
                for _ in 0..count {
                    let at = self.place(&new, new.stops.last().map(|last| (last.at, LONGEST_LEG)), rng)?;
                    new.stops.push(PatrolStop { at, facing: like.facing.filter(|_| count == 1), ..like });
                }
            }
        }
        // A new route is change enough, so only a post, or a guard whose route is fixed, gets other waits and facings.
        if new.stops.len() == 1 || !may(PatrolPart::Routes) {
            for stop in &mut new.stops {
                stop.wait = if may(PatrolPart::Waits) { Some(random_wait(rng)) } else { stop.wait };
                stop.facing =
                    if may(PatrolPart::Facing) { self.facing(guard, stop.at, None, rng) } else { stop.facing };
            }
        }
        Some(new)
    }
}

/// In seconds.
pub(super) fn random_wait(rng: &mut impl Rng) -> f32 {
    const WAITS: [f32; 9] = [0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0];
    WAITS[rng.gen_range(0..WAITS.len())]
}
