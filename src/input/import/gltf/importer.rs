//! A level's `gltf` section, and the way from a model to a map.

use std::path::Path;
use std::rc::Rc;

use serde_json::{Value, json};

use super::document::Document;
use super::model::{Model, PlacedNode};
use crate::brain::NameError;
use crate::input::import::guess::{Roles, TreeNode, family};
use crate::input::import::mesh::{
    Axes, Axis, BoundingBox, DRAFT_CELL_SIZE, Engine, FloorPlan, Marker, Mesh, MeshKind, MeshSettings, Triangle,
    WALKING, cell_size, floor_plan, ground_bounds, with_walking_defaults,
};
use crate::input::import::scene::{Labels, Layer, PropertyValue, Scene, SceneItem, is_like};
use crate::input::import::{LevelMap, MapFormat, MapGuess, MapImporter, MapSection};
use crate::input::source::{Diagnostic, Reader, Source};
use crate::input::yaml::{Field, KeyTable, keys};

static KEYS: KeyTable = keys! {
    "scene": text(), "one of the file's scenes, by name; its default one otherwise";
    "engine": choice(Engine::ALL), "whose world coordinates the level's points are in";
    "kind": choice(MeshKind::ALL), "what the faces stand for; geometry if the mesh has walls";
    "ignore": one_or_more(text()), "nodes to leave out, with all in them; `*` stands for any text";
    ..WALKING.unbound();
};

const MAX_IGNORED: usize = 64;
const MOST_EXTRAS: usize = 100;

pub struct Gltf;

impl MapImporter for Gltf {
    fn format(&self) -> MapFormat {
        let schema = || with_walking_defaults(KEYS.schema());
        MapFormat {
            name: "glTF",
            noun: "a glTF model",
            extensions: &["gltf", "glb"],
            related_extensions: &["fbx", "blend", "dae"],
            related_help: "export it as glTF or as a Wavefront .obj",
            section: Some(MapSection { key: "gltf", about: "how a glTF model becomes floors", schema }),
            path_key: None,
            has_scene: true,
        }
    }

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        let (plan, scene, ..) = open(&Document::read(reader, path)?, path, root, None, cell_size(root, 1.0)?)?;
        LevelMap::from_plan(plan, Some(scene), root)
    }

    fn guess(&self, reader: &mut Reader, path: &Path, given: &Field) -> Result<MapGuess, Diagnostic> {
        let (document, size, mut found) =
            (Document::read(reader, path)?, cell_size(given, DRAFT_CELL_SIZE)?, MapGuess::default());
        let generator = document.asset.generator.to_lowercase().replace("gltfast", "unity");
        let engine = Engine::ALL.iter().copied().find(|engine| generator.contains(&engine.to_string()));
        let (plan, scene, nodes, roles) = open(&document, path, given, engine, size)?;
        if let Some(engine) = engine.filter(|_| given.get("gltf").is_none_or(|given| given.get("engine").is_none())) {
            found.add("gltf", "engine", json!(engine), "its exporter's, whose coordinates typed points are in");
        }
        if document.scenes.len() > 1 {
            let names: Vec<_> = document.scenes.iter().take(12).map(|scene| format!("{:.60}", scene.name)).collect();
            found.note(format!(
                "the file has several scenes, of which `gltf: {{scene: NAME}}` chooses: {}",
                names.join(", ")
            ));
        }
        found.add_plan(&plan, size);
        found.add_roles(&scene, &nodes, &roles, given, 1.0);
        Ok(found)
    }

    fn scene(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<Option<Scene>, Diagnostic> {
        open(&Document::read(reader, path)?, path, root, None, cell_size(root, DRAFT_CELL_SIZE)?)
            .map(|(_, scene, ..)| Some(scene))
    }
}

