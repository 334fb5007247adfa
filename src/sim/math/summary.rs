//! The mean of a sample, and how far to trust it.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The size, mean and spread of a sample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// How many values the sample has.
    pub count: usize,
    /// The arithmetic mean, which is zero for an empty sample.
    pub mean: f64,
    /// The sample standard deviation, which is zero for a single value.
    pub deviation: f64,
}

impl Summary {
    /// Summarises some values. They are summed in the order given, so that the same values give the same bits.
    pub fn of<T: Into<f64>>(values: impl IntoIterator<Item = T, IntoIter: Clone>) -> Self {
        let values = values.into_iter().map(Into::into);
        let count = values.clone().count();
        let mean = values.clone().sum::<f64>() / count.max(1) as f64;
        let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
        Self { count, mean, deviation: (squares / (count.max(2) - 1) as f64).sqrt() }
    }

    /// The 95% confidence interval of the mean, by Student's t. One value gives none.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let t = StudentsT::new(0.0, 1.0, self.count as f64 - 1.0).ok()?.inverse_cdf(0.975);
        let margin = t * self.deviation / (self.count as f64).sqrt();
        Some([self.mean - margin, self.mean + margin])
    }

    /// How far the [`interval`](Self::interval) reaches to each side of the mean.
    pub fn margin(&self) -> Option<f64> {
        self.interval().map(|[_, high]| high - self.mean)
    }

    /// The p-value of Student's two-sided t-test that the true mean is zero.
    pub fn p_value(&self) -> f64 {
        let t = self.mean.abs() / self.deviation * (self.count as f64).sqrt();
        match StudentsT::new(0.0, 1.0, self.count as f64 - 1.0) {
            Ok(_) if t.is_infinite() => 0.0,
            Ok(student) if t > 0.0 => 2.0 * student.sf(t),
            _ => 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_follows_students_t() {
        let summary = Summary::of([1.0, 2.0, 3.0, 4.0, 5.0]);
        assert_eq!((summary.mean, summary.deviation), (3.0, 2.5_f64.sqrt()));
        // t(0.975, 4) = 2.776445, and the standard error is √0.5.
        let [low, high] = summary.interval().unwrap();
        assert!((low - 1.036757).abs() < 1e-5 && (high - 4.963243).abs() < 1e-5);
        assert_eq!(Summary::of([1.0]).interval(), None);
    }

    #[test]
    fn zero_is_just_significant_at_the_end_of_the_interval() {
        let summary = Summary::of([1.0, 2.0, 3.0, 4.0, 5.0].map(|value| 1.036757 - value));
        assert!((summary.p_value() - 0.05).abs() < 1e-6);
        assert_eq!([[0.0, 0.0], [1.0, 1.0]].map(|values| Summary::of(values).p_value()), [1.0, 0.0]);
    }
}
