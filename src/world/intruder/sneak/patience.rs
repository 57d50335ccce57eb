//! How caution wears off while the player gets nowhere.

/// Each second of progress makes up for this many of waiting.
const RELIEF: f32 = 2.0;
/// Caution wears off too over the last so many seconds that it has to spare before the time limit.
const LAST_CALL: f32 = 15.0;

#[derive(Debug)]
pub(super) struct Patience {
    /// Seconds of being held up after which about a third of its caution is left.
    span: f32,
    /// Seconds for which it has been held up.
    stalled: f32,
    /// The least cost to go that it has had, and when it last took stock.
    best: f32,
    updated: f32,
}

impl Patience {
    pub fn new(span: f32) -> Self {
        Self { span, stalled: 0.0, best: f32::INFINITY, updated: 0.0 }
    }

    /// The share of its caution that is left. `to_go` is the field's cost from where it is, and `to_spare` the time
    /// that would be left if it set off now, both in seconds.
    pub fn caution(&mut self, now: f32, to_go: f32, to_spare: f32) -> f32 {
        self.stalled = (self.stalled + now - self.updated - RELIEF * (self.best - to_go).max(0.0)).max(0.0);
        (self.best, self.updated) = (self.best.min(to_go), now);
        let (strain, leisure) = (self.stalled / self.span, (to_spare / LAST_CALL).clamp(0.0, 1.0));
        libm::expf(-strain) * leisure * leisure * leisure
    }
}
