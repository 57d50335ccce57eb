//! What `common`, `variants` and `sweep` ask to change, before any experiment is read.

use serde_json::json;

use crate::input::config::experiment::EXPERIMENT;
use crate::input::config::yaml::{Field, KeyTable, keys};
use crate::input::source::Diagnostic;

/// Each may be compared with every other.
pub const MAX_VARIANTS: usize = 256;
/// The name of the one variant of a study that lists none.
const DEFAULT_NAME: &str = "default";

/// An experiment's keys but for those that a run has no use for, and the two that stand for `--set` and `--tier`.
pub static CHANGES: KeyTable = keys! {
    ..EXPERIMENT.unbound().filter(|key| !["format", "tuned"].contains(&key.name));
    "set": named(json!({})), "values of the profile by dotted key, as `--set` takes them";
    "tier": text(), "the one tier of a ladder to tune";
};

/// A value for one place in an experiment.
#[derive(Clone)]
pub struct Edit<'a> {
    pub keys: Vec<&'a str>,
    pub value: Field<'a>,
}

/// One variant, as the study's file has it.
#[derive(Clone, Default)]
pub struct VariantSpec<'a> {
    pub name: String,
    /// A later one wins.
    pub changes: Vec<Edit<'a>>,
    /// Each key of the sweep, with its value here.
    pub swept: Vec<(String, String)>,
}

/// Every variant with every point of the sweep, whose last key changes fastest.
pub fn read_specs<'a>(record: &Field<'a>) -> Result<Vec<VariantSpec<'a>>, Diagnostic> {
    let common = record.read("common", read_changes)?.unwrap_or_default();
    let mut specs = Vec::new();
    for (name, field) in record.read("variants", Field::entries)?.unwrap_or_default() {
        if name.trim().is_empty() || name.contains(char::is_control) {
            let refusal = Diagnostic::new("a variant needs a name").at(field.key_origin());
            return Err(refusal.help("write some text on one line"));
        }
        let changes = [common.clone(), read_changes(&field)?].concat();
        specs.push(VariantSpec { name: name.to_owned(), changes, swept: Vec::new() });
    }
    if specs.is_empty() {
        specs.push(VariantSpec { changes: common, ..VariantSpec::default() });
    }
    let mut axes = Vec::new();
    record.read("sweep", |sweep| find_axes(sweep, &[], &mut axes))?;
    for axis in &axes {
        specs = crossed(&specs, axis)?;
    }
    specs.iter_mut().filter(|spec| spec.name.is_empty()).for_each(|spec| spec.name = DEFAULT_NAME.to_owned());
    Ok(specs)
}

fn read_changes<'a>(field: &Field<'a>) -> Result<Vec<Edit<'a>>, Diagnostic> {
    CHANGES.check(field)?;
    if let Some(profile) = field.get("profile").filter(Field::is_map) {
        return Err(profile.expected("a file's path").help("change a profile's values with `set: {sight.fov: 100}`"));
    }
    Ok(field.entries()?.into_iter().map(|(key, value)| Edit { keys: vec![key], value }).collect())
}

/// Collects each list in `section`, under keys that are dotted, nested or both.
fn find_axes<'a>(section: &Field<'a>, above: &[&'a str], axes: &mut Vec<Edit<'a>>) -> Result<(), Diagnostic> {
    for (key, value) in section.entries()? {
        let keys: Vec<&str> = above.iter().copied().chain(key.split('.')).collect();
        let refuse = |message: String, help: &str| Err(Diagnostic::new(message).at(value.key_origin()).help(help));
        if !CHANGES.names().contains(&keys[0]) {
            let error = value.unknown_key(keys[0], &CHANGES.names());
            let help = "start from the top of an experiment, as in `tuning.population`; a profile's key follows `set.`";
            return Err(if keys.len() > 1 { error.help(help) } else { error });
        } else if keys.len() > 1 && ["genes", "targets", "levels", "holdout_levels", "profile"].contains(&keys[0]) {
            let help = "list whole values under that key; a profile's key follows `set.`, as in `set.sight.fov`";
            return refuse(format!("`{}` is replaced whole, so a part of it cannot be swept", keys[0]), help);
        } else if value.is_map() {
            find_axes(&value, &keys, axes)?;
        } else if axes.iter().any(|axis| axis.keys == keys) {
            return refuse(format!("`{}` is swept twice", keys.join(".")), "keep one of the two");
        } else {
            axes.push(Edit { keys, value });
        }
    }
    Ok(())
}

fn crossed<'a>(specs: &[VariantSpec<'a>], axis: &Edit<'a>) -> Result<Vec<VariantSpec<'a>>, Diagnostic> {
    let (key, values) = (axis.keys.join("."), axis.value.items()?);
    if values.is_empty() {
        return Err(axis.value.error(format!("`{key}` has no values to sweep")).help("list some, such as `[16, 32]`"));
    }
    if specs.len() * values.len() > MAX_VARIANTS {
        let message = format!("with `{key}` the study has {} variants", specs.len() * values.len());
        return Err(axis.value.error(message).help(format!("keep at most {MAX_VARIANTS}")));
    }
    let mut labels: Vec<String> = Vec::new();
    for (number, value) in (1..).zip(&values) {
        // A number is labelled by its value, so that `1.50` and `1.5` share their stored runs.
        let label = match value.as_text() {
            Some(text) => value.name().map(|_| text.trim().to_owned())?,
            None => format!("#{number}"),
        };
        if labels.contains(&label) {
            return Err(value.error(format!("`{key}` has the value `{label}` twice")).help("keep one of the two"));
        }
        labels.push(label);
    }
    let short = key.strip_prefix("tuning.").or(key.strip_prefix("set.")).unwrap_or(&key);
    let with = |spec: &VariantSpec<'a>, (value, label): (&Field<'a>, &String)| {
        let mut spec = spec.clone();
        spec.name += &format!("{}{short}={label}", if spec.name.is_empty() { "" } else { ", " });
        spec.changes.push(Edit { keys: axis.keys.clone(), value: value.clone() });
        spec.swept.push((key.clone(), label.clone()));
        spec
    };
    Ok(specs.iter().flat_map(|spec| values.iter().zip(&labels).map(|point| with(spec, point))).collect())
}
