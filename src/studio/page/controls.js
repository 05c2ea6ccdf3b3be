/** @file The controls that the panes share. */

import { fill, h } from "inspector/dom.js";

/** @import { Child } from "inspector/dom.js" */

/**
 * A number that a slider sets.
 * @typedef {object} Knob
 * @property {string} id
 * @property {string} label
 * @property {string} [help]
 * @property {() => number} value
 * @property {[number, number]} [span] that the slider covers, if the value is within it
 * @property {[number, number]} [limits] that the value must keep within
 * @property {() => {move: (value: number) => void, end: () => void}} begin
 */

/** @typedef {{element: HTMLElement, update: () => void}} Control */

/** The power of ten that cuts a span into 100 to 1,000 steps. @param {number} span */
export function stepFor(span) {
  return 10 ** (Math.floor(Math.log10(Math.abs(span) || 1) + 1e-9) - 2);
}

/** Without the noise of binary fractions. @param {number} value @param {number} step */
export function roundTo(value, step) {
  return Number((Math.round(value / step) * step).toPrecision(12)) + 0;
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Record<string, unknown>} properties @param {Child[]} children @returns {HTMLElementTagNameMap[Tag]} */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  fill(Object.assign(element, properties), children);
  return element;
}

/** @param {string} id @param {string} label @param {string} title @param {() => void} onclick */
export function action(id, label, title, onclick) {
  return make("button", { id, title, onclick }, label);
}

/** Refills a list only if it has changed, since that would close it. @param {HTMLSelectElement} select @param {[value: string, label: string][]} options @param {string} chosen */
export function setOptions(select, options, chosen) {
  const wanted = JSON.stringify(options);
  if (select.dataset.options !== wanted)
    select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.dataset.options = wanted;
  if (select.value !== chosen) select.value = chosen;
}

/** From 0 to a round number at least twice as far out. @param {number} value @returns {[number, number]} */
function spanAround(value) {
  const size = Math.abs(value) || 0.5;
  const decade = 10 ** Math.floor(Math.log10(2 * size));
  const reach = decade * ([1, 2, 5].find((n) => n * decade >= 2 * size) ?? 10);
  return [value < 0 ? -reach : 0, reach];
}

/** A slider, and a box that takes any number. @param {Knob} knob @returns {Control} */
export function slider(knob) {
  const [least, most] = knob.limits ?? [-1e9, 1e9];
  const range = make("input", { type: "range", ariaLabel: knob.label, tabIndex: 0 });
  const box = make("input", { type: "number", step: "any", ariaLabel: `${knob.label}, as a number` });
  /** @type {ReturnType<Knob["begin"]> | undefined} */
  let gesture;
  let shown = NaN;
  const move = (/** @type {number} */ value) => {
    const kept = Math.min(Math.max(value, least), most);
    (gesture ??= knob.begin()).move(kept);
    box.value = String(kept);
  };
  const end = () => {
    gesture?.end();
    [gesture, shown] = [undefined, NaN];
  };
  range.addEventListener("input", () => move(range.valueAsNumber));
  // A held key sends "change" at each repeat, and a drag that ends where it began sends none.
  for (const type of ["keyup", "pointerup", "pointercancel", "blur"]) range.addEventListener(type, end);
  range.addEventListener("keydown", () => (range.dataset.held = ""));
  for (const type of ["keyup", "blur"]) range.addEventListener(type, () => delete range.dataset.held);
  range.addEventListener("change", () => "held" in range.dataset || end());
  box.addEventListener("change", () => {
    if (Number.isFinite(box.valueAsNumber)) move(box.valueAsNumber);
    else box.value = String(knob.value());
    end();
  });
  const update = () => {
    const value = knob.value();
    if (gesture || value === shown) return;
    shown = value;
    if (!(range.max && value >= Number(range.min) && value <= Number(range.max))) {
      const [min, max] =
        knob.span && value >= knob.span[0] && value <= knob.span[1] ? knob.span : spanAround(value);
      Object.assign(range, { min, max, step: stepFor(max - min) });
    }
    range.value = box.value = String(value);
  };
  const label = h("span.cut", knob.label);
  const element = make("div", { className: "knob", title: knob.help ?? "" }, label, range, box);
  element.dataset.knob = knob.id;
  update();
  return { element, update };
}
