/** @file Racing lines. */

import { check } from "./errors.js";
import { c, slots } from "./heap.js";
import { load } from "./loading.js";
import { addressOf, Owner, Resource, resourceOf } from "./resource.js";
import * as structs from "./structs.js";
import { checkInt32, checkNumber, checkWord } from "./values.js";
import { putVehicle } from "./vehicle.js";

/**
 * @import { Style } from "./assets.js"
 * @import { Track } from "./track.js"
 * @import { Vehicle } from "./vehicle.js"
 */

/** The way round a track for one vehicle. A race makes its own; make one to set a margin, to pin it or to draw it. */
export class Line extends Owner {
  /**
   * @param {Track} track
   * @param {Omit<structs.LineDescInit, "vehicle" | "style"> & {vehicle?: Vehicle, style?: Style}} options
   */
  constructor(track, options = {}) {
    const road = resourceOf(track, "track");
    /** @type {(host: number, error: number) => number} */
    const create = (host, error) => {
      const vehicle = putVehicle(options.vehicle, track.space);
      const fields = { ...options, vehicle, style: addressOf(options.style, "style") };
      const desc = structs.writeLineDesc(structs.blankLineDesc(), fields, "the line");
      return c.kwit_line_create(road.address, desc, host, error);
    };
    const line = new Resource("line", load(track.space, create, c.kwit_line_destroy), c.kwit_line_destroy);
    line.use("track", road);
    super(line);
  }

  /**
   * Seconds for a flying lap.
   * @param {structs.Lane} lane
   */
  lapTime(lane = "racing") {
    return c.kwit_line_lap_time(addressOf(this, "line"), checkWord(lane, "lane", structs.wordsOfLane));
  }

  /**
   * @param {number} distance Along the ribbon's centre line.
   * @param {{lane?: structs.Lane, ribbon?: number}} where
   */
  sample(distance, { lane = "racing", ribbon = 0 } = {}) {
    check(
      c.kwit_line_get_sample(
        addressOf(this, "line"),
        checkWord(lane, "lane", structs.wordsOfLane),
        checkInt32(ribbon, "ribbon"),
        checkNumber(distance, "distance"),
        structs.blankLineSample(slots.result),
      ),
    );
    return structs.readLineSample(slots.result);
  }
}
