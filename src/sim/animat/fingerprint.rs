//! Worlds and minds as plain data, which fingerprints in users' files are taken from. The names here never change.
//! Each type is taken apart in full, so that a new field has to be put in or left out on purpose.

use serde_json::{Value, json};

use super::{AnimatLayer, Map, Mind, Policy, Species, Terrain, World, WorldChange};

impl World {
    /// Everything in it that a result depends on, as data to be hashed.
    pub fn fingerprint_data(&self) -> Value {
        let Self { terrain, life, steps, species } = self;
        let species = species.iter().map(
            |Species { name, diet, count, needs }| json!({ "name": name, "diet": diet, "count": count, "needs": needs }),
        );
        json!({ "terrain": terrain.fingerprint_data(), "life": life, "steps": steps, "species": Value::from_iter(species) })
    }
}

impl Terrain {
    /// The recipe or the cells of its map.
    fn fingerprint_data(&self) -> Value {
        match self {
            Self::Scattered(field) => json!({ "field": field }),
            Self::Typed(Map { grid, starts }) => {
                let rows = grid.symbols().into_iter().map(String::from_iter);
                let starts = starts.iter().map(|(place, heading)| json!([place.x, place.y, heading.eighths()]));
                json!({ "map": Value::from_iter(rows), "starts": Value::from_iter(starts) })
            }
        }
    }
}

impl WorldChange {
    /// Its epoch, severity and world, as data to be hashed.
    pub fn fingerprint_data(&self) -> Value {
        let Self { epoch, severity, world } = self;
        json!({ "epoch": epoch, "severity": severity.name(), "world": world.fingerprint_data() })
    }
}

impl Mind {
    /// Its layers, with what they have learned, and its rules, as data to be hashed.
    pub fn fingerprint_data(&self) -> Value {
        let Self { layers, wiring } = self;
        json!({ "layers": Value::from_iter(layers.iter().map(AnimatLayer::fingerprint_data)), "rules": wiring.rules() })
    }
}

impl AnimatLayer {
    fn fingerprint_data(&self) -> Value {
        let Self { behaviour, policy, muted, rewards: _ } = self;
        let policy = match policy {
            Policy::Learner(learner) => json!(learner),
            Policy::Script => json!("script"),
            Policy::Random => json!("chance"),
            Policy::Frozen(actions) => actions.iter().map(|action| action.map(|action| action as u8)).collect(),
        };
        json!({ "behaviour": behaviour, "driver": policy, "muted": muted })
    }
}
