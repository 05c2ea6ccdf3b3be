/** @file Changes to YAML text: each must give the right value, and leave the other characters alone. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesAt, positionOf } from "../../src/studio/page/schema.js";
import { offsetOf, pathAt, put, read, update } from "../../src/studio/page/splice.js";
import { moveEdge, movePoint, pointsOfTrack } from "../../src/studio/page/track-edits.js";
import { randomFrom, shipped } from "./support.js";

const CASES = [
  ["a number keeps its comment", "a:   1   # why\n", ["a"], 2.5, "a:   2.5   # why\n"],
  ["a number in a list", "a: [ 1 ,2 ]\n", ["a", 1], 7, "a: [ 1 ,7 ]\n"],
  ["a number with an anchor", "a: &x 1\nb: *x\n", ["a"], 3, "a: &x 3\nb: *x\n"],
  ["a quoted key and value", `"a b": '1'\n`, ["a b"], 2, `"a b": 2\n`],
  ["a new key between braces", "a: {b: 1} # c\n", ["a", "d"], [1, "$p"], "a: {b: 1, d: [1, $p]} # c\n"],
  ["a new key in empty braces", "a: {}\n", ["a", "b"], 1, "a: {b: 1}\n"],
  ["a new key before a last comma", "a: {b: 1,}\n", ["a", "c"], 2, "a: {b: 1, c: 2,}\n"],
  [
    "a new key in a block",
    "a:\n    b: 1 # c\n\n# d\ne: 2\n",
    ["a", "f"],
    3,
    "a:\n    b: 1 # c\n    f: 3\n\n# d\ne: 2\n",
  ],
  ["a new key in a list's map", "- a: 1\n- 2\n", [0, "b"], 3, "- a: 1\n  b: 3\n- 2\n"],
  ["a key with no value", "a: # none yet\nb: 1\n", ["a", "c"], 2, "a: {c: 2} # none yet\nb: 1\n"],
  ["a file with no last line break", "a: 1", ["b"], 2, "a: 1\nb: 2"],
  ["a block list as far out as its key", "a:\n- 1\n- 2\nb: 3\n", ["a"], "x", "a: x\nb: 3\n"],
  ["a new key after a block of text", "a: |\n  words\n", ["b"], 1, "a: |\n  words\nb: 1\n"],
  ["a name that needs quotes", "a: 1\n", ["b: #[c]"], "null", 'a: 1\n"b: #[c]": "null"\n'],
  ["a new item", "a:\n  - 1\nb: 2\n", ["a", Infinity], { c: 3 }, "a:\n  - 1\n  - {c: 3}\nb: 2\n"],
  ["a new line ends as the one before it", "a: 1\nb: 2\r\n", ["c"], 3, "a: 1\nb: 2\r\nc: 3\r\n"],
  ["a new key in a pair with no braces", "a: [b: 1, b: 2]\n", ["a", 0, "c"], 3, "a: [{b: 1, c: 3}, b: 2]\n"],
  ["a comment that touches a bracket", "a: [1]# b\n", ["a", 0], 2, "a: [2]# b\n"],
  ["a block keeps its anchor", "a: &x\n  b: 1\nc: *x\n", ["a"], "d", "a: &x d\nc: *x\n"],
  [
    "a part of a merged value keeps the rest",
    "a: &x {b: [1, 2]}\nc: {<<: *x}\n",
    ["c", "b", 1],
    3,
    "a: &x {b: [1, 2]}\nc: {<<: *x, b: [1, 3]}\n",
  ],
];

for (const [name, text, path, value, expected] of CASES)
  test(`put: ${name}`, () => assert.equal(put(text, path, value), expected));

test("the first keys of a new path get lines of their own", () => {
  assert.equal(put("k: 1\n", ["a", "b", "c", "d"], 2, 2), "k: 1\na:\n  b:\n    c: {d: 2}\n");
});

test("text that is not YAML is refused", () => assert.throws(() => put("a: [1\nb", ["a"], 2)));

test("update changes only what differs", () => {
  const text = "p: [[0.0, 0],  # first\n    [1, 1.00]]\n";
  const [was, now] = ["[[0, 0], [1, 1]]", "[[0, 0.5], [1, 1]]"].map((each) => JSON.parse(each));
  assert.equal(update(text, ["p"], was, now), "p: [[0.0, 0.5],  # first\n    [1, 1.00]]\n");
});

test("an anchor that is in use is never removed", () => {
  assert.throws(() => put("a: {b: &x 1}\nc: *x\n", ["a"], 2), /&x/);
  assert.equal(put("a: {b: &x 1, c: *x}\n", ["a"], 2), "a: 2\n");
});

test("lines between brackets may start in any column, as they may for the loader", () => {
  const text = "a: it's [no list\nb: [\n[1, 2], # one ]\n['#', 4]\n]\nc:\n  d: {e: 5,\n  f: 6}\ng: 7\n";
  assert.deepEqual(
    read(text),
    JSON.parse(`{"a": "it's [no list", "b": [[1, 2], ["#", 4]], "c": {"d": {"e": 5, "f": 6}}, "g": 7}`),
  );
  assert.equal(put(text, ["b", 1, 1], 9), text.replace("4", "9"));
  assert.equal(put(text, ["c", "h"], 8), text.replace("g:", "  h: 8\ng:"));
});

test("adding or removing an item leaves the others as they are written", () => {
  const cases = [
    [
      "p:\n- 1.0 # a\n- 2 # b\n# c\n- 3.0\n",
      "p:\n- 1.0 # a\n# c\n- 3.0\n",
      "p:\n- 1.0 # a\n- 2\n# c\n- 3.0\n",
    ],
    ["p: [1.0, 2, 3.0]\n", "p: [1.0, 3.0]\n", "p: [1.0, 2, 3.0]\n"],
    [
      "p: [\n  1.0,\n  2, # b\n  3.0 # c\n]\n",
      "p: [\n  1.0,\n  3.0 # c\n]\n",
      "p: [\n  1.0, 2,\n  3.0 # c\n]\n",
    ],
  ];
  for (const [text, shorter, longer] of cases) {
    assert.equal(update(text, ["p"], [1, 2, 3], [1, 3]), shorter);
    assert.equal(update(shorter, ["p"], [1, 3], [1, 2, 3]), longer);
    assert.deepEqual(read(update(text, ["p"], [1, 2, 3], [2, 3])).p, [2, 3]);
    assert.deepEqual(read(update(text, ["p"], [1, 2, 3], [1, 2])).p, [1, 2]);
  }
});

test("a column counts characters, not UTF-16 units", () => {
  const text = "k: 1\na: {🏁🏁: 1, b: 2}\n";
  assert.equal(text[offsetOf(text, 2, 12)], "b");
  assert.deepEqual(pathAt(text, 2, 12, "key"), ["a", "b"]);
});

/** A random value, and YAML for it in a random mix of layouts, with numbered comments. */
function randomDocument(random) {
  let comments = 0;
  const remark = () => (random.below(3) ? "" : `${" ".repeat(1 + random.below(3))}# c${comments++}`);
  const make = (depth) => {
    const kind = depth === 0 ? 2 : random.below(depth > 3 ? 1 : 3);
    const items = Array.from({ length: kind && 1 + random.below(3) }, () => make(depth + 1));
    if (kind === 0) return random.below(100);
    return kind === 1
      ? items
      : Object.fromEntries(items.map((item, i) => [`${random.pick(["k", "é 🏁"])}${i}`, item]));
  };
  const flow = (value, indent) => {
    if (typeof value === "number") return String(value);
    const parts = Object.entries(value).map(
      ([key, each]) => (Array.isArray(value) ? "" : `${key}: `) + flow(each, indent),
    );
    const body = parts.reduce(
      (text, part) => `${text},${random.below(4) ? " " : `${remark()}\n${indent}  `}${part}`,
    );
    return Array.isArray(value) ? `[${body}]` : `{${body}}`;
  };
  const block = (value, indent) =>
    Object.entries(value)
      .map(([key, each]) => {
        const head = `${random.below(5) ? "" : `\n# c${comments++}\n`}${indent}${Array.isArray(value) ? "-" : `${key}:`}`;
        if (typeof each === "number" || random.below(2)) return `${head} ${flow(each, indent)}${remark()}\n`;
        const isFlush = Array.isArray(each) && !Array.isArray(value) && random.below(2);
        return `${head}${remark()}\n${block(each, indent + (isFlush ? "" : random.pick(["  ", "    "])))}`;
      })
      .join("");
  const value = make(0);
  return { value, text: block(value, "") };
}

