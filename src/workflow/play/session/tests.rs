use std::fs;
use std::sync::mpsc::{self, Receiver};

use axum::extract::ws::Utf8Bytes;
use serde_json::Value;

use super::*;
use crate::input::Overrides;
use crate::workflow::play::estimator;
use crate::workflow::play::event::Figures;
use crate::workflow::play::project::SavedProfile;
use crate::workflow::play::watcher::FileWatcher;

type Inbox = tokio::sync::mpsc::Receiver<Utf8Bytes>;

const EXPERIMENT: &str = "
profile: guard.yaml
tuned: tuned.yaml
levels: [hall.yaml]
intruders: {rusher: {}}
genes: {sight.detection_radius: {min: 1, max: 20}, sight.chase_radius: {min: 1, max: 20}}
targets: [{metric: catch_rate, max: 0.5}]
";
const GUARD: &str = "{sight: {chase_radius: 2, detection_radius: 3, lose_interest_radius: 20}, patrol: {sweep: 0}}";
/// A post looks down the top corridor at the start, from 12 m. A second guard paces behind the wall.
const HALL: &str = "
grid: |
  ################
  #..............#
  ################
  #..............#
  ################
guards: [{route: [[13, 1]], facing: 180}, {route: [[8, 3], [14, 3]], waits: [0, 0]}]
links: [{from: [1, 1], to: [1, 3], time: 1, who: intruders}]
intruder: {starts: [[1, 1]], goals: [[5, 1]]}
";

/// A session, with the far ends of its channels. Page 0 steers.
struct Fixture {
    folder: tempfile::TempDir,
    session: Session,
    watcher: FileWatcher,
    requests: Receiver<EstimateRequest>,
    files: Receiver<FileToWrite>,
    inbox: Inbox,
    seen: Vec<Value>,
}

impl Fixture {
    fn new() -> Self {
        Self::with(&[])
    }

    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("e.yaml", EXPERIMENT), ("guard.yaml", GUARD), ("hall.yaml", HALL)].iter().chain(files) {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let (path, overrides) = (folder.path().join("e.yaml"), Overrides::default());
        let project = LoadedProject::load(&path, &overrides, &[]).unwrap();
        let watcher = FileWatcher::new(&path, &overrides, Vec::new(), &project);
        let ((ask, requests), (write, files)) = (mpsc::channel(), mpsc::channel());
        let mut session = Session::new(0, Arc::new(project), ask, write, None);
        let inbox = join(&mut session, 0, true, 9999);
        Self { folder, session, watcher, requests, files, inbox, seen: Vec::new() }
    }

    fn ask(&mut self, command: Value) {
        self.session.handle(Event::Asked(0, serde_json::from_value(command).unwrap()));
    }

    fn hold(&mut self, way: [i8; 2], gait: &str, ticks: u32) {
        self.ask(json!({"type": "keys", "way": way, "crouch": gait == "crouch", "run": gait == "run"}));
        self.tick(ticks);
    }

    fn slide(&mut self, key: &str, value: f64) {
        self.ask(json!({"type": "gene", "key": key, "value": value}));
    }

    fn tick(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.session.tick());
    }

    fn last(&mut self, kind: &str) -> Value {
        self.seen.extend(drain(&mut self.inbox));
        self.seen.iter().rfind(|message| message["type"] == kind).unwrap().clone()
    }

    #[track_caller]
    fn assert_at(&mut self, column: f64) {
        let found = self.last("frame")["frame"]["intruder"]["at"][0].as_f64().unwrap();
        assert!((found - column).abs() < 0.001, "at {found}, not {column}");
    }

    fn recording(&self) -> Vec<Value> {
        let Ok(FileToWrite::Attempt(trace)) = self.files.try_recv() else { panic!("nothing was recorded") };
        String::from_utf8(trace).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Saves a file as many editors do, by renaming another over it.
    fn save(&mut self, name: &str, text: &str) {
        let (draft, path) = (self.folder.path().join("draft"), self.folder.path().join(name));
        fs::write(&draft, text).unwrap();
        // A test can save twice within one tick of the file system's clock, as no person can.
        if let Ok(last) = fs::metadata(&path).and_then(|old| old.modified()) {
            let file = fs::File::options().write(true).open(&draft).unwrap();
            file.set_modified(last + std::time::Duration::from_secs(1)).unwrap();
        }
        fs::rename(draft, path).unwrap();
        assert!(self.watcher.poll().is_none(), "a file was read before it had settled");
        self.session.handle(Event::Loaded(self.watcher.poll().unwrap()));
    }
}

