//! The arguments shared by every command that names an experiment.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::print;
use crate::input;
use crate::input::{Diagnostic, ExperimentFile, Loaded, Overrides};
use crate::text::grouped;
use crate::tuning::Registry;
use crate::workflow::OutputKind;

/// How many episodes can be asked for, for each level and intruder.
pub const EPISODES: RangeInclusive<u64> = 1..=1_000_000_000;

#[derive(Debug, clap::Args)]
pub struct ExperimentArgs {
    /// The experiment's YAML file
    #[arg(value_name = "EXPERIMENT")]
    pub path: PathBuf,
    #[command(flatten)]
    pub overrides: OverrideArgs,
}

/// What the command line may change in an experiment.
#[derive(Debug, clap::Args)]
pub struct OverrideArgs {
    /// Use this profile instead of the experiment's
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Change one key of the profile, such as sight.fov=100; can be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Use only this tier of the experiment's ladder
    #[arg(long, value_name = "NAME")]
    pub tier: Option<String>,
    /// Use this seed instead of the experiment's
    #[arg(long, value_name = "N", value_parser = input::parse_count)]
    seed: Option<u64>,
    /// Threads to play episodes on; results do not depend on it [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ExperimentArgs {
    /// Loads the experiment with its `tuned` profile, if that has been written. A ladder needs `--tier` or `--profile`.
    ///
    /// Each of `outputs` is an option, the file that it names and what it writes there, which must replace nothing else.
    pub fn load<'a>(
        &self,
        registry: &Registry,
        outputs: impl IntoIterator<Item = (&'a str, &'a Path, OutputKind)>,
    ) -> Result<ExperimentFile, Failure> {
        let Loaded { value: file, files, .. } =
            self.load_with(&Overrides { prefer_tuned: true, ..self.overrides.with_registry(registry) })?;
        for (option, path, kind) in outputs {
            input::check_not_input(option, path, files.iter().chain(&file.start).chain(&file.tuned))?;
            kind.check(option, path)?;
        }
        let tiers: Vec<&str> = file.experiment.tiers.iter().map(|tier| tier.name.as_str()).collect();
        if tiers.is_empty() || self.overrides.profile.is_some() {
            return Ok(file);
        }
        let refusal = Diagnostic::new("the experiment has tiers, each with its own profile and targets");
        Err(refusal.in_file(&self.path).help(format!("add `--tier` with one of: {}", tiers.join(", "))).into())
    }

    /// Loads the experiment, prints its warnings and starts the threads.
    pub fn load_with(&self, overrides: &Overrides) -> Result<Loaded<ExperimentFile>, Failure> {
        let loaded = input::load_experiment(&self.path, overrides)?;
        print::warnings(&loaded.warnings);
        print::note(Diagnostic::new(format!("using {}", loaded.value.profile_name())));
        self.overrides.start_threads()?;
        Ok(loaded)
    }
}

impl OverrideArgs {
    /// Whether any of them changes how an episode plays.
    pub fn are_given(&self) -> bool {
        self.profile.is_some() || !self.set.is_empty() || self.tier.is_some() || self.seed.is_some()
    }

    pub fn with_registry(&self, registry: &Registry) -> Overrides {
        Overrides {
            profile: self.profile.clone(),
            set: self.set.clone(),
            seed: self.seed,
            tier: self.tier.clone(),
            registry: registry.clone(),
            ..Overrides::default()
        }
    }

    pub fn start_threads(&self) -> Result<(), Failure> {
        start_threads(self.threads)
    }
}

pub fn start_threads(threads: Option<u16>) -> Result<(), Failure> {
    // To rayon, no threads means one per core.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    pool.build_global().map_err(|error| {
        Failure::Machine(Diagnostic::new(format!("cannot start threads: {error}")).help("try a lower --threads"))
    })
}

/// A parser for a count that must lie in `range`.
pub fn count_in(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| match input::parse_count(text)? {
        count if range.contains(&count) => Ok(count),
        _ => Err(format!("write a count from {} to {}", range.start(), grouped(*range.end()))),
    }
}
