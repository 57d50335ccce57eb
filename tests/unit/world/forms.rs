//! State machines, behaviour trees and decision trees.

use proptest::prelude::*;

use crate::brain::{Behaviour, Brain, Memory, MoveStatus, Percept, Profile, Sighting};
use crate::tests::world::scene::{Scene, shipped, stand_still};
use crate::world::{Controls, Ending, Intruder, Pace, Sim, notice_ticks};

fn profile(text: &str) -> Profile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    crate::input::load_profile(file.path()).unwrap_or_else(|error| panic!("{error}")).value
}

/// The brains of the manual's examples that hold a word.
fn examples(word: &str) -> Vec<Behaviour> {
    let blocks = include_str!("../../../docs/reference/brains.md")
        .split("```")
        .filter_map(|block| block.strip_prefix("yaml profile"));
    blocks.filter(|block| block.contains(word)).map(|block| profile(block).brain.unwrap()).collect()
}

/// One guard as a machine, a behaviour tree and a decision tree.
fn three_forms() -> [Behaviour; 3] {
    examples("patience").try_into().unwrap()
}

fn with_brain(mut scene: Scene, brain: Behaviour) -> Scene {
    scene.profile.brain = Some(brain);
    scene
}

/// `s` sees at 5 m, `h` hears, `r` is in range, `a` has arrived and `f` has failed.
fn percept(letters: &str) -> Percept {
    let seen = letters.contains('s').then_some(Sighting { distance: 5.0, bearing: -20.0, light: 0.5, speed: 2.0 });
    let mut percept = Percept { seen, ..Default::default() };
    (percept.heard, percept.in_range) = (letters.contains('h'), letters.contains('r'));
    percept.movement = match (letters.contains('a'), letters.contains('f')) {
        (true, _) => MoveStatus::Arrived,
        (_, true) => MoveStatus::Failed,
        _ => MoveStatus::UnderWay,
    };
    percept
}

