/** @file The side panel: which tab it shows, for which decision. */

import { byId, fill, h } from "inspector/dom.js";
import { ailingRacers, healthTab } from "inspector/health.js";
import { findNode, sourcesOf } from "inspector/places.js";
import { entryAt, indexAt } from "inspector/recording.js";
import { Scoring } from "inspector/scoring.js";
import { summaryTab } from "inspector/summary.js";
import { inputsTab, steeringTab } from "inspector/tables.js";
import { decisionTab } from "inspector/tree.js";

/** @import { Child } from "inspector/dom.js" */
/** @import { Action, Behaviour, Source, TreeNode } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

/**
 * @typedef {object} Selection
 * @property {Behaviour} behaviour
 * @property {Action} action
 * @property {TreeNode} [node]
 * @property {number} index of the node, or -1
 * @property {Source[]} sources of the node, or else of the action
 * @property {boolean} picked by the reader; otherwise it is the winner
 * @property {Scoring} scoring
 */

/** @typedef {{element: HTMLElement, show: (selection: Selection | undefined) => void}} Pane */

export class Panel {
  /** @type {Selection | undefined} */ selection;
  #element = byId("panel");
  #tabs = [...document.querySelectorAll("[data-tab]")].map((tab) => /** @type {HTMLElement} */ (tab));
  #wanted = "";
  #loads = 0;
  #latest = Promise.resolve();
  #pressed = false;
  #shownTab = "";
  /** @type {Map<string, number>} How far each tab was scrolled. */ #scrolls = new Map();
  /** @type {Map<unknown, Promise<Child[]>>} */ #summaries = new Map();

  /** @param {View} view @param {Pane} pane @param {() => void} selected */
  constructor(view, pane, selected) {
    this.view = view;
    this.pane = pane;
    this.selected = selected;
    for (const tab of this.#tabs) tab.addEventListener("click", () => view.showTab(tab.dataset.tab ?? ""));
    // A click needs its button to last from the press to the release, even while the race plays.
    this.#element.addEventListener("pointerdown", () => (this.#pressed = true));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.#pressed = false;
        view.changed();
      });
    }
  }

  load() {
    const { recording, tabs } = this.view;
    this.#loads++;
    this.#summaries.clear();
    for (const tab of this.#tabs) tab.hidden = !tabs.includes(tab.dataset.tab ?? "");
    const ailing = ailingRacers(recording).length;
    Object.assign(byId("ailing"), { hidden: !ailing, textContent: ailing, title: "Racers with findings" });
  }

  /** The decision in force or, if its tree was thinned away, the latest before it that has one. */
  get #decision() {
    const { agent, decision, time } = this.view;
    if (!agent || !decision) return undefined;
    let index = indexAt(agent.decisions, time);
    while (index >= 0 && agent.decisions[index].detail < 0) index--;
    return agent.decisions[index];
  }

  /** What the open tab's content depends on. */
  get #subject() {
    const { view } = this;
    if (view.tab === "summary") return JSON.stringify([view.scope, view.scope === "racer" && view.agentId]);
    if (view.tab === "health") return view.agentId;
    const moment = [view.agentId, this.#decision?.detail, entryAt(view.agent?.samples ?? [], view.time)?.t];
    return [moment, [...view.open], [...view.targets], view.source, view.playing, view.reveal];
  }

  show() {
    const { view } = this;
    const wanted = JSON.stringify([this.#loads, view.tab, this.#subject]);
    if (wanted !== this.#wanted && !this.#pressed) {
      this.#wanted = wanted;
      this.#latest = this.#rebuild(wanted);
    }
    return this.#latest;
  }

  /** @param {string} wanted */
  async #rebuild(wanted) {
    const { recording, tab } = this.view;
    const decision = tab === "summary" || tab === "health" ? undefined : this.#decision;
    const scoring =
      decision && new Scoring(recording.behaviourOf(decision), decision, await recording.detail(decision));
    const content = await this.#content(tab, scoring);
    if (wanted !== this.#wanted) return;
    this.#select(tab === "decision" ? scoring : undefined);
    this.#fill(tab, content);
  }

  /** Keeps the focus, and each tab's own scroll. @param {string} tab @param {Child[]} content */
  #fill(tab, content) {
    const element = this.#element;
    const control = (/** @type {string | undefined} */ key) =>
      key
        ? /** @type {HTMLElement | null} */ (element.querySelector(`[data-key="${CSS.escape(key)}"]`))
        : null;
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    this.#scrolls.set(this.#shownTab, element.scrollTop);
    this.#shownTab = tab;
    const sideways = [...element.querySelectorAll(".scrolling")].map((box) => ({
      key: /** @type {HTMLElement} */ (box).dataset.key,
      left: box.scrollLeft,
    }));
    fill(element, content);
    for (const { key, left } of sideways) control(key)?.scrollTo({ left });
    element.scrollTop = this.#scrolls.get(tab) ?? 0;
    const revealed = control(this.view.reveal);
    this.view.reveal = "";
    revealed?.parentElement?.scrollIntoView({ block: "nearest" });
    revealed?.scrollIntoView({ block: "nearest" });
    if (focused instanceof HTMLElement)
      (revealed ?? control(focused.dataset.key) ?? element).focus({ preventScroll: true });
    for (const each of this.#tabs) each.setAttribute("aria-selected", String(each.dataset.tab === tab));
  }

  /** @param {string} tab @param {Scoring | undefined} scoring @returns {Child[] | Promise<Child[]>} */
  #content(tab, scoring) {
    const { view } = this;
    if (tab === "summary") {
      const summary = this.#summaries.get(this.#subject) ?? summaryTab(view);
      this.#summaries.set(this.#subject, summary);
      return summary;
    }
    if (tab === "health") return healthTab(view);
    if (tab === "steering") return steeringTab(view, entryAt(view.agent?.samples ?? [], view.time), scoring);
    if (scoring) return tab === "inputs" ? inputsTab(view, scoring) : decisionTab(view, scoring);
    return [
      h(
        "p.empty",
        view.agent ? `${view.agent.name} has no decision at this moment.` : "The dump holds no records.",
      ),
    ];
  }

  /** @param {Scoring | undefined} scoring */
  #select(scoring) {
    const [was, now] = [this.selection, scoring && selectionOf(this.view, scoring)];
    this.selection = now;
    this.pane.show(now);
    if (was?.action !== now?.action || was?.node !== now?.node) this.selected();
  }
}

/** What is picked, as far as this behaviour has it, or else the winner. @param {View} view @param {Scoring} scoring @returns {Selection} */
function selectionOf({ source }, scoring) {
  const { behaviour, decision } = scoring;
  const picked = behaviour.actions.find(({ name }) => name === source?.action);
  const action = picked ?? behaviour.actions[decision.winners[0] ?? 0];
  const index = picked && source ? findNode(behaviour, picked, source.node) : -1;
  const node = behaviour.nodes[index];
  return {
    behaviour,
    action,
    node,
    index,
    sources: sourcesOf(node ?? action),
    picked: Boolean(picked),
    scoring,
  };
}
