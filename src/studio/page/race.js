/** @file The Race pane: what is raced, how it came out beside the ghost, and the comparison. */

import { button, fill, h, table } from "inspector/dom.js";
import { clock } from "inspector/words.js";
import { make, setOptions } from "./controls.js";
import { SHIPPED_TRACKS } from "./samples.js";

/** @import { View } from "inspector/view.js" */
/** @import { Compare } from "./compare.js" */
/** @import { Session } from "./session.js" */
/** @import { Finisher, Setup } from "./types.js" */

/** @param {Finisher | undefined} racer */
export function timeOf(racer) {
  return racer?.finished && racer.time_s !== null ? racer.time_s : undefined;
}

/** @param {number} difference @param {number} decimals */
export function signed(difference, decimals) {
  const digits = Math.abs(difference).toFixed(decimals);
  return Number(digits) ? `${difference < 0 ? "−" : "+"}${digits}` : "";
}

/** The same race in the tool. @param {Setup} setup */
function commandOf({ race, ...options }) {
  const quoted = (/** @type {string} */ word) => (/^[\w./:+-]+$/.test(word) ? word : JSON.stringify(word));
  const flags = Object.entries(options).flatMap(([name, value]) =>
    value ? [`--${name}`, quoted(value)] : [],
  );
  return ["kartwit race", quoted(race), ...flags].join(" ");
}

export class RacePane {
  #fields = {
    race: make("select", { id: "setup-race" }),
    behaviour: make("select", { id: "setup-behaviour" }),
    vehicle: make("select", { id: "setup-vehicle" }),
    racers: make("input", { id: "setup-racers", type: "number", min: "1", max: "200" }),
    laps: make("input", { id: "setup-laps", type: "number", min: "1", max: "100" }),
    seed: make("input", { id: "setup-seed", type: "number", min: "0" }),
  };
  #results = make("div", { id: "results" });

  /** @param {Session} session @param {View} view @param {Compare} compare @param {(setup: Setup) => void} race */
  constructor(session, view, compare, race) {
    this.session = session;
    this.view = view;
    const labels = {
      race: "Race or track",
      behaviour: "Behaviour",
      vehicle: "Vehicle",
      racers: "Racers",
      laps: "Laps",
      seed: "Seed",
    };
    const fields = Object.entries(this.#fields).map(([key, field]) => {
      field.addEventListener("change", () => {
        if (session.dump && key === "behaviour") session.rescoreUnder(field.value);
        else if (field.reportValidity()) race({ ...session.setup, [key]: field.value });
      });
      return h("label", h("span.dim", labels[/** @type {keyof Setup} */ (key)]), field);
    });
    this.element = h("div.race", h("div.setup", ...fields), compare.element, this.#results);
    session.addEventListener("run", () => this.#showResults());
    session.addEventListener("status", () => this.show());
    session.workspace.addEventListener("status", () => this.show());
    this.#showResults();
  }

  show() {
    const { setup, workspace, run, dump, standIn } = this.session;
    /** @type {(kinds: string[], chosen: string, more: string[]) => [string, string][]} */
    const options = (kinds, chosen, more) => {
      const paths = [...workspace.docs.values()]
        .filter(({ kind }) => kinds.includes(kind))
        .map(({ path }) => path);
      return [...new Set([...paths, ...more, chosen])].filter(Boolean).map((path) => [path, path]);
    };
    const named = [...SHIPPED_TRACKS.keys(), "generated:1+all", "generated:2+all"];
    const races = options(["race", "track"], setup.race, named);
    const { race, behaviour, vehicle, ...numbers } = this.#fields;
    setOptions(race, dump ? [["", `The dump ${dump.name}`], ...races] : races, dump ? "" : setup.race);
    const [own, chosen] = dump ? ["The dump's own", standIn] : ["The race's own", setup.behaviour];
    setOptions(behaviour, [["", own], ...options(["behaviour"], chosen, [])], chosen);
    setOptions(vehicle, [["", "The race's own"], ...options(["vehicle"], setup.vehicle, [])], setup.vehicle);
    const usual = { racers: run?.results?.racers.length, laps: run?.results?.laps, seed: run?.results?.seed };
    for (const key of /** @type {const} */ (["racers", "laps", "seed"])) {
      if (numbers[key] !== document.activeElement) numbers[key].value = setup[key];
      numbers[key].placeholder = String(usual[key] ?? "");
    }
    for (const field of [vehicle, ...Object.values(numbers)]) field.disabled = Boolean(dump);
  }

  #showResults() {
    const { results, setup, recording } = this.session.run ?? {};
    if (!results || !setup) return fill(this.#results, []);
    const rows = [...results.racers]
      .sort((a, b) => a.place - b.place)
      .map((racer) => {
        const before = this.session.ghost?.results.racers[racer.id];
        const [time, was] = [timeOf(racer), timeOf(before)];
        const name = recording?.agents.get(racer.id)?.name ?? "";
        const cells = [
          time === undefined ? "not finished" : clock(time),
          racer.best_lap_s?.toFixed(2) ?? "–",
          before ? `P${before.place}` : "",
          time !== undefined && was !== undefined ? signed(time - was, 2) : "",
        ];
        const pick = button(
          "bare",
          "",
          () => this.view.set({ agentId: racer.id }),
          `${racer.place}. ${name}`,
        );
        return h("tr", h("td", pick), ...cells.map((cell) => h("td.number", cell)));
      });
    fill(this.#results, [
      h("h2", "Results"),
      table(["Racer", "Time", "Best lap", "Ghost", "Change, s"], rows),
      h(
        "p.dim.command",
        h("code", commandOf(setup)),
        " gives the same hash, ",
        make("code", { id: "hash" }, results.hash),
      ),
    ]);
  }
}
