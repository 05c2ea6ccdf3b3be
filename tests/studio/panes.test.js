/**
 * @file The rest of the page, in Chromium. It is served from this machine, since only then does the browser give it
 * a private folder, whose files have real handles. Only the dialog that picks them is stood in for.
 */

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, afterEach, before, it } from "node:test";
import { Tab, launch } from "./browser.js";
import { PAGE, built, folder, hashOf, kartwit, shipped, write } from "./support.js";

const OWN = "kartwit: 1\nextends: racer.yaml\nparams:\n  pace: 0.95   # steady\n";
const FILES = {
  "race.yaml":
    "kartwit: 1\ntrack: orchard\nlaps: 1\nracers:\n  - {behaviour: own.yaml}\n  - {behaviour: easy.yaml}\n",
  "own.yaml": OWN,
};

const server = createServer((_, response) =>
  response.setHeader("content-type", "text/html").end(readFileSync(PAGE)),
);
let browser, tab, address;

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  address = `http://127.0.0.1:${server.address().port}/`;
  tab = await Tab.open((browser = await launch("chromium")), address);
  await tab.page.setViewport({ width: 960, height: 800 });
});
after(async () => {
  await browser?.close();
  server.close();
});
afterEach(() => assert.deepEqual(tab.errors.splice(0), []));

