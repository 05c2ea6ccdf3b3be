/** @file Starts the studio: unpacks the engine, brings back the last visit's work, and runs the first race. */

import { byId } from "inspector/dom.js";
import { Keeper } from "./keeper.js";
import { openDump } from "./opening.js";
import { FIRST_SETUP, SAMPLES } from "./samples.js";
import { STOCK_RACE, Session } from "./session.js";
import { Studio } from "./studio.js";
import { Workspace } from "./workspace.js";

/** @import { Files, Setup } from "./types.js" */
/** @import { Stored } from "./workspace.js" */

/**
 * @typedef {object} Work
 * @property {(Stored & {kind: string})[]} docs
 * @property {FileSystemDirectoryHandle[]} folders
 * @property {Setup} setup
 * @property {Map<string, string>} heirs
 * @property {string} standIn
 * @property {string} [shown] the path of the file in the editor
 * @property {{setup: Setup, files: Files}} [lastGood] the race that was shown
 */

async function unpackEngine() {
  const binary = atob(byId("engine").textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return {
    module: await WebAssembly.compile(await new Response(stream).arrayBuffer()),
    script: URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" })),
  };
}

/** @param {Session} session @returns {Work} */
function gather({ workspace, setup, heirs, standIn, shown, run }) {
  return {
    docs: [...workspace.docs.values()].map((doc) => ({ ...doc.toStored(), kind: doc.kind })),
    folders: workspace.folders,
    setup,
    heirs,
    standIn,
    shown: shown?.path,
    lastGood: run?.setup && { setup: run.setup, files: run.inputs },
  };
}

/** @returns {Work} */
function firstWork() {
  const docs = SAMPLES.map(({ path, kind, text }) => ({
    path,
    kind,
    text,
    opened: text,
    saved: text,
    origin: /** @type {const} */ ("sample"),
  }));
  const lastGood = { setup: FIRST_SETUP, files: new Map(SAMPLES.map(({ path, text }) => [path, text])) };
  return {
    docs,
    folders: [],
    setup: FIRST_SETUP,
    heirs: new Map(),
    standIn: "",
    shown: SAMPLES[0].path,
    lastGood,
  };
}

/**
 * Starts from what is known to run: the dump, or the last good race. The files as they stand, which may have an
 * error or take long, are raced once the page is up.
 * @param {Session} session @param {Work} work @param {File | undefined} dump
 */
async function firstRun(session, { lastGood, heirs, standIn }, dump) {
  if (dump) await openDump(session, dump);
  if (session.run) Object.assign(session, { heirs, standIn });
  for (const race of [lastGood, { setup: STOCK_RACE, files: new Map() }]) {
    if (race && !session.run) await session.show((run) => run.race(race.setup, race.files));
  }
  const recording = session.run?.recording;
  if (!recording) throw new Error(session.failed?.messages);
  return recording;
}

/** @param {Studio} studio @param {Keeper<Work>} keeper */
function keepWork({ session, status }, keeper) {
  const { workspace } = session;
  let [warned, dump] = [false, session.dump];
  const warn = () => {
    if (!warned)
      status.notify("This browser cannot keep your work between visits, so save before you leave.");
    warned = true;
  };
  const keep = () => workspace.dragging || keeper.keep().catch(warn);
  for (const type of ["edit", "status"]) workspace.addEventListener(type, keep);
  session.addEventListener("run", () => {
    keep();
    if (dump !== session.dump) keeper.keepDump((dump = session.dump)).catch(warn);
  });
  addEventListener("beforeunload", (event) => {
    if (!keeper.safe && [...workspace.docs.values()].some(({ unsaved }) => unsaved)) event.preventDefault();
  });
}

/** A link's place comes first, and then where this tab was before a reload. A first visit plays. @param {Studio} studio */
function keepPlace(studio) {
  const { inspector, curves } = studio;
  const { view } = inspector;
  const place = location.hash || Keeper.place;
  const fields = new URLSearchParams(place.slice(1));
  if (place) view.fromAddress(place);
  view.set({ playing: !place });
  studio.showPane(fields.get("pane") ?? "");
  curves.choice = { action: fields.get("tuned") ?? "", node: fields.get("curve") ?? "" };
  history.replaceState(null, "", location.href.split("#")[0]);
  addEventListener("hashchange", () => view.fromAddress(location.hash));
  addEventListener("pagehide", () => {
    const own = new URLSearchParams({
      pane: studio.pane,
      tuned: curves.choice.action,
      curve: curves.choice.node,
    });
    Keeper.place = `${view.toAddress()}&${own}`;
  });
}

async function start() {
  const workspace = new Workspace();
  /** @type {Keeper<Work>} */
  const keeper = new Keeper(() => gather(session));
  const nothing = () => undefined; // a browser may refuse storage, which the first edit then reports
  const [parts, kept, dump] = await Promise.all([
    unpackEngine(),
    keeper.restore().catch(nothing),
    keeper.restoreDump().catch(nothing),
  ]);
  const work = kept ?? firstWork();
  const session = new Session(parts, workspace);
  for (const stored of work.docs) workspace.add(stored).kind = stored.kind;
  [workspace.folders, session.setup] = [work.folders, work.setup];
  const recording = await firstRun(session, work, dump);
  byId("splash").remove();
  const studio = new Studio(session, recording);
  studio.editor.open(workspace.docs.get(work.shown ?? "") ?? [...workspace.docs.values()][0]);
  workspace.addEventListener("edit", () => session.update());
  addEventListener("unhandledrejection", ({ reason }) =>
    studio.status.setFault(`The studio has failed: ${reason}`),
  );
  keepPlace(studio);
  keepWork(studio, keeper);
  session.update();
  workspace.announce("status");
  // For the checks, and for the browser's console.
  Object.assign(window, { studio: Object.assign(studio, { keeper }) });
  await studio.inspector.drawn;
  performance.mark("first race");
}

start().catch((cause) => {
  const message = document.getElementById("splash-text") ?? document.body;
  message.textContent = `The studio cannot start: ${cause}. It needs a browser from 2023 or later.`;
});
