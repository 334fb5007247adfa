// Gives each piece of background work its own Web Workers, which end with it.

import { compile } from "./modules.js";

/** Every peer talks to every other, so many more would spend their time on messages. */
const MOST_WORKERS = 32;

const underWay = new Map();
let [started, lastInTurn, compiled] = [0];

function workerCount(spread) {
  // Peers wait for each other in mid-call, which needs JavaScript Promise Integration.
  if (spread === "One" || (spread === "Lockstep" && !WebAssembly.Suspending)) return 1;
  return Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
}

/** The workers' module is compiled once. After a failure it is fetched again. */
async function workersModule() {
  compiled ??= compile("work");
  return compiled.catch((error) => {
    compiled = undefined;
    throw error;
  });
}

/** For each worker, a port to each of the others in order of rank. */
function connect(count) {
  const ports = Array.from({ length: count }, () => []);
  for (let one = 0; one < count; one++) {
    for (let other = one + 1; other < count; other++) {
      const { port1, port2 } = new MessageChannel();
      ports[one].push(port1);
      ports[other].push(port2);
    }
  }
  return ports;
}

async function run({ name, message, spread, listener, orders, stopped }) {
  const [module, count, files] = [await workersModule(), workerCount(spread), listener.files()];
  const ports = connect(spread === "Lockstep" ? count : 0);
  const workers = Array.from(
    { length: count },
    () => new Worker(new URL("worker.js", import.meta.url), { type: "module" }),
  );
  const work = (worker, rank) =>
    new Promise((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }) => {
        if (data.news) listener.hear(data.news);
        data.files?.forEach((bytes, path) => listener.change(path, bytes));
        if (data.isDone) resolve();
      };
      const [peers, own] = [ports[rank] ?? [], rank === 0 ? [orders] : []];
      worker.postMessage({ module, name, message, files, rank, count, peers, orders: own[0] }, [...peers, ...own]);
    });
  const endings = workers.map(work);
  try {
    await Promise.race([stopped, spread === "Lockstep" ? Promise.race(endings) : Promise.all(endings)]);
  } finally {
    for (const worker of workers) {
      worker.onmessage = null;
      worker.terminate();
    }
  }
}

/** Returns the number by which the work is ordered and stopped. */
export function startWork(name, message, spread, takesTurns, listener) {
  const [number, { port1, port2 }, stop] = [++started, new MessageChannel(), Promise.withResolvers()];
  // Work that takes turns has something to save, and so is asked to leave. Any other is ended where it is.
  underWay.set(number, {
    orders: port1,
    stop: takesTurns ? () => port1.postMessage({ mustLeave: true }) : stop.resolve,
  });
  const ended = Promise.resolve(takesTurns && lastInTurn)
    .then(() => run({ name, message, spread, listener, orders: port2, stopped: stop.promise }))
    .then(
      () => listener.end(false),
      (error) => {
        console.error(error);
        listener.end(true);
      },
    )
    .finally(() => underWay.delete(number));
  if (takesTurns) lastInTurn = ended;
  return number;
}

export const orderWork = (number, order) => underWay.get(number)?.orders.postMessage({ order });

export const stopWork = (number) => underWay.get(number)?.stop();
