/** @file The summary tab: the findings, each a button that goes to its moment. */

import { button, h, meter, table } from "inspector/dom.js";
import { dithering, spreadDecisions, troubleSpots, usage } from "inspector/findings.js";
import { swatch } from "inspector/palette.js";
import { behaviourName } from "inspector/places.js";
import { entryAt } from "inspector/recording.js";
import { Scoring } from "inspector/scoring.js";
import { targetName } from "inspector/tree.js";
import { clock, count, score } from "inspector/words.js";

/** @import { Scope, Stay, Trouble, Usage } from "inspector/findings.js" */
/** @import { Agent } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

const MOST_LISTED = 8;
const SAMPLED_DECISIONS = 1500;
const WINDOW = 12; // s of timeline round a finding

/** @param {View} view @param {{agent: Agent, t: number}} moment @param {Partial<View>} changes */
function goTo(view, { agent, t }, changes) {
  view.frame(t - WINDOW / 2, WINDOW);
  view.seek(t);
  view.set({ agentId: agent.id, playing: false, tab: "decision", ...changes });
}

/** @param {HTMLElement} badge @param {string} title @param {string} more @param {number | undefined} time @param {() => void} go */
function finding(badge, title, more, time, go) {
  const text = h("span", h("b", title), h("small", more));
  return button(
    "bare.finding",
    `${title} ${more} ${time}`,
    go,
    badge,
    text,
    h("span.number", time !== undefined && `${clock(time, 1)} ›`),
  );
}

/** Why an action lost one decision. @param {Scoring} scoring @param {number} index */
function causeOf(scoring, index) {
  const [entry] = scoring.entries(index);
  const weightless = scoring.weightless(scoring.behaviour.actions[index]);
  if (weightless) return weightless;
  const verdict = scoring.verdict(index, entry).replace(/ [\d.]+ s$/, "");
  const culprit = verdict === "vetoed" ? scoring.culprit(entry) : -1;
  return culprit < 0 ? verdict : `vetoed by ${scoring.label(culprit)}`;
}

/** What most often kept each row's action out, from a sample of the decisions. @param {View} view @param {Scope} scope @param {Usage[]} rows */
async function commonestCauses({ recording }, scope, rows) {
  const tallies = rows.map(() => /** @type {Map<string, number>} */ (new Map()));
  for (const decision of rows.length ? spreadDecisions(recording, scope, SAMPLED_DECISIONS) : []) {
    const scoring = new Scoring(recording.behaviourOf(decision), decision, await recording.detail(decision));
    const own = behaviourName(scoring.behaviour);
    rows.forEach(({ action, behaviour }, i) => {
      if (behaviour && behaviour !== own) return;
      const index = scoring.behaviour.actions.findIndex(({ name }) => name === action);
      const cause = index >= 0 && causeOf(scoring, index);
      if (cause) tallies[i].set(cause, (tallies[i].get(cause) ?? 0) + 1);
    });
  }
  return tallies.map((tally) => {
    const causes = [...tally].sort((a, b) => b[1] - a[1]);
    const all = causes.reduce((sum, [, n]) => sum + n, 0);
    if (causes.length === 1 && causes[0][0].startsWith("its weight")) return causes[0][0];
    return causes
      .slice(0, 3)
      .map(([cause, n]) => `${cause} ${Math.round((100 * n) / all)}%`)
      .join(", ");
  });
}

/** One row for each action, over all the behaviours that have it. @param {Usage[]} rows @returns {Usage[]} */
function overBehaviours(rows) {
  /** @type {Map<string, Usage>} */
  const sums = new Map();
  for (const row of rows) {
    const key = `${row.channel}\n${row.action}`;
    const sum = sums.get(key) ?? { ...row, behaviour: "", seconds: 0, starts: 0 };
    const leads = row.starts
      ? !sum.starts || row.moment.t < sum.moment.t
      : !sum.starts && row.best > sum.best;
    if (leads) sum.moment = row.moment;
    sum.seconds += row.seconds;
    sum.starts += row.starts;
    sum.best = Math.max(sum.best, row.best);
    sums.set(key, sum);
  }
  return [...sums.values()];
}

/** @param {View} view @param {Usage} row */
function goToAction(view, { moment, channel, action }) {
  goTo(view, moment, { channel, open: new Set(["", action]), source: { action, node: "" }, reveal: action });
}

/** Those that are switched off come first, and then those that won with no behaviour. @param {View} view @param {Scope} scope @param {Usage[]} rows */
async function neverWon(view, scope, rows) {
  const nowhere = overBehaviours(rows).filter(({ starts }) => !starts);
  const somewhere = rows.filter(
    ({ starts, action }) => !starts && !nowhere.some((row) => row.action === action),
  );
  const losers = [...nowhere, ...somewhere];
  const causes = await commonestCauses(view, scope, losers);
  const isOff = (/** @type {number} */ i) => Number(causes[i].startsWith("its weight"));
  return [...losers.keys()]
    .sort((a, b) => isOff(b) - isOff(a))
    .map((i) => {
      const { channel, action, behaviour, best, moment } = losers[i];
      const more = [best > 0 ? `best score ${score(best)}` : "never scored", causes[i]]
        .filter(Boolean)
        .join("; ");
      const badge = swatch(view.recording.look(channel, action));
      const title = behaviour ? `${action} in ${behaviour}` : action;
      return finding(badge, title, more, moment.t, () => goToAction(view, losers[i]));
    });
}

