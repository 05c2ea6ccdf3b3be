/** @file The Curves pane: an action's tree, the plot of one of its nodes, and sliders for both. */

import { button, fill, h } from "inspector/dom.js";
import { findNode, nodeKeys, placeName, sourcesOf } from "inspector/places.js";
import { entryAt } from "inspector/recording.js";
import { coalesced } from "./client.js";
import { action, make, setOptions, slider } from "./controls.js";
import { curveKindOf, editCurve } from "./edits.js";
import { asPoints } from "./handles.js";
import { NodeNumbers, ruleKnobs } from "./numbers.js";
import { Plot } from "./plot.js";

/** @import { Action, Behaviour, Input, Place, TreeNode } from "inspector/types.js" */
/** @import { View } from "inspector/view.js" */
/** @import { Control, Knob } from "./controls.js" */
/** @import { Subject } from "./subject.js" */
/** @import { Readings } from "./types.js" */

/** The stock racer's action that shows best what an edit does. */
const SHOWPIECE = "overtake_inside";
/** How long a reading stays marked on the plot, in s. */
const READING_LASTS = 1;

/** @param {TreeNode} node */
function labelOf(node) {
  return node.name ?? node.input ?? (node.kind === "value" ? "constant" : node.kind);
}

/** @param {Behaviour} behaviour @param {TreeNode} node @returns {Input | undefined} */
function inputOf({ inputs, lists, variables = [] }, node) {
  return [...inputs, ...lists.flatMap((list) => list.inputs), ...variables].find(
    ({ name }) => name === node.input,
  );
}

/** The first node that has a range to drag. @param {Behaviour} behaviour @param {Action} chosen */
function firstCurve(behaviour, chosen) {
  const indices = [...nodeKeys(behaviour, chosen).keys()];
  return indices.find((index) => behaviour.nodes[index].range) ?? chosen.score;
}

