/** @file The decision tab: every action of every channel, and the tree that scored it. */

import { button, clamp, h, meter, svg } from "inspector/dom.js";
import { swatch } from "inspector/palette.js";
import { behaviourName, nodeKeys, placeNames } from "inspector/places.js";
import { amount, clock, reading, score } from "inspector/words.js";

/** @import { Entry, Scoring } from "inspector/scoring.js" */
/** @import { Reading, TreeNode, Tunable } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

const REASONS = new Map([
  ["score", "wins on score"],
  ["rank", "wins on rank, over a higher score"],
  ["inertia", "holds on by inertia"],
  ["min_time", "holds on for its minimum time"],
  ["committed", "is committed"],
  ["fallback", "runs as the fallback"],
  ["forced", "is forced by the game"],
  ["random", "wins the draw"],
  ["order", "is first over the threshold"],
]);
const RULES = /** @type {const} */ ([
  "rank",
  "weight",
  "inertia",
  "min_score",
  "min_time",
  "cooldown",
  "chance",
]);
const PLOT = { width: 64, height: 30, inset: 4 };

/** @param {View} view @param {Scoring} scoring */
export function decisionTab(view, scoring) {
  const { behaviour, decision } = scoring;
  return behaviour.channels.flatMap((channel, c) => {
    const order = [...behaviour.actions.keys()].filter((i) => behaviour.actions[i].channel === c);
    const first = (/** @type {number} */ i) => Number(i === decision.winners[c]);
    // Sorting by score while playing would shuffle the rows too fast to read.
    if (!view.playing)
      order.sort((a, b) => first(b) - first(a) || (decision.scores[b] ?? 0) - (decision.scores[a] ?? 0));
    const when = `${behaviourName(behaviour)}, decided at ${clock(decision.t)}`;
    return [
      h(
        "h2",
        `${channel.name} channel`,
        decision.winners[c] === null && h("span.dim", "idle: no action can run"),
        h("span.grow"),
        c === 0 && h("span.dim.cut", when),
      ),
      headline(view, scoring, c),
      ...order.map((index) => actionCard(view, scoring, index)),
    ];
  });
}

/** @param {View} view @param {Scoring} scoring @param {number} channel */
function headline(view, { behaviour, decision, detail }, channel) {
  const [winner, target, step] = [
    decision.winners[channel],
    decision.targets[channel],
    decision.steps?.[channel] ?? null,
  ];
  if (winner === null) return null;
  const action = behaviour.actions[winner];
  const on =
    target === null ? "" : ` on ${targetName(view, behaviour.lists[action.list ?? 0].family, target)}`;
  const plan = step === null ? "" : `, at the step ${behaviour.steps[step]}`;
  const held =
    detail.held[channel] > 0
      ? ` It has run for ${detail.held[channel].toFixed(1)}\u00a0s.`
      : " It starts now.";
  const reason = REASONS.get(decision.why[channel]) ?? decision.why[channel];
  return h("p.verdict", h("b", action.name), `${on} ${reason}${plan}.`, h("span.dim", held));
}

/** @param {View} view @param {string} family @param {number} id */
export function targetName(view, family, id) {
  if (family === "our_meter") return view.recording.header.meters?.[id]?.name ?? `meter ${id}`;
  return (family === "rival" && view.recording.agents.get(id)?.name) || `${family} ${id}`;
}

/** @param {View} view @param {Scoring} scoring @param {number} index */
function actionCard(view, scoring, index) {
  const { behaviour, decision } = scoring;
  const action = behaviour.actions[index];
  const entries = scoring.entries(index);
  const entry = entries.find(({ target }) => target === view.targets.get(action.name)) ?? entries[0];
  const won = decision.winners[action.channel] === index;
  const leads = won && action.channel === 0;
  const open = view.open.has(action.name) || (leads && view.open.has(""));
  const look = view.recording.look(behaviour.channels[action.channel].name, action.name);
  const toggle = () => {
    if (leads && open) view.open.delete("");
    view.open[open ? "delete" : "add"](action.name);
    view.set({ source: open ? null : { action: action.name, node: "" } });
  };
  const reason =
    won && (!entry || entry.won)
      ? [h("span.chip.won", decision.why[action.channel].replace("_", " "))]
      : loss(scoring, index, entry);
  const several = entries.length > 1;
  const total = several ? entry.total : decision.scores[index];
  const whom = several && targetName(view, behaviour.lists[action.list ?? 0].family, entry.target ?? 0);
  const head = button(
    "bare.head",
    action.name,
    toggle,
    swatch(look),
    h("span.cut", h("span.name", action.name), whom && h("small.whom", whom)),
    h(total ? "span.reason" : "span.reason.wide", ...reason),
    Boolean(total) && meter(total ?? 0, look.colour),
    h("span.number", score(total)),
  );
  head.setAttribute("aria-expanded", String(open));
  return h(
    won ? "div.action.winner" : "div.action",
    head,
    open && actionBody(view, scoring, index, entries, entry),
  );
}

