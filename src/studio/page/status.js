/** @file What the studio says of its own state: the flips, the race that is under way, and errors. */

import { fill, h } from "inspector/dom.js";
import { count } from "inspector/words.js";
import { make } from "./controls.js";
import { signed, timeOf } from "./race.js";

/** @import { Child } from "inspector/dom.js" */
/** @import { Inspector } from "inspector/inspector.js" */
/** @import { Effect, Session } from "./session.js" */
/** @import { Flip } from "./types.js" */

const NOTICE_LASTS = 6000; // ms
const CANNOT_RACE =
  "This is a dump, so it cannot be raced again. Its decisions are rescored under your edits.";
const CANNOT_RESCORE = "This is a dump, so it cannot be raced again, and its decisions cannot be rescored.";

/** @param {Flip} flip */
function describe([, , , was, now]) {
  return was === now ? `${was} → another target` : `${was || "nothing"} → ${now || "nothing"}`;
}

/** @param {Effect} effect @param {string} verb @returns {Child[]} */
function summary({ flips, changed, decisions, sampling }, verb) {
  const kinds = new Map();
  for (const flip of flips) kinds.set(describe(flip), (kinds.get(describe(flip)) ?? 0) + 1);
  const commonest = [...kinds].sort((a, b) => b[1] - a[1]).slice(0, 2);
  const sample = sampling > 1 ? `, in a sample of 1 in ${sampling}` : "";
  return [
    h(
      "div.cut",
      make("b", { id: "flips" }, changed.toLocaleString("en")),
      ` of ${count(decisions, "decision")} ${verb}${sample}`,
    ),
    h("div.cut.dim", commonest.map(([kind, times]) => `${times} × ${kind}`).join(" · ")),
  ];
}

export class Status {
  element = make("div", { id: "status", role: "status" });
  /** Why some files could not be opened or saved. */
  fault = "";
  #notice = make("div", { id: "notice", role: "status", hidden: true });
  #timer = 0;
  #agentId = -1;

  /** @param {Session} session @param {Inspector} inspector */
  constructor(session, inspector) {
    this.session = session;
    this.inspector = inspector;
    document.body.append(this.#notice);
    session.addEventListener("effect", () => {
      const flips = session.effect?.flips ?? [];
      inspector.setMarks(
        flips.map((flip) => ({ t: flip[0], agent: flip[1], text: `would flip: ${describe(flip)}` })),
      );
      this.show();
    });
    session.addEventListener("status", () => this.show());
    session.workspace.addEventListener("status", () => this.show());
    inspector.addEventListener("change", () => inspector.view.agentId !== this.#agentId && this.show());
  }

  /** Says something for a few seconds. @param {string} text */
  notify(text) {
    Object.assign(this.#notice, { textContent: text, hidden: false });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#notice.hidden = true), NOTICE_LASTS);
  }

  /** @param {string} fault */
  setFault(fault) {
    this.fault = fault;
    this.show();
  }

  show() {
    const { run, failed, dump, effect, rescoreError, busy, workspace } = this.session;
    const error = this.fault || failed?.messages || (dump ? rescoreError : "");
    const warnings = [
      dump && (run?.rescorable ? CANNOT_RACE : CANNOT_RESCORE),
      dump && run?.messages,
      dump && effect?.missing,
    ];
    this.#agentId = this.inspector.view.agentId;
    this.inspector.showError(error);
    this.inspector.showWarnings(warnings.filter(Boolean).join("\n"));
    this.element.dataset.state = busy || workspace.dragging ? "busy" : "idle";
    this.element.classList.toggle("flipping", Boolean(effect?.changed));
    fill(this.element, this.#lines());
    this.element.title = [...this.element.children].map(({ textContent }) => textContent).join("\n");
  }

  /** @returns {Child[]} */
  #lines() {
    const { run, failed, dump, effect, ghost, coming, workspace } = this.session;
    const lines = (/** @type {string} */ first, /** @type {string} */ second) => [
      h("div.cut", first),
      h("div.cut.dim", second),
    ];
    if (coming && !coming.setup) return lines("Opening the dump…", "");
    if (effect && (!failed || workspace.dragging))
      return summary(effect, coming ? "flip. Racing again…" : "would flip");
    if (coming) return lines("Racing again…", "");
    if (failed && !dump) return lines("The files have an error.", "This is the last good race.");
    if (dump) return lines("This is a dump.", "Drag a handle to see decisions flip.");
    const [now, was] = [run?.results, ghost?.results].map((results) => results?.racers[this.#agentId]);
    if (!now || !was)
      return lines("Every choice here is scored by curves.", "Drag a handle to see decisions flip.");
    if (run?.results?.hash === ghost?.results.hash)
      return lines("The race came out just as before.", "The edit made no difference to it.");
    const [time, before] = [timeOf(now), timeOf(was)];
    const change = time !== undefined && before !== undefined ? signed(time - before, 2) : "";
    const name = this.inspector.view.agent?.name;
    return lines(
      `${name}: P${was.place} → P${now.place}${change && `, ${change} s`}`,
      "The ghosts are the race before.",
    );
  }
}
