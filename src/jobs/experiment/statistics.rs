//! Describing and comparing conditions, with the conventions of SciPy and NumPy.

use std::ops::RangeInclusive;

use crate::sim::math::Summary;

/// A difference is called significant when its adjusted p-value is below this.
pub const LEVEL: f64 = 0.05;
/// The test is exact for up to this many pairs, or the second number if there are ties or zeros.
const EXACT_UP_TO: [usize; 2] = [50, 13];

/// The values of one measure over some runs. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample(Vec<f64>);

impl Sample {
    /// Sorts the values. There is no sample of none.
    pub fn new(mut values: Vec<f64>) -> Option<Self> {
        values.sort_by(f64::total_cmp);
        (!values.is_empty()).then_some(Self(values))
    }

    /// The values, from the least to the greatest.
    pub fn values(&self) -> &[f64] {
        &self.0
    }

    /// Its count, mean and standard deviation.
    pub fn summary(&self) -> Summary {
        Summary::of(self.0.iter().copied())
    }

    /// The value at `share`, from 0 for the least to 1 for the greatest, interpolated between neighbours.
    pub fn quantile(&self, share: f64) -> f64 {
        let place = share * (self.0.len() - 1) as f64;
        let (below, above) = (self.0[place.floor() as usize], self.0[place.ceil() as usize]);
        below + (above - below) * place.fract()
    }

    /// The least and the greatest values within 1.5 interquartile ranges of the quartiles.
    pub fn whiskers(&self) -> [f64; 2] {
        let (low, high) = (self.quantile(0.25), self.quantile(0.75));
        let reach = 1.5 * (high - low);
        let near = self.0.iter().filter(|value| (low - reach..=high + reach).contains(value));
        near.fold([low, high], |[low, high], &value| [low.min(value), high.max(value)])
    }
}

/// The 95% interval of a mean, cut off where its values cannot go.
pub fn interval_within(summary: Summary, range: RangeInclusive<f64>) -> Option<[f64; 2]> {
    summary.interval().map(|ends| ends.map(|end| end.clamp(*range.start(), *range.end())))
}

/// Wilcoxon's two-sided signed-rank test of two conditions. Runs that share a seed are a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SignedRankTest {
    /// The places of the two conditions in the plan.
    pub pair: [usize; 2],
    /// How many seeds both conditions have a value for.
    pub seeds: usize,
    /// The mean of the first's values less the second's.
    pub difference: f64,
    /// For each of the two, the sum of the ranks of the differences in its favour.
    pub ranks: [f64; 2],
    /// The share of seeds in which the first is higher, with ties as halves.
    pub effect: f64,
    /// The p-value, before any correction.
    pub p: f64,
    /// The p-value after Holm's correction for all the pairs of conditions.
    pub adjusted: f64,
}

impl SignedRankTest {
    /// Wilcoxon's statistic, which is the smaller of the two sums of ranks.
    pub fn w(&self) -> f64 {
        self.ranks[0].min(self.ranks[1])
    }

    /// The higher condition, if the difference is significant.
    pub fn winner(&self) -> Option<usize> {
        (self.adjusted < LEVEL).then_some(self.pair[usize::from(self.ranks[0] < self.ranks[1])])
    }
}

/// Every two conditions that have a seed in common. Each condition has a place for each seed.
pub fn compare_all(values: &[Vec<Option<f64>>]) -> Vec<SignedRankTest> {
    let pairs = (0..values.len()).flat_map(|first| (first + 1..values.len()).map(move |second| [first, second]));
    let compare = |pair: [usize; 2]| {
        let by_seed = values[pair[0]].iter().zip(&values[pair[1]]);
        let differences = Sample::new(by_seed.filter_map(|(&first, &second)| Some(first? - second?)).collect())?;
        let ((ranks, p), Summary { count: seeds, mean: difference, .. }) =
            (signed_ranks(&differences.0), differences.summary());
        let halves = differences.0.iter().map(|&it| usize::from(it > 0.0) + usize::from(it >= 0.0));
        let effect = halves.sum::<usize>() as f64 / (2 * seeds) as f64;
        Some(SignedRankTest { pair, seeds, difference, ranks, effect, p, adjusted: p })
    };
    let mut comparisons: Vec<_> = pairs.filter_map(compare).collect();
    holm(comparisons.iter_mut().map(|comparison| &mut comparison.adjusted).collect());
    comparisons
}

