/** @file One entrant in a race: a bot, or a player whom the library only observes. */

import { written } from "./callbacks.js";
import { Decider } from "./decider.js";
import { isNotFound } from "./errors.js";
import { c, scoped, slots } from "./heap.js";
import { load, putFile } from "./loading.js";
import { numbering } from "./member.js";
import { resourceOf } from "./resource.js";
import * as structs from "./structs.js";
import { checkBool, checkInt32, checkNumber, checkWord } from "./values.js";
import { putVehicle } from "./vehicle.js";

/**
 * @import { Behaviour } from "./assets.js"
 * @import { Calls } from "./decider.js"
 * @import { Content, Space } from "./loading.js"
 * @import { Member } from "./member.js"
 * @import { World } from "./resource.js"
 * @import { Vehicle } from "./vehicle.js"
 */

/** @type {(world: World) => Calls} */
export const callsOf = (world) => ({
  mixed: true,
  input: numbering(world, c.kwit_race_input),
  list: numbering(world, c.kwit_race_target_list),
  category: c.kwit_race_category,
  setInput: c.kwit_race_set_input,
  unsetInput: c.kwit_race_unset_input,
  setTargets: c.kwit_race_set_targets,
  setTargetInput: c.kwit_race_set_target_input,
  setParam: c.kwit_race_set_param,
  reportEvent: c.kwit_race_report_event,
  getVariable: c.kwit_race_get_variable,
  setVariable: c.kwit_race_set_variable,
  getDecision: c.kwit_race_get_decision,
  getArgument: c.kwit_race_get_argument,
  getScores: c.kwit_race_get_scores,
  explain: c.kwit_race_explain,
  force: c.kwit_race_force_action,
  release: c.kwit_race_release_action,
  reportOutcome: c.kwit_race_report_outcome,
});

/** Race.addRacer makes it. */
export class Racer extends Decider {
  #member;
  #space;

  /**
   * For the package's own use.
   * @param {Member} member
   * @param {Calls} calls
   * @param {number} id
   * @param {Space} space
   */
  constructor(member, calls, id, space) {
    super(member, calls, id);
    this.#member = member;
    this.#space = space;
  }

  /**
   * Tells the race where the vehicle is, before each update. What is left out takes its default.
   * @param {structs.StateInit} state
   */
  setState(state) {
    const { world } = this.#member;
    const at = structs.writeState(structs.blankState(slots.argument), state, "the state");
    world.check(c.kwit_race_set_state(world.address, this.#member.put(), at));
  }

  /** What the latest update asks of the vehicle. */
  controls() {
    const { world } = this.#member;
    world.check(c.kwit_race_get_controls(world.address, this.#member.put(), structs.blankControls(slots.result)));
    return structs.readControls(slots.result);
  }

  standing() {
    this.#member.call(c.kwit_race_get_standing, structs.blankStanding(slots.result));
    return structs.readStanding(slots.result);
  }

  /** What looks wrong with a bot's set-up, in the order in which to fix it. A healthy bot has no findings. */
  health() {
    const { world } = this.#member;
    /** @type {structs.Finding[]} */
    const findings = [];
    for (;;) {
      const at = structs.blankFinding(slots.result);
      const status = c.kwit_race_get_finding(world.address, this.#member.put(), findings.length, at);
      if (isNotFound(status)) return findings;
      world.check(status);
      findings.push(structs.readFinding(at));
    }
  }

  /** @param {Behaviour | null} behaviour With null, a player takes over. */
  setBehaviour(behaviour) {
    const fresh = behaviour === null ? null : resourceOf(behaviour, "behaviour");
    this.#member.call(c.kwit_race_set_behaviour, fresh?.address ?? 0);
    this.#member.keep(fresh);
  }

  /**
   * Sets every parameter between its values in two behaviours, as a difficulty slider does.
   * @param {Behaviour} from
   * @param {Behaviour} to
   * @param {number} blend From 0 to 1.
   */
  blendParams(from, to, blend) {
    const [first, second] = [from, to].map((behaviour) => resourceOf(behaviour, "behaviour").address);
    this.#member.call(c.kwit_race_blend_params, first, second, checkNumber(blend, "blend"));
  }

  /**
   * How much it has. The level holds until it is set again.
   * @param {number} meter From Race.addMeter.
   * @param {number} level
   */
  setMeter(meter, level) {
    this.#member.call(c.kwit_race_set_meter, checkInt32(meter, "meter"), checkNumber(level, "level"));
  }

  /**
   * @param {Vehicle} vehicle
   * @param {boolean} relearn It is another vehicle, and not the same one with other figures.
   */
  setVehicle(vehicle, relearn = false) {
    const another = checkBool(relearn, "relearn");
    scoped(() => this.#member.call(c.kwit_race_set_vehicle, putVehicle(vehicle, this.#space), another));
  }

  /** The vehicle that a calibrating racer believes it drives. */
  learntVehicle() {
    this.#member.call(c.kwit_race_get_learnt_vehicle, structs.blankVehicle(slots.result));
    return structs.readVehicle(slots.result);
  }

  /** What a calibrating racer has learnt, as a short YAML file. */
  writeCalibration() {
    return scoped(() => written((sink) => this.#member.call(c.kwit_race_write_calibration, sink)));
  }

  /**
   * Replaces what it has learnt.
   * @param {string} name Messages show it.
   * @param {Content} content
   */
  parseCalibration(name, content) {
    load({}, () => this.#member.call(c.kwit_race_parse_calibration, ...putFile(name, content)));
  }

  /** @param {structs.Role} role How the director treats it. */
  setRole(role) {
    this.#member.call(c.kwit_race_set_role, checkWord(role, "role", structs.wordsOfRole));
  }

  /** @param {structs.Detail} detail */
  setDetail(detail) {
    this.#member.call(c.kwit_race_set_detail, checkWord(detail, "detail", structs.wordsOfDetail));
  }

  /** Its level of detail, and where it should be if that is "rails". */
  railsPose() {
    this.#member.call(c.kwit_race_get_rails_pose, structs.blankRailsPose(slots.result));
    return structs.readRailsPose(slots.result);
  }
}
