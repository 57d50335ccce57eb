//! A tick allocates nothing, and memory follows the job. The allocator counts each thread apart.

use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::brain::Profile;
use crate::input::{Overrides, load_experiment};
use crate::world::{BakedLevel, Episode, Grid, Intruder, Level, Placement, Player, Setup, Sim, Terrain};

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

/// The most bytes in use while a square level is baked and each intruder sets out across it.
fn peak_bytes(side: usize, mut terrain: impl FnMut() -> Terrain) -> u64 {
    let mut level = Level::new("square", Grid::new(side, side, (0..side * side).map(|_| terrain()).collect()).unwrap());
    level.guards.push(Placement::new(vec![[20.0, 20.0], [30.0, 20.0]]));
    (level.starts, level.goals) = (vec![[1.0; 2]], vec![[side as f32 - 2.0; 2]]);
    let play = || {
        level.settle().unwrap();
        let level = BakedLevel::new(level);
        let setup = Setup::new(&level, &Profile::default(), &Player::default(), &Sim::default());
        assert!(Intruder::standard().iter().all(|intruder| setup.play(intruder, 1).ticks > 20));
    };
    allocation_counter::measure(play).bytes_max
}

#[test]
fn the_largest_empty_level_takes_under_400_megabytes() {
    // Two masks and the regions take 4 bytes a cell each, which is 200 MB, and the rest does not grow with the cells.
    let bytes = peak_bytes(Grid::MAX_SIDE, || Terrain::Floor);
    assert!(bytes < 400_000_000, "{bytes}");
}

#[test]
fn scattered_slow_ground_takes_memory_in_proportion_to_its_area() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut terrain = || if random.gen_bool(0.1) { Terrain::Slow } else { Terrain::Floor };
    let [small, large] = [96, 192].map(|side| peak_bytes(side, &mut terrain));
    // Four times the area. With a leg between every two corners it would be sixteen times the bytes.
    assert!(large < 6 * small, "{small} and {large}");
}
