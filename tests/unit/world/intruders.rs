//! How the built-in intruders play.

use sha2::{Digest, Sha256};

use crate::tests::world::scene::{Scene, Take, distance, shipped};
use crate::world::{Controls, Ending, Episode, Intruder, Outcome, Patrol, Placement, RouteChoice, SIM_VERSION, Style};

const SHIPPED: [&str; 3] = ["warehouse", "garden", "museum"];

fn outcomes(scene: &Scene, intruder: &Intruder, episodes: u64) -> Vec<Outcome> {
    scene.with_setup(|setup| (0..episodes).map(|seed| setup.play(intruder, seed)).collect())
}

fn rate(outcomes: &[Outcome], ending: Ending) -> f64 {
    outcomes.iter().filter(|outcome| outcome.ending == ending).count() as f64 / outcomes.len() as f64
}

fn steady(style: Style) -> Intruder {
    let mut intruder = Intruder::new("test", style);
    (intruder.speed_variation, intruder.route) = (0.0, RouteChoice::Quickest);
    intruder
}

/// If this fails, the same inputs now play differently: raise `SIM_VERSION`, and then record the new signatures.
#[test]
fn golden_signatures_match_the_sim_version() {
    let signature = |level| {
        let played: Vec<_> = Intruder::standard().iter().map(|who| outcomes(&shipped(level), who, 40)).collect();
        format!("{:x}", Sha256::digest(serde_json::to_vec(&played).unwrap()))[..12].to_owned()
    };
    assert_eq!(
        (SIM_VERSION, SHIPPED.map(signature).join(" ")),
        (3, "62b7c7f5f4d7 5a5772edd64a b206ccc3d19c".to_owned())
    );
}

#[test]
fn with_no_guards_everyone_runs() {
    let ticks = |style| outcomes(&Scene::open(46, 1, [0.0, 0.0]), &steady(style), 1)[0].ticks;
    // 44.5 m at 0.45 m a tick. The sneaking player's lattice may take it a few centimetres off the straight line.
    assert_eq!(ticks(Style::Rusher), 99);
    assert!((99..=101).contains(&ticks(Style::Cautious)));
}

#[test]
fn parameters_run_from_a_novices_to_a_masters() {
    let [novice, middling, master] = [0.0, 0.5, 1.0].map(|skill| Intruder::of_skill("test", skill));
    assert_eq!([novice.reaction, middling.reaction, master.reaction], [0.6, 0.4, 0.2]);
    let [novice, middling, master] = [novice, middling, master].map(|intruder| intruder.sneaking.unwrap());
    assert_eq!([novice.patrol_knowledge, middling.patrol_knowledge, master.patrol_knowledge], [0.0, 0.5, 1.0]);
    // Half way from 1.5 to 24 by equal factors.
    assert_eq!(middling.route_caution, 6.0);
}

#[test]
fn a_bot_is_told_where_a_patrol_will_be() {
    let scene = Scene::open(30, 30, [28.0, 28.0]).guard(Placement::new(vec![[1.0, 1.0], [9.0, 1.0], [9.0, 5.0]]));
    let mut foretold = None;
    let take = scene.set("sight.fov", 70.0).play(|controls: &mut Controls| {
        assert_eq!(controls.senses(0).fov, 70.0);
        foretold = foretold.or(controls.patrol_pose(0, 25.0));
    });
    assert!(distance(foretold.unwrap().0, take.guards[0][250].at) < 0.05);
}

#[test]
fn speed_varies_by_a_tenth_and_routes_by_little() {
    let played = outcomes(&Scene::open(61, 26, [0.0, 0.0]), &Intruder::new("test", Style::Rusher), 300);
    let ticks = || played.iter().map(|outcome| outcome.ticks);
    // 64.5 m takes 131 ticks at 4.95 m/s and 160 at 4.05, and a varied route is up to 15% longer.
    assert!((131..=134).contains(&ticks().min().unwrap()));
    assert!((157..=184).contains(&ticks().max().unwrap()));
}

#[test]
fn episodes_differ_in_which_side_of_a_block_they_take() {
    let drawing = format!("{0}\n{1}{0}", ".".repeat(50), format!(".{}.\n", "#".repeat(48)).repeat(19));
    let goes_above = |seed| {
        let scene = Scene::new(&drawing, [0.0, 10.0], [49.0, 10.0]);
        let take = scene.with_setup(|setup| Take::of(Episode::new(setup, &Intruder::new("test", Style::Rusher), seed)));
        take.intruder[60][1] < 10.0
    };
    assert!((5..35).contains(&(0..40).filter(|&seed| goes_above(seed)).count()));
}

#[test]
fn every_intruder_steps_round_a_guard_where_there_is_room() {
    let scene = Scene::new(&"....................\n".repeat(7), [0.0, 3.0], [19.0, 3.0]).post([10.0, 3.0], 0.0).blind();
    for style in Style::ALL {
        let take = scene.with_setup(|setup| Take::of(Episode::new(setup, &steady(style.clone()), 1)));
        assert_eq!(take.outcome.ending, Ending::Ghost, "{style}");
        assert!(take.intruder.iter().all(|&at| distance(at, [10.0, 3.0]) > 0.8), "{style}");
    }
}

#[test]
fn sneaks_wait_for_a_patrol_to_turn_its_back() {
    let mut crossing = Placement::new(vec![[15.0, 1.0], [15.0, 28.0]]);
    crossing.patrol = Patrol::PingPong;
    let scene = Scene::new(&format!("{}\n", ".".repeat(31)).repeat(30), [0.0, 15.0], [30.0, 15.0]).guard(crossing);
    let scene = Scene { sim: Default::default(), ..scene };
    let ghosts = |style| rate(&outcomes(&scene, &steady(style), 200), Ending::Ghost);
    assert!(ghosts(Style::Rusher) < 0.85);
    assert!(ghosts(Style::Cautious) > 0.85, "{}", ghosts(Style::Cautious));
    assert!(ghosts(Style::Expert) > 0.97, "{}", ghosts(Style::Expert));
}

#[test]
fn sneaks_walk_round_the_cone_of_a_post() {
    let scene =
        Scene::new(&format!("{}\n", ".".repeat(40)).repeat(31), [1.0, 15.0], [38.0, 15.0]).post([20.0, 15.0], 180.0);
    let scene = Scene { sim: Default::default(), ..scene }.set("patrol.sweep", 60.0).set("hearing.radius", 6.0);
    for style in [Style::Cautious, Style::Expert] {
        let ghosts = rate(&outcomes(&scene, &Intruder::new("test", style.clone()), 50), Ending::Ghost);
        assert!(ghosts > 0.9, "{style}: {ghosts}");
    }
}

#[test]
fn caution_fades_when_there_is_no_safe_way() {
    let scene =
        Scene::new(&format!("{}\n", ".".repeat(40)).repeat(3), [0.0, 1.0], [39.0, 1.0]).post([30.0, 1.0], 180.0);
    let scene = Scene { sim: Default::default(), ..scene };
    // Walking up to the edge of the cone takes 9 s.
    for style in [Style::Cautious, Style::Expert] {
        let played = outcomes(&scene, &steady(style.clone()), 10);
        assert_eq!(rate(&played, Ending::Timeout), 0.0, "{style}");
        assert!(played.iter().filter(|outcome| outcome.ticks > 120).count() >= 7, "{style}: {played:?}");
    }
}
