/** @file What can be dragged on a curve. Places here are the curve's own: 0 to 1 across its range, and upwards. */

import { clamp } from "inspector/dom.js";
import { roundTo } from "./controls.js";
import { written } from "./edits.js";

/** @import { Slot } from "./edits.js" */
/** @import { NodeNumbers } from "./numbers.js" */
/** @import { CurveKind, Plain } from "./types.js" */

/**
 * @typedef {object} Handle
 * @property {string} id
 * @property {string} label
 * @property {[number, number]} at
 * @property {[number, number]} [anchor] the point whose slope it sets
 * @property {number} [point] its index, if it is one that can be removed
 * @property {(x: number, y: number) => [Slot, number][]} moveTo
 */

const STEP = 0.01;
const ARM = 0.14; // from a point to the handle of its slope
const HALF_HEIGHT = Math.sqrt(2 * Math.LN2); // standard deviations out, a bell is half as high

/** @param {number} index @param {number} value @returns {[Slot, number]} */
function set(index, value) {
  return [{ key: "curve", index }, roundTo(value, STEP)];
}

/** @param {number[]} numbers @param {number} size of a point @returns {Handle[]} */
function pointHandles(numbers, size) {
  const count = numbers.length / size;
  return Array.from({ length: count }, (_, point) => {
    const at = point * size;
    const [x, y] = [numbers[at], numbers[at + 1]];
    // The loader wants x to rise, so a point stays between its neighbours.
    const least = point > 0 ? numbers[at - size] + STEP : Math.min(0, x);
    const most = point < count - 1 ? numbers[at + size] - STEP : Math.max(1, x);
    /** @type {Handle} */
    const handle = {
      id: `point ${point}`,
      label: `Point ${point + 1}`,
      at: [x, y],
      point,
      moveTo: (toX, toY) => [
        ...(least < most ? [set(at, clamp(toX, least, most))] : []),
        set(at + 1, Math.max(toY, Math.min(0, y))),
      ],
    };
    const sides = size < 4 ? [] : [...(point > 0 ? [-1] : []), ...(point < count - 1 ? [1] : [])];
    return [handle, ...sides.map((side) => slopeHandle(handle, at + (side < 0 ? 2 : 3), side, numbers))];
  }).flat();
}

/** @param {Handle} point @param {number} index of the slope @param {number} side @param {number[]} numbers @returns {Handle} */
function slopeHandle({ id, label, at: [x, y] }, index, side, numbers) {
  const run = (side * ARM) / Math.max(1, Math.hypot(1, numbers[index]) / 2);
  const name = side < 0 ? "left" : "right";
  return {
    id: `${id} ${name}`,
    label: `${label}'s ${name} slope`,
    at: [x + run, y + run * numbers[index]],
    anchor: [x, y],
    moveTo: (toX, toY) => [set(index, (toY - y) / (side * Math.max(side * (toX - x), STEP)))],
  };
}

/** @param {string} label @param {number} x @param {number} y @param {Handle["moveTo"]} moveTo @returns {Handle} */
function handle(label, x, y, moveTo) {
  return { id: label, label, at: [x, y], moveTo };
}

/** Curves that are not here have only their sliders. @type {Record<string, (numbers: number[], curve: (x: number) => number) => Handle[]>} */
const SHAPERS = {
  step: ([at]) => [handle("at", at, 0.5, (x) => [set(0, clamp(x, 0, 1))])],
  power: ([exponent]) => [
    handle("exponent", 0.5, 0.5 ** exponent, (_, y) => [
      set(0, Math.log(clamp(y, 0.001, 0.99)) / Math.log(0.5)),
    ]),
  ],
  exponential: ([rate]) => [
    handle("rate", 0.5, 1 / (1 + Math.exp(rate / 2)), (_, y) => [
      set(0, 2 * Math.log(1 / clamp(y, 0.001, 0.999) - 1)),
    ]),
  ],
  logistic: ([midpoint, steepness], curve) => [
    handle("midpoint", midpoint, curve(midpoint), (x) => [set(0, clamp(x, 0, 1))]),
    handle("steepness", midpoint + 2 / steepness, curve(midpoint + 2 / steepness), (x) => [
      set(1, 2 / Math.max(x - midpoint, STEP)),
    ]),
  ],
  bell: ([centre, width]) => [
    handle("centre", centre, 1, (x) => [set(0, clamp(x, 0, 1))]),
    handle("width", centre + HALF_HEIGHT * width, 0.5, (x) => [
      set(1, Math.max((x - centre) / HALF_HEIGHT, STEP)),
    ]),
  ],
};

/** @param {CurveKind} kind @param {number[]} numbers @param {(x: number) => number} curve */
export function handlesOf(kind, numbers, curve) {
  return kind.pointSize
    ? pointHandles(numbers, kind.pointSize)
    : (SHAPERS[kind.name]?.(numbers, curve) ?? []);
}

/** The node's curve at x, from the engine's samples. @param {NodeNumbers} numbers */
export function curveOf({ description, indices }) {
  const samples = description.shapes[indices.node];
  return (/** @type {number} */ x) => {
    const place = clamp(x, 0, 1) * (samples.length - 1);
    const below = Math.floor(place);
    if (!samples.length) return clamp(x, 0, 1);
    return samples[below] + (place - below) * ((samples[below + 1] ?? 0) - samples[below]);
  };
}

/** Points that follow the present curve, as a file would have them. @param {NodeNumbers} numbers @param {CurveKind} kind that it has @returns {Plain[][]} */
export function pointsOf(numbers, kind) {
  const given = numbers.node.curve?.numbers ?? [];
  if (kind.pointSize) {
    const all = given.map((number) => written(numbers.description, number));
    return Array.from({ length: all.length / kind.pointSize }, (_, i) =>
      all.slice(i * kind.pointSize, (i + 1) * kind.pointSize),
    );
  }
  const curve = curveOf(numbers);
  const xs = kind.name === "linear" ? [0, 1] : [0, 0.25, 0.75, 1];
  return xs.map((x) => [x, roundTo(curve(x), STEP)]);
}

/**
 * The curve with one more point, in the widest gap unless a place is given.
 * @param {NodeNumbers} numbers @param {CurveKind} kind @param {[number, number]} [at] @returns {Plain | undefined}
 */
export function withNewPoint(numbers, kind, at) {
  const points = pointsOf(numbers, kind);
  const xs = points.map(([x], i) =>
    kind.pointSize ? numbers.values("curve")[i * kind.pointSize] : Number(x),
  );
  const gaps = [0, ...xs].map((x, i) => [(xs[i] ?? 1) - x, x]).sort((a, b) => b[0] - a[0]);
  const x = roundTo(at ? clamp(at[0], 0, 1) : gaps[0][1] + gaps[0][0] / 2, STEP);
  if (xs.includes(x)) return undefined;
  const y = roundTo(Math.max(at ? at[1] : curveOf(numbers)(x), 0), STEP);
  points.splice(xs.filter((each) => each < x).length, 0, [x, y]);
  return { [kind.pointSize ? kind.name : "points"]: points };
}

/** The present curve as points of another size, which for 4 have its slopes too. @param {NodeNumbers} numbers @param {CurveKind} kind that it has @param {number} size */
export function asPoints(numbers, kind, size) {
  const curve = curveOf(numbers);
  const slope = (/** @type {number} */ from, /** @type {number} */ to) =>
    roundTo((curve(to) - curve(from)) / STEP, 0.1);
  return pointsOf(numbers, kind).map(([x, y]) =>
    size === 4 && typeof x === "number" ? [x, y, slope(x - STEP, x), slope(x, x + STEP)] : [x, y],
  );
}
