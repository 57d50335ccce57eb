//! A last comparison of the refined genome with those that it set out from.
//!
//! Where the bands cannot all hold, refinement's smooth targets may be traded against each other at a different rate
//! than the loss would trade them. This comparison uses the loss itself.

use super::generation::Generation;
use crate::tuning::evaluate::{EvaluatorError, GROUPS};
use crate::tuning::genes::Genome;

/// Another candidate must lead by this share of its interval's half-width, which is about one standard error. The
/// refined genome wins close calls, because far more episodes went into choosing it.
const LEAD: f64 = 0.5;

/// Shares `episodes` among the refined genome, the selection's winner and the start, and returns the best.
pub fn final_selection(
    refined: &Genome,
    selected: &Genome,
    episodes: u64,
    generation: &mut Generation,
) -> Result<Genome, EvaluatorError> {
    let mut candidates = vec![refined.clone()];
    for rival in [generation.space.start(), selected] {
        if !candidates.contains(rival) {
            candidates.push(rival.clone());
        }
    }
    let losses = generation.compare(&candidates, episodes / candidates.len() as u64 / GROUPS * GROUPS)?;
    let leads = |&at: &usize| {
        let shift = losses[at].shift_from(&losses[0]);
        // In a game, a move may rest on the simulator's slopes alone, so it has to show a gain over the start.
        let is_start = generation.is_in_game() && candidates[at] == *generation.space.start();
        if is_start { shift.by <= 0.0 } else { shift.by + LEAD * shift.half_width < 0.0 }
    };
    let best =
        (1..candidates.len()).filter(leads).min_by(|&left, &right| losses[left].value.total_cmp(&losses[right].value));
    Ok(candidates.swap_remove(best.unwrap_or(0)))
}
