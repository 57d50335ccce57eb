//! What a run tells of its patrols. Its serialised form is part of `result.json`.

use serde::{Deserialize, Serialize};

use crate::tuning::patrols::PatrolChange;
use crate::world::Patrols;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PatrolResult {
    /// The guards that differ from the designer's.
    pub guards: Patrols,
    /// How much they differ. One moved stop is about 1, and an added guard about 5.
    pub size: f64,
    pub changes: Vec<PatrolChange>,
    /// One for each generation at whose end other patrols led.
    pub leaders: Vec<PatrolLeader>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PatrolLeader {
    pub generation: usize,
    /// On the episodes that it had played by then.
    pub loss: f64,
    pub size: f64,
    pub guards: Patrols,
}

impl PatrolResult {
    /// The patrols that led at the end of a generation.
    pub fn leader_after(&self, generation: usize) -> Patrols {
        let leader = self.leaders.iter().rfind(|leader| leader.generation <= generation);
        leader.map(|leader| leader.guards.clone()).unwrap_or_default()
    }
}