/// With fewer seeds than this, none of so many comparisons can be significant, however large the differences.
pub fn fewest_seeds(comparisons: usize) -> usize {
    let is_enough = |&seeds: &usize| 2.0 * (comparisons as f64) < LEVEL * (1_u64 << seeds) as f64;
    (1..).find(is_enough).expect("powers of two outgrow any count")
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

/// The sums of the ranks of the positive and of the negative differences, and the two-sided p-value.
fn signed_ranks(differences: &[f64]) -> ([f64; 2], f64) {
    let mut unequal: Vec<_> = differences.iter().copied().filter(|&difference| difference != 0.0).collect();
    unequal.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    // Ties share the mean of their ranks. Doubled, that is a whole number.
    let (mut ranks, mut sums, mut has_ties) = (Vec::new(), [0; 2], unequal.len() < differences.len());
    for tied in unequal.chunk_by(|a, b| a.abs() == b.abs()) {
        let rank = 2 * ranks.len() + tied.len() + 1;
        ranks.resize(ranks.len() + tied.len(), rank);
        tied.iter().for_each(|&difference| sums[usize::from(difference < 0.0)] += rank);
        has_ties |= tied.len() > 1;
    }
    let p = if ranks.is_empty() || differences.len() <= EXACT_UP_TO[usize::from(has_ties)] {
        2.0 * chance_of_at_most(sums[0].min(sums[1]), &ranks)
    } else {
        // Each rank is added or taken away, with an even chance.
        let variance: f64 = ranks.iter().map(|&rank| (rank * rank) as f64).sum();
        libm::erfc(sums[0].abs_diff(sums[1]) as f64 / (2.0 * variance).sqrt())
    };
    (sums.map(|sum| sum as f64 / 2.0), p.min(1.0))
}

/// The chance that the ranks add up to no more than `sum`, if each is counted on the toss of a coin.
fn chance_of_at_most(sum: usize, ranks: &[usize]) -> f64 {
    let mut chances = vec![0.0; sum + 1];
    chances[0] = 1.0;
    for &rank in ranks {
        for total in (0..=sum).rev() {
            chances[total] = (chances[total] + total.checked_sub(rank).map_or(0.0, |rest| chances[rest])) / 2.0;
        }
    }
    chances.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: &[f64]) -> Sample {
        Sample::new(values.to_vec()).unwrap()
    }

    /// 1 to `count`, with every `nth` negative.
    fn ramp(count: i32, nth: i32) -> Vec<f64> {
        (1..=count).map(|value| f64::from(if value % nth == 0 { -value } else { value })).collect()
    }

    /// From `scipy.stats.wilcoxon` 1.17.1 with its defaults, on both sides of each change of method.
    #[test]
    fn the_signed_rank_test_agrees_with_scipy() {
        let tied = |count: i32| (0..count).map(|index| f64::from(index * index % 7) - 1.5).collect();
        let darwins_plants = vec![6., 8., 14., 16., 23., 24., 28., 29., 41., -48., 49., 56., 60., -67., 75.];
        for (differences, w, p) in [
            (vec![1.], 0.0, 1.0),
            (ramp(5, 9), 0.0, 0.0625),
            (vec![1., -2., -3., 4.], 5.0, 1.0),
            (darwins_plants, 24.0, 0.041259765625),
            (vec![1., 1., -1., 2., 3., 3., -4., 5.], 9.0, 0.21875),
            (vec![0., 0., 1., 2., -3., 4., 5., 6.], 3.0, 0.15625),
            (vec![0.; 3], 0.0, 1.0),
            (ramp(30, 5), 105.0, 0.007612137123942375),
            (ramp(50, 3), 408.0, 0.02616696817119646),
            (ramp(51, 3), 459.0, 0.055852182035584695),
            (ramp(1000, 3), 166833.0, 6.785281088711351e-20),
            (tied(13), 29.0, 0.271484375),
            (tied(14), 37.0, 0.31894163020607325),
            ([ramp(12, 4), vec![0.]].concat(), 24.0, 0.26611328125),
            ([ramp(13, 4), vec![0.]].concat(), 24.0, 0.13295729296233563),
        ] {
            let ([above, below], ours) = signed_ranks(&differences);
            assert!(above.min(below) == w && (ours / p - 1.0).abs() < 1e-10, "{differences:?}: {ours} is not {p}");
        }
        assert_eq!(signed_ranks(&[0.0; 20]).1, 1.0, "SciPy has no number for this");
    }

    #[test]
    fn holm_steps_down_and_keeps_the_order() {
        let mut values = [0.125, 0.5625, 0.03125, 0.140625, 0.625];
        holm(values.iter_mut().collect());
        assert_eq!(values, [0.5, 1.0, 0.15625, 0.5, 1.0]);
    }

    #[test]
    fn runs_are_paired_by_seed_and_those_with_no_partner_are_left_out() {
        // The seeds differ far more than the conditions do.
        let runs = |lead: f64, lost: u8| (0..8).map(move |seed| (seed != lost).then_some(f64::from(10 * seed) + lead));
        let conditions = [runs(0.0, 2).collect(), vec![None; 8], runs(0.5, 5).collect()];
        let [only] = compare_all(&conditions)[..] else { panic!("one pair") };
        assert_eq!((only.pair, only.seeds, only.difference, only.effect), ([0, 2], 6, -0.5, 0.0));
        assert_eq!((only.w(), only.adjusted, only.winner()), (0.0, 2.0 / 64.0, Some(2)));
    }

    #[test]
    fn the_fewest_seeds_are_just_enough_for_the_clearest_difference() {
        for conditions in [2, 3, 5] {
            let any_winner = |seeds| {
                let values: Vec<_> = (0..conditions).map(|level| vec![Some(level as f64); seeds]).collect();
                compare_all(&values).iter().any(|test| test.winner().is_some())
            };
            let fewest = fewest_seeds(conditions * (conditions - 1) / 2);
            assert!(any_winner(fewest) && !any_winner(fewest - 1), "{conditions} conditions");
        }
    }

    #[test]
    fn quartiles_agree_with_numpy_and_whiskers_leave_out_outliers() {
        let sample = sample(&[100., 1., 2., 4., 8., 16.]);
        assert_eq!([0.25, 0.5, 0.75].map(|share| sample.quantile(share)), [2.5, 6.0, 14.0]);
        assert_eq!(sample.whiskers(), [1.0, 16.0]);
    }
}
