/** @file Colours and marks. No meaning rests on hue alone: each also has a label, a hatch or a shape. */

import { h } from "inspector/dom.js";

export const INK = {
  text: "#e3e9f1",
  dim: "#93a1b5",
  grid: "#1f2835",
  back: "#0d1117",
  accent: "#56b4e9",
  bad: "#ff8a5c",
  lit: "#ff5cf0",
};

/** A quiet slate for the first action, then Okabe and Ito's colour-blind-safe set, and white. */
const COLOURS = [
  "#5b6c86",
  "#e69f00",
  "#56b4e9",
  "#009e73",
  "#f0e442",
  "#cc79a7",
  "#d55e00",
  "#1f7fd0",
  "#e8e8e8",
];
const DASHES = [[], [5, 3], [1.5, 3]];

/** @typedef {{colour: string, hatched: boolean, dash: number[], label: string}} Look */

/** @param {number} index of an action in its channel @returns {Look} */
export function lookOf(index) {
  const round = Math.floor(index / COLOURS.length);
  const colour = COLOURS[index % COLOURS.length];
  return {
    colour,
    hatched: round > 0,
    dash: DASHES[round % DASHES.length],
    label: index % COLOURS.length ? "#06121c" : "#fff",
  };
}

/** @param {Look} look */
export function swatch(look) {
  const element = h(look.hatched ? "i.swatch.hatched" : "i.swatch");
  element.style.backgroundColor = look.colour;
  return element;
}

/** @param {CanvasRenderingContext2D} pen */
export function hatching(pen) {
  const tile = new OffscreenCanvas(6, 6);
  const ink = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext("2d"));
  ink.strokeStyle = "#0007";
  ink.lineWidth = 1.6;
  ink.stroke(new Path2D("M-1 7L7 -1M-1 1L1 -1M5 7L7 5"));
  return /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
}

/** @type {Map<string, {glyph: string, colour: string, shape: Path2D, grave?: boolean}>} Nothing covers a grave one. */
export const MARKS = new Map([
  [
    "contact",
    {
      glyph: "✕",
      grave: true,
      colour: "#ff8a5c",
      shape: new Path2D("M-4-2.5l1.5-1.5L0-1.5L2.5-4L4-2.5L1.5 0L4 2.5L2.5 4L0 1.5L-2.5 4L-4 2.5L-1.5 0z"),
    },
  ],
  ["hit", { glyph: "▼", grave: true, colour: "#f0e442", shape: new Path2D("M-4-3.5H4L0 4z") }],
  [
    "recovery",
    {
      glyph: "○",
      colour: "#56b4e9",
      shape: new Path2D("M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0M-3 0a3 3 0 1 1 6 0a3 3 0 1 1-6 0"),
    },
  ],
  ["warp", { glyph: "■", grave: true, colour: "#ff9ad5", shape: new Path2D("M-3.5-3.5h7v7h-7z") }],
  ["item", { glyph: "◆", colour: "#ffffff", shape: new Path2D("M0-4L3.5 0L0 4L-3.5 0z") }],
  ["pickup", { glyph: "•", colour: "#b4c0d2", shape: new Path2D("M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0") }],
  ["lap", { glyph: "❘", colour: "#ffffff", shape: new Path2D("M-0.75-8h1.5v16h-1.5z") }],
  ["note", { glyph: "▲", grave: true, colour: "#aee0fd", shape: new Path2D("M-4 3.5H4L0-4z") }],
]);

/** @param {CanvasRenderingContext2D} pen @param {string} kind @param {number} x @param {number} y */
export function drawMark(pen, kind, x, y) {
  const mark = MARKS.get(kind);
  if (!mark) return;
  pen.translate(x, y);
  pen.lineWidth = 2;
  pen.strokeStyle = INK.back;
  pen.fillStyle = mark.colour;
  pen.stroke(mark.shape);
  pen.fill(mark.shape);
  pen.translate(-x, -y);
}
