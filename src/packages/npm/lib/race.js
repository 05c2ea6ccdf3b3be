/** @file A race: the game tells it where every racer is, and gets back each bot's controls. */

import { gather } from "./callbacks.js";
import { describeChange } from "./decider.js";
import { Dump } from "./dump.js";
import { Hazard, putHazard } from "./hazard.js";
import { bytes, c, putBytes, putText, scoped, slots, temporary, toBytes } from "./heap.js";
import { load } from "./loading.js";
import { Member, memberOf } from "./member.js";
import { callsOf, Racer } from "./racer.js";
import { addressOf, Owner, resourceOf, World } from "./resource.js";
import * as structs from "./structs.js";
import { checkBool, checkInt32, checkNumber, getInt32, getUint32, putList } from "./values.js";
import { putVehicle } from "./vehicle.js";

/**
 * @import { Behaviour, Director, Style } from "./assets.js"
 * @import { Shape } from "./callbacks.js"
 * @import { HazardOptions } from "./hazard.js"
 * @import { Line } from "./line.js"
 * @import { Track } from "./track.js"
 * @import { Vehicle } from "./vehicle.js"
 *
 * @typedef {Omit<structs.RaceDescInit, "track">} RaceOptions
 *
 * @typedef {object} RacerParts
 * @property {Behaviour | null} [behaviour] Without one the racer is a player, whom the bots only observe.
 * @property {Vehicle} [vehicle] By default, a kart.
 * @property {Line} [line] It brings its own vehicle.
 * @property {Style} [style] Whom to drive like, if there is no line.
 *
 * @typedef {Omit<structs.RacerDescInit, keyof RacerParts> & RacerParts} RacerOptions
 *
 * The names and targets describe a "winner" event. `other` is for a hit, a touch or a pass, and `item` for a hit.
 * @typedef {Pick<structs.Event, "kind" | "laps" | "place" | "item"> & {racer: Racer, other: Racer | null}
 *   & ReturnType<typeof describeChange>} RaceEvent
 */

/** @type {(track: Track, options: RaceOptions) => World} */
function createWorld(track, options) {
  const road = resourceOf(track, "track");
  const fields = { ...options, track: road.address };
  const address = load(track.space, (host, error) =>
    c.kwit_race_create(structs.writeRaceDesc(structs.blankRaceDesc(), fields, "the race"), host, error),
  );
  const world = new World("race", address, c.kwit_race_destroy, c.kwit_race_error);
  world.use("track", road);
  return world;
}

export class Race extends Owner {
  #world;
  #calls;
  #space;
  /** @type {Map<number, Racer>} */
  #byId = new Map();

  /**
   * @param {Track} track The race uses its axes and its unit.
   * @param {RaceOptions} options
   */
  constructor(track, options = {}) {
    const world = createWorld(track, options);
    super(world);
    this.#world = world;
    this.#calls = callsOf(world);
    this.#space = track.space;
  }

  /**
   * Senses, decides and steers.
   * @param {number} dt The seconds since the last update.
   */
  update(dt) {
    this.#call(c.kwit_race_update, checkNumber(dt, "dt"));
  }