/** The holder of a random number in a value, and the path to that number. */
function randomLeaf(random, value, path = []) {
  const key = random.pick(Object.keys(value));
  const inner = [...path, Array.isArray(value) ? Number(key) : key];
  return typeof value[key] === "number"
    ? { holder: value, key, path: inner }
    : randomLeaf(random, value[key], inner);
}

function isSubsequence(part, whole) {
  let found = 0;
  for (let i = 0; i < whole.length; i++) found += Number(whole[i] === part[found]);
  return found === part.length;
}

test("in any layout, setting a number changes just its characters, and adding one removes none", () => {
  for (let seed = 1; seed <= 300; seed++) {
    const random = randomFrom(seed);
    const { value, text } = randomDocument(random);
    assert.deepEqual(read(text), value, `seed ${seed} makes the wrong text`);
    const { holder, key, path } = randomLeaf(random, value);
    const changed = put(text, path, 0.125);
    assert.equal(changed.replace("0.125", String(holder[key])), text, `seed ${seed}`);
    holder[key] = 0.125;
    assert.deepEqual(read(changed), value, `seed ${seed}`);

    const step = Array.isArray(holder) ? holder.length : "new";
    const added = put(changed, [...path.slice(0, -1), step, "inner"], [1, "$p"], random.below(8));
    holder[step] = { inner: [1, "$p"] };
    assert.deepEqual(read(added), value, `seed ${seed}`);
    assert.ok(isSubsequence(changed, added), `seed ${seed} loses text`);
  }
});

