/**
 * @file Turns a change to a behaviour into a change to its last file, which is the user's own. A value that is
 * written there is edited in place. One that is inherited gets a patch there.
 */

import { isPlainMap, pathAt, put, read, update } from "./splice.js";

/** @import { Place, Tunable } from "inspector/types.js" */
/** @import { CurveKind, Description, Merged, Path, Plain, PlainMap } from "./types.js" */

/** @typedef {{action: number, node: number}} Subject indices in the behaviour */
/** @typedef {"range" | "to" | "curve" | "weight" | "value" | "threshold"} NodeKey */
/** @typedef {{key: NodeKey, index: number}} Slot one number of a node; a curve's are counted in a run */
/** @typedef {(was: Plain | undefined) => Plain} Revision */

/**
 * A node on the way down from an action's root.
 * @typedef {object} Step
 * @property {Merged} yaml
 * @property {Path} from its parent; for the root, from the action
 */

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** The keys of a node whose values are names, even those that look like numbers. */
const NAMING = ["name", "use", "input", "is", "of", "curve"];
/** @type {Record<string, number[]>} What a node has for a key that it leaves out. */
const USUAL = { range: [0, 1], to: [0, 1], weight: [1], value: [0], threshold: [0], curve: [] };

/** @param {Merged | undefined} map @param {string} name */
function entry(map, name) {
  return map?.entries?.find(({ key }) => key === name);
}

/** @param {Merged & {key?: string}} yaml @returns {Plain} */
function plain({ key = "", text, items, entries }) {
  if (items) return items.map((item) => plain({ ...item, key }));
  if (entries) return Object.fromEntries(entries.map((each) => [each.key, plain(each)]));
  if (text === undefined) return null;
  return NUMBER.test(text) && !NAMING.includes(key) ? Number(text) : text;
}

/** A node that is just a number, as a map. @param {Merged} yaml @returns {PlainMap} */
function asMap(yaml) {
  const value = plain(yaml);
  return isPlainMap(value) ? value : { value };
}

/** @param {Description} description @param {Place | undefined} at @returns {at is Place} */
function isOwn({ behaviour }, at) {
  return at?.[0] === behaviour.files.length - 1;
}

/** What a `use` stands for. @param {Description} description @param {Merged | undefined} use */
function used({ merged }, use) {
  return use?.text === undefined ? use : entry(entry(merged, "trees"), use.text);
}

/** @param {Description} description @param {Subject} subject @returns {Step[]} */
function stepsTo(description, subject) {
  const { actions, nodes } = description.behaviour;
  const action = actions[subject.action];
  /** @type {(index: number) => boolean} */
  const holds = (index) => index === subject.node || Boolean(nodes[index].children?.some(holds));
  const root = holds(action.score) ? "score" : "keep";
  /** @type {Step[]} */
  const steps = [];
  /** @type {Path} */
  let from = [root];
  let yaml = entry(entry(entry(description.merged, "actions"), action.name), root);
  for (let index = Number(action[root]); yaml;) {
    steps.push({ yaml, from });
    if (index === subject.node) return steps;
    const { kind, children = [] } = nodes[index];
    const place = children.findIndex(holds);
    from = kind === "use" ? [kind] : [kind, place];
    yaml = kind === "use" ? used(description, entry(yaml, kind)) : entry(yaml, kind)?.items?.[place];
    index = children[place];
  }
  throw new Error("this node is in a tree that a later file has deleted, so it cannot be patched");
}

/** @param {Merged} yaml */
function patchName(yaml) {
  return (entry(yaml, "name") ?? entry(yaml, "use"))?.text;
}

/** The places of the nodes that a patch of a name would reach. @param {Description} description @param {Merged | undefined} yaml @param {string} name @returns {string[]} */
function placesNamed(description, yaml, name) {
  if (!yaml) return [];
  if (patchName(yaml) === name) return [String(yaml.at)];
  return (yaml.entries ?? yaml.items ?? []).flatMap((each) =>
    placesNamed(description, each.key === "use" ? used(description, each) : each, name),
  );
}

