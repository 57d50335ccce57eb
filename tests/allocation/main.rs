//! A tick allocates nothing. This is a program of its own because it replaces the allocator.

use std::path::Path;

use guardtune::input::{Overrides, load_experiment};
use guardtune::world::{BakedLevel, Episode, Setup};

#[test]
fn no_tick_allocates_once_a_levels_tables_are_filled() {
    let mut ticks = 0;
    for file in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("experiments")).unwrap() {
        let path = file.unwrap().path();
        let experiment = load_experiment(&path, &Overrides::default()).unwrap().value.experiment;
        let level = BakedLevel::new(experiment.levels[0].clone());
        let setup = Setup::new(&level, &experiment.profile, &experiment.player, &experiment.sim);
        for (intruder, seed) in experiment.intruders.iter().flat_map(|who| (0..40).map(move |seed| (who, seed))) {
            let length = setup.play(intruder, seed).ticks;
            let mut episode = Episode::new(&setup, intruder, seed);
            // The last tick hands over the outcome.
            let counted = allocation_counter::measure(|| (1..length).for_each(|_| drop(episode.step(&mut ()))));
            assert_eq!(counted.count_total, 0, "{}, {}, seed {seed}", path.display(), intruder.name);
            ticks += length;
        }
    }
    assert!(ticks > 50_000);
}