test("a track's point moves and widens in place", () => {
  const text = "width: 10\npoints:\n  - [0, 0]   # start\n  - {at: [90, 0, 2], left: 3}\n  - [50, 60]\n";
  const [plain, sided] = pointsOfTrack(text);
  assert.equal(movePoint(text, sided, [91.5, 0]), text.replace("90", "91.5"));
  assert.equal(moveEdge(text, plain, 0, 6, 0.1), text.replace("[0, 0]", "{at: [0, 0], width: 12}"));
  assert.equal(moveEdge(text, sided, 1, 4.04, 0.1), text.replace("left: 3", "left: 3, right: 4"));
});

test("completion knows its place in a half-written file", () => {
  const schema = JSON.parse(shipped("docs/reference/behaviour.schema.json"));
  const wordsAt = (marked) => {
    const at = marked.indexOf("|");
    const position = positionOf(marked.replace("|", ""), at, at);
    return position ? choicesAt(schema, position).map(({ word }) => word) : [];
  };
  assert.ok(wordsAt("actions:\n  a:\n    |\n").includes("cooldown"));
  assert.ok(wordsAt("actions:\n  a:\n    rank: 1\n    |\n    weight: 2\n").includes("cooldown"));
  assert.ok(wordsAt("actions:\n  a: {score: {product: [{input: |}]}}\n").includes("rival.gap_seconds"));
  assert.ok(wordsAt("actions:\n  a:\n    score: {input: speed, |\n").includes("range"));
  assert.ok(wordsAt("actions:\n  a:\n    do: {follow: {lane: |}}\n").includes("inside"));
  assert.deepEqual(wordsAt("actions: # |\n"), []);
});
