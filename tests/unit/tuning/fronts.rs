//! `nsga2`, on a formula whose front is known.

use std::collections::BTreeSet;

use crate::brain::{Profile, Sighting};
use crate::tests::tuning::support::{STANDARD, band, catch_rate, caught_if, draws, experiment, formula, tune, with};
use crate::tuning::{
    Experiment, Front, FrontPoint, Goal, Job, Ladder, Metric, Optimizer, Phase, PointStatus, ProfileSearch, Target,
};
use crate::world::Outcome;

/// The chance that each intruder is caught. The first two are opposed as in ZDT1: hearing and waiting do harm away from
/// 20 and 5, and where they do none, the second is the square root of the first.
fn chances(profile: &Profile) -> [f64; 3] {
    let harm = (profile.hearing.radius - 20.0).abs() / 40.0 + (profile.patrol.wait - 5.0).abs() / 20.0;
    let sight = profile.sight.fov / 200.0;
    [sight, sight.sqrt() - harm, sight]
}

fn game(profile: &Profile, job: &Job) -> Outcome {
    caught_if(draws::<1>(job)[0] < chances(profile)[job.intruder])
}

fn goal(intruder: &str, goal: Goal) -> Target {
    with(Target::new(Metric::CatchRate), |target| (target.intruder, target.goal) = (Some(intruder.into()), Some(goal)))
}

/// Two goals, three genes that matter and one that is idle.
fn opposed(seed: u64, more: impl IntoIterator<Item = Target>) -> Experiment {
    let genes = [
        ("sight.fov", 10.0, 190.0, 1.0),
        ("hearing.radius", 1.0, 30.0, 0.1),
        ("patrol.wait", 0.5, 9.0, 0.1),
        ("search.duration", 1.0, 40.0, 0.1),
    ];
    let goals = [goal("rusher", Goal::Minimize), goal("cautious", Goal::Maximize)];
    with(experiment(&genes, goals.into_iter().chain(more)), |experiment| {
        let tuning = &mut experiment.tuning;
        (tuning.optimizer, tuning.seed, tuning.validation, tuning.analyze) = (Optimizer::Nsga2, seed, 2000, false);
    })
}

fn quick(more: impl IntoIterator<Item = Target>) -> Experiment {
    with(opposed(1, more), |experiment| (experiment.tuning.budget, experiment.tuning.validation) = (20_000, 1000))
}

fn front_of(experiment: &Experiment) -> Front {
    tune(experiment, &formula(game)).result.front.unwrap()
}

fn truths(experiment: &Experiment, front: &Front) -> Vec<[f64; 3]> {
    front.points.iter().map(|point| chances(&point.profile(experiment).unwrap())).collect()
}

#[test]
fn the_points_lie_along_the_whole_known_front() {
    let mut below = 0.0;
    for seed in 1..=3 {
        let experiment = opposed(seed, []);
        let truths = truths(&experiment, &front_of(&experiment));
        below += truths.iter().map(|[x, y, _]| x.sqrt() - y).sum::<f64>() / 30.0;
        assert!(truths.len() == 10 && truths[0][0] < 0.1 && truths[9][0] > 0.85, "{truths:?}");
        assert!(truths.windows(2).all(|pair| (0.0..0.3).contains(&(pair[1][0] - pair[0][0]))), "{truths:?}");
    }
    // The start is 0.525 below the front.
    assert!(below < 0.06, "{below}");
}

#[test]
fn a_band_cuts_the_front_short() {
    for seed in 1..=3 {
        let experiment = opposed(seed, [catch_rate("expert", 0.3, 0.6)]);
        let sights: Vec<f64> = truths(&experiment, &front_of(&experiment)).iter().map(|truth| truth[0]).collect();
        assert!(sights.iter().all(|sight| (0.27..=0.63).contains(sight)), "{sights:?}");
        assert!(sights[sights.len() - 1] - sights[0] > 0.1, "{sights:?}");
    }
}

#[test]
fn a_band_as_narrow_as_the_noise_does_not_keep_the_points_off_the_front() {
    let points = (1..=4).flat_map(|seed| {
        let experiment = opposed(seed, [catch_rate("expert", 0.4, 0.5)]);
        truths(&experiment, &front_of(&experiment))
    });
    let gaps: Vec<f64> = points.map(|[x, y, _]| x.sqrt() - y).collect();
    assert!(gaps.iter().sum::<f64>() / (gaps.len() as f64) < 0.06, "{gaps:?}");
}

