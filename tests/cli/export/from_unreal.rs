//! `init --from-unreal`.

use crate::export::formats::table;
use crate::export::support::{Scratch, assert_has};

#[test]
fn the_numbers_come_back_as_they_went_in_and_the_project_is_sound() {
    for settings in [
        "SightRadius=1500,LoseSightRadius=2000,PeripheralVisionAngleDegrees=90",
        "SightRadius=3000,LoseSightRadius=3500,PeripheralVisionAngleDegrees=180,HearingRange=3000",
        "SightRadius=123.4,PeripheralVisionAngleDegrees=12.3,MoveChaseSpeed=612.5,AwarenessGain=0.1",
        "LoseSightRadius=400",
        "ChaseRadius=2500",
    ] {
        let scratch = Scratch::new("");
        scratch.run(0, &format!("init new --from-unreal {settings}"));
        scratch.run(0, "export new/guard.yaml --to unreal --out out");
        let row = &table(&scratch.read("out/guard.csv"))[0];
        for (column, value) in settings.split(',').filter_map(|setting| setting.split_once('=')) {
            assert_eq!(row[column], value, "{column}");
        }
        let mut overrides = guardtune::input::Overrides::default();
        overrides.must_be_tunable = true;
        let loaded = guardtune::input::load_experiment(&scratch.path("new/experiment.yaml"), &overrides).unwrap();
        assert_eq!(loaded.warnings, [], "{settings}");
    }
}

#[test]
fn centimetres_become_metres_and_the_half_angle_a_whole_one() {
    let scratch = Scratch::new("");
    scratch.run(0, "init new --from-unreal SightRadius=2200,PeripheralVisionAngleDegrees=90");
    let sight = guardtune::input::load_profile(&scratch.path("new/guard.yaml")).unwrap().value.sight;
    assert_eq!([sight.fov, sight.detection_radius], [180.0, 22.0]);
    // Twice the default cone, so about twice its other radii of 7 and 16 m.
    assert!((sight.chase_radius - 14.0).abs() < 0.3 && (sight.lose_interest_radius - 32.0).abs() < 0.3, "{sight:?}");
    assert_has(&scratch.read("new/experiment.yaml"), &["sight.fov: {min: 40, max: 225, step: 1}"]);
}

#[test]
fn mistakes_are_refused_in_the_engines_own_terms() {
    let scratch = Scratch::new("");
    for (settings, complaint) in [
        ("SightRaduis=1500", "did you mean `SightRadius`?"),
        ("SightRadius", "cannot read `SightRadius`"),
        ("SightRadius=15m", "cannot read `SightRadius=15m`"),
        ("SightRadius=nan", "`SightRadius` cannot be NaN"),
        ("SightRadius=1,SightRadius=2", "given twice"),
        ("PeripheralVisionAngleDegrees=200", "from 0 to 180"),
        ("SightRadius=2000,LoseSightRadius=1500", "`SightRadius` (2000) is too large for `LoseSightRadius` (1500)"),
    ] {
        assert_has(&scratch.run(2, &format!("init new --from-unreal {settings}")).err, &[complaint, "--from-unreal"]);
        assert!(!scratch.path("new").exists());
    }
}
