/** @file Where one road passes over another. */

/** @import { Ribbon } from "inspector/types.js" */

/** A road passes over another when it is this much higher, in its own widths. Less is a junction. */
const CLEARANCE = 0.12;
/** A deck runs on this far past the edges that it crosses, in the road's widths. */
const OVERHANG = 0.4;
const CELLS = 64; // across the track, in the grid that finds the crossings

/** @typedef {{ribbon: Ribbon, index: number, from: number[], to: number[]}} Edge one straight piece of a road's edge */
/** @typedef {{left: number[], right: number[], height: number}} Deck */

/** @param {number[]} points @param {number} at the index of a point, or a place between two */
function pointAt(points, at) {
  const index = Math.min(Math.floor(at), points.length / 3 - 2);
  return [0, 1, 2].map((axis) => {
    const [from, to] = [points[3 * index + axis], points[3 * index + 3 + axis]];
    return from + (to - from) * (at - index);
  });
}

/** @param {number[]} a @param {number[]} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The groups of edges that share a cell of a grid. @param {Ribbon[]} ribbons @param {number} cell its side, in m */
function neighbourhoods(ribbons, cell) {
  /** @type {Map<string, Edge[]>} */
  const cells = new Map();
  const add = (/** @type {Edge} */ edge) => {
    const [xs, ys] = [0, 1].map((axis) => [edge.from, edge.to].map((end) => Math.floor(end[axis] / cell)));
    for (let x = Math.min(...xs); x <= Math.max(...xs); x++) {
      for (let y = Math.min(...ys); y <= Math.max(...ys); y++) {
        if (!cells.get(`${x} ${y}`)?.push(edge)) cells.set(`${x} ${y}`, [edge]);
      }
    }
  };
  for (const ribbon of ribbons) {
    for (const side of [ribbon.left, ribbon.right]) {
      for (let index = 0; index < side.length / 3 - 1; index++)
        add({ ribbon, index, from: pointAt(side, index), to: pointAt(side, index + 1) });
    }
  }
  return cells.values();
}

/** Where along its ribbon an edge passes over another, if it does. @param {Edge} upper @param {Edge} lower */
function crossing({ ribbon, index, from: a, to: b }, { from: c, to: d }) {
  const across = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0]);
  const along = ((c[0] - a[0]) * (d[1] - c[1]) - (c[1] - a[1]) * (d[0] - c[0])) / across;
  const under = ((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0])) / across;
  if (!(along >= 0 && along <= 1 && under >= 0 && under <= 1)) return undefined;
  const rise = a[2] + (b[2] - a[2]) * along - (c[2] + (d[2] - c[2]) * under);
  return rise > CLEARANCE * widthAt(ribbon, index + along) ? index + along : undefined;
}

/** @param {Ribbon} ribbon @param {number} at */
function widthAt({ left, right }, at) {
  return distance(pointAt(left, at), pointAt(right, at));
}

/** The place that is some metres further along a ribbon, or back. @param {Ribbon} ribbon @param {number} at @param {number} metres */
function advance({ left }, at, metres) {
  const last = left.length / 3 - 1;
  let rest = Math.abs(metres);
  while (metres > 0 ? at < last : at > 0) {
    const next = metres > 0 ? Math.floor(at) + 1 : Math.ceil(at) - 1;
    const length = distance(pointAt(left, at), pointAt(left, next));
    if (length > rest) return at + ((next - at) * rest) / length;
    [at, rest] = [next, rest - length];
  }
  return at;
}

/** @param {Ribbon} ribbon @param {number[]} places where its edges pass over others @returns {Deck[]} */
function decksOf(ribbon, places) {
  /** @type {{from: number, to: number, reach: number}[]} */
  const stretches = [];
  for (const at of places.sort((a, b) => a - b)) {
    const [width, open] = [widthAt(ribbon, at), stretches.at(-1)];
    // Between the two edges of the road below there is no crossing, so those within a few widths are one deck.
    const end = { to: advance(ribbon, at, OVERHANG * width), reach: advance(ribbon, at, 4 * width) };
    if (open && at <= open.reach) Object.assign(open, end);
    else stretches.push({ from: advance(ribbon, at, -OVERHANG * width), ...end });
  }
  return stretches.map(({ from, to }) => {
    const between = Array.from(
      { length: Math.ceil(to) - Math.floor(from) - 1 },
      (_, i) => Math.floor(from) + 1 + i,
    );
    const [left, right] = [ribbon.left, ribbon.right].map((side) =>
      [from, ...between, to].flatMap((at) => pointAt(side, at)),
    );
    return { left, right, height: pointAt(ribbon.left, (from + to) / 2)[2] };
  });
}

/** The stretches of road that pass over another, the lowest first. @param {Ribbon[]} ribbons @param {number} extent of the track, in m */
export function findDecks(ribbons, extent) {
  const places = new Map(ribbons.map((ribbon) => [ribbon, /** @type {number[]} */ ([])]));
  for (const edges of neighbourhoods(ribbons, extent / CELLS)) {
    for (const upper of edges) {
      for (const lower of edges) {
        const at = crossing(upper, lower);
        if (at !== undefined) places.get(upper.ribbon)?.push(at);
      }
    }
  }
  return [...places].flatMap(([ribbon, each]) => decksOf(ribbon, each)).sort((a, b) => a.height - b.height);
}
