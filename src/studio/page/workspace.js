/** @file The open files, and one undo history over them all, for typing and for drags alike. */

import { history, isolateHistory, redo, undo, undoDepth } from "@codemirror/commands";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { baseName } from "inspector/words.js";
import { BUILT_IN, looseKey, sharedEnding, topFolder } from "./paths.js";

/** @import { Extension, TransactionSpec } from "@codemirror/state" */
/** @import { Files, Problem } from "./types.js" */

/**
 * What is kept of a file between visits.
 * @typedef {object} Stored
 * @property {string} path
 * @property {string} text with plain line breaks
 * @property {string} opened the text when it was opened
 * @property {string | null} saved the text on disk; null if it has never been there
 * @property {string} [downloaded] the text that was last downloaded, if that is newer than `saved`
 * @property {"sample" | "loose" | "folder" | "dump"} origin a loose file was opened by itself
 * @property {boolean} [bom]
 * @property {string} [newline] as the file on disk has it
 * @property {FileSystemFileHandle} [handle]
 */

/** Marks the steps of a drag, which make one entry in the history. */
const dragged = Annotation.define();

/** @param {Transaction} transaction */
function isUndoOrRedo(transaction) {
  return transaction.isUserEvent("undo") || transaction.isUserEvent("redo");
}

/** @param {Transaction} transaction */
export function isTyped(transaction) {
  return !transaction.annotation(dragged) && !isUndoOrRedo(transaction);
}

export class Doc {
  /** As `kartwit check` names it; "" until that is known. */
  kind = "";
  /** @type {Problem[]} */ problems = [];
  /** @type {string | undefined} What is on disk, if both that and this have changed. */ conflict;
  /** @type {(() => Promise<File>) | undefined} Reads it from disk again, where the browser allows. */ reread;
  /** @type {EditorState | undefined} Made when it is first shown or edited. */ state;

  /** @param {Stored} stored */
  constructor({ path, text, opened, saved, downloaded, origin, bom = false, newline = "\n", handle }) {
    this.path = path;
    this.text = text;
    this.opened = opened;
    this.saved = saved;
    this.downloaded = downloaded;
    this.origin = origin;
    this.bom = bom;
    this.newline = newline;
    this.handle = handle;
    this.reread = handle && (() => handle.getFile());
  }

  get name() {
    return baseName(this.path);
  }

  get builtIn() {
    return this.path.startsWith(BUILT_IN);
  }

  get unsaved() {
    return this.text !== (this.downloaded ?? this.saved);
  }

  /** Notes what is now on disk, which is newer than any download. @param {string} text */
  markSaved(text) {
    [this.saved, this.downloaded] = [text, undefined];
  }

  /** @returns {Stored} */
  toStored() {
    const { path, text, opened, saved, downloaded, origin, bom, newline, handle } = this;
    return { path, text, opened, saved, downloaded, origin, bom, newline, handle };
  }
}

/** The one change that turns a text into another. @param {string} was @param {string} now */
function changeBetween(was, now) {
  let [from, back] = [0, 0];
  const most = Math.min(was.length, now.length);
  while (from < most && was[from] === now[from]) from++;
  while (back < most - from && was[was.length - 1 - back] === now[now.length - 1 - back]) back++;
  return { from, to: was.length - back, insert: now.slice(from, now.length - back) };
}

/** Sends "edit" when a text or the set of files changes, and "status" when anything else about them does. */
export class Workspace extends EventTarget {
  /** @type {Map<string, Doc>} */ docs = new Map();
  /** @type {FileSystemDirectoryHandle[]} Folders that were opened, in which new files can be saved. */ folders =
    [];
  dragging = false;
  /** Whether the edit that is being announced was typed, so that more may follow. */
  typing = false;
  /** @type {(doc: Doc) => Extension} */ extensionsFor = () => [];
  /** @type {(doc: Doc, transaction: Transaction) => void} */ onTransaction = () => {};
  /** @type {Doc[]} The file of each entry in the history. */ #done = [];
  /** @type {Doc[]} */ #undone = [];

  /** @param {"edit" | "status"} type */
  announce(type) {
    this.dispatchEvent(new Event(type));
  }

  /** @param {Stored} stored */
  add(stored) {
    const doc = new Doc(stored);
    this.remove(this.docs.get(doc.path));
    this.docs.set(doc.path, doc);
    return doc;
  }

