//! A level's `obj` section: how its mesh becomes a floor, and its points in the engine's world.

use std::path::Path;

use glam::DVec3;
use serde_json::{Map, Value, json};

use super::axes::{Axes, Axis, Engine};
use super::guess::{axes_of, guess_axes, guess_clockwise, guess_height, guess_site};
use super::height_field::Faces;
use super::parse::{Mesh, parse};
use super::plan::{FloorPlan, floor_plan};
use super::settings::{MeshKind, MeshSettings};
use crate::brain::NameError;
use crate::input::import::coordinates::Coordinates;
use crate::input::import::scene::is_like;
use crate::input::import::{LevelMap, MapFormat, MapGuess, MapImporter, MapSection};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeyTable, keys, parse_number, with_defaults};
use crate::world::{Grid, Point};

static KEYS: KeyTable<MeshSettings> = keys! {
    "engine": choice(Engine::ALL), "whose world coordinates the level's points are in";
    up => axes.up: ValueSpec::new(word(&[Axis::Y, Axis::Z]), up), "the file's up axis";
    unit => axes.unit: ValueSpec::new(either(word(&UNITS.map(|(name, _)| name)), number_in(UNIT_LENGTHS)), unit),
        "the file's unit, by name or in metres";
    mirror => axes.mirror: ValueSpec::new(one_or_more(word(Axis::ALL)), |field| field.choices()),
        "the file's axes that its exporter negated";
    kind: choice(MeshKind::ALL).map(Some), "what the faces stand for; geometry if the mesh has walls";
    clockwise: switch(), "the corners of a face go clockwise, seen from its front";
    height: ValueSpec::new(tuple(number(), 2..=2), height).map(Some),
        "the lowest and highest floor to keep, in the world's unit";
    area: ValueSpec::new(tuple(tuple(number(), 2..=2), 2..=2), area).map(Some),
        "opposite corners of the part to keep, along the ground";
    "ignore": one_or_more(text()), "objects, groups and materials to leave out; `*` stands for any text";
    slope: number_in(0.0..=80.0), "the steepest floor (deg)";
    step: number_in(0.0..=10.0), "the highest step that is walked (m)";
    headroom: number_in(0.3..=10.0), "the least space above a floor (m)";
    radius: number_in(0.0..=5.0), "how far a body keeps from walls (m)";
    eye_height: number_in(0.1..=10.0), "what is lower than this is seen over (m)";
};

const UNIT_LENGTHS: std::ops::RangeInclusive<f64> = 0.0001..=1000.0;
/// In metres.
const UNITS: [(&str, f64); 5] = [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("ft", 0.3048), ("in", 0.0254)];
const MAX_IGNORED: usize = 64;
/// How many metres below and above the floor a point may be. An actor's origin is often at its middle or its eyes.
const ON_THE_FLOOR: std::ops::RangeInclusive<f64> = -1.0..=2.0;
/// What `init` chooses: small enough for a door, in metres.
const DRAFT_CELL_SIZE: f64 = 0.5;
/// A mesh with fewer cells of floor than this was probably read with the wrong settings.
const FEWEST_CELLS: usize = 4;

pub struct Obj;

impl MapImporter for Obj {
    fn format(&self) -> MapFormat {
        MapFormat {
            name: "OBJ",
            noun: "an OBJ mesh",
            extensions: &["obj"],
            related_extensions: &["fbx", "gltf", "glb"],
            related_help: "export the mesh as a Wavefront .obj",
            section: Some(MapSection { key: "obj", about: "how the mesh becomes a floor", schema }),
            ..MapFormat::default()
        }
    }

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        let mesh = open(reader, path, root)?;
        let settings = settings(root, &mesh, Axes::new(None), 1.0)?;
        let origin = || root.get("obj").unwrap_or_else(|| root.towards("map")).origin();
        let plan = floor_plan(&mesh, &settings).map_err(|error| error.at(origin()))?;

