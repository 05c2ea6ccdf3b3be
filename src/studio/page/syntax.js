/**
 * @file Parses YAML as the loader does. The loader's libyaml takes some layouts that the `yaml` library refuses, so
 * the library is given a text in which those are tidied. That has the same length, so every offset still holds.
 */

import { CST, Lexer, parseDocument } from "yaml";

/** What ends a line for the loader. */
export const LINE_BREAK = /\r\n?|\n/g;

/** Without `strict`, a comment may touch a closing bracket or quote. */
const OPTIONS = { merge: true, strict: false, uniqueKeys: false };

/** The library's tokens, each with its place and the number of brackets that are open after it. @param {string} text */
function* tokensOf(text) {
  let [at, depth, isText] = [0, 0, false];
  for (const source of new Lexer().lex(text)) {
    /** @type {string | null} */
    const type = isText ? "text" : CST.tokenType(source);
    isText = type === "scalar"; // only a sign that the next token is text, whatever it starts with
    if (isText || type === "doc-mode") continue;
    if (type === "flow-map-start" || type === "flow-seq-start") depth++;
    if (type === "flow-map-end" || type === "flow-seq-end") depth = Math.max(depth - 1, 0);
    yield { type, source, at, depth };
    at += source.length;
  }
}

/** Where the first brackets open that have a line too far to the left for the library; -1 if none do. @param {string} text */
function firstOutdented(text) {
  let start = -1;
  for (const { type, at, depth } of tokensOf(text)) {
    if (type === "flow-error-end") return start;
    if (depth === 0) start = -1;
    else if (start < 0) start = at;
  }
  return -1;
}

/** Blanks the comments and line breaks between the brackets with which a text starts. @param {string} text */
function joinBrackets(text) {
  let joined = "";
  for (const { type, source, depth } of tokensOf(text)) {
    if (type === "flow-error-end") break;
    joined += type === "comment" ? " ".repeat(source.length) : source.replace(/[\r\n]/g, " ");
    if (depth === 0) return joined + text.slice(joined.length);
  }
  return text; // they are never closed
}

/** @param {string} text */
function withBracketsJoined(text) {
  let joined = text;
  for (let start = firstOutdented(joined), last = -1; start > last; start = firstOutdented(joined)) {
    joined = joined.slice(0, start) + joinBrackets(joined.slice(start));
    last = start;
  }
  return joined;
}

/** @param {string} text */
export function parseYaml(text) {
  const plain = text.replace(/\r(?!\n)/g, "\n");
  const document = parseDocument(plain, OPTIONS);
  return document.errors.length ? parseDocument(withBracketsJoined(plain), OPTIONS) : document;
}
