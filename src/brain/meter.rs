//! The awareness meter.

use super::fuzzy::FuzzyEngine;
use super::percept::{Percept, Sighting};
use super::profile::{Awareness, AwarenessModel, Profile};

#[derive(Debug, Clone)]
pub(super) struct Meter {
    settings: Awareness,
    engine: FuzzyEngine,
    detection_radius: f64,
    half_fov: f64,
}

impl Meter {
    pub fn new(profile: &Profile) -> Self {
        Self {
            settings: profile.awareness.clone(),
            engine: FuzzyEngine::new(&profile.fuzzy),
            // A cone with no length or width must not turn a sighting inside `near_radius` into 0 / 0.
            detection_radius: profile.sight.detection_radius.max(1e-9),
            half_fov: (profile.sight.fov / 2.0).max(1e-9),
        }
    }

    pub fn alarm(&self, seen: &Sighting) -> f64 {
        if self.settings.model != AwarenessModel::Fuzzy {
            return 1.0;
        }
        let (distance, bearing) = (seen.distance / self.detection_radius, seen.bearing.abs() / self.half_fov);
        self.engine.alarm([distance, bearing, seen.light, seen.speed])
    }

    /// The meter `dt` seconds after it stood at `awareness`. `alarm` gives the [alarm](Self::alarm) of what is seen.
    pub fn advance(&self, awareness: f64, percept: &Percept, dt: f64, alarm: impl FnOnce(&Sighting) -> f64) -> f64 {
        let Awareness { model, gain, decay, suspicious, .. } = self.settings;
        let instant = model == AwarenessModel::Instant;
        if percept.bumped || (percept.seen.is_some() && (instant || awareness >= 1.0)) {
            return 1.0;
        }
        if instant {
            return if percept.heard || percept.has_lead() { suspicious } else { 0.0 };
        }
        let awareness = if percept.has_lead() { awareness.max(suspicious) } else { awareness };
        let by_ear = if percept.heard { (awareness + gain * dt).min(suspicious).max(awareness) } else { 0.0 };
        match &percept.seen {
            Some(seen) => (awareness + gain * alarm(seen) * dt).min(1.0).max(by_ear),
            None if percept.heard => by_ear,
            None if percept.has_lead() => awareness,
            None => (awareness - decay * dt).max(0.0),
        }
    }
}
