/** @file The engine against the native tool, and edits of behaviours as the real loader reads them back. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nodeKeys } from "inspector/places.js";
import { editAction, editNumbers, editParam, numbersOf } from "../../src/studio/page/edits.js";
import { Engine } from "../../src/studio/page/engine.js";
import { addExpectation } from "../../src/studio/page/expectation.js";
import { WORK, folder, hashOf, kartwit, randomFrom, shipped, write } from "./support.js";

const module = new WebAssembly.Module(readFileSync(join(WORK, "studio/engine.wasm")));
const STOCK = "kartwit: 1\nextends: racer.yaml\n";

/** Gives the engine and the native tool the same files. */
function engineWith(files, engine = new Engine(module)) {
  for (const [path, text] of Object.entries(files)) {
    engine.files.set(path, text);
    write(path, text);
  }
  return engine;
}

function answer(engine, command, operands, options) {
  const { status, out, err } = engine.run(command, operands, options);
  assert.equal(status, 0, err);
  return JSON.parse(out);
}

const desk = new Engine(module);

function describe(text) {
  desk.files.set("mine.yaml", text);
  const { status, out, err } = desk.run("describe", ["mine.yaml"], { racing: true });
  assert.equal(status, 0, `${err}\n${text}`);
  return JSON.parse(out);
}

function subjectOf({ behaviour }, name, label) {
  const action = behaviour.actions.findIndex((each) => each.name === name);
  const [node] = [...nodeKeys(behaviour, behaviour.actions[action])].find(([, key]) => key.endsWith(label));
  return { action, node };
}

function edited(text, action, label, key, index, value) {
  const description = describe(text);
  return editNumbers(description, text, subjectOf(description, action, label), [[{ key, index }, value]]);
}

test("races have the native tool's hashes", () => {
  const files = {
    "races/cast.yaml": shipped("examples/races/cast.yaml"),
    "races/nitro.yaml": shipped("examples/races/nitro.yaml"),
    "behaviours/spendthrift.yaml": shipped("examples/behaviours/spendthrift.yaml"),
    "boat.yaml": shipped("examples/vehicles/boat.yaml"),
    ...Object.fromEntries(
      ["quarry", "docks", "orchard", "pass"].map((name) => [
        `tracks/${name}.yaml`,
        shipped(`examples/tracks/${name}.yaml`),
      ]),
    ),
  };
  const races = [
    ["races/cast.yaml", { laps: 1 }],
    ["races/nitro.yaml", { laps: 1, racers: 3 }],
    ["generated:3+all", { laps: 1, racers: 3, seed: 7, vehicle: "boat.yaml" }],
  ];
  for (const [race, options] of races) {
    const { hash } = answer(engineWith(files), "race", [race], { ...options, json: true });
    assert.equal(
      hash,
      hashOf(race, ...Object.entries(options).map(([name, value]) => `--${name}=${value}`)),
      race,
    );
  }
});

test("the flips are those that `kartwit replay` finds, in a race and in its dump", () => {
  const race =
    "kartwit: 1\ntrack: quarry\nlaps: 1\nracers:\n" +
    "  - {behaviour: mine.yaml}\n".repeat(4) +
    "  - {behaviour: mine.yaml, params: {reach: 0.3}}\n";
  const raced = engineWith({ "race.yaml": race, "mine.yaml": STOCK });
  answer(raced, "race", ["race.yaml"], { json: true });
  kartwit("race", "race.yaml", "--dump", "race.jsonl");
  const opened = new Engine(module);
  opened.addDump("race.jsonl", new Uint8Array(readFileSync(join(folder, "race.jsonl"))).buffer);
  assert.equal(answer(opened, "open", ["race.jsonl"]).rescorable, true);
  const edits = [
    "",
    "params: {reach: 2.5}\n",
    "actions: {follow_line: {score: {rms: [{input: speed, curve: {bell: {width: 0.4}}}, {min: [0.3, {input: offset}]}]}}}\n",
    "actions: {collect: {nodes: {soon: {range: [4, 3]}}}}\n",
    "channels: {extra: {}}\nactions: {drift: null, wave: {channel: extra, score: {input: race.seconds, range: [2, 1]}}}\n",
  ];
  for (const edit of edits) {
    write("edited.yaml", STOCK + edit);
    const { changes } = JSON.parse(kartwit("replay", "race.jsonl", "--behaviour", "edited.yaml", "--json"));
    const expected = changes.map(({ t, agent, channel, was, now }) => [
      t,
      agent,
      channel,
      was.action ?? "",
      now.action ?? "",
    ]);
    assert.equal(expected.length > 0, edit !== "", edit);
    for (const engine of [raced, opened]) {
      engine.files.set("mine.yaml", STOCK + edit);
      assert.deepEqual(
        answer(engine, "rescore", ["mine.yaml"], { id: 0, racing: true }).flips,
        expected,
        edit,
      );
    }
  }
});

