/** @file Opens the recording, joins the parts to the view, and reads the keyboard. */

import { Charts } from "inspector/charts.js";
import { byId, fill, h } from "inspector/dom.js";
import { TrackMap } from "inspector/map.js";
import { Panel, TABS } from "inspector/panel.js";
import { Recording } from "inspector/recording.js";
import { Timeline } from "inspector/timeline.js";
import { View } from "inspector/view.js";
import { followWatch } from "inspector/watch.js";
import { baseName, clock, count } from "inspector/words.js";

/** @typedef {{keys: string[], shown?: string, id?: string, help: string, run: () => void}} Command */

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {View} view @param {TrackMap | undefined} map @returns {Command[]} */
function commands(view, map) {
  const { start, end } = view.recording;
  const samples = () => (view.agent?.decisions.length ? view.agent.decisions : (view.agent?.samples ?? []));
  const spans = () => view.agent?.spans.get(view.channel) ?? [];
  const zoomTime = (/** @type {number} */ factor) => {
    const length = (view.to - view.from) * factor;
    view.frame(view.time - length / 2, length);
  };
  const play = () => {
    if (view.time >= end) view.seek(start);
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
    { keys: ["Home"], help: "The start", run: () => view.seek(start) },
    { keys: ["End"], help: "The end", run: () => view.seek(end) },
    { keys: ["ArrowUp"], shown: "↑", help: "Previous racer", run: () => view.cycle(-1) },
    { keys: ["ArrowDown"], shown: "↓", help: "Next racer", run: () => view.cycle(1) },
    { keys: ["z"], help: "Zoom the timeline in", run: () => zoomTime(0.5) },
    { keys: ["x"], help: "Zoom the timeline out", run: () => zoomTime(2) },
    { keys: ["a"], id: "all-time", help: "The whole timeline", run: () => view.frame(start, end - start) },
    { keys: ["c"], id: "copy-link", help: "Copy a link to this moment", run: () => copyLink(view) },
    { keys: ["+", "="], id: "zoom-in", help: "Zoom the map in", run: () => map?.zoomBy(1.5) },
    { keys: ["-"], id: "zoom-out", help: "Zoom the map out", run: () => map?.zoomBy(1 / 1.5) },
    {
      keys: ["0"],
      id: "fit",
      help: "The whole track",
      run: () => view.set({ zoom: 1, x: 0, y: 0, follow: false }),
    },
    { keys: ["f"], id: "follow", help: "Follow the racer", run: () => map?.setFollow(!view.follow) },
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
    ...TABS.map((tab, i) => ({
      keys: [String(i + 1)],
      help: `The ${tab} tab`,
      run: () => view.set({ tab }),
    })),
    { keys: ["?"], id: "show-help", help: "This list", run: () => help.showModal() },
  ];
}

/** @param {View} view */
function keepPlace(view) {
  history.replaceState(null, "", view.toAddress());
}

/** @param {View} view */
async function copyLink(view) {
  keepPlace(view);
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  byId("copy-link").textContent = copied ? "Copied" : "It is in the address bar";
  setTimeout(() => (byId("copy-link").textContent = "Copy link"), 1500);
}

/** @param {Command[]} table */
function bindCommands(table) {
  for (const { id, run } of table) {
    if (id) byId(id).addEventListener("click", run);
  }
  fill(
    byId("keys"),
    table.flatMap(({ keys, shown, help }) => [h("dt", h("kbd", shown ?? keys[0])), h("dd", help)]),
  );
  // A click must not leave the focus on a control, or Space would press it again instead of playing.
  addEventListener(
    "click",
    ({ detail, target }) => detail && target instanceof Element && target.closest("button")?.blur(),
  );
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const taken =
      (target instanceof HTMLSelectElement && /^(Arrow| )/.test(key)) ||
      (target instanceof HTMLButtonElement && key === " ");
    if (taken || event.ctrlKey || event.metaKey || event.altKey || byId("help").hasAttribute("open")) return;
    const command = table.find(({ keys }) => keys.includes(key.length === 1 ? key.toLowerCase() : key));
    if (command) event.preventDefault();
    command?.run();
  });
}