fn join(session: &mut Session, page: PageId, has_token: bool, room: usize) -> Inbox {
    let (outbox, inbox) = tokio::sync::mpsc::channel(room);
    session.handle(Event::Joined { page, has_token, outbox });
    inbox
}

fn drain(inbox: &mut Inbox) -> Vec<Value> {
    std::iter::from_fn(|| inbox.try_recv().ok()).map(|text| serde_json::from_str(&text).unwrap()).collect()
}

#[test]
fn nothing_runs_until_the_first_key_and_each_gait_has_the_players_speed() {
    let mut table = Fixture::new();
    table.hold([0, 0], "run", 50);
    assert_eq!(table.last("frame")["frame"]["tick"], 0);
    // Half a second each at 2.2, 1.2 and 4.5 m/s.
    for (way, gait, column) in [(1, "walk", 2.1), (1, "crouch", 2.7), (0, "run", 2.7)] {
        table.hold([way, 0], gait, 5);
        table.assert_at(column);
    }
    table.hold([127, 0], "run", 2);
    table.assert_at(3.6);
}

#[test]
fn a_tap_between_two_ticks_is_one_step() {
    let mut table = Fixture::new();
    table.hold([1, 0], "run", 0);
    table.hold([0, 0], "walk", 5);
    table.assert_at(1.45);
}

#[test]
fn a_link_is_crossed_in_its_time_whatever_is_held() {
    let mut table = Fixture::new();
    table.ask(json!({"type": "act"}));
    table.hold([1, 0], "run", 10);
    assert_eq!(table.last("frame")["frame"]["intruder"]["at"], json!([1.0, 3.0]));
    table.tick(1);
    table.assert_at(1.45);
}

#[test]
fn a_guard_can_be_taken_down_only_where_some_bot_could_do_so() {
    for takedowns in [false, true] {
        let experiment = EXPERIMENT.replace("rusher: {}", &format!("rusher: {{takedowns: {takedowns}}}"));
        let hall = HALL.replace("[[13, 1]], facing: 180", "[[1.9, 1]], facing: 0");
        let mut table = Fixture::with(&[("e.yaml", &experiment), ("hall.yaml", &hall)]);
        table.ask(json!({"type": "act"}));
        table.tick(1);
        assert_eq!(table.last("frame")["frame"]["guards"][0]["down"] == true, takedowns);
    }
}

#[test]
fn only_one_page_steers_and_its_keys_go_with_it() {
    let mut table = Fixture::new();
    let (_watcher, mut rival) = (join(&mut table.session, 1, false, 999), join(&mut table.session, 2, true, 999));
    for (page, command) in
        [(1, PageCommand::Take), (1, PageCommand::Act), (2, PageCommand::Act), (2, PageCommand::Save)]
    {
        table.session.handle(Event::Asked(page, command));
    }
    table.tick(3);
    assert_eq!(
        (table.last("control")["steers"].clone(), table.last("frame")["has_begun"].clone()),
        (json!(true), json!(false))
    );
    assert!(table.files.try_recv().is_err());

    table.hold([1, 0], "walk", 1);
    table.session.handle(Event::Asked(2, PageCommand::Take));
    assert_eq!(table.last("control")["steers"], false);
    assert!(drain(&mut rival).iter().any(|message| message["steers"] == true));
    assert_eq!(table.recording().last().unwrap()["reason"], "handed_over");

    table.session.handle(Event::Asked(2, PageCommand::Keys { way: [1, 0], crouch: false, run: false }));
    table.tick(1);
    table.session.handle(Event::Left(2));
    table.tick(5);
    table.assert_at(1.22);
}

