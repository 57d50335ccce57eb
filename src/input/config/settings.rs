//! The sections of an experiment that only change defaults: `player`, `sim` and `tuning`.

use super::yaml::{KeyTable, keys};
use crate::tuning::{CmaesSettings, Crossover, GaSettings, Nsga2Settings, Optimizer, Selection, Tuning};
use crate::world::{CaughtWhen, Gait, Player, Sim};

pub static PLAYER: KeyTable<Player> = keys! {
    crouch: GAIT.over(Player::default().crouch), "the slowest gait";
    walk: GAIT.over(Player::default().walk), "the usual gait";
    run: GAIT.over(Player::default().run), "the fastest gait";
    health: number_in(0.001..=1_000_000.0), "the damage that it takes to be caught";
};

static GAIT: KeyTable<Gait> = keys! {
    speed: number_in(0.01..=1000.0), "in m/s";
    noise: share_in(0.0..=100.0), "factor on `hearing.radius`";
    visibility: share_in(0.0..=100.0), "factor on light";
};

pub static SIM: KeyTable<Sim> = keys! {
    tick_rate: count_in(1..=240), "ticks a second";
    time_limit: number_in(0.01..=36_000.0), "time before a timeout (s)";
    caught_when: choice(CaughtWhen::ALL), "what loses the game";
};

pub static TUNING: KeyTable<Tuning> = keys! {
    optimizer: choice(Optimizer::ALL), "what explores the genes";
    budget: count().limits(Tuning::BUDGETS), "the most episodes that the search plays";
    seed: count(), "decides every episode and every random choice";
    population: count().limits(Tuning::POPULATIONS), "genomes in the first generation, and the most that survive each";
    refine: switch(), "improve the best survivor by a hill climb on the models";
    pull: switch(), "prefer, among equally good profiles, those near the starting one";
    restore: switch(), "put back the genes that moved to no purpose";
    analyze: switch(), "measure effects, robustness and conflicts";
    alternatives: count().limits(Tuning::ALTERNATIVES), "the most other profiles to look for that meet the same bands";
    validation: count().limits(Tuning::VALIDATIONS),
        "the most episodes for each level and intruder that the result is judged on";
    thorough: switch(), "play every validation episode, and analyse every gene";
    ga: GA.over(GaSettings::default()), "settings of the genetic algorithm";
    cmaes: CMAES.over(CmaesSettings::default()), "settings of CMA-ES";
    nsga2: NSGA2.over(Nsga2Settings::default()), "settings of the search for a front";
};

static GA: KeyTable<GaSettings> = keys! {
    selection: choice(Selection::ALL), "how parents are chosen";
    tournament: count().limits(Tuning::TOURNAMENTS), "genomes that compete to be each parent";
    elites: count(), "best genomes that go on unchanged";
    crossover: choice(Crossover::ALL), "`sbx` blends each gene; `uniform` takes each from one parent";
    crossover_rate: share().limits(Tuning::CROSSOVER_RATES), "chance that two parents are crossed";
    crossover_eta: number().limits(Tuning::ETAS), "the larger, the nearer children stay to their parents";
    mutated_genes: number().limits(Tuning::MUTATED_GENES), "genes of a child that mutate, on average";
    mutation_eta: number().limits(Tuning::ETAS), "the larger, the smaller mutations are";
};

static CMAES: KeyTable<CmaesSettings> = keys! {
    sigma: share().limits(Tuning::SIGMAS), "first spread, as a share of each gene's range";
};

static NSGA2: KeyTable<Nsga2Settings> = keys! {
    points: count().limits(Tuning::FRONT_POINTS), "the most points of the front that are validated and kept";
};
