//! guardtune against its baselines and on large maps, measured side by side. `docs/internals/measurements.md` explains each figure.
//!
//! Usage: `cargo bench --bench ratios -- [engine] [routes] [threads] [scale] [waits]`, with `GUARDTUNE_CORPUS` naming a folder
//! that holds `movingai/`, and `GODOT` naming Godot 4's executable if it is not `godot` on the path. `GUARDTUNE_OTHER` may name
//! another build of guardtune, such as a release, to compare whole runs with.

mod engine;
mod reference;
mod routes;
mod scale;
mod threads;
mod waits;

include!("../support/internals.rs");

use std::path::{Path, PathBuf};
use std::time::Instant;

fn main() {
    let Some(corpus) = std::env::var_os("GUARDTUNE_CORPUS").map(|folder| PathBuf::from(folder).join("movingai")) else {
        return println!("ratios: skipped, since GUARDTUNE_CORPUS is not set");
    };
    let corpus = corpus.canonicalize().expect("GUARDTUNE_CORPUS holds movingai/");
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let [flag, map] = &wanted[..]
        && flag == scale::ONE_MAP
    {
        return scale::measure_one(&corpus, map);
    }
    type Part = (&'static str, fn(&Path));
    let parts: [Part; 5] = [
        ("engine", engine::run),
        ("routes", routes::run),
        ("threads", threads::run),
        ("scale", scale::run),
        ("waits", waits::run),
    ];
    for (name, run) in parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        println!("\n{name}");
        run(&corpus);
    }
}

/// The seconds that the quickest of several runs took, and the last one's result.
fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let mut timed = || {
        let started = Instant::now();
        let result = std::hint::black_box(work());
        (started.elapsed().as_secs_f64(), result)
    };
    let first = timed();
    (1..runs).map(|_| timed()).fold(first, |(best, _), (seconds, result)| (best.min(seconds), result))
}
