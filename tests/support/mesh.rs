//! OBJ meshes.

use super::folder::Folder;
use crate::input::{self, Diagnostic, Loaded};
use crate::world::{Grid, Level};

/// A start and a goal half a metre in from the origin, with Y up.
pub const OBJECTIVES: &str = "intruder: {starts: [[0.5, 0.5]], goals: [[0.5, 0.5]]}";

/// Faces in metres: x right, y up, and z down the picture.
#[derive(Default, Clone)]
pub struct Scene(pub Vec<Vec<[f64; 3]>>);

impl Scene {
    /// Rising from `y[0]` at its left to `y[1]` at its right.
    pub fn ramp(mut self, x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Self {
        self.0.push(vec![[x[0], y[0], z[0]], [x[0], y[0], z[1]], [x[1], y[1], z[1]], [x[1], y[1], z[0]]]);
        self
    }

    pub fn floor(self, x: [f64; 2], y: f64, z: [f64; 2]) -> Self {
        self.ramp(x, [y, y], z)
    }

    pub fn block(self, x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Self {
        let mut scene = self.floor(x, y[1], z).floor([x[1], x[0]], y[0], z);
        let ring = [[x[0], z[0]], [x[0], z[1]], [x[1], z[1]], [x[1], z[0]], [x[0], z[0]]];
        for side in ring.windows(2) {
            let [[ax, az], [bx, bz]] = [side[0], side[1]];
            scene.0.push(vec![[ax, y[0], az], [bx, y[0], bz], [bx, y[1], bz], [ax, y[1], az]]);
        }
        scene
    }

    /// A sphere about the origin that is seen from inside, or only as many of its 15 rings as are kept from the top.
    pub fn sky(mut self, radius: f64, rings: u8) -> Self {
        let point = |ring: u8, side: u8| {
            let (down, round) = ((12.0 * f64::from(ring)).to_radians(), (15.0 * f64::from(side % 24)).to_radians());
            [down.sin() * round.cos(), down.cos(), down.sin() * round.sin()].map(|at| (at * radius * 1e4).round() / 1e4)
        };
        for (ring, side) in (0..rings).flat_map(|ring| (0..24).map(move |side| (ring, side))) {
            self.0.push(vec![
                point(ring, side),
                point(ring + 1, side),
                point(ring + 1, side + 1),
                point(ring, side + 1),
            ]);
        }
        self
    }

    pub fn reversed(mut self) -> Self {
        self.0.iter_mut().for_each(|face| face.reverse());
        self
    }

    pub fn written(&self, vertex: impl Fn([f64; 3]) -> [f64; 3]) -> String {
        let face = |corners: &Vec<[f64; 3]>| {
            let lines = corners.iter().map(|&corner| vertex(corner)).map(|[x, y, z]| format!("v {x} {y} {z}\n"));
            let numbers: String = (1..=corners.len()).rev().map(|back| format!(" -{back}")).collect();
            format!("{}f{numbers}\n", lines.collect::<String>())
        };
        self.0.iter().map(face).collect()
    }

    pub fn text(&self) -> String {
        self.written(|corner| corner)
    }

    /// Its rows, parted by spaces, without the wall that runs round every mesh.
    #[track_caller]
    pub fn rows(&self, settings: &str) -> String {
        rows(&load(self.text(), &format!("obj: {{{settings}}}\n{OBJECTIVES}")).unwrap().value.grid)
    }
}

pub fn rows(grid: &Grid) -> String {
    let drawing = grid.drawing();
    let inner = drawing.lines().skip(1).take(grid.height() - 2).map(|row| &row[1..row.len() - 1]);
    inner.collect::<Vec<_>>().join(" ")
}

pub fn load(mesh: impl AsRef<[u8]>, rest: &str) -> Result<Loaded<Level>, Diagnostic> {
    let folder = Folder::new();
    folder.write("mesh.OBJ", mesh);
    input::load_level(&folder.write("level.yaml", format!("map: mesh.OBJ\n{rest}")))
}