#[test]
fn a_late_page_gets_the_whole_state_with_where_guards_are_heading() {
    let mut table = Fixture::new();
    table.hold([-1, 0], "crouch", 7);
    let late = drain(&mut join(&mut table.session, 1, false, 99));
    let kinds = ["level", "panel", "problems", "estimates", "tally", "frame"];
    assert_eq!(late[..6], kinds.map(|kind| table.last(kind)));
    let guards = &late[5]["frame"]["guards"];
    assert!([json!([8.0, 3.0]), json!([14.0, 3.0])].contains(&guards[1]["destination"]), "{guards}");
    assert!(guards[0]["destination"].is_null());
}

#[test]
fn a_stalled_page_is_dropped_and_nineteen_others_get_every_tick() {
    let mut table = Fixture::new();
    let mut pages: Vec<Inbox> = (1..=20).map(|page| join(&mut table.session, page, false, 32)).collect();
    let (stalled, mut ticks) = (pages.remove(7), vec![Vec::new(); 19]);
    table.hold([-1, 0], "crouch", 0);
    for _ in 0..=100 {
        for (page, ticks) in pages.iter_mut().zip(&mut ticks) {
            ticks.extend(drain(page).iter().filter_map(|message| message["frame"]["tick"].as_u64()));
        }
        table.tick(1);
    }
    assert_eq!(ticks, vec![(0..=100).collect::<Vec<u64>>(); 19]);
    assert!(stalled.is_closed());
    assert_eq!(table.last("control")["pages"], 20);
}

#[test]
fn a_slider_acts_on_the_attempt_under_way_which_is_recorded_as_changed_and_not_counted() {
    let mut table = Fixture::new();
    table.hold([-1, 0], "walk", 10);
    assert_eq!(table.last("frame")["frame"]["guards"][0]["sees"], false);
    table.slide("sight.detection_radius", 15.0);
    table.tick(1);
    let frame = table.last("frame")["frame"].clone();
    assert_eq!([&frame["tick"], &frame["guards"][0]["sees"]], [&json!(11), &json!(true)]);
    table.ask(json!({"type": "reset"}));
    table.hold([1, 0], "run", 20);

    let changes: Vec<Value> = table.recording().into_iter().filter(|line| line["type"] == "change").collect();
    let change = |tick, value| json!({"type": "change", "tick": tick, "key": "sight.detection_radius", "value": value});
    assert_eq!(changes, [change(11, 15.0), change(12, 3.0)]);
    let tally = table.last("tally");
    assert_eq!([&tally["changed"], &tally["own"]["episodes"]], [1, 0]);

    // One that ends with the slider still moved is listed under the profile on view.
    table.ask(json!({"type": "restart"}));
    table.hold([1, 0], "run", 1);
    table.slide("sight.chase_radius", 1.0);
    table.tick(20);
    let tally = table.last("tally");
    assert_eq!([&tally["changed"], &tally["elsewhere"], &tally["own"]["episodes"]], [1, 1, 0]);
}

#[test]
fn a_slider_keeps_to_its_bounds_and_the_orderings() {
    let mut table = Fixture::new();
    for (key, value, reason) in [
        ("sight.chase_radius", 5.0, "(5 m) is larger than `sight.detection_radius` (3 m): a guard cannot chase"),
        ("sight.chase_radius", 0.5, "goes from 1 to 20"),
        ("sight.fov", 90.0, "is not a gene"),
    ] {
        table.slide(key, value);
        assert!(table.last("notice")["text"].as_str().unwrap().contains(reason), "{}", table.last("notice"));
    }
    assert_eq!(table.last("panel")["is_edited"], false);
}

