//! `guardtune fit`, on recordings of simulated players and guards.

use serde_json::{Value, json};

use crate::project::{CORRIDOR, Project, assert_has};

/// Nobody guards the corridor, so a fit on it is quick.
const HALL: &str = "levels: [corridor.yaml]\nintruders: players.yaml\nsim: {time_limit: 30}\n";
const FIT: &str = "fit hall.yaml attempts.csv --out players.yaml --json";

fn corridor(attempts: &str) -> Project {
    let project = Project::new();
    project.write("hall.yaml", HALL);
    project.write("corridor.yaml", &CORRIDOR.replace("[[19, 1]]", "[[5, 1]]"));
    project.write("attempts.csv", attempts);
    project
}

/// Writes the attempts of some intruders on the yard.
fn record(project: &Project, intruders: &Value, episodes: u32) {
    project.write("people.yaml", &format!("levels: [yard.yaml]\nintruders: {intruders}\nsim: {{time_limit: 30}}"));
    project.run(&format!("eval people.yaml --episodes {episodes} --seed 9 --episodes-out attempts.csv"));
}

#[test]
fn a_hidden_skill_is_found_and_an_experiment_takes_the_file() {
    let project = Project::new();
    record(&project, &json!({"someone": {"skill": 0.7}}), 90);
    let targets = "targets: [{metric: catch_rate, intruder: players, max: 0.9}]";
    project
        .write("e.yaml", &format!("levels: [yard.yaml]\nintruders: players.yaml\nsim: {{time_limit: 30}}\n{targets}"));
    let fit = project.run("fit e.yaml attempts.csv --out players.yaml --json").json();
    let [low, high] = ["low", "high"].map(|end| fit["skill"][end].as_f64().unwrap());
    assert!((low..=high).contains(&0.7) && high - low < 0.5, "{}", fit["skill"]);
    assert_eq!((&fit["fit"], &fit["unseen"]["attempts"]), (&json!("good"), &json!(18)));
    assert_has(&project.read("players.html"), &["Time to finish", "90 attempts by people"]);
    let played = project.run("eval e.yaml --episodes 10 --json").json();
    assert_eq!(played["intruders"].as_object().unwrap().keys().collect::<Vec<_>>(), ["players"]);

    project.edit("players.yaml", "format: 1", "format: 1  # checked");
    project.refuses("fit e.yaml attempts.csv --out players.yaml", &["edited by hand"]);
    project.refuses("fit e.yaml attempts.csv --out guard.yaml", &["a file of another kind"]);
}

