//! A scene's nodes as Godot would make them, with every instanced and inherited scene filled in.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;
use tscn::{SectionKind, Value};

use super::file::{FileSection, GodotFile};
use super::project::Project;
use super::script::Script;
use super::variant::Variant;
use crate::input::source::Diagnostic;

/// Nodes, counting each once for every file that says something of it.
const MAX_NODES: usize = 200_000;
/// Scenes inside one another.
const MAX_NESTING: usize = 32;
/// The bytes in the path of a node.
const MAX_PATH: usize = 1000;

pub struct Node {
    /// From the root, which is `.` itself.
    pub path: String,
    pub name: String,
    /// A parent always comes before its children.
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Its built-in class, such as `StaticBody2D`.
    pub class: String,
    /// The names of the scenes that it is an instance of, the outermost first.
    pub scenes: Vec<String>,
    pub script: Option<Rc<Script>>,
    /// What each file says of it. The last counts most.
    pub sections: Vec<FileSection>,
    /// Whether the level's own file has no section for it.
    pub is_inner: bool,
    /// The byte of the level's own file at which it is written, or else the instance that it is in.
    pub at: usize,
    /// For a scene that is a tile: the middle of its cell, in its layer's pixels.
    pub cell: DVec2,
}

impl Node {
    /// A property, with the section that sets it.
    pub fn written(&self, property: &str) -> Option<(&FileSection, &Value)> {
        self.sections.iter().rev().find_map(|section| Some((section, section.get(property)?)))
    }

    pub fn get(&self, property: &str) -> Option<&Value> {
        self.written(property).map(|(_, value)| value)
    }

    pub fn number(&self, property: &str) -> Option<f64> {
        self.get(property)?.as_num()
    }

    pub fn switch(&self, property: &str) -> Option<bool> {
        self.get(property)?.switch()
    }

    pub fn resource(&self, project: &mut Project, property: &str) -> Result<Option<FileSection>, Diagnostic> {
        self.written(property).map_or(Ok(None), |(holder, value)| project.resource(holder, value))
    }

    /// The words that its maker gave it, other than its name: its scenes, its script's names and its groups.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let groups = self.sections.iter().filter_map(|section| section.attribute("groups")).flat_map(Variant::items);
        let scripts = self.script.iter().flat_map(|script| &script.names);
        let all = self.scenes.iter().chain(scripts).map(String::as_str).chain(groups.filter_map(Value::as_str));
        all.filter(|tag| !tag.is_empty())
    }
}

pub struct Tree {
    /// The root is the first.
    pub nodes: Vec<Node>,
    /// The level's own file.
    pub file: Rc<GodotFile>,
    by_path: BTreeMap<String, usize>,
    sections_read: usize,
}

impl Tree {
    pub fn new(project: &mut Project, file: Rc<GodotFile>) -> Result<Self, Diagnostic> {
        let Some(first) = file.sections(SectionKind::Node).next() else {
            return Err(file.header().error("this holds no nodes").help("name the scene of a level"));
        };
        let mut tree = Self { nodes: Vec::new(), file: file.clone(), by_path: BTreeMap::new(), sections_read: 0 };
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

    /// A node, and then each that it is in.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// A node, and then all that are in it, in the order of the editor.
    pub fn family(&self, node: usize) -> impl Iterator<Item = usize> {
        let mut pending = vec![node];
        std::iter::from_fn(move || {
            pending.pop().inspect(|&next| pending.extend(self.nodes[next].children.iter().rev()))
        })
    }

    /// The node that a `NodePath` leads to from another.
    pub fn find(&self, from: usize, path: &str) -> Option<usize> {
        let steps = path.split(':').next().filter(|steps| !steps.starts_with('/'))?.split('/');
        steps.into_iter().try_fold(from, |node, step| match (step, step.strip_prefix('%')) {
            ("" | ".", _) => Some(node),
            ("..", _) => self.nodes[node].parent,
            (_, Some(unique)) => {
                let owners = self.lineage(node).filter(|&owner| owner == 0 || !self.nodes[owner].scenes.is_empty());
                let is_it = |&other: &usize| {
                    self.nodes[other].name == unique && self.nodes[other].switch("unique_name_in_owner") == Some(true)
                };
                owners.take(2).find_map(|owner| self.family(owner).find(is_it))
            }
            _ => self.by_path.get(&self.path_under(node, step)).copied(),
        })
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
        self.by_path.entry(path.clone()).or_insert(index);
        parent.into_iter().for_each(|parent| self.nodes[parent].children.push(index));
        self.nodes.push(Node {
            path,
            name: name.to_owned(),
            parent,
            children: Vec::new(),
            class: String::new(),
            scenes: Vec::new(),
            script: None,
            sections: Vec::new(),
            is_inner: true,
            at: parent.map_or(0, |parent| self.nodes[parent].at),
            cell: DVec2::ZERO,
        });
        Ok(index)
    }

    /// Makes `root` the root of the last of the `open` scenes.
    fn fill(&mut self, project: &mut Project, root: usize, open: &mut Vec<Rc<GodotFile>>) -> Result<(), Diagnostic> {
        let file = open[open.len() - 1].clone();
        for section in file.sections(SectionKind::Node) {
            self.count(&section)?;
            let scene = section.attribute("instance").map_or(Ok(None), |scene| section.referred(scene))?;
            let (name, class) = (section.text("name").unwrap_or_default(), section.text("type"));
            // Godot, too, passes over what is said of a node that its scene no longer has.
            let node = match section.text("parent").map(|parent| self.find(root, parent)) {
                None => root,
                Some(parent) if scene.is_some() || class.is_some() => {
                    self.add(parent.or(Some(root)), name, &section)?
                }
                Some(parent) => match parent.and_then(|parent| self.find(parent, name)) {
                    Some(node) => node,
                    None => continue,
                },
            };
            if open.len() == 1 {
                (self.nodes[node].is_inner, self.nodes[node].at) = (false, section.at());
            }
            scene.map_or(Ok(()), |scene| self.instance(project, node, &scene, open))?;
            let node = &mut self.nodes[node];
            class.into_iter().for_each(|class| node.class = modern(class).chars().take(100).collect());
            if let Some(script) = section.get("script") {
                node.script = project.script(&section, script)?;
            }
            node.sections.push(section);
        }
        Ok(())
    }

    fn instance(
        &mut self,
        project: &mut Project,
        node: usize,
        scene: &FileSection,
        open: &mut Vec<Rc<GodotFile>>,
    ) -> Result<(), Diagnostic> {
        self.count(scene)?;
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

    fn count(&mut self, section: &FileSection) -> Result<(), Diagnostic> {
        self.sections_read += 1;
        if self.sections_read > MAX_NODES {
            let message = format!("with its instances, the scene has more than the limit of {MAX_NODES} nodes");
            return Err(section.error(message).help("name the scene of one level"));
        }
        Ok(())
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