/** Writes a file in the browser's folder if a text is given, and reads it back. */
function onDisk(name, text) {
  const act = async (name, text) => {
    const game = await (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
    const handle = await game.getFileHandle(name, { create: true });
    if (text) await new Blob([text]).stream().pipeTo(await handle.createWritable());
    window.showDirectoryPicker = async () => game;
    return (await handle.getFile()).text();
  };
  return tab.page.evaluate(act, name, text);
}

async function save() {
  await tab.page.evaluate(() => studio.filing.save());
}

/** The native tool's hash of the folder as it is on disk. */
async function hashOnDisk(...more) {
  for (const name of [...Object.keys(FILES), ...more]) write(name, await onDisk(name));
  return hashOf("race.yaml");
}

async function setNumber(pane, knob, value) {
  await tab.page.click(`#tab-${pane}`);
  await tab.settled();
  await tab.page.click(`[data-knob="${knob}"] [type=number]`, { count: 3 });
  await tab.page.keyboard.type(`${value}\n`);
  await tab.settled();
}

it("opens a folder, and writes a slider's change back to its file", async () => {
  for (const [name, text] of Object.entries(FILES)) await onDisk(name, text);
  await tab.page.click("#open-folder");
  await tab.settled();
  assert.equal(await tab.hash, await hashOnDisk());
  await tab.press("p");
  await tab.focus('[data-knob="$pace"] [type=range]');
  await tab.press("ArrowLeft");
  await tab.settled();
  await save();
  assert.equal(await onDisk("own.yaml"), OWN.replace("0.95", "0.94"));
});

it("still writes a file back after a copy of it has been downloaded", async () => {
  await setNumber("params", "$pace", 0.9);
  await tab.page.select("#all-files", "game/own.yaml");
  await tab.page.click("#download");
  assert.equal(await tab.downloaded("own.yaml"), OWN.replace("0.95", "0.9"));
  await save();
  assert.equal(await onDisk("own.yaml"), OWN.replace("0.95", "0.9"));
});

it("takes a change on disk, unless that would lose an edit", async () => {
  await onDisk("own.yaml", `${OWN}# theirs\n`);
  await tab.until(() => studio.session.workspace.docs.get("game/own.yaml").text.includes("theirs"));
  await setNumber("params", "$pace", 0.8);
  await onDisk("own.yaml", `${OWN}# theirs again\n`);
  await save();
  assert.match(await tab.text("#conflict"), /own\.yaml has changed on disk/);
  assert.match(await onDisk("own.yaml"), /0\.95.*theirs again/s);
  await tab.page.click("#take-disk");
  assert.match(await tab.file("game/own.yaml"), /0\.95.*theirs again/s);
  await tab.page.click("#undo");
  await tab.reload();
  await save();
  assert.match(await onDisk("own.yaml"), /pace: 0\.8 /);
});

it("lets a slider come back from a number that the loader refuses", async () => {
  const good = await tab.file("game/own.yaml");
  await setNumber("curves", "action cooldown", -1);
  assert.match(await tab.text("#error"), /own\.yaml:\d+:\d+: .*cooldown/);
  await setNumber("curves", "action cooldown", 0.3);
  assert.equal(await tab.text("#error"), "");
  await tab.page.click("#undo", { count: 2 });
  await tab.settled();
  assert.equal(await tab.file("game/own.yaml"), good);
});

it("compares old and new as the tool does, and can be cancelled", async () => {
  await tab.page.click("#tab-race");
  await tab.page.select("#compare-seeds", "200");
  await tab.page.click("#compare");
  await tab.until(() => document.getElementById("compare-progress").value > 0);
  await tab.page.click("#compare-cancel");
  assert.doesNotMatch(await tab.text("#comparison"), /400 of 400/);
  await tab.page.select("#compare-seeds", "5");
  await tab.page.click("#compare-start");
  await tab.until(() => document.getElementById("comparison").textContent.includes("10 of 10 races"));
  await hashOnDisk();
  const { places_ahead: lead, a } = JSON.parse(
    kartwit("compare", "own.yaml", write("old.yaml", OWN), "race.yaml", "--seeds=5", "--json"),
  );
  assert.ok(lead < 0);
  assert.match(
    await tab.text("#comparison"),
    new RegExp(`${(-lead).toFixed(2)} places behind.*New.*${a.mean_time_s.toFixed(2)}.*Old`),
  );
});

it("turns the present moment into an expectation", async () => {
  await tab.page.evaluate(() => studio.inspector.view.seek(20));
  await tab.settled();
  await tab.page.click("#expect");
  await tab.until(() => studio.session.workspace.docs.get("game/own.yaml").text.includes("expect:"));
  assert.match(
    kartwit("check", write("expecting.yaml", await tab.file("game/own.yaml"))),
    /ok .*1 expectation/,
  );
});

it("gives a built-in behaviour a file of its own, by keyboard alone", async () => {
  await tab.page.evaluate(() => document.activeElement.blur());
  await tab.press("ArrowDown");
  await tab.press("v");
  await tab.settled();
  for (let i = 0; i < 60 && !(await tab.page.$('[data-grip="range 1"]:focus')); i++) await tab.press("Tab");
  await tab.press("ArrowRight", "Shift");
  await tab.settled();
  await save();
  assert.match(await onDisk("my-easy.yaml"), /extends: easy.yaml\n.*near: \{range: \[\$reach, [\d.]+\]\}/s);
  assert.equal(await onDisk("race.yaml"), FILES["race.yaml"].replace("easy", "my-easy"));
  assert.equal(await tab.hash, await hashOnDisk("my-easy.yaml"));
});

it("adds, moves and removes a curve's point", async () => {
  const curve = async () => JSON.parse(/points: (.*\]\])/.exec(await tab.file("game/my-easy.yaml"))[1]);
  await tab.page.click("#add-point");
  await tab.page.waitForSelector('[data-grip="point 4"]');
  assert.deepEqual((await curve())[2], [0.5, 0.5]);
  await tab.settled();
  await tab.focus('[data-grip="point 2"]');
  await tab.press("ArrowUp", "Shift");
  await tab.settled();
  assert.deepEqual((await curve())[2], [0.5, 0.6]);
  await tab.press("Delete");
  await tab.settled();
  assert.deepEqual(
    (await curve()).map(([x]) => x),
    [0, 0.25, 0.75, 1],
  );
});

it("keeps a curve's shape when it becomes a bezier, and moves a slope", async () => {
  const points = async () => JSON.parse(/bezier: (.*\]\])/.exec(await tab.file("game/my-easy.yaml"))[1]);
  await tab.page.select("#curve-kind", "bezier");
  await tab.settled();
  const handle = await tab.middleOf('[data-grip="point 1 right"] .slope');
  assert.deepEqual((await points())[1], [0.25, 0.16, 0.6, 1.4]); // 0.16 / 0.25, and 0.68 / 0.5
  await tab.pull(handle, 0, -15);
  await tab.release();
  const [x, y, left, right] = (await points())[1];
  assert.ok(x === 0.25 && y === 0.16 && left === 0.6 && right > 1.4);
});

