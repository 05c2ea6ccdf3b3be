/** @file The tabs that are plain tables: a decision's inputs, and steering's account of a tick. */

import { h, meter, scrolling, table } from "inspector/dom.js";
import { placeNames } from "inspector/places.js";
import { isSpending } from "inspector/recording.js";
import { targetName } from "inspector/tree.js";
import { amount, reading, score } from "inspector/words.js";

/** @import { Scoring } from "inspector/scoring.js" */
/** @import { Controls, Input, Reading, Sample } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

const REFLEXES = new Map([
  ["swerves", "takes another lane to miss something"],
  ["goes_round", "takes another lane to get by a slower racer"],
  ["detours", "leaves its lane for a pick-up"],
  ["holds_lane", "keeps its lane, as it is too fast for the one that it wished for, or nearly on it"],
  ["gives_room", "gives room to a racer alongside"],
  ["follows", "slows for another racer"],
  ["concedes", "drops in behind a racer alongside before a corner"],
  ["backs_out", "backs out of a closing gap"],
  ["stops", "slows for an obstacle or a gate"],
  ["gives_way", "waits for traffic during a recovery"],
  ["runs_up", "sets its pace aside for a jump"],
]);

/** @param {string} name @param {string[]} values */
function row(name, ...values) {
  return h("tr", h("td", name), ...values.map((value) => h("td.number", value)));
}

/** @param {Input} input @param {Reading[]} values */
function inputRow(input, values) {
  const element = row(input.name, ...values.map((value) => reading(input, value)));
  element.title = input.help ?? "";
  return element;
}

/** A variable of targets has a row for each that it remembers, and one for the rest. @param {View} view @param {Scoring} scoring */
function variableRows(view, scoring) {
  return (scoring.behaviour.variables ?? []).flatMap((variable, i) => {
    const { family } = variable;
    const entries = scoring.detail.variables?.[i] ?? [];
    /** @type {(whose: string, value: number) => HTMLElement} */
    const entryRow = (whose, value) => {
      const element = row(variable.name, whose, reading(variable, value));
      element.title = variable.help ?? "";
      return element;
    };
    const rows = entries.map(([target, value]) =>
      entryRow(family && target !== null ? targetName(view, family, target) : "", value),
    );
    if (family) rows.push(entryRow(rows.length ? "any other" : "any", scoring.value(variable.default, 0)));
    return rows;
  });
}

/** @param {View} view @param {Scoring} scoring */
export function inputsTab(view, scoring) {
  const { behaviour, detail } = scoring;
  const own = behaviour.inputs.map((input, i) => inputRow(input, [detail.inputs[i]]));
  own.sort((a, b) => (a.textContent ?? "").localeCompare(b.textContent ?? "", "en"));
  const params = behaviour.params.map((each, param) => {
    const element = row(`$${each.name}`, amount(scoring.value({ param }, 0)), amount(each.value));
    element.append(h("td.place", placeNames(behaviour, each).join(" over ")));
    return element;
  });
  const lists = behaviour.lists.flatMap((list, l) => {
    const targets = detail.lists[l];
    // The unit is said once, so that more targets fit.
    const rows = list.inputs.map(({ unit, ...input }, i) => {
      const element = inputRow(
        input,
        targets.map((target) => target[i + 1]),
      );
      element.firstElementChild?.append(h("small.dim", unit && ` ${unit}`));
      return element;
    });
    const names = targets.map(([id]) => targetName(view, list.family, id));
    if (!rows.length) return [];
    return [
      h("h2", list.name, !targets.length && h("span.dim", "no targets")),
      targets.length > 0 && scrolling(`list ${list.name}`, table(["", ...names], rows)),
    ];
  });
  const variables = variableRows(view, scoring);
  return [
    variables.length > 0 && h("h2", "Variables"),
    variables.length > 0 && h("table", ...variables),
    h("h2", "Inputs"),
    h("table", ...own),
    ...lists,
    params.length > 0 && h("h2", "Parameters"),
    params.length > 0 && table(["", "now", "in the file", ""], params),
  ];
}

