//! Progress on standard error: a bar on a terminal, and plain lines anywhere else.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::print;
use crate::text::{grouped, without_controls};

const BAR: &str = "{prefix:10.bold} {bar:24.cyan/blue} {percent:>3}%  ETA {eta:3}  {wide_msg}";

/// The bar is wiped when this is dropped.
pub struct ProgressDisplay {
    bar: ProgressBar,
    /// The stage and tenth of the work that were last reported.
    last: Option<(&'static str, u64)>,
    /// What [`Self::show`] counts.
    unit: &'static str,
}

impl ProgressDisplay {
    pub fn counting(unit: &'static str) -> Self {
        let style = ProgressStyle::with_template(BAR);
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid").progress_chars("━╸─"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), last: None, unit }
    }

    /// Wipes the bar for good.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// Takes the bar away while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    /// Shows that `done` of `count` like items are finished, and a `share` of the next. Off a terminal, each item gets
    /// one line.
    pub fn show_item(&mut self, done: usize, count: usize, share: f64, label: &str) {
        const TICKS: f64 = 1000.0;
        let (stage, label) = ("tuning", without_controls(label));
        let earlier = self.last.replace((stage, done as u64));
        if !self.bar.is_hidden() {
            self.bar.set_length((count as f64 * TICKS) as u64);
            self.bar.set_prefix(stage);
            self.bar.set_message(label);
            self.bar.set_position(((done as f64 + share) * TICKS) as u64);
        } else if earlier != self.last {
            print::note(label);
        }
    }

    /// Shows that `done` of `total` are finished.
    pub fn show(&mut self, stage: &'static str, done: u64, total: u64, detail: &str) {
        let share = |parts: u64| (u128::from(done) * u128::from(parts) / u128::from(total.max(1))) as u64;
        let earlier = self.last.replace((stage, share(10)));
        if !self.bar.is_hidden() {
            self.bar.set_length(total);
            self.bar.set_prefix(stage);
            self.bar.set_message(detail.to_owned());
            self.bar.set_position(done);
            // A resumed run starts part of the way along, which says nothing about its speed.
            if earlier.is_none() {
                self.bar.reset_eta();
            }
        } else if earlier != self.last {
            let line =
                format!("{:>3}% {stage}: {} of {} {}; {detail}", share(100), grouped(done), grouped(total), self.unit);
            print::note(line.trim_end_matches([';', ' ']));
        }
    }
}
