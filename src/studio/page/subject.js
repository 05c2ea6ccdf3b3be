/** @file The behaviour that is being tuned, which is the chosen racer's, as its files now stand. */

import { labelFiles } from "inspector/places.js";
import { baseName } from "inspector/words.js";
import { coalesced } from "./client.js";
import { BUILT_IN, folderOf, pathBeside } from "./paths.js";
import { inFlow, put, read } from "./splice.js";

/** @import { Behaviour } from "inspector/types.js" */
/** @import { Edit, Gestures, Start } from "./gestures.js" */
/** @import { Session } from "./session.js" */
/** @import { Description } from "./types.js" */
/** @import { Doc } from "./workspace.js" */

const STOCK = "racer.yaml";

/** Sends "change" when it has been described again. */
export class Subject extends EventTarget {
  /** @type {Behaviour | undefined} */ recorded;
  /** @type {Description | undefined} From when its files last loaded. */ description;
  /** Why they do not load; "" if they do. */ error = "";
  /** @type {Map<string, number>} Numbers that a gesture has set, and that the description may not have yet. */
  pending = new Map();
  /** @type {Start<Description> | undefined} Of the latest gesture. */ #start;
  #live = false;
  #edits = 0;
  #described = -1;

  /** @param {Session} session @param {Gestures} gestures */
  constructor(session, gestures) {
    super();
    this.session = session;
    this.gestures = gestures;
    session.workspace.addEventListener("edit", () => this.#outdate());
  }

  #outdate() {
    this.#edits++;
    if (this.#live || !this.gestures.active) this.refresh();
  }

  /** @param {Behaviour | undefined} recorded */
  follow(recorded) {
    if (recorded === this.recorded || this.gestures.active) return;
    this.recorded = recorded;
    this.#outdate();
  }

  refresh = coalesced(async () => {
    const [recorded, edits] = [this.recorded, this.#edits];
    const answer = recorded && (await this.session.ask(this.session.desk, "describe", recorded));
    if (recorded !== this.recorded) return;
    this.error = answer?.status ? answer.err : "";
    if (!this.error) this.description = answer && JSON.parse(answer.out);
    if (this.description) labelFiles([this.description.behaviour]);
    this.#described = edits;
    if (edits === this.#edits && !this.gestures.active && !(this.error && this.#overshot))
      this.pending.clear();
    this.dispatchEvent(new Event("change"));
  });

  /** The file that edits go to; undefined while the behaviour is wholly built in. */
  get doc() {
    const last = this.recorded && this.session.layersOf(this.recorded).pop();
    return last === undefined ? undefined : this.session.docAt(last);
  }

  /** Whether a gesture has set a number that the loader refuses. The next one then starts where that one did. */
  get #overshot() {
    return this.#start?.doc === this.doc && this.doc?.text === this.gestures.outcome;
  }

  /** Whether an error must be mended in the text before there can be a gesture. */
  get locked() {
    return Boolean(this.error) && !this.#overshot && !this.gestures.active;
  }

  /** The file to edit, and the description that goes with its text. */
  prepare = async () => {
    const doc = this.doc ?? this.#makeHeir();
    if (this.#described !== this.#edits) await this.refresh();
    if (!this.error && this.description) this.#start = { doc, text: doc.text, context: this.description };
    else if (!this.#overshot) this.#start = undefined;
    if (!this.#start) throw new Error("the behaviour has an error, which must be mended first");
    return this.#start;
  };

  /** @param {boolean} [live] whether to describe it at each step; that slows the flips, and only a curve's shape needs it */
  begin(live = false) {
    this.#live = live;
    return this.gestures.begin(this.prepare);
  }

  /** @param {Edit<Description>} edit */
  change(edit) {
    this.gestures.once(this.prepare, edit);
  }

  /** A built-in behaviour cannot be changed, so a new file extends it and takes its place. */
  #makeHeir() {
    const { session, recorded } = this;
    const { workspace, setup } = session;
    if (!recorded?.name.startsWith(BUILT_IN)) throw new Error("its file is not open");
    const base = baseName(recorded.name);
    const race = session.dump ? undefined : workspace.find(setup.race);
    const path = workspace.freePath(`${folderOf(race?.path ?? "")}my-${base}`);
    const extended = workspace.find(folderOf(path) + base) ? recorded.name : base;
    const text = `kartwit: 1\nextends: ${inFlow(extended)}\n`;
    const origin = folderOf(path) ? "folder" : "loose";
    const heir = workspace.add({ path, text, opened: text, saved: null, origin });
    heir.kind = "behaviour";
    session.heirs.set(recorded.name, path);
    if (!session.dump) this.#enter(heir, base, race);
    workspace.announce("edit");
    return heir;
  }

  /** Gives the heir to every racer that had its base. @param {Doc} heir @param {string} base @param {Doc | undefined} race */
  #enter(heir, base, race) {
    const { session } = this;
    const racers = race && !session.setup.behaviour ? read(race.text)?.racers : undefined;
    if (!race || !Array.isArray(racers)) {
      session.setup = { ...session.setup, behaviour: heir.path };
      return;
    }
    let { text } = race;
    racers.forEach((racer, i) => {
      const named = racer?.behaviour ?? undefined;
      // The user's own file may have the name of a built-in one.
      const isOwn = named !== undefined && session.workspace.find(pathBeside(race.path, String(named)));
      if (baseName(String(named ?? STOCK)) === base && !isOwn && !racer?.ghost)
        text = put(text, ["racers", i, "behaviour"], heir.name);
    });
    session.workspace.setText(race, text);
  }
}
