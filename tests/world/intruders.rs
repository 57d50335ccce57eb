//! How the built-in intruders play.

use guardtune::world::{Ending, Episode, Intruder, Outcome, Patrol, Placement, RouteChoice, SIM_VERSION, Style};
use sha2::{Digest, Sha256};

use crate::scene::{Scene, Take, distance, shipped};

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

#[test]
fn catch_rates_fall_with_skill_on_every_shipped_level() {
    for level in SHIPPED {
        let scene = shipped(level);
        let played: Vec<_> = Intruder::standard().iter().map(|intruder| outcomes(&scene, intruder, 400)).collect();
        let caught: Vec<f64> = played.iter().map(|outcomes| rate(outcomes, Ending::Caught)).collect();
        assert!(caught[0] > caught[1] + 0.05 && caught[1] > caught[2] + 0.05, "{level}: {caught:?}");
        assert!(played.iter().all(|outcomes| rate(outcomes, Ending::Timeout) < 0.03), "{level}");
    }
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
        (2, "646c2f326ac9 bd002127a90d 6bab34255a37".to_owned())
    );
}

#[test]
fn with_no_guards_the_rusher_runs_and_the_cautious_walks() {
    let ticks = |style| outcomes(&Scene::open(46, 1, [0.0, 0.0]), &steady(style), 1)[0].ticks;
    // 44.5 m at 0.45 and 0.22 m a tick.
    assert_eq!([Style::Rusher, Style::Cautious].map(ticks), [99, 203]);
}

#[test]
fn speed_varies_by_a_tenth_and_routes_by_little() {
    let played = outcomes(&Scene::open(61, 26, [0.0, 0.0]), &Intruder::new("test", Style::Rusher), 300);
    let ticks = || played.iter().map(|outcome| outcome.ticks);
    // 64.5 m takes 131 ticks at 4.95 m/s and 160 at 4.05.
    assert!((131..=134).contains(&ticks().min().unwrap()));
    assert!((157..=168).contains(&ticks().max().unwrap()));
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
    assert!(ghosts(Style::Cautious) > 0.9);
    assert!(ghosts(Style::Expert) > 0.98, "{}", ghosts(Style::Expert));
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
    for style in [Style::Cautious, Style::Expert] {
        let played = outcomes(&scene, &steady(style.clone()), 10);
        assert!(played.iter().all(|outcome| (150..600).contains(&outcome.ticks)), "{style}: {played:?}");
    }
}
