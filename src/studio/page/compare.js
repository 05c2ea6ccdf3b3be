/** @file Races the edited behaviour against its earlier self over many seeds, with `kartwit compare`. */

import { fill, h, table } from "inspector/dom.js";
import { count } from "inspector/words.js";
import { Client } from "./client.js";
import { action, make, setOptions } from "./controls.js";
import { BUILT_IN, OLD_FOLDER, textAt } from "./paths.js";

/** @import { Subject } from "./subject.js" */
/** @import { Answer, Files } from "./types.js" */

/** @typedef {{mean_place: number, win_share: number, mean_time_s: number | null, contacts: number}} Side */
/** @typedef {{races: number, places_ahead: number, interval_95: (number | null)[], a: Side, b: Side}} Comparison */

const MOST_WORKERS = 8;
const SEED_COUNTS = [5, 20, 50, 200];

/** @param {Comparison} comparison */
function verdictOf({ places_ahead: lead, interval_95: [low, high] }) {
  const places = `${Math.abs(lead).toFixed(2)} places ${lead < 0 ? "behind" : "ahead"}`;
  if (low === null || high === null)
    return `The new is ${places} in these races, which are too few, or too alike, to tell more.`;
  const interval = `95% interval ${low.toFixed(2)} to ${high.toFixed(2)}`;
  if (low <= 0 && high >= 0) return `No clear difference: the new is ${places} (${interval}).`;
  return `The new is ${lead > 0 ? "better" : "worse"}: ${places} (${interval}).`;
}

/** @param {string} name @param {Side} side */
function rowOf(name, side) {
  const cells = [
    side.mean_place.toFixed(2),
    `${(100 * side.win_share).toFixed(0)}%`,
    side.mean_time_s?.toFixed(2) ?? "–",
    side.contacts.toFixed(2),
  ];
  return h("tr", h("td", name), ...cells.map((cell) => h("td.number", cell)));
}

export class Compare {
  #against = make("select", { id: "compare-against", ariaLabel: "The old behaviour" });
  #seeds = make("select", { id: "compare-seeds", ariaLabel: "Seeds" });
  #start = action(
    "compare-start",
    "Compare",
    "Half the field is new and half is old; each seed is raced twice, with the grid swapped",
    () => this.start(),
  );
  #cancel = action("compare-cancel", "Cancel", "", () => this.#stop());
  #progress = make("progress", { id: "compare-progress", ariaLabel: "Seeds raced" });
  #outcome = make("div", { id: "comparison", role: "status" });
  element = h(
    "div",
    h("h2", "Old against new"),
    h("div.row", this.#against, this.#seeds, this.#start, this.#cancel, this.#progress),
    this.#outcome,
  );
  /** @type {Client[]} */ #clients = [];

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
    setOptions(
      this.#against,
      [
        ["opened", "Old: as opened"],
        ["ghost", "Old: the ghost's"],
      ],
      "opened",
    );
    setOptions(
      this.#seeds,
      SEED_COUNTS.map((n) => [String(n), count(n, "seed")]),
      "20",
    );
    this.#stop();
  }

  #stop() {
    const hadFocus = document.activeElement === this.#cancel;
    for (const client of this.#clients.splice(0)) client.stop();
    [this.#start.hidden, this.#cancel.hidden, this.#progress.hidden] = [false, true, true];
    if (hadFocus) this.#start.focus();
  }

  /** @param {string} text */
  #say(text) {
    fill(this.#outcome, [h("p.dim", text)]);
  }

  /** The files with their earlier texts beside them, and the behaviour's path in each; or why there is nothing to compare. */
  #sides() {
    const { session, recorded, description } = this.subject;
    const { workspace, ghost, dump } = session;
    const path = recorded && session.layersOf(recorded).pop();
    if (dump)
      return "A dump cannot be raced again. Open a track or a race file to compare behaviours in the reference game.";
    if (!path || !description) return "The chosen racer has no behaviour.";
    if (this.#against.value === "ghost" && !ghost)
      return "There is no ghost yet, since there has been only one race.";
    const now = workspace.files();
    // A file that has been made since the ghost's race was then as it was made.
    const old = new Map([
      ...workspace.files("opened"),
      ...(this.#against.value === "ghost" ? (ghost?.files ?? []) : []),
    ]);
    const isSame = description.behaviour.files.every(
      (file) => textAt(old, file.path) === textAt(now, file.path),
    );
    if (isSame || path.startsWith(BUILT_IN))
      return "The old and the new behaviour are the same. Make a change first.";
    /** @type {Files} */
    const files = new Map([
      ...now,
      ...[...old].map(([key, text]) => /** @type {const} */ ([OLD_FOLDER + key, text])),
    ]);
    return { files, paths: [path, OLD_FOLDER + path] };
  }

  async start() {
    const { session } = this.subject;
    const sides = this.#sides();
    if (this.#clients.length) return;
    if (typeof sides === "string") return this.#say(sides);
    const seeds = Number(this.#seeds.value);
    const workers = Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MOST_WORKERS, seeds));
    const clients = Array.from({ length: workers }, () => new Client(session.parts));
    const hadFocus = document.activeElement === this.#start;
    this.#clients = [...clients];
    [this.#start.hidden, this.#cancel.hidden, this.#progress.hidden] = [true, false, false];
    if (hadFocus) this.#cancel.focus();
    Object.assign(this.#progress, { max: seeds, value: 0 });
    this.#say("Racing…");
    const { race, vehicle, laps } = session.setup;
    const field = session.run?.results?.racers.length ?? 8;
    const options = { vehicle, laps, racers: field + (field % 2), json: true };
    /** @type {string[]} */
    const done = [];
    let next = 1;
    const isLive = () => this.#clients[0] === clients[0];
    const work = async (/** @type {Client} */ client) => {
      while (next <= seeds && isLive()) {
        const seed = next++;
        const pair = await client.run(sides.files, "compare", [...sides.paths, race], {
          ...options,
          seeds: `${seed}-${seed}`,
        });
        const raced = done.push(pair.out);
        const sum = pair.status === 0 ? await this.#merge(client, sides.files, done) : pair;
        if (isLive() && raced > this.#progress.value) this.#show(sum, raced, seeds);
      }
    };
    await Promise.all(clients.map(work));
    if (isLive()) this.#stop();
  }

  /** @param {Client} client @param {Files} files @param {string[]} done the JSON of each seed so far */
  #merge(client, files, done) {
    return client.run(new Map(files).set("<seeds>", done.join("")), "compare", ["<seeds>"], {
      merge: true,
      json: true,
    });
  }

  /** @param {Answer} answer @param {number} done @param {number} seeds */
  #show({ status, out, err }, done, seeds) {
    if (status !== 0) {
      this.#stop();
      return fill(this.#outcome, [h("p.bad", err.replaceAll(OLD_FOLDER, "the old "))]);
    }
    /** @type {Comparison} */
    const comparison = JSON.parse(out);
    this.#progress.value = done;
    fill(this.#outcome, [
      h("p", h("b", verdictOf(comparison)), h("span.dim", ` ${comparison.races} of ${2 * seeds} races.`)),
      table(
        ["", "Mean place", "Wins", "Time, s", "Contacts"],
        [rowOf("New", comparison.a), rowOf("Old", comparison.b)],
      ),
    ]);
  }
}
