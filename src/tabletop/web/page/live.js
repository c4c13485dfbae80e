// Following a match as others change it, through a restart of the server too.

import { call, isRefusal } from "./api.js";

const pause = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));

/**
 * `report` is given each error, and null once all is well again.
 * @param {About} first @param {AbortSignal} left
 * @param {(about: About) => Promise<void>} update @param {(error: unknown) => void} report
 */
export async function follow(first, left, update, report) {
  /** @type {number | null} */
  let revision = first.revision;
  while (!left.aborted) {
    // A browser allows few connections to one server, so a hidden tab gives up its own.
    const changed = new AbortController();
    const signal = AbortSignal.any([left, changed.signal]);
    document.addEventListener("visibilitychange", () => changed.abort(), { signal });
    try {
      /** @type {About} */
      const about = await call(
        "wait",
        { match: first.match, revision: document.hidden ? null : revision },
        signal,
      );
      await update(about);
      revision = about.revision;
      report(null);
      if (document.hidden) await pause(2000);
    } catch (error) {
      if (signal.aborted) continue;
      report(error);
      if (isRefusal(error, "forbidden") || isRefusal(error, "unknown_match")) return;
      revision = null;
      await pause(1000);
    } finally {
      changed.abort();
    }
  }
}
