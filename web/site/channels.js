// A worker's messages, to and from the page and its peers. The workers' module calls the functions.

/** The messages that have come from a port, and have yet to be taken. */
export class Inbox {
  messages = [];

  constructor(port) {
    this.port = port;
    port.onmessage = ({ data }) => {
      this.messages.push(data);
      this.wake?.();
    };
  }

  /** Waits until it holds one, or for at most this many milliseconds. */
  async filled(most = Infinity) {
    if (this.messages.length > 0) return;
    const { promise, resolve } = Promise.withResolvers();
    this.wake = resolve;
    // A timer takes some milliseconds even when it is set to none.
    if (most < 1) {
      soon.port1.onmessage = resolve;
      soon.port2.postMessage(null);
    }
    const timer = most < Infinity && setTimeout(resolve, most);
    await promise;
    clearTimeout(timer);
  }
}

const soon = new MessageChannel();

/** `files` holds the changes that have yet to be sent. Only the first of several peers is heard. */
export const state = { peers: [], isHeard: true, order: undefined, files: new Map() };

/** Files go with the next message, so that those of one moment are kept together. */
export function send(message) {
  if (state.isHeard) postMessage({ ...message, files: state.files });
  state.files.clear();
}

export const sendNews = (news) => send({ news });
export const sendFile = (path, bytes) => state.files.set(path, bytes);
export const takeOrder = () => state.order;
export const sendToPeers = (message) => state.peers.forEach(({ port }) => port.postMessage(message));
export const takeFromPeer = (other) => state.peers[other].messages.shift();

const heardFromAll = () => Promise.all(state.peers.map((peer) => peer.filled()));
export const waitForPeers = WebAssembly.Suspending ? new WebAssembly.Suspending(heardFromAll) : heardFromAll;
