//! The lines that pass between guardtune and a worker. Their layout is a public format.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::brain::Profile;
use crate::output::profile_json;
use crate::tuning::{Experiment, Job};
use crate::world::{Ending, Intruder, Outcome, Point, Sim, Sneaking, Style};

/// Rises only when a worker that was written for the last one would go wrong. Adding a key does not raise it.
pub const VERSION: u32 = 1;
/// The key that tells a message from a line of a log, and holds the message's kind.
const MARK: &str = "\"guardtune\"";
/// In seconds. It keeps a count of steps within 32 bits at any tick rate.
const LONGEST_TIME: f64 = 1e6;
/// In seconds. It allows for a game that keeps two times with different clocks.
const SLACK: f64 = 1.0;
/// The share of the time limit by which an episode may overrun it, besides the slack.
const OVERSHOOT: f64 = 0.05;
const ONE_LINE: &str = "a message must be a whole JSON object on one line";

/// A message from a worker. Whole numbers are read as floats, since some engines write 7 as `7.0`.
#[derive(Debug)]
pub enum Reply {
    Ready { protocol: f64, game: String },
    Outcome(Report),
    Error { message: String },
}

/// How one episode went, as a game tells it. Times are in seconds.
#[derive(Debug)]
pub struct Report {
    pub id: f64,
    pub seed: f64,
    ending: Ending,
    episode_time: f64,
    chase_times: Vec<f64>,
    warning_time: Option<f64>,
    noticed_at: Option<Point>,
    ended_at: Option<Point>,
}

/// The first line that a worker is sent.
pub fn hello(experiment: &Experiment) -> String {
    let (levels, Experiment { player, sim, .. }) = (experiment.all_levels().collect::<Vec<_>>(), experiment);
    line(&json!({"guardtune": "hello", "protocol": VERSION, "player": player, "sim": sim, "levels": levels}))
}

/// The keys of a request that say what is to be played, all but its seeds.
pub fn scene(profile: &Profile, level: &str, intruder: &Intruder) -> Value {
    let mut who = json!({"name": intruder.name});
    merge(&mut who, &json!(intruder));
    // A game that knows only the named styles must not take this one for its namesake.
    if intruder.sneaking != intruder.style.skill().map(Sneaking::at) {
        who["style"] = json!(Style::Sneak);
    }
    json!({"level": level, "intruder": who, "profile": profile, "export": profile_json(profile)})
}

/// A request for an episode of `scene` with each of `seeds`.
pub fn play(id: u64, scene: &Value, seeds: &[u32]) -> String {
    let mut request = json!({"guardtune": "play", "id": id, "seeds": seeds});
    merge(&mut request, scene);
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
            "ready" => Self::Ready { protocol: key(object, "protocol")?, game: key(object, "game")? },
            "error" => Self::Error { message: key(object, "message")? },
            "outcome" => Self::Outcome(Report {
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

impl Report {
    /// The outcome to the nearest of the experiment's steps, or what makes it impossible.
    pub fn outcome(&self, sim: &Sim, guards: usize) -> Result<Outcome, String> {
        let steps = |key: &str, seconds: f64| match (0.0..=LONGEST_TIME).contains(&seconds) {
            true => Ok((seconds * f64::from(sim.step_rate())).round() as u32),
            false => Err(format!("`{key}` cannot be {seconds} seconds")),
        };
        let was_chased = !self.chase_times.is_empty();
        match self.ending {
            Ending::Ghost if was_chased => {
                return Err("an intruder that was chased is a `getaway`, not a `ghost`".into());
            }
            Ending::Getaway if !was_chased => return Err("a `getaway` needs a chase in `chase_times`".into()),
            _ => {}
        }
        let length = steps("episode_time", self.episode_time)?;
        if self.episode_time > sim.time_limit * (1.0 + OVERSHOOT) + SLACK {
            let (time, limit) = (self.episode_time, sim.time_limit);
            return Err(format!("`episode_time` is {time} seconds, and `sim.time_limit` is {limit}"));
        }
        if let Some(time) = self.warning_time.filter(|&time| time > self.episode_time + SLACK) {
            return Err(format!("`warning_time` is {time} seconds, in an episode of {}", self.episode_time));
        }
        let played = length.div_ceil(sim.steps_per_tick());
        let mut outcome = Outcome::new(self.ending, played, u64::from(played) * guards as u64);
        outcome.length_ticks = sim.ticks(length);
        let ticks = |key: &str, seconds: f64| steps(key, seconds).map(|steps| sim.ticks(steps));
        outcome.chase_ticks =
            self.chase_times.iter().map(|&time| ticks("chase_times", time)).collect::<Result<_, _>>()?;
        if self.chase_times.iter().sum::<f64>() > self.episode_time + SLACK {
            return Err("`chase_times` add up to more than `episode_time`".into());
        }
        outcome.warning_ticks = match self.warning_time {
            _ if !was_chased => (self.ending == Ending::Caught).then_some(0.0),
            Some(time) => Some(ticks("warning_time", time)?),
            None => return Err("an episode with a chase needs a `warning_time`".into()),
        };
        if [self.noticed_at, self.ended_at].iter().flatten().flatten().any(|along| !along.is_finite()) {
            return Err("a place is too far off to be on the map".into());
        }
        (outcome.noticed_at, outcome.ended_at) = (self.noticed_at, self.ended_at);
        Ok(outcome)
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
    let mut line = String::new();
    for letter in message.to_string().chars().chain(['\n']) {
        match letter.is_ascii() {
            true => line.push(letter),
            false => line.extend(letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}"))),
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(keys: &str) -> Result<Outcome, String> {
        match Reply::find(&format!(r#"{{"guardtune": "outcome", "id": 1.0, "seed": 5, {keys}}}"#)).unwrap()? {
            Reply::Outcome(report) => report.outcome(&Sim::default(), 3),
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
        assert!(matches!(Reply::find(line), Some(Ok(Reply::Ready { protocol: 1.0, game })) if game == "x"));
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
    fn with_no_chase_only_a_catch_has_a_warning_and_it_is_zero() {
        let warning = |ending: &str| {
            let keys = format!(r#""ending": "{ending}", "episode_time": 1, "chase_times": [], "warning_time": 0.5"#);
            outcome(&keys).unwrap().warning_ticks
        };
        assert_eq!(["caught", "ghost"].map(warning), [Some(0.0), None]);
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
    fn a_message_over_several_lines_is_told_to_take_one() {
        for line in [" \"guardtune\": \"outcome\",\n", "{\"guardtune\": \"outcome\",\n"] {
            assert!(Reply::find(line).unwrap().unwrap_err().contains("one line"));
        }
    }

    #[test]
    fn a_named_style_is_sent_as_sneak_once_it_has_another_skill() {
        let sent = |intruder: &Intruder| scene(&Profile::default(), "yard", intruder)["intruder"].clone();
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
