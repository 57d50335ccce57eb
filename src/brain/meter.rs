//! The awareness meter.

use super::fuzzy::FuzzyEngine;
use super::percept::{Percept, Sighting};
use super::profile::{Awareness, AwarenessModel, Cone, Profile, Sight};

/// A cone with no length or width must not turn a sighting inside `near_radius` into 0 / 0.
const LEAST_SIZE: f64 = 1e-9;

#[derive(Debug, Clone)]
pub(super) struct Meter {
    settings: Awareness,
    engine: FuzzyEngine,
    sight: Sight,
}

impl Meter {
    pub fn new(profile: &Profile) -> Self {
        let (settings, sight) = (profile.awareness.clone(), profile.sight.clone());
        Self { settings, engine: FuzzyEngine::new(&profile.fuzzy), sight }
    }

    /// The strongest alarm of the cones that hold a sighting. What none of them holds counts as the main cone's.
    pub fn alarm(&self, seen: &Sighting) -> f64 {
        let cones = self.sight.open_cones().filter(|cone| cone.holds(seen));
        match cones.map(|cone| self.alarm_in(Some(cone), seen)).reduce(f64::max) {
            Some(alarm) if self.sight.main_holds(seen) => alarm.max(self.alarm_in(None, seen)),
            Some(alarm) => alarm,
            None => self.alarm_in(None, seen),
        }
    }

    /// The alarm of a sighting in one cone, or else in the main one.
    pub fn alarm_in(&self, cone: Option<&Cone>, seen: &Sighting) -> f64 {
        let (radius, fov, gain, angle) = match cone {
            Some(cone) => (cone.radius, cone.fov, cone.gain, cone.angle_to(seen.bearing)),
            None => (self.sight.detection_radius, self.sight.fov, 1.0, seen.bearing.abs()),
        };
        if self.settings.model != AwarenessModel::Fuzzy {
            return gain;
        }
        let (distance, bearing) = (seen.distance / radius.max(LEAST_SIZE), angle / (fov / 2.0).max(LEAST_SIZE));
        gain * self.engine.alarm([distance, bearing, seen.light, seen.speed])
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
