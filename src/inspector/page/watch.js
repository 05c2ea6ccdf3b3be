/**
 * @file Following `kartwit race --watch`. A page opened from disk may not fetch, but it may load a script, so the
 * tool keeps a one-line script beside the page that says how things stand. A newer race is in the page's own
 * file: a hidden frame loads that, and hands its dump over.
 */

import { byId, h } from "inspector/dom.js";
import { Recording } from "inspector/recording.js";

/** @import { Inspector } from "inspector/inspector.js" */
/** @import { Package } from "inspector/types.js" */

/** @typedef {{time: number, run: string, racing: boolean, error: string, warnings: string}} Status */

const POLL = 250; // ms
const IDLE_POLL = 2000; // ms, while no tool is watching
/** The tool changes the status's time every second. One that stands still for this long, in ms, has been killed. */
const SILENCE = 5000;
const OWN_FILE = location.href.replace(/[?#].*/, "");
const FRAME_NAME = "kartwit-handover";

/** If this page is the hidden frame, gives its dump to the page that made it. @param {Package} packed */
export function handOver(packed) {
  if (window.name !== FRAME_NAME) return false;
  // Files on disk have no origin in common, but only another such file can frame one.
  parent.postMessage(packed, location.protocol === "file:" ? "*" : location.origin);
  return true;
}

/** The dump that the page's file holds at present. @returns {Promise<Package>} */
function loadLatest() {
  const src = `${OWN_FILE}?${Date.now()}`;
  const frame = /** @type {HTMLIFrameElement} */ (h("iframe"));
  const heard = new AbortController();
  document.body.append(Object.assign(frame, { name: FRAME_NAME, hidden: true, src }));
  return new Promise((resolve) => {
    const hear = (/** @type {MessageEvent} */ { source, data }) => {
      if (source !== frame.contentWindow) return;
      heard.abort();
      frame.remove();
      resolve(data);
    };
    addEventListener("message", hear, { signal: heard.signal });
  });
}

/** Undefined if there is no such file. @returns {Promise<Status | undefined>} */
function readStatus() {
  return new Promise((resolve) => {
    const script = document.createElement("script");
    Object.assign(window, { kartwitStatus: resolve });
    script.src = `${OWN_FILE}.watch.js?${Date.now()}`;
    script.onload = script.onerror = () => {
      script.remove();
      resolve(undefined);
    };
    document.head.append(script);
  });
}

/** @param {Inspector} inspector @param {Status | undefined} status of a tool that is running */
function showStatus(inspector, status) {
  const chip = byId("watching");
  const text = status?.racing ? "racing…" : "watching";
  chip.hidden = !status;
  chip.classList.toggle("weak", Boolean(status?.racing));
  if (chip.textContent !== text) chip.textContent = text;
  if (!status) return;
  inspector.showError(status.error && `${status.error.trimEnd()}\n\nShowing the last good race.`);
  inspector.showWarnings(status.warnings.trimEnd());
}

/** @param {Inspector} inspector @param {string} run that made the page; "" if no watch did */
export async function followWatch(inspector, run) {
  const sleep = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  // A page that has been put on a server, and that no watch made, has nothing to wait for.
  if (!run && location.protocol !== "file:") return;
  if (!run) await sleep(IDLE_POLL);
  let [beat, heardAt] = [NaN, -Infinity];
  for (;;) {
    const status = await readStatus();
    // The first time that is read may have been left by a tool that is long gone.
    if (status && status.time !== beat && !Number.isNaN(beat)) heardAt = performance.now();
    beat = status?.time ?? 0;
    const live = performance.now() - heardAt < SILENCE ? status : undefined;
    // Runs are named in rising order, so a status that is older than this page does not replace its race.
    if (live && live.run > run) {
      inspector.replace(await Recording.open(await loadLatest()));
      run = live.run;
    }
    showStatus(inspector, live);
    await sleep(status ? POLL : IDLE_POLL);
  }
}
