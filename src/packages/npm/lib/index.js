/** @file kartwit for JavaScript: racing AI, and utility AI for anything else. */

export { Agent, Agents } from "./agents.js";
export { Behaviour, Director, Style } from "./assets.js";
export { Dump } from "./dump.js";
export { KartwitError } from "./errors.js";
export { Hazard } from "./hazard.js";
export { init, version } from "./init.js";
export { Line } from "./line.js";
export { Race } from "./race.js";
export { Racer } from "./racer.js";
export { Track } from "./track.js";
export { loadVehicle, parseVehicle } from "./vehicle.js";

/**
 * @typedef {import("./agents.js").Change} Change
 * @typedef {import("./callbacks.js").Shape} Shape
 * @typedef {import("./decider.js").Decision} Decision
 * @typedef {import("./decider.js").Explanation} Explanation
 * @typedef {import("./decider.js").Score} Score
 * @typedef {import("./errors.js").Diagnostic} Diagnostic
 * @typedef {import("./hazard.js").HazardOptions} HazardOptions
 * @typedef {import("./loading.js").Host} Host
 * @typedef {import("./race.js").RaceEvent} RaceEvent
 * @typedef {import("./race.js").RaceOptions} RaceOptions
 * @typedef {import("./race.js").RacerOptions} RacerOptions
 * @typedef {import("./structs.js").Controls} Controls
 * @typedef {import("./structs.js").Finding} Finding
 * @typedef {import("./structs.js").Location} Location
 * @typedef {import("./structs.js").Standing} Standing
 * @typedef {import("./structs.js").StateInit} State
 * @typedef {import("./values.js").Point} Point
 * @typedef {import("./values.js").Vec3} Vec3
 * @typedef {import("./vehicle.js").Vehicle} Vehicle
 */
