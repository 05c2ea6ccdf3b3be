/** @file Prints the size of a race's page, and the processor time that it takes to make and to open. */

import { execFileSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { KARTWIT, TRACK, addressOf, folder, launch, ready } from "./browser.js";

/** Processor seconds of one run of the tool. */
function timed(...words) {
  const script = 'TIMEFORMAT="%U %S"; { time "$@" >/dev/null; } 2>&1';
  const times = execFileSync("bash", ["-c", script, "-", KARTWIT, ...words], {
    cwd: folder,
    encoding: "utf8",
  });
  return times
    .split(" ")
    .reduce((sum, part) => sum + Number(part), 0)
    .toFixed(2);
}

const megabytes = (name) => (statSync(join(folder, name)).size / 1e6).toFixed(1);

async function opening(browser, name) {
  const page = await browser.newPage();
  page.setDefaultTimeout(300000);
  const session = await page.createCDPSession();
  await session.send("Performance.enable");
  await page.goto(addressOf(name));
  await ready(page);
  const { metrics } = await session.send("Performance.getMetrics");
  const [wall, notes] = await page.evaluate(() => [
    document.body.dataset.ready / 1000,
    document.querySelector("#notes").textContent,
  ]);
  await page.close();
  return `ready in ${wall.toFixed(2)} s, for ${metrics.find((m) => m.name === "ProcessTime").value.toFixed(2)} s of the renderer's CPU. ${notes}`;
}

const browser = await launch();
for (const laps of ["3", "30"]) {
  const report = timed("race", TRACK, "--laps", laps, "--report", "page.html");
  console.log(`${laps} laps: --report ${report} s of CPU; page ${megabytes("page.html")} MB`);
  timed("race", TRACK, "--laps", laps, "--dump", "race.jsonl");
  console.log(
    `  dump ${megabytes("race.jsonl")} MB; inspect ${timed("inspect", "race.jsonl", "-o", "page.html")} s of CPU`,
  );
  console.log(`  ${await opening(browser, "page.html")}`);
}
await browser.close();
rmSync(folder, { recursive: true });
