//! The cost fields over one danger map, and the sharing of them between profiles that have the same map.
//!
//! A run plays one profile in batch after batch, and many genes act only once a guard has noticed something.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::cost_field::CostField;
use super::variant::{ROUTE_VARIANTS, RouteVariant};
use crate::world::intruder::objectives::Objectives;
use crate::world::nav::NavMap;

/// Fields are kept for these weights of danger: 0, and from the least upwards by a constant factor.
const LEAST_WEIGHT: f32 = 0.25;
const WEIGHT_FACTOR: f32 = 1.6;
const WEIGHTS: usize = 16;
/// A level has fewer route variants if their fields would hold more nodes than this in all.
const MOST_FIELD_NODES: usize = 2_000_000;
/// The sets that a level keeps, unless each of its fields has more nodes than this. That is about 12 MB a set.
const RECENT: usize = 3;
const MOST_KEPT_NODES: usize = 60_000;

/// Each field is made when it is first needed.
#[derive(Debug)]
pub(super) struct FieldSet {
    danger: Vec<f32>,
    walk_speed: f32,
    /// For each route variant and the two plain ones, by the weight of danger.
    fields: [[OnceLock<Box<CostField>>; WEIGHTS]; ROUTE_VARIANTS as usize + 2],
}

/// The sets that were last asked for on one section of a level, the latest last. A set follows from its danger map and
/// its speed alone, so no result depends on which are here.
#[derive(Debug, Default)]
pub(in crate::world) struct RecentFields(Mutex<Vec<Arc<FieldSet>>>);

impl RecentFields {
    pub(super) fn over(&self, danger: &[f32], walk_speed: f32, objectives: &Objectives) -> Arc<FieldSet> {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let set = match recent.iter().position(|set| set.walk_speed == walk_speed && set.danger == danger) {
            Some(at) => recent.remove(at),
            None => Arc::new(FieldSet { danger: danger.to_vec(), walk_speed, fields: Default::default() }),
        };
        if recent.len() == RECENT {
            recent.remove(0);
        }
        recent.extend((danger.len() * objectives.places.len() <= MOST_KEPT_NODES).then(|| Arc::clone(&set)));
        set
    }
}

impl FieldSet {
    /// The field of the route variant that a seed picks, or else of a plain one, for a weight of danger.
    pub fn field(&self, map: &NavMap, objectives: &Objectives, weight: f32, seed: u64, is_varied: bool) -> &CostField {
        let room =
            (MOST_FIELD_NODES / (map.lattice().count() * objectives.places.len())).clamp(2, ROUTE_VARIANTS as usize);
        let count = 1 << room.ilog2();
        let index = if is_varied { seed % count as u64 } else { ROUTE_VARIANTS + seed % 2 } as usize;
        let variant = RouteVariant::new(index, count, objectives);
        // Each variant rounds the weight at another point, so that play changes smoothly with it.
        let weight = weight * variant.caution / LEAST_WEIGHT;
        let exact = if weight < 1.0 { weight } else { 1.0 + libm::logf(weight) / libm::logf(WEIGHT_FACTOR) };
        let rounded = ((exact + variant.dither) as usize).min(WEIGHTS - 1);
        self.fields[index][rounded].get_or_init(|| {
            let weight =
                if rounded == 0 { 0.0 } else { LEAST_WEIGHT * libm::powf(WEIGHT_FACTOR, rounded as f32 - 1.0) };
            Box::new(CostField::new(map, objectives, &self.danger, weight, &variant, self.walk_speed))
        })
    }
}
