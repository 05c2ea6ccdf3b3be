/** @file The shapes of what the engine takes and answers. */

/** @import { Behaviour, Place } from "inspector/types.js" */

/** @typedef {Map<string, string>} Files texts by path; see paths.js for the other keys */
/** @typedef {Record<string, string | number | boolean>} Options those that are "" or false are left out */

/**
 * @typedef {object} Answer
 * @property {number} status the exit code
 * @property {string} out
 * @property {string} err
 * @property {Uint8Array[]} attachments
 * @property {string[]} read every path that the command asked for, found or not
 */

/**
 * A value of the YAML that a behaviour's files merge into. One that has no text, items or entries is null.
 * @typedef {object} Merged
 * @property {Place} [at]
 * @property {string} [key] in its map
 * @property {Place} [keyAt]
 * @property {string} [text]
 * @property {Merged[]} [items]
 * @property {Merged[]} [entries]
 */

/** @typedef {{name: string, help: string, preset: number, low: number, high: number}} CurveArgument */
/** @typedef {{name: string, help: string, pointSize: number, arguments: CurveArgument[]}} CurveKind */

/**
 * @typedef {object} Description
 * @property {Behaviour} behaviour
 * @property {Merged} merged
 * @property {number[][]} shapes by node: its curve from 0 to 1, or nothing for a linear one
 * @property {CurveKind[]} curves
 */

/** @typedef {[time: number, agent: number, channel: string, was: string, now: string]} Flip */
/** @typedef {[time: number, agent: number, ...values: number[]]} Readings */
/** @typedef {{left: number[], right: number[], line: number[]}} SurveyedRoad */
/** @typedef {{length: number, lapTime: number, roads: SurveyedRoad[]}} Survey */

/** @typedef {{severity: "error" | "warning", file: string, line: number, column: number, message: string}} Problem */
/** @typedef {{file: string, kind: string | null, ok: boolean, diagnostics: Problem[]}} Verdict */

/** @typedef {{id: number, place: number, finished: boolean, time_s: number | null, best_lap_s: number | null}} Finisher */
/** @typedef {{hash: string, seed: number, laps: number, racers: Finisher[]}} Results */

/**
 * The operand and options of `kartwit race`. Those that are "" are left to the race file, or to the tool.
 * @typedef {{race: string, behaviour: string, vehicle: string, racers: string, laps: string, seed: string}} Setup
 */

/** @typedef {string | number | boolean | null | PlainList | PlainMap} Plain YAML without its layout */
/** @typedef {Plain[]} PlainList */
/** @typedef {{[key: string]: Plain}} PlainMap */
/** @typedef {(string | number)[]} Path the keys and indices that lead to a value */

export {};
