/** @file Takes in the files that the user offers, and chooses what to race with them. */

import { baseName } from "inspector/words.js";
import { MOST_FILES, decode, takeFromDisk } from "./disk.js";
import { BUILT_IN, pathBeside } from "./paths.js";
import { STOCK_RACE } from "./session.js";
import { read } from "./splice.js";

/** @import { Offer, Offered } from "./disk.js" */
/** @import { Session } from "./session.js" */
/** @import { Verdict } from "./types.js" */
/** @import { Doc, Workspace } from "./workspace.js" */

/** @param {File} file */
async function isDump(file) {
  const start = await file.slice(0, 64).text();
  return /\.(jsonl|gz)$/i.test(file.name) || /^\s*\{\s*"type":\s*"header"/.test(start);
}

/** @param {Workspace} workspace @param {Offered} offered @param {File} file */
async function takeFile(workspace, { path, handle, live, read: reread }, file) {
  const disk = await decode(file);
  const origin = path.includes("/") ? "folder" : "loose";
  const known = workspace.docs.get(path);
  // The real file takes the place of a dump's copy of it, along with any edits to that.
  const copy = [...workspace.docs.values()].find(
    (doc) => doc.origin === "dump" && doc.name === baseName(path),
  );
  let doc = known?.origin === origin || known?.unsaved ? known : undefined;
  if (!doc) {
    const start = copy?.unsaved ? copy : { text: disk.text, saved: disk.text };
    workspace.remove(copy);
    doc = workspace.add({ path, text: start.text, saved: start.saved, opened: disk.text, origin });
  }
  Object.assign(doc, { origin, handle, opened: disk.text, reread: live ? reread : undefined });
  takeFromDisk(workspace, doc, disk);
  return doc;
}

/** The behaviours that none of the others extends. @param {Workspace} workspace @param {Doc[]} docs */
function lastOfLine(workspace, docs) {
  const bases = docs.flatMap(({ path, text }) =>
    [read(text)?.extends ?? []].flat().map((name) => workspace.find(pathBeside(path, String(name)))),
  );
  return docs.filter((doc) => !bases.includes(doc));
}

/**
 * The best of each kind among some new files. One that the present run has asked for only takes its place there.
 * @param {Session} session @param {Doc[]} docs @param {Verdict[]} verdicts
 */
export function choose(session, docs, verdicts) {
  const { workspace, setup, dump, docsInUse } = session;
  const isGood = (/** @type {Doc} */ doc) => Number(verdicts[docs.indexOf(doc)]?.ok ?? false);
  // The user's own racer.yaml is there to be edited, and not to be the base of the sample.
  const racesSample = !dump && workspace.find(setup.behaviour)?.origin === "sample";
  const of = (/** @type {string} */ kind) =>
    docs
      .filter((doc) => doc.kind === kind && (!docsInUse.has(doc) || (kind === "behaviour" && racesSample)))
      .sort((a, b) => isGood(b) - isGood(a));
  return {
    race: of("race").at(0)?.path,
    // A CSV file that is not a good track may well be no track at all.
    track: of("track").find((doc) => isGood(doc) || docs.length === 1)?.path,
    behaviour: lastOfLine(workspace, of("behaviour")).at(0)?.path,
    vehicle: of("vehicle").at(0)?.path,
    joinsRun: docs.some((doc) => docsInUse.has(doc)),
  };
}

/**
 * Races what was chosen. Over a dump, a behaviour by itself is what the dump is rescored under.
 * @param {Session} session @param {ReturnType<typeof choose>} chosen @param {boolean} withDump it came with the dump
 */
export function putToUse(session, { race, track, behaviour, vehicle, joinsRun }, withDump) {
  const { setup, dump } = session;
  if (dump && (withDump || joinsRun || !(race || track))) {
    if (behaviour && !joinsRun) session.rescoreUnder(behaviour);
  } else if (race) {
    session.race({ ...STOCK_RACE, race });
  } else if (track || behaviour || vehicle) {
    const kept = { behaviour: behaviour ?? setup.behaviour, vehicle: vehicle ?? setup.vehicle };
    session.race({ ...setup, race: track ?? setup.race, ...kept });
  }
}

/** Shows a dump, and opens a copy of each of its files that the user has not opened. @param {Session} session @param {File} dump */
export async function openDump(session, dump) {
  const { workspace } = session;
  const run = await session.show(async (opening) => {
    await opening.open(dump);
    for (const doc of opening.recording ? [...workspace.docs.values()] : []) {
      const isSpare = doc.origin === "dump" || (doc.origin === "sample" && opening.files.has(doc.path));
      if (isSpare && doc.text === doc.opened) workspace.remove(doc);
    }
    for (const [path, text] of opening.files) {
      if (!path.startsWith(BUILT_IN) && !workspace.findLike(path))
        workspace.add({ path, text, opened: text, saved: text, origin: "dump" }).kind = "behaviour";
    }
    return opening;
  }, dump);
  return run.recording ? "" : run.messages;
}

/**
 * @param {Session} session @param {Offer} offer
 * @returns {Promise<{docs: Doc[], dump?: File, verdicts: Verdict[], faults: string[]}>}
 */
export async function takeOffer(session, { files, folders }) {
  const { workspace } = session;
  if (files.length > MOST_FILES)
    return {
      docs: [],
      verdicts: [],
      faults: [
        `These are over ${MOST_FILES.toLocaleString("en")} files; open fewer, or a folder within this one.`,
      ],
    };
  /** @type {Doc[]} */
  const docs = [];
  const faults = files.length ? [] : ["There is no YAML, CSV or GeoJSON file in this."];
  let dump;
  for (const offered of [...files].sort((a, b) => a.path.localeCompare(b.path))) {
    try {
      const file = await offered.read();
      if (await isDump(file)) dump = file;
      else if (docs.some(({ path }) => path === offered.path))
        throw new Error("another has the same name; open their folder instead");
      else docs.push(await takeFile(workspace, offered, file));
    } catch (cause) {
      faults.push(`${offered.path}: ${cause instanceof Error ? cause.message : cause}`);
    }
  }
  workspace.folders = [
    ...folders,
    ...workspace.folders.filter(({ name }) => !folders.some((each) => each.name === name)),
  ];
  const verdicts = docs.length ? await session.examine(docs, { "load-only": true }) : [];
  return { docs, dump, verdicts, faults };
}
