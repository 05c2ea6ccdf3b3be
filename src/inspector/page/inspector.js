/**
 * @file The inspector, for any page that holds page.css, and page.html in a template called "inspector-markup".
 * It joins the parts to one view. Its elements have ids, so a document holds one inspector.
 */

import { Charts } from "inspector/charts.js";
import { bindCommands, commandsOf } from "inspector/commands.js";
import { byId, fill, h } from "inspector/dom.js";
import { describeEvent, eventsAt } from "inspector/events.js";
import { TrackMap } from "inspector/map.js";
import { Panel } from "inspector/panel.js";
import { nodeKeys } from "inspector/places.js";
import { SourcePane } from "inspector/source.js";
import { Timeline } from "inspector/timeline.js";
import { View } from "inspector/view.js";
import { baseName, clock, count } from "inspector/words.js";

/** @import { Command } from "inspector/commands.js" */
/** @import { Pane } from "inspector/panel.js" */
/** @import { Recording } from "inspector/recording.js" */
/** @import { Mark } from "inspector/types.js" */

const LONGEST_FRAME = 250; // ms; playback does not leap after the tab has been hidden

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Sends "change" after each frame, and "select" when `selection` names another behaviour, action or node. */
export class Inspector extends EventTarget {
  #queued = false;
  #lastFrame = 0;
  /** @type {(() => void)[]} */ #waiting = [];

  /**
   * @param {HTMLElement} element which it fills @param {Recording} recording
   * @param {{pane?: Pane, commands?: Command[]}} [options] a pane in place of the source, and more keys
   */
  constructor(element, recording, { pane, commands = [] } = {}) {
    super();
    this.element = element;
    element.classList.add("inspector");
    element.append(/** @type {HTMLTemplateElement} */ (byId("inspector-markup")).content.cloneNode(true));
    /** An empty place in the header, for the page's own controls. */
    this.toolbar = byId("toolbar");
    this.view = new View(recording, () => this.#queue());
    this.map = new TrackMap(this.view);
    this.timeline = new Timeline(this.view);
    this.charts = new Charts(this.view);
    if (pane) byId("source").replaceWith(pane.element);
    this.panel = new Panel(this.view, pane ?? new SourcePane(this.view), () =>
      this.dispatchEvent(new Event("select")),
    );
    this.#bindFields();
    bindCommands(element, [...commandsOf(this.view, this.map), ...commands]);
    const sizes = new ResizeObserver(this.view.changed);
    for (const id of ["main", "lanes-box", "map"]) sizes.observe(byId(id));
    this.replace(recording);
  }

  /** Shows another recording from the same place, as far as it has one. @param {Recording} recording */
  replace(recording) {
    this.view.load(recording);
    this.#showHeading();
    this.#fillFields();
    for (const part of [this.map, this.timeline, this.charts, this.panel]) part.load();
  }

  /** The action or node whose source is shown. */
  get selection() {
    return this.panel.selection;
  }

  /** Unfolds an action and picks it. @param {string} name @param {number} [index] of a node in the chosen racer's behaviour */
  select(name, index = -1) {
    const { view } = this;
    const behaviour = view.decision && view.recording.behaviourOf(view.decision);
    const action = behaviour?.actions.find((each) => each.name === name);
    const node = behaviour && action && nodeKeys(behaviour, action).get(index);
    view.open.add(name);
    view.set({ tab: "decision", source: { action: name, node: node ?? "" }, reveal: name });
  }

  /** Lights moments on the timeline, in place of the last ones. @param {Mark[]} marks */
  setMarks(marks) {
    /** @type {Map<number, Mark[]>} */
    const byAgent = new Map(marks.map(({ agent }) => [agent, []]));
    for (const mark of [...marks].sort((a, b) => a.t - b.t)) byAgent.get(mark.agent)?.push(mark);
    this.view.set({ marks: byAgent });
  }

  /** @param {string} text empty to hide it */
  showError(text) {
    showBanner("error", text);
  }

  /** @param {string} text empty to hide it */
  showWarnings(text) {
    showBanner("warnings", text);
  }

  /** Resolves once the view as it stands has been drawn. @returns {Promise<void>} */
  get drawn() {
    this.#queue();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #queue() {
    if (!this.#queued) requestAnimationFrame((now) => this.#frame(now));
    this.#queued = true;
    delete this.element.dataset.ready;
  }

  /** @param {number} now in ms */
  async #frame(now) {
    const { view } = this;
    const waiting = this.#waiting.splice(0);
    this.#queued = false;
    if (view.playing) {
      const elapsed = this.#lastFrame ? Math.min(now - this.#lastFrame, LONGEST_FRAME) : 0;
      view.seek(view.time + (elapsed / 1000) * view.rate);
      view.playing = view.time < view.recording.end;
    }
    this.#lastFrame = view.playing ? now : 0;
    this.#showFields();
    for (const part of [this.map, this.timeline, this.charts]) part.draw();
    await this.panel.show();
    if (!this.#queued) this.element.dataset.ready = String(Math.round(performance.now()));
    this.dispatchEvent(new Event("change"));
    for (const resolve of waiting) resolve();
  }

  #bindFields() {
    const { view } = this;
    field("scrub").addEventListener("input", () => view.seek(field("scrub").valueAsNumber));
    field("agent").addEventListener("change", () => view.set({ agentId: Number(field("agent").value) }));
    field("channel").addEventListener("change", () => view.set({ channel: field("channel").value }));
    field("rate").addEventListener("change", () => view.set({ rate: Number(field("rate").value) }));
  }

  #fillFields() {
    const { agents, channels, start, end } = this.view.recording;
    fill(
      byId("agent"),
      [...agents.values()].map(({ id, name }) => new Option(name, String(id))),
    );
    fill(
      byId("channel"),
      [...channels.keys()].map((name) => new Option(name, name)),
    );
    byId("channel").hidden = channels.size < 2;
    Object.assign(field("scrub"), { min: start, max: end });
  }

