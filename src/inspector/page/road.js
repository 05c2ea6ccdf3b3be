/** @file The parts of the map that never move, as paths in metres from the track's middle. */

import { findDecks } from "inspector/bridges.js";
import { INK } from "inspector/palette.js";

/** @import { Track } from "inspector/types.js" */

const INSET = 120; // pixels

/** A bridge: its shadow on the road below, and its parapets. @param {CanvasRenderingContext2D} pen @param {number} pixel @param {{edges: Path2D, surface: Path2D}} deck */
function drawDeck(pen, pixel, { edges, surface }) {
  [pen.strokeStyle, pen.lineWidth] = [INK.back, 10 * pixel];
  pen.stroke(edges);
  [pen.strokeStyle, pen.lineWidth] = ["#a9b7cb", 4 * pixel];
  pen.stroke(edges);
  pen.fillStyle = "#273142";
  pen.fill(surface);
}

export class Road {
  /** @param {Track} track @param {Map<number, number[]>} lines */
  constructor(track, lines) {
    this.track = track;
    const [low, high] = [
      [Infinity, Infinity],
      [-Infinity, -Infinity],
    ];
    for (const edge of track.ribbons.flatMap(({ left, right }) => [left, right])) {
      edge.forEach((value, i) => {
        if (i % 3 === 2) return;
        low[i % 3] = Math.min(low[i % 3], value);
        high[i % 3] = Math.max(high[i % 3], value);
      });
    }
    this.x = (low[0] + high[0]) / 2;
    this.y = (low[1] + high[1]) / 2;
    this.width = Math.max(high[0] - low[0], 1e-3);
    this.height = Math.max(high[1] - low[1], 1e-3);
    // The main road comes last, so that it covers the mouths of its branches.
    this.ribbons = track.ribbons.map((ribbon) => this.#shape(ribbon)).reverse();
    this.decks = findDecks(track.ribbons, Math.max(this.width, this.height)).map((deck) => this.#shape(deck));
    this.lines = new Map([...lines].map(([id, points]) => [id, this.#trace(new Path2D(), points)]));
  }

  /** @param {Path2D} path @param {number[]} points x, y and z of each @param {boolean} [backwards] */
  #trace(path, points, backwards = false) {
    for (let n = 0; n < points.length; n += 3) {
      const i = backwards ? points.length - 3 - n : n;
      path.lineTo(points[i] - this.x, points[i + 1] - this.y);
    }
    return path;
  }

  /** @param {{left: number[], right: number[]}} sides */
  #shape({ left, right }) {
    const edges = this.#trace(new Path2D(), left);
    edges.addPath(this.#trace(new Path2D(), right));
    return { edges, surface: this.#trace(this.#trace(new Path2D(), left), right, true) };
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} pixel in metres @param {number} [line] */
  draw(pen, pixel, line) {
    this.ribbons.forEach(({ edges, surface }, i) => {
      const main = i === this.ribbons.length - 1;
      pen.strokeStyle = main ? "#55657d" : "#6b6046";
      pen.lineWidth = 2.5 * pixel;
      pen.stroke(edges);
      pen.fillStyle = main ? "#1d2531" : "#211f1b";
      pen.fill(surface);
    });
    for (const deck of this.decks) drawDeck(pen, pixel, deck);
    const { left, right } = this.track.ribbons[0];
    pen.strokeStyle = INK.text;
    pen.lineWidth = 3 * pixel;
    pen.setLineDash([3 * pixel, 3 * pixel]);
    pen.stroke(this.#trace(new Path2D(), [...left.slice(0, 3), ...right.slice(0, 3)]));
    pen.setLineDash([]);

    pen.lineWidth = pixel;
    for (const { tag, at, radius } of this.track.spots) {
      const size = Math.max(radius * 0.7, 1.5 * pixel);
      pen.strokeStyle = tag.includes("boost") ? "#e69f00b0" : "#56b4e990";
      pen.strokeRect(at[0] - this.x - size, at[1] - this.y - size, 2 * size, 2 * size);
    }
    const path = this.lines.get(line ?? -1);
    pen.strokeStyle = "#56b4e966";
    if (path) pen.stroke(path);
  }

  /** A shut gate is solid, and an open one dotted. @param {CanvasRenderingContext2D} pen @param {number} pixel @param {boolean[]} shut */
  drawGates(pen, pixel, shut) {
    this.track.gates.forEach(({ across }, i) => {
      pen.strokeStyle = shut[i] ? "#ff8a5c" : INK.dim;
      pen.lineWidth = (shut[i] ? 4 : 1.5) * pixel;
      pen.setLineDash(shut[i] ? [] : [2 * pixel, 3 * pixel]);
      pen.stroke(this.#trace(new Path2D(), across));
    });
  }

  /**
   * The whole track in a corner, with a dot where the map looks.
   * @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height @param {{x: number, y: number}} at
   */
  drawInset(pen, width, height, at) {
    const scale = INSET / Math.max(this.width, this.height);
    const [across, down] = [this.width * scale + 20, this.height * scale + 20];
    pen.save();
    pen.translate(width - across / 2 - 10, height - down / 2 - 10);
    pen.fillStyle = "#141a23";
    pen.beginPath();
    pen.roundRect(-across / 2, -down / 2, across, down, 8);
    pen.fill();
    pen.clip();
    pen.scale(scale, -scale);
    pen.strokeStyle = "#55657d";
    pen.lineWidth = 1.5 / scale;
    for (const { edges } of this.ribbons) pen.stroke(edges);
    pen.fillStyle = INK.text;
    pen.beginPath();
    pen.arc(at.x - this.x, at.y - this.y, 3.5 / scale, 0, 2 * Math.PI);
    pen.fill();
    pen.restore();
  }
}
