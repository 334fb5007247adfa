//! Worlds and minds as plain data, which fingerprints in users' files are taken from. The names here never change.
//! Each type is taken apart in full, so that a new field has to be put in or left out on purpose.

use serde_json::{Value, json};

use super::{AnimatLayer, Driver, Map, Mind, Species, Terrain, World, WorldChange};

impl World {
    pub fn form(&self) -> Value {
        let Self { terrain, life, steps, species } = self;
        let species = species.iter().map(
            |Species { name, diet, count, needs }| json!({ "name": name, "diet": diet, "count": count, "needs": needs }),
        );
        json!({ "terrain": terrain.form(), "life": life, "steps": steps, "species": Value::from_iter(species) })
    }
}

impl Terrain {
    fn form(&self) -> Value {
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
    pub fn form(&self) -> Value {
        let Self { epoch, severity, world } = self;
        json!({ "epoch": epoch, "severity": severity.name(), "world": world.form() })
    }
}

impl Mind {
    pub fn form(&self) -> Value {
        let Self { layers, wiring } = self;
        json!({ "layers": Value::from_iter(layers.iter().map(AnimatLayer::form)), "rules": wiring.rules() })
    }
}

impl AnimatLayer {
    fn form(&self) -> Value {
        let Self { behaviour, driver, muted, earnings: _ } = self;
        let driver = match driver {
            Driver::Learner(learner) => json!(learner),
            Driver::Script => json!("script"),
            Driver::Chance => json!("chance"),
            Driver::Frozen(actions) => actions.iter().map(|action| action.map(|action| action as u8)).collect(),
        };
        json!({ "behaviour": behaviour, "driver": driver, "muted": muted })
    }
}
