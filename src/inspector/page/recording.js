/** @file The dump, unpacked and indexed by agent and time. A decision's tree is unpacked when asked for. */

import { lookOf } from "inspector/palette.js";
import { labelFiles } from "inspector/places.js";

/** @import { Agent, Behaviour, Decision, Detail, Gates, Hazards, Happening, Line, Meter, Package, Pose, Sample, Span, Store } from "inspector/types.js" */

const CACHED_CHUNKS = 24;
const LINES_IN_A_CHUNK = 128;
/** An agent is taken to be gone this long after its last sample, in s. */
const LINGER = 2;

/** @param {string} packed JSON Lines, deflated, in base 64 @returns {Promise<any[]>} */
async function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const lines = (await new Response(stream).text()).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** The index of the last entry at or before `time`, or -1. @param {{t: number}[]} entries @param {number} time */
export function indexAt(entries, time) {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].t <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @template {{t: number}} T @param {T[]} entries @param {number} time @returns {T | undefined} */
export function entryAt(entries, time) {
  return entries[indexAt(entries, time)];
}

export class Recording {
  /** @type {Map<number, Behaviour>} */ behaviours = new Map();
  /** @type {Map<number, Agent>} */ agents = new Map();
  /** @type {Map<string, string[]>} The names of each channel's actions, over all behaviours. */ channels =
    new Map();
  /** @type {Hazards[][]} Those that lie still, and those that move. */ hazards = [[], []];
  /** @type {Gates[]} */ gates = [];
  /** @type {Happening[]} */ events = [];
  /** @type {Map<number, number[]>} */ racingLines = new Map();
  /** @type {Map<number, Promise<Detail[]>>} */ #chunks = new Map();
  /** @type {Map<number, string>} The text behind the codes of categories. */ words = new Map();
  start = Infinity;
  end = -Infinity;
  decisionCount = 0;
  detailCount = 0;

  /** @param {Package} packed */
  static async open(packed) {
    const chunk = (/** @type {number} */ number) => unpack(packed.details[number]);
    return new Recording(await unpack(packed.outline), { ...packed, chunk });
  }

  /** @param {any[]} lines of a whole dump, parsed @param {string} name @param {string[]} [notes] */
  static fromLines(lines, name, notes = []) {
    const decisions = lines.filter(({ type }) => type === "decision");
    const chunk = async (/** @type {number} */ number) =>
      decisions.slice(number * LINES_IN_A_CHUNK, (number + 1) * LINES_IN_A_CHUNK);
    return new Recording(lines, { name, notes, chunk_size: LINES_IN_A_CHUNK, chunk });
  }

  /** @param {Line[]} lines @param {Store} store */
  constructor(lines, store) {
    this.store = store;
    this.header = /** @type {import("inspector/types.js").Header} */ (lines[0]);
    for (const line of [
      ...this.header.behaviours,
      ...(this.header.lines ?? []),
      ...this.header.agents,
      ...lines,
    ]) {
      this.#take(line);
    }
    labelFiles([...this.behaviours.values()]);
    this.#addWordsToInputs();
    if (this.start > this.end) this.start = this.end = 0;
    this.agents = new Map([...this.agents].sort((a, b) => a[0] - b[0]));
    for (const entries of [...this.hazards, this.gates, this.events]) entries.sort((a, b) => a.t - b.t);
    for (const agent of this.agents.values()) {
      for (const entries of [agent.decisions, agent.samples, agent.events, agent.health])
        entries.sort((a, b) => a.t - b.t);
      for (const channel of this.channels.keys()) agent.spans.set(channel, this.#spans(agent, channel));
    }
  }

  /** @param {Line} line */
  #take(line) {
    for (const [code, text] of ("words" in line && line.words) || []) this.words.set(code, text);
    if (line.type === "behaviour") this.#addBehaviour(line);
    else if (line.type === "line") this.racingLines.set(line.id, line.points);
    else if (line.type === "agent")
      Object.assign(
        this.#agent(line.id),
        { size: line.size, line: line.line },
        line.name && { name: line.name },
      );
    else if (line.type === "hazards") this.hazards[Number(line.moving)].push(line);
    else if (line.type === "gates") this.gates.push(line);
    else if (line.type === "health") this.#agent(line.agent).health.push(line);
    else if (line.type === "event") {
      this.events.push(line);
      this.#agent(line.agent).events.push(line);
    } else if (line.type === "pose" || line.type === "decision") {
      const agent = this.#agent(line.agent);
      this.start = Math.min(this.start, line.t);
      this.end = Math.max(this.end, line.t);
      agent.samples.push(line);
      if (line.type === "decision") {
        line.detail = this.store.detailed?.[this.decisionCount] === "0" ? -1 : this.detailCount++;
        this.decisionCount++;
        agent.decisions.push(line);
      }
    }
  }

