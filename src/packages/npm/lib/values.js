/**
 * @file Reads and writes single values in the library's memory, for the generated structs.js. A setter checks its
 * value's type, since WebAssembly would turn a wrong one into 0 or NaN without a word.
 */

import { bytes, data, putText, temporary } from "./heap.js";

/**
 * @typedef {{x: number, y: number, z: number}} Vec3
 * @typedef {{readonly x: number, readonly y: number, readonly z?: number}} Point Any vector with these; z is 0 in 2D.
 * @typedef {number | [speed: number, value: number][]} BySpeed One figure for every speed, or a curve through points.
 * @typedef {(at: number, value: unknown, name: string) => void} Setter
 */

/** KWIT_SPEED_POINTS. The layout of kwit_by_speed is frozen: a count, the speeds, and the values. */
const SPEED_POINTS = 16;

/** @type {(name: string, wanted: string, value: unknown) => TypeError} */
function wrongType(name, wanted, value) {
  const isObject = value !== null && ["object", "function"].includes(typeof value);
  const given = typeof value === "string" ? JSON.stringify(value) : isObject ? "an object" : String(value);
  return new TypeError(`${name} must be ${wanted}, not ${given}`);
}

/** @type {(key: string, name: string, keys: string[]) => TypeError} */
export const unknownKey = (key, name, keys) =>
  new TypeError(`"${key}" is not a key of ${name}; the keys are ${keys.join(", ")}`);

/** @type {(value: unknown, name: string) => Record<string, unknown>} */
export function checkObject(value, name) {
  if (typeof value !== "object" || value === null) throw wrongType(name, "an object", value);
  return /** @type {Record<string, unknown>} */ (value);
}

/** @type {(value: unknown, name: string) => number} */
export function checkNumber(value, name) {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

/** @type {(value: unknown, name: string) => number} */
export function checkInt32(value, name) {
  if (typeof value !== "number" || (value | 0) !== value) throw wrongType(name, "a 32-bit integer", value);
  return value;
}

/** @type {(value: unknown, name: string) => number} */
export function checkUint32(value, name) {
  if (typeof value !== "number" || value >>> 0 !== value) {
    throw wrongType(name, "an unsigned 32-bit integer", value);
  }
  return value;
}

/** As 0 or 1. @type {(value: unknown, name: string) => number} */
export function checkBool(value, name) {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value ? 1 : 0;
}

/** @type {(value: unknown, name: string, words: Map<string, number>) => number} */
export function checkWord(value, name, words) {
  const number = words.get(/** @type {string} */ (value));
  if (number === undefined) throw wrongType(name, `one of ${[...words.keys()].join(", ")}`, value);
  return number;
}

/** @type {(value: unknown, name: string) => ArrayLike<unknown>} */
export function checkList(value, name) {
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  if (!isList) throw wrongType(name, "an array", value);
  return /** @type {ArrayLike<unknown>} */ (value);
}

/** @type {<Word>(number: number, words: Map<Word, number>) => Word} */
export function wordFor(number, words) {
  for (const [word, value] of words) if (value === number) return word;
  throw new RangeError(`${number} is none of ${[...words.keys()].join(", ")}`);
}

/** @type {(at: number) => boolean} */
export const getBool = (at) => bytes()[at] !== 0;
/** @type {(at: number) => number} */
export const getFloat = (at) => data().getFloat32(at, true);
/** @type {(at: number) => number} */
export const getDouble = (at) => data().getFloat64(at, true);
/** @type {(at: number) => number} */
export const getInt32 = (at) => data().getInt32(at, true);
/** @type {(at: number) => number} */
export const getUint32 = (at) => data().getUint32(at, true);
/** @type {(at: number) => number} */
export const getInt64 = (at) => Number(data().getBigInt64(at, true));
/** @type {(at: number) => bigint} */
export const getUint64 = (at) => data().getBigUint64(at, true);
/** @type {<Word>(at: number, words: Map<Word, number>) => Word} */
export const getWord = (at, words) => wordFor(getInt32(at), words);
/** @type {(at: number) => Vec3} */
export const getVec3 = (at) => ({ x: getDouble(at), y: getDouble(at + 8), z: getDouble(at + 16) });

/** @type {(at: number) => BySpeed} */
export function getBySpeed(at) {
  const [length, speeds, figures] = [getInt32(at), at + 4, at + 4 + 4 * SPEED_POINTS];
  if (length === 1) return getFloat(figures);
  return Array.from({ length }, (_, i) => [getFloat(speeds + 4 * i), getFloat(figures + 4 * i)]);
}

/** @type {(at: number, size: number) => void} */
export const setZeros = (at, size) => void bytes().fill(0, at, at + size);
/** @type {Setter} */
export const setBool = (at, value, name) => data().setUint8(at, checkBool(value, name));
/** @type {Setter} */
export const setFloat = (at, value, name) => data().setFloat32(at, checkNumber(value, name), true);
/** @type {Setter} */
export const setDouble = (at, value, name) => data().setFloat64(at, checkNumber(value, name), true);
/** @type {Setter} */
export const setInt32 = (at, value, name) => data().setInt32(at, checkInt32(value, name), true);
/** @type {Setter} */
export const setUint32 = (at, value, name) => data().setUint32(at, checkUint32(value, name), true);
/** @type {Setter} */
export const setInt64 = (at, value, name) => data().setBigInt64(at, BigInt(checkInt32(value, name)), true);
/** @type {Setter} */
export const setText = (at, value, name) => setUint32(at, putText(value, name), name);
/** @type {(at: number, value: unknown, name: string, words: Map<string, number>) => void} */
export const setWord = (at, value, name, words) => setInt32(at, checkWord(value, name, words), name);

/** @type {(at: number, value: unknown, name: string, bit: number) => void} */
export function setBit(at, value, name, bit) {
  data().setInt32(at, checkBool(value, name) ? getInt32(at) | bit : getInt32(at) & ~bit, true);
}

/** @type {Setter} */
export function setUint64(at, value, name) {
  const whole = Number.isSafeInteger(value) ? BigInt(Number(value)) : value;
  if (typeof whole !== "bigint" || BigInt.asUintN(64, whole) !== whole) {
    throw wrongType(name, "an unsigned 64-bit integer", value);
  }
  data().setBigUint64(at, whole, true);
}

/** @type {(at: number, value: unknown, name: string) => number} */
export function setVec3(at, value, name) {
  const { x, y, z = 0 } = checkObject(value, name);
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") {
    throw new TypeError(`${name} must be {x, y, z} or {x, y}, with numbers`);
  }
  const view = data();
  view.setFloat64(at, x, true);
  view.setFloat64(at + 8, y, true);
  view.setFloat64(at + 16, z, true);
  return at;
}

