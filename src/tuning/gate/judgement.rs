//! What a gate found. Its serialised form is part of a public file format.

use serde::Serialize;

use super::compare::{Flips, ShiftVerdict, TargetShift};
use super::record::GateRecord;
use crate::tuning::evaluate::TargetResult;
use crate::tuning::score::Verdict;

/// How one profile stood at a gate's last look.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Judgement {
    /// The seed of the episodes: the record's, if there was one.
    pub seed: u64,
    /// Episodes played, over all levels and intruders.
    pub episodes: u64,
    /// The chance that one corrected interval holds the truth.
    pub confidence: f64,
    /// The [`loss`](crate::tuning::loss) of the targets' values.
    pub loss: f64,
    /// In the experiment's order.
    pub targets: Vec<JudgedTarget>,
    /// How many of the episodes are in the record too.
    pub pairs: u64,
    /// The paired episodes that end differently, the commonest kind first.
    pub flips: Vec<Flips>,
    /// Today's outcomes, for a later gate to compare with.
    #[serde(skip)]
    pub record: GateRecord,
}

/// How one target stood.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct JudgedTarget {
    /// Against its band, by an interval that is corrected for the looks and the other targets.
    #[serde(flatten)]
    pub result: TargetResult,
    /// The plain 95% interval.
    pub interval_95: Option<[f64; 2]>,
    /// How far a later value may lie from this one, in the metric's unit.
    #[serde(skip)]
    pub tolerance: f64,
    /// Against the record, if that has the target.
    pub shift: Option<TargetShift>,
}

impl JudgedTarget {
    /// Whether it is missed or has shifted.
    pub fn fails(&self) -> bool {
        self.result.verdict == Verdict::Missed || self.shift_is(ShiftVerdict::Shifted)
    }

    /// Whether its band or its shift is too close to call.
    pub fn is_unclear(&self) -> bool {
        self.result.verdict == Verdict::Unclear || self.shift_is(ShiftVerdict::Unclear)
    }

    /// Whether it was compared with a record, and with this verdict.
    pub fn shift_is(&self, verdict: ShiftVerdict) -> bool {
        self.shift.as_ref().is_some_and(|shift| shift.verdict == verdict)
    }
}
