// A field of the example's karts on a shipped track, for the tests and the benchmark.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { Behaviour, init, Race, Track } from "kartwit";
import { KART, Kart } from "./kart.js";

await init();

export const ROOT = process.env.KARTWIT_ROOT;
export const STEP = 1 / 60;
export const ORCHARD = `${ROOT}/examples/tracks/orchard.yaml`;
export const track = Track.load(ORCHARD, { axes: "2d_screen" });
export const stock = Behaviour.loadRacing("racer.yaml");

export class Field {
  constructor(count, options = {}, entry = {}) {
    this.race = new Race(track, { laps: 0, ...options });
    this.racers = Array.from({ length: count }, () =>
      this.race.addRacer({ behaviour: stock, vehicle: KART, ...entry }),
    );
    this.karts = this.racers.map((_, slot) => {
      const { position, forward } = track.gridSlot(slot, { vehicle: KART });
      const kart = new Kart();
      kart.place(position, forward);
      return kart;
    });
  }

  /** Returns the states that it gave. `more` adds to them, and `bend` changes the controls. */
  step(more = () => ({}), bend = (controls) => controls) {
    const states = this.karts.map((kart, i) => {
      const { position, forward, velocity, touching } = kart;
      kart.touching = false;
      return { position, forward, velocity, touching, ...more(i) };
    });
    states.forEach((state, i) => this.racers[i].setState(state));
    this.race.update(STEP);
    this.karts.forEach((kart, i) => {
      const controls = this.racers[i].controls();
      if (controls.warp) kart.place(controls.warpPosition, controls.warpForward);
      else kart.drive(bend(controls, i), true, STEP);
      this.karts.slice(0, i).forEach((other) => kart.collide(other));
    });
    return states;
  }

  run(seconds, ...rest) {
    return Array.from({ length: Math.round(seconds / STEP) }, () => this.step(...rest));
  }
}

/** Gives the states of eight racers to the native library. */
export function replayNatively(ticks, rounds) {
  const numbers = ticks.flat().flatMap(({ position, forward, velocity, touching }) => {
    return [position.x, position.y, forward.x, forward.y, velocity.x, velocity.y, Number(touching)];
  });
  writeFileSync("states.bin", new Float64Array(numbers));
  const [hash, seconds] = String(execFileSync("./replay", [ORCHARD, "states.bin", rounds])).split(" ");
  return { hash: BigInt(hash), seconds: Number(seconds) };
}
