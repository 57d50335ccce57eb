//! Physics layers, and which of them block walking and sight.

use std::rc::Rc;

use serde_json::{Value, json};

use super::project::Project;
use crate::brain::NameError;
use crate::input::import::scene::{Labels, PropertyValue, Selector, TerrainSelectors};
use crate::input::source::Diagnostic;
use crate::input::yaml::Field;

/// The beginnings of the properties that say which layers a shape is on, for a body or a tile and for an area.
pub const BODY: &str = "physics_layer_";
pub const AREA: &str = "area_layer_";

/// The numbers, from 1, of the layers whose bits are set.
pub fn numbers(bits: u32) -> impl Iterator<Item = u32> {
    (1..=u32::BITS).filter(move |number| bits >> (number - 1) & 1 == 1)
}

/// The labels of a shape that is on some layers.
pub fn shape_labels(name: &str, prefix: &str, bits: u32) -> Rc<Labels> {
    let mut labels = Labels::new(name, []);
    numbers(bits).for_each(|number| labels.set(&format!("{prefix}{number}"), PropertyValue::Text("true".into())));
    Rc::new(labels)
}

/// Picks the shapes that are on any of some layers.
pub fn on_layers(prefix: &str, bits: u32) -> Vec<Selector> {
    let property = numbers(bits).map(|number| format!("{prefix}{number}")).collect();
    (bits != 0).then(|| Selector { property, ..Selector::default() }).into_iter().collect()
}

/// The names that a project gives its layers, with their numbers.
pub struct LayerNames(Vec<(u32, String)>);

impl LayerNames {
    pub fn of(project: &Project, is_3d: bool) -> Self {
        let dimensions = if is_3d { 3 } else { 2 };
        let named = |number| {
            Some((number, project.setting(&format!("{dimensions}d_physics/layer_{number}"))?.trim().to_owned()))
        };
        Self(numbers(u32::MAX).filter_map(named).collect())
    }

    /// The layers whose names pass a test.
    pub fn matching(&self, is_wanted: impl Fn(&str) -> bool) -> u32 {
        self.0.iter().filter(|(_, name)| is_wanted(name)).fold(0, |bits, (number, _)| bits | 1 << (number - 1))
    }

    /// One layer or a list of them, each by its number or its name.
    pub fn read(&self, field: &Field) -> Result<u32, Diagnostic> {
        let bits = |item: &Field| {
            let written = item.name()?;
            if written.parse::<f64>().is_ok() {
                return Ok(1
                    << (item.count_in(1..=u32::BITS).map_err(|error| {
                        error.help("write the layer's number from 1 to 32, and not its bit or a mask")
                    })? - 1));
            }
            match self.matching(|name| name.to_lowercase() == written.to_lowercase()) {
                0 if self.0.is_empty() => {
                    Err(item.error("project.godot names no physics layers").help("write the layer's number"))
                }
                0 => Err(item.misnamed(NameError::unknown(
                    "physics layer",
                    written,
                    self.0.iter().map(|(_, name)| &**name),
                ))),
                bits => Ok(bits),
            }
        };
        field.one_or_more()?.iter().try_fold(0, |all, item| Ok(all | bits(item)?))
    }

    /// Layers as a level file has them.
    pub fn written(&self, bits: u32) -> Value {
        let is_plain = |number: u32, name: &str| {
            name.parse::<f64>().is_err() && self.matching(|other| other.eq_ignore_ascii_case(name)) == 1 << (number - 1)
        };
        let name =
            |number| self.0.iter().find(|(own, name)| *own == number && !name.is_empty() && is_plain(number, name));
        numbers(bits).map(|number| name(number).map_or(json!(number), |(_, name)| json!(name))).collect()
    }
}

/// Bits of physics layers.
#[derive(Clone, Copy)]
pub struct Blocking {
    pub walking: u32,
    pub sight: u32,
    /// Whether an Area2D on a layer that blocks sight does so too.
    pub by_areas: bool,
}

impl Blocking {
    /// What is both a barrier and cover is a wall.
    pub fn terrain(self) -> TerrainSelectors {
        let cover = [on_layers(BODY, self.sight), on_layers(AREA, if self.by_areas { self.sight } else { 0 })].concat();
        TerrainSelectors { barrier: on_layers(BODY, self.walking), cover, ..TerrainSelectors::default() }
    }
}
