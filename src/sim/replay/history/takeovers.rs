//! The steps at which an actuator changes hands.

use super::Replay;

impl Replay {
    /// Whether a layer won one of the watched agent's actuators in a step, when another layer had it last.
    /// With a `built_layer`, only that layer counts.
    pub fn is_takeover(&self, step: u32, built_layer: Option<u8>) -> bool {
        self.now.watched.channels().iter().any(|&(_, channel)| {
            let winner = self.winner(step, channel).filter(|&winner| built_layer.is_none_or(|wanted| wanted == winner));
            let mut before = (*self.span().start()..step).rev().filter_map(|step| self.winner(step, channel));
            winner.is_some_and(|winner| before.next().is_some_and(|last| last != winner))
        })
    }

    /// Goes to the next takeover. It looks at most `reach` steps beyond what has been played.
    pub fn seek_next_takeover(&mut self, built_layer: Option<u8>, reach: u32) {
        let (mut step, limit) = (self.now.step + 1, self.span().end() + reach);
        while step < limit {
            // Who wins a step is known once it has been played.
            if step >= *self.span().end() {
                self.seek(step + 1);
            }
            if self.is_takeover(step, built_layer) || step >= *self.span().end() {
                break;
            }
            step += 1;
        }
        self.seek(step);
    }

    /// Goes to the last takeover before this step, or else as far back as it can.
    pub fn seek_last_takeover(&mut self, built_layer: Option<u8>) {
        let first = *self.span().start();
        self.seek((first..self.now.step).rfind(|&step| self.is_takeover(step, built_layer)).unwrap_or(first));
    }
}
