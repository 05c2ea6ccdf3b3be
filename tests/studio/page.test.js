/** @file The built page, driven as a user would, in each browser of $BROWSERS. */

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { Tab, launch } from "./browser.js";
import { PAGE, folder, hashOf, kartwit, write } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const BEHAVIOUR = `\ufeff# A racer with a mind of its own. Größe 🏁
kartwit: 1
extends: racer.yaml

actions:
  cruise:                      # eases off in clear air
    weight: 0.50
    score:
      name: "${MARKUP}"
      input: speed
      range: [ 0.2,  0.90 ]    # shares of the top speed
      curve: {points: [[0, 0], [0.50, 0.250], [1, 1]]}
    do: {follow: {pace: 0.9}}
`.replaceAll("\n", "\r\n");
const RACE = `kartwit: 1
track: quarry
laps: 1
racers:
  - {name: "${MARKUP}", behaviour: ../ai/own.yaml}
  - {name: Easy, behaviour: easy.yaml}
  - {name: Stock}
`;

const marks = (tab) => tab.page.evaluate(() => [...studio.inspector.view.marks.values()].flat().length);

/** The numbers that differ between two texts, which must be alike in all else. */
function changedNumbers(was, now) {
  const [before, after] = [was, now].map((text) => text.split(/(-?\d+\.?\d*)/));
  const words = (parts) => parts.filter((_, i) => i % 2 === 0);
  assert.deepEqual(words(after), words(before));
  return before.filter((part, i) => part !== after[i]);
}

it("is one file of under 4 MB", () => assert.ok(statSync(PAGE).size < 4e6));

