//! Pieces of the command lines that a report suggests.

use crate::store::run::FinishedRun;

/// The name of the tuned profile's file in the run's folder.
pub fn best_file(run: &FinishedRun) -> String {
    run.tier.as_ref().map_or("best.yaml".to_owned(), |tier| format!("best.{tier}.yaml"))
}

/// An option whose value a POSIX shell passes on unchanged, and which cannot be taken for another option.
pub fn option(name: &str, value: &str) -> String {
    if value.chars().all(|letter| letter.is_alphanumeric() || "_.-".contains(letter)) && !value.starts_with('-') {
        format!("--{name} {value}")
    } else {
        format!("--{name}='{}'", value.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_reaches_the_command_as_one_word() {
        let options = ["old-mill", "-1", "Bo's $HOME"].map(|name| option("level", name));
        assert_eq!(options, ["--level old-mill", "--level='-1'", r"--level='Bo'\''s $HOME'"]);
    }
}