#[test]
fn people_whom_no_setting_resembles_get_no_skill_and_no_file() {
    let project = corridor(&format!("ending,time\n{}", "ghost,25\n".repeat(3)));
    let fit = project.run(FIT).json();
    assert_eq!((&fit["fit"], &fit["skill"]["value"]), (&json!("poor"), &Value::Null));
    assert!(!project.path("players.yaml").exists());
    assert_has(&project.read("players.html"), &["A poor fit", "the time to finish"]);
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_gives_the_same_fit_on_any_threads() {
    let times = ["0.8", "0.75", "0.85", "0.8", "0.9"];
    let project = corridor(
        &times.iter().fold("level,ending,episode_time\n".to_owned(), |all, it| all + &format!("corridor,ghost,{it}\n")),
    );
    let clean = project.run(&format!("{FIT} --threads 1")).out;
    let rows = times.map(|time| format!("res://maps/Corridor.tscn;GHOST;{};;\r\n;;;;\r\n", time.replace('.', ",")));
    let saved = format!(
        "\u{feff}Playtest, March;;;;\r\n\r\nMap; Wie ;Time (s);;\r\n{}attic;won;3;;\r\nTotal;;4,1;;\r\n",
        rows.concat()
    );
    project.write("attempts.csv", &saved);
    let printed = project.run(&format!("{FIT} --threads 3 --column ending=Wie"));
    assert_eq!(printed.out, clean);
    assert_has(&printed.err, &["left out 1 attempt on levels that the experiment lacks", "attempts.csv:14:"]);
}

#[test]
fn a_yes_or_no_ending_and_a_column_that_was_named_give_the_same_fit() {
    let project = corridor("ending,episode_time\nfinished,1.125\ncaught,1.250\n");
    let clean = project.run(FIT);
    for (table, option) in [
        ("Caught;Duration\nFALSE;1,125\nTRUE;1,250\n", ""),
        ("player,won,time\n,1,1.125\n,0,1.25\nAll Total,,2.375\nMedian,,1.1875\n", ""),
        ("status,How,time\ncompleted,finished,1.125\ncompleted,died,1.25\n", "--column ending=How"),
    ] {
        project.write("attempts.csv", table);
        let printed = project.run(format!("{FIT} {option}").trim());
        assert_eq!([printed.out, printed.err], [&*clean.out, &*clean.err], "{table}");
    }
}

#[test]
fn the_weakest_players_are_unknown_without_a_spread() {
    let project = corridor(&format!("ending,time\n{}", "ghost,0.8\n".repeat(5)));
    let targets = ["median", "weakest"].map(|name| format!("{{metric: catch_rate, intruder: {name}, max: 0.75}}"));
    project.write("hall.yaml", &format!("{HALL}targets: [{}]", targets.join(", ")));
    let printed = project.run(FIT);
    assert_has(&printed.err, &["`weakest`, which is left out", "eight players"]);
    assert_eq!(printed.json()["intruders"].as_object().unwrap().keys().collect::<Vec<_>>(), ["players", "median"]);
    project.refuses("eval hall.yaml", &["hall.yaml:4:", "`weakest`"]);
}

#[test]
fn the_recorders_folder_serves_both_fits() {
    let project = corridor("");
    project.write("recorded/attempts.csv", "attempt,ending,x,y\n7,finished,5.1,1.5\n");
    project.write("recorded/positions.csv", "attempt,time,x,y\n7,0,1.5,1.5\n7,1,5.1,1.5\n");
    project.write("recorded/guards.csv", "attempt,guard,dt,state,sees\n7,1,0.1,patrol,0\n7,1,0.1,patrol,0\n");
    for (fit, files) in [
        ("fit hall.yaml --out players.yaml --json", "recorded/attempts.csv recorded/positions.csv"),
        ("fit --brain --out learned.yaml --json", "recorded/guards.csv"),
    ] {
        assert_eq!(project.run(&format!("{fit} recorded")).out, project.run(&format!("{fit} {files}")).out);
    }
}

#[test]
fn a_table_that_cannot_be_read_gets_its_line_and_a_fix() {
    for (table, phrases) in [
        ("level,how\ncorridor,caught\n", ["attempts.csv:1:", "--column ending=HEADING"]),
        ("ending,time\n\nghost,2\nsnuck,3\n", ["attempts.csv:4:", "`snuck`"]),
        ("ending,time\nghost,\"1,234\"\n", ["attempts.csv:2:", "decimals or thousands"]),
        ("ending,time\nghost,1,5\n", ["attempts.csv:2:", "3 cells"]),
        ("ending,time\nghost,1500\n", ["attempts.csv:2:", "milliseconds"]),
        ("level,ending\ncoridor,ghost\n", ["attempts.csv:2:", "did you mean `corridor`"]),
        ("ending,x,y\ncaught,320,48\n", ["attempts.csv:2:", "off the level's floor"]),
        ("ending,profile\nghost,old.yaml\n", ["attempts.csv:2:", "no profile `old.yaml`"]),
        ("ending,tier\nghost,easy\nghost,hard\n", ["attempts.csv:3:", "several tiers"]),
        ("ending,x\ncaught,3\n", ["attempts.csv:2:", "both parts of a place"]),
        ("ending,time\nquit,3\n", ["attempts.csv:2:", "no attempt to fit"]),
        ("level,ending\nres://attic.tscn,ghost\n", ["attempts.csv:2:", "(`res://attic.tscn`); it has `corridor`"]),
        ("status,How it went\ncompleted,caught\ncompleted,ghost\n", ["attempts.csv:1:", "`status` and `How it went`"]),
        (
            "ending,Time,Time inside\nwon,1,4\nwon,6,3\nwon,9,5\nwon,15,4\nwon,20,3\nwon,25,4\n",
            ["attempts.csv:1:", "--column episode_time=HEADING"],
        ),
    ] {
        corridor(table).refuses(FIT, &phrases);
    }
}

#[test]
fn positions_and_traces_show_where_people_walked() {
    let project = corridor("attempt,ending\n7,finished\n");
    project.write("positions.csv", "attempt,time_ms,x,y\n7,0,1.5,1.5\n7,1000,5.1,1.5\n8,0,1.5,1.5\n");
    assert_has(&project.run(&format!("{FIT} positions.csv")).err, &["left out 1 position", "positions.csv:4:"]);
    assert_has(&project.read("players.html"), &["Where they walked", ">finished<"]);

    project.run("replay hall.yaml --intruder players --episode 0 --out traces/one.jsonl");
    project.run("replay experiment.yaml --intruder rusher --episode 0 --out traces/elsewhere.jsonl");
    let printed = project.run("fit hall.yaml traces --out players.yaml --json");
    assert_has(&printed.err, &["left out 1 attempt on another layout", "elsewhere.jsonl"]);
    assert_eq!(printed.json()["attempts"], 1);
}

#[test]
fn positions_give_the_same_fit_beside_the_attempts_or_joined_with_them() {
    let project = corridor("attempt,ending,duration\n7,ghost,4\n");
    project.write("corridor.yaml", CORRIDOR);
    let moments = |more: &str| (0..5).map(|time| format!("7.0,{time},{}.5,1.5{more}\n", time + 1)).collect::<String>();
    project.write("positions.csv", &format!("attempt,time,x,y\n{}", moments("")));
    let apart = project.run(&format!("{FIT} positions.csv")).out;
    assert_has(&apart, &["\"waiting\""]);
    project.write("attempts.csv", &format!("attempt,time,x,y,duration,result\n{}", moments(",4,ghost")));
    assert_eq!(project.run(FIT).out, apart);
}

#[test]
fn a_part_of_a_population_plays_as_its_skill_does() {
    let project = Project::new();
    // A hundredth of these players would be under -0.6, and so are at 0.
    let [part, novice] =
        [json!({"skill": 0.5, "spread": 0.5, "percentiles": [0, "1%"]}), json!({"skill": 0})].map(|keys| {
            record(&project, &json!({"someone": keys}), 30);
            project.read("attempts.csv")
        });
    assert_eq!(part, novice);
    project.write("e.yaml", "levels: [yard.yaml]\nintruders: {few: {skill: 0.5, spread: 0.1, percentiles: [10, 0]}}");
    project.refuses("eval e.yaml", &["e.yaml:2:", "the lower first"]);
}

#[test]
fn a_brain_learned_from_traces_has_the_guards_own_thresholds_as_genes() {
    let project = Project::new();
    project.write("guard.yaml", include_str!("../../configs/guards/cone.yaml"));
    // The guards must be seen to finish idling, and the yard is small.
    project.edit("guard.yaml", "cooldown: 3", "cooldown: 0.5");
    project
        .write("e.yaml", "profile: guard.yaml\nlevels: [yard.yaml]\nplayer: {run: {speed: 6}}\nsim: {time_limit: 30}");
    project.edit("yard.yaml", "guards:", "guards:\n  - {route: [[11, 5]], facing: down}");
    project.edit("yard.yaml", "goals: [[20, 3]]", "goals: [[20, 3], [1, 3], [20, 3]]");
    for episode in 0..25 {
        project.run(&format!("replay e.yaml --intruder rusher --episode {episode} --out logs/{episode}.jsonl"));
    }
    let fit = project.run("fit --brain logs --out learned.yaml --json").json();
    let unseen = &fit["brains"][0]["unseen"];
    assert!(unseen["episodes"] == 5 && unseen["agreement_on_changes"].as_f64() >= Some(0.9), "{unseen}");
    assert_eq!(fit["brains"][0]["numbers"], json!({"idle_time": 0.5}));
    assert!(project.read("learned.yaml").lines().count() < 60);
    project.run("eval e.yaml --profile learned.yaml --set brain.numbers.idle_time=1 --episodes 5");
}

#[test]
fn a_trace_that_logs_the_brains_is_the_episode_that_eval_plays() {
    let project = Project::new();
    project.run("eval experiment.yaml --intruder cautious --episodes 12 --episodes-out list.csv");
    for (episode, row) in project.csv("list.csv").iter().enumerate() {
        project.run(&format!("replay experiment.yaml --intruder cautious --episode {episode} --out one.jsonl"));
        let outcome: Value = serde_json::from_str(project.read("one.jsonl").lines().last().unwrap()).unwrap();
        let seconds = outcome["length_ticks"].as_f64().unwrap() / 10.0;
        assert!((seconds - row["episode_time"].parse::<f64>().unwrap()).abs() < 1e-3, "{episode}");
    }
}

#[test]
fn a_games_own_log_gives_the_rules_that_wrote_it_despite_a_few_wrong_rows() {
    // It chases what it sees within 6 m, searches once that is out of sight, and gives up after 2 s.
    let mut log = "Session;Time;State;Dist\n".to_owned();
    for session in 0..10 {
        let (mut state, mut since) = ("Patrol", 0);
        for tick in 0..400 {
            let distance = (tick % 100 < 40).then(|| f64::from(950 - 10 * (tick % 100) - session) / 100.0);
            let next = match (state, distance) {
                (_, Some(..=6.0)) => "Chase",
                ("Chase", None) => "Search",
                ("Search", _) if tick - since >= 20 => "Patrol",
                _ => state,
            };
            (state, since) = (next, if next == state { since } else { tick });
            let logged = if (session, tick) == (1, 80) { "Search" } else { state };
            log += &format!(
                "{session};{};{logged};{}\n",
                f64::from(tick) / 10.0,
                distance.map_or(String::new(), |it| it.to_string())
            );
        }
    }
    let project = Project::new();
    project.write("log.csv", &log);
    let printed = project.run("fit --brain log.csv --out learned.yaml --json");
    assert_has(&printed.err, &["--profile"]);
    let brain = &printed.json()["brains"][0];
    assert_eq!(
        (&brain["numbers"], &brain["unseen"]["agreement"]),
        (&json!({"search_time": 2.0, "chase_distance": 6.0}), &json!(1.0))
    );
}
