//! What each section of a page says. Each function here fills in the template of the same name.

mod findings;
mod front;
mod ladder;
mod levels;
mod noticing;
mod parts;
mod replays;
mod search;
mod skill;
mod times;
mod verdict;

pub use findings::{concerns, effects, what_if};
pub use front::front;
pub use ladder::ladder;
pub use levels::levels;
pub use noticing::noticing;
pub use replays::replays;
pub use search::{genes, search};
pub use skill::skill;
pub use times::times;
pub use verdict::{changes, summary, targets};
