//! `guardtune check`.

use std::path::{Path, PathBuf};

use super::args::{OverrideArgs, count_in};
use super::failure::Failure;
use super::progress::ProgressDisplay;
use super::{interrupt, print, table};
use crate::input;
use crate::input::Diagnostic;
use crate::text::without_controls;
use crate::tuning::{Registry, ShiftVerdict, Verdict};
use crate::workflow::{Check, CheckOptions, CheckResult, Checked, CheckedTarget};

#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    /// The experiments' YAML files
    #[arg(value_name = "EXPERIMENT", required = true)]
    experiments: Vec<PathBuf>,
    /// Fail on what stays unclear, instead of warning
    #[arg(long)]
    strict: bool,
    /// The most episodes for each intruder, shared among the levels [default: 12000]
    #[arg(long, value_name = "N", value_parser = count_in(40..=1_000_000))]
    max_episodes: Option<u64>,
    #[command(flatten)]
    overrides: OverrideArgs,

    /// Compare with this baseline, episode by episode, and fail on a shift
    #[arg(long, value_name = "FILE", help_heading = "Baselines")]
    baseline: Option<PathBuf>,
    /// Write a baseline of all that is checked
    #[arg(long, value_name = "FILE", help_heading = "Baselines")]
    save_baseline: Option<PathBuf>,
    /// How far a rate may shift: 3% or 0.03 is three points [default: 3%]
    #[arg(long, value_name = "SHARE", value_parser = parse_tolerance, help_heading = "Baselines")]
    rate_tolerance: Option<f64>,
    /// How far a time may shift, as a share of what it was; never under one tick [default: 10%]
    #[arg(long, value_name = "SHARE", value_parser = parse_tolerance, help_heading = "Baselines")]
    time_tolerance: Option<f64>,
    /// Write replays of episodes that end differently than in the baseline into this folder
    #[arg(long, value_name = "DIR", help_heading = "Baselines")]
    replays: Option<PathBuf>,

    /// Print JSON instead of tables
    #[arg(long, help_heading = "Outputs")]
    json: bool,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE", help_heading = "Outputs")]
    junit: Option<PathBuf>,
    /// Write Markdown for a job summary or a comment
    #[arg(long, value_name = "FILE", help_heading = "Outputs")]
    markdown: Option<PathBuf>,
    /// Write files for github-action-benchmark and Bencher into this folder
    #[arg(long, value_name = "DIR", help_heading = "Outputs")]
    benchmark_dir: Option<PathBuf>,
    /// Add a line for --commit to this file, which `report` plots
    #[arg(long, value_name = "FILE", requires = "commit", help_heading = "Outputs")]
    history: Option<PathBuf>,
    /// What the line in --history is for, such as a commit's hash
    #[arg(long, value_name = "ID", requires = "history", value_parser = parse_commit, help_heading = "Outputs")]
    commit: Option<String>,
}

pub fn run(args: CheckArgs, registry: &Registry) -> Result<(), Failure> {
    args.overrides.start_threads()?;
    let options = args.options(registry);
    let check = Check::prepare(&args.experiments, options.clone())?;
    print::warnings(check.warnings());
    check.profiles().iter().for_each(|profile| print::note(Diagnostic::new(profile)));
    interrupt::listen();
    let mut progress = ProgressDisplay::counting("episodes");
    let result = check.run(move |done, most| {
        progress.show("checking", done, most, "");
        interrupt::poll()
    })?;
    if args.json {
        print::out(serde_json::to_string_pretty(&result).expect("a check's result has only text for keys"))?;
    } else {
        print_tables(&result, args.replays.as_deref())?;
    }
    print::warnings(&warnings(&result));
    if let Some(path) = &args.save_baseline {
        let path = path.display();
        print::note(match options.keeps_baseline(&result) {
            true => format!("kept the baseline {path}, since the check failed; to renew it, leave out `--baseline`"),
            false => format!("wrote the baseline {path}"),
        });
    }
    if result.passed { Ok(()) } else { Err(Failure::Check(failure(&result))) }
}

