/** @file The chosen agent's scores, speed, pedals and meters, on the timeline's axis. */

import { byId, surface } from "inspector/dom.js";
import { INK } from "inspector/palette.js";
import { entryAt, indexAt, isSpending } from "inspector/recording.js";
import { Axis, GUTTER, MARGIN } from "inspector/timeline.js";
import { amount, clock, score } from "inspector/words.js";

/** @import { Meter, Sample } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

/**
 * @typedef {object} Series
 * @property {(sample: Sample) => number | null | undefined} read null breaks the line; undefined skips the sample
 * @property {string} colour
 * @property {number[]} [dash]
 * @property {boolean} [filled]
 * @property {boolean} [unscaled] it is cut off at the top, and does not stretch the scale
 * @property {boolean} [quiet] its runs of zeros are left out, or every idle action would crowd the floor
 */
/** @typedef {{title: string, key: string[], share: number, series: Series[], least?: number[]}} Chart */

const LONGEST_TITLE = 14;

/** @type {Chart[]} */
const DRIVING = [
  {
    title: "Speed, m/s",
    key: ["wanted ┄"],
    share: 1,
    series: [
      { read: (sample) => sample.pose?.speed, colour: INK.text },
      { read: (sample) => sample.steering?.speed ?? null, colour: INK.accent, dash: [3, 3], unscaled: true },
    ],
  },
  {
    title: "Throttle ▴",
    key: ["brake ▾  steer ─"],
    share: 1,
    least: [-1, 1],
    series: [
      { read: (sample) => sample.controls?.throttle ?? 0, colour: "#009e7388", filled: true },
      { read: (sample) => -(sample.controls?.brake ?? 0), colour: "#d55e00cc", filled: true },
      { read: (sample) => sample.controls?.steer ?? null, colour: INK.text },
    ],
  },
];

/** Its level, over a band wherever its button is down. @param {Meter} meter @returns {Chart} */
function meterChart(meter) {
  return {
    title: meter.name.slice(0, LONGEST_TITLE),
    key: ["level ─  spent ▮"],
    share: 1,
    least: [0, meter.capacity],
    series: [
      {
        read: (sample) => (isSpending(sample, meter) ? meter.capacity : 0),
        colour: "#e69f0066",
        filled: true,
      },
      { read: (sample) => sample.meters?.[meter.name] ?? null, colour: INK.text },
    ],
  };
}

export class Charts {
  canvas = byId("charts");
  /** The lines change far less often than the cursor moves, so they are kept as a picture. */
  #picture = document.createElement("canvas");
  #pictured = "";

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    /** @type {Axis} */
    this.axis = new Axis(view, this.canvas, (event) => this.#describe(this.axis.timeAt(event.offsetX)));
  }

  load() {
    this.#pictured = "";
    byId("charts-box").style.setProperty("--meters", String(this.view.recording.header.meters?.length ?? 0));
  }

