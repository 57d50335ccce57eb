//! What each section of a page says. Each function here fills in the template of the same name.

mod alternatives;
mod commands;
mod difficulty;
mod effects;
mod findings;
mod front;
mod ladder;
mod levels;
mod next_steps;
mod noticing;
mod patrols;
mod replays;
mod search;
mod skill;
mod times;
mod verdict;

pub use alternatives::alternatives;
pub use difficulty::campaign;
pub use effects::effects;
pub use findings::{concerns, what_if};
pub use front::front;
pub use ladder::ladder;
pub use levels::levels;
pub use noticing::noticing;
pub use patrols::{changed_levels, patrols};
pub use replays::replays;
pub use search::{genes, search};
pub use skill::skill;
pub use times::times;
pub use verdict::{changes, summary, targets};
