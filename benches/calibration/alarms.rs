//! How often a check fails, for changes of a known size.

use rand::Rng;

use crate::game::{Game, choices, experiment, target};
use crate::tuning::{Experiment, GateRules, JudgedTarget, Metric};
use crate::{Row, Trial, share};

pub fn rows() -> impl Iterator<Item = Row> {
    let trials: [(&str, Trial, _); 6] = [
        ("False alarms: eight targets, every rate shifted by up to 2 points", small_change, 0.0..=0.01),
        ("False alarms: six rates that all lie on an edge of their bands", on_the_edges, 0.0..=0.05),
        ("Caught: a rate shifted by 6 points, among 8 targets", |seed| six_points(seed, 8), 0.95..=1.0),
        ("Caught: the same among 64 targets", |seed| six_points(seed, 64), 0.95..=1.0),
        ("Caught: 47% to 53% with no help from pairing, among 8 targets", |seed| worst_case(seed, 8), 0.95..=1.0),
        ("Caught: the same among 64 targets", |seed| worst_case(seed, 64), 0.0..=1.0),
    ];
    trials.into_iter().map(|(name, trial, wanted)| Row { name: name.to_owned(), found: share(trial), wanted })
}

/// Whether a check of `after` fails against a baseline of `before`, with the risk shared among so many `targets`.
fn fails(experiment: &Experiment, targets: usize, before: Game, after: Game) -> bool {
    let mut rules = GateRules::default();
    (rules.targets, rules.plays_all) = (targets, true);
    let baseline = before.judge(experiment, &rules, None).record;
    rules.plays_all = false;
    after.judge(experiment, &rules, Some(&baseline)).targets.iter().any(JudgedTarget::fails)
}

/// Half of the shifts are the full 2 points. Times move by up to 6%, which is about as much of their tolerance.
fn small_change(seed: u64) -> bool {
    let mut choose = choices(seed);
    let mut before = Game::new([(); 3].map(|()| choose.gen_range(0.05..0.85)));
    before.timeout_rates = [(); 3].map(|()| choose.gen_range(0.02..0.1));
    let mut after = Game { chaos: choose.r#gen(), ..before };
    let mut step = || choose.gen_range(-2.0..2.0_f64).clamp(-1.0, 1.0);
    after.catch_rates.iter_mut().chain(&mut after.timeout_rates).for_each(|rate| *rate += 0.02 * step());
    after.pace += 0.06 * step();

    let rates = [Metric::CatchRate, Metric::TimeoutRate].map(|rate| [0, 1, 2].map(|at| target(rate, Some(at), None)));
    let times = [target(Metric::ChaseTime, None, None), target(Metric::WarningTime, Some(1), Some(10.0))];
    fails(&experiment(seed, rates.into_iter().flatten().chain(times)), 8, before, after)
}

fn on_the_edges(seed: u64) -> bool {
    let game = Game { timeout_rates: [0.03; 3], ..Game::new([0.7, 0.4, 0.1]) };
    let targets = (0..3).flat_map(|at| {
        let [mut caught, mut late] = [Metric::CatchRate, Metric::TimeoutRate].map(|rate| target(rate, Some(at), None));
        (caught.min, late.max) = (Some(game.catch_rates[at]), Some(game.timeout_rates[at]));
        [caught, late]
    });
    game.judge(&experiment(seed, targets), &GateRules::default(), None).targets.iter().any(JudgedTarget::fails)
}

fn six_points(seed: u64, targets: usize) -> bool {
    let mut choose = choices(seed);
    let lower = choose.gen_range(0.05..0.89);
    let rates = if choose.r#gen() { [lower, lower + 0.06] } else { [lower + 0.06, lower] };
    one_rate_fails(seed, targets, rates, choose.r#gen())
}

fn worst_case(seed: u64, targets: usize) -> bool {
    one_rate_fails(seed, targets, [0.47, 0.53], 1.0)
}

fn one_rate_fails(seed: u64, targets: usize, [before, after]: [f64; 2], chaos: f64) -> bool {
    let experiment = experiment(seed, [target(Metric::CatchRate, Some(0), None)]);
    fails(&experiment, targets, Game::new([before; 3]), Game { chaos, ..Game::new([after; 3]) })
}
