//! The examples in `--help`, the steps that `init` suggests, and the shells' completions.

use crate::project::{Project, assert_has};

/// The indented lines under a heading of a command's help.
fn section(project: &Project, command: &str, heading: &str) -> Vec<String> {
    let help = project.run(format!("{command} --help").trim()).out;
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| line.is_empty() || line.starts_with(' ')).map(str::to_owned).collect()
}

/// The commands directly below one.
fn subcommands(project: &Project, command: &str) -> Vec<String> {
    let lines = section(project, command, "Commands:");
    let names = lines.iter().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect()
}

#[test]
fn every_command_has_examples_of_its_own() {
    let project = Project::new();
    let mut commands = subcommands(&project, "");
    commands.extend(subcommands(&project, "inspect").iter().map(|name| format!("inspect {name}")));
    assert!(commands.contains(&"completions".to_owned()) && commands.contains(&"inspect fuzzy".to_owned()));
    for command in commands {
        let lines = section(&project, &command, "Examples:");
        let examples: Vec<_> = lines.iter().filter(|line| !line.is_empty() && !line.starts_with("  # ")).collect();
        assert!(!examples.is_empty(), "`{command}` has no example");
        assert!(examples.iter().all(|line| line.starts_with(&format!("  guardtune {command}"))), "{examples:?}");
    }
}

#[test]
fn init_suggests_the_steps_of_the_tutorial_in_order() {
    let printed = Project::new().run("init new").out;
    let steps = printed.lines().filter_map(|line| line.strip_prefix("  guardtune ")?.split(' ').next());
    assert_eq!(steps.collect::<Vec<_>>(), ["inspect", "eval", "tune"]);
}

#[test]
fn each_shell_gets_a_script_and_another_is_refused() {
    let project = Project::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&project.run(&format!("completions {shell}")).out, &["guardtune", "save-baseline"]);
    }
    project.refuses("completions csh", &["csh", "bash"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_offers_the_commands_their_flags_and_their_values() {
    let project = Project::new();
    project.write("completions.bash", &project.run("completions bash").out);
    let offered = |line: &str| -> Vec<String> {
        let script = r#"source completions.bash
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _guardtune guardtune "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            echo "${COMPREPLY[@]}""#;
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", script, "bash"]).args(line.split(' ')).current_dir(project.path(""));
        String::from_utf8(bash.output().unwrap().stdout).unwrap().split_whitespace().map(str::to_owned).collect()
    };
    let first = offered("guardtune ");
    assert!(subcommands(&project, "").iter().all(|command| first.contains(command)), "{first:?}");
    assert_eq!(offered("guardtune tune --bu"), ["--budget"]);
    assert_eq!(offered("guardtune inspect level --con"), ["--contents"]);
    assert_eq!(offered("guardtune export --to un"), ["unity", "unreal"]);
}
