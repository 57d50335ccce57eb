//! A scene's nodes as Godot would make them, with every instanced and inherited scene filled in.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use super::file::{FileSection, GodotFile};
use super::node::Node;
use super::project::Project;
use super::variant::Variant;
use crate::input::import::markup::origin_at;
use crate::input::source::{Diagnostic, Origin, has_extension};

/// Nodes, counting each once for every file that says something of it.
const MAX_NODES: usize = 200_000;
/// Scenes inside one another.
const MAX_NESTING: usize = 32;
/// Nodes inside one another.
const MAX_DEPTH: usize = 64;
/// The bytes in the path of a node.
const MAX_PATH: usize = 1000;
/// The files that Godot imports as scenes.
const MODELS: [&str; 7] = ["glb", "gltf", "blend", "fbx", "dae", "obj", "escn"];

pub struct Tree {
    /// The root is the first.
    pub nodes: Vec<Node>,
    /// The level's own file.
    pub file: Rc<GodotFile>,
    /// The children of each node. The root of a scene has its unique nodes too, as `%Name`.
    by_name: Vec<BTreeMap<String, usize>>,
    sections_read: usize,
}

impl Tree {
    pub fn new(project: &mut Project, file: Rc<GodotFile>) -> Result<Self, Diagnostic> {
        let Some(first) = file.nodes().next() else {
            return Err(file.header().error("this holds no nodes").help("name the scene of a level"));
        };
        let mut tree = Self { nodes: Vec::new(), file: file.clone(), by_name: Vec::new(), sections_read: 0 };
        tree.add(None, first.text("name").unwrap_or_default(), &first)?;
        tree.fill(project, 0, &mut vec![file])?;
        Ok(tree)
    }

    /// Adds an instance of a scene that `tile` names, at a cell of a tile layer.
    pub fn add_tile(
        &mut self,
        project: &mut Project,
        layer: usize,
        scene: &FileSection,
        cell: DVec2,
    ) -> Result<(), Diagnostic> {
        let file = project.external(scene)?;
        let name = format!("{}@{}", file.stem(), self.nodes[layer].children.len() + 1);
        let node = self.add(Some(layer), &name, scene)?;
        self.nodes[node].cell = cell;
        self.instance(project, node, scene, &mut vec![self.file.clone()])
    }

    /// Where a node is in the level's own file.
    pub fn origin(&self, node: usize) -> Origin {
        origin_at(&self.file.source, self.nodes[node].at)
    }

