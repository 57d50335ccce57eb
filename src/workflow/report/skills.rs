//! Measuring the catch rate of a sneaking intruder at each skill, before and after tuning.

use rayon::prelude::*;

use crate::brain::Profile;
use crate::render::report::{SkillCurves, SkillPoint};
use crate::store::run::FinishedRun;
use crate::tuning::{Estimate, eval_seed};
use crate::world::{BakedLevel, Ending, Intruder, Setup, Style};

/// Each profile plays this share of the episodes that the run spent.
const SHARE: f64 = 0.02;
/// The fewest and the most episodes for one skill, over all levels.
const EPISODES: [u64; 2] = [40, 1000];
/// Skills between the named ones are at most this far apart.
const WIDEST_GAP: f64 = 0.25;
/// Names the episodes' seeds. They are an evaluation's, which no search plays, and the same at every skill.
const STREAM: &str = "skill";

/// `sides` has the levels before and after. `spent` is the number of episodes that the run played.
pub fn play_skills(run: &FinishedRun, sides: [&[BakedLevel]; 2], spent: f64) -> SkillCurves {
    let (experiment, skills) = (&run.experiment, skills());
    let [drawn, levels] = sides.map(|levels| &levels[..experiment.levels.len()]);

    let wanted = ((SHARE * spent / skills.len() as f64) as u64).clamp(EPISODES[0], EPISODES[1]);
    let on_each_level = wanted.div_ceil(levels.len() as u64);
    let each = on_each_level * levels.len() as u64;
    let rate = |profile: &Profile, levels: &[BakedLevel], skill: f64| {
        let intruder = Intruder::of_skill(STREAM, skill);
        let catches = |level: &BakedLevel| {
            // A setup for each skill frees the tables of the one before, which are large on a large map.
            let setup = Setup::new(level, profile, &experiment.player, &experiment.sim);
            let seed = |number| eval_seed(experiment.tuning.seed, &level.level().name, STREAM, number);
            let is_caught = |&number: &u64| setup.play(&intruder, seed(number)).ending == Ending::Caught;
            (0..on_each_level).into_par_iter().filter(is_caught).count()
        };
        Estimate::share(levels.iter().map(catches).sum::<usize>() as f64 / each as f64, each)
    };
    let point = |(skill, name)| {
        let caught = rayon::join(|| rate(&experiment.profile, drawn, skill), || rate(&run.best, levels, skill)).into();
        SkillPoint { skill, name, caught }
    };
    SkillCurves { each, points: skills.into_iter().map(point).collect() }
}

/// The named skills, both ends, and enough between them.
fn skills() -> Vec<(f64, Option<&'static str>)> {
    let named = Style::ALL.iter().filter(|&style| *style != Style::Sneak);
    let named = named.filter_map(|style| Some((style.skill()?, Some(style.name()))));
    let mut marks: Vec<_> = named.chain([(0.0, None), (1.0, None)]).collect();
    marks.sort_by(|a, b| a.0.total_cmp(&b.0));
    marks.dedup_by_key(|(skill, _)| *skill);
    let mut skills = vec![marks[0]];
    for pair in marks.windows(2) {
        let (from, gap) = (pair[0].0, pair[1].0 - pair[0].0);
        let parts = (gap / WIDEST_GAP - 1e-9).ceil();
        skills.extend((1..parts as u32).map(|part| (from + gap * f64::from(part) / parts, None)).chain([pair[1]]));
    }
    skills
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_skills_run_from_0_to_1_through_every_named_one() {
        let skills = skills();
        assert_eq!(skills.iter().filter_map(|(_, name)| *name).collect::<Vec<_>>(), ["novice", "cautious", "expert"]);
        assert_eq!([skills[0].0, skills[skills.len() - 1].0], [0.0, 1.0]);
        assert!(skills.windows(2).all(|pair| (0.001..0.2501).contains(&(pair[1].0 - pair[0].0))), "{skills:?}");
    }
}
