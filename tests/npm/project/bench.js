// The cost of a tick through the JavaScript API and through the native library, on the same states.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Field, replayNatively, STEP } from "./field.js";

const [RACERS, SECONDS, ROUNDS] = [8, 90, 15];
const [MOST_RATIO, MOST_BYTES] = [2.5, 400_000];
const ticks = new Field(RACERS).run(SECONDS);
const kept = [];

function replay() {
  const { race, racers } = new Field(RACERS);
  const started = process.cpuUsage();
  for (const states of ticks) {
    for (let i = 0; i < RACERS; i++) racers[i].setState(states[i]);
    race.update(STEP);
    for (let i = 0; i < RACERS; i++) kept[i] = racers[i].controls();
  }
  const { user, system } = process.cpuUsage(started);
  return { hash: race.hash(), seconds: (user + system) / 1e6 };
}

const rounds = Array.from({ length: ROUNDS }, () => ({ wasm: replay(), native: replayNatively(ticks, 2) }));
assert.equal(rounds[0].wasm.hash, rounds[0].native.hash);
const [wasm, native] = ["wasm", "native"].map((side) => Math.min(...rounds.map((round) => round[side].seconds)));
const each = (seconds) => `${((seconds / ticks.length / RACERS) * 1e6).toFixed(2)} µs`;
const module = readFileSync("node_modules/kartwit/kartwit.wasm");
const packed = gzipSync(module).length;

console.log(
  `One racer's tick: ${each(wasm)} from JavaScript, ${each(native)} natively, ${(wasm / native).toFixed(2)} times`,
);
console.log(`kartwit.wasm: ${module.length} bytes, ${packed} gzipped`);
process.exitCode = wasm / native <= MOST_RATIO && packed <= MOST_BYTES ? 0 : 1;
