//! The keys that say how a body walks on a mesh, which every format of mesh has in its own section.

use serde_json::{Value, json};

use super::axes::Axes;
use super::model::MAX_COORDINATE;
use super::settings::MeshSettings;
use crate::input::source::Diagnostic;
use crate::input::yaml::{Field, KeyTable, keys, with_defaults};

/// What `init` chooses: small enough for a door, in metres.
pub const DRAFT_CELL_SIZE: f64 = 0.5;

pub static WALKING: KeyTable<MeshSettings> = keys! {
    height: ValueSpec::new(tuple(number(), 2..=2), height).map(Some),
        "the lowest and highest floor to keep, in the world's unit";
    area: ValueSpec::new(tuple(tuple(number(), 2..=2), 2..=2), area).map(Some),
        "opposite corners of the part to keep, along the ground";
    slope: number_in(0.0..=80.0), "the steepest floor (deg)";
    step: number_in(0.0..=10.0), "the highest step that is walked (m)";
    headroom: number_in(0.3..=10.0), "the least space above a floor (m)";
    radius: number_in(0.0..=5.0), "how far a body keeps from walls (m)";
    eye_height: number_in(0.1..=10.0), "what is lower than this is seen over (m)";
    drop: number_in(0.0..=100.0), "the highest ledge that is jumped down from (m)";
};

pub fn with_walking_defaults(schema: Value) -> Value {
    let MeshSettings { slope, step, headroom, radius, eye_height, drop, .. } =
        MeshSettings::new(Axes::new(None), 1.0, "");
    let defaults = json!({"slope": slope, "step": step, "headroom": headroom, "radius": radius, "eye_height": eye_height, "drop": drop});
    with_defaults(schema, &defaults)
}

/// That of a level file, in metres.
pub fn cell_size(root: &Field, default: f64) -> Result<f64, Diagnostic> {
    root.get("cell_size").map_or(Ok(default), |field| field.number_in(0.01..=100.0))
}

fn height(field: &Field) -> Result<[f64; 2], Diagnostic> {
    let help = "write `[low, high]`, the lower first, with a point for decimals";
    let height = Some(pair(field, help, coordinate)?).filter(|[low, high]| low <= high);
    height.ok_or_else(|| field.error("the heights are the wrong way round").help(help))
}

fn area(field: &Field) -> Result<[[f64; 2]; 2], Diagnostic> {
    let help = "write two opposite corners along the ground, as in `[[0, 0], [40, 25]]`";
    pair(field, help, |corner| pair(corner, help, coordinate))
}

pub(super) fn coordinate(field: &Field) -> Result<f64, Diagnostic> {
    field.number_in(-MAX_COORDINATE..=MAX_COORDINATE)
}

fn pair<T>(field: &Field, help: &str, read: impl Fn(&Field) -> Result<T, Diagnostic>) -> Result<[T; 2], Diagnostic> {
    match field.items().as_deref() {
        Ok([first, second]) => Ok([read(first)?, read(second)?]),
        _ => Err(field.expected("a pair").help(help)),
    }
}
