//! A level's `png` section: what the colours of its picture mean.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::colour::Rgba;
use super::decode::{Bitmap, decode};
use super::guess::{guess_legend, guess_pixels_per_cell, is_inside_out};
use super::legend::{ColourMeaning, Legend, Meaning};
use super::paint::paint;
use crate::input::import::scene::TERRAIN;
use crate::input::import::{LevelMap, MapFormat, MapGuess, MapImporter, MapSection};
use crate::input::source::{Diagnostic, Reader};
use crate::input::yaml::{Field, KeySpec, KeyTable, inline, keys};
use crate::world::Terrain;

struct PictureSettings {
    legend: Legend,
    pixels_per_cell: Option<u32>,
}

static KEYS: KeyTable<PictureSettings> = keys! {
    legend => legend.entries: ValueSpec::new(LEGEND.schema(), entries),
        "colours such as \"#000000\", by what they mean";
    pixels_per_cell: count_in(1..=MAX_PIXELS_PER_CELL).map(Some), "pixels along one cell";
    antialiased => legend.antialiased: switch(), "take a mix of two colours at an edge for the nearer one";
    tolerance => legend.tolerance: count_in(0..=255), "how far a pixel may be from a colour, in any channel";
};

static LEGEND: KeyTable = keys! {
    ..Meaning::ALL.iter().map(|meaning| {
        let hex = json!({"type": "string", "pattern": r"^\s*#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\s*$"});
        let colour = either(hex, word(&["transparent"]));
        let about = TERRAIN.about(meaning.name()).map_or(format!("each patch is a {meaning}"), str::to_owned);
        KeySpec::new(meaning.name(), either(colour.clone(), with(list(colour), "type", "array")), &about)
    });
};

const MAX_PIXELS_PER_CELL: u32 = 1024;
const COLOUR_HELP: &str = "write \"#rrggbb\" in quotes, since a bare `#` starts a comment, or `transparent`";

pub struct Png;

impl MapImporter for Png {
    fn format(&self) -> MapFormat {
        MapFormat {
            name: "PNG",
            noun: "a PNG picture",
            extensions: &["png"],
            related_extensions: &["jpg", "jpeg", "bmp", "gif", "webp", "psd"],
            related_help: "save the picture as a .png",
            section: Some(MapSection {
                key: "png",
                about: "what the picture's colours mean",
                schema: || KEYS.schema(),
            }),
            ..MapFormat::default()
        }
    }

