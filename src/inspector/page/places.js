/** @file Where the parts of a behaviour are written, and how a node is found again in another behaviour. */

import { baseName } from "inspector/words.js";

/** @import { Action, Behaviour, Place, Source, Written } from "inspector/types.js" */

const BUILT_IN = "<built in>/";

/** The definition, and then each patch in the order applied. @param {Written} part @returns {Source[]} */
export function sourcesOf({ at, sources }) {
  return sources ?? (at ? [{ at }] : []);
}

/** Labels each file with its name, or with more if another file has that name too. @param {Behaviour[]} behaviours */
export function labelFiles(behaviours) {
  const files = behaviours.flatMap((behaviour) => behaviour.files);
  const paths = [...new Set(files.map(({ path }) => path))];
  for (const file of files) {
    const name = baseName(file.path);
    const twins = paths.filter((other) => other !== file.path && baseName(other) === name);
    if (file.path.startsWith(BUILT_IN)) file.label = twins.length ? `built-in ${name}` : name;
    else file.label = twins.every((other) => other.startsWith(BUILT_IN)) ? name : file.path;
  }
}

/** @param {Behaviour} behaviour */
export function behaviourName({ files, name }) {
  return files.at(-1)?.label ?? baseName(name);
}

/** As in "cautious.yaml:8". @param {Behaviour} behaviour @param {Place} at */
export function placeName({ files }, [file, line]) {
  return `${files[file].label}:${line}`;
}

/** The same, but a built-in file is always named as one. @param {Behaviour} behaviour @param {Place} at */
export function fullPlaceName(behaviour, at) {
  const { path } = behaviour.files[at[0]];
  return path.startsWith(BUILT_IN) ? `built-in ${baseName(path)}:${at[1]}` : placeName(behaviour, at);
}

/** The last patch first, since it has the last word. @param {Behaviour} behaviour @param {Written} part */
export function placeNames(behaviour, part) {
  return sourcesOf(part)
    .map(({ at }) => placeName(behaviour, at))
    .reverse();
}

/** @type {WeakMap<Action, Map<number, string>>} */
const keysByAction = new WeakMap();

/**
 * A key for each node of an action, by index. It is the way down from the root by name, so it outlasts an edit.
 * @param {Behaviour} behaviour @param {Action} action
 */
export function nodeKeys({ nodes }, action) {
  const keys = keysByAction.get(action) ?? new Map();
  if (keys.size) return keys;
  /** @type {(index: number, key: string) => void} */
  const visit = (index, key) => {
    const seen = new Map();
    keys.set(index, key);
    for (const child of nodes[index].children ?? []) {
      const label = nodes[child].name ?? nodes[child].input ?? nodes[child].kind;
      seen.set(label, (seen.get(label) ?? 0) + 1);
      visit(child, `${key}/${label}${seen.get(label) > 1 ? `#${seen.get(label)}` : ""}`);
    }
  };
  visit(action.score, "score");
  if (action.keep !== null) visit(action.keep, "keep");
  keysByAction.set(action, keys);
  return keys;
}

/** The index of the node that has a key, or -1. @param {Behaviour} behaviour @param {Action} action @param {string} key */
export function findNode(behaviour, action, key) {
  return [...nodeKeys(behaviour, action)].find(([, each]) => each === key)?.[0] ?? -1;
}
