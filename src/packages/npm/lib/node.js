/** @file The package's entry in Node.js, where the WebAssembly and the game's files are on disk. */

import { readFileSync } from "node:fs";
import { init as start } from "./init.js";
import { defaultFiles } from "./loading.js";

export * from "./index.js";

/** The library reports these itself, with the line that names the file. */
const NO_FILE = ["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"];

defaultFiles.read = (path) => {
  try {
    return readFileSync(path);
  } catch (error) {
    if (NO_FILE.includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? "")) return undefined;
    throw error;
  }
};

/** @type {typeof start} */
export const init = (source = readFileSync(new URL("../kartwit.wasm", import.meta.url))) => start(source);
