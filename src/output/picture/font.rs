//! Text in pictures, measured and painted with the embedded DejaVu Sans.

use std::sync::Once;

use plotters::style::{FontDesc, FontFamily, FontStyle, TextStyle, register_font};

use super::colour::Colour;

const FAMILY: &str = "DejaVu Sans";
/// plotters sizes a font by the height of its line, which in DejaVu Sans is this many ems.
pub const LINE_HEIGHT: f32 = 1.164;

/// Which part of a text stands at its position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Align {
    Start,
    Middle,
    End,
}

/// How a text looks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lettering {
    /// Pixels to the em.
    pub size: f32,
    pub bold: bool,
    pub colour: Colour,
    pub align: Align,
}

impl Lettering {
    pub const TITLE: Self = Self { size: 17.0, bold: true, ..Self::BODY };
    pub const BODY: Self = Self { size: 12.5, bold: false, colour: Colour::INK, align: Align::Start };
    pub const NOTE: Self = Self { colour: Colour::MUTED, ..Self::BODY };
    pub const SMALL: Self = Self { size: 11.0, ..Self::NOTE };

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// How far the baseline lies below the middle of a capital letter.
    pub fn drop(self) -> f32 {
        self.size * 0.36
    }

    pub fn width(self, text: &str) -> f32 {
        // Measured large, because plotters rounds down to whole pixels.
        let measured = self.font(10.0).box_size(text);
        measured.map_or(0.0, |(width, _)| width as f32 / 10.0)
    }

    /// The text, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(self, text: &str, room: f32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let cuts = text.char_indices().map(|(end, _)| format!("{}…", &text[..end]));
        cuts.take_while(|cut| self.width(cut) <= room).last().unwrap_or_default()
    }

    /// The text as lines no wider than `room`.
    pub fn wrap(self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => *line += &format!(" {word}"),
                _ => lines.push(self.fit(word, room)),
            }
        }
        lines
    }

    /// The style for the labels of a chart.
    pub fn for_chart(self) -> TextStyle<'static> {
        self.font(1.0 / LINE_HEIGHT).color(&self.colour.rgba())
    }

    /// The font at `scale` times its size.
    pub(super) fn font(self, scale: f32) -> FontDesc<'static> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            for (style, bytes) in
                [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())]
            {
                assert!(register_font(FAMILY, style, bytes).is_ok(), "the embedded font is valid");
            }
        });
        let style = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::Name(FAMILY), f64::from(self.size * scale * LINE_HEIGHT), style)
    }
}
