//! Which of a brain's layers is which of a scene's, when some may have been renamed.

/// For each of `own`, the index of its counterpart in `known`. That is its namesake if the two are `alike`. The rest
/// are paired in order with those that are alike and left over, unless more are left than could have been renamed.
pub fn counterparts<T>(
    own: &[T],
    known: &[T],
    name: impl Fn(&T) -> &str,
    alike: impl Fn(&T, &T) -> bool,
) -> Vec<Option<usize>> {
    let namesake = |layer| known.iter().position(|other| name(other) == name(layer) && alike(other, layer));
    let mut pairs: Vec<_> = own.iter().map(namesake).collect();
    for (index, layer) in own.iter().enumerate() {
        let seekers = (index..own.len()).filter(|&it| pairs[it].is_none() && alike(&own[it], layer)).count();
        let left: Vec<_> =
            (0..known.len()).filter(|&it| !pairs.contains(&Some(it)) && alike(&known[it], layer)).collect();
        if pairs[index].is_none() && left.len() <= seekers {
            pairs[index] = left.first().copied();
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A layer is a letter for its name and a digit for its wiring.
    fn paired(own: &str, known: &str) -> Vec<Option<usize>> {
        let [own, known] = [own, known].map(|layers| layers.split(' ').collect::<Vec<_>>());
        counterparts(&own, &known, |layer| &layer[..1], |a, b| a[1..] == b[1..])
    }

    #[test]
    fn a_name_comes_before_a_likeness_and_nothing_is_guessed() {
        assert_eq!(paired("c1 a1 d2", "a1 b2"), [None, Some(0), Some(1)]);
        assert_eq!(paired("b1 a2", "a1 b2"), [Some(0), Some(1)]);
        assert_eq!(paired("c1 d1", "a1 b1"), [Some(0), Some(1)]);
        assert_eq!(paired("c1 d1", "a1"), [Some(0), None]);
        assert_eq!(paired("c1", "a1 b1"), [None]);
        assert_eq!(paired("a2", "a1"), [None]);
    }
}
