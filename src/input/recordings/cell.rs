//! Numbers, durations and switches as spreadsheets write them.

/// What stands for no value.
const BLANKS: [&str; 8] = ["", "-", "–", "na", "n/a", "#n/a", "null", "nan"];

pub fn is_blank(text: &str) -> bool {
    BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text))
}

/// The sign that a cell shows its table to have before decimals, if it is a number that leaves no doubt.
pub fn decimal_sign(text: &str) -> Option<char> {
    let digits = text.trim_start_matches(['-', '−', '+']).trim_end_matches(['s', ' ']);
    let at = digits.rfind([',', '.']).filter(|_| digits.chars().all(|it| it.is_ascii_digit() || ",.:".contains(it)))?;
    let (sign, before) = (char::from(digits.as_bytes()[at]), &digits[..at]);
    let could_group = digits.len() - at == 4 && before.len() <= 3 && !before.is_empty() && !before.starts_with('0');
    (!before.contains(sign) && !could_group).then_some(sign)
}

/// Whether it has a point between two digits.
pub fn has_point(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| three[0].is_ascii_digit() && three[1] == b'.' && three[2].is_ascii_digit())
}

/// `decimal` is its table's sign, if that is known. The error says what to write instead.
pub fn number(text: &str, decimal: Option<char>) -> Result<f64, &'static str> {
    let digits: String =
        text.replace('−', "-").chars().filter(|it| !it.is_whitespace() && !"'_".contains(*it)).collect();
    let digits = match decimal_sign(&digits).or(decimal) {
        Some(',') => digits.replace('.', "").replace(',', "."),
        None if digits.contains(',') => {
            return Err("the comma may mark decimals or thousands; write decimals with a point");
        }
        _ => digits.replace(',', ""),
    };
    digits.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("write a number, such as 12.5")
}

/// In seconds, from `83.5`, `83.5 s`, `1:23.5` or `0:01:23.5`. A bare number is in units of so many seconds.
pub fn duration(text: &str, decimal: Option<char>, unit: f64) -> Result<f64, &'static str> {
    const HELP: &str = "write the seconds since the attempt began, such as 83.5 or 1:23.5";
    let lower = text.to_lowercase();
    let (digits, suffix) = lower.split_at(lower.trim_end_matches(char::is_alphabetic).len());
    let unit = match suffix {
        "" if !digits.contains(':') => unit,
        "" | "s" | "sec" | "secs" | "seconds" => 1.0,
        "ms" => 0.001,
        _ => return Err(HELP),
    };
    let add = |total: f64, part: &str| {
        Ok(60.0 * total + number(part, decimal).map_err(|help| if part.contains(',') { help } else { HELP })?)
    };
    digits.splitn(3, ':').try_fold(0.0, add).and_then(|total| if total >= 0.0 { Ok(total * unit) } else { Err(HELP) })
}

pub fn switch(text: &str) -> Result<bool, &'static str> {
    match text.to_lowercase().as_str() {
        "1" | "1.0" | "true" | "t" | "yes" | "y" | "x" => Ok(true),
        "0" | "0.0" | "false" | "f" | "no" | "n" => Ok(false),
        _ => Err("write 1 or 0, or true or false"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_by_its_own_signs_or_else_by_its_tables() {
        let read =
            |decimal| ["12,5", "1.234,5", "1,234.5", "0,125", "1 234", "1.234"].map(|it| number(it, decimal).unwrap());
        assert_eq!(read(Some('.')), [12.5, 1234.5, 1234.5, 0.125, 1234.0, 1.234]);
        assert_eq!(read(Some(','))[5], 1234.0);
        assert_eq!(
            [Some(','), Some('.'), None].map(|decimal| number("1,234", decimal).ok()),
            [Some(1.234), Some(1234.0), None]
        );
    }

    #[test]
    fn a_duration_may_have_a_unit_or_minutes() {
        let texts = ["83500", "83.5 s", "1:23.5", "00:01:23,5", "83500ms"];
        assert_eq!(texts.map(|text| duration(text, None, 0.001)), [Ok(83.5); 5]);
        assert!(["-1", "2024-01-02", "soon"].iter().all(|text| duration(text, None, 1.0).is_err()));
    }
}
