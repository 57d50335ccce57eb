//! What the analysis of a tuned profile found. Its serialised form is a public file format.

use serde::{Deserialize, Serialize};

use crate::brain::named_enum;
use crate::tuning::score::{Target, Verdict};
use crate::tuning::stats::Estimate;

/// What a designer should know beyond the verdicts. Every figure comes from episodes that the search never saw.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// One for each gene, in the experiment's order.
    pub effects: Vec<GeneEffect>,
    /// One for each gene that is not at its starting value, in the experiment's order.
    // The results of `sim_version` 2 lack this and the next.
    #[serde(default)]
    pub moves: Vec<GeneMove>,
    /// The genes that the targets do not pin down, in the experiment's order.
    #[serde(default)]
    pub unpinned: Vec<UnpinnedGene>,
    /// One for each way in which the game might differ.
    pub robustness: Vec<Variation>,
    pub warnings: Vec<Warning>,
    /// Why targets were missed, where more search would not help.
    pub conflicts: Vec<Conflict>,
}

/// What one gene does around the result, with the others held still.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GeneEffect {
    /// Its dotted key.
    pub gene: String,
    /// A value at or below the tuned one.
    pub from: f64,
    /// A value at or above the tuned one. It equals `from` if the gene cannot move.
    pub to: f64,
    /// Whether it was not played, since the search's models expected more of other genes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
    /// One for each target, in the experiment's order.
    pub targets: Vec<TargetEffect>,
}

/// What one gene's move from the starting profile did, with the others at their tuned values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GeneMove {
    /// Its dotted key.
    pub gene: String,
    /// Its value in the starting profile.
    pub from: f64,
    /// Its tuned value.
    pub to: f64,
    /// The genes whose moves are measured with it, because an ordering keeps it from going back alone.
    pub with: Vec<String>,
    /// Whether it went back alone, and every target's interval holds 0 and is narrow.
    pub idle: bool,
    /// Whether it was not played, since the search's models expected more of other genes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
    /// One for each target, in the experiment's order.
    pub targets: Vec<TargetEffect>,
}

/// A gene that can go to either end of its range, with the others at their tuned values, and leave every band holding.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnpinnedGene {
    /// Its dotted key.
    pub gene: String,
    /// The two values that were played: its bounds, or as near as the orderings allow.
    pub from: f64,
    pub to: f64,
}

/// How one target changes as a gene goes from one value to the other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TargetEffect {
    pub name: String,
    /// In the target's unit. It has no value if there were too few samples, or the gene was not moved.
    #[serde(flatten)]
    pub change: Estimate,
    /// Whether the interval leaves out 0.
    pub measurable: bool,
}

impl TargetEffect {
    pub(super) fn new(target: &Target, change: Estimate) -> Self {
        Self { name: target.name.clone(), measurable: change.sure_sign().is_some(), change }
    }
}

named_enum! {
    /// A way in which the game might differ from the experiment.
    #[derive(Deserialize)]
    pub enum Scenario as "scenario" {
        /// Every gait is 10% slower.
        SlowerPlayer = "slower_player",
        /// Every gait is 10% faster.
        FasterPlayer = "faster_player",
        /// Every intruder takes 0.3 s longer to react.
        SlowerReactions = "slower_reactions",
        /// Every intruder chooses its routes the other way.
        OtherRoutes = "other_routes",
        /// 60 ticks a second.
        SixtyTicks = "sixty_ticks",
        /// A level that was not tuned on.
        HoldoutLevel = "holdout_level",
    }
}

/// The targets again, in one scenario.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    pub scenario: Scenario,
    /// The holdout level's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// What differs, as a phrase: "the player is 10% slower".
    pub description: String,
    /// In the experiment's order. A holdout level has only those that apply to any level.
    pub targets: Vec<VariedTarget>,
}

/// How one target fares in a scenario.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VariedTarget {
    pub name: String,
    #[serde(flatten)]
    pub estimate: Estimate,
    /// How that lies against the band.
    pub verdict: Verdict,
    /// How much the scenario changes it.
    pub shift: Estimate,
    /// Whether the scenario takes it out of its band: it was validated inside, it is outside here, and noise does not
    /// account for that.
    pub leaves_band: bool,
}

named_enum! {
    /// What a warning is about.
    #[derive(Deserialize)]
    pub enum WarningCode as "warning" {
        /// Many episodes ran out of time.
        Timeouts = "timeouts",
        /// An intruder often goes to and fro on the spot.
        Dithering = "dithering",
        /// A pooled target is inside its band, but misses on one level or for one intruder.
        HiddenMiss = "hidden_miss",
        /// A weaker intruder does better than a stronger one.
        SkillInversion = "skill_inversion",
        /// Targets were missed, and nothing shows that they cannot be met.
        SmallBudget = "small_budget",
        /// Validation shows the result to be clearly worse than the starting profile.
        WorseThanStart = "worse_than_start",
        /// Episodes had the same outcomes whatever the genes were.
        SameOutcomes = "same_outcomes",
        /// No guard on the levels uses a gene.
        OverriddenGene = "overridden_gene",
        /// A guard often sees the intruder as soon as an episode begins.
        SeenAtStart = "seen_at_start",
        /// A level has a way through its goals that no patrol ever senses.
        FreeRoute = "free_route",
        /// In most of the guards' starting moments, no way through a level was found that goes unnoticed.
        Unsolvable = "unsolvable",
    }
}

/// Something that could make the figures mislead.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub code: WarningCode,
    /// What was seen, as a sentence of plain text.
    pub message: String,
    /// What to do about it, as a sentence of plain text.
    pub help: String,
    pub targets: Vec<String>,
    pub levels: Vec<String>,
    pub intruders: Vec<String>,
}

named_enum! {
    /// Why targets cannot be met.
    #[derive(Deserialize)]
    pub enum Cause as "cause" {
        /// Their bands rule each other out, whatever the guards do.
        Contradictory = "contradictory",
        /// What brings one nearer to its band takes another away from its own.
        Opposed = "opposed",
        /// The genes do not take it to its band, even with the other targets ignored.
        OutOfReach = "out_of_reach",
        /// The levels override every gene.
        Overridden = "overridden",
        /// It asks for an easier level than one that starts in plain view of a guard can be.
        SeenAtStart = "seen_at_start",
    }
}

/// Targets that cannot be met together, or one that cannot be met at all.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Conflict {
    pub cause: Cause,
    /// Their names, in the experiment's order.
    pub targets: Vec<String>,
    /// What was seen, as a sentence of plain text.
    pub message: String,
    /// What to do about it, as a sentence of plain text.
    pub help: String,
    /// How near each of `targets` came.
    pub nearest: Vec<Nearest>,
    /// The genes that sit at a bound and would help one of `targets` beyond it.
    pub genes_at_bounds: Vec<GeneAtBound>,
}

/// How near a target came to its band.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Nearest {
    pub name: String,
    /// In the tuned profile.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The nearest of the profiles that were tried for this target alone, the tuned one included. It has no value if
    /// none were.
    pub alone: Estimate,
}

named_enum! {
    /// One end of a gene's range.
    #[derive(Deserialize)]
    pub enum End as "bound" {
        Min = "min",
        Max = "max",
    }
}

/// A gene that can go no further.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GeneAtBound {
    /// Its dotted key.
    pub gene: String,
    /// Which end it sits at.
    pub bound: End,
    pub value: f64,
    /// Whether the bound is another tier's value, and not the experiment's own.
    pub set_by_ladder: bool,
}
