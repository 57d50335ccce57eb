//! A last comparison of the refined genome with those that it set out from.
//!
//! Refinement's models keep every target smooth, so where the bands cannot all hold, they can trade one against another
//! at a rate that the loss does not share. The loss has the last word.

use super::generation::Generation;
use crate::tuning::evaluate::{EvaluatorError, GROUPS};
use crate::tuning::genes::Genome;

/// The share of its 95% interval by which a rival must lead, which is about a standard error. The refined genome has
/// far more episodes behind it than these, so it keeps the benefit of the doubt.
const LEAD: f64 = 0.5;

/// Shares `episodes` among the refined genome, the selection's winner and the start, and returns the best.
pub fn contest(
    refined: &Genome,
    selected: &Genome,
    episodes: u64,
    generation: &mut Generation,
) -> Result<Genome, EvaluatorError> {
    let mut entrants = vec![refined.clone()];
    for rival in [generation.space.start(), selected] {
        if !entrants.contains(rival) {
            entrants.push(rival.clone());
        }
    }
    let losses = generation.compare(&entrants, episodes / entrants.len() as u64 / GROUPS * GROUPS)?;
    let leads = |&at: &usize| {
        let shift = losses[at].shift_from(&losses[0]);
        // In a game, a move may rest on the simulator's slopes alone, so it has to show a gain over the start.
        let is_start = generation.is_in_game() && entrants[at] == *generation.space.start();
        if is_start { shift.by <= 0.0 } else { shift.by + LEAD * shift.doubt < 0.0 }
    };
    let best =
        (1..entrants.len()).filter(leads).min_by(|&left, &right| losses[left].value.total_cmp(&losses[right].value));
    Ok(entrants.swap_remove(best.unwrap_or(0)))
}
