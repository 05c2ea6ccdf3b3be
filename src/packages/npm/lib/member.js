/** @file Handles: the racers, hazards and agents that live inside a race or a set of agents. */

import { namesOf } from "./assets.js";
import { staleHandle } from "./errors.js";
import { data, putText, scoped, slots } from "./heap.js";

/**
 * @import { Resource, World } from "./resource.js"
 * @import * as structs from "./structs.js"
 */

/** KWIT_NO_TARGET, which is null in JavaScript. */
export const NO_TARGET = 0xffffffff;

/** @type {(id: number) => number | null} */
export const targetFor = (id) => (id === NO_TARGET ? null : id);

/** The private side of a Racer, a Hazard or an Agent. The library itself tells when its handle has gone stale. */
export class Member {
  /** @type {Resource | null} */
  behaviour = null;

  /**
   * @param {object} parent The Race or Agents, which must not be collected while a member is in use.
   * @param {World} world
   * @param {{slot: number, generation: number}} handle
   */
  constructor(parent, world, handle) {
    this.parent = parent;
    this.world = world;
    this.handle = handle;
  }

  /** C takes a handle by the address of a copy. */
  put(at = slots.handle) {
    const view = data();
    view.setUint32(at, this.handle.slot, true);
    view.setUint32(at + 4, this.handle.generation, true);
    return at;
  }

  /**
   * Calls a function whose first arguments are the world and the handle, and throws if it fails.
   * @template {number[]} Rest
   * @param {(world: number, handle: number, ...rest: Rest) => number} call
   * @param {Rest} rest
   */
  call(call, ...rest) {
    this.world.check(call(this.world.address, this.put(), ...rest));
  }

  /** @type {(part: structs.Part, index: number) => string | null} */
  nameOf(part, index) {
    return (this.behaviour && namesOf(this.behaviour, part)[index]) ?? null;
  }

  /** @param {Resource | null} behaviour */
  keep(behaviour) {
    this.world.use(this.handle.slot, behaviour);
    this.behaviour = behaviour;
  }
}

/** @type {WeakMap<object, Member>} */
export const members = new WeakMap();

/**
 * The member behind an object that was passed to `world`. Its handle alone could name a stranger there.
 * @type {(object: unknown, type: Function, world: World) => Member}
 */
export function memberOf(object, type, world) {
  const member = object instanceof type ? members.get(object) : undefined;
  if (!member) throw new TypeError(`expected one of kartwit's ${type.name} objects`);
  if (member.world !== world) throw staleHandle(`it belongs to another ${world.kind} object`);
  return member;
}

/**
 * Remembers the numbers of inputs or lists, which hold for the whole life of a race or a set of agents.
 * @type {(world: World, find: (world: number, name: number) => number) => (name: string) => number}
 */
export function numbering(world, find) {
  /** @type {Map<string, number>} */
  const numbers = new Map();
  return (name) => {
    let number = numbers.get(name);
    if (number === undefined) {
      number = scoped(() => find(world.address, putText(name, "the name")));
      if (number < 0) throw world.lastFailure();
      numbers.set(name, number);
    }
    return number;
  };
}
