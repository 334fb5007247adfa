//! Workers that are saving their runs and ending. No click waits for them, but the next worker and the app's end do.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

#[derive(Clone, Default)]
pub struct Leavers(Arc<Mutex<Crowd>>);

/// Dropping it waits for them all.
#[derive(Default)]
pub struct Crowd(Vec<JoinHandle<()>>);

impl Leavers {
    pub fn add(&self, thread: JoinHandle<()>) {
        if let Ok(mut crowd) = self.0.lock() {
            crowd.0.push(thread);
        }
    }

    pub fn take(&self) -> Crowd {
        self.0.lock().map(|mut crowd| std::mem::take(&mut *crowd)).unwrap_or_default()
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}
