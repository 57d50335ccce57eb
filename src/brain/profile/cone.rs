//! The view cones that a guard has besides its main one.

use serde::{Deserialize, Serialize, Serializer};

use super::sections::Sight;
use crate::brain::percept::Sighting;

/// One more view cone, such as a wide and short one for the corner of the eye.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cone {
    /// Its name in the profile.
    pub name: String,
    /// Its whole angle, in degrees (0 to 360).
    pub fov: f64,
    /// Its length, in metres. At 0 the guard does not have it.
    pub radius: f64,
    /// Scales the alarm of what is seen in it (0 to 100).
    pub gain: f64,
    /// Degrees by which it is turned to the guard's right (-360 to 360).
    pub offset: f64,
}

impl Cone {
    /// How many a guard can have besides its main one.
    pub(crate) const MOST: usize = 8;

    /// A cone that has no size yet.
    pub(crate) fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), fov: 0.0, radius: 0.0, gain: 1.0, offset: 0.0 }
    }

    /// The name of the cone that a guard's key lies in.
    pub(crate) fn named_in(key: &str) -> Option<&str> {
        key.strip_prefix("sight.cones.")?.split('.').next()
    }

    /// Degrees from its middle to a bearing, from 0 to 180.
    pub(in crate::brain) fn angle_to(&self, bearing: f64) -> f64 {
        ((bearing - self.offset + 180.0).rem_euclid(360.0) - 180.0).abs()
    }

    pub(in crate::brain) fn holds(&self, seen: &Sighting) -> bool {
        seen.distance <= self.radius && self.angle_to(seen.bearing) <= self.fov / 2.0
    }
}

impl Sight {
    /// The cones that have a size.
    pub(crate) fn open_cones(&self) -> impl Iterator<Item = &Cone> {
        self.cones.iter().filter(|cone| cone.radius > 0.0 && cone.fov > 0.0)
    }

    /// Whether a sighting is within `near_radius`, or in a calm guard's main cone.
    pub(in crate::brain) fn main_holds(&self, seen: &Sighting) -> bool {
        seen.distance <= self.near_radius
            || seen.distance <= self.detection_radius && seen.bearing.abs() <= self.fov / 2.0
    }

    /// Whether a calm guard with a clear line would see it.
    pub(crate) fn holds(&self, seen: &Sighting) -> bool {
        self.main_holds(seen) || self.open_cones().any(|cone| cone.holds(seen))
    }

    /// The length of a calm guard's longest cone.
    pub(crate) fn reach(&self) -> f64 {
        self.open_cones().fold(self.detection_radius, |reach, cone| reach.max(cone.radius))
    }
}

/// A profile file has the cones by name, where an export has a list.
pub(super) fn sight_as_in_files<S: Serializer>(sight: &Sight, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Section<'a> {
        fov: f64,
        near_radius: f64,
        chase_radius: f64,
        detection_radius: f64,
        lose_interest_radius: f64,
        #[serde(serialize_with = "by_name", skip_serializing_if = "<[Cone]>::is_empty")]
        cones: &'a [Cone],
    }

    let Sight { fov, near_radius, chase_radius, detection_radius, lose_interest_radius, ref cones } = *sight;
    Section { fov, near_radius, chase_radius, detection_radius, lose_interest_radius, cones }.serialize(serializer)
}

fn by_name<S: Serializer>(cones: &[Cone], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Numbers {
        fov: f64,
        radius: f64,
        gain: f64,
        offset: f64,
    }

    serializer.collect_map(
        cones.iter().map(|&Cone { ref name, fov, radius, gain, offset }| (name, Numbers { fov, radius, gain, offset })),
    )
}
