//! Colours, as a legend writes them.

use std::fmt;

/// Red, green, blue and alpha. Whatever cannot be seen at all is [`Rgba::TRANSPARENT`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgba(pub(super) [u8; 4]);

impl Rgba {
    pub const TRANSPARENT: Self = Self([0; 4]);

    pub(super) fn new(channels: [u8; 4]) -> Self {
        if channels[3] == 0 { Self::TRANSPARENT } else { Self(channels) }
    }

    /// Reads `#rgb`, `#rrggbb`, `#rrggbbaa` or `transparent`.
    pub fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("transparent") {
            return Some(Self::TRANSPARENT);
        }
        let digits: Vec<u8> =
            text.strip_prefix('#')?.chars().map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<_>>()?;
        let pair = |at: usize| digits.get(2 * at..2 * at + 2).map_or(255, |pair| pair[0] * 16 + pair[1]);
        match digits[..] {
            [red, green, blue] => Some(Self([red * 17, green * 17, blue * 17, 255])),
            _ if matches!(digits.len(), 6 | 8) => Some(Self::new([0, 1, 2, 3].map(pair))),
            _ => None,
        }
    }

    /// The largest difference in any channel, from 0 to 255.
    pub(super) fn distance(self, other: Self) -> f32 {
        let (a, b) = (self.seen(), other.seen());
        (0..4).map(|at| (a[at] - b[at]).abs()).fold(0.0, f32::max)
    }

    /// The share of `to` in the mix with `from` that is nearest this colour, and the distance from that mix.
    pub(super) fn as_mix(self, from: Self, to: Self) -> (f32, f32) {
        let (own, from, to) = (self.seen(), from.seen(), to.seen());
        let along = |end: [f32; 4]| (0..4).map(|at| (end[at] - from[at]) * (to[at] - from[at])).sum::<f32>();
        let share = (along(own) / along(to).max(1.0)).clamp(0.0, 1.0);
        (share, (0..4).map(|at| (from[at] + share * (to[at] - from[at]) - own[at]).abs()).fold(0.0, f32::max))
    }

    /// With the alpha multiplied in, which is the form in which painters mix colours.
    fn seen(self) -> [f32; 4] {
        let [red, green, blue, alpha] = self.0.map(f32::from);
        [red * alpha / 255.0, green * alpha / 255.0, blue * alpha / 255.0, alpha]
    }
}

impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [.., 0] => f.write_str("transparent"),
            [red, green, blue, 255] => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            channels => write!(f, "#{:08x}", u32::from_be_bytes(channels)),
        }
    }
}
