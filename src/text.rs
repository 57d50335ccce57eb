//! Numbers as people read them.

/// A number with at most `places` decimals and no trailing zeros.
pub fn trimmed(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// A gene's value with its unit, if it has one.
pub fn quantity(value: f64, unit: &str) -> String {
    format!("{} {unit}", trimmed(value, 4)).trim_end().to_owned()
}

/// A count with its thousands parted, such as `150,000`.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count of a noun whose plural adds an s, such as `2 guards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// A word as a shell needs it.
pub fn shell_word(word: &str) -> String {
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "-_=+.,:/".contains(letter) || letter == std::path::MAIN_SEPARATOR;
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        _ if cfg!(windows) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(
            [trimmed(1.50, 2), trimmed(100.0, 0), trimmed(100.0, 1), trimmed(-0.001, 2)],
            ["1.5", "100", "100", "0"]
        );
        assert_eq!([grouped(999), grouped(1_002_030)], ["999", "1,002,030"]);
        assert_eq!([counted(1, "guard"), counted(0, "guard")], ["1 guard", "0 guards"]);
    }
}
