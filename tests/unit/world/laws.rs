//! What must hold of any honest model of a player: its rates follow the level, and not how the level is drawn or played.
//!
//! With 2,000 episodes, two rates that are truly equal differ by about 1.6 points. The limits leave room for that.

use crate::brain::Profile;
use crate::tests::world::scene::{Scene, shipped};
use crate::world::{Ending, Grid, Intruder, Level, Patrol, Placement, Point, Style};

const EPISODES: u64 = 2000;

/// The gaps between the pillars are one cell wide, and the first patrol can pass the block below them by either side.
const ROOMS: &str = "
    ######################
    #,,..#........#......#
    #,,..#..##.##.#..==..#
    #.......##.##....==..#
    #....#...............#
    ##.###...###..###.####
    #........###.........#
    #..\"\"....###....~~...#
    #..\"\"...........~~..,#
    ######################";

fn rooms() -> Scene {
    let mut pacing = Placement::new(vec![[6.0, 6.5], [15.0, 6.5]]);
    pacing.patrol = Patrol::PingPong;
    let scene = Scene::new(ROOMS, [1.0, 1.0], [20.0, 8.0]).guard(pacing).post([19.0, 1.0], 150.0);
    let scene = Scene { profile: Profile::default(), sim: Default::default(), ..scene };
    scene.guard(Placement::new(vec![[7.0, 1.0], [13.0, 4.0], [3.0, 6.0]])).set("patrol.sweep", 120.0)
}

/// In points.
#[derive(Debug, Clone, Copy)]
struct Rates {
    caught: f64,
    ghost: f64,
    timeout: f64,
}

fn rates(scene: &Scene, intruder: &Intruder, episodes: u64) -> Rates {
    let endings: Vec<Ending> =
        scene.with_setup(|setup| (0..episodes).map(|seed| setup.play(intruder, seed).ending).collect());
    let rate = |ending| 100.0 * endings.iter().filter(|&&other| other == ending).count() as f64 / episodes as f64;
    Rates { caught: rate(Ending::Caught), ghost: rate(Ending::Ghost), timeout: rate(Ending::Timeout) }
}

#[track_caller]
fn assert_play_alike(forms: &[(&str, Scene)], episodes: u64, limit: f64) {
    for style in [Style::Rusher, Style::Cautious] {
        let intruder = Intruder::new("test", style.clone());
        let plain = rates(&rooms(), &intruder, episodes);
        assert!((10.0..95.0).contains(&plain.caught), "{style} has no room to differ: {plain:?}");
        for (name, form) in forms {
            let other = rates(form, &intruder, episodes);
            let gap = (plain.caught - other.caught).abs().max((plain.ghost - other.ghost).abs());
            assert!(gap <= limit, "{name}, {style}: {plain:?} against {other:?}");
        }
    }
}

/// The rooms on other rows, with every point and facing carried over.
fn redrawn(rows: impl Fn(Vec<&str>) -> Vec<String>, point: impl Fn(Point) -> Point, turn: fn(f32) -> f32) -> Scene {
    let mut scene = rooms();
    let Level { grid, guards, starts, goals, .. } = &mut scene.level;
    *grid = Grid::from_drawing(&rows(ROOMS.split_whitespace().collect()).join("\n")).unwrap();
    guards.iter_mut().for_each(|guard| guard.facing = guard.facing.map(turn));
    guards.iter_mut().flat_map(|guard| &mut guard.route).chain(starts).chain(goals).for_each(|at| *at = point(*at));
    scene
}

#[test]
fn padding_and_half_cells_change_no_rate() {
    let pad = |rows: Vec<&str>| {
        vec!["#".repeat(29); 3].into_iter().chain(rows.iter().map(|row| "#".repeat(7) + row)).collect()
    };
    let halve = |rows: Vec<&str>| {
        rows.iter().flat_map(|row| vec![row.chars().flat_map(|cell| [cell; 2]).collect(); 2]).collect()
    };
    let mut halved = redrawn(halve, |at| at.map(|along| 2.0 * along + 0.5), |angle| angle);
    halved.level.cell_size = 0.5;
    let padded = redrawn(pad, |[x, y]| [x + 7.0, y + 3.0], |angle| angle);
    // Nearly every episode plays the same, so few are needed.
    assert_play_alike(&[("padded", padded), ("half cells", halved)], EPISODES / 4, 3.0);
}

#[test]
fn mirroring_and_transposing_change_no_rate() {
    let mirror = |rows: Vec<&str>| rows.iter().map(|row| row.chars().rev().collect()).collect();
    let transpose = |rows: Vec<&str>| (0..22).map(|x| rows.iter().map(|row| &row[x..=x]).collect()).collect();
    let mirrored = redrawn(mirror, |[x, y]| [21.0 - x, y], |angle| 180.0 - angle);
    let transposed = redrawn(transpose, |[x, y]| [y, x], |angle| 90.0 - angle);
    assert_play_alike(&[("mirrored", mirrored), ("transposed", transposed)], EPISODES, 4.5);
}

#[test]
fn the_tick_rate_changes_no_rate() {
    let mut fast = rooms();
    fast.sim.tick_rate = 60;
    assert_play_alike(&[("60 ticks a second", fast)], EPISODES, 4.5);
}

#[test]
fn a_change_of_one_percent_moves_no_rate_far() {
    let forms = [("fov", rooms().set("sight.fov", 90.9)), ("speed", rooms().set("move.patrol_speed", 1.515))];
    assert_play_alike(&forms, EPISODES, 4.5);
}

#[test]
fn keener_senses_give_no_more_ghost_runs() {
    let cautious = Intruder::new("test", Style::Cautious);
    for (key, values) in
        [("sight.fov", [45.0, 120.0, 360.0]), ("awareness.gain", [0.5, 1.5, 5.0]), ("hearing.radius", [0.0, 4.0, 10.0])]
    {
        let ghosts = values.map(|value| rates(&rooms().set(key, value), &cautious, EPISODES / 5).ghost);
        assert!(ghosts.windows(2).all(|pair| pair[1] < pair[0] + 5.0), "{key}: {ghosts:?}");
    }
}

#[test]
fn the_catch_rate_falls_with_skill_and_few_episodes_time_out() {
    for level in ["warehouse", "garden", "museum"] {
        let (scene, rusher) = (shipped(level), Intruder::new("test", Style::Rusher));
        let intruders = [
            rusher,
            Intruder::of_skill("test", 0.2),
            Intruder::of_skill("test", 0.55),
            Intruder::of_skill("test", 1.0),
        ];
        let played = intruders.map(|intruder| rates(&scene, &intruder, 160));
        assert!(played.windows(2).all(|pair| pair[1].caught < pair[0].caught), "{level}: {played:?}");
        assert!(played.iter().all(|rates| rates.timeout < 3.0) && played[3].ghost > 80.0, "{level}: {played:?}");
    }
}
