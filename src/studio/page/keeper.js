/**
 * @file Keeps the work in the browser's database, so that it outlasts a reload or a crash. Each tab has a slot of
 * its own there, and a new tab takes over the first slot that no open tab holds.
 */

import { get, set } from "idb-keyval";
import { coalesced } from "./client.js";

const SLOT_KEY = "kartwit-studio-slot";
/** How long a reloaded tab waits for its former self to let go, in ms. A duplicated tab waits in vain. */
const HANDOVER = 1000;

/** Holds a slot until the page closes. @param {string} slot @param {LockOptions} options @returns {Promise<boolean>} */
function hold(slot, options) {
  return new Promise((resolve, reject) => {
    const keep = (/** @type {Lock | null} */ lock) => {
      resolve(Boolean(lock));
      return lock && new Promise(() => {});
    };
    navigator.locks.request(`${SLOT_KEY}-${slot}`, options, keep).catch(reject);
  });
}

async function claimSlot() {
  const former = sessionStorage.getItem(SLOT_KEY);
  if (former && (await hold(former, { signal: AbortSignal.timeout(HANDOVER) }).catch(() => false)))
    return former;
  let slot = 0;
  while (!(await hold(String(slot), { ifAvailable: true }))) slot++;
  sessionStorage.setItem(SLOT_KEY, String(slot));
  return String(slot);
}

/** @template Work */
export class Keeper {
  /** Whether the latest work is in the database. */
  safe = true;
  #slot = claimSlot();
  #changes = 0;
  #write = coalesced(async () => {
    const changes = this.#changes;
    await set(`kartwit-work-${await this.#slot}`, this.gather());
    this.safe = changes === this.#changes;
  });

  /** @param {() => Work} gather */
  constructor(gather) {
    this.gather = gather;
  }

  /** @returns {Promise<Work | undefined>} */
  async restore() {
    return get(`kartwit-work-${await this.#slot}`);
  }

  keep() {
    this.safe = false;
    this.#changes++;
    return this.#write();
  }

  /** A dump is large and never changes, so it is kept apart. @param {File | undefined} dump */
  async keepDump(dump) {
    await set(`kartwit-dump-${await this.#slot}`, dump);
  }

  /** @returns {Promise<File | undefined>} */
  async restoreDump() {
    return get(`kartwit-dump-${await this.#slot}`);
  }

  /** The place in the race changes with every frame, so it is noted only as the page closes. */
  static get place() {
    return sessionStorage.getItem("kartwit-studio-place") ?? "";
  }

  static set place(address) {
    sessionStorage.setItem("kartwit-studio-place", address);
  }
}
