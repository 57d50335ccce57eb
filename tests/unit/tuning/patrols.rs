//! The rules that evolved routes keep, whatever the operators do.

use genevo::operator::{CrossoverOp, MutationOp};
use glam::Vec2;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::tests::support::folder::Folder;
use crate::tuning::patrols::{GuardCrossover, PatrolMutation, PatrolReversion, PatrolSpace, RouteRules};
use crate::tuning::{Experiment, Simulator};
use crate::world::{Patrol, PatrolStop, Patrols, PlacedGuard};

/// An open hall of 40 by 20 m, with a sealed closet in its bottom right corner and an area that is off limits.
fn hall(patrols: &str) -> Experiment {
    let row = |closet: &str| format!("  {}{closet}\n", ".".repeat(34));
    let grid = row("......").repeat(15) + &row("######") + &row("#.....").repeat(4);
    let guards = "- {route: [[10, 4], [22, 4], [22, 10], [10, 10]]}\n- {name: sergeant, route: [[28, 14]]}";
    let rest = "off_limits: [{from: [14, 13], to: [20, 19]}]\nintruder: {starts: [[0, 0]], goals: [[39, 0]]}";
    let folder = Folder::new();
    folder.write("level.yaml", format!("grid: |\n{grid}guards:\n{guards}\n{rest}"));
    folder.write("guard.yaml", "kinds: {camera: {move.patrol_speed: 0}}");
    let text = format!("patrols: {patrols}\ntargets: [{{metric: catch_rate, min: 0.5}}]");
    folder.experiment(&text, &Default::default()).unwrap().value.experiment
}

/// All that a seeded random walk through the operators comes upon.
fn bred(experiment: &Experiment) -> Vec<Patrols> {
    let (simulator, rng) = (Simulator::new(experiment), &mut Xoshiro256PlusPlus::seed_from_u64(1));
    let space = PatrolSpace::new(experiment, experiment.patrols.as_ref().unwrap(), simulator.levels());
    let mut all = vec![Patrols::default()];
    for step in 1..300 {
        let last = all[step - 1].clone();
        all.push(match step % 10 {
            0 => space.random(rng),
            4 => GuardCrossover(&space).crossover(vec![last, all[step / 2].clone()], rng).swap_remove(0),
            7 => PatrolReversion(&space).mutate(last, rng),
            _ => PatrolMutation(&space).mutate(last, rng),
        });
    }
    all
}

/// The straight legs of a route, which are what a guard walks in an open hall.
fn legs(guard: &PlacedGuard) -> Vec<[Vec2; 2]> {
    let mut points: Vec<Vec2> = guard.stops.iter().map(|stop| stop.at.into()).collect();
    points.extend((guard.patrol == Patrol::Loop && points.len() > 2).then_some(points[0]));
    points.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

#[test]
fn no_route_crosses_itself_or_goes_where_it_may_not() {
    let all = bred(&hall("{evolve: [routes, waits, facing], add: {base: 1, camera: 2}}"));
    let guards = || all.iter().flat_map(|patrols| &patrols.0);
    let parts = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    for guard in guards() {
        let legs = legs(guard);
        assert!(!legs.iter().any(|&one| legs.iter().any(|&other| parts(one, other) && parts(other, one))), "{guard:?}");
        let walked = legs.iter().flat_map(|&[from, to]| (0..20).map(move |step| from.lerp(to, step as f32 / 20.0)));
        for at in walked.chain(guard.stops.iter().map(|stop| stop.at.into())) {
            let is_off_limits = (14.0..=20.0).contains(&at.x) && at.y >= 13.0;
            assert!(!is_off_limits && at.length() > 5.9 && at.distance(Vec2::new(39.0, 0.0)) > 2.9, "{guard:?}");
        }
        assert!(guard.stops.iter().all(|stop| stop.at[0] < 34.0 || stop.at[1] < 15.0), "{guard:?}");
        assert!(guard.kind.is_none() || guard.stops.len() == 1, "{guard:?}");
    }
    let added = |patrols: &Patrols| patrols.0.iter().filter(|guard| guard.guard.is_none()).count();
    assert_eq!(all.iter().map(added).max(), Some(3));
    assert!((1..=5).all(|stops| guards().any(|guard| guard.stops.len() == stops)));
}

#[test]
fn only_what_the_experiment_allows_changes() {
    let drawn = [[10.0, 4.0], [22.0, 4.0], [22.0, 10.0], [10.0, 10.0]];
    let changed = |patrols| bred(&hall(patrols)).into_iter().flat_map(|patrols| patrols.0).collect::<Vec<_>>();
    let moved = changed("{evolve: [routes], keep: [sergeant], within: 3}");
    let is_near = |stop: &PatrolStop| drawn.iter().any(|&at| Vec2::from(at).distance(stop.at.into()) <= 3.0);
    let is_only_moved = |stop: &PatrolStop| is_near(stop) && *stop == PatrolStop::at(stop.at);
    assert!(moved.len() > 100 && moved.iter().all(|it| it.guard == Some(1) && it.stops.iter().all(is_only_moved)));

    let paused = changed("{evolve: [waits]}");
    let stays = |guard: &PlacedGuard| guard.stops.iter().map(|it| (it.at, it.facing)).eq(drawn.map(|at| (at, None)));
    assert!(paused.len() > 100 && paused.iter().all(stays));
}

#[test]
fn a_spur_and_a_bow_tie_are_faults_and_a_square_is_none() {
    let experiment = hall("{}");
    let simulator = Simulator::new(&experiment);
    let is_sound = |points: &[[f32; 2]]| {
        let stops = points.iter().copied().map(PatrolStop::at).collect();
        let guard = PlacedGuard { stops, ..PlacedGuard::of(&experiment.levels[0], 0) };
        RouteRules::new(&simulator.levels()[0]).faults(&guard).unwrap().is_within(&Default::default())
    };
    assert!(is_sound(&[[10.0, 4.0], [20.0, 4.0], [20.0, 10.0], [10.0, 10.0]]));
    assert!(!is_sound(&[[10.0, 4.0], [20.0, 10.0], [20.0, 4.0], [10.0, 10.0]]));
    assert!(!is_sound(&[[10.0, 4.0], [28.0, 4.0], [20.0, 4.0], [20.0, 10.0], [10.0, 10.0]]));
}