for (const name of (process.env.BROWSERS ?? "chromium firefox").split(" ")) {
  describe(name, () => {
    let browser, tab;
    before(async () => (tab = await Tab.open((browser = await launch(name)))));
    after(() => browser?.close());
    afterEach(() => assert.deepEqual(tab.errors.splice(0), []));

    it("opens on the stock racer, playing the native tool's race", async () => {
      assert.equal(await tab.hash, hashOf("quarry"));
      assert.ok(tab.playedAtStart);
      await tab.page.waitForSelector('.bin:not([height="0"])');
    });

    it("opens a race file and its behaviour, whose names stay text", async () => {
      await tab.offer(write("races/race.yaml", RACE), write("ai/own.yaml", BEHAVIOUR));
      assert.equal(await tab.text("#error"), "");
      assert.equal(await tab.hash, hashOf("races/race.yaml"));
      await tab.choose("cruise");
      assert.ok((await tab.text(".tree")).includes(MARKUP) && (await tab.text("#results")).includes(MARKUP));
      assert.equal(await tab.page.$("img"), null);
    });

    it("lights the flips during a drag, and races again from the same place on release", async () => {
      const hash = await tab.hash;
      await tab.page.evaluate(() => studio.inspector.view.seek(12.5));
      await tab.pull(await tab.middleOf('[data-grip="point 1"]'), -25, -70);
      await tab.until(() => studio.session.effect?.changed > 0);
      assert.ok((await marks(tab)) > 0);
      assert.equal(await tab.hash, hash);
      await tab.release();
      assert.notEqual(await tab.hash, hash);
      assert.equal(await marks(tab), 0);
      assert.deepEqual(
        await tab.page.evaluate(() => [studio.inspector.view.time, studio.session.ghost.results.hash]),
        [12.5, hash],
      );
    });

    it("undoes drags and typing in one history", async () => {
      const texts = [await tab.file("own.yaml")];
      await tab.page.click(".cm-content");
      await tab.press("End", "Control");
      await tab.page.keyboard.type("#");
      await tab.eventually(async () => assert.match(await tab.file("own.yaml"), /#$/));
      texts.push(await tab.file("own.yaml"));
      await tab.settled();
      await tab.pull(await tab.middleOf('[data-grip="range 1"] .tag'), -30, 0);
      await tab.release();
      assert.deepEqual(changedNumbers(texts[1], await tab.file("own.yaml")), ["0.90"]);
      for (const text of [texts[1], texts[0], BEHAVIOUR.slice(1).replaceAll("\r", "")]) {
        await tab.press("z", "Control");
        assert.equal(await tab.file("own.yaml"), text);
      }
      await tab.page.click("#redo");
      assert.equal(await tab.file("own.yaml"), texts[0]);
      await tab.settled();
    });

    it("keeps unsaved work and its place through a reload", async () => {
      const [text, hash] = [await tab.file("own.yaml"), await tab.hash];
      await tab.reload();
      assert.deepEqual([await tab.file("own.yaml"), await tab.hash], [text, hash]);
      assert.equal(await tab.page.evaluate(() => studio.inspector.view.time), 12.5);
      assert.match(await tab.text(".file-tabs"), /own\.yaml ●/);
    });

    it("saves a file that differs only in the dragged numbers, and that the tool checks and races alike", async () => {
      await tab.page.click("#save");
      const saved = await tab.downloaded("own.yaml");
      assert.deepEqual(changedNumbers(BEHAVIOUR, saved), ["0.50", "0.250"]);
      assert.match(kartwit("check", "--strict", write("ai/own.yaml", saved)), /ok/);
      assert.equal(await tab.hash, hashOf("races/race.yaml"));
      assert.doesNotMatch(await tab.text(".file-tabs"), /●/);
    });

    it("shows a bad edit's error in place and over the last good race, even after a reload", async () => {
      const hash = await tab.hash;
      await tab.page.click(".cm-content");
      await tab.press("End", "Control");
      await tab.page.keyboard.type("selct: 1");
      await tab.eventually(async () => assert.match(await tab.file("own.yaml"), /selct: 1$/));
      for (const step of ["settled", "reload"]) {
        await tab[step]();
        assert.match(await tab.text("#error"), /own\.yaml:14:1: .*selct.*select/);
        await tab.eventually(async () => assert.equal(await tab.text(".cm-lintRange-error"), "selct"));
        assert.equal(await tab.hash, hash);
      }
    });

    it("completes keys from the loader's tables", async () => {
      await tab.page.click(".cm-content");
      await tab.press("End", "Control");
      await tab.press("Home", "Shift");
      await tab.page.keyboard.type("sett");
      await tab.eventually(async () => {
        assert.equal(await tab.text(".cm-completionLabel"), "settings");
        assert.match(await tab.text(".cm-completionInfo"), /senses/);
      });
      for (let i = 0; i < 4; i++) await tab.press("Backspace");
      await tab.eventually(async () => assert.match(await tab.file("own.yaml"), /\n$/));
      await tab.settled();
      assert.equal(await tab.text("#error"), "");
    });

    it("rescores a dump, and says that it cannot be raced again", async () => {
      kartwit("race", "docks", "--laps=1", "--racers=3", "--dump=game.jsonl");
      await tab.offer(write("game.jsonl.gz", gzipSync(readFileSync(join(folder, "game.jsonl")))));
      assert.match(await tab.text("#warnings"), /cannot be raced again/);
      await tab.choose("overtake_inside", "room");
      await tab.pull(await tab.middleOf('[data-grip="range 0"] .tag'), 150, 0);
      await tab.release();
      const text = await tab.file("my-racer.yaml");
      assert.match(
        text,
        /^kartwit: 1\nextends: racer.yaml\nactions:\n {2}overtake_inside:\n {4}nodes:\n {6}room: /,
      );
      const { changed } = JSON.parse(
        kartwit("replay", "game.jsonl", "--behaviour", write("heir.yaml", text), "--json"),
      );
      assert.ok(changed > 0);
      assert.equal(await tab.text("#flips"), String(changed));
      await tab.reload();
      assert.equal(await tab.text("#flips"), String(changed));
    });
  });
}
