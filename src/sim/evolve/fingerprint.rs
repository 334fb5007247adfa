//! Hashes that identify a job. Users' checkpoints and experiment folders hold them, so they must outlast any
//! refactoring.

use serde::Serialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::Xxh3;

/// Hashes a value into 16 hexadecimal digits.
///
/// The hash depends on the names and values in the serialised form alone: not on the order of fields, on how a library
/// prints numbers, or on fields that are `None`. Any other new field must be left out of that form while it has its
/// default.
pub fn fingerprint(inputs: impl Serialize) -> String {
    let mut hash = Xxh3::new();
    feed(&mut hash, &json!(inputs));
    format!("{:016x}", hash.digest())
}

/// Each value opens with its kind and its bits or length, so no two values give the same bytes.
fn feed(hash: &mut Xxh3, value: &Value) {
    let mut open = |kind: u8, word: u64| {
        hash.update(&[kind]);
        hash.update(&word.to_le_bytes());
    };
    match value {
        Value::Null => open(b'n', 0),
        Value::Bool(truth) => open(b'b', u64::from(*truth)),
        Value::Number(number) => match number.as_u64() {
            Some(whole) => open(b'u', whole),
            None => open(b'f', number.as_f64().map_or(0, f64::to_bits)),
        },
        Value::String(text) => {
            open(b's', text.len() as u64);
            hash.update(text.as_bytes());
        }
        Value::Array(items) => {
            open(b'a', items.len() as u64);
            items.iter().for_each(|item| feed(hash, item));
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().filter(|(_, value)| !value.is_null()).collect();
            fields.sort_by_key(|(name, _)| *name);
            open(b'o', fields.len() as u64);
            for (name, value) in fields {
                feed(hash, &name.as_str().into());
                feed(hash, value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_and_values_count() {
        let plain = fingerprint(json!({ "a": 0.5, "b": ["x", "y"] }));
        assert_eq!(plain, fingerprint(json!({ "b": ["x", "y"], "new": null, "a": 0.5_f32 })));
        for other in [json!({ "a": 0.5, "b": ["xy", ""] }), json!({ "a": -0.5, "b": ["x", "y"] }), json!({ "a": 0.5 })]
        {
            assert_ne!(plain, fingerprint(other));
        }
    }
}
