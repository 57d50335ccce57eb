//! The examples at the end of each command's `--help`.

use clap::Command;

/// Each example is a comment and a command line, and a blank line separates it from the next.
const EXAMPLES: &str = include_str!("examples.txt");

/// Gives every command below `parent` the examples that start with its name. `line` is how `parent` is called.
pub fn with_examples(parent: Command, line: &str) -> Command {
    parent.mut_subcommands(|command| {
        let line = format!("{line} {}", command.get_name());
        let lines: Vec<&str> = EXAMPLES.lines().collect();
        let own = lines.chunks(3).filter(|example| example[1].starts_with(&line));
        let own: Vec<String> = own.map(|example| format!("  {}\n  {}", example[0], example[1])).collect();
        with_examples(command.after_help(format!("Examples:\n{}", own.join("\n\n"))), &line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_parses() {
        for example in EXAMPLES.lines().collect::<Vec<_>>().chunks(3) {
            assert!(example[0].starts_with("# "), "{example:?}");
            let parsed = crate::cli::command().try_get_matches_from(example[1].split(' '));
            parsed.unwrap_or_else(|error| panic!("{}: {error}", example[1]));
        }
    }
}
