/** @file What the keys and the buttons do. */

import { byId, fill, h } from "inspector/dom.js";
import { TABS } from "inspector/view.js";

/** @import { TrackMap } from "inspector/map.js" */
/** @import { View } from "inspector/view.js" */

/**
 * @typedef {object} Command
 * @property {string[]} keys
 * @property {string} [shown] for the first key, in the list of keys
 * @property {string} [id] of a button that does the same
 * @property {string} [help] without which it is not listed
 * @property {() => void} run
 */

const PAN = 60; // pixels a press
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-PAN, 0], ArrowRight: [PAN, 0], ArrowUp: [0, -PAN], ArrowDown: [0, PAN] };

/** @param {View} view @param {TrackMap} map @returns {Command[]} */
export function commandsOf(view, map) {
  const samples = () => (view.agent?.decisions.length ? view.agent.decisions : (view.agent?.samples ?? []));
  const spans = () => view.agent?.spans.get(view.channel) ?? [];
  const zoomTime = (/** @type {number} */ factor) => {
    const length = (view.to - view.from) * factor;
    view.frame(view.time - length / 2, length);
  };
  const play = () => {
    if (view.time >= view.recording.end) view.seek(-Infinity);
    view.set({ playing: !view.playing });
  };
  const nextChannel = () => {
    const names = [...view.recording.channels.keys()];
    view.set({ channel: names[(names.indexOf(view.channel) + 1) % names.length] ?? "" });
  };
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  return [
    { keys: [" "], shown: "Space", id: "play", help: "Play or pause", run: play },
    { keys: ["n"], help: "Next channel", run: nextChannel },
    {
      keys: ["ArrowLeft"],
      shown: "←",
      id: "step-back",
      help: "Previous decision",
      run: () => view.step(samples(), -1),
    },
    {
      keys: ["ArrowRight"],
      shown: "→",
      id: "step-on",
      help: "Next decision",
      run: () => view.step(samples(), 1),
    },
    { keys: ["["], id: "switch-back", help: "Previous change of winner", run: () => view.step(spans(), -1) },
    { keys: ["]"], id: "switch-on", help: "Next change of winner", run: () => view.step(spans(), 1) },
    { keys: [","], help: "Previous event", run: () => view.step(view.agent?.events ?? [], -1) },
    { keys: ["."], help: "Next event", run: () => view.step(view.agent?.events ?? [], 1) },
    { keys: ["<"], run: () => view.step(view.marks.get(view.agentId) ?? [], -1) },
    { keys: [">"], run: () => view.step(view.marks.get(view.agentId) ?? [], 1) },
    { keys: ["Home"], help: "The start", run: () => view.seek(-Infinity) },
    { keys: ["End"], help: "The end", run: () => view.seek(Infinity) },
    { keys: ["ArrowUp"], shown: "↑", help: "Previous racer", run: () => view.cycle(-1) },
    { keys: ["ArrowDown"], shown: "↓", help: "Next racer", run: () => view.cycle(1) },
    { keys: ["z"], help: "Zoom the timeline in", run: () => zoomTime(0.5) },
    { keys: ["x"], help: "Zoom the timeline out", run: () => zoomTime(2) },
    { keys: ["a"], id: "all-time", help: "The whole timeline", run: () => view.frame(-Infinity, Infinity) },
    { keys: ["c"], id: "copy-link", help: "Copy a link to this moment", run: () => copyLink(view) },
    { keys: ["+", "="], id: "zoom-in", help: "Zoom the map in", run: () => map.zoomBy(1.5) },
    { keys: ["-"], id: "zoom-out", help: "Zoom the map out", run: () => map.zoomBy(1 / 1.5) },
    {
      keys: ["0"],
      id: "fit",
      help: "The whole track",
      run: () => view.set({ zoom: 1, x: 0, y: 0, follow: false }),
    },
    ...Object.entries(ARROWS).map(([key, [dx, dy]]) => ({
      keys: [`Shift+${key}`],
      run: () => map.panBy(dx, dy),
    })),
    { keys: ["f"], id: "follow", help: "Follow the racer", run: () => map.setFollow(!view.follow) },
    {
      keys: ["l"],
      id: "show-lines",
      help: "Racing line and aim points",
      run: () => view.set({ lines: !view.lines }),
    },
    {
      keys: ["t"],
      id: "show-trouble",
      help: "Trouble on the map",
      run: () => view.set({ trouble: !view.trouble }),
    },
    { keys: ["m"], id: "large-map", help: "Enlarge the map", run: () => view.set({ large: !view.large }) },
    { keys: ["w"], help: "Show the winner's source again", run: () => view.set({ source: null }) },
    ...TABS.map((tab, i) => ({
      keys: [String(i + 1)],
      help: `The ${tab} tab`,
      run: () => view.showTab(tab),
    })),
    { keys: ["?"], id: "show-help", help: "This list", run: () => help.showModal() },
  ];
}

/** @param {View} view */
async function copyLink(view) {
  history.replaceState(null, "", view.toAddress());
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  byId("copy-link").textContent = copied ? "Copied" : "It is in the address bar";
  setTimeout(() => (byId("copy-link").textContent = "Copy link"), 1500);
}

/** Whether the control that has the focus needs a key itself. @param {KeyboardEvent} event */
function isTaken({ key, target, defaultPrevented }) {
  if (!(target instanceof HTMLElement)) return defaultPrevented;
  if (defaultPrevented || target.isContentEditable || document.querySelector("dialog[open]")) return true;
  if (target.matches("#scrub")) return false;
  if (target.matches("select")) return key === "ArrowUp" || key === "ArrowDown";
  if (target.matches("[type=range], [data-scrolls]:focus-visible")) return /^(Arrow|Home|End| )/.test(key);
  if (target.matches("button, summary, [type=checkbox], [type=radio]")) return key === " ";
  return target.matches("input, textarea");
}

/** A key as commands name it, or "" for a shortcut of the browser. @param {KeyboardEvent} event */
function nameOf(event) {
  const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt, or with a Mac's Option.
  const isTyped = altKey && /^[^\w\s]$/.test(key);
  if (metaKey || ((ctrlKey || altKey) && !isTyped)) return "";
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

/** A control that was worked by the pointer gives the keys back, or Space would press it again instead of playing. @param {HTMLElement} root */
function releaseControls(root) {
  let byPointer = false;
  const release = (/** @type {string} */ selector) => {
    const focused = document.activeElement;
    if (byPointer && focused instanceof HTMLElement && focused.matches(selector)) focused.blur();
  };
  root.addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", ({ key }) => key === "Tab" && (byPointer = false), true);
  root.addEventListener("click", () => release("button"));
  root.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && release("select"));
  byId("help").addEventListener("close", () => release("button, select"));
}

/** @param {HTMLElement} root @param {Command[]} table */
export function bindCommands(root, table) {
  for (const { id, run } of table) {
    if (id) byId(id).addEventListener("click", run);
  }
  fill(
    byId("keys"),
    table.flatMap(({ keys, shown, help }) =>
      help ? [h("dt", h("kbd", shown ?? keys[0])), h("dd", help)] : [],
    ),
  );
  releaseControls(root);
  addEventListener("keydown", (event) => {
    const command = isTaken(event) ? undefined : table.find(({ keys }) => keys.includes(nameOf(event)));
    if (command) event.preventDefault();
    command?.run();
  });
}
