//! A command and all that it starts, as a job object.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

/// Keeps Ctrl-C at the console from reaching the command.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping it ends every process in it, and so does the system, however this process ends.
#[derive(Debug)]
pub struct ProcessTree {
    job: Box<dyn ChildWrapper>,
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
        Ok((Self { job }, input, output, errors))
    }

    /// How the command ended, if it has. The job's own status would wait for all that the command started.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.job.inner_mut().try_wait().ok().flatten()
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
    status.code() == Some(9009)
}
