/**
 * @file The lifetime of the library's objects. C requires a track to outlive its races. Here each object counts its
 * users instead, so that disposing of things, or dropping them, is safe in any order.
 */

import { failure, staleHandle } from "./errors.js";
import { getInt32 } from "./values.js";

export class Resource {
  #destroy;
  #address;
  #users = 1;
  /** What it uses, by the purpose that each serves. @type {Map<unknown, Resource>} */
  #used = new Map();
  disposed = false;

  /**
   * @param {string} kind such as "track"
   * @param {number} address
   * @param {(address: number) => unknown} destroy
   */
  constructor(kind, address, destroy) {
    this.kind = kind;
    this.#address = address;
    this.#destroy = destroy;
  }

  /** Itself, unless the game has disposed of it. */
  get live() {
    if (!this.disposed) return this;
    throw staleHandle(`this ${this.kind} object has been disposed of`);
  }

  get address() {
    return this.live.#address;
  }

  /** The address for one of its users, which may go on using it after it is disposed of. */
  get lentAddress() {
    return this.#address;
  }

  /**
   * Keeps `other` alive, in place of whatever served that purpose before.
   * @param {unknown} purpose
   * @param {Resource | null} other
   */
  use(purpose, other) {
    const previous = this.#used.get(purpose);
    if (other) {
      other.#users++;
      this.#used.set(purpose, other);
    } else {
      this.#used.delete(purpose);
    }
    if (previous) previous.#release();
  }

  dispose() {
    if (this.disposed) return;
    this.disposed = true;
    this.#release();
  }

  #release() {
    if (--this.#users > 0) return;
    this.#destroy(this.#address);
    for (const other of this.#used.values()) other.#release();
  }
}

/** A race or a set of agents, which remembers why its latest call failed. */
export class World extends Resource {
  #errorOf;

  /**
   * @param {string} kind
   * @param {number} address
   * @param {(address: number) => unknown} destroy
   * @param {(address: number) => number} errorOf
   */
  constructor(kind, address, destroy, errorOf) {
    super(kind, address, destroy);
    this.#errorOf = errorOf;
  }

  /** @param {number} status */
  check(status) {
    if (status) throw failure(status, this.#errorOf(this.address));
  }

  /** For a call that returns no status. */
  lastFailure() {
    const error = this.#errorOf(this.address);
    return failure(getInt32(error), error);
  }
}

/** @type {WeakMap<object, Resource>} */
const resources = new WeakMap();
/** @type {FinalizationRegistry<Resource>} */
const collected = new FinalizationRegistry((resource) => resource.dispose());

/** @type {(object: unknown, kind: string) => Resource} */
export function resourceOf(object, kind) {
  const resource = resources.get(/** @type {object} */ (object));
  if (resource?.kind !== kind) throw new TypeError(`expected one of kartwit's ${kind} objects`);
  return resource;
}

/** NULL for an object that is left out. @type {(object: unknown, kind: string) => number} */
export const addressOf = (object, kind) => (object ? resourceOf(object, kind).address : 0);

/** Something that holds memory in the library. */
export class Owner {
  #resource;

  /**
   * @protected
   * @param {unknown} resource
   */
  constructor(resource) {
    if (!(resource instanceof Resource)) {
      throw new TypeError(`a ${new.target.name} is not made with \`new\`; see its type declarations`);
    }
    this.#resource = resource;
    resources.set(this, resource);
    collected.register(this, resource);
  }

  /** Frees its memory as soon as nothing else uses it, instead of waiting for the garbage collector. */
  dispose() {
    this.#resource.dispose();
  }
}
