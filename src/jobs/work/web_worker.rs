//! What `web/site/worker.js` calls, in the module that has no window.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::{MessagedWork, Next, receive};
use crate::sim::peers::{Peers, Share};
use crate::store::memory;

thread_local! {
    static WORK: RefCell<Option<(Box<dyn MessagedWork>, Share)>> = RefCell::default();
}

#[wasm_bindgen(raw_module = "./channels.js")]
extern "C" {
    #[wasm_bindgen(js_name = sendNews)]
    fn send_news(news: Vec<u8>);

    #[wasm_bindgen(js_name = sendFile)]
    fn send_file(path: &str, bytes: Option<Box<[u8]>>);

    #[wasm_bindgen(js_name = takeOrder)]
    fn take_order() -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = sendToPeers)]
    fn send_to_peers(bytes: Vec<u8>);

    #[wasm_bindgen(js_name = takeFromPeer)]
    fn take_from_peer(other: usize) -> Vec<u8>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

// It suspends the module, which it can do only if no JavaScript wrapper stands in between.
#[link(wasm_import_module = "./channels.js")]
unsafe extern "C" {
    #[link_name = "waitForPeers"]
    safe fn wait_for_peers();
}

/// Gives the worker a file that the work reads.
#[wasm_bindgen(js_name = loadFile)]
pub fn load_file(path: &str, bytes: &[u8]) {
    memory::load(path.as_ref(), Some(bytes));
}

/// Takes on work, as one of several workers who may be its peers.
#[wasm_bindgen]
pub fn begin(name: &str, message: &[u8], rank: usize, workers: usize, are_peers: bool) {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
    memory::on_change(|path, bytes| send_file(&path.to_string_lossy(), bytes.map(Into::into)));
    let share = Share { rank, workers };
    WORK.set(Some((receive(name, message), share)));
    let exchange = move |bytes| {
        send_to_peers(bytes);
        wait_for_peers();
        (0..workers - 1).map(take_from_peer).collect()
    };
    if are_peers {
        Peers { share, exchange: Box::new(exchange) }.join();
    }
}

/// Says in how many milliseconds to call it again: infinitely many to wait for an order, and -1 when it is done.
/// It takes its order by a call, so that it too needs no wrapper.
#[wasm_bindgen]
pub fn advance() -> f64 {
    let (mut work, share) = WORK.take().expect("it has begun");
    let next = work.advance(take_order().as_deref(), share, &send_news);
    WORK.set(Some((work, share)));
    match next {
        Next::After(time) => 1000.0 * time.as_secs_f64(),
        Next::Wait => f64::INFINITY,
        Next::Done => -1.0,
    }
}

/// Saves what the work has done.
#[wasm_bindgen]
pub fn leave() {
    let (mut work, share) = WORK.take().expect("it has begun");
    work.leave(share, &send_news);
}
