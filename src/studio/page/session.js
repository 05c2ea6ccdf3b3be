/** @file Keeps the race, the flips and the files' problems abreast of the edits. */

import { Client, coalesced } from "./client.js";
import { BUILT_IN, pathBeside, textAt } from "./paths.js";
import { Run } from "./run.js";

/** @import { Recording } from "inspector/recording.js" */
/** @import { Behaviour } from "inspector/types.js" */
/** @import { Parts } from "./client.js" */
/** @import { Answer, Files, Flip, Options, Results, Setup, Verdict } from "./types.js" */
/** @import { Doc, Workspace } from "./workspace.js" */

/** @typedef {{recording: Recording, results: Results, setup: Setup, files: Files}} Ghost */
/** @typedef {{flips: Flip[], changed: number, decisions: number, sampling: number, missing: string}} Effect */

/** How long typing must pause before the files are checked and raced, in ms. */
const TYPING_PAUSE = 500;

/** @type {Setup} */
export const STOCK_RACE = { race: "quarry", behaviour: "", vehicle: "", racers: "", laps: "", seed: "" };

/** Sends "run" for a new recording, "effect" for new flips, and "status" when anything else changes. */
export class Session extends EventTarget {
  setup = STOCK_RACE;
  /** @type {Run | undefined} The one that is shown. */ run;
  /** @type {Run | undefined} One that is being made. */ coming;
  /** @type {Run | undefined} The latest attempt, if it failed. */ failed;
  /** @type {Ghost | undefined} The race before this one, if it had the same track and racers. */ ghost;
  /** @type {Effect | undefined} Of the edits that the shown run lacks. */ effect;
  /** @type {File | undefined} What is shown in place of a race. */ dump;
  /** @type {Map<string, string>} For a built-in behaviour, the user's file that stands in for it. */ heirs =
    new Map();
  /** The path of a behaviour under which all of a dump's decisions are rescored; "" for their own. */
  standIn = "";
  /** Why the edited behaviour does not load; "" if it does. */
  rescoreError = "";
  /** @type {Doc | undefined} The file that the editor shows, which is checked even if nothing uses it. */
  shown;
  /** @type {Files} The files as they were last checked. */
  #checked = new Map();
  /** @type {{run: Run, layers: string, files: Files} | undefined} What was last rescored. */ #rescored;
  /** The engine for the next race, started ahead of time. */ #spare;
  #timer = 0;
  #leavesDump = false;

  /** @param {Parts} parts @param {Workspace} workspace */
  constructor(parts, workspace) {
    super();
    this.parts = parts;
    this.workspace = workspace;
    /** For quick jobs, which must not wait for a race or a rescoring. */
    this.desk = new Client(parts);
    this.#spare = new Client(parts);
  }