  /**
   * A racer takes part from its first state on.
   * @param {RacerOptions} options
   */
  addRacer(options = {}) {
    const { behaviour, vehicle, line, style, id = this.#lowestFreeId() } = options;
    scoped(() => {
      const fields = {
        ...options,
        id,
        behaviour: addressOf(behaviour, "behaviour"),
        vehicle: putVehicle(vehicle, this.#space),
        line: addressOf(line, "line"),
        style: addressOf(style, "style"),
      };
      const desc = structs.writeRacerDesc(structs.blankRacerDesc(), fields, "the racer");
      this.#call(c.kwit_race_add_racer, desc, slots.result);
    });
    const member = new Member(this, this.#world, structs.readRacer(slots.result));
    member.keep(behaviour ? resourceOf(behaviour, "behaviour") : null);
    if (line) this.#world.use(resourceOf(line, "line"), resourceOf(line, "line"));
    const racer = new Racer(member, this.#calls, id, this.#space);
    this.#byId.set(id, racer);
    return racer;
  }

  /** @param {Racer} racer */
  removeRacer(racer) {
    const member = this.#memberOf(racer);
    member.call(c.kwit_race_remove_racer);
    member.keep(null);
    this.#byId.delete(racer.id);
  }

  /**
   * The racer with an id, such as the target of an action on rivals.
   * @param {number} id
   */
  findRacer(id) {
    return this.#byId.get(id);
  }

  /** The events of the latest update that have not been read yet, in the order of the racers' ids. */
  events() {
    /** @type {RaceEvent[]} */
    const events = [];
    while (c.kwit_race_poll(this.#world.address, structs.blankEvent(slots.result))) {
      const event = structs.readEvent(slots.result);
      const { kind, laps, place, item } = event;
      const racer = this.#byId.get(event.id);
      const other = this.#byId.get(event.otherId) ?? null;
      if (racer)
        events.push({ kind, racer, laps, place, other, item, ...describeChange(this.#memberOf(racer), event) });
    }
    return events;
  }

  /**
   * Describes a kind of item. Returns its number, for the `items` of a racer's state.
   * @param {structs.ItemDescInit} item
   */
  addItem(item) {
    return this.#add(c.kwit_race_add_item, () => structs.writeItemDesc(structs.blankItemDesc(), item, "the item"));
  }

  /**
   * Names a button. Returns the number of its bit in the controls' `buttons`.
   * @param {string} name
   */
  addButton(name) {
    return this.#add(c.kwit_race_add_button, () => putText(name, "the name"));
  }

  /**
   * Describes a meter, such as nitro. Returns its number, for Racer.setMeter.
   * @param {structs.MeterDescInit} meter
   */
  addMeter(meter) {
    return this.#add(c.kwit_race_add_meter, () => structs.writeMeterDesc(structs.blankMeterDesc(), meter, "the meter"));
  }

  /**
   * The track's spots that have this tag each add `amount` to the meter.
   * @param {number} meter
   * @param {string} tag
   * @param {number} amount
   */
  addMeterPickup(meter, tag, amount) {
    const [number, gain] = [checkInt32(meter, "meter"), checkNumber(amount, "amount")];
    scoped(() => this.#call(c.kwit_race_add_meter_pickup, number, putText(tag, "tag"), gain));
  }

  /** @param {HazardOptions} options */
  addHazard(options) {
    this.#call(c.kwit_race_add_hazard, putHazard(options, this.#world), slots.result);
    return new Hazard(new Member(this, this.#world, structs.readHazard(slots.result)), options);
  }

  /** @param {Hazard} hazard */
  removeHazard(hazard) {
    memberOf(hazard, Hazard, this.#world).call(c.kwit_race_remove_hazard);
  }

  /**
   * Tells the race of a hit, so that racers can remember it. The next update has the event.
   * @param {Racer} victim
   * @param {Racer | null} attacker
   * @param {number} item
   */
  reportHit(victim, attacker = null, item = 0) {
    this.#memberOf(victim).call(c.kwit_race_report_hit, this.#putRacer(attacker), checkInt32(item, "item"));
  }

  /**
   * One of the track's spots gives nothing for the next `seconds`.
   * @param {number} spot
   * @param {number} seconds
   * @param {number} item What it holds, if that is known.
   */
  setSpot(spot, seconds, item = 0) {
    const wait = checkNumber(seconds, "seconds");
    this.#call(c.kwit_race_set_spot, checkInt32(spot, "spot"), wait, checkInt32(item, "item"));
  }

  /**
   * @param {number} gate
   * @param {boolean} open
   * @param {number} seconds Until it changes, if that is known.
   */
  setGate(gate, open, seconds = -1) {
    const wait = checkNumber(seconds, "seconds");
    this.#call(c.kwit_race_set_gate, checkInt32(gate, "gate"), checkBool(open, "open"), wait);
  }

  /**
   * Multiplies the grip of the whole track, or of one stretch, as rain or oil does.
   * @param {number} patch A number of the game's choice, from 0. Setting it again replaces that patch.
   * @param {number} grip
   * @param {{ribbon?: number, from: number, to: number}} stretch
   */
  setGrip(patch, grip, { ribbon = 0, from, to } = { ribbon: -1, from: 0, to: 0 }) {
    const [start, end, factor] = [checkNumber(from, "from"), checkNumber(to, "to"), checkNumber(grip, "grip")];
    this.#call(c.kwit_race_set_grip, checkInt32(patch, "patch"), checkInt32(ribbon, "ribbon"), start, end, factor);
  }

  /** @param {Director | null} director */
  setDirector(director) {
    const fresh = director === null ? null : resourceOf(director, "director");
    this.#call(c.kwit_race_set_director, fresh?.address ?? 0);
    this.#world.use("director", fresh);
  }

  /**
   * The cameras from which levels of detail are measured.
   * @param {structs.ViewerInit[]} viewers
   */
  setViewers(viewers) {
    scoped(() => {
      const at = putList(viewers, "a viewer", structs.sizeOfViewer, (at, viewer, name) =>
        structs.writeViewer(structs.blankViewer(at), viewer, name),
      );
      this.#call(c.kwit_race_set_viewers, at, viewers.length);
    });
  }

  /**
   * The bots keep their order at `paceSpeed`, until the leader reaches the start line.
   * @param {number} paceSpeed
   * @param {number} formationLaps
   */
  beginRollingStart(paceSpeed, formationLaps = 0) {
    const laps = checkInt32(formationLaps, "formationLaps");
    this.#call(c.kwit_race_begin_rolling_start, checkNumber(paceSpeed, "paceSpeed"), laps);
  }

  giveGreenLight() {
    this.#call(c.kwit_race_give_green_light);
  }

  isRolling() {
    return c.kwit_race_is_rolling(this.#world.address) !== 0;
  }

  /**
   * Hot reload: every racer that has `old` gets `fresh`. Their state carries over, matched by name.
   * @param {Behaviour} old
   * @param {Behaviour} fresh
   */
  replaceBehaviour(old, fresh) {
    const [before, after] = [resourceOf(old, "behaviour"), resourceOf(fresh, "behaviour")];
    this.#call(c.kwit_race_replace_behaviour, before.address, after.address);
    for (const racer of this.#byId.values()) {
      const member = this.#memberOf(racer);
      if (member.behaviour === before) member.keep(after);
    }
  }

  /** A snapshot of everything that changes as the race runs. */
  save() {
    return scoped(() => {
      const capacity = c.kwit_race_save_size(this.#world.address);
      const at = temporary(capacity);
      this.#call(c.kwit_race_save, at, capacity, slots.result);
      return bytes().slice(at, at + getUint32(slots.result));
    });
  }

  /** @param {Uint8Array | ArrayBuffer} snapshot From a race that was set up in the same way, on any platform. */
  restore(snapshot) {
    const source = toBytes(snapshot, "the snapshot");
    scoped(() => this.#call(c.kwit_race_restore, putBytes(source), source.length));
  }

  /**
   * While it is muted, updates raise no events and write to no dump, as suits a rollback.
   * @param {boolean} muted
   */
  setMuted(muted) {
    this.#call(c.kwit_race_set_muted, checkBool(muted, "muted"));
  }

  /** Peers that are in step get the same hash, whether they run this package or a native library. */
  hash() {
    return BigInt.asUintN(64, c.kwit_race_hash(this.#world.address));
  }

  /**
   * Starts a dump at the next update.
   * @param {structs.DumpDescInit} options
   */
  record(options = {}) {
    const dump = new Dump(options);
    this.#call(c.kwit_race_record, addressOf(dump, "dump"));
    return dump;
  }

  /**
   * The latest update as shapes for an overlay.
   * @param {Racer | null} racer By default, all of them.
   * @param {structs.CanvasInit} layers All are drawn, but for those that are false.
   */
  draw(racer = null, layers = {}) {
    const canvas = structs.writeCanvas(structs.blankCanvas(slots.argument), layers, "the layers");
    c.connectCanvas(canvas);
    return /** @type {Shape[]} */ (gather(() => this.#call(c.kwit_race_draw, this.#putRacer(racer), canvas)));
  }

  /**
   * @template {number[]} Rest
   * @param {(race: number, ...rest: Rest) => number} call
   * @param {Rest} rest
   */
  #call(call, ...rest) {
    this.#world.check(call(this.#world.address, ...rest));
  }

  /** @type {(call: (race: number, what: number, number: number) => number, put: () => number) => number} */
  #add(call, put) {
    scoped(() => this.#call(call, put(), slots.result));
    return getInt32(slots.result);
  }

  /** @param {Racer} racer */
  #memberOf(racer) {
    return memberOf(racer, Racer, this.#world);
  }

  /** All zero for nobody. @param {Racer | null} racer */
  #putRacer(racer) {
    return racer === null ? structs.blankRacer(slots.other) : this.#memberOf(racer).put(slots.other);
  }

  #lowestFreeId() {
    let id = 0;
    while (this.#byId.has(id)) id++;
    return id;
  }
}
