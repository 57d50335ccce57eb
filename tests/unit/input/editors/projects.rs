//! Tiled's classes and enums, and the project file that defines them.

use serde_json::{Value, json};

use super::{layer, objects, rows, tmx};
use crate::input::{Diagnostic, Loaded, load_level};
use crate::tests::input::assert_points_at;
use crate::tests::support::folder::Folder;
use crate::workflow::{MapSource, init};
use crate::world::Level;

const OBJECTIVES: &str = "intruder: {starts: [[5, 0]], goals: [[5, 1]]}";
const POSTS: &str = "terrain: {wall: []}\nguards: [{select: {class: Guard}, facing: {property: facing}}]";

fn project(types: &[Value]) -> String {
    json!({"folders": ["."], "propertyTypes": types}).to_string()
}

fn class(name: &str, uses: &[&str], members: Value) -> Value {
    json!({"type": "class", "name": name, "useAs": uses, "members": members})
}

fn numbered(name: &str, values: &[&str], are_flags: bool) -> Value {
    json!({"type": "enum", "name": name, "storageType": "int", "values": values, "valuesAsFlags": are_flags})
}

fn directions() -> Value {
    numbered("Way", &["Up", "Left", "Down"], false)
}

fn facing(word: &str) -> Value {
    class("Guard", &["object"], json!([{"name": "facing", "type": "string", "value": word}]))
}

fn object(attributes: &str, column: u32, properties: &str) -> String {
    format!(
        "<object {attributes} x='{column}0' y='0' width='10' height='10'><properties>{properties}</properties></object>"
    )
}

fn number(name: &str, of: &str, value: i32) -> String {
    format!("<property name='{name}' type='int' propertytype='{of}' value='{value}'/>")
}

/// Loads a map of 6 by 2 tiles that is two folders down.
fn load(folder: &Folder, body: &str, keys: &str) -> Result<Loaded<Level>, Diagnostic> {
    folder.write("art/maps/a.tmx", if body.starts_with('{') { body.to_owned() } else { tmx(6, 2, body) });
    load_level(&folder.write("level.yaml", format!("map: art/maps/a.tmx\n{keys}\n{OBJECTIVES}")))
}

fn with_project(types: &[Value], body: &str, keys: &str) -> Level {
    let folder = Folder::new();
    folder.write("game.tiled-project", project(types));
    let loaded = load(&folder, body, keys).unwrap();
    assert_eq!(loaded.warnings, []);
    loaded.value
}

fn facings(level: &Level) -> Vec<f32> {
    level.guards.iter().map(|guard| guard.facing.unwrap()).collect()
}

#[test]
fn an_objects_class_replaces_its_templates_and_its_tiles_with_their_defaults() {
    let folder = Folder::new();
    let solid = json!([{"name": "solid", "type": "bool", "value": true}]);
    folder.write("a.tiled-project", project(&[class("Crate", &["tile", "object"], solid)]));
    let set = "<tileset firstgid='2' tilewidth='10' tileheight='10'><tile id='0' type='Crate'/></tileset>";
    folder.write("art/maps/rug.tx", format!("<template>{set}<object type='Rug' gid='2'/></template>"));
    let things = "<object gid='2' x='0' y='10'/><object gid='2' type='Rug' x='10' y='10'/>\
                  <object template='rug.tx' x='20' y='10'/><object template='rug.tx' type='Crate' x='30' y='10'/>";
    for wall in ["{class: Crate}", "{property: solid}"] {
        let level =
            load(&folder, &format!("{set}{}", objects("Things", things)), &format!("terrain: {{wall: {wall}}}"));
        assert_eq!(rows(&level.unwrap().value), "#..#.. ......", "{wall}");
    }
}

