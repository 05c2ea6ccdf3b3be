/**
 * @file Changes to YAML text that leave every other character alone. The `yaml` library finds the places. Its own
 * writer is not used, since that lays the whole document out afresh.
 */

import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, visit } from "yaml";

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
  const document = parsed.get(text) ?? parseDocument(text, { uniqueKeys: false });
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
function indentAt(text, at) {
  return " ".repeat(at - (at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0));
}

/** Puts lines after the one on which a value ends at `end`. @param {string} text @param {number} end @param {string[]} lines */
function addLines(text, end, lines) {
  const newline = text.indexOf("\n", end - 1);
  const block = lines.join("\n");
  return newline < 0 ? `${text}\n${block}` : splice(text, newline + 1, newline + 1, `${block}\n`);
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
  return splice(text, end, end, `, ${written}`);
}

/** @param {string} text @param {unknown} node @param {Pair | undefined} pair that holds it @param {Plain} value */
function replace(text, node, pair, value) {
  const isEmpty = !isNode(node) || rangeOf(node)[0] === rangeOf(node)[1];
  if (!pair || !(isEmpty || isBlock(node))) {
    // A block of text ends with its line break.
    const end = endOf(node) - Number(text[endOf(node) - 1] === "\n");
    return splice(text, rangeOf(node)[0], end, inFlow(value));
  }
  // The value moves up to its key's line, since a block list may be indented no further than its key.
  const keyEnd = rangeOf(pair.key)[1];
  const colon = /^\s*:/.exec(text.slice(keyEnd))?.[0] ?? "";
  return splice(text, keyEnd, isEmpty ? keyEnd + colon.length : endOf(node), `: ${inFlow(value)}`);
}

/** @param {Document} document @param {unknown} node */
function resolved(document, node) {
  return isAlias(node) ? node.resolve(document) : node;
}

/**
 * Sets the value at a path, and adds whatever is missing on the way. An index past a list's end adds an item.
 * @param {string} text @param {Path} path @param {Plain} value
 * @param {number} [opened] how many of the path's first keys get lines of their own, if they are new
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

/** The smallest changes that turn one value into another. @param {Plain | undefined} was @param {Plain} now @returns {[Path, Plain][]} */
export function differences(was, now) {
  /** @type {(step: string | number, before: Plain | undefined, after: Plain) => [Path, Plain][]} */
  const under = (step, before, after) =>
    differences(before, after).map(([path, value]) => [[step, ...path], value]);
  if (Array.isArray(was) && Array.isArray(now) && now.length >= was.length)
    return now.flatMap((item, i) => under(i, was[i], item));
  if (isPlainMap(was) && isPlainMap(now) && Object.keys(was).every((key) => Object.hasOwn(now, key)))
    return Object.entries(now).flatMap(([key, value]) => under(key, was[key], value));
  return was === now ? [] : [[[], now]];
}

/** Changes only the parts in which two values differ. @param {string} text @param {Path} path @param {Plain | undefined} was @param {Plain} now */
export function update(text, path, was, now) {
  return differences(was, now).reduce(
    (result, [inner, value]) => put(result, [...path, ...inner], value),
    text,
  );
}

/** The loader counts lines and columns from 1, and a column is a whole character. @param {string} text @param {number} line @param {number} column */
export function offsetOf(text, line, column) {
  const lines = text.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  return Math.min(
    start + [...(lines[line - 1] ?? "")].slice(0, Math.max(column - 1, 0)).join("").length,
    text.length,
  );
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
  const document = parseDocument(text);
  const nodes = path.map((_, i) => document.getIn(path.slice(0, i + 1), true)).filter(isNode);
  return nodes.length ? rangeOf(nodes[nodes.length - 1])[0] : 0;
}

/** Undefined if the text is not YAML. @param {string} text @returns {any} */
export function read(text) {
  const document = parseDocument(text, { merge: true, uniqueKeys: false });
  try {
    return document.errors.length ? undefined : document.toJS({ maxAliasCount: 1000 });
  } catch {
    return undefined; // an alias has no anchor, or there are too many
  }
}
