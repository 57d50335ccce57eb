//! Inference and the meter, with no level.

use crate::brain::{Brain, Memory, Percept, Profile, Rule, Sighting};
use crate::tests::world::scene::assert_near;
use crate::world::{Sim, notice_ticks};

fn sighting([distance, bearing, light, speed]: [f64; 4]) -> Sighting {
    Sighting { distance, bearing, light, speed }
}

fn with_model(model: &str) -> Profile {
    let mut profile = Profile::default();
    profile.set_choice("awareness.model", model).unwrap();
    profile
}

/// The meter after each of a run of 0.1 s ticks: `s` sees, `h` hears, `b` is bumped and `-` senses nothing.
fn meter(profile: &Profile, ticks: &str) -> Vec<f64> {
    let (brain, mut memory) = (Brain::new(profile), Memory::default());
    let tick = |sense| {
        let seen = (sense == 's').then(|| sighting([9.0, 0.0, 1.0, 2.0]));
        let mut percept = Percept { seen, ..Default::default() };
        (percept.heard, percept.bumped) = (sense == 'h', sense == 'b');
        brain.think(&mut memory, &percept, 0.1);
        (memory.awareness * 1e6).round() / 1e6
    };
    ticks.chars().map(tick).collect()
}

#[test]
fn the_default_rules_agree_with_fuzzylite() {
    // From fuzzylite 6.0, with a centroid of 100,000 samples.
    let expected = [
        ([3.0, 10.0, 1.0, 2.0], 0.648574),
        ([6.0, 25.0, 1.0, 2.2], 0.490914),
        ([8.0, 0.0, 0.2, 2.2], 0.054801),
        ([10.0, 40.0, 1.0, 4.5], 0.538757),
        ([7.0, -20.0, 0.5, 0.6], 0.436882),
        ([15.0, 90.0, 1.0, 3.0], 0.416132),
    ];
    let brain = Brain::new(&Profile::default());
    for (inputs, alarm) in expected {
        assert!((brain.alarm(&sighting(inputs)) - alarm).abs() < 1e-5, "{inputs:?}");
    }
}

#[test]
fn a_weight_counts_only_against_the_standing_calm() {
    let alarm = |calm, weight| {
        let mut profile = Profile::default();
        profile.fuzzy.calm = calm;
        profile.fuzzy.rules =
            vec![Rule::parse("any", "light is lit or light is dark", "alarm is high", weight).unwrap()];
        Brain::new(&profile).alarm(&sighting([5.0, 0.0, 1.0, 2.0]))
    };
    assert_near(alarm(0.0, 0.2), 1.0);
    assert_near(alarm(0.0, 0.0), 0.0);
    // A triangle clipped at h keeps h(2 - h) of its area: 0.75 at 1 weighs against 0.51 at 0.
    assert_near(alarm(0.3, 0.5), 0.75 / 1.26);
}

#[test]
fn the_meter_fills_at_its_gain_and_drains_at_its_decay() {
    assert_eq!(meter(&with_model("constant"), "sss--"), [0.15, 0.3, 0.45, 0.425, 0.4]);
}

#[test]
fn sound_fills_the_meter_only_as_far_as_suspicious_but_holds_it_above() {
    assert_eq!(meter(&with_model("constant"), "hhhsh"), [0.15, 0.3, 0.3, 0.45, 0.45]);
}

#[test]
fn a_bump_fills_the_meter_at_once() {
    assert_eq!(meter(&with_model("fuzzy"), "b-"), [1.0, 0.975]);
}

#[test]
fn the_instant_model_has_no_memory() {
    assert_eq!(meter(&with_model("instant"), "s-h-"), [1.0, 0.0, 0.3, 0.0]);
}

#[test]
fn notice_time_is_the_threshold_over_the_fill_rate_in_whole_steps() {
    let ticks = |at| notice_ticks(&Profile::default(), &Sim::default(), sighting(at));
    // 0.3 / (1.5 x 0.054801) = 3.6496 s, which is reached in step 219 at 60 a second.
    assert_eq!(ticks([8.0, 0.0, 0.2, 2.2]), 36.5);
    assert_eq!(ticks([8.0, 46.0, 1.0, 2.2]), 1200.0);
    assert_eq!(ticks([11.5, 0.0, 1.0, 2.2]), 1200.0);
}