/** @param {View} view @param {Stay} stay @param {Stay[]} choices among which it must be told apart */
function choiceName(view, { decision, action, name, target }, choices) {
  if (action === null || target === null || choices.filter((each) => each.name === name).length < 2)
    return name;
  const { actions, lists } = view.recording.behaviourOf(decision);
  return `${name} on ${targetName(view, lists[actions[action].list ?? 0].family, target)}`;
}

/** @param {View} view @param {Scope} scope */
function ditherings(view, scope) {
  return dithering(view.recording, scope).map(({ agent, channel, stays, choices }) => {
    const { t, name } = stays[0];
    const more = `${agent.name}: ${stays.length + 1} changes in ${(stays[stays.length - 1].end - t).toFixed(1)} s`;
    const open = () => new Set(choices.map((choice) => choice.name));
    const go = () => goTo(view, { agent, t }, { channel, open: open(), reveal: name });
    const title = choices.map((choice) => choiceName(view, choice, choices)).join(" ⇄ ");
    return finding(h("span.chip.weak", `${stays.length + 1}×`), title, more, t, go);
  });
}

/** @param {View} view @param {Trouble[]} troubles */
function spot(view, troubles) {
  const [first] = troubles;
  const kinds = [...new Set(troubles.map(({ event }) => event))];
  const more = kinds
    .map((kind) => `${kind} ×${troubles.filter(({ event }) => event === kind).length}`)
    .join(", ");
  const who = count(new Set(troubles.map(({ agent }) => agent)).size, "racer");
  const go = () => goTo(view, first, { trouble: true });
  return finding(
    h("span.chip.veto", `${troubles.length}×`),
    `${Math.round(first.distance)} m into the lap`,
    `${more}; ${who}`,
    first.t,
    go,
  );
}

/** @param {View} view @param {Usage[]} rows */
function shares(view, rows) {
  const most = Math.max(...rows.map(({ seconds }) => seconds), 1e-9);
  const lines = rows.map((row) => {
    const look = view.recording.look(row.channel, row.action);
    const name = button("bare", `first ${row.action}`, () => goToAction(view, row), swatch(look), row.action);
    name.title = "Go to its first win";
    const numbers = [row.seconds.toFixed(1), String(row.starts), (row.seconds / row.starts).toFixed(1)];
    return h(
      "tr",
      h("td", name),
      h("td", meter(row.seconds / most, look.colour)),
      ...numbers.map((text) => h("td.number", text)),
    );
  });
  return table(["action", "", "seconds", "starts", "mean stay, s"], lines);
}

/** @param {string} title @param {HTMLElement[]} items @param {string} none @param {number} [most] */
function section(title, items, none, most = MOST_LISTED) {
  const list = h("div.findings", ...items.slice(0, most));
  const more = button(
    "bare",
    `all ${title}`,
    () => list.replaceChildren(...items),
    `Show all ${items.length}`,
  );
  return [
    h("h2", title, h("span.grow"), items.length > most && more),
    items.length ? list : h("p.verdict.dim", none),
  ];
}

/** Chooses whose races are summed up. @param {View} view @param {string[]} behaviours their names */
function scopeField(view, behaviours) {
  const options = [
    new Option("Everyone", ""),
    new Option(`Only the chosen ${view.recording.header.track ? "racer" : "agent"}`, "racer"),
    ...(behaviours.length > 1 ? behaviours.map((name) => new Option(`Those with ${name}`, name)) : []),
  ];
  const select = /** @type {HTMLSelectElement} */ (h("select", ...options));
  for (const option of options) option.defaultSelected = option.value === view.scope;
  select.dataset.key = "scope";
  // The tab is kept for when its scope is chosen again, so the field goes back to that.
  const own = select.value;
  select.addEventListener("change", () => {
    view.set({ scope: select.value });
    select.value = own;
  });
  return h("label.scope", h("span.dim", "Summary of"), select);
}

/** @param {View} view */
export async function summaryTab(view) {
  const { recording, agentId, scope: name } = view;
  const behaviours = [...new Set([...recording.behaviours.values()].map(behaviourName))];
  const isNarrowed = name === "racer" || behaviours.includes(name);
  /** @type {Scope} */
  const scope = (decision) => {
    if (name === "racer") return decision.agent === agentId;
    return !isNarrowed || behaviourName(recording.behaviourOf(decision)) === name;
  };
  const counts = (/** @type {Trouble} */ { agent, t }) => {
    const decision = entryAt(agent.decisions, t);
    return decision ? scope(decision) : !isNarrowed || (name === "racer" && agent.id === agentId);
  };
  const rows = usage(recording, scope);
  const winners = overBehaviours(rows).filter(({ starts }) => starts);
  const spots = troubleSpots(recording, counts).map((troubles) => spot(view, troubles));
  const field = recording.agents.size > 1 || behaviours.length > 1 ? scopeField(view, behaviours) : null;
  const none = rows.length ? "Every action won at some point." : "There are no decisions.";
  const most = Math.max(MOST_LISTED, overBehaviours(rows).length - winners.length + 2);
  return [
    field,
    ...section("Never won", await neverWon(view, scope, rows), none, most),
    ...section(
      "Dithering",
      ditherings(view, scope),
      "No one flips back and forth between actions or targets.",
    ),
    ...(recording.header.track ? section("Trouble spots", spots, "No contact, warp or recovery.") : []),
    h("h2", "Time as winner"),
    shares(
      view,
      winners.sort((a, b) => b.seconds - a.seconds),
    ),
  ];
}
