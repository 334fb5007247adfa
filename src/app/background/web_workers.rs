//! Background work in a browser: `web/site/workers.js` gives each its Web Workers.

use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::signals::Signals;
use crate::jobs::work::Work;
use crate::sim::message::{decode, encode};
use crate::store::memory;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    #[wasm_bindgen(js_name = startWork)]
    fn start_work(name: &str, message: Vec<u8>, spread: &str, takes_turns: bool, listener: WorkListener) -> u32;

    #[wasm_bindgen(js_name = orderWork)]
    fn order_work(number: u32, order: Vec<u8>);

    #[wasm_bindgen(js_name = stopWork)]
    fn stop_work(number: u32);
}

#[derive(Clone, Default)]
pub struct System {}

pub struct Handle<W>(u32, PhantomData<fn(W)>);

/// Decodes some news, and passes it on.
type Hear = Box<dyn Fn(&[u8])>;

/// What the page calls as it hears from the workers. It needs no frame, so files are kept while the tab is hidden.
#[wasm_bindgen]
pub struct WorkListener {
    hear: Hear,
    reads: Box<dyn Fn(&Path) -> bool>,
    signals: Arc<Signals>,
}

impl System {
    pub fn start<W: Work>(&self, work: W, news: Sender<W::News>, signals: Arc<Signals>) -> Handle<W> {
        let hear = Box::new(move |bytes: &[u8]| _ = news.send(decode(bytes)));
        let message = encode(&work);
        let listener = WorkListener { hear, reads: Box::new(move |file| work.reads(file)), signals };
        Handle(start_work(W::NAME, message, &format!("{:?}", W::SPREAD), W::TAKES_TURNS, listener), PhantomData)
    }
}

impl<W: Work> Handle<W> {
    pub fn order(&self, order: W::Order) {
        order_work(self.0, encode(&order));
    }

    pub fn stop(&self) {
        stop_work(self.0);
    }
}

#[wasm_bindgen]
impl WorkListener {
    /// The bytes of each file that the work reads, by its path.
    pub fn files(&self) -> js_sys::Map {
        let files = js_sys::Map::new();
        for (path, bytes) in memory::under("/".as_ref()).into_iter().filter(|(path, _)| (self.reads)(path)) {
            files.set(&path.to_string_lossy().as_ref().into(), &Uint8Array::from(&bytes[..]));
        }
        files
    }

    /// Takes some news.
    pub fn hear(&self, news: &[u8]) {
        (self.hear)(news);
        self.signals.wake();
    }

    /// Sets or removes a file, as a worker has.
    pub fn change(&self, path: &str, bytes: Option<Box<[u8]>>) {
        memory::change(Path::new(path), bytes.as_deref());
    }

    /// The work has ended.
    pub fn end(self, is_fault: bool) {
        drop(self.hear);
        self.signals.end(is_fault);
    }
}
