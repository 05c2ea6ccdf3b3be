/**
 * @file How the engine finds a file. A browser gives only the name of a file that is opened by itself, so such a
 * file answers to its name in any folder that is not open.
 */

import { baseName } from "inspector/words.js";

/** @import { Files } from "./types.js" */

export const BUILT_IN = "<built in>/";
const OLD = "<old>/";
/** A comparison's earlier files lie here. It is deep, so that no ".." climbs out of it. */
export const OLD_FOLDER = OLD + "-/".repeat(16);

/** The key under which a file answers to its name alone. @param {string} path */
export function looseKey(path) {
  return `*/${baseName(path)}`;
}

/** The first folder of a path, with its slash. As a key, it says that the folder is open. @param {string} path */
export function topFolder(path) {
  return path.slice(0, path.indexOf("/") + 1);
}

/** @param {Files} files @param {string} path */
export function textAt(files, path) {
  if (files.has(path) || path.startsWith(BUILT_IN)) return files.get(path);
  const root = path.startsWith(OLD) ? OLD_FOLDER : "";
  const isInOpenFolder = path.startsWith(root) && files.has(root + topFolder(path.slice(root.length)));
  return isInOpenFolder ? undefined : files.get(root + looseKey(path));
}

/** With its closing slash, or "". @param {string} path */
export function folderOf(path) {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** How many of their last parts two paths share. @param {string} a @param {string} b */
export function sharedEnding(a, b) {
  const [left, right] = [a, b].map((path) => path.split("/").reverse());
  const differs = left.findIndex((part, i) => part !== right[i]);
  return differs < 0 ? left.length : differs;
}

/** Where a file's mention of another leads, as the loader has it. @param {string} file @param {string} mention */
export function pathBeside(file, mention) {
  /** @type {string[]} */
  const parts = [];
  for (const part of (folderOf(file) + mention.replaceAll("\\", "/")).split("/")) {
    if (part === ".." && parts.length && parts[parts.length - 1] !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
