//! Timers for the built-in intruders' decisions.

/// Seconds between the moments at which they can change what they do. It does not follow the tick rate, so that a
/// faster simulation does not make a quicker player.
pub(super) const DECISION_PERIOD: f32 = 0.1;

/// A timer that counts whole decision periods.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Timer {
    /// The period in which it is next due.
    due: u32,
}

impl Timer {
    /// Whether it is due at `now` seconds.
    #[inline]
    pub fn is_due(self, now: f32) -> bool {
        periods(now) >= self.due
    }

    /// Makes it due so many periods after `now`.
    #[inline]
    pub fn set(&mut self, now: f32, after: u32) {
        self.due = periods(now) + after;
    }

    /// Whether it is due, in which case it is set again.
    #[inline]
    pub fn fires(&mut self, now: f32, every: u32) -> bool {
        let is_due = self.is_due(now);
        if is_due {
            self.set(now, every);
        }
        is_due
    }
}

/// The whole decision periods in a time, allowing for rounding.
#[inline]
pub(super) fn periods(seconds: f32) -> u32 {
    (seconds * (1.0 / DECISION_PERIOD) + 0.04) as u32
}