        let (guessed, is_given) = (guess_axes(&mesh), |key| root.get("obj").is_some_and(|obj| obj.get(key).is_some()));
        let problem = match () {
            _ if guessed.up != settings.axes.up && !is_given("up") => {
                Some(("looks as if Z were up", "write `up: z` or `up: y`"))
            }
            _ if guessed.unit < settings.axes.unit && !is_given("unit") => {
                Some(("looks as if it were in centimetres", "write `unit: cm` or `unit: m`"))
            }
            _ if plan.grid.walkable() < FEWEST_CELLS => {
                Some(("has next to no floor", "check `unit`, `up` and `height`"))
            }
            // Every plan has one cell of wall all round.
            _ if plan.grid.walkable() == (plan.grid.width() - 2) * (plan.grid.height() - 2) => Some((
                "gives a bare rectangle of floor, so the level has no walls",
                "check that the walls were exported, and then `unit`, `up` and `height`",
            )),
            _ => None,
        };
        if let Some((fault, fix)) = problem {
            reader.warn(Diagnostic::new(format!("the mesh {fault}")).at(origin()).help(format!("{fix} under `obj`")));
        }
        let grid = plan.grid.clone();
        Ok(LevelMap { frame: Box::new(plan), ..LevelMap::new(grid) })
    }

    fn guess(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<MapGuess, Diagnostic> {
        let mesh = open(reader, path, root)?;
        let mut settings = settings(root, &mesh, guess_axes(&mesh), DRAFT_CELL_SIZE)?;
        let is_height_given = settings.height.is_some();
        let site = guess_site(&mesh, &settings.axes).filter(|_| settings.area.is_none());
        if let Some((area, height)) = site {
            (settings.area, settings.height) = (Some(area), settings.height.or(Some(height)));
        }
        let kind = *settings.kind.insert(Faces::new(&mesh, &settings).kind);
        let Axes { engine, up, unit, ref mirror } = settings.axes;
        let unit = UNITS.iter().find(|&&(_, metres)| metres == unit).map_or(json!(unit), |(name, _)| json!(name));
        let mut section = json!({"engine": engine, "up": up, "unit": unit, "kind": kind});
        let mut notes = vec![format!(
            "took the mesh for {}, with {up} up and a unit of {} m, and cut it into cells of {} m",
            if kind == MeshKind::Geometry { "level geometry" } else { "a navigation mesh" },
            settings.axes.unit,
            settings.cell_size
        )];
        notes.push(match engine {
            Some(engine) => format!("points are in {engine}'s world coordinates"),
            None => {
                "points are in the file's own coordinates; for an engine's, add --with \"obj: {engine: NAME}\"".into()
            }
        });
        if !mirror.is_empty() {
            section["mirror"] = json!(mirror);
        }
        notes.extend(mesh.had_sky.then(|| "left out a sky, which stands far off around the level".to_owned()));
        if let Some((area, _)) = site {
            section["area"] = json!(area);
            notes.push(format!("the mesh reaches far beyond its walls, so only `area: {area:?}` around them was kept"));
        }
        if !is_height_given {
            let storeys = guess_height(&mesh, &settings).map_err(|error| error.in_file(path))?;
            for (at, storey) in storeys.iter().enumerate() {
                let lead = if at == 0 { "floors overlap, so one storey was kept:" } else { "  or choose instead" };
                let [low, high] = storey.height;
                notes.push(format!("{lead} `height: [{low}, {high}]`, with {:.0} m² of connected floor", storey.area));
            }
            section["height"] = json!(storeys.first().map(|storey| storey.height).or(settings.height));
        }
        let keys = [("cell_size", json!(settings.cell_size)), ("obj", section)];
        Ok(MapGuess { keys: Map::from_iter(keys.map(|(key, value)| (key.to_owned(), value))), notes })
    }
}

fn open(reader: &mut Reader, path: &Path, root: &Field) -> Result<Mesh, Diagnostic> {
    let ignore = root.get("obj").and_then(|section| section.get("ignore"));
    let fields = ignore.map_or(Ok(Vec::new()), |ignore| ignore.at_most(MAX_IGNORED)?.one_or_more())?;
    let patterns = fields.iter().map(Field::name).collect::<Result<Vec<_>, Diagnostic>>()?;
    let mesh = parse(&reader.read_loosely(path)?, |name| patterns.iter().any(|pattern| is_like(pattern, name)))?;
    let is_idle = |pattern: &str| !mesh.ignored.iter().any(|name| is_like(pattern, name));
    match fields.iter().zip(&patterns).find(|(_, pattern)| is_idle(pattern)) {
        None => Ok(mesh),
        Some((field, _)) => {
            let names = mesh.names.iter().map(String::as_str);
            Err(field.misnamed(NameError::unknown("object, group or material", field.name()?, names)))
        }
    }
}

