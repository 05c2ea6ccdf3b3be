import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { Behaviour, Director, Line, loadVehicle, Race, Style, Track, version } from "kartwit";
import { Field, ORCHARD, replayNatively, ROOT, STEP, stock, track } from "./field.js";
import { KART } from "./kart.js";

const near = (value, expected, within) => assert.ok(Math.abs(value - expected) <= within, `${value} ≠ ${expected}`);
const extended = (text) => Behaviour.parseRacing("mine.yaml", `kartwit: 1\nextends: racer.yaml\n${text}`);
const circle = (radius) =>
  Array.from({ length: 24 }, (_, i) => (i * Math.PI) / 12).map((a) => ({
    x: radius * Math.cos(a),
    y: radius * Math.sin(a),
  }));

function eventsOf(field, seconds, ...rest) {
  return Array.from({ length: seconds / STEP }, () => (field.step(...rest), field.race.events())).flat();
}

test("the package has the library's version", () => {
  assert.equal(version(), JSON.parse(readFileSync("node_modules/kartwit/package.json")).version);
});

test("a race gives the native library's hash", () => {
  const field = new Field(8);
  assert.equal(replayNatively(field.run(20), 1).hash, field.race.hash());
});

test("a field finishes, and its events agree with its standings", () => {
  const field = new Field(4, { laps: 1 }, { calibrate: true });
  const events = eventsOf(field, 75);
  const finishes = events.filter(({ kind }) => kind === "finish");
  assert.deepEqual(
    finishes.map(({ racer }) => racer.standing().place),
    [1, 2, 3, 4],
  );
  const first = events.find(({ kind, channel }) => kind === "winner" && channel === "main");
  assert.ok(stock.names("action").includes(first.action));
  assert.equal(first.previousAction, null);
  assert.deepEqual(field.racers[0].health(), []);

  const novice = new Field(1, {}, { calibrate: true }).racers[0];
  const before = novice.learntVehicle().grip;
  novice.parseCalibration("learnt.yaml", field.racers[0].writeCalibration());
  assert.notDeepEqual(novice.learntVehicle().grip, before);
});

test("health tells of steering that the game has reversed", () => {
  const field = new Field(1);
  field.run(15, undefined, (controls) => ({ ...controls, steer: -controls.steer }));
  const [finding] = field.racers[0].health();
  assert.equal(finding.id, "steering_reversed");
  assert.ok(finding.text.length > 0 && finding.advice.length > 0);
});

test("a track answers in the game's axes and units", () => {
  const ring = Track.loop(circle(1000), 200, { metresPerUnit: 0.05 });
  near(ring.info().length, 2 * Math.PI * 1000, 10);
  const inside = ring.locate({ x: 0, y: 950 });
  near(inside.distance, (Math.PI / 2) * 1000, 5);
  near(inside.offset, 50, 2);
  near(ring.pointAt(inside).y, 950, 0.5);
  near(ring.relocate({ x: 0, y: 1050 }, inside).offset, -50, 2);
  near(ring.roadAt(inside).curvature, 1 / 1000, 1e-4);
  near(ring.reversed().progressAt(ring.reversed().locate({ x: 0, y: 950 })), 1.5 * Math.PI * 1000, 10);
  assert.ok(ring.onRoad(inside) && !ring.onRoad({ ...inside, offset: 150 }));
  near(Track.parse("ring.yaml", ring.toYaml()).info().length, 2 * Math.PI * 50, 0.5);
});

test("a described track has its sections, spots and gates", () => {
  const ring = Track.create({
    name: "José 東",
    ribbons: [{ points: circle(50), width: 10, smooth: true }],
    sections: [{ from: 0, to: 6, grip: 0.5, leftEdge: "drop" }],
    spots: [{ position: { x: 0, y: 50 }, tag: "can" }],
    gates: [{ from: 12, to: 13, kind: "platform" }],
  });
  assert.equal(ring.info().name, "José 東");
  assert.equal(ring.roadAt({ distance: 30 }).leftEdge, "drop");
  assert.equal(ring.roadAt({ distance: 30 }).grip, 0.5);
  assert.equal(ring.roadAt({ distance: 200 }).grip, 1);
  assert.equal(ring.spots()[0].tag, "can");
  assert.equal(ring.gates()[0].kind, "platform");
  assert.equal(track.ribbons()[1].name, "pear rows");
});

