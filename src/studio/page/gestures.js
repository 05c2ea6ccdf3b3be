/** @file A drag, a slide or a held key, as edits that each start from the text as it was when it began. */

/** @import { Doc, Workspace } from "./workspace.js" */

/** @template Context @typedef {(text: string, context: Context) => string} Edit */
/** @template Context @typedef {{move: (edit: Edit<Context>) => void, end: () => void}} Gesture */

/** @template Context @typedef {{doc: Doc, context: Context, text?: string}} Start the text is the file's, unless it is given */

/** Runs gestures one after another, since each must wait for what the one before has made of the file. */
export class Gestures {
  /** Those that have moved and not yet ended. */
  active = 0;
  /** The text that the latest one left. */
  outcome = "";
  #queue = Promise.resolve();

  /** @param {Workspace} workspace @param {(message: string) => void} complain */
  constructor(workspace, complain) {
    this.workspace = workspace;
    this.complain = complain;
  }

  /** @param {() => void | Promise<void>} step */
  #enqueue(step) {
    this.#queue = this.#queue
      .then(step)
      .catch(({ message }) => this.complain(`This cannot be changed: ${message}.`));
  }

  /**
   * @template Context
   * @param {() => Promise<Start<Context>>} prepare called at the first move, so that a click changes nothing
   * @returns {Gesture<Context>}
   */
  begin(prepare) {
    /** @type {{drag: ReturnType<Workspace["beginDrag"]>, text: string, context: Context} | undefined} */
    let begun;
    /** @type {Edit<Context> | undefined} */
    let latest;
    const start = async () => {
      const { doc, context, text = doc.text } = await prepare();
      begun = { drag: this.workspace.beginDrag(doc), text, context };
    };
    const move = (/** @type {Edit<Context>} */ edit) => {
      if (!latest) {
        this.active++;
        this.#enqueue(start);
      }
      latest = edit;
      this.#enqueue(() => {
        if (edit !== latest || !begun) return;
        this.outcome = edit(begun.text, begun.context);
        begun.drag.move(this.outcome);
      });
    };
    const end = () =>
      latest &&
      this.#enqueue(() => {
        this.active--;
        if (begun) begun.drag.end();
        else this.workspace.announce("edit");
      });
    return { move, end };
  }

  /** A gesture of one step. @template Context @param {() => Promise<Start<Context>>} prepare @param {Edit<Context>} edit */
  once(prepare, edit) {
    const gesture = this.begin(prepare);
    gesture.move(edit);
    gesture.end();
  }
}