#[test]
fn the_result_is_the_compromise_and_weights_move_it() {
    let sight_with = |weight| {
        let experiment = with(opposed(1, []), |experiment| experiment.targets[0].weight = weight);
        let run = tune(&experiment, &formula(game));
        let front = run.result.front.unwrap();
        let point = front.point(front.compromise).unwrap();
        assert_eq!((&point.targets, point.loss), (&run.result.after.targets, run.result.after.loss));
        assert_eq!(point.profile(&experiment).unwrap(), run.best);
        chances(&run.best)[0]
    };
    // Between 0.05 and 0.95, the whole front's nearest place to the ideal is at 0.45.
    let sights = [100.0, 1.0, 0.01].map(sight_with);
    assert!(sights[0] < 0.2 && (0.3..0.6).contains(&sights[1]) && sights[2] > 0.75, "{sights:?}");
}

#[test]
fn every_point_is_measured_on_the_same_episodes_that_the_search_never_saw() {
    let experiment = quick([]);
    let (mut search, searching, validating) = (ProfileSearch::new(&experiment).unwrap(), formula(game), formula(game));
    while search.result().is_none() {
        let evaluator = if search.progress().phase == Phase::Validate { &validating } else { &searching };
        search.step(&experiment, evaluator).unwrap();
    }
    let seeds = |jobs: Vec<Job>| jobs.iter().map(|job| job.seed).collect::<BTreeSet<_>>();
    assert!(seeds(searching.jobs()).is_disjoint(&seeds(validating.jobs())));
    assert_eq!(seeds(validating.jobs()).len(), 3000);

    let result = search.result().unwrap();
    let points = &result.front.as_ref().unwrap().points;
    assert_eq!(validating.jobs().len(), 3000 * (1 + points.len()));
    assert_eq!(search.progress().episodes as usize, searching.jobs().len() + validating.jobs().len());
    assert!((19_000..=20_000).contains(&result.tuning.episodes) && !result.tuning.refine);
    let jobs: Vec<Job> = validating.jobs().into_iter().filter(|job| job.intruder == 1).take(1000).collect();
    for point in points {
        let chance = chances(&point.profile(&experiment).unwrap())[1];
        let caught = jobs.iter().filter(|job| draws::<1>(job)[0] < chance).count();
        assert_eq!(point.targets[1].estimate.value, Some(caught as f64 / 1000.0));
    }
}

#[test]
fn points_that_validation_does_not_bear_out_are_marked() {
    // In validation alone, a view of over 100 degrees catches the second intruder no more often, and one of over 150
    // breaks the band.
    let changed = |profile: &Profile, job: &Job| match (job.intruder, profile.sight.fov) {
        (1, 100.5..) => caught_if(false),
        (2, fov) => caught_if(fov > 150.0),
        _ => game(profile, job),
    };
    let experiment = quick([catch_rate("expert", 0.0, 0.999)]);
    let mut search = ProfileSearch::new(&experiment).unwrap();
    while search.result().is_none() {
        let play = if search.progress().phase == Phase::Validate { changed } else { game };
        search.step(&experiment, &formula(play)).unwrap();
    }
    let points = &search.result().unwrap().front.as_ref().unwrap().points;
    for (standing, fovs) in [(PointStatus::Dominated, 101.0..=150.0), (PointStatus::Outside, 151.0..=190.0)] {
        let those: Vec<&FrontPoint> = points.iter().filter(|point| fovs.contains(&point.genes["sight.fov"])).collect();
        assert!(!those.is_empty() && those.iter().all(|point| point.standing == standing), "{points:?}");
        let is_explained = |point: &&FrontPoint| point.dominated_by.starts_with(&[0, 1]);
        assert_eq!(those.iter().all(is_explained), standing == PointStatus::Dominated);
    }
    assert_eq!(points[0].standing, PointStatus::Front);
}

#[test]
fn where_no_profile_keeps_the_bands_the_nearest_is_given_and_marked() {
    let front = front_of(&opposed(1, [catch_rate("expert", 0.99, 1.0)]));
    let is_nearest = |point: &FrontPoint| point.standing == PointStatus::Outside && point.genes["sight.fov"] > 180.0;
    assert!(
        front.points.iter().all(is_nearest),
        "{:?}",
        front.points.iter().map(|point| &point.genes).collect::<Vec<_>>()
    );
}

#[test]
fn three_goals_give_a_surface_with_the_best_of_each() {
    let at = Sighting { distance: 8.0, bearing: 0.0, light: 1.0, speed: 2.2 };
    let slow =
        with(Target::new(Metric::NoticeTime), |target| (target.at, target.goal) = (Some(at), Some(Goal::Maximize)));
    let genes = [("sight.fov", 10.0, 190.0, 1.0), ("awareness.gain", 1.0, 4.0, 0.05)];
    let goals = [goal("rusher", Goal::Minimize), goal("cautious", Goal::Maximize), slow];
    let experiment = with(experiment(&genes, goals), |experiment| experiment.tuning = opposed(1, []).tuning);
    let keen = |profile: &Profile, job: &Job| {
        let gain = if job.intruder == 1 { profile.awareness.gain / 4.0 } else { 1.0 };
        caught_if(draws::<1>(job)[0] < profile.sight.fov / 200.0 * gain)
    };
    let front = tune(&experiment, &formula(keen)).result.front.unwrap();
    let any = |test: fn(f64, f64) -> bool| {
        front.points.iter().any(|point| test(point.genes["sight.fov"], point.genes["awareness.gain"]))
    };
    assert!(front.goals.len() == 3 && front.points.len() == 10);
    assert!(any(|fov, _| fov < 20.0) && any(|fov, gain| fov * gain > 650.0) && any(|_, gain| gain < 1.1), "{front:?}");
}

