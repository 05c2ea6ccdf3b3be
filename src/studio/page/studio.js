/** @file Joins the inspector, the panes and the editor, and gives the toolbar and the keys their work. */

import { byId, h } from "inspector/dom.js";
import { Inspector } from "inspector/inspector.js";
import { nodeKeys } from "inspector/places.js";
import { entryAt, indexAt, poseAt } from "inspector/recording.js";
import { Compare } from "./compare.js";
import { action, make } from "./controls.js";
import { CurvesPane } from "./curves.js";
import { Editor } from "./editor.js";
import { addExpectation } from "./expectation.js";
import { Filing } from "./filing.js";
import { Gestures } from "./gestures.js";
import { Help } from "./help.js";
import { ParamsPane } from "./params.js";
import { RacePane } from "./race.js";
import { Status } from "./status.js";
import { Subject } from "./subject.js";
import { TrackPane } from "./track.js";

/** @import { TrackMap } from "inspector/map.js" */
/** @import { Selection } from "inspector/panel.js" */
/** @import { Recording } from "inspector/recording.js" */
/** @import { Session } from "./session.js" */
/** @import { Verdict } from "./types.js" */

const PANES = /** @type {const} */ ([
  ["curves", "Curves", "v"],
  ["params", "Parameters", "p"],
  ["track", "Track", "k"],
  ["race", "Race", "r"],
  ["inspect", "Inspect", "i"],
]);

