/** @file A recording, together with the engine that made or opened it and can rescore its decisions. */

import { Recording } from "inspector/recording.js";
import { textAt } from "./paths.js";

/** @import { Behaviour } from "inspector/types.js" */
/** @import { Client } from "./client.js" */
/** @import { Answer, Files, Results, Setup } from "./types.js" */

const LINES_IN_A_CHUNK = 32;
const MOST_DUMP_BYTES = 1 << 30;

/** @param {Uint8Array} bytes JSON Lines @returns {any[]} */
function parseLines(bytes) {
  return JSON.parse(`[${new TextDecoder().decode(bytes).trimEnd().replaceAll("\n", ",")}]`);
}

/** @param {string} name @param {Answer} answer */
function recordingOf(name, { attachments: [outline, details, index] }) {
  const lengths = [...new Uint32Array(index.buffer)];
  const starts = [0];
  for (const length of lengths.filter(Boolean)) starts.push(starts[starts.length - 1] + length);
  const detailed = lengths.map((length) => (length ? "1" : "0")).join("");
  const thinned = detailed.includes("0")
    ? ["Thinned for size. Every change of winner and every event is kept whole."]
    : [];
  return new Recording(parseLines(outline), {
    name,
    notes: thinned,
    detailed,
    chunk_size: LINES_IN_A_CHUNK,
    chunk: async (number) =>
      parseLines(
        details.subarray(starts[number * LINES_IN_A_CHUNK], starts[(number + 1) * LINES_IN_A_CHUNK]),
      ),
  });
}

export class Run {
  /** @type {Recording | undefined} Undefined until it has been made, and if that fails. */ recording;
  /** @type {Results | undefined} Of a race; a dump has none. */ results;
  /** @type {Setup | undefined} Likewise. */ setup;
  /** @type {Files} What it was made from. */ files = new Map();
  /** @type {string[]} The paths that it asked for. */ read = [];
  /** The engine's errors, or else its warnings. */ messages = "";
  /** @type {Behaviour[]} The behaviours that made decisions. */ deciders = [];
  rescorable = true;

  /** @param {Client} client which has run nothing yet */
  constructor(client) {
    this.client = client;
  }

  /** @param {Setup} setup @param {Files} files */
  async race(setup, files) {
    const { race, ...options } = setup;
    Object.assign(this, { setup, files });
    const answer = await this.client.run(files, "race", [race], { ...options, json: true });
    if (this.#take(answer)) {
      this.results = JSON.parse(answer.out);
      this.#load(race, answer);
    }
    return this;
  }

  /** @param {File} dump */
  async open(dump) {
    if (dump.size > MOST_DUMP_BYTES) {
      this.messages = `${dump.name}: the studio opens dumps of up to 1 GB; cut it down by racer or time first`;
      this.client.stop();
      return this;
    }
    const answer = await this.client.run(new Map(), "open", [dump.name], {}, dump);
    if (!this.#take(answer)) return this;
    this.rescorable = JSON.parse(answer.out).rescorable;
    const { behaviours } = this.#load(dump.name, answer);
    // Where a game has reloaded a file, the latest text stands.
    for (const { files } of behaviours.values()) {
      for (const { path, text } of files) this.files.set(path, text);
    }
    this.read = [...this.files.keys()];
    return this;
  }

  /** @param {Answer} answer */
  #take({ status, err, read }) {
    Object.assign(this, { messages: err, read });
    if (status !== 0) this.client.stop();
    return status === 0;
  }

  /** @param {string} name @param {Answer} answer */
  #load(name, answer) {
    const recording = (this.recording = recordingOf(name, answer));
    const decisions = [...recording.agents.values()].flatMap((agent) => agent.decisions);
    this.deciders = [...new Set(decisions.map((decision) => recording.behaviourOf(decision)))];
    return recording;
  }

  /** Whether another race would come out the same. @param {Setup} setup @param {Files} files */
  isOf(setup, files) {
    const same = (/** @type {string} */ path) => textAt(files, path) === textAt(this.files, path);
    return JSON.stringify(setup) === JSON.stringify(this.setup) && this.read.every(same);
  }

  /** The files that it read, and no others. @returns {Files} */
  get inputs() {
    return new Map(
      this.read.flatMap((path) => {
        const text = textAt(this.files, path);
        return text === undefined ? [] : [[path, text]];
      }),
    );
  }
}