#[test]
fn tiles_layers_and_collision_shapes_take_the_defaults_of_a_class_that_is_for_them() {
    let solid = || json!([{"name": "solid", "type": "bool", "value": true}]);
    let types =
        [class("Rock", &["tile"], solid()), class("Hard", &["layer"], solid()), class("Box", &["object"], solid())];
    let set = "<tileset firstgid='2' tilewidth='10' tileheight='10'><tile id='0' type='Rock'/>\
               <tile id='1' type='Rock'><properties><property name='solid' value='false'/></properties></tile>\
               <tile id='2'><objectgroup><object type='Box' width='10' height='10'/></objectgroup></tile>\
               <tile id='3' type='Hard'/></tileset>";
    let group = format!("<group class='Hard'>{}</group>", layer("B", "000000 100000"));
    let body = [set, &layer("A", "234500 000000"), &group].concat();
    assert_eq!(rows(&with_project(&types, &body, "terrain: {wall: {property: solid}}")), "#.#... #.....");
}

#[test]
fn an_enum_that_is_saved_as_a_number_is_read_by_its_name() {
    let guards: String = (0..3).map(|way| object("type='Guard'", way, &number("facing", "Way", way as i32))).collect();
    assert_eq!(facings(&with_project(&[directions()], &objects("Things", &guards), POSTS)), [270.0, 180.0, 90.0]);

    let blocks = numbered("Blocks", &["Feet", "Eyes", "Sound"], true);
    let things: String =
        (0..).zip([0, 1, 2, 5, 3]).map(|(x, bits)| object("", x, &number("stops", "Blocks", bits))).collect();
    let keys = "terrain: {wall: [], barrier: {property: {stops: feet}}, shadow: {property: {stops: 2}}}";
    assert_eq!(rows(&with_project(&[blocks], &objects("Things", &things), keys)), ".=,==. ......");
}

#[test]
fn a_number_that_no_project_names_is_refused_where_its_name_is_needed() {
    let body = objects("Things", &format!("\n{}", object("type='Guard'", 1, &number("facing", "Way", 7))));
    let folder = Folder::new();
    assert_points_at(&load(&folder, &body, POSTS).unwrap_err(), "a.tmx:3:1", ".tiled-project");
    let by_name = "terrain: {wall: [], cover: {class: Guard, except: {property: {facing: up}}}}";
    assert_points_at(&load(&folder, &body, by_name).unwrap_err(), "a.tmx:3:1", "an enum saved as `7`");
    assert_eq!(rows(&load(&folder, &body, "terrain: {wall: {property: {facing: 7}}}").unwrap().value), ".#.... ......");

    folder.write("a.tiled-project", project(&[]));
    assert_points_at(&load(&folder, &body, POSTS).unwrap_err(), "a.tmx:3:1", "add the enum `Way`");
    folder.write("a.tiled-project", project(&[directions()]));
    assert_points_at(&load(&folder, &body, POSTS).unwrap_err(), "a.tmx:3:1", "one of the values of `Way`");
}

#[test]
fn a_class_within_a_class_has_the_same_defaults_enums_and_lists_in_xml_and_json() {
    let eyes = json!([{"name": "way", "type": "int", "propertyType": "Way", "value": 0}]);
    let mind = json!([
        {"name": "eyes", "type": "class", "propertyType": "Eyes", "value": {"way": 1}},
        {"name": "wait", "type": "float", "value": 2.5}, {"name": "stops", "type": "list", "value": []}]);
    let guard = json!([{"name": "mind", "type": "class", "propertyType": "Mind", "value": {}}]);
    let types = [
        directions(),
        class("Eyes", &["property"], eyes),
        class("Mind", &["property"], mind),
        class("Guard", &["object"], guard),
    ];

    let own = format!(
        "<property name='mind' type='class' propertytype='Mind'><properties>\
         <property name='eyes' type='class' propertytype='Eyes'><properties>{}</properties></property>\
         <property name='stops' type='list'><item type='object' value='8'/><item type='object' value='9'/></property>\
         </properties></property>",
        number("way", "Way", 2)
    );
    let things = [("type='Guard'", 0, ""), ("type='Guard'", 1, &own), ("id='8'", 4, ""), ("id='9'", 3, "")];
    let xml = objects("Things", &things.map(|(attributes, x, own)| object(attributes, x, own)).concat());
    let stops = json!([{"type": "object", "value": 8}, {"type": "object", "value": 9}]);
    let own = json!([{"name": "mind", "type": "class", "propertytype": "Mind", "value": {"eyes": {"way": 2}, "stops": stops}}]);
    let things = json!([{"type": "Guard", "x": 5, "y": 5}, {"type": "Guard", "x": 15, "y": 5, "properties": own},
        {"id": 8, "x": 45, "y": 5}, {"id": 9, "x": 35, "y": 5}]);
    let json = json!({"width": 6, "height": 2, "tilewidth": 10, "tileheight": 10,
        "layers": [{"type": "objectgroup", "objects": things}]});

    let keys = "terrain: {wall: []}\nguards: [{select: {class: Guard}, facing: {property: mind.eyes.way},\n  \
                route: {property: mind.stops}, waits: {property: mind.wait}}]";
    for text in [xml.clone(), json.to_string()] {
        let level = with_project(&types, &text, keys);
        assert_eq!(facings(&level), [180.0, 90.0]);
        assert_eq!(level.guards[1].route, [[1.0, 0.0], [4.0, 0.0], [3.0, 0.0]]);
        assert_eq!(level.guards[1].waits, Some(vec![2.5; 3]));
    }
    let warnings = load(&Folder::new(), &xml, "terrain: {wall: []}").unwrap().warnings;
    assert!(warnings.len() == 1 && warnings[0].message.contains("`mind` is a class"), "{warnings:?}");
}

