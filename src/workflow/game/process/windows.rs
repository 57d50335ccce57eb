//! A command and all that it starts, as a job object.

use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::{env, io};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

/// Keeps Ctrl-C at the console from reaching the command.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// What a batch file ends with when a command is missing. `cmd /C` itself ends with 1, as a game that fails may.
const NOT_FOUND: u32 = 9009;
/// The commands of cmd's own that may lead up to a game.
const BUILT_IN: [&str; 15] =
    ["call", "cd", "chdir", "cls", "copy", "del", "echo", "for", "if", "md", "mkdir", "pushd", "set", "start", "title"];

/// Dropping it ends every process in it, and so does the system, however this process ends.
#[derive(Debug)]
pub struct ProcessTree {
    job: Box<dyn ChildWrapper>,
    lacks_program: bool,
}

impl ProcessTree {
    /// Runs a line in the shell, with one more variable in its environment.
    pub fn spawn(line: &str, (name, value): (&str, &str)) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let mut command = Command::new("cmd");
        // With /S, cmd takes off the outer quotes and leaves the rest as it was typed.
        command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{line}\"")).env(name, value);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let flags = CreationFlags(CREATE_NEW_PROCESS_GROUP);
        let mut job = CommandWrap::from(command).wrap(flags).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let pipes = job.stdin().take().zip(job.stdout().take()).zip(job.stderr().take());
        let ((input, output), errors) = pipes.expect("all three were piped");
        Ok((Self { job, lacks_program: lacks_program(line) }, input, output, errors))
    }

    /// How the command ended, if it has. The job's own status would wait for all that the command started.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.job.inner_mut().try_wait().ok().flatten()?;
        Some(if self.lacks_program && status.code() == Some(1) { ExitStatus::from_raw(NOT_FOUND) } else { status })
    }

    /// A job holds on to orphans by itself.
    pub fn note_descendants(&mut self) {}

    /// Ends every process in it. An error can only mean that they had gone already.
    pub fn kill(&mut self) {
        let _ = self.job.kill();
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Whether this is how the shell says that it could not run a command.
pub fn is_unrunnable(status: ExitStatus) -> bool {
    status == ExitStatus::from_raw(NOT_FOUND)
}

/// Whether the line starts with a program that is neither in this folder nor on the path. If cmd may make something
/// else of its first word, it is not known to be.
fn lacks_program(line: &str) -> bool {
    let line = line.trim_start();
    let word = line.strip_prefix('"').map_or_else(|| line.split_whitespace().next(), |rest| rest.split('"').next());
    let Some(program) = word.filter(|word| !word.contains(['%', '@', '(', '&', '|', '<', '>', '^'])) else {
        return false;
    };
    let mut folders = std::ffi::OsString::from(".;");
    folders.extend(env::var_os("PATH"));
    !BUILT_IN.iter().any(|own| own.eq_ignore_ascii_case(program))
        && env::current_dir().is_ok_and(|here| which::which_in(program, Some(folders), here).is_err())
}