  /** @param {Doc | undefined} doc */
  remove(doc) {
    if (doc) this.docs.delete(doc.path);
    this.#done = this.#done.filter((each) => each !== doc);
    this.#undone = this.#undone.filter((each) => each !== doc);
  }

  /** A path that no file has. @param {string} wanted */
  freePath(wanted) {
    let path = wanted;
    for (let n = 2; this.docs.has(path); n++) path = wanted.replace(/(\.\w+)?$/, `-${n}$1`);
    return path;
  }

  /** The file that the engine gets for a path. @param {string} path */
  find(path) {
    const exact = this.docs.get(path);
    if (exact || path.startsWith(BUILT_IN)) return exact;
    const all = [...this.docs.values()];
    if (all.some((doc) => doc.origin === "folder" && topFolder(doc.path) === topFolder(path)))
      return undefined;
    return all.find((doc) => doc.origin === "loose" && doc.name === baseName(path));
  }

  /** The user's file that is most likely the one that a game knew by a path. @param {string} path */
  findLike(path) {
    const likeness = (/** @type {Doc} */ doc) => (doc.origin === "sample" ? 0 : sharedEnding(doc.path, path));
    const alike = [...this.docs.values()].filter(likeness).sort((a, b) => likeness(b) - likeness(a));
    return path.startsWith(BUILT_IN) ? undefined : (this.docs.get(path) ?? alike[0]);
  }

  /** @param {"text" | "opened"} [version] @returns {Files} */
  files(version = "text") {
    /** @type {Files} */
    const files = new Map();
    for (const doc of this.docs.values()) {
      files.set(doc.path, doc[version]);
      if (doc.origin === "loose") files.set(looseKey(doc.path), doc[version]);
      if (doc.origin === "folder") files.set(topFolder(doc.path), "");
    }
    return files;
  }

  /** @param {Doc} doc */
  stateOf(doc) {
    return (doc.state ??= EditorState.create({
      doc: doc.text,
      extensions: [
        EditorState.lineSeparator.of("\n"), // so that a file with mixed line breaks keeps them
        history({
          minDepth: 1000,
          joinToEvent: (step, touches) => touches || Boolean(step.annotation(dragged)),
        }),
        this.extensionsFor(doc),
      ],
    }));
  }

  /** Every change to a file's state comes through here. @param {Doc} doc @param {Transaction} transaction */
  apply(doc, transaction) {
    doc.state = transaction.state;
    if (transaction.docChanged) doc.text = transaction.newDoc.toString();
    this.onTransaction(doc, transaction);
    if (!transaction.docChanged) return;
    if (!isUndoOrRedo(transaction)) {
      if (undoDepth(transaction.state) !== undoDepth(transaction.startState)) this.#done.push(doc);
      this.#undone = [];
    }
    this.typing = isTyped(transaction);
    this.announce("edit");
    this.typing = false;
  }

  /** @param {Doc} doc @param {TransactionSpec} spec */
  change(doc, spec) {
    this.apply(doc, this.stateOf(doc).update(spec));
  }

  /** Gives a file another text, as one entry in the history. @param {Doc} doc @param {string} text */
  setText(doc, text) {
    if (text === doc.text) return;
    const annotations = [isolateHistory.of("full"), dragged.of(true)];
    this.change(doc, { changes: changeBetween(doc.text, text), annotations });
  }

  /** Starts a run of changes that make one entry in the history. @param {Doc} doc */
  beginDrag(doc) {
    // The history joins changes only if they are close in time, so they all claim the same moment.
    const annotations = [Transaction.time.of(Date.now()), dragged.of(true)];
    this.change(doc, { annotations: isolateHistory.of("full") });
    this.dragging = true;
    return {
      move: (/** @type {string} */ text) => {
        if (text !== doc.text) this.change(doc, { changes: changeBetween(doc.text, text), annotations });
      },
      end: () => {
        this.dragging = false;
        this.change(doc, { annotations: isolateHistory.of("full") });
        this.announce("edit");
      },
    };
  }

  /** @param {"undo" | "redo"} way */
  can(way) {
    return (way === "undo" ? this.#done : this.#undone).length > 0;
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const [from, to] = way === "undo" ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const doc = this.dragging ? undefined : from.pop();
    if (!doc) return;
    to.push(doc);
    (way === "undo" ? undo : redo)({ state: this.stateOf(doc), dispatch: (step) => this.apply(doc, step) });
  }
}
