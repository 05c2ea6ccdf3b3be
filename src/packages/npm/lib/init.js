/** @file Starts the WebAssembly. */

import { callbacks } from "./callbacks.js";
import { c, getText, start } from "./heap.js";
import * as structs from "./structs.js";

/**
 * The package's kartwit.wasm: its address, a response that brings it, its bytes, or a compiled module.
 * @typedef {string | URL | Response | BufferSource | WebAssembly.Module} Source
 */

/** WASI's EBADF. The C library refers to the system's calls, but every file is read through the host. */
const NO_SUCH_FILE = 8;
const system = new Proxy({}, { get: () => () => NO_SUCH_FILE });

/** @type {Promise<void> | undefined} */
let starting;

/** @type {(source: Source) => Promise<WebAssembly.Module>} */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return WebAssembly.compile(/** @type {BufferSource} */ (source));
  }
  const response = source instanceof Response ? source : await fetch(/** @type {string | URL} */ (source));
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(`kartwit.wasm is not at ${response.url}; pass its address or its bytes to init()`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {(source: Source | Promise<Source>) => Promise<void>} */
async function instantiate(source) {
  const imports = { kartwit: callbacks, wasi_snapshot_preview1: system };
  const { exports } = await WebAssembly.instantiate(await compile(await source), imports);
  start(/** @type {import("./heap.js").Library} */ (exports), structs.LARGEST);
}

/**
 * Loads the library. Await it once before any other call; further calls do nothing.
 * @param {Source | Promise<Source>} source By default, the file that came with the package.
 * @returns {Promise<void>}
 */
export function init(source = new URL("../kartwit.wasm", import.meta.url)) {
  starting ??= instantiate(source).catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/** The library's "major.minor.patch". */
export const version = () => getText(c.kwit_version());