    fn read(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<LevelMap, Diagnostic> {
        let picture = open(reader, path)?;
        let section = root.get("png").unwrap_or_else(|| root.towards("map"));
        let PictureSettings { legend, pixels_per_cell } = settings(root, Legend::default())?;
        if legend.entries.is_empty() {
            let (listing, legend) =
                guess_legend(&picture).map_or_else(|offer| (offer.listing, offer.legend), |whole| (Vec::new(), whole));
            let line = inline(&written(&legend, Some(guess_pixels_per_cell(&picture, &legend))).into());
            let refusal = section.error("the level does not say what the picture's colours mean").details(listing);
            return Err(refusal.help(format!("add a line such as `png: {line}`")));
        }
        let pixels_per_cell = pixels_per_cell.unwrap_or(1);
        let painted = paint(&picture, &legend, pixels_per_cell as usize).map_err(|error| error.at(section.origin()))?;

        let unused = legend
            .entries
            .iter()
            .zip(&painted.is_used)
            .filter(|&(entry, &is_used)| !is_used && entry.meaning.is_mark());
        for (ColourMeaning { colour, meaning }, _) in unused {
            let warning = section.towards("legend").towards(meaning.name());
            let warning = warning.error(format!("no pixel is {colour}, so it marks no {meaning}"));
            reader.warn(warning.help("check the colour, and that the picture was saved"));
        }
        if !painted.grid.cells().contains(&Terrain::Wall) {
            reader.warn(
                section.error("the level has no walls").help("check `wall` in the legend, and `pixels_per_cell`"),
            );
        }
        Ok(LevelMap { cell_pixels: Some(pixels_per_cell as f32), marks: painted.marks, ..LevelMap::new(painted.grid) })
    }

    fn guess(&self, reader: &mut Reader, path: &Path, root: &Field) -> Result<MapGuess, Diagnostic> {
        let picture = open(reader, path)?;
        let mut notes = Vec::new();
        let PictureSettings { mut legend, mut pixels_per_cell } = settings(root, Legend::default())?;
        if legend.entries.is_empty() {
            let guessed = guess_legend(&picture).map_err(|offer| {
                let error = Diagnostic::new("cannot tell what the picture's colours mean").details(offer.listing);
                let line = format!("png: {}", inline(&written(&offer.legend, None).into())).replace('"', "'");
                let meanings: Vec<&str> = Meaning::ALL.iter().map(|meaning| meaning.name()).collect();
                error.in_file(path).help(format!(
                    "move each colour to its meaning, of {}, and add this: --with \"{line}\"",
                    meanings.join(", ")
                ))
            })?;
            legend = Legend { entries: guessed.entries.clone(), ..settings(root, guessed)?.legend };
            if is_inside_out(&picture, &legend) {
                reader.warn(inside_out(legend.clone()).in_file(path));
            }
            let entries: Vec<String> =
                legend.entries.iter().map(|entry| format!("{} {}", entry.colour, entry.meaning)).collect();
            notes.push(format!("guessed the legend: {}", entries.join(", ")));
            notes.extend(legend.antialiased.then(|| "took the other colours for smoothed edges".to_owned()));
            notes.extend((legend.tolerance > 0).then(|| format!("let colours be off by up to {}", legend.tolerance)));
        }
        if pixels_per_cell.is_none() {
            let pixels = guess_pixels_per_cell(&picture, &legend).min(MAX_PIXELS_PER_CELL as usize);
            let (width, height) = (picture.extent.width, picture.extent.height);
            notes.push(format!("guessed cells of {pixels} by {pixels} pixels, in a picture of {width} by {height}"));
            pixels_per_cell = Some(pixels as u32);
        }
        if root.get("cell_size").is_none() {
            notes.push("a picture has no scale, so a cell was taken to be 1 m; check `cell_size`".into());
        }
        let section = written(&legend, pixels_per_cell.map(|pixels| pixels as usize));
        Ok(MapGuess { keys: Map::from_iter([("png".to_owned(), section.into())]), notes })
    }
}

fn inside_out(mut legend: Legend) -> Diagnostic {
    for ColourMeaning { meaning, .. } in &mut legend.entries {
        *meaning = match *meaning {
            Meaning::Wall => Meaning::Floor,
            Meaning::Floor => Meaning::Wall,
            other => other,
        };
    }
    let line = inline(&written(&legend, None).into()).replace('"', "'");
    Diagnostic::new("the marks lie in what was taken for wall, so the level may be inside out")
        .help(format!("to swap wall and floor, add --with \"png: {line}\""))
}

fn open(reader: &mut Reader, path: &Path) -> Result<Bitmap, Diagnostic> {
    decode(&reader.bytes(path)?).map_err(|error| error.in_file(path))
}

/// Applies the `png` section of a level, if it has one.
fn settings(root: &Field, legend: Legend) -> Result<PictureSettings, Diagnostic> {
    let defaults = PictureSettings { legend, pixels_per_cell: None };
    let Some(section) = root.get("png") else { return Ok(defaults) };
    KEYS.read(&section, defaults)
}

fn entries(field: &Field) -> Result<Vec<ColourMeaning>, Diagnostic> {
    let record = LEGEND.check(field)?;
    let mut entries: Vec<ColourMeaning> = Vec::new();
    for (colours, meaning) in Meaning::ALL.iter().filter_map(|&meaning| Some((record.get(meaning.name())?, meaning))) {
        for field in if colours.is_empty() { vec![colours.clone()] } else { colours.one_or_more()? } {
            let colour = field.as_text().and_then(|text| Rgba::parse(text.trim()));
            let colour = colour.ok_or_else(|| field.expected("a colour").help(COLOUR_HELP))?;
            if let Some(ColourMeaning { meaning: earlier, .. }) = entries.iter().find(|entry| entry.colour == colour) {
                return Err(field.error(format!("{colour} already means {earlier}")).help("give it one meaning"));
            }
            if entries.len() == Legend::MAX_COLOURS {
                let refusal = field.error(format!("the legend has more than {} colours", Legend::MAX_COLOURS));
                return Err(refusal.help("let one stand for those near it, with `tolerance`"));
            }
            entries.push(ColourMeaning { colour, meaning });
        }
    }
    Ok(entries)
}

/// The keys of a `png` section.
fn written(legend: &Legend, pixels_per_cell: Option<usize>) -> Map<String, Value> {
    let colours = |meaning: &Meaning| {
        let own = legend.entries.iter().filter(|entry| entry.meaning == *meaning).map(|entry| entry.colour.to_string());
        match &own.collect::<Vec<_>>()[..] {
            [] if matches!(meaning, Meaning::Wall | Meaning::Floor) => json!([]),
            [] => Value::Null,
            [only] => json!(only),
            several => json!(several),
        }
    };
    let keys = [
        ("legend", Meaning::ALL.iter().map(|meaning| (meaning.name(), colours(meaning))).collect()),
        ("pixels_per_cell", json!(pixels_per_cell)),
        ("antialiased", json!(legend.antialiased.then_some(true))),
        ("tolerance", json!((legend.tolerance > 0).then_some(legend.tolerance))),
    ];
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