it("drags a track's point and its width, and the lap time follows before the release", async () => {
  await tab.page.click("#tab-track");
  await tab.page.waitForSelector("#lap-time"); // which moves the button down
  await tab.page.click("#copy-track");
  await tab.until(() => document.querySelector("#track-point option"));
  await tab.settled();
  await tab.page.waitForSelector("#lap-time");
  const [start, lap] = [shipped("examples/tracks/orchard.yaml"), await tab.text("#lap-time")];
  const place = await tab.page.evaluate(() => {
    const { x, y } = document.getElementById("map").getBoundingClientRect();
    return studio.inspector.map.toScreen(137.4, 2.6).map((value, i) => value + [x, y][i]);
  });
  await tab.pull(place, 5, 5);
  await tab.until((old) => document.getElementById("lap-time")?.textContent !== old, lap);
  await tab.release();
  const moved = await tab.file("game/my-orchard.yaml");
  const line = start.split("\n").indexOf("  - [137.4, 2.6]");
  assert.deepEqual(
    moved.split("\n").flatMap((each, i) => (each === start.split("\n")[i] ? [] : [i])),
    [line],
  );
  await tab.focus('[data-knob="width"] [type=range]');
  await tab.press("ArrowRight");
  await tab.settled();
  await save();
  assert.match(
    (await onDisk("my-orchard.yaml")).split("\n")[line],
    /^ {2}- \{at: \[1[\d.]+, [-\d.]+\], width: [\d.]+\}$/,
  );
  assert.equal(await tab.hash, await hashOnDisk("my-easy.yaml", "my-orchard.yaml"));
  const { lap_s: seconds } = JSON.parse(kartwit("track", "my-orchard.yaml", "--json"));
  await tab.until(
    (wanted) => Math.abs(parseFloat(document.getElementById("lap-time").textContent) - wanted) < 0.011,
    seconds,
  );
});

it("refuses bad files over the last good race", async () => {
  const hash = await tab.hash;
  const cases = [
    ["latin.yaml", Buffer.from("kartwit: 1 # \xe9", "latin1"), /latin\.yaml: it is not UTF-8/],
    ["broken.yaml", "kartwit: 1\nactions: [\n", /broken\.yaml:\d+:\d+: /],
    ["notes.jsonl", "hello\n", /notes\.jsonl:1:1: this is not a dump/],
  ];
  for (const [name, content, message] of cases) {
    await tab.offer(write(name, content));
    assert.match(await tab.text("#error"), message);
    assert.equal(await tab.hash, hash);
  }
});

it("takes a dropped vehicle", async () => {
  await tab.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "hover.yaml"));
    document
      .querySelector(".cm-content")
      .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, shipped("examples/vehicles/hover.yaml"));
  await tab.settled();
  assert.equal(
    await tab.hash,
    hashOf("race.yaml", "--vehicle", write("hover.yaml", shipped("examples/vehicles/hover.yaml"))),
  );
});

it("rescores a dump of agents that do not race, under an edit or under another file", async () => {
  const villager = shipped("examples/villager/villager.yaml");
  write("day.csv", shipped("examples/villager/day.csv"));
  write("village/villager.yaml", villager);
  kartwit("score", "village/../village/villager.yaml", "--inputs=day.csv", "--dump=day.jsonl");
  const changedBy = (text) =>
    String(
      JSON.parse(kartwit("replay", "day.jsonl", "--behaviour", write("other.yaml", text), "--json")).changed,
    );
  await tab.offer(join(folder, "day.jsonl"));
  await tab.page.click("#tab-curves");
  await tab.choose("eat");
  await tab.focus('[data-knob="action weight"] [type=range]');
  await tab.press("Home");
  await tab.settled();
  const edited = await tab.page.evaluate(() => studio.editor.doc.text);
  assert.equal(edited.replace("    weight: 0\n", ""), villager);
  assert.notEqual(changedBy(edited), "0");
  assert.equal(await tab.text("#flips"), changedBy(edited));

  const greedy = edited.replace("    weight: 0\n", "    weight: 100\n");
  await tab.offer(write("greedy.yaml", greedy));
  assert.notEqual(changedBy(greedy), changedBy(edited));
  assert.equal(await tab.text("#flips"), changedBy(greedy));
});

