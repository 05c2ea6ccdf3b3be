/** @file The running WebAssembly, and its memory. */

/**
 * @typedef {object} Runtime what the module exports besides the library's own functions
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(block: number) => void} free
 * @property {(host: number) => void} connectHost
 * @property {(sink: number, user: number) => void} connectSink
 * @property {(desc: number, user: number) => void} connectDump
 * @property {(canvas: number) => void} connectCanvas
 * @property {() => number} rowListener
 *
 * @typedef {Runtime & import("./structs.js").Exports} Library
 */

/** The C functions. */
export let c = /** @type {Library} */ (
  new Proxy(
    {},
    {
      get() {
        throw new Error("kartwit has not started; `await init()` first");
      },
    },
  )
);

/**
 * Fixed places for a call's arguments and results, which spare the calls of every tick an allocation. Each has room
 * for any struct, and holds it only until the next call.
 */
export const slots = { handle: 0, other: 0, argument: 0, result: 0 };

const encoder = new TextEncoder();
const decoder = new TextDecoder();
/** @type {number[]} */
const temporaries = [];
let byteView = new Uint8Array();
let dataView = new DataView(byteView.buffer);

/** @type {(library: Library, slotSize: number) => void} */
export function start(library, slotSize) {
  c = library;
  c._initialize();
  for (const name in slots) slots[/** @type {keyof slots} */ (name)] = c.malloc(slotSize);
}

/** Memory that grows leaves its old views empty, so do not keep one across a call into the library. */
export function bytes() {
  if (byteView.length === 0) {
    byteView = new Uint8Array(c.memory.buffer);
    dataView = new DataView(c.memory.buffer);
  }
  return byteView;
}

export function data() {
  bytes();
  return dataView;
}

/**
 * Runs `work`, and then frees the temporary blocks that it has taken.
 * @template T
 * @param {() => T} work
 */
export function scoped(work) {
  const kept = temporaries.length;
  try {
    return work();
  } finally {
    while (temporaries.length > kept) c.free(temporaries.pop() ?? 0);
  }
}

/** A block that lasts until the end of the present `scoped`. @type {(size: number) => number} */
export function temporary(size) {
  const block = size < 2 ** 31 ? c.malloc(size || 1) : 0;
  if (!block) throw new RangeError(`kartwit's memory has no room for ${size} more bytes`);
  temporaries.push(block);
  return block;
}

/** @type {(source: Uint8Array) => number} */
export function putBytes(source) {
  const at = temporary(source.length);
  bytes().set(source, at);
  return at;
}

/** @type {(text: unknown, name: string) => number} */
export function putText(text, name) {
  if (typeof text !== "string" || text.includes("\0")) {
    throw new TypeError(`${name} must be a string with no zero character`);
  }
  return putBytes(encoder.encode(`${text}\0`));
}

/** @type {(at: number) => string} */
export const getText = (at) => (at ? decoder.decode(bytes().subarray(at, bytes().indexOf(0, at))) : "");

/** @type {(content: unknown, name: string) => Uint8Array} */
export function toBytes(content, name) {
  if (typeof content === "string") return encoder.encode(content);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw new TypeError(`${name} must be a string, an ArrayBuffer or a Uint8Array`);
}