test("a vehicle's figures reach the line", () => {
  const ring = Track.loop(circle(50), 4);
  const speed = (grip) => new Line(ring, { vehicle: { ...KART, topSpeed: 90, grip, turnRadius: 3 } }).sample(10).speed;
  near(speed(8), Math.sqrt(8 * 50), 1);
  near(
    speed([
      [0, 2],
      [50, 2],
    ]),
    Math.sqrt(2 * 50),
    0.5,
  );
  const kart = loadVehicle(`${ROOT}/examples/vehicles/kart.yaml`, { metresPerUnit: 0.5 });
  assert.equal(kart.topSpeed, 50);
  assert.equal(kart.drift.tiers.length, 3);
  near(
    new Line(track, { vehicle: loadVehicle(`${ROOT}/examples/vehicles/kart.yaml`) }).lapTime(),
    new Line(track).lapTime(),
    0.1,
  );
  const style = Style.load(`${ROOT}/examples/styles/careful.yaml`);
  assert.ok(new Line(track, { style }).lapTime() > new Line(track).lapTime());
});

test("a behaviour extends the game's files, from an object, a function or the disk", () => {
  const files = {
    "./bots/mine.yaml": "kartwit: 1\nextends: ../base.yaml\n",
    "base.yaml": new TextEncoder().encode(
      "\ufeffkartwit: 1\r\nextends: hard.yaml\r\nactions: {dawdle: {score: 1}}\r\n",
    ),
  };
  for (const host of [{ files }, { files: (path) => files[path] ?? files[`./${path}`] }]) {
    assert.ok(Behaviour.loadRacing("bots/mine.yaml", host).names("action").includes("dawdle"));
  }
  writeFileSync("José 東.yaml", files["base.yaml"]);
  assert.ok(Behaviour.loadRacing(["easy.yaml", "José 東.yaml"]).names("action").includes("dawdle"));
});

test("a racer uses an item and spends a meter", () => {
  const field = new Field(1);
  const { race, racers } = field;
  const turbo = race.addItem({ name: "turbo", role: "boost", boost: 1.4, duration: 2 });
  race.addButton("horn");
  const button = race.addButton("nitro");
  const nitro = race.addMeter({ name: "nitro", button, capacity: 4, boost: 1.3, acceleration: 2 });
  race.addMeterPickup(nitro, "item_box", 1);
  const asked = [];
  const note = (controls) => (asked.push(controls), controls);
  field.run(20, () => ({ items: [0, turbo] }), note);
  assert.ok(asked.some(({ useSlot }) => useSlot === 1) && !asked.some(({ buttons }) => buttons));
  racers[0].setMeter(nitro, 4);
  field.run(20, undefined, note);
  assert.ok(asked.some(({ buttons }) => buttons === 1 << button));
});

test("a hit comes back as an event with both racers", () => {
  const field = new Field(2);
  const [victim, attacker] = field.racers;
  const shell = field.race.addItem({ name: "shell", role: "projectile", speed: 40, range: 80, forwards: true });
  field.step();
  field.race.reportHit(victim, attacker, shell);
  const hit = eventsOf(field, STEP).find(({ kind }) => kind === "hit");
  assert.ok(hit.racer === victim && hit.other === attacker && hit.item === shell);
});

