/** @file One instance of the WebAssembly engine (src/studio/engine), which runs commands on files in memory. */

import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import { textAt } from "./paths.js";

/** @import { Answer, Files, Options } from "./types.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(bytes: number) => number} allocate
 * @property {(words: number, length: number) => number} run
 */

const encoder = new TextEncoder();

/** Collects what is written to a stream. */
class Output {
  #text = "";
  #decoder = new TextDecoder();
  stream = new ConsoleStdout((bytes) => (this.#text += this.#decoder.decode(bytes, { stream: true })));

  take() {
    const text = this.#text;
    this.#text = "";
    return text;
  }
}

export class Engine {
  /** @type {Files} */ files = new Map();
  /** The only files that the engine opens as a stream: dumps. */
  folder = new PreopenDirectory(".", new Map());
  #out = new Output();
  #err = new Output();
  /** @type {Uint8Array[]} */ #attachments = [];
  /** @type {Set<string>} */ #read = new Set();
  /** @type {Exports} */ #exports;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const streams = [new OpenFile(new File([])), this.#out.stream, this.#err.stream, this.folder];
    const wasi = new WASI([], [], streams, { debug: false });
    const studio = {
      read: this.#readFile.bind(this),
      attach: (/** @type {number} */ at, /** @type {number} */ length) =>
        this.#attachments.push(this.#bytes(at, length).slice()),
    };
    const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi.wasiImport, studio });
    this.#exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    wasi.initialize({ exports: this.#exports });
  }

  /** WebAssembly hands over its addresses as signed numbers. @param {number} at @param {number} length */
  #bytes(at, length) {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, length >>> 0);
  }

  /** @param {Uint8Array} bytes */
  #give(bytes) {
    const at = this.#exports.allocate(bytes.length);
    if (!at) throw new Error("the engine is out of memory");
    this.#bytes(at, bytes.length).set(bytes);
    return at;
  }

  /** @param {number} pathAt @param {number} pathLength @param {number} lengthAt */
  #readFile(pathAt, pathLength, lengthAt) {
    const path = new TextDecoder().decode(this.#bytes(pathAt, pathLength));
    const text = textAt(this.files, path);
    this.#read.add(path);
    if (text === undefined) return 0;
    const bytes = encoder.encode(text);
    const at = this.#give(bytes);
    new DataView(this.#exports.memory.buffer).setUint32(lengthAt >>> 0, bytes.length, true);
    return at;
  }

  /** @param {string} name @param {ArrayBuffer} bytes */
  addDump(name, bytes) {
    this.folder.dir.contents.set(name, new File(bytes));
  }

  /** @param {string} command @param {string[]} operands @param {Options} [options] @returns {Answer} */
  run(command, operands, options = {}) {
    const given = Object.entries(options).filter(([, value]) => value !== "" && value !== false);
    const words = [
      command,
      ...operands.map((operand) => `:${operand}`),
      ...given.map(([name, value]) => `--${name}=${value === true ? "" : value}`),
    ];
    const bytes = encoder.encode(words.map((word) => `${word}\0`).join(""));
    this.#read.clear();
    const status = this.#exports.run(this.#give(bytes), bytes.length);
    this.folder.dir.contents.clear();
    const [out, err] = [this.#out.take(), this.#err.take().trimEnd()];
    return { status, out, err, attachments: this.#attachments.splice(0), read: [...this.#read] };
  }
}
