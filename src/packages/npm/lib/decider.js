/** @file What a racer and an agent share: their inputs, their memory, and reading or overruling their decisions. */

import { namesOf } from "./assets.js";
import { gather } from "./callbacks.js";
import { isNotFound, KartwitError } from "./errors.js";
import { c, getText, putText, scoped, slots, temporary } from "./heap.js";
import { Member, members, NO_TARGET, targetFor } from "./member.js";
import * as structs from "./structs.js";
import { checkNumber, checkUint32, checkWord, getFloat, getInt32, getUint32, putList, setUint32 } from "./values.js";

/**
 * @import { Library } from "./heap.js"
 *
 * @typedef {number | boolean | string} Value A number, a flag, or a word of a category.
 *
 * @typedef {object} Choice
 * @property {string | null} action
 * @property {number | null} target Its id.
 *
 * @typedef {Omit<structs.Decision, keyof Choice | "step" | "manoeuvre"> & Choice
 *   & {step: string | null, manoeuvre: string | null}} Decision
 * @typedef {Omit<structs.Score, keyof Choice> & Choice} Score
 * @typedef {Omit<structs.Explanation, keyof Choice | "channel"> & Choice & {channel: string | null}} Explanation
 *
 * @typedef {object} Calls The C functions of a race or of a set of agents, which take the same arguments.
 * @property {boolean} mixed Its members have different behaviours, so a name that one of them lacks is no mistake.
 * @property {(name: string) => number} input
 * @property {(name: string) => number} list
 * @property {Library["kwit_race_category"]} category
 * @property {Library["kwit_race_set_input"]} setInput
 * @property {Library["kwit_race_unset_input"]} unsetInput
 * @property {Library["kwit_race_set_targets"]} setTargets
 * @property {Library["kwit_race_set_target_input"]} setTargetInput
 * @property {Library["kwit_race_set_param"]} setParam
 * @property {Library["kwit_race_report_event"]} reportEvent
 * @property {Library["kwit_race_get_variable"]} getVariable
 * @property {Library["kwit_race_set_variable"]} setVariable
 * @property {Library["kwit_race_get_decision"]} getDecision
 * @property {Library["kwit_race_get_argument"]} getArgument
 * @property {Library["kwit_race_get_scores"]} getScores
 * @property {Library["kwit_race_explain"]} explain
 * @property {Library["kwit_race_force_action"]} force
 * @property {Library["kwit_race_release_action"]} release
 * @property {Library["kwit_race_report_outcome"]} reportOutcome
 */

/** @type {(target: number | null) => number} */
const idOf = (target) => (target === null ? NO_TARGET : checkUint32(target, "target"));

/** @type {(member: Member, row: {action: number, target: number}) => Choice} */
export const choiceOf = (member, { action, target }) => ({
  action: member.nameOf("action", action),
  target: targetFor(target),
});

/**
 * A change of winner, with names in place of numbers.
 * @param {Member} member
 * @param {Omit<structs.Change, "id">} change
 */
export const describeChange = (member, change) => ({
  channel: member.nameOf("channel", change.channel),
  ...choiceOf(member, change),
  step: member.nameOf("step", change.step),
  reason: change.reason,
  previousAction: member.nameOf("action", change.previousAction),
  previousTarget: targetFor(change.previousTarget),
  previousOutcome: change.previousOutcome,
});

/** Something that decides by a behaviour. A `channel` is a name, and is "main" unless it is given. */
export class Decider {
  #member;
  #calls;

  /**
   * For the package's own use.
   * @param {Member} member
   * @param {Calls} calls
   * @param {number} id
   */
  constructor(member, calls, id) {
    if (!(member instanceof Member)) throw new TypeError("use Race.addRacer or Agents.add");
    this.#member = member;
    this.#calls = calls;
    /** Dumps and targets name it by this. @readonly */
    this.id = id;
    members.set(this, member);
  }

  /**
   * Sets one of the game's own inputs, which keeps its value until it is set again. A racer whose behaviour does not
   * declare it returns false, as it does from the next three methods.
   * @param {string} name
   * @param {Value | null} value With null, the input takes its default.
   */
  setInput(name, value) {
    const input = this.#calls.input(name);
    if (value === null) return this.#offer(this.#calls.unsetInput, input);
    return this.#offer(this.#calls.setInput, input, this.#toNumber(input, name, value));
  }