fn open(
    document: &Document,
    path: &Path,
    root: &Field,
    engine: Option<Engine>,
    cell_size: f64,
) -> Result<(FloorPlan, Scene, Vec<TreeNode>, Roles), Diagnostic> {
    let section = root.read("gltf", |section| KEYS.check(section))?;
    let setting = |key| section.as_ref().and_then(|section| section.get(key));
    let engine = setting("engine").map(|field| field.choice()).transpose()?.or(engine);
    // A glTF file is always in metres and right-handed, which Unity's exporters bring about by negating X.
    let axes = Axes {
        unit: 1.0,
        mirror: (engine == Some(Engine::Unity)).then_some(Axis::X).into_iter().collect(),
        ..Axes::new(engine)
    };
    let mut settings = MeshSettings::new(axes, cell_size, "gltf");
    settings.kind = setting("kind").map(|field| field.choice()).transpose()?;
    section.as_ref().map_or(Ok(()), |section| WALKING.fill(section, &mut settings))?;

    let names = || document.scenes.iter().map(|scene| scene.name.as_str());
    let named = |name: &str| {
        names().position(|own| is_like(name, own)).ok_or_else(|| NameError::unknown("scene", name, names()))
    };
    let scene = setting("scene").map_or(Ok(document.scene), |field| field.found_by(named))?;
    let in_file = |error: Diagnostic| error.in_file(path);
    let model = Model::new(document, scene).map_err(in_file)?;
    let mut is_wanted = vec![true; model.nodes.len()];
    for field in setting("ignore").map_or(Ok(Vec::new()), |ignore| ignore.at_most(MAX_IGNORED)?.one_or_more())? {
        let (pattern, names) = (field.name()?, || model.nodes.iter().map(|node| node.name.as_str()));
        let found: Vec<usize> =
            (0..).zip(names()).filter(|(_, name)| is_like(pattern, name)).map(|(node, _)| node).collect();
        if found.is_empty() {
            return Err(field.misnamed(NameError::unknown("node", pattern, names().take(40))));
        }
        found.into_iter().flat_map(|node| family(&model.nodes, node)).for_each(|node| is_wanted[node] = false);
    }
    let mut faces = model.faces(|node| is_wanted[node]).map_err(in_file)?;
    let solids = faces.iter().enumerate().filter(|(_, faces)| !faces.is_empty());
    let roles = Roles::of(&model.nodes, solids.map(|(node, faces)| (node, ground_bounds(faces))));
    roles.actors(&model.nodes).into_iter().for_each(|node| faces[node].clear());
    let mut mesh: Mesh = faces.iter().flatten().copied().collect();
    mesh.sort_out_pieces();
    let plan = floor_plan(&mesh, None, &settings).map_err(in_file)?;
    // The format's models face along +Z, but Godot exports its nodes as they are.
    let front = if document.asset.generator.contains("Godot") { -1.0 } else { 1.0 };
    let things = things(&model, &faces, &plan, front);
    let scene = plan.scene(Source { path: path.to_owned(), text: String::new() }, things);
    Ok((plan, scene, model.nodes, roles))
}

/// A node's layers are the nodes above it, and its properties are its `extras`.
fn things(model: &Model, faces: &[Vec<Triangle>], plan: &FloorPlan, front: f64) -> Vec<SceneItem> {
    let (mut layers, mut things) = (vec![Rc::new(Layer { path: ".".into(), ..Layer::default() })], Vec::new());
    for (index, (node, PlacedNode { written, parent, placement, .. })) in
        model.nodes.iter().zip(&model.placed).enumerate().skip(1)
    {
        let bounds = (!faces[index].is_empty()).then(|| BoundingBox::of(faces[index].concat()));
        let marker = Marker { place: placement.translation, forward: front * placement.z_axis, line: None, bounds };
        let mut labels = node.labels(&model.nodes, if written.mesh.is_some() { "mesh" } else { "empty" });
        let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        for (name, value) in
            written.extras.as_object().into_iter().flatten().take(MOST_EXTRAS).filter(|(_, value)| !value.is_object())
        {
            labels.set(
                name,
                value.as_array().map_or(PropertyValue::Text(text(value)), |items| {
                    PropertyValue::list(items.iter().map(text).collect())
                }),
            );
        }
        let thing = plan.thing(marker, &layers[*parent], 0);
        things.push((*parent, SceneItem { id: Some(node.id.clone()), labels: vec![Rc::new(labels)], ..thing }));
        let above = layers[*parent].labels.iter().filter(|_| !node.children.is_empty()).cloned();
        let labels = [Rc::new(Labels::new(&node.name, []))].into_iter().chain(above).collect();
        layers.push(Rc::new(Layer { labels, path: node.id.clone(), ..Layer::default() }));
    }
    things.sort_by_key(|&(parent, _)| parent);
    things.into_iter().map(|(_, thing)| thing).collect()
}