impl CheckArgs {
    fn options(&self, registry: &Registry) -> CheckOptions {
        let mut options = CheckOptions { overrides: self.overrides.with_registry(registry), ..CheckOptions::default() };
        options.rules.max_episodes = self.max_episodes.unwrap_or(options.rules.max_episodes);
        options.rules.rate_tolerance = self.rate_tolerance.unwrap_or(options.rules.rate_tolerance);
        options.rules.time_tolerance = self.time_tolerance.unwrap_or(options.rules.time_tolerance);
        options.strict = self.strict;
        options.baseline.clone_from(&self.baseline);
        options.save_baseline.clone_from(&self.save_baseline);
        options.junit.clone_from(&self.junit);
        options.markdown.clone_from(&self.markdown);
        options.benchmark_dir.clone_from(&self.benchmark_dir);
        options.replays.clone_from(&self.replays);
        options.history = self.history.clone().zip(self.commit.clone());
        options
    }
}

fn print_tables(result: &CheckResult, replays: Option<&Path>) -> Result<(), Failure> {
    let say = |line: String| print::out(without_controls(&line));
    for checked in &result.experiments {
        let (headings, rows) = checked.table();
        say(format!("{}: {}", checked.subject, checked.basis()))?;
        print::out(table::align(&headings, rows))?;
        checked.differences().into_iter().chain(replay_note(checked, replays)).try_for_each(say)?;
        print::out("")?;
    }
    result.added.iter().try_for_each(|key| say(format!("Added since the baseline: {key}")))?;
    result.removed.iter().try_for_each(|key| say(format!("Removed since the baseline: {key}")))?;
    say(result.sentence())
}

fn replay_note(checked: &Checked, folder: Option<&Path>) -> Option<String> {
    match folder {
        _ if checked.flips.is_empty() => None,
        Some(folder) => Some(format!("Replays in {}: {}", folder.display(), checked.replays.join(", "))),
        None => Some("Add `--replays DIR` to watch some of them.".to_owned()),
    }
}

fn warnings(result: &CheckResult) -> Vec<Diagnostic> {
    let unclear = result.targets().filter(|target| !result.fails(target)).filter_map(complaint);
    let mut warnings: Vec<_> = unclear.map(Diagnostic::new).collect();
    if let Some(last) = warnings.last_mut() {
        last.help = Some("raise `--max-episodes` to settle what is unclear, or add `--strict` to fail on it".into());
    }
    if result.compared_nothing() && !result.strict {
        let warning = Diagnostic::new("the baseline has none of these keys, so nothing was compared");
        warnings.push(warning.help("check that it is the right file, or renew it with `--save-baseline`"));
    }
    warnings
}

fn failure(result: &CheckResult) -> Diagnostic {
    let failing: Vec<_> = result.targets().filter(|target| result.fails(target)).collect();
    let has_moved = |target: &&CheckedTarget| target.judged.shift_is(ShiftVerdict::Shifted);
    let help = if failing.is_empty() {
        "the baseline has none of these keys; check that it is the right file, or renew it with `--save-baseline`"
    } else if result.baseline_sim_version.is_some_and(|theirs| theirs != result.sim_version) {
        "the simulator has changed since the baseline; tune again if a target is missed, and renew it with `--save-baseline`"
    } else if failing.iter().any(|target| target.judged.result.verdict == Verdict::Missed) {
        "undo the change, tune again with `tune --apply`, or change the band"
    } else if failing.iter().any(has_moved) {
        "if the shift is meant, renew the baseline with `--save-baseline` and commit it"
    } else {
        "raise `--max-episodes` to settle what is unclear, or leave out `--strict`"
    };
    let lines = failing.into_iter().filter_map(complaint).map(|line| format!("  {line}"));
    Diagnostic::new("the check failed").details(lines).help(help)
}

fn complaint(target: &CheckedTarget) -> Option<String> {
    Some(format!("{} {}", target.key, target.complaint()?))
}

fn parse_tolerance(text: &str) -> Result<f64, String> {
    // A bare 1 is refused, since it more likely means 1% than 100%.
    let is_sound = |share: &f64| (0.0..1.0).contains(share) || *share >= 1.0 && text.trim().ends_with('%');
    Some(input::parse_share(text)?).filter(is_sound).ok_or_else(|| "write a share, such as 5% or 0.05".to_owned())
}

fn parse_commit(text: &str) -> Result<String, String> {
    match text.trim() {
        id if id.is_empty() || id.contains(char::is_control) => {
            Err("write a commit's hash or a name, on one line".into())
        }
        id => Ok(id.to_owned()),
    }
}
