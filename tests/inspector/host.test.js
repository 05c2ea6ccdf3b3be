/** @file The page of a dump that a game wrote through the public API; see host.c for what happens in it. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import { KARTWIT, folder, kartwit, readDump } from "./browser.js";
import { card, choose, click, near, now, open, press, text, texts } from "./driver.js";

before(() => {
  execFileSync(join(dirname(KARTWIT), "tests/inspector/inspector_host"), ["game.yaml", "game.jsonl"], {
    cwd: folder,
  });
  kartwit("inspect", "game.jsonl", "-o", "game.html");
});

test("a player is on the map in metres, and has no decisions or controls", async () => {
  await open("game.html", "#racer=0&t=5");
  assert.match(await text("#facts"), /^50\d m · 3 racers/);
  assert.equal(await text("#hud b"), "Player");
  assert.ok(Math.abs((await text("#hud .speed")) - 15) < 0.2);
  assert.match(await text("#panel"), /Player has no decision/);
  await press("4");
  assert.match(await text("#panel"), /not driving/);
  await press("ArrowRight");
  assert.ok((await now()) > 5 && (await now()) < 5.2);
});

test("a forced action says that it is forced, and the better one says why it did not win", async () => {
  await open("game.html", "#racer=1&t=5");
  assert.match(await text(".verdict"), /^dawdle is forced by the game/);
  assert.equal(await text(`${card("follow_line")} .chip`), "overruled");
  assert.match(kartwit("explain", "game.jsonl", "--racer", "1", "--time", "5"), /dawdle .* wins: forced/);
  await press("]");
  assert.ok(Math.abs((await now()) - 6) < 0.1);
  assert.doesNotMatch(await text(".verdict"), /forced/);
});

test("a hit names its item and who threw it", async () => {
  const hit = readDump("game.jsonl").find(({ event }) => event === "hit");
  await open("game.html", `#racer=1&t=${hit.t - 0.001}`);
  await press(".");
  assert.match(await text("#moment"), /is hit by Player: custard pie/);
});

test("a picked node follows a reload to its new line, and the summary counts both versions as one", async () => {
  await open("game.html", "#racer=2&t=7.5&open=dawdle");
  await click(`${card("dawdle")} .node`);
  assert.deepEqual([await text("#source-name"), await text(".node.chosen .score")], ["game.yaml:4", "0.001"]);
  assert.ok(!(await texts(".head .name")).includes("wave"));
  await press("End");
  assert.deepEqual([await text("#source-name"), await text(".node.chosen .score")], ["game.yaml:5", "0.002"]);
  assert.match(await text("#source .here"), /dawdle: {score: 0.002/);
  await press("3");
  const cells = await texts("#panel td");
  const [seconds, starts] = cells.slice(cells.indexOf("dawdle") + 2);
  assert.ok(Math.abs(seconds - 2) < 0.15);
  near(starts, 1);
  assert.ok((await texts(".finding b")).includes("wave"));
  await choose("[data-key=scope]", "racer");
  assert.ok((await texts(".finding b")).includes("dawdle"));
});
