//! `guardtune suggest`.

use std::path::PathBuf;

use super::args::{EPISODES, ExperimentArgs, count_in};
use super::failure::Failure;
use super::progress::ProgressDisplay;
use super::{interrupt, print, table};
use crate::input::{Diagnostic, inline, to_value};
use crate::render::estimates::{EstimateText, band, verdict_word};
use crate::render::picture::PictureFormat;
use crate::store::file::PendingFile;
use crate::text::{grouped, without_controls};
use crate::tuning::{Registry, TargetResult, facing_word};
use crate::workflow::{OutputKind, SuggestedPost, Suggesting, Suggestions};

#[derive(Debug, clap::Args)]
pub struct SuggestArgs {
    #[command(flatten)]
    experiment: ExperimentArgs,
    /// The kind of guard to post, such as a camera [default: base]
    #[arg(long, value_name = "NAME")]
    kind: Option<String>,
    /// The target to change [default: the one that is furthest outside its band, or else the first]
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// The level to post it on [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Episodes for each intruder, to measure the level as it is and the best three places
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count_in(EPISODES))]
    episodes: u64,
    /// The map, as a .png or .svg file [default: reports/<experiment>-suggest.png]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(args: SuggestArgs, registry: &Registry) -> Result<(), Failure> {
    let out = args.out.clone().unwrap_or_else(|| Suggesting::usual_map(&args.experiment.path));
    let format = PictureFormat::of(&out).ok_or_else(|| {
        let refusal = Diagnostic::new("the file's extension must say what to write");
        refusal.in_flag(format!("--out {}", out.display())).help("end it in .png or .svg")
    })?;
    let file = args.experiment.load(registry, Some(("--out", &*out, OutputKind::Maps)))?;
    let picture = PendingFile::create(&out)?;

    interrupt::listen();
    let [level, target, kind] = [&args.level, &args.target, &args.kind].map(Option::as_deref);
    let mut progress = ProgressDisplay::counting("parts");
    let found = Suggesting { file: &file, level, target, kind, episodes: args.episodes }.run(|done| {
        progress.show("trying places", (100.0 * done) as u64, 100, "");
        interrupt::poll()
    })?;
    drop(progress);
    picture.finish(found.map.encode_for_print(format))?;
    if args.json {
        return print::out(format_args!("{:#}", to_value(&found)));
    }
    print::out(format_args!("{}\nMap: {}", summary(&found, args.episodes), out.display()))
}

fn summary(found: &Suggestions, episodes: u64) -> String {
    let index = found.before.iter().position(|target| target.name == found.target).unwrap_or(0);
    let row = |label: String, targets: &[TargetResult]| {
        let EstimateText { value, interval } = EstimateText::new(targets[index].metric, &targets[index].estimate);
        let others = targets.iter().filter(|other| other.name != found.target && other.is_outside());
        let others: Vec<&str> = others.map(|other| other.name.as_str()).collect();
        vec![label, value, interval, verdict_word(&targets[index]).to_owned(), others.join(", ")]
    };
    let posts = ('A'..).zip(&found.best);
    let rows = posts.clone().map(|(letter, post)| {
        row(
            format!("{letter} {}, looking {}", inline(&post.guard["route"][0]), facing_word(post.facing)),
            &post.targets,
        )
    });
    let rows = [row("as it is".to_owned(), &found.before)].into_iter().chain(rows).collect();
    let headings = ["post", "value", "95% interval", "verdict", "other targets outside their bands"];
    let leaves_band = |post: &SuggestedPost| post.targets[index].has_left_band(&found.before[index]);
    let mut lines = vec![
        without_controls(&format!(
            "{} on `{}` ({}), with one more `{}`:",
            found.target,
            found.level,
            band(&found.before[index]),
            found.kind
        )),
        table::align(&headings, rows),
        String::new(),
        format!(
            "{} places were tried. These figures are from {} other episodes for each intruder.",
            found.places.len(),
            grouped(episodes)
        ),
        match found.best.iter().any(|post| post.helps) {
            true => "To keep one of those that help, add its line to the level's `guards`:".to_owned(),
            false if found.best.iter().any(leaves_band) => {
                "The target is inside its band as it is, and these places would change it most. None of them helps."
                    .to_owned()
            }
            false => "None of them measurably helps. To make a level easier, let `tune` move the guards that it has."
                .to_owned(),
        },
    ];
    lines.extend(
        posts.filter(|(_, post)| post.helps).map(|(letter, post)| format!("  - {}  # {letter}", inline(&post.guard))),
    );
    lines.join("\n")
}
