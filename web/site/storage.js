// Keeps the program's files in IndexedDB, and in step between tabs.

/** Each tab writes its unsaved edits to a file of its own here, and holds a lock of that name while it is open. */
const UNSAVED = "/runs/unsaved/";
// Two copies of the site on one server keep their files apart.
const NAME = `overrule ${new URL(".", location).pathname}`;

const pending = new Map();
const locked = new Set();
let database, otherTabs, onFailure;
let [isWriting, failed] = [false, false];

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = ({ target }) => reject(target.error);
  });

/** Whether something could not be kept. */
export const hasFailed = () => failed;

function fail(error) {
  const cause = error?.name === "QuotaExceededError" ? "storage is full" : "storage is not allowed here";
  if (!failed) {
    onFailure(
      `This browser's ${cause}, so new files, unsaved edits and runs will be lost when this page closes. ` +
        "All else works. To keep a scene or a brain, share it as a link, or save and download it.",
    );
  }
  failed = true;
}

/** Gives the program the files that it had, but not those that another open tab owns. */
export async function restore(app) {
  onFailure = app.report;
  try {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    database = await settled(opening);
    otherTabs = new BroadcastChannel(NAME);
    otherTabs.onmessage = ({ data }) => data.forEach((bytes, path) => app.loadFile(path, bytes));
    const files = await settled(database.transaction("files").objectStore("files").getAll());
    // A page that is not served securely has no locks.
    const owned = (await navigator.locks?.query())?.held.map((lock) => lock.name) ?? [];
    for (const { path, bytes } of files.sort((one, other) => one.time - other.time)) {
      if (!owned.includes(path)) app.loadFile(path, bytes);
    }
  } catch (error) {
    fail(error);
  }
}

/** Keeps a file's new bytes, or removes it if there are none. */
export function keep(path, bytes) {
  if (!database) return;
  if (bytes && path.startsWith(UNSAVED) && !locked.has(path)) {
    locked.add(path);
    navigator.locks?.request(path, () => new Promise(() => {}));
  }
  pending.set(path, bytes);
  if (!isWriting) queueMicrotask(write);
  isWriting = true;
}

/** The changes of one moment are kept together or not at all, so a run's checkpoint goes only as its brain arrives. */
async function write() {
  const changes = new Map(pending);
  pending.clear();
  otherTabs.postMessage(new Map([...changes].filter(([path]) => !path.startsWith(UNSAVED))));
  try {
    const transaction = database.transaction("files", "readwrite");
    const files = transaction.objectStore("files");
    changes.forEach((bytes, path) => (bytes ? files.put({ path, bytes, time: Date.now() }) : files.delete(path)));
    transaction.commit();
    await settled(transaction);
  } catch (error) {
    fail(error);
  }
  isWriting = pending.size > 0;
  if (isWriting) write();
}
