//! The script that the ready-made workflows keep their history with.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::root;

fn git(folder: &Path, arguments: &[&str]) -> String {
    let identity = ["-c", "user.name=test", "-c", "user.email=test@invalid"];
    let output = Command::new("git").current_dir(folder).args(identity).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn jobs_that_push_at_once_each_keep_their_line() {
    let folder = tempfile::tempdir().unwrap();
    git(folder.path(), &["init", "--bare", "origin.git"]);
    let runners = ["a", "b", "c"].map(|name| {
        let runner = folder.path().join(name);
        git(folder.path(), &["clone", "origin.git", name]);
        git(&runner, &["commit", "--allow-empty", "--message", name]);
        fs::write(runner.join("line"), format!("{name}\n")).unwrap();
        runner
    });
    let script = root().join("docs/workflows/keep-history.sh");
    let jobs = runners.map(|runner| Command::new("sh").current_dir(runner).arg(&script).args(["line", "copy"]).spawn());
    assert!(jobs.map(|job| job.unwrap().wait().unwrap().success()).iter().all(|&succeeded| succeeded));

    let history = git(&folder.path().join("origin.git"), &["show", "balance-history:history.jsonl"]);
    let mut lines: Vec<_> = history.lines().collect();
    lines.sort_unstable();
    assert_eq!(lines, ["a", "b", "c"]);
}
