import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import * as kartwit from "kartwit";
import { Field, ORCHARD, stock, track } from "./field.js";
import { KART } from "./kart.js";

const { Agents, Behaviour, Director, KartwitError, Line, parseVehicle, Race, Style, Track } = kartwit;
const STATE = { position: { x: 0, y: 0 }, forward: { x: 1, y: 0 } };
const IDLE = "{kartwit: 1, actions: {idle: {score: 1}}}";
const stale = (message) => ({ name: "KartwitError", status: "stale_handle", message });

test("every kind of bad file throws with its place", () => {
  for (const parse of [
    Behaviour.parse,
    Behaviour.parseRacing,
    Track.parse,
    Director.parse,
    Style.parse,
    parseVehicle,
  ]) {
    assert.throws(() => parse("ß.yaml", "kartwit: 1\nnonsense: [\n"), {
      status: "bad_file",
      message: /^ß\.yaml:\d+:\d+: /,
    });
    for (const content of ["", new Uint8Array([0xff, 0, 1]), "[".repeat(100000), new Uint8Array(70 << 20).fill(32)]) {
      assert.throws(() => parse("odd.yaml", content), KartwitError);
    }
  }
  assert.throws(() => Track.load("nowhere.yaml"), { status: "io_failed", message: /nowhere\.yaml.*no such file/ });
});

test("no depth of nesting overflows the stack", () => {
  const outcomes = [4, 8, 16, 24, 30, 60, 120, 1000].map((depth) => {
    const score = `${"{max: [0.1, ".repeat(depth)}0.5${"]}".repeat(depth)}`;
    try {
      new Agents(Behaviour.parse("deep.yaml", `{kartwit: 1, actions: {a: {score: ${score}}}}`, { onWarning() {} }));
      return "loads";
    } catch (error) {
      return error.status;
    }
  });
  assert.deepEqual([...new Set(outcomes)], ["loads", "over_limit"]);
});

test("a load gives all its errors, and its warnings", () => {
  const text = "kartwit: 1\nactions:\n  a: {score: {input: nope}}\n  b: {score: {input: nor}}\n";
  assert.throws(
    () => Behaviour.parse("b.yaml", text),
    ({ diagnostics }) => diagnostics.map(({ file, line }) => `${file}:${line}`).join() === "b.yaml:3,b.yaml:4",
  );
  const warnings = [];
  const unused = "kartwit: 1\ninputs: {spare: {range: [0, 1]}}\nactions: {a: {score: 1}, b: {score: 0}}\n";
  Behaviour.parse("b.yaml", unused, { onWarning: ({ text }) => warnings.push(text) });
  assert.match(warnings.join(), /b\.yaml:\d/);
});

test("what the game's callbacks throw reaches the caller, and they may load files themselves", () => {
  const fail = () => assert.fail("offline");
  assert.throws(() => Behaviour.loadRacing("mine.yaml", { files: fail }), /offline/);
  assert.throws(() => Behaviour.loadRacing("racer.yaml", { files: fail }), /offline/);
  const files = () => (Track.load(ORCHARD), IDLE);
  assert.deepEqual(Behaviour.load("mine.yaml", { files }).names("action"), ["idle"]);
});

test("what has been removed is stale, even once its slot is used again", () => {
  const { race, racers } = new Field(1);
  const hazard = race.addHazard({ radius: 1 });
  race.removeRacer(racers[0]);
  race.removeHazard(hazard);
  race.addRacer({ behaviour: stock });
  race.addHazard({ radius: 1 });
  for (const method of ["controls", "standing", "health", "decision", "scores", "explain"]) {
    assert.throws(() => racers[0][method](), stale(/racer was removed/));
  }
  assert.throws(() => racers[0].setState(STATE), stale(/racer was removed/));
  assert.throws(() => race.removeRacer(racers[0]), stale(/racer was removed/));
  assert.throws(() => hazard.set({ radius: 2 }), stale(/hazard was removed/));
  const agents = new Agents(Behaviour.parse("a.yaml", IDLE));
  const agent = agents.add();
  agents.remove(agent);
  assert.throws(() => agent.decision(), stale(/was removed/));
});

test("a racer of another race is refused", () => {
  const [ours, theirs] = [new Field(1), new Field(1)];
  assert.throws(() => ours.race.removeRacer(theirs.racers[0]), stale(/another race/));
  assert.throws(() => ours.race.reportHit(ours.racers[0], theirs.racers[0]), stale(/another race/));
  assert.throws(() => ours.race.addHazard({ owner: theirs.racers[0] }), stale(/another race/));
});

