/** @file The track from above, with its racers and hazards. */

import { byId, clamp, fill, h, showTip, surface } from "inspector/dom.js";
import { INK, drawMark, swatch } from "inspector/palette.js";
import { entryAt, indexAt, poseAt } from "inspector/recording.js";
import { troubleEvents } from "inspector/findings.js";
import { drawPins } from "inspector/health.js";
import { Road } from "inspector/road.js";
import { shorten } from "inspector/timeline.js";

/** @import { Trouble } from "inspector/findings.js" */
/** @import { Agent, Hazards, Pose } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

/** @typedef {{move: (event: PointerEvent) => void, drop: (event: PointerEvent) => void}} Drag */

/**
 * What another page adds to the map. It draws in pixels, over the road and under the racers.
 * @typedef {object} Overlay
 * @property {(pen: CanvasRenderingContext2D, map: TrackMap) => void} [draw]
 * @property {(event: PointerEvent, map: TrackMap) => Drag | undefined} [grab] takes a press, which then does not pan
 * @property {(event: PointerEvent, map: TrackMap) => string | undefined} [hover] gives a tip
 */

const LONGEST_LABEL = 90; // pixels
const TRAIL = 3; // s
const SHORTEST_CAR = 13; // pixels
const FOLLOW_LENGTHS = 26; // of the vehicle, across the map's shorter side
const HAZARD_COLOURS = new Map([
  ["solid", "#8696ad"],
  ["trap", "#ff8a5c"],
  ["shot", "#f0e442"],
  ["pickup", "#56b4e9"],
]);

export class TrackMap {
  canvas = byId("map");
  /** Pixels a metre, and the point at the middle of the canvas. */
  camera = { scale: 1, x: 0, y: 0 };

