//! Neural Q-learning: one small network for each action, of which only the chosen one learns (Kuzmin 2002).

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{ActionIndex, Dimensions, Experience, Input, LearnerSettings, LearningAlgorithm, MAX_INPUTS, Values};
use crate::sim::math::Random;

pub type Simple = Nql<false>;
pub type Multilayer = Nql<true>;

/// Hidden neurons are computed this many at a time, in vector registers.
const LANES: usize = 8;
/// The slope of a hidden neuron below zero, which keeps it from dying.
const LEAK: f32 = 0.1;

type BankValues = [f32; LANES];

#[derive(Clone, Debug)]
pub struct Nql<const HIDDEN: bool> {
    inputs: usize,
    learning_rate: f32,
    discount: f32,
    /// By action.
    networks: Vec<QNetwork>,
}

/// A weighted sum of the inputs, plus that of any hidden neurons. Lists of weights end with the bias.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Network", deny_unknown_fields)]
pub struct QNetwork {
    direct: Vec<f32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hidden: Vec<Bank>,
}

/// Eight hidden neurons.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bank {
    incoming: Vec<BankValues>,
    outgoing: BankValues,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Memory", deny_unknown_fields)]
pub struct NqlMemory {
    networks: Vec<QNetwork>,
}

/// The places of the weights that count: those of the inputs that are on, and the bias.
fn active(mut input: Input, inputs: usize, places: &mut [u8; MAX_INPUTS + 1]) -> &[u8] {
    let mut count = 0;
    while input != 0 {
        places[count] = input.trailing_zeros() as u8;
        (input, count) = (input & (input - 1), count + 1);
    }
    places[count] = inputs as u8;
    &places[..=count]
}

fn slope(sum: f32) -> f32 {
    if sum > 0.0 { 1.0 } else { LEAK }
}

impl Bank {
    fn sums(&self, active: &[u8]) -> BankValues {
        let rows = active.iter().map(|&place| &self.incoming[usize::from(place)]);
        rows.fold([0.0; LANES], |sums, weights| std::array::from_fn(|lane| sums[lane] + weights[lane]))
    }

    fn output(&self, active: &[u8]) -> f32 {
        let sums = self.sums(active);
        let terms: BankValues = std::array::from_fn(|lane| sums[lane] * slope(sums[lane]) * self.outgoing[lane]);
        let halves: [f32; LANES / 2] = std::array::from_fn(|lane| terms[lane] + terms[lane + LANES / 2]);
        halves.iter().sum()
    }

    fn descend(&mut self, active: &[u8], step: f32) {
        let sums = self.sums(active);
        let blame: BankValues = std::array::from_fn(|lane| step * self.outgoing[lane] * slope(sums[lane]));
        for &place in active {
            self.incoming[usize::from(place)].iter_mut().zip(blame).for_each(|(weight, blame)| *weight += blame);
        }
        self.outgoing.iter_mut().zip(sums).for_each(|(weight, sum)| *weight += step * sum * slope(sum));
    }
}

impl QNetwork {
    fn output(&self, active: &[u8]) -> f32 {
        let direct: f32 = active.iter().map(|&place| self.direct[usize::from(place)]).sum();
        direct + self.hidden.iter().map(|bank| bank.output(active)).sum::<f32>()
    }

    fn fits(&self, inputs: usize) -> bool {
        let hidden = self.hidden.iter().flat_map(|bank| bank.incoming.iter().chain([&bank.outgoing]).flatten());
        self.direct.len() == inputs + 1
            && self.hidden.iter().all(|bank| bank.incoming.len() == inputs + 1)
            && self.direct.iter().chain(hidden).all(|weight| weight.is_finite())
    }
}

impl<const HIDDEN: bool> LearningAlgorithm for Nql<HIDDEN> {
    type Memory = NqlMemory;

    fn new(task: Dimensions, settings: &mut LearnerSettings, random: &mut Random) -> Self {
        let neurons = if HIDDEN { settings.hidden.take().map_or(2 * task.inputs, |count| count as usize) } else { 0 };
        let spread = 1.5 / (task.inputs as f32).sqrt();
        let mut lanes = |spread: f32| std::array::from_fn(|_| random.random_range(-spread..spread));
        let mut bank = || Bank { incoming: (0..=task.inputs).map(|_| lanes(spread)).collect(), outgoing: lanes(0.3) };
        let mut network = || QNetwork {
            direct: vec![0.0; task.inputs + 1],
            hidden: (0..neurons.div_ceil(LANES)).map(|_| bank()).collect(),
        };
        Self {
            inputs: task.inputs,
            learning_rate: settings.learning_rate.take().unwrap_or(if HIDDEN { 0.2 } else { 0.1 }),
            discount: settings.discount.take().unwrap_or(task.discount()),
            networks: (0..task.actions).map(|_| network()).collect(),
        }
    }

    fn values(&self, input: Input) -> Values {
        let places = &mut [0; _];
        let active = active(input, self.inputs, places);
        Values::from_fn(|action| Some(self.networks.get(action)?.output(active)))
    }

    fn learn(&mut self, experience: &Experience, _: &mut Random) {
        let payoff = experience.payoff(self.discount, |next| self.values(next));
        let places = &mut [0; _];
        let (network, active) = (&mut self.networks[experience.action], active(experience.input, self.inputs, places));
        // Shared among the weights that count, so that a step is as long whatever the number of inputs.
        let miss = (payoff - network.output(active)).clamp(-1.0, 1.0);
        let step = self.learning_rate * miss / active.len() as f32;
        active.iter().for_each(|&place| network.direct[usize::from(place)] += step);
        network.hidden.iter_mut().for_each(|bank| bank.descend(active, step));
    }

    fn swap(&mut self, other: &mut Self, action: ActionIndex) {
        std::mem::swap(&mut self.networks[action], &mut other.networks[action]);
    }

    fn save(&self) -> NqlMemory {
        NqlMemory { networks: self.networks.clone() }
    }

    fn restore(&mut self, NqlMemory { networks }: NqlMemory) -> Result<(), String> {
        if networks.len() != self.networks.len() || !networks.iter().all(|network| network.fits(self.inputs)) {
            let (actions, weights) = (self.networks.len(), self.inputs + 1);
            return Err(format!("there should be {actions} networks, with {weights} finite weights for each neuron"));
        }
        self.networks = networks;
        Ok(())
    }
}
