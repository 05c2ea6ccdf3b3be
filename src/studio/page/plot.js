/** @file A node's score against its input, with handles to drag, over a histogram of what the input really was. */

import { clamp, h, svg } from "inspector/dom.js";
import { amount } from "inspector/words.js";
import { roundTo, stepFor } from "./controls.js";
import { curveKindOf, editCurve } from "./edits.js";
import { curveOf, handlesOf, pointsOf, withNewPoint } from "./handles.js";

/** @import { Slot } from "./edits.js" */
/** @import { NodeNumbers } from "./numbers.js" */

/**
 * Something to drag, in pixels.
 * @typedef {object} Grip
 * @property {string} id
 * @property {string} label
 * @property {number} value
 * @property {[number, number]} at
 * @property {SVGElement[]} parts drawn round its place
 * @property {(x: number, y: number) => [Slot, number][]} moveTo
 * @property {[number, number]} stride of an arrow key
 * @property {() => void} [remove]
 */

const EDGE = { left: 30, right: 12, top: 12, bottom: 42 };
const BINS = 48;
const SAMPLES = 240;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Record<string, string | number>} attributes @param {string} words */
function text(attributes, words) {
  const element = svg("text", attributes);
  element.textContent = words;
  return element;
}

export class Plot {
  #back = svg("g", {});
  #front = svg("g", {});
  #picture = svg("svg", { role: "group", "aria-label": "The curve" }, this.#back, this.#front);
  #marker = svg("circle", { class: "now", r: 4 });
  element = h("div.plot", this.#picture);
  /** @type {NodeNumbers | undefined} */ #numbers;
  /** @type {number[]} What the input was, in rising order. */ #values = [];
  /** @type {[number, number] | undefined} The stretch of the input that is shown. */ #domain;
  #scores = [0, 1];
  /** @type {Map<string, Grip>} */ #grips = new Map();
  /** @type {number | undefined} */ #now;
  /** @type {ReturnType<NodeNumbers["begin"]> | undefined} */ #gesture;
  #size = [0, 0];
  showsAll = false;

  constructor() {
    this.#picture.append(this.#marker);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.draw();
    }).observe(this.element);
    this.#picture.addEventListener("dblclick", (event) => {
      const { left, top } = this.#picture.getBoundingClientRect();
      if (!this.#front.contains(/** @type {Node} */ (event.target)))
        this.addPoint(this.#toCurve(event.clientX - left, event.clientY - top));
    });
  }

  /** @param {NodeNumbers} numbers @param {boolean} isAnother node than before */
  setNode(numbers, isAnother) {
    this.#numbers = numbers;
    if (isAnother) [this.#values, this.#domain, this.#now] = [[], undefined, undefined];
  }

  /** @param {number[]} values */
  setValues(values) {
    if (!this.#values.length && !this.#gesture) this.#domain = undefined;
    this.#values = [...Float64Array.from(values).sort()];
    this.draw();
  }

  /** @param {boolean} all */
  showAll(all) {
    [this.showsAll, this.#domain] = [all, undefined];
    this.draw();
  }

  /** Marks what the chosen racer reads at present. @param {number | undefined} value */
  setNow(value) {
    this.#now = value;
    this.#marker.setAttribute("visibility", value === undefined || !this.#domain ? "hidden" : "visible");
    if (value === undefined || !this.#domain) return;
    const [from, to] = this.#range;
    const [, y] = this.#fromCurve(0, curveOf(this.#node)((value - from) / (to - from)));
    this.#marker.setAttribute("transform", `translate(${this.#across(clamp(value, ...this.#domain))} ${y})`);
  }

  /** @param {[number, number]} [at] */
  addPoint(at) {
    const { subject, indices, description } = this.#node;
    const curve = withNewPoint(this.#node, curveKindOf(description, indices.node), at);
    if (curve) subject.change((file, described) => editCurve(described, file, indices, () => curve));
  }

  // ---- Places ----

  get #node() {
    return /** @type {NodeNumbers} */ (this.#numbers);
  }

  get #range() {
    return this.#node.values("range");
  }

  get #box() {
    const [width, height] = this.#size;
    return { left: EDGE.left, right: width - EDGE.right, top: EDGE.top, bottom: height - EDGE.bottom };
  }

  /** Units of the input in a pixel. */
  get #grain() {
    const [low, high] = this.#domain ?? [0, 1];
    return (high - low) / (this.#box.right - this.#box.left);
  }

  /** @param {number} value of the input */
  #across(value) {
    return EDGE.left + (value - (this.#domain?.[0] ?? 0)) / this.#grain;
  }

  /** @param {number} x */
  #valueAt(x) {
    return (this.#domain?.[0] ?? 0) + (x - EDGE.left) * this.#grain;
  }

  /** @param {number} score */
  #up(score) {
    const [{ top, bottom }, [least, most]] = [this.#box, this.#scores];
    return bottom - ((score - least) / (most - least)) * (bottom - top);
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  #fromCurve(x, y) {
    const [[from, to], [low, high]] = [this.#range, this.#node.values("to")];
    return [this.#across(from + x * (to - from)), this.#up(low + y * (high - low))];
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  #toCurve(x, y) {
    const [[left, bottom], [right, top]] = [this.#fromCurve(0, 0), this.#fromCurve(1, 1)];
    return [(x - left) / (right - left), (y - bottom) / (top - bottom || -1)];
  }

  /** The range with room to drag it, and more on a side where the input often is. @returns {[number, number]} */
  #chooseDomain() {
    const low = Math.min(...this.#range);
    const span = Math.max(...this.#range) - low || 1; // parameters can bring the two ends together
    const high = low + span;
    const finite = this.#values.filter((value) => Math.abs(value) < 1e9);
    const share = (/** @type {number} */ part) => finite[Math.floor(part * (finite.length - 1))];
    const [first, last] = [share(0.01) ?? low, share(0.99) ?? high];
    const reach = this.showsAll || first > high + span || last < low - span ? Infinity : span;
    const [from, to] = [
      Math.min(low, Math.max(first, low - reach)),
      Math.max(high, Math.min(last, high + reach)),
    ];
    return [Math.min(from, low - 0.15 * (to - from)), Math.max(to, high + 0.15 * (to - from))];
  }

  // ---- Drawing ----

  draw() {
    if (!this.#numbers || !this.#size[0]) return;
    const curve = curveOf(this.#numbers);
    const [low, high] = this.#numbers.values("to");
    const heights = Array.from({ length: SAMPLES + 1 }, (_, i) => curve(i / SAMPLES));
    // The axes hold still during a drag.
    const [from, to] = this.#domain ?? [Infinity, -Infinity];
    if (!this.#gesture) {
      if (this.#range.some((end) => end < from || end > to)) this.#domain = this.#chooseDomain();
      const scores = heights.map((y) => low + y * (high - low));
      this.#scores = [Math.min(0, ...scores), Math.max(1, ...scores)];
    }
    const { left, right } = this.#box;
    const points = heights.map((y, i) => this.#fromCurve(i / SAMPLES, y)).sort((a, b) => a[0] - b[0]);
    const line = [[left, points[0][1]], ...points, [right, points[SAMPLES][1]]].map(
      ([x, y]) => `${clamp(x, left, right)},${y}`,
    );
    this.#back.replaceChildren(
      ...this.#axes(),
      ...this.#histogram(),
      svg("polyline", { class: "score", points: line.join(" ") }),
    );
    this.#placeGrips([...this.#rangeGrips(curve), ...this.#curveGrips(curve)]);
    this.setNow(this.#now);
  }

  #axes() {
    const { left, right, top, bottom } = this.#box;
    const [from, to] = [this.#valueAt(left), this.#valueAt(right)];
    const decade = 10 ** Math.floor(Math.log10(46 * this.#grain));
    const tick = decade * ([1, 2, 5].find((n) => n * decade >= 46 * this.#grain) ?? 10);
    const ticks = Array.from({ length: Math.floor(to / tick) - Math.ceil(from / tick) + 1 }, (_, i) =>
      roundTo((Math.ceil(from / tick) + i) * tick, tick),
    );
    const ends = this.#range.map((end) => clamp(this.#across(end), left, right));
    return [
      svg("rect", {
        class: "band",
        x: Math.min(...ends),
        y: top,
        width: Math.abs(ends[1] - ends[0]),
        height: bottom - top,
      }),
      ...ticks.map((value) => text({ class: "tick", x: this.#across(value), y: bottom + 13 }, amount(value))),
      ...[...new Set([0, 0.5, 1, ...this.#scores])].flatMap((score) => [
        svg("line", { class: "rule", x1: left, x2: right, y1: this.#up(score), y2: this.#up(score) }),
        text({ class: "level", x: left - 6, y: this.#up(score) + 3 }, amount(roundTo(score, 0.01))),
      ]),
    ];
  }

  #histogram() {
    const { left, right, top, bottom } = this.#box;
    const [from, to] = [this.#valueAt(left), this.#valueAt(right)];
    const counts = new Array(BINS).fill(0);
    const beyond = [0, 0];
    for (const value of this.#values) {
      if (value < from || value > to) beyond[Number(value > to)]++;
      else counts[Math.min(Math.floor(((value - from) / (to - from)) * BINS), BINS - 1)]++;
    }
    const [width, tallest] = [(right - left) / BINS, Math.max(1, ...counts)];
    // By the square root, or one common value would flatten all the rest.
    const bars = counts.map((count, i) => {
      const height = 0.8 * (bottom - top) * Math.sqrt(count / tallest);
      return svg("rect", {
        class: "bin",
        x: left + i * width,
        y: bottom - height,
        width: Math.max(width - 1, 1),
        height,
      });
    });
    const [under, over] = beyond.map((count) => Math.round((100 * count) / this.#values.length));
    return [
      ...bars,
      text({ class: "beyond", x: left + 2, y: top + 24 }, under ? `◂ ${under}%` : ""),
      text({ class: "beyond end", x: right - 2, y: top + 24 }, over ? `${over}% ▸` : ""),
    ];
  }

  /** @param {(x: number) => number} curve @returns {Grip[]} */
  #rangeGrips(curve) {
    const { left, right, top, bottom } = this.#box;
    const step = stepFor(this.#grain * (right - left));
    const places = this.#range.map((value) => clamp(this.#across(value), left, right));
    const hasPoints = curveKindOf(this.#node.description, this.#node.indices.node).pointSize > 0;
    return this.#range.map((value, index) => {
      /** @type {Slot} */
      const slot = { key: "range", index };
      const param = this.#node.paramName(slot);
      const words = param ? `$${param.slice(0, 14)} ${amount(value)}` : amount(value);
      const width = 14 + 6.6 * words.length;
      // The two tags lean apart, so that they cannot cover each other.
      const leans = Math.abs(places[1] - places[0]) < 120 ? Math.sign(places[index] - places[1 - index]) : 0;
      const middle =
        clamp(places[index] + leans * (width / 2 - 4), width / 2, this.#size[0] - width / 2) - places[index];
      const parts = [
        svg("rect", { class: "reach", x: -7, y: top, width: 14, height: bottom - top + 20 }),
        svg("line", { y1: top, y2: bottom + 20 }),
        svg("rect", { class: "tag", x: middle - width / 2, y: bottom + 19, width, height: 19, rx: 9.5 }),
        text({ x: middle, y: bottom + 32.5 }, words),
        ...(hasPoints ? [] : [svg("circle", { r: 6, cy: this.#fromCurve(index, curve(index))[1] })]),
      ];
      return {
        id: `range ${index}`,
        label: index ? "End of the range" : "Start of the range",
        value,
        at: [places[index], 0],
        parts,
        stride: [Math.max(step, roundTo(2 * this.#grain, step)) / this.#grain, 0],
        moveTo: (x) => [[slot, roundTo(this.#valueAt(x), step)]],
      };
    });
  }

  /** @param {(x: number) => number} curve @returns {Grip[]} */
  #curveGrips(curve) {
    const { subject, indices, description } = this.#node;
    const kind = curveKindOf(description, indices.node);
    const [origin, hundredth] = [this.#fromCurve(0, 0), this.#fromCurve(0.01, 0.01)];
    const { left, right } = this.#box;
    return handlesOf(kind, this.#node.values("curve"), curve).map(
      ({ id, label, at, anchor, point, moveTo }) => {
        const [x, y] = this.#fromCurve(...at);
        const arms = (anchor ? [this.#fromCurve(...anchor)] : []).map(([ax, ay]) =>
          svg("line", { x2: ax - x, y2: ay - y }),
        );
        const remove = () => {
          const points = pointsOf(this.#node, kind).filter((_, i) => i !== point);
          if (points.length > 1)
            subject.change((file, described) =>
              editCurve(described, file, indices, () => ({ [kind.name]: points })),
            );
        };
        return {
          id,
          label: `${label}, at ${amount(at[0])} and ${amount(at[1])}`,
          value: at[1],
          at: [clamp(x, left, right), y],
          parts: [
            ...arms,
            svg("circle", { class: "reach", r: 12 }),
            svg("circle", anchor ? { class: "slope", r: 4 } : { r: 6 }),
          ],
          stride: [Math.abs(hundredth[0] - origin[0]), Math.abs(hundredth[1] - origin[1])],
          moveTo: (toX, toY) => moveTo(...this.#toCurve(toX, toY)),
          remove: point === undefined ? undefined : remove,
        };
      },
    );
  }

  // ---- Dragging ----

  /** A grip's element lasts from one drawing to the next, with the focus and the pointer. @param {Grip[]} grips */
  #placeGrips(grips) {
    this.#grips = new Map(grips.map((grip) => [grip.id, grip]));
    const elements = new Map(
      [...this.#front.children].map((each) => [each.getAttribute("data-grip") ?? "", each]),
    );
    for (const [id, element] of elements) {
      if (!this.#grips.has(id)) element.remove();
    }
    for (const { id, label, value, at, parts } of grips) {
      const element = elements.get(id) ?? this.#front.appendChild(this.#makeGrip(id));
      element.setAttribute("transform", `translate(${at[0]} ${at[1]})`);
      element.setAttribute("aria-label", label);
      element.setAttribute("aria-valuenow", String(value));
      element.replaceChildren(...parts);
    }
  }

  /** @param {string} id @param {number} x @param {number} y */
  #move(id, x, y) {
    const changes = this.#grips.get(id)?.moveTo(x, y);
    if (changes?.every(([, value]) => Number.isFinite(value)))
      (this.#gesture ??= this.#node.begin()).move(changes);
  }

  #release() {
    this.#gesture?.end();
    this.#gesture = undefined;
  }

  /** @param {string} id */
  #makeGrip(id) {
    const kind = id.startsWith("range") ? "grip end" : "grip";
    const element = svg("g", { class: kind, "data-grip": id, tabindex: 0, role: "slider" });
    let offset = [0, 0];
    element.addEventListener("pointerdown", (event) => {
      const [x, y] = this.#grips.get(id)?.at ?? [0, 0];
      offset = [x - event.clientX, y - event.clientY];
      if (event.button === 0) element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (element.hasPointerCapture(pointerId)) this.#move(id, clientX + offset[0], clientY + offset[1]);
    });
    element.addEventListener("keydown", (event) => this.#press(id, event));
    element.addEventListener("dblclick", () => this.#grips.get(id)?.remove?.());
    for (const type of ["lostpointercapture", "keyup", "blur"])
      element.addEventListener(type, () => this.#release());
    return element;
  }

  /** @param {string} id @param {KeyboardEvent} event */
  #press(id, event) {
    const [grip, way] = [this.#grips.get(id), ARROWS[event.key]];
    if (event.key === "Delete" || event.key === "Backspace") grip?.remove?.();
    if (!grip || !way) return;
    event.preventDefault();
    const [x, y] = grip.at.map((place, i) => place + way[i] * grip.stride[i] * (event.shiftKey ? 10 : 1));
    this.#move(id, x, y);
  }
}
