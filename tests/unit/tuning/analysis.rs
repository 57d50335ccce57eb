//! Effects, restored genes, robustness and warnings, on planted cases.

use crate::brain::{Kind, Profile, Sighting};
use crate::tests::tuning::support::{
    Run, add_genes, band, by_fov, catch_rate, caught_if, draws, experiment, formula, hall, modest, tune, with,
};
use crate::tuning::{
    Each, Estimate, Evaluator, EvaluatorError, Experiment, Job, Metric, Optimizer, Scenario, Simulator, Target,
    Warning, WarningCode,
};
use crate::world::{Ending, Intruder, Outcome, Style};

#[track_caller]
fn assert_covers(estimate: Estimate, truth: f64, widest: f64) {
    let (low, high) = estimate.low.zip(estimate.high).unwrap();
    assert!((low..=high).contains(&truth) && high - low < widest, "{truth} against {estimate:?}");
}

/// One gene fixed at a field of view of 90, so that only the analysis has anything to do.
fn fixed(targets: impl IntoIterator<Item = Target>) -> Experiment {
    with(experiment(&[("sight.fov", 90.0, 90.0, 1.0)], targets), |experiment| experiment.tuning.budget = 3000)
}

fn warnings(run: &Run, code: WarningCode) -> Vec<&Warning> {
    run.result.findings.warnings.iter().filter(|warning| warning.code == code).collect()
}

#[test]
fn an_effect_is_the_change_between_the_two_values_shown() {
    let mut experiment = modest(1);
    add_genes(&mut experiment, &[("awareness.gain", 1.0, 6.0, 0.05), ("patrol.wait", 2.0, 2.0, 1.0)]);
    let at = Sighting { distance: 6.0, bearing: 0.0, light: 1.0, speed: 0.0 };
    experiment.add_target(with(band(Metric::NoticeTime, 1.9, 2.1), |target| target.at = Some(at)), &[]).unwrap();
    let run = tune(&experiment, &formula(by_fov));
    let [fov, gain, wait] = &run.result.findings.effects[..] else { panic!("an effect for each gene") };

    // 15% of 160 degrees each way, and a point of catch rate for every two degrees.
    assert_eq!([fov.from, fov.to], [run.best.sight.fov - 24.0, run.best.sight.fov + 24.0]);
    assert_covers(fov.targets[0].change, 0.24, 0.12);
    assert_eq!(gain.targets[1].change.value, Some(6.0 / gain.to - 6.0 / gain.from));
    let measurable = [fov, gain].map(|effect| [0, 1].map(|target| effect.targets[target].measurable));
    assert_eq!(measurable, [[true, false], [false, true]]);
    assert_eq!((wait.from, wait.to, wait.targets[0].change.value), (2.0, 2.0, None));
}

#[test]
fn a_move_is_judged_from_the_starting_value_though_nothing_changes_near_the_tuned_one() {
    // The catch rate is 45% below 100 degrees and 70% from there on. The start of 90 is outside the gene's bounds.
    let stepped = |profile: &Profile, job: &Job| {
        caught_if(draws::<1>(job)[0] < if profile.sight.fov < 100.0 { 0.45 } else { 0.7 })
    };
    let mut experiment = with(modest(1), |experiment| experiment.genes.clear());
    add_genes(&mut experiment, &[("sight.fov", 130.0, 180.0, 1.0), ("patrol.wait", 8.0, 9.0, 1.0)]);
    let run = tune(&experiment, &formula(stepped));
    let [fov, wait] = &run.result.findings.moves[..] else { panic!("both genes have to move") };

    assert!(!run.result.findings.effects[0].targets[0].measurable);
    assert_eq!([fov.from, fov.to], [90.0, run.best.sight.fov]);
    assert_covers(fov.targets[0].change, 0.25, 0.2);
    assert_eq!([fov.targets[0].measurable, fov.idle, wait.idle], [true, false, true]);
}

