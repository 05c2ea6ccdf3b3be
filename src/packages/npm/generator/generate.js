/**
 * @file Writes LIB/structs.js, which copies the library's structs to and from plain objects, and prints the functions
 * that the WebAssembly must export. It makes only what the files in LIB use, so the rest stays out of the package.
 *
 *     node generate.js INCLUDE LIB
 */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readHeaders } from "./headers.js";

/**
 * @import { Enum, Field, Struct } from "./headers.js"
 * @typedef {{type: string, code: string}} Copy a JavaScript type, and the code that reads or writes it
 * @typedef {Copy & {key: string, comment: string}} Property
 */

/**
 * The types that lib/values.js copies, each with the name of its accessors and its type in JavaScript.
 * @type {Record<string, [accessor: string, read: string, written?: string]>}
 */
const VALUES = {
  bool: ["Bool", "boolean"],
  _Bool: ["Bool", "boolean"],
  float: ["Float", "number"],
  double: ["Double", "number"],
  int32_t: ["Int32", "number"],
  uint32_t: ["Uint32", "number"],
  int64_t: ["Int64", "number"],
  uint64_t: ["Uint64", "bigint", "number | bigint"],
  kwit_vec3: ["Vec3", "values.Vec3", "values.Point"],
  kwit_by_speed: ["BySpeed", "values.BySpeed"],
};
/** An array's length is in NAME_count or else in `count`, apart from these. @type {Record<string, string>} */
const COUNTS = { left_edge: "left_count", right_edge: "right_count" };
/** They hold callbacks, which bridge.c sets. */
const CALLBACKS = ["function", "void", "kwit_sink", "kwit_tasks"];

const [include, lib] = process.argv.slice(2);
const api = readHeaders(include);
/** The generated functions and tables, by name. @type {Map<string, string>} */
const made = new Map();

/** @type {(name: string) => string} */
const camel = (name) => name.replace(/^kwit_/, "").replace(/_(.)/g, (_, letter) => letter.toUpperCase());
/** @type {(name: string) => string} */
const pascal = (name) => camel(name).replace(/^./, (letter) => letter.toUpperCase());

/** @type {(name: string, make: () => string) => string} */
function once(name, make) {
  if (!made.has(name)) made.set(name, make());
  return name;
}

/** The constants as the files spell them: KWIT_AXES_Z_UP is z_up. @type {(type: Enum) => string[]} */
function wordsOf({ constants }) {
  const names = constants.map(({ name }) => name.toLowerCase().split("_"));
  const shared = names[0].findIndex((word, i) => names.some((name) => name[i] !== word));
  return names.map((name) => name.slice(shared).join("_"));
}

/** @type {(type: Enum) => string} */
function makeWords(type) {
  return once(`wordsOf${pascal(type.name)}`, () => {
    const words = wordsOf(type).map((word) => `"${word}"`);
    const entries = words.map((word, i) => `[${word}, ${type.constants[i].value}]`);
    return `/** ${type.comment}\n * @typedef {${words.join(" | ")}} ${pascal(type.name)} */
/** @type {Map<${pascal(type.name)}, number>} */
export const wordsOf${pascal(type.name)} = new Map([${entries.join(", ")}]);`;
  });
}

/** An integer whose comment starts with an enum's name holds that enum. @type {(field: Field) => Enum | undefined} */
const enumOf = (field) =>
  api.enums.find(({ name }) => name && (name === field.type || field.comment.startsWith(`${name};`)));

/** @type {(struct: Struct, field: Field) => Enum | undefined} */
const flagsOf = (struct, field) =>
  api.enums.find(({ comment }) => comment.startsWith(`Bits of ${struct.name}.${field.name}`));

/** @type {(struct: Struct, field: Field) => Field | undefined} */
function countOf(struct, field) {
  if (!(field.pointer || field.extent) || field.type === "char") return undefined;
  const named = COUNTS[field.name] ?? `${field.name.replace(/s$/, "")}_count`;
  const shared = field.name.endsWith("s") ? "count" : named;
  const find = (/** @type {string} */ name) => struct.fields.find((other) => other.name === name);
  return find(named) ?? find(shared);
}

