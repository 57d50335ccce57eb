//! A level's `obj` section: how its mesh becomes a floor, and its points in the engine's world.

use std::path::Path;

use serde_json::{Map, json};

use super::parse::parse;
use crate::brain::NameError;
use crate::input::import::mesh::{
    Axes, Axis, DRAFT_CELL_SIZE, Engine, Faces, Floors, HeightField, Mesh, MeshKind, MeshSettings, WALKING, axes_of,
    cell_size, floor_plan, guess_axes, guess_clockwise, guess_height, guess_site, lay_out, with_walking_defaults,
};
use crate::input::import::scene::is_like;
use crate::input::import::{LevelMap, MapFormat, MapGuess, MapImporter, MapSection};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeyTable, keys, parse_number};

static KEYS: KeyTable<MeshSettings> = keys! {
    "engine": choice(Engine::ALL), "whose world coordinates the level's points are in";
    up => axes.up: ValueSpec::new(word(&[Axis::Y, Axis::Z]), up), "the file's up axis";
    unit => axes.unit: ValueSpec::new(either(word(&UNITS.map(|(name, _)| name)), number_in(UNIT_LENGTHS)), unit),
        "the file's unit, by name or in metres";
    mirror => axes.mirror: ValueSpec::new(one_or_more(word(Axis::ALL)), |field| field.choices()),
        "the file's axes that its exporter negated";
    kind: choice(MeshKind::ALL).map(Some), "what the faces stand for; geometry if the mesh has walls";
    clockwise: switch(), "the corners of a face go clockwise, seen from its front";
    "ignore": one_or_more(text()), "objects, groups and materials to leave out; `*` stands for any text";
    ..WALKING.unbound();
};

const UNIT_LENGTHS: std::ops::RangeInclusive<f64> = 0.0001..=1000.0;
/// In metres.
const UNITS: [(&str, f64); 5] = [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("ft", 0.3048), ("in", 0.0254)];
const MAX_IGNORED: usize = 64;
/// A mesh with fewer cells of floor than this was probably read with the wrong settings.
const FEWEST_CELLS: usize = 4;

pub struct Obj;

impl MapImporter for Obj {
    fn format(&self) -> MapFormat {
        let schema = || with_walking_defaults(KEYS.schema());
        MapFormat {
            name: "OBJ",
            noun: "an OBJ mesh",
            extensions: &["obj"],
            section: Some(MapSection { key: "obj", about: "how the mesh becomes a floor", schema }),
            ..MapFormat::default()
        }
    }

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        let mesh = open(reader, path, root)?;
        let settings = settings(root, &mesh, Axes::new(None), 1.0)?;
        let origin = || root.get("obj").unwrap_or_else(|| root.towards("map")).origin();
        let plan = floor_plan(&mesh, None, &settings).map_err(|error| error.at(origin()))?;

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
        LevelMap::from_plan(plan, None, root)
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
        let faces = Faces::new(&mesh, &settings);
        // With a height given there is nothing left to guess, and reading the level makes the refusal.
        let field = HeightField::new(&faces)
            .or_else(|error| if is_height_given { Ok(None) } else { Err(error.in_file(path)) })?;
        let floors = field.as_ref().map(|field| Floors::new(field, &faces.heights()));
        let plan = floors.as_ref().and_then(|floors| lay_out(&faces, floors, None, &settings).ok());
        if let Some(plan) = plan.filter(|plan| plan.floors.len() > 1 && !plan.links.is_empty()) {
            notes.extend(plan.summary());
            section["height"] = json!(settings.height);
        } else if !is_height_given {
            let storeys = floors.map(|floors| guess_height(&floors, &settings.axes)).unwrap_or_default();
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
fn settings(root: &Field, mesh: &Mesh, axes: Axes, usual_cell: f64) -> Result<MeshSettings, Diagnostic> {
    let mut settings = MeshSettings::new(axes, cell_size(root, usual_cell)?, "obj");
    let section = root.read("obj", |section| KEYS.check(section))?;
    if let Some(section) = &section {
        if let Some(engine) = section.read("engine", Field::choice)? {
            settings.axes = Axes { up: settings.axes.up, ..axes_of(mesh, engine) };
        }
        KEYS.fill(section, &mut settings)?;
        WALKING.fill(section, &mut settings)?;
    }
    if section.is_none_or(|section| section.get("clockwise").is_none()) {
        settings.clockwise = guess_clockwise(mesh, &settings.axes);
    }
    Ok(settings)
}

fn up(field: &Field) -> Result<Axis, Diagnostic> {
    let up = Some(field.choice()?).filter(|&axis| axis != Axis::X);
    up.ok_or_else(|| field.error("no engine has X up").help("write `y` or `z`"))
}

fn unit(field: &Field) -> Result<f64, Diagnostic> {
    let text = field.name()?;
    let named = UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, metres)| metres);
    let metres = named.or_else(|| parse_number(text).ok()).ok_or_else(|| {
        field.expected("a unit").help("write m, cm, mm, ft or in, or the unit's length in metres, such as 0.5")
    })?;
    field.within(metres, UNIT_LENGTHS)
}
