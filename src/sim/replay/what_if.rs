//! Changes to a hierarchy that leave what its layers know alone. Layers go by name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::sim::animat::{self, Action, Behaviour, Mind};
use crate::sim::subsumption::{Arbitration, YOU, list};
use crate::sim::tank::{self, Drive, Reflex, Steer, Trigger};

/// A change to a hierarchy. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WhatIf {
    /// These layers go on top, in this order. [`YOU`] among them adds a layer for the keyboard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<String>,
    /// These layers propose nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub muted: Vec<String>,
    /// These layers always propose the same, whatever they sense.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub forced: BTreeMap<String, Vec<ForcedAction>>,
    /// In place of the scene's. For tanks only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arbitration: Option<Arbitration>,
}

/// What a layer can be made to propose. An animat does the first of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ForcedAction {
    /// Turn left.
    Left,
    /// Turn right.
    Right,
    /// Move forwards.
    Ahead,
    /// Move backwards.
    Back,
    /// For tanks.
    Fire,
    /// For animats.
    Jump,
}

impl ForcedAction {
    /// Its name in a sentence.
    pub fn label(self) -> &'static str {
        ["left", "right", "ahead", "back", "fire", "jump"][self as usize]
    }

    fn action(self) -> Action {
        [Action::Left, Action::Right, Action::Forward, Action::Backward, Action::Stop, Action::Jump][self as usize]
    }
}

impl WhatIf {
    /// It mutes these layers, and changes nothing else.
    pub fn muting(names: impl IntoIterator<Item = String>) -> Self {
        Self { muted: names.into_iter().collect(), ..Self::default() }
    }

    /// Whether it changes nothing.
    pub fn is_idle(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it adds a layer for the keyboard.
    pub fn has_you(&self) -> bool {
        self.order.iter().any(|name| name == YOU)
    }

    /// The same with nobody at the keyboard.
    pub fn without_you(&self) -> Self {
        let mut rest = self.clone();
        rest.order.retain(|name| name != YOU);
        rest.muted.retain(|name| name != YOU);
        rest.forced.remove(YOU);
        rest
    }

    /// The same, less what it says of layers other than these.
    pub fn fitted(&self, layers: &[String]) -> Self {
        let (mut rest, is_there) = (self.clone(), |name: &String| layers.contains(name) || name == YOU);
        rest.order.retain(is_there);
        rest.muted.retain(is_there);
        rest.forced.retain(|name, _| is_there(name) && name != YOU);
        rest
    }

    /// Every layer that it names.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.order.iter().chain(&self.muted).chain(self.forced.keys())
    }

    /// "avoid muted; seek forced left", for a brain whose layers are `built` in this order.
    /// Other layers that it orders are another species'.
    pub fn describe(&self, built: &[String]) -> String {
        let rest = self.without_you();
        let order = rest.arranged(built.to_vec(), String::clone);
        let others: Vec<_> = rest.order.iter().filter(|name| !built.contains(name)).cloned().collect();
        let forced = rest.forced.iter().map(|(name, actions)| {
            format!("{name} forced {}", list(&actions.iter().map(|action| action.label()).collect::<Vec<_>>()))
        });
        let parts = [
            (!rest.muted.is_empty()).then(|| format!("{} muted", list(&rest.muted))),
            (order != built).then(|| order.join(" over ")),
            (!others.is_empty()).then(|| others.join(" over ")),
            self.arbitration.map(|arbitration| format!("by {}", arbitration.label())),
            self.has_you().then(|| "with you".into()),
        ];
        parts.into_iter().flatten().chain(forced).collect::<Vec<_>>().join("; ")
    }

    /// The layers in this order, from the top down.
    pub fn arranged<T>(&self, mut layers: Vec<T>, name: impl Fn(&T) -> String) -> Vec<T> {
        layers.sort_by_cached_key(|layer| self.order.iter().position(|it| *it == name(layer)).unwrap_or(usize::MAX));
        layers
    }

    /// What a layer is made to propose, if anything.
    pub fn actions(&self, name: &str) -> Option<&[ForcedAction]> {
        self.forced.get(name).map(Vec::as_slice).filter(|actions| !actions.is_empty())
    }

    pub(super) fn tank_layers(&self, built: &[tank::TankLayer]) -> Vec<tank::TankLayer> {
        let mut layers = built.to_vec();
        if self.has_you() && built.len() < tank::MAX_LAYERS && built.iter().all(|layer| layer.name != YOU) {
            let drives = vec![tank::Actuator::Move, tank::Actuator::Turn];
            layers.push(tank::TankLayer { drives, ..tank::TankLayer::by_hand(YOU, Vec::new()) });
        }
        for layer in &mut layers {
            if let Some(actions) = self.actions(&layer.name) {
                let stuck = tank::TankLayer::by_hand(&layer.name, vec![reflex(actions)]);
                let is_driven = |it: &_| layer.drives.contains(it) || stuck.drives.contains(it);
                let drives = tank::Actuator::ALL.into_iter().filter(is_driven).collect();
                *layer =
                    tank::TankLayer { drives, senses: layer.senses.clone(), inhibits: layer.inhibits.clone(), ..stuck };
            }
            if self.muted.contains(&layer.name) {
                layer.mute();
            }
        }
        self.arranged(layers, |layer| layer.name.clone())
    }

    /// `name` gives the name that a layer goes by here. Only the animal that `is_yours` gets the keyboard's layer.
    pub(super) fn mind(&self, built: &Mind, name: impl Fn(&animat::AnimatLayer) -> String, is_yours: bool) -> Mind {
        let mut layers = built.layers().to_vec();
        let has_room = layers.len() < animat::MAX_LAYERS && layers.iter().all(|layer| layer.behaviour.name != YOU);
        if is_yours && self.has_you() && has_room {
            let idle =
                animat::AnimatLayer::stuck(&Behaviour { name: YOU.into(), ..Behaviour::default() }, Action::Stop);
            layers.push(animat::AnimatLayer { muted: true, ..idle });
        }
        for layer in &mut layers {
            if let Some(actions) = self.actions(&name(layer)) {
                *layer = animat::AnimatLayer::stuck(&layer.behaviour, actions[0].action());
            }
            layer.muted |= self.muted.contains(&name(layer));
        }
        let mind = Mind::new(self.arranged(layers, name));
        mind.wired(built.wiring().rules().to_vec())
    }
}

fn reflex(actions: &[ForcedAction]) -> Reflex {
    fn first<T: Copy>(actions: &[ForcedAction], ways: &[(ForcedAction, T)]) -> Option<T> {
        ways.iter().find(|(action, _)| actions.contains(action)).map(|&(_, way)| way)
    }
    Reflex {
        r#move: first(actions, &[(ForcedAction::Ahead, Drive::Ahead), (ForcedAction::Back, Drive::Back)]),
        turn: first(actions, &[(ForcedAction::Left, Steer::Left), (ForcedAction::Right, Steer::Right)]),
        fire: first(actions, &[(ForcedAction::Fire, Trigger::Fire)]),
        ..Reflex::default()
    }
}
