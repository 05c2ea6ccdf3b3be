/** @file The page that the tool writes: the inspector on the packed dump, with its place kept in the address. */

import { byId, h } from "inspector/dom.js";
import { Inspector } from "inspector/inspector.js";
import { Recording } from "inspector/recording.js";
import { followWatch, handOver } from "inspector/watch.js";

/** @import { Package } from "inspector/types.js" */

/** Browsers refuse to change the address much more often than this, in ms. */
const ADDRESS_PERIOD = 400;

/** @param {Inspector} inspector */
function keepPlaceInAddress(inspector) {
  const { view } = inspector;
  let timer = 0;
  const write = () => {
    timer = 0;
    history.replaceState(null, "", view.toAddress());
  };
  view.fromAddress(location.hash);
  addEventListener("hashchange", ({ newURL }) => view.fromAddress(new URL(newURL).hash));
  inspector.addEventListener("change", () => (timer ||= setTimeout(write, ADDRESS_PERIOD)));
}

async function start() {
  /** @type {Package} */
  const packed = JSON.parse(byId("dump").textContent ?? "");
  if (handOver(packed)) return;
  const inspector = new Inspector(document.body, await Recording.open(packed));
  addEventListener("unhandledrejection", ({ reason }) => inspector.showError(failure(reason)));
  keepPlaceInAddress(inspector);
  if (packed.run !== undefined) followWatch(inspector, packed.run);
}

/** @param {unknown} cause */
function failure(cause) {
  return `This recording cannot be shown: ${cause}`;
}

start().catch((cause) => {
  document.body.replaceChildren(Object.assign(h("pre", failure(cause)), { id: "error", role: "alert" }));
});
