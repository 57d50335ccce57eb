//! Each form that a Tiled map can take. Expected grids are worked out on squared paper.

use super::{WALLS, drafted, fixture, from_text, layer, objects, rows, tmx, with_fixtures};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;
use crate::world::Patrol;

fn walls(width: usize, height: usize, body: &str) -> String {
    rows(&from_text(&tmx(width, height, body), &[WALLS]).unwrap())
}

#[test]
fn xml_and_json_give_the_same_level_through_tilesets_and_templates() {
    let level = drafted(&fixture("office.tmx"), &[]).unwrap();
    let drawing = r###"############ #....#,,.."# #.==.#.....# #.......#..# #....#.....# #~~..#.....# ############"###;
    assert_eq!(rows(&level), drawing);
    assert_eq!((&level.starts[..], &level.goals[..]), (&[[1.0, 1.0]][..], &[[10.0, 5.0]][..]));
    let [walker, camera] = &level.guards[..] else { panic!("{:?}", level.guards) };
    assert_eq!(walker.route, [[7.0, 2.0], [9.0, 2.0], [9.0, 4.0], [7.0, 4.0]]);
    assert_eq!((walker.patrol, walker.waits.as_deref()), (Patrol::Loop, Some(&[1.5; 4][..])));
    assert_eq!(
        (&camera.route[..], camera.facing, camera.kind.as_deref()),
        (&[[4.0, 5.0]][..], Some(270.0), Some("camera"))
    );
    assert_eq!(level.cell_pixels, Some(16.0));
    assert_eq!(drafted(&fixture("office.tmj"), &[]).unwrap(), level);
}

