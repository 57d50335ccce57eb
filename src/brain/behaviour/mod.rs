//! A brain as its designer writes it, in any of three forms, and the one table that they all compile to.

mod behaviour_tree;
mod cases;
mod compiler;
mod condition;
mod decision_tree;
mod definition;
mod machine;
mod outline;
mod standard;
mod state;
mod table;

pub use behaviour_tree::{Node, Task};
pub use condition::Condition;
pub(super) use condition::{Bound, Flag, Quantity, Threshold};
pub use decision_tree::Decision;
pub use definition::{Behaviour, Form};
pub use machine::{Machine, Transition};
pub use state::{Action, Role, State};
pub(super) use table::{Comparison, Facts, Pattern, Row, TransitionTable};
