//! Matching what a user typed against the names that exist.

/// Text that could not be understood, with a way to mend it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct NameError {
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: String,
}

impl NameError {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    /// `word` is not one of `choices`, each of which is a `what`.
    pub(crate) fn unknown<'a>(what: &str, word: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        let choices: Vec<&str> = choices.into_iter().collect();
        let help = match closest(word, choices.iter().copied()) {
            Some(choice) => format!("did you mean `{choice}`?"),
            None if choices.is_empty() => format!("no {what} is defined"),
            None => format!("write one of: {}", choices.join(", ")),
        };
        Self::new(format!("unknown {what} `{word}`"), help)
    }
}

/// The index of `name` among the `known` names, each of which is a `what`.
pub(crate) fn index_of<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, NameError> {
    known.clone().position(|known| known == name).ok_or_else(|| NameError::unknown(what, name, known))
}

/// The choice that `word` is most likely a misspelling of, if any is near enough to suggest.
pub fn closest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    choices
        .into_iter()
        .filter(|choice| choice.chars().count() + allowed >= length)
        .map(|choice| (strsim::damerau_levenshtein(&word, &choice.to_lowercase()), choice))
        .filter(|&(edits, _)| edits <= allowed)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, choice)| choice)
}

/// Defines an enum whose variants have names in files, with `ALL`, `name`, `FromStr`, `Display` and `Serialize`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $type:ident as $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
        $visibility enum $type {
            $($(#[$variant_meta])* #[serde(rename = $name)] $variant,)+
        }

        impl $type {
            /// Every variant.
            $visibility const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name used in files.
            $visibility fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::brain::NameError;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|variant| variant.name().eq_ignore_ascii_case(word));
                found.copied().ok_or_else(|| Self::Err::unknown($what, word, [$($name),+]))
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use named_enum;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_a_suggestion_and_a_stranger_does_not() {
        let choices = ["fov", "chase_radius", "detection_radius"];
        assert_eq!(closest("chase_raduis", choices), Some("chase_radius"));
        assert_eq!(closest("FOV", choices), Some("fov"));
        assert_eq!(closest("colour", choices), None);
    }
}
