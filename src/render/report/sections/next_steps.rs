//! What to do about a target that is too close to call.

use minijinja::{Value, context};

use super::commands::{best_file, option};
use crate::store::run::FinishedRun;
use crate::tuning::{Estimate, TargetResult, Verdict};

/// A value that needs more than this for each level and intruder lies on its band's edge, for any practical purpose.
const MOST_EPISODES: f64 = 100_000.0;

/// For the tuned profile; none if no target is unclear.
pub fn next_steps(run: &FinishedRun) -> Value {
    for_profile(run, &run.result.after.targets, &best_file(run))
}

/// The unclear `targets` that more episodes should settle, with the command that plays them for the profile in `file`,
/// and those that need another profile or another band.
pub fn for_profile(run: &FinishedRun, targets: &[TargetResult], file: &str) -> Value {
    let played =
        run.result.after.episodes / (run.experiment.all_levels().count() * run.experiment.intruders.len()) as u64;
    let wanted = |target: &TargetResult| needed(&target.estimate, [target.min, target.max], played);
    let unclear = targets.iter().filter(|target| target.goal.is_none() && target.verdict == Verdict::Unclear);
    let (inside, on_edge): (Vec<_>, Vec<_>) = unclear.partition(|target| wanted(target).is_some());
    if inside.is_empty() && on_edge.is_empty() {
        return Value::from(());
    }
    let command = inside.iter().filter_map(|target| wanted(target)).max().map(|episodes| {
        let tier = run.tier.as_ref().map(|tier| format!(" {}", option("tier", tier))).unwrap_or_default();
        format!("guardtune eval inputs/experiment.yaml{tier} --profile {file} --episodes {episodes}")
    });
    let [inside, on_edge] =
        [inside, on_edge].map(|some| some.iter().map(|target| target.name.as_str()).collect::<Value>());
    context! { inside, on_edge, command, is_in_game => run.result.after.game.is_some() }
}

/// The episodes that would shrink the interval to half of the way from the value to its band's edge, if `played` gave
/// this one. `None` for a value that is outside the band or on its edge.
fn needed(estimate: &Estimate, [min, max]: [Option<f64>; 2], played: u64) -> Option<u64> {
    let value = estimate.value?;
    let sides =
        [(min.map(|min| value - min), value - estimate.low?), (max.map(|max| max - value), estimate.high? - value)];
    let crossed = sides
        .into_iter()
        .filter_map(|(margin, half_width)| Some((margin?, half_width)))
        .filter(|(margin, half_width)| half_width > margin);
    // An interval narrows with the root of the episodes.
    let growths = crossed
        .map(|(margin, half_width)| if margin > 0.0 { (2.0 * half_width / margin).powi(2) } else { f64::INFINITY });
    let episodes = growths.reduce(f64::max)? * played as f64;
    (episodes <= MOST_EPISODES).then(|| (episodes.ceil() as u64).next_multiple_of(100))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_of_an_interval_takes_16_times_the_episodes_and_no_number_helps_on_an_edge() {
        let at =
            |value: f64| needed(&Estimate::new(value, [value - 4.0, value + 4.0], 99), [Some(40.0), Some(50.0)], 200);
        let expected = [Some(3200), Some(3200), Some(12_800), None, None, None];
        assert_eq!([42.0, 48.0, 49.0, 49.9, 50.0, 51.0].map(at), expected);
    }
}
