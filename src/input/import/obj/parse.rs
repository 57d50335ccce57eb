//! OBJ text to triangles. Textures, normals and materials say nothing about where one can walk, and are skipped.

use std::borrow::Cow;
use std::collections::BTreeSet;

use earcut::Earcut;
use glam::DVec3;

use crate::input::source::{Diagnostic, Source};

const MAX_VERTICES: usize = 4_000_000;
const MAX_TRIANGLES: usize = 2_000_000;
/// Of one face. Cutting it into triangles takes time in the square of this.
const MAX_CORNERS: usize = 256;
/// Far beyond any engine's world in any unit, and small enough that products of coordinates stay finite.
const MAX_COORDINATE: f64 = 1e12;
const MAX_LISTED: usize = 40;
const SMALLER_HELP: &str = "export the navigation mesh, the collision shapes or a part of the level";

/// The faces of a file, in its own coordinates.
#[derive(Debug, Default)]
pub struct Mesh {
    pub(super) vertices: Vec<DVec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// Whether a comment says that Unreal's editor wrote it.
    pub(super) is_from_unreal: bool,
    /// Of the first few objects, groups and materials, for a message to list.
    pub names: BTreeSet<String>,
    /// The names whose faces were left out.
    pub ignored: BTreeSet<String>,
}

/// Reads the faces, except those of an object, a group or a material whose name is `ignored`.
pub fn parse(source: &Source, ignored: impl Fn(&str) -> bool) -> Result<Mesh, Diagnostic> {
    let mut mesh = Mesh::default();
    let mut cutter = Cutter::default();
    // For the current object, group and material.
    let mut skipping = [false; 3];
    let mut has_faces = false;
    for (line, text) in statements(source) {
        mesh.is_from_unreal |= text.starts_with("# UnrealEd");
        let text = text.trim_start();
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let words = rest.split_whitespace().take_while(|word| !word.starts_with('#'));
        let at = |error: Diagnostic| error.at(source.origin(line, 1));
        let is = |wanted: &str| keyword.eq_ignore_ascii_case(wanted);
        if is("v") {
            mesh.add_vertex(words).map_err(at)?;
        } else if is("f") {
            has_faces = true;
            let corners = mesh.corners(words).map_err(at)?;
            if skipping == [false; 3] {
                cutter.cut(&mut mesh, &corners).map_err(at)?;
            }
        } else if let Some(slot) = ["o", "g", "usemtl"].into_iter().position(is) {
            let name = rest.trim();
            skipping[slot] = ignored(name);
            mesh.ignored.extend(skipping[slot].then(|| name.to_owned()));
            mesh.names.extend((mesh.names.len() < MAX_LISTED && !name.is_empty()).then(|| format!("{name:.80}")));
            // A group ends with its object.
            skipping[1] &= slot != 0;
        } else if is("surf") {
            let refusal = Diagnostic::new("free-form surfaces are not supported");
            return Err(at(refusal.help("export the level as polygons")));
        } else if keyword.starts_with(|c: char| !c.is_ascii_alphabetic() && c != '#') {
            let refusal = Diagnostic::new("this is not a line of a Wavefront OBJ file");
            return Err(at(refusal.help("a line starts with a word such as `v` or `f`; export the mesh again")));
        }
    }
    let (message, help) = match (has_faces, mesh.triangles.is_empty()) {
        (false, _) => ("the file has no faces", "export the level or its navigation mesh as polygons, in `f` lines"),
        (true, true) => ("every face of the mesh is ignored", "take some names out of `ignore`"),
        (true, false) => return Ok(mesh),
    };
    Err(Diagnostic::new(message).in_file(&source.path).help(help))
}

/// Each line that is not blank. A vertex or a face that ends in a backslash goes on in the next line.
fn statements(source: &Source) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut lines = source.lines().filter(|(_, line)| !line.is_empty());
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let mut text = Cow::Borrowed(line);
        // A comment or a name may end in a folder's backslash.
        while text.ends_with('\\') && line.trim_start().starts_with(['v', 'V', 'f', 'F']) && !line.contains('#') {
            let text = text.to_mut();
            text.pop();
            text.extend([" ", lines.next().map_or("", |(_, next)| next)]);
        }
        Some((number, text))
    })
}