#[test]
fn the_tally_keeps_profiles_apart_and_only_the_newest_estimate_counts() {
    let mut table = Fixture::new();
    table.slide("sight.chase_radius", 1.0);
    for _ in 0..5 {
        table.hold([1, 0], "run", 20);
        table.ask(json!({"type": "restart"}));
    }
    table.hold([1, 0], "run", 1);
    table.ask(json!({"type": "restart"}));
    assert_eq!(table.files.try_iter().count(), 6);

    let ((ask, requests), (report, events)) = (mpsc::channel(), mpsc::channel());
    table.requests.try_iter().for_each(|request| ask.send(request).unwrap());
    std::thread::spawn(move || estimator::answer_all(10, requests, report));
    let event = events.recv().unwrap();
    assert!(matches!(event, Event::Estimated { revision: 2, .. }));
    table.session.handle(event);
    let tally = table.last("tally");
    assert_eq!([&tally["own"]["episodes"], &tally["abandoned"], &tally["nearest"]], [5, 1, 0]);
    assert_eq!(tally["own"]["figures"]["shares"], json!([0.0, 1.0, 0.0, 0.0]));
    // Wilson's upper end for 0 of 5 is 3.8415 / (5 + 3.8415).
    assert!((tally["own"]["figures"]["caught"][1].as_f64().unwrap() - 0.4345).abs() < 1e-4);

    table.ask(json!({"type": "reset"}));
    table.session.handle(Event::Estimated { revision: 2, figures: Err("stale".to_owned()) });
    assert_eq!(table.last("estimates")["state"], "waiting");
    let tally = table.last("tally");
    assert_eq!([&tally["own"]["episodes"], &tally["elsewhere"], &tally["bots"][0]["episodes"]], [0, 6, 0]);
}

#[test]
fn too_few_samples_are_a_miss_only_once_no_more_are_coming() {
    let mut table = Fixture::new();
    let ((ask, requests), (report, events)) = (mpsc::channel(), mpsc::channel());
    ask.send(table.requests.recv().unwrap()).unwrap();
    std::thread::spawn(move || estimator::answer_all(10, requests, report));
    let Ok(Event::Estimated { revision, figures: Ok(figures) }) = events.recv() else { panic!("no figures came") };
    for (is_final, verdict) in [(false, "unclear"), (true, "missed")] {
        let figures = Figures { evaluation: figures.evaluation.clone(), counts: figures.counts.clone(), is_final };
        table.session.handle(Event::Estimated { revision, figures: Ok(Box::new(figures)) });
        let target = &table.last("estimates")["targets"][0];
        assert_eq!([&target["interval"], &target["verdict"]], ["10 samples", verdict]);
    }
}

#[test]
fn a_broken_file_is_shown_and_play_goes_on_until_it_is_mended() {
    let mut table = Fixture::new();
    table.slide("sight.chase_radius", 1.0);
    table.hold([1, 0], "walk", 1);
    table.save("hall.yaml", &HALL.replace("facing", "fasing"));
    assert!(table.last("problems")["error"].as_str().unwrap().contains("hall.yaml:8:"));
    table.tick(1);
    table.assert_at(1.44);

    table.save("hall.yaml", &HALL.replace("starts: [[1, 1]]", "starts: [[2.5, 1]]"));
    assert!(table.last("problems")["error"].is_null());
    table.assert_at(2.5);
    assert_eq!(table.recording().last().unwrap(), &json!({"type": "abandoned", "ticks": 2, "reason": "reloaded"}));
    assert_eq!(table.last("panel")["is_edited"], true);
}

#[test]
fn a_map_is_watched_and_a_tuned_profile_is_offered_once_it_exists() {
    let level = "{map: hall.map, guards: [], intruder: {starts: [[0, 0]], goals: [[3, 0]]}}";
    let map = |row: &str| format!("type octile\nheight 1\nwidth {}\nmap\n{row}\n", row.len());
    let mut table = Fixture::with(&[("hall.yaml", level), ("hall.map", &map("...."))]);
    table.save("hall.map", &map("......"));
    assert_eq!(table.last("level")["level"]["grid"], "6.\n");

    table.hold([1, 0], "walk", 1);
    table.save("tuned.yaml", GUARD);
    assert_eq!(table.last("panel")["profiles"], json!(["start", "tuned"]));
    assert!(table.files.try_recv().is_err(), "a change to another profile ended the attempt");
}

