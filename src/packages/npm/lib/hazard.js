/** @file Hazards: obstacles, traps, shots and pick-ups that come and go during a race. */

import { c, slots } from "./heap.js";
import { Member, memberOf, members } from "./member.js";
import { Racer } from "./racer.js";
import * as structs from "./structs.js";

/**
 * @import { World } from "./resource.js"
 *
 * @typedef {Omit<structs.HazardDescInit, "owner" | "target"> & {owner?: Racer, target?: Racer}} HazardOptions
 */

/** @type {(options: HazardOptions, world: World) => number} */
export function putHazard(options, world) {
  const { owner, target } = options;
  const fields = {
    ...options,
    owner: owner && memberOf(owner, Racer, world).handle,
    target: target && memberOf(target, Racer, world).handle,
  };
  return structs.writeHazardDesc(structs.blankHazardDesc(slots.argument), fields, "the hazard");
}

/** Race.addHazard makes it. */
export class Hazard {
  #member;
  #options;

  /**
   * For the package's own use.
   * @param {Member} member
   * @param {HazardOptions} options
   */
  constructor(member, options) {
    if (!(member instanceof Member)) throw new TypeError("use Race.addHazard");
    this.#member = member;
    this.#options = { ...options };
    members.set(this, member);
  }

  /**
   * Moves or resizes it. What is left out stays as it was.
   * @param {HazardOptions} changes
   */
  set(changes) {
    const options = { ...this.#options, ...changes };
    this.#member.call(c.kwit_race_set_hazard, putHazard(options, this.#member.world));
    this.#options = options;
  }
}