/** @param {Scoring} scoring @param {number} index @param {Entry | undefined} entry */
function loss(scoring, index, entry) {
  const verdict = scoring.verdict(index, entry);
  const culprit = entry && ["vetoed", "too low", "beaten"].includes(verdict) ? scoring.culprit(entry) : -1;
  const chip = h(`span.chip${verdict === "vetoed" ? ".veto" : culprit >= 0 ? ".weak" : ""}`, verdict);
  const weightless = scoring.weightless(scoring.behaviour.actions[index]);
  const cause = weightless || (entry && culprit >= 0 && scoring.blame(entry, culprit));
  return cause ? [chip, Object.assign(h("span.cut", cause), { title: cause })] : [chip];
}

/** @param {Scoring} scoring @param {Tunable} number */
function tunable(scoring, number) {
  const value = amount(scoring.value(number, 0));
  return typeof number === "object" ? `$${scoring.behaviour.params[number.param].name} (${value})` : value;
}

/** @param {View} view @param {Scoring} scoring @param {number} index @param {Entry[]} entries @param {Entry | undefined} entry */
function actionBody(view, scoring, index, entries, entry) {
  const action = scoring.behaviour.actions[index];
  const list = action.list === null ? undefined : scoring.behaviour.lists[action.list];
  const targets = entries.map((each) => {
    if (!list || each.target === null) return false;
    const { target } = each;
    const pick = () => view.set({ targets: view.targets.set(action.name, target) });
    const choice = button(
      "",
      `${action.name} ${target}`,
      pick,
      `${targetName(view, list.family, target)} `,
      h("b", score(each.total)),
    );
    choice.setAttribute("aria-pressed", String(each === entry));
    return choice;
  });
  const facts = [
    list && `for each ${list.name}`,
    entry && entry.root !== action.score && "running, so scored by keep",
    ...RULES.map((rule) => action[rule] !== undefined && `${rule} ${tunable(scoring, action[rule])}`),
    action.do && `does ${action.do}`,
    placeNames(scoring.behaviour, action).join(" over "),
  ];
  const text = facts.filter(Boolean).join(" · ");
  const rows = nodeRows(view, scoring, index, entry, entry?.root ?? action.score, 0);
  return h(
    "div.body",
    text && h("div.facts", text),
    list && entries.length > 0 && h("div.facts", ...targets),
    list && !entry && h("div.facts", `The list ${list.name} is empty, so this tree is not scored.`),
    ...rows,
  );
}

/** The steps between what a node reads and its score. @param {Scoring} scoring @param {TreeNode} node */
function shaping(scoring, node) {
  const pair = (/** @type {Tunable[]} */ ends) => ends.map((end) => tunable(scoring, end)).join(" → ");
  const named = /** @type {const} */ (["delay", "smooth", "threshold", "weight"]);
  return [
    node.name && node.input,
    node.of && `of ${node.of}`,
    node.same_target && "with this target",
    node.is && `is ${node.is.join(" or ")}`,
    node.compensation && `compensation ${node.compensation}`,
    node.range && pair(node.range),
    node.curve?.name,
    node.to && `to ${pair(node.to)}`,
    ...named.map((key) => node[key] !== undefined && `${key} ${tunable(scoring, node[key])}`),
  ];
}

