//! How long an intruder has gone without getting anywhere.

/// Impatience stops growing here, in seconds, so that a few seconds of progress always restore some caution.
const MOST: f32 = 26.0;
/// Seconds of impatience that a metre of progress takes away.
const RELIEF: f32 = 0.6;

#[derive(Debug, Default)]
pub(super) struct Patience {
    /// The goal, and the nearest that it has been to it.
    best: Option<(usize, f32)>,
    updated: f32,
    stalled: f32,
}

impl Patience {
    /// Notes that `remaining` metres are left to a goal.
    pub fn update(&mut self, now: f32, goal: usize, remaining: f32) {
        let elapsed = now - std::mem::replace(&mut self.updated, now);
        let best = self.best.filter(|&(known, _)| known == goal).map_or(remaining, |(_, best)| best);
        // Relief is gradual: were it whole at the first step forward, caution would turn the intruder straight back.
        let gained = if remaining < best { best - remaining } else { 0.0 };
        self.stalled = (self.stalled + elapsed - gained * (RELIEF + 0.5)).clamp(0.0, MOST);
        self.best = Some((goal, if remaining < best { remaining } else { best }));
    }

    /// Seconds lost to waiting and retreating that progress has not yet made up for.
    pub fn stalled(&self) -> f32 {
        self.stalled
    }
}
