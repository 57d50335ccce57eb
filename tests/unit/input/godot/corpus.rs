//! Real scenes, against what Godot's own physics measured on each.

use std::path::PathBuf;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::Value;

use crate::input::{LevelDraft, collision_faces, draft_level, load_level};
use crate::tests::support::folder::Folder;
use crate::workflow::{MapSource, init};
use crate::world::Point;

const THREADBARE: [&str; 4] = ["NO_EDIT_stealth", "stealth_level", "stealth_sequence_combo", "verso_stealth"];

/// The path of a scene, and its measurements.
fn measured(name: &str) -> (PathBuf, Value) {
    let folder =
        PathBuf::from(std::env::var_os("GUARDTUNE_CORPUS").expect("GUARDTUNE_CORPUS names the corpus")).join("godot");
    let expected: Value =
        serde_json::from_slice(&std::fs::read(folder.join(format!("expected/{name}.json"))).unwrap()).unwrap();
    (folder.join(expected["game"].as_str().unwrap()).join(expected["scene"].as_str().unwrap()), expected)
}

fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|axis| value[axis].as_f64().unwrap())
}

/// The point on the grid of a place in pixels.
fn point(draft: &LevelDraft, tile: f64, pixels: [f64; 2]) -> Point {
    let (corner, cell) = (pair(&draft.frame.write([-0.5; 2])), f64::from(draft.level.cell_pixels.unwrap()));
    [0, 1].map(|axis| ((pixels[axis] - (corner[axis] + 0.5) * tile) / cell - 0.5) as f32)
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn the_cells_of_every_2d_scene_agree_with_godot() {
    let others = [("kinematic_2d", 16.0), ("inherited", 32.0), ("tile_flips", 32.0), ("tile_flips_tilemap", 32.0)];
    for (name, tile) in THREADBARE.map(|name| (name, 64.0)).into_iter().chain(others) {
        let (path, expected) = measured(name);
        let (origin, side) = (pair(&expected["origin"]), expected["cell_size"].as_f64().unwrap());
        for (kind, grid) in expected["grids"].as_object().unwrap() {
            let layers: Vec<_> =
                (1..=32).filter(|layer| grid["mask"].as_u64().unwrap() >> (layer - 1) & 1 == 1).collect();
            let lines = [
                format!(
                    "godot: {{blocks_walking: [], blocks_sight: {layers:?}, areas_block_sight: {}}}",
                    grid["areas"]
                ),
                format!("cells_per_tile: {}", tile / side),
                "guards: []\ndoors: []".into(),
            ];
            let draft = draft_level(&path, &lines).unwrap().value;
            let rows = (0..).zip(grid["rows"].as_array().unwrap());
            let cells = rows.flat_map(|(row, text)| {
                (0..).zip(text.as_str().unwrap().chars()).map(move |(column, cell)| ([column, row], cell))
            });
            let agrees = |(at, cell): ([i32; 2], char)| {
                let [column, row] =
                    point(&draft, tile, [0, 1].map(|axis| origin[axis] + (f64::from(at[axis]) + 0.5) * side));
                (draft.level.grid.at(column.round() as i32, row.round() as i32).symbol() == '"') == (cell == '#')
            };
            let verdicts: Vec<bool> = cells.filter(|&(_, cell)| cell != '?').map(agrees).collect();
            let share = verdicts.iter().filter(|&&agrees| agrees).count() as f64 / verdicts.len() as f64;
            println!("{name} {kind}: {:.3}% of {} cells", 100.0 * share, verdicts.len());
            assert!(share >= 0.99, "{name} {kind}: {share}");
        }
    }
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn a_stealth_games_scenes_need_no_editing_and_every_patrol_is_where_godot_has_it() {
    for name in THREADBARE {
        let ((path, expected), folder) = (measured(name), Folder::new());
        let made = init(&folder.path("game"), MapSource::File { path: &path, lines: &[] }, None).unwrap();
        assert!(
            !made.notes.iter().any(|note| note.starts_with("made up") || note.starts_with("left out")),
            "{:?}",
            made.notes
        );
        let (level, draft) = (load_level(&made.level_path).unwrap().value, draft_level(&path, &[]).unwrap().value);
        let is_at = |found: &Point, pixels: &Value| {
            (0..2).all(|axis| (found[axis] - point(&draft, 64.0, pair(pixels))[axis]).abs() <= 0.5)
        };
        assert!(is_at(&level.starts[0], &expected["player"]["position"]) && level.goals.len() == 1, "{name}");

        let guards = expected["guards"].as_array().unwrap();
        assert_eq!(level.guards.len(), guards.len(), "{name}");
        for (found, guard) in level.guards.iter().zip(guards) {
            let points = guard["patrol_points"].as_array().unwrap();
            assert_eq!(
                found.route.len(),
                points.len() - usize::from(guard["closed"] == true),
                "{name}: {}",
                guard["node"]
            );
            assert!(
                found.route.iter().zip(points).all(|(stop, pixels)| is_at(stop, pixels)),
                "{name}: {}",
                guard["node"]
            );
        }
    }
}

/// The bottom and the top of each solid above a place, from the faces that look down and up there.
fn spans(faces: &[[DVec3; 3]], at: DVec2) -> Vec<f64> {
    let crossing = |&[a, b, c]: &[DVec3; 3]| {
        let weights = [(b, c), (c, a), (a, b)].map(|(from, to)| (from.xz() - at).perp_dot(to.xz() - at));
        let sum: f64 = weights.iter().sum();
        let height = (weights[0] * a.y + weights[1] * b.y + weights[2] * c.y) / sum;
        weights.iter().all(|weight| weight * sum > 0.0).then_some((height, sum > 0.0))
    };
    let mut crossings: Vec<(f64, bool)> = faces.iter().filter_map(crossing).collect();
    crossings.sort_by(|one, other| (one.0 - 1e-6 * f64::from(one.1)).total_cmp(&(other.0 - 1e-6 * f64::from(other.1))));
    // Solids that are flush with each other share faces.
    crossings.dedup_by(|next, last| next.1 == last.1 && next.0 - last.0 < 1e-6);
    let mut depth = 0;
    let is_outer = |&(_, enters): &(f64, bool)| {
        depth += if enters { 1 } else { -1 };
        depth == i32::from(enters)
    };
    crossings.into_iter().filter(is_outer).map(|(height, _)| height).collect()
}

#[test]
#[ignore = "needs GUARDTUNE_CORPUS"]
fn the_solids_of_every_3d_scene_agree_with_godot() {
    for name in ["two_floors", "stealth_example", "csg_shapes", "kinematic_3d", "gridmap_orientations"] {
        let ((mut path, expected), folder) = (measured(name), Folder::new());
        if name == "csg_shapes" {
            // It was measured with collision turned on.
            let text = std::fs::read_to_string(path).unwrap();
            let line = |line: &str| {
                format!("{line}\n{}", if line.contains("type=\"CSG") { "use_collision = true\n" } else { "" })
            };
            path = folder.write("csg.tscn", text.lines().map(line).collect::<String>());
        }
        let (faces, origin, side) =
            (collision_faces(&path), pair(&expected["origin_xz"]), expected["cell_size"].as_f64().unwrap());
        let ours = |column: usize, row: usize| {
            spans(&faces, DVec2::from(origin) + DVec2::new(column as f64 + 0.500_01, row as f64 + 0.500_03) * side)
        };
        let mut verdicts = Vec::new();
        for (row, cells) in expected["solid_spans"].as_array().into_iter().flatten().enumerate() {
            for (column, theirs) in
                cells.as_array().unwrap().iter().enumerate().filter_map(|(at, cell)| Some((at, cell.as_array()?)))
            {
                // They agree if they differ in solidity over no more than 5 cm in all.
                let mut heights: Vec<f64> =
                    theirs.iter().map(|height| height.as_f64().unwrap()).chain(ours(column, row)).collect();
                heights.sort_by(f64::total_cmp);
                verdicts.push(
                    heights.len().is_multiple_of(2)
                        && heights.chunks(2).map(|pair| pair[1] - pair[0]).sum::<f64>() <= 0.05,
                );
            }
        }
        for slice in expected["slices"].as_array().into_iter().flatten() {
            for (row, text) in slice["rows"].as_array().unwrap().iter().enumerate() {
                let is_solid = |column| {
                    ours(column, row).iter().filter(|&&height| height < slice["y"].as_f64().unwrap()).count() % 2 == 1
                };
                let cells = text.as_str().unwrap().chars().enumerate().filter(|&(_, cell)| cell != '?');
                verdicts.extend(cells.map(|(column, cell)| is_solid(column) == (cell == '#')));
            }
        }
        let share = verdicts.iter().filter(|&&agrees| agrees).count() as f64 / verdicts.len() as f64;
        println!("{name}: {:.3}% of {} cells", 100.0 * share, verdicts.len());
        assert!(share >= 0.99, "{name}: {share}");
    }
}
