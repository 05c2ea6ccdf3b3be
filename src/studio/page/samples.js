/** @file The files that the studio starts with, and the shipped tracks with their comments. */

import docks from "../../../examples/tracks/docks.yaml";
import orchard from "../../../examples/tracks/orchard.yaml";
import pass from "../../../examples/tracks/pass.yaml";
import quarry from "../../../examples/tracks/quarry.yaml";

/** @import { Setup } from "./types.js" */

export const SHIPPED_TRACKS = new Map(Object.entries({ docks, orchard, pass, quarry }));

const MINE = `# Every racer drives by this file.
# Drag a handle above, or type here.
kartwit: 1
extends: racer.yaml
`;

export const SAMPLES = [
  { path: "mine.yaml", kind: "behaviour", text: MINE },
  { path: "quarry.yaml", kind: "track", text: quarry },
];

/** @type {Setup} */
export const FIRST_SETUP = {
  race: "quarry.yaml",
  behaviour: "mine.yaml",
  vehicle: "",
  racers: "",
  laps: "",
  seed: "",
};