#[test]
fn a_ladder_opens_on_its_first_tuned_tier_and_each_tier_brings_its_own_guards() {
    let experiment = format!("{EXPERIMENT}tiers: {{easy: {{}}, hard: {{}}}}");
    let hard = GUARD.replace("detection_radius: 3", "detection_radius: 9");
    let mut table = Fixture::with(&[("e.yaml", &experiment), ("tuned.hard.yaml", &hard)]);
    assert_eq!(table.last("panel")["profiles"], json!(["start", "easy, not yet tuned", "tuned: hard"]));
    assert_eq!(table.last("frame")["frame"]["guards"][0]["radius"], 9.0);
    table.ask(json!({"type": "profile", "name": "start"}));
    assert_eq!(table.last("frame")["frame"]["guards"][0]["radius"], 3.0);
}

#[test]
fn a_slider_moves_the_cones_after_the_end_and_the_attempt_still_counts() {
    let mut table = Fixture::new();
    table.hold([1, 0], "run", 20);
    table.slide("sight.detection_radius", 15.0);
    table.tick(1);
    let shown = table.last("frame");
    assert_eq!(shown["frame"]["guards"][0]["radius"], 15.0);
    assert_eq!([&shown["end"]["ending"], &shown["is_retuned"]], [&json!("ghost"), &json!(false)]);
    table.ask(json!({"type": "reset"}));
    table.tick(1);
    assert_eq!(table.last("frame")["frame"]["guards"][0]["radius"], 3.0);
    assert_eq!(table.last("tally")["own"]["episodes"], 1);
}

#[test]
fn sliders_survive_a_reload_unless_it_makes_them_invalid() {
    let mut table = Fixture::new();
    let values = |table: &mut Fixture| [0, 1].map(|gene| table.last("panel")["genes"][gene]["value"].as_f64().unwrap());
    table.slide("sight.detection_radius", 15.0);
    table.slide("sight.chase_radius", 9.0);
    table.save("guard.yaml", &GUARD.replace("chase_radius: 2", "fov: 33, chase_radius: 1"));
    assert_eq!(values(&mut table), [15.0, 9.0]);
    table.tick(1);
    assert_eq!(table.last("frame")["frame"]["guards"][0]["fov"].as_f64().unwrap().round(), 33.0);

    table.save("e.yaml", &EXPERIMENT.replace("chase_radius: {min: 1, max: 20}", "chase_radius: {min: 1, max: 8}"));
    assert_eq!(values(&mut table), [15.0, 1.0]);
    assert!(table.last("notice")["text"].as_str().unwrap().ends_with("undone: sight.chase_radius."));
}

#[test]
fn a_saved_profile_is_offered_with_the_targets_of_its_tier() {
    let experiment =
        format!("{EXPERIMENT}tiers: {{easy: {{}}, hard: {{targets: [{{metric: ghost_rate, max: 0.1}}]}}}}");
    let mut table = Fixture::with(&[("e.yaml", &experiment)]);
    table.ask(json!({"type": "profile", "name": "hard, not yet tuned"}));
    table.slide("sight.detection_radius", 15.0);
    table.ask(json!({"type": "save"}));
    let Ok(FileToWrite::Profile { text, tier, .. }) = table.files.try_recv() else { panic!("nothing was saved") };
    let path = table.folder.path().join("profile-1.yaml");
    fs::write(&path, text).unwrap();
    assert_eq!(SavedProfile::find_in(table.folder.path()), [SavedProfile { path: path.clone(), tier: None }]);
    table.watcher.offer(SavedProfile { path, tier });
    table.session.handle(Event::Loaded(table.watcher.poll().unwrap()));

    table.ask(json!({"type": "profile", "name": "saved: profile-1.yaml"}));
    let panel = table.last("panel");
    assert_eq!([&panel["genes"][0]["saved"], &panel["profile"]], [&json!(15.0), &json!(3)]);
    assert_eq!(table.session.selection.experiment().targets.len(), 2);
}
