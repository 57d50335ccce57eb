//! The lines that pass between guardtune and a worker. Their layout is a public format.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::outcome::ReportedOutcome;
use crate::brain::Profile;
use crate::text::ascii_json;
use crate::tuning::{Experiment, Job};
use crate::workflow::export::level_json;
use crate::world::{Intruder, Level, Placement, Sneaking, Style};

/// Rises only when a worker that was written for the last one would go wrong. Adding a key does not raise it.
pub const VERSION: u32 = 1;
/// The key that tells a message from a line of a log, and holds the message's kind.
const MARK: &str = "\"guardtune\"";
const ONE_LINE: &str = "a message must be a whole JSON object on one line";

/// A message from a worker. Whole numbers are read as floats, since some engines write 7 as `7.0`.
#[derive(Debug)]
pub enum Reply {
    Ready { protocol: f64, game: String, features: Vec<String> },
    Outcome(ReportedOutcome),
    Error { message: String },
}

/// The first line that a worker is sent.
pub fn hello(experiment: &Experiment) -> String {
    let (levels, Experiment { player, sim, .. }) = (experiment.all_levels().collect::<Vec<_>>(), experiment);
    line(
        &json!({"guardtune": "hello", "protocol": VERSION, "player": player, "sim": sim, "levels": levels, "features": features(experiment)}),
    )
}

/// What an experiment uses that a game could overlook and still play. A worker must list each in its `ready` message.
pub fn features(experiment: &Experiment) -> Vec<&'static str> {
    let on_a_level = |uses: fn(&Level) -> bool| experiment.all_levels().any(uses);
    let by_a_guard = |uses: fn(&Placement) -> bool| experiment.all_levels().flat_map(|level| &level.guards).any(uses);
    let features = [
        ("cones", !experiment.profile.sight.cones.is_empty()),
        ("set", by_a_guard(|guard| !guard.set.is_empty())),
        ("facings", by_a_guard(|guard| !guard.facings.is_empty())),
        ("sync", by_a_guard(|guard| guard.sync.is_some() || guard.phase.is_some())),
        ("doors", on_a_level(|level| !level.doors.is_empty())),
        ("floors", on_a_level(|level| !level.floors.is_empty())),
        ("patrols", experiment.patrols.is_some()),
        ("spread", experiment.intruders.iter().any(|intruder| intruder.population.is_some())),
        ("light", on_a_level(|level| !level.light.is_plain())),
    ];
    features.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)).collect()
}

/// The keys of a request that say what is to be played, all but its seeds.
pub fn setup_keys(profile: &Profile, level: &Level, intruder: &Intruder) -> Value {
    let mut who = json!({"name": intruder.name});
    merge(&mut who, &json!(intruder));
    // A game that knows only the named styles must not take this one for its namesake.
    if intruder.sneaking != intruder.style.skill().map(Sneaking::at) || intruder.population.is_some() {
        who["style"] = json!(Style::Sneak);
    }
    let (profile, export) = (profile.on_level(&level.whole().name), level_json(profile, level.whole()));
    json!({"level": level.name, "intruder": who, "profile": profile, "export": export})
}

/// A request for an episode of `setup` with each of `seeds`.
pub fn play(id: u64, setup: &Value, seeds: &[u32]) -> String {
    let mut request = json!({"guardtune": "play", "id": id, "seeds": seeds});
    merge(&mut request, setup);
    line(&request)
}

/// The top 31 bits of a job's seed, which fit any engine's integers and still hold the episode's purpose.
pub fn seed(job: &Job) -> u32 {
    (job.seed >> 33) as u32
}

impl Reply {
    /// `None` for a line of a log. A message may stand after a logger's prefix, and before anything.
    pub fn find(line: &str) -> Option<Result<Self, String>> {
        let is_reply = |&(at, _): &(usize, &str)| {
            let kind = line[at + MARK.len()..].trim_start().strip_prefix(':').unwrap_or_default().trim_start();
            ["\"ready\"", "\"outcome\"", "\"error\""].iter().any(|known| kind.starts_with(known))
        };
        let (mark, _) = line.match_indices(MARK).find(is_reply)?;
        let mut fault = ONE_LINE.to_owned();
        for (start, _) in line[..mark].rmatch_indices('{').take(16) {
            match Value::deserialize(&mut serde_json::Deserializer::from_str(&line[start..])) {
                Ok(object) if object.get("guardtune").is_none() => {}
                Ok(object) => return Some(Self::read(&object)),
                Err(error) if error.is_eof() => fault = ONE_LINE.to_owned(),
                Err(error) => fault = error.to_string(),
            }
        }
        Some(Err(fault))
    }

