//! Where `init` puts what a map lacks.

use crate::input::load_profile;
use crate::tests::support::folder::{Folder, moving_ai};
use crate::workflow::{MapSource, NewProject, init};
use crate::world::{BakedLevel, Level, Point};

/// The project, and how far its guards see.
fn drafted(name: &str, contents: impl AsRef<[u8]>, lines: &[&str]) -> (NewProject, f32) {
    let (folder, lines): (_, Vec<String>) = (Folder::new(), lines.iter().map(|&line| line.into()).collect());
    let map = MapSource::File { path: &folder.write(name, contents), lines: &lines };
    let project = init(&folder.path("game"), map, None).unwrap();
    let radius = load_profile(&project.profile_path).unwrap().value.sight.detection_radius;
    (project, radius as f32)
}

fn places(level: &Level) -> impl Iterator<Item = &Point> {
    level.guards.iter().flat_map(|guard| &guard.route).chain(&level.starts).chain(&level.goals)
}

/// Open ground of 60 by 40 cells, with the walls of each building from its top left corner to its bottom right. Each
/// has a gap of `door` cells in its top wall.
fn ground(buildings: &[[usize; 4]], door: usize) -> Vec<String> {
    let is_wall = |x: usize, y: usize| {
        buildings.iter().any(|&[left, top, right, bottom]| {
            let is_door = y == top && (left + 2..left + 2 + door).contains(&x);
            (left..=right).contains(&x)
                && (top..=bottom).contains(&y)
                && !is_door
                && ([left, right].contains(&x) || [top, bottom].contains(&y))
        })
    };
    (0..40).map(|y| (0..60).map(|x| if is_wall(x, y) { '@' } else { '.' }).collect()).collect()
}

fn png(rows: &[String]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Grayscale);
    let pixels: Vec<u8> = rows.concat().bytes().map(|cell| if cell == b'@' { 0 } else { 255 }).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// A floor with a block 3 m high on each cell of wall.
fn obj(rows: &[String]) -> String {
    let quad =
        |corners: [[usize; 3]; 4]| corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n";
    let (width, height) = (rows[0].len(), rows.len());
    let mut text = quad([[0, 0, 0], [0, 0, height], [width, 0, height], [width, 0, 0]]);
    for (z, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('@') {
            let foot = [[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z], [x, z]];
            text.extend(
                foot.windows(2)
                    .map(|side| quad([(0, 0), (1, 0), (1, 3), (0, 3)].map(|(end, y)| [side[end][0], y, side[end][1]]))),
            );
        }
    }
    text
}

#[test]
fn a_draft_keeps_inside_a_building_whether_its_door_is_shut_or_open() {
    for door in [0, 2, 6] {
        let rows = ground(&[[30, 20, 52, 34]], door);
        // A mesh's grid has one more cell all round.
        for (name, contents, rim) in
            [("a.map", moving_ai(&rows).into(), 0.0), ("a.png", png(&rows), 0.0), ("a.obj", obj(&rows).into(), 1.0)]
        {
            let (project, _) = drafted(name, contents, &["cell_size: 1"]);
            let is_inside = |[x, y]: &Point| (30.0..52.0).contains(&(x - rim)) && (20.0..34.0).contains(&(y - rim));
            assert!(places(&project.level).all(is_inside), "{name} with a door of {door}: {:?}", project.level);
            assert!(project.notes.iter().any(|note| note.contains("inside the walls")), "{name}");
        }
    }
}

#[test]
fn the_void_within_a_ring_of_corridors_is_not_a_room() {
    let rows = ground(&[[5, 5, 50, 35], [8, 8, 47, 32]], 0);
    let (project, _) = drafted("a.map", moving_ai(&rows), &[]);
    assert!(places(&project.level).all(|[x, y]| !(8.0..47.0).contains(x) || !(8.0..32.0).contains(y)));
    assert!(places(&project.level).all(|[x, y]| (5.0..50.0).contains(x) && (5.0..35.0).contains(y)));
}

#[test]
fn the_streets_of_a_town_and_a_walled_yard_are_not_void() {
    let huts = [[5, 5, 12, 12], [25, 5, 32, 12], [45, 5, 52, 12], [15, 25, 22, 32], [35, 25, 42, 32]];
    let yard = ground(&[[0, 0, 59, 39], [25, 15, 33, 22]], 0);
    for (name, contents) in
        [("a.map", moving_ai(&ground(&huts, 0))), ("a.map", moving_ai(&yard)), ("a.obj", obj(&yard))]
    {
        let (project, _) = drafted(name, contents, &["cell_size: 1"]);
        assert!(project.area > 1500, "{name}: {}", project.area);
    }
}

/// The shortest clear line from the start to anywhere on a patrol, in cells.
fn nearest_view(level: &Level) -> f32 {
    let (baked, [x, y]) = (BakedLevel::new(level.clone()), level.starts[0]);
    let mut nearest = f32::INFINITY;
    for route in (0..level.guards.len()).map(|guard| baked.patrol_route(guard).unwrap()) {
        for (ends, share) in
            route.points.windows(2).flat_map(|ends| (0..=100).map(move |step| (ends, step as f32 / 100.0)))
        {
            let at = [0, 1].map(|axis| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * share);
            if baked.has_line(at, [x, y]) {
                nearest = nearest.min((at[0] - x).hypot(at[1] - y));
            }
        }
    }
    nearest
}

#[test]
fn a_start_that_is_made_up_is_out_of_sight_of_the_whole_patrol() {
    let mut rows = vec![".".repeat(30); 3];
    rows.extend(["@@@@@@@@@@@@@@@@@@@@.@@@@@@@@@".into(), "@@@@@@@@@@@@@@@@@....@@@@@@@@@".into()]);
    for goals in ["name: free", "intruder: {goals: [[0, 0]]}"] {
        let (project, radius) = drafted("a.map", moving_ai(&rows), &["guards: [{route: [[1, 1], [28, 1]]}]", goals]);
        assert!(project.level.starts[0][1] == 4.0 && nearest_view(&project.level) > radius, "{:?}", project.level);
        assert_eq!(project.warnings, []);
    }
}

#[test]
fn guards_that_are_made_up_cannot_see_the_start_across_water() {
    // The way goes round a long channel, so what is far on foot is near to the eye.
    let rows = [".".repeat(40), "W".repeat(39) + ".", ".".repeat(40)];
    let (project, radius) = drafted("a.map", moving_ai(&rows), &["intruder: {starts: [[12, 0]], goals: [[0, 2]]}"]);
    assert!(nearest_view(&project.level) > radius, "{:?}", project.level.guards);
}

#[test]
fn it_says_when_the_start_cannot_be_hidden_or_the_floor_is_in_parts() {
    let said = |rows: &[&str]| {
        drafted("a.map", moving_ai(rows), &[]).0.warnings.iter().map(ToString::to_string).collect::<String>()
    };
    assert!(said(&["...."]).contains("out of the guards' sight"));
    assert!(said(&["........@........@........"; 6]).contains("in separate parts"));
    assert_eq!(said(&[".........................."; 6]), "");
}
