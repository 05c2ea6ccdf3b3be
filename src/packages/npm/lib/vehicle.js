/** @file Vehicles, which are plain objects in the game's units. */

import { c, putText } from "./heap.js";
import { load, putFile } from "./loading.js";
import * as structs from "./structs.js";
import { checkNumber, checkObject } from "./values.js";

/**
 * @import { Content, Host, Space } from "./loading.js"
 *
 * What a vehicle can do. The figures that are left out are estimated from its size and its top speed.
 * @typedef {structs.VehicleInit & {length: number, width: number, topSpeed: number}} Vehicle
 */

/** @type {(host: Host, fill: (vehicle: number, host: number, error: number) => unknown) => structs.Vehicle} */
const made = (host, fill) =>
  load(host, (hostAt, error) => {
    const at = structs.blankVehicle();
    fill(at, hostAt, error);
    return structs.readVehicle(at);
  });

/**
 * Reads a vehicle file, and converts it to the host's units.
 * @param {string} path
 * @param {Host} host
 */
export const loadVehicle = (path, host = {}) =>
  made(host, (at, hostAt, error) => c.kwit_vehicle_load(at, putText(path, "the path"), hostAt, error));

/**
 * The same from the file's text.
 * @param {string} name
 * @param {Content} content
 * @param {Host} host
 */
export const parseVehicle = (name, content, host = {}) =>
  made(host, (at, hostAt, error) => c.kwit_vehicle_parse(at, ...putFile(name, content), hostAt, error));

/** A temporary kwit_vehicle, or NULL for the default kart. @type {(vehicle: Vehicle | undefined, space: Space) => number} */
export function putVehicle(vehicle, space) {
  if (vehicle === undefined) return 0;
  const { length, width, topSpeed } = checkObject(vehicle, "the vehicle");
  const at = structs.blankVehicle();
  load(space, (host, error) =>
    c.kwit_vehicle_estimate(
      at,
      checkNumber(length, "the vehicle's length"),
      checkNumber(width, "the vehicle's width"),
      checkNumber(topSpeed, "the vehicle's topSpeed"),
      host,
      error,
    ),
  );
  return structs.writeVehicle(at, vehicle, "the vehicle");
}