impl Mesh {
    /// A weight or a colour may follow the three coordinates.
    fn add_vertex<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Result<(), Diagnostic> {
        let mut coordinate = || match words.next().map(|word| (word, word.parse::<f64>())) {
            Some((_, Ok(number))) if number.abs() <= MAX_COORDINATE => Ok(number),
            Some((word, _)) if word.contains(',') => {
                let help =
                    "export with a point for decimals; in C#, format numbers with `CultureInfo.InvariantCulture`";
                Err(Diagnostic::new(format!("`{word:.40}` has a comma in its number")).help(help))
            }
            Some((word, _)) => Err(Diagnostic::new(format!("a coordinate cannot be `{word:.40}`"))
                .help(format!("write a number from -{MAX_COORDINATE:e} to {MAX_COORDINATE:e}"))),
            None => Err(Diagnostic::new("this vertex has fewer than three coordinates")
                .help("write `v x y z`, or check that the file is whole")),
        };
        let vertex = DVec3::new(coordinate()?, coordinate()?, coordinate()?);
        if self.vertices.len() == MAX_VERTICES {
            return Err(Diagnostic::new(format!("the mesh has more than {MAX_VERTICES} vertices")).help(SMALLER_HELP));
        }
        self.vertices.push(vertex);
        Ok(())
    }

    /// Corners are written `v`, `v/vt`, `v//vn` or `v/vt/vn`, counted from 1 or back from the latest vertex.
    fn corners<'a>(&self, words: impl Iterator<Item = &'a str>) -> Result<Vec<u32>, Diagnostic> {
        let count = self.vertices.len() as i64;
        let corner = |word: &str| match word.split('/').next().unwrap_or(word).parse::<i64>() {
            Ok(number) if (1..=count).contains(&number) => Ok(number as u32 - 1),
            Ok(number) if (-count..0).contains(&number) => Ok((count + number) as u32),
            _ => Err(Diagnostic::new(format!("this face names vertex `{word:.40}`, and {count} come before it"))
                .help("vertices are counted from 1, and come before the faces that use them")),
        };
        let corners = words.take(MAX_CORNERS + 1).map(corner).collect::<Result<Vec<_>, _>>()?;
        if !(3..=MAX_CORNERS).contains(&corners.len()) {
            return Err(Diagnostic::new(format!("a face must have from 3 to {MAX_CORNERS} corners"))
                .help("export the mesh as triangles, or check that the file is whole"));
        }
        Ok(corners)
    }
}

/// Cuts faces into triangles that cover the same ground and face the same way, even where a face is concave.
#[derive(Default)]
struct Cutter {
    earcut: Earcut<f64>,
    indices: Vec<usize>,
}

impl Cutter {
    fn cut(&mut self, mesh: &mut Mesh, corners: &[u32]) -> Result<(), Diagnostic> {
        if mesh.triangles.len() + corners.len() - 2 > MAX_TRIANGLES {
            return Err(Diagnostic::new(format!("the mesh has more than {MAX_TRIANGLES} triangles")).help(SMALLER_HELP));
        }
        let point = |corner: u32| mesh.vertices[corner as usize];
        let normal_of = |[a, b, c]: [u32; 3]| (point(b) - point(a)).cross(point(c) - point(a));
        let fan = || corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
        let normal: DVec3 = fan().map(normal_of).sum();
        if fan().all(|triangle| normal_of(triangle).dot(normal) >= 0.0) {
            mesh.triangles.extend(fan());
            return Ok(());
        }
        let dropped = normal.abs().max_position();
        let flat = corners.iter().map(|&corner| [1, 2].map(|next| point(corner)[(dropped + next) % 3]));
        self.earcut.earcut(flat, &[], &mut self.indices);
        mesh.triangles.extend(self.indices.chunks_exact(3).map(|ear| {
            let [a, b, c] = [0, 1, 2].map(|at| corners[ear[at]]);
            if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
        }));
        Ok(())
    }
}
