/** @file Tracks: making one, and asking where things are on it. */

import { written } from "./callbacks.js";
import { check } from "./errors.js";
import { c, putText, scoped, slots } from "./heap.js";
import { load, putFile, spaceOf } from "./loading.js";
import { Owner, Resource, resourceOf } from "./resource.js";
import * as structs from "./structs.js";
import { checkInt32, checkList, getVec3, putList, setFloat, setVec3 } from "./values.js";
import { putVehicle } from "./vehicle.js";

/**
 * @import { Content, Host, Space } from "./loading.js"
 * @import { Point } from "./values.js"
 * @import { Vehicle } from "./vehicle.js"
 */

/** @type {(location: structs.LocationInit) => number} */
const putLocation = (location) =>
  structs.writeLocation(structs.blankLocation(slots.argument), location, "the location");

/** The roads of a race. A track never changes, so any number of races may share it. */
export class Track extends Owner {
  /** @type {Space} */
  #space = {};

  /** @type {(host: Host, call: (host: number, error: number) => number) => Track} */
  static #make = (host, call) => {
    const track = new Track(new Resource("track", load(host, call, c.kwit_track_destroy), c.kwit_track_destroy));
    track.#space = Object.freeze(spaceOf(host));
    return track;
  };

  /**
   * Reads a YAML or CSV track from the host's files.
   * @param {string} path
   * @param {Host} host
   */
  static load(path, host = {}) {
    return Track.#make(host, (at, error) => c.kwit_track_load(putText(path, "the path"), at, error));
  }

  /**
   * The same from the file's text.
   * @param {string} name Messages show it.
   * @param {Content} content
   * @param {Host} host
   */
  static parse(name, content, host = {}) {
    return Track.#make(host, (at, error) => c.kwit_track_parse(...putFile(name, content), at, error));
  }

  /**
   * A smooth loop through points on its centre, in driving order. The first is the start line.
   * @param {ArrayLike<Point>} points
   * @param {number | ArrayLike<number>} width From edge to edge: one for all, or one for each point.
   * @param {Host} host
   */
  static loop(points, width, host = {}) {
    const { length } = checkList(points, "points");
    const widths = typeof width === "number" ? Array(length).fill(width) : checkList(width, "width");
    if (widths.length !== length) throw new RangeError(`there are ${length} points and ${widths.length} widths`);
    return Track.#make(host, (at, error) => {
      const centres = putList(points, "each point", structs.sizeOfVec3, setVec3);
      return c.kwit_track_create_loop(centres, putList(widths, "each width", 4, setFloat), length, at, error);
    });
  }

  /**
   * A track with branches, sections, spots or gates, or a stage from point to point.
   * @param {structs.TrackDescInit} description
   * @param {Host} host
   */
  static create(description, host = {}) {
    return Track.#make(host, (at, error) =>
      c.kwit_track_create(structs.writeTrackDesc(structs.blankTrackDesc(), description, "the track"), at, error),
    );
  }

  get #address() {
    return resourceOf(this, "track").address;
  }

  /** The axes and the unit that it was made with, which its races use too. */
  get space() {
    return this.#space;
  }

  /** The same roads in the other direction. */
  reversed() {
    return Track.#make(this.#space, (_, error) => c.kwit_track_create_reversed(this.#address, error));
  }

  /** A file that loads as the same track, for the tool or the inspector. */
  toYaml() {
    return load({}, (_, error) => written((sink) => c.kwit_track_write(this.#address, sink, error)));
  }

  info() {
    check(c.kwit_track_get_info(this.#address, structs.blankTrackInfo(slots.result)));
    return structs.readTrackInfo(slots.result);
  }

  /** The main road, and then the branches. */
  ribbons() {
    return Array.from({ length: this.info().ribbonCount }, (_, i) => {
      check(c.kwit_track_get_ribbon(this.#address, i, structs.blankRibbonInfo(slots.result)));
      return structs.readRibbonInfo(slots.result);
    });
  }

  /** Item boxes and other tagged places. A spot's index here is its number in Race.setSpot. */
  spots() {
    return Array.from({ length: this.info().spotCount }, (_, i) => {
      check(c.kwit_track_get_spot(this.#address, i, structs.blankSpotInfo(slots.result)));
      return structs.readSpotInfo(slots.result);
    });
  }

  /** A gate's index here is its number in Race.setGate. */
  gates() {
    return Array.from({ length: this.info().gateCount }, (_, i) => {
      check(c.kwit_track_get_gate(this.#address, i, structs.blankGateInfo(slots.result)));
      return structs.readGateInfo(slots.result);
    });
  }

  /**
   * Finds a point by searching the whole track.
   * @param {Point} point
   * @param {Point} forward Picks the road where two cross.
   */
  locate(point, forward = { x: 0, y: 0 }) {
    const [at, towards] = [setVec3(slots.argument, point, "point"), setVec3(slots.other, forward, "forward")];
    c.kwit_track_locate(slots.result, this.#address, at, towards);
    return structs.readLocation(slots.result);
  }

  /**
   * Finds a point from its last location, which is quick and keeps to the same level at an overpass.
   * @param {Point} point
   * @param {structs.LocationInit} last
   */
  relocate(point, last) {
    c.kwit_track_relocate(slots.result, this.#address, setVec3(slots.other, point, "point"), putLocation(last));
    return structs.readLocation(slots.result);
  }

  /** @param {structs.LocationInit} location */
  pointAt(location) {
    c.kwit_track_point_at(slots.result, this.#address, putLocation(location));
    return getVec3(slots.result);
  }

  /**
   * The distance round the lap, which is continuous through forks and joins.
   * @param {structs.LocationInit} location
   */
  progressAt(location) {
    return c.kwit_track_progress_at(this.#address, putLocation(location));
  }

  /** @param {structs.LocationInit} location */
  onRoad(location) {
    return c.kwit_track_on_road(this.#address, putLocation(location)) !== 0;
  }

  /**
   * The road's cross-section.
   * @param {structs.LocationInit} location
   */
  roadAt(location) {
    check(c.kwit_track_get_road(this.#address, putLocation(location), structs.blankRoad(slots.result)));
    return structs.readRoad(slots.result);
  }

  /**
   * Where a vehicle stands before the start.
   * @param {number} index 0 is pole position.
   * @param {Omit<structs.GridDescInit, "vehicle"> & {vehicle?: Vehicle}} grid
   */
  gridSlot(index, grid = {}) {
    return scoped(() => {
      const fields = { ...grid, vehicle: putVehicle(grid.vehicle, this.#space) };
      const desc = structs.writeGridDesc(structs.blankGridDesc(), fields, "the grid");
      const slot = structs.blankGridSlot();
      load({}, (_, error) => c.kwit_track_get_grid_slot(this.#address, desc, checkInt32(index, "index"), slot, error));
      return structs.readGridSlot(slot);
    });
  }
}
