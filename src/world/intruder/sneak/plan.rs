//! A plan: timed waypoints in continuous space, and how it is continued down the cost field.

use glam::Vec2;

use super::cost_field::{Descent, DescentStep};
use crate::world::intruder::controls::Pace;
use crate::world::intruder::settings::Player;
use crate::world::intruder::timer::DECISION_PERIOD;
use crate::world::nav::{DoorState, LinkCost, MOST_POINTS, Navigator, PathPoint, Traveller, elbow};

/// A plan is cut short at this many waypoints, so that it never allocates.
const MOST_WAYPOINTS: usize = MOST_POINTS;
/// No leg takes less than this many seconds, so that a share of it is always defined.
const INSTANT: f32 = 0.001;

/// How a waypoint is reached from the one before.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Motion {
    /// By crouching where it is.
    Wait,
    Crouch,
    Walk,
    Run,
    Link(LinkCost),
}

impl Motion {
    pub const ROWS: usize = 4;
    pub const BY_ROW: [Self; Self::ROWS] = [Self::Wait, Self::Crouch, Self::Walk, Self::Run];

    /// Its place in a table. A link is crossed as quietly as a wait.
    #[inline]
    pub fn row(self) -> usize {
        match self {
            Self::Wait | Self::Link(_) => 0,
            Self::Crouch => 1,
            Self::Walk => 2,
            Self::Run => 3,
        }
    }

    pub fn pace(self) -> Pace {
        [Pace::Crouch, Pace::Crouch, Pace::Walk, Pace::Run][self.row()]
    }
}

/// Where a waypoint lies on the field.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    /// Anywhere on the floor.
    Loose,
    Node(u32),
    Goal,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Waypoint {
    /// When it is reached, in seconds since the episode began.
    pub time: f32,
    pub at: Vec2,
    /// The field's cost from here to the last goal, in seconds.
    pub to_go: f32,
    pub motion: Motion,
    /// The goal that it is on the way to.
    pub goal: u32,
    pub anchor: Anchor,
}

impl Waypoint {
    pub fn path_point(&self) -> PathPoint {
        PathPoint { at: self.at, link: if let Motion::Link(cost) = self.motion { Some(cost) } else { None } }
    }

    /// The point of the leg from `before` to this one that is reached at a time.
    #[inline]
    fn on_leg(&self, before: &Self, time: f32) -> Self {
        let share = (time - before.time) / (self.time - before.time);
        let at = before.at + (self.at - before.at) * share;
        Self { time, at, to_go: before.to_go + (self.to_go - before.to_go) * share, anchor: Anchor::Loose, ..*self }
    }
}

#[derive(Debug)]
pub(super) struct Plan {
    /// The first is where the player stood when it was last reviewed.
    pub waypoints: Vec<Waypoint>,
    /// How it goes on from its last waypoint.
    pub motion: Motion,
}

impl Plan {
    pub fn new(motion: Motion) -> Self {
        Self { waypoints: Vec::with_capacity(MOST_WAYPOINTS), motion }
    }

    #[inline]
    pub fn last(&self) -> &Waypoint {
        &self.waypoints[self.waypoints.len() - 1]
    }

    /// The index of the waypoint that it is making for at a time after it begins, and where it is then, unless it is
    /// over.
    #[inline]
    pub fn at_time(&self, time: f32) -> Option<(usize, Waypoint)> {
        let leg = self.waypoints.iter().position(|waypoint| waypoint.time >= time)?;
        let to = &self.waypoints[leg];
        Some((leg, if leg == 0 { *to } else { to.on_leg(&self.waypoints[leg - 1], time) }))
    }

    /// Whether there is room for so many more waypoints.
    #[inline]
    pub fn has_room(&self, more: usize) -> bool {
        self.waypoints.len() + more <= MOST_WAYPOINTS
    }

    /// Waits at the last waypoint for about so many seconds, until the start of a decision period.
    pub fn wait(&mut self, seconds: f32) {
        let last = *self.last();
        let time = (((last.time + seconds) / DECISION_PERIOD) as i32 + 1) as f32 * DECISION_PERIOD;
        self.waypoints.push(Waypoint { time: time.max(last.time + INSTANT), motion: Motion::Wait, ..last });
    }
}