    fn read(object: &Value) -> Result<Self, String> {
        // Unity's serialiser writes an array that was never set as an empty one.
        let place = |name| if object[name] == json!([]) { Ok(None) } else { key(object, name) };
        Ok(match key::<String>(object, "guardtune")?.as_str() {
            "ready" => Self::Ready {
                protocol: key(object, "protocol")?,
                game: key(object, "game")?,
                features: key::<Option<_>>(object, "features")?.unwrap_or_default(),
            },
            "error" => Self::Error { message: key(object, "message")? },
            "outcome" => Self::Outcome(ReportedOutcome {
                id: key(object, "id")?,
                seed: key(object, "seed")?,
                ending: key(object, "ending")?,
                episode_time: key(object, "episode_time")?,
                chase_times: key(object, "chase_times")?,
                warning_time: key(object, "warning_time")?,
                noticed_at: place("noticed_at")?,
                ended_at: place("ended_at")?,
            }),
            kind => return Err(format!("`guardtune` cannot be `{kind}`")),
        })
    }
}

/// One key of a message, or what is wrong with it. An optional one may be left out.
fn key<T: DeserializeOwned>(object: &Value, name: &str) -> Result<T, String> {
    T::deserialize(&object[name]).map_err(|error| match object.get(name) {
        Some(_) => format!("in `{name}`, {}", error.to_string().replace("f64", "a number").replace("f32", "a number")),
        None => format!("it has no `{name}`"),
    })
}

fn merge(object: &mut Value, more: &Value) {
    for (key, value) in more.as_object().into_iter().flatten() {
        object[key] = value.clone();
    }
}