#[test]
fn a_move_is_not_called_idle_on_few_episodes_or_when_an_ordering_ties_it_to_another() {
    let mut experiment = with(modest(1), |experiment| experiment.genes.clear());
    add_genes(&mut experiment, &[("sight.chase_radius", 13.0, 14.0, 1.0), ("sight.detection_radius", 14.0, 15.0, 1.0)]);
    let moves = |experiment: &Experiment| tune(experiment, &formula(by_fov)).result.findings.moves;
    let [chase, detection] = &moves(&experiment)[..] else { panic!("both genes have to move") };
    assert_eq!((chase.idle, detection.idle), (true, false));
    assert!(chase.with.is_empty() && detection.with == ["sight.chase_radius"]);

    // 40 episodes that all agree still leave room for 3 / 40 either way.
    experiment.tuning.validation = 40;
    assert!(!moves(&experiment)[0].idle);
}

#[test]
fn intervals_of_effects_hold_the_truth_about_95_times_in_100() {
    // Each profile has luck of its own, so pairing cancels nothing, and the rule weights do nothing.
    let chaotic = |profile: &Profile, job: &Job| {
        let own = profile.fuzzy.rules.iter().fold(job.seed, |seed, rule| seed.rotate_left(7) ^ rule.weight.to_bits());
        by_fov(profile, &with(*job, |job| job.seed = own))
    };
    let false_alarms = |seed| {
        let mut experiment =
            with(modest(seed), |experiment| (experiment.tuning.budget, experiment.tuning.restore) = (500, false));
        add_genes(&mut experiment, &[("fuzzy.rules.*.weight", 0.0, 1.0, 0.05)]);
        let effects = tune(&experiment, &formula(chaotic)).result.findings.effects;
        effects[1..].iter().filter(|effect| effect.targets[0].measurable).count()
    };
    // Of 320, 16 are expected, with a standard deviation of 4.
    let total: usize = (1..=40).map(false_alarms).sum();
    assert!((6..=28).contains(&total), "{total}");
}

#[test]
fn a_gene_that_cannot_matter_returns_to_its_start() {
    // No guard in the hall is a dog, so in the real simulator the dog's hearing can change nothing.
    for (optimizer, refine) in [(Optimizer::Ga, true), (Optimizer::Random, false)] {
        let mut experiment = experiment(&[("awareness.gain", 0.05, 1.5, 0.01)], [catch_rate("rusher", 0.0, 1.0)]);
        // The start notices far too soon, so the search cannot simply keep it.
        let at = Sighting { distance: 6.0, bearing: 0.0, light: 1.0, speed: 2.2 };
        experiment.add_target(with(band(Metric::NoticeTime, 2.0, None), |target| target.at = Some(at)), &[]).unwrap();
        experiment.intruders.truncate(1);
        experiment.profile.kinds.push(Kind::new("dog"));
        add_genes(&mut experiment, &[("kinds.dog.hearing.radius", 1.0, 30.0, 0.1)]);
        let tuning = &mut experiment.tuning;
        (tuning.optimizer, tuning.refine, tuning.pull) = (optimizer, refine, false);
        (tuning.budget, tuning.validation) = (2000, 1000);
        let run = tune(&experiment, &Simulator::new(&experiment));
        let dog = &run.result.tuning.genes[1];
        assert_ne!(run.search.history().last().unwrap().genes[1], dog.before, "{optimizer}");
        assert!(dog.after == dog.before && dog.restored, "{optimizer}: {dog:?}");
        assert_eq!(run.result.findings.effects[1].targets[0].change.value, Some(0.0));
    }
}

#[test]
fn restoring_can_be_switched_off_and_spares_the_genes_that_matter() {
    for restore in [true, false] {
        let mut experiment =
            with(modest(1), |experiment| (experiment.tuning.pull, experiment.tuning.restore) = (false, restore));
        add_genes(&mut experiment, &[("hearing.radius", 1.0, 30.0, 0.1)]);
        let run = tune(&experiment, &formula(by_fov));
        assert_eq!(run.best.hearing.radius == experiment.profile.hearing.radius, restore);
        assert_eq!(run.result.tuning.genes.iter().map(|gene| gene.restored).collect::<Vec<_>>(), [false, restore]);
        assert_eq!(run.missed_or_unclear(), [""; 0]);
    }
}