/// Lays out plans for one player.
#[derive(Debug)]
pub(super) struct PlanBuilder<'a> {
    pub descent: Descent<'a>,
    /// Seconds a metre, by [`Motion::row`].
    paces: [f32; Motion::ROWS],
    /// The player has no time for the field's route any more.
    pub is_hurried: bool,
    /// The player is hurried, or is where the field does not reach. Plans then follow the quickest route.
    pub is_off_field: bool,
    /// As they were when the plan was last reviewed.
    pub doors: DoorState,
    route: Vec<PathPoint>,
}

impl<'a> PlanBuilder<'a> {
    pub fn new(descent: Descent<'a>, player: &Player) -> Self {
        let paces = Motion::BY_ROW.map(|motion| 1.0 / player.gait(motion.pace()).speed as f32);
        let (doors, route) = (DoorState::default(), Vec::with_capacity(MOST_POINTS));
        Self { descent, paces, is_hurried: false, is_off_field: false, doors, route }
    }

    /// Seconds that a metre takes.
    pub fn pace(&self, motion: Motion) -> f32 {
        self.paces[motion.row()]
    }

    /// Seconds that a metre takes at the best.
    pub fn quickest_pace(&self) -> f32 {
        self.paces.into_iter().fold(f32::INFINITY, f32::min)
    }

    /// Makes the player's own place the first waypoint of a plan, and goes on from there with the waypoint at `next`.
    /// Without one, the plan begins afresh.
    pub fn restart(&mut self, navigator: &mut Navigator, plan: &mut Plan, mut here: Waypoint, next: Option<usize>) {
        let joined = self.descent.join(here.goal as usize, here.at).filter(|_| !self.is_hurried);
        let was_off_field = std::mem::replace(&mut self.is_off_field, joined.is_none());
        here.to_go = joined.map(|(_, cost)| cost).or_else(|| self.cost_from(navigator, &here)).unwrap_or(0.0);
        let kept = next.filter(|_| was_off_field == self.is_off_field).unwrap_or(plan.waypoints.len());
        plan.waypoints.drain(..kept);
        plan.waypoints.insert(0, here);
        // The body runs a little behind its plan, and makes that up at the next wait.
        let Some(&first) = plan.waypoints.get(1) else { return };
        let late = self.arrival(&here, first.at, first.motion) - first.time;
        let mut before = here.time;
        let mut is_late = true;
        for waypoint in &mut plan.waypoints[1..] {
            is_late &= waypoint.motion != Motion::Wait;
            waypoint.time = (waypoint.time + if is_late { late } else { 0.0 }).max(before + INSTANT);
            before = waypoint.time;
        }
    }

    #[inline]
    fn arrival(&self, from: &Waypoint, at: Vec2, motion: Motion) -> f32 {
        let ground = &self.descent.map.ground;
        let seconds = match motion {
            Motion::Link(cost) => cost.time,
            _ if ground.has_slow_ground() => ground.walk_cost(from.at, at) * self.pace(motion),
            _ => from.at.distance(at) * self.pace(motion),
        };
        let is_plain = ground.doors.is_empty() || matches!(motion, Motion::Link(_));
        from.time + seconds.max(INSTANT) + if is_plain { 0.0 } else { self.doors.delay(&ground.doors, from.at, at) }
    }

    #[inline]
    fn push(&self, plan: &mut Plan, at: Vec2, motion: Motion, to_go: f32, anchor: Anchor) {
        let last = plan.last();
        let goal = last.goal + u32::from(last.anchor == Anchor::Goal);
        plan.waypoints.push(Waypoint { time: self.arrival(last, at, motion), at, to_go, motion, goal, anchor });
    }

    /// Seconds from a waypoint's place to the last goal, if the field or else a route leads there.
    fn cost_from(&self, navigator: &mut Navigator, from: &Waypoint) -> Option<f32> {
        let (descent, goal) = (&self.descent, from.goal as usize);
        match self.is_off_field {
            false => descent.join(goal, from.at).map(|(_, cost)| cost),
            true => {
                let effort = navigator.cost(self.traveller(), from.at, descent.goal(goal)).ok()?;
                Some(effort * descent.pace() + descent.cost_beyond(goal))
            }
        }
    }

