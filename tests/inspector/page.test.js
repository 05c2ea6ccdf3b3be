/** @file Drives the inspector in headless Chromium, and checks what it shows against the dump. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { ROOT, TRACK, addressOf, folder, kartwit, readDump, ready } from "./browser.js";
import { click, moment, near, now, open, page, press, text, texts, write } from "./driver.js";

const HOSTILE = "</script><b>";
let header, decisions, events;

before(async () => {
  kartwit(
    "race",
    TRACK,
    "--racers",
    "4",
    "--laps",
    "1",
    "--dump",
    "race.jsonl",
    "--report",
    "race.html",
    "--dump-candidates",
  );
  kartwit("inspect", "race.jsonl", "-o", "inspected.html");
  const lines = readDump("race.jsonl");
  [header] = lines;
  decisions = lines.filter(({ type }) => type === "decision");
  events = lines.filter(({ type }) => type === "event");
});

for (const name of ["race.html", "inspected.html"]) {
  test(`${name} shows the dump's scores, inputs and speed`, async () => {
    const { actions, inputs } = header.behaviours[0];
    await open(name);
    for (let i = 7; i < decisions.length; i += Math.floor(decisions.length / 6)) {
      const decision = decisions[i];
      await page.goto(addressOf(name, `${moment(decision)}&tab=decision`));
      await page.waitForFunction(
        (t) => Math.abs(document.querySelector("#scrub").value - t) < 1e-6,
        {},
        decision.t,
      );
      await ready(page);
      const [names, scores] = [await texts(".head .name"), await texts(".head .number")];
      assert.equal(names.length, actions.length);
      actions.forEach(({ name }, a) => near(scores[names.indexOf(name)], decision.scores[a]));
      const winners = decision.winners.filter((a) => a !== null).map((a) => actions[a].name);
      assert.deepEqual(await texts(".winner .name"), winners);
      assert.equal(await text("#hud .speed"), decision.pose.speed.toFixed(1));
      await press("2");
      const cells = await texts("#panel table:first-of-type td");
      inputs.forEach((input, n) => {
        const shown = cells[cells.indexOf(input.name) + 1];
        if (input.flag) assert.equal(shown, decision.inputs[n] ? "yes" : "no");
        else if (!input.categories) near(shown, decision.inputs[n]);
      });
    }
  });
}

test("every node and every culprit agrees with kartwit explain", async () => {
  const { actions } = header.behaviours[0];
  const busy = decisions.filter(({ keep, lists }) => keep && lists.flat().length >= 4);
  for (const decision of [busy[0], busy[busy.length >> 1]]) {
    const { rows } = JSON.parse(
      kartwit(
        "explain",
        "race.jsonl",
        "--racer",
        String(decision.agent),
        "--time",
        String(decision.t),
        "--json",
      ),
    );
    await open("race.html", moment(decision) + actions.map(({ name }) => `&open=${name}`).join(""));
    const cards = await page.$$eval(".action", (all) =>
      all.map((card) => ({
        name: card.querySelector(".name").textContent,
        target: card.querySelector("[aria-pressed=true]")?.dataset.key.split(" ")[1] ?? null,
        scores: [...card.querySelectorAll(".node .score")].map((cell) => cell.textContent),
        culprit: [...card.querySelectorAll(".node")].findIndex((node) => node.matches(".veto, .weak")),
      })),
    );
    for (const { name, target, scores, culprit } of cards) {
      const nodes = rows.filter(
        (row) => row.action === name && row.depth > 0 && String(row.target) === String(target),
      );
      // With no target, the page shows the tree without scores.
      assert.equal(scores.filter((shown) => shown !== "–").length, nodes.length, name);
      nodes.forEach(({ score }, i) => near(scores[i], score));
      assert.equal(
        culprit,
        nodes.findIndex(({ verdict }) => verdict),
        name,
      );
    }
  }
});

test("the keyboard steps, changes racer and plays, and the address comes back to the same place", async () => {
  const own = decisions.filter(({ agent }) => agent === 3);
  await open("race.html", moment(own[20]));
  await press("ArrowRight", "ArrowRight", "ArrowLeft");
  near(await now(), own[21].t);
  await press("]");
  near(await now(), own.find((d, i) => i > 21 && d.winners[0] !== own[i - 1].winners[0]).t);
  await press("Home", ".");
  near(await now(), events.find(({ agent }) => agent === 3).t);
  const start = await now();
  await page.keyboard.press("Space");
  await page.waitForFunction((t) => document.querySelector("#scrub").value > t + 0.3, {}, start);
  await press("Space", "ArrowUp", "f", "z", "4", "c");
  const place = async () => [await now(), await text("#hud"), await text("#panel")];
  const [before, hash] = [await place(), await page.evaluate(() => location.hash)];
  assert.match(hash, /racer=2/);
  await open("race.html", hash);
  assert.deepEqual(await place(), before);
  assert.equal(await page.$eval("#follow", (button) => button.ariaPressed), "true");
});

test("the map follows a racer in its action's colour, and a click on a lane goes there", async () => {
  const passing = decisions.find(({ t, winners }) => t > 0.5 && winners[0] > 0);
  await open("race.html", moment(passing));
  await press("l", "f");
  const middle = await page.$eval("#map", (map) => [
    ...map.getContext("2d").getImageData(map.width / 2, map.height / 2, 1, 1).data,
  ]);
  const swatch = await page.$eval(".winner .swatch", (element) => element.style.backgroundColor);
  assert.equal(`rgb(${middle.slice(0, 3).join(", ")})`, swatch);
  const box = await (await page.$("#lanes")).boundingBox();
  await page.mouse.click(box.x + (104 + box.width - 12) / 2, box.y + 22 + 1.5 * 19);
  await ready(page);
  assert.equal(await page.$eval("#agent", (select) => select.value), "1");
  assert.ok(Math.abs((await now()) - decisions.at(-1).t / 2) < 0.2);
});

test("the summary gives each action's time as the dump has it", async () => {
  await open("race.html", "#tab=summary");
  const { actions } = header.behaviours[0];
  const seconds = new Map();
  for (const { id } of header.agents) {
    decisions
      .filter(({ agent }) => agent === id)
      .forEach(({ t, winners }, i, own) => {
        for (const a of winners.filter((each) => each !== null)) {
          seconds.set(actions[a].name, (seconds.get(actions[a].name) ?? 0) + (own[i + 1]?.t ?? t) - t);
        }
      });
  }
  const rows = await page.$$eval("#panel tr:has(td)", (all) =>
    all.map(({ cells }) => [cells[0].textContent, cells[2].textContent]),
  );
  assert.equal(rows.length, seconds.size);
  for (const [name, shown] of rows) assert.ok(Math.abs(shown - seconds.get(name)) < 0.06, name);
  assert.deepEqual(
    (await texts(".findings:first-of-type b")).sort(),
    actions
      .map(({ name }) => name)
      .filter((name) => !seconds.has(name))
      .sort(),
  );
});

test("a meter shows its level, its button and its name as the dump has them", async () => {
  write(
    "nitro.yaml",
    JSON.stringify({
      kartwit: 1,
      track: "quarry",
      laps: 1,
      meters: { [HOSTILE]: { capacity: 4 } },
      racers: [{}],
    }),
  );
  kartwit("race", "nitro.yaml", "--dump", "nitro.jsonl", "--report", "nitro.html");
  const spending = readDump("nitro.jsonl").find((d) => d.controls?.buttons && d.meters[HOSTILE] < 3);
  await open("nitro.html", `${moment(spending)}&tab=steering`);
  assert.deepEqual(await texts(".meters td"), [
    `${HOSTILE} spending`,
    "",
    `${spending.meters[HOSTILE]} of 4`,
  ]);
  await press("2");
  assert.ok((await texts("#panel th")).includes(HOSTILE));
});

test("a crash is a trouble spot, and a click goes to it", async () => {
  const [, second] = decisions.filter(({ agent, t }) => agent === 1 && t > 20);
  const contact = { type: "event", t: second.t, agent: 1, event: "contact" };
  const calm = decisions.filter(({ t }) => t > 19 && t < 22);
  write(
    "crash.jsonl",
    [header, ...calm, contact, contact].map((line) => JSON.stringify(line) + "\n").join(""),
  );
  kartwit("inspect", "crash.jsonl", "-o", "crash.html");
  await open("crash.html", "#tab=summary");
  assert.match(
    await text(".finding:has(.veto)"),
    new RegExp(`^2×${Math.round(second.pose.distance)} m into the lap`),
  );
  await click(".finding:has(.veto)");
  near(await now(), second.t);
  assert.equal(await text("#hud b"), header.agents[1].name || "Racer 1");
});

test("the health tab gives each finding as text, pins its place, and goes to the pass by it", async () => {
  await open("race.html", "#tab=health");
  assert.match(await text("#panel"), /Nothing looks wrong/);
  assert.ok(await page.$("#ailing[hidden]"));

  const { t, pose } = decisions.find((decision) => decision.agent === 2 && decision.t > 15);
  const findings = [
    { id: "weaving", text: HOSTILE, advice: "Steer less." },
    { id: "unknown_wall", text: "A wall.", advice: "Move it.", x: pose.x, y: pose.y },
  ];
  const reports = [
    { type: "health", t: 12, agent: 2, findings: findings.slice(0, 1) },
    { type: "health", t: 19, agent: 2, findings },
  ];
  const early = decisions.filter((decision) => decision.t < 20);
  write("ailing.jsonl", [header, ...early, ...reports].map((line) => JSON.stringify(line) + "\n").join(""));
  kartwit("inspect", "ailing.jsonl", "-o", "ailing.html");
  await open("ailing.html", "#tab=health");
  assert.equal(await text("#ailing"), "1");
  const map = () => page.$eval("#map", (canvas) => canvas.toDataURL());
  await click(".finding");
  assert.deepEqual(await texts(".symptom p"), [
    HOSTILE,
    "What to do: Steer less.",
    "A wall.",
    "What to do: Move it.",
  ]);
  await click(".symptom button");
  near(await now(), 12);
  await click(".symptom:has(.pin) button");
  near(await now(), t);
  const pinned = await map();
  await press("4");
  assert.notEqual(await map(), pinned);
});

test("a dump of 1.0.0 opens, and its health tab says why it is empty", async () => {
  kartwit("inspect", join(ROOT, "tests/compat/records/1.0.0/dump.jsonl.gz"), "-o", "old.html");
  await open("old.html", "#tab=health");
  assert.match(await text("#panel"), /holds no health report/);
});

test("a dump with no track shows curves, source and dithering; its names stay text, and a cut is told", async () => {
  write(
    "village.yaml",
    `kartwit: 1 # ${HOSTILE}
inputs: {hunger: {range: [0, 100]}}
actions:
  idle: {score: 0.3}
  eat:
    score: {name: "${HOSTILE}", input: hunger, curve: {power: 2}}
  dance: {score: {name: full, input: hunger, range: [5, 0]}}
`,
  );
  write("rows.csv", `hunger\n${"50\n".repeat(10)}${"60\n50\n".repeat(4)}${"50\n".repeat(10)}`);
  kartwit("score", "village.yaml", "--inputs", "rows.csv", "--dump", "village.jsonl");
  const dump = readFileSync(join(folder, "village.jsonl"), "utf8").replace(
    '"name":"idle"',
    `"name":"${HOSTILE}"`,
  );
  write("<b>village.jsonl", dump.slice(0, -10));
  kartwit("inspect", "<b>village.jsonl", "-o", "village.html");
  await open("village.html", "#open=eat");
  assert.match(await text("#notes"), /cut off in line 29/);
  assert.match(await text("#facts"), /1 agent · 27 decisions/);
  assert.ok(await page.$("#map-box[hidden]"));
  assert.equal(await text(".winner .name"), HOSTILE);
  assert.ok((await text(".node.weak")).includes(HOSTILE));
  assert.equal(await page.$("b b, .name b, .node b, #source b"), null);
  // Half-way across and a quarter of the way up a plot of 56 by 22 pixels, inset by 4.
  const point = await page.$eval(".node.weak circle", ({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value]);
  assert.deepEqual(point, [4 + 28, 4 + 16.5]);
  await click(".node.weak");
  assert.match(await text("#source-name"), /^village.yaml:6$/);
  assert.match(await text("#source .here"), /input: hunger, curve/);
  await press("3");
  assert.match(await text(".finding"), /^dancenever scored; vetoed by full 100%/);
  assert.match(await text(".finding:has(.weak)"), /8 changes in 0.7 s/);
  await click(".finding:has(.weak)");
  near(await now(), 1.1);
});

test("a dump with no records opens and says so", async () => {
  write("empty.jsonl", `${JSON.stringify(header)}\n`);
  kartwit("inspect", "empty.jsonl", "-o", "empty.html");
  await open("empty.html", "#racer=99&t=x&map=0_0_0&window=5_1&tab=none");
  await press("ArrowRight", "]", "ArrowDown", "f", "z", "3", "4", "1");
  assert.match(await text("#panel"), /no decision/);
});

test("variables are shown for each rival, by its name", async () => {
  write(
    "loser.yaml",
    "kartwit: 1\nextends: grudge.yaml\nexpect: []\nvariables: {rival.grudge: {changes: [{event: was_passed, add: 1}]}}\n",
  );
  write(
    "pair.yaml",
    "kartwit: 1\ntrack: quarry\nlaps: 1\nitems: false\nracers: [{behaviour: loser.yaml, params: {pace: 0.7}}, {name: Quick}]\n",
  );
  kartwit("race", "pair.yaml", "--dump", "pair.jsonl", "--report", "pair.html");
  const decision = readDump("pair.jsonl").find((line) => line.t > 20 && line.variables?.[0].length > 0);
  await open("pair.html", `${moment(decision)}&tab=inputs`);
  const [name, whose, value, , others, usual] = await texts("#panel table:first-of-type td");
  assert.deepEqual([name, whose, others, usual], ["rival.grudge", "Quick", "any other", "0"]);
  near(value, decision.variables[0][0][1]);
});
