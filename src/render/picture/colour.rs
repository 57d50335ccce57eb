//! The palette. Its hues follow Okabe and Ito, and those that meet in one picture differ in lightness too.

use plotters::style::RGBAColor;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub opacity: f64,
}

impl Colour {
    pub const PAPER: Self = Self::hex(0xffffff);
    pub const INK: Self = Self::hex(0x1b2430);
    pub const MUTED: Self = Self::hex(0x5d6878);
    pub const GREY: Self = Self::hex(0x97a1af);

    pub const BLUE: Self = Self::hex(0x0072b2);
    pub const SKY: Self = Self::hex(0x56b4e9);
    pub const GREEN: Self = Self::hex(0x008763);
    pub const ORANGE: Self = Self::hex(0xe69f00);
    pub const VERMILION: Self = Self::hex(0xd55e00);
    pub const PURPLE: Self = Self::hex(0xb85c94);
    pub const CRIMSON: Self = Self::hex(0xb2182b);

    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: 1.0 }
    }

    pub const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    /// The same colour as plotters takes it.
    pub fn rgba(self) -> RGBAColor {
        let [red, green, blue] = self.rgb;
        RGBAColor(red, green, blue, self.opacity)
    }
}
