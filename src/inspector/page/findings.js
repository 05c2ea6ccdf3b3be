/** @file The trouble in a recording: actions that never won, dithering, and places where racers come to grief. */

import { poseAt } from "inspector/recording.js";

/** @import { Agent, Decision, Span } from "inspector/types.js" */
/** @import { Recording } from "inspector/recording.js" */

/** Dithering is this many short stays in a row that come back to an action just left. */
const DITHER_STAYS = 3;
const SHORT_STAY = 0.6; // s
/** Troubles within this share of the lap's length count as one place. */
const PLACE_REACH = 1 / 60;

/**
 * @typedef {object} Usage
 * @property {string} channel
 * @property {string} action
 * @property {number} seconds as the winner, over all agents
 * @property {number} starts
 * @property {number} best score
 * @property {{agent: Agent, t: number}} [moment] its first win, or else its best score
 */

/** @param {Recording} recording */
export function usage(recording) {
  /** @type {Map<string, Usage>} */
  const rows = new Map();
  const key = (/** @type {string} */ channel, /** @type {string} */ action) => `${channel}\n${action}`;
  for (const [channel, actions] of recording.channels) {
    for (const action of actions)
      rows.set(key(channel, action), { channel, action, seconds: 0, starts: 0, best: -Infinity });
  }
  const byBehaviour = new Map(
    [...recording.behaviours].map(([id, { actions, channels }]) => [
      id,
      actions.map(({ channel, name }) => rows.get(key(channels[channel].name, name))),
    ]),
  );
  for (const agent of recording.agents.values()) {
    // Starting from the middle gives an action that never scores a typical moment, not the starting grid.
    const middle = agent.decisions.slice(agent.decisions.length >> 1).slice(0, 1);
    for (const { behaviour, scores, t } of [...middle, ...agent.decisions]) {
      byBehaviour.get(behaviour)?.forEach((row, i) => {
        if (row && (scores[i] ?? 0) > row.best)
          Object.assign(row, { best: scores[i] ?? 0, moment: { agent, t } });
      });
    }
  }
  for (const agent of recording.agents.values()) {
    for (const [channel, spans] of agent.spans) {
      for (const { t, end, action } of spans) {
        const row = action === null ? undefined : rows.get(key(channel, action));
        if (!row) continue;
        if (!row.starts++ || t < (row.moment?.t ?? Infinity)) row.moment = { agent, t };
        row.seconds += end - t;
      }
    }
  }
  return [...rows.values()];
}

/** The worst first. @param {Recording} recording */
export function dithering(recording) {
  /** @type {{agent: Agent, channel: string, stays: Span[], actions: string[]}[]} */
  const found = [];
  for (const agent of recording.agents.values()) {
    for (const [channel, spans] of agent.spans) {
      let first = 0;
      for (let i = 0; i < spans.length; i++) {
        if (i < spans.length - 1 && spans[i].end - spans[i].t < SHORT_STAY) continue;
        const stays = spans.slice(first, i);
        const actions = [...new Set(stays.map(({ action }) => action ?? "nothing"))];
        if (stays.length >= DITHER_STAYS && actions.length < stays.length)
          found.push({ agent, channel, stays, actions });
        first = i + 1;
      }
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

/** Troubles gathered by place, the busiest first. @param {Recording} recording */
export function troubleSpots(recording) {
  const reach = (recording.header.track?.length ?? 0) * PLACE_REACH;
  /** @type {Trouble[][]} */
  const spots = [];
  for (const trouble of troubleEvents(recording)) {
    const spot = spots.find(([{ x, y }]) => Math.hypot(x - trouble.x, y - trouble.y) <= reach);
    if (spot) spot.push(trouble);
    else spots.push([trouble]);
  }
  return spots.sort((a, b) => b.length - a.length);
}

/** Up to `most` decisions that have their trees, spread over the recording. @param {Recording} recording @param {number} most */
export function spreadDecisions(recording, most) {
  /** @type {Decision[]} */
  const all = [...recording.agents.values()].flatMap(({ decisions }) =>
    decisions.filter(({ detail }) => detail >= 0),
  );
  const size = recording.store.chunk_size;
  const stride = Math.ceil(all.length / most);
  // Whole chunks, since unpacking one is the cost.
  return all
    .filter(({ detail }) => Math.floor(detail / size) % stride === 0)
    .sort((a, b) => a.detail - b.detail);
}