/** @type {Setter} */
export function setBySpeed(at, value, name) {
  setArray(at + 4, at, SPEED_POINTS, typeof value === "number" ? [[0, value]] : value, name, 4, (at, point) => {
    const pair = checkList(point, `each point of ${name}`);
    setFloat(at, pair[0], `a speed in ${name}`);
    setFloat(at + 4 * SPEED_POINTS, pair[1], `a value in ${name}`);
  });
}

/**
 * An array inside a struct. Its length goes to `countAt`, unless that is 0.
 * @type {(at: number, countAt: number, most: number, value: unknown, name: string, stride: number, set: Setter) => void}
 */
export function setArray(at, countAt, most, value, name, stride, set) {
  const list = checkList(value, name);
  if (list.length > most) throw new RangeError(`${name} holds at most ${most}, not ${list.length}`);
  for (let i = 0; i < list.length; i++) set(at + i * stride, list[i], name);
  if (countAt) setInt32(countAt, list.length, name);
}

/** A temporary array. @type {(value: unknown, name: string, stride: number, set: Setter) => number} */
export function putList(value, name, stride, set) {
  const { length } = checkList(value, name);
  const at = temporary(length * stride);
  setArray(at, 0, length, value, name, stride, set);
  return at;
}

/**
 * An array that a struct points to. Several may share one count, and must then be equally long.
 * @type {(at: number, countAt: number, value: unknown, name: string, stride: number, set: Setter) => void}
 */
export function setList(at, countAt, value, name, stride, set) {
  const { length } = checkList(value, name);
  const others = getInt32(countAt);
  if (others && others !== length) throw new RangeError(`${name} has ${length} entries, but needs ${others}`);
  setUint32(at, length ? putList(value, name, stride, set) : 0, name);
  setInt32(countAt, length, name);
}
