/** @file What every call that loads or creates something shares: the game's axes, its files, and the diagnostics. */

import { loads } from "./callbacks.js";
import { failure } from "./errors.js";
import { c, putBytes, putText, scoped, toBytes } from "./heap.js";
import * as structs from "./structs.js";
import { checkObject, getInt32, setUint32 } from "./values.js";

/**
 * @typedef {string | ArrayBuffer | Uint8Array} Content
 * @typedef {(path: string) => Content | null | undefined} Reader
 *
 * @typedef {object} Host The game's conventions and services. One object can serve every call.
 * @property {structs.Axes} [axes] Which way the game's axes point. The default is "z_up".
 * @property {number} [metresPerUnit] The default is the usual unit of `axes`.
 * @property {Record<string, Content> | Reader} [files] The files that a load may read, by their paths. The default is
 * the file system in Node.js, and no files elsewhere. The built-in behaviours and directors are always there.
 * @property {(warning: import("./errors.js").Diagnostic) => void} [onWarning] The default prints it to the console.
 *
 * @typedef {Pick<Host, "axes" | "metresPerUnit">} Space
 */

/** @type {{read: Reader}} */
export const defaultFiles = { read: () => undefined };

/** @type {(files: Host["files"]) => Reader} */
function readerOf(files = defaultFiles.read) {
  if (typeof files === "function") return files;
  checkObject(files, "files");
  // A Map or a promise has no entries of its own, so every file would seem to be missing.
  if (Symbol.iterator in files || files instanceof Promise) {
    throw new TypeError("files must be a plain object or a function; for a Map, pass (path) => map.get(path)");
  }
  // The library asks for "a.yaml" where a bundler's list has "./a.yaml".
  const byPath = new Map(Object.entries(files).map(([path, content]) => [path.replace(/^\.\//, ""), content]));
  return (path) => byPath.get(path);
}

/** @type {(host: Host) => Space} */
export const spaceOf = ({ axes, metresPerUnit }) => ({ axes, metresPerUnit });

/**
 * Gives `call` the addresses of a kwit_host and a kwit_error. Throws if the error is set, and otherwise returns what
 * `call` does. `destroy` frees that result if the game's own callbacks throw.
 * @template T
 * @param {Host} host
 * @param {(host: number, error: number) => T} call
 * @param {(made: T) => unknown} [destroy]
 */
export function load(host, call, destroy) {
  checkObject(host, "the host");
  const { files, onWarning = (warning) => console.warn(warning.text), ...space } = host;
  const readFile = readerOf(files);
  /** @type {unknown[]} */
  const thrown = [];
  /** @type {structs.Error[]} */
  const diagnostics = [];

  /** @type {(path: string, at: number) => boolean} */
  function read(path, at) {
    try {
      const content = readFile(path);
      if (content === undefined || content === null) return false;
      const source = toBytes(content, `the file "${path}"`);
      setUint32(at, putBytes(source), path);
      setUint32(at + 4, source.length, path);
      return true;
    } catch (error) {
      thrown.push(error);
      return false;
    }
  }

  return scoped(() => {
    const hostAt = structs.writeHost(structs.blankHost(), space, "the host");
    const errorAt = structs.blankError();
    c.connectHost(hostAt);
    loads.push({ read, diagnostics });
    let made;
    try {
      made = call(hostAt, errorAt);
    } finally {
      loads.pop();
    }
    const status = getInt32(errorAt);
    try {
      if (thrown.length > 0) throw thrown[0];
      for (const diagnostic of diagnostics) if (diagnostic.status === "ok") onWarning(diagnostic);
    } catch (error) {
      if (!status) destroy?.(made);
      throw error;
    }
    const errors = diagnostics.filter((diagnostic) => diagnostic.status !== "ok");
    if (status) throw failure(status, errorAt, errors);
    return made;
  });
}

/**
 * The first three arguments of a kwit_*_parse.
 * @type {(name: string, content: Content) => [name: number, data: number, length: number]}
 */
export function putFile(name, content) {
  const source = toBytes(content, "the file's content");
  return [putText(name, "the file's name"), putBytes(source), source.length];
}