it("rescores a real host's dump, which has a player, a forced action and a reload in it", async () => {
  built("tests/inspector/inspector_host", "game.yaml", "host.jsonl");
  await tab.offer(join(folder, "host.jsonl"));
  assert.equal(await tab.file("game.yaml"), readFileSync(join(folder, "game.yaml"), "utf8"));
  assert.equal(await tab.page.$("#flips"), null);
  await tab.choose("follow_line");
  await setNumber("curves", "value 0", 50);
  const edited = write("edited.yaml", await tab.file("game.yaml"));
  const { changed } = JSON.parse(kartwit("replay", "host.jsonl", "--behaviour", edited, "--json"));
  assert.ok(changed > 0);
  assert.equal(await tab.text("#flips"), String(changed));
});

it("does what the tutorial says", async () => {
  const blocks = shipped("docs/tutorial.md").matchAll(/^```yaml (\S+)\n(.*?)^```/gms);
  const files = new Map([...blocks].map(([, name, text]) => [name, text]));
  await tab.offer(...["rattled.yaml", "duel.yaml"].map((name) => write(name, files.get(name))));
  assert.equal(await tab.hash, hashOf("duel.yaml"));
  await tab.page.select("#agent", "0");
  await tab.settled();
  await tab.choose("crack", "had enough");
  await tab.pull(await tab.middleOf('[data-grip="range 1"] .tag'), -50, 0);
  await tab.until(() => studio.session.effect?.flips.some(([, , , , now]) => now === "crack"));
  await tab.release();
  const text = await tab.file("rattled.yaml");
  assert.equal(text.replace(/cracks_after: [\d.]+/, "cracks_after: 8"), files.get("rattled.yaml"));
});

it("gives a built-in behaviour's new file to no racer whose own file has the same name", async () => {
  const race =
    "kartwit: 1\ntrack: docks\nlaps: 1\nracers:\n  - {name: Stock}\n  - {behaviour: ai/racer.yaml}\n";
  await tab.page.evaluate(
    (files) => {
      const offered = files.map(([path, text]) => ({ path, read: async () => new File([text], path) }));
      return studio.filing.open({ files: offered, folders: [] });
    },
    [
      ["cup/race.yaml", race],
      ["cup/ai/racer.yaml", "kartwit: 1\nextends: hard.yaml\n"],
    ],
  );
  await tab.settled();
  await tab.page.select("#agent", "0");
  await setNumber("params", "$pace", 0.8);
  assert.equal(await tab.file("cup/race.yaml"), race.replace("Stock", "Stock, behaviour: my-racer.yaml"));
});

it("names the copy of a CSV track after it, in any alphabet", async () => {
  await tab.offer(write("Süd 東.csv", "x,y,width\n0,0,12\n150,0,12\n220,90,12\n70,160,12\n-70,90,12\n"));
  await tab.page.click("#tab-track");
  await tab.settled();
  await tab.page.$eval("#copy-track", (button) => button.click());
  await tab.eventually(async () => assert.match(await tab.file("my-Süd-東.yaml"), /points:/));
  await tab.settled();
});

it("keeps the tab of the shown file in view when the window narrows", async () => {
  const isInView = () => {
    const tabs = document.querySelector(".file-tabs");
    return (
      tabs.querySelector('[aria-pressed="true"]').getBoundingClientRect().right <=
      tabs.getBoundingClientRect().right + 1
    );
  };
  for (const width of [2400, 960]) {
    await tab.page.setViewport({ width, height: 800 });
    await tab.settled();
    await tab.until(isInView);
  }
});

it("fits every pane in 960 pixels", async () => {
  for (const pane of ["curves", "params", "track", "race", "inspect"]) {
    await tab.page.click(`#tab-${pane}`);
    await tab.settled();
    const overflowing = await tab.page.$$eval("html, .bar, .effects, .pane, .row, .map-bar", (all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className),
    );
    assert.deepEqual(overflowing, [], pane);
  }
});