    /// Goes from the last waypoint to a place by the quickest route, if that is at most `reach` metres long.
    pub fn go_to(&mut self, navigator: &mut Navigator, plan: &mut Plan, to: Vec2, motion: Motion, reach: f32) -> bool {
        let (from, traveller) = (*plan.last(), Traveller::INTRUDER);
        self.route.clear();
        let effort = navigator.route_within(traveller, from.at, to, reach, &mut self.route);
        let is_near = effort.is_ok_and(|effort| effort <= reach);
        let to_go = is_near.then(|| self.cost_from(navigator, &Waypoint { at: to, ..from })).flatten();
        let Some(to_go) = to_go.filter(|_| plan.has_room(self.route.len() + 1)) else { return false };
        for point in &self.route {
            let motion = point.link.map_or(motion, Motion::Link);
            let to_go = if point.at == to { to_go } else { to_go.max(from.to_go) };
            self.push(plan, point.at, motion, to_go, Anchor::Loose);
        }
        true
    }

    fn traveller(&self) -> Traveller {
        Traveller { side: self.descent.field.side, speed: 1.0 / self.quickest_pace(), ..Traveller::INTRUDER }
    }

    /// Goes on towards the last goal until a time, or until the plan has got there or has no more room.
    #[inline(never)]
    pub fn extend(&mut self, navigator: &mut Navigator, plan: &mut Plan, until: f32) {
        let (descent, motion) = (self.descent, plan.motion);
        let fixed = plan.waypoints.len();
        while plan.last().time < until && plan.has_room(3) {
            let last = *plan.last();
            let goal = last.goal as usize + usize::from(last.anchor == Anchor::Goal);
            let hop = match last.anchor {
                _ if goal == descent.goals() => return,
                _ if self.is_off_field => DescentStep::None,
                Anchor::Node(node) => descent.hop(goal, node),
                _ => descent.join(goal, last.at).map_or(DescentStep::None, |(node, _)| DescentStep::Node(node)),
            };
            match hop {
                DescentStep::Node(node) | DescentStep::Elbow(node) => {
                    let (at, to_go) = (descent.lattice.at(node), descent.cost_from(goal, node));
                    if let Some(turn) =
                        (hop != DescentStep::Node(node)).then(|| elbow(&descent.map.ground, last.at, at)).flatten()
                    {
                        self.push(plan, turn, motion, last.to_go, Anchor::Loose);
                    }
                    self.cut_corner(plan, fixed, goal, at);
                    self.push(plan, at, motion, to_go, Anchor::Node(node));
                }
                DescentStep::Goal => {
                    self.push(plan, descent.goal(goal), motion, descent.cost_beyond(goal), Anchor::Goal)
                }
                DescentStep::Link(index) => {
                    let link = &descent.map.intruder_links()[index];
                    let to_go = descent.join(goal, link.exit).map_or(last.to_go, |(_, cost)| cost);
                    self.push(plan, link.entry, motion, last.to_go, Anchor::Loose);
                    self.push(plan, link.exit, Motion::Link(link.cost), to_go, Anchor::Loose);
                }
                DescentStep::None if self.follow_route(navigator, plan, goal) => {}
                DescentStep::None => return,
            }
        }
    }

    /// Drops the last waypoint if the way on from it to `next` is a sharp turn that no wall calls for. The first
    /// `fixed` waypoints stay.
    #[inline]
    fn cut_corner(&self, plan: &mut Plan, fixed: usize, goal: usize, next: Vec2) {
        if plan.waypoints.len() > fixed
            && let [.., before, last] = plan.waypoints[..]
            && matches!(last.anchor, Anchor::Node(_))
            && let (came, goes) = (last.at - before.at, next - last.at)
            && came.dot(goes) < came.perp_dot(goes).abs()
            && self.descent.is_free(goal, before.at, next)
        {
            plan.waypoints.pop();
        }
    }

    /// Adds as much of the quickest route to a goal as there is room for, and says whether there is a route.
    #[cold]
    fn follow_route(&mut self, navigator: &mut Navigator, plan: &mut Plan, goal: usize) -> bool {
        let (descent, traveller) = (self.descent, self.traveller());
        self.route.clear();
        let found = navigator.route(traveller, plan.last().at, descent.goal(goal), &mut self.route).is_ok();
        for (index, point) in self.route.iter().enumerate().take(MOST_WAYPOINTS - plan.waypoints.len()) {
            let (last, motion) = (*plan.last(), point.link.map_or(plan.motion, Motion::Link));
            let gained = point.link.map_or(last.at.distance(point.at) * descent.pace(), |link| link.time);
            let anchor = if index + 1 == self.route.len() { Anchor::Goal } else { Anchor::Loose };
            self.push(plan, point.at, motion, last.to_go - gained, anchor);
        }
        found
    }
}
