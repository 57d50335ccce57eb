//! How a number of episodes ended.

use serde_json::{Value, json};

use crate::tuning::Confidence;
use crate::world::{Ending, Outcome};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Counts {
    /// In the order of [`Ending::ALL`].
    endings: [u64; 4],
    ticks: f64,
}

impl Counts {
    pub fn add(&mut self, outcome: &Outcome) {
        self.endings[outcome.ending as usize] += 1;
        self.ticks += outcome.length_ticks;
    }

    pub fn total(&self) -> u64 {
        self.endings.iter().sum()
    }

    fn shares(&self) -> [f64; 4] {
        self.endings.map(|count| count as f64 / self.total() as f64)
    }

    /// The share of episodes that would have to end otherwise for the two to be alike. Neither may be empty.
    pub fn distance(&self, other: &Self) -> f64 {
        self.shares().iter().zip(other.shares()).map(|(ours, theirs)| (ours - theirs).abs()).sum::<f64>() / 2.0
    }

    /// A row of the page's tally.
    pub fn row(&self, name: &str, tick_rate: u32) -> Value {
        let total = self.total();
        let figures = (total > 0).then(|| {
            let caught = self.shares()[Ending::Caught as usize];
            json!({
                "shares": self.shares(),
                "caught": Confidence::USUAL.wilson(caught, total as f64),
                "seconds": self.ticks / total as f64 / f64::from(tick_rate),
            })
        });
        json!({"name": name, "episodes": total, "figures": figures})
    }
}
