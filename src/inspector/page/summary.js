/** @file The summary tab: the findings, each a button that goes to its moment. */

import { button, h, meter, table } from "inspector/dom.js";
import { dithering, spreadDecisions, troubleSpots, usage } from "inspector/findings.js";
import { swatch } from "inspector/palette.js";
import { Scoring } from "inspector/scoring.js";
import { clock, count, score } from "inspector/words.js";

/** @import { Trouble, Usage } from "inspector/findings.js" */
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
    `${title} ${time}`,
    go,
    badge,
    text,
    h("span.number", time !== undefined && `${clock(time, 1)} ›`),
  );
}

/** What most often kept each of some actions out, from a sample of the decisions. @param {View} view @param {Usage[]} rows */
async function commonestCauses({ recording }, rows) {
  const tallies = new Map(rows.map(({ action }) => [action, /** @type {Map<string, number>} */ (new Map())]));
  for (const decision of rows.length ? spreadDecisions(recording, SAMPLED_DECISIONS) : []) {
    const scoring = new Scoring(recording.behaviourOf(decision), decision, await recording.detail(decision));
    scoring.behaviour.actions.forEach(({ name }, index) => {
      const tally = tallies.get(name);
      if (!tally) return;
      const [entry] = scoring.entries(index);
      const verdict = scoring.verdict(index, entry).replace(/ [\d.]+ s$/, "");
      const culprit = verdict === "vetoed" ? scoring.culprit(entry) : -1;
      const cause = culprit < 0 ? verdict : `vetoed by ${scoring.label(culprit)}`;
      tally.set(cause, (tally.get(cause) ?? 0) + 1);
    });
  }
  return rows.map(({ action }) => {
    const causes = [...(tallies.get(action) ?? [])].sort((a, b) => b[1] - a[1]);
    const all = causes.reduce((sum, [, n]) => sum + n, 0);
    return causes
      .slice(0, 3)
      .map(([cause, n]) => `${cause} ${Math.round((100 * n) / all)}%`)
      .join(", ");
  });
}

/** @param {View} view @param {Usage} row */
function goToAction(view, { moment, channel, action }) {
  if (moment)
    goTo(view, moment, {
      channel,
      open: new Set(["", action]),
      source: { action, node: "" },
      reveal: action,
    });
}

/** @param {View} view @param {Usage[]} rows */
async function neverWon(view, rows) {
  const causes = await commonestCauses(view, rows);
  return rows.map((row, i) => {
    const more = [row.best > 0 ? `best score ${score(row.best)}` : "never scored", causes[i]]
      .filter(Boolean)
      .join("; ");
    return finding(
      swatch(view.recording.look(row.channel, row.action)),
      row.action,
      more,
      row.moment?.t,
      () => goToAction(view, row),
    );
  });
}

/** @param {View} view */
function ditherings(view) {
  return dithering(view.recording).map(({ agent, channel, stays, actions }) => {
    const { t } = stays[0];
    const more = `${agent.name}: ${stays.length + 1} changes in ${(stays[stays.length - 1].end - t).toFixed(1)} s`;
    const go = () => goTo(view, { agent, t }, { channel, open: new Set(actions) });
    return finding(h("span.chip.weak", `${stays.length + 1}×`), actions.join(" ⇄ "), more, t, go);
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

/** @param {View} view */
export async function summaryTab(view) {
  const { recording } = view;
  const rows = usage(recording);
  const spots = troubleSpots(recording).map((troubles) => spot(view, troubles));
  return [
    ...section(
      "Never won",
      await neverWon(
        view,
        rows.filter(({ starts }) => !starts),
      ),
      "Every action won at some point.",
      Infinity,
    ),
    ...section("Dithering", ditherings(view), "No one flips back and forth between actions."),
    ...(recording.header.track ? section("Trouble spots", spots, "No contact, warp or recovery.") : []),
    h("h2", "Time as winner"),
    shares(
      view,
      rows.filter(({ starts }) => starts).sort((a, b) => b.seconds - a.seconds),
    ),
  ];
}
