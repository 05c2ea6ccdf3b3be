/**
 * @file Changes to YAML text that leave every other character alone. The `yaml` library finds the places. Its own
 * writer is not used, since that lays the whole document out afresh.
 */

import { isAlias, isMap, isNode, isScalar, isSeq, visit } from "yaml";
import { LINE_BREAK, parseYaml } from "./syntax.js";

/** @import { Document, Node, Pair, YAMLMap, YAMLSeq } from "yaml" */
/** @import { Path, Plain, PlainMap } from "./types.js" */

const INDENT = "  ";
const LONGEST_LINE = 110;
const PARSES_KEPT = 3;
/** Text that needs no quotes, even between brackets. */
const BARE = /^(?!null$)[A-Za-z_$][\w$./-]*( [\w$./-]+)*$/i;

/** @param {Plain | undefined} value @returns {value is PlainMap} */
export function isPlainMap(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** On one line. @param {Plain} value @returns {string} */
export function inFlow(value) {
  if (Array.isArray(value)) return `[${value.map(inFlow).join(", ")}]`;
  if (isPlainMap(value)) return `{${Object.entries(value).map(pairInFlow).join(", ")}}`;
  return typeof value === "string" && BARE.test(value) ? value : JSON.stringify(value);
}

/** @param {[string, Plain]} pair */
function pairInFlow([key, value]) {
  return `${inFlow(key)}: ${inFlow(value)}`;
}

/** A map of many short values fills its lines. @param {string} head @param {PlainMap} map */
function filledLines(head, map) {
  const lines = [`${head}{`];
  const parts = Object.entries(map).map(pairInFlow);
  parts.forEach((part, i) => {
    const piece = part + (i < parts.length - 1 ? "," : "}");
    const last = lines.length - 1;
    if (i === 0) lines[last] += piece;
    else if (lines[last].length + piece.length < LONGEST_LINE) lines[last] += ` ${piece}`;
    else lines.push(" ".repeat(head.length + 1) + piece);
  });
  return lines;
}

/** One item of a block list. @param {Plain} value @param {string} indent @returns {string[]} */
function itemLines(value, indent) {
  const line = `${indent}- ${inFlow(value)}`;
  if (line.length <= LONGEST_LINE || !isPlainMap(value)) return [line];
  const lines = Object.entries(value).flatMap(([key, each]) => pairLines(key, each, indent + INDENT, 0));
  return [`${indent}- ${lines[0].trimStart()}`, ...lines.slice(1)];
}

/**
 * One pair of a block map. A value goes on the key's line if it fits.
 * @param {string} key @param {Plain} value @param {string} indent
 * @param {number} opened how many levels get lines of their own in any case @returns {string[]}
 */
function pairLines(key, value, indent, opened) {
  const head = `${indent}${inFlow(key)}:`;
  const line = `${head} ${inFlow(value)}`;
  if (typeof value !== "object" || value === null || (opened < 1 && line.length <= LONGEST_LINE))
    return [line];
  const inner = indent + INDENT;
  if (Array.isArray(value)) return [head, ...value.flatMap((item) => itemLines(item, inner))];
  if (opened < 1 && Object.values(value).every((each) => typeof each !== "object"))
    return filledLines(`${head} `, value);
  return [head, ...Object.entries(value).flatMap(([name, each]) => pairLines(name, each, inner, opened - 1))];
}

/** @type {Map<string, Document>} Each step of a drag starts from the same text, which may be long. */
const parsed = new Map();

/** @param {string} text */
function parse(text) {
  const document = parsed.get(text) ?? parseYaml(text);
  parsed.delete(text);
  parsed.set(text, document);
  if (parsed.size > PARSES_KEPT) parsed.delete([...parsed.keys()][0]);
  if (document.errors.length) throw new Error(document.errors[0].message.split("\n")[0].replace(/:$/, ""));
  return document;
}

/** @param {unknown} node */
function rangeOf(node) {
  return /** @type {number[]} */ (/** @type {Node} */ (node).range);
}

/** @param {unknown} key */
function nameOf(key) {
  return isScalar(key) ? (key.source ?? String(key.value)) : "";
}

/** @param {unknown} node */
function isBlock(node) {
  return (isMap(node) || isSeq(node)) && !node.flow;
}

/** Where a node's last value ends; a block's own range also takes in the comments after it. @param {unknown} node @returns {number} */
function endOf(node) {
  if (isMap(node) && !node.flow) return endOfPair(node.items[node.items.length - 1]);
  if (isSeq(node) && !node.flow) return endOf(node.items[node.items.length - 1]);
  return rangeOf(node)[1];
}

/** @param {Pair} pair */
function endOfPair({ key, value }) {
  return endOf(isNode(value) ? value : key);
}

/** @param {string} text @param {number} from @param {number} to @param {string} inserted */
function splice(text, from, to, inserted) {
  return text.slice(0, from) + inserted + text.slice(to);
}

/** @param {string} text @param {number} at */
function lineStart(text, at) {
  const before = text.slice(0, at);
  return Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1;
}

/** The break after the line on which a value ends at `end`; "" if there is none. @param {string} text @param {number} end */
function breakAfter(text, end) {
  const found = /\r*\n|\r/.exec(text.slice(end - 1));
  return { newline: found?.[0] ?? "", next: found ? end - 1 + found.index + found[0].length : text.length };
}

/** @param {string} text @param {number} at */
function indentAt(text, at) {
  return " ".repeat(at - lineStart(text, at));
}

/** Puts lines after the one on which a value ends at `end`. @param {string} text @param {number} end @param {string[]} lines */
function addLines(text, end, lines) {
  const { newline, next } = breakAfter(text, end);
  if (!newline) return [text, ...lines].join("\n");
  return splice(text, next, next, lines.join(newline) + newline);
}

/** @param {Path} path @param {Plain} value @returns {Plain} */
function nested(path, value) {
  return path.reduceRight((inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }), value);
}

