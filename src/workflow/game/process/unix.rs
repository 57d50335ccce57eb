//! A command and all that it starts, as a process group.

use std::fs;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// Reads a group's id, and kills the group when its input closes. The system closes it however this process ends, which
/// covers `kill -9`, where no destructor runs.
const WATCHDOG: &str = r#"trap '' HUP INT TERM; read -r group || exit; read -r _; kill -s KILL -- "-$group""#;

/// Dropping it ends every process in it.
#[derive(Debug)]
pub struct ProcessTree {
    leader: Child,
    watchdog: Child,
    /// Descendants that were seen before the leader was asked to leave.
    noted: Vec<Pid>,
    is_killed: bool,
}

impl ProcessTree {
    /// Runs a line in the shell, with one more variable in its environment.
    pub fn spawn(line: &str, (name, value): (&str, &str)) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let mut watchdog = shell(WATCHDOG).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let spawned = shell(line).env(name, value).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut leader = spawned.inspect_err(|_| drop(watchdog.wait()))?;
        let pipes = leader.stdin.take().zip(leader.stdout.take()).zip(leader.stderr.take());
        let ((input, output), errors) = pipes.expect("all three were piped");
        let mut tree = Self { leader, watchdog, noted: Vec::new(), is_killed: false };
        writeln!(tree.watchdog.stdin.as_mut().expect("it was piped"), "{}", tree.leader.id())?;
        Ok((tree, input, output, errors))
    }

    /// How the command ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok().flatten()
    }

    /// Notes the processes that would be orphans, and so out of sight, if the leader left now.
    pub fn note_descendants(&mut self) {
        if self.status().is_none() {
            self.noted = descendants(Pid::from_child(&self.leader));
        }
    }

    /// Ends every process in it. An error can only mean that one had gone already.
    pub fn kill(&mut self) {
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        self.note_descendants();
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        for descendant in self.noted.drain(..) {
            let _ = kill_process(descendant, Signal::KILL);
        }
        for child in [&mut self.watchdog, &mut self.leader] {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Whether this is how the shell says that it could not run a command.
pub fn is_unrunnable(status: ExitStatus) -> bool {
    matches!(status.code(), Some(126 | 127))
}

/// In a group of its own, so that Ctrl-C at the terminal reaches only this process.
fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]).process_group(0).stdin(Stdio::piped());
    command
}

/// Finds those that left the group too, as `timeout` does. Only Linux lists them; elsewhere there are none.
fn descendants(root: Pid) -> Vec<Pid> {
    let (mut found, mut open) = (Vec::new(), vec![root]);
    while let Some(parent) = open.pop() {
        for thread in fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero())).into_iter().flatten().flatten() {
            let listed = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            let children = listed.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?));
            open.extend(children.clone());
            found.extend(children);
        }
    }
    found
}
