/** @file What clang makes of the public headers for WebAssembly: structs with their offsets, enums and functions. */

import { execFileSync } from "node:child_process";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type without `const`, stars or extent
 * @property {boolean} pointer
 * @property {number} extent of an array, or else 0
 * @property {number} offset
 * @property {number} size
 * @property {string} comment
 *
 * @typedef {{name: string, comment: string, size: number, fields: Field[]}} Struct
 * @typedef {{name: string, comment: string, value: number}} Constant
 * @typedef {{name: string, comment: string, constants: Constant[]}} Enum
 * @typedef {{result: string, parameters: {name: string, type: string}[]}} Signature
 * @typedef {{structs: Map<string, Struct>, enums: Enum[], functions: Map<string, Signature>}} Api
 *
 * @typedef {object} Node of clang's syntax tree
 * @property {string} kind
 * @property {string} name
 * @property {string} [text]
 * @property {string} [value]
 * @property {boolean} [completeDefinition]
 * @property {{qualType: string}} type
 * @property {Node[]} [inner]
 */

/** @type {(node: Node, kind: string) => Node[]} */
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** @type {(node: Node) => string} */
const textOf = (node) => node.text ?? (node.inner ?? []).map(textOf).join(" ");

/** @type {(node: Node) => string} */
const commentOf = (node) => children(node, "FullComment").map(textOf).join(" ").replace(/\s+/g, " ").trim();

/** @type {(node: Node) => number} */
const valueOf = (node) => Number(node.value ?? valueOf((node.inner ?? [])[0]));

/** @type {(include: string, code?: string) => Node} */
function parse(include, code = "") {
  const words = ["--target=wasm32-wasi", `-I${include}`, "-fsyntax-only", "-fparse-all-comments"];
  const tree = execFileSync("clang", [...words, "-Xclang", "-ast-dump=json", "-xc", "-"], {
    input: `#include <kartwit/kartwit.h>\n${code}`,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return JSON.parse(tree);
}

/**
 * Has the compiler work out some constant expressions.
 * @type {(include: string, expressions: string[]) => number[]}
 */
function evaluate(include, expressions) {
  const constants = expressions.map((expression, i) => `answer_${i} = ${expression}`);
  const answers = children(parse(include, `enum { ${constants} };`), "EnumDecl").slice(-1)[0];
  return children(answers, "EnumConstantDecl").map(valueOf);
}

/** @type {(node: Node) => Field} */
function readField(node) {
  const declared = node.type.qualType;
  return {
    name: node.name,
    type: declared.includes("(") ? "function" : declared.replace(/^const |[ *]*(\[\d+\])?$/g, ""),
    pointer: declared.includes("*"),
    extent: Number(/\[(\d+)\]$/.exec(declared)?.[1] ?? 0),
    offset: 0,
    size: 0,
    comment: commentOf(node),
  };
}

/** @type {(include: string, structs: Struct[]) => void} */
function measure(include, structs) {
  const questions = structs.flatMap(({ name, fields }) => [
    `sizeof(${name})`,
    ...fields.flatMap((field) => [`offsetof(${name}, ${field.name})`, `sizeof((${name} *)0)->${field.name}`]),
  ]);
  const answers = evaluate(include, questions).values();
  const next = () => Number(answers.next().value);
  for (const struct of structs) {
    struct.size = next();
    for (const field of struct.fields) {
      field.offset = next();
      field.size = next();
    }
  }
}

/** @type {(node: Node) => Enum} */
const readEnum = (node) => ({
  name: node.name ?? "",
  comment: commentOf(node),
  constants: children(node, "EnumConstantDecl").map((constant) => ({
    name: constant.name,
    comment: commentOf(constant),
    value: valueOf(constant),
  })),
});

/** @type {(node: Node) => Signature} */
const readSignature = (node) => ({
  result: node.type.qualType.split("(")[0].trim(),
  parameters: children(node, "ParmVarDecl").map(({ name, type }) => ({ name, type: type.qualType })),
});

/** @type {(include: string) => Api} */
export function readHeaders(include) {
  const tree = parse(include);
  const ours = (/** @type {string} */ kind) => children(tree, kind).filter((node) => node.name?.startsWith("kwit_"));
  const structs = ours("RecordDecl")
    .filter((node) => node.completeDefinition)
    .map((node) => ({
      name: node.name,
      comment: commentOf(node),
      size: 0,
      fields: children(node, "FieldDecl").map(readField),
    }));
  measure(include, structs);
  return {
    structs: new Map(structs.map((struct) => [struct.name, struct])),
    enums: children(tree, "EnumDecl").map(readEnum),
    functions: new Map(ours("FunctionDecl").map((node) => [node.name, readSignature(node)])),
  };
}