test("a node's readings are the dump's inputs, and its moments become expectations that hold", async () => {
  const engine = engineWith({ "mine.yaml": STOCK });
  const options = { behaviour: "mine.yaml", laps: 1, racers: 5, json: true };
  answer(engine, "race", ["docks"], options);
  kartwit("race", "docks", "--behaviour=mine.yaml", "--laps=1", "--racers=5", "--dump=docks.jsonl");
  const [header, ...lines] = readFileSync(join(folder, "docks.jsonl"), "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [behaviour] = header.behaviours;
  const decisions = lines.filter(({ type }) => type === "decision");
  const subject = subjectOf({ behaviour }, "overtake_inside", "/near");
  const { list } = behaviour.actions[subject.action];
  const column = 1 + behaviour.lists[list].inputs.findIndex(({ name }) => name === "rival.gap_seconds");
  const expected = decisions.map(({ t, agent, lists }) => [
    t,
    agent,
    ...lists[list].map((row) => row[column]),
  ]);
  assert.deepEqual(answer(engine, "readings", ["mine.yaml"], { id: 0, racing: true, ...subject }), expected);

  const countErrors = async (text) => {
    engine.files.set("mine.yaml", text);
    return JSON.parse(engine.run("check", ["mine.yaml"], { json: true }).out).diagnostics.length;
  };
  const latest = new Map(
    decisions.flatMap((decision) =>
      decision.winners.map((winner, channel) => [winner, { decision, channel }]),
    ),
  );
  let text = STOCK;
  for (const [winner, { decision, channel }] of latest) {
    const moment = { behaviour, decision, detail: decision, channel, racer: `Racer ${decision.agent}` };
    const added = await addExpectation(text, moment, countErrors);
    assert.ok(added.holds, added.text.slice(text.length));
    assert.match(
      added.text.slice(text.length),
      winner === null ? /loses/ : new RegExp(`wins: ${behaviour.actions[winner].name}`),
    );
    text = added.text;
  }
  assert.ok(latest.size > 4);
  assert.match(
    kartwit("check", write("expecting.yaml", text)),
    new RegExp(`ok .*${latest.size} expectations`),
  );
});

test("an inherited node gets a patch, which the next edit changes in place", () => {
  const once = edited(STOCK, "overtake_inside", "/room", "range", 1, 3);
  assert.equal(once, `${STOCK}actions:\n  overtake_inside:\n    nodes:\n      room: {range: [1.2, 3]}\n`);
  assert.equal(edited(once, "overtake_inside", "/room", "range", 0, 0.5), once.replace("1.2", "0.5"));
  assert.equal(edited(once, "overtake_inside", "/room", "weight", 0, 2), once.replace("]}", "], weight: 2}"));
});

test("a number that is a parameter changes the parameter", () => {
  assert.equal(edited(STOCK, "overtake_inside", "/near", "range", 0, 1.5), `${STOCK}params:\n  reach: 1.5\n`);
});

test("each way of writing a number is edited where it stands", () => {
  const text = `${STOCK}curves:\n  steep: {logistic: {steepness: 14}}\nactions:
  follow_line: {score: 0.31}
  defend: {nodes: {close: 0.32}}
  own:
    score:
      product:
        - &fast {name: fast, input: speed, range: [0.33, 1], curve: steep}
        - name: dotted
          input: speed
          curve:
            bezier:
              - [0, 0]   # rests
              - [1, 0.34]
        - {<<: *fast, name: merged, curve: {power: 3.5}}\n`;
  const cases = [
    ["follow_line", "score", "value", 0, "0.31", "0.9"],
    ["defend", "/close", "value", 0, "0.32", "0.9"],
    ["own", "/fast", "range", 0, "0.33", "0.9"],
    ["own", "/merged", "range", 0, "0.33", "0.9"],
    ["own", "/fast", "curve", 1, "14", "0.9"],
    ["own", "/fast", "curve", 0, "14", "14, midpoint: 0.9"],
    ["own", "/dotted", "curve", 5, "0.34", "0.9"],
    ["own", "/dotted", "curve", 3, "[0, 0]", "[0, 0, 0, 0.9]"],
    ["own", "/merged", "curve", 0, "3.5", "0.9"],
  ];
  for (const [action, label, key, index, was, now] of cases)
    assert.equal(
      edited(text, action, label, key, index, 0.9),
      text.replace(was, now),
      `${label} ${key} ${index}`,
    );
});

test("a carriage return by itself ends a line, as it does for the loader", () => {
  const text = `${STOCK}actions:\n  own:\n    score:\n      input: speed\n      weight: 0.4\n      to: [0, 1]\n      range: [0, 2]\n`;
  for (const newline of ["\r\r\n", "\r"]) {
    const mixed = text.replace("\n", newline);
    assert.equal(edited(mixed, "own", "score", "weight", 0, 0.9), mixed.replace("0.4", "0.9"));
  }
});

test("a copy of an inherited tree keeps its names, and is refused if a patch would then find no node", () => {
  desk.files.set(
    "base.yaml",
    `${STOCK}trees: {fast: {input: speed}}
actions: {own: {score: {max: [{name: "01", value: 0.5}, {use: fast}, {use: fast, weight: 0.5}]}}}\n`,
  );
  const heir = "kartwit: 1\nextends: base.yaml\n";
  const namesOf = (text) => {
    const { behaviour } = describe(text);
    const own = behaviour.actions.find(({ name }) => name === "own");
    return [...nodeKeys(behaviour, own).keys()].map((index) => behaviour.nodes[index].name);
  };
  const description = describe(heir);
  const { action, node } = subjectOf(description, "own", "score");
  const { nodes } = description.behaviour;
  const inTree = { action, node: nodes[nodes[node].children[1]].children[0] };
  const copied = editNumbers(description, heir, inTree, [[{ key: "weight", index: 0 }, 2]]);
  assert.deepEqual(namesOf(copied).slice(0, 3), [undefined, "01", "fast"]);
  const removing = `${heir}actions: {own: {nodes: {"01": null}}}\n`;
  assert.throws(() => edited(removing, "own", "score", "weight", 0, 2), /removes '01'/);
});

/** Every number of a behaviour that an edit can reach, with the place of the node that it belongs to. */
function everyNumber(description) {
  const { behaviour } = description;
  const numbers = new Map(behaviour.params.map(({ name, value }) => [`$${name}`, { value, name }]));
  behaviour.actions.forEach((each, action) => {
    numbers.set(each.name, { value: each.weight ?? 1, owner: each.name });
    [...nodeKeys(behaviour, each).keys()].forEach((node, order) => {
      const keys = behaviour.nodes[node].kind === "value" ? ["value"] : ["range", "curve", "to", "weight"];
      for (const key of behaviour.nodes[node].is ? ["weight"] : keys) {
        numbersOf(description, node, key).forEach((value, index) => {
          const slot = { key, index };
          const at = String(behaviour.nodes[node].at);
          numbers.set(`${each.name} ${order} ${key} ${index}`, {
            value,
            subject: { action, node },
            slot,
            at,
          });
        });
      }
    });
  });
  return numbers;
}

test("any run of edits sets the numbers that it should, and no others", () => {
  const starts = [
    STOCK,
    "kartwit: 1\nextends: [easy.yaml, bully.yaml]",
    ...["cautious", "nervous", "racer"].map((name) => shipped(`behaviours/${name}.yaml`)),
  ];
  starts.forEach((start, seed) => {
    const random = randomFrom(seed + 1);
    let [text, description] = [start, describe(start)];
    for (let step = 0; step < 30; step++) {
      const before = everyNumber(description);
      const [id, number] = random.pick([...before].filter(([, { value }]) => typeof value === "number"));
      const value = Number((number.value + 0.013).toFixed(4));
      if (number.name) text = editParam(description, text, number.name, value);
      else if (number.owner) text = editAction(description, text, number.owner, "weight", value);
      else text = editNumbers(description, text, number.subject, [[number.slot, value]]);
      description = describe(text);
      const after = everyNumber(description);
      const why = `seed ${seed + 1}, step ${step}, ${id}:\n${text.slice(-1500)}`;
      assert.deepEqual([...after.keys()], [...before.keys()], why);
      assert.equal(after.get(id).value, value, why);
      for (const [other, { value: was, at }] of before) {
        // A node in a named tree is one node, however many times it is used.
        const isTwin = at && at === number.at && other.endsWith(` ${number.slot.key} ${number.slot.index}`);
        if (other !== id && !isTwin)
          assert.deepEqual(after.get(other).value, was, `${other} changes too; ${why}`);
      }
    }
    assert.deepEqual(text.match(/#.*/g), start.match(/#.*/g), `seed ${seed + 1} loses a comment`);
  });
});
