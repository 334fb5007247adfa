// The page's address says what is open.

/** Makes a reload come back to `place`: a link's fragment, the path of a kept file, or nothing. */
export function remember(place) {
  const isLink = place.startsWith("#");
  // A sandboxed frame may not change its address.
  try {
    history.replaceState(isLink ? null : place, "", location.pathname + location.search + (isLink ? place : ""));
  } catch {}
}

/** Opens what the address names, now and whenever it changes. Says whether it names anything now. */
export async function follow(app, wasEmbedded) {
  async function open() {
    const fragment = location.hash;
    const { isBlank, isEmbedded, toFetch } = app.readFragment(fragment);
    if (isEmbedded !== wasEmbedded) {
      location.reload();
    } else if (!isBlank) {
      try {
        app.openLink(fragment, toFetch && (await fetchAtMost(toFetch, app.mostBytes())));
      } catch (error) {
        app.report(
          `The link names the file ${decodeURIComponent(toFetch)}, which could not be fetched: ${error.message}.`,
        );
      }
    } else if (history.state) {
      app.openFile(history.state);
    }
    return !isBlank || Boolean(history.state);
  }
  addEventListener("hashchange", open);
  return open();
}

async function fetchAtMost(address, most) {
  const response = await fetch(address, { mode: "same-origin", cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let size = 0; size < most; size += chunks.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
  }
  reader.cancel();
  return new Blob(chunks).slice(0, most).bytes();
}