/** @param {View} view @param {number[][]} candidates each a lane and its costs @param {number} chosen */
function candidateTable(view, candidates, chosen) {
  const terms = view.recording.header.terms ?? [];
  const lanes = new Map(candidates.map(([lane, ...costs]) => [lane, costs]));
  const rows = [...new Set([...lanes.keys(), chosen])]
    .sort((a, b) => b - a)
    .map((lane) => {
      const costs = lanes.get(lane);
      const cells = costs ? [...costs, costs.reduce((a, b) => a + b, 0)] : [];
      const element = row(lane.toFixed(2), ...cells.map((cost) => (cost ? cost.toFixed(1) : "·")));
      // A dump holds the first, coarse search. A second one looks closely round its cheapest lane.
      const note = Object.assign(h("td", "chosen, by a finer search round the cheapest"), {
        colSpan: terms.length + 1,
      });
      if (!costs) element.append(note);
      element.classList.toggle("best", lane === chosen);
      return element;
    });
  return scrolling("lanes", table(["lane", ...terms, "cost"], rows));
}

/** @param {Controls} controls */
function pressedButtons(controls) {
  const held = /** @type {const} */ (["reverse", "drift", "handbrake", "warp"]).filter(
    (name) => controls[name],
  );
  const use =
    controls.use !== undefined && `use slot ${controls.use} ${controls.backwards ? "backwards" : "forwards"}`;
  const hold = controls.hold !== undefined && `hold slot ${controls.hold}`;
  return [...held, use, hold].filter(Boolean).join(", ") || "none";
}

/** @param {View} view @param {Sample | undefined} sample */
function meterTable(view, sample) {
  const { meters = [] } = view.recording.header;
  if (!sample || !meters.length) return [];
  const rows = meters.map((each) => {
    const level = sample.meters?.[each.name] ?? 0;
    return h(
      "tr",
      h("td", each.name, " ", isSpending(sample, each) && h("span.chip.weak", "spending")),
      h("td", meter(level / each.capacity)),
      h("td.number", `${amount(level)} of ${amount(each.capacity)}`),
    );
  });
  return [h("h2", "Meters"), h("table.meters", ...rows)];
}

/** @param {View} view @param {Sample | undefined} sample @param {Scoring | undefined} scoring */
export function steeringTab(view, sample, scoring) {
  if (!sample?.controls || !sample.steering || !sample.pose)
    return [h("p.empty", "The library is not driving at this moment."), ...meterTable(view, sample)];
  const { controls, steering, pose } = sample;
  const pedals = /** @type {const} */ (["throttle", "brake"]).map((name) =>
    h("tr", h("td", name), h("td", meter(controls[name])), h("td.number", score(controls[name]))),
  );
  const wheel = `${score(Math.abs(controls.steer))} ${controls.steer < 0 ? "left" : controls.steer > 0 ? "right" : ""}`;
  const candidates = scoring?.detail.candidates;
  return [
    h("h2", "Controls"),
    h("table", ...pedals, row("steer", "", wheel), row("buttons", "", pressedButtons(controls))),
    ...meterTable(view, sample),
    h("h2", "Plan", h("span.dim", "lane 0 is the line; 1 and -1 are the left and right lanes")),
    table(
      ["", "now", "wanted"],
      [
        row("speed, m/s", amount(pose.speed), amount(steering.speed)),
        row("lane", amount(steering.lane), amount(steering.wish)),
      ],
    ),
    h("h2", "Reflexes"),
    ...(steering.reflexes ?? []).map((name) =>
      h("p.verdict", h("span.chip.weak", name), ` It ${REFLEXES.get(name) ?? "acts"}.`),
    ),
    !steering.reflexes && h("p.verdict.dim", "None acts."),
    h("h2", "Lanes weighed"),
    candidates
      ? candidateTable(view, candidates, (scoring.decision.steering ?? steering).lane)
      : h("p.verdict.dim", "Nothing was in the way, or the dump was made without candidates."),
  ];
}
