//! A level's `godot` section, and the way from a scene to a map.

use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

use glam::DAffine3;
use serde_json::Value;

use super::guess::{BlockingGuess, cells_per_tile};
use super::physics::{BODY, Blocking, LayerNames, numbers, on_layers};
use super::project::{Project, SAVE_AS_TEXT};
use super::roles::{carried, tree_nodes};
use super::space::{Collider, colliders, model_warnings};
use super::tile_layer::{TileLayer, tile_layers};
use super::transform::placements;
use super::tree::Tree;
use super::{addon, markers, things};
use crate::input::import::guess::{Roles, TreeNode};
use crate::input::import::mesh::{
    Axes, DRAFT_CELL_SIZE, Engine, FloorPlan, Mesh, MeshKind, MeshSettings, WALKING, cell_size, floor_plan,
    ground_bounds, with_walking_defaults,
};
use crate::input::import::scene::Scene;
use crate::input::import::{LevelMap, MapFormat, MapGuess, MapImporter, MapSection};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeyTable, keys};

static KEYS: KeyTable = keys! {
    "blocks_walking": one_or_more(text()), "physics layers, by number or name; 1 by default";
    "blocks_sight": one_or_more(text()), "likewise; those that block walking by default";
    "areas_block_sight": switch(), "in 2D: whether an area on such a layer blocks sight too";
    "tile_pixels": number_in(TILE_PIXELS), "in 2D: pixels along a tile; the TileSet's by default, or 32 with none";
    ..WALKING.unbound();
};

const TILE_PIXELS: RangeInclusive<f64> = 0.01..=100_000.0;
const ONLY_2D: [&str; 2] = ["areas_block_sight", "tile_pixels"];
/// What Godot puts everything on.
const USUAL: Blocking = Blocking { walking: 1, sight: 1, by_areas: false };

pub struct Godot;

impl MapImporter for Godot {
    fn format(&self) -> MapFormat {
        MapFormat {
            name: "Godot",
            noun: "a Godot scene",
            extensions: &["tscn"],
            related_extensions: &["scn"],
            related_help: SAVE_AS_TEXT,
            section: Some(MapSection { key: "godot", about: "what blocks in a Godot scene", schema }),
            path_key: None,
            has_scene: true,
        }
    }

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        let mut opened = OpenScene::new(reader, path, root)?;
        let blocking = opened.blocking(None)?;
        if opened.is_3d {
            let (colliders, _) = opened.colliders()?;
            let (plan, scene) = opened.in_space(&colliders, blocking, cell_size(root, 1.0)?)?;
            return LevelMap::from_plan(plan, Some(scene), root);
        }
        let scene = Scene { terrain: Some(blocking.terrain()), ..opened.on_plane()? };
        LevelMap::from_scene(reader, scene, root)
    }

    fn guess(&self, reader: &mut Reader, path: &Path, given: &Field) -> Result<MapGuess, Diagnostic> {
        OpenScene::new(reader, path, given)?.guess().map(|(found, _)| found)
    }

    fn scene(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<Option<Scene>, Diagnostic> {
        OpenScene::new(reader, path, root)?.guess().map(|(_, scene)| Some(scene))
    }
}

fn schema() -> Value {
    with_walking_defaults(KEYS.schema())
}

struct OpenScene<'a> {
    project: Project<'a>,
    tree: Tree,
    tile_layers: Vec<TileLayer>,
    nodes: Vec<TreeNode>,
    is_3d: bool,
    /// From each node's space to the world's. A 2D scene has none.
    placements: Vec<DAffine3>,
    names: LayerNames,
    /// The level file, and its `godot` section.
    root: &'a Field<'a>,
    section: Option<Field<'a>>,
}

impl<'a> OpenScene<'a> {
    fn new(reader: &'a mut Reader, path: &Path, root: &'a Field<'a>) -> Result<Self, Diagnostic> {
        let section = root.read("godot", |field| KEYS.check(field))?;
        let mut project = Project::around(reader, path)?;
        let file = project.file(path)?;
        let mut tree = Tree::new(&mut project, file)?;
        let tile_layers = tile_layers(&mut project, &mut tree)?;
        tree.pass_down();
        for node in &mut tree.nodes {
            node.patrol = addon::patrol_settings(&mut project, node)?.map(Rc::new);
        }
        let solid = || {
            tree.nodes
                .iter()
                .filter(|node| node.is_body() || node.is_csg() || node.model.is_some() || node.class.contains("Map"))
        };
        let is_3d = solid().filter(|node| node.is_3d()).count() > solid().filter(|node| node.is_2d()).count();
        let (others, kind) = if is_3d { (ONLY_2D.to_vec(), "2D") } else { (WALKING.names(), "3D") };
        if let Some(field) = others.into_iter().find_map(|key| section.as_ref()?.get(key)) {
            return Err(field.error(format!("`{}` is only for a {kind} scene", field.path())).help("remove it"));
        }
        let (names, nodes) = (LayerNames::of(&project, is_3d), tree_nodes(&tree, is_3d));
        let placements = if is_3d { placements(&tree) } else { Vec::new() };
        Ok(Self { project, tree, tile_layers, nodes, is_3d, placements, names, root, section })
    }

