/** @file The points of a YAML track, and edits that move or widen one. */

import { roundTo } from "./controls.js";
import { put, read } from "./splice.js";

/** @import { Path } from "./types.js" */

/**
 * @typedef {object} Point
 * @property {Path} path
 * @property {string} label
 * @property {[number, number]} at
 * @property {[number, number]} left of length 1, across the road
 * @property {[number, number]} widths to the left and to the right
 * @property {any} given as the file has it
 */

/** @param {any} given @returns {[number, number]} */
function placeOf(given) {
  const at = Array.isArray(given) ? given : given?.at;
  return [Number(at?.[0]), Number(at?.[1])];
}

/** @param {any} road @param {Path} path @param {string} name @param {number} width @param {boolean} closed @returns {Point[]} */
function pointsOfRoad(road, path, name, width, closed) {
  /** @type {any[]} */
  const all = Array.isArray(road?.points) ? road.points : [];
  const places = all.map(placeOf);
  return all.map((given, i) => {
    const [before, after] = [i - 1, i + 1].map(
      (n) => places[closed ? (n + all.length) % all.length : n] ?? places[i],
    );
    // The neighbours count alike, however far off they are.
    const towards = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
      [0, 1].map((k) => (b[k] - a[k]) / (Math.hypot(b[0] - a[0], b[1] - a[1]) || 1));
    const [into, out] = [towards(before, places[i]), towards(places[i], after)];
    const heading = Math.atan2(into[1] + out[1], into[0] + out[0]);
    const half = Number(given?.width ?? road.width ?? width) / 2;
    return {
      path: [...path, "points", i],
      label: `${name} ${i}${given?.name ? `: ${given.name}` : ""}`,
      at: places[i],
      left: [-Math.sin(heading), Math.cos(heading)],
      widths: [Number(given?.left ?? half), Number(given?.right ?? half)],
      given,
    };
  });
}

/** Undefined if the text is not YAML. @param {string} text @returns {Point[] | undefined} */
export function pointsOfTrack(text) {
  const track = read(text);
  if (!track) return undefined;
  /** @type {any[]} */
  const branches = Array.isArray(track.branches) ? track.branches : [];
  return [
    ...pointsOfRoad(track, [], "Point", track.width, track.closed !== false),
    ...branches.flatMap((road, i) =>
      pointsOfRoad(road, ["branches", i], `${road?.name ?? `Branch ${i + 1}`}, point`, track.width, false),
    ),
  ].filter(({ at }) => at.every(Number.isFinite));
}

/** @param {string} text @param {Point} point @param {[number, number]} to */
export function movePoint(text, { path, at, given }, to) {
  const list = Array.isArray(given) ? path : [...path, "at"];
  return to.reduce((result, value, i) => (value === at[i] ? result : put(result, [...list, i], value)), text);
}

/** Sets a point's `width`, `left` or `right`. @param {string} text @param {Point} point @param {string} key @param {number} value */
export function setWidth(text, { path, given }, key, value) {
  return Array.isArray(given)
    ? put(text, path, { at: given, [key]: value })
    : put(text, [...path, key], value);
}

/** Whether the file gives the point's two sides apart. @param {Point} point */
export function hasSides({ given }) {
  return given.left !== undefined || given.right !== undefined;
}

/** Puts one edge at a distance from the point. The other follows, unless it has a key of its own. @param {string} text @param {Point} point @param {number} side 0 for the left @param {number} distance @param {number} step */
export function moveEdge(text, point, side, distance, step) {
  const [key, value] = hasSides(point) ? [side ? "right" : "left", distance] : ["width", 2 * distance];
  return setWidth(text, point, key, Math.max(roundTo(value, step), step));
}
