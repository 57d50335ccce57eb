//! How a level is lit. Levels of light run from 0 for dark to 1 for fully lit.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::grid::Point;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Light {
    /// The level wherever no zone or shadow gives another.
    pub ambient: f32,
    /// Where two overlap, the later counts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<Zone>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lamps: Vec<Lamp>,
}

/// A rectangle of cells with a level of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    /// Two opposite corner cells.
    pub from: Point,
    pub to: Point,
    pub level: f32,
}

/// Adds light to whatever it has a line of sight to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lamp {
    pub at: Point,
    /// In metres. Its light falls evenly to nothing there.
    pub radius: f32,
    /// What it adds at its middle. Above 1, it gives full light for some way out.
    pub level: f32,
}

impl Lamp {
    pub const RADII: RangeInclusive<f64> = 0.01..=1000.0;
    pub const LEVELS: RangeInclusive<f64> = 0.0..=100.0;
}

impl Default for Light {
    fn default() -> Self {
        Self { ambient: 1.0, zones: Vec::new(), lamps: Vec::new() }
    }
}

impl Light {
    /// Whether only the cells of shadow are less than fully lit.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}
