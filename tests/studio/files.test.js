/** @file How a file is found, and how its bytes become text. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, takeFromDisk } from "../../src/studio/page/disk.js";
import { OLD_FOLDER, pathBeside, textAt } from "../../src/studio/page/paths.js";
import { Workspace } from "../../src/studio/page/workspace.js";

test("line breaks of one kind read as plain ones, and mixed ones stay", async () => {
  for (const newline of ["\n", "\r\n", "\r"]) {
    const file = new Blob([`\ufeffa: 1${newline}b: é${newline}`]);
    assert.deepEqual(await decode(file), { text: "a: 1\nb: é\n", newline, bom: true });
  }
  assert.deepEqual(await decode(new Blob(["a\r\nb\n"])), { text: "a\r\nb\n", newline: "\n", bom: false });
});

test("a file that is too large is refused unread", () =>
  assert.rejects(decode({ size: 17 << 20 }), /over 16 MB/));

test("a file that was saved by download is unsaved again when its edit is undone", () => {
  const workspace = new Workspace();
  const doc = workspace.add({ path: "own.yaml", text: "a: 1", saved: "a: 1", origin: "loose" });
  workspace.setText(doc, "a: 2");
  doc.downloaded = doc.text;
  assert.equal(doc.unsaved, false);
  workspace.step("undo");
  assert.equal(doc.unsaved, true);
  takeFromDisk(workspace, doc, { text: "a: 3", bom: false, newline: "\n" });
  assert.deepEqual([doc.text, doc.unsaved], ["a: 3", false]);
});

test("a single file answers to its name, but not within an open folder or for a built-in file", () => {
  const workspace = new Workspace();
  workspace.add({ path: "racer.yaml", text: "single", origin: "loose" });
  workspace.add({ path: "game/ai/own.yaml", text: "inside", origin: "folder" });
  const files = workspace.files();
  const old = new Map([...files].map(([path, text]) => [OLD_FOLDER + path, text]));
  const cases = [
    ["own.yaml", "inside"],
    ["racer.yaml", undefined],
    ["../../base/racer.yaml", "single"],
    ["..\\..\\..\\racer.yaml", "single"],
  ];
  for (const [mention, text] of cases) {
    const path = pathBeside("game/ai/own.yaml", mention);
    assert.deepEqual([textAt(files, path), workspace.find(path)?.text], [text, text], mention);
    assert.equal(textAt(old, pathBeside(`${OLD_FOLDER}game/ai/own.yaml`, mention)), text, mention);
  }
  assert.equal(textAt(files, "<built in>/racer.yaml"), undefined);
});
