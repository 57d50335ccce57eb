//! The cost of each part of a run, on the shipped levels.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use criterion::{Criterion, Throughput};

use crate::brain::{Brain, Profile, Sighting};
use crate::input::{Overrides, load_experiment};
use crate::tuning::{Experiment, ProfileSearch, Simulator};
use crate::world::{BakedLevel, Intruder, Point, Setup};

include!("support/internals.rs");

/// Episodes differ widely in length, so each sample plays the same ones.
const EPISODES: u64 = 50;

fn main() {
    let mut criterion = Criterion::default().measurement_time(Duration::from_secs(3)).configure_from_args();
    for name in ["warehouse", "garden", "keep"] {
        level(&mut criterion, name);
    }
    inference(&mut criterion);
    tuning(&mut criterion);
    criterion.final_summary();
}

fn experiment(name: &str) -> Experiment {
    let path: PathBuf = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("experiments/{name}.yaml"));
    load_experiment(&path, &Overrides::default()).expect("the shipped experiment loads").value.experiment
}

fn level(criterion: &mut Criterion, name: &str) {
    let experiment = experiment(name);
    let level = &experiment.levels[0];
    let baked = BakedLevel::new(level.clone());
    let compile = || Setup::new(&baked, &experiment.profile, &experiment.player, &experiment.sim);
    let mut group = criterion.benchmark_group(name);
    group.bench_function("bake", |bencher| bencher.iter(|| BakedLevel::new(level.clone())));
    group.bench_function("setup", |bencher| bencher.iter(compile));

    let setup = compile();
    group.throughput(Throughput::Elements(EPISODES));
    for intruder in Intruder::standard() {
        let play = || (0..EPISODES).map(|seed| setup.play(&intruder, seed).ticks).sum::<u32>();
        group.bench_function(&intruder.name, |bencher| bencher.iter(play));
    }

    let (width, cells) = (level.grid.width(), level.grid.cells());
    let floor = (0..cells.len()).filter(|&cell| cells[cell].is_walkable());
    let floor: Vec<Point> = floor.map(|cell| [(cell % width) as f32, (cell / width) as f32]).collect();
    let pairs: Vec<_> = (0..floor.len()).map(|index| (floor[index], floor[index * 7919 % floor.len()])).collect();
    let mut pathfinder = baked.pathfinder();
    group.throughput(Throughput::Elements(pairs.len() as u64));
    group.bench_function("routes", |bencher| {
        bencher.iter(|| pairs.iter().flat_map(|&(from, to)| pathfinder.cost(from, to)).sum::<f32>());
    });
    group.bench_function("sight_lines", |bencher| {
        bencher.iter(|| pairs.iter().filter(|&&(from, to)| baked.has_line(from, to)).count());
    });
}

fn inference(criterion: &mut Criterion) {
    let brain = Brain::new(&Profile::default());
    let sighting = Sighting { distance: 6.0, bearing: 25.0, light: 0.5, speed: 3.0 };
    criterion.bench_function("inference", |bencher| bencher.iter(|| brain.alarm(black_box(&sighting))));
}

fn tuning(criterion: &mut Criterion) {
    let mut experiment = experiment("warehouse");
    (experiment.tuning.budget, experiment.tuning.validation) = (10_000, 500);
    let simulator = Simulator::new(&experiment);
    let search = || ProfileSearch::new(&experiment).expect("the shipped experiment can be tuned");
    let step = |search: &mut ProfileSearch| search.step(&experiment, &simulator).expect("the simulator cannot fail");
    let mut group = criterion.benchmark_group("tuning");
    group.sample_size(10);
    // The first step validates the start.
    let mut validated = search();
    step(&mut validated);
    group.bench_function("generation", |bencher| bencher.iter(|| step(&mut validated.clone())));
    group.bench_function("run", |bencher| {
        bencher.iter(|| {
            let mut search = search();
            while search.result().is_none() {
                step(&mut search);
            }
        });
    });
}
