/** @file The Track pane, and the handles that it puts on the map: the road's points, and the edges at one. */

import { fill, h } from "inspector/dom.js";
import { INK } from "inspector/palette.js";
import { baseName } from "inspector/words.js";
import { coalesced } from "./client.js";
import { action, make, roundTo, setOptions, slider, stepFor } from "./controls.js";
import { folderOf, pathBeside } from "./paths.js";
import { SHIPPED_TRACKS } from "./samples.js";
import { offsetOfPath, put, read } from "./splice.js";
import { hasSides, moveEdge, movePoint, pointsOfTrack, setWidth } from "./track-edits.js";

/** @import { Drag, TrackMap } from "inspector/map.js" */
/** @import { Control, Knob } from "./controls.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Session } from "./session.js" */
/** @import { Point } from "./track-edits.js" */
/** @import { Survey } from "./types.js" */
/** @import { Doc } from "./workspace.js" */

const REACH = 9; // pixels within which the pointer takes a handle
const EDGE_CLEARANCE = 16; // the least pixels from a point to the handles of its edges
const EDITED = "#f0b541";

export class TrackPane {
  /** Whether the pane is open. */
  active = false;
  #figures = h("p.figures");
  #list = make("select", { id: "track-point", ariaLabel: "Point" });
  #knobs = h("div.knobs");
  #editing = h(
    "div",
    h("p.dim", "Drag a point on the map. The diamonds beside the chosen point set the road's width there."),
    h("div.row", this.#list),
    this.#knobs,
  );
  #copy = action("copy-track", "Make a YAML copy to edit", "", () => this.#makeCopy());
  #cannot = h("p.empty");
  element = h("div.track", this.#figures, this.#editing, this.#cannot, this.#copy);
  /** @type {Point[]} */ #points = [];
  #chosen = 0;
  /** @type {Control[]} */ #controls = [];
  #built = "";
  /** @type {Survey | undefined} */ #survey;
  /** @type {{path: string, lapTime: number} | undefined} When the pane first saw this track. */ #first;

  /** @param {Session} session @param {Gestures} gestures @param {TrackMap} map @param {(doc: Doc, offset: number) => void} reveal */
  constructor(session, gestures, map, reveal) {
    this.session = session;
    this.gestures = gestures;
    this.map = map;
    this.reveal = reveal;
    map.overlays.push({
      draw: (pen) => this.active && this.#draw(pen),
      grab: (event) => this.#grab(event),
      hover: (event) => this.#points[this.#under(event)?.index ?? -1]?.label,
    });
    this.#list.addEventListener("change", () => this.#choose(Number(this.#list.value)));
    session.workspace.addEventListener("edit", () => this.show());
    session.addEventListener("run", () => this.show());
  }

  /** The race file if there is one, the track's name, and its file if it has one. */
  get #source() {
    const { workspace, setup } = this.session;
    const given = workspace.find(setup.race);
    const named = given?.kind === "race" ? read(given.text)?.track : undefined;
    if (!given || named === undefined) return { race: undefined, name: setup.race, doc: given };
    return { race: given, name: String(named), doc: workspace.find(pathBeside(given.path, String(named))) };
  }

