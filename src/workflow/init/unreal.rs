//! A first profile from the numbers that a game in Unreal already has.

use crate::brain::{NameError, Profile};
use crate::input::Diagnostic;
use crate::workflow::export::UnrealColumn;

/// From the smallest to the largest, as they must stay.
const RADII: [&str; 3] = ["sight.chase_radius", "sight.detection_radius", "sight.lose_interest_radius"];
const EXAMPLE: &str = "write `SightRadius=1500,LoseSightRadius=2000,PeripheralVisionAngleDegrees=90`";

/// `usual` with each `Column=VALUE` of `settings`, so that it exports to those same numbers.
pub fn from_unreal(usual: &Profile, settings: &str) -> Result<Profile, Diagnostic> {
    apply(usual, settings).map_err(|refusal| refusal.in_flag(format!("--from-unreal {settings}")))
}

fn apply(usual: &Profile, settings: &str) -> Result<Profile, Diagnostic> {
    let columns = UnrealColumn::all();
    let (mut profile, mut given) = (usual.clone(), Vec::new());
    for setting in settings.split(',') {
        let (column, value) = read(setting, &columns)?;
        if given.contains(&column.key) {
            return Err(Diagnostic::new(format!("`{}` is given twice", column.name)).help("remove one"));
        }
        given.push(column.key);
        profile.set(column.key, column.read(value)).map_err(|_| {
            let limits = usual.describe(column.key).expect("each column has a key");
            let help = format!("write a number from {} to {}", limits.min * column.factor, limits.max * column.factor);
            Diagnostic::new(format!("`{}` cannot be {value}", column.name)).help(help)
        })?;
    }
    fit_radii(&mut profile, usual, &given);
    let Err(error) = profile.validate() else { return Ok(profile) };
    let shown = |key: &str| {
        let column = columns.iter().find(|column| column.key == key)?;
        Some(format!("`{}` ({})", column.name, column.write(profile.get(key).ok()?)))
    };
    let both = shown(&error.key).zip(error.other_key.as_deref().and_then(shown));
    let message = both.map_or(error.message, |(lower, upper)| format!("{lower} is too large for {upper}"));
    Err(Diagnostic::new(message).help(error.help))
}

fn read<'a>(setting: &str, columns: &'a [UnrealColumn]) -> Result<(&'a UnrealColumn, f64), Diagnostic> {
    let unreadable = || Diagnostic::new(format!("cannot read `{setting}`")).help(EXAMPLE);
    let (name, value) = setting.split_once('=').ok_or_else(unreadable)?;
    let column = columns.iter().find(|column| column.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let error = NameError::unknown("column", name.trim(), columns.iter().map(|column| column.name.as_str()));
        Diagnostic::new(error.message).help(error.help)
    })?;
    Ok((column, value.trim().parse().map_err(|_| unreadable())?))
}

/// A radius that was not given keeps its usual proportion to the detection radius, which yields to those that were.
fn fit_radii(profile: &mut Profile, usual: &Profile, given: &[&str]) {
    let [has_chase, has_detection, has_lose] = RADII.map(|key| given.contains(&key));
    let sight = &mut profile.sight;
    if !has_detection {
        let lowest = if has_chase { sight.chase_radius } else { 0.0 };
        let highest = if has_lose { sight.lose_interest_radius } else { f64::INFINITY };
        sight.detection_radius = sight.detection_radius.max(lowest).min(highest);
    }
    let detection = sight.detection_radius;
    let in_proportion = |radius: f64| (radius * detection / usual.sight.detection_radius * 10.0).round() / 10.0;
    if !has_chase {
        sight.chase_radius = in_proportion(usual.sight.chase_radius).min(detection);
    }
    if !has_lose {
        let most = usual.describe(RADII[2]).map_or(detection, |limits| limits.max);
        sight.lose_interest_radius = in_proportion(usual.sight.lose_interest_radius).max(detection).min(most);
    }
}
