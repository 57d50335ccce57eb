//! The shape of an exported guard. It has no maps, nulls or lists of lists, which Unity and Unreal cannot read.

use serde::{Deserialize, Serialize};

use crate::brain::behaviour::{Action, Quantity, Role};
use crate::brain::fuzzy::Term;
use crate::brain::profile::{Attack, Awareness, CallOut, Hearing, Move, Patrolling, Search, Sight, Squad, Takedown};

/// How a test names one of the brain's own numbers.
pub(super) const NUMBER_PREFIX: &str = "brain.numbers.";

/// One kind of guard at one tier, with its brain compiled to a table. A game deserialises it from an export.
///
/// ```
/// use guardtune::brain::{Blueprint, Memory, Profile};
///
/// let blueprint = Blueprint::new(&Profile::default(), 1.0);
/// let brain = blueprint.compile()?;
/// assert_eq!(brain.state_name(&Memory::default()), "patrol");
/// assert_eq!(blueprint.movement.chase_speed, 4.2);
/// # Ok::<(), guardtune::brain::ProfileError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blueprint {
    /// The version of this layout.
    pub format: u32,
    /// Its name in the export, which is safe in a file's name.
    pub name: String,
    /// The tier of the ladder; empty if there is none.
    pub tier: String,
    /// The kind, as levels name it; empty for the base profile.
    pub kind: String,
    /// The level that it is for; empty if it is for any.
    #[serde(default)]
    pub level: String,
    /// The guard of that level whose own values it has, by its name or else its number from 1; empty for any other.
    #[serde(default)]
    pub guard: String,
    /// The run or profile and the version that made it, in a sentence.
    pub made_from: String,
    /// The unit of every length and speed here, whatever its field says: 1 for metres, 100 for centimetres.
    pub units_per_metre: f64,
    /// What it can see.
    pub sight: Sight,
    /// What it can hear.
    pub hearing: Hearing,
    /// How quickly it makes up its mind.
    pub awareness: Awareness,
    /// How it moves.
    #[serde(rename = "move")]
    pub movement: Move,
    /// What it does at the stops of its route.
    pub patrol: Patrolling,
    /// How it looks for a target that it has lost.
    pub search: Search,
    /// How it catches a target.
    pub attack: Attack,
    /// How it tells others.
    pub call_out: CallOut,
    /// How it keeps with a leader.
    pub squad: Squad,
    /// How an intruder can take it down.
    pub takedown: Takedown,
    /// How alarming a sighting is.
    pub(crate) fuzzy: FuzzyTable,
    /// When it does what.
    pub(crate) brain: BrainTable,
}

/// Fuzzy terms and rules. The terms of `speed` are in metres a second in every export.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FuzzyTable {
    /// How strongly the alarm term `none` always holds, from 0 to 1.
    pub calm: f64,
    /// The terms of every variable.
    pub terms: Vec<Term>,
    pub rules: Vec<RuleRow>,
}

/// One fuzzy rule.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleRow {
    /// Its name in the profile.
    pub name: String,
    /// Terms such as `distance.near`, with each `and`, `or` and `not` after its operands.
    pub condition: Vec<String>,
    /// The term of `alarm` that it argues for.
    pub outcome: String,
    /// Scales its strength, from 0 to 1.
    pub weight: f64,
}

/// A brain of any form, as states and the ways between them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BrainTable {
    /// The thresholds that tests name as `brain.numbers.NAME`.
    pub numbers: Vec<NamedNumber>,
    /// A guard starts in the first.
    pub states: Vec<StateRow>,
    /// Of those that leave the current state, the first whose tests all hold decides.
    pub transitions: Vec<TransitionRow>,
}

/// One of a brain's own thresholds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NamedNumber {
    /// Its name in the profile.
    pub name: String,
    /// In the unit of what it is compared with.
    pub value: f64,
}

/// One state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StateRow {
    /// One word, unique in the brain.
    pub name: String,
    pub action: Action,
    /// What that counts as.
    pub role: Role,
}

/// One way out of a state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TransitionRow {
    /// The state that it leaves.
    pub from: String,
    /// Each a flag such as `sees`, or a comparison such as `time >= search.duration`, perhaps after `not`.
    pub when: Vec<String>,
    /// The state to enter afresh; empty to carry on without trying later rows.
    pub to: String,
}

impl Blueprint {
    /// The version of the layout that this library writes, and the newest that it reads.
    pub const FORMAT: u32 = 1;
}

pub(super) fn is_length(quantity: Quantity) -> bool {
    crate::brain::profile::is_length(quantity.unit())
}

/// The flags that a test can name, and the quantities that it can compare.
pub(crate) fn test_words() -> [Vec<&'static str>; 2] {
    let flags = crate::brain::behaviour::Flag::ALL.iter().map(|flag| flag.name());
    [flags.collect(), Quantity::ALL.iter().map(|quantity| quantity.name()).collect()]
}
