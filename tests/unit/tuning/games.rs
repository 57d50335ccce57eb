//! Searching where episodes are dear, with a stand-in that is cheap and a little wrong.

use crate::brain::{Profile, Sighting};
use crate::tests::tuning::support::{
    by_fov, catch_rate, caught_if, draws, experiment, formula, modest, small, tune, with,
};
use crate::tuning::{Evaluator, EvaluatorError, Experiment, Job, Optimizer, ProfileSearch};
use crate::world::Outcome;

struct Game<'a> {
    real: &'a dyn Evaluator,
    stand_in: Option<&'a dyn Evaluator>,
}

impl Evaluator for Game<'_> {
    fn play(&self, profiles: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        self.real.play(profiles, jobs)
    }

    fn coverage(&self, profiles: &[Profile], level: usize) -> Result<Vec<f64>, EvaluatorError> {
        self.real.coverage(profiles, level)
    }

    fn notice_time(&self, profiles: &[Profile], at: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        self.real.notice_time(profiles, at)
    }

    fn game(&self) -> Option<&str> {
        Some("formula")
    }

    fn stand_in(&self) -> Option<&dyn Evaluator> {
        self.stand_in
    }
}

/// One gene that matters among nine that do not. The game catches 45% at the start, and 55 to 65% is asked.
fn touch_up(seed: u64) -> Experiment {
    let genes =
        [("sight.fov", 20.0, 180.0, 1.0), ("fuzzy.rules.*.weight", 0.0, 1.0, 0.05), ("patrol.wait", 0.0, 4.0, 0.1)];
    with(experiment(&genes, [catch_rate("rusher", 0.55, 0.65)]), |experiment| {
        experiment.intruders.truncate(1);
        experiment.tuning.seed = seed;
        experiment.tuning.touch_up(1);
    })
}

#[test]
fn a_touch_up_meets_the_game_s_band_on_about_4000_episodes_whatever_the_stand_in_says() {
    // The first says that the start is right already, and the second that a wider cone catches less.
    let chances: [fn(f64) -> f64; 2] = [|fov| fov / 150.0, |fov| 1.0 - fov / 200.0];
    for (chance, seed) in chances.into_iter().flat_map(|chance| (1..=4).map(move |seed| (chance, seed))) {
        let real = formula(by_fov);
        let stand_in = formula(|profile, job| caught_if(draws::<1>(job)[0] < chance(profile.sight.fov)));
        let run = tune(&touch_up(seed), &Game { real: &real, stand_in: Some(&stand_in) });
        assert!((110.0..=130.0).contains(&run.best.sight.fov), "seed {seed}: {}", run.best.sight.fov);
        assert!(real.jobs().len() <= 4440 && stand_in.jobs().len() > 4000);
        let spent = run.result.tuning.episodes + run.result.tuning.analysis_episodes;
        assert_eq!(spent + run.result.before.episodes + run.result.after.episodes, real.jobs().len() as u64);
    }
}

#[test]
fn a_game_measures_effects_only_with_enough_episodes_and_never_scenarios() {
    let real = formula(by_fov);
    let findings = |experiment| tune(&experiment, &Game { real: &real, stand_in: None }).result.findings;
    let (scant, ample) = (findings(touch_up(1)), findings(modest(1)));
    assert_eq!([scant.effects.len(), ample.effects.len(), ample.robustness.len()], [0, 1, 0]);
    assert!(ample.effects[0].targets[0].measurable);
}

#[test]
fn with_no_optimizer_refinement_must_be_on_and_affordable() {
    let refusal = |refine, budget| {
        let mut experiment = small();
        (experiment.tuning.optimizer, experiment.tuning.refine, experiment.tuning.budget) =
            (Optimizer::None, refine, budget);
        ProfileSearch::new(&experiment).err().map(|error| error.path.join("."))
    };
    assert_eq!(refusal(false, 4000).as_deref(), Some("tuning.refine"));
    assert_eq!([refusal(true, 99).as_deref(), refusal(true, 100).as_deref()], [Some("tuning.budget"), None]);
}
