/** @file Turns the library's statuses into exceptions. */

import { c, getText } from "./heap.js";
import * as structs from "./structs.js";
import { getInt32, wordFor } from "./values.js";

/**
 * An error or a warning, with its place in a file if it has one.
 * @typedef {structs.Error} Diagnostic
 */

/** The library has refused a call. The message names the cause, with its file and line if it has them. */
export class KartwitError extends Error {
  name = "KartwitError";

  /**
   * @param {structs.Status} status
   * @param {string} message
   * @param {Diagnostic[]} diagnostics
   */
  constructor(status, message, diagnostics = []) {
    super(message.trimEnd());
    this.status = status;
    /** Every error of a load. The message is that of the first. */
    this.diagnostics = diagnostics;
  }
}

/**
 * The exception for a status. `error` is the address of a kwit_error that may explain it.
 * @type {(status: number, error?: number, diagnostics?: Diagnostic[]) => KartwitError}
 */
export function failure(status, error = 0, diagnostics = []) {
  const explained = error && getInt32(error) === status;
  const message = explained ? structs.readError(error).text : getText(c.kwit_status_text(status));
  return new KartwitError(wordFor(status, structs.wordsOfStatus), message, diagnostics);
}

/** For the calls that keep no message of their own. @type {(status: number) => void} */
export function check(status) {
  if (status) throw failure(status);
}

/** @type {(status: number) => boolean} */
export const isNotFound = (status) => status === structs.wordsOfStatus.get("not_found");

/** @type {(cause: string) => KartwitError} */
export function staleHandle(cause) {
  const meaning = getText(c.kwit_status_text(structs.wordsOfStatus.get("stale_handle") ?? 0));
  return new KartwitError("stale_handle", `${meaning}: ${cause}`);
}
