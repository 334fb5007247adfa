//! The scripted tanks. A tank may follow a different script in each lane.

use fearless_simd::{Simd, dispatch};
use serde::{Deserialize, Serialize};

use super::{AGENT, Arena};
use crate::sim::math::{LaneSet, Lanes, Mask, Operand, Wide, WidePoint};
use crate::sim::tank::Actuator::{Fire, Move, Turn};
use crate::sim::tank::proposal::Push;
use crate::sim::tank::{Proposal, Script};

/// Tangents of the angles within which a tank stops turning (2°), fires (4°) and races ahead (45°).
const AIMED: f32 = 0.034_920_77;
const FIRES: f32 = 0.069_926_81;
const DRIVES: f32 = 1.0;
const HUNTER_CLOSES_TO: f32 = 60.0;
const SNIPER_KEEPS_OFF: f32 = 300.0;
const RANDOM_CHANGE: f32 = 0.05;
const VEER_STEPS: f32 = 5.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ScriptState {
    follows: [LaneSet; Script::ALL.len()],
    random_state: Lanes<u32>,
    /// The random tank's present move and turn.
    random_command: Proposal,
    veers_until: Lanes,
}

impl ScriptState {
    pub fn reset(&mut self, lane: usize, script: Script, random_state: u32) {
        for (index, lanes) in self.follows.iter_mut().enumerate() {
            lanes.set(lane, index == script as usize);
        }
        self.random_state[lane] = random_state.max(1);
        self.veers_until[lane] = 0.0;
    }

    #[inline(always)]
    pub fn following(&self, script: Script) -> LaneSet {
        self.follows[script as usize]
    }
}

impl Arena {
    /// A scripted tank's command, which takes the place of sensing, proposing and arbitrating.
    pub fn script(&mut self, tank: usize) -> Proposal {
        let mut command = Proposal::default();
        self.follow_script(tank, &mut command);
        command
    }

    /// Fills in an empty command.
    pub(super) fn follow_script(&mut self, tank: usize, command: &mut Proposal) {
        dispatch!(self.vectors.0, simd => {
            let lazy = self.tanks[tank].script.following(Script::Lazy);
            for actuator in [Move, Turn, Fire] {
                command[actuator].positive = lazy;
            }
            self.aim(simd, tank, command);
            self.wander(simd, tank, command);
            self.race(simd, tank, command);
        });
    }

    #[inline(always)]
    fn aim<S: Simd>(&self, simd: S, tank: usize, command: &mut Proposal) {
        let me = &self.tanks[tank];
        let (hunters, snipers) = (me.script.following(Script::Hunter), me.script.following(Script::Sniper));
        let aiming = me.script.following(Script::Turret) | hunters | snipers;
        if aiming.is_empty() {
            return;
        }
        let offset = self.tanks[AGENT].place.wide(simd) - me.place.wide(simd);
        let sighting = Sighting::new(me.heading.wide(simd), offset);
        command[Turn].fall_back_on(sighting.turn().within(aiming));
        command[Fire].positive |= sighting.within(FIRES) & aiming;
        if !(hunters | snipers).is_empty() {
            let squared = offset.squared();
            command[Move].positive |= squared.above(HUNTER_CLOSES_TO * HUNTER_CLOSES_TO).lanes() & hunters;
            command[Move].negative |= squared.below(SNIPER_KEEPS_OFF * SNIPER_KEEPS_OFF).lanes() & snipers;
        }
    }

    #[inline(always)]
    fn wander<S: Simd>(&mut self, simd: S, tank: usize, command: &mut Proposal) {
        let state = &mut self.tanks[tank].script;
        let random = state.following(Script::Random);
        if random.is_empty() {
            return;
        }
        let starting = (&self.clock).wide(simd).below(1.0);
        let changes = (starting | Wide::uniform(simd, &mut state.random_state).below(RANDOM_CHANGE)).lanes();
        for actuator in [Move, Turn] {
            let chance = Wide::uniform(simd, &mut state.random_state);
            let fresh = Push { positive: chance.below(1.0 / 3.0).lanes(), negative: chance.above(2.0 / 3.0).lanes() };
            state.random_command[actuator] = state.random_command[actuator].within(!changes);
            state.random_command[actuator].fall_back_on(fresh.within(changes));
            command[actuator].fall_back_on(state.random_command[actuator].within(random));
        }
        command[Fire].positive |= random;
    }

    #[inline(always)]
    fn race<S: Simd>(&mut self, simd: S, tank: usize, command: &mut Proposal) {
        let me = &mut self.tanks[tank];
        let racing = me.script.following(Script::Racer) & me.has_waypoint;
        if racing.is_empty() {
            return;
        }
        let clock = (&self.clock).wide(simd);
        (clock + VEER_STEPS).store_where(Mask::of(simd, me.blocked), &mut me.script.veers_until);
        let veering = clock.below(&me.script.veers_until).lanes() & racing;
        let sighting = Sighting::new(me.heading.wide(simd), me.waypoint.wide(simd) - me.place.wide(simd));
        command[Turn].positive |= veering;
        command[Turn].fall_back_on(sighting.turn().within(racing));
        command[Move].positive |= veering | sighting.within(DRIVES) & racing;
    }
}

/// Where a target lies, as a tank sees it.
struct Sighting<S: Simd> {
    ahead: Wide<S>,
    right: Wide<S>,
}

impl<S: Simd> Sighting<S> {
    #[inline(always)]
    fn new(heading: WidePoint<S>, offset: WidePoint<S>) -> Self {
        Self { ahead: heading.dot(offset), right: heading.cross(offset) }
    }

    #[inline(always)]
    fn within(&self, tangent: f32) -> LaneSet {
        self.right.abs().at_most(self.ahead * tangent).lanes()
    }

    #[inline(always)]
    fn turn(&self) -> Push {
        let right = self.right.above(0.0).lanes();
        Push { positive: right, negative: !right }.within(!self.within(AIMED))
    }
}
