/** @file The pane that shows the YAML round the chosen action or node. */

import { button, byId, fill, h } from "inspector/dom.js";
import { fullPlaceName } from "inspector/places.js";

/** @import { Selection } from "inspector/panel.js" */
/** @import { Behaviour, Place } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

const CONTEXT = 150; // lines to either side; a generated file may have a million

/** @param {string} line */
function highlight(line) {
  return line
    .slice(0, 2000)
    .split(/((?:^|\s)#.*|\$\w+|\b[\w.]{1,80}(?=:(?:\s|$)))/)
    .map((part, i) => {
      if (i % 2 === 0) return part;
      return h(
        part.trimStart().startsWith("#") ? "span.comment" : part.startsWith("$") ? "span.param" : "span.key",
        part,
      );
    });
}

export class SourcePane {
  element = byId("source");
  /** @type {Selection | undefined} */ #selection;
  /** The file and line in view, which keep their scroll while they stay the same. */
  #shown = "";
  /** Which of the selection's sources is shown, counted back from the last. */
  #back = 0;
  #subject = "";

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    byId("follow-winner").addEventListener("click", () => view.set({ source: null }));
  }

  /** @param {Selection | undefined} selection */
  show(selection) {
    this.element.hidden = !selection?.sources.length;
    if (!selection?.sources.length) return;
    const was = this.#selection;
    this.#selection = selection;
    byId("follow-winner").hidden = !selection.picked;
    if (was?.action === selection.action && was.node === selection.node) return;
    const subject = JSON.stringify([selection.action.name, this.view.source, selection.sources.length]);
    if (subject !== this.#subject) this.#back = 0;
    this.#subject = subject;
    this.#showSources(selection);
  }

  /** @param {Selection} selection */
  #showSources({ behaviour, sources }) {
    const latestFirst = [...sources].reverse();
    const choose = (/** @type {number} */ back) => {
      this.#back = back;
      choices.forEach((choice, i) => choice.setAttribute("aria-pressed", String(i === back)));
      this.#showText(behaviour, latestFirst[back].at);
    };
    const choices = latestFirst.map(({ at, keys }, i) => {
      const role = keys ? ` patches ${keys.join(", ")}` : " defines it";
      const note = sources.length > 1 && h("span.dim", role);
      const choice = button("cut", `source ${i}`, () => choose(i), fullPlaceName(behaviour, at), note);
      choice.title = `${behaviour.files[at[0]].path}:${at[1]}:${at[2]}`;
      return choice;
    });
    fill(byId("source-name"), choices);
    choose(this.#back);
  }

  /** @param {Behaviour} behaviour @param {Place} at */
  #showText(behaviour, [file, line]) {
    const { path, text } = behaviour.files[file];
    const first = Math.max(line - CONTEXT, 1);
    const rows = text
      .split(/\r\n?|\n/)
      .slice(first - 1, line + CONTEXT)
      .map((content, i) => {
        const row = h(first + i === line ? "div.here" : "div", ...highlight(content));
        row.dataset.line = String(first + i);
        return row;
      });
    const box = byId("source-text");
    const { scrollTop } = box;
    fill(box, rows);
    const stays = this.#shown === `${path}:${line}`;
    box.scrollTop = stays ? scrollTop : (rows[Math.max(line - first - 1, 0)]?.offsetTop ?? 0);
    this.#shown = `${path}:${line}`;
  }
}
