/**
 * @file Following `kartwit race --watch`. A page opened from disk may not fetch, but it may load a script, so the
 * tool keeps a one-line script beside the page that says which run is the latest and what is wrong, if anything.
 */

import { byId } from "inspector/dom.js";

const POLL = 250; // ms

/** @param {{file: string, run: string}} watch @param {() => void} keepPlace */
export function followWatch({ file, run }, keepPlace) {
  /** @param {{run: string, error: string}} status */
  const hear = (status) => {
    byId("error").hidden = !status.error;
    const text = status.error && `${status.error.trimEnd()}\n\nShowing the last good race.`;
    if (byId("error").textContent !== text) byId("error").textContent = text;
    // Runs are named in rising order, so a status that is older than this page does not reload it.
    if (status.run > run) {
      run = status.run;
      keepPlace();
      location.reload();
    }
  };
  Object.assign(window, { kartwitStatus: hear });

  const poll = () => {
    const script = document.createElement("script");
    script.src = `./${encodeURIComponent(file)}?${Date.now()}`;
    script.onload = script.onerror = (event) => {
      const alive = typeof event !== "string" && event.type === "load";
      byId("watching").hidden = !alive;
      script.remove();
      setTimeout(poll, alive ? POLL : 4 * POLL);
    };
    document.head.append(script);
  };
  poll();
}
