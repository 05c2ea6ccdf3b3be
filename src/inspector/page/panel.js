/** @file The side panel: which tab it shows, for which decision. */

import { byId, fill, h } from "inspector/dom.js";
import { ailingRacers, healthTab } from "inspector/health.js";
import { entryAt, indexAt } from "inspector/recording.js";
import { Scoring } from "inspector/scoring.js";
import { SourcePane } from "inspector/source.js";
import { summaryTab } from "inspector/summary.js";
import { inputsTab, steeringTab } from "inspector/tables.js";
import { decisionTab } from "inspector/tree.js";

/** @import { Child } from "inspector/dom.js" */
/** @import { View } from "inspector/view.js" */

export const TABS = ["decision", "inputs", "summary", "steering", "health"];
const RACING_TABS = ["steering", "health"];

export class Panel {
  #element = byId("panel");
  #source = new SourcePane();
  #tabs = [...document.querySelectorAll("[data-tab]")].map((tab) => /** @type {HTMLElement} */ (tab));
  #wanted = "";
  #latest = Promise.resolve();
  #pressed = false;
  /** @type {Promise<Child[]> | undefined} */ #summary;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => view.set({ tab: tab.dataset.tab }));
      tab.hidden = RACING_TABS.includes(tab.dataset.tab ?? "") && !view.recording.header.track;
    }
    const ailing = ailingRacers(view.recording).length;
    Object.assign(byId("ailing"), { hidden: !ailing, textContent: ailing, title: "Racers with findings" });
    // A click needs its button to last from the press to the release, even while the race plays.
    this.#element.addEventListener("pointerdown", () => (this.#pressed = true));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.#pressed = false;
        view.changed();
      });
    }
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
    if (view.tab === "summary") return null;
    if (view.tab === "health") return view.agentId;
    const moment = [view.agentId, this.#decision?.detail, entryAt(view.agent?.samples ?? [], view.time)?.t];
    return [moment, [...view.open], [...view.targets], view.source, view.playing];
  }

  show() {
    const { view } = this;
    if (!TABS.includes(view.tab)) view.tab = TABS[0];
    const wanted = JSON.stringify([view.tab, this.#subject]);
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
    const focus =
      document.activeElement instanceof HTMLElement ? document.activeElement.dataset.key : undefined;
    fill(this.#element, content);
    if (focus)
      [...this.#element.querySelectorAll("button")]
        .find(({ dataset }) => dataset.key === focus)
        ?.focus({ preventScroll: true });
    for (const each of this.#tabs) each.setAttribute("aria-selected", String(each.dataset.tab === tab));
    this.#showSource(tab === "decision" ? scoring : undefined);
  }

  /** @param {string} tab @param {Scoring | undefined} scoring @returns {Child[] | Promise<Child[]>} */
  #content(tab, scoring) {
    const { view } = this;
    if (tab === "summary") return (this.#summary ??= summaryTab(view));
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
  #showSource(scoring) {
    const { source } = this.view;
    const { actions = [], nodes = [] } = scoring?.behaviour ?? {};
    const picked = actions.find(({ name }) => name === source?.action);
    const action = picked ?? actions[scoring?.decision.winners[0] ?? 0];
    this.#source.show(scoring?.behaviour, (picked && nodes[source?.node ?? -1]?.at) || action?.at);
  }
}
