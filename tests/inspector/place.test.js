/** @file The reader keeps their place and their keys, and everything can be seen in half a screen. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { findDecks } from "../../src/inspector/page/bridges.js";
import { folder, kartwit, readDump, ready } from "./browser.js";
import {
  box,
  card,
  choose,
  click,
  near,
  now,
  open,
  page,
  press,
  text,
  texts,
  write,
  writeDump,
} from "./driver.js";

const HALF_SCREEN = { width: 960, height: 768 };
let header, decisions;

before(() => {
  kartwit(
    "race",
    "pass",
    "--racers",
    "40",
    "--laps",
    "1",
    "--dump-to",
    "4",
    "--dump",
    "race.jsonl",
    "--report",
    "race.html",
  );
  [header, ...decisions] = readDump("race.jsonl").filter(
    ({ type }) => type === "header" || type === "decision",
  );
});

const focused = () => page.evaluate(() => document.activeElement.dataset.key ?? document.activeElement.id);
/** The page is never ready while it plays, so this waits for the frame that presses the button. */
const startsPlaying = () => page.waitForSelector('#play[aria-pressed="true"]');

async function tabTo(key) {
  for (let presses = 0; (await focused()) !== key; presses++) {
    assert.ok(presses < 150, `Tab never reaches ${key}`);
    await page.keyboard.press("Tab");
  }
}

test("the address follows playback, and takes minutes and seconds", async () => {
  await open("race.html", "#t=0:01.5&rate=0.25");
  near(await now(), 1.5);
  await page.keyboard.press("Space");
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction(
    () => /racer=1&/.test(location.hash) && document.querySelector("#play").ariaPressed === "true",
  );
  writeDump("late.jsonl", [header, decisions[0], { ...decisions[0], t: 90 }]);
  kartwit("inspect", "late.jsonl", "-o", "late.html");
  await open("late.html", "#t=1:11.22");
  assert.match(await text("#clock"), /^1:11.22/);
});

test("a dropdown and the list of keys give the keys back, and AltGr types a bracket", async () => {
  await open("race.html", "#racer=3&t=1");
  await page.focus("#rate");
  await choose("#rate", "0.25");
  await press("ArrowRight");
  assert.ok((await now()) > 1);
  assert.equal(await page.$eval("#rate", (select) => select.value), "0.25");
  for (const close of [() => press("Escape"), () => click("#help button")]) {
    await click("#show-help");
    await close();
    await page.keyboard.press("Space");
    await startsPlaying();
    await press("Space", "Home");
  }
  const own = decisions.filter(({ agent }) => agent === 3);
  await page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { key: "]", ctrlKey: true, altKey: true })),
  );
  await ready(page);
  near(
    await now(),
    own[0].t > decisions[0].t ? own[0].t : own.find((d) => d.winners[0] !== own[0].winners[0]).t,
  );
});

test("the keyboard alone reaches a node's source and a finding, whose action is then in sight", async () => {
  await open("race.html", "#racer=3&t=2&open=", HALF_SCREEN);
  await tabTo("recover");
  await press("Enter", "Tab", "Enter");
  assert.equal(await focused(), "recover node score");
  assert.equal(await page.$eval(".node.chosen", (node) => node.dataset.key), "recover node score");
  await press("3");
  const last = await page.$eval(".findings .finding:last-child", (finding) => finding.dataset.key);
  await tabTo(last);
  await press("Enter");
  const [head, panel] = [await box(":focus"), await box("#panel")];
  assert.ok(last.startsWith(await focused()));
  assert.ok(head.top >= panel.top - 1 && head.bottom <= panel.bottom + 1);
});

test("the source goes back to the winner: by itself from an action, and on request from a node", async () => {
  await open("race.html", "#racer=3&t=2");
  const followsWinner = async () => (await text("#source .here")).includes(`${await text(".winner .name")}:`);
  await click("[data-key=recover]");
  assert.ok(!(await followsWinner()));
  await press("ArrowRight");
  assert.ok(await followsWinner());
  await click(`${card("recover")} .node`);
  await press("ArrowRight");
  assert.ok(!(await followsWinner()));
  await click("#follow-winner");
  assert.ok(await followsWinner());
});