#[test]
fn small_effects_are_not_all_put_back_when_together_they_matter() {
    // Each of eight weights is worth about 2 points, and the band needs 12 from them all.
    let start = Profile::default();
    let sum = |profile: &Profile| profile.fuzzy.rules.iter().map(|rule| rule.weight).sum::<f64>();
    let slight =
        |profile: &Profile, job: &Job| caught_if(draws::<1>(job)[0] < 0.5 + 0.04 * (sum(&start) - sum(profile)));
    for seed in 1..=3 {
        let mut experiment = with(modest(seed), |experiment| (experiment.genes, experiment.targets) = (vec![], vec![]));
        add_genes(&mut experiment, &[("fuzzy.rules.*.weight", 0.0, 1.0, 0.05)]);
        experiment.add_target(catch_rate("rusher", 0.57, 0.67), &[]).unwrap();
        experiment.tuning.budget = 30_000;
        assert_eq!(tune(&experiment, &formula(slight)).missed_or_unclear(), [""; 0], "seed {seed}");
    }
}

#[test]
fn two_genes_that_stand_in_for_each_other_are_not_both_put_back() {
    let either = |profile: &Profile, job: &Job| {
        let is_keen = profile.sight.fov > 100.0 || profile.hearing.radius > 7.0;
        caught_if(draws::<1>(job)[0] < if is_keen { 0.7 } else { 0.2 })
    };
    let mut experiment = with(modest(1), |experiment| experiment.tuning.pull = false);
    add_genes(&mut experiment, &[("sight.fov", 90.0, 360.0, 1.0), ("hearing.radius", 6.0, 60.0, 0.1)]);
    let run = tune(&experiment, &formula(either));
    assert_eq!(run.result.tuning.genes.iter().filter(|gene| gene.restored).count(), 1);
    assert_eq!(run.missed_or_unclear(), [""; 0]);
}

/// The chance of a catch is 2 over the running speed, which is 44% at 4.5 m/s. The second level adds 30 points, and
/// slow reactions deal the luck afresh but change nothing.
struct Footrace(Experiment);

impl Evaluator for Footrace {
    fn play(&self, _: &[Profile], jobs: &[Job]) -> Result<Vec<Outcome>, EvaluatorError> {
        let play = |job: &Job| {
            let luck = draws::<2>(job)[usize::from(self.0.intruders[0].reaction > 0.5)];
            caught_if(luck < 2.0 / self.0.player.run.speed + 0.3 * job.level as f64)
        };
        Ok(jobs.iter().map(play).collect())
    }

    fn coverage(&self, profiles: &[Profile], level: usize) -> Result<Vec<f64>, EvaluatorError> {
        Ok(vec![[0.6, 0.4][level]; profiles.len()])
    }

    fn notice_time(&self, _: &[Profile], _: Sighting) -> Result<Vec<f64>, EvaluatorError> {
        Err(EvaluatorError::new("not asked for"))
    }

    fn varied(&self, experiment: &Experiment) -> Option<Box<dyn Evaluator + '_>> {
        Some(Box::new(Self(experiment.clone())))
    }

    fn dithering(&self, _: &Profile, jobs: &[Job]) -> Result<Option<Vec<bool>>, EvaluatorError> {
        Ok(Some(jobs.iter().map(|job| draws::<1>(job)[0] < [0.0, 0.5, 0.1][job.intruder]).collect()))
    }
}

