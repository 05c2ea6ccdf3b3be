/** @file The health tab: what the library found wrong with each racer, as it stood at the end of the recording. */

import { button, h } from "inspector/dom.js";
import { INK } from "inspector/palette.js";
import { clock, count } from "inspector/words.js";

/** @import { Recording } from "inspector/recording.js" */
/** @import { Agent, Finding } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

const WINDOW = 12; // s of timeline round a finding
const MOST_OTHERS = 24;
/** A pass is by a place when it comes within this many lengths of the nearest that the racer ever came. */
const PASS_LENGTHS = 2;
const PIN_RADIUS = 9; // pixels
const PIN_LIFT = 20; // pixels above its place, so that it does not hide the racer there

/** @param {Agent | undefined} agent @returns {Finding[]} */
function findingsOf(agent) {
  return agent?.health.at(-1)?.findings ?? [];
}

/** @param {Recording} recording */
export function ailingRacers(recording) {
  return [...recording.agents.values()].filter((agent) => findingsOf(agent).length > 0);
}

/** Since when the racer has had a finding of this kind without a break. @param {Agent} agent @param {string} id */
function firstFound({ health }, id) {
  let first = health.length - 1;
  while (first > 0 && health[first - 1].findings.some((finding) => finding.id === id)) first--;
  return health[first].t;
}

/** The racer's last pass by a finding's place, or else when it was first made. @param {Agent} agent @param {Finding} finding */
function momentOf(agent, { id, x, y }) {
  const { samples } = agent;
  if (x === undefined || y === undefined || !samples.length) return firstFound(agent, id);
  const gaps = samples.map(({ pose }) => (pose ? Math.hypot(pose.x - x, pose.y - y) : Infinity));
  const reach = gaps.reduce((a, b) => Math.min(a, b)) + PASS_LENGTHS * (agent.size?.[0] ?? 2);
  let index = gaps.length - 1;
  while (index > 0 && (gaps[index] > reach || gaps[index - 1] <= gaps[index])) index--;
  return samples[index].t;
}

/** @param {View} view @param {Agent} agent @param {Finding} finding @param {number} index */
function card(view, agent, finding, index) {
  const time = momentOf(agent, finding);
  const go = () => {
    view.set({ playing: false });
    view.frame(time - WINDOW / 2, WINDOW);
    view.seek(time);
  };
  const link = button("bare.number", `health ${index}`, go, `${clock(time, 1)} ›`);
  link.title = finding.x === undefined ? "Go to when this was found" : "Go to the last pass by this place";
  return h(
    "div.symptom",
    h(
      "div.symptom-head",
      finding.x !== undefined && h("span.pin", String(index + 1)),
      h("span.chip.veto", finding.id),
      h("span.grow"),
      link,
    ),
    h("p", finding.text),
    // Several corners or walls in a row have one remedy.
    findingsOf(agent)[index + 1]?.advice !== finding.advice &&
      h("p.advice", h("b", "What to do: "), finding.advice),
  );
}

/** @param {View} view @param {Agent} agent */
function otherRacer(view, agent) {
  const findings = findingsOf(agent);
  return button(
    "bare.finding",
    `racer ${agent.id}`,
    () => view.set({ agentId: agent.id }),
    h("span.chip.veto", String(findings.length)),
    h("span", h("b", agent.name), h("small", [...new Set(findings.map(({ id }) => id))].join(", "))),
    h("span.number", "›"),
  );
}

/** @param {View} view */
function chosenRacer(view) {
  const { agent } = view;
  const report = agent?.health.at(-1);
  if (!agent || !report) return [h("p.empty", "The library did not drive this racer.")];
  return [
    h("h2", agent.name, h("span.dim", `as of ${clock(report.t, 1)}`)),
    ...report.findings.map((finding, index) => card(view, agent, finding, index)),
    !report.findings.length && h("p.verdict", h("span.chip.won", "healthy"), " Nothing looks wrong."),
  ];
}

/** @param {View} view */
export function healthTab(view) {
  const agents = [...view.recording.agents.values()];
  if (!agents.some(({ health }) => health.length))
    return [h("p.empty", "This dump holds no health report. Dumps have one from kartwit 1.1.0 on.")];
  const others = ailingRacers(view.recording).filter((agent) => agent !== view.agent);
  return [
    ...chosenRacer(view),
    agents.length > 1 && h("h2", "Other racers"),
    agents.length > 1 && !others.length && h("p.verdict.dim", "None has a finding."),
    h("div.findings", ...others.slice(0, MOST_OTHERS).map((agent) => otherRacer(view, agent))),
    others.length > MOST_OTHERS && h("p.empty", `And ${count(others.length - MOST_OTHERS, "more racer")}.`),
  ];
}

/**
 * Marks the places of a racer's findings on the map, numbered as in the tab.
 * @param {CanvasRenderingContext2D} pen @param {Agent | undefined} agent
 * @param {(x: number, y: number) => [number, number]} toScreen
 */
export function drawPins(pen, agent, toScreen) {
  pen.save();
  pen.textAlign = "center";
  pen.font = `bold ${pen.font}`;
  findingsOf(agent).forEach((finding, index) => {
    if (finding.x === undefined || finding.y === undefined) return;
    const [x, y] = toScreen(finding.x, finding.y);
    const tip = Math.acos(PIN_RADIUS / PIN_LIFT);
    pen.beginPath();
    pen.arc(x, y - PIN_LIFT, PIN_RADIUS, Math.PI / 2 + tip, Math.PI / 2 - tip);
    pen.lineTo(x, y);
    pen.closePath();
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [INK.bad, INK.back, 3];
    pen.stroke();
    pen.fill();
    pen.fillStyle = INK.back;
    pen.fillText(String(index + 1), x, y - PIN_LIFT + 0.5);
  });
  pen.restore();
}
