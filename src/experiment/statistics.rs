//! Describing and comparing conditions, with the conventions of SciPy and NumPy.

use crate::math::summary::Summary;

/// A difference is called significant when its adjusted p-value is below this.
pub const LEVEL: f64 = 0.05;
/// With no ties, the test is exact when either sample has at most this many values.
const EXACT_UP_TO: usize = 8;

/// At least one value, in rising order.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample(Vec<f64>);

impl Sample {
    pub fn new(mut values: Vec<f64>) -> Option<Self> {
        values.sort_by(f64::total_cmp);
        (!values.is_empty()).then_some(Self(values))
    }

    pub fn values(&self) -> &[f64] {
        &self.0
    }

    pub fn summary(&self) -> Summary {
        Summary::of(self.0.iter().copied())
    }

    /// From 0 for the least to 1 for the greatest, in a straight line between neighbours.
    pub fn quantile(&self, share: f64) -> f64 {
        let place = share * (self.0.len() - 1) as f64;
        let (below, above) = (self.0[place.floor() as usize], self.0[place.ceil() as usize]);
        below + (above - below) * place.fract()
    }

    /// The furthest values within one and a half boxes of the box.
    pub fn whiskers(&self) -> [f64; 2] {
        let (low, high) = (self.quantile(0.25), self.quantile(0.75));
        let reach = 1.5 * (high - low);
        let near = self.0.iter().filter(|value| (low - reach..=high + reach).contains(value));
        near.fold([low, high], |[low, high], &value| [low.min(value), high.max(value)])
    }

    /// How many values are below `value`, and how many equal it.
    fn rank(&self, value: f64) -> (usize, usize) {
        let below = self.0.partition_point(|&other| other < value);
        (below, self.0.partition_point(|&other| other <= value) - below)
    }
}

/// A two-sided Mann-Whitney test of two conditions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub pair: [usize; 2],
    /// The first condition's U.
    pub u: f64,
    /// Vargha and Delaney's A: the chance that a run of the first beats a run of the second, with ties as halves.
    pub effect: f64,
    pub p: f64,
    /// After Holm's correction for all the pairs.
    pub adjusted: f64,
}

impl Comparison {
    /// The higher condition, if the difference is significant.
    pub fn winner(&self) -> Option<usize> {
        (self.adjusted < LEVEL).then_some(self.pair[usize::from(self.effect < 0.5)])
    }
}

/// Every pair of the samples that there are.
pub fn compare_all(samples: &[Option<Sample>]) -> Vec<Comparison> {
    let pairs = (0..samples.len()).flat_map(|first| (first + 1..samples.len()).map(move |second| [first, second]));
    let compare = |pair: [usize; 2]| {
        let (first, second) = (samples[pair[0]].as_ref()?, samples[pair[1]].as_ref()?);
        let (u, p) = mann_whitney(first, second);
        Some(Comparison { pair, u, effect: u / (first.0.len() * second.0.len()) as f64, p, adjusted: p })
    };
    let mut comparisons: Vec<_> = pairs.filter_map(compare).collect();
    holm(comparisons.iter_mut().map(|comparison| &mut comparison.adjusted).collect());
    comparisons
}

/// Corrects p-values for how many there are.
pub fn holm(mut values: Vec<&mut f64>) {
    values.sort_by(|a, b| a.total_cmp(b));
    let (count, mut floor) = (values.len(), 0.0);
    for (rank, p) in values.into_iter().enumerate() {
        floor = (*p * (count - rank) as f64).clamp(floor, 1.0);
        *p = floor;
    }
}

