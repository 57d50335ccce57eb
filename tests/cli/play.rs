//! The server of `play`, on a port of its own.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::project::{Project, assert_has};

/// Only so that a broken server fails a test, rather than hanging it.
const GIVE_UP: Duration = Duration::from_secs(120);

struct Server {
    child: Child,
    address: String,
    token: String,
}

struct Page(WebSocket<Stream>);

/// A read with a time limit is cut short by any signal, as when another test's child ends. This one goes on.
struct Stream(TcpStream);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Server {
    fn start(project: &Project) -> Self {
        let mut command = project.command("play experiment.yaml --port 0 --out played --episodes 40");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let (address, token) = line.split_once("http://").unwrap().1.split_once("/#token=").unwrap();
        Self { child, address: address.to_owned(), token: token.to_owned() }
    }

    fn stream(&self) -> Stream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(GIVE_UP)).unwrap();
        Stream(stream)
    }

    fn get(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut answer) = (self.stream(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    /// A socket, or the error that turned it away.
    fn try_open(&self, token: &str, origin: &str) -> Result<Page, String> {
        let mut request = format!("ws://{}/socket?token={token}", self.address).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        tungstenite::client(request, self.stream()).map(|(socket, _)| Page(socket)).map_err(|error| error.to_string())
    }

    fn open(&self, token: &str) -> Page {
        self.try_open(token, &format!("http://{}", self.address)).unwrap()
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
        let began = std::time::Instant::now();
        loop {
            assert!(began.elapsed() < GIVE_UP, "the message never came");
            if let Message::Text(text) = self.0.read().unwrap() {
                let message = serde_json::from_str(&text).unwrap();
                if is_wanted(&message) {
                    return message;
                }
            }
        }
    }

    fn next(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind)
    }
}

fn walk_right() -> Value {
    json!({"type": "keys", "way": [1, 0], "crouch": false, "run": false})
}