test("no hit is painted over, and a click near one goes to it and names it", async () => {
  const own = decisions.filter(({ agent }) => agent === 0);
  const event = (t, kind) => ({ type: "event", t, agent: 0, event: kind, what: "shell", other: 1 });
  const times = [0.5, 1.234, 2, 2.001, 3];
  const events = times.flatMap((t) => [event(t, "hit"), event(t, "item"), event(t + 0.002, "pickup")]);
  writeDump("hits.jsonl", [
    header,
    ...own.map((d) => ({ ...d, winners: d.winners.map(() => null) })),
    ...events,
  ]);
  kartwit("inspect", "hits.jsonl", "-o", "hits.html");
  await open("hits.html");
  // Where each run of the hit's yellow starts, on a row of pixels through the marks.
  const marks = await page.$eval("#lanes", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 26, canvas.width, 1);
    const isYellow = (x) => data[4 * x] > 200 && data[4 * x + 1] > 200 && data[4 * x + 2] < 100;
    return [...Array(canvas.width).keys()].filter((x) => isYellow(x) && !isYellow(x - 1));
  });
  assert.equal(marks.length, times.length);
  const lanes = await box("#lanes");
  await page.mouse.click(lanes.x + marks[1] + 4, lanes.y + 26);
  await ready(page);
  assert.equal(await now(), 1.234);
  assert.match(await text("#moment"), /^is hit by Racer 1: shell/);
});

test("a road that crosses another is a bridge only if it is higher", () => {
  const straight = (left, right) => ({ left: left.flat(), right: right.flat() });
  const eastwards = straight(
    [
      [-50, 5, 0],
      [50, 5, 0],
    ],
    [
      [-50, -5, 0],
      [50, -5, 0],
    ],
  );
  const northwards = (z) =>
    straight(
      [
        [-5, -50, z],
        [-5, 50, z],
      ],
      [
        [5, -50, z],
        [5, 50, z],
      ],
    );
  assert.deepEqual(findDecks([eastwards, northwards(0.2)], 100), []);
  const [deck, ...others] = findDecks([eastwards, northwards(6)], 100);
  assert.deepEqual([deck.left.map(Math.round), others], [[-5, -9, 6, -5, 9, 6], []]);
  assert.equal(findDecks(header.track.ribbons, 400).length, 1);
});

test("at 960 px nothing covers a control or the track, and the map of a crowd can be enlarged", async () => {
  await open("race.html", "#t=2", HALF_SCREEN);
  const covered = await page.$$eval(".bar :is(button, select), .stage :is(button, select, input)", (all) =>
    all
      .filter((control) => {
        const { left, right, top, bottom } = control.getBoundingClientRect();
        return !control.contains(document.elementFromPoint(Math.max(right - 4, left), (top + bottom) / 2));
      })
      .map(({ id }) => id),
  );
  assert.deepEqual(covered, []);
  assert.ok((await box("#scrub")).width > 300);
  const map = await box("#map");
  assert.ok((await box("#hud")).bottom <= map.top && (await box(".tools")).bottom <= map.top);
  assert.ok(map.height > 230);
  await press("m");
  assert.ok((await box("#map")).height > 2 * map.height);
});

test("labels on the map are names, and none covers another", async () => {
  const agents = header.agents.map((agent) => ({ ...agent, name: `Kart ${agent.id}` }));
  writeDump("named.jsonl", [{ ...header, agents }, ...decisions.filter(({ t }) => t > 3.5)]);
  kartwit("inspect", "named.jsonl", "-o", "named.html");
  await open("named.html", "#t=3.9&racer=7");
  await page.$eval("#map", (canvas) => {
    window.labels = [];
    const pen = canvas.getContext("2d");
    pen.fillText = (label, x, y) => window.labels.push({ label, x, y, width: pen.measureText(label).width });
  });
  await press("l");
  const labels = (await page.evaluate(() => window.labels)).filter(({ label }) => label.startsWith("Kart"));
  assert.equal(labels[0].label, "Kart 7");
  const covers = (a, b) => a !== b && a.x <= b.x && b.x < a.x + a.width && Math.abs(a.y - b.y) < 12;
  assert.ok(labels.length > 1 && !labels.some((a) => labels.some((b) => covers(a, b))));
});

