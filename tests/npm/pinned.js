// Runs the races of tests/bits/race.c on a kartwit.wasm, and prints their hash. guest.c explains the second module.
//
//     node pinned.js kartwit.wasm guest.wasm

import assert from "node:assert/strict";
import { readFileSync, writeSync } from "node:fs";

const GUEST_END = 32 << 20; // check.sh puts the guest's data and stack in the 16 MB below this
const [shipped, guest] = process.argv.slice(2).map((path) => new WebAssembly.Module(readFileSync(path)));

const refusing = (known = {}) =>
  new Proxy({}, { get: (_, name) => known[name] ?? (() => assert.fail(`${name} was called, but is not there`)) });

const BAD_FILE = 8;
const noFiles = { fd_fdstat_get: () => BAD_FILE, fd_prestat_get: () => BAD_FILE };

const library = new WebAssembly.Instance(shipped, { kartwit: refusing(), wasi_snapshot_preview1: refusing(noFiles) })
  .exports;
library._initialize();
const { memory } = library;
const guestBlock = library.malloc(GUEST_END);
assert.ok(guestBlock > 0 && guestBlock < GUEST_END / 2);

function write(file, pieces, count, written) {
  const words = new Uint32Array(memory.buffer);
  words[written / 4] = 0;
  for (let i = pieces / 4; count-- > 0; i += 2) {
    words[written / 4] += writeSync(file, new Uint8Array(memory.buffer, words[i], words[i + 1]));
  }
  return 0;
}

const system = { ...noFiles, fd_write: write };
const game = new WebAssembly.Instance(guest, { env: refusing(library), wasi_snapshot_preview1: refusing(system) })
  .exports;

const imported = WebAssembly.Module.imports(guest).map(({ name }) => name);
for (const name of ["kwit_race_update", "kwit_race_hash", "kwit_racing_load", "kwit_track_parse", "kwit_line_create"]) {
  assert.ok(imported.includes(name), `the guest has a ${name} of its own`);
}

const [ours, theirs] = [library.__indirect_function_table, game.__indirect_function_table];
assert.ok(ours.length <= game.lastFiller(), "guest.c needs more fillers");
for (let i = ours.grow(theirs.length - ours.length); i < theirs.length; i++) ours.set(i, theirs.get(i));

game._initialize();
process.exitCode = game.run();