  /** @param {"run" | "effect" | "status"} type */
  #announce(type) {
    this.dispatchEvent(new Event(type));
  }

  /** The user's file that a run knows by a path. @param {string} path */
  docAt(path) {
    return this.dump ? this.workspace.findLike(path) : this.workspace.find(path);
  }

  /** The files as they stand, also under the paths that a dump has for them. */
  get files() {
    const files = this.workspace.files();
    for (const [path, text] of this.dump && this.run ? this.run.files : [])
      for (const key of [path, pathBeside("", path)]) files.set(key, this.docAt(path)?.text ?? text);
    return files;
  }

  /** The user's files that the shown run, or the latest attempt, has asked for. */
  get docsInUse() {
    const paths = [
      ...(this.failed?.read ?? []),
      ...(this.run?.read ?? []),
      ...this.heirs.values(),
      this.standIn,
    ];
    return new Set(paths.flatMap((path) => this.docAt(path) ?? []));
  }

  /** The files to load for a recorded behaviour as it now stands. A dump does not say which of them were asked for. @param {Behaviour} recorded */
  layersOf({ name, files }) {
    if (this.standIn) return [this.standIn];
    const heir = this.heirs.get(name);
    const layers = this.dump ? files.map(({ path }) => path) : [name];
    return heir && this.workspace.docs.has(heir) ? [...layers, heir] : layers;
  }

  /** Runs a command on a recorded behaviour as it now stands. @param {Client} client @param {string} command @param {Behaviour} recorded @param {Options} [options] */
  ask(client, command, recorded, options = {}) {
    const { id, racing = true } = /** @type {Behaviour & {racing?: boolean}} */ (recorded);
    return client.run(this.files, command, this.layersOf(recorded), { id, racing, ...options });
  }

  /** Races another setup. A dump stays on show until that race is ready. @param {Setup} setup */
  race(setup) {
    [this.setup, this.#leavesDump] = [setup, true];
    this.workspace.announce("edit");
  }

  /** @param {string} path of a behaviour, or "" */
  rescoreUnder(path) {
    this.standIn = path;
    this.workspace.announce("edit");
  }

  /** Follows a change to the files or the setup. */
  update() {
    this.rescore();
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.workspace.dragging) return this.#opening ? undefined : this.#cancel();
    this.#timer = setTimeout(
      () => {
        this.#timer = 0;
        this.raceAgain();
        this.check();
      },
      this.workspace.typing ? TYPING_PAUSE : 0,
    );
    this.#announce("status");
  }

  get #opening() {
    return Boolean(this.coming && !this.coming.setup);
  }

  get busy() {
    return Boolean(this.coming || this.#timer);
  }

  #cancel() {
    this.coming?.client.stop();
    this.coming = undefined;
    this.#announce("status");
  }

  /** Races the files as they stand, unless the outcome is known. */
  async raceAgain() {
    const [setup, files] = [this.setup, this.workspace.files()];
    if ((this.dump && !this.#leavesDump) || this.#opening) return this.#announce("status");
    if (!this.failed?.isOf(setup, files)) this.failed = undefined;
    if (this.failed || this.run?.isOf(setup, files)) return this.#cancel();
    if (this.coming && this.coming.setup === setup && isSame(this.coming.files, files))
      return this.#announce("status");
    await this.show((run) => run.race(setup, files));
  }

  /** Shows a new run, or else notes its failure. @param {(run: Run) => Promise<Run>} make @param {File} [dump] @returns {Promise<Run>} */
  async show(make, dump = undefined) {
    this.#cancel();
    const run = (this.coming = new Run(this.#spare));
    const made = make(run);
    this.#spare = new Client(this.parts);
    this.#announce("status");
    await made;
    if (this.coming !== run) return run;
    this.coming = undefined;
    if (run.recording) this.#replace(run, dump);
    else if (!dump) this.failed = run;
    this.#announce("status");
    return run;
  }

  /** @param {Run} run @param {File | undefined} dump */
  #replace(run, dump) {
    const { recording, results, setup, files = new Map(), client } = this.run ?? {};
    const isAlike = recording && run.recording && castOf(recording) === castOf(run.recording);
    this.ghost =
      isAlike && results && setup && run.results ? { recording, results, setup, files } : undefined;
    client?.stop();
    Object.assign(this, { run, dump, effect: undefined });
    [this.failed, this.#leavesDump] = [undefined, false];
    this.heirs.clear();
    this.standIn = "";
    this.#announce("run");
    this.#announce("effect");
    // The first rescoring also works out what the recorded behaviours chose, so it is done before any drag.
    for (const recorded of run.rescorable ? run.deciders : []) this.ask(run.client, "rescore", recorded);
    this.rescore();
  }

  /** @param {Run} run @param {Behaviour} recorded @param {Files} files */
  #isEdited(run, recorded, files) {
    const differs = (/** @type {string} */ path) => textAt(files, path) !== textAt(run.files, path);
    return (
      Boolean(this.standIn) ||
      this.heirs.has(recorded.name) ||
      recorded.files.some(({ path }) => !path.startsWith(BUILT_IN) && differs(path))
    );
  }

  rescore = coalesced(async () => {
    const { run, files } = this;
    const [last, layers] = [this.#rescored, JSON.stringify([this.standIn, ...this.heirs])];
    if (!run?.rescorable || (last?.run === run && last.layers === layers && isSame(last.files, files)))
      return;
    this.#rescored = { run, layers, files };
    const edited = run.deciders.filter((recorded) => this.#isEdited(run, recorded, files));
    const answers = await Promise.all(edited.map((recorded) => this.ask(run.client, "rescore", recorded)));
    if (run !== this.run) return;
    this.rescoreError = answers.find(({ status }) => status > 0)?.err ?? "";
    if (answers.some(({ status }) => status !== 0)) return this.#announce("status");
    this.effect = edited.length ? effectOf(answers) : undefined;
    this.#announce("effect");
  });

  /** Runs `kartwit check`, and notes each file's kind and problems. @param {Doc[]} docs @param {Options} options */
  async examine(docs, options) {
    const texts = docs.map(({ text }) => text);
    const paths = docs.map(({ path }) => path);
    const { out } = await this.desk.run(this.files, "check", paths, { ...options, json: true });
    /** @type {Verdict[]} */
    const verdicts = out
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    const problems = new Map(
      verdicts.flatMap(({ diagnostics }) => diagnostics).map((each) => [JSON.stringify(each), each]),
    );
    docs.forEach((doc, i) => {
      doc.kind = verdicts[i]?.kind ?? doc.kind;
      if (doc.text === texts[i])
        doc.problems = [...problems.values()].filter(({ file }) => this.docAt(file) === doc);
    });
    this.workspace.announce("status");
    return verdicts;
  }

  check = coalesced(async () => {
    const [files, used] = [this.files, this.docsInUse];
    if (this.shown && !this.shown.builtIn) used.add(this.shown);
    // A track's check drives a trial lap, which no change to another file affects.
    const docs = [...used].filter((doc) => doc.kind !== "track" || this.#checked.get(doc.path) !== doc.text);
    for (const doc of docs) this.#checked.set(doc.path, files.get(doc.path) ?? "");
    const tracks = docs.filter(({ kind }) => kind === "track");
    const others = docs.filter(({ kind }) => kind !== "track");
    if (others.length) await this.examine(others, { "load-only": true });
    // Without a vehicle of its own to check for, a track in a race file is only loaded.
    const forRace = this.workspace.find(this.setup.race)?.kind === "race" && !this.setup.vehicle;
    if (tracks.length) await this.examine(tracks, { vehicle: this.setup.vehicle, "load-only": forRace });
  });
}

/** @param {Answer[]} answers of `rescore` @returns {Effect} */
function effectOf(answers) {
  const parts = answers.map(({ out }) => JSON.parse(out));
  /** @type {Flip[]} */
  const flips = parts.flatMap((part) => part.flips);
  return {
    flips,
    changed: new Set(flips.map(([time, agent]) => `${time} ${agent}`)).size,
    decisions: parts.reduce((sum, part) => sum + part.decisions, 0),
    sampling: parts[0].sampling,
    missing: answers.find(({ err }) => err)?.err.replaceAll("kartwit: warning: ", "") ?? "",
  };
}

/** @param {Files} a @param {Files} b */
function isSame(a, b) {
  return a.size === b.size && [...a].every(([path, text]) => b.get(path) === text);
}

/** The names of a recording's track and racers. @param {Recording} recording */
function castOf({ header, agents }) {
  return JSON.stringify([header.track?.name, ...[...agents.values()].map(({ name }) => name)]);
}
