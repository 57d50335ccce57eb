//! An experiment's `patrols`: what may change in where the guards stand and walk.

use super::yaml::{Field, KeyTable, keys};
use crate::input::source::Diagnostic;
use crate::tuning::{PatrolPart, PatrolSettings};

pub static PATROLS: KeyTable<PatrolSettings> = keys! {
    "evolve": one_or_more(word(PatrolPart::ALL)),
        "what may change in the designer's guards; all of these by default, or none with `add`";
    "keep": one_or_more(text()), "the guards to leave alone, by name, kind or number", at_most(1000);
    "add": named(count_in::<u32>(0..=PatrolSettings::MOST_ADDED)),
        "the most guards of each kind that a level may gain; `base` is for those of no kind", at_most(64);
    within: number_in(0.0..=100_000.0).map(Some), "how far a stop may lie from one that the designer drew (m)";
};

pub fn read_patrols(field: &Field) -> Result<PatrolSettings, Diagnostic> {
    let mut settings = PATROLS.read(field, PatrolSettings::default())?;
    for (kind, most) in field.read("add", Field::entries)?.unwrap_or_default() {
        settings.add.insert(kind.to_owned(), most.count_in(0..=PatrolSettings::MOST_ADDED)? as usize);
    }
    let names = field.read("keep", Field::one_or_more)?.unwrap_or_default();
    settings.keep = names.iter().map(|name| name.name().map(str::to_owned)).collect::<Result<_, _>>()?;
    let usual = if settings.add.is_empty() { PatrolPart::ALL } else { &[] };
    let parts = field.read("evolve", Field::choices)?.unwrap_or(usual.to_vec());
    settings.evolve = PatrolPart::ALL.iter().copied().filter(|part| parts.contains(part)).collect();
    Ok(settings)
}