test("at 960 px a veto's file and line are whole, and a table of rivals scrolls to its last column", async () => {
  const names = header.behaviours[0].actions.map(({ name }) => `&open=${name}`).join("");
  await open("race.html", `#racer=20&t=3${names}`, HALF_SCREEN);
  const cut = await page.$$eval(".node.veto .place", (places) =>
    places.map(
      (place) => place.getBoundingClientRect().right > place.parentElement.getBoundingClientRect().right + 1,
    ),
  );
  assert.ok(cut.length > 3 && !cut.includes(true));
  await press("2");
  const tables = await page.$$eval(".scrolling", (all) =>
    all.map((table) => {
      table.scrollLeft = table.scrollWidth;
      const [edge, last] = [table, table.querySelector("th:last-child")].map((each) =>
        each.getBoundingClientRect(),
      );
      const tallest = Math.max(...[...table.querySelectorAll("tr")].map((row) => row.offsetHeight));
      return last.right <= Math.min(edge.right + 1, innerWidth) && tallest < 30;
    }),
  );
  assert.ok(tables.length > 1 && !tables.includes(false));
});

test("a page with no track ignores the keys of the tabs that it lacks", async () => {
  write("toy.yaml", "kartwit: 1\ninputs: {x: flag}\nactions: {idle: {score: {input: x}}}\n");
  write("toy.csv", "x\n1\n");
  kartwit("score", "toy.yaml", "--inputs", "toy.csv", "--dump", "toy.jsonl");
  kartwit("inspect", "toy.jsonl", "-o", "toy.html");
  await open("toy.html", "#tab=health");
  await press("4", "5", "m", "f");
  assert.deepEqual(await texts("[aria-selected=true]"), ["Decision"]);
});

test("another page can mount the inspector, mark it, draw on it and replace its recording", async () => {
  const mount = `
    import { Inspector } from "inspector/inspector.js";
    import { Recording } from "inspector/recording.js";
    const pane = { element: document.createElement("p"), show: (it) => (pane.element.textContent = it?.action.name) };
    pane.element.id = "pane";
    const packed = JSON.parse(document.getElementById("dump").textContent);
    Object.assign(window, { Recording, it: new Inspector(document.body, await Recording.open(packed), { pane }) });`;
  write(
    "own.html",
    readFileSync(join(folder, "race.html"), "utf8").replace('import "inspector/main.js";', mount),
  );
  await open("own.html");
  await page.evaluate(() => {
    window.heard = [];
    window.it.map.overlays.push({
      draw: () => (window.drew = true),
      grab: () => ({ move: () => window.heard.push("move"), drop: () => window.heard.push("drop") }),
    });
    window.it.view.set({ agentId: 2 });
    window.it.setMarks([{ agent: 2, t: 2.5, text: "would flip" }]);
  });
  await press(">");
  assert.deepEqual([await now(), await text("#moment")], [2.5, "would flip"]);
  const { x, y } = await box("#map");
  await page.mouse.move(x + 50, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 90, y + 50);
  await page.mouse.up();
  assert.deepEqual(await page.evaluate(() => [window.drew, ...window.heard, window.it.view.x]), [
    true,
    "move",
    "drop",
    0,
  ]);
  const lines = [header, ...decisions.filter(({ agent, t }) => agent === 2 && t < 3)];
  await page.evaluate((fewer) => {
    window.it.select("recover");
    window.it.replace(window.Recording.fromLines(fewer, "fewer"));
    return window.it.drawn;
  }, lines);
  assert.match(await text("#facts"), new RegExp(` ${lines.length - 1} decisions`));
  assert.deepEqual([await now(), await text("#hud b"), await text("#pane")], [2.5, "Racer 2", "recover"]);
});