/// Applies a level's `cell_size` and its `obj` section to the given defaults.
fn settings(root: &Field, mesh: &Mesh, axes: Axes, cell_size: f64) -> Result<MeshSettings, Diagnostic> {
    let cell_size = root.get("cell_size").map_or(Ok(cell_size), |field| field.number_in(0.01..=100.0))?;
    let mut settings = MeshSettings::new(axes, cell_size);
    let section = root.read("obj", |section| KEYS.check(section))?;
    if let Some(section) = &section {
        if let Some(engine) = section.read("engine", Field::choice)? {
            settings.axes = Axes { up: settings.axes.up, ..axes_of(mesh, engine) };
        }
        KEYS.fill(section, &mut settings)?;
    }
    if section.is_none_or(|section| section.get("clockwise").is_none()) {
        settings.clockwise = guess_clockwise(mesh, &settings.axes);
    }
    Ok(settings)
}

fn schema() -> Value {
    let MeshSettings { slope, step, headroom, radius, eye_height, .. } = MeshSettings::new(Axes::new(None), 1.0);
    let defaults =
        json!({"slope": slope, "step": step, "headroom": headroom, "radius": radius, "eye_height": eye_height});
    with_defaults(KEYS.schema(), &defaults)
}

fn up(field: &Field) -> Result<Axis, Diagnostic> {
    let up = Some(field.choice()?).filter(|&axis| axis != Axis::X);
    up.ok_or_else(|| field.error("no engine has X up").help("write `y` or `z`"))
}

fn height(field: &Field) -> Result<[f64; 2], Diagnostic> {
    let help = "write `[low, high]`, the lower first, with a point for decimals";
    let height = Some(pair(field, help, coordinate)?).filter(|[low, high]| low <= high);
    height.ok_or_else(|| field.error("the heights are the wrong way round").help(help))
}

fn area(field: &Field) -> Result<[[f64; 2]; 2], Diagnostic> {
    let help = "write two opposite corners along the ground, as in `[[0, 0], [40, 25]]`";
    pair(field, help, |corner| pair(corner, help, coordinate))
}

fn unit(field: &Field) -> Result<f64, Diagnostic> {
    let text = field.name()?;
    let named = UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, metres)| metres);
    let metres = named.or_else(|| parse_number(text).ok()).ok_or_else(|| {
        field.expected("a unit").help("write m, cm, mm, ft or in, or the unit's length in metres, such as 0.5")
    })?;
    field.within(metres, UNIT_LENGTHS)
}

fn coordinate(field: &Field) -> Result<f64, Diagnostic> {
    field.number_in(-1e12..=1e12)
}

fn pair<T>(field: &Field, help: &str, read: impl Fn(&Field) -> Result<T, Diagnostic>) -> Result<[T; 2], Diagnostic> {
    match field.items().as_deref() {
        Ok([first, second]) => Ok([read(first)?, read(second)?]),
        _ => Err(field.expected("a pair").help(help)),
    }
}

impl Coordinates for FloorPlan {
    fn read(&self, field: &Field) -> Result<Point, Diagnostic> {
        let ground = if self.axes.world_up() == Axis::Z { "[x, y]" } else { "[x, z]" };
        let (place, has_height) = match field.items().as_deref() {
            Ok([x, y, z]) => (DVec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?), true),
            Ok([first, second]) => (self.axes.on_ground([coordinate(first)?, coordinate(second)?]), false),
            _ => {
                let help = format!("write the world's `[x, y, z]` or `{ground}`, each in brackets of its own");
                return Err(field.expected("a point").help(help));
            }
        };
        let (point, above) = self.locate(place);
        let (column, row) = Grid::cell_of(point);
        let last = [self.grid.width() - 1, self.grid.height() - 1];
        if !(-2..=last[0] as i32 + 2).contains(&column) || !(-2..=last[1] as i32 + 2).contains(&row) {
            let [from, to] = [[0.0; 2], last.map(|cell| cell as f32)].map(|corner| self.world(corner));
            let refusal =
                field.error(format!("`{}` is outside the floor, which lies from {from:?} to {to:?}", field.path()));
            return Err(
                refusal.help("points are in world coordinates; check `engine`, `mirror` and `height` under `obj`")
            );
        }
        if has_height && !ON_THE_FLOOR.contains(&above) {
            let (metres, side) = ((above.abs() * 10.0).round() / 10.0, if above > 0.0 { "above" } else { "below" });
            let help =
                format!("check `height` and `engine` under `obj`; to put it on this floor anyway, write `{ground}`");
            return Err(field.error(format!("`{}` is {metres} m {side} the floor", field.path())).help(help));
        }
        Ok(point)
    }

    fn write(&self, point: Point) -> Value {
        json!(self.world(point))
    }

    fn has_open_edge(&self) -> bool {
        self.has_open_edge
    }

    fn is_world(&self) -> bool {
        true
    }
}