    pub fn error(&self, node: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.origin(node))
    }

    pub fn too_far(&self, node: usize) -> Diagnostic {
        let help = if self.nodes[node].is_3d() { "check its transform" } else { "check its position and its scale" };
        self.error(node, format!("`{}` lies too far from the origin", self.nodes[node].path)).help(help)
    }

    /// The nodes that can be selected, parent by parent, and the level's own before the insides of its instances.
    pub fn listed(&self, is_wanted: impl Fn(&Node) -> bool) -> Vec<usize> {
        let mut listed: Vec<usize> = (0..self.nodes.len()).collect();
        listed.retain(|&node| is_wanted(&self.nodes[node]) && !self.nodes[node].is_collision_shape());
        listed.sort_by_key(|&node| (self.nodes[node].is_inner, self.nodes[node].parent));
        listed
    }

    /// For an instance such as a door, the body in it that stays put.
    pub fn inner_body(&self, node: usize) -> Option<usize> {
        let is_solid = |&child: &usize| self.nodes[child].is_body() && !self.nodes[child].is_moving_body();
        self.nodes[node].children.iter().copied().find(is_solid).filter(|_| !self.nodes[node].scenes.is_empty())
    }

    /// A node, and then each that it is in.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// For each node, whether one that passes a test lies somewhere below it.
    pub fn holders(&self, is_wanted: impl Fn(usize, &Node) -> bool) -> Vec<bool> {
        let mut holds = vec![false; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                holds[parent] |= holds[index] || is_wanted(index, node);
            }
        }
        holds
    }

    /// The node that a `NodePath` leads to from another.
    pub fn find(&self, from: usize, path: &str) -> Option<usize> {
        let steps = path.split(':').next().filter(|steps| !steps.starts_with('/'))?.split('/');
        steps.into_iter().try_fold(from, |node, step| match step {
            "" | "." => Some(node),
            ".." => self.nodes[node].parent,
            _ if step.starts_with('%') => self.lineage(node).find_map(|owner| self.by_name[owner].get(step).copied()),
            _ => self.by_name[node].get(step).copied(),
        })
    }

    /// The node at the end of a `path` that a section gives. The error is the last that there is on the way.
    fn reach(
        &mut self,
        project: &mut Project,
        root: usize,
        path: &str,
        section: &FileSection,
    ) -> Result<Result<usize, usize>, Diagnostic> {
        let mut node = root;
        for step in path.split('/').filter(|step| !matches!(*step, "" | ".")) {
            self.open(project, node, section)?;
            node = match self.find(node, step) {
                Some(next) => next,
                // A model may be in a format that is not read, and Godot adds nodes such as skeletons to any.
                None if self.nodes[node].part.is_some() || self.nodes[node].is_assumed => {
                    self.count(project, section)?;
                    let assumed = self.add(Some(node), step, section)?;
                    (self.nodes[assumed].class, self.nodes[assumed].is_assumed) = ("Node3D".into(), true);
                    assumed
                }
                None => return Ok(Err(node)),
            };
        }
        // What is said of a body holds for its own shapes alone.
        if self.nodes[node].is_body() {
            self.open(project, node, section)?;
        }
        Ok(Ok(node))
    }

    /// Adds the children that a node has in its model, if it is in one.
    fn open(&mut self, project: &mut Project, node: usize, section: &FileSection) -> Result<(), Diagnostic> {
        let Some(part) = self.nodes[node].part.clone().filter(|_| !self.nodes[node].is_open) else { return Ok(()) };
        self.nodes[node].is_open = true;
        for part in part.children() {
            self.count(project, section)?;
            let child = self.add(Some(node), &part.get().name, section)?;
            (self.nodes[child].class, self.nodes[child].part) = (part.get().class.into(), Some(part));
        }
        Ok(())
    }

    fn path_under(&self, parent: usize, name: &str) -> String {
        if parent == 0 { name.to_owned() } else { format!("{}/{name}", self.nodes[parent].path) }
    }

    fn add(&mut self, parent: Option<usize>, name: &str, section: &FileSection) -> Result<usize, Diagnostic> {
        let (path, index) = (parent.map_or(".".into(), |parent| self.path_under(parent, name)), self.nodes.len());
        if path.len() > MAX_PATH || name.len() > MAX_PATH {
            let message = format!("the path of this node is longer than the limit of {MAX_PATH} bytes");
            return Err(section.error(message).help("shorten its name, or nest it less deeply"));
        }
        if let Some(parent) = parent {
            if self.lineage(parent).nth(MAX_DEPTH).is_some() {
                let message = format!("this node is nested more deeply than the limit of {MAX_DEPTH}");
                return Err(section.error(message).help("move it nearer to the root"));
            }
            self.by_name[parent].entry(name.to_owned()).or_insert(index);
            self.nodes[parent].children.push(index);
        }
        self.by_name.push(BTreeMap::new());
        self.nodes.push(Node {
            path,
            name: name.to_owned(),
            parent,
            children: Vec::new(),
            class: String::new(),
            scenes: Vec::new(),
            script: None,
            model: None,
            part: None,
            is_open: false,
            is_assumed: false,
            is_disabled: false,
            is_on_screen: false,
            sections: Vec::new(),
            is_inner: true,
            at: parent.map_or(0, |parent| self.nodes[parent].at),
            cell: DVec2::ZERO,
            patrol: None,
        });
        Ok(index)
    }

    /// Makes `root` the root of the last of the `open` scenes.
    fn fill(&mut self, project: &mut Project, root: usize, open: &mut Vec<Rc<GodotFile>>) -> Result<(), Diagnostic> {
        let file = open[open.len() - 1].clone();
        for section in file.nodes() {
            self.count(project, &section)?;
            let scene = section.attribute("instance").map_or(Ok(None), |scene| section.referred(scene))?;
            let (name, class) = (section.text("name").unwrap_or_default(), section.text("type"));
            // Godot, too, passes over what is said of a node that its scene no longer has.
            let node = match section.text("parent") {
                None => root,
                Some(parent) if scene.is_some() || class.is_some() => {
                    let (Ok(parent) | Err(parent)) = self.reach(project, root, parent, &section)?;
                    self.add(Some(parent), name, &section)?
                }
                Some(parent) => match self.reach(project, root, &format!("{parent}/{name}"), &section)? {
                    Ok(node) => node,
                    Err(_) => continue,
                },
            };
            if open.len() == 1 {
                (self.nodes[node].is_inner, self.nodes[node].at) = (false, section.at());
            }
            scene.map_or(Ok(()), |scene| self.instance(project, node, &scene, open))?;
            if let Some(is_unique) = section.get("unique_name_in_owner").and_then(Variant::switch) {
                self.set_unique(root, node, is_unique);
            }
            let node = &mut self.nodes[node];
            class.into_iter().for_each(|class| node.class = modern(class).chars().take(100).collect());
            if let Some(script) = section.get("script") {
                node.script = project.script(&section, script)?;
            }
            node.sections.push(section);
        }
        Ok(())
    }

    /// `root` is that of the scene that says so, which may take back what a scene inside it said.
    fn set_unique(&mut self, root: usize, node: usize, is_unique: bool) {
        let name = format!("%{}", self.nodes[node].name);
        if is_unique {
            self.by_name[root].entry(name).or_insert(node);
        } else if let Some(owner) = { self.lineage(node).find(|&owner| self.by_name[owner].get(&name) == Some(&node)) }
        {
            self.by_name[owner].remove(&name);
        }
    }

    fn instance(
        &mut self,
        project: &mut Project,
        node: usize,
        scene: &FileSection,
        open: &mut Vec<Rc<GodotFile>>,
    ) -> Result<(), Diagnostic> {
        self.count(project, scene)?;
        let path = project.path_of(scene);
        if has_extension(&path, &MODELS) {
            let node = &mut self.nodes[node];
            node.scenes.push(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
            (node.class, node.model) = ("Node3D".into(), Some(scene.clone()));
            node.part = Some(project.model(&path));
            return Ok(());
        }
        let file = project.external(scene)?;
        if open.iter().any(|outer| Rc::ptr_eq(outer, &file)) {
            let message = format!("the scene `{}` holds an instance of itself", file.source.path.display());
            return Err(scene.error(message).help("remove that instance, since Godot cannot load it either"));
        }
        if open.len() > MAX_NESTING {
            let message = format!("scenes are nested more deeply than the limit of {MAX_NESTING}");
            return Err(scene.error(message).help("make one of the instances local"));
        }
        self.nodes[node].scenes.push(file.stem());
        open.push(file);
        self.fill(project, node, open).map(|()| drop(open.pop()))
    }

    fn count(&mut self, project: &mut Project, section: &FileSection) -> Result<(), Diagnostic> {
        self.sections_read += 1;
        if self.sections_read > MAX_NODES {
            let message = format!("with its instances, the scene has more than the limit of {MAX_NODES} nodes");
            return Err(section.error(message).help("name the scene of one level"));
        }
        project.count(section, 1)
    }
}

/// Godot 4 knows these classes by their older names too.
fn modern(class: &str) -> &str {
    match class {
        "KinematicBody2D" => "CharacterBody2D",
        "Position2D" => "Marker2D",
        "YSort" => "Node2D",
        other => other,
    }
}
