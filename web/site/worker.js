// A Web Worker, which does one piece of background work.

import { Inbox, send, sendToPeers, state, takeFromPeer } from "./channels.js";
import load, * as work from "./work.js";

async function main({ module, name, message, files, rank, count, peers, orders }) {
  const exports = await load({ module_or_path: module });
  const hasPeers = peers.length > 0;
  const advance = hasPeers ? WebAssembly.promising(exports.advance) : exports.advance;
  Object.assign(state, { peers: peers.map((port) => new Inbox(port)), isHeard: rank === 0 || !hasPeers });
  files.forEach((bytes, path) => work.loadFile(path, bytes));
  work.begin(name, message, rank, count, hasPeers);

  // The first peer says when the others advance, so that all take each order at the same point.
  while (!state.isHeard) {
    await state.peers[0].filled();
    state.order = takeFromPeer(0).order;
    if ((await advance()) < 0) return;
  }
  const inbox = new Inbox(orders ?? self);
  for (let wait = 0; wait >= 0; send({})) {
    await inbox.filled(wait);
    const { order, mustLeave } = inbox.messages.shift() ?? {};
    if (mustLeave) {
      work.leave();
      break;
    }
    state.order = order;
    sendToPeers({ order });
    wait = await advance();
  }
  send({ isDone: true });
}

onmessage = ({ data }) => main(data).catch(reportError);
