//! An animat scene's run: train its layers from nothing, through any changes, then play them on fresh games.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::{Value, json};

use super::scene::{FRESH, TRAINING};
use super::{ExperimentScene, FinishedRun};
use crate::format::AnimatScene;
use crate::format::experiment::{CurveKind, Measure};
use crate::sim::animat::{AnimatScore, Mind, Severity, WorldChange};
use crate::sim::evolve::{fingerprint, fresh_seed};
use crate::sim::math::Seed;
use crate::sim::math::Summary;
use crate::sim::math::Vectors;

/// For the start and for each severity of change, the keys of how soon and how often it settles, and when that is.
const SETTLING: [(Option<Severity>, &str, &str, &str); 3] = [
    (None, "epochs_to_settle", "settled_at_first", "at first"),
    (Some(Severity::Soft), "epochs_after_soft", "settled_after_soft", "after a soft change"),
    (Some(Severity::Hard), "epochs_after_hard", "settled_after_hard", "after a hard change"),
];

/// A longer curve is thinned to about this many points.
const POINTS: usize = 1000;

impl AnimatScene {
    /// The first epoch of each world that training reaches, and the change that brings it.
    fn starts(&self) -> impl Iterator<Item = (u32, Option<Severity>)> {
        let changes = self.changes.iter().map(|change| (change.epoch, Some(change.severity)));
        [(0, None)].into_iter().chain(changes).filter(|&(epoch, _)| epoch < self.training.games)
    }
}

impl ExperimentScene for AnimatScene {
    fn set_up(&self) -> String {
        format!("{}, {} steps in each nursery, then {} games", self.name, self.training.nursery, self.training.games)
    }

    fn fingerprint(&self) -> String {
        fingerprint(json!({
            "world": self.world.fingerprint_data(),
            "changes": Value::from_iter(self.changes.iter().map(WorldChange::fingerprint_data)),
            "nursery": self.training.nursery,
            "games": self.training.games,
            "learners": self.learners,
            "minds": Value::from_iter(self.untrained_minds(None, Seed(0)).iter().map(Mind::fingerprint_data)),
        }))
    }

    fn stages(&self) -> Vec<(String, u64)> {
        self.starts().map(|(epoch, severity)| (severity.map_or("start", Severity::name).into(), epoch.into())).collect()
    }

    fn measures(&self) -> Vec<Measure> {
        let settled = "Fewer is better. To settle is to live nine tenths of the game in five tests running. \
                       Only the times that a run settled count, so read this beside the share that did.";
        let often = "The share of these times that a run settled before the next change, or before the end.";
        let reached = SETTLING.iter().filter(|(kind, ..)| self.starts().any(|(_, severity)| severity == *kind));
        let adapting = "The mean lifetime in the tests of all epochs. The sooner a learner adapts, the higher.";
        let fresh = format!("The final brain's mean lifetime over {} new games of the last world.", AnimatScore::GAMES);
        let training = (self.training.games > 0).then(|| Measure::new(TRAINING, "Lifetime while learning", adapting));
        let epochs =
            reached.clone().map(|(_, key, _, when)| Measure::new(key, &format!("Epochs to settle {when}"), settled));
        let settling =
            epochs.chain(reached.map(|(_, _, key, when)| Measure::new(key, &format!("Settled {when}"), often)));
        training.into_iter().chain(settling).chain([Measure::new(FRESH, "Fresh lifetime", &fresh)]).collect()
    }

    fn curves(&self) -> Vec<CurveKind> {
        let about = "The lifetime in a test, with learning off, after each game of learning.".into();
        let curve = CurveKind { key: TRAINING.into(), label: "Lifetime".into(), about, unit: "epochs".into() };
        Vec::from_iter((self.training.games > 0).then_some(curve))
    }

    fn run(&self, seed: Seed, _: Vectors, cancel: &AtomicBool) -> Option<FinishedRun> {
        let mut course = self.course(self.untrained_minds(None, seed), seed);
        while course.epoch() < self.training.games {
            if cancel.load(Relaxed) {
                return None;
            }
            course.run(1);
        }
        let mut measures = BTreeMap::from([(FRESH.into(), course.evaluate(fresh_seed(seed)).summary().mean)]);
        measures.extend(course.mean_lifetime().map(|mean| (TRAINING.into(), mean)));
        let phases = course.phases();
        for (kind, soon, often, _) in SETTLING {
            let times = phases.iter().filter(|phase| phase.severity == kind).map(|phase| phase.settled_after);
            let (epochs, share) =
                (Summary::of(times.clone().flatten()), Summary::of(times.map(|it| u32::from(it.is_some()))));
            let known = [(soon, epochs), (often, share)].into_iter().filter(|(_, summary)| summary.count > 0);
            measures.extend(known.map(|(key, summary)| (key.into(), summary.mean)));
        }
        let points = (0..).zip(course.curve().iter().copied()).step_by(course.curve().len().div_ceil(POINTS).max(1));
        let curves = [(TRAINING.into(), points.collect())].into();
        Some(FinishedRun { measures, curves, brain: self.brain_of(&course, seed).to_text() })
    }
}
