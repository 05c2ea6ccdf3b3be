/** @file The numbers of a behaviour, as the plot and the sliders read and set them. */

import { editAction, editNumbers, editParam, numbersOf } from "./edits.js";

/** @import { Tunable } from "inspector/types.js" */
/** @import { Knob } from "./controls.js" */
/** @import { NodeKey, Slot, Subject as Indices } from "./edits.js" */
/** @import { Subject } from "./subject.js" */
/** @import { Description } from "./types.js" */

/** An action's rules: what each is when left out, the span of its slider, and what it does. */
const RULES = /** @type {const} */ ([
  ["weight", 1, [0, 2], "Multiplies the action's score"],
  ["min_score", 0, [0, 1], "The action drops out unless it scores more than this"],
  ["inertia", 0, [0, 1], "While it runs, its score counts for this much more"],
  ["chance", 1, [0, 1], "The share of its opportunities that it takes"],
  ["min_time", 0, [0, 5], "Seconds for which it keeps running"],
  ["cooldown", 0, [0, 10], "Seconds after it stops before it can win again"],
]);

/** @param {Subject} subject */
function describedBy(subject) {
  return /** @type {Description} */ (subject.description);
}

/** @param {Subject} subject @param {Tunable} number */
function paramOf(subject, number) {
  return typeof number === "object" ? describedBy(subject).behaviour.params[number.param] : undefined;
}

/** Two numbers that come from one parameter are one number. @param {Subject} subject @param {Tunable} number @param {string} id */
function pendingKey(subject, number, id) {
  const param = paramOf(subject, number);
  return param ? `$${param.name}` : id;
}

/** @param {Subject} subject @param {Tunable} number @param {string} id */
function valueOf(subject, number, id) {
  return (
    subject.pending.get(pendingKey(subject, number, id)) ?? paramOf(subject, number)?.value ?? Number(number)
  );
}

/** @param {Subject} subject @param {Tunable} number @param {string} label */
function labelled(subject, number, label) {
  const param = paramOf(subject, number);
  return param ? `${label} $${param.name}` : label;
}

/** The numbers of one node. */
export class NodeNumbers {
  /** @param {Subject} subject @param {Indices} indices @param {() => void} changed */
  constructor(subject, indices, changed) {
    this.subject = subject;
    this.indices = indices;
    this.changed = changed;
  }

  get description() {
    return describedBy(this.subject);
  }

  get node() {
    return this.description.behaviour.nodes[this.indices.node];
  }

  /** @param {Slot} slot */
  #idOf({ key, index }) {
    return `${this.indices.node} ${key} ${index}`;
  }

  /** @param {Slot} slot */
  #tunable({ key, index }) {
    return numbersOf(this.description, this.indices.node, key)[index];
  }

  /** @param {NodeKey} key */
  values(key) {
    return numbersOf(this.description, this.indices.node, key).map((number, index) =>
      valueOf(this.subject, number, this.#idOf({ key, index })),
    );
  }

  /** The name of the parameter that a number comes from, if any. @param {Slot} slot */
  paramName(slot) {
    return paramOf(this.subject, this.#tunable(slot))?.name;
  }

  begin() {
    const gesture = this.subject.begin(Boolean(this.node.curve?.numbers.length));
    const move = (/** @type {[Slot, number][]} */ changes) => {
      const [[{ key, index }, value]] = changes;
      if (key === "range" && value === this.values(key)[1 - index]) return; // the loader refuses an empty range
      for (const [slot, each] of changes)
        this.subject.pending.set(pendingKey(this.subject, this.#tunable(slot), this.#idOf(slot)), each);
      gesture.move((text, description) => editNumbers(description, text, this.indices, changes));
      this.changed();
    };
    return { move, end: gesture.end };
  }

  /** @param {Slot} slot @param {string} label @param {Partial<Knob>} rest @returns {Knob} */
  knob(slot, label, rest) {
    const begin = () => {
      const { move, end } = this.begin();
      return { move: (/** @type {number} */ value) => move([[slot, value]]), end };
    };
    const value = () => this.values(slot.key)[slot.index];
    return {
      id: `${slot.key} ${slot.index}`,
      label: labelled(this.subject, this.#tunable(slot), label),
      value,
      begin,
      ...rest,
    };
  }
}

/** @param {Subject} subject @param {string} key in `pending` @param {(description: Description, text: string, value: number) => string} edit @returns {Knob["begin"]} */
function setter(subject, key, edit) {
  return () => {
    const gesture = subject.begin();
    const move = (/** @type {number} */ value) => {
      subject.pending.set(key, value);
      gesture.move((text, description) => edit(description, text, value));
    };
    return { move, end: gesture.end };
  };
}

/** @param {Subject} subject @param {number} index @returns {Knob} */
export function paramKnob(subject, index) {
  const { name } = describedBy(subject).behaviour.params[index];
  return {
    id: `$${name}`,
    label: name,
    value: () => valueOf(subject, { param: index }, ""),
    begin: setter(subject, `$${name}`, (description, text, value) =>
      editParam(description, text, name, value),
    ),
  };
}

/** @param {Subject} subject @param {number} index of an action @returns {Knob[]} */
export function ruleKnobs(subject, index) {
  const { name } = describedBy(subject).behaviour.actions[index];
  return RULES.map(([key, usual, [low, high], help]) => {
    const number = () => describedBy(subject).behaviour.actions[index][key] ?? usual;
    const [given, id] = [number(), `${name} ${key}`];
    /** @type {Knob["begin"]} */
    const begin =
      typeof given === "object"
        ? paramKnob(subject, given.param).begin
        : setter(subject, id, (description, text, value) => editAction(description, text, name, key, value));
    const value = () => valueOf(subject, number(), id);
    return { id: key, label: labelled(subject, given, key), help, span: [low, high], value, begin };
  });
}
