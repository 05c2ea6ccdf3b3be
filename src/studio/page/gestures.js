/** @file A drag, a slide or a held key, as edits that each start from the text as it was when it began. */

/** @import { Doc, Workspace } from "./workspace.js" */

/** @template Context @typedef {(text: string, context: Context) => string} Edit */
/** @template Context @typedef {{move: (edit: Edit<Context>) => void, end: () => void}} Gesture */

/** Runs gestures one after another, since each must wait for what the one before has made of the file. */
export class Gestures {
  /** Those that have moved and not yet ended. */
  active = 0;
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
   * @param {() => Promise<{doc: Doc, context: Context}>} prepare called at the first move, so that a click changes nothing
   * @returns {Gesture<Context>}
   */
  begin(prepare) {
    /** @type {{drag: ReturnType<Workspace["beginDrag"]>, text: string, context: Context} | undefined} */
    let begun;
    /** @type {Edit<Context> | undefined} */
    let latest;
    const start = async () => {
      const { doc, context } = await prepare();
      begun = { drag: this.workspace.beginDrag(doc), text: doc.text, context };
    };
    const move = (/** @type {Edit<Context>} */ edit) => {
      if (!latest) {
        this.active++;
        this.#enqueue(start);
      }
      latest = edit;
      this.#enqueue(() => (edit === latest ? begun?.drag.move(edit(begun.text, begun.context)) : undefined));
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

  /** A gesture of one step. @template Context @param {() => Promise<{doc: Doc, context: Context}>} prepare @param {Edit<Context>} edit */
  once(prepare, edit) {
    const gesture = this.begin(prepare);
    gesture.move(edit);
    gesture.end();
  }
}
