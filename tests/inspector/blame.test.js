/** @file The page sends a designer to the right cause, file and line. */

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { folder, kartwit, readDump } from "./browser.js";
import { card, choose, click, moment, open, page, press, text, texts, write, writeDump } from "./driver.js";

const ROOM = `${card("overtake_inside")} [data-key$="/room"]`;
let lines, decisions;

before(() => {
  mkdirSync(join(folder, "mine"));
  write("mine/racer.yaml", "kartwit: 1\nactions: {cruise: {score: 1, do: follow}}\n");
  write(
    "wary.yaml",
    "kartwit: 1\nextends: cautious.yaml\nactions:\n  overtake_inside:\n    nodes: {room: {weight: 0.9}}\n",
  );
  write(
    "padded.yaml",
    "kartwit: 1\nextends: racer.yaml\nactions: {follow_line: {score: {sum: [0.1, 0.1, 0.1]}}}\n",
  );
  const racers = ["racer.yaml", "racer.yaml", "padded.yaml", "wary.yaml", "mine/racer.yaml"];
  write(
    "race.yaml",
    JSON.stringify({
      kartwit: 1,
      track: "quarry",
      laps: 1,
      racers: racers.map((behaviour) => ({ behaviour })),
    }),
  );
  kartwit("race", "race.yaml", "--dump", "race.jsonl", "--report", "race.html", "--dump-candidates");
  lines = readDump("race.jsonl");
  decisions = lines.filter(({ type }) => type === "decision");
});

/** A page of `kartwit score`, with every action unfolded. */
async function score(behaviour, rows) {
  write("toy.yaml", `kartwit: 1\n${behaviour}`);
  write("toy.csv", rows);
  kartwit("score", "toy.yaml", "--inputs", "toy.csv", "--dump", "toy.jsonl");
  kartwit("inspect", "toy.jsonl", "-o", "toy.html");
  const { actions } = readDump("toy.jsonl")[0].behaviours[0];
  await open("toy.html", `#t=0${actions.map(({ name }) => `&open=${name}`).join("")}`);
}

test("a patched node leads to each patch, the last first, and then to its definition", async () => {
  await open("race.html", "#racer=3&t=0&open=overtake_inside");
  await click(ROOM);
  assert.match(
    await text(ROOM),
    /wary.yaml:5over cautious.yaml:\d+over built-in racer.yaml:\d+.*2.5 → 3.5.*weight 0.9/,
  );
  assert.match(
    (await texts("#source-name button")).join(),
    /^wary.yaml:5 patches weight,.* patches range,.* defines it$/,
  );
  for (const [i, wanted] of [/weight: 0.9/, /range: \[2.5, 3.5\]/, /name: room/].entries()) {
    await click(`[data-key="source ${i}"]`);
    assert.match(await text("#source .here"), wanted);
  }
});

test("a picked node is found by name in another racer's behaviour, or else gives way to its action", async () => {
  await open("race.html", "#racer=3&t=0&open=overtake_inside");
  await click(ROOM);
  await choose("#agent", "2");
  assert.match(await text("#source .here"), /name: room/);
  await click("[data-key=follow_line]");
  await click(`${card("follow_line")} .node:last-child`);
  await choose("#agent", "1");
  assert.match(await text("#source .here"), /^ {2}follow_line:/);
});

test("a user's file and a built-in one of the same name read differently", async () => {
  await open("race.html", "#racer=4&t=5");
  const own = await text("#panel h2");
  await choose("#agent", "0");
  assert.match(own, /channelracer.yaml, decided/);
  assert.match(await text("#panel h2"), /channelbuilt-in racer.yaml, decided/);
});