/** @type {(struct: Struct) => Field[]} */
function fieldsOf(struct) {
  const counts = struct.fields.map((field) => countOf(struct, field));
  return struct.fields.filter(
    (field) => field.name !== "size" && !counts.includes(field) && !CALLBACKS.includes(field.type),
  );
}

/** @type {(name: string) => Struct} */
function structNamed(name) {
  const struct = api.structs.get(name);
  if (!struct) throw new Error(`${name} is no struct; give it a row in VALUES`);
  return struct;
}

/** @type {(field: Field) => number} */
const strideOf = ({ type }) => api.structs.get(type)?.size ?? (/double|64/.test(type) ? 8 : 4);

/** One element of a field. @type {(field: Field, at: string) => Copy} */
function readElement(field, at) {
  const words = enumOf(field);
  if (words) return { type: pascal(words.name), code: `values.getWord(${at}, ${makeWords(words)})` };
  const [accessor, type] = VALUES[field.type] ?? [];
  if (accessor) return { type, code: `values.get${accessor}(${at})` };
  return { type: pascal(field.type), code: `${makeReader(structNamed(field.type))}(${at})` };
}

/** @type {(struct: Struct, field: Field) => Copy} */
function readField(struct, field) {
  const at = `at + ${field.offset}`;
  if (field.type === "char") {
    return { type: "string", code: `getText(${field.pointer ? `values.getUint32(${at})` : at})` };
  }
  if (!field.extent) return readElement(field, at);
  const count = countOf(struct, field);
  const length = count ? `values.getInt32(at + ${count.offset})` : field.extent;
  const { type, code } = readElement(field, `${at} + i * ${strideOf(field)}`);
  return { type: `${type}[]`, code: `Array.from({ length: ${length} }, (_, i) => ${code})` };
}

/** One element of a field, from `item`. @type {(field: Field, at: string) => Copy} */
function writeElement(field, at) {
  const words = enumOf(field);
  if (words) return { type: pascal(words.name), code: `values.setWord(${at}, item, key, ${makeWords(words)})` };
  const [accessor, read, type = read] = VALUES[field.type] ?? [];
  if (accessor) return { type, code: `values.set${accessor}(${at}, item, key)` };
  const struct = structNamed(field.type);
  const start = field.pointer ? `${makeBlank(struct)}(${at})` : at;
  return { type: `${pascal(field.type)}Init`, code: `${makeWriter(struct)}(${start}, item, key)` };
}

/** @type {(struct: Struct, field: Field) => Copy} */
function writeField(struct, field) {
  const at = `at + ${field.offset}`;
  const count = countOf(struct, field);
  if (field.type === "char") return { type: "string", code: `values.setText(${at}, item, key)` };
  if (field.pointer && !count) return { type: "number", code: `values.setUint32(${at}, item, key)` };
  if (!field.pointer && !field.extent) return writeElement(field, at);
  const { type, code } = writeElement(field, "at");
  const list = `item, key, ${strideOf(field)}, (at, item) => ${code}`;
  const fill = field.pointer
    ? `values.setList(${at}, at + ${count?.offset}, ${list})`
    : `values.setArray(${at}, ${count ? `at + ${count.offset}` : 0}, ${field.extent}, ${list})`;
  return { type: `ArrayLike<${type}>`, code: fill };
}

/** Each bit is a boolean of its own. @type {(field: Field, flags: Enum) => Property[]} */
const writeFlags = (field, flags) =>
  wordsOf(flags).map((word, i) => ({
    key: camel(word),
    comment: flags.constants[i].comment,
    type: "boolean",
    code: `values.setBit(at + ${field.offset}, item, key, ${flags.constants[i].value})`,
  }));

/** @type {(struct: Struct, name: string, properties: Property[], optional: boolean) => string} */
function typedef(struct, name, properties, optional) {
  const lines = properties.map(
    ({ type, key, comment }) => ` * @property {${type}} ${optional ? `[${key}]` : key} ${comment}`,
  );
  return `/** ${struct.comment}\n * @typedef {object} ${name}\n${lines.join("\n")}\n */`;
}

