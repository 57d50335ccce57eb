//! The cost of an episode for each intruder, and of compiling a profile for a level.

use std::path::Path;

use criterion::Criterion;
use guardtune::input::{load_level, load_profile};
use guardtune::world::{BakedLevel, Intruder, Player, Setup, Sim};

/// Episodes differ widely in length, so each sample plays the same ones.
const EPISODES: u64 = 50;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let configs = Path::new(env!("CARGO_MANIFEST_DIR")).join("configs");
    let profile = load_profile(&configs.join("guards/sentry.yaml")).expect("the shipped profile loads");
    for name in ["warehouse", "garden", "museum"] {
        let level = load_level(&configs.join(format!("levels/{name}.yaml"))).expect("the shipped level loads");
        let level = BakedLevel::new(level.value);
        let compile = || Setup::new(&level, &profile, &Player::default(), &Sim::default());
        let mut group = criterion.benchmark_group(name);
        group.bench_function("setup", |bencher| bencher.iter(compile));
        group.throughput(criterion::Throughput::Elements(EPISODES));
        let setup = compile();
        for intruder in Intruder::standard() {
            let play = || (0..EPISODES).map(|seed| setup.play(&intruder, seed).ticks).sum::<u32>();
            group.bench_function(&intruder.name, |bencher| bencher.iter(play));
        }
    }
    criterion.final_summary();
}
