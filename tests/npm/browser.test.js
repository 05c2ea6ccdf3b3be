// The installed package in headless Chromium: its example as it stands, and a program that a bundler has packed.
// With SCREENSHOT=FILE.png it also saves a picture of the example.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test from "node:test";
import { build } from "esbuild";
import puppeteer from "puppeteer-core";
import sirv from "sirv";

const PROJECT = process.env.KARTWIT_PROJECT;

/** Calls `use` with a page and the address of the project. Any error on the page fails the test. */
async function inBrowser(use) {
  const server = createServer(sirv(PROJECT, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  // Chromium's sandbox does not start for root, as in a container.
  const browser = await puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--disable-gpu", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
    defaultViewport: { width: 1360, height: 720 },
    timeout: 120000,
  });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.setDefaultTimeout(120000);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => ["error", "warn"].includes(message.type()) && errors.push(message.text()));
    await use(page, `http://127.0.0.1:${server.address().port}`);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
    server.close();
  }
}

/** Takes over the page's clock, so that the race does not depend on the machine's speed. */
function holdFrames() {
  let now = 0;
  performance.now = () => now;
  window.requestAnimationFrame = (frame) => (window.nextFrame = frame);
  window.play = (seconds) => {
    for (const end = now + seconds * 1000; now < end;) window.nextFrame((now += 250));
    return [...document.querySelectorAll("tbody tr")].map((row) => [...row.cells].map((cell) => cell.textContent));
  };
}

test("the example races, takes an edit and hands a kart to the player", () =>
  inBrowser(async (page, address) => {
    await page.evaluateOnNewDocument(holdFrames);
    await page.goto(`${address}/node_modules/kartwit/example/index.html`);
    await page.waitForFunction(() => window.nextFrame, { polling: 100 });
    const play = (seconds) => page.evaluate((seconds) => window.play(seconds), seconds);
    const actionOf = async (racer) => (await play(0.5)).find(([name]) => name === racer)[3];
    const edit = (text) =>
      page.$eval("textarea", (area, text) => ((area.value = text), area.dispatchEvent(new Event("input"))), text);
    const message = () => page.$eval("pre", (element) => element.textContent);

    await page.$eval("#overlay", (box) => box.click());
    const rows = await play(48);
    assert.equal(rows.length, 6);
    assert.ok(
      rows.every(([, lap, best]) => lap === "2" && Number(best) > 20),
      JSON.stringify(rows),
    );
    assert.equal(await message(), "");
    await page.$eval("#overlay", (box) => box.click());
    await play(0.25);
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

    await edit("kartwit: 1\nextends: racer.yaml\nactions: {wave: {rank: 9, score: 1}}");
    assert.equal(await actionOf("Red"), "wave");
    await edit("kartwit: 1\n<b>actoins</b>: {}");
    assert.match(await message(), /^red\.yaml:2:1: .*<b>actoins<\/b>/);
    assert.equal(await actionOf("Red"), "wave");
    await page.keyboard.press("ArrowUp");
    assert.equal(await actionOf("White"), "you");
  }));

test("a bundle gives the hash that Node.js does", () =>
  inBrowser(async (page, address) => {
    const program = (start) => `
      import { Behaviour, init, Race, Track } from "kartwit";
      ${start}.then(() => {
        const track = Track.loop([{ x: 0, y: 0 }, { x: 90, y: 0 }, { x: 50, y: 70 }], 10);
        const race = new Race(track);
        const { position, forward } = track.gridSlot(0);
        race.addRacer({ behaviour: Behaviour.loadRacing("racer.yaml") }).setState({ position, forward });
        race.update(0.1);
        console.log((globalThis.hash = String(race.hash())));
      });`;
    await build({
      stdin: { contents: program('import wasm from "kartwit/kartwit.wasm"; init(wasm)'), resolveDir: PROJECT },
      bundle: true,
      minify: true,
      format: "esm",
      loader: { ".wasm": "file" },
      outfile: join(PROJECT, "bundle.js"),
    });
    writeFileSync(
      join(PROJECT, "bundle.html"),
      '<link rel="icon" href="data:,"><script type="module" src="bundle.js"></script>',
    );
    await page.goto(`${address}/bundle.html`);
    const hash = await (await page.waitForFunction(() => globalThis.hash)).jsonValue();
    const inNode = execFileSync("node", ["--input-type=module"], { cwd: PROJECT, input: program("init()") });
    assert.equal(hash, String(inNode).trim());
  }));
