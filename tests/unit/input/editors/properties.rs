//! What holds for any map, on seeded random ones.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::json;

use super::{WALLS, from_text, objects, tmx};

fn check<S: Strategy>(strategy: S, test: impl Fn(S::Value)) {
    let config = Config { cases: 100, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let case = |value| {
        test(value);
        Ok(())
    };
    runner.run(&strategy, case).unwrap();
}

#[test]
fn tiles_land_in_their_cells_whatever_the_syntax_projection_chunks_and_flips() {
    let tile = (0..3_u32, 0..16_u32).prop_map(|(id, flags)| id | (flags << 28));
    check(
        (prop::collection::vec(tile, 24), -5000..5000_i32, -5000..5000_i32, any::<bool>()),
        |(mut tiles, x, y, is_isometric)| {
            // The corners fix the extent of the infinite map.
            (tiles[0], tiles[23]) = (1, 1);
            let symbol = |tile: &u32| ['.', '#', '='][(tile & 3) as usize];
            let expected: String = tiles.chunks(6).flat_map(|row| row.iter().map(symbol).chain(['\n'])).collect();
            let orientation = if is_isometric { "isometric" } else { "orthogonal" };
            let chunk =
                |(row, data): (i32, &[u32])| json!({"x": x, "y": y + row, "width": 6, "height": 1, "data": data});
            let json = json!({"orientation": orientation, "infinite": true, "tilewidth": 58, "tileheight": 27, "tilesets": [{"firstgid": 1}],
            "layers": [{"type": "tilelayer", "chunks": (0..).zip(tiles.chunks(6)).map(chunk).collect::<Vec<_>>()}]});
            let data: String = tiles.iter().map(|tile| format!("<tile gid='{tile}'/>")).collect();
            let xml = tmx(6, 4, &format!("<layer width='6' height='4'><data>{data}</data></layer>"))
                .replace("orthogonal", orientation);
            for text in [json.to_string(), xml] {
                let level = from_text(&text, &["terrain: {wall: {tile: 0}, barrier: {tile: 1}}"]).unwrap();
                assert_eq!(level.grid.drawing(), expected);
            }
        },
    );
}

#[test]
fn a_turned_rectangle_takes_the_centres_inside_it_and_nothing_a_cell_away() {
    check(
        (0.0..120.0, 0.0..120.0, 1.0..80.0, 1.0..80.0, -360.0..360.0),
        |(x, y, width, height, angle): (f64, f64, f64, f64, f64)| {
            let object = format!("<object x='{x}' y='{y}' width='{width}' height='{height}' rotation='{angle}'/>");
            let grid = from_text(&tmx(12, 12, &objects("Walls", &object)), &[WALLS]).unwrap().grid;
            let (sin, cos) = angle.to_radians().sin_cos();
            for (column, row) in (0..144).map(|index| (index % 12, index / 12)) {
                let (right, down) = (f64::from(column * 10 + 5) - x, f64::from(row * 10 + 5) - y);
                let (along, across) = (right * cos + down * sin, down * cos - right * sin);
                let outside = (-along).max(along - width).max(-across).max(across - height);
                let is_wall = !grid.at(column, row).is_walkable();
                assert!(if is_wall { outside <= 5.01 } else { outside >= -0.01 }, "({column}, {row}) is {outside} out");
            }
        },
    );
}

#[test]
fn a_line_from_top_to_bottom_always_parts_left_from_right() {
    check(
        (prop::collection::vec((15..105, 0..120), 0..5), 15..105, 15..105),
        |(bends, top, bottom): (Vec<(i32, i32)>, i32, i32)| {
            let bends: String = bends.iter().map(|(x, y)| format!("{x},{y} ")).collect();
            let line = format!("<object><polyline points='{top},0 {bends}{bottom},120'/></object>");
            let regions = from_text(&tmx(12, 12, &objects("Walls", &line)), &[WALLS]).unwrap().grid.regions();
            assert!(regions[0] != 0 && regions[11] != 0 && regions[0] != regions[11]);
        },
    );
}