#[test]
fn exact_goals_need_no_episode_and_those_that_agree_give_one_point() {
    for (second, points) in [(Goal::Minimize, 10), (Goal::Maximize, 1)] {
        let coverage = |goal| with(Target::new(Metric::Coverage), |target| target.goal = Some(goal));
        let mut experiment = experiment(&[("sight.fov", 10.0, 190.0, 1.0)], [Goal::Maximize, second].map(coverage));
        (experiment.tuning.optimizer, experiment.tuning.validation) = (Optimizer::Nsga2, 10);
        let result = tune(&experiment, &formula(game)).result;
        let front = result.front.unwrap();
        assert_eq!((result.tuning.episodes, front.points.len()), (0, points));
        assert_eq!(front.points[points - 1].genes["sight.fov"], 190.0);
    }
}

#[test]
fn the_pull_and_restoring_each_hold_an_idle_gene_back() {
    let strayed = |pull, restore| -> f64 {
        let front = |seed| {
            let mut experiment = quick([]);
            (experiment.tuning.seed, experiment.tuning.pull, experiment.tuning.restore) = (seed, pull, restore);
            experiment.tuning.validation = 2000;
            front_of(&experiment).points
        };
        (1..=6).flat_map(front).map(|point| (point.genes["search.duration"] - 8.0).abs()).sum()
    };
    let [free, pulled, restored] = [strayed(false, false), strayed(true, false), strayed(false, true)];
    assert!(restored == 0.0 && pulled < 0.9 * free, "{free} {pulled} {restored}");
}

#[test]
fn a_search_for_a_front_can_be_saved_at_every_step() {
    let experiment = with(quick([catch_rate("expert", 0.3, 0.6)]), |experiment| experiment.tuning.validation = 2000);
    let mut search = ProfileSearch::new(&experiment).unwrap();
    while search.result().is_none() {
        search.step(&experiment, &formula(game)).unwrap();
        search = serde_json::from_str(&serde_json::to_string(&search).unwrap()).unwrap();
    }
    assert!(search == tune(&experiment, &formula(game)).search);
}

#[test]
fn tiny_budgets_odd_populations_and_goals_with_no_samples_end_within_the_budget() {
    let unsampled = || with(Target::new(Metric::ChaseTime), |target| target.goal = Some(Goal::Minimize));
    for (budget, population, points) in [(36, 4, 100), (120, 32, 10), (900, 5, 2), (900, 7, 100)] {
        for more in [vec![], vec![unsampled(), band(Metric::WarningTime, 1.0, 1.0)]] {
            let mut experiment = opposed(1, more);
            let tuning = &mut experiment.tuning;
            (tuning.budget, tuning.population, tuning.nsga2.points) = (budget, population, points);
            (tuning.validation, tuning.analyze) = (40, true);
            let result = tune(&experiment, &formula(game)).result;
            assert!(result.tuning.episodes <= budget && (1..=points).contains(&result.front.unwrap().points.len()));
        }
    }
}

#[test]
fn an_experiment_with_no_front_to_find_is_refused() {
    let refusal = |change: &dyn Fn(&mut Experiment)| {
        let error = Ladder::new(&with(quick([]), change)).unwrap_err();
        format!("{}: {}", error.path.join("."), error.message)
    };
    let wanted = "targets: `nsga2` needs two or three targets with a `goal`, and the experiment has";
    assert_eq!(refusal(&|experiment| experiment.targets.truncate(1)), format!("{wanted} only `catch_rate/rusher`"));
    let many = refusal(&|experiment| {
        STANDARD[1..].iter().for_each(|intruder| experiment.add_target(goal(intruder, Goal::Minimize), &[]).unwrap());
    });
    assert!(many.starts_with(&format!("{wanted} 4: `catch_rate/rusher`, ")), "{many}");
    assert!(refusal(&|experiment| experiment.tuning.population = 3).starts_with("tuning.population: "));
    assert!(refusal(&|experiment| experiment.tuning.nsga2.points = 1).starts_with("tuning.nsga2.points: "));
    let ladder = refusal(&|experiment| {
        ["easy", "hard"].iter().for_each(|tier| experiment.add_tier(tier, Vec::new()).unwrap());
    });
    assert!(ladder.starts_with("tiers: `nsga2` finds one front"), "{ladder}");
}
