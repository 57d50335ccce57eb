//! The search alone, with no first try by the sneaking player, on levels whose answers can be worked out by hand.

use super::{FreeRoute, Solution, Solver};
use crate::brain::{AwarenessModel, Profile};
use crate::world::episode::{BakedLevel, Setup, Sim};
use crate::world::intruder::Player;
use crate::world::level::{Grid, Level, Link, Patrol, Placement};

const PLAIN: &str = ".....................";

/// A corridor of 20 m, at whose middle a guard looks up a shaft that is 1 m wide. It sees 1.07 m of the corridor, or
/// 3.8 degrees either way, which a runner crosses in 0.24 s. The whole run takes 19.5 / 4.5 = 4.33 s.
fn shaft(corridor: &str) -> Level {
    let drawing = [vec![corridor], vec!["##########.##########"; 8]].concat().join("\n");
    let mut level = Level::new("shaft", Grid::from_drawing(&drawing).unwrap());
    let mut post = Placement::new(vec![[10.0, 8.0]]);
    post.facing = Some(-90.0);
    (level.guards, level.starts, level.goals) = (vec![post], vec![[0.0, 0.0]], vec![[20.0, 0.0]]);
    level
}

/// Deaf and still. It is suspicious after 0.4 / `gain` seconds of seeing, or with no gain at once.
fn camera(gain: Option<f64>) -> Profile {
    let mut profile = Profile::default();
    (profile.sight.fov, profile.sight.near_radius, profile.sight.detection_radius) = (60.0, 0.0, 12.0);
    (profile.hearing.radius, profile.patrol.sweep, profile.awareness.suspicious) = (0.0, 0.0, 0.4);
    profile.awareness.model = if gain.is_some() { AwarenessModel::Constant } else { AwarenessModel::Instant };
    profile.awareness.gain = gain.unwrap_or(1.0);
    profile
}

fn within(time_limit: f64) -> Sim {
    Sim { time_limit, ..Sim::default() }
}

fn solutions(level: Level, profile: &Profile, sim: &Sim, count: u64) -> Vec<Solution> {
    let (level, player) = (BakedLevel::new(level), Player::default());
    let (solver, setup) = (Solver::new(&level, &player), Setup::new(&level, profile, &player, sim));
    (0..count).map(|seed| solver.search(&setup, seed)).collect()
}

fn solved_share(level: Level, profile: &Profile, sim: &Sim, count: u64) -> f64 {
    let solutions = solutions(level, profile, sim, count);
    solutions.iter().filter(|solution| solution.is_solved()).count() as f64 / count as f64
}

fn is_solved(level: Level, profile: &Profile, time_limit: f64) -> bool {
    solved_share(level, profile, &within(time_limit), 1) == 1.0
}

fn free_route(level: Level, profile: &Profile, time_limit: f64) -> Option<FreeRoute> {
    let (level, player) = (BakedLevel::new(level), Player::default());
    Solver::new(&level, &player).free_route(&Setup::new(&level, profile, &player, &within(time_limit)))
}

#[test]
fn a_sweeping_camera_leaves_the_share_of_moments_worked_out_by_hand_however_the_level_is_drawn() {
    let mut profile = camera(None);
    (profile.patrol.sweep, profile.patrol.sweep_period) = (120.0, 20.0);
    // The cone is on the shaft's axis while 60 sin(t) is within 30 degrees: 3.33 s in every 10. Its edge takes another
    // 0.47 s to cross the opening. With 2 s to spare, an arrival in the first 1.8 s of those 3.8 fails.
    let sim = within(6.3);
    let plain = solved_share(shaft(PLAIN), &profile, &sim, 200);
    assert!((plain - 0.82).abs() < 0.06, "{plain}");

    let mut mirrored = shaft(PLAIN);
    std::mem::swap(&mut mirrored.starts, &mut mirrored.goals);
    let rows = [vec![".".repeat(42); 2], vec![format!("{0}..{0}", "#".repeat(20)); 16]].concat();
    let padded: Vec<String> = rows.iter().map(|row| format!("###{row}")).collect();
    let mut halved = Level { grid: Grid::from_drawing(&padded.join("\n")).unwrap(), cell_size: 0.5, ..shaft(PLAIN) };
    (halved.guards[0].route, halved.starts, halved.goals) = (vec![[23.5, 16.5]], vec![[3.5, 0.5]], vec![[43.5, 0.5]]);
    for (level, tick_rate) in [(mirrored, 10), (halved, 10), (shaft(PLAIN), 60)] {
        let share = solved_share(level, &profile, &Sim { tick_rate, ..sim.clone() }, 200);
        assert!((share - plain).abs() < 0.04, "{share} at {tick_rate} ticks a second, against {plain}");
    }
    assert_eq!(solved_share(shaft(PLAIN), &profile, &within(9.0), 20), 1.0);
}

#[test]
fn a_view_that_cannot_be_avoided_is_unsolvable_and_not_merely_undecided() {
    assert_eq!(solutions(shaft(PLAIN), &camera(None), &Sim::default(), 1), [Solution::Unsolvable]);
}