#[test]
fn the_project_is_the_one_named_or_else_the_nearest_that_lists_the_map() {
    let (folder, body) = (Folder::new(), objects("Things", &object("type='Guard'", 1, "")));
    let read = |keys: &str| {
        let loaded = load(&folder, &body, &format!("{POSTS}\n{keys}")).unwrap();
        assert!(loaded.files.iter().any(|file| file.extension().unwrap() == "tiled-project"));
        (facings(&loaded.value)[0], loaded.warnings.len())
    };
    folder.write("far.tiled-project", project(&[facing("up")]));
    assert_eq!(read(""), (270.0, 0));
    folder.write("art/a.tiled-project", project(&[facing("down")]).replace("\".\"", "\"menus\""));
    folder.write("art/b.tiled-project", project(&[facing("left")]));
    assert_eq!(read(""), (180.0, 0));
    folder.write("art/c.tiled-project", project(&[facing("up")]));
    assert_eq!(read(""), (180.0, 1));
    assert_eq!(read("tiled: {project: art/a.tiled-project}"), (90.0, 0));

    let lines =
        ["terrain: {wall: []}".into(), format!("tiled: {{project: '{}'}}", folder.path("far.tiled-project").display())];
    init(&folder.path("game"), MapSource::File { path: &folder.path("art/maps/a.tmx"), lines: &lines }, None).unwrap();
    assert!(folder.read("game/level.yaml").contains("../far.tiled-project"));
    assert_eq!(facings(&load_level(&folder.path("game/level.yaml")).unwrap().value), [270.0]);
}

#[test]
fn an_older_project_keeps_its_defaults_in_a_file_of_object_types() {
    let xml = "<objecttypes><objecttype name='Guard'><property name='facing' default='up'/></objecttype></objecttypes>";
    let json = r#"[{"name": "Guard", "properties": [{"name": "facing", "type": "string", "value": "up"}]}]"#;
    for text in [xml, json] {
        let folder = Folder::new();
        folder.write("a.tiled-project", r#"{"folders": ["."], "objectTypesFile": "art/types"}"#);
        folder.write("art/types", text);
        let level = load(&folder, &objects("Things", &object("type='Guard'", 1, "")), POSTS).unwrap().value;
        assert_eq!(facings(&level), [270.0]);
    }
}

#[test]
fn classes_that_multiply_are_stopped_at_a_limit() {
    let member = |index| json!({"name": format!("m{index}"), "type": "class", "propertyType": "Guard", "value": {}});
    let folder = Folder::new();
    folder.write("a.tiled-project", project(&[class("Guard", &["object"], (0..50).map(member).collect())]));
    let refusal = load(&folder, &objects("Things", &object("type='Guard'", 1, "")), POSTS).unwrap_err();
    assert!(refusal.message.contains("limit of 1000000 defaults"), "{refusal}");
}
