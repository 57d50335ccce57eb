//! The membership function of one term.

/// A trapezoid that rises from `a` to `b` and falls from `c` to `d`. A triangle has `b == c`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Trapezoid {
    pub a: f64,
    pub b: f64,
    pub c: f64,
    pub d: f64,
}

impl Trapezoid {
    /// Any count but three or four is refused by validation, and is read here as a shape with no width.
    pub fn new(points: &[f64]) -> Self {
        match *points {
            [a, b, d] => Self { a, b, c: b, d },
            [a, b, c, d] => Self { a, b, c, d },
            _ => Self { a: 0.0, b: 0.0, c: 0.0, d: 0.0 },
        }
    }

    pub fn membership(&self, x: f64) -> f64 {
        // Working out both sides is quicker than guessing which applies. An upright side gives an infinity or, at
        // the side itself, not a number, which `lesser` passes over.
        let (rising, falling) = ((x - self.a) / (self.b - self.a), (self.d - x) / (self.d - self.c));
        greater(lesser(rising, lesser(falling, 1.0)), 0.0)
    }

    /// The ends of the stretch where membership is at least `height`.
    pub fn span(&self, height: f64) -> [f64; 2] {
        [self.a + (self.b - self.a) * height, self.d - (self.d - self.c) * height]
    }
}

/// Like `min`, in one instruction instead of five. It gives `second` if `first` is not a number.
pub(super) fn lesser(first: f64, second: f64) -> f64 {
    if first < second { first } else { second }
}

/// The same for `max`.
pub(super) fn greater(first: f64, second: f64) -> f64 {
    if first > second { first } else { second }
}
