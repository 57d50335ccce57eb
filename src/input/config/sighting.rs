//! A target held in view, as `notice_time` targets and `--at` describe it.

use std::ops::RangeInclusive;

use super::yaml::{COMMA_HELP, Field, parse_number, parse_share};
use crate::brain::{NameError, Sighting};
use crate::input::source::Diagnostic;

const KEYS: [&str; 4] = ["distance", "bearing", "light", "speed"];
const LIMITS: [RangeInclusive<f64>; 4] = [0.0..=100_000.0, -180.0..=180.0, 0.0..=1.0, 0.0..=1000.0];

/// Reads the value of `--at`, such as `distance=3,bearing=10,light=1,speed=2`. Only `distance` is needed.
pub fn parse_sighting(text: &str) -> Result<Sighting, Diagnostic> {
    let refuse = |message, help: &str| Diagnostic::new(message).in_flag(format!("--at {text}")).help(help);
    let mut values = [None; 4];
    for part in text.split(',').map(str::trim) {
        let Some((key, value)) = part.split_once('=').map(|(key, value)| (key.trim(), value.trim())) else {
            let help = if parse_number(part).is_ok() { COMMA_HELP } else { "write it as `distance=3,light=1`" };
            return Err(refuse(format!("`{part}` is not a key with a value"), help));
        };
        let Some(index) = KEYS.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
            let error = NameError::unknown("key", key, KEYS);
            return Err(refuse(error.message, &error.help));
        };
        let wrong = |help: String| refuse(format!("`{key}` cannot be `{value}`"), &help);
        let parse = if KEYS[index] == "light" { parse_share } else { parse_number };
        let (number, limits) = (parse(value).map_err(wrong)?, &LIMITS[index]);
        if !limits.contains(&number) {
            return Err(wrong(format!("write a number from {} to {}", limits.start(), limits.end())));
        }
        if values[index].replace(number).is_some() {
            return Err(refuse(format!("`{key}` is given twice"), "keep one of the two"));
        }
    }
    let [distance, rest @ ..] = values;
    let distance = distance.ok_or_else(|| refuse("the sighting has no `distance`".into(), "add `distance=3`"))?;
    Ok(with_defaults(distance, rest))
}

pub(super) fn read_sighting(field: &Field) -> Result<Sighting, Diagnostic> {
    let record = field.record(&KEYS)?;
    let read = |index: usize| {
        record.read(KEYS[index], |field| {
            let number = if KEYS[index] == "light" { field.share() } else { field.number() };
            field.within(number?, LIMITS[index].clone())
        })
    };
    let distance = record.require("distance", "8")?.number_in(LIMITS[0].clone())?;
    Ok(with_defaults(distance, [read(1)?, read(2)?, read(3)?]))
}

/// Unless told otherwise, the target stands still, straight ahead and fully lit.
fn with_defaults(distance: f64, [bearing, light, speed]: [Option<f64>; 3]) -> Sighting {
    Sighting { distance, bearing: bearing.unwrap_or(0.0), light: light.unwrap_or(1.0), speed: speed.unwrap_or(0.0) }
}