  /** @param {Behaviour} behaviour */
  #addBehaviour(behaviour) {
    this.behaviours.set(behaviour.id, behaviour);
    behaviour.channels.forEach((channel, index) => {
      const names = new Set(this.channels.get(channel.name));
      for (const action of behaviour.actions) {
        if (action.channel === index) names.add(action.name);
      }
      this.channels.set(channel.name, [...names]);
    });
  }

  /** A behaviour lists only the words that it tests for. */
  #addWordsToInputs() {
    for (const { inputs, lists, variables = [] } of this.behaviours.values()) {
      for (const input of [...inputs, ...lists.flatMap((list) => list.inputs), ...variables]) {
        if (input.categories) input.words = this.words;
      }
    }
  }

  /** @param {number} id */
  #agent(id) {
    const name = `${this.header.track ? "Racer" : "Agent"} ${id}`;
    /** @type {Agent} */
    const agent = this.agents.get(id) ?? {
      id,
      name,
      decisions: [],
      samples: [],
      events: [],
      health: [],
      spans: new Map(),
    };
    this.agents.set(id, agent);
    return agent;
  }

  /** The stretches over which one action won a channel. @param {Agent} agent @param {string} channel */
  #spans(agent, channel) {
    /** @type {Span[]} */
    const spans = [];
    /** @type {Span | undefined} */
    let open;
    for (const sample of agent.samples) {
      if (open) open.end = sample.t;
      if (sample.type === "decision") {
        const action = this.winner(sample, channel)?.name ?? null;
        if (open?.action !== action) spans.push((open = { t: sample.t, end: sample.t, action }));
      } else if (sample.player) open = undefined;
    }
    return spans;
  }

  /** @param {Decision} decision */
  behaviourOf(decision) {
    return /** @type {Behaviour} */ (this.behaviours.get(decision.behaviour));
  }

  /** @param {Decision} decision @param {string} channel */
  winner(decision, channel) {
    const { channels, actions } = this.behaviourOf(decision);
    const index = decision.winners[channels.findIndex(({ name }) => name === channel)] ?? null;
    return index === null ? undefined : actions[index];
  }

  /** @param {string} channel @param {string} action */
  look(channel, action) {
    // The quiet first colour is for the action that runs most of the time, which only the first channel has.
    const [first] = this.channels.keys();
    return lookOf(Math.max(0, this.channels.get(channel)?.indexOf(action) ?? 0) + Number(channel !== first));
  }

  /** The action that an agent runs at a moment. @param {Agent} agent @param {string} channel @param {number} time */
  actionAt(agent, channel, time) {
    const span = entryAt(agent.spans.get(channel) ?? [], time);
    return span && time <= span.end + LINGER ? span.action : null;
  }

  /** @param {Decision} decision one whose `detail` is not -1 @returns {Promise<Detail>} */
  async detail(decision) {
    const number = Math.floor(decision.detail / this.store.chunk_size);
    const chunk = this.#chunks.get(number) ?? this.store.chunk(number);
    this.#chunks.delete(number);
    this.#chunks.set(number, chunk);
    if (this.#chunks.size > CACHED_CHUNKS) this.#chunks.delete([...this.#chunks.keys()][0]);
    return (await chunk)[decision.detail % this.store.chunk_size];
  }
}

/** Whether the meter's button is down. @param {Sample} sample @param {Meter} meter */
export function isSpending(sample, { button }) {
  return button !== null && Boolean(((sample.controls?.buttons ?? 0) >>> button) & 1);
}

/** Between samples, but never across a warp. @param {Agent} agent @param {number} time @returns {Pose | undefined} */
export function poseAt(agent, time) {
  const index = indexAt(agent.samples, time);
  /** @type {(Sample | undefined)[]} */
  const [from, to] = [agent.samples[Math.max(index, 0)], agent.samples[index + 1]];
  if (!from?.pose || (index < 0 && from.t - time > LINGER) || (!to && time - from.t > LINGER))
    return undefined;
  if (!to?.pose || to.t === from.t) return from.pose;
  const [a, b] = [from.pose, to.pose];
  const reach = 2 * Math.max(Math.abs(a.speed), Math.abs(b.speed), 1) * (to.t - from.t);
  if (Math.hypot(b.x - a.x, b.y - a.y) > reach + 1) return a;
  const share = (time - from.t) / (to.t - from.t);
  const turn = ((b.heading - a.heading + 540) % 360) - 180;
  const mix = (/** @type {"x" | "y" | "speed"} */ key) => a[key] + (b[key] - a[key]) * share;
  return { ...a, x: mix("x"), y: mix("y"), speed: mix("speed"), heading: a.heading + turn * share };
}
