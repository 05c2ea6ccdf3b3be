/** @file Takes docs/inspector.png again: the stock racers, at the start of a pass in the thick of the field. */

import { rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, TRACK, addressOf, folder, kartwit, launch, readDump, ready } from "./browser.js";

const [WINNER, LOSER] = ["overtake_inside", "overtake_outside"];
const AFTER = 8; // s; the field has reached the first bend
const WINDOW = 34; // s

kartwit("race", TRACK, "--dump", "race.jsonl", "--dump-to", `${WINDOW}`);
kartwit("race", TRACK, "--report", "race.html");
const [header, ...lines] = readDump("race.jsonl");
const action = header.behaviours[0].actions.findIndex(({ name }) => name === WINNER);
const { agent, t } = lines.find(
  (line) => line.t > AFTER && line.switched && line.winners?.[0] === action && line.scores[action] < 0.9,
);

const browser = await launch();
const page = await browser.newPage();
await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
const view = `#racer=${agent}&t=${t}&window=0_${WINDOW}&map=4_0_0&show=follow_lines&open=${WINNER}&open=${LOSER}`;
await page.goto(addressOf("race.html", view));
await ready(page);
await page.screenshot({ path: join(ROOT, "docs/inspector.png") });
await browser.close();
rmSync(folder, { recursive: true });
