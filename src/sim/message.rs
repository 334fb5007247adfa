//! Values as bytes, for a worker that shares no memory with the rest of the program.
//!
//! The bytes are MessagePack. They pass between parts of one build and are never stored, so they carry no version.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

thread_local! {
    /// The [`shared`] values that have been met in the present message, by their addresses at the sender.
    static MET: RefCell<HashMap<usize, Arc<dyn Any + Send + Sync>>> = RefCell::default();
}

/// A value as a message. Fields go by name, since many are left out while they have their defaults.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let bytes = rmp_serde::to_vec_named(value);
    MET.take();
    bytes.expect("every value can be encoded")
}

/// The value that was [encoded](encode).
///
/// # Panics
/// If the bytes are of another type, or come from another build.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    let value = rmp_serde::from_slice(bytes);
    MET.take();
    value.expect("both ends of a message are of one build")
}

/// For `#[serde(with)]`: a large value that many parts of a message share is sent once, and is shared on arrival.
pub(crate) mod shared {
    use super::*;

    pub fn serialize<T, S: Serializer>(value: &Arc<T>, serializer: S) -> Result<S::Ok, S::Error>
    where
        T: Any + Send + Sync + Serialize,
    {
        let address = Arc::as_ptr(value).addr();
        let is_new = MET.with_borrow_mut(|met| met.insert(address, value.clone()).is_none());
        (address, is_new.then_some(value)).serialize(serializer)
    }

    pub fn deserialize<'de, T, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<T>, D::Error>
    where
        T: Any + Send + Sync + Deserialize<'de>,
    {
        let (address, new) = <(usize, Option<Arc<T>>)>::deserialize(deserializer)?;
        MET.with_borrow_mut(|met| {
            met.extend(new.map(|value| (address, value as _)));
            met.get(&address)?.clone().downcast().ok()
        })
        .ok_or_else(|| serde::de::Error::custom("a shared value is missing"))
    }
}
