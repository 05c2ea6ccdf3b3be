/** @file The trouble in a recording: actions that never won, dithering, and places where racers come to grief. */

import { behaviourName } from "inspector/places.js";
import { poseAt } from "inspector/recording.js";

/** @import { Agent, Decision } from "inspector/types.js" */
/** @import { Recording } from "inspector/recording.js" */

/** Dithering is this many short stays in a row that come back to an action just left. */
const DITHER_STAYS = 3;
const SHORT_STAY = 0.6; // s
/** Troubles within this share of the lap's length count as one place. */
const PLACE_REACH = 1 / 60;

/**
 * How an action of one behaviour fared. A behaviour that was reloaded still counts as one.
 * @typedef {object} Usage
 * @property {string} behaviour its name
 * @property {string} channel
 * @property {string} action
 * @property {number} seconds as the winner, over all agents
 * @property {number} starts
 * @property {number} best score
 * @property {{agent: Agent, t: number}} moment its first win, or else its best score
 */

/** @typedef {{t: number, end: number, decision: Decision, action: number | null, name: string, target: number | null}} Stay */

/** @typedef {(decision: Decision) => boolean} Scope whether a decision is among those looked at */

/**
 * The stretches over which one choice held a channel.
 * @param {Recording} recording @param {Agent} agent @param {string} channel @param {boolean} byTarget whether another target is another choice
 */
function staysOf(recording, agent, channel, byTarget) {
  /** @type {Stay[]} */
  const stays = [];
  /** @type {Stay | undefined} */
  let open;
  for (const sample of agent.samples) {
    if (open) open.end = sample.t;
    if (sample.type === "pose") {
      if (sample.player) open = undefined;
      continue;
    }
    const behaviour = recording.behaviourOf(sample);
    const { actions, channels } = behaviour;
    const c = channels.findIndex((each) => each.name === channel);
    const [action, target] = [sample.winners[c] ?? null, byTarget ? (sample.targets[c] ?? null) : null];
    const name = action === null ? "nothing" : actions[action].name;
    if (
      open?.name !== name ||
      open.target !== target ||
      recording.behaviourOf(open.decision).name !== behaviour.name
    )
      stays.push((open = { t: sample.t, end: sample.t, decision: sample, action, name, target }));
  }
  return stays;
}

/** @param {Recording} recording @param {Scope} scope */
export function usage(recording, scope) {
  /** @type {Map<string, Usage>} */
  const rows = new Map();
  /** @type {Map<number, Usage[]>} */
  const byBehaviour = new Map();
  /** @type {(agent: Agent, decision: Decision) => Usage[]} */
  const rowsOf = (agent, decision) => {
    const known = byBehaviour.get(decision.behaviour);
    if (known) return known;
    const about = recording.behaviourOf(decision);
    const own = about.actions.map(({ name: action, channel: c }) => {
      const names = { behaviour: behaviourName(about), channel: about.channels[c].name, action };
      const key = JSON.stringify(names);
      const moment = { agent, t: decision.t };
      const row = rows.get(key) ?? { ...names, seconds: 0, starts: 0, best: -Infinity, moment };
      rows.set(key, row);
      return row;
    });
    byBehaviour.set(decision.behaviour, own);
    return own;
  };
  for (const agent of recording.agents.values()) {
    const decisions = agent.decisions.filter(scope);
    // Starting from the middle gives an action that never scores a typical moment, not the starting grid.
    for (const decision of [...decisions.slice(decisions.length >> 1).slice(0, 1), ...decisions]) {
      rowsOf(agent, decision).forEach((row, i) => {
        const best = decision.scores[i] ?? 0;
        if (best > row.best) Object.assign(row, { best, moment: { agent, t: decision.t } });
      });
    }
  }
  for (const { agent, stays } of allStays(recording, scope, false)) {
    for (const { t, end, decision, action } of stays) {
      if (action === null) continue;
      const row = rowsOf(agent, decision)[action];
      if (!row.starts++ || t < row.moment.t) row.moment = { agent, t };
      row.seconds += end - t;
    }
  }
  return [...rows.values()];
}

