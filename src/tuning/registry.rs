//! Intruders and metrics that a user's program adds by name.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::score::{CustomMetric, Metric, check_name};
use crate::brain::NameError;
use crate::world::{Bot, CustomStyle, Frame, Outcome, Random, Stage, Style};

/// A metric of your own, as it follows one episode.
pub trait Measure {
    /// Whether it needs frames. An episode that nobody watches plays faster.
    const WATCHES: bool = true;

    /// Called with the starting positions, as tick 0, and then after each tick.
    fn observe(&mut self, _frame: &Frame) {}

    /// The episode's values: most often one, but none or several if it measures something like a chase.
    fn finish(self, outcome: &Outcome) -> Vec<f64>;
}

/// [`Measure`] as a trait object.
pub(super) trait Measuring {
    fn watches(&self) -> bool;
    fn watch(&mut self, frame: &Frame);
    fn values(self: Box<Self>, outcome: &Outcome) -> Vec<f64>;
}

impl<M: Measure> Measuring for M {
    fn watches(&self) -> bool {
        M::WATCHES
    }

    fn watch(&mut self, frame: &Frame) {
        if M::WATCHES {
            self.observe(frame);
        }
    }

    fn values(self: Box<Self>, outcome: &Outcome) -> Vec<f64> {
        self.finish(outcome)
    }
}

type MeasureFactory = dyn Fn(&Stage) -> Box<dyn Measuring> + Send + Sync;

/// The intruder styles and metrics that experiments can name besides the built-in ones. It starts empty.
///
/// What is added must depend on its arguments alone, or results will differ between runs. Two registries are equal if
/// they hold the same names.
#[derive(Clone, Default)]
pub struct Registry {
    styles: BTreeMap<String, Style>,
    metrics: BTreeMap<CustomMetric, Arc<MeasureFactory>>,
}

impl Registry {
    /// Adds an intruder style. `make` is called for each episode, with random numbers that its seed decides.
    ///
    /// A name has up to 40 lower-case letters, digits and `_`, and must not be taken.
    pub fn add_intruder<B: Bot + Send + 'static>(
        &mut self,
        name: &str,
        make: impl Fn(&Stage, Random) -> B + Send + Sync + 'static,
    ) -> Result<(), NameError> {
        check_free("intruder style", name, self.style(name).is_ok())?;
        self.styles.insert(name.to_owned(), Style::Custom(CustomStyle::new(name, make)));
        Ok(())
    }

    /// Adds a metric. `make` is called for each episode of an experiment that has a target on it.
    ///
    /// Names are as for intruders, and their ends say what the values are: `_time` is seconds, `_share` is from 0 to 1,
    /// and `_rate` is one 0 or 1 an episode. Any other is a plain number. No value is below 0 or above a million.
    pub fn add_metric<M: Measure + 'static>(
        &mut self,
        name: &str,
        make: impl Fn(&Stage) -> M + Send + Sync + 'static,
    ) -> Result<(), NameError> {
        check_free("metric", name, self.metric(name).is_ok())?;
        self.metrics.insert(CustomMetric::new(name)?, Arc::new(move |stage| Box::new(make(stage))));
        Ok(())
    }

    /// The built-in or added style with this name, in any letter case.
    pub(crate) fn style(&self, name: &str) -> Result<Style, NameError> {
        find("intruder style", name, self.styles().collect(), Style::name)
    }

    /// The built-in or added metric with this name, in any letter case.
    pub(crate) fn metric(&self, name: &str) -> Result<Metric, NameError> {
        find("metric", name, self.metrics().collect(), Metric::name)
    }

    /// The built-in styles, then the added ones.
    pub(crate) fn styles(&self) -> impl Iterator<Item = Style> {
        Style::ALL.iter().chain(self.styles.values()).cloned()
    }

    /// The built-in metrics, then the added ones.
    pub(crate) fn metrics(&self) -> impl Iterator<Item = Metric> {
        Metric::ALL.iter().copied().chain(self.metrics.keys().copied().map(Metric::Custom))
    }

    /// Begins to measure an episode; `None` if the metric came from another registry.
    pub(super) fn measure(&self, metric: &CustomMetric, stage: &Stage) -> Option<Box<dyn Measuring>> {
        self.metrics.get(metric).map(|make| make(stage))
    }
}

impl PartialEq for Registry {
    fn eq(&self, other: &Self) -> bool {
        self.styles == other.styles && self.metrics.keys().eq(other.metrics.keys())
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("styles", &self.styles.keys()).field("metrics", &self.metrics.keys()).finish()
    }
}

fn check_free(what: &str, name: &str, is_taken: bool) -> Result<(), NameError> {
    check_name(what, name)?;
    if is_taken {
        return Err(NameError::new(format!("the {what} `{name}` exists already"), "register it under another name"));
    }
    Ok(())
}

fn find<T: Clone>(what: &str, name: &str, known: Vec<T>, name_of: fn(&T) -> &str) -> Result<T, NameError> {
    known.iter().find(|one| name_of(one).eq_ignore_ascii_case(name)).cloned().ok_or_else(|| {
        let NameError { message, help } = NameError::unknown(what, name, known.iter().map(name_of));
        NameError::new(message, format!("{help} (a custom {what} needs the program that registers it)"))
    })
}
