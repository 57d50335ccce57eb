//! A fit of the players in sentences, alike on its page and in a terminal.

use serde::Serialize;

use crate::input::{inline, intruder_keys};
use crate::text::{abridged, counted, trimmed};
use crate::tuning::{Discrepancy, Estimate, KeyFit, KeyStatus, PlayerFit, Recordings, UnseenAgreement};
use crate::world::Ending;

/// An interval of skills that is wider than this says little.
const VAGUE: f64 = 0.5;

#[derive(Debug, Serialize)]
pub struct FitWords {
    pub headline: String,
    /// Names are between backticks.
    pub details: Vec<String>,
    /// As a target's would be.
    pub verdict: &'static str,
}

impl FitWords {
    pub fn new(recordings: &Recordings, fit: &PlayerFit) -> Self {
        let people =
            Some(recordings.players()).filter(|&count| count > 0).map(|it| format!(" by {}", counted(it, "player")));
        let basis = counted(recordings.attempts.len(), "attempt") + &people.unwrap_or_default();
        if fit.is_poor() {
            let differences =
                fit.discrepancies.iter().filter(|it| it.is_too_large()).map(|Discrepancy { aspect, level, .. }| {
                    aspect.words().to_owned()
                        + &level.as_ref().map(|level| format!(" on `{level}`")).unwrap_or_default()
                });
            let details = vec![
                format!("Even the nearest differs in {}.", abridged(differences.collect()).join("; ")),
                "Check that the level, the guards and the experiment's `player` are those of the game that was recorded.".into(),
            ];
            let headline =
                format!("A poor fit: no setting of the model resembles these {basis}, so no skill is given.");
            return Self { headline, details, verdict: "missed" };
        }
        let noun = if fit.spread.is_some() { "The median skill" } else { "The skill" };
        let is_vague = fit.skill.high.zip(fit.skill.low).is_some_and(|(high, low)| high - low > VAGUE);
        let details = [
            is_vague.then(|| {
                "That says little. More attempts would narrow it, and so would their times or positions.".to_owned()
            }),
            fit.spread.map(|spread| format!("The skills have a standard deviation of {}.", with_interval(spread))),
            (fit.spread.is_some() && recordings.players() == 0)
                .then(|| "No attempt names its player, so that may be one player's uneven play instead.".to_owned()),
        ];
        let details = details.into_iter().flatten().chain(keys(fit)).chain(fit.unseen.as_ref().map(unseen)).collect();
        let headline = format!("{noun} is {}, from {basis}.", with_interval(fit.skill));
        Self { headline, details, verdict: if is_vague { "unclear" } else { "met" } }
    }
}

fn with_interval(Estimate { value, low, high, .. }: Estimate) -> String {
    let [value, low, high] = [value, low, high].map(Option::unwrap_or_default);
    format!("{value:.2} (95% interval {low:.2}–{high:.2})")
}

fn keys(fit: &PlayerFit) -> Vec<String> {
    let with = |status| fit.keys.iter().filter(move |key| key.status == status);
    let listed = |keys: Vec<&str>| format!("`{}`", keys.join("`, `"));
    let fitted = with(KeyStatus::Fitted).map(|KeyFit { key, rivals, .. }| {
        let doubt = (!rivals.is_empty()).then(|| format!(", though {} would explain the same", listed(rivals.clone())));
        let value = intruder_keys(&fit.intruder).get(key).map_or("as the skill gives it".to_owned(), inline);
        format!("`{key}` differs from what that skill gives, and is {value}{}.", doubt.unwrap_or_default())
    });
    let [agreeing, unknown] =
        [KeyStatus::AsSkillGives, KeyStatus::Unknown].map(|status| with(status).map(|it| it.key).collect::<Vec<_>>());
    let others = match unknown.len() {
        0 => None,
        count if count == fit.keys.len() => Some("The recordings cannot tell any other key from the skill.".to_owned()),
        _ => Some(format!("The recordings cannot tell these from the skill: {}.", listed(unknown))),
    };
    let agreeing = (!agreeing.is_empty())
        .then(|| format!("These show no difference from what the skill gives: {}.", listed(agreeing)));
    fitted.chain(agreeing).chain(others).collect()
}

fn unseen(UnseenAgreement { attempts, endings, episode_time }: &UnseenAgreement) -> String {
    let caught = endings.iter().find(|row| row.ending == Ending::Caught);
    let [recorded, predicted] = caught.map_or([0.0; 2], |row| [row.recorded.value.unwrap_or_default(), row.predicted]);
    let times = episode_time.map(|times| times.map(|seconds| trimmed(seconds, 1)));
    format!(
        "A first fit that did not see {} predicted {:.0}% of them caught, and {:.0}% were.{}",
        counted(*attempts, "attempt"),
        100.0 * predicted,
        100.0 * recorded,
        times
            .map(|[was, predicted]| format!(" It predicted a median of {predicted} s, and that was {was} s."))
            .unwrap_or_default()
    )
}
