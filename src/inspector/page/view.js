/** @file What the reader is looking at. All of it lives in the address, so a link or a reload comes back to it. */

import { clamp } from "inspector/dom.js";
import { entryAt, indexAt } from "inspector/recording.js";
import { readClock } from "inspector/words.js";

/** @import { Recording } from "inspector/recording.js" */
/** @import { Mark } from "inspector/types.js" */

export const TABS = ["decision", "inputs", "summary", "steering", "health"];
const RACING_TABS = ["steering", "health"];
const SWITCHES = /** @type {const} */ (["follow", "lines", "trouble", "large"]);
const RATES = [0.25, 0.5, 1, 2, 4, 8];
const SHORTEST_WINDOW = 1; // s

export class View {
  time = 0;
  agentId = 0;
  channel = "";
  tab = "decision";
  playing = false;
  rate = 1;
  /** The timeline's window, in s. */
  from = 0;
  to = 0;
  /** The map: 1 shows the whole track; x and y are metres from its middle. */
  zoom = 1;
  x = 0;
  y = 0;
  follow = false;
  lines = true;
  trouble = false;
  large = false;
  /** Names of the actions that are unfolded; "" stands for the first channel's winner. */
  open = new Set([""]);
  /** @type {Map<string, number>} The target shown for an action, when not its best. */
  targets = new Map();
  /**
   * What the source pane shows; null follows the winner. `node` is one of `nodeKeys`, or "" for the action itself.
   * @type {{action: string, node: string} | null}
   */
  source = null;
  /** An action that the panel is to scroll to, once. */
  reveal = "";
  /** Whose races the summary covers: "" for everyone's, "racer" for the chosen one's, or a behaviour's name. */
  scope = "";
  /** @type {Map<number, Mark[]>} The page's own marks, by agent and in order of time. */
  marks = new Map();

  /** @param {Recording} recording @param {() => void} changed */
  constructor(recording, changed) {
    this.recording = recording;
    this.changed = changed;
    const agents = [...recording.agents.values()];
    this.agentId = (agents.find((agent) => agent.decisions.length) ?? agents[0])?.id ?? 0;
    this.channel = [...recording.channels.keys()][0] ?? "";
    this.time = this.agent?.decisions[0]?.t ?? recording.start;
    this.from = recording.start;
    this.to = recording.end;
  }

  /** Changes the recording, and keeps as much of the place as fits it. @param {Recording} recording */
  load(recording) {
    const showsAll = this.from <= this.recording.start && this.to >= this.recording.end;
    this.recording = recording;
    if (!this.agent) this.agentId = [...recording.agents.keys()][0] ?? 0;
    if (!recording.channels.has(this.channel)) this.channel = [...recording.channels.keys()][0] ?? "";
    if (!this.tabs.includes(this.tab)) this.tab = TABS[0];
    this.time = clamp(this.time, recording.start, recording.end);
    this.frame(this.from, showsAll ? Infinity : this.to - this.from);
  }

  /** The tabs that this recording has. */
  get tabs() {
    return TABS.filter((tab) => this.recording.header.track || !RACING_TABS.includes(tab));
  }

  /** @param {string} tab */
  showTab(tab) {
    if (this.tabs.includes(tab)) this.set({ tab });
  }

  get agent() {
    return this.recording.agents.get(this.agentId);
  }

  /** The decision in force; none while a player drives. */
  get decision() {
    const sample = entryAt(this.agent?.samples ?? [], this.time);
    return sample?.type === "pose" && sample.player
      ? undefined
      : entryAt(this.agent?.decisions ?? [], this.time);
  }

  /** @param {Partial<View>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.changed();
  }

  /** Moves to a moment, and the window with it if need be. @param {number} time */
  seek(time) {
    // A node stays picked, to be watched through time. An action is picked in passing, by unfolding it.
    if (time !== this.time && !this.source?.node) this.source = null;
    this.time = clamp(time, this.recording.start, this.recording.end);
    const length = this.to - this.from;
    if (this.time < this.from || this.time > this.to) this.frame(this.time - length / 4, length);
    this.changed();
  }

  /** @param {number} from @param {number} length */
  frame(from, length) {
    const { start, end } = this.recording;
    const kept = Math.min(Math.max(length, SHORTEST_WINDOW), end - start);
    this.from = clamp(from, start, end - kept);
    this.to = this.from + kept;
    this.changed();
  }

  /** Pauses on the next or previous entry. @param {{t: number}[]} entries @param {1 | -1} direction */
  step(entries, direction) {
    let index = indexAt(entries, this.time) + (direction > 0 ? 1 : 0);
    while (direction < 0 && entries[index]?.t === this.time) index--;
    this.playing = false;
    this.seek(entries[index]?.t ?? this.time);
  }

  /** @param {number} steps through the agents */
  cycle(steps) {
    const ids = [...this.recording.agents.keys()];
    this.set({ agentId: ids[(ids.indexOf(this.agentId) + steps + ids.length) % ids.length] ?? 0 });
  }

  toAddress() {
    const round = (/** @type {number} */ x) => Number(x.toFixed(2));
    const fields = new URLSearchParams({ racer: String(this.agentId), t: String(this.time), tab: this.tab });
    fields.set("channel", this.channel);
    if (this.from > this.recording.start || this.to < this.recording.end) {
      fields.set("window", `${round(this.from)}_${round(this.to)}`);
    }
    fields.set("map", [this.zoom, this.x, this.y].map(round).join("_"));
    fields.set("show", SWITCHES.filter((name) => this[name]).join("_"));
    for (const name of this.open) fields.append("open", name);
    if (this.rate !== 1) fields.set("rate", String(this.rate));
    if (this.scope) fields.set("scope", this.scope);
    if (this.source) fields.set("action", this.source.action);
    if (this.source?.node) fields.set("node", this.source.node);
    return `#${fields}`;
  }

  /** Ignores whatever does not fit this recording. @param {string} address */
  fromAddress(address) {
    const fields = new URLSearchParams(address.slice(1));
    const numbers = (/** @type {string} */ key, /** @type {number} */ length) => {
      const values = fields.get(key)?.split("_").map(parseFloat);
      return values?.length === length && values.every(Number.isFinite) ? values : undefined;
    };
    const [racer, span, map] = [numbers("racer", 1), numbers("window", 2), numbers("map", 3)];
    const [channel, show] = [fields.get("channel"), fields.get("show")];
    if (racer && this.recording.agents.has(racer[0])) this.agentId = racer[0];
    if (channel !== null && this.recording.channels.has(channel)) this.channel = channel;
    if (span) this.frame(span[0], span[1] - span[0]);
    if (map && map[0] > 0) [this.zoom, this.x, this.y] = map;
    if (show !== null) {
      for (const name of SWITCHES) this[name] = show.split("_").includes(name);
    }
    if (fields.has("open") || show !== null) this.open = new Set(fields.getAll("open"));
    this.rate = RATES.find((rate) => rate === Number(fields.get("rate"))) ?? 1;
    this.scope = fields.get("scope") ?? "";
    this.showTab(fields.get("tab") ?? "");
    this.seek(readClock(fields.get("t") ?? "") ?? this.time);
    const action = fields.get("action");
    this.set({
      source: action === null ? null : { action, node: fields.get("node") ?? "" },
      reveal: action ?? "",
    });
  }
}
