/** @file Opening, dropping, saving and watching files, as the toolbar offers them. */

import { action, make } from "./controls.js";
import { lookAtDisk, offerOfDrop, offerOfFiles, pick, save } from "./disk.js";
import { choose, openDump, putToUse, takeOffer } from "./opening.js";

/** @import { Offer } from "./disk.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Session } from "./session.js" */
/** @import { Status } from "./status.js" */
/** @import { Setup } from "./types.js" */

const WATCH_PERIOD = 1000; // ms

/** @param {unknown} cause */
function messageOf(cause) {
  return cause instanceof Error ? cause.message : String(cause);
}

export class Filing {
  /** How many offers are being taken in. */
  opening = 0;
  #inputs = {
    files: make("input", { id: "file-input", type: "file", multiple: true, hidden: true }),
    folder: make("input", { id: "folder-input", type: "file", webkitdirectory: true, hidden: true }),
  };
  controls = [
    action(
      "open",
      "Open…",
      "Behaviours, tracks, vehicles, race files or a dump (Ctrl+O). Or drop them here",
      () => this.pick("files"),
    ),
    action("open-folder", "Folder…", "Open a folder (Ctrl+Shift+O)", () => this.pick("folder")),
    ...Object.values(this.#inputs),
  ];
  saveButton = action("save", "Save", "Save every changed file (Ctrl+S)", () => this.save());

  /** @param {Session} session @param {Editor} editor @param {Status} status */
  constructor(session, editor, status) {
    this.session = session;
    this.workspace = session.workspace;
    this.editor = editor;
    this.status = status;
    for (const input of Object.values(this.#inputs)) {
      input.addEventListener("change", () => {
        this.open(Promise.resolve(offerOfFiles(input.files ?? [])));
        input.value = "";
      });
    }
    for (const type of ["edit", "status"])
      this.workspace.addEventListener(type, () =>
        this.saveButton.classList.toggle("primary", this.#unsaved.length > 0),
      );
    this.workspace.addEventListener("edit", () => status.fault && status.setFault(""));
    this.#takeDrops();
    this.#watch();
  }

  get #unsaved() {
    return [...this.workspace.docs.values()].filter(({ unsaved }) => unsaved);
  }

  /** In the capture phase, or the editor would paste a dropped file into the one that it shows. */
  #takeDrops() {
    const listen =
      (/** @type {"dragover" | "dragleave" | "drop"} */ type) => (/** @type {DragEvent} */ event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.open(offerOfDrop(event.dataTransfer));
      };
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
      addEventListener(type, listen(type), true);
  }

  async #watch() {
    const watched = new Set([
      ...this.session.docsInUse,
      ...this.#unsaved,
      ...(this.editor.doc ? [this.editor.doc] : []),
    ]);
    await Promise.all([...watched].map((doc) => lookAtDisk(this.workspace, doc)));
    setTimeout(() => this.#watch(), WATCH_PERIOD);
  }

  /** @param {"files" | "folder"} what */
  pick(what) {
    return this.open(pick(what, this.#inputs[what]));
  }

  /** Leaves any dump, and races. @param {Setup} setup */
  race(setup) {
    this.status.setFault("");
    this.session.race(setup);
  }

  /** @param {Promise<Offer | undefined>} coming */
  async open(coming) {
    const { session, workspace, status } = this;
    this.opening++;
    try {
      const offer = await coming;
      if (!offer) return;
      const { docs, dump, verdicts, faults } = await takeOffer(session, offer);
      if (dump) faults.push(await openDump(session, dump));
      const chosen = choose(session, docs, verdicts);
      putToUse(session, chosen, Boolean(dump));
      workspace.announce("edit");
      const named = [chosen.race ?? chosen.behaviour, chosen.track].map((path) =>
        workspace.docs.get(path ?? ""),
      );
      const shown = named.find(Boolean) ?? (dump && [...session.docsInUse].pop()) ?? docs[0];
      if (shown) this.editor.open(shown);
      // A file whose kind is unknown is in no race, so no race reports its error.
      const strays = docs.filter(({ kind, origin }) => !kind && origin === "loose");
      const errors = strays.flatMap(({ path, problems }) =>
        problems.map(({ line, column, message }) => `${path}:${line}:${column}: ${message}`),
      );
      status.setFault([...faults, ...errors].filter(Boolean).join("\n"));
    } catch (cause) {
      status.setFault(`This cannot be opened: ${messageOf(cause)}`);
    } finally {
      this.opening--;
    }
  }

  async save() {
    const { workspace, status } = this;
    const words = {
      written: "is saved",
      downloaded: "is downloaded",
      conflict: "is not saved, since it has changed on disk",
    };
    const [said, faults] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
    status.notify("Saving… The browser may ask for your permission.");
    for (const doc of this.#unsaved) {
      await save(workspace, doc).then(
        (outcome) => said.push(`${doc.name} ${words[outcome]}.`),
        (cause) => faults.push(`${doc.path} cannot be saved: ${messageOf(cause)} Download keeps a copy.`),
      );
    }
    workspace.announce("status");
    status.setFault(faults.join("\n"));
    if (!faults.length) status.notify(said.join(" ") || "Nothing has changed.");
    else if (said.length) status.notify(said.join(" "));
  }
}
