/** @file Agents that share a behaviour: villagers, guards or anything else that decides. */

import { Decider, describeChange } from "./decider.js";
import { Dump } from "./dump.js";
import { bytes, c, putBytes, scoped, slots, temporary, toBytes } from "./heap.js";
import { load } from "./loading.js";
import { Member, memberOf, numbering } from "./member.js";
import { addressOf, Owner, resourceOf, World } from "./resource.js";
import * as structs from "./structs.js";
import { checkBool, checkNumber, checkUint32, getUint32 } from "./values.js";

/**
 * @import { Behaviour } from "./assets.js"
 * @import { Calls } from "./decider.js"
 *
 * A channel has started an action, switched to another target or step, or been left with no winner.
 * @typedef {ReturnType<typeof describeChange> & {agent: Agent}} Change
 */

/** @type {(world: World) => Calls} */
const callsOf = (world) => ({
  mixed: false,
  input: numbering(world, c.kwit_agents_input),
  list: numbering(world, c.kwit_agents_target_list),
  category: (agents, _, input, word) => c.kwit_agents_category(agents, input, word),
  setInput: c.kwit_agents_set_input,
  unsetInput: c.kwit_agents_unset_input,
  setTargets: c.kwit_agents_set_targets,
  setTargetInput: c.kwit_agents_set_target_input,
  setParam: c.kwit_agents_set_param,
  reportEvent: c.kwit_agents_report_event,
  getVariable: c.kwit_agents_get_variable,
  setVariable: c.kwit_agents_set_variable,
  getDecision: c.kwit_agents_get_decision,
  getArgument: c.kwit_agents_get_argument,
  getScores: c.kwit_agents_get_scores,
  explain: c.kwit_agents_explain,
  force: c.kwit_agents_force_action,
  release: c.kwit_agents_release_action,
  reportOutcome: c.kwit_agents_report_outcome,
});

/** One of a set of agents. Agents.add makes it. */
export class Agent extends Decider {
  #member;

  /**
   * For the package's own use.
   * @param {Member} member
   * @param {Calls} calls
   * @param {number} id
   */
  constructor(member, calls, id) {
    super(member, calls, id);
    this.#member = member;
  }

  /**
   * Decides alone, for a game that staggers its agents.
   * @param {number} dt The seconds since this agent last decided.
   */
  update(dt) {
    this.#member.call(c.kwit_agents_update_one, checkNumber(dt, "dt"));
  }

  save() {
    return scoped(() => {
      const capacity = c.kwit_agents_save_size(this.#member.world.address);
      const at = temporary(capacity);
      this.#member.call(c.kwit_agents_save, at, capacity, slots.result);
      return bytes().slice(at, at + getUint32(slots.result));
    });
  }

  /** @param {Uint8Array | ArrayBuffer} saved */
  restore(saved) {
    const source = toBytes(saved, "the saved agent");
    scoped(() => this.#member.call(c.kwit_agents_restore, putBytes(source), source.length));
  }
}

/** A set of agents with one behaviour. */
export class Agents extends Owner {
  #world;
  #calls;
  #behaviour;
  #nextId = 0;
  /** @type {Map<number, Agent>} */
  #byId = new Map();

  /**
   * @param {Behaviour} behaviour
   * @param {Omit<structs.AgentsDescInit, "behaviour">} options
   */
  constructor(behaviour, options = {}) {
    const world = createWorld(behaviour, options);
    super(world);
    this.#world = world;
    this.#calls = callsOf(world);
    this.#behaviour = resourceOf(behaviour, "behaviour");
    world.use("behaviour", this.#behaviour);
  }

  /** @param {number} id It must be unique, and the agent's random choices depend on it. By default they count up. */
  add(id = this.#nextId) {
    const world = this.#world;
    world.check(c.kwit_agents_add(world.address, checkUint32(id, "id"), 0, slots.result));
    const member = new Member(this, world, structs.readAgent(slots.result));
    member.behaviour = this.#behaviour;
    const agent = new Agent(member, this.#calls, id);
    this.#byId.set(id, agent);
    this.#nextId = Math.max(this.#nextId, id + 1);
    return agent;
  }

  /** @param {Agent} agent */
  remove(agent) {
    const member = memberOf(agent, Agent, this.#world);
    member.call(c.kwit_agents_remove);
    member.behaviour = null;
    this.#byId.delete(agent.id);
  }

  /**
   * Every agent decides.
   * @param {number} dt The seconds since the last update.
   */
  update(dt) {
    this.#world.check(c.kwit_agents_update(this.#world.address, checkNumber(dt, "dt")));
  }

  /** The changes of winner in the latest update that have not been read yet, in the order of the agents' ids. */
  changes() {
    /** @type {Change[]} */
    const changes = [];
    while (c.kwit_agents_poll(this.#world.address, structs.blankChange(slots.result))) {
      const change = structs.readChange(slots.result);
      const agent = this.#byId.get(change.id);
      if (agent) changes.push({ agent, ...describeChange(memberOf(agent, Agent, this.#world), change) });
    }
    return changes;
  }

  /**
   * Switches every agent to another behaviour, as after an edit. Their state carries over, matched by name.
   * @param {Behaviour} behaviour
   */
  setBehaviour(behaviour) {
    const world = this.#world;
    const fresh = resourceOf(behaviour, "behaviour");
    world.check(c.kwit_agents_set_behaviour(world.address, fresh.address));
    world.use("behaviour", fresh);
    this.#behaviour = fresh;
    for (const agent of this.#byId.values()) memberOf(agent, Agent, world).behaviour = fresh;
  }

  /**
   * While they are muted, updates report no changes and write to no dump, as suits a rollback.
   * @param {boolean} muted
   */
  setMuted(muted) {
    this.#world.check(c.kwit_agents_set_muted(this.#world.address, checkBool(muted, "muted")));
  }

  /**
   * Starts a dump at the next update.
   * @param {structs.DumpDescInit} options
   */
  record(options = {}) {
    const dump = new Dump(options);
    this.#world.check(c.kwit_agents_record(this.#world.address, addressOf(dump, "dump")));
    return dump;
  }
}

/** @type {(behaviour: Behaviour, options: structs.AgentsDescInit) => World} */
function createWorld(behaviour, options) {
  const fields = { ...options, behaviour: resourceOf(behaviour, "behaviour").address };
  const address = load({}, (host, error) =>
    c.kwit_agents_create(structs.writeAgentsDesc(structs.blankAgentsDesc(), fields, "the agents"), host, error),
  );
  return new World("agents", address, c.kwit_agents_destroy, c.kwit_agents_error);
}
