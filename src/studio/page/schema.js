/** @file What may be written at a place in a file, by the JSON Schema that the engine makes from the loader's tables. */

import { isMap, isPair, isScalar, isSeq, parseDocument, visit } from "yaml";

/** @import { Path } from "./types.js" */

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {Schema[]} [anyOf]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | false} [additionalProperties]
 * @property {Schema} [items]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {Record<string, Schema>} [definitions]
 */

/** @typedef {{word: string, help: string, isKey: boolean}} Choice */
/** @typedef {{path: Path, isKey: boolean, taken: string[]}} Position the path of a key is that of its map */

const MARKER = "kartwit_cursor";

/** @param {Schema} root @param {Schema | false | undefined} schema @returns {Schema[]} */
function alternatives(root, schema) {
  if (!schema) return [];
  if (schema.$ref) return alternatives(root, root.definitions?.[schema.$ref.replace("#/definitions/", "")]);
  return schema.anyOf?.flatMap((each) => alternatives(root, each)) ?? [schema];
}

/** @param {Schema} root @param {Path} path */
function schemasAt(root, path) {
  /** @type {(schema: Schema, step: string | number) => Schema | false | undefined} */
  const child = ({ items, properties = {}, additionalProperties }, step) => {
    if (typeof step === "number") return items;
    return Object.hasOwn(properties, step) ? properties[step] : additionalProperties;
  };
  return path.reduce(
    (schemas, step) => schemas.flatMap((each) => alternatives(root, child(each, step))),
    [root],
  );
}

/** @param {Schema} root @param {Position} position @returns {Choice[]} */
export function choicesAt(root, { path, isKey }) {
  const schemas = schemasAt(root, path);
  const keys = schemas
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .map(([word, { description = "" }]) => ({ word, help: description, isKey: true }));
  const values = schemas.flatMap((schema) =>
    (schema.enum ?? [schema.const])
      .filter((value) => typeof value === "string" && value === value.toLowerCase())
      .map((word) => ({ word: String(word), help: schema.description ?? "", isKey: false })),
  );
  // An item of a list may be the first key of a map.
  return isKey ? keys : [...values, ...(typeof path[path.length - 1] === "number" ? keys : [])];
}

/** @param {unknown} node */
function textOf(node) {
  return isScalar(node) ? String(node.value) : "";
}

/**
 * Where a word stands in a text that may be half written. Undefined in a comment.
 * @param {string} text @param {number} from @param {number} to @returns {Position | undefined}
 */
export function positionOf(text, from, to) {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  const startsKey = /(^|\n) *$/.test(before) && /^ *(\n|$|#)/.test(after);
  /** @type {Position | undefined} */
  let found;
  visit(parseDocument(`${before}${MARKER}${startsKey ? ":" : ""}${after}`), {
    Scalar(role, node, ancestors) {
      if (node.value !== MARKER) return undefined;
      const chain = [...ancestors, node];
      const path = chain.flatMap((each, i) => {
        if (isSeq(each)) return [each.items.indexOf(chain[i + 1])];
        return /** @type {Path} */ (isPair(each) && each.key !== node ? [textOf(each.key)] : []);
      });
      const map = ancestors[ancestors.length - 2];
      found = {
        path,
        isKey: role === "key",
        taken: isMap(map) ? map.items.map(({ key }) => textOf(key)) : [],
      };
      return visit.BREAK;
    },
  });
  return found;
}