  #showFields() {
    const { view } = this;
    const values = { scrub: view.time, agent: view.agentId, channel: view.channel, rate: view.rate };
    const pressed = {
      play: view.playing,
      follow: view.follow,
      "show-lines": view.lines,
      "show-trouble": view.trouble,
      "large-map": view.large,
    };
    for (const [id, value] of Object.entries(values)) {
      if (field(id).value !== String(value)) field(id).value = String(value);
    }
    for (const [id, on] of Object.entries(pressed)) byId(id).setAttribute("aria-pressed", String(on));
    this.element.classList.toggle("large-map", view.large && Boolean(view.recording.header.track));
    fill(byId("clock"), [clock(view.time), h("span.dim", ` / ${clock(view.recording.end, 0)}`)]);
    const events = view.playing ? [] : eventsAt(view).map((event) => describeEvent(view.recording, event));
    showBanner("moment", events.join(" · "));
  }

  #showHeading() {
    const { header, store, agents, behaviours, decisionCount } = this.view.recording;
    const { track, laps } = header;
    const title = track?.name || baseName([...behaviours.values()][0]?.name || store.name);
    const facts = [
      track && `${Math.round(track.length).toLocaleString("en")} m`,
      count(agents.size, track ? "racer" : "agent"),
      laps && count(laps, "lap"),
      count(decisionCount, "decision"),
    ];
    document.title = `${title} · kartwit`;
    byId("title").textContent = title;
    byId("facts").textContent = facts.filter(Boolean).join(" · ");
    showBanner("notes", store.notes.join("\n"));
    byId("map-box").hidden = !track;
    this.element.classList.toggle("no-track", !track);
  }
}

/** Unchanged text is left alone, so that it stays selected and is not read out again. @param {string} id @param {string} text */
function showBanner(id, text) {
  byId(id).hidden = !text;
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
