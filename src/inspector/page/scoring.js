/** @file One recorded decision, read as trees: what each node saw, and what held each loser down. */

import { amount, reading } from "inspector/words.js";

/** @import { Behaviour, Decision, Detail, Input, Reading, TreeNode, Tunable } from "inspector/types.js" */

/**
 * An action as scored for one target.
 * @typedef {object} Entry
 * @property {number} action
 * @property {number} place in the action's list
 * @property {number | null} target
 * @property {number} root the node that scored it
 * @property {number[]} scores of the nodes from the root on
 * @property {number} total
 * @property {boolean} won
 */

/** From one end of a curve to the other; a bell has less. */
const LEAST_RISE = 0.01;

export class Scoring {
  /** @param {Behaviour} behaviour @param {Decision} decision @param {Detail} detail */
  constructor(behaviour, decision, detail) {
    this.behaviour = behaviour;
    this.decision = decision;
    this.detail = detail;
  }

  /** @param {Tunable | undefined} number @param {number} usual */
  value(number, usual) {
    if (typeof number !== "object") return number ?? usual;
    return this.detail.params?.[number.param] ?? this.behaviour.params[number.param].value;
  }

  /** The winner, or else the best, first. @param {number} index of an action @returns {Entry[]} */
  entries(index) {
    const { decision, detail } = this;
    const action = this.behaviour.actions[index];
    const entries = detail.nodes[index].map((usual, place) => {
      const kept = detail.keep?.find((row) => row[0] === index && row[1] === place)?.[2];
      const target = action.list === null ? null : detail.lists[action.list][place][0];
      const won = decision.winners[action.channel] === index && decision.targets[action.channel] === target;
      const scores = kept ?? usual;
      const root = kept ? (action.keep ?? action.score) : action.score;
      return {
        action: index,
        place,
        target,
        root,
        scores,
        won,
        total: scores[0] * this.value(action.weight, 1),
      };
    });
    return entries.sort((a, b) => Number(b.won) - Number(a.won) || b.total - a.total);
  }

  /** What a node read, before its range. @param {number} action @param {Entry} entry @param {number} index @returns {{input?: Input, value: Reading}} */
  read(action, { place }, index) {
    const { behaviour, detail } = this;
    const node = behaviour.nodes[index];
    const { list } = behaviour.actions[action];
    const own = behaviour.inputs.findIndex(({ name }) => name === node.input);
    const column =
      list === null ? -1 : behaviour.lists[list].inputs.findIndex(({ name }) => name === node.input);
    /** @type {{input?: Input, value: Reading}} */
    let found = { value: node.kind === "value" ? this.value(node.value, 0) : null };
    if (own >= 0) found = { input: behaviour.inputs[own], value: detail.inputs[own] };
    if (list !== null && column >= 0) {
      found = { input: behaviour.lists[list].inputs[column], value: detail.lists[list][place][column + 1] };
    }
    found.input ??= behaviour.variables?.find(({ name }) => name === node.input);
    const derived = detail.derived?.find((row) => row[0] === index && row[1] === place);
    return derived ? { ...found, value: derived[2] } : found;
  }

  /** Whether a node's range, curve and scale give more for more. @param {TreeNode} node */
  #rises({ range, to, curve, weight }) {
    const span = (/** @type {Tunable[] | undefined} */ ends) =>
      this.value(ends?.[1], 1) - this.value(ends?.[0], 0);
    const rise = curve ? curve.samples[curve.samples.length - 1] - curve.samples[0] : 1;
    return Math.abs(rise) > LEAST_RISE && rise * span(range) * span(to) * this.value(weight, 1) > 0;
  }

  /** The node that holds a loser down most, or -1. The library's explanation picks the same one. @param {Entry} entry */
  culprit({ action, root, scores, won }) {
    const { nodes, actions } = this.behaviour;
    if (won || this.value(actions[action].weight, 1) <= 0 || nodes[root].kind === "value") return -1;
    /** @type {(index: number) => number} */
    const size = (index) => (nodes[index].children ?? []).reduce((sum, child) => sum + size(child), 1);
    let index = root;
    for (let node = nodes[index]; node.children && this.#rises(node); node = nodes[index]) {
      const lower = (/** @type {number} */ a, /** @type {number} */ b) => scores[b - root] - scores[a - root];
      const higher = (/** @type {number} */ a, /** @type {number} */ b) => lower(b, a) || size(a) - size(b);
      const order = ["sum", "max", "first_nonzero"].includes(node.kind) ? higher : lower;
      const child = node.children.reduce((a, b) => (order(a, b) < 0 ? b : a));
      if (scores[index - root] <= 0 && scores[child - root] > 0) break;
      index = child;
    }
    return scores[index - root] < 1 ? index : -1;
  }

  /** "its weight is 0", if that is what rules an action or a node out. @param {{weight?: Tunable}} part */
  weightless({ weight }) {
    return this.value(weight, 1) <= 0 && `its weight is ${amount(this.value(weight, 1))}`;
  }

  /** What the culprit did, as in "room: 0.4 widths". @param {Entry} entry @param {number} index of the node */
  blame(entry, index) {
    const node = this.behaviour.nodes[index];
    const { input, value } = this.read(entry.action, entry, index);
    const cause = node.children ? "its own range, curve or threshold" : reading(input, value);
    return `${this.label(index)}: ${this.weightless(node) || cause}`;
  }

  /** Why an action lost, in a word or two. @param {number} index @param {Entry | undefined} entry */
  verdict(index, entry) {
    const { actions } = this.behaviour;
    const action = actions[index];
    if (!entry) return this.weightless(action) ? "vetoed" : "no target";
    if (entry.total <= this.value(action.min_score, 0)) return entry.total > 0 ? "too low" : "vetoed";
    const [, , bar, seconds] =
      this.detail.barred?.find((row) => row[0] === index && row[1] === entry.place) ?? [];
    if (bar === "cooling") return `cooling ${seconds?.toFixed(1)} s`;
    if (bar) return bar === "chance" ? "lost its chance" : "no plan";
    if (this.decision.why[action.channel] === "forced") return "overruled";
    const winner = this.decision.winners[action.channel];
    return winner !== null && this.value(actions[winner].rank, 0) > this.value(action.rank, 0)
      ? "outranked"
      : "beaten";
  }

  /** @param {number} index of a node */
  label(index) {
    const node = this.behaviour.nodes[index];
    const { value } = node;
    const constant = typeof value === "object" ? `$${this.behaviour.params[value.param].name}` : "constant";
    return node.name ?? node.input ?? (node.kind === "value" ? constant : node.kind);
  }
}
