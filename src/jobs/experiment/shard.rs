//! Sharing an experiment between machines.

use crate::sim::peers::Share;

/// One of several even shares of the runs, written `2/8` and counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// The share that holds every run.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub(super) fn holds(self, run: usize) -> bool {
        run % self.count + 1 == self.number
    }
}

impl From<Share> for Shard {
    fn from(Share { rank, workers }: Share) -> Self {
        Self { number: rank + 1, count: workers }
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("write it as I/N, with I from 1 to N"),
        }
    }
}
