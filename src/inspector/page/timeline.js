/** @file The time axis, and on it one lane per agent, coloured by the winning action. */

import { byId, clamp, fill, h, showTip, surface } from "inspector/dom.js";
import { describeEvent, eventsNear } from "inspector/events.js";
import { INK, MARKS, drawMark, hatching, swatch } from "inspector/palette.js";
import { entryAt, indexAt } from "inspector/recording.js";
import { clock } from "inspector/words.js";

/** @import { Agent, Happening } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

export const GUTTER = 104; // pixels for names, left of the axis
export const MARGIN = 12;
const RULER = 22;
const LANE = 19;
const SNAP = 5; // pixels within which the pointer is on a mark
const MARK_WIDTH = 9;
const MARK_STEP = 8; // between marks in a row, which leaves each its tip
const FARTHEST_ASIDE = 32;
const TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** Time along a canvas, and the pointer's hold on it: drag scrubs, the wheel zooms, shift and wheel pans. */
export class Axis {
  /**
   * @param {View} view @param {HTMLElement} canvas @param {(event: MouseEvent) => string} describe
   * @param {(event: MouseEvent) => number | undefined} [snap] the time of a mark under the pointer
   */
  constructor(view, canvas, describe, snap) {
    this.view = view;
    this.canvas = canvas;
    const scrub = (/** @type {PointerEvent} */ event) => {
      if (canvas.hasPointerCapture(event.pointerId)) view.seek(snap?.(event) ?? this.timeAt(event.offsetX));
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (event.offsetX >= GUTTER) canvas.setPointerCapture(event.pointerId);
      scrub(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      scrub(event);
      showTip(event, event.offsetX >= GUTTER ? describe(event) : "");
    });
    canvas.addEventListener("pointerleave", (event) => showTip(event, ""));
    canvas.addEventListener("wheel", (event) => {
      if (event.offsetX < GUTTER) return;
      event.preventDefault();
      const [length, pivot] = [view.to - view.from, this.timeAt(event.offsetX)];
      const factor = Math.exp(clamp(event.deltaY, -150, 150) / 400);
      if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        view.frame(view.from + ((event.deltaX || event.deltaY) / 1000) * length, length);
      } else view.frame(pivot - (pivot - view.from) * factor, length * factor);
    });
  }

  /** Pixels a second. */
  get scale() {
    return (this.canvas.clientWidth - GUTTER - MARGIN) / Math.max(this.view.to - this.view.from, 1e-3);
  }

  /** @returns {(time: number) => number} */
  placer() {
    const [scale, from] = [this.scale, this.view.from];
    return (time) => GUTTER + (time - from) * scale;
  }

  /** @param {number} x */
  timeAt(x) {
    return clamp(this.view.from + (x - GUTTER) / this.scale, this.view.from, this.view.to);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} top @param {number} height @param {boolean} [labelled] */
  drawGrid(pen, top, height, labelled = false) {
    const place = this.placer();
    const step = TICKS.find((tick) => tick * this.scale >= 64) ?? (this.view.to - this.view.from) / 4;
    for (let i = Math.ceil(this.view.from / step); step > 0 && i * step <= this.view.to; i++) {
      const x = place(i * step);
      pen.fillStyle = INK.grid;
      pen.fillRect(Math.round(x), top, 1, height);
      pen.fillStyle = INK.dim;
      if (labelled && x + 40 < this.canvas.clientWidth)
        pen.fillText(clock(i * step, step < 1 ? 1 : 0), x + 5, top + height / 2 + 1);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} height */
  drawCursor(pen, height) {
    const { time, from, to } = this.view;
    pen.fillStyle = "#fff";
    if (time >= from && time <= to) pen.fillRect(this.placer()(time) - 0.75, 0, 1.5, height);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} room in pixels */
export function shorten(pen, text, room) {
  let kept = text.slice(0, 60);
  if (pen.measureText(kept).width <= room) return kept;
  while (kept && pen.measureText(`${kept}…`).width > room) kept = kept.slice(0, -1);
  return `${kept}…`;
}

/**
 * Where a label fits between `left` and `right` with no mark on it.
 * @param {number} left @param {number} right @param {number} width @param {number[]} marks in rising order
 */
function clearPlace(left, right, width, marks) {
  const gap = 7;
  const at = marks.reduce((x, mark) => (mark > x - gap && mark < x + width + gap ? mark + gap : x), left + 4);
  return at + width + 4 < right ? at : undefined;
}

/**
 * Gives marks that would cover each other the upper and lower halves of the lane, and then moves them aside.
 * @param {Happening[]} events in order of time @param {(time: number) => number} place
 */
export function layOutMarks(events, place) {
  const marks = events
    .filter(({ event }) => MARKS.has(event))
    .map((event) => ({ event, x: place(event.t), y: 0, grave: Boolean(MARKS.get(event.event)?.grave) }));
  const grave = marks.filter((mark) => mark.grave);
  const slight = marks.filter((mark) => !mark.grave);
  grave.forEach((mark, i) => {
    if (i === 0) return;
    mark.x = Math.max(mark.x, Math.min(grave[i - 1].x + MARK_STEP, mark.x + FARTHEST_ASIDE));
  });
  const crowds = (/** @type {typeof marks} */ others, /** @type {number} */ x) =>
    others.some((other) => Math.abs(other.x - x) < MARK_WIDTH);
  for (const mark of slight) mark.y = crowds(grave, mark.x) ? LANE / 4 : 0;
  for (const mark of grave) mark.y = crowds(slight, mark.x) ? -LANE / 4 : 0;
  return [...slight, ...grave];
}

export class Timeline {
  canvas = byId("lanes");
  /** @type {string | undefined} */
  #legendChannel;
  #revealed = "";
  /** @type {Agent[]} */ agents = [];
  rows = 0;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.canvas.addEventListener("pointerdown", (event) =>
      view.set({ agentId: this.#agentUnder(event)?.id ?? view.agentId }),
    );
    byId("lanes-box").addEventListener("scroll", view.changed);
    /** @type {Axis} */
    this.axis = new Axis(
      view,
      this.canvas,
      (event) => this.#describe(event),
      (event) => this.#marksUnder(event)[0]?.t,
    );
  }

  load() {
    this.agents = [...this.view.recording.agents.values()];
    // A crowd is shown a page at a time: a canvas cannot be as tall as ten thousand lanes.
    this.rows = Math.min(this.agents.length, 200);
    this.canvas.style.height = `${RULER + this.rows * LANE + 4}px`;
    this.#legendChannel = undefined;
  }

  get #shown() {
    const first =
      Math.floor(this.agents.findIndex(({ id }) => id === this.view.agentId) / this.rows) * this.rows;
    return this.agents.slice(first, first + this.rows);
  }

  /** @param {MouseEvent} event @returns {Agent | undefined} */
  #agentUnder(event) {
    if (event.offsetY < byId("lanes-box").scrollTop + RULER) return undefined;
    return this.#shown[Math.floor((event.offsetY - RULER) / LANE)];
  }

  /** The events and marks under the pointer, the nearest first. @param {MouseEvent} event */
  #marksUnder(event) {
    const agent = this.#agentUnder(event);
    if (!agent) return [];
    const place = this.axis.placer();
    const down = ((event.offsetY - RULER) % LANE) - LANE / 2;
    const own = (this.view.marks.get(agent.id) ?? []).map((mark) => ({
      event: mark,
      x: place(mark.t),
      y: 0,
    }));
    const gap = (/** @type {{x: number, y: number}} */ { x, y }) => Math.hypot(x - event.offsetX, y - down);
    return [...layOutMarks(this.#eventsInView(agent), place), ...own]
      .filter(({ x }) => Math.abs(x - event.offsetX) <= SNAP)
      .sort((a, b) => gap(a) - gap(b))
      .map((mark) => mark.event);
  }

  /** @param {Agent} agent */
  #eventsInView({ events }) {
    return events.filter(({ t }) => t >= this.view.from && t <= this.view.to);
  }

  /** @param {MouseEvent} event */
  #describe(event) {
    const [agent, time] = [this.#agentUnder(event), this.axis.timeAt(event.offsetX)];
    if (!agent) return clock(time);
    const span = entryAt(agent.spans.get(this.view.channel) ?? [], time);
    const near = new Set([
      ...this.#marksUnder(event),
      ...eventsNear(this.view, agent, time, SNAP / this.axis.scale),
    ]);
    const action =
      span?.action && time <= span.end ? [`${span.action} for ${(span.end - span.t).toFixed(2)} s`] : [];
    return [
      `${agent.name} at ${clock(time)}`,
      ...action,
      ...[...near].slice(0, 6).map((each) => describeEvent(this.view.recording, each)),
    ].join("\n");
  }

  draw() {
    const { pen, width, height } = surface(this.canvas);
    const hatch = hatching(pen);
    this.#reveal();
    this.axis.drawGrid(pen, 0, height);
    this.#shown.forEach((agent, row) => {
      const top = RULER + row * LANE;
      const chosen = agent === this.view.agent;
      if (chosen) {
        pen.fillStyle = "#56b4e92b";
        pen.fillRect(0, top, width, LANE);
        pen.fillStyle = INK.accent;
        pen.fillRect(0, top, 2, LANE);
      }
      pen.fillStyle = chosen ? INK.text : INK.dim;
      pen.fillText(shorten(pen, agent.name, GUTTER - 18), 12, top + LANE / 2 + 0.5);
      pen.save();
      pen.beginPath();
      pen.rect(GUTTER, top, width - GUTTER - MARGIN, LANE);
      pen.clip();
      this.#drawLane(pen, agent, top, hatch);
      pen.restore();
    });
    // The ruler stays in sight while the lanes scroll under it.
    const { scrollTop } = byId("lanes-box");
    pen.fillStyle = INK.back;
    pen.fillRect(0, scrollTop, width, RULER);
    this.axis.drawGrid(pen, scrollTop, RULER, true);
    this.axis.drawCursor(pen, height);
    this.#showLegend();
  }

  /** @param {CanvasRenderingContext2D} pen @param {Agent} agent @param {number} top @param {CanvasPattern} hatch */
  #drawLane(pen, agent, top, hatch) {
    const { recording, channel, from, to } = this.view;
    const place = this.axis.placer();
    const spans = agent.spans.get(channel) ?? [];
    const marks = layOutMarks(this.#eventsInView(agent), place);
    const taken = marks.map(({ x }) => x).sort((a, b) => a - b);
    pen.fillStyle = INK.dim;
    if (!agent.decisions.length) pen.fillText("no decisions", GUTTER + 4, top + LANE / 2 + 0.5);
    for (const { t, end, action } of spans.slice(Math.max(indexAt(spans, from), 0), indexAt(spans, to) + 1)) {
      if (action === null) continue;
      const look = recording.look(channel, action);
      const left = Math.max(place(t), GUTTER);
      const length = Math.max(place(Math.min(end, to)) - left, 1.5);
      for (const paint of look.hatched ? [look.colour, hatch] : [look.colour]) {
        pen.fillStyle = paint;
        pen.fillRect(left, top + 2, length, LANE - 4);
      }
      pen.fillStyle = look.label;
      const at =
        length > 24 ? clearPlace(left, left + length, pen.measureText(action).width, taken) : undefined;
      if (at !== undefined) pen.fillText(action, at, top + LANE / 2 + 0.5);
    }
    for (const { event, x, y } of marks) drawMark(pen, event.event, x, top + LANE / 2 + y);
    const lit = (this.view.marks.get(agent.id) ?? []).map(({ t }) => place(t));
    pen.fillStyle = INK.back;
    for (const x of lit) pen.fillRect(x - 2, top + 1, 4, LANE - 2);
    pen.fillStyle = INK.lit;
    for (const x of lit) pen.fillRect(x - 1, top + 1, 2, LANE - 2);
  }

  /** Scrolls to a newly chosen agent's lane. */
  #reveal() {
    const { agentId, large } = this.view;
    if (this.#revealed === `${agentId} ${large}`) return;
    this.#revealed = `${agentId} ${large}`;
    const box = byId("lanes-box");
    const top = this.#shown.findIndex(({ id }) => id === agentId) * LANE;
    box.scrollTop = clamp(box.scrollTop, top + RULER + LANE + 4 - box.clientHeight, top);
  }

  #showLegend() {
    const { recording, channel } = this.view;
    if (this.#legendChannel === channel) return;
    this.#legendChannel = channel;
    const winners = new Set(
      this.agents.flatMap(({ spans }) => spans.get(channel) ?? []).map((span) => span.action),
    );
    const actions = (recording.channels.get(channel) ?? []).filter((action) => winners.has(action));
    const marks = [...MARKS].filter(([kind]) => recording.events.some(({ event }) => event === kind));
    fill(byId("legend"), [
      ...actions.map((action) => h("span", swatch(recording.look(channel, action)), h("b", action))),
      ...marks.map(([kind, { glyph, colour }]) => {
        const mark = h("b", glyph);
        mark.style.color = colour;
        return h("span", mark, kind);
      }),
    ]);
  }
}
