/** @file The editor's completion and its help under the pointer. */

import { autocompletion } from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";
import { h } from "inspector/dom.js";
import { nodeKeys } from "inspector/places.js";
import { amount } from "inspector/words.js";
import { choicesAt, positionOf } from "./schema.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorView } from "@codemirror/view" */
/** @import { Choice, Position, Schema } from "./schema.js" */
/** @import { Subject } from "./subject.js" */
/** @import { Description } from "./types.js" */
/** @import { Doc } from "./workspace.js" */

/** The page of `kartwit reference` for each kind of file. */
const SCHEMA_PAGES = new Map([
  ["behaviour", "schema"],
  ...["race", "track", "vehicle", "director"].map((kind) => /** @type {const} */ ([kind, `${kind}-schema`])),
]);
const NAMES_AN_ACTION = [
  "fallback",
  "of",
  "wins",
  "loses",
  "running",
  "starts",
  "runs",
  "ends",
  "done",
  "fails",
];
const WORD = /[\w$.]/;

/** The names that the behaviour's own files declare or inherit. @param {Description} description @param {Position} position @returns {Choice[]} */
function namesAt({ behaviour, merged }, { path, isKey }) {
  /** @type {(words: string[]) => Choice[]} */
  const plain = (words) => words.map((word) => ({ word, help: "", isKey }));
  const section = (/** @type {string} */ name) =>
    plain(merged.entries?.find(({ key }) => key === name)?.entries?.map(({ key }) => String(key)) ?? []);
  const params = (/** @type {string} */ prefix) =>
    behaviour.params.map(({ name, value }) => ({
      word: prefix + name,
      help: `A parameter, which is ${amount(value)}.`,
      isKey,
    }));
  const key = String([...path].reverse().find((step) => typeof step === "string"));
  const patched =
    path.length === 3 && key === "nodes" && behaviour.actions.find(({ name }) => name === path[1]);
  if (isKey && patched)
    return plain([...nodeKeys(behaviour, patched).keys()].flatMap((i) => behaviour.nodes[i].name ?? []));
  if (isKey && key === "params") return params("");
  if (isKey) return path.length === 1 ? section(key) : [];
  if (key === "input") return [...section("inputs"), ...section("variables")];
  if (NAMES_AN_ACTION.includes(key)) return section("actions");
  const declared = new Map([
    ["use", "trees"],
    ["curve", "curves"],
    ["channel", "channels"],
    ["for_each", "targets"],
  ]);
  return declared.has(key) ? section(String(declared.get(key))) : params("$");
}

export class Help {
  /** @type {Map<string, Promise<Schema>>} */ #schemas = new Map();

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
  }

  /** @param {string} page */
  #schema(page) {
    const { session } = this.subject;
    const schema =
      this.#schemas.get(page) ??
      session.desk.run(session.files, "reference", [page]).then(({ out }) => JSON.parse(out));
    this.#schemas.set(page, schema);
    return schema;
  }

  /** @param {Doc} doc @param {string} text @param {number} from @param {number} to */
  async #choices(doc, text, from, to) {
    const page = !/\.(csv|geojson)$/i.test(doc.path) && SCHEMA_PAGES.get(doc.kind || "behaviour");
    const position = page && positionOf(text, from, to);
    if (!page || !position) return [];
    const { description } = this.subject;
    const names = description && page === "schema" ? namesAt(description, position) : [];
    const all = [...names, ...choicesAt(await this.#schema(page), position)];
    const fresh = all.filter(({ word }) => !(position.isKey && position.taken.includes(word)));
    return [...new Map(fresh.map((choice) => [choice.word, choice])).values()];
  }

  /** @param {Doc} doc @param {CompletionContext} context */
  async #complete(doc, context) {
    const { from, to } = context.matchBefore(/[\w$.]*/) ?? { from: context.pos, to: context.pos };
    const text = context.state.doc.toString();
    if (!context.explicit && !/^[a-z$]/i.test(text.slice(from, to))) return null;
    const colon = text[to] === ":" ? "" : ": ";
    const options = (await this.#choices(doc, text, from, to)).map(({ word, help, isKey }) => ({
      label: word,
      apply: isKey ? word + colon : word,
      info: help || undefined,
    }));
    return { from, options, validFor: /^[\w$.]*$/ };
  }

  /** @param {Doc} doc @param {EditorView} view @param {number} at */
  async #hover(doc, view, at) {
    const text = view.state.doc.toString();
    let [from, to] = [at, at];
    while (WORD.test(text[from - 1] ?? "")) from--;
    while (WORD.test(text[to] ?? "")) to++;
    const help = (await this.#choices(doc, text, from, to)).find(
      ({ word }) => word === text.slice(from, to),
    )?.help;
    return help ? { pos: from, end: to, above: true, create: () => ({ dom: h("div.help", help) }) } : null;
  }

  /** @param {Doc} doc */
  extensionsFor(doc) {
    return [
      autocompletion({ override: [(context) => this.#complete(doc, context)], icons: false }),
      hoverTooltip((view, at) => this.#hover(doc, view, at)),
    ];
  }
}
