/** @file An open page and `kartwit race --watch`. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { KARTWIT, folder, kartwit, ready } from "./browser.js";
import { choose, click, near, now, open, page, text, write } from "./driver.js";

const PAGE = "live #1.html";
const RACE = ["race", "quarry", "--racers", "2", "--laps", "1", "--behaviour", "mine.yaml", "--report", PAGE];
const STATUS = join(folder, `${PAGE}.watch.js`);

function save(score, more = "") {
  write("saving", `kartwit: 1\nextends: racer.yaml\nactions: {follow_line: {score: ${score}}}\n${more}`);
  renameSync(join(folder, "saving"), join(folder, "base.yaml"));
}

const shows = (selector, wanted) =>
  page.waitForFunction(
    (s, w) => document.querySelector(s)?.textContent === w,
    { polling: 100 },
    selector,
    wanted,
  );
const scores = (wanted) => shows("[data-key=follow_line] .number", wanted);

/** Opens a plain race's page, then starts a watch, which it ends with a signal. */
async function watching(signal, run) {
  save(0.3);
  write("mine.yaml", "kartwit: 1\nextends: base.yaml\n");
  kartwit(...RACE);
  await open(PAGE, "#racer=1&t=12.5", { width: 1280, height: 600 });
  save(0.31);
  const tool = spawn(KARTWIT, [...RACE, "--watch"], { cwd: folder, stdio: "ignore" });
  const ended = once(tool, "exit");
  try {
    await scores("0.310");
    await page.waitForSelector("#watching:not([hidden])");
    await run();
  } finally {
    tool.kill(signal);
    await ended;
  }
  await page.waitForSelector("#watching[hidden]");
}

test("a page that was already open follows a watch, keeps its place, and shows errors and warnings", async () => {
  await watching("SIGINT", async () => {
    await choose("#rate", "0.25");
    await click("[data-key=recover]");
    await click('[data-key="recover node score"]');
    const scrolls = () => page.$$eval("#panel, #source-text", (all) => all.map((each) => each.scrollTop));
    await page.$$eval("#panel, #source-text", (all) => all.forEach((each) => (each.scrollTop += 40)));
    const place = [await scrolls(), await text("#source-name")];
    save("{inptu: speed}");
    await page.waitForSelector("#error:not([hidden])");
    assert.match(await text("#error"), /base.yaml:3:\d+: .*inptu/);
    await scores("0.310");
    save(0.32);
    await scores("0.320");
    await page.waitForSelector("#error[hidden]");
    await ready(page);
    near(await now(), 12.5);
    assert.deepEqual([await scrolls(), await text("#source-name")], place);
    assert.equal(await text("#hud b"), "Racer 1");

    await page.keyboard.press("Space");
    save(0.33, "params: {unused: null}\n");
    await scores("0.330");
    await page.waitForSelector("#warnings:not([hidden])");
    assert.match(await text("#warnings"), /base.yaml:4:\d+: .*unused/);
    assert.equal(await page.$eval("#play", (button) => button.ariaPressed), "true");
    assert.equal(await page.$eval("#rate", (select) => select.value), "0.25");
  });
  assert.ok(!existsSync(STATUS));
});

test("a page stops saying that it is watched when the tool is killed", async () => {
  await watching("SIGKILL", async () => {});
  assert.ok(existsSync(STATUS));

  // What it left behind does not stir the page of a later race.
  kartwit(...RACE);
  await open(PAGE);
  for (let looks = 0; looks < 3; looks++)
    await page.waitForRequest((request) => request.url().includes(".watch.js"));
  assert.deepEqual([await page.$("iframe"), await page.$("#watching:not([hidden])")], [null, null]);
});

test("a page says so while a race is running", async () => {
  kartwit(...RACE);
  let time = 0;
  const status = () => ({ time: ++time, run: "", racing: true, error: "", warnings: "" });
  await open(PAGE);
  const beat = setInterval(() => {
    write("saving", `kartwitStatus(${JSON.stringify(status())});`);
    renameSync(join(folder, "saving"), STATUS);
  }, 200);
  await shows("#watching:not([hidden])", "racing…").finally(() => clearInterval(beat));
});
