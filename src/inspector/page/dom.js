/** @file Making elements and canvases. Text from a dump only ever enters the page as text nodes. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} spec a tag and its classes, as in "span.chip.won"
 * @param {Child[]} children
 */
export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ").trim();
  fill(element, children);
  return element;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) {
    if (child) fragment.append(child);
  }
  parent.replaceChildren(fragment);
}

/**
 * A button that keeps the keyboard's focus when its panel is rebuilt, by its `key`.
 * @param {string} classes @param {string} key @param {() => void} press @param {Child[]} children
 */
export function button(classes, key, press, ...children) {
  const element = h(`button.${classes}`, ...children);
  element.dataset.key = key;
  element.addEventListener("click", press);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Element[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {number} share from 0 to 1 @param {string} [colour] */
export function meter(share, colour = "") {
  const bar = h("i");
  bar.style.width = `${100 * clamp(share, 0, 1)}%`;
  bar.style.background = colour;
  return h("span.meter", bar);
}

/** @param {string[]} headings @param {HTMLElement[]} rows */
export function table(headings, rows) {
  return h("table", h("tr", ...headings.map((heading) => h("th", heading))), ...rows);
}

/** A table that scrolls sideways under its first column. @param {string} key @param {HTMLElement} content */
export function scrolling(key, content) {
  const element = Object.assign(h("div.scrolling", content), { tabIndex: 0 });
  Object.assign(element.dataset, { key, scrolls: "" });
  return element;
}

/** @param {number} x @param {number} low @param {number} high */
export function clamp(x, low, high) {
  return x > low ? Math.min(x, high) : low;
}

/**
 * Clears a canvas and matches it to its box and the screen. Drawing is then in CSS pixels.
 * @param {HTMLElement} element
 */
export function surface(element) {
  const canvas = /** @type {HTMLCanvasElement} */ (element);
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return { pen, width, height };
}

/** @param {MouseEvent} event @param {string} text empty to hide the tip */
export function showTip(event, text) {
  const tip = byId("tip");
  tip.hidden = !text;
  tip.textContent = text;
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8)}px`;
  tip.style.top = `${Math.max(event.clientY - tip.offsetHeight - 10, 4)}px`;
}
