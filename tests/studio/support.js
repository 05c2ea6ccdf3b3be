/** @file What the studio's checks share: the native tool, the built studio and a scratch folder. */

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const WORK = resolve(process.env.KARTWIT_PACKAGES_WORK ?? join(ROOT, "build-packages"));
export const PAGE = resolve(process.env.STUDIO ?? join(WORK, "checked/studio/kartwit-studio.html"));
const KARTWIT = resolve(process.env.KARTWIT ?? join(ROOT, "build/kartwit"));

export const folder = mkdtempSync(join(tmpdir(), "kartwit-studio-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/** Runs the tool in the scratch folder, and throws if it fails. */
export function kartwit(...words) {
  return execFileSync(KARTWIT, words, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** Runs another program of the tool's build there. */
export function built(program, ...words) {
  execFileSync(join(dirname(KARTWIT), program), words, { cwd: folder });
}

export function hashOf(...words) {
  return JSON.parse(kartwit("race", ...words, "--json")).hash;
}

/** Writes a file in the scratch folder, and returns its whole path. */
export function write(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function shipped(path) {
  return readFileSync(join(ROOT, path), "utf8");
}

/** Numbers from 0 up to 1 that a seed repeats. */
export function randomFrom(seed) {
  let state = Math.imul(seed, 2654435761) >>> 0;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (count) => Math.floor(next() * count);
  return { next, below, pick: (list) => list[below(list.length)] };
}