/// In ASCII, so that no worker has to know the encoding of its input.
fn line(message: &Value) -> String {
    ascii_json(&format!("{message}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{CaughtWhen, Grid, Outcome, Sim};

    fn outcome(keys: &str) -> Result<Outcome, String> {
        outcome_under(&Sim::default(), keys)
    }

    fn outcome_under(sim: &Sim, keys: &str) -> Result<Outcome, String> {
        match Reply::find(&format!(r#"{{"guardtune": "outcome", "id": 1.0, "seed": 5, {keys}}}"#)).unwrap()? {
            Reply::Outcome(report) => report.outcome(sim, 3),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn logs_and_echoed_requests_are_not_messages() {
        let logs =
            ["", "Engine v4 {debug}", r#"{"level": "info"}"#, r#"got {"guardtune":"play","id":1}"#, "\"guardtune\""];
        assert!(logs.iter().all(|line| Reply::find(line).is_none()));
    }

    #[test]
    fn a_message_is_found_inside_a_logger_s_line() {
        let line = "\u{feff}[{0}] Log: {\"extra\": {\"a\": 1}, \"game\": \"x\", \"guardtune\" : \"ready\", \"protocol\": 1}\u{1b}[0m\r";
        assert!(matches!(Reply::find(line), Some(Ok(Reply::Ready { protocol: 1.0, game, .. })) if game == "x"));
    }

    #[test]
    fn seconds_become_the_nearest_steps() {
        let keys = r#""ending": "getaway", "episode_time": 12.34, "chase_times": [2.06, 1], "warning_time": 0.78"#;
        let Outcome { ticks, length_ticks, guard_ticks, chase_ticks, warning_ticks, .. } = outcome(keys).unwrap();
        // At 60 steps a second those are 740.4, 123.6, 60 and 46.8, and six make a tick.
        assert_eq!((ticks, length_ticks, guard_ticks), (124, 740.0 / 6.0, 372));
        assert_eq!((chase_ticks, warning_ticks), (vec![124.0 / 6.0, 10.0], Some(47.0 / 6.0)));
    }

    #[test]
    fn with_no_chase_only_a_catch_has_a_warning_which_is_zero_unless_given() {
        let warning = |(ending, more): (&str, &str)| {
            outcome(&format!(r#""ending": "{ending}", "episode_time": 1, "chase_times": []{more}"#))
                .unwrap()
                .warning_ticks
        };
        let given = r#", "warning_time": 0.5"#;
        assert_eq!([("caught", given), ("caught", ""), ("ghost", given)].map(warning), [Some(5.0), Some(0.0), None]);
    }

    #[test]
    fn an_impossible_outcome_is_refused_with_its_reason() {
        for (keys, reason) in [
            (r#""ending": "won", "episode_time": 1, "chase_times": []"#, "`won`"),
            (r#""ending": "caught", "episode_time": 1"#, "chase_times"),
            (r#""ending": "caught", "episode_time": -1, "chase_times": []"#, "-1 seconds"),
            (r#""ending": "caught", "episode_time": nan, "chase_times": []"#, "column"),
            (r#""ending": "caught", "episode_time": 9, "chase_times": [1]"#, "warning_time"),
            (r#""ending": "caught", "episode_time": 9, "chase_times": [900], "warning_time": 0"#, "add up"),
            (r#""ending": "ghost", "episode_time": 9, "chase_times": [1], "warning_time": 0"#, "not a `ghost`"),
            (r#""ending": "ghost", "episode_time": 128, "chase_times": []"#, "`sim.time_limit` is 120"),
            (r#""ending": "caught", "episode_time": 9, "chase_times": [1], "warning_time": 11"#, "an episode of 9"),
            (r#""ending": "ghost", "episode_time": "9", "chase_times": []"#, "in `episode_time`, invalid type: string"),
            (r#""ending": "getaway", "episode_time": 9, "chase_times": []"#, "needs a chase"),
            (r#""ending": "ghost", "episode_time": 9, "chase_times": [], "ended_at": [1e99, 0]"#, "place"),
            (r#""ending": "timeout", "episode_time": 112, "chase_times": []"#, "a `timeout` after 112 seconds"),
            (r#""ending": "ghost", "episode_time": 0, "chase_times": []"#, "no time"),
            (r#""ending": "caught", "episode_time": 9, "chase_times": [6], "warning_time": 5"#, "add up"),
        ] {
            assert!(outcome(keys).unwrap_err().contains(reason), "{keys}");
        }
    }

    #[test]
    fn a_little_overshoot_and_an_empty_place_are_allowed() {
        let found =
            outcome(r#""ending": "timeout", "episode_time": 126, "chase_times": [], "noticed_at": []"#).unwrap();
        assert_eq!((found.ticks, found.noticed_at), (1260, None));
    }

    #[test]
    fn a_timeout_may_come_a_little_early() {
        assert_eq!(outcome(r#""ending": "timeout", "episode_time": 114, "chase_times": []"#).unwrap().ticks, 1140);
    }

    #[test]
    fn where_a_chase_loses_the_game_it_must_end_the_episode_in_a_catch() {
        let sim = Sim { caught_when: CaughtWhen::Chased, ..Sim::default() };
        let is_refused = |(ending, chase): (&str, f64)| {
            let keys =
                format!(r#""ending": "{ending}", "episode_time": 120, "chase_times": [{chase}], "warning_time": 1"#);
            assert!(outcome(&keys).is_ok());
            outcome_under(&sim, &keys).is_err_and(|why| why.contains("`sim.caught_when`"))
        };
        let cases = [("caught", 0.02), ("caught", 5.0), ("getaway", 0.02), ("timeout", 0.02)];
        assert_eq!(cases.map(is_refused), [false, true, true, true]);
    }

    #[test]
    fn a_message_over_several_lines_is_told_to_take_one() {
        for line in [" \"guardtune\": \"outcome\",\n", "{\"guardtune\": \"outcome\",\n"] {
            assert!(Reply::find(line).unwrap().unwrap_err().contains("one line"));
        }
    }

    #[test]
    fn a_named_style_is_sent_as_sneak_once_it_has_another_skill() {
        let yard = Level::new("yard", Grid::from_drawing("..").unwrap());
        let sent = |intruder: &Intruder| setup_keys(&Profile::default(), &yard, intruder)["intruder"].clone();
        let slow = Intruder { reaction: 0.8, ..Intruder::new("slow", Style::Cautious) };
        assert_eq!((&sent(&slow)["style"], &sent(&slow)["skill"]), (&json!("cautious"), &json!(slow.style.skill())));
        let master = sent(&slow.with_skill(1.0));
        assert_eq!((&master["style"], &master["skill"]), (&json!("sneak"), &json!(1.0)));
        assert!(Sneaking::KEYS.iter().all(|key| master[key.name].is_number()));
        assert_eq!(sent(&Intruder::new("rusher", Style::Rusher)).get("skill"), None);
    }

    #[test]
    fn requests_are_ascii() {
        assert_eq!(line(&json!("é😀\n")), "\"\\u00e9\\ud83d\\ude00\\n\"\n");
    }
}
