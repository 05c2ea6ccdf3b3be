/**
 * @file How soon the studio shows its first race, the flips of a drag, and the race after it. Each time runs from
 * the input event to the drawn frame. The native tool's times for the same work are beside them, as a yardstick.
 */

import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Tab, launch } from "./browser.js";
import { PAGE, kartwit } from "./support.js";

const [DRAGS, MOVES] = [4, 5];
/** A hand does not start the next drag the instant that a race returns, in ms. */
const PAUSE = 600;

function summary(times) {
  const sorted = [...times].sort((a, b) => a - b);
  return { median: Math.round(sorted[sorted.length >> 1]), worst: Math.round(sorted[sorted.length - 1]) };
}

function timed(job) {
  const start = performance.now();
  job();
  return performance.now() - start;
}

/** Runs in the page. Notes the time from an input event until the frame after the session's next `type`. */
function startClock(input, type) {
  window.lap = new Promise((resolve) => {
    const start = ({ timeStamp }) => {
      const stop = () => studio.inspector.drawn.then(() => resolve(performance.now() - timeStamp));
      studio.session.addEventListener(type, stop, { once: true });
    };
    addEventListener(input, start, { once: true, capture: true });
  });
}

async function measure(tab) {
  const { page } = tab;
  const [flips, races] = [[], []];
  const lap = async (input, type, act) => {
    await page.evaluate(startClock, input, type);
    await act();
    return page.evaluate(() => window.lap);
  };
  for (let drag = 0; drag < DRAGS; drag++) {
    await sleep(PAUSE);
    const [x, y] = (await tab.middleOf(`[data-grip="range ${drag % 2}"] .tag`)).map(Math.round);
    await page.mouse.move(x, y);
    await page.mouse.down();
    for (let move = 1; move <= MOVES; move++)
      flips.push(await lap("pointermove", "effect", () => page.mouse.move(x + 6 * move, y)));
    races.push(await lap("pointerup", "run", () => page.mouse.up()));
    await tab.settled();
  }
  return { flips: summary(flips), race: summary(races) };
}

const native = summary(
  [1, 2, 3].map(() => timed(() => kartwit("race", "quarry", "--dump=race.jsonl"))),
).median;
const replay = Math.round(timed(() => kartwit("replay", "race.jsonl")));
console.log(
  `The page is ${(statSync(PAGE).size / 1e6).toFixed(2)} MB. The race is eight stock racers, three laps of quarry.`,
);
console.log(`The native tool races it into a dump in ${native} ms, and replays that in ${replay} ms.`);
for (const name of (process.env.BROWSERS ?? "chromium firefox").split(" ")) {
  const browser = await launch(name);
  try {
    await sleep(3 * PAUSE); // a browser is busy for a while after it starts
    const tab = await Tab.open(browser);
    const first = await tab.page.evaluate(() =>
      Math.round(performance.getEntriesByName("first race")[0].startTime),
    );
    const { flips, race } = await measure(tab);
    console.log(`${name}: first race in ${first} ms`);
    console.log(
      `  flips in ${flips.median} ms (worst of ${DRAGS * MOVES}: ${flips.worst}), ${(flips.median / replay).toFixed(2)} of the tool's replay`,
    );
    console.log(
      `  race again in ${race.median} ms (worst of ${DRAGS}: ${race.worst}), ${(race.median / native).toFixed(2)} of the tool's race`,
    );
  } finally {
    await browser.close();
  }
}