test("a zero is blamed on the weight, the aggregation or the consideration that makes it, as explain does", async () => {
  await score(
    `inputs: {x: {range: [0, 1]}}
actions:
  idle: {score: 0.1}
  off: {weight: 0, score: {product: [{name: some, input: x}]}}
  ranged: {score: {name: whole, product: [{input: x}], range: [0.5, 1]}}
  gated: {score: {name: whole, sum: [{input: x}], threshold: 0.5}}
  upturned: {score: {name: whole, average: [0, 1], range: [0.4, 0]}}
  muted: {score: {product: [{name: part, input: x, weight: 0}]}}
  plain: {score: {product: [0.5, {name: part, input: x, range: [0.5, 1]}], curve: smoothstep}}
`,
    "x\n0.4\n",
  );
  const { rows } = JSON.parse(kartwit("explain", "toy.jsonl", "--json"));
  const own = "whole: its own range, curve or threshold";
  const causes = {
    off: "its weight is 0",
    ranged: own,
    gated: own,
    upturned: own,
    muted: "part: its weight is 0",
    plain: "part: 0.4",
  };
  for (const [action, cause] of Object.entries(causes)) {
    assert.equal(await text(`${card(action)} .reason`), `vetoed${cause}`);
    assert.deepEqual(
      await page.$$eval(`${card(action)} .node`, (nodes) => nodes.map((node) => node.matches(".veto"))),
      rows.filter((row) => row.action === action && row.depth > 0).map(({ verdict }) => verdict === "veto"),
    );
  }
  await press("3");
  assert.match(await text("#panel"), /offnever scored; its weight is 0.*rangednever scored; vetoed by whole/);
});

test("a picked target is the one that the head describes, and flipping between targets is dithering", async () => {
  await score(
    `targets: {tree: {}}
inputs: {tree.fruit: {range: [0, 1]}}
actions: {pick: {for_each: tree, score: {input: tree.fruit}}}
`,
    `tree[0].fruit,tree[1].fruit\n${"0.8,0.25\n0.25,0.8\n".repeat(4)}`,
  );
  assert.equal(await text(".head"), "picktree 0score0.800");
  await click(".facts button[aria-pressed=false]");
  assert.equal(await text(".head"), "picktree 1beatentree.fruit: 0.250.250");
  await press("3");
  assert.equal(await text(".finding b"), "pick on tree 0 ⇄ pick on tree 1");
});

test("an action with no target unfolds to its tree", async () => {
  await open("race.html", "#racer=0&t=0&open=spend_from_meter");
  assert.match(await text(card("spend_from_meter")), /no target.*is empty, so this tree is not scored/);
  await click(`${card("spend_from_meter")} .node`);
  assert.match(await text("#source-name"), /^built-in racer.yaml:\d+$/);
});

test("the summary tells behaviours apart, and can be narrowed to one", async () => {
  const defends = ({ behaviour, winners }) =>
    lines[0].behaviours[behaviour].actions[winners[0]].name === "defend";
  assert.ok(decisions.some(defends));
  await open("race.html", "#tab=summary");
  assert.match(await text(".finding"), /^defend in wary.yamlnever scored; its weight is 0/);
  await choose("[data-key=scope]", "racer.yaml");
  assert.deepEqual(await texts("#panel td:first-child"), ["cruise"]);
  await choose("[data-key=scope]", "");
  assert.equal(await page.$eval("[data-key=scope]", (select) => select.value), "");
  assert.ok((await texts("#panel td:first-child")).includes("defend"));
});

test("a category that the behaviour never tests for is shown as its word", async () => {
  write(
    "any.yaml",
    "kartwit: 1\nextends: racer.yaml\nactions: {odd: {for_each: slot, score: {input: slot.name, is: x}}}\n",
  );
  kartwit(
    "race",
    "quarry",
    "--behaviour",
    "any.yaml",
    "--racers",
    "2",
    "--laps",
    "1",
    "--dump",
    "any.jsonl",
    "--report",
    "any.html",
  );
  const pickup = readDump("any.jsonl").find(({ event }) => event === "pickup");
  await open("any.html", `#racer=${pickup.agent}&t=${pickup.t + 0.11}&tab=inputs`);
  const cells = await texts("#panel td");
  assert.equal(cells[cells.indexOf("slot.name") + 1], pickup.what);
  assert.ok(!cells.includes("other"));
});

test("the chosen lane is marked even when it lies between the candidates, and a shot has its slot and way", async () => {
  const isListed = ({ candidates, steering }) => candidates.some(([lane]) => lane === steering.lane);
  const weighed = decisions.filter(({ candidates }) => candidates);
  for (const decision of [weighed.find(isListed), weighed.find((each) => !isListed(each))]) {
    await open("race.html", `${moment(decision)}&tab=steering`);
    assert.deepEqual(await texts("tr.best td:first-child"), [decision.steering.lane.toFixed(2)]);
  }
  const [first] = decisions;
  writeDump("shot.jsonl", [lines[0], { ...first, controls: { ...first.controls, use: 1, backwards: true } }]);
  kartwit("inspect", "shot.jsonl", "-o", "shot.html");
  await open("shot.html", "#tab=steering");
  assert.match(await text("#panel"), /use slot 1 backwards/);
});
