//! The statistics of one experiment's runs. The unit of all of them is the run, and so the seed.

use super::files::StoredRun;
use super::folder::VariantFolder;
use crate::input::{RunMeasure, StudyFile, Variant};
use crate::tuning::{Estimate, SignedRank, Tuning, bootstrap_mean, bootstrap_median, holm, quartiles};

/// The chance of any false finding among one experiment's tests of one measure.
pub const ALPHA: f64 = 0.05;

/// The finished runs of one variant, by seed.
pub struct VariantRuns<'a> {
    pub variant: &'a Variant,
    pub folder: &'a VariantFolder,
    pub runs: Vec<StoredRun>,
}

impl<'a> VariantRuns<'a> {
    pub fn new((variant, folder): (&'a Variant, &'a VariantFolder)) -> Self {
        Self { variant, folder, runs: Vec::new() }
    }
}

/// A variant's runs, summed up.
pub struct VariantSummary<'a> {
    pub variant: &'a Variant,
    pub folder: &'a VariantFolder,
    pub runs: Vec<StoredRun>,
    /// Of the validated losses.
    pub median: Estimate,
    pub mean: Estimate,
    /// Empty if there is no run.
    pub convergence: Vec<LossBand>,
}

/// The leaders' losses when some of the budget had been spent.
pub struct LossBand {
    pub episodes: u64,
    pub median: Estimate,
    pub quartiles: [f64; 2],
}

/// Two variants on the seeds that both have finished. A difference is the first's figure less the second's.
pub struct VariantComparison {
    pub measure: RunMeasure,
    /// Indices into [`StudyFindings::groups`].
    pub pair: [usize; 2],
    /// Seeds on which each has the lower figure.
    pub wins: [usize; 2],
    pub mean_difference: Estimate,
    pub test: SignedRank,
    pub p_holm: f64,
}

pub struct StudyFindings<'a> {
    pub name: &'a str,
    pub groups: Vec<VariantSummary<'a>>,
    pub comparisons: Vec<VariantComparison>,
}

impl<'a> StudyFindings<'a> {
    pub fn new(name: &'a str, variants: Vec<VariantRuns<'a>>, study: &StudyFile) -> Self {
        let groups: Vec<VariantSummary> = variants.into_iter().map(VariantSummary::new).collect();
        let all = 0..groups.len();
        let pairs: Vec<[usize; 2]> = match study.baseline {
            Some(baseline) => all.filter(|&at| at != baseline).map(|at| [at, baseline]).collect(),
            None => all.clone().flat_map(|first| (first + 1..all.end).map(move |second| [first, second])).collect(),
        };
        let tests = study.measures.iter().flat_map(|measure| pairs.iter().map(move |&pair| (measure, pair)));
        let mut comparisons: Vec<_> = tests.filter_map(|(measure, pair)| compare(&groups, pair, measure)).collect();
        // Each measure is a family of its own, so that testing another leaves the verdict on the loss alone.
        for family in comparisons.chunk_by_mut(|first, second| first.measure == second.measure) {
            let adjusted = holm(&family.iter().map(|comparison| comparison.test.p).collect::<Vec<_>>());
            family.iter_mut().zip(adjusted).for_each(|(comparison, p)| comparison.p_holm = p);
        }
        Self { name, groups, comparisons }
    }

    pub fn names(&self, comparison: &VariantComparison) -> [&'a str; 2] {
        comparison.pair.map(|at| self.groups[at].name())
    }

    /// The name of the variant that a test shows to have the lower figure, if it shows any.
    pub fn lower(&self, comparison: &VariantComparison) -> Option<&'a str> {
        (comparison.p_holm <= ALPHA).then(|| self.names(comparison)[usize::from(comparison.test.rank_biserial > 0.0)])
    }

    /// The tests of the loss, or all the others.
    pub fn tests(&self, of_loss: bool) -> impl Iterator<Item = &VariantComparison> + Clone {
        self.comparisons.iter().filter(move |test| (test.measure == RunMeasure::Loss) == of_loss)
    }

    /// Whether the variants differ in something.
    pub fn differ_in<T: PartialEq>(&self, of: impl Fn(&'a Variant) -> T) -> bool {
        self.groups.iter().any(|group| of(group.variant) != of(self.groups[0].variant))
    }
}

impl<'a> VariantSummary<'a> {
    fn new(VariantRuns { variant, folder, runs }: VariantRuns<'a>) -> Self {
        let losses: Vec<f64> = runs.iter().map(|run| run.result.after.loss).collect();
        let band = |at: usize| {
            let losses: Vec<f64> = runs.iter().filter_map(|run| Some(run.convergence.get(at)?.loss)).collect();
            let [lower, _, upper] = quartiles(&losses);
            LossBand {
                episodes: runs[0].convergence[at].episodes,
                median: bootstrap_median(&losses),
                quartiles: [lower, upper],
            }
        };
        let convergence = (0..runs.first().map_or(0, |run| run.convergence.len())).map(band).collect();
        Self { variant, folder, median: bootstrap_median(&losses), mean: bootstrap_mean(&losses), convergence, runs }
    }

    pub fn name(&self) -> &'a str {
        &self.variant.name
    }

    pub fn tuning(&self) -> &'a Tuning {
        &self.variant.experiment.tuning
    }

    /// How many runs have every target inside its band.
    pub fn successes(&self) -> usize {
        self.runs.iter().filter(|run| run.targets_outside() == 0).count()
    }

    /// Their share of the runs; `None` if there are no runs.
    pub fn success_share(&self) -> Option<f64> {
        (!self.runs.is_empty()).then(|| self.successes() as f64 / self.runs.len() as f64)
    }
}

/// `None` if they share no seed, or if their losses measure different things.
fn compare(groups: &[VariantSummary], pair: [usize; 2], measure: &RunMeasure) -> Option<VariantComparison> {
    let [first, second] = pair.map(|at| &groups[at]);
    let difference = |run: &StoredRun| {
        let other = second.runs.iter().find(|other| other.seed == run.seed)?;
        Some(measure.of(&run.result)? - measure.of(&other.result)?)
    };
    let differences: Vec<f64> = first.runs.iter().filter_map(difference).collect();
    let has_same_targets = first.variant.experiment.targets == second.variant.experiment.targets;
    if differences.is_empty() || *measure == RunMeasure::Loss && !has_same_targets {
        return None;
    }
    let wins = [-1.0, 1.0].map(|sign| differences.iter().filter(|&difference| difference * sign > 0.0).count());
    let test = SignedRank::new(&differences);
    Some(VariantComparison {
        measure: measure.clone(),
        pair,
        wins,
        mean_difference: bootstrap_mean(&differences),
        test,
        p_holm: test.p,
    })
}