#[test]
fn every_encoding_and_compression_gives_the_same_tiles() {
    // 1, 0, 0, 0, 0 and a flipped 1, packed by Python's zlib and gzip and by the zstd program.
    let packed = [
        ("", "AQAAAAAAAAAAAAAAAAAAAAAAAAABAACA"),
        ("zlib", "eJxjZMAEjAwMDQAAtACD"),
        ("gzip", "H4sIAAAAAAACA2NkwASMDAwNAEJL4HcYAAAA"),
        ("zstd", "KLUv/SQYZQAAMAEAAQAAgAEAHsACdyA6yg=="),
    ];
    let xml = packed.map(|(how, text)| format!("<data encoding='base64' compression='{how}'>\n {text}\n</data>"));
    let plain = [
        "<data encoding='csv'>1,0,0,\n0,0,2147483649</data>",
        "<data><tile gid='1'/><tile/><tile/><tile gid='0'/><tile/><tile gid='2147483649'/></data>",
    ];
    for data in xml.iter().map(String::as_str).chain(plain) {
        assert_eq!(
            walls(3, 2, &format!("<layer name='Walls' width='3' height='2'>{data}</layer>")),
            "#.. ..#",
            "{data}"
        );
    }
    for (how, text) in packed {
        let json = serde_json::json!({"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1}],
            "layers": [{"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "encoding": "base64", "compression": how, "data": text}]});
        assert_eq!(rows(&drafted(&Folder::new().write("a.json", json.to_string()), &[]).unwrap()), "#.. ..#", "{how}");
    }
}

#[test]
fn the_offsets_of_groups_add_up_and_a_group_names_its_layers() {
    let inner = format!("<group name='inner' offsety='10'>{}</group>", layer("stone", "100 000 000"));
    let outer = format!(
        "<group name='Walls' offsetx='20'>{inner}{}</group>",
        objects("more", "<object x='-20' y='20' width='10' height='10'/>")
    );
    assert_eq!(walls(3, 3, &outer), "... ..# #..");
    assert_eq!(
        rows(&from_text(&tmx(3, 3, &outer), &["terrain: {wall: {layer: walls/inner/stone}}"]).unwrap()),
        "... ..# ..."
    );
}

#[test]
fn collision_shapes_follow_a_tiles_flips() {
    // The shape is the top right quarter.
    let set = "<tileset firstgid='2' tilewidth='10' tileheight='10'><tile id='0'><objectgroup>\
               <object x='5' y='0' width='5' height='5'/></objectgroup></tile></tileset>";
    let (across, down, diagonally) = (1_u32 << 31, 1 << 30, 1 << 29);
    let cases =
        [(0, ".# .."), (across, "#. .."), (down, ".. .#"), (diagonally, ".. #."), (diagonally | across, ".. .#")];
    for (flags, expected) in cases {
        let body = format!("{set}<layer width='1' height='1'><data encoding='csv'>{}</data></layer>", 2 | flags);
        assert_eq!(rows(&from_text(&tmx(1, 1, &body), &["cells_per_tile: 2"]).unwrap()), expected, "{flags:x}");
    }
}

#[test]
fn objects_turn_about_their_position_and_a_tile_hangs_from_its_bottom_left() {
    let drawn = |object| walls(4, 4, &objects("Walls", object));
    assert_eq!(drawn("<object x='20' y='10' width='30' height='10' rotation='90'/>"), ".... .#.. .#.. .#..");
    assert_eq!(drawn("<object gid='1' x='10' y='20' width='20' height='10'/>"), ".... .##. .... ....");
    assert_eq!(drawn("<object gid='1' x='10' y='20' width='20' height='10' rotation='90'/>"), ".... .... .#.. .#..");
    assert_eq!(drawn("<object x='0' y='0' width='40' height='40'><ellipse/></object>"), ".##. #### #### .##.");
    assert_eq!(drawn("<object x='0' y='0'><polygon points='0,0 41,0 0,41'/></object>"), "#### ###. ##.. #...");
    let centred = "<tileset firstgid='2' tilewidth='20' tileheight='20' objectalignment='center'/>";
    assert_eq!(
        walls(3, 3, &format!("{centred}{}", objects("Walls", "<object gid='2' x='20' y='10'/>"))),
        ".## .## ..."
    );
}

#[test]
fn a_capsule_has_round_ends_and_a_shape_that_is_not_known_is_refused() {
    let xml =
        |shape: &str| tmx(7, 4, &objects("Walls", &format!("<object width='70' height='40'><{shape}/></object>")));
    let json = |shape: &str| {
        let object = serde_json::json!({"width": 70, "height": 40, "visible": true, shape: true});
        let layers = serde_json::json!([{"type": "objectgroup", "name": "Walls", "objects": [object]}]);
        serde_json::json!({"width": 7, "height": 4, "tilewidth": 10, "tileheight": 10, "layers": layers}).to_string()
    };
    for text in [xml("capsule"), json("capsule")] {
        let level = from_text(&text, &["terrain: {wall: {shape: capsule}}"]).unwrap();
        assert_eq!(rows(&level), ".#####. ####### ####### .#####.");
    }
    let upright = objects("Walls", "<object width='40' height='50'><capsule/></object>");
    assert_eq!(walls(4, 5, &upright), ".##. #### #### #### .##.");
    for text in [xml("star"), json("star")] {
        assert_eq!(from_text(&text, &[WALLS]).unwrap_err().message, "guardtune does not know the shape `star`");
    }
}

#[test]
fn a_large_tile_covers_the_cells_that_it_is_drawn_over() {
    let drawn = |attributes: &str, inner: &str, number: u32| {
        let set = format!("<tileset firstgid='2' tilewidth='30' tileheight='20' {attributes}>{inner}</tileset>");
        let data = format!("<data encoding='csv'>0,0,0,0, 0,0,0,0, 0,{number},0,0</data>");
        walls(4, 3, &format!("{set}<layer name='Walls' width='4' height='3'>{data}</layer>"))
    };
    assert_eq!(drawn("", "", 2), ".... .### .###");
    assert_eq!(drawn("", "", 2 | 1 << 29), ".##. .##. .##.");
    assert_eq!(drawn("", "<tileoffset x='-10' y='-10'/>", 2), "###. ###. ....");
    assert_eq!(drawn("", "<tile id='0'><image width='10' height='30'/></tile>", 2), ".#.. .#.. .#..");
    assert_eq!(drawn("tilerendersize='grid'", "", 2), ".... .... .#..");
    let trunk = "<tile id='0'><objectgroup><object x='10' y='10' width='10' height='10'/></objectgroup></tile>";
    assert_eq!(drawn("", trunk, 2), ".... .... ..#.");
}

#[test]
fn a_wall_too_thin_to_hold_a_cells_centre_still_blocks() {
    let drawn = |object| walls(3, 3, &objects("Walls", object));
    assert_eq!(drawn("<object x='11' y='0' width='2' height='30'/>"), ".#. .#. .#.");
    assert_eq!(drawn("<object x='0' y='20'><polyline points='0,0 20,0'/></object>"), "... ... ##.");
}

#[test]
fn an_infinite_isometric_map_is_read_in_its_own_tiles() {
    let level = drafted(&fixture("shapes.tmx"), &["intruder: {starts: [[-3, -4]]}"]).unwrap();
    assert_eq!(rows(&level), "...##.#. .#...... ......#. .......#");
    assert_eq!((&level.guards[0].route[..], level.guards[0].patrol), (&[[0.0, 3.0], [4.0, 3.0]][..], Patrol::PingPong));
    assert_eq!(level.starts, [[0.0, 0.0]]);
}

#[test]
fn json_from_before_version_1_2_has_its_properties_in_objects() {
    let json = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": true}}}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2], "properties": {"depth": 1}}]}"#;
    assert_eq!(rows(&drafted(&Folder::new().write("a.json", json), &[]).unwrap()), ".#");
}

#[test]
fn a_map_is_read_however_it_was_saved() {
    let folder = with_fixtures();
    folder.write("부품 1/Office.TSX", folder.read("parts/office.tsx"));
    for name in ["office.tmx", "office.tmj", "keep.ldtk"] {
        let (clean, text) = (drafted(&folder.path(name), &["name: a"]).unwrap(), folder.read(name));
        let moved = text
            .replace("parts/office.tsx", r"부품 1\Office.TSX")
            .replace("<map ", "<!DOCTYPE map SYSTEM 'map.dtd'><map ");
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', " \r\n\r\n").into_bytes(),
            moved.into_bytes(),
            utf16,
        ] {
            let path = folder.write(&format!("내 {}", name.to_uppercase()), bytes);
            assert_eq!(drafted(&path, &["name: a"]).unwrap(), clean, "{name}");
        }
    }
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    let body = |body: &str| tmx(2, 1, body);
    let data = |data: &str| body(&format!("<layer width='2' height='1'>\n{data}</layer>"));
    for (text, place, words) in [
        (body("").replace("orthogonal", "hexagonal"), "a.tmx:1:1", "hexagonal maps are not supported"),
        (body("").replace("orthogonal", "staggered"), "a.tmx:1:1", "staggered maps are not supported"),
        ("<tileset/>".into(), "a.tmx:1:1", "not a Tiled map"),
        (body("<tileset firstgid='9' source='gone.tsx'/>"), "a.tmx:2:1", "there is no file"),
        (body("<objectgroup>\n <object x='1,5'/></objectgroup>"), "a.tmx:3:2", "a point for decimals"),
        (body("<objectgroup>\n<object x='1' x='2'/></objectgroup>"), "a.tmx:3:1", "duplicate"),
        (body("<objectgroup>\n</layer>"), "a.tmx:3:1", "not valid XML"),
        (data("<data encoding='csv'>1</data>"), "a.tmx:3:1", "make 2, but the data holds 1"),
        (data("<data encoding='csv'>1,x</data>"), "a.tmx:3:1", "item 2"),
        (data("<data encoding='base64' compression='lzma'>AAAA</data>"), "a.tmx:3:1", "`lzma` is not supported"),
        (data("<data encoding='base64' compression='zlib'>AAAA</data>"), "a.tmx:3:1", "damaged"),
        ("{\"layers\": [],\n\"width\": 1,,}".into(), "a.tmx:2:12", "not valid JSON"),
        ("{\"layers\": [], \"layers\": []}".into(), "a.tmx:1:1", "`layers` twice"),
    ] {
        assert_points_at(&from_text(&text, &[]).unwrap_err(), place, words);
    }
}