/** Changes one key of a map in the merged YAML, if the last file gives that key. @param {Description} description @param {string} text @param {Merged | undefined} given @param {Plain} now */
function updateIfOwn(description, text, given, now) {
  if (given && isOwn(description, given.keyAt)) {
    const path = pathAt(text, given.keyAt[1], given.keyAt[2], "key");
    return update(text, path, plain(given), now);
  }
  // A patch that is only a number gives the node a `value` whose key is written nowhere.
  if (given?.text === undefined || !isOwn(description, given.at)) return undefined;
  return put(text, pathAt(text, given.at[1], given.at[2], "scalar"), now);
}

/** Adds a key to a node, if the last file defines that node. @param {Description} description @param {string} text @param {Merged} yaml @param {string} key @param {Plain} now */
function addIfOwn(description, text, yaml, key, now) {
  if (!isOwn(description, yaml.at)) return undefined;
  const path = pathAt(text, yaml.at[1], yaml.at[2], yaml.entries ? "map" : "scalar");
  if (yaml.entries) return put(text, [...path, key], now);
  return put(text, path, key === "value" ? now : { ...asMap(yaml), [key]: now });
}

/** Patches a node by its name, if that reaches no other node. @param {Description} description @param {string} text @param {string} action @param {Merged} yaml @param {string} key @param {Plain} now */
function patchIfNamed(description, text, action, yaml, key, now) {
  const name = patchName(yaml);
  const owner = entry(entry(description.merged, "actions"), action);
  const reached = new Set(name === undefined ? [] : placesNamed(description, owner, name));
  if (name === undefined || reached.size !== 1 || !reached.has(String(yaml.at))) return undefined;
  const path = ["actions", action, "nodes", name];
  const value = entry(yaml, "value");
  const isNumberPatch = value && !value.keyAt && isOwn(description, value.at);
  if (isNumberPatch) return put(text, path, { value: plain(value), [key]: now });
  // A node that goes by its tree's name would lose it along with the `use`.
  const named = key === "use" && !entry(yaml, "name") ? put(text, [...path, "name"], name, 3) : text;
  return put(named, [...path, key], now, 3);
}

/** Writes an action's whole `score` or `keep` into the last file. @param {string} text @param {string} action @param {string} key @param {Plain} node */
function copyRoot(text, action, key, node) {
  // The copy lacks the nodes that patches have removed, and the loader refuses a patch that finds no node.
  const removal = Object.entries(read(text)?.actions?.[action]?.nodes ?? {}).find(
    ([, patch]) => patch === null,
  );
  if (removal)
    throw new Error(
      `this node has no name, and a copy of its tree would clash with the patch that removes '${removal[0]}'; ` +
        "give it a name in its own file",
    );
  return put(text, ["actions", action, key], node, 2);
}

/**
 * Sets a key of a node. A node that can be neither edited in place nor patched is written out within its
 * nearest ancestor that can, or else within the action's whole score.
 * @param {Description} description @param {string} text of the last file @param {Subject} subject
 * @param {string} wanted the key @param {Revision} revise
 */
export function editNode(description, text, subject, wanted, revise) {
  const action = description.behaviour.actions[subject.action].name;
  const steps = stepsTo(description, subject);
  let key = wanted;
  let now = revise(asMap(steps[steps.length - 1].yaml)[key]);
  for (let depth = steps.length - 1; ; depth--) {
    const { yaml, from } = steps[depth];
    const edited =
      updateIfOwn(description, text, entry(yaml, key), now) ??
      addIfOwn(description, text, yaml, key, now) ??
      patchIfNamed(description, text, action, yaml, key, now);
    if (edited !== undefined) return edited;
    const isBare = !yaml.entries && key === "value" && from[0] !== "use";
    // As in a patch, a node that goes by its tree's name keeps it.
    const name = key === "use" ? patchName(yaml) : undefined;
    const node = isBare ? now : { ...(name !== undefined && { name }), ...asMap(yaml), [key]: now };
    key = String(from[0]);
    if (depth === 0) return copyRoot(text, action, key, node);
    const siblings = entry(steps[depth - 1].yaml, key)?.items?.map(plain);
    now = siblings ? siblings.map((each, i) => (i === from[1] ? node : each)) : node;
  }
}

