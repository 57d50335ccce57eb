//! The sections of an experiment that only change defaults: `player`, `sim` and `tuning`.

use super::yaml::Field;
use crate::input::source::Diagnostic;
use crate::tuning::{GaSettings, Tuning};
use crate::world::{Gait, Player, Sim};

pub fn read_player(field: &Field, player: &mut Player) -> Result<(), Diagnostic> {
    let record = field.record(&["crouch", "walk", "run", "health"])?;
    for (key, gait) in [("crouch", &mut player.crouch), ("walk", &mut player.walk), ("run", &mut player.run)] {
        record.read(key, |field| read_gait(field, gait))?;
    }
    record.update("health", &mut player.health, |field| field.number_in(0.001..=1_000_000.0))
}

fn read_gait(field: &Field, gait: &mut Gait) -> Result<(), Diagnostic> {
    let record = field.record(&["speed", "noise", "visibility"])?;
    let factor = |field: &Field| field.within(field.share()?, 0.0..=100.0);
    record.update("speed", &mut gait.speed, |field| field.number_in(0.01..=1000.0))?;
    record.update("noise", &mut gait.noise, factor)?;
    record.update("visibility", &mut gait.visibility, factor)
}

pub fn read_sim(field: &Field, sim: &mut Sim) -> Result<(), Diagnostic> {
    let record = field.record(&["tick_rate", "time_limit", "caught_when"])?;
    record.update("tick_rate", &mut sim.tick_rate, |field| field.count_in(1..=240))?;
    record.update("time_limit", &mut sim.time_limit, |field| field.number_in(0.01..=36_000.0))?;
    record.update("caught_when", &mut sim.caught_when, Field::choice)
}

pub fn read_tuning(field: &Field, tuning: &mut Tuning) -> Result<(), Diagnostic> {
    let record = field.record(&[
        "optimizer",
        "budget",
        "seed",
        "population",
        "refine",
        "pull",
        "restore",
        "analyze",
        "validation",
        "ga",
        "cmaes",
        "nsga2",
    ])?;
    record.update("optimizer", &mut tuning.optimizer, Field::choice)?;
    record.update("budget", &mut tuning.budget, Field::count)?;
    record.update("seed", &mut tuning.seed, Field::count)?;
    record.update("population", &mut tuning.population, Field::count)?;
    record.update("refine", &mut tuning.refine, Field::switch)?;
    record.update("pull", &mut tuning.pull, Field::switch)?;
    record.update("restore", &mut tuning.restore, Field::switch)?;
    record.update("analyze", &mut tuning.analyze, Field::switch)?;
    record.update("validation", &mut tuning.validation, Field::count)?;
    record.read("cmaes", |field| field.record(&["sigma"])?.update("sigma", &mut tuning.cmaes.sigma, Field::share))?;
    record
        .read("nsga2", |field| field.record(&["points"])?.update("points", &mut tuning.nsga2.points, Field::count))?;
    record.read("ga", |field| read_ga(field, &mut tuning.ga)).map(drop)
}

fn read_ga(field: &Field, ga: &mut GaSettings) -> Result<(), Diagnostic> {
    let record = field.record(&[
        "selection",
        "tournament",
        "elites",
        "crossover",
        "crossover_rate",
        "crossover_eta",
        "mutated_genes",
        "mutation_eta",
    ])?;
    record.update("selection", &mut ga.selection, Field::choice)?;
    record.update("tournament", &mut ga.tournament, Field::count)?;
    record.update("elites", &mut ga.elites, Field::count)?;
    record.update("crossover", &mut ga.crossover, Field::choice)?;
    record.update("crossover_rate", &mut ga.crossover_rate, Field::share)?;
    record.update("crossover_eta", &mut ga.crossover_eta, Field::number)?;
    record.update("mutated_genes", &mut ga.mutated_genes, Field::number)?;
    record.update("mutation_eta", &mut ga.mutation_eta, Field::number)
}
