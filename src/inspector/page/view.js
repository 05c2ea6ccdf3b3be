/** @file What the reader is looking at. All of it lives in the address, so a link or a reload comes back to it. */

import { clamp } from "inspector/dom.js";
import { entryAt, indexAt } from "inspector/recording.js";

/** @import { Recording } from "inspector/recording.js" */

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
  /** Names of the actions that are unfolded; "" stands for the first channel's winner. */
  open = new Set([""]);
  /** @type {Map<string, number>} The target shown for an action, when not its best. */
  targets = new Map();
  /** @type {{action: string, node: number} | null} What the source pane shows; null follows the winner. */
  source = null;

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
    return `#${fields}`;
  }

  /** Ignores whatever does not fit this recording. @param {string} address */
  fromAddress(address) {
    const fields = new URLSearchParams(address.slice(1));
    const numbers = (/** @type {string} */ key, /** @type {number} */ length) => {
      const values = fields.get(key)?.split("_").map(parseFloat);
      return values?.length === length && values.every(Number.isFinite) ? values : undefined;
    };
    const [racer, time, span, map] = [
      numbers("racer", 1),
      numbers("t", 1),
      numbers("window", 2),
      numbers("map", 3),
    ];
    const [channel, show] = [fields.get("channel"), fields.get("show")];
    if (racer && this.recording.agents.has(racer[0])) this.agentId = racer[0];
    if (channel !== null && this.recording.channels.has(channel)) this.channel = channel;
    if (span) this.frame(span[0], span[1] - span[0]);
    if (map && map[0] > 0) [this.zoom, this.x, this.y] = map;
    if (show !== null) {
      for (const name of SWITCHES) this[name] = show.split("_").includes(name);
    }
    if (fields.has("open") || show !== null) this.open = new Set(fields.getAll("open"));
    this.tab = fields.get("tab") ?? this.tab;
    this.seek(time ? time[0] : this.time);
  }
}

const SWITCHES = /** @type {const} */ (["follow", "lines", "trouble"]);
