/** @file The editor, with a tab for each file in use, and the loader's errors and warnings in place. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  drawSelection,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { button, fill, h } from "inspector/dom.js";
import { action, make, setOptions } from "./controls.js";
import { download, settle } from "./disk.js";
import { offsetOf } from "./splice.js";
import { Doc, isTyped } from "./workspace.js";

/** @import { Transaction } from "@codemirror/state" */
/** @import { Behaviour, Place } from "inspector/types.js" */
/** @import { Help } from "./help.js" */
/** @import { Session } from "./session.js" */
/** @import { Problem } from "./types.js" */

const MOST_LISTED = 20; // problems under the editor

const COLOURS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName)], color: "#8ccdf5" },
  { tag: tags.comment, color: "#8291a8" },
  { tag: [tags.punctuation, tags.separator, tags.bracket], color: "#93a1b5" },
  { tag: [tags.string, tags.labelName], color: "#f7d283" },
]);

const BASICS = [
  lineNumbers(),
  lintGutter(),
  highlightSpecialChars(),
  highlightActiveLine(),
  drawSelection(),
  bracketMatching(),
  closeBrackets(),
  syntaxHighlighting(COLOURS),
  tooltips({ parent: document.body }),
  EditorView.theme({}, { dark: true }),
  EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
];

/** Underlines the word at a problem's place. @param {string} text @param {Problem} problem */
function diagnosticOf(text, { severity, line, column, message }) {
  const from = offsetOf(text, Math.max(line, 1), column);
  const length = /^[^\s,:\]}]*/.exec(text.slice(from, from + 200))?.[0].length ?? 0;
  return { from, to: from + length, severity, message };
}

