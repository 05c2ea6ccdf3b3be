/** @file Works one page at a time in a browser that lasts for a file of tests. A page's error fails its test. */

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { addressOf, folder, launch, ready } from "./browser.js";

const browser = await launch();
const problems = [];
export let page;

export const write = (name, text) => writeFileSync(join(folder, name), text);
export const texts = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));
export const text = async (selector) => (await texts(selector))[0];
export const moment = (d) => `#racer=${d.agent}&t=${d.t}`;
export const near = (shown, wanted) =>
  assert.ok(
    Math.abs(parseFloat(shown) - wanted) <= 6e-4 * Math.max(1, Math.abs(wanted)),
    `${shown} is not ${wanted}`,
  );
export const now = () => page.$eval("#scrub", (scrub) => scrub.valueAsNumber);

export async function open(name, hash, size) {
  await page?.close();
  page = await browser.newPage();
  if (size) await page.setViewport(size);
  page.setDefaultTimeout(60000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || problems.push(request.url()));
  await page.goto(addressOf(name, hash));
  await ready(page);
  assert.equal(await text("#error"), "");
}

export async function press(...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await ready(page);
  }
}

export async function click(selector) {
  await page.click(selector);
  await ready(page);
}

export const writeDump = (name, lines) =>
  write(name, lines.map((line) => JSON.stringify(line) + "\n").join(""));
export const card = (action) => `.action:has([data-key="${action}"])`;
export const box = (selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

export async function choose(selector, value) {
  await page.select(selector, value);
  await ready(page);
}

afterEach(() => assert.deepEqual(problems.splice(0), []));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});