#[test]
fn only_a_real_shift_leaves_a_band() {
    // 10% slower gives 49.4% and 10% faster 40.4%. The upper edge is near enough for noise to cross it.
    let mut experiment = fixed([catch_rate("rusher", 0.3, 0.46), band(Metric::Coverage, 0.5, None)]);
    experiment.holdout_levels.push(hall("unseen"));
    (experiment.tuning.budget, experiment.tuning.thorough) = (60_000, true);
    let variations = tune(&experiment, &Footrace(experiment.clone())).result.findings.robustness;

    let flags: Vec<_> =
        variations.iter().map(|found| (found.scenario, [0, 1].map(|at| found.targets[at].leaves_band))).collect();
    let expected = [
        (Scenario::SlowerPlayer, [true, false]),
        (Scenario::FasterPlayer, [false, false]),
        (Scenario::SlowerReactions, [false, false]),
        (Scenario::OtherRoutes, [false, false]),
        (Scenario::SixtyTicks, [false, false]),
        (Scenario::HoldoutLevel, [true, true]),
    ];
    assert_eq!(flags, expected);
    assert_covers(variations[0].targets[0].shift, 2.0 / 4.05 - 2.0 / 4.5, 0.05);
    assert_covers(variations[5].targets[0].shift, 0.3, 0.05);
    assert_eq!(variations[5].level.as_deref(), Some("unseen"));
}

#[test]
fn dithering_is_blamed_on_the_intruder_that_does_it() {
    let experiment = fixed([catch_rate("rusher", 0.3, 0.6)]);
    let run = tune(&experiment, &Footrace(experiment.clone()));
    let [warning] = &run.result.findings.warnings[..] else { panic!("{:?}", run.result.findings.warnings) };
    assert_eq!(
        (warning.code, warning.intruders.join(" "), warning.levels.join(" ")),
        (WarningCode::Dithering, "cautious".into(), "hall".into())
    );
}

#[test]
fn timeouts_are_warned_of_where_they_are_many() {
    let late = |_: &Profile, job: &Job| {
        let is_late = draws::<1>(job)[0] < [0.0, 0.02, 0.2][job.intruder];
        with(caught_if(true), |outcome| outcome.ending = if is_late { Ending::Timeout } else { Ending::Caught })
    };
    let run = tune(&fixed([catch_rate("rusher", 0.5, 1.0)]), &formula(late));
    let [warning] = warnings(&run, WarningCode::Timeouts)[..] else { panic!("{:?}", run.result.findings.warnings) };
    assert!(warning.message.starts_with("`expert` runs out of time in ") && warning.message.ends_with("on `hall`."));
}

#[test]
fn a_pooled_target_does_not_hide_the_levels_that_miss_it() {
    let uneven = |_: &Profile, job: &Job| caught_if(draws::<1>(job)[0] < [0.2, 0.5, 0.8][job.level]);
    let mut experiment = fixed([band(Metric::CatchRate, 0.4, 0.6)]);
    experiment.levels.extend([hall("yard"), hall("vault")]);
    let run = tune(&experiment, &formula(uneven));
    let [warning] = warnings(&run, WarningCode::HiddenMiss)[..] else { panic!("{:?}", run.result.findings.warnings) };
    assert!(warning.targets == ["catch_rate"] && warning.levels == ["hall", "vault"] && warning.intruders.is_empty());

    // Levels with bands of their own are meant to differ.
    experiment.add_target(band(Metric::CatchRate, 0.1, 0.9), &[Each::Level]).unwrap();
    assert!(tune(&experiment, &formula(uneven)).result.findings.warnings.is_empty());
}

#[test]
fn a_weaker_intruder_that_does_better_is_named_and_an_equal_one_is_not() {
    let mut experiment = fixed([catch_rate("rusher", 0.1, 0.9)]);
    experiment.intruders.push(with(Intruder::new("novice", Style::Cautious), |novice| novice.reaction = 1.0));
    let upside_down = |_: &Profile, job: &Job| caught_if(draws::<1>(job)[0] < [0.5, 0.5, 0.2, 0.35][job.intruder]);
    let run = tune(&experiment, &formula(upside_down));
    let pairs: Vec<_> =
        warnings(&run, WarningCode::SkillInversion).iter().map(|found| found.intruders.join(" ")).collect();
    assert_eq!(pairs, ["novice cautious"]);
}
