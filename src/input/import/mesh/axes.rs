//! The three ways to name a place: as the file has it, as the engine shows it, and on the plan.
//!
//! On the plan, `x` runs right and `y` down the picture, seen from above, and `z` is the height, all in metres.

use glam::DVec3;

use crate::brain::named_enum;

named_enum! {
    /// Whose world coordinates a level's points are in.
    pub enum Engine as "engine" {
        Unreal = "unreal",
        Unity = "unity",
        Godot = "godot",
        Bevy = "bevy",
        Blender = "blender",
    }
}

named_enum! {
    pub enum Axis as "axis" {
        X = "x",
        Y = "y",
        Z = "z",
    }
}

impl Engine {
    /// In metres.
    pub fn unit(self) -> f64 {
        if self == Self::Unreal { 0.01 } else { 1.0 }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Axes {
    /// With none, the world is the file's own, and right-handed.
    pub engine: Option<Engine>,
    /// In the file; never `X`.
    pub up: Axis,
    /// One unit of the file, in metres.
    pub unit: f64,
    /// The file's axes that its exporter negated.
    pub mirror: Vec<Axis>,
}

impl Axes {
    pub fn new(engine: Option<Engine>) -> Self {
        Self { engine, up: Axis::Y, unit: engine.map_or(1.0, Engine::unit), mirror: Vec::new() }
    }

    /// The axis that is up in the world.
    pub fn world_up(&self) -> Axis {
        match self.engine {
            Some(Engine::Unreal | Engine::Blender) => Axis::Z,
            Some(_) => Axis::Y,
            None => self.up,
        }
    }

    /// One unit of the world, in metres.
    pub fn world_unit(&self) -> f64 {
        self.engine.map_or(self.unit, Engine::unit)
    }

    pub(super) fn place_vertex(&self, mut vertex: DVec3) -> DVec3 {
        for &axis in Axis::ALL.iter().filter(|axis| self.mirror.contains(axis)) {
            vertex[axis as usize] = -vertex[axis as usize];
        }
        // Unreal's exporter swaps Y and Z, which makes its file right-handed. Unity's scripts keep its handedness.
        let is_left_handed = match self.engine {
            Some(Engine::Unreal) => self.up == Axis::Z,
            Some(Engine::Unity) => self.up == Axis::Y,
            _ => false,
        };
        upright(vertex, self.up, is_left_handed) * self.unit
    }

    pub fn to_plan(&self, world: DVec3) -> DVec3 {
        upright(world, self.world_up(), self.is_left_handed()) * self.world_unit()
    }

    pub fn to_world(&self, plan: DVec3) -> DVec3 {
        // Each of the four changes of axes is its own inverse, except for the one that is a rotation.
        let world = match (self.world_up(), self.is_left_handed()) {
            (Axis::Y, true) => DVec3::new(plan.x, plan.z, -plan.y),
            (up, is_left_handed) => upright(plan, up, is_left_handed),
        };
        world / self.world_unit()
    }

    /// A world point from its two coordinates along the ground.
    pub fn on_ground(&self, [first, second]: [f64; 2]) -> DVec3 {
        if self.world_up() == Axis::Z { DVec3::new(first, second, 0.0) } else { DVec3::new(first, 0.0, second) }
    }

    /// A world coordinate to the millimetre, as a file or a message shows it.
    pub fn rounded(&self, coordinate: f64) -> f64 {
        let steps = libm::pow(10.0, libm::log10(self.world_unit() * 1000.0).round().max(0.0));
        (coordinate * steps).round() / steps + 0.0
    }

    fn is_left_handed(&self) -> bool {
        matches!(self.engine, Some(Engine::Unreal | Engine::Unity))
    }
}

fn upright(DVec3 { x, y, z }: DVec3, up: Axis, is_left_handed: bool) -> DVec3 {
    match (up, is_left_handed) {
        (Axis::Z, true) => DVec3::new(x, y, z),
        (Axis::Z, false) => DVec3::new(x, -y, z),
        (_, true) => DVec3::new(x, -z, y),
        (_, false) => DVec3::new(x, z, y),
    }
}
