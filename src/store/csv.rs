//! CSV that a spreadsheet shows as it was meant.

/// One field of a row.
pub enum CsvCell {
    Text(String),
    Number(f64),
    Count(u64),
    Empty,
}

impl CsvCell {
    fn written(self) -> String {
        match self {
            // A spreadsheet would run such a text as a formula; the apostrophe is its own sign for plain text.
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            Self::Text(text) => text,
            // The sum of no numbers is -0, which this pattern also matches.
            Self::Number(0.0) => "0".to_owned(),
            Self::Number(number) if number.is_finite() => number.to_string(),
            Self::Count(count) => count.to_string(),
            Self::Number(_) | Self::Empty => String::new(),
        }
    }
}

impl From<&str> for CsvCell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<f64> for CsvCell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Option<f64>> for CsvCell {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }
}

/// A CSV file, built row by row.
pub struct CsvTable(csv::Writer<Vec<u8>>);

impl CsvTable {
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = Self(csv::Writer::from_writer(Vec::new()));
        table.row(headings.into_iter().map(|heading| heading.as_ref().into()));
        table
    }

    pub fn row(&mut self, fields: impl IntoIterator<Item = CsvCell>) {
        self.0.write_record(fields.into_iter().map(CsvCell::written)).expect("a row has a field for each heading");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("writing to memory cannot fail")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let mut table = CsvTable::new(["=1+1", "a,\"b\"", "c"]);
        table.row(["@sum".into(), (-1.5).into(), f64::NAN.into()]);
        assert_eq!(table.into_bytes(), b"'=1+1,\"a,\"\"b\"\"\",c\n'@sum,-1.5,\n");
    }
}