export class Studio {
  pane = "curves";
  showsGhost = true;
  /** @type {Map<string, {tab: HTMLElement, body: HTMLElement}>} */ #panes = new Map();
  #tune = action("tune-this", "Tune this", "Open the chosen node in the Curves pane", () =>
    this.showPane("curves"),
  );
  #ghost = action("show-ghost", "Ghost", "The race before this one (G)", () => this.#toggleGhost());
  #undo = action("undo", "Undo", "Undo a drag or typing (Ctrl+Z)", () => this.session.workspace.step("undo"));
  #redo = action("redo", "Redo", "Redo (Ctrl+Shift+Z)", () => this.session.workspace.step("redo"));
  /** @type {unknown} What was last picked in the inspector. */ #picked = null;

  /** @param {Session} session @param {Recording} recording */
  constructor(session, recording) {
    this.session = session;
    const pane = { element: h("div.tune-bar", this.#tune), show: this.#followSelection.bind(this) };
    this.inspector = new Inspector(byId("app"), recording, { pane, commands: this.#commands() });
    const { view, map } = this.inspector;
    this.status = new Status(session, this.inspector);
    const gestures = new Gestures(session.workspace, (message) => this.status.notify(message));
    this.subject = new Subject(session, gestures);
    this.editor = new Editor(session, new Help(this.subject));
    this.filing = new Filing(session, this.editor, this.status);
    this.curves = new CurvesPane(this.subject, view, (behaviour, at) =>
      this.editor.revealPlace(behaviour, at),
    );
    this.track = new TrackPane(session, gestures, map, (doc, offset) => this.editor.reveal(doc, offset));
    this.compare = new Compare(this.subject);
    this.race = new RacePane(session, view, this.compare, (setup) => this.filing.race(setup));
    this.#layOut();
    map.overlays.unshift({ draw: (pen) => this.#drawGhosts(pen, map) });
    this.#listen();
  }

  #layOut() {
    const { inspector, filing } = this;
    const aside = /** @type {HTMLElement} */ (inspector.element.querySelector("aside"));
    const contents = {
      curves: [this.curves.element],
      params: [new ParamsPane(this.subject).element],
      track: [this.track.element],
      race: [this.race.element],
      inspect: [...aside.children],
    };
    for (const [name, label, key] of PANES) {
      const tab = Object.assign(
        action(`tab-${name}`, label, key.toUpperCase(), () => this.showPane(name)),
        { role: "tab" },
      );
      const body = make(
        "div",
        { id: `pane-${name}`, className: "pane", role: "tabpanel", ariaLabel: label },
        ...contents[name],
      );
      this.#panes.set(name, { tab, body });
    }
    const panes = [...this.#panes.values()];
    const tabs = make("nav", { className: "tabs panes", role: "tablist" }, ...panes.map(({ tab }) => tab));
    const compare = action("compare", "Compare", "Race old against new over many seeds (O)", () =>
      this.#compare(),
    );
    const expect = action(
      "expect",
      "Expect this",
      "Write this racer's present decision down as an expectation (E)",
      () => this.#expect(),
    );
    const effects = h("div.effects", this.status.element, h("div.buttons", compare, expect));
    aside.replaceChildren(tabs, effects, ...panes.map(({ body }) => body), this.editor.element);
    inspector.toolbar.append(...filing.controls, this.#undo, this.#redo, filing.saveButton);
    inspector.element.querySelector(".tools")?.prepend(this.#ghost);
    // Over the map alone, so that nothing moves under the pointer or the cursor when one appears.
    inspector.element.querySelector(".stage")?.prepend(byId("error"), byId("warnings"), byId("notes"));
    inspector.element.querySelector(".brand .dim")?.replaceChildren("studio");
    byId("help")
      .querySelector("form")
      ?.before(/** @type {HTMLTemplateElement} */ (byId("studio-help")).content);
    this.showPane(this.pane);
  }

  #listen() {
    const { session, inspector } = this;
    const showButtons = () => {
      [this.#undo.disabled, this.#redo.disabled] = [
        !session.workspace.can("undo"),
        !session.workspace.can("redo"),
      ];
      Object.assign(this.#ghost, { hidden: !session.ghost, ariaPressed: String(this.showsGhost) });
    };
    session.workspace.addEventListener("edit", showButtons);
    session.addEventListener("run", () => {
      if (session.run?.recording) inspector.replace(session.run.recording);
      this.#followRacer();
      showButtons();
    });
    inspector.addEventListener("change", () => {
      this.#followRacer();
      if (this.pane === "curves") this.curves.follow();
    });
    addEventListener("keydown", (event) => this.#shortcut(event), true);
    this.#followRacer();
    showButtons();
  }

  #commands() {
    return [
      ...PANES.map(([name, label, key]) => ({
        keys: [key],
        help: `The ${label} pane`,
        run: () => {
          this.showPane(name);
          this.#panes.get(name)?.tab.focus();
        },
      })),
      { keys: ["y"], help: "Go to the YAML", run: () => this.editor.focus() },
      { keys: ["g"], help: "The ghost", run: () => this.#toggleGhost() },
      { keys: ["o"], help: "Compare old and new", run: () => this.#compare() },
      { keys: ["e"], help: "Expect this decision", run: () => this.#expect() },
    ];
  }

  /** These work wherever the focus is, but that a box of text keeps its own undo. @param {KeyboardEvent} event */
  #shortcut(event) {
    const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
    const { workspace } = this.session;
    const inBox = target instanceof HTMLInputElement && target.type === "text";
    /** @type {Record<string, (() => unknown) | false>} */
    const runs = {
      s: () => this.filing.save(),
      o: () => this.filing.pick(shiftKey ? "folder" : "files"),
      z: !inBox && (() => workspace.step(shiftKey ? "redo" : "undo")),
      y: !inBox && (() => workspace.step("redo")),
    };
    const run = (ctrlKey || metaKey) && !altKey && key.length === 1 && runs[key.toLowerCase()];
    if (!run) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  }

  /** @param {string} name */
  showPane(name) {
    this.pane = this.#panes.has(name) ? name : PANES[0][0];
    for (const [each, { tab, body }] of this.#panes) {
      tab.ariaSelected = String(each === this.pane);
      body.hidden = each !== this.pane;
    }
    this.track.active = this.pane === "track";
    this.track.show();
    this.race.show();
    this.inspector.view.changed();
  }

  /** The behaviour to tune is the one that the chosen racer has at this moment. */
  #followRacer() {
    const { recording, agent, time } = this.inspector.view;
    const decisions = agent?.decisions.length
      ? agent.decisions
      : ([...recording.agents.values()].find((each) => each.decisions.length)?.decisions ?? []);
    const decision = entryAt(decisions, time) ?? decisions[0];
    this.subject.follow(decision ? recording.behaviourOf(decision) : [...recording.behaviours.values()][0]);
  }

  /** What is picked in the inspector is shown in the editor, and chosen for tuning. @param {Selection | undefined} selection */
  #followSelection(selection) {
    const { source } = this.inspector.view;
    if (!selection?.picked || source === this.#picked) return;
    this.#picked = source;
    const { behaviour, action: picked, index, sources } = selection;
    this.curves.choose(picked.name, nodeKeys(behaviour, picked).get(index) ?? "");
    if (sources.length) this.editor.revealPlace(behaviour, sources[sources.length - 1].at);
  }

  #toggleGhost() {
    this.showsGhost = !this.showsGhost;
    this.#ghost.ariaPressed = String(this.showsGhost);
    this.inspector.view.changed();
  }

  /** A dotted line ties the chosen racer to its ghost. @param {CanvasRenderingContext2D} pen @param {TrackMap} map */
  #drawGhosts(pen, map) {
    const { agent: chosen, time } = map.view;
    for (const agent of (this.showsGhost && this.session.ghost?.recording.agents.values()) || []) {
      const pose = poseAt(agent, time);
      const now = agent.id === chosen?.id && poseAt(chosen, time);
      pen.setLineDash([2, 2]);
      if (pose) map.drawGhost(pen, agent, pose);
      if (!pose || !now) continue;
      pen.beginPath();
      for (const { x, y } of [pose, now]) pen.lineTo(...map.toScreen(x, y));
      pen.stroke();
    }
  }

  #compare() {
    this.showPane("race");
    this.compare.start();
  }

  async #expect() {
    const { session, subject, status } = this;
    const { view } = this.inspector;
    const { recording, agent } = view;
    const decision =
      view.decision &&
      agent?.decisions
        .slice(0, indexAt(agent.decisions, view.time) + 1)
        .findLast(({ detail }) => detail >= 0);
    const behaviour = decision && recording.behaviourOf(decision);
    const channel = behaviour?.channels.findIndex(({ name }) => name === view.channel) ?? -1;
    if (!agent || !decision || !behaviour || channel < 0)
      return status.notify("The chosen racer has no decision at this moment.");
    view.set({ playing: false });
    const moment = {
      behaviour,
      decision,
      channel,
      racer: agent.name,
      detail: await recording.detail(decision),
    };
    const prepare = async () => {
      const { doc } = await subject.prepare();
      const countErrors = async (/** @type {string} */ text) => {
        const { out } = await session.desk.run(session.files.set(doc.path, text), "check", [doc.path], {
          json: true,
        });
        return /** @type {Verdict} */ (JSON.parse(out)).diagnostics.filter(
          ({ severity }) => severity === "error",
        ).length;
      };
      const { text, holds } = await addExpectation(doc.text, moment, countErrors);
      const fails =
        " It fails as it stands, since this decision rested on a cooldown, a draw or an order from the game.";
      status.notify(`The expectation is at the end of ${doc.name}'s list.${holds ? "" : fails}`);
      return { doc, context: text };
    };
    subject.gestures.once(prepare, (_, text) => text);
  }
}