/** Changes a node's curve. A named curve is changed for all that use it. @param {Description} description @param {string} text @param {Subject} subject @param {Revision} revise */
export function editCurve(description, text, subject, revise) {
  const name = entry(stepsTo(description, subject).pop()?.yaml, "curve")?.text;
  const named = name === undefined ? undefined : entry(entry(description.merged, "curves"), name);
  if (!named) return editNode(description, text, subject, "curve", revise);
  const now = revise(plain(named));
  return updateIfOwn(description, text, named, now) ?? put(text, ["curves", String(name)], now, 1);
}

/** @param {Description} description @param {string} text @param {string} name @param {number} value */
export function editParam(description, text, name, value) {
  const given = entry(entry(description.merged, "params"), name);
  return updateIfOwn(description, text, given, value) ?? put(text, ["params", name], value, 1);
}

/** Sets a rule such as an action's `weight`. @param {Description} description @param {string} text @param {string} action @param {string} key @param {number} value */
export function editAction(description, text, action, key, value) {
  const given = entry(entry(entry(description.merged, "actions"), action), key);
  return updateIfOwn(description, text, given, value) ?? put(text, ["actions", action, key], value, 2);
}

/** @param {Description} description @param {number} node @param {NodeKey} key @returns {Tunable[]} */
export function numbersOf({ behaviour }, node, key) {
  const given = key === "curve" ? behaviour.nodes[node].curve?.numbers : behaviour.nodes[node][key];
  return given === undefined ? USUAL[key] : [given].flat();
}

/** @param {Description} description @param {number} node */
export function curveKindOf({ behaviour, curves }, node) {
  return curves.find(({ name }) => name === behaviour.nodes[node].curve?.name) ?? curves[0];
}

/** As a file has it. @param {Description} description @param {Tunable} number */
export function written({ behaviour }, number) {
  return typeof number === "number" ? number : `$${behaviour.params[number.param].name}`;
}

/** A curve with one of its numbers changed, in the form that it was written in. @param {CurveKind} kind @param {Plain | undefined} curve @param {number} index @param {number} value @returns {Plain} */
function withCurveNumber({ name, pointSize, arguments: rows }, curve, index, value) {
  const given = isPlainMap(curve) ? curve[name] : null;
  if (Array.isArray(given)) {
    const points = given.map((point) => [point].flat());
    const point = points[Math.floor(index / pointSize)];
    while (point.length < index % pointSize) point.push(0);
    point[index % pointSize] = value;
    return { [name]: points };
  }
  if (isPlainMap(given)) return { [name]: { ...given, [rows[index].name]: value } };
  return { [name]: rows.length === 1 ? value : { [rows[index].name]: value } };
}

/**
 * Sets some numbers of one key of a node. A number that comes from a parameter changes that parameter.
 * @param {Description} description @param {string} text @param {Subject} subject @param {[Slot, number][]} changes
 */
export function editNumbers(description, text, subject, changes) {
  const { key } = changes[0][0];
  const numbers = numbersOf(description, subject.node, key);
  const direct = changes.filter(
    ([{ index }, value]) => typeof numbers[index] === "number" && numbers[index] !== value,
  );
  /** @type {Revision} */
  const revise = (was) => {
    const kind = curveKindOf(description, subject.node);
    if (key === "curve")
      return direct.reduce(
        (curve, [{ index }, value]) => withCurveNumber(kind, curve, index, value),
        was ?? null,
      );
    if (numbers.length === 1) return direct[0][1];
    const pair = Array.isArray(was) ? [...was] : numbers.map((number) => written(description, number));
    for (const [{ index }, value] of direct) pair[index] = value;
    return pair;
  };
  let result = text;
  if (direct.length && key === "curve") result = editCurve(description, text, subject, revise);
  else if (direct.length) result = editNode(description, text, subject, key, revise);
  for (const [{ index }, value] of changes) {
    const number = numbers[index];
    const param = typeof number === "object" ? description.behaviour.params[number.param] : undefined;
    if (!param || param.value === value) continue;
    // The description's places hold only for the text that it was made from.
    result =
      result === text
        ? editParam(description, text, param.name, value)
        : put(result, ["params", param.name], value, 1);
  }
  return result;
}
