/** @file Turns one recorded decision into an expectation that `kartwit check` runs. */

import { nodeKeys } from "inspector/places.js";
import { clock } from "inspector/words.js";
import { put } from "./splice.js";

/** @import { Action, Behaviour, Decision, Detail, Input, Reading } from "inspector/types.js" */
/** @import { Plain, PlainMap } from "./types.js" */

/** @typedef {{behaviour: Behaviour, decision: Decision, detail: Detail, channel: number, racer: string}} Moment */

/** Long enough for a delayed input to arrive, in s. */
const HOLDS = [0.5, 2];

/** As an expectation gives it; undefined if it cannot. @param {Input} input @param {Reading | undefined} value @returns {Plain | undefined} */
function given({ flag, categories }, value) {
  if (typeof value !== "number") return undefined;
  if (categories) return categories.find(([code]) => code === value)?.[1];
  if (Math.abs(value) > 3e38) return value > 0 ? "inf" : "-inf";
  return flag && (value === 0 || value === 1) ? Boolean(value) : value;
}

/** Every input and variable that some actions read. @param {Moment} moment @param {Action[]} actions */
function premises({ behaviour, detail }, actions) {
  /** @type {PlainMap} */
  const found = {};
  const give = (/** @type {string} */ name, /** @type {Plain | undefined} */ value) =>
    value !== undefined && (found[name] = value);
  for (const action of actions) {
    const names = new Set(
      [...nodeKeys(behaviour, action).keys()].map((index) => behaviour.nodes[index].input),
    );
    const list = behaviour.lists[action.list ?? -1];
    const targets = detail.lists[action.list ?? -1] ?? [];
    const address = (/** @type {Input} */ { name }, /** @type {number} */ place) =>
      `${list.name}[${place}]${name.slice(list.family.length)}`;
    behaviour.inputs.forEach(
      (input, i) => names.has(input.name) && give(input.name, given(input, detail.inputs[i])),
    );
    targets.forEach((row, place) =>
      list.inputs.forEach(
        (input, i) => names.has(input.name) && give(address(input, place), given(input, row[i + 1])),
      ),
    );
    behaviour.variables?.forEach((variable, i) => {
      for (const [id, value] of names.has(variable.name) ? (detail.variables?.[i] ?? []) : []) {
        const place = targets.findIndex((row) => row[0] === id);
        if (id === null || place >= 0)
          give(id === null ? variable.name : address(variable, place), given(variable, value));
      }
    });
  }
  return found;
}

/**
 * Ways to state a moment, the plainest first. An expectation starts from a new agent, so one that stands for a
 * moment in a race may have to say what was running, let time pass, or leave out the inputs of actions that
 * lost through their past, as by a cooldown.
 * @param {Moment} moment @returns {PlainMap[]}
 */
export function expectationsOf(moment) {
  const { behaviour, decision, detail, channel, racer } = moment;
  const winner = behaviour.actions[decision.winners[channel] ?? -1];
  const rivals = behaviour.actions.filter((each) => each.channel === channel);
  const free = rivals.filter(
    (each) => each === winner || !detail.barred?.some(([index]) => behaviour.actions[index] === each),
  );
  const changed = behaviour.params.flatMap(({ name, value }, i) => {
    const now = detail.params?.[i] ?? value;
    return Math.abs(now - value) > 1e-3 * Math.abs(value) ? [[name, now]] : [];
  });
  const name = `${winner?.name ?? `nothing on ${behaviour.channels[channel].name}`}, as ${racer} at ${clock(decision.t)}`;
  /** @type {PlainMap} */
  const params = changed.length ? { params: Object.fromEntries(changed) } : {};
  /** @type {PlainMap} */
  const outcome = winner ? { wins: winner.name } : { loses: rivals.map((each) => each.name) };
  /** @type {PlainMap[]} */
  const histories = [{}, ...(winner ? [{ running: winner.name }] : [])];
  /** @type {PlainMap[]} */
  const holds = [{}, ...HOLDS.map((seconds) => ({ seconds }))];
  const pasts = holds.flatMap((hold) => histories.map((history) => ({ ...history, ...hold })));
  return [rivals, free, winner ? [winner] : []].flatMap((actions) =>
    pasts.map((past) => ({ name, given: premises(moment, actions), ...params, ...past, ...outcome })),
  );
}

/** @param {string} text @param {PlainMap} expectation */
export function withExpectation(text, expectation) {
  return put(text, ["expect", Infinity], expectation, 1);
}

/**
 * Adds the first way of stating the moment that holds, or else the plainest.
 * @param {string} text @param {Moment} moment @param {(text: string) => Promise<number>} countErrors
 */
export async function addExpectation(text, moment, countErrors) {
  const before = await countErrors(text);
  const candidates = expectationsOf(moment).map((expectation) => withExpectation(text, expectation));
  for (const candidate of candidates) {
    if ((await countErrors(candidate)) === before) return { text: candidate, holds: true };
  }
  return { text: candidates[0], holds: false };
}