export class Editor {
  #tabs = make("div", { className: "file-tabs", role: "group", ariaLabel: "Files in use" });
  #others = make("select", { id: "all-files", ariaLabel: "All open files" });
  #conflict = make("div", { id: "conflict", role: "alert" });
  #problems = make("div", { id: "problems" });
  #download = action("download", "Download", "Download this file", () => this.#downloadShown());
  #close = action("close-file", "Close", "Close this file", () => this.#closeShown());
  #enlarge = action("enlarge-editor", "Enlarge", "Give the editor more room, or less", () => {
    this.#enlarge.textContent = this.element.classList.toggle("large") ? "Shrink" : "Enlarge";
  });
  #view = new EditorView({
    dispatchTransactions: (transactions) => {
      for (const each of transactions) if (this.doc) this.workspace.apply(this.doc, each);
    },
  });
  element = h(
    "section.editor",
    h("div.file-bar", this.#tabs, this.#others, this.#enlarge, this.#download, this.#close),
    this.#conflict,
    this.#view.dom,
    this.#problems,
  );
  /** @type {Map<string, Doc>} Built-in files, to read. */ #references = new Map();
  /** @type {Problem[] | undefined} */ #marked;
  #listed = "";

  /** @param {Session} session @param {Help} help */
  constructor(session, help) {
    this.session = session;
    this.workspace = session.workspace;
    this.workspace.extensionsFor = (doc) => [
      BASICS,
      doc.path.endsWith(".csv") ? [] : yaml(),
      help.extensionsFor(doc),
      EditorState.readOnly.of(doc.builtIn),
      EditorView.contentAttributes.of({ "aria-label": doc.name }),
    ];
    this.workspace.onTransaction = (doc, transaction) => this.#follow(doc, transaction);
    this.#others.addEventListener("change", () => this.open(this.workspace.docs.get(this.#others.value)));
    for (const type of ["edit", "status"]) this.workspace.addEventListener(type, () => this.show());
    session.addEventListener("run", () => this.show());
    new ResizeObserver(() => this.#revealTab()).observe(this.#tabs);
  }

  get doc() {
    return this.session.shown;
  }

  /** A drag or an undo brings what it changes into view. @param {Doc} doc @param {Transaction} transaction */
  #follow(doc, transaction) {
    if (doc === this.doc) this.#view.update([transaction]);
    if (!transaction.docChanged || isTyped(transaction)) return;
    this.open(doc);
    transaction.changes.iterChangedRanges((_from, _to, _start, end) =>
      this.#view.dispatch({ effects: EditorView.scrollIntoView(end, { yMargin: 24 }) }),
    );
  }

  /** @param {Doc | undefined} doc */
  open(doc) {
    if (doc === this.doc) return;
    this.session.shown = doc;
    this.#marked = undefined;
    this.#view.setState(
      doc ? this.workspace.stateOf(doc) : EditorState.create({ extensions: EditorView.editable.of(false) }),
    );
    this.#view.dispatch({
      effects: EditorView.scrollIntoView(this.#view.state.selection.main.head, { y: "center" }),
    });
    this.show();
    if (!this.workspace.dragging) this.session.check();
  }

  /** @param {Doc} doc @param {number} offset */
  reveal(doc, offset) {
    this.open(doc);
    this.#view.dispatch({
      selection: { anchor: offset },
      effects: EditorView.scrollIntoView(offset, { y: "center" }),
    });
  }

  /** @param {Behaviour} behaviour @param {Place} at */
  revealPlace({ files }, [file, line, column]) {
    const { path, text } = files[file];
    const known = this.#references.get(path);
    const doc =
      this.session.docAt(path) ??
      (known?.text === text ? known : new Doc({ path, text, opened: text, saved: text, origin: "sample" }));
    if (doc.builtIn) this.#references.set(path, doc);
    if (doc.builtIn || this.workspace.docs.has(doc.path)) this.reveal(doc, offsetOf(doc.text, line, column));
  }

  focus() {
    this.#view.focus();
  }

  #downloadShown() {
    if (this.doc) download(this.workspace, this.doc);
    this.workspace.announce("status");
  }

  #closeShown() {
    const { doc, workspace } = this;
    if (!doc || (doc.unsaved && !confirm(`Close ${doc.name}, and lose its unsaved changes?`))) return;
    workspace.remove(doc);
    this.open([...this.session.docsInUse, ...workspace.docs.values()][0]);
    workspace.announce("edit");
  }

  show() {
    const { doc, workspace } = this;
    if (doc && !doc.builtIn && workspace.docs.get(doc.path) !== doc)
      return this.open(workspace.docs.get(doc.path));
    const all = [...workspace.docs.values()];
    const used = this.session.docsInUse;
    const tabbed = all.filter((each) => used.has(each) || each.unsaved || each === doc);
    this.#showTabs(doc?.builtIn ? [...tabbed, doc] : tabbed);
    setOptions(
      this.#others,
      [["", "More…"], ...all.map(({ path }) => /** @type {[string, string]} */ ([path, path]))],
      "",
    );
    this.#others.hidden = tabbed.length === all.length;
    this.#download.disabled = this.#close.disabled = !doc;
    this.#showConflict(all.find(({ conflict }) => conflict !== undefined));
    if (doc && doc.problems !== this.#marked) this.#showProblems(doc);
  }

  /** @param {Doc[]} docs */
  #showTabs(docs) {
    const hasTwin = (/** @type {Doc} */ doc) =>
      !doc.builtIn && docs.some((other) => other !== doc && !other.builtIn && other.name === doc.name);
    const isBad = (/** @type {Doc} */ doc) => doc.problems.some(({ severity }) => severity === "error");
    const listed = JSON.stringify(docs.map((doc) => [doc.path, doc.unsaved, isBad(doc), doc === this.doc]));
    if (listed === this.#listed) return;
    this.#listed = listed;
    const hadFocus = this.#tabs.contains(document.activeElement);
    const tabs = docs.map((doc) => {
      const open = () => this.open(this.workspace.docs.get(doc.path) ?? doc);
      const tab = button(
        isBad(doc) ? "bad" : "",
        doc.path,
        open,
        hasTwin(doc) ? doc.path : doc.name,
        doc.unsaved && h("span.unsaved", " ●"),
        doc.builtIn && h("span.dim", " · built in"),
      );
      return Object.assign(tab, {
        title: doc.unsaved ? `${doc.path}, not saved` : doc.path,
        ariaPressed: String(doc === this.doc),
      });
    });
    fill(this.#tabs, tabs);
    this.#revealTab();
    if (hadFocus) tabs[docs.findIndex((doc) => doc === this.doc)]?.focus();
  }

  #revealTab() {
    const shown = [...this.#tabs.children].find(({ ariaPressed }) => ariaPressed === "true");
    shown?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Doc | undefined} doc */
  #showConflict(doc) {
    this.#conflict.hidden = !doc;
    if (!doc || this.#conflict.dataset.path === doc.path) return;
    this.#conflict.dataset.path = doc.path;
    const choose = (/** @type {"mine" | "disk"} */ winner) => () =>
      settle(this.workspace, this.workspace.docs.get(doc.path) ?? doc, winner);
    fill(this.#conflict, [
      h("span.grow", `${doc.name} has changed on disk, and here too.`),
      action("keep-mine", "Keep mine", "The next save writes over the file on disk", choose("mine")),
      action("take-disk", "Take the disk's", "Undo brings yours back", choose("disk")),
    ]);
  }

  /** @param {Doc} doc */
  #showProblems(doc) {
    this.#marked = doc.problems;
    const diagnostics = doc.problems.map((problem) => diagnosticOf(doc.text, problem));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    const rows = doc.problems.slice(0, MOST_LISTED).map(({ severity, line, column, message }) => {
      const go = () => {
        this.reveal(doc, offsetOf(doc.text, Math.max(line, 1), column));
        this.focus();
      };
      return button(`bare.${severity}`, "", go, line > 0 ? `Line ${line}: ${message}` : message);
    });
    fill(this.#problems, rows);
    // The list takes its room from the editor, which may hide the line that is being typed.
    if (rows.length && this.#view.hasFocus) this.#view.dispatch({ scrollIntoView: true });
  }
}