/** @type {(struct: Struct) => string} */
function makeReader(struct) {
  const name = pascal(struct.name);
  return once(`read${name}`, () => {
    const properties = fieldsOf(struct).map((field) => ({
      key: camel(field.name),
      comment: field.comment,
      ...readField(struct, field),
    }));
    return `${typedef(struct, name, properties, false)}
/** @type {(at: number) => ${name}} */
export const read${name} = (at) => ({
${properties.map(({ key, code }) => `  ${key}: ${code},`).join("\n")}
});`;
  });
}

/** Fills a struct with its defaults. @type {(struct: Struct) => string} */
function makeBlank(struct) {
  return once(`blank${pascal(struct.name)}`, () => {
    const fill = api.functions.has(`${struct.name}_init`) ? `c.${struct.name}_init` : "values.setZeros";
    return `/** @type {(at?: number) => number} */
export function blank${pascal(struct.name)}(at = temporary(${struct.size})) {
  ${fill}(at, ${struct.size});
  return at;
}`;
  });
}

/** @type {(struct: Struct) => string} */
function makeWriter(struct) {
  const name = pascal(struct.name);
  return once(`write${name}`, () => {
    const properties = fieldsOf(struct).flatMap((field) => {
      const flags = flagsOf(struct, field);
      if (flags) return writeFlags(field, flags);
      return [{ key: camel(field.name), comment: field.comment, ...writeField(struct, field) }];
    });
    const keys = JSON.stringify(properties.map(({ key }) => key));
    return `${typedef(struct, `${name}Init`, properties, true)}
/** Sets the fields that \`value\` has, and leaves the others. @type {(at: number, value: unknown, name: string) => number} */
export function write${name}(at, value, name) {
  const fields = values.checkObject(value, name);
  for (const key in fields) {
    const item = fields[key];
    if (item === undefined) continue;
    switch (key) {
${properties.map(({ key, code }) => `      case "${key}": ${code}; break;`).join("\n")}
      default: throw values.unknownKey(key, name, ${keys});
    }
  }
  return at;
}`;
  });
}

/** The type of an exported function. A struct is passed by its address, and so is one that is returned. */
function exportType(/** @type {string} */ name) {
  const signature = api.functions.get(name);
  if (!signature) throw new Error(`the headers have no ${name}`);
  const typeOf = (/** @type {string} */ type) => (/^u?int64_t$/.test(type) ? "bigint" : "number");
  const parameters = signature.parameters.map(({ name, type }) => `${name}_: ${typeOf(type)}`);
  if (api.structs.has(signature.result)) parameters.unshift("result: number");
  return ` * @property {(${parameters.join(", ")}) => ${typeOf(signature.result)}} ${name}`;
}

/** @type {(text: string, pattern: RegExp) => string[]} */
const mentions = (text, pattern) => [...new Set(text.match(pattern))].sort();

const source = readdirSync(lib)
  .filter((name) => name !== "structs.js")
  .map((name) => readFileSync(join(lib, name), "utf8"))
  .join("\n");
for (const name of mentions(source, /(?<=\bstructs\.)\w+/g)) {
  for (const struct of api.structs.values()) {
    const type = pascal(struct.name);
    if (name === `read${type}`) makeReader(struct);
    if (name === `write${type}`) makeWriter(struct);
    if (name === `blank${type}`) makeBlank(struct);
    if (name === `sizeOf${type}`) once(name, () => `export const ${name} = ${struct.size};`);
  }
  api.enums.filter((type) => name === `wordsOf${pascal(type.name)}`).forEach(makeWords);
}

const code = [...made.values()].join("\n\n");
const exported = mentions(source + code, /(?<=\bc\.)kwit_\w+/g);
const largest = Math.max(...[...api.structs.values()].map(({ size }) => size));
writeFileSync(
  join(lib, "structs.js"),
  `// Generated from kartwit's headers.
import { c, getText, temporary } from "./heap.js";
import * as values from "./values.js";

/** @typedef {object} Exports\n${exported.map(exportType).join("\n")}\n */

export const LARGEST = ${largest};

${code}
`,
);
console.log(exported.join("\n"));
