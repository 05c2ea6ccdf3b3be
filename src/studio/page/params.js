/** @file The Parameters pane: a slider for each of the behaviour's parameters. */

import { fill, h } from "inspector/dom.js";
import { sourcesOf } from "inspector/places.js";
import { slider } from "./controls.js";
import { paramKnob } from "./numbers.js";
import { LINE_BREAK } from "./syntax.js";

/** @import { Behaviour } from "inspector/types.js" */
/** @import { Control } from "./controls.js" */
/** @import { Subject } from "./subject.js" */

/** The comment on the line that declares a parameter. @param {Behaviour} behaviour @param {number} index */
function commentOn({ params, files }, index) {
  const comments = sourcesOf(params[index]).map(({ at: [file, line] }) =>
    /\s#\s*(.*)/.exec(files[file].text.split(LINE_BREAK)[line - 1] ?? ""),
  );
  return comments.find(Boolean)?.[1] ?? "";
}

export class ParamsPane {
  element = h("div.params");
  /** @type {Control[]} */ #controls = [];
  /** @type {string | undefined} */ #built;

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
    subject.addEventListener("change", () => this.#show());
  }

  #show() {
    const { subject } = this;
    const behaviour = subject.description?.behaviour;
    const names = JSON.stringify(behaviour?.params.map(({ name }) => name) ?? []);
    this.element.inert = subject.locked;
    if (names === this.#built) return this.#controls.forEach(({ update }) => update());
    this.#built = names;
    this.#controls = (behaviour?.params ?? []).map((_, index) => slider(paramKnob(subject, index)));
    const rows = this.#controls.map(({ element }, index) =>
      h("div.param", element, behaviour && h("small.dim", commentOn(behaviour, index))),
    );
    fill(this.element, rows.length ? rows : [h("p.empty", "This behaviour has no parameters.")]);
  }
}