test("what is disposed of is stale, but lasts while a race uses it", () => {
  const undisturbed = new Field(1);
  const ticks = undisturbed.run(2);
  const [road, behaviour] = [Track.load(ORCHARD, track.space), Behaviour.loadRacing("racer.yaml")];
  const race = new Race(road, { laps: 0 });
  const line = new Line(road, { vehicle: KART });
  const racer = race.addRacer({ behaviour, line });
  for (const object of [road, behaviour, line, road]) object.dispose();
  const usurpers = [Track.load(ORCHARD).reversed(), Behaviour.loadRacing("easy.yaml")];
  for (const [state] of ticks) {
    racer.setState(state);
    race.update(1 / 60);
  }
  assert.deepEqual(racer.controls(), undisturbed.racers[0].controls());
  assert.deepEqual(racer.decision(), undisturbed.racers[0].decision());
  assert.throws(() => road.info(), stale(/disposed/));
  assert.throws(() => race.addRacer({ behaviour }), stale(/disposed/));
  for (const object of [race, ...usurpers]) object.dispose();
  assert.throws(() => racer.controls(), stale(/disposed/));
  assert.throws(() => racer.decision("main"), stale(/disposed/));
});

test("a racer keeps its race from the collector, which frees the races that are dropped", async () => {
  const racer = new Race(Track.load(ORCHARD)).addRacer({ behaviour: Behaviour.loadRacing("racer.yaml") });
  // Together these would be far more than the 2 GB that the module can have.
  for (let i = 0; i < 40; i++) {
    new Agents(Behaviour.parse("a.yaml", IDLE)).record({ keepSeconds: 1, keepBytes: 200e6 });
    globalThis.gc();
    await setTimeout();
  }
  racer.setState(STATE);
  assert.equal(racer.standing().laps, 0);
});

test("a wrong value is refused by name", () => {
  const { race, racers } = new Field(1);
  assert.throws(() => new Race(track, { lapz: 3 }), { name: "TypeError", message: /"lapz".*laps/ });
  assert.throws(() => new Race(track, { laps: 2.5 }), { name: "TypeError", message: /laps.*integer/ });
  assert.throws(() => Track.load(ORCHARD, { axes: "up" }), { name: "TypeError", message: /axes.*y_up/ });
  for (const files of [new Map([["a.yaml", IDLE]]), [["a.yaml", IDLE]], Promise.resolve({ "a.yaml": IDLE })]) {
    assert.throws(() => Behaviour.load("a.yaml", { files }), { name: "TypeError", message: /files.*plain object/ });
  }
  for (const load of [Behaviour.load, Behaviour.loadRacing]) {
    assert.throws(() => load(new URL(import.meta.url)), { name: "TypeError", message: /path must be a string/ });
  }
  assert.throws(() => race.addRacer({ behaviour: track }), { name: "TypeError", message: /behaviour/ });
  assert.throws(() => racers[0].setState({ position: [0, 0] }), { name: "TypeError", message: /position/ });
  assert.throws(() => racers[0].setState({ items: Array(9).fill(0) }), { name: "RangeError", message: /items/ });
  assert.throws(() => racers[0].setState({ ...STATE, speedFactor: NaN }), { status: "bad_argument" });
  assert.throws(() => race.update(0), { status: "bad_argument", message: /dt/ });
  assert.throws(() => race.restore(race.save().slice(0, 200)), { status: "bad_file" });
  assert.throws(() => Track.create({ ribbons: [{ points: [STATE.position], leftWidths: [1, 2] }] }), RangeError);
});

test("no method traps or spoils the library, whatever it is given", () => {
  const before = new Field(2);
  before.run(1);
  const odd = [undefined, null, NaN, -1, 1, 2 ** 31 - 1, 1e300, "", "main", [], [1], {}, true, stock, track];
  const { race, racers } = new Field(2, {}, { calibrate: true });
  const agents = new Agents(Behaviour.parse("a.yaml", IDLE));
  const objects = [
    race,
    racers[0],
    agents,
    agents.add(),
    track,
    stock,
    new Line(track),
    race.addHazard({}),
    race.record(),
  ];
  for (const object of [...objects, Track, Behaviour, Director, Style]) {
    const owners = [object, Object.getPrototypeOf(object), Object.getPrototypeOf(Object.getPrototypeOf(object))];
    const names = owners.filter((owner) => owner && ![Object.prototype, Function.prototype].includes(owner));
    for (const name of names.flatMap(Object.getOwnPropertyNames)) {
      if (typeof object[name] !== "function" || ["constructor", "dispose"].includes(name)) continue;
      for (const [first, second] of odd.flatMap((first) => odd.map((second) => [first, second]))) {
        try {
          object[name](first, second, second)?.dispose?.();
        } catch (error) {
          const clean = [KartwitError, TypeError, RangeError].some((type) => error instanceof type);
          assert.ok(clean, `${name}(${String(first)}, ${String(second)}): ${error}`);
        }
      }
    }
  }
  const after = new Field(2);
  after.run(1);
  assert.equal(after.race.hash(), before.race.hash());
});