  /** The track's file, if it is YAML. */
  get #doc() {
    const { doc } = this.#source;
    return !this.session.dump && doc && /\.ya?ml$/i.test(doc.path) ? doc : undefined;
  }

  show() {
    if (!this.active) return;
    const [doc, { dump }] = [this.#doc, this.session];
    this.#points = doc ? (pointsOfTrack(doc.text) ?? this.#points) : [];
    this.#chosen = Math.min(this.#chosen, Math.max(this.#points.length - 1, 0));
    [this.#editing.hidden, this.#figures.hidden] = [!this.#points.length, Boolean(dump)];
    [this.#cannot.hidden, this.#copy.hidden] = [Boolean(doc), Boolean(doc || dump)];
    this.#cannot.textContent = dump
      ? "A dump holds only a drawing of its track. Open the track's file to edit it."
      : `${baseName(this.#source.name)} is not an open YAML file, so it has no points to drag.`;
    setOptions(
      this.#list,
      this.#points.map(({ label }, i) => [String(i), label]),
      String(this.#chosen),
    );
    this.#showKnobs();
    if (dump) this.#survey = undefined;
    else this.#measure();
    this.map.view.changed();
  }

  /** @param {number} index */
  #choose(index) {
    const doc = this.#doc;
    this.#chosen = index;
    this.show();
    if (doc) this.reveal(doc, offsetOfPath(doc.text, this.#points[index].path));
  }

  #showKnobs() {
    const point = this.#points[this.#chosen];
    const outline = `${this.#doc?.path} ${this.#chosen} ${point && hasSides(point)}`;
    if (outline === this.#built) return this.#controls.forEach(({ update }) => update());
    this.#built = outline;
    this.#controls = point ? this.#knobsOf(point).map(slider) : [];
    fill(
      this.#knobs,
      this.#controls.map(({ element }) => element),
    );
  }

  /** @param {Point} first the chosen point as it is now @returns {Knob[]} */
  #knobsOf(first) {
    const chosen = () => this.#points[this.#chosen];
    const size = first.widths[0] + first.widths[1] || 10;
    /** @type {(id: string, value: () => number, span: [number, number], edit: (text: string, point: Point, value: number) => string) => Knob} */
    const knob = (id, value, span, edit) => {
      const begin = () => {
        const { move, end } = this.#begin();
        return { move: (/** @type {number} */ to) => move((text, point) => edit(text, point, to)), end };
      };
      return { id, label: `${id}, m`, value, span, begin };
    };
    const places = ["x", "y"].map((id, i) => {
      const middle = Math.round(first.at[i]);
      return knob(
        id,
        () => chosen().at[i],
        [middle - 4 * size, middle + 4 * size],
        (text, point, to) => movePoint(text, point, i ? [point.at[0], to] : [to, point.at[1]]),
      );
    });
    const widths = (hasSides(first) ? ["left", "right"] : ["width"]).map((key, side) => {
      const value = () => (key === "width" ? 2 : 1) * chosen().widths[side];
      return knob(key, value, [0, 3 * size], (text, point, to) => setWidth(text, point, key, to));
    });
    return [...places, ...widths];
  }

  #begin() {
    const index = this.#chosen;
    return this.gestures.begin(async () => {
      const doc = this.#doc;
      const context = doc && pointsOfTrack(doc.text)?.[index];
      if (!doc || !context) throw new Error("the track has an error, which must be mended first");
      return { doc, context };
    });
  }

  #measure = coalesced(async () => {
    const { desk, workspace, setup } = this.session;
    const { race, ...options } = setup;
    const { status, out, err } = await desk.run(workspace.files(), "survey", [race], options);
    if (status !== 0) return fill(this.#figures, [h("span.bad", err.split("\n")[0])]);
    const survey = /** @type {Survey} */ (this.#survey = JSON.parse(out));
    const path = `${this.#doc?.path} ${setup.vehicle}`;
    if (this.#first?.path !== path) this.#first = { path, lapTime: survey.lapTime };
    const gain = survey.lapTime - this.#first.lapTime;
    fill(this.#figures, [
      make("b", { id: "lap-time" }, `${survey.lapTime.toFixed(2)} s`),
      Math.abs(gain) >= 0.005 && h("span.chip.weak", `${gain > 0 ? "+" : "−"}${Math.abs(gain).toFixed(2)} s`),
      h("span.dim", `on the racing line, over ${Math.round(survey.length).toLocaleString("en")} m`),
    ]);
    this.map.view.changed();
  });

  /** For a built-in or generated track, or one in another format. */
  async #makeCopy() {
    const { session } = this;
    const { race, name, doc } = this.#source;
    const stem = baseName(name).replace(/\.\w+$/, "");
    let text = doc ? undefined : SHIPPED_TRACKS.get(stem);
    if (text === undefined) {
      const answer = await session.desk.run(session.files, "track", [doc?.path ?? name], { yaml: "-" });
      if (answer.status !== 0) return this.gestures.complain(answer.err);
      text = answer.out;
    }
    const path = session.workspace.freePath(
      `${folderOf(race?.path ?? "")}my-${stem.replace(/[^\p{L}\p{M}\p{N}_]+/gu, "-")}.yaml`,
    );
    const copy = session.workspace.add({
      path,
      text,
      opened: text,
      saved: null,
      origin: folderOf(path) ? "folder" : "loose",
    });
    copy.kind = "track";
    if (race) session.workspace.setText(race, put(race.text, ["track"], copy.name));
    else session.setup = { ...session.setup, race: path };
    session.workspace.announce("edit");
    this.reveal(copy, 0);
  }

  // ---- On the map ----

  /** The handle of an edge, which stands clear of the point however small the road is drawn. @param {Point} point @param {number} side */
  #edgeHandle({ at, left, widths }, side) {
    const distance = (side ? -1 : 1) * Math.max(widths[side] || 0, EDGE_CLEARANCE / this.map.camera.scale);
    return this.map.toScreen(at[0] + left[0] * distance, at[1] + left[1] * distance);
  }

  /** @param {PointerEvent} event @returns {{index: number, side?: number} | undefined} */
  #under({ offsetX, offsetY }) {
    const chosen = this.#points[this.#chosen];
    if (!this.active || !chosen) return undefined;
    const handles = [
      ...[0, 1].map((side) => ({ index: this.#chosen, side, place: this.#edgeHandle(chosen, side) })),
      ...this.#points.map(({ at }, index) => ({ index, place: this.map.toScreen(...at) })),
    ].map((handle) => ({ ...handle, off: Math.hypot(handle.place[0] - offsetX, handle.place[1] - offsetY) }));
    return handles.filter(({ off }) => off < REACH).sort((a, b) => a.off - b.off)[0];
  }

  /** @param {PointerEvent} event @returns {Drag | undefined} */
  #grab(event) {
    const handle = this.#under(event);
    if (!handle) return undefined;
    const { index, side } = handle;
    this.map.view.set({ follow: false });
    this.#choose(index);
    const [start, gesture] = [this.map.toWorld(event.offsetX, event.offsetY), this.#begin()];
    const step = Math.min(stepFor(200 / this.map.camera.scale), 0.1);
    const move = (/** @type {PointerEvent} */ { offsetX, offsetY }) => {
      const [dx, dy] = this.map.toWorld(offsetX, offsetY).map((value, i) => value - start[i]);
      gesture.move((text, point) => {
        const { at, left, widths } = point;
        const shifted = (/** @type {number} */ value, /** @type {number} */ by) =>
          by ? roundTo(value + by, step) : value;
        if (side === undefined) return movePoint(text, point, [shifted(at[0], dx), shifted(at[1], dy)]);
        return moveEdge(
          text,
          point,
          side,
          widths[side] + (side ? -1 : 1) * (dx * left[0] + dy * left[1]),
          step,
        );
      });
    };
    return { move, drop: gesture.end };
  }

  /** @param {CanvasRenderingContext2D} pen @param {number[]} flat x and y of each point @param {string} colour */
  #stroke(pen, flat, colour) {
    pen.beginPath();
    for (let i = 0; i < flat.length; i += 2) pen.lineTo(...this.map.toScreen(flat[i], flat[i + 1]));
    pen.strokeStyle = colour;
    pen.stroke();
  }

  /** @param {CanvasRenderingContext2D} pen */
  #draw(pen) {
    pen.lineWidth = 1.3;
    for (const { left, right, line } of this.#survey?.roads ?? []) {
      for (const edge of [left, right]) this.#stroke(pen, edge, "#b4c0d2");
      this.#stroke(pen, line, INK.accent);
    }
    pen.strokeStyle = INK.back;
    this.#points.forEach((point, index) => {
      const chosen = index === this.#chosen;
      const [x, y] = this.map.toScreen(...point.at);
      pen.fillStyle = chosen ? "#fff" : EDITED;
      pen.beginPath();
      pen.arc(x, y, chosen ? 5.5 : 3.5, 0, 2 * Math.PI);
      for (const side of chosen ? [0, 1] : []) {
        const [ex, ey] = this.#edgeHandle(point, side);
        pen.moveTo(ex + 6, ey);
        for (const [dx, dy] of [
          [0, 6],
          [-6, 0],
          [0, -6],
          [6, 0],
        ])
          pen.lineTo(ex + dx, ey + dy);
      }
      pen.fill();
      pen.stroke();
    });
  }
}
