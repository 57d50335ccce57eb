//! The membership function of one term.

/// A trapezoid that rises from `a` to `b` and falls from `c` to `d`. A triangle has `b == c`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    pub a: f64,
    pub b: f64,
    pub c: f64,
    pub d: f64,
}

impl Shape {
    /// Any count but three or four is refused by validation, and is read here as a shape with no width.
    pub fn new(points: &[f64]) -> Self {
        match *points {
            [a, b, d] => Self { a, b, c: b, d },
            [a, b, c, d] => Self { a, b, c, d },
            _ => Self { a: 0.0, b: 0.0, c: 0.0, d: 0.0 },
        }
    }

    pub fn membership(&self, x: f64) -> f64 {
        if x < self.a || x > self.d {
            0.0
        } else if x < self.b {
            (x - self.a) / (self.b - self.a)
        } else if x <= self.c {
            1.0
        } else {
            (self.d - x) / (self.d - self.c)
        }
    }

    /// The ends of the stretch where membership is at least `height`.
    pub fn span(&self, height: f64) -> [f64; 2] {
        [self.a + (self.b - self.a) * height, self.d - (self.d - self.c) * height]
    }
}
