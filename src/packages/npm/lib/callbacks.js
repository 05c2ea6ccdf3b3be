/**
 * @file The functions that the library calls, through bridge.c. They only collect what they are given. A game's own
 * code runs once the library has returned, so it can neither throw through C nor change a race halfway through a call.
 * The one exception is a game's reader of files, which loading.js guards.
 */

import { bytes, c, getText, temporary } from "./heap.js";
import * as structs from "./structs.js";
import { getVec3 } from "./values.js";

/**
 * @import { Vec3 } from "./values.js"
 *
 * A colour is in CSS's form, "#rrggbbaa".
 * @typedef {{kind: "line", from: Vec3, to: Vec3, colour: string}
 *   | {kind: "point", at: Vec3, radius: number, colour: string}
 *   | {kind: "label", at: Vec3, text: string, colour: string}} Shape
 *
 * @typedef {object} Load
 * @property {(path: string, content: number) => boolean} read
 * @property {structs.Error[]} diagnostics
 */

/** The loads that are under way, of which the last is the library's present one. @type {Load[]} */
export const loads = [];
/** @type {unknown[]} */
let gathered = [];
/** @type {Map<number, TextSink>} */
const sinks = new Map();
let lastSink = 0;

/** Runs a call that gives rows or shapes to a callback, and returns them. @type {(call: () => void) => unknown[]} */
export function gather(call) {
  gathered = [];
  call();
  const all = gathered;
  gathered = [];
  return all;
}

/** Text that the library writes in pieces. */
export class TextSink {
  #decoder = new TextDecoder();
  #text = "";
  id = ++lastSink;

  constructor() {
    sinks.set(this.id, this);
  }

  /** @param {Uint8Array} piece */
  write(piece) {
    try {
      this.#text += this.#decoder.decode(piece, { stream: true });
      return true;
    } catch {
      return false; // past the longest string that the engine allows
    }
  }

  take() {
    const text = this.#text;
    this.#text = "";
    return text;
  }

  close() {
    sinks.delete(this.id);
  }
}

/** Gives `call` a temporary kwit_sink, and returns what it wrote. @type {(call: (sink: number) => void) => string} */
export function written(call) {
  const at = temporary(structs.sizeOfSink);
  const sink = new TextSink();
  try {
    c.connectSink(at, sink.id);
    call(at);
    return sink.take();
  } finally {
    sink.close();
  }
}

/** @type {(colour: number) => string} */
const css = (colour) => `#${(colour >>> 0).toString(16).padStart(8, "0")}`;

/** @type {Record<string, (...values: number[]) => unknown>} */
export const callbacks = {
  readFile: (_, path, content) => loads.at(-1)?.read(getText(path), content),
  report: (_, diagnostic) => loads.at(-1)?.diagnostics.push(structs.readError(diagnostic)),
  write: (id, at, length) => sinks.get(id)?.write(bytes().subarray(at, at + length)),
  hearRow: (_, row) => gathered.push(structs.readExplanation(row)),
  drawLine: (_, from, to, colour) =>
    gathered.push({ kind: "line", from: getVec3(from), to: getVec3(to), colour: css(colour) }),
  drawPoint: (_, at, radius, colour) => gathered.push({ kind: "point", at: getVec3(at), radius, colour: css(colour) }),
  drawLabel: (_, at, text, colour) =>
    gathered.push({ kind: "label", at: getVec3(at), text: getText(text), colour: css(colour) }),
};
