//! Numbers as people type them, in files and flags alike.

pub const COMMA_HELP: &str = "write decimals with a point and thousands with nothing or `_`, as in 0.5 and 150_000";

/// Above this, an `f64` no longer holds every whole number.
const MAX_EXACT: f64 = (1_u64 << 53) as f64;

/// Reads a finite number such as `0.5`, `1e5` or `150_000`. The error says what to write instead.
pub fn parse_number(text: &str) -> Result<f64, String> {
    match digits(text).parse::<f64>() {
        // Adding zero turns -0 into 0, so that the two give the same results and files.
        Ok(number) if number.is_finite() => Ok(number + 0.0),
        Ok(_) => Err("write a finite number".into()),
        Err(_) if text.contains(',') => Err(COMMA_HELP.into()),
        Err(_) if text.ends_with('%') => Err("only rates and shares can be written with `%`".into()),
        Err(_) => Err("write a plain number with no unit; units are metres, seconds and degrees".into()),
    }
}

/// Reads a share of a whole, as `0.45` or `45%`.
pub fn parse_share(text: &str) -> Result<f64, String> {
    let Some(percent) = text.trim().strip_suffix('%') else { return parse_number(text) };
    // Moving the point in the text gives exactly the number that `0.007` gives, which dividing 0.7 by 100 does not.
    parse_number(&format!("{}e-2", parse_number(percent)?))
}

/// Reads a whole number such as `150000`, `150_000` or `1.5e5`. The error says what to write instead.
pub fn parse_count(text: &str) -> Result<u64, String> {
    digits(text).parse().or_else(|_| match parse_number(text) {
        Ok(number) if number.fract() == 0.0 && (0.0..=MAX_EXACT).contains(&number) => Ok(number as u64),
        Ok(number) if number <= MAX_EXACT => Err("write a whole number that is not negative".into()),
        Err(_) if text.contains(',') => Err("write a whole number with no comma, such as 150000 or 150_000".into()),
        _ => Err("write a whole number that is not negative, such as 150000 or 150_000".into()),
    })
}

fn digits(text: &str) -> String {
    text.trim().replace('_', "")
}
