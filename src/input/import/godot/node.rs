//! One node of a scene, with all that its files say of it.

use std::rc::Rc;

use glam::DVec2;
use tscn::Value;

use super::file::FileSection;
use super::model::ModelPart;
use super::project::Project;
use super::script::Script;
use super::variant::Variant;
use crate::input::import::scene::PatrolSettings;
use crate::input::source::Diagnostic;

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
    /// The imported model that it is an instance of, if any.
    pub model: Option<FileSection>,
    /// The node of a model that it is, which for an instance is the root.
    pub part: Option<ModelPart>,
    /// Whether the children of that part are nodes of the tree. They are added only once a scene names one of them.
    pub is_open: bool,
    /// Whether a scene names it as a part of a model in which it was not found.
    pub is_assumed: bool,
    /// Whether its process mode is Disabled, or it inherits that.
    pub is_disabled: bool,
    /// Whether it is in a layer of the screen, such as a HUD, and so has no place in the level.
    pub is_on_screen: bool,
    /// What each file says of it. The last counts most.
    pub sections: Vec<FileSection>,
    /// Whether the level's own file has no section for it.
    pub is_inner: bool,
    /// The byte of the level's own file at which it is written, or else the instance that it is in.
    pub at: usize,
    /// For a scene that is a tile: the middle of its cell, in its layer's pixels.
    pub cell: DVec2,
    /// For one of the exported guards: how it patrols.
    pub patrol: Option<Rc<PatrolSettings>>,
}

impl Node {
    /// Its class without `2D` or `3D`.
    pub fn kind(&self) -> &str {
        self.class.trim_end_matches("2D").trim_end_matches("3D")
    }

    pub fn is_2d(&self) -> bool {
        self.class.ends_with("2D")
            || ["TileMap", "TileMapLayer", "CanvasGroup", "ParallaxLayer"].contains(&&*self.class)
    }

    pub fn is_3d(&self) -> bool {
        self.class.ends_with("3D") || self.class == "GridMap"
    }

    /// Whether it is a part of the user interface. Only such a node has a layout.
    pub fn is_control(&self) -> bool {
        ["Control", "Container", "Rect", "Panel", "Label", "Button"].iter().any(|end| self.class.ends_with(end))
            || !self.is_2d() && ["layout_mode", "offset_left", "offset_top"].iter().any(|key| self.get(key).is_some())
    }

    /// Whether it can be selected or have a role in a scene of so many dimensions.
    pub fn has_place(&self, is_3d: bool) -> bool {
        let is_written = !self.sections.is_empty() || !self.scenes.is_empty();
        is_written && !self.is_on_screen && if is_3d { self.is_3d() } else { self.is_2d() }
    }

    /// The physics layers that it is on. A disabled body is on none, unless it asks to stay; CSG and GridMaps always do.
    pub fn physics_layers(&self) -> u32 {
        let leaves = !self.is_csg() && self.class != "GridMap" && self.number("disable_mode").unwrap_or(0.0) == 0.0;
        if self.is_disabled && leaves { 0 } else { self.number("collision_layer").unwrap_or(1.0) as u32 }
    }

    pub fn is_body(&self) -> bool {
        self.kind().ends_with("Body")
    }

    /// Whether it is a body that walks or is pushed about.
    pub fn is_moving_body(&self) -> bool {
        ["CharacterBody", "RigidBody"].contains(&self.kind())
    }

    pub fn is_area(&self) -> bool {
        self.kind() == "Area"
    }

    pub fn is_collision_shape(&self) -> bool {
        ["CollisionShape", "CollisionPolygon"].contains(&self.kind())
    }

    pub fn is_csg(&self) -> bool {
        self.class.starts_with("CSG")
    }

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

    /// A resource that is read again for each node that has it.
    pub fn resource(&self, project: &mut Project, property: &str) -> Result<Option<FileSection>, Diagnostic> {
        let resource = self.shared_resource(project, property)?;
        resource.iter().try_for_each(|resource| project.count(resource, 1))?;
        Ok(resource)
    }

    /// A resource that the caller reads only once, however many nodes have it.
    pub fn shared_resource(&self, project: &mut Project, property: &str) -> Result<Option<FileSection>, Diagnostic> {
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