/** Adds the way from a collection down to a value. @param {string} text @param {YAMLMap | YAMLSeq} parent @param {Path} path @param {Plain} value @param {number} opened */
function add(text, parent, [step, ...rest], value, opened) {
  const [inner, start] = [nested(rest, value), rangeOf(parent)[0]];
  if (!parent.flow) {
    const indent = indentAt(text, start);
    const lines = isMap(parent) ? pairLines(String(step), inner, indent, opened) : itemLines(inner, indent);
    return addLines(text, endOf(parent), lines);
  }
  const written = isMap(parent) ? pairInFlow([String(step), inner]) : inFlow(inner);
  const last = parent.items[parent.items.length - 1];
  if (!last) return splice(text, start + 1, start + 1, written);
  const end = isMap(parent) ? endOfPair(/** @type {Pair} */ (last)) : endOf(last);
  // A list between brackets may hold a map of one pair with no braces.
  if (isMap(parent) && text[start] !== "{")
    return splice(text, start, end, `{${text.slice(start, end)}, ${written}}`);
  return splice(text, end, end, `, ${written}`);
}

/** Throws if a part of a node that is about to go has an alias outside it. @param {string} text @param {unknown} node @param {unknown} [spared] the node, if its own anchor stays */
function checkUnshared(text, node, spared = undefined) {
  if (!isMap(node) && !isSeq(node)) return;
  const document = parse(text);
  const isWithin = (/** @type {unknown} */ other) =>
    rangeOf(other)[0] >= rangeOf(node)[0] && rangeOf(other)[0] < endOf(node);
  visit(document, {
    Alias(_, alias) {
      const target = isWithin(alias) ? undefined : alias.resolve(document);
      if (target && target !== spared && isWithin(target))
        throw new Error(`that would remove &${alias.source}, which the file uses elsewhere`);
    },
  });
}

/** @param {string} text @param {unknown} node @param {Pair | undefined} pair that holds it @param {Plain} value */
function replace(text, node, pair, value) {
  checkUnshared(text, node, node);
  const isEmpty = !isNode(node) || rangeOf(node)[0] === rangeOf(node)[1];
  if (!pair || !(isEmpty || isBlock(node))) {
    // A block of text ends with its line break.
    const end = endOf(node) - Number(text[endOf(node) - 1] === "\n");
    return splice(text, rangeOf(node)[0], end, inFlow(value));
  }
  // The value moves up to its key's line, since a block list may be indented no further than its key.
  const keyEnd = rangeOf(pair.key)[1];
  const colon = /^\s*:/.exec(text.slice(keyEnd))?.[0] ?? "";
  if (isEmpty) return splice(text, keyEnd, keyEnd + colon.length, `: ${inFlow(value)}`);
  const anchor = node.anchor ? `&${node.anchor} ` : "";
  return splice(text, keyEnd, endOf(node), `: ${anchor}${inFlow(value)}`);
}