/// U and the two-sided p-value.
fn mann_whitney(first: &Sample, second: &Sample) -> (f64, f64) {
    let (n, m) = (first.0.len(), second.0.len());
    let ranks = first.0.iter().map(|&value| second.rank(value));
    let u: f64 = ranks.map(|(below, equal)| below as f64 + equal as f64 / 2.0).sum();
    // Each of t tied values adds t² − 1, which makes the usual t³ − t.
    let tied = |&value: &f64| (first.rank(value).1 + second.rank(value).1).pow(2) - 1;
    let ties: usize = first.0.iter().chain(&second.0).map(tied).sum();
    let (pairs, all) = ((n * m) as f64, (n + m) as f64);
    let lesser = u.min(pairs - u);
    let p = if ties == 0 && n.min(m) <= EXACT_UP_TO {
        2.0 * chance_of_at_most(lesser as usize, n.min(m), n.max(m))
    } else {
        let variance = pairs / 12.0 * (all + 1.0 - ties as f64 / (all * (all - 1.0)));
        libm::erfc((pairs / 2.0 - lesser - 0.5) / (2.0 * variance).sqrt())
    };
    (u, p.min(1.0))
}

/// The orderings that give each U are counted by the coefficients of ∏ (1 − q^(many + i)) / (1 − q^i).
fn chance_of_at_most(u: usize, few: usize, many: usize) -> f64 {
    let mut counts = vec![0_i128; few * many + 1];
    counts[0] = 1;
    for i in 1..=few {
        (many + i..counts.len()).rev().for_each(|power| counts[power] -= counts[power - many - i]);
        (i..counts.len()).for_each(|power| counts[power] += counts[power - i]);
    }
    counts[..=u].iter().sum::<i128>() as f64 / counts.iter().sum::<i128>() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: &[f64]) -> Sample {
        Sample::new(values.to_vec()).unwrap()
    }

    fn ramp(start: f64, count: u32) -> Sample {
        Sample((0..count).map(|index| start + f64::from(index)).collect())
    }

    /// From `scipy.stats.mannwhitneyu` 1.17.1 with its defaults.
    #[test]
    fn mann_whitney_agrees_with_scipy() {
        for (first, second, u, p) in [
            (ramp(1.0, 3), ramp(4.0, 3), 0.0, 0.1),
            (sample(&[19., 22., 16., 29., 24.]), sample(&[20., 11., 17., 12.]), 17.0, 0.1111111111111111),
            (sample(&[1., 2., 2., 3., 5.]), sample(&[2., 3., 3., 4., 6., 6.]), 7.0, 0.1620516143696369),
            (sample(&[1.]), sample(&[2.]), 0.0, 1.0),
            (sample(&[1., 4.]), sample(&[2., 3.]), 2.0, 1.0),
            (sample(&[1., 1., 1.]), sample(&[1., 1.]), 3.0, 1.0),
            (sample(&[2.5, 7.5, 30.5]), ramp(0.0, 20), 31.0, 0.9655561829474872),
            (ramp(0.0, 9), ramp(2.5, 9), 21.0, 0.0933976745287926),
            (ramp(0.0, 30), ramp(7.5, 30), 253.0, 0.003670893392450653),
        ] {
            let ours = mann_whitney(&first, &second);
            assert!(ours.0 == u && (ours.1 - p).abs() < 1e-12, "{ours:?} is not ({u}, {p})");
        }
    }

    #[test]
    fn holm_steps_down_and_keeps_the_order() {
        let mut values = [0.125, 0.5625, 0.03125, 0.140625, 0.625];
        holm(values.iter_mut().collect());
        assert_eq!(values, [0.5, 1.0, 0.15625, 0.5, 1.0]);
    }

    #[test]
    fn the_higher_condition_wins_and_empty_ones_are_left_out() {
        let [only] = compare_all(&[Some(ramp(0.0, 5)), None, Some(ramp(9.0, 5))])[..] else { panic!("one pair") };
        assert_eq!((only.pair, only.effect, only.adjusted, only.winner()), ([0, 2], 0.0, 2.0 / 252.0, Some(2)));
    }

    #[test]
    fn quartiles_agree_with_numpy_and_whiskers_leave_out_outliers() {
        let sample = sample(&[100., 1., 2., 4., 8., 16.]);
        assert_eq!([0.25, 0.5, 0.75].map(|share| sample.quantile(share)), [2.5, 6.0, 14.0]);
        assert_eq!(sample.whiskers(), [1.0, 16.0]);
    }
}
