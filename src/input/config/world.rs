//! A level's `world`: where its cells lie in the game, which a level that is drawn out no longer has a map to tell.

use serde_json::{Value, json};

use super::yaml::{Field, KeyTable, keys, to_value};
use crate::input::import::coordinates::{CellCoordinates, Coordinates, point_schema};
use crate::input::source::Diagnostic;
use crate::world::{FloorOrigin, WorldFrame};

pub static WORLD: KeyTable = keys! {
    "origins": list(ORIGIN.schema()), "one for each floor", at_most(1000);
    "heights": text(), "runs of cells, row by row, each as its count, `x` and its height (m)";
};

static ORIGIN: KeyTable = keys! {
    "cell": point_schema(), "the floor's top left cell", required("[0, 0]");
    "at": point_schema(), "where that cell's top left corner is, to the right and down (m)", required("[0, 0]");
};

pub fn read_world(field: &Field) -> Result<WorldFrame, Diagnostic> {
    let origin = |field: &Field| {
        let record = ORIGIN.check(field)?;
        let at = record.required("at");
        CellCoordinates.read(&at)?;
        let at = [at.towards_item(0).number()?, at.towards_item(1).number()?];
        Ok(FloorOrigin { cell: CellCoordinates.read(&record.required("cell"))?, at })
    };
    let heights = |field: &Field| {
        let run = |word: &str| {
            let (cells, height) = word.split_once('x')?;
            cells.parse().ok().zip(height.parse().ok().filter(|height: &f32| height.is_finite()))
        };
        let runs: Option<Vec<_>> = field.text()?.split_whitespace().map(run).collect();
        runs.ok_or_else(|| field.expected("runs of cells").help("write counts and metres, as in `120x0 8x2.5`"))
    };
    let record = WORLD.check(field)?;
    Ok(WorldFrame {
        origins: record.list("origins", origin)?,
        heights: record.read("heights", heights)?.unwrap_or_default(),
    })
}

pub fn world_keys(world: &WorldFrame) -> Value {
    let runs: Vec<String> = world.heights.iter().map(|(cells, height)| format!("{cells}x{height}")).collect();
    json!({"origins": to_value(&world.origins), "heights": Some(runs.join(" ")).filter(|_| !runs.is_empty())})
}