/** @param {Document} document @param {unknown} node */
function resolved(document, node) {
  return isAlias(node) ? node.resolve(document) : node;
}

/** What a map gets for a key from its `<<`. @param {Document} document @param {YAMLMap} map @param {string} name @returns {Plain | undefined} */
function mergedValue(document, map, name) {
  if (!map.items.some(({ key }) => nameOf(key) === "<<")) return undefined;
  const values = map.toJS(document, { maxAliasCount: -1 });
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

/**
 * Sets the value at a path, and adds whatever is missing on the way. An index past a list's end adds an item.
 * @param {string} text @param {Path} path @param {Plain} value
 * @param {number} [opened] how many of the path's first keys get lines of their own, if they are new
 * @returns {string}
 */
export function put(text, path, value, opened = 0) {
  const document = parse(text);
  /** @type {unknown} */
  let node = document.contents;
  /** @type {Pair | undefined} */
  let pair;
  for (const [depth, step] of path.entries()) {
    const parent = resolved(document, node);
    const rest = path.slice(depth);
    if (typeof step === "string" && isMap(parent)) {
      pair = parent.items.find(({ key }) => nameOf(key) === step);
      // A key of the map's own hides all of the merged value, so it starts as a copy of that.
      const merged = !pair && rest.length > 1 ? mergedValue(document, parent, step) : undefined;
      if (merged !== undefined) return put(add(text, parent, [step], merged, opened - depth), path, value);
      if (!pair) return add(text, parent, rest, value, opened - depth);
      node = pair.value;
    } else if (typeof step === "number" && isSeq(parent)) {
      if (step >= parent.items.length) return add(text, parent, rest, value, 0);
      [node, pair] = [parent.items[step], undefined];
    } else {
      return replace(text, node, pair, nested(rest, value));
    }
  }
  return replace(text, node, pair, value);
}

/** @param {string} text @param {Path} path */
function listAt(text, path) {
  const document = parse(text);
  /** @type {unknown} */
  let node = document.contents;
  for (const step of path) {
    const parent = resolved(document, node);
    if (isMap(parent)) node = parent.items.find(({ key }) => nameOf(key) === step)?.value;
    else node = isSeq(parent) ? parent.items[Number(step)] : undefined;
  }
  const list = resolved(document, node);
  return isSeq(list) ? list : undefined;
}

/** Adds an item after another. @param {string} text @param {YAMLSeq} list @param {number} index of the new one, above 0 @param {Plain} value */
function insertItem(text, list, index, value) {
  const end = endOf(list.items[index - 1]);
  if (list.flow) return splice(text, end, end, `, ${inFlow(value)}`);
  return addLines(text, end, itemLines(value, indentAt(text, rangeOf(list)[0])));
}

/** An item that has its lines to itself takes them with it. Undefined for a layout that is not known. @param {string} text @param {YAMLSeq} list @param {number} index */
function removeItem(text, list, index) {
  const item = list.items[index];
  checkUnshared(text, item);
  const [start, end] = [rangeOf(item)[0], endOf(item)];
  const [first, { next }] = [lineStart(text, start), breakAfter(text, end)];
  const [before, after] = [text.slice(first, start), text.slice(end, next)];
  if (!list.flow) return /^ *- +$/.test(before) ? splice(text, first, next, "") : undefined;
  if (/^\s*$/.test(before) && /^\s*,?\s*(#.*\s*)?$/.test(after)) return splice(text, first, next, "");
  const [leading, trailing] = [/, *$/.exec(before), /^ *, */.exec(after)];
  if (leading) return splice(text, start - leading[0].length, end, "");
  return trailing ? splice(text, start, end + trailing[0].length, "") : undefined;
}

/** The one item that a list has and a shorter one lacks; -1 if they differ in more. @param {Plain[]} longer @param {Plain[]} shorter */
function extraItem(longer, shorter) {
  const [all, wanted] = [longer.map(inFlow), shorter.map(inFlow)];
  if (all.length !== wanted.length + 1) return -1;
  const index = all.findIndex((item, i) => item !== wanted[i]);
  return wanted.slice(index).every((item, i) => item === all[index + 1 + i]) ? index : -1;
}

/** Adds or removes one item, so that the others keep their comments. Undefined if that is not the change. @param {string} text @param {Path} path @param {Plain[]} was @param {Plain[]} now */
function resize(text, path, was, now) {
  const [added, removed] = [extraItem(now, was), extraItem(was, now)];
  const list = listAt(text, path);
  if (!list || list.items.length !== was.length) return undefined;
  if (added > 0) return insertItem(text, list, added, now[added]);
  return removed >= 0 && now.length > 0 ? removeItem(text, list, removed) : undefined;
}

/** Changes only the parts in which two values differ. @param {string} text @param {Path} path @param {Plain | undefined} was @param {Plain} now @returns {string} */
export function update(text, path, was, now) {
  if (Array.isArray(was) && Array.isArray(now)) {
    const resized = was.length === now.length ? undefined : resize(text, path, was, now);
    if (resized !== undefined) return resized;
    if (now.length < was.length) return put(text, path, now);
    return now.reduce(
      (/** @type {string} */ result, item, i) => update(result, [...path, i], was[i], item),
      text,
    );
  }
  if (isPlainMap(was) && isPlainMap(now) && Object.keys(was).every((key) => Object.hasOwn(now, key)))
    return Object.keys(now).reduce((result, key) => update(result, [...path, key], was[key], now[key]), text);
  return was === now ? text : put(text, path, now);
}

/** The loader counts lines and columns from 1, and a column is a whole character. @param {string} text @param {number} line @param {number} column */
export function offsetOf(text, line, column) {
  const starts = [0, ...[...text.matchAll(LINE_BREAK)].map((found) => found.index + found[0].length)];
  const start = starts[line - 1] ?? text.length;
  const characters = [...text.slice(start, starts[line]).replace(LINE_BREAK, "")];
  return start + characters.slice(0, Math.max(column - 1, 0)).join("").length;
}

/**
 * The path of what the loader places at a line and column.
 * @param {string} text @param {number} line @param {number} column
 * @param {"key" | "map" | "scalar"} kind a key stands for its value
 * @returns {Path}
 */
export function pathAt(text, line, column, kind) {
  const offset = offsetOf(text, line, column);
  /** @type {Path | undefined} */
  let found;
  visit(parse(text), (role, node, ancestors) => {
    const fits = kind === "map" ? isMap(node) : isScalar(node) && (role === "key") === (kind === "key");
    // The loader places a node at its anchor, which comes before its range.
    if (!fits || rangeOf(node)[0] < offset) return undefined;
    const chain = [...ancestors, node];
    found = chain.flatMap((each, i) => {
      if (isSeq(each)) return [each.items.indexOf(chain[i + 1])];
      return /** @type {Path} */ (
        isMap(each) && chain[i + 1] ? [nameOf(/** @type {Pair} */ (chain[i + 1]).key)] : []
      );
    });
    return visit.BREAK;
  });
  if (!found) throw new Error(`nothing is written at line ${line}`);
  return found;
}

/** Where the value at a path starts, as far as the path leads. @param {string} text @param {Path} path */
export function offsetOfPath(text, path) {
  const document = parseYaml(text);
  const nodes = path.map((_, i) => document.getIn(path.slice(0, i + 1), true)).filter(isNode);
  return nodes.length ? rangeOf(nodes[nodes.length - 1])[0] : 0;
}

/** Undefined if the text is not YAML. @param {string} text @returns {any} */
export function read(text) {
  const document = parseYaml(text);
  try {
    return document.errors.length ? undefined : document.toJS({ maxAliasCount: 1000 });
  } catch {
    return undefined; // an alias has no anchor, or there are too many
  }
}
