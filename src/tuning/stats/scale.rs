//! Link functions, as in a generalised linear model: scales on which effects roughly add up.

/// Added before taking a logarithm, so that 0 has one.
const LOG_OFFSET: f64 = 0.1;

/// How a value is scaled for a model, and how noisy the scaled value is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scale {
    /// For a share, whose noise follows from its value.
    Logit,
    /// For an amount, with the variance of the logarithm of one sample.
    Log { noise: f64 },
    /// For a difference, in a `unit` that is about the size of a large one, with the variance of one sample in that.
    Linear { unit: f64, noise: f64 },
}

impl Scale {
    /// The variance of one scaled sample, from the mean of some and its variance. A share's is not estimated so.
    pub fn noise(self, mean: f64, variance: f64, samples: f64) -> f64 {
        let unit = if let Self::Linear { unit, .. } = self { unit } else { mean.max(0.0) + LOG_OFFSET };
        // A handful of samples can agree by chance.
        samples * variance / (unit * unit) + 0.3 / samples
    }

    /// The least and the greatest value that it can stand for.
    pub fn limits(self) -> [f64; 2] {
        match self {
            Self::Logit => [0.0, 1.0],
            Self::Log { .. } => [0.0, f64::INFINITY],
            Self::Linear { .. } => [f64::NEG_INFINITY, f64::INFINITY],
        }
    }

    pub fn scaled(self, value: f64) -> f64 {
        match self {
            Self::Logit => libm::log(value / (1.0 - value)),
            Self::Log { .. } => libm::log(value.max(0.0) + LOG_OFFSET),
            Self::Linear { unit, .. } => value / unit,
        }
    }

    pub fn value(self, scaled: f64) -> f64 {
        match self {
            Self::Logit => 1.0 / (1.0 + libm::exp(-scaled)),
            Self::Log { .. } => libm::exp(scaled.min(30.0)) - LOG_OFFSET,
            Self::Linear { unit, .. } => scaled * unit,
        }
    }

    /// Keeps a share off 0 and 1, by adding half a sample to each side.
    pub fn smoothed(self, value: f64, samples: f64) -> f64 {
        match self {
            Self::Logit => (value.clamp(0.0, 1.0) * samples + 0.5) / (samples + 1.0),
            Self::Log { .. } | Self::Linear { .. } => value,
        }
    }

    /// The variance of the scaled mean of some samples, where the true scaled value is known.
    pub fn variance(self, scaled: f64, samples: f64) -> f64 {
        match self {
            // The tangent says nothing of a share that would come up only a few times.
            Self::Logit => ((2.0 + 2.0 * libm::cosh(scaled.clamp(-30.0, 30.0))) / samples).min(0.25),
            Self::Log { noise } | Self::Linear { noise, .. } => noise / samples,
        }
    }

    /// The scaled value of a mean of samples, and its variance.
    ///
    /// The logit of 0 out of 5 says nothing useful, and the logarithm of a noisy mean is too low. So the scale is
    /// replaced by its tangent, at a value between the mean and the `expected` prediction, which counts as
    /// `trust` samples.
    pub fn linearised(self, mean: f64, samples: f64, expected: f64, trust: f64) -> (f64, f64) {
        let between = (mean * samples + self.value(expected) * trust) / (samples + trust);
        let (between, slope, noise) = match self {
            Self::Logit => {
                let edge = 0.25 / (samples + trust);
                let between = between.clamp(edge, 1.0 - edge);
                let slope = 1.0 / (between * (1.0 - between));
                (between, slope, slope)
            }
            Self::Log { noise } => (between.max(0.0), 1.0 / (between.max(0.0) + LOG_OFFSET), noise),
            Self::Linear { unit, noise } => (between, 1.0 / unit, noise),
        };
        (self.scaled(between) + slope * (mean - between), noise / samples)
    }
}
