//! `guardtune solve`.

use std::path::PathBuf;

use super::args::{ExperimentArgs, count_in};
use super::failure::Failure;
use super::progress::ProgressDisplay;
use super::replay::{format_of, pick, pick_levels};
use super::{interrupt, print, table};
use crate::input;
use crate::input::Diagnostic;
use crate::render::estimates::EstimateText;
use crate::store::file::PendingFile;
use crate::text::{grouped, without_controls};
use crate::tuning::{Metric, Registry, Simulator};
use crate::workflow::{LevelSolvability, MomentResult, OutputKind, Solvability, Solving};

#[derive(Debug, clap::Args)]
pub struct SolveArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// Starting moments of the guards to solve, for each level
    #[arg(long, visible_alias = "episodes", value_name = "N", default_value = "200", value_parser = count_in(1..=1_000_000))]
    moments: u64,
    /// Solve only this level, or one section of it as LEVEL/N
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Take the moments from this intruder's episodes in `eval` [default: the first]
    #[arg(long, value_name = "NAME")]
    intruder: Option<String>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Show a route through the first level solved: .png or .svg for a picture, .html for a page, or .jsonl for a trace
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The moment whose route to show, counted from 0 [default: the free route, or else the first that is solved]
    #[arg(long, value_name = "N", requires = "out", value_parser = input::parse_count)]
    moment: Option<u64>,
}

pub fn run(args: SolveArgs, registry: &Registry) -> Result<(), Failure> {
    let out = args.out.as_deref().map(|path| format_of(path).map(|format| (path, format))).transpose()?;
    let experiment =
        args.experiment.load(registry, args.out.as_deref().map(|path| ("--out", path, OutputKind::Replay)))?.experiment;
    let levels = pick_levels(&experiment, args.level.as_deref())?;
    let intruder = match &args.intruder {
        Some(name) => pick("intruder", name, experiment.intruders.iter().map(|one| (one.name.as_str(), one)))?,
        None => &experiment.intruders[0],
    };
    let file = args.out.as_deref().map(PendingFile::create).transpose()?;

    interrupt::listen();
    let solving = Solving { experiment: &experiment, levels, intruder: &intruder.name, moments: args.moments };
    let (simulator, mut progress) = (Simulator::new(&experiment), ProgressDisplay::counting("moments"));
    let found = solving.run(&simulator, |done, total| {
        progress.show("solving", done, total, "");
        interrupt::poll()
    })?;
    drop(progress);
    if args.json {
        print::out(serde_json::to_string_pretty(&found).expect("the result has only text for keys"))?;
    } else {
        print::out(summary(&found, args.moments))?;
    }

    let Some(((path, format), file)) = out.zip(file) else { return Ok(()) };
    let Some(route) = solving.route(&simulator, &found, args.moment) else {
        let warning = Diagnostic::new(format!("no route was found to show, so {} was not written", path.display()));
        print::warnings(&[warning.help("`--level` and `--moment` choose what is shown")]);
        return Ok(());
    };
    let replay = solving.replay(&simulator, &route);
    file.finish(format.encode(&replay))?;
    let title = if route.is_free_route { "The free route" } else { "The route that the solver found" };
    let shown =
        format!("{title}, from starting moment {}. {}\nWrote {}", replay.episode, replay.summary(), path.display());
    if args.json {
        print::note(shown);
        return Ok(());
    }
    print::out(shown)
}

fn summary(found: &Solvability, moments: u64) -> String {
    let row = |(name, level): (&String, &LevelSolvability)| {
        let label = if found.holdout_levels.contains(name) { format!("{name} (holdout)") } else { name.clone() };
        let route = level.free_route.as_ref().map(|route| format!("{:.0} m in {:.0} s", route.length, route.time));
        let EstimateText { value, interval, .. } =
            EstimateText::without_verdict(Metric::SolvableRate, &level.solvable_rate);
        let unsolvable = level.moments.iter().filter(|&&moment| moment == MomentResult::Unsolvable).count();
        vec![
            label,
            route.unwrap_or("none".to_owned()),
            value,
            interval,
            unsolvable.to_string(),
            level.undecided.to_string(),
        ]
    };
    let headings = ["level", "free route", "solvable", "95% interval", "unsolvable", "undecided"];
    let mut lines = vec![table::align(&headings, found.levels.iter().map(row).collect()), String::new()];
    lines.push(format!("Starting moments on each level: {}, with seed {}.", grouped(moments), found.seed));
    for (name, level) in &found.levels {
        let name = without_controls(name);
        if level.free_route.is_some() {
            lines.push(format!("`{name}` has a route that no patrol ever sees or hears, so it needs no timing."));
        } else if !level.moments.contains(&MomentResult::Solved) {
            lines.push(format!("No route through `{name}` was found that goes unnoticed."));
        }
    }
    if found.levels.values().any(|level| level.undecided > 0) {
        lines.push(
            "An undecided moment counts as unsolved: the search stopped at a bound, and may have missed a route."
                .into(),
        );
    }
    lines.join("\n")
}