  /**
   * Fills one of the game's own lists of targets.
   * @param {string} name
   * @param {{id: number, inputs?: Record<string, Value>}[]} targets Inputs have their full names, such as "food.distance".
   */
  setTargets(name, targets) {
    const list = this.#calls.list(name);
    const ids = targets.map(({ id }) => id);
    if (!scoped(() => this.#offer(this.#calls.setTargets, list, putList(ids, "id", 4, setUint32), ids.length))) {
      return false;
    }
    targets.forEach(({ inputs = {} }, index) => {
      for (const [key, value] of Object.entries(inputs)) {
        const input = this.#calls.input(key);
        this.#offer(this.#calls.setTargetInput, list, index, input, this.#toNumber(input, key, value));
      }
    });
    return true;
  }

  /**
   * One of the behaviour's `events` has happened to it.
   * @param {string} name
   * @param {{target?: number | null, with?: string, amount?: number}} details
   */
  reportEvent(name, { target = null, with: word, amount = 1 } = {}) {
    return scoped(() => {
      const [event, cause] = [putText(name, "the event"), word === undefined ? 0 : putText(word, "with")];
      return this.#offer(this.#calls.reportEvent, event, idOf(target), cause, checkNumber(amount, "amount"));
    });
  }

  /**
   * @param {string} name
   * @param {number} value
   * @param {number | null} target
   */
  setVariable(name, value, target = null) {
    return scoped(() =>
      this.#offer(this.#calls.setVariable, putText(name, "the name"), idOf(target), checkNumber(value, name)),
    );
  }

  /**
   * @param {string} name
   * @param {number | null} target
   */
  variable(name, target = null) {
    scoped(() => this.#member.call(this.#calls.getVariable, putText(name, "the name"), idOf(target), slots.result));
    return getFloat(slots.result);
  }

  /**
   * Sets one of the behaviour's `params`, for this one alone.
   * @param {string} name
   * @param {number} value
   */
  setParam(name, value) {
    scoped(() => this.#member.call(this.#calls.setParam, putText(name, "the name"), checkNumber(value, name)));
  }

  /**
   * @param {string} [channel]
   * @returns {Decision}
   */
  decision(channel) {
    const member = this.#member;
    member.call(this.#calls.getDecision, this.#channel(channel), structs.blankDecision(slots.result));
    const decision = structs.readDecision(slots.result);
    return {
      ...decision,
      ...choiceOf(member, decision),
      step: member.nameOf("step", decision.step),
      manoeuvre: member.nameOf("manoeuvre", decision.manoeuvre),
    };
  }

  /**
   * An argument of the winning manoeuvre: a number, or the word of a category.
   * @param {string} name
   * @param {string} [channel]
   */
  argument(name, channel) {
    const [value, word] = [slots.result, slots.argument];
    const number = this.#channel(channel);
    scoped(() => this.#member.call(this.#calls.getArgument, number, putText(name, "the name"), value, word));
    return getText(getUint32(word)) || getFloat(value);
  }

  /**
   * The latest scores, highest first. An action appears once for each of its targets.
   * @param {string} [channel] By default, all of them.
   * @returns {Score[]}
   */
  scores(channel) {
    const member = this.#member;
    const number = channel === undefined ? -1 : this.#channel(channel);
    member.call(this.#calls.getScores, number, 0, 0, slots.result);
    const length = getInt32(slots.result);
    return scoped(() => {
      const at = temporary(length * structs.sizeOfScore);
      member.call(this.#calls.getScores, number, at, length, slots.result);
      const scores = Array.from({ length }, (_, i) => structs.readScore(at + i * structs.sizeOfScore));
      return scores.map((score) => ({ ...score, ...choiceOf(member, score) }));
    });
  }

  /**
   * The latest decision in full: a row for each action, followed by one for each node of its score.
   * @returns {Explanation[]}
   */
  explain() {
    const member = this.#member;
    const rows = gather(() => member.call(this.#calls.explain, c.rowListener(), 0));
    return /** @type {structs.Explanation[]} */ (rows).map((row) => ({
      ...row,
      ...choiceOf(member, row),
      channel: member.nameOf("channel", row.channel),
    }));
  }

  /**
   * From the next update until it is released, the action wins whatever it scores.
   * @param {string} action
   * @param {number | null} target By default, its best-scoring one.
   */
  force(action, target = null) {
    scoped(() => this.#member.call(this.#calls.force, putText(action, "the action"), idOf(target)));
  }

  /** @param {string} [channel] */
  release(channel) {
    this.#member.call(this.#calls.release, this.#channel(channel));
  }

  /**
   * Ends the running action, or the current step of its plan.
   * @param {"done" | "failed"} outcome
   * @param {string} [channel]
   */
  reportOutcome(outcome, channel) {
    const number = checkWord(outcome, "the outcome", structs.wordsOfOutcome);
    this.#member.call(this.#calls.reportOutcome, this.#channel(channel), number);
  }

  /**
   * Makes a call that a racer may decline.
   * @template {number[]} Rest
   * @param {(world: number, handle: number, ...rest: Rest) => number} call
   * @param {Rest} rest
   */
  #offer(call, ...rest) {
    const { world } = this.#member;
    const status = call(world.address, this.#member.put(), ...rest);
    if (status && this.#calls.mixed && isNotFound(status)) return false;
    world.check(status);
    return true;
  }

  /** @type {(input: number, name: string, value: Value) => number} */
  #toNumber(input, name, value) {
    if (typeof value === "boolean") return Number(value);
    if (typeof value !== "string") return checkNumber(value, name);
    const { world, behaviour } = this.#member;
    const number = scoped(() => this.#calls.category(world.address, this.#member.put(), input, putText(value, name)));
    if (Number.isNaN(number) && behaviour && namesOf(behaviour, "input").includes(name)) {
      throw new KartwitError("not_found", `the input "${name}" has no category "${value}"`);
    }
    return number;
  }

  /** Without a behaviour, the library says what is wrong. @param {string | undefined} name */
  #channel(name) {
    const { behaviour, world } = this.#member;
    if (name === undefined || !behaviour || world.disposed) return 0;
    const names = namesOf(behaviour, "channel");
    if (names.includes(name)) return names.indexOf(name);
    throw new KartwitError("not_found", `there is no channel "${name}"; the channels are ${names.join(", ")}`);
  }
}