/** @param {Recording} recording @param {Scope} scope @param {boolean} byTarget */
function* allStays(recording, scope, byTarget) {
  for (const agent of recording.agents.values()) {
    for (const channel of recording.channels.keys()) {
      const stays = staysOf(recording, agent, channel, byTarget).filter(({ decision }) => scope(decision));
      yield { agent, channel, stays };
    }
  }
}

/** Between actions, or between the targets of one. The worst first. @param {Recording} recording @param {Scope} scope */
export function dithering(recording, scope) {
  /** @type {{agent: Agent, channel: string, stays: Stay[], choices: Stay[]}[]} */
  const found = [];
  for (const { agent, channel, stays: all } of allStays(recording, scope, true)) {
    let first = 0;
    for (let i = 0; i < all.length; i++) {
      if (i < all.length - 1 && all[i].end - all[i].t < SHORT_STAY) continue;
      const stays = all.slice(first, i);
      const choices = [...new Map(stays.map((stay) => [`${stay.name} ${stay.target}`, stay])).values()];
      if (stays.length >= DITHER_STAYS && choices.length > 1 && choices.length < stays.length)
        found.push({ agent, channel, stays, choices });
      first = i + 1;
    }
  }
  return found.sort((a, b) => b.stays.length - a.stays.length);
}

/** @typedef {{agent: Agent, t: number, event: string, x: number, y: number, distance: number}} Trouble */

/** Contacts, warps and the starts of recoveries, with where they happened. @param {Recording} recording */
export function troubleEvents(recording) {
  /** @type {Trouble[]} */
  const troubles = [];
  const recovering = new Set(
    [...recording.behaviours.values()].flatMap(({ actions }) =>
      actions.filter((action) => action.do === "recover").map(({ name }) => name),
    ),
  );
  for (const agent of recording.agents.values()) {
    const recoveries = [...agent.spans.values()]
      .flat()
      .filter(({ action }) => action !== null && recovering.has(action));
    const events = agent.events.filter(({ event }) => event === "contact" || event === "warp");
    for (const { t, event } of [...events, ...recoveries.map((span) => ({ t: span.t, event: "recovery" }))]) {
      // A warp is noticed on arrival; the trouble was at the place that it left.
      const pose = poseAt(agent, event === "warp" ? t - 1e-3 : t);
      if (pose) troubles.push({ agent, t, event, x: pose.x, y: pose.y, distance: pose.distance });
    }
  }
  return troubles.sort((a, b) => a.t - b.t);
}

/** Troubles gathered by place, the busiest first. @param {Recording} recording @param {(trouble: Trouble) => boolean} counts */
export function troubleSpots(recording, counts) {
  const reach = (recording.header.track?.length ?? 0) * PLACE_REACH;
  /** @type {Trouble[][]} */
  const spots = [];
  for (const trouble of troubleEvents(recording).filter(counts)) {
    const spot = spots.find(([{ x, y }]) => Math.hypot(x - trouble.x, y - trouble.y) <= reach);
    if (spot) spot.push(trouble);
    else spots.push([trouble]);
  }
  return spots.sort((a, b) => b.length - a.length);
}

/** About `most` decisions that have their trees, spread over the recording. @param {Recording} recording @param {Scope} scope @param {number} most */
export function spreadDecisions(recording, scope, most) {
  /** @type {Decision[]} */
  const all = [...recording.agents.values()].flatMap(({ decisions }) =>
    decisions.filter(({ detail }) => detail >= 0),
  );
  // Whole chunks, since unpacking one is the cost.
  const chunkOf = (/** @type {Decision} */ { detail }) => Math.floor(detail / recording.store.chunk_size);
  const wanted = all.filter(scope).sort((a, b) => a.detail - b.detail);
  const stride = Math.ceil(all.length / most);
  // Each behaviour's first chunk is among them, in case it drove only for a moment.
  const firsts = new Map([...wanted].reverse().map((decision) => [decision.behaviour, chunkOf(decision)]));
  return wanted.filter(
    (each) => chunkOf(each) % stride === 0 || chunkOf(each) === firsts.get(each.behaviour),
  );
}
