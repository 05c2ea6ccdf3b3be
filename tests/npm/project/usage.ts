// Compiled, not run. Each @ts-expect-error fails the check if the declarations let its mistake through.

import { Agents, Behaviour, type Controls, init, KartwitError, Race, type RaceEvent, Track } from "kartwit";

await init();
const track = Track.loop([{ x: 0, y: 0 }], 10, { axes: "y_up", files: { "a.yaml": "" } });
const race = new Race(track, { laps: 3, seed: 7n });
const racer = race.addRacer({
  behaviour: Behaviour.loadRacing(["hard.yaml", "bully.yaml"]),
  vehicle: { length: 2, width: 1, topSpeed: 20, grip: [[0, 12]], drift: { enabled: true } },
});
racer.setState({ position: { x: 0, y: 0, z: 0 }, airborne: true, items: [1] });
const controls: Controls = racer.controls();
const events: RaceEvent[] = race.events().filter(({ kind }) => kind === "finish");
const action: string | null = new Agents(Behaviour.load("a.yaml")).add().decision().action;
const hash: bigint = race.hash();
const isStale = (error: unknown) => error instanceof KartwitError && error.status === "stale_handle";
console.log(controls.warpPosition.z, events[0].racer.id, action, hash, isStale);

// @ts-expect-error: there is no such key
new Race(track, { lapz: 3 });
// @ts-expect-error: there are no such axes
Track.load("a.yaml", { axes: "up" });
// @ts-expect-error: a vehicle needs its top speed
race.addRacer({ vehicle: { length: 2, width: 1 } });
// @ts-expect-error: a track is no behaviour
race.addRacer({ behaviour: track });
// @ts-expect-error: steering is a number
racer.controls().steer.length;
// @ts-expect-error: there is no such kind of event
race.events().filter(({ kind }) => kind === "finished");
