/** @file The moments on a racer's lane, which are its events and the page's own marks, in words. */

/** @import { Recording } from "inspector/recording.js" */
/** @import { Agent, Happening, Mark } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */

/** How an event is said, and the word that leads to the other racer. */
const PHRASES = new Map([
  ["touch", ["touches", ""]],
  ["hit", ["is hit", "by"]],
  ["landed_hit", ["lands a hit", "on"]],
  ["pass", ["passes", ""]],
  ["was_passed", ["is passed", "by"]],
]);

/** @param {Recording} recording @param {Happening | Mark} moment */
export function describeEvent(recording, moment) {
  if ("text" in moment) return moment.text;
  const { event, what, other } = moment;
  const whom = typeof other === "number" && (recording.agents.get(other)?.name ?? `racer ${other}`);
  const [phrase, link] = PHRASES.get(event) ?? [event, "with"];
  const said = [phrase, whom && link, whom].filter(Boolean).join(" ");
  return what ? `${said}: ${what}` : said;
}

/** Those within `reach` seconds of a time, the nearest first. @param {View} view @param {Agent} agent @param {number} time @param {number} reach */
export function eventsNear(view, agent, time, reach) {
  return [...agent.events, ...(view.marks.get(agent.id) ?? [])]
    .filter(({ t }) => Math.abs(t - time) <= reach)
    .sort((a, b) => Math.abs(a.t - time) - Math.abs(b.t - time));
}

/** The chosen racer's, at the very moment in view. @param {View} view */
export function eventsAt(view) {
  return view.agent ? eventsNear(view, view.agent, view.time, 0) : [];
}
