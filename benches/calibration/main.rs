//! Measures the error rates of `check` on a game whose truth is known, and fails if one breaks its promise.
//!
//! Run it with `cargo bench --bench calibration`. It is seeded, so it prints the same on any machine.

mod alarms;
mod game;
mod intervals;

include!("../support/internals.rs");

use std::ops::{Range, RangeInclusive};
use std::process::ExitCode;

use rayon::prelude::*;

/// The seed of each repeat.
const REPEATS: Range<u64> = 0..2000;

/// One repeat, from its seed.
type Trial = fn(u64) -> bool;

struct Row {
    name: String,
    found: f64,
    wanted: RangeInclusive<f64>,
}

/// The share of the repeats in which a trial comes out true.
fn share(trial: Trial) -> f64 {
    REPEATS.into_par_iter().filter(|&seed| trial(seed)).count() as f64 / REPEATS.count() as f64
}

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for Row { name, found, wanted } in intervals::rows().chain(alarms::rows()) {
        println!("{name:72} {:6.2}%", found * 100.0);
        if !wanted.contains(&found) {
            println!("  which is not from {:.0}% to {:.0}%", wanted.start() * 100.0, wanted.end() * 100.0);
            code = ExitCode::FAILURE;
        }
    }
    code
}