#[test]
fn a_glimpse_that_leaves_the_meter_below_its_threshold_is_not_noticed() {
    // 0.24 s at a gain of 1.2 is 0.29, and at 2 it is 0.48. Slow ground doubles the time.
    assert!(is_solved(shaft(PLAIN), &camera(Some(1.2)), 20.0));
    assert!(!is_solved(shaft(PLAIN), &camera(Some(2.0)), 20.0));
    assert!(!is_solved(shaft(".......~~~~~~~......."), &camera(Some(1.2)), 20.0));
    assert!(is_solved(shaft(".......~~~~~~~......."), &camera(Some(0.6)), 20.0));
}

#[test]
fn cover_and_links_get_past_a_view() {
    assert!(is_solved(shaft(".........\"\"\"........."), &camera(None), 20.0));
    let mut vented = shaft(PLAIN);
    vented.links.push(Link::new([7.0, 0.0], [13.0, 0.0], 3.0));
    // 13.5 m of running and the link take 6 s.
    assert!(is_solved(vented.clone(), &camera(None), 6.4));
    assert!(!is_solved(vented.clone(), &camera(None), 5.8));
    assert_eq!(free_route(vented, &camera(None), 20.0).unwrap().link_exits, [2]);
}

#[test]
fn a_keen_ear_is_passed_by_crouching_if_there_is_time() {
    let mut profile = camera(None);
    (profile.hearing.radius, profile.sight.detection_radius) = (100.0, 2.0);
    // Even a walk is heard from 30 m, so the 19.5 m take 16.25 s at a crouch.
    assert!(is_solved(shaft(PLAIN), &profile, 17.0));
    assert!(!is_solved(shaft(PLAIN), &profile, 16.0));
    assert!((free_route(shaft(PLAIN), &profile, 17.0).unwrap().time - 16.7).abs() < 0.1);
    assert_eq!(free_route(shaft(PLAIN), &profile, 16.0), None);
}

#[test]
fn a_fast_runner_waits_at_the_edge_of_a_view_that_swings_about() {
    // The cone whips across the corridor once a second, and a step is longer than the gap between two places.
    let mut profile = camera(None);
    (profile.patrol.sweep, profile.patrol.sweep_period, profile.movement.turn_rate) = (300.0, 2.0, 600.0);
    let mut player = Player::default();
    player.run.speed = 8.0;
    let level = BakedLevel::new(shaft(PLAIN));
    let (solver, setup) = (Solver::new(&level, &player), Setup::new(&level, &profile, &player, &within(10.0)));
    assert!((0..40).all(|seed| solver.search(&setup, seed).is_solved()));
}

#[test]
fn goals_are_taken_in_order() {
    let mut level = shaft(PLAIN);
    level.goals = vec![[8.0, 0.0], [2.0, 0.0]];
    // 7.5 m out and 5 m back take 2.8 s.
    assert!(is_solved(level.clone(), &camera(None), 3.2));
    assert!(!is_solved(level, &camera(None), 2.6));
}

/// A ring of corridors round a block. The start and the goal are the ends of the top one, which is patrolled.
fn ring() -> Level {
    let drawing = [vec![PLAIN], vec![".###################."; 7], vec![PLAIN]].concat().join("\n");
    let mut level = Level::new("ring", Grid::from_drawing(&drawing).unwrap());
    level.guards.push(Placement::new(vec![[8.0, 0.0], [12.0, 0.0]]));
    (level.starts, level.goals) = (vec![[0.0, 0.0]], vec![[20.0, 0.0]]);
    level
}

fn short_sighted() -> Profile {
    let mut profile = camera(None);
    profile.sight.detection_radius = 3.0;
    profile
}

#[test]
fn an_unguarded_corridor_is_a_free_route_until_a_patrol_goes_there() {
    // Down 8 m, along 20 and up 8, less a little at each corner.
    let route = free_route(ring(), &short_sighted(), 60.0).unwrap();
    assert!((34.5..36.1).contains(&route.length), "{route:?}");
    assert_eq!([route.points[0], route.points[route.points.len() - 1]], [[0.0, 0.0], [20.0, 0.0]]);

    let mut circled = ring();
    circled.guards[0].route = vec![[0.0, 4.0], [10.0, 8.0], [20.0, 4.0], [10.0, 0.0]];
    assert_eq!(free_route(circled, &short_sighted(), 60.0), None);
}

#[test]
fn all_of_a_wanderers_range_counts_against_a_free_route() {
    let mut level = ring();
    (level.guards[0].route, level.guards[0].patrol) = (vec![[10.0, 0.0]], Patrol::Wander);
    let mut profile = short_sighted();
    // The start is 10 m from the middle of its range, and it sees 3 m.
    profile.patrol.wander_radius = 6.0;
    assert!(free_route(level.clone(), &profile, 60.0).is_some());
    profile.patrol.wander_radius = 7.1;
    assert_eq!(free_route(level, &profile, 60.0), None);
}
