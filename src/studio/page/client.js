/** @file The page's end of an engine in a worker, and a way to keep a slow job abreast of quick changes. */

/** @import { Answer, Files, Options } from "./types.js" */

/**
 * @typedef {object} Request
 * @property {number} id
 * @property {[string, string | undefined][]} changed files, since the last request
 * @property {string} command
 * @property {string[]} operands
 * @property {Options} options
 * @property {Blob} [dump]
 */

/** @typedef {{module: WebAssembly.Module, script: string}} Parts the engine, and the address of worker.js */

/** What a command answers when its worker has been stopped. */
const STOPPED = -1;

export class Client {
  /** @type {Worker | undefined} */ #worker;
  /** @type {Files} */ #sent = new Map();
  /** @type {Map<number, (answer: Answer) => void>} */ #waiting = new Map();
  #nextId = 0;

  /** @param {Parts} parts */
  constructor({ module, script }) {
    this.#worker = new Worker(script);
    this.#worker.postMessage(module);
    this.#worker.addEventListener("message", ({ data }) => {
      this.#waiting.get(data.id)?.(data.answer);
      this.#waiting.delete(data.id);
    });
    this.#worker.addEventListener("error", ({ message }) =>
      this.#end(1, `The engine has stopped: ${message}`),
    );
  }

  /**
   * @param {Files} files @param {string} command @param {string[]} operands @param {Options} [options]
   * @param {Blob} [dump] the content of the first operand
   * @returns {Promise<Answer>}
   */
  run(files, command, operands, options = {}, dump = undefined) {
    const paths = new Set([...files.keys(), ...this.#sent.keys()]);
    const stale = [...paths].filter((path) => files.get(path) !== this.#sent.get(path));
    /** @type {Request} */
    const request = {
      id: this.#nextId++,
      changed: stale.map((path) => [path, files.get(path)]),
      command,
      operands,
      options,
      dump,
    };
    this.#sent = new Map(files);
    return new Promise((resolve) => {
      this.#waiting.set(request.id, resolve);
      if (this.#worker) this.#worker.postMessage(request);
      else this.stop();
    });
  }

  stop() {
    this.#end(STOPPED, "");
  }

  /** @param {number} status @param {string} err */
  #end(status, err) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting.values())
      resolve({ status, out: "", err, attachments: [], read: [] });
    this.#waiting.clear();
  }
}

/**
 * Wraps a job so that calls made while it runs lead to one more run, rather than one each. The wrapper's promise
 * resolves once a run that began after the call has ended.
 * @param {() => Promise<void>} job
 */
export function coalesced(job) {
  let running = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  let next;
  return () =>
    (next ??= running.then(() => {
      next = undefined;
      const run = job();
      running = run.catch(() => {}); // the caller hears of the failure, and later runs go on
      return run;
    }));
}
