//! An experiment's `intruders`, read and written.

use serde_json::Value;

use super::yaml::values::{ValueSpec, percent, share_in};
use super::yaml::{Document, Field, KeySpec, KeyTable, keys, to_value};
use crate::input::source::{Diagnostic, Reader};
use crate::tuning::Registry;
use crate::world::{Intruder, Population, RouteChoice, Sneaking, Style};

/// The intruders that `fit` can write: all the players, the median one, and the weakest tenth.
pub const FITTED_NAMES: [&str; 3] = ["players", "median", "weakest"];

static FILE: KeyTable = keys! {
    "format": file_format(), "version of this file's format";
    "intruders": named(INTRUDER.schema()), "by name", required("{players: {skill: 0.4}}"), at_most(64);
};

pub static INTRUDER: KeyTable<Intruder> = keys! {
    "style": defined("style"), "how it plays; its name if that is a style, or else `sneak` if it has a `skill`";
    reaction: number_in(0.0..=10.0), "time to act on something new (s)";
    speed_variation: share_in(0.0..=0.5), "each episode scales its speeds by up to this share";
    route: choice(RouteChoice::ALL), "whether it draws among nearly quickest routes";
    takedowns: switch(), "whether it takes guards down from behind";
    ..SNEAKING.unbound();
};

/// The keys that only a sneaking style has.
static SNEAKING: KeyTable<Sneaking> = keys! {
    "skill": skill(), "from 0 to 1; the default of `reaction` and each sneaking key";
    "spread": share_in(0.0..=1.0), "standard deviation of the skills of many players, whose median is `skill`";
    "percentiles": tuple(percent(), 2..=2), "the part of those players to draw from, such as [0, 10] for the weakest tenth";
    ..Sneaking::KEYS.iter().map(|key| {
        let (values, unit) = match key.unit {
            "" => (share_in(key.range.clone()), String::new()),
            unit => (number_in(key.range.clone()), format!(" ({unit})")),
        };
        KeySpec::bound(key.name, values, &format!("when sneaking: the {}{unit}", key.about), key.field)
    });
};

const SKILL_HELP: &str = "write a skill from 0 to 1 as in `{skill: 0.3}`, or a named one as in `{style: expert}`";

/// `section` lists them, or names a file that does. One that a fit is about to write need not be there yet.
pub fn read_intruders(
    reader: &mut Reader,
    section: &Field,
    registry: &Registry,
    is_for_fit: bool,
) -> Result<Vec<Intruder>, Diagnostic> {
    let listed = |section: &Field| -> Result<Vec<Intruder>, Diagnostic> {
        section.entries()?.iter().map(|(name, field)| read_intruder(name, field, registry)).collect()
    };
    if !section.as_text().is_some_and(|text| text.contains(['.', '/', '\\'])) {
        return listed(section);
    }
    let mut intruders = Vec::new();
    if !is_for_fit || reader.file_system.is_file(&section.file_path()?) {
        let document = Document::parse(section.open(|path| reader.read(&path))?)?;
        intruders = listed(&FILE.check(&document.root())?.required("intruders"))?;
    }
    for name in FITTED_NAMES.into_iter().filter(|_| is_for_fit) {
        intruders.extend(intruders.iter().all(|known| known.name != name).then(|| Intruder::new(name, Style::Sneak)));
    }
    Ok(intruders)
}

fn read_intruder(name: &str, field: &Field, registry: &Registry) -> Result<Intruder, Diagnostic> {
    if field.as_text().is_some_and(|text| text.parse::<f64>().is_ok()) {
        return Err(field.expected("a map of keys").help(SKILL_HELP));
    }
    let record = INTRUDER.check(field)?;
    let mut intruder = Intruder::new(name, read_style(name, &record, registry)?);
    if intruder.sneaking.is_none() {
        refuse_sneaking_keys(&record, &intruder.style)?;
    }
    if let Some(skill) = record.read("skill", |field| skill().read(field))? {
        intruder = intruder.with_skill(skill);
    }
    if let Some(sneaking) = &mut intruder.sneaking {
        SNEAKING.fill(&record, sneaking)?;
    }
    INTRUDER.fill(&record, &mut intruder)?;
    intruder.population = read_population(&record)?;
    Ok(intruder)
}

fn read_population(record: &Field) -> Result<Option<Population>, Diagnostic> {
    let mut population =
        Population::new(record.read("spread", |field| share_in(0.0..=1.0).read(field))?.unwrap_or(0.0));
    if let Some(field) = record.get("percentiles") {
        record.require("spread", "0.15")?;
        match record.list("percentiles", |field| percent().read(field))?[..] {
            [first, last] if 0.0 <= first && first <= last && last <= 100.0 => population.percentiles = [first, last],
            _ => {
                let help = "write two from 0 to 100, the lower first, such as `[0, 10]` for the weakest tenth";
                return Err(field.expected("a range of percentiles").help(help));
            }
        }
    }
    Ok(Some(population).filter(|population| population.spread > 0.0))
}

fn skill() -> ValueSpec<f64> {
    let read = |field: &Field| field.within(field.share().map_err(|error| error.help(SKILL_HELP))?, 0.0..=1.0);
    ValueSpec::new(share_in(0.0..=1.0), read)
}

fn read_style(name: &str, record: &Field, registry: &Registry) -> Result<Style, Diagnostic> {
    match (record.get("style"), registry.style(name)) {
        (None, Ok(namesake)) => Ok(namesake),
        (None, Err(_)) if record.get("skill").is_some() => Ok(Style::Sneak),
        _ => {
            let help = "add `style: cautious`, or a skill from 0 to 1 such as `skill: 0.3`";
            let style = record.require("style", "cautious").map_err(|error| error.help(help))?;
            style.found_by(|name| registry.style(name)).map_err(Diagnostic::unregistered)
        }
    }
}

fn refuse_sneaking_keys(record: &Field, style: &Style) -> Result<(), Diagnostic> {
    let Some((key, field)) = SNEAKING.names().into_iter().find_map(|key| Some((key, record.get(key)?))) else {
        return Ok(());
    };
    let message = format!("`{}` is for the sneaking intruder, and this intruder's style is `{style}`", field.path());
    Err(Diagnostic::new(message).at(field.key_origin()).help(format!("remove `{key}`, or write `style: sneak`")))
}

/// The keys that read back as `intruder`.
///
/// What follows from a style or a skill is left out, so that changing either of those in the file changes it too.
pub fn intruder_keys(intruder: &Intruder) -> Value {
    let mut keys = to_value(intruder);
    if let (Some(sneaking), Value::Object(keys)) = (&intruder.sneaking, &mut keys) {
        let usual = to_value(&intruder.clone().with_skill(sneaking.skill));
        let is_named = intruder.style != Style::Sneak && intruder.style.skill() == Some(sneaking.skill);
        keys.retain(|key, value| match key.as_str() {
            "skill" => !is_named,
            "spread" => true,
            "percentiles" => *value != to_value(&Population::new(0.0).percentiles),
            key if key == "reaction" || SNEAKING.names().contains(&key) => usual[key] != *value,
            _ => true,
        });
    }
    keys
}