  /** @type {Overlay[]} */ overlays = [];
  /** @type {Road | undefined} */ road;
  /** @type {Trouble[]} */ troubles = [];

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.#listen();
  }

  load() {
    const { recording } = this.view;
    this.road = recording.header.track && new Road(recording.header.track, recording.racingLines);
    this.troubles = troubleEvents(recording);
  }

  /** Pixels a metre at a zoom of 1. */
  get fit() {
    const { clientWidth, clientHeight } = this.canvas;
    const { width = 1, height = 1 } = this.road ?? {};
    return Math.max(1e-9, Math.min((clientWidth - 50) / width, (clientHeight - 44) / height));
  }

  /** From pixels on the canvas to metres. @param {number} x @param {number} y @returns {[number, number]} */
  toWorld(x, y) {
    const { camera, canvas } = this;
    return [
      camera.x + (x - canvas.clientWidth / 2) / camera.scale,
      camera.y - (y - canvas.clientHeight / 2) / camera.scale,
    ];
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toScreen(x, y) {
    const { camera, canvas } = this;
    return [
      canvas.clientWidth / 2 + (x - camera.x) * camera.scale,
      canvas.clientHeight / 2 - (y - camera.y) * camera.scale,
    ];
  }

  /** @param {number} factor @param {number} [dx] pixels from the middle to the point that stays put @param {number} [dy] */
  zoomBy(factor, dx = 0, dy = 0) {
    const { view } = this;
    const zoom = clamp(view.zoom * factor, 0.5, 2000);
    const shift = (1 / view.zoom - 1 / zoom) / this.fit;
    view.set({ zoom, x: view.x + dx * shift, y: view.y - dy * shift });
  }

  /** @param {number} dx pixels to the right @param {number} dy pixels down */
  panBy(dx, dy) {
    const { view, camera } = this;
    view.set({ follow: false, x: view.x + dx / camera.scale, y: view.y - dy / camera.scale });
  }

  /** @param {boolean} follow */
  setFollow(follow) {
    const side = Math.min(this.canvas.clientWidth, this.canvas.clientHeight);
    const close = side / (FOLLOW_LENGTHS * (this.view.agent?.size?.[0] ?? 2)) / this.fit;
    this.view.set({ follow, zoom: follow ? Math.max(this.view.zoom, close) : this.view.zoom });
  }

  /** @param {MouseEvent} event */
  #agentUnder(event) {
    let [nearest, least] = [/** @type {Agent | undefined} */ (undefined), 18];
    for (const agent of this.view.recording.agents.values()) {
      const pose = poseAt(agent, this.view.time);
      const [x, y] = pose ? this.toScreen(pose.x, pose.y) : [Infinity, Infinity];
      const distance = Math.hypot(x - event.offsetX, y - event.offsetY);
      if (distance < least) [nearest, least] = [agent, distance];
    }
    return nearest;
  }

  /** @param {PointerEvent} event */
  #describe(event) {
    const { recording, channel, time } = this.view;
    const agent = this.#agentUnder(event);
    const tip = this.overlays.map((overlay) => overlay.hover?.(event, this)).find(Boolean);
    return tip ?? (agent ? `${agent.name}\n${recording.actionAt(agent, channel, time) ?? ""}` : "");
  }

  #listen() {
    const { canvas, view } = this;
    let dragged = 0;
    /** @type {Drag | undefined} */
    let drag;
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const [dx, dy] = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
      this.zoomBy(Math.exp(-clamp(event.deltaY, -150, 150) / 400), dx, dy);
    });
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      drag = undefined;
      for (const overlay of this.overlays) drag ??= overlay.grab?.(event, this);
      dragged = drag ? Infinity : 0;
    });
    canvas.addEventListener("pointermove", (event) => {
      showTip(event, this.#describe(event));
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      if (drag) drag.move(event);
      else if (dragged > 4) this.panBy(-event.movementX, -event.movementY);
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      canvas.addEventListener(type, (event) => drag?.drop(event));
    canvas.addEventListener("pointerleave", (event) => showTip(event, ""));
    canvas.addEventListener("click", (event) => {
      if (dragged <= 4) view.set({ agentId: this.#agentUnder(event)?.id ?? view.agentId });
    });
  }

  draw() {
    const { view, road } = this;
    if (!road) return;
    const { pen, width, height } = surface(this.canvas);
    const chosen = view.agent && poseAt(view.agent, view.time);
    if (view.follow && chosen) [view.x, view.y] = [chosen.x - road.x, chosen.y - road.y];
    this.camera = { scale: this.fit * view.zoom, x: road.x + view.x, y: road.y + view.y };

    this.#drawGrid(pen, width, height);
    pen.save();
    pen.translate(...this.toScreen(road.x, road.y));
    pen.scale(this.camera.scale, -this.camera.scale);
    road.draw(pen, 1 / this.camera.scale, view.lines ? view.agent?.line : undefined);
    road.drawGates(pen, 1 / this.camera.scale, entryAt(view.recording.gates, view.time)?.shut ?? []);
    pen.restore();

    for (const frames of view.recording.hazards) this.#drawHazards(pen, entryAt(frames, view.time));
    for (const { event, x, y } of view.trouble ? this.troubles : [])
      drawMark(pen, event, ...this.toScreen(x, y));
    if (view.tab === "health") drawPins(pen, view.agent, (x, y) => this.toScreen(x, y));
    for (const overlay of this.overlays) {
      pen.save();
      overlay.draw?.(pen, this);
      pen.restore();
    }
    this.#drawField(pen);
    if (view.follow || view.zoom > 2) road.drawInset(pen, width, height, this.camera);
    this.#drawRuler(pen, height);
    this.#showHud(chosen);
  }

  /** The chosen racer lies on top, and has the first claim to room for its label. @param {CanvasRenderingContext2D} pen */
  #drawField(pen) {
    const { view } = this;
    const field = [...view.recording.agents.values()]
      .sort((a, b) => Number(a === view.agent) - Number(b === view.agent))
      .flatMap((agent) => {
        const pose = poseAt(agent, view.time);
        return pose ? [{ agent, pose }] : [];
      });
    for (const { agent, pose } of field) {
      this.#drawTrail(pen, agent, pose);
      if (view.lines) this.#drawIntent(pen, agent, pose);
      this.#drawRacer(pen, agent, pose);
    }
    this.#ringTargets(pen);
    /** @type {DOMRect[]} */
    const labels = [];
    for (const { agent, pose } of field.reverse()) this.#drawLabel(pen, agent, pose, labels);
  }

  /** A round number of metres that is at most 120 pixels. */
  get #gridStep() {
    const most = 120 / this.camera.scale;
    const decade = 10 ** Math.floor(Math.log10(most));
    return decade * ([5, 2].find((n) => n * decade <= most) ?? 1);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  #drawGrid(pen, width, height) {
    const step = Math.max(this.#gridStep * this.camera.scale, 20);
    const [left, top] = this.toScreen(0, 0);
    pen.fillStyle = "#141a23";
    for (let x = left % step; x < width; x += step) pen.fillRect(Math.round(x), 0, 1, height);
    for (let y = top % step; y < height; y += step) pen.fillRect(0, Math.round(y), width, 1);
  }

  /** Rings each rival that one of the chosen racer's winners is about. @param {CanvasRenderingContext2D} pen */
  #ringTargets(pen) {
    const { decision, recording, time } = this.view;
    if (!decision) return;
    const { actions, channels, lists } = recording.behaviourOf(decision);
    decision.winners.forEach((winner, c) => {
      const rival = recording.agents.get(decision.targets[c] ?? -1);
      const pose = rival && poseAt(rival, time);
      if (winner === null || !pose || lists[actions[winner].list ?? -1]?.family !== "rival") return;
      pen.strokeStyle = recording.look(channels[c].name, actions[winner].name).colour;
      pen.lineWidth = 1.5;
      pen.beginPath();
      pen.arc(
        ...this.toScreen(pose.x, pose.y),
        Math.max((rival.size?.[0] ?? 2) * this.camera.scale, SHORTEST_CAR) * 0.8,
        0,
        2 * Math.PI,
      );
      pen.stroke();
    });
  }

  /** @param {Agent} agent @param {number} time */
  #colour(agent, time) {
    const { recording, channel } = this.view;
    const action = recording.actionAt(agent, channel, time);
    return action === null ? "#39465a" : recording.look(channel, action).colour;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Hazards | undefined} frame */
  #drawHazards(pen, frame) {
    const age = Math.min(this.view.time - (frame?.t ?? 0), 0.5);
    for (const { kind, x, y, radius, vx = 0, vy = 0 } of frame?.hazards ?? []) {
      const at = this.toScreen(x + vx * age, y + vy * age);
      const size = Math.max(radius * this.camera.scale, 2.5);
      pen.strokeStyle = pen.fillStyle = HAZARD_COLOURS.get(kind) ?? INK.dim;
      pen.lineWidth = 1.5;
      pen.beginPath();
      if (kind === "trap")
        [0, 1, 2, 3].forEach((i) =>
          pen.lineTo(at[0] + 1.3 * size * Math.sin(i * 2.094), at[1] - 1.3 * size * Math.cos(i * 2.094)),
        );
      else pen.arc(...at, size, 0, 2 * Math.PI);
      if (kind !== "pickup") pen.fill();
      pen.moveTo(...at);
      pen.lineTo(...this.toScreen(x + vx * (age - 0.12), y + vy * (age - 0.12)));
      pen.stroke();
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {Agent} agent @param {Pose} pose */
  #drawTrail(pen, agent, pose) {
    const { time } = this.view;
    const [length, strength] = agent === this.view.agent ? [TRAIL, 0.9] : [TRAIL / 3, 0.45];
    let last = pose;
    pen.lineWidth = 2.5;
    for (let i = indexAt(agent.samples, time); i >= 0 && agent.samples[i].t > time - length; i--) {
      const { t, pose: earlier } = agent.samples[i];
      if (!earlier || Math.hypot(earlier.x - last.x, earlier.y - last.y) > Math.abs(last.speed) + 2) break;
      pen.globalAlpha = strength * (1 - (time - t) / length);
      pen.strokeStyle = this.#colour(agent, t);
      pen.beginPath();
      pen.moveTo(...this.toScreen(last.x, last.y));
      pen.lineTo(...this.toScreen(earlier.x, earlier.y));
      pen.stroke();
      last = earlier;
    }
    pen.globalAlpha = 1;
  }

  /** The point that steering aims at. @param {CanvasRenderingContext2D} pen @param {Agent} agent @param {Pose} pose */
  #drawIntent(pen, agent, pose) {
    const sample = entryAt(agent.samples, this.view.time);
    if (!sample?.steering || !sample.pose || (agent !== this.view.agent && this.camera.scale < 2)) return;
    const [x, y] = sample.steering.aim;
    const aim = this.toScreen(x + pose.x - sample.pose.x, y + pose.y - sample.pose.y);
    pen.globalAlpha = agent === this.view.agent ? 1 : 0.3;
    pen.strokeStyle = sample.steering.reflexes ? "#ff8a5c" : INK.text;
    pen.lineWidth = 1;
    pen.setLineDash([3, 3]);
    pen.beginPath();
    pen.moveTo(...this.toScreen(pose.x, pose.y));
    pen.lineTo(...aim);
    pen.stroke();
    pen.setLineDash([]);
    pen.beginPath();
    pen.arc(...aim, 3, 0, 2 * Math.PI);
    pen.stroke();
    pen.globalAlpha = 1;
  }

  /** A racer's outline, in pixels. @param {Agent} agent @param {Pose} pose */
  #body(agent, pose) {
    const [length, width] = agent.size ?? [2, 1];
    const scale = Math.max(this.camera.scale, SHORTEST_CAR / length);
    const [nose, side] = [(length * scale) / 2, (width * scale) / 2];
    const shape = `M${-nose} ${-side}H${nose * 0.4}L${nose} ${-side * 0.35}V${side * 0.35}L${nose * 0.4} ${side}H${-nose}z`;
    const body = new Path2D();
    body.addPath(
      new Path2D(shape),
      new DOMMatrix().translate(...this.toScreen(pose.x, pose.y)).rotate(-pose.heading),
    );
    return body;
  }

  /** A racer of another run, as a faint outline. @param {CanvasRenderingContext2D} pen @param {Agent} agent @param {Pose} pose */
  drawGhost(pen, agent, pose) {
    const body = this.#body(agent, pose);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = ["#e3e9f126", "#e3e9f199", 1];
    pen.fill(body);
    pen.stroke(body);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Agent} agent @param {Pose} pose */
  #drawRacer(pen, agent, pose) {
    const body = this.#body(agent, pose);
    const chosen = agent === this.view.agent;
    pen.fillStyle = this.#colour(agent, this.view.time);
    pen.strokeStyle = chosen ? "#fff" : "#b4c0d2";
    pen.lineWidth = chosen ? 2 : 1;
    pen.fill(body);
    pen.stroke(body);
  }

  /**
   * Leaves out a label that would cover another.
   * @param {CanvasRenderingContext2D} pen @param {Agent} agent @param {Pose} pose @param {DOMRect[]} taken
   */
  #drawLabel(pen, agent, pose, taken) {
    const label =
      agent.name === `Racer ${agent.id}` ? String(agent.id) : shorten(pen, agent.name, LONGEST_LABEL);
    const [x, y] = this.toScreen(pose.x, pose.y);
    const nose = Math.max((agent.size?.[0] ?? 2) * this.camera.scale, SHORTEST_CAR) / 2;
    const room = pen.measureText(label).width + 10;
    const box = new DOMRect(x - room / 2, y - nose - 20 < 0 ? y + nose + 5 : y - nose - 20, room, 15);
    const covers = (/** @type {DOMRect} */ other) =>
      box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    if (taken.some(covers)) return;
    taken.push(box);
    const chosen = agent === this.view.agent;
    pen.fillStyle = chosen ? INK.text : "#0d1117b0";
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.width, box.height, 7);
    pen.fill();
    pen.fillStyle = chosen ? INK.back : INK.text;
    pen.fillText(label, box.x + 5, box.y + 8);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} height */
  #drawRuler(pen, height) {
    const metres = this.#gridStep;
    pen.strokeStyle = pen.fillStyle = INK.dim;
    pen.lineWidth = 1;
    pen.stroke(new Path2D(`M14.5 ${height - 18}v4.5h${Math.round(metres * this.camera.scale)}v-4.5`));
    pen.fillText(`${Number(metres.toPrecision(1))} m`, 20, height - 23);
  }

  /** @param {Pose | undefined} pose */
  #showHud(pose) {
    const { agent, recording, time } = this.view;
    if (!agent || !pose) return fill(byId("hud"), []);
    const { laps } = recording.header;
    const lap = laps ? `${Math.min(pose.lap, laps)}/${laps}` : pose.lap;
    const actions = [...recording.channels.keys()].map((channel) => {
      const action = this.view.decision ? recording.actionAt(agent, channel, time) : null;
      return (
        action !== null && h("span.line", swatch(recording.look(channel, action)), h("span.cut", action))
      );
    });
    fill(byId("hud"), [
      h("b.cut", agent.name),
      h("span.chip", `P${pose.place} · lap ${lap}`),
      h("span", h("span.speed", pose.speed.toFixed(1)), h("span.dim", " m/s")),
      ...actions,
    ]);
  }
}
