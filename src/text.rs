//! Small pieces of text that several layers need: numbers as people read them, escapes and digests.

use sha2::{Digest, Sha256};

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

/// At most eight items, of which the last counts any that are left out.
pub fn abridged(mut items: Vec<String>) -> Vec<String> {
    const MOST: usize = 8;
    if items.len() > MOST {
        let others = items.split_off(MOST - 1).len();
        items.push(format!("and {others} more"));
    }
    items
}

/// Text with a space for each control character, which a terminal would act on and XML cannot hold.
pub fn without_controls(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ")
}

/// JSON with everything but ASCII escaped, so that it means the same in any encoding.
pub fn ascii_json(json: &str) -> String {
    let mut ascii = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
            _ => ascii += &format!("\\u{unit:04x}"),
        }
    }
    ascii
}

/// The SHA-256 of some bytes, as 64 hexadecimal digits.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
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
