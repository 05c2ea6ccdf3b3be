/** @file The pane that shows the YAML round the chosen action or node. */

import { byId, fill, h } from "inspector/dom.js";

/** @import { Behaviour, Place } from "inspector/types.js" */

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
  #shown = "";

  /** @param {Behaviour | undefined} behaviour @param {Place | undefined} at */
  show(behaviour, at) {
    byId("source").hidden = !behaviour || !at;
    const wanted = `${behaviour?.id} ${at}`;
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    if (!behaviour || !at) return;
    const [{ path, text }, line] = [behaviour.files[at[0]], at[1]];
    const first = Math.max(line - CONTEXT, 1);
    const rows = text
      .split("\n")
      .slice(first - 1, line + CONTEXT)
      .map((content, i) => {
        const row = h(first + i === line ? "div.here" : "div", ...highlight(content));
        row.dataset.line = String(first + i);
        return row;
      });
    byId("source-name").textContent = `${path}:${line}:${at[2]}`;
    fill(byId("source-text"), rows);
    byId("source-text").scrollTop = rows[Math.max(line - first - 1, 0)]?.offsetTop ?? 0;
  }
}