#[test]
fn a_port_in_use_and_a_folder_in_the_way_are_refused() {
    let (project, taken) = (Project::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    project.refuses(&format!("play experiment.yaml --port {port}"), &[&format!("port {port} is in use"), "--port 0"]);
    assert!(!project.path("reports").exists());
    project.refuses("play experiment.yaml --port 0 --out guard.yaml", &["cannot write guard.yaml"]);
}

#[test]
fn only_its_own_host_and_origin_are_served_and_no_file_is() {
    let project = Project::new();
    let server = Server::start(&project);
    assert!(server.address.starts_with("127.0.0.1:"));
    let own = format!("Host: {}", server.address);
    let page = server.get("/", &own);
    assert_has(&page, &["200 OK", "content-security-policy: default-src 'none'", "frame-ancestors 'none'"]);
    assert!(!page.contains(&server.token));
    for headers in
        ["Host: rebound.test", "Host: 127.0.0.1.rebound.test", "Accept: */*", &format!("{own}\r\nOrigin: null")]
    {
        assert_has(&server.get("/", headers), &["403 Forbidden"]);
    }
    for origin in ["http://other.test", "http://127.0.0.1:1", "null"] {
        assert_has(&server.try_open(&server.token, origin).err().unwrap(), &["403"]);
    }
    assert_has(&server.get("/../guard.yaml", &own), &["404 Not Found"]);
}

#[test]
fn a_page_without_the_token_only_watches_and_is_never_told_it() {
    let project = Project::new();
    let server = Server::start(&project);
    assert_ne!(server.token, Server::start(&project).token);
    let mut watcher = server.open(&server.token[1..]);
    for command in [json!({"type": "take"}), json!({"type": "save"}), walk_right()] {
        watcher.send(command);
    }
    // The answer to a ping shows that all before it has been read.
    watcher.0.send(Message::Ping("".into())).unwrap();
    while let message = watcher.0.read().unwrap()
        && !message.is_pong()
    {
        assert!(!message.to_string().contains(&server.token));
    }
    let mut player = server.open(&server.token);
    assert_eq!(player.next("frame")["has_begun"], false);
    assert_eq!(player.next("control")["steers"], true);
    assert_eq!(std::fs::read_dir(project.path("played")).unwrap().count(), 0);
}

#[test]
fn long_strange_or_too_many_messages_close_the_socket() {
    let project = Project::new();
    let server = Server::start(&project);
    let mut player = server.open(&server.token);
    player.next("control");
    let long = json!({"type": "level", "name": "x".repeat(5000)});
    let teleport = json!({"type": "keys", "way": [0, 0], "crouch": false, "run": false, "at": [20, 3]});
    for (message, times) in [(long, 1), (teleport, 1), (json!({"type": "take"}), 20_000)] {
        let mut page = server.open("");
        player.until(|message| message["pages"] == 2);
        let _ = (0..times).try_for_each(|_| page.0.send(Message::text(message.to_string())).map_err(drop));
        // It keeps answering pings, so it is not dropped for being slow.
        let began = std::time::Instant::now();
        while page.0.read().is_ok() {
            assert!(began.elapsed() < GIVE_UP, "the socket stayed open");
        }
        player.until(|message| message["pages"] == 1);
    }
}

#[test]
fn a_crowd_of_watchers_cannot_shut_the_player_out() {
    let project = Project::new();
    let server = Server::start(&project);
    let origin = format!("http://{}", server.address);
    let crowd: Vec<Page> = (0..1000).map_while(|_| server.try_open("", &origin).ok()).collect();
    assert!((128..1000).contains(&crowd.len()));
    assert_eq!(server.open(&server.token).next("control")["steers"], true);
}

#[test]
fn a_watcher_that_stops_reading_is_dropped_while_nineteen_get_every_tick() {
    let project = Project::new();
    project.edit("experiment.yaml", "time_limit: 30", "time_limit: 300, tick_rate: 30");
    project.edit("yard.yaml", "[[7, 1], [17, 1], [17, 5], [7, 5]]", "[[20, 1]]");
    let server = Server::start(&project);
    let mut player = server.open(&server.token);
    let watchers: Vec<Page> = (0..19).map(|_| server.open("")).collect();
    let _stalled = server.open("");
    player.until(|message| message["pages"] == 21);
    player.send(json!({"type": "act"}));
    std::thread::scope(|scope| {
        let watch = |mut page: Page| {
            let (mut ticks, mut was_full) = (Vec::new(), false);
            page.until(|message| {
                ticks.extend(message["frame"]["tick"].as_u64());
                was_full |= message["pages"] == 21;
                was_full && message["pages"] == 20
            });
            ticks.extend((0..5).filter_map(|_| page.next("frame")["frame"]["tick"].as_u64()));
            assert_eq!(ticks, (0..ticks.len() as u64).collect::<Vec<_>>());
            page
        };
        let threads: Vec<_> = watchers.into_iter().map(|page| scope.spawn(move || watch(page))).collect();
        player.until(|message| message["pages"] == 20);
        let pages: Vec<Page> = threads.into_iter().map(|thread| thread.join().unwrap()).collect();
        assert_eq!(server.open("").next("control")["pages"], 2 + pages.len());
    });
}

#[test]
fn estimates_end_as_eval_prints_them_and_a_save_replaces_nothing() {
    let project = Project::new();
    project.write("played/profile-1.yaml", "mine");
    let server = Server::start(&project);
    let mut player = server.open(&server.token);
    player.send(json!({"type": "gene", "key": "sight.fov", "value": 47}));
    player.until(|message| message["is_edited"] == true);
    let estimates = player.until(|message| message["state"] == "done");
    player.send(json!({"type": "save"}));
    assert_has(player.next("notice")["text"].as_str().unwrap(), &["Saved", "profile-2.yaml"]);

    assert_eq!(project.read("played/profile-1.yaml"), "mine");
    assert_has(&project.read("played/profile-2.yaml"), &["fov: 47"]);
    let evaluation = project.run("eval experiment.yaml --profile played/profile-2.yaml --episodes 40 --json").json();
    let [value, low, high] =
        ["value", "low", "high"].map(|key| 100.0 * evaluation["targets"][0][key].as_f64().unwrap());
    assert_eq!(estimates["targets"][0]["value"], format!("{value:.1}%"));
    assert_eq!(estimates["targets"][0]["interval"], format!("{low:.1}–{high:.1}"));
}

#[test]
fn a_watched_bot_plays_the_frames_that_replay_writes() {
    let project = Project::new();
    project.edit("experiment.yaml", "time_limit: 30", "time_limit: 1, tick_rate: 60");
    project.run("replay experiment.yaml --intruder cautious --episode 0 --out trace.jsonl");
    let server = Server::start(&project);
    let mut player = server.open(&server.token);
    player.next("control");
    player.send(json!({"type": "intruder", "name": "cautious"}));
    for line in project.read("trace.jsonl").lines().skip(1).take(61) {
        let mut frame = player.next("frame")["frame"].take();
        frame["type"] = json!("frame");
        let mut written: Value = serde_json::from_str(line).unwrap();
        written.as_object_mut().unwrap().remove("decisions");
        assert_eq!(frame, written);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_records_the_attempt_under_way_for_replay() {
    assert_records_at("INT");
}

#[cfg(unix)]
#[test]
fn kill_records_the_attempt_under_way_for_replay() {
    assert_records_at("TERM");
}

#[cfg(unix)]
fn assert_records_at(signal: &str) {
    let project = Project::new();
    let mut server = Server::start(&project);
    let mut player = server.open(&server.token);
    player.send(walk_right());
    player.until(|message| message["frame"]["tick"] == 2);
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", server.child.id())]).status().unwrap();
    assert_eq!(server.child.wait().unwrap().code(), Some(130));

    let trace = project.read("played/attempt-1.jsonl");
    assert_has(&trace, &[r#"{"type":"input","tick":1,"way":[1,0],"#, r#""reason":"stopped"}"#]);
    assert!(!trace.contains(&server.token));
    assert_has(&project.run("replay played/attempt-1.jsonl --out attempt.html").out, &["Abandoned after"]);
    assert_eq!(std::fs::read_dir(project.path("played")).unwrap().count(), 1);
}
