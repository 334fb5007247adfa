//! Work as a worker has it, when it shares no memory with the window: all that comes and goes is a message.

use std::sync::atomic::AtomicBool;

use super::{Comparing, Exporting, MakingRuns, Next, PaintingGallery, Reporter, Reporting, Training, Weighing, Work};
use crate::sim::evolve::TankTrainer;
use crate::sim::evolve::animats::AnimatTrainer;
use crate::sim::message::{decode, encode};
use crate::sim::peers::Share;

/// Work of any kind, whose orders and news are [encoded](encode).
pub trait MessagedWork {
    /// As [`Work::advance`].
    fn advance(&mut self, order: Option<&[u8]>, share: Share, send: &(dyn Fn(Vec<u8>) + Sync)) -> Next;

    /// As [`Work::leave`].
    fn leave(&mut self, share: Share, send: &(dyn Fn(Vec<u8>) + Sync));
}

static NEVER: AtomicBool = AtomicBool::new(false);

struct Messaged<W>(W);

impl<W: Work> MessagedWork for Messaged<W> {
    fn advance(&mut self, order: Option<&[u8]>, share: Share, send: &(dyn Fn(Vec<u8>) + Sync)) -> Next {
        self.0.advance(order.map(decode), &Reporter { send: &|news| send(encode(&news)), must_stop: &NEVER, share })
    }

    fn leave(&mut self, share: Share, send: &(dyn Fn(Vec<u8>) + Sync)) {
        self.0.leave(&Reporter { send: &|news| send(encode(&news)), must_stop: &NEVER, share });
    }
}

/// Decodes the work whose kind has this [name](Work::NAME).
pub fn receive(name: &str, message: &[u8]) -> Box<dyn MessagedWork> {
    fn of<W: Work>(name: &str, message: &[u8]) -> Option<Box<dyn MessagedWork>> {
        (name == W::NAME).then(|| Box::new(Messaged(decode::<W>(message))) as _)
    }
    let kinds = [
        of::<Training<TankTrainer>>,
        of::<Training<AnimatTrainer>>,
        of::<Comparing>,
        of::<Weighing>,
        of::<MakingRuns>,
        of::<Reporting>,
        of::<Exporting>,
        of::<PaintingGallery>,
    ];
    kinds.into_iter().find_map(|of| of(name, message)).expect("every kind of work is listed")
}