test("a racer goes round a hazard, and the overlay shows it", () => {
  const closest = (field, { x, y }) =>
    Math.min(...field.run(6).map(([{ position }]) => Math.hypot(position.x - x, position.y - y)));
  const position = new Field(1).run(4).at(-1)[0].position;
  const field = new Field(1);
  field.race.addHazard({ kind: "solid", position: { x: 0, y: 500 }, radius: 1 }).set({ position });
  assert.ok(closest(field, position) > 1.5);
  const shapes = field.race.draw(null, { edges: false, line: false, path: false, candidates: false, actions: false });
  near(shapes.find(({ kind }) => kind === "point").at.x, position.x, 0.01);
  assert.match(shapes[0].colour, /^#[0-9a-f]{8}$/);
});

test("the game's own input wins an action, which the scores and the explanation show", () => {
  const behaviour = extended(`
inputs: {fuel: {range: [0, 100]}}
manoeuvres: {coast: {arguments: {speed: 10}}}
actions: {save_fuel: {rank: 9, score: {input: fuel, range: [20, 0]}, do: {coast: {speed: 12}}}}`);
  const field = new Field(2);
  const [mine, other] = field.racers;
  mine.setBehaviour(behaviour);
  assert.deepEqual([mine.setInput("fuel", 5), other.setInput("fuel", 5)], [true, false]);
  field.run(0.5);
  assert.deepEqual(
    [mine.decision().action, mine.decision().manoeuvre, mine.argument("speed")],
    ["save_fuel", "coast", 12],
  );
  assert.equal(mine.scores("main").find(({ action }) => action === "save_fuel").score, 0.75);
  const row = mine.explain().find(({ input }) => input === "fuel");
  assert.deepEqual([row.action, row.value, row.file, row.line], ["save_fuel", 5, "mine.yaml", 6]);

  mine.force("follow_line");
  field.run(0.5);
  assert.equal(mine.decision().reason, "forced");
  mine.release();
  field.race.replaceBehaviour(behaviour, extended("actions: {idle: {rank: 9, score: 1}}"));
  field.run(0.5);
  assert.equal(mine.decision().action, "idle");
});

test("parameters, grip and a rolling start each slow a racer", () => {
  const progress = (change) => {
    const field = new Field(1);
    change(field.race, field.racers[0]);
    field.run(20);
    return field.racers[0].standing().progress;
  };
  const usual = progress(() => {});
  assert.ok(progress((_, racer) => racer.setParam("pace", 0.6)) < usual - 20);
  assert.ok(progress((_, racer) => racer.blendParams(Behaviour.loadRacing("easy.yaml"), stock, 0)) < usual - 5);
  assert.ok(progress((_, racer) => racer.setVehicle({ ...KART, topSpeed: 12 })) < usual - 20);
  assert.ok(progress((race) => race.setGrip(0, 0.3)) < usual - 20);
  assert.ok(progress((race) => race.beginRollingStart(8, 1)) < usual - 20);
});

test("the director and the viewers act on a racer", () => {
  const field = new Field(2);
  field.race.setDirector(Director.load("rubber_band.yaml"));
  field.racers[1].setRole("player");
  field.run(20, undefined, (controls, i) => (i === 1 ? { ...controls, throttle: 0 } : controls));
  assert.ok(field.racers[0].controls().power < 1);
  field.race.setViewers([{ position: { x: 9000, y: 0 } }]);
  field.run(1);
  assert.equal(field.racers[0].railsPose().detail, "rails");
});

test("a snapshot rolls a race back", () => {
  const field = new Field(3);
  field.run(3);
  const snapshot = field.race.save();
  const ticks = field.run(2);
  const twin = new Field(3);
  twin.race.restore(snapshot);
  for (const states of ticks) {
    states.forEach((state, i) => twin.racers[i].setState(state));
    twin.race.update(STEP);
  }
  assert.equal(twin.race.hash(), field.race.hash());
});

test("the tool reads a dump and a flight recorder", () => {
  const field = new Field(2);
  const [whole, recent] = [field.race.record(), field.race.record({ keepSeconds: 1, ids: [1] })];
  field.run(2);
  const start = whole.read();
  whole.note(1, "José 東");
  field.run(2);
  const texts = [start + whole.read(), recent.read()];
  assert.ok(texts[0].includes("José 東") && texts[1].length < texts[0].length);
  for (const text of texts) {
    writeFileSync("race.jsonl", text);
    const told = execFileSync(`${ROOT}/build/kartwit`, ["explain", "race.jsonl", "--racer", "1", "--time", "3.5"]);
    assert.match(String(told), /follow_line/);
  }
});

test("a race goes on working as the memory grows", () => {
  const [field, undisturbed] = [new Field(2), new Field(2)];
  undisturbed.run(2);
  field.run(1);
  const crowd = new Race(Track.load(ORCHARD), { maxRacers: 10000 });
  field.run(1);
  assert.equal(field.race.hash(), undisturbed.race.hash());
  crowd.dispose();
});
