//! The tick rate of `play` with 20 watchers, one of them stalled, and the time from a slider or a stop to its first estimate.
//!
//! Usage: `cargo bench --bench play -- [EXPERIMENT...]`. `docs/internals/measurements.md` explains the figures.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

const WATCH_TIME: Duration = Duration::from_secs(20);
const SLIDES: usize = 20;

struct Server {
    child: Child,
    address: String,
    token: String,
}

struct Page(WebSocket<TcpStream>);

fn main() {
    let mut experiments: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if experiments.is_empty() {
        experiments = ["warehouse", "museum", "keep"].map(|name| format!("experiments/{name}.yaml")).into();
    }
    for experiment in experiments {
        println!("{experiment}");
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_guardtune"));
        command.args(["play", &experiment, "--port", "0", "--out"]).arg(folder.path());
        let server = Server::start(command);
        let mut player = server.open(&server.token);
        let tick_rate = player.until(|message| message["type"] == "level")["tick_rate"].clone();
        let panel = player.until(|message| message["type"] == "panel");

        let _stalled = server.open("");
        let watchers: Vec<Page> = (0..19).map(|_| server.open("")).collect();
        player.send(json!({"type": "intruder", "name": panel["intruders"].as_array().unwrap().last()}));
        let watchers: Vec<_> = watchers.into_iter().map(|page| thread::spawn(|| watch(page))).collect();
        let waits =
            [("slider", slide(&mut player, &panel["genes"][0])), ("stop", drag(&mut player, &panel["patrols"][0]))];
        let watched: Vec<Watched> = watchers.into_iter().map(|thread| thread.join().unwrap()).collect();

        let rates = watched.iter().map(|one| one.gaps.len() as f64 / one.gaps.iter().sum::<f64>());
        let longest = watched.iter().flat_map(|one| one.gaps.iter().copied()).fold(0.0, f64::max);
        println!(
            "  {:.2} of {tick_rate} ticks a second at the slowest watcher; longest gap {:.0} ms; {} ticks missed; {} pages left of 21",
            rates.fold(f64::INFINITY, f64::min),
            1000.0 * longest,
            watched.iter().map(|one| one.missed).sum::<u64>(),
            watched[0].pages,
        );
        for (what, mut waits) in waits {
            waits.sort();
            let fewest = waits.iter().map(|&(_, episodes)| episodes).min().unwrap();
            println!(
                "  {what} to estimate: median {} ms, longest {} ms, on at least {fewest} episodes",
                waits[waits.len() / 2].0.as_millis(),
                waits[waits.len() - 1].0.as_millis(),
            );
        }
    }
}

#[derive(Default)]
struct Watched {
    /// Seconds between the ticks of an episode.
    gaps: Vec<f64>,
    missed: u64,
    pages: u64,
}

fn watch(mut page: Page) -> Watched {
    let (began, mut watched, mut last) = (Instant::now(), Watched::default(), None);
    page.until(|message| {
        watched.pages = message["pages"].as_u64().unwrap_or(watched.pages);
        if let Some(tick) = message["frame"]["tick"].as_u64()
            && let Some((before, then)) = last.replace((tick, Instant::now()))
            && tick > 1
        {
            watched.gaps.push(then.elapsed().as_secs_f64());
            watched.missed += tick - before - 1;
        }
        began.elapsed() > WATCH_TIME
    });
    watched
}

/// Moves a slider again as soon as each estimate comes, so every core stays busy. Gives each wait, and its episodes.
fn slide(player: &mut Page, gene: &Value) -> Vec<(Duration, u64)> {
    let (began, mut waits) = (Instant::now(), Vec::new());
    let ends = [&gene["bounds"]["min"], &gene["bounds"]["max"]].map(|end| end.as_f64().unwrap());
    while began.elapsed() < WATCH_TIME || waits.len() < SLIDES {
        let value = ends[0] + (ends[1] - ends[0]) * (0.41 + 0.02 * (waits.len() % 10) as f64);
        let asked = Instant::now();
        player.send(json!({"type": "gene", "key": gene["key"], "value": value}));
        let answer = player.until(|message| message["genes"][0]["value"] == value || message["is_problem"] == true);
        assert!(answer["type"] == "panel", "the first gene cannot take the middle of its range: {answer}");
        let estimates = player.until(|message| message["targets"].is_array());
        waits.push((asked.elapsed(), estimates["episodes"].as_u64().unwrap()));
    }
    waits
}

/// The same for the first stop of a guard, which goes to and fro by a tenth of a cell.
fn drag(player: &mut Page, patrol: &Value) -> Vec<(Duration, u64)> {
    let [column, row] = [0, 1].map(|axis| patrol["stops"][0][axis].as_f64().expect("a guard has a stop"));
    let wait = |count: usize| {
        let (asked, to) = (Instant::now(), [column + 0.1 * ((count + 1) % 2) as f64, row]);
        player.send(json!({"type": "stop", "guard": patrol["guard"], "stop": 0, "edit": {"move": to}}));
        let answer = player.until(|message| message["type"] == "panel" || message["is_problem"] == true);
        assert!(answer["type"] == "panel", "the first stop cannot be moved: {answer}");
        let estimates = player.until(|message| message["targets"].is_array());
        (asked.elapsed(), estimates["episodes"].as_u64().unwrap())
    };
    (0..SLIDES).map(wait).collect()
}

impl Server {
    fn start(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().expect("play started").unwrap();
        let (address, token) = line.split_once("http://").unwrap().1.split_once("/#token=").unwrap();
        Self { child, address: address.to_owned(), token: token.to_owned() }
    }

    fn open(&self, token: &str) -> Page {
        let stream = TcpStream::connect(&self.address).unwrap();
        Page(tungstenite::client(format!("ws://{}/socket?token={token}", self.address), stream).unwrap().0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Page {
    fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    fn until(&mut self, mut is_wanted: impl FnMut(&Value) -> bool) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                let message = serde_json::from_str(&text).unwrap();
                if is_wanted(&message) {
                    return message;
                }
            }
        }
    }
}