  /** @param {number} time @returns {string} */
  #describe(time) {
    const { agent, recording, channel } = this.view;
    const decision = entryAt(agent?.decisions ?? [], time);
    if (!decision) return clock(time);
    const { actions, channels } = recording.behaviourOf(decision);
    const scores = actions
      .map((action, i) => ({ action, value: decision.scores[i] ?? 0 }))
      .filter(({ action, value }) => value > 0 && channels[action.channel].name === channel)
      .sort((a, b) => b.value - a.value);
    return [
      clock(decision.t),
      ...scores.slice(0, 8).map(({ action, value }) => `${score(value)}  ${action.name}`),
    ].join("\n");
  }

  /** @returns {Chart} */
  #scoreChart() {
    const { recording, channel } = this.view;
    const series = (recording.channels.get(channel) ?? []).map((name) => {
      const indices = new Map(
        [...recording.behaviours].map(([id, { actions }]) => [
          id,
          actions.findIndex((action) => action.name === name),
        ]),
      );
      /** @type {Series["read"]} */
      const read = (sample) => {
        if (sample.type === "pose") return sample.player ? null : undefined;
        return sample.scores[indices.get(sample.behaviour) ?? -1] ?? null;
      };
      return { read, quiet: true, ...recording.look(channel, name) };
    });
    return { title: "Scores", key: [], share: 2.2, series };
  }

  draw() {
    const { agent, recording, channel, from, to } = this.view;
    const { pen, width, height } = surface(this.canvas);
    const wanted = [agent?.id, from, to, width, height, devicePixelRatio, channel].join();
    if (!width || !height) return;
    if (wanted === this.#pictured) pen.drawImage(this.#picture, 0, 0, width, height);
    else {
      const all = agent?.samples ?? [];
      const samples = all.slice(Math.max(indexAt(all, from), 0), indexAt(all, to) + 2);
      const { track, meters = [] } = recording.header;
      const charts = [this.#scoreChart(), ...(track ? DRIVING : []), ...meters.map(meterChart)];
      const unit = height / charts.reduce((sum, { share }) => sum + share, 0);
      let top = 0;
      this.axis.drawGrid(pen, 0, height);
      for (const chart of charts) {
        this.#drawChart(pen, chart, samples, { top, width, height: chart.share * unit });
        top += chart.share * unit;
      }
      Object.assign(this.#picture, { width: pen.canvas.width, height: pen.canvas.height });
      this.#picture.getContext("2d")?.drawImage(pen.canvas, 0, 0);
      this.#pictured = wanted;
    }
    this.axis.drawCursor(pen, height);
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {Chart} chart @param {Sample[]} samples
   * @param {{top: number, width: number, height: number}} box
   */
  #drawChart(pen, chart, samples, { top, width, height }) {
    const columns = chart.series.map(({ read }) => samples.map(read));
    let [low, high] = chart.least ?? [0, 1];
    for (const value of columns.filter((_, i) => !chart.series[i].unscaled).flat()) {
      [low, high] = [Math.min(low, value ?? 0), Math.max(high, value ?? 0)];
    }
    const level = (/** @type {number} */ value) =>
      top + height - 4 - ((Math.min(value, high) - low) / (high - low)) * (height - 10);

    pen.fillStyle = "#2a3443";
    pen.fillRect(0, Math.round(top), width, 1);
    pen.fillStyle = INK.text;
    pen.fillText(chart.title, 12, top + 12);
    pen.fillStyle = INK.dim;
    chart.key.forEach((text, i) => pen.fillText(text, 12, top + 26 + 13 * i));
    pen.textAlign = "right";
    if (!chart.least) pen.fillText(amount(Number(high.toPrecision(2))), GUTTER - 5, top + 12);
    if (!chart.key.length) pen.fillText(amount(low), GUTTER - 5, level(low) - 3);
    pen.textAlign = "left";

    pen.save();
    pen.beginPath();
    pen.rect(GUTTER, top, width - GUTTER - MARGIN, height);
    pen.clip();
    const place = this.axis.placer();
    const xs = samples.map(({ t }) => place(t));
    chart.series.forEach((series, i) => drawSeries(pen, series, xs, columns[i], level));
    pen.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Series} series @param {number[]} xs
 * @param {(number | null | undefined)[]} values @param {(value: number) => number} level
 */
function drawSeries(pen, { colour, dash = [], filled, quiet }, xs, values, level) {
  /** @type {number | null} */
  let last = null;
  pen.beginPath();
  if (filled) pen.moveTo(xs[0], level(0));
  values.forEach((value, i) => {
    if (value === undefined) return;
    if (value !== null) {
      if (!filled && (last === null || (quiet && last === 0 && value === 0))) pen.moveTo(xs[i], level(value));
      else pen.lineTo(xs[i], level(value));
    }
    last = value;
  });
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = 1.3;
  pen.setLineDash(dash);
  if (filled) {
    pen.lineTo(xs[xs.length - 1], level(0));
    pen.fill();
  } else pen.stroke();
}
