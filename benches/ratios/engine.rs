//! Guard-ticks a second on one thread, against the least that a designer would script in Godot.

use std::path::Path;
use std::process::Command;

use crate::best_of;
use crate::reference::Reference;

pub fn run(corpus: &Path) {
    let reference = Reference::new(corpus);
    let baseline = godot(&reference.map);
    match baseline {
        Some(rate) => println!("  Godot loop  {:5.2}M guard-ticks/s", rate / 1e6),
        None => println!("  Godot loop  not run: set GODOT to Godot 4's executable"),
    }
    let cases: [(&str, &[&str]); 4] = [
        ("rusher", &["--episodes", "60000", "--intruder", "rusher"]),
        ("cautious", &["--episodes", "10000", "--intruder", "cautious"]),
        ("expert", &["--episodes", "10000", "--intruder", "expert"]),
        ("all three", &["--episodes", "6000"]),
    ];
    for (name, options) in cases {
        let (seconds, printed) =
            best_of(3, || reference.guardtune("eval", &[options, &["--threads", "1", "--json"]].concat()));
        let result: serde_json::Value = serde_json::from_slice(&printed).expect("eval prints JSON");
        let [rate, episodes] = ["guard_ticks", "episodes"].map(|key| result[key].as_f64().expect("a count") / seconds);
        let ratio = baseline.map(|baseline| format!(", {:.1}x", rate / baseline)).unwrap_or_default();
        println!("  {name:10}  {:5.2}M guard-ticks/s, {episodes:.0} episodes/s{ratio}", rate / 1e6);
    }
}

/// The loop prints the best of three rounds last.
fn godot(map: &Path) -> Option<f64> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/godot");
    let mut godot = Command::new(std::env::var_os("GODOT").unwrap_or("godot".into()));
    godot.args(["--headless", "--path"]).arg(project).args(["-s", "loop.gd", "--"]).arg(map);
    String::from_utf8(godot.output().ok()?.stdout).ok()?.lines().next_back()?.trim().parse().ok()
}