    fn setting(&self, key: &str) -> Option<Field<'a>> {
        self.section.as_ref()?.get(key)
    }

    /// What the level file says, or else what was `guessed`.
    fn blocking(&self, guessed: Option<Blocking>) -> Result<Blocking, Diagnostic> {
        let layers = |key| self.setting(key).map(|field| self.names.read(&field)).transpose();
        let walking = layers("blocks_walking")?.unwrap_or(guessed.unwrap_or(USUAL).walking);
        let sight = layers("blocks_sight")?.or(guessed.map(|guessed| guessed.sight)).unwrap_or(walking);
        let by_areas =
            self.setting("areas_block_sight").map_or(Ok(guessed.unwrap_or(USUAL).by_areas), |field| field.switch())?;
        Ok(Blocking { walking, sight, by_areas })
    }

    fn on_plane(&mut self) -> Result<Scene, Diagnostic> {
        let tile_pixels = self.setting("tile_pixels").map(|field| field.number_in(TILE_PIXELS)).transpose()?;
        things::scene(&mut self.project, &self.tree, &self.nodes, &self.tile_layers, tile_pixels)
    }

    /// What blocks, which nothing in a player or a guard does, and the roles that say who those are.
    fn colliders(&mut self) -> Result<(Vec<Collider>, Roles), Diagnostic> {
        let mut carried = carried(&self.tree, &self.nodes);
        let mut colliders = colliders(&mut self.project, &self.tree, &self.placements, &carried)?;
        let solids = colliders.iter().filter(|it| it.bits != 0).map(|it| (it.node, ground_bounds(&it.faces)));
        let roles = Roles::of(&self.nodes, solids);
        roles.actors(&self.nodes).into_iter().for_each(|node| carried[node] = true);
        colliders.retain(|collider| !carried[collider.node]);
        let warnings = model_warnings(&self.project, &self.tree, &carried);
        self.project.reader.warn_all(warnings);
        Ok((colliders, roles))
    }

    fn in_space(
        &mut self,
        colliders: &[Collider],
        blocking: Blocking,
        cell_size: f64,
    ) -> Result<(FloorPlan, Scene), Diagnostic> {
        let mesh = |bits: u32| -> Mesh {
            colliders.iter().filter(|it| it.bits & bits != 0).flat_map(|it| it.faces.clone()).collect()
        };
        let mut settings = MeshSettings {
            kind: Some(MeshKind::Geometry),
            ..MeshSettings::new(Axes::new(Some(Engine::Godot)), cell_size, "godot")
        };
        self.section.as_ref().map_or(Ok(()), |section| WALKING.fill(section, &mut settings))?;
        let (path, solid) = (&self.tree.file.source.path, mesh(blocking.walking));
        if solid.triangles.is_empty() {
            let help =
                "give the level static bodies, or turn on Use Collision for its CSG; then check `blocks_walking`";
            return Err(Diagnostic::new("nothing in the scene blocks walking, so it has no floor")
                .in_file(path)
                .help(help));
        }
        let opaque = (blocking.sight != blocking.walking).then(|| mesh(blocking.sight));
        let plan = floor_plan(&solid, opaque.as_ref(), &settings).map_err(|error| error.in_file(path))?;
        markers::scene(&mut self.project, &self.tree, &self.nodes, &self.placements, colliders, &plan)
            .map(|scene| (plan, scene))
    }

    fn guess_blocking(&self, found: &mut MapGuess, roles: &Roles, in_use: u32) -> Result<Blocking, Diagnostic> {
        let guess = BlockingGuess { tree: &self.tree, nodes: &self.nodes, roles, names: &self.names, in_use };
        self.blocking(Some(guess.add_to(found, self.root)))
    }

    fn guess(mut self) -> Result<(MapGuess, Scene), Diagnostic> {
        let mut found = MapGuess::default();
        let (scene, roles, unit) = if self.is_3d {
            let ((colliders, roles), size) = (self.colliders()?, cell_size(self.root, DRAFT_CELL_SIZE)?);
            let blocking = self.guess_blocking(
                &mut found,
                &roles,
                colliders.iter().fold(0, |bits, collider| bits | collider.bits),
            )?;
            let (plan, scene) = self.in_space(&colliders, blocking, size)?;
            found.add_plan(&plan, size);
            (scene, roles, 1.0)
        } else {
            let scene = self.on_plane()?;
            let roles = Roles::of(&self.nodes, things::solids(&self.tree, &scene));
            if self.root.get("cell_size").is_none() {
                found.note(format!(
                    "took {} pixels to be 1 m; `cell_size` gives the metres of so many",
                    scene.tile_pixels.x
                ));
            }
            let bits = numbers(u32::MAX).map(|number| 1 << (number - 1));
            let in_use = bits.filter(|&bit| !scene.picked(&on_layers(BODY, bit)).is_empty()).sum();
            let cells = cells_per_tile(&scene, self.guess_blocking(&mut found, &roles, in_use)?);
            if cells > 1 && self.root.get("cells_per_tile").is_none() {
                found.note(format!("guessed cells_per_tile: {cells}  (some shapes do not follow the edges of tiles)"));
                found.keys.insert("cells_per_tile".into(), cells.into());
            }
            let unit = cell_size(self.root, 1.0)? / scene.tile_pixels.x;
            (scene, roles, unit)
        };
        found.add_roles(&scene, &self.nodes, &roles, self.root, unit);
        Ok((found, scene))
    }
}

/// All that blocks in a 3D scene, for comparing with Godot's own physics.
#[cfg(test)]
pub fn collision_faces(path: &Path) -> Vec<[glam::DVec3; 3]> {
    let (document, mut reader) = (crate::input::yaml::Document::of_text(""), Reader::default());
    let root = document.root();
    let (colliders, _) = OpenScene::new(&mut reader, path, &root).unwrap().colliders().unwrap();
    colliders.into_iter().filter(|collider| collider.bits & 1 == 1).flat_map(|collider| collider.faces).collect()
}