/** A node's name, its places and its steps. @param {Scoring} scoring @param {number} index @param {string} blame */
function nodeTitle(scoring, index, blame) {
  const node = scoring.behaviour.nodes[index];
  const notes = shaping(scoring, node).filter(Boolean).join(" · ");
  const [place, ...under] = placeNames(scoring.behaviour, node);
  return h(
    "span.what",
    h(
      "span.cut",
      node.children && h("span.kind", `${node.kind} `),
      (!node.children || node.name) && scoring.label(index),
    ),
    blame && h(`span.chip.${blame}`, blame === "weak" ? "weakest" : "veto"),
    h(under.length ? "small.place.patched" : "small.place", place),
    ...under.map((each) => h("small.place", `over ${each}`)),
    notes && h("small.notes", notes),
  );
}

/**
 * @param {View} view @param {Scoring} scoring @param {number} action @param {Entry | undefined} entry none if it has no target
 * @param {number} index @param {number} depth @returns {HTMLElement[]}
 */
function nodeRows(view, scoring, action, entry, index, depth) {
  const { behaviour } = scoring;
  const node = behaviour.nodes[index];
  const { name } = behaviour.actions[action];
  const { input, value = null } = entry ? scoring.read(action, entry, index) : {};
  const result = entry?.scores[index - entry.root] ?? null;
  let blame = "";
  if (entry && scoring.culprit(entry) === index)
    blame = Number(result) > 0 || entry.total > 0 ? "weak" : "veto";
  const shaped = node.kind === "input" || Boolean(node.range || node.curve);
  const what = nodeTitle(scoring, index, blame);
  what.style.paddingLeft = `${Math.min(depth, 12) * 9}px`;
  const key = nodeKeys(behaviour, behaviour.actions[action]).get(index) ?? "";
  const chosen = view.source?.action === name && view.source.node === key;
  const row = button(
    `bare.node.${blame}.${chosen ? "chosen" : ""}`,
    `${name} node ${key}`,
    () => view.set({ source: { action: name, node: key } }),
    what,
    h("span.number.reading", shaped && entry && reading(input, value)),
    shaped ? plot(scoring, node, value, result ?? 0) : meter(result ?? 0, "#8696ad"),
    h(result === 0 ? "span.number.score.zero" : "span.number.score", score(result)),
  );
  row.title = [input?.help, shaping(scoring, node).filter(Boolean).join(" · ")].filter(Boolean).join("\n");
  return [
    row,
    ...(node.children ?? []).flatMap((child) => nodeRows(view, scoring, action, entry, child, depth + 1)),
  ];
}

/**
 * A node's score against its input, which rises to the right, with the live point.
 * @param {Scoring} scoring @param {TreeNode} node @param {Reading} value @param {number} result
 */
function plot(scoring, node, value, result) {
  const [from, to] = [scoring.value(node.range?.[0], 0), scoring.value(node.range?.[1], 1)];
  const [low, high] = [scoring.value(node.to?.[0], 0), scoring.value(node.to?.[1], 1)];
  const weight = scoring.value(node.weight, 1);
  const scores = (node.curve?.samples ?? [0, 1]).map((y) => (low + (high - low) * y) * weight);
  const [floor, ceiling] = [Math.min(0, result, ...scores), Math.max(1, result, ...scores)];
  const across = (/** @type {number} */ x) =>
    PLOT.inset + (from > to ? 1 - x : x) * (PLOT.width - 2 * PLOT.inset);
  const up = (/** @type {number} */ y) =>
    PLOT.height - PLOT.inset - ((y - floor) / (ceiling - floor)) * (PLOT.height - 2 * PLOT.inset);
  const points = scores.map((y, i) => `${across(i / (scores.length - 1)).toFixed(1)},${up(y).toFixed(1)}`);
  const picture = svg(
    "svg",
    { class: "curve", "aria-hidden": "true" },
    svg("polyline", { points: points.join(" ") }),
  );
  if (typeof value !== "number") return picture;
  const passed = Math.abs(result - scores[scores.length - 1]) < Math.abs(result - scores[0]);
  const x = across(node.is ? Number(passed) : clamp((value - from) / (to - from), 0, 1));
  picture.append(
    svg("line", { x1: x, x2: x, y1: 0, y2: PLOT.height }),
    svg("circle", { cx: x, cy: up(result), r: 3.5 }),
  );
  return picture;
}