/// For each of a run of one-second ticks, the state that the brain entered, or `.` if it carried on.
fn entered(brain: &str, ticks: &str) -> String {
    let (brain, mut memory) = (Brain::new(&profile(&format!("brain: {{{brain}}}"))), Memory::default());
    let tick = |letters| match brain.think(&mut memory, &percept(letters), 1.0).entered {
        true => brain.state_name(&memory).to_owned(),
        false => ".".to_owned(),
    };
    ticks.split(' ').map(tick).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_manual_shows_the_default_brain() {
    assert_eq!(examples("name: suspicious"), [Behaviour::standard().clone()]);
}

#[test]
fn the_same_guard_in_three_forms_plays_every_episode_alike() {
    let outcomes = |scene: Scene| {
        let intruders = Intruder::standard();
        scene.with_setup(|setup| (0..120).map(|seed| setup.play(&intruders[seed % 3], seed as u64)).collect::<Vec<_>>())
    };
    let [machine, behaviour_tree, decision_tree] =
        three_forms().map(|brain| outcomes(with_brain(shipped("museum"), brain)));
    assert!(machine == behaviour_tree && machine == decision_tree);
    assert!(machine != outcomes(shipped("museum")));
    for ending in [Ending::Caught, Ending::Ghost, Ending::Getaway] {
        assert!(machine.iter().any(|outcome| outcome.ending == ending), "{ending:?}");
    }
}

#[test]
fn the_same_guard_in_three_forms_answers_any_percepts_alike() {
    let brains = three_forms().map(|brain| Brain::new(&with_brain(Scene::open(2, 2, [0.0; 2]), brain).profile));
    proptest!(|(ticks in prop::collection::vec("[shraf-]{0,3}", 200))| {
        let [machine, behaviour_tree, decision_tree] = brains.each_ref().map(|brain| {
            let mut memory = Memory::default();
            ticks.iter().map(|letters| brain.think(&mut memory, &percept(letters), 2.0)).collect::<Vec<_>>()
        });
        prop_assert!(machine == behaviour_tree && machine == decision_tree);
    });
}

#[test]
fn in_each_form_the_guard_watches_chases_and_catches() {
    for brain in three_forms() {
        let take = with_brain(Scene::open(30, 9, [8.0, 4.0]).post([2.0, 4.0], 0.0), brain).play(stand_still);
        // Awareness is 0.9 at step 36. Closing from 6 m to 0.8 at 0.07 m a step takes 75 more.
        assert_eq!(take.changes(0), [(1, "watch"), (6, "chase"), (19, "attack")]);
        assert_eq!((take.outcome.ending, take.outcome.warning_ticks), (Ending::Caught, Some(35.0 / 6.0)));
    }
}

#[test]
fn in_each_form_the_guard_investigates_a_noise_searches_and_goes_back() {
    for brain in three_forms() {
        let scene = Scene::open(30, 9, [8.0, 4.0]).post([2.0, 4.0], 0.0).blind().set("hearing.radius", 10.0);
        let scene = scene.set("move.patrol_speed", 1.6).set("search.radius", 0.0);
        let take = with_brain(scene, brain).play(|controls: &mut Controls| {
            controls.set_pace(if controls.time() == 0.0 { Pace::Run } else { Pace::Crouch });
            controls.go_to([28.0, 4.0]).unwrap();
        });
        // One tick of running is heard, 6.45 m off. From step 7, at 1.6 m/s, it takes 224 steps to come within 0.5 m.
        // The search is 360, in which it takes a step nearer after each pause, and the 6.13 m back are 230 or 231.
        let expected = [(1, "watch"), (2, "investigate"), (39, "search"), (99, "patrol"), (137, "sweep")];
        assert_eq!(take.changes(0), expected);
    }
}

#[test]
fn a_transition_from_anywhere_holds_its_state_and_one_from_itself_restarts_it() {
    let machine = "states: [stand, chase], transitions: [{if: sees, to: chase}, {from: chase, to: stand}, \
                   {from: stand, if: time >= 2, to: stand}]";
    assert_eq!(entered(machine, "- - - - s s s -"), ". stand . stand chase . . stand");
}

#[test]
fn a_sequence_moves_then_waits_and_starts_over() {
    let tree = "behaviour_tree: {sequence: [patrol, {do: stand, until: time >= 2}]}";
    assert_eq!(entered(tree, "- a - - - a"), ". stand . patrol . stand");
}

#[test]
fn a_failed_move_ends_its_sequence_and_is_not_tried_again_from_a_later_branch() {
    let tree = "behaviour_tree: {selector: [sequence: [investigate, search], {do: stand, until: time >= 3}]}";
    assert_eq!(entered(tree, "f - - - a"), "stand . . investigate search");
}

#[test]
fn a_condition_interrupts_a_later_branch_and_aborts_its_own() {
    let tree = "behaviour_tree: {selector: [sequence: [if: hears, investigate, search], sequence: [patrol, sweep]]}";
    assert_eq!(entered(tree, "a h ha h - h"), "sweep investigate search . patrol investigate");
}

#[test]
fn a_fall_back_lasts_only_under_the_same_condition() {
    let together = "behaviour_tree: {selector: [{if: sees, selector: [chase, watch]}, patrol]}";
    assert_eq!(entered(together, "s sf s s - s"), "chase watch . . patrol chase");
    let apart = "behaviour_tree: {selector: [{if: sees, do: chase}, {if: sees, do: watch}, patrol]}";
    assert_eq!(entered(apart, "s sf s"), "chase watch chase");
}

#[test]
fn an_action_that_makes_a_condition_true_runs_again_when_it_is_not() {
    let tree = "behaviour_tree: {sequence: [selector: [if: in_range, chase], attack]}";
    assert_eq!(entered(tree, "- r r - r"), ". attack . chase attack");
}

#[test]
fn a_leaf_that_is_chosen_again_keeps_its_time() {
    let tree = "behaviour_tree: {selector: [{if: in chase and time >= 3, do: stand}, chase]}";
    assert_eq!(entered(tree, "a a a"), ". . stand");
    let decisions = "decision_tree: {if: sees, then: watch, else: {if: wary and time < 3, then: watch, else: stand}}";
    assert_eq!(entered(decisions, "- s s - -"), ". watch . . stand");
}

#[test]
fn strict_comparisons_exclude_the_threshold_and_none_holds_of_what_is_not_seen() {
    let holds = |test, tick| entered(&format!("decision_tree: {{if: {test}, then: watch, else: stand}}"), tick) != ".";
    for test in ["distance <= 5", "distance >= 5", "distance > 4", "bearing >= 20", "light < 0.6", "speed <= 2"] {
        assert!(holds(test, "s") && !holds(test, "h"), "{test}");
    }
    for test in ["distance < 5", "distance > 5", "bearing <= 19", "light >= 0.6", "speed > 2"] {
        assert!(!holds(test, "s"), "{test}");
    }
}

#[test]
fn a_kind_reads_a_shared_brain_with_its_own_values() {
    let text = "{brain: {numbers: {delay: 1}, decision_tree: \
                {if: distance <= sight.chase_radius and time >= delay, then: watch, else: stand}}, \
                kinds: {slow: {brain.numbers.delay: 2.5}, dim: {sight.chase_radius: 4}}}";
    let ticks = |profile: &Profile| notice_ticks(profile, &Sim::default(), percept("s").seen.unwrap());
    let base = profile(text);
    assert_eq!([&base, &base.of_kind("slow").unwrap(), &base.of_kind("dim").unwrap()].map(ticks), [10.0, 25.0, 1200.0]);
}

#[test]
fn a_state_can_override_the_role_of_its_action() {
    let ticks = |leaf| {
        let profile = profile(&format!("brain: {{decision_tree: {{if: sees, then: {leaf}, else: stand}}}}"));
        notice_ticks(&profile, &Sim::default(), percept("s").seen.unwrap())
    };
    assert_eq!(
        ["watch", "{do: watch, role: calm}", "sweep", "{do: sweep, role: wary}"].map(ticks),
        [1.0 / 6.0, 1200.0, 1200.0, 1.0 / 6.0]
    );
}
