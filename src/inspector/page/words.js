/** @file Numbers and times as people read them. */

/** @import { Input, Reading } from "inspector/types.js" */

/** @param {number} seconds @param {number} [decimals] */
export function clock(seconds, decimals = 2) {
  const rounded = Number(Math.abs(seconds).toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return `${seconds < 0 ? "-" : ""}${Math.floor(rounded / 60)}:${rest}`;
}

/** Seconds, from "71.22" or "1:11.22". @param {string} text */
export function readClock(text) {
  const parts = text.split(":").map(parseFloat);
  const seconds = parts.reduce((sum, part) => 60 * sum + part);
  // A dump's times are whole milliseconds, which the sum of minutes and seconds may just miss.
  const exact = parts.length > 1 ? Number(seconds.toFixed(3)) : seconds;
  return Number.isFinite(exact) ? exact : undefined;
}

/** A score that is not zero never reads as zero, which would look like a veto. @param {number | null} value */
export function score(value) {
  if (value === null) return "–";
  if (value !== 0 && Math.abs(value) < 0.0005) return value.toExponential(0);
  return Math.abs(value) < 10 ? value.toFixed(3) : amount(value);
}

/** @param {number} value */
export function amount(value) {
  if (Math.abs(value) > 3e38) return value < 0 ? "-∞" : "∞";
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
}

/** @param {number} n @param {string} noun */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {string} path */
export function baseName(path) {
  return path.replace(/^.*[/\\]/, "");
}

/** @param {Input | undefined} input @param {Reading} value */
export function reading(input, value) {
  if (typeof value !== "number") return value ?? "unset";
  if (input?.categories) {
    const word = input.categories.find(([code]) => code === value)?.[1] ?? input.words?.get(value);
    return word ?? (value ? "other" : "none");
  }
  if (input?.flag && (value === 0 || value === 1)) return value ? "yes" : "no";
  return input?.unit ? `${amount(value)} ${input.unit}` : amount(value);
}