/** @param {View} view */
function bindFields(view) {
  const { agents, channels, start, end } = view.recording;
  fill(
    byId("agent"),
    [...agents.values()].map(({ id, name }) => new Option(name, String(id))),
  );
  fill(
    byId("channel"),
    [...channels.keys()].map((name) => new Option(name, name)),
  );
  byId("channel").hidden = channels.size < 2;
  Object.assign(field("scrub"), { min: start, max: end });
  field("scrub").addEventListener("input", () => view.seek(field("scrub").valueAsNumber));
  field("agent").addEventListener("change", () => view.set({ agentId: Number(field("agent").value) }));
  field("channel").addEventListener("change", () => view.set({ channel: field("channel").value }));
  field("rate").addEventListener("change", () => view.set({ rate: Number(field("rate").value) }));
}

/** @param {View} view */
function showFields(view) {
  const values = { scrub: view.time, agent: view.agentId, channel: view.channel, rate: view.rate };
  const pressed = {
    play: view.playing,
    follow: view.follow,
    "show-lines": view.lines,
    "show-trouble": view.trouble,
  };
  for (const [id, value] of Object.entries(values)) {
    if (field(id).value !== String(value)) field(id).value = String(value);
  }
  for (const [id, on] of Object.entries(pressed)) byId(id).setAttribute("aria-pressed", String(on));
  fill(byId("clock"), [clock(view.time), h("span.dim", ` / ${clock(view.recording.end, 0)}`)]);
}

/** @param {Recording} recording */
function showHeading({ header, packed, agents, behaviours, decisionCount }) {
  const { track, laps } = header;
  const title = track?.name || baseName([...behaviours.values()][0]?.name || packed.name);
  const facts = [
    track && `${Math.round(track.length).toLocaleString("en")} m`,
    count(agents.size, track ? "racer" : "agent"),
    laps && count(laps, "lap"),
    count(decisionCount, "decision"),
  ];
  document.title = `${title} · kartwit`;
  byId("title").textContent = title;
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
  fill(
    byId("notes"),
    packed.notes.map((note) => h("div", note)),
  );
  byId("notes").hidden = !packed.notes.length;
  byId("map-box").hidden = !track;
  document.body.classList.toggle("no-track", !track);
}

async function start() {
  const recording = await Recording.open(JSON.parse(byId("dump").textContent ?? ""));
  showHeading(recording);
  let [queued, lastFrame, settle] = [false, 0, 0];
  const view = new View(recording, () => {
    if (!queued) requestAnimationFrame(frame);
    queued = true;
    delete document.body.dataset.ready;
  });
  const map = recording.header.track && new TrackMap(view, recording.header.track);
  const [parts, panel] = [[map, new Timeline(view), new Charts(view)], new Panel(view)];

  /** @param {number} now in ms */
  async function frame(now) {
    queued = false;
    if (view.playing) {
      view.seek(view.time + (lastFrame ? Math.min(now - lastFrame, 250) / 1000 : 0) * view.rate);
      view.playing = view.time < recording.end;
    }
    lastFrame = view.playing ? now : 0;
    showFields(view);
    for (const part of parts) part?.draw();
    clearTimeout(settle);
    settle = setTimeout(() => keepPlace(view), 200);
    await panel.show();
    if (!queued) document.body.dataset.ready = String(Math.round(performance.now()));
  }

  bindFields(view);
  bindCommands(commands(view, map));
  view.fromAddress(location.hash);
  addEventListener("hashchange", () => view.fromAddress(location.hash));
  new ResizeObserver(view.changed).observe(byId("main"));
  if (recording.packed.watch) followWatch(recording.packed.watch, () => keepPlace(view));
}

/** @param {unknown} cause */
function showFailure(cause) {
  byId("error").hidden = false;
  byId("error").textContent = `This recording cannot be shown: ${cause}`;
}

addEventListener("unhandledrejection", ({ reason }) => showFailure(reason));
start().catch(showFailure);
