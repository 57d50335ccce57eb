//! A target held in view, as `notice_time` targets and `--at` describe it.

use super::yaml::{COMMA_HELP, Document, KeyTable, keys, parse_number};
use crate::brain::{NameError, Sighting};
use crate::input::source::Diagnostic;
use crate::tuning::Target;

pub(super) static SIGHTING: KeyTable<Sighting> = keys! {
    distance: number_in(Target::DISTANCES), "in metres", required("8");
    bearing: number_in(Target::BEARINGS), "degrees from straight ahead";
    light: share_in(Target::LIGHTS), "from dark to fully lit";
    speed: number_in(Target::SPEEDS), "in m/s";
};

/// Unless told otherwise, the target stands still, straight ahead and fully lit.
pub(super) const USUAL_SIGHTING: Sighting = Sighting { distance: 0.0, bearing: 0.0, light: 1.0, speed: 0.0 };

/// Reads the value of `--at`, such as `distance=3,bearing=10,light=1,speed=2`. Only `distance` is needed.
pub fn parse_sighting(text: &str) -> Result<Sighting, Diagnostic> {
    let refuse = |message, help: &str| Diagnostic::new(message).in_flag(format!("--at {text}")).help(help);
    let (mut sighting, mut given) = (USUAL_SIGHTING, Vec::new());
    for part in text.split(',').map(str::trim) {
        let Some((key, value)) = part.split_once('=').map(|(key, value)| (key.trim(), value.trim())) else {
            let help = if parse_number(part).is_ok() { COMMA_HELP } else { "write it as `distance=3,light=1`" };
            return Err(refuse(format!("`{part}` is not a key with a value"), help));
        };
        let Some(name) = SIGHTING.names().into_iter().find(|known| known.eq_ignore_ascii_case(key)) else {
            let error = NameError::unknown("key", key, SIGHTING.names());
            return Err(refuse(error.message, &error.help));
        };
        let wrong = |error: Diagnostic| refuse(format!("`{key}` cannot be `{value}`"), &error.help.unwrap_or_default());
        SIGHTING.set(name, &Document::of_text(value).root(), &mut sighting).map_err(wrong)?;
        if given.contains(&name) {
            return Err(refuse(format!("`{key}` is given twice"), "keep one of the two"));
        }
        given.push(name);
    }
    if !given.contains(&"distance") {
        return Err(refuse("the sighting has no `distance`".into(), "add `distance=3`"));
    }
    Ok(sighting)
}
