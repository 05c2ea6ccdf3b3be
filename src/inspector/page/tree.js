/** @file The decision tab: every action of every channel, and the tree that scored it. */

import { button, clamp, h, meter, svg } from "inspector/dom.js";
import { swatch } from "inspector/palette.js";
import { nodeKeys } from "inspector/places.js";
import { amount, baseName, clock, reading, score } from "inspector/words.js";

/** @import { Entry, Scoring } from "inspector/scoring.js" */
/** @import { Place, Reading, TreeNode, Tunable } from "inspector/types.js" */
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
    const when = `${baseName(behaviour.name)}, decided at ${clock(decision.t)}`;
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
    detail.held[channel] > 0 ? ` It has run for ${detail.held[channel].toFixed(1)} s.` : " It starts now.";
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
  const won = decision.winners[action.channel] === index;
  const leads = won && action.channel === 0;
  const open = view.open.has(action.name) || (leads && view.open.has(""));
  const look = view.recording.look(behaviour.channels[action.channel].name, action.name);
  const toggle = () => {
    if (leads && open) view.open.delete("");
    view.open[open ? "delete" : "add"](action.name);
    view.set({ source: open ? null : { action: action.name, node: "" } });
  };
  const reason = won
    ? [h("span.chip.won", decision.why[action.channel].replace("_", " "))]
    : loss(scoring, index, entries[0]);
  const total = won && entries.length > 1 ? entries[0].total : decision.scores[index];
  const head = button(
    "bare.head",
    action.name,
    toggle,
    swatch(look),
    h("span.name.cut", action.name),
    h(total ? "span.reason" : "span.reason.wide", ...reason),
    Boolean(total) && meter(total ?? 0, look.colour),
    h("span.number", score(total)),
  );
  head.setAttribute("aria-expanded", String(open));
  return h(won ? "div.action.winner" : "div.action", head, open && actionBody(view, scoring, index, entries));
}

/** @param {Scoring} scoring @param {number} index @param {Entry | undefined} entry */
function loss(scoring, index, entry) {
  const verdict = scoring.verdict(index, entry);
  const culprit = entry && ["vetoed", "too low", "beaten"].includes(verdict) ? scoring.culprit(entry) : -1;
  const chip = h(`span.chip${verdict === "vetoed" ? ".veto" : culprit >= 0 ? ".weak" : ""}`, verdict);
  if (!entry || culprit < 0) return [chip];
  const { input, value } = scoring.read(index, entry, culprit);
  const blame = h("span.cut", `${scoring.label(culprit)}: ${reading(input, value)}`);
  blame.title = `${scoring.behaviour.nodes[culprit].input ?? scoring.label(culprit)} is ${reading(input, value)}`;
  return [chip, blame];
}

/** @param {Scoring} scoring @param {Tunable} number */
function tunable(scoring, number) {
  const value = amount(scoring.value(number, 0));
  return typeof number === "object" ? `$${scoring.behaviour.params[number.param].name} (${value})` : value;
}

/** @param {Scoring} scoring @param {Place | undefined} at */
function where({ behaviour }, at) {
  return at ? `${baseName(behaviour.files[at[0]].path)}:${at[1]}` : "";
}

/** @param {View} view @param {Scoring} scoring @param {number} index @param {Entry[]} entries */
function actionBody(view, scoring, index, entries) {
  const action = scoring.behaviour.actions[index];
  const list = action.list === null ? undefined : scoring.behaviour.lists[action.list];
  const entry = entries.find(({ target }) => target === view.targets.get(action.name)) ?? entries[0];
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
  ];
  const text = facts.filter(Boolean).join(" · ");
  const rows = entry ? nodeRows(view, scoring, index, entry, entry.root, 0) : [];
  return h(
    "div.body",
    text && h("div.facts", text),
    list && entries.length > 0 && h("div.facts", ...targets),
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

/**
 * @param {View} view @param {Scoring} scoring @param {number} action @param {Entry} entry @param {number} index
 * @param {number} depth @returns {HTMLElement[]}
 */
function nodeRows(view, scoring, action, entry, index, depth) {
  const node = scoring.behaviour.nodes[index];
  const { name } = scoring.behaviour.actions[action];
  const { input, value } = scoring.read(action, entry, index);
  const result = entry.scores[index - entry.root];
  const blame = scoring.culprit(entry) !== index ? "" : result > 0 || entry.total > 0 ? "weak" : "veto";
  const shaped = node.kind === "input" || Boolean(node.range || node.curve);
  const notes = shaping(scoring, node).filter(Boolean).join(" · ");
  const title = h(
    "span.cut",
    node.children && h("span.kind", `${node.kind} `),
    (!node.children || node.name) && scoring.label(index),
    blame && h(`span.chip.${blame}`, blame === "weak" ? "weakest" : "veto"),
    h("small", `\u2002${[where(scoring, node.at), !shaped && notes].filter(Boolean).join(" · ")}`),
  );
  const what = h("span.what.cut", title, shaped && h("small.cut", notes));
  what.style.paddingLeft = `${Math.min(depth, 12) * 12}px`;
  const key = nodeKeys(scoring.behaviour, scoring.behaviour.actions[action]).get(index) ?? "";
  const chosen = view.source?.action === name && view.source.node === key;
  const row = button(
    `bare.node.${blame}.${chosen ? "chosen" : ""}`,
    `${name} node ${index}`,
    () => view.set({ source: { action: name, node: key } }),
    what,
    h("span.number.reading", shaped && reading(input, value)),
    shaped ? plot(scoring, node, value, result) : meter(result, "#8696ad"),
    h(result === 0 ? "span.number.score.zero" : "span.number.score", score(result)),
  );
  row.title = [input?.help, notes, where(scoring, node.at)].filter(Boolean).join("\n");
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