export class CurvesPane {
  /** The chosen action's name, and its node's key. */
  choice = { action: "", node: "" };
  #plot = new Plot();
  #actions = make("select", { id: "action", ariaLabel: "Action" });
  #kinds = make("select", { id: "curve-kind", ariaLabel: "Kind of curve" });
  #place = h("span.places");
  #tree = make("div", { className: "tree", role: "group", ariaLabel: "Nodes" });
  #caption = h("p.caption");
  #knobs = h("div");
  #all = action("all-values", "All values", "Widen the plot to all that the input was", () => {
    this.#plot.showAll(!this.#plot.showsAll);
    this.#all.ariaPressed = String(this.#plot.showsAll);
  });
  #curve = h(
    "div.curve-box",
    this.#plot.element,
    h(
      "div.row",
      this.#kinds,
      action("add-point", "Add a point", "Or double-click the plot", () => this.#plot.addPoint()),
      this.#all,
    ),
  );
  element = h(
    "div.curves",
    h("div.row", this.#actions, h("span.grow"), this.#place),
    h("div.split", this.#tree, h("div.node-box", this.#caption, this.#curve)),
    this.#knobs,
  );
  /** @type {Control[]} */ #controls = [];
  /** @type {NodeNumbers | undefined} */ #numbers;
  /** @type {Map<number, {t: number, values: number[]}[]>} By agent. */ #readings = new Map();
  #built = "";
  #plotted = "";
  /** @type {unknown[]} */ #measured = [];

  /** @param {Subject} subject @param {View} view @param {(behaviour: Behaviour, at: Place) => void} reveal */
  constructor(subject, view, reveal) {
    this.subject = subject;
    this.view = view;
    this.reveal = reveal;
    this.#all.ariaPressed = "false";
    subject.addEventListener("change", () => this.show());
    this.#actions.addEventListener("change", () => this.choose(this.#actions.value, ""));
    this.#kinds.addEventListener("change", () => this.#setKind(this.#kinds.value));
  }

  /** Also turns the timeline to the action's channel. @param {string} name of an action @param {string} node its key, or "" */
  choose(name, node) {
    const behaviour = this.subject.description?.behaviour;
    const channel =
      behaviour?.channels[behaviour.actions.find((each) => each.name === name)?.channel ?? -1]?.name;
    if (channel && name !== this.choice.action && this.view.recording.channels.has(channel))
      this.view.set({ channel });
    this.choice = { action: name, node };
    this.show();
  }

  show() {
    const behaviour = this.subject.description?.behaviour;
    const named = (/** @type {string} */ name) => behaviour?.actions.find((each) => each.name === name);
    const chosen = named(this.choice.action) ?? named(SHOWPIECE) ?? behaviour?.actions[0];
    this.element.hidden = !chosen;
    this.element.inert = this.subject.locked;
    if (!behaviour || !chosen) return;
    const found = findNode(behaviour, chosen, this.choice.node);
    const indices = {
      action: behaviour.actions.indexOf(chosen),
      node: found < 0 ? firstCurve(behaviour, chosen) : found,
    };
    const keys = nodeKeys(behaviour, chosen);
    const plotted = `${chosen.name} ${keys.get(indices.node)}`;
    // Sliders and buttons are made again only when they would differ in more than their values.
    const outline = JSON.stringify([
      indices,
      [...keys],
      this.#knobsOf(new NodeNumbers(this.subject, indices, () => {}))
        .flat()
        .map(({ id, label }) => id + label),
    ]);
    if (outline !== this.#built || plotted !== this.#plotted) {
      this.#numbers = new NodeNumbers(this.subject, indices, () => this.#update());
      this.#plot.setNode(this.#numbers, plotted !== this.#plotted);
      this.#build(behaviour, chosen, this.#numbers);
    }
    [this.#built, this.#plotted] = [outline, plotted];
    setOptions(
      this.#actions,
      behaviour.actions.map(({ name }) => [name, name]),
      chosen.name,
    );
    this.#showNode(behaviour, indices.node);
    this.#update();
    this.#measure();
  }

  #update() {
    for (const { update } of this.#controls) update();
    this.#plot.draw();
  }

  /** @param {Behaviour} behaviour @param {number} index */
  #showNode(behaviour, index) {
    const { description } = /** @type {NodeNumbers} */ (this.#numbers);
    const node = behaviour.nodes[index];
    const input = inputOf(behaviour, node);
    const kind = curveKindOf(description, index);
    const reads =
      node.input ??
      (node.kind === "value"
        ? "A constant"
        : `The ${node.kind === "use" ? "score" : node.kind} of what is under it`);
    const about = [node.is && `is ${node.is.join(" or ")}`, input?.unit && `in ${input.unit}`, input?.help];
    fill(this.#caption, [h("b", reads), " ", h("span.dim", about.filter(Boolean).join(" · "))]);
    this.#caption.title = this.#caption.textContent ?? "";
    this.#curve.hidden = node.kind === "value" || Boolean(node.is);
    setOptions(
      this.#kinds,
      description.curves.map(({ name }) => [name, name]),
      kind.name,
    );
    this.#kinds.title = kind.help;
    const places = sourcesOf(node).map(({ at }) =>
      button("bare.link", "", () => this.reveal(behaviour, at), placeName(behaviour, at)),
    );
    if (places.map((each) => each.textContent).join("") !== this.#place.textContent)
      fill(this.#place, places);
  }

  /** Those of the node, and those of its action. @param {NodeNumbers} numbers @returns {Knob[][]} */
  #knobsOf(numbers) {
    const { node, description, indices } = numbers;
    const shaped = node.kind !== "value" && !node.is;
    const curve = curveKindOf(description, indices.node).arguments.map(({ name, help, low, high }, index) =>
      numbers.knob({ key: "curve", index }, name, {
        help,
        ...(low === high ? { span: [0, 1] } : { limits: [low, high] }),
      }),
    );
    const own = [
      node.kind === "value" && numbers.knob({ key: "value", index: 0 }, "value", { span: [0, 1] }),
      shaped &&
        numbers.knob({ key: "range", index: 0 }, "from", { help: "The input at which the curve starts" }),
      shaped &&
        numbers.knob({ key: "range", index: 1 }, "until", { help: "The input at which the curve ends" }),
      ...curve,
      node.kind !== "value" &&
        numbers.knob({ key: "to", index: 0 }, "low", {
          span: [0, 1],
          help: "The score where the curve is 0",
        }),
      node.kind !== "value" &&
        numbers.knob({ key: "to", index: 1 }, "high", {
          span: [0, 1],
          help: "The score where the curve is 1",
        }),
      node.threshold !== undefined &&
        numbers.knob({ key: "threshold", index: 0 }, "threshold", { span: [0, 1] }),
      node.kind !== "value" &&
        numbers.knob({ key: "weight", index: 0 }, "weight", {
          span: [0, 2],
          help: "Multiplies the node's score",
        }),
    ];
    const rules = ruleKnobs(this.subject, indices.action).map((knob) => ({
      ...knob,
      id: `action ${knob.id}`,
    }));
    return [own.filter((knob) => knob !== false), rules];
  }

  /** @param {Behaviour} behaviour @param {Action} chosen @param {NodeNumbers} numbers */
  #build(behaviour, chosen, numbers) {
    const hadFocus = this.#tree.contains(document.activeElement);
    const depths = new Map([[chosen.score, 0]]);
    const rows = [...nodeKeys(behaviour, chosen)].map(([index, key]) => {
      const [node, depth] = [behaviour.nodes[index], depths.get(index) ?? 0];
      for (const child of node.children ?? []) depths.set(child, depth + 1);
      const label = depth ? labelOf(node) : `${key}: ${labelOf(node)}`;
      const row = button(
        node.children ? "bare.cut.branch" : "bare.cut",
        key,
        () => this.choose(chosen.name, key),
        label,
      );
      row.style.paddingLeft = `${7 + 8 * Math.min(depth, 6)}px`;
      return Object.assign(row, { title: label, ariaPressed: String(index === numbers.indices.node) });
    });
    fill(this.#tree, rows);
    const picked = rows.find(({ ariaPressed }) => ariaPressed === "true");
    picked?.scrollIntoView({ block: "nearest" });
    if (hadFocus) picked?.focus();
    const [own, rules] = this.#knobsOf(numbers).map((knobs) => knobs.map(slider));
    const section = (
      /** @type {string} */ kind,
      /** @type {string} */ name,
      /** @type {Control[]} */ controls,
    ) => [h("h2", kind, h("span.dim.cut", name)), h("div.knobs", ...controls.map(({ element }) => element))];
    this.#controls = [...own, ...rules];
    fill(this.#knobs, [
      ...section("Node", labelOf(numbers.node), own),
      ...section("Action", chosen.name, rules),
    ]);
  }

  /** @param {string} name */
  #setKind(name) {
    const numbers = /** @type {NodeNumbers} */ (this.#numbers);
    const { description, indices } = numbers;
    const size = description.curves.find((kind) => kind.name === name)?.pointSize;
    const curve = size ? { [name]: asPoints(numbers, curveKindOf(description, indices.node), size) } : name;
    this.subject.change((text, described) => editCurve(described, text, indices, () => curve));
  }

  /** Asks the engine what the node read in the shown run. That waits for a drag to end, which needs the engine more. */
  #measure = coalesced(async () => {
    const { session, recorded, gestures, error } = this.subject;
    const [run, numbers] = [session.run, this.#numbers];
    const wanted = [run, recorded, this.#plotted];
    if (!run?.rescorable || !recorded || !numbers || error || gestures.active) return;
    if (wanted.every((each, i) => each === this.#measured[i])) return;
    const { status, out } = await session.ask(run.client, "readings", recorded, numbers.indices);
    if (status !== 0 || wanted[2] !== this.#plotted) return;
    /** @type {Readings[]} */
    const rows = JSON.parse(out);
    this.#measured = wanted;
    this.#readings = new Map(rows.map(([, agent]) => [agent, []]));
    for (const [t, agent, ...values] of rows) this.#readings.get(agent)?.push({ t, values });
    this.#plot.setValues(rows.flatMap((row) => row.slice(2)));
    this.follow();
  });

  /** Marks the chosen racer's reading at the present moment: that of its first target, if there are several. */
  follow() {
    const { agentId, time } = this.view;
    const reading =
      this.#measured[2] === this.#plotted ? entryAt(this.#readings.get(agentId) ?? [], time) : undefined;
    this.#plot.setNow(reading && time - reading.t < READING_LASTS ? reading.values[0] : undefined);
  }
}
