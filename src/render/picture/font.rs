//! Text in pictures, measured and painted with the embedded DejaVu Sans.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont};
use plotters::style::{FontDesc, FontFamily, FontStyle, TextStyle};

use super::colour::Colour;

static REGULAR: LazyLock<FontRef> = LazyLock::new(|| load(dejavu::sans::regular()));
static BOLD: LazyLock<FontRef> = LazyLock::new(|| load(dejavu::sans::bold()));

fn load(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the embedded font is valid")
}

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
        self.set(text).1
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
        let style = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::SansSerif, self.size.into(), style).color(&self.colour.rgba())
    }

    /// Each pixel that the text touches, from its position, with how much of it is covered.
    ///
    /// plotters' own painting leaves out the gap before each letter, which spaces them unevenly.
    pub(super) fn pixels(self, text: &str) -> Vec<([i32; 2], f32)> {
        let (glyphs, width) = self.set(text);
        let start = match self.align {
            Align::Start => 0.0,
            Align::Middle => -width / 2.0,
            Align::End => -width,
        };
        let mut pixels = Vec::new();
        for mut glyph in glyphs {
            glyph.position = (start + glyph.position.x, self.drop()).into();
            let Some(outline) = self.font().outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| pixels.push(([corner.x as i32 + x as i32, corner.y as i32 + y as i32], cover)));
        }
        pixels
    }

    /// The text's glyphs in a row from 0, and where the row ends.
    fn set(self, text: &str) -> (Vec<Glyph>, f32) {
        // A scale is the height of a line, not of an em.
        let ems = self.font().units_per_em().map_or(1.0, |em| self.font().height_unscaled() / em);
        let font = self.font().as_scaled(self.size * ems);
        let (mut glyphs, mut end) = (Vec::<Glyph>::new(), 0.0);
        for mut glyph in text.chars().map(|letter| font.scaled_glyph(letter)) {
            glyph.position.x = end + glyphs.last().map_or(0.0, |last| font.kern(last.id, glyph.id));
            end = glyph.position.x + font.h_advance(glyph.id);
            glyphs.push(glyph);
        }
        (glyphs, end)
    }

    fn font(self) -> &'static FontRef<'static> {
        if self.bold { &BOLD } else { &REGULAR }
    }
}
